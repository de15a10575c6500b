//! The input as it arrives, and places in it.

pub mod cursor;
pub mod passage;
pub mod pattern;
pub mod window;
