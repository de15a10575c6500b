//! Arguments about one digit, beyond plain fish and chains.

pub mod coloring;
pub mod finned;
pub mod templates;
