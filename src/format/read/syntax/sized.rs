//! From the tokens of a grid that is not 9x9 to its digits. The tokens alone say which symbols it has.

use super::symbol::{Token, Value};
use crate::grid::DigitSet;
use crate::variant::symbols::{First, Spelling};
use crate::variant::{Shape, Symbols, Variant};

/// What a token is, in a grid whose size is not known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    /// Nothing between two separators.
    Empty,
    /// A blank other than `0`, which may be a digit.
    Blank,
    /// A number of one figure or two.
    Number(u8),
    /// What a letter is worth, from 10 for `A`, and whether it is small.
    Letter(u8, bool),
    Marks(DigitSet),
    Other,
}

impl Written {
    /// What a token of this `text` is.
    pub fn of(token: &Token, text: &str) -> Self {
        let word = text.get(token.span.clone()).unwrap_or_default().trim_matches(['"', '\'']);
        let number = word.strip_suffix(".0").unwrap_or(word);
        match token.value {
            Value::Empty => Self::Empty,
            Value::Blank('0') if word.contains('0') => Self::Number(0),
            Value::Blank(_) | Value::Filler('-') => Self::Blank,
            Value::Digit(digit) | Value::Entry(digit) => Self::Number(digit.get()),
            Value::Filler(letter) => match letter.to_digit(36) {
                Some(worth) => Self::Letter(worth as u8, letter.is_lowercase()),
                None => Self::Other,
            },
            _ if matches!(word, ".." | "--" | "__") => Self::Blank,
            _ if number.len() == 2 && number.bytes().all(|byte| byte.is_ascii_digit()) => {
                number.parse().map_or(Self::Other, Self::Number)
            }
            Value::Marks(marks) => Self::Marks(marks),
            _ => Self::Other,
        }
    }

    /// Whether it is a digit, a written blank or pencil marks.
    pub fn is_cell(self) -> bool {
        !matches!(self, Self::Empty | Self::Other)
    }

    /// What a number or a letter is worth.
    pub const fn worth(self) -> Option<u8> {
        match self {
            Self::Number(worth) | Self::Letter(worth, _) => Some(worth),
            _ => None,
        }
    }

    /// The candidates that it lists, in a grid that has no digit of two figures.
    fn marks(self) -> Option<DigitSet> {
        match self {
            Self::Marks(marks) => Some(marks),
            Self::Number(number @ 10..) => match Value::of(&number.to_string()) {
                Value::Marks(marks) => Some(marks),
                _ => None,
            },
            _ => None,
        }
    }
}

/// The grid of this shape whose cells are so written, or else the place of one that fits none.
pub fn grid(shape: Shape, cells: &[Written]) -> Result<Variant, usize> {
    let size = shape.size;
    let mut grid = Variant::blank(shape);
    grid.symbols = symbols(size, cells);
    let lowest = grid.symbols.offset();

    // One `12` among single digits is a slip, and pencil marks are many.
    let marked = cells.iter().filter(|cell| cell.marks().is_some()).count();
    let has_marks = size < 10 && marked > usize::from(size);
    for (place, (spot, &cell)) in grid.shape.spots().zip(cells).enumerate() {
        match (cell.marks().filter(|_| has_marks), cell.worth()) {
            (Some(marks), _) if marks.bits() & !grid.shape.all_digits() == 0 => {
                grid.pencilling.candidates.insert(spot, marks.bits());
            }
            (None, Some(worth)) if (lowest..lowest + size).contains(&worth) => {
                grid.values.set(spot, worth - lowest + 1);
            }
            _ if matches!(cell, Written::Empty | Written::Blank | Written::Number(0)) => {}
            _ => return Err(place),
        }
    }

    Ok(grid)
}

/// The symbols of a grid. A digit stands at most once in each row, so zeros that are no more than that
/// are a digit, unless the digit that a grid from 1 ends with is there too.
fn symbols(size: u8, cells: &[Written]) -> Symbols {
    if size < 10 {
        return Symbols::default();
    }
    let count = |test: &dyn Fn(Written) -> bool| cells.iter().filter(|&&cell| test(cell)).count();
    let zeros = count(&|cell| cell == Written::Number(0));
    let has_figures = count(&|cell| matches!(cell, Written::Number(1..))) > 0;
    let has_highest = count(&|cell| cell.worth() == Some(size)) > 0;

    let spelling = match cells.iter().find(|cell| cell.worth() >= Some(10)) {
        Some(Written::Letter(_, true)) => Spelling::SmallLetters,
        Some(Written::Letter(_, false)) => Spelling::Capitals,
        _ => Spelling::Numbers,
    };
    let first = if !has_figures && spelling != Spelling::Numbers {
        First::A
    } else if (1..=size.into()).contains(&zeros) && !has_highest {
        First::Zero
    } else {
        First::One
    };

    Symbols { first, spelling }
}
