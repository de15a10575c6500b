//! The items whose rule is packed in Base64: relations, regular expressions and automata.

use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::cells;
use crate::format::variant::{Fault, lz};
use crate::variant::pattern::Move;
use crate::variant::{Detail, Pattern, Rule, Variant, mark, rules};

const DAMAGED: &str = "its packed rule is cut short or damaged";

/// Reads an item's lines, which empty arguments and names such as `_Nabner` part.
pub fn read(puzzle: &mut Variant, name: &str, code: &str, lines: &[&str]) -> Result<(), Fault> {
    let size = puzzle.shape.size;
    // The two older items have each other's last two symbols.
    let swap = |symbol| match symbol {
        '-' => '_',
        '_' => '-',
        other => other,
    };
    let (kind, pattern) = match name {
        "Pair" => (&rules::PAIR, relation(code, size)?),
        "PairX" => (&rules::ALL_PAIRS, relation(code, size)?),
        "Binary" => (&rules::PAIR, relation(&code.chars().map(swap).collect::<String>(), size)?),
        "BinaryX" => {
            (&rules::ALL_PAIRS, relation(&code.chars().map(swap).collect::<String>(), size)?)
        }
        "Regex" => (&rules::PATTERN, expression(code)?),
        _ => (&rules::AUTOMATON, automaton(code)?),
    };
    if lines.contains(&"-") {
        return Err("an automaton over several segments is not one that we know".to_owned());
    }

    let pattern = Arc::new(pattern);
    let mut lines = lines
        .split(|word| word.is_empty() || word.starts_with('_'))
        .filter(|line| !line.is_empty())
        .peekable();
    lines.peek().ok_or("there are no cells")?;
    for line in lines {
        let clue = Rule::plain(kind, Vec::new(), cells(puzzle, line)?);
        puzzle.add_rule(Rule { detail: Detail::Pattern(Arc::clone(&pattern)), ..clue })?;
    }
    Ok(())
}

fn sextets(code: &str) -> Result<Vec<u8>, Fault> {
    let sextet = |symbol: u8| match symbol {
        b'-' => Some(62),
        b'_' => Some(63),
        _ => lz::sextet(symbol).filter(|_| symbol.is_ascii_alphanumeric()),
    };
    code.bytes().map(sextet).collect::<Option<_>>().ok_or_else(|| DAMAGED.to_owned())
}

/// The bits of a table, which come lowest first in each symbol.
pub fn flags(code: &str) -> Result<Vec<bool>, Fault> {
    Ok(sextets(code)?
        .iter()
        .flat_map(|sextet| (0..6).map(move |place| sextet >> place & 1 == 1))
        .collect())
}

/// The bits of some bytes, which come highest first.
struct Bits(std::vec::IntoIter<u32>);

impl Bits {
    fn of(code: &str) -> Result<Self, Fault> {
        let sextets = sextets(code)?;
        let bits = sextets
            .iter()
            .flat_map(|&sextet| (0..6).rev().map(move |place| u32::from(sextet >> place & 1)));
        Ok(Self(bits.take(6 * sextets.len() / 8 * 8).collect::<Vec<_>>().into_iter()))
    }

    fn has(&self, count: u32) -> bool {
        self.0.len() >= count as usize
    }

    fn take(&mut self, count: u32) -> Result<u32, Fault> {
        if count > u32::BITS || !self.has(count) {
            return Err(DAMAGED.to_owned());
        }
        Ok(self.0.by_ref().take(count as usize).fold(0, |number, bit| number << 1 | bit))
    }
}

/// A bit for each first digit and each second. Zeros at the end are left off.
fn relation(code: &str, size: u8) -> Result<Pattern, Fault> {
    let flags = flags(code)?;
    let place = |first: u8, second: u8| {
        usize::from(size) * usize::from(first - 1) + usize::from(second - 1)
    };
    Pattern::of_pairs(size, |first, second| flags.get(place(first, second)) == Some(&true))
}

fn expression(code: &str) -> Result<Pattern, Fault> {
    if code.contains('%') {
        return Pattern::of_expression(&percent_decode_str(code).decode_utf8_lossy());
    }
    let mut bits = Bits::of(code)?;
    let mut text = String::new();
    while bits.has(8) {
        text.push(char::from(bits.take(8)? as u8));
    }
    Pattern::of_expression(&text)
}

/// A header, and then each state's moves. The states that start come first, and then those that end.
fn automaton(code: &str) -> Result<Pattern, Fault> {
    /// A state lists its moves, or else has a mask of the digits that have one.
    const LISTED: u32 = 0;
    const MASKED: u32 = 1;
    let mut bits = Bits::of(code)?;
    let layout = bits.take(2)?;
    let state_bits = bits.take(4)? + 1;
    let digits = bits.take(4)? + 1;
    let start_count = bits.take(state_bits)?;
    let end_count = bits.take(state_bits)?;
    let ending_starts = bits.take(start_count)?;
    let opening_bits = match layout {
        LISTED => bits.take(4)?,
        MASKED => digits,
        _ => return Err(DAMAGED.to_owned()),
    };

    let mut moves = Vec::new();
    let mut from = 0;
    while opening_bits > 0 && bits.has(opening_bits) {
        let opening = bits.take(opening_bits)?;
        let mut masked = (0..digits).filter(|rank| opening >> rank & 1 == 1);
        for _ in 0..if layout == MASKED { opening.count_ones() } else { opening } {
            let rank = match layout {
                MASKED => masked.next().unwrap_or_default(),
                _ => bits.take(u32::BITS - (digits - 1).leading_zeros())?,
            };
            moves.push(Move { from, to: bits.take(state_bits)?, digits: mark(rank as u8 + 1) });
        }
        from += 1;
    }

    let ends = (0..start_count)
        .filter(|state| ending_starts >> state & 1 == 1)
        .chain(start_count..start_count + end_count);
    Pattern::of_moves((0..start_count).collect(), ends.collect(), moves)
}
