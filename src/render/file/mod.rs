//! Drawings as the bytes of files.

pub mod pdf;
#[cfg(feature = "pictures")]
pub mod png;
pub mod svg;
