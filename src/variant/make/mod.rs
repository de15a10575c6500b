//! Making variant puzzles: draw a solution, add the clues that it obeys, and take away whatever
//! reasoning can do without.

mod clues;
mod regions;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::rules::{self, Kind};
use super::search::Search;
use super::teach::{Reach, Teacher};
use super::{Rule, Shape, Size, Spots, Values, Variant};
use crate::grid::{Symmetry, by_name};
use crate::logic::Level;
use crate::random::Random;

/// A random search that has made this many guesses is lost, and does better to start again. Each of its
/// sixteen lanes guesses on the way down, so even an empty 16x16 grid takes several thousand.
const MOST_GUESSES: u64 = 30_000;
/// An order that fails this many times, as one for a hard 4x4 soon does, is taken as impossible.
const MOST_ATTEMPTS: usize = 50_000;

/// A kind of puzzle that can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Cages with sums cover the grid.
    Killer,
    /// Irregular regions take the place of the boxes.
    Jigsaw,
    /// No digit repeats on either long diagonal.
    Diagonal,
    /// No digit repeats in the windows between the boxes.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Digits rise along thermometers.
    Thermo,
    /// Dots mark all the neighbours that differ by 1 or have a ratio of 2.
    Kropki,
    /// The digits along an arrow sum to the one in its circle.
    Arrow,
    /// Each line holds a run of digits in some order.
    Renban,
    /// Neighbours along each line are far apart.
    Whisper,
}

by_name!(Style, "a kind of puzzle, such as killer or jigsaw");

impl Style {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Killer,
        Self::Jigsaw,
        Self::Diagonal,
        Self::Windoku,
        Self::AntiKnight,
        Self::Thermo,
        Self::Kropki,
        Self::Arrow,
        Self::Renban,
        Self::Whisper,
    ];

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Killer => "killer",
            Self::Jigsaw => "jigsaw",
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::AntiKnight => "anti-knight",
            Self::Thermo => "thermo",
            Self::Kropki => "kropki",
            Self::Arrow => "arrow",
            Self::Renban => "renban",
            Self::Whisper => "whisper",
        }
    }

    /// The kinds that a puzzle is of.
    pub fn of(puzzle: &Variant) -> Vec<Self> {
        let is_shown = |style: &Self| match style {
            Self::Jigsaw => puzzle.shape.is_jigsaw(),
            _ => puzzle.rules.iter().any(|rule| style.kinds().contains(&rule.kind)),
        };
        Self::ALL.iter().copied().filter(is_shown).collect()
    }

    /// The kinds of rule that it adds.
    const fn kinds(self) -> &'static [&'static Kind] {
        match self {
            Self::Killer => &[&rules::CAGE],
            Self::Jigsaw => &[],
            Self::Diagonal => &[&rules::DIAGONAL],
            Self::Windoku => &[&rules::WINDOKU],
            Self::AntiKnight => &[&rules::ANTI_KNIGHT],
            Self::Thermo => &[&rules::THERMO],
            Self::Arrow => &[&rules::ARROW],
            Self::Renban => &[&rules::RENBAN],
            Self::Whisper => &[&rules::WHISPER],
            Self::Kropki => {
                &[&rules::WHITE, &rules::BLACK, &rules::NO_DIFFERENCE, &rules::NO_RATIO]
            }
        }
    }
}

/// Makes puzzles that have one solution, need each of their rules, and need no guessing.
///
/// ```
/// use sudoku::variant::{Maker, Style};
///
/// let puzzle = Maker::new("6".parse()?, &[Style::Killer], 7).make(0, None)?;
/// assert_eq!((puzzle.size(), puzzle.count(2)), (6, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Maker {
    shape: Shape,
    styles: Vec<Style>,
    seed: u64,
    /// How long one puzzle may take.
    pub timeout: Duration,
    /// The symmetry of the givens.
    pub symmetry: Symmetry,
    /// How many givens a puzzle is to have. With no range, it has as few as its level allows.
    pub givens: Option<RangeInclusive<usize>>,
}

/// Why an order was not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unmade {
    /// The rules contradict each other, or do not apply at this size.
    #[error("no grid of this size obeys those rules")]
    NoGrid,
    /// Many attempts, or the time allowed, gave none.
    #[error(
        "no such puzzle turned up; try another level or size, fewer rules or a longer --timeout"
    )]
    NotFound,
}

impl Maker {
    /// A maker whose puzzles depend on nothing but these.
    pub fn new(size: Size, styles: &[Style], seed: u64) -> Self {
        let styles = Style::ALL.iter().copied().filter(|style| styles.contains(style)).collect();
        Self {
            shape: size.0,
            styles,
            seed,
            timeout: Duration::from_secs(60),
            symmetry: Symmetry::Rotate180,
            givens: None,
        }
    }

    /// The puzzle with this number, at this level, or else easy or medium.
    pub fn make(&self, number: u64, level: Option<Level>) -> Result<Variant, Unmade> {
        let mut bare = Variant::blank(self.shape.clone());
        for kind in self
            .styles
            .iter()
            .filter(|&&style| style != Style::Kropki)
            .flat_map(|style| style.kinds())
        {
            if kind.cells.contains(&0) {
                bare.rules.push(
                    Rule::new(kind, Vec::new(), Vec::new(), &self.shape)
                        .map_err(|_| Unmade::NoGrid)?,
                );
            }
        }

        let mut draft = Draft {
            level,
            random: Random::new(self.seed, number),
            deadline: Instant::now().checked_add(self.timeout),
        };
        for _ in 0..MOST_ATTEMPTS {
            if let Some(puzzle) = self.attempt(&mut draft, bare.clone())? {
                return Ok(puzzle);
            }
        }

        Err(Unmade::NotFound)
    }

    fn attempt(&self, draft: &mut Draft, mut puzzle: Variant) -> Result<Option<Variant>, Unmade> {
        let has = |style| self.styles.contains(&style);
        draft.look_at_the_clock()?;
        let Some(mut solution) = draw_solution(&puzzle, &mut draft.random)? else {
            return Ok(None);
        };
        if has(Style::Jigsaw) {
            regions::bend(&mut puzzle, &mut solution, &mut draft.random);
        }

        if has(Style::Thermo) {
            puzzle.rules.extend(clues::thermometers(&puzzle.shape, &solution, &mut draft.random));
        }
        for style in [Style::Arrow, Style::Renban, Style::Whisper] {
            if has(style) {
                clues::add_lines(&mut puzzle, style.kinds()[0], &solution, &mut draft.random);
            }
        }
        if has(Style::Kropki) {
            puzzle.rules.extend(clues::dots(&puzzle.shape, &solution));
        }

        if has(Style::Killer) && !clues::add_cages(&mut puzzle, &solution, draft)? {
            return Ok(None);
        }
        let fewest = self.givens.as_ref().map_or(0, |range| *range.start());
        if !has(Style::Killer) || draft.level == Some(Level::Easy) || fewest > 0 {
            puzzle.values = draft.fewest_givens(&puzzle, solution, self.symmetry, fewest)?;
        }

        if self.givens.as_ref().is_some_and(|range| !range.contains(&puzzle.values.count())) {
            return Ok(None);
        }
        let needs_all = || self.styles.iter().all(|&style| needs(&puzzle, style));
        Ok((draft.is_at_level(&puzzle) && needs_all()).then_some(puzzle))
    }
}

/// A random solution, unless the search loses its way.
fn draw_solution(puzzle: &Variant, random: &mut Random) -> Result<Option<Values>, Unmade> {
    let mut search = Search::new(puzzle);
    search.random = Some(Random::new(random.below(1 << 30) as u64, random.below(1 << 30) as u64));
    search.most_guesses = MOST_GUESSES;
    let solution = search.next();
    if solution.is_some() || search.was_cut_short { Ok(solution) } else { Err(Unmade::NoGrid) }
}

/// Whether the puzzle is no longer proper without the rules of a style.
fn needs(puzzle: &Variant, style: Style) -> bool {
    let mut without = puzzle.clone();
    without.rules.retain(|rule| !style.kinds().contains(&rule.kind));
    if style == Style::Jigsaw {
        without.shape.regions = without.shape.boxes();
    }
    // A search that does not soon end shows that reasoning, at least, needs the rule.
    let mut search = Search::new(&without);
    search.most_guesses = MOST_GUESSES;
    search.count_to(2) != 1 || search.was_cut_short
}

/// A test of whether some givens are enough to solve a puzzle. It may stop once it has filled the
/// cells that it is told of, since the rest is known to follow from them.
type Judge<'a> = Box<dyn FnMut(&Values, Spots) -> bool + 'a>;

/// The making of one puzzle.
struct Draft {
    level: Option<Level>,
    random: Random,
    deadline: Option<Instant>,
}

impl Draft {
    fn look_at_the_clock(&self) -> Result<(), Unmade> {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Unmade::NotFound)
        } else {
            Ok(())
        }
    }

    /// The judge for the level that is wanted.
    fn judge<'a>(&self, puzzle: &'a Variant) -> Judge<'a> {
        match self.level.unwrap_or(Level::Medium) {
            Level::Diabolical => {
                let mut search = Search::new(puzzle);
                // With no more guesses than this, short contradictions nearly always do instead.
                search.most_guesses = 12;
                Box::new(move |givens, _| {
                    (search.guesses, search.was_cut_short) = (0, false);
                    search.start_from(givens);
                    search.count_to(2) == 1 && !search.was_cut_short
                })
            }
            level => {
                let teacher = Teacher::up_to(puzzle, level);
                Box::new(move |givens, wanted| teacher.can_fill(givens, wanted, level))
            }
        }
    }

    /// The solution less every symmetric group of cells that can be spared, down to the `fewest` givens.
    fn fewest_givens(
        &mut self,
        puzzle: &Variant,
        mut givens: Values,
        symmetry: Symmetry,
        fewest: usize,
    ) -> Result<Values, Unmade> {
        let mut is_enough = self.judge(puzzle);
        let mut orbits = givens.orbits(symmetry);
        self.random.shuffle(&mut orbits);
        for orbit in orbits {
            self.look_at_the_clock()?;
            let fewer = givens.without(orbit);
            // The givens were enough with the group, so it is enough to get the group back.
            if fewer.count() >= fewest && is_enough(&fewer, orbit) {
                givens = fewer;
            }
        }
        Ok(givens)
    }

    fn is_at_level(&self, puzzle: &Variant) -> bool {
        let Some(level) = self.level else { return true };
        let mut teacher = Teacher::up_to(puzzle, level);
        let path = teacher
            .path(&puzzle.values, Reach::up_to(level))
            .filter(|path| path.end.placed.len() == puzzle.size().pow(2));
        path.and_then(|path| teacher.hardest(&path)).is_some_and(|(reached, _)| reached == level)
    }
}
