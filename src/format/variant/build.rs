//! Putting a puzzle together from what a reader finds, with a fault for whatever does not fit.

use super::Fault;
use crate::format::error::opening;
use crate::variant::rules::{self, Kind};
use crate::variant::{Rule, Shape, Spot, Spots, Variant};

/// The most clues in one puzzle. A 16x16 grid with a mark on every side of every cell has 480.
const MOST_RULES: usize = 4096;
/// The most cells in all of them together: enough for 32 clues over every cell of the largest grid,
/// and few enough to be set up within a second.
const MOST_CELLS: usize = 8192;

/// A grid of this size, with no digits or rules yet.
pub fn blank(size: i32) -> Result<Variant, Fault> {
    match Shape::parse(&size.to_string()) {
        Some(shape) => Ok(Variant::blank(shape)),
        None => Err(format!("the grid is {size}x{size}, and sizes go from 4x4 to 16x16")),
    }
}

pub fn whole_number(text: &str) -> Result<i32, Fault> {
    text.trim().parse().map_err(|_| format!("{:?} is not a whole number", opening(text)))
}

/// A setter's words as a message has them.
pub fn quoted(words: &str) -> String {
    /// Enough of the words for a person to see which rule is missing.
    const QUOTED: usize = 600;
    let on_one_line =
        words.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let quote: String = on_one_line.chars().take(QUOTED).collect();
    format!("\"{quote}{}\"", if quote.len() < on_one_line.len() { "..." } else { "" })
}

/// Each figure of a text as a number. Spaces and commas may stand between them.
pub fn figures(text: &str) -> Result<Vec<i32>, Fault> {
    let symbols = text.chars().filter(|symbol| !symbol.is_whitespace() && *symbol != ',');
    symbols.map(|symbol| whole_number(&symbol.to_string())).collect()
}

/// The row and the column of a name such as `r4c12`, which may lie outside any grid.
pub fn row_and_column(name: &str) -> Result<(i32, i32), Fault> {
    let parts = name.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    let numbers = parts.and_then(|(row, column)| row.parse().ok().zip(column.parse().ok()));
    numbers.ok_or_else(|| format!("{:?} is not a cell such as r4c7", opening(name)))
}

impl Variant {
    pub(super) fn add(
        &mut self,
        kind: &'static Kind,
        numbers: impl IntoIterator<Item = i32>,
        cells: Vec<Spot>,
    ) -> Result<(), Fault> {
        self.add_rule(Rule::plain(kind, numbers.into_iter().collect(), cells))
    }

    pub(super) fn add_rule(&mut self, rule: Rule) -> Result<(), Fault> {
        let listed: usize = self.rules.iter().map(Rule::weight).sum();
        if self.rules.len() == MOST_RULES || listed + rule.weight() > MOST_CELLS {
            return Err("the puzzle has more than 4,096 clues, or 8,192 cells in them".to_owned());
        }

        let first = rule.cells.first().copied();
        match (rule.fitted(&self.shape), first) {
            // A rule of the whole grid says no more for being said again.
            (Ok(rule), None) if self.rules.contains(&rule) => {}
            (Ok(rule), _) => self.rules.push(rule),
            (Err(fault), Some(first)) => return Err(format!("{fault}, at {first}")),
            (Err(fault), None) => return Err(fault),
        }
        Ok(())
    }

    /// The cell in this row and column, counted from 1.
    pub(super) fn cell(&self, row: i32, column: i32) -> Result<Spot, Fault> {
        let size = self.size();
        let spot = self.shape.spot(row.saturating_sub(1), column.saturating_sub(1));
        spot.ok_or_else(|| format!("r{row}c{column} is off the {size}x{size} board"))
    }

    /// The cell with a name such as `r4c12`, in either case.
    pub(super) fn named(&self, name: &str) -> Result<Spot, Fault> {
        let (row, column) = row_and_column(name)?;
        self.cell(row, column)
    }

    pub(super) fn all_named(&self, names: &[impl AsRef<str>]) -> Result<Vec<Spot>, Fault> {
        names.iter().map(|name| self.named(name.as_ref())).collect()
    }

    pub(super) fn give(&mut self, spot: Spot, digit: i32) -> Result<(), Fault> {
        if !(1..=self.shape.size.into()).contains(&digit) {
            return Err(format!("{spot} has {digit}, and the digits go from 1 to {}", self.size()));
        }
        self.values.set(spot, digit as u8);
        Ok(())
    }

    pub(super) fn set_regions<L: PartialEq>(&mut self, labels: &[Option<L>]) -> Result<(), Fault> {
        let size = self.size();
        if labels.len() != size * size {
            return Err(format!("the regions have {} cells, not {}", labels.len(), size * size));
        }
        self.shape
            .set_regions(labels)
            .map_err(|(spot, cells)| format!("the region of {spot} has {cells} cells, not {size}"))
    }

    /// The row or the column that a clue in the ring around the grid looks along. The ring is row and
    /// column 0, and those after the last.
    pub(super) fn facing(&self, row: i32, column: i32) -> Result<Vec<Spot>, Fault> {
        let beyond = i32::from(self.shape.size) + 1;
        let inward = |line: i32| i32::from(line == 0) - i32::from(line == beyond);
        self.inward((row, column), (inward(row), inward(column)))
    }

    /// The cells from a place outside the grid to the far edge, by this step.
    pub(super) fn inward(
        &self,
        (row, column): (i32, i32),
        step: (i32, i32),
    ) -> Result<Vec<Spot>, Fault> {
        let first = self.cell(row.saturating_add(step.0), column.saturating_add(step.1))?;
        Ok(self.shape.ray(first, step))
    }

    /// The kind that goes by a jigsaw's regions, where this one would go by the boxes that they
    /// replace. Both f-puzzles and SudokuMaker mean that one.
    pub(super) fn by_its_regions(&self, kind: &'static Kind) -> &'static Kind {
        match kind.keyword {
            "disjoint" if !self.shape.has_boxes() => &rules::REGION_DISJOINT,
            "box-index" if !self.shape.has_boxes() => &rules::REGION_INDEX,
            _ => kind,
        }
    }

    /// Adds a region-sum line that has been cut into its parts already.
    pub(super) fn add_equal_parts(&mut self, parts: Vec<Vec<Spot>>) -> Result<(), Fault> {
        if parts.len() < 2 {
            return Ok(());
        }
        let cells = parts.concat();
        let region_of = |spot: Spot| self.shape.region_of(spot);
        let stretches = cells.chunk_by(|&one, &next| region_of(one) == region_of(next));
        if stretches.eq(parts.iter().map(Vec::as_slice)) {
            self.add(&rules::REGION_SUM, None, cells)
        } else {
            self.add(&rules::EQUAL_SUMS, parts.iter().map(|part| part.len() as i32), cells)
        }
    }

    /// Takes in a setter's own words. They may hold a rule, unless they are just our wording of those read.
    pub(super) fn set_words(&mut self, words: String) {
        let bare = Self::blank(self.shape.clone()).legend();
        let mut rest = words.replace(&bare, "");
        for rule in &self.rules {
            rest = rest.replace(&rule.legend(&self.shape), "");
        }
        if rest.trim().is_empty() {
            return;
        }

        self.doubt.add(format!("rules in words, {}", quoted(&words)));
        self.about.words = Some(words);
    }
}

/// The groups of cells that some lines join, where a step between two cells counts if it passes a
/// test. Each group lists its cells once, in the order of a walk along the lines.
pub fn joined(lines: &[Vec<Spot>], counts: impl Fn(Spot, Spot) -> bool) -> Vec<Vec<Spot>> {
    let mut linked = [Spots::EMPTY; 256];
    for step in lines.iter().flat_map(|line| line.windows(2)) {
        if step[0] != step[1] && counts(step[0], step[1]) {
            linked[step[0].index()].insert(step[1]);
            linked[step[1].index()].insert(step[0]);
        }
    }

    let mut groups = Vec::new();
    let mut seen = Spots::EMPTY;
    for &first in lines.iter().flatten() {
        let mut group = Vec::new();
        let mut waiting = vec![first];
        while let Some(spot) = waiting.pop() {
            if !seen.contains(spot) {
                seen.insert(spot);
                group.push(spot);
                waiting.extend(linked[spot.index()].iter());
            }
        }
        if !group.is_empty() {
            groups.push(group);
        }
    }

    groups
}
