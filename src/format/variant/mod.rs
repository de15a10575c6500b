//! How other programs, and we, write puzzles of other sizes and rules. Each form is a function from
//! its text to a [`Variant`].

mod classic;
mod fpuzzles;
mod iss;
mod killer;
pub mod plain;
mod solo;
mod sudokumaker;
mod text;
pub mod typed;

use serde_json::Value;

pub use self::classic::as_classic;
pub use self::fpuzzles::link;
pub use self::text::Unwritable;
use crate::variant::rules::Kind;
use crate::variant::{Rule, Shape, Spot, Variant};

/// The most clues in one puzzle. A 16x16 grid with a mark on every side of every cell has 480.
const MOST_RULES: usize = 4096;
/// The most characters of a link's data. A full puzzle with its drawings takes about 10,000, and
/// this many can expand to no more than some tens of megabytes.
const LONGEST_LINK: usize = 100_000;

/// A puzzle, and what its source had beside it that may hide a rule.
pub struct Parsed {
    pub variant: Variant,
    pub has_drawings: bool,
    pub has_prose: bool,
}

/// Why a variant cannot be read, with the place in its own terms.
pub type Fault = String;

impl From<Variant> for Parsed {
    fn from(variant: Variant) -> Self {
        Self { variant, has_drawings: false, has_prose: false }
    }
}

/// The puzzle of a line, if it is in one of the forms that take a line.
pub fn one_line(text: &str) -> Option<Result<Parsed, Fault>> {
    let as_text = || iss::read(text).or_else(|| killer::read(text)).or_else(|| solo::read(text));
    from_link(text).or_else(|| as_text().map(|variant| variant.map(Parsed::from)))
}

/// Whether a line is one item of an ISS string, which may then go on in the next line.
pub use iss::is_one_item;

/// The puzzle of a JSON object, if it is f-puzzles' or SudokuMaker's.
pub fn from_json(json: &Value) -> Option<Result<Parsed, Fault>> {
    if json["formatVersion"].is_string() && json["puzzle"].is_object() {
        return Some(sudokumaker::read(&json["puzzle"]));
    }
    fpuzzles::is_one(json).then(|| fpuzzles::read(json))
}

fn from_link(text: &str) -> Option<Result<Parsed, Fault>> {
    if text.starts_with("N4Ig") && text.len() > 40 {
        return Some(unpack(text));
    }
    text.contains('/').then_some(())?;
    let after = |marks: &[&str]| marks.iter().find_map(|mark| Some(text.split_once(mark)?.1));
    let packed = [
        "f-puzzles.com/?load=",
        "sudokumaker.app/?puzzle=",
        "sudokupad.app/fpuzzles",
        "sudokupad.app/fpuz",
    ];
    if let Some(data) = after(&packed) {
        return Some(unpack(data));
    }
    // A short link in a title is only a credit, and one that stands alone was meant as the puzzle.
    let is_alone = !text.contains(' ') && (text.starts_with("http") || text.starts_with("www."));
    let name = after(&[
        "sudokupad.app/",
        "crackingthecryptic.com/sudoku/",
        "f-puzzles.com/?id=",
        "tinyurl.com/",
    ])
    .filter(|_| is_alone)?;
    Some(Err(if name.starts_with("scl") || name.starts_with("ctc") {
        "this is SudokuPad's own scl or ctc data, a drawing with no rules in it; use the puzzle's f-puzzles or SudokuMaker link"
    } else {
        "this is a short link, which needs the network; open it, and copy the full f-puzzles or SudokuMaker link"
    }
    .to_owned()))
}

/// The puzzle in a link's data, which lz-string has packed in either of its alphabets.
fn unpack(data: &str) -> Result<Parsed, Fault> {
    let data =
        data.split(['&', '?', '#', '"', ')', '>', ',', '\t']).next().unwrap_or_default().trim();
    if data.len() > LONGEST_LINK {
        return Err("the link has more than 100,000 characters".to_owned());
    }
    let escapes = [("%2B", "+"), ("%2F", "/"), ("%3D", ""), ("%24", ""), ("%20", "+")];
    let data = escapes.iter().fold(data.to_owned(), |data, (escape, own)| {
        data.replace(escape, own).replace(&escape.to_lowercase(), own)
    });
    let data = data.replace(' ', "+").replace('-', "/").replace(['=', '$'], "");
    let json = lz_str::decompress_from_base64(&(data + "AAA"))
        .map(|units| String::from_utf16_lossy(&units));
    let json: Option<Value> = json.and_then(|json| serde_json::from_str(&json).ok());
    let json = json.ok_or("the link is cut short or damaged")?;
    from_json(&json).unwrap_or_else(|| fpuzzles::read(&json))
}

fn unknown(name: &str) -> Fault {
    format!("the rule `{}` is not one that we know", super::error::opening(name).escape_debug())
}

/// A grid of this size, with no digits or rules yet.
fn blank(size: i64) -> Result<Variant, Fault> {
    let shape = Shape::parse(&size.to_string())
        .ok_or(format!("the size is {size}, and must be from 4 to 16"))?;
    Ok(Variant::blank(shape))
}

/// A JSON number, which other programs often write as a string. Null and an empty string are none.
fn number(value: &Value) -> Result<Option<i32>, Fault> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    let parsed = text
        .parse()
        .map_err(|_| format!("{:?} is not a whole number", super::error::opening(&text)));
    if text.is_empty() || value.is_null() { Ok(None) } else { parsed.map(Some) }
}

/// The items of a JSON array. Anything else has none.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Variant {
    fn add(
        &mut self,
        kind: &'static Kind,
        numbers: impl IntoIterator<Item = i32>,
        cells: Vec<Spot>,
    ) -> Result<(), Fault> {
        if self.rules.len() == MOST_RULES {
            return Err("the puzzle has more than 4,096 clues".to_owned());
        }
        let place = cells.first().map(|first| format!(", at {first}")).unwrap_or_default();
        let rule = Rule::new(kind, numbers.into_iter().collect(), cells, &self.shape);
        self.rules.push(rule.map_err(|fault| fault + &place)?);
        Ok(())
    }

    /// The cell in this row and column, counted from 1.
    fn cell(&self, row: i32, column: i32) -> Result<Spot, Fault> {
        let size = self.size();
        let spot = self.shape.spot(row.saturating_sub(1), column.saturating_sub(1));
        spot.ok_or_else(|| format!("r{row}c{column} is off the {size}x{size} board"))
    }

    /// The cell with a name such as `r4c12`, in either case.
    fn named(&self, name: &str) -> Result<Spot, Fault> {
        let (row, column) = row_and_column(name)?;
        self.cell(row, column)
    }

    fn give(&mut self, spot: Spot, digit: i32) -> Result<(), Fault> {
        if !(1..=self.shape.size.into()).contains(&digit) {
            return Err(format!("{spot} has {digit}, and the digits go from 1 to {}", self.size()));
        }
        self.values.set(spot, digit as u8);
        Ok(())
    }

    fn set_regions<L: PartialEq>(&mut self, labels: &[Option<L>]) -> Result<(), Fault> {
        let size = self.size();
        self.shape
            .set_regions(labels)
            .map_err(|(spot, cells)| format!("the region of {spot} has {cells} cells, not {size}"))
    }

    /// The row or the column that a clue in the ring around the grid looks along. The ring is row and
    /// column 0, and those after the last.
    fn facing(&self, row: i32, column: i32) -> Result<Vec<Spot>, Fault> {
        let inward =
            |line: i32| i32::from(line == 0) - i32::from(line == i32::from(self.shape.size) + 1);
        self.inward((row, column), (inward(row), inward(column)))
    }

    /// The cells from a place outside the grid to the far edge, by this step.
    fn inward(&self, (row, column): (i32, i32), step: (i32, i32)) -> Result<Vec<Spot>, Fault> {
        Ok(self
            .shape
            .ray(self.cell(row.saturating_add(step.0), column.saturating_add(step.1))?, step))
    }
}

fn row_and_column(name: &str) -> Result<(i32, i32), Fault> {
    let parts = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    let numbers = parts.and_then(|(row, column)| row.parse().ok().zip(column.parse().ok()));
    numbers.ok_or_else(|| format!("{:?} is not a cell such as r4c7", super::error::opening(name)))
}
