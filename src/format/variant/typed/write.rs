//! From a position to the text of our typed format.

use super::VERSION;
use crate::grid::Order;
use crate::variant::rules;
use crate::variant::symbols::First;
use crate::variant::{Marks, Rule, Shape, Spot, Symbols, Values, Variant, digits};

/// The labels of regions and cages, in the order in which they are written.
const LABELS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/// This many sums or pencilled cells stay within 80 columns, as a rule.
const SUMS_TO_A_LINE: usize = 10;
const CELLS_TO_A_LINE: usize = 6;

/// The text of a position, ending with a newline. It is of version 1 if that holds all of it.
pub fn write(puzzle: &Variant) -> String {
    // Version 1 has the digits from 1 up, however the puzzle spelt those above 9.
    let symbols =
        if puzzle.symbols.first == First::One { Symbols::default() } else { puzzle.symbols };
    let heading = heading(puzzle, symbols);
    let pencilling = pencilling(puzzle, symbols);
    let stored = puzzle.doubt.solution.iter();
    let solution: String =
        stored.map(|solution| digit_map("solution", solution, symbols)).collect();
    let version = if heading.is_empty() && pencilling.is_empty() && solution.is_empty() {
        1
    } else {
        VERSION
    };

    let shape = &puzzle.shape;
    let mut text = format!("[variant]\nversion {version}\nsize {}\n{heading}", size(shape));
    text += &digit_map("givens", &puzzle.givens(), symbols);
    text += &digit_map("entries", &puzzle.values.without(puzzle.givens().filled()), symbols);
    if shape.is_jigsaw() && shape.regions.is_empty() {
        text += "no-boxes\n";
    } else if shape.is_jigsaw() {
        text += &map("regions", shape.size, |spot| label(shape.region_of(spot)));
    }

    text + &clues(puzzle) + &pencilling + &solution
}

fn size(shape: &Shape) -> String {
    match shape.box_sides {
        Some((rows, columns)) if shape.box_sides != Shape::usual(shape.size).box_sides => {
            format!("{rows}x{columns}")
        }
        _ => shape.size.to_string(),
    }
}

fn heading(puzzle: &Variant, symbols: Symbols) -> String {
    let mut lines = String::new();
    if symbols != Symbols::default() {
        lines += &format!("symbols {symbols}\n");
    }

    let about = &puzzle.about;
    for (keyword, text) in
        [("title", &about.title), ("author", &about.author), ("rules", &about.words)]
    {
        if let Some(text) = text {
            lines += &format!("{keyword} {}\n", quoted(text));
        }
    }

    for unread in &puzzle.doubt.unread {
        lines += &format!("unread {}\n", quoted(unread));
    }
    lines
}

/// A text as a string of JSON's, in which no character can drive a terminal.
fn quoted(text: &str) -> String {
    let mut quoted = String::new();
    for symbol in serde_json::json!(text).to_string().chars() {
        if symbol.is_control() {
            quoted += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            quoted.push(symbol);
        }
    }
    quoted
}

fn label(place: Option<usize>) -> char {
    place.and_then(|place| LABELS.chars().nth(place)).unwrap_or('.')
}

fn map(name: &str, size: u8, symbol: impl Fn(Spot) -> char) -> String {
    let mut text = format!("{name}\n");
    for spot in Values::blank(size).spots() {
        text.push(symbol(spot));
        text.push(if spot.column() + 1 == size { '\n' } else { ' ' });
    }
    text
}

/// A map of some digits, unless there are none.
fn digit_map(name: &str, values: &Values, symbols: Symbols) -> String {
    if values.count() == 0 {
        return String::new();
    }
    map(name, values.size(), |spot| symbols.character(values.get(spot)))
}

fn clues(puzzle: &Variant) -> String {
    let in_lines =
        |rules: &[&Rule]| rules.iter().map(|rule| format!("{rule}\n")).collect::<String>();
    let (mut cages, others): (Vec<&Rule>, Vec<&Rule>) =
        puzzle.rules.iter().partition(|rule| *rule.kind == rules::CAGE);

    // Cages make a map if they fill the grid, as a killer's do, and there are labels enough.
    let mut caged: Vec<Spot> = cages.iter().flat_map(|cage| cage.cells.clone()).collect();
    caged.order();
    if cages.len() > LABELS.len() || !caged.into_iter().eq(puzzle.shape.spots()) {
        return in_lines(&Vec::from_iter(&puzzle.rules));
    }

    cages.order_by_key(|cage| cage.cells.iter().min());
    let cage_of = |spot: Spot| cages.iter().position(|cage| cage.cells.contains(&spot));
    let mut text = map("cages", puzzle.shape.size, |spot| label(cage_of(spot)));
    let mut sums = Vec::new();
    for (cage, label) in cages.iter().zip(LABELS.chars()) {
        sums.extend(cage.numbers.first().map(|sum| format!("{label}={sum}")));
    }

    for line in sums.chunks(SUMS_TO_A_LINE) {
        text += &format!("{}\n", line.join(" "));
    }
    text + &in_lines(&others)
}

fn pencilling(puzzle: &Variant, symbols: Symbols) -> String {
    let marked = |(spot, &marks): (&Spot, &Marks)| {
        format!(
            "{spot}={}",
            digits(marks).map(|digit| symbols.character(digit)).collect::<String>()
        )
    };
    let candidates: Vec<String> = puzzle.pencilling.candidates.iter().map(marked).collect();
    let notes: Vec<String> = puzzle.pencilling.notes.iter().map(marked).collect();
    let mut colours = Vec::new();
    for (&(spot, digit), colour) in &puzzle.pencilling.colours {
        colours.push(match digit {
            Some(digit) => format!("{spot}:{}={colour}", symbols.character(digit)),
            None => format!("{spot}={colour}"),
        });
    }

    let mut text = String::new();
    for (keyword, words) in [("candidates", candidates), ("notes", notes), ("colours", colours)] {
        for line in words.chunks(CELLS_TO_A_LINE) {
            text += &format!("{keyword} {}\n", line.join(" "));
        }
    }

    text
}
