//! From the lines of our typed format to a position.

use super::map::{self, DELIMITERS};
use super::{Line, VERSION, clue};
use crate::format::error::opening;
use crate::format::original::unquoted;
use crate::format::variant::Fault;
use crate::variant::rules::{self, Kind};
use crate::variant::symbols::First;
use crate::variant::{Marks, Shape, Spot, Values, Variant, mark};

/// The keywords that are followed by a text, which may be quoted as a string of JSON's is.
const TEXTS: [&str; 4] = ["title", "author", "rules", "unread"];
/// The ways to write a blank in a map of digits. `0` is one too, unless it is a digit.
const BLANKS: [&str; 8] = [".", "_", "-", "*", "?", "x", "X", "\u{b7}"];

/// Whether a line opens a puzzle.
pub fn is_opening(line: &str) -> bool {
    matches!(words(without_comment(line))[..], [word] if word.eq_ignore_ascii_case("[variant]"))
}

/// Whether a line is one of our own that carries a text, whatever that text holds.
pub fn is_statement(line: &str) -> bool {
    words(line).first().is_some_and(|first| TEXTS.contains(&first.to_lowercase().as_str()))
}

/// Whether a line is a clue with its cells, or the sums of some cages.
pub fn is_clue(line: &str) -> bool {
    let words = words(without_comment(line));
    let has_cell = words.iter().any(|word| word.parse::<Spot>().is_ok());
    let has_only_sums = words.len() >= 4 && words.iter().all(|word| sum_of(word).is_some());
    has_only_sums
        || has_cell
            && Kind::named(words[0]).is_some()
            && words[1..]
                .iter()
                .all(|word| word.parse::<Spot>().is_ok() || word.parse::<i32>().is_ok())
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_start_matches('\u{feff}')
}

/// The words of a line, which a spreadsheet may have put in fields and in quotes.
pub(super) fn words(line: &str) -> Vec<&str> {
    let is_separator =
        |symbol: char| symbol.is_whitespace() || DELIMITERS.contains(&symbol) || symbol == '"';
    line.split(is_separator).filter(|word| !word.is_empty()).collect()
}

/// The position of the lines after its opening. A fault comes with the number of its line.
pub fn read(lines: &[Line]) -> Result<Variant, (u64, Fault)> {
    let mut kept: Vec<Line> = Vec::new();
    for &(number, line) in lines {
        let line = if is_statement(line) { line } else { without_comment(line) };
        if !line.trim_matches(' ').is_empty() {
            kept.push((number, line));
        }
    }

    let mut reading =
        Reading { puzzle: Variant::blank(Shape::usual(9)), cages: Vec::new(), is_begun: false };
    let mut rest = &kept[..];
    while let Some((&(number, line), later)) = rest.split_first() {
        rest = later;
        let words = words(line);
        let Some((keyword, words)) = words.split_first() else { continue };
        match (keyword.to_lowercase().trim_end_matches(':'), words) {
            (name @ ("givens" | "entries" | "solution" | "regions" | "cages"), []) => {
                let symbols = map::take(&mut rest, reading.puzzle.size(), number)?;
                reading.add_map(name, &symbols, number)?;
            }
            (keyword, words) => {
                reading.add_line(keyword, words, line).map_err(|fault| (number, fault))?
            }
        }
    }

    let puzzle = reading.puzzle;
    Ok(Variant { entries: puzzle.entries, ..puzzle.with_values(puzzle.values.clone()) })
}

struct Reading {
    puzzle: Variant,
    /// The label of each cage of the last map, and its place among the rules.
    cages: Vec<(String, usize)>,
    /// Whether anything has been read that depends on the size.
    is_begun: bool,
}

impl Reading {
    fn add_line(&mut self, keyword: &str, words: &[&str], line: &str) -> Result<(), Fault> {
        let puzzle = &mut self.puzzle;
        match (keyword, words) {
            ("version", [number])
                if number.parse().is_ok_and(|number| (1..=VERSION).contains(&number)) => {}
            ("version", _) => {
                return Err(format!("this release reads versions 1 to {VERSION} of the format"));
            }
            ("title", _) => puzzle.about.title = Some(text_of(line)?),
            ("author", _) => puzzle.about.author = Some(text_of(line)?),
            ("rules", _) => puzzle.about.words = Some(text_of(line)?),
            ("unread", _) => puzzle.doubt.add(text_of(line)?),
            ("size" | "symbols", _) if self.is_begun => {
                return Err(format!("`{keyword}` must come first"));
            }
            ("symbols", _) => {
                puzzle.symbols = words.concat().parse().map_err(|error| format!("{error}"))?
            }
            ("size", _) => {
                let shape = Shape::parse(&words.concat());
                puzzle.shape =
                    shape.ok_or("`size` takes a number from 4 to 16, or a box such as 2x3")?;
                puzzle.values = Values::blank(puzzle.shape.size);
            }
            _ => {
                self.is_begun = true;
                return self.add_to_grid(keyword, words, line);
            }
        }

        Ok(())
    }

    fn add_to_grid(&mut self, keyword: &str, words: &[&str], line: &str) -> Result<(), Fault> {
        match keyword {
            "no-boxes" if words.is_empty() => self.puzzle.shape.regions.clear(),
            "candidates" | "notes" | "colours" => {
                for word in words {
                    self.add_pencilling(keyword, word)?;
                }
            }
            _ if line.contains('=') => self.add_sums(line)?,
            _ => self.puzzle.add_rule(clue::read(line, &self.puzzle)?)?,
        }

        Ok(())
    }

    /// Takes in a word such as `r1c2=459`, `r1c2=red` or `r1c2:4=red`.
    fn add_pencilling(&mut self, keyword: &str, word: &str) -> Result<(), Fault> {
        let Some((place, value)) = word.split_once('=') else {
            return Err(format!(
                "{:?} is not a cell and its {keyword}, such as r1c2=459",
                opening(word)
            ));
        };
        let (name, digit) = match place.split_once(':') {
            Some((name, digit)) if keyword == "colours" => (name, Some(self.digit(digit)?)),
            _ => (place, None),
        };

        let spot = self.puzzle.named(name)?;
        if keyword == "colours" {
            let colour = value.parse().map_err(|error| format!("{error}"))?;
            self.puzzle.pencilling.colours.insert((spot, digit), colour);
            return Ok(());
        }

        let mut marks: Marks = 0;
        for symbol in value.split_inclusive(|_| true) {
            marks |= mark(self.digit(symbol)?);
        }

        let pencilling = &mut self.puzzle.pencilling;
        let listed =
            if keyword == "notes" { &mut pencilling.notes } else { &mut pencilling.candidates };
        match listed.insert(spot, marks) {
            Some(_) => Err(format!("{spot} is given {keyword} twice")),
            None => Ok(()),
        }
    }

    fn digit(&self, symbol: &str) -> Result<u8, Fault> {
        let symbols = self.puzzle.symbols;
        let size = self.puzzle.shape.size;
        symbols.digit(symbol).filter(|&digit| digit <= size).ok_or_else(|| {
            format!(
                "{symbol:?} is not a blank or a digit from {} to {}",
                symbols.name(1),
                symbols.name(size)
            )
        })
    }

    fn add_map(
        &mut self,
        name: &str,
        symbols: &[map::Symbol],
        heading: u64,
    ) -> Result<(), (u64, Fault)> {
        self.is_begun = true;
        if matches!(name, "regions" | "cages") {
            let labels: Vec<Option<&String>> =
                symbols.iter().map(|(_, label)| (label != ".").then_some(label)).collect();
            let outcome = if name == "regions" {
                self.puzzle.set_regions(&labels)
            } else {
                self.add_cages(&labels)
            };
            return outcome.map_err(|fault| (heading, fault));
        }

        let size = self.puzzle.shape.size;
        for (spot, (line, symbol)) in self.puzzle.shape.spots().zip(symbols) {
            let is_zero_blank =
                self.puzzle.symbols.first != First::Zero && symbol.bytes().all(|byte| byte == b'0');
            if BLANKS.contains(&symbol.as_str()) || is_zero_blank {
                continue;
            }
            let digit = self.digit(symbol).map_err(|fault| (*line, fault))?;
            let puzzle = &mut self.puzzle;
            match (name, puzzle.values.get(spot)) {
                ("solution", _) => {
                    puzzle.doubt.solution.get_or_insert(Values::blank(size)).set(spot, digit)
                }
                (_, earlier) if earlier != 0 && earlier != digit => {
                    return Err((*line, format!("{spot} is given two different digits")));
                }
                // A map of entries may repeat the givens.
                ("entries", 1..) => {}
                ("entries", _) => {
                    puzzle.values.set(spot, digit);
                    puzzle.entries.insert(spot);
                }
                _ => {
                    puzzle.values.set(spot, digit);
                    puzzle.entries.remove(spot);
                }
            }
        }

        Ok(())
    }

    fn add_cages(&mut self, labels: &[Option<&String>]) -> Result<(), Fault> {
        self.cages.clear();
        for cells in self.puzzle.shape.groups(labels) {
            let place =
                usize::from(cells[0].row()) * self.puzzle.size() + usize::from(cells[0].column());
            self.cages.extend(labels[place].map(|label| (label.clone(), self.puzzle.rules.len())));
            self.puzzle.add(&rules::CAGE, None, cells)?;
        }
        Ok(())
    }

    /// Gives cages of the map the sums in a line such as `a=12 b=7`.
    fn add_sums(&mut self, line: &str) -> Result<(), Fault> {
        let tight = line.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        for word in words(&tight) {
            let Some((label, sum)) = sum_of(word) else {
                return Err(format!("{:?} is not a cage's sum such as a=12", opening(word)));
            };
            let Some(&(_, place)) = self.cages.iter().find(|(known, _)| known == label) else {
                return Err(format!("the map has no cage {label:?}"));
            };
            let numbers = &mut self.puzzle.rules[place].numbers;
            if !numbers.is_empty() {
                return Err(format!("cage {label:?} is given two sums"));
            }
            numbers.push(sum.into());
        }

        Ok(())
    }
}

/// The label and the sum in a word such as `a=12`.
fn sum_of(word: &str) -> Option<(&str, u16)> {
    let (label, sum) = word.split_once('=')?;
    let is_label = label.chars().count() == 1 || label.parse::<u8>().is_ok();
    Some((label, sum.parse().ok()?)).filter(|_| is_label)
}

/// The text after a line's keyword.
fn text_of(line: &str) -> Result<String, Fault> {
    let line = line.trim().trim_end_matches(DELIMITERS);
    // A spreadsheet puts a line that has quotes in quotes of its own.
    let line = unquoted(line.as_bytes());
    let is_separator = |symbol: char| symbol.is_whitespace() || DELIMITERS.contains(&symbol);
    let text =
        line.split_once(is_separator).map_or("", |(_, text)| text).trim_start_matches(is_separator);
    if !text.starts_with('"') {
        return Ok(without_comment(text).trim().to_owned());
    }

    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    match strings.next() {
        Some(Ok(string)) if without_comment(&text[strings.byte_offset()..]).trim().is_empty() => {
            Ok(string)
        }
        _ => {
            Err("a text in quotes ends at its closing quote, and has \\\" for one within it"
                .to_owned())
        }
    }
}
