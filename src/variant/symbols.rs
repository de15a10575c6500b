//! How a puzzle writes its digits. Grids above 9x9 have several ways.

use std::fmt;
use std::str::FromStr;

use super::Values;
use crate::grid::ParseError;

/// The symbol of the lowest digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum First {
    #[default]
    One,
    Zero,
    A,
}

/// How the digits beyond 9 are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// As capitals, but as numbers between spaces or commas.
    #[default]
    Usual,
    Numbers,
    Capitals,
    SmallLetters,
}

/// The symbols in which a puzzle came. It displays as those of a 16x16 grid would run: `0-F`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    pub(crate) first: First,
    pub(crate) spelling: Spelling,
}

const NAMES: [(&str, First, Spelling); 8] = [
    ("1-16", First::One, Spelling::Numbers),
    ("0-15", First::Zero, Spelling::Numbers),
    ("1-G", First::One, Spelling::Capitals),
    ("1-g", First::One, Spelling::SmallLetters),
    ("0-F", First::Zero, Spelling::Capitals),
    ("0-f", First::Zero, Spelling::SmallLetters),
    ("A-P", First::A, Spelling::Capitals),
    ("a-p", First::A, Spelling::SmallLetters),
];

impl Symbols {
    /// What the symbol of the digit 1 is worth, where `A` is worth 10.
    pub(crate) const fn offset(self) -> u8 {
        match self.first {
            First::Zero => 0,
            First::One => 1,
            First::A => 10,
        }
    }

    /// The one character for a digit from 1 to 16, or a dot for 0, which is a blank.
    pub fn character(self, digit: u8) -> char {
        let worth = digit.checked_sub(1).map(|rank| rank + self.offset());
        let small = worth.and_then(|worth| char::from_digit(worth.into(), 36)).unwrap_or('.');
        if self.spelling == Spelling::SmallLetters { small } else { small.to_ascii_uppercase() }
    }

    /// Adds a character for each cell of a grid to some text.
    #[inline]
    pub fn write_line(self, grid: &Values, text: &mut Vec<u8>) {
        let cells = grid.as_slice().iter();
        if self == Self::default() && grid.size() <= 9 {
            // This loop runs on whole vectors, which matters for millions of classic grids.
            text.extend(cells.map(|&digit| if digit == 0 { b'.' } else { b'0' + digit }));
        } else {
            text.extend(cells.map(|&digit| self.character(digit) as u8));
        }
    }

    /// A digit as words and pictures give it.
    pub fn name(self, digit: u8) -> String {
        match self.spelling {
            Spelling::Numbers if digit != 0 => (digit - 1 + self.offset()).to_string(),
            _ => self.character(digit).to_string(),
        }
    }

    /// A digit or a blank as it stands between spaces or commas.
    pub(crate) fn field(self, digit: u8) -> String {
        match (self.first, self.spelling) {
            (First::One, Spelling::Usual | Spelling::Numbers) => digit.to_string(),
            _ => self.name(digit),
        }
    }

    /// The digit that a character or a number stands for, from 1 to 16.
    pub fn digit(self, word: &str) -> Option<u8> {
        let radix = if word.len() == 1 { 36 } else { 10 };
        let worth = u8::from_str_radix(word, radix).ok()?;
        worth.checked_sub(self.offset()).filter(|&rank| rank < 16).map(|rank| rank + 1)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = NAMES.iter().find(|&&(_, first, spelling)| *self == Self { first, spelling });
        f.write_str(named.map_or("1-G", |&(name, ..)| name))
    }
}

impl FromStr for Symbols {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match NAMES.iter().find(|&&(name, ..)| name == text) {
            Some(&(_, first, spelling)) => Ok(Self { first, spelling }),
            None => Err(ParseError::expected("symbols such as 1-G, 0-F, A-P or 1-16")),
        }
    }
}
