//! Sudoku of any size from 4 to 16, and of any rules. This core stands beside the classic one, which
//! knows nothing of it.
//!
//! A rule is data: a kind, some numbers and some cells. It compiles to a few mechanisms, and the
//! search, the teacher and the generator know only those.
//!
//! ```
//! use sudoku::variant::Variant;
//!
//! let puzzle: Variant = "[variant]
//!     size 4
//!     thermo r1c1 r1c2 r1c3 r1c4
//!     cage 5 r2c1 r3c1
//!     white r3c2 r3c3
//!     odd r4c4".parse()?;
//! assert_eq!(puzzle.rule_names(), ["thermo", "cage", "white", "odd"]);
//! assert_eq!(puzzle.count(100), 1);
//! assert_eq!(puzzle.solutions().next().unwrap().to_string(), "1234341223414123");
//! # Ok::<(), sudoku::format::ReadError>(())
//! ```

mod about;
mod automaton;
mod clue_words;
mod colour;
mod constraint;
mod implied;
mod make;
mod options;
pub(crate) mod pattern;
pub(crate) mod rules;
pub mod scene;
pub(crate) mod search;
pub(crate) mod setting;
mod shape;
mod spot;
pub(crate) mod symbols;
pub(crate) mod teach;
mod values;

use serde::Serialize;

pub use self::about::About;
pub(crate) use self::about::{Doubt, Pencilling};
pub use self::colour::Colour;
pub use self::make::{Maker, Style, Unmade};
pub use self::options::{GridRule, Size};
pub(crate) use self::pattern::Pattern;
pub(crate) use self::rules::{Detail, Rule};
use self::search::Search;
pub(crate) use self::shape::Shape;
pub use self::spot::{Marks, Spot, Spots, digits, mark};

pub use self::symbols::Symbols;
use self::teach::{Reach, Teacher};
pub use self::values::Values;
use crate::logic::Level;

/// A position of any puzzle: its size, regions and clues, its givens, and what a player has entered
/// and pencilled in. A classic puzzle is one with no clues.
///
/// It parses from any form that [`Reader`](crate::format::Reader) takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub(crate) shape: Shape,
    pub(crate) rules: Vec<Rule>,
    /// Every filled cell, given or entered.
    pub(crate) values: Values,
    pub(crate) entries: Spots,
    /// The givens of the puzzle that it was played from, if they were named apart from it.
    pub(crate) set_as: Option<Values>,
    pub(crate) pencilling: Pencilling,
    pub(crate) symbols: Symbols,
    pub(crate) about: About,
    pub(crate) doubt: Doubt,
}

/// Why a clue or a given does not fit a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ClueError(String);

/// A rule that the filled cells break.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Broken {
    /// The rule's name, or `row`, `column` or `box`.
    pub rule: &'static str,
    /// The cells that break it.
    pub cells: Vec<Spot>,
    /// What the rule asks.
    #[serde(rename = "text")]
    pub law: String,
}

impl std::fmt::Display for Broken {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} {} the rule that {}",
            self.cells.iter().collect::<Spots>(),
            if self.cells.len() == 1 { "breaks" } else { "break" },
            self.law
        )
    }
}

impl Variant {
    pub(crate) fn blank(shape: Shape) -> Self {
        Self {
            values: Values::blank(shape.size),
            shape,
            rules: Vec::new(),
            entries: Spots::EMPTY,
            set_as: None,
            pencilling: Pencilling::default(),
            symbols: Symbols::default(),
            about: About::default(),
            doubt: Doubt::default(),
        }
    }

    /// An empty grid of some size, under some rules of the whole grid, if they apply at that size.
    pub fn empty(size: Size, rules: &[GridRule]) -> Result<Self, ClueError> {
        let mut puzzle = Self::blank(size.0);
        for rule in rules {
            puzzle.add_clue(rule.0.keyword, &[], &[])?;
        }
        Ok(puzzle)
    }

    /// Adds what a line of the typed format would: a rule by its keyword, with its numbers and its cells.
    ///
    /// ```
    /// use sudoku::variant::{Spot, Variant};
    ///
    /// let mut puzzle = Variant::empty("4".parse()?, &[])?;
    /// let [first, second] = [0, 1].map(|column| Spot::new(0, column).unwrap());
    /// puzzle.add_clue("cage", &[3], &[first, second])?;
    /// puzzle.add_given(first, 2)?;
    /// assert_eq!(puzzle.candidates()[1], [1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_clue(
        &mut self,
        keyword: &str,
        numbers: &[i32],
        cells: &[Spot],
    ) -> Result<(), ClueError> {
        let kind = rules::Kind::named(keyword)
            .ok_or_else(|| ClueError(format!("there is no rule `{keyword}`")))?;
        self.check_cells(cells)?;
        self.rules.push(
            Rule::new(kind, numbers.to_vec(), cells.to_vec(), &self.shape).map_err(ClueError)?,
        );
        Ok(())
    }

    /// Gives a cell a digit, counted from 1.
    pub fn add_given(&mut self, cell: Spot, digit: u8) -> Result<(), ClueError> {
        self.check_cells(&[cell])?;
        if !(1..=self.shape.size).contains(&digit) {
            return Err(ClueError(format!("this grid has no digit {digit}")));
        }
        self.values.set(cell, digit);
        self.entries.remove(cell);
        Ok(())
    }

    fn check_cells(&self, cells: &[Spot]) -> Result<(), ClueError> {
        match cells.iter().find(|&&cell| !self.values.has(cell)) {
            Some(cell) => Err(ClueError(format!("this grid has no {cell}"))),
            None => Ok(()),
        }
    }

    /// Its size and the shape of its boxes.
    pub fn grid_size(&self) -> Size {
        let mut shape = self.shape.clone();
        shape.regions = shape.boxes();
        Size(shape)
    }

    /// Whether it has the size and the rules of a classic puzzle.
    pub fn is_classic(&self) -> bool {
        self.size() == 9 && self.is_plain()
    }

    /// The number of rows, of columns and of digits.
    pub const fn size(&self) -> usize {
        self.shape.size as usize
    }

    /// Every filled cell, given or entered.
    pub const fn values(&self) -> &Values {
        &self.values
    }

    /// The puzzle as it was set, without its entries.
    pub fn givens(&self) -> Values {
        self.values.without(self.entries)
    }

    /// The position before anything was played. Candidates stay if they may be part of the puzzle.
    pub fn as_set(&self) -> Self {
        let givens = self.set_as.clone().unwrap_or_else(|| self.givens());
        let mut puzzle =
            Self { values: givens, entries: Spots::EMPTY, set_as: None, ..self.clone() };
        if !self.entries.is_empty() {
            puzzle.pencilling = Pencilling::default();
        }
        puzzle
    }

    /// Its title, its author and its rules in words, where it has them.
    pub const fn about(&self) -> &About {
        &self.about
    }

    /// The symbols in which it writes its digits.
    pub const fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// For each cell in reading order, its digit, or else those that its marks and its peers' digits allow.
    pub fn open_candidates(&self) -> Vec<Marks> {
        let peers = search::model::Model::of(self).peers;
        let open = |spot: Spot| match self.values.get(spot) {
            0 => self.allowed(spot) & !self.values.digits_in(peers[spot.index()]),
            digit => mark(digit),
        };
        self.shape.spots().map(open).collect()
    }

    /// The cells whose digits must differ from that of a cell.
    pub fn peers_of(&self, cell: Spot) -> Spots {
        search::model::Model::of(self).peers[cell.index()]
    }

    /// For each cell in reading order, the pencil marks that are written in it.
    pub(crate) fn written_marks(&self) -> Vec<Marks> {
        let open =
            if self.pencilling.candidates.is_empty() { Vec::new() } else { self.open_candidates() };
        let written = |(place, spot): (usize, Spot)| match self.pencilling.notes.get(&spot) {
            Some(&notes) => notes,
            None if self.pencilling.candidates.contains_key(&spot) => open[place],
            None => 0,
        };
        self.shape.spots().enumerate().map(written).collect()
    }

    /// Its [legend](Self::legend), unless it is a classic puzzle, whose rules go without saying.
    pub fn unusual_rules(&self) -> String {
        if self.is_classic() { String::new() } else { self.legend() }
    }

    /// The position with every digit allowed in each blank cell again.
    pub fn without_candidates(&self) -> Self {
        let mut position = self.clone();
        position.pencilling.candidates.clear();
        position
    }

    /// The digits that its candidates leave a cell, whatever the rules say.
    pub(crate) fn allowed(&self, spot: Spot) -> Marks {
        self.pencilling.candidates.get(&spot).copied().unwrap_or(self.shape.all_digits())
    }

    /// The same rules with other cells filled. Those that were not givens are entries.
    pub fn with_values(&self, values: Values) -> Self {
        let entries = values.filled() - self.givens().filled();
        let mut pencilling = self.pencilling.clone();
        pencilling.candidates.retain(|&spot, _| values.get(spot) == 0);
        pencilling.notes.retain(|&spot, _| values.get(spot) == 0);
        pencilling.colours.retain(|&(spot, mark), _| mark.is_none() || values.get(spot) == 0);
        Self { values, entries, pencilling, ..self.clone() }
    }

    /// The names of the rules in force beyond rows, columns and boxes, each once.
    pub fn rule_names(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.shape.is_jigsaw().then_some("jigsaw"));
        for rule in &self.rules {
            names.extend((!names.contains(&rule.kind.name)).then_some(rule.kind.name));
        }
        names
    }

    /// Its rules in a few sentences, as they are printed under it.
    pub fn legend(&self) -> String {
        let houses = match &self.shape {
            shape if shape.regions.is_empty() => "row and column",
            shape if shape.is_jigsaw() => "row, column and outlined region",
            _ => "row, column and box",
        };
        let (first, last) = (self.symbols.name(1), self.symbols.name(self.shape.size));
        let legend =
            format!("Each {houses} holds {first} to {last} once. {}", self.legend_of_clues());
        legend.trim_end().to_owned()
    }

    /// The same without the sentence about its houses.
    pub(crate) fn legend_of_clues(&self) -> String {
        let mut sentences: Vec<String> = Vec::new();
        for rule in &self.rules {
            let sentence = rule.legend(&self.shape);
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        sentences.join(" ")
    }

    /// The level of its hardest step, if it has a solution.
    pub fn level(&self) -> Option<Level> {
        let solution = self.solutions().next()?;
        let mut teacher = Teacher::new(self);
        let path = teacher.path(
            &self.values,
            Reach { solution: Some(&solution), ..Reach::up_to(Level::Diabolical) },
        )?;
        Some(teacher.hardest(&path).map_or(Level::Easy, |(level, _)| level))
    }

    /// Whether any of its clues is a killer's cage.
    pub fn has_cages(&self) -> bool {
        self.rules.iter().any(|rule| rule.kind == &rules::CAGE)
    }

    /// Whether its size alone says all of its rules, so that a bare grid loses none.
    pub(crate) fn is_plain(&self) -> bool {
        self.rules.is_empty() && self.shape == Shape::usual(self.shape.size)
    }

    /// Whether a plain grid has what a puzzle of its size has: a digit above 9 and few clashes, or else
    /// enough digits and no clash.
    pub(crate) fn is_convincing(&self) -> bool {
        let filled = self.values.count();
        let clashing: usize = self.broken().iter().map(|broken| broken.cells.len()).sum();
        if self.values.as_slice().iter().any(|&digit| digit > 9) {
            return 2 * clashing <= filled;
        }
        let fewest = if self.size() == 4 { 4 } else { self.size().pow(2) / 5 };
        self.size() < 9 && filled >= fewest && clashing == 0
    }

    /// Each rule that the filled cells break, or that no digits in its blank cells could keep.
    pub fn broken(&self) -> Vec<Broken> {
        let mut broken = Vec::new();
        for house in self.shape.houses() {
            let cells = self.values.repeated(&house.cells);
            let law = format!("no digit repeats in {house}");
            broken.extend((!cells.is_empty()).then_some(Broken { rule: house.rule(), cells, law }));
        }

        for rule in &self.rules {
            let faults = rule
                .constraints(self)
                .into_iter()
                .map(|constraint| search::at_fault(&constraint, &self.values));
            let mut faults: Vec<Vec<Spot>> = faults.filter(|cells| !cells.is_empty()).collect();
            // A clue is broken once, and a rule of the whole grid wherever it fails.
            if !rule.cells.is_empty() && faults.len() > 1 {
                faults = vec![faults.concat().into_iter().collect::<Spots>().iter().collect()];
            }
            let law = |cells| Broken { rule: rule.kind.name, cells, law: rule.law(&self.shape) };
            broken.extend(faults.into_iter().map(law));
        }

        broken
    }

    /// Whether a grid is full, has every digit that is filled in here, and obeys every rule.
    pub fn is_solved_by(&self, grid: &Values) -> bool {
        grid.size() == self.shape.size
            && grid.is_full()
            && grid.extends(&self.values)
            && self.shape.houses().iter().all(|house| grid.repeated(&house.cells).is_empty())
            && self.rules.iter().all(|rule| rule.holds_in(self, grid))
    }

    /// The solutions, each found when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Values> + use<> {
        Search::new(self)
    }

    /// The solution of the puzzle as it was set, if a short search shows that it has exactly one.
    pub(crate) fn quick_solution(&self) -> Option<Values> {
        /// Nearly every published puzzle takes fewer, and these take some tenths of a second.
        const GUESSES: u64 = 100_000;
        let mut search = Search::new(&self.as_set());
        search.most_guesses = GUESSES;
        search.next().filter(|_| search.count_to(1) == 0 && !search.was_cut_short)
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count(&self, limit: u64) -> u64 {
        Search::new(self).count_to(limit)
    }

    /// How many guesses it takes to find two solutions, or to show that there are fewer. This is for
    /// the benchmark, and is no promise.
    #[doc(hidden)]
    pub fn guesses(&self) -> u64 {
        let mut search = Search::new(self);
        search.count_to(2);
        search.guesses
    }

    /// For each cell in reading order, the digits that some solution puts there.
    pub fn candidates(&self) -> Vec<Vec<u8>> {
        Search::new(self).candidates().into_iter().map(|marks| digits(marks).collect()).collect()
    }
}
