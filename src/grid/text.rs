//! Values as text, both ways.

/// The text does not name a value of the type that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseError(&'static str);

impl ParseError {
    pub(crate) const fn expected(what: &'static str) -> Self {
        Self(what)
    }
}
