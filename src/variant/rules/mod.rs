//! The rules. Each kind is one constant that says how it is written, here and in other programs,
//! what it means, what it compiles to and how it is drawn. `docs/variants.md` lists them.

mod cages;
mod cells;
mod counts;
mod cue;
mod general;
mod global;
mod grid;
mod lines;
mod outside;
mod pairs;
mod ranks;
mod sums;
#[cfg(test)]
pub(super) mod tests;
mod trial;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use self::cages::*;
pub use self::cells::*;
pub use self::counts::*;
pub use self::cue::{Cue, Numbers, Sign};
pub use self::general::*;
pub use self::global::*;
pub use self::grid::*;
pub use self::lines::*;
pub use self::outside::*;
pub use self::pairs::*;
pub use self::ranks::*;
pub use self::sums::*;
use self::trial::Trial;
use super::constraint::Constraint;
use super::{Pattern, Shape, Spot, Spots, Values, Variant};

/// Every kind of rule.
pub const KINDS: &[&Kind] = &[
    &DIAGONAL,
    &FALLING_DIAGONAL,
    &RISING_DIAGONAL,
    &WINDOKU,
    &DISJOINT,
    &REGION_DISJOINT,
    &ANTI_KNIGHT,
    &ANTI_KING,
    &REGION,
    &DISTINCT,
    &NON_CONSECUTIVE,
    &NO_DIFFERENCE,
    &NO_RATIO,
    &NO_SUM,
    &GREATER,
    &WHITE,
    &BLACK,
    &X,
    &V,
    &CLONE,
    &ALLOWED,
    &ODD,
    &EVEN,
    &MINIMUM,
    &MAXIMUM,
    &QUADRUPLE,
    &ROW_INDEX,
    &COLUMN_INDEX,
    &BOX_INDEX,
    &REGION_INDEX,
    &CAGE,
    &SUM,
    &ARROW,
    &PILL_ARROW,
    &NUMBER_ARROW,
    &DOUBLE_ARROW,
    &ZIPPER,
    &REGION_SUM,
    &REGION_TOTAL,
    &EQUAL_SUMS,
    &THERMO,
    &SLOW_THERMO,
    &PALINDROME,
    &RENBAN,
    &NABNER,
    &WHISPER,
    &BETWEEN,
    &LOCKOUT,
    &ENTROPIC,
    &MODULAR,
    &GROUPED,
    &LITTLE_KILLER,
    &SANDWICH,
    &X_SUM,
    &SKYSCRAPER,
    &HIDDEN_SKYSCRAPER,
    &NUMBERED_ROOM,
    &FULL_RANK,
    &TIED_RANK,
    &NO_TIES,
    &SEQUENCE,
    &SUM_LINE,
    &SLINGSHOT,
    &LUNCHBOX,
    &RELLIK,
    &EQUALITY,
    &COUNT,
    &CONTAINS,
    &LOOK_AND_SAY,
    &COUNTING_CIRCLES,
    &COUNT_DISTINCT,
    &SAME_DIGITS,
    &GLOBAL_ENTROPY,
    &GLOBAL_MODULAR,
    &GLOBAL_GROUPS,
    &ANTI_TAXICAB,
    &FLATMATES,
    &PAIR,
    &ALL_PAIRS,
    &PATTERN,
    &AUTOMATON,
    &WEIGHTED_SUM,
    &EITHER,
];

/// The most cells in one clue: a line may pass through every cell of the largest grid twice.
const MOST_CELLS: usize = 512;
/// The greatest number in a clue, which is more than all the cells of a clue could add up to.
const GREATEST: i32 = 1 << 17;

/// A kind of rule.
pub struct Kind {
    /// The word that opens its line in our typed format.
    pub keyword: &'static str,
    /// The name that results use, which kinds that differ only in their options share.
    pub name: &'static str,
    /// What other programs call it.
    pub foreign: Foreign,
    /// How it is known in a drawing.
    pub cues: &'static [Cue],
    /// How many numbers and how many cells it takes.
    pub numbers: RangeInclusive<usize>,
    pub cells: RangeInclusive<usize>,
    /// How the text in quotes after its keyword is read, if it takes one.
    pub pattern: Option<ReadPattern>,
    /// What else its numbers and cells must be, if a clue is not so.
    pub fault: fn(&Rule, &Shape) -> Option<&'static str>,
    /// Whether a full grid obeys one clue. This is the rule's meaning, as plainly as it can be put.
    pub holds: fn(&Trial) -> bool,
    /// The same meaning, in the mechanisms that the search and the teacher know.
    pub compile: fn(&Rule, &Variant) -> Vec<Constraint>,
    /// What one clue asks, as a clause.
    pub law: fn(&Rule, &Shape) -> String,
    /// What all of its clues ask, as a sentence to print under a puzzle. With none, each has its own law there.
    pub legend: &'static str,
    pub look: Look,
    /// A line of our typed format that fits a 4x4 grid and any larger one with boxes. Tests walk these.
    #[cfg_attr(not(test), expect(dead_code))]
    pub example: &'static str,
}

pub type ReadPattern = fn(&str) -> Result<Pattern, String>;

/// The names under which other programs have a rule with just our meaning.
#[derive(Clone, Copy)]
pub struct Foreign {
    /// Its key in f-puzzles' JSON.
    pub fpuzzles: Option<&'static str>,
    /// Its `type` in SudokuMaker's.
    pub sudokumaker: Option<u32>,
    /// The name of its item in Interactive Sudoku Solver.
    pub iss: Option<&'static str>,
}

impl Foreign {
    const NONE: Self = Self { fpuzzles: None, sudokumaker: None, iss: None };

    const fn fpuzzles(self, key: &'static str) -> Self {
        Self { fpuzzles: Some(key), ..self }
    }

    const fn sudokumaker(self, code: u32) -> Self {
        Self { sudokumaker: Some(code), ..self }
    }

    const fn iss(self, name: &'static str) -> Self {
        Self { iss: Some(name), ..self }
    }
}

/// How a rule is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Only the legend tells of it.
    Unseen,
    /// A thin line through each of its groups of cells.
    Diagonals,
    /// Its groups of cells are shaded.
    Shaded,
    Cage,
    /// A dashed outline, whose label is this tag and its number.
    Tagged(&'static str),
    /// A mark in each cell, with this text. A shape stands for odd and even.
    InCells(Badge),
    /// A mark on the side between two cells.
    OnSide(Badge),
    Quadruple,
    /// Its cells are shaded, and each has the letter of its twin.
    Clones,
    Thermo,
    Arrow,
    /// A line of this colour, with these ends. Its tag tells it from other lines without colour.
    Line {
        colour: [u8; 3],
        tag: &'static str,
        ends: Option<Badge>,
    },
    /// Its number stands outside the grid, after this tag.
    Outside(&'static str),
}

/// A small shape that stands for a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    /// A filled circle.
    Disc,
    /// A hollow circle.
    Ring,
    /// A filled square.
    Square,
    /// A hollow square on its corner.
    Diamond,
    /// Points on each side of a cell, or one on a side that points to the less.
    Chevrons {
        /// Whether those of a cell point in.
        is_inward: bool,
    },
    /// A letter or two.
    Text(&'static str),
    /// The rule's numbers, as pencil marks.
    Numbers,
}

/// What kinds are built on: a clue with no number and at least one cell.
const CLUE: Kind = Kind {
    keyword: "",
    name: "",
    foreign: Foreign::NONE,
    cues: &[],
    pattern: None,
    numbers: 0..=0,
    cells: 1..=MOST_CELLS,
    fault: |_, _| None,
    holds: |_| true,
    compile: |_, _| Vec::new(),
    law: |_, _| String::new(),
    legend: "",
    look: Look::Unseen,
    example: "",
};

impl Kind {
    pub fn named(keyword: &str) -> Option<&'static Self> {
        Self::find(|kind| kind.keyword.eq_ignore_ascii_case(keyword))
    }

    pub fn find(test: impl Fn(&Self) -> bool) -> Option<&'static Self> {
        KINDS.iter().copied().find(|kind| test(kind))
    }

    /// Whether it is a rule of the whole grid, which needs no numbers and no cells.
    pub fn needs_no_clue(&self) -> bool {
        self.cells.contains(&0) && self.numbers.contains(&0)
    }

    /// Whether its cells are a path, in which their order matters.
    pub const fn is_a_line(&self) -> bool {
        matches!(self.look, Look::Line { .. } | Look::Thermo)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.keyword == other.keyword
    }
}

impl Eq for Kind {}

impl std::fmt::Debug for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.keyword)
    }
}

/// One clue, or one rule of the whole grid. It displays as its line in our typed format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub kind: &'static Kind,
    pub numbers: Vec<i32>,
    pub cells: Vec<Spot>,
    pub detail: Detail,
}

/// What a general rule has beside its numbers and its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    None,
    Pattern(Arc<Pattern>),
    /// Groups of clues, of which one must hold.
    Options(Vec<Vec<Rule>>),
}

impl Rule {
    /// A rule that is known to fit its grid.
    pub const fn plain(kind: &'static Kind, numbers: Vec<i32>, cells: Vec<Spot>) -> Self {
        Self { kind, numbers, cells, detail: Detail::None }
    }

    /// A rule that fits a grid of this shape, or else what is wrong with it.
    pub fn new(
        kind: &'static Kind,
        numbers: Vec<i32>,
        cells: Vec<Spot>,
        shape: &Shape,
    ) -> Result<Self, String> {
        Self::plain(kind, numbers, cells).fitted(shape)
    }

    /// This rule if it fits a grid of this shape, or else what is wrong with it.
    pub fn fitted(self, shape: &Shape) -> Result<Self, String> {
        let mut rule = self;
        let kind = rule.kind;
        // Two cells are enough to show which way a clue outside the grid looks.
        if let (Look::Outside(_), &[first, second]) = (kind.look, &rule.cells[..]) {
            rule.cells = shape.ray(first, first.step_to(second));
        }

        let wanted =
            |range: &RangeInclusive<usize>, noun: &str| match (*range.start(), *range.end()) {
                (0, 0) => format!("no {noun}"),
                (1, 1) => format!("one {noun}"),
                (least, most) if least == most => format!("{least} {noun}s"),
                (least, most) => format!("from {least} to {most} {noun}s"),
            };
        let least = if *kind == WEIGHTED_SUM { -GREATEST } else { 0 };
        let fault = if kind.pattern.is_some() != matches!(rule.detail, Detail::Pattern(_)) {
            (if kind.pattern.is_some() { "a pattern in quotes" } else { "no pattern" }).to_owned()
        } else if !kind.numbers.contains(&rule.numbers.len()) {
            wanted(&kind.numbers, "number")
        } else if !kind.cells.contains(&rule.cells.len()) {
            wanted(&kind.cells, "cell")
        } else if !rule.numbers.iter().all(|number| (least..=GREATEST).contains(number)) {
            format!("numbers from {least} to {GREATEST}")
        } else if let Some(fault) = (kind.fault)(&rule, shape) {
            fault.to_owned()
        } else {
            return Ok(rule);
        };

        Err(format!("`{}` takes {fault}", kind.keyword))
    }

    /// Its first number, or else the usual one.
    pub fn number_or(&self, usual: i32) -> i32 {
        self.numbers.first().copied().unwrap_or(usual)
    }

    /// Whether a full grid obeys it.
    pub fn holds_in(&self, puzzle: &Variant, grid: &Values) -> bool {
        (self.kind.holds)(&Trial { rule: self, puzzle, grid })
    }

    pub(super) fn constraints(&self, puzzle: &Variant) -> Vec<Constraint> {
        (self.kind.compile)(self, puzzle)
    }

    /// The cells of each of its groups, for a rule that keeps digits apart.
    pub fn groups(&self, puzzle: &Variant) -> Vec<Spots> {
        self.constraints(puzzle).iter().map(Constraint::cells).collect()
    }

    pub fn law(&self, shape: &Shape) -> String {
        (self.kind.law)(self, shape)
    }

    /// The sentence that tells of it under a puzzle.
    pub fn legend(&self, shape: &Shape) -> String {
        match self.kind.legend {
            "" => format!("{}.", crate::grid::capital(&self.law(shape))),
            legend => legend.to_owned(),
        }
    }

    /// How many cells it is worth, in the time that it takes to set up.
    pub fn weight(&self) -> usize {
        /// So many moves of a pattern cost as much as one of the other rules does in a cell.
        const MOVES: usize = 50;
        match &self.detail {
            // A rank compares its line with the whole grid.
            Detail::None if self.kind.name == FULL_RANK.name => self.cells.len().pow(2) / 2,
            Detail::None => self.cells.len(),
            Detail::Pattern(pattern) => self.cells.len() * (1 + pattern.moves.len() / MOVES),
            Detail::Options(options) => options.iter().flatten().map(Self::weight).sum(),
        }
    }

    /// The step by which a clue outside the grid looks in. A diagonal of one cell cuts off a corner.
    pub fn direction(&self, shape: &Shape) -> (i32, i32) {
        let first = self.cells[0];
        let is_last = |line: u8| line + 1 == shape.size;
        let across_corner = (
            if is_last(first.row()) { -1 } else { 1 },
            if is_last(first.column()) { 1 } else { -1 },
        );
        self.cells.get(1).map_or(across_corner, |&second| first.step_to(second))
    }

    /// Its cells, each once.
    fn different_cells(&self) -> Vec<Spot> {
        self.cells.iter().collect::<Spots>().iter().collect()
    }

    /// Whether it is a mark between these two cells.
    fn joins(&self, [one, other]: [Spot; 2]) -> bool {
        self.cells.contains(&one) && self.cells.contains(&other)
    }

    /// Where a line runs, as in `from r1c1 to r3c2`.
    fn course(&self) -> String {
        format!("from {} to {}", self.cells[0], self.cells[self.cells.len() - 1])
    }

    /// A relation between each two of its cells that are this many steps apart along it.
    fn along(&self, steps: usize, size: u8, holds: impl Fn(i32, i32) -> bool) -> Vec<Constraint> {
        let table = super::constraint::table(size, holds);
        self.cells
            .windows(steps + 1)
            .map(|run| Constraint::with_table([run[0], run[steps]], table))
            .collect()
    }
}

impl std::fmt::Display for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = if matches!(self.kind.look, Look::Outside(_)) { 2 } else { self.cells.len() };
        f.write_str(self.kind.keyword)?;
        match &self.detail {
            Detail::None => {}
            Detail::Pattern(pattern) => write!(f, " \"{pattern}\"")?,
            Detail::Options(options) => {
                return write!(f, " {}", in_words(options, Self::to_string, " and ", " or "));
            }
        }
        self.numbers.iter().try_for_each(|number| write!(f, " {number}"))?;
        self.cells.iter().take(shown).try_for_each(|cell| write!(f, " {cell}"))
    }
}
