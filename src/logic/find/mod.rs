//! The finders. Each looks at one position and tells a `Found` what is there: a technique, a shape
//! and a proof. None knows a price or any wording.

pub mod basic;
pub mod chain;
pub mod changes;
pub mod forcing;
pub mod found;
pub mod one_digit;
pub mod sets;
pub mod tridagon;
pub mod unique;
