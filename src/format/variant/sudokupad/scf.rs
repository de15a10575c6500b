//! SudokuPad's shortest form: the givens of a 9x9 grid, and a few flags.

use crate::format::variant::build::blank;
use crate::format::variant::json::said;
use crate::format::variant::{Fault, unknown};
use crate::variant::{Variant, rules};

pub fn read(code: &str) -> Result<Variant, Fault> {
    let mut puzzle = blank(9)?;
    let mut rest = code.chars().peekable();

    // A character stands for a digit or a blank, and for up to six blanks after it.
    let mut cells = puzzle.shape.spots().peekable();
    while cells.peek().is_some() && rest.next_if_eq(&'*').is_none() {
        let worth = match rest.next() {
            Some(symbol @ ('0'..='9' | 'A'..='Z')) => symbol.to_digit(36).unwrap_or_default(),
            Some(symbol @ 'a'..='z') => 26 + symbol.to_digit(36).unwrap_or_default(),
            Some(symbol) => {
                return Err(format!("the link has {symbol:?}, which stands for no cell"));
            }
            None => break,
        };
        if let Some(cell) = cells.next().filter(|_| worth % 10 != 0) {
            puzzle.give(cell, (worth % 10) as i32)?;
        }
        for _ in 0..worth / 10 {
            cells.next();
        }
    }
    // Blanks at the end may be left off, and a link that is cut short would look the same.
    if cells.peek().is_some() {
        puzzle.doubt.add("whatever may have been cut from the link's end".to_owned());
    }

    while let Some(flag) = rest.next() {
        let mut text = || {
            let mut text = String::new();
            // A doubled star is one of the text's own.
            while let Some(symbol) =
                rest.next().filter(|&symbol| symbol != '*' || rest.next_if_eq(&'*').is_some())
            {
                text.push(symbol);
            }
            said(Some(text))
        };
        match flag {
            '*' => {}
            't' => puzzle.about.title = text(),
            'a' => puzzle.about.author = text(),
            'x' => puzzle.add(&rules::DIAGONAL, None, Vec::new())?,
            'w' => puzzle.add(&rules::WINDOKU, None, Vec::new())?,
            other => return Err(unknown(&other.to_string())),
        }
    }
    Ok(puzzle)
}
