use crate::grid::by_name;

/// A colour that a player can give to a cell or to a pencil mark. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colour {
    /// Red.
    Red,
    /// Green.
    Green,
    /// Blue.
    Blue,
    /// Yellow.
    Yellow,
}

by_name!(Colour, "red, green, blue or yellow");

impl Colour {
    /// Every colour.
    pub const ALL: &[Self] = &[Self::Red, Self::Green, Self::Blue, Self::Yellow];

    /// Its name. No two start with the same letter.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Green => "green",
            Self::Blue => "blue",
            Self::Yellow => "yellow",
        }
    }
}
