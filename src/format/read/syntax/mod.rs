//! What the dialects share: the meaning of symbols, fields, lists and names.

pub mod names;
pub mod nested;
pub mod row;
pub mod rules;
pub mod sized;
pub mod symbol;
pub mod values;
