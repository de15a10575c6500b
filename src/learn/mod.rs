//! A lesson on each technique, and positions to practise it on.
//!
//! The lessons are those of `docs/lessons.md`. The positions are in `exercises.txt`, which
//! `scripts/exercises.sh` makes.
//!
//! ```
//! use sudoku::learn::Lesson;
//! use sudoku::logic::Technique;
//!
//! let lesson = Lesson::on(Technique::XWing).unwrap();
//! assert!(lesson.text().starts_with("In two rows"));
//!
//! let exercise = lesson.exercise(7, 0);
//! assert_eq!(exercise.steps[0].technique, Technique::XWing);
//! ```

mod names;
mod variants;

pub use names::{UnknownTechnique, technique_called};
pub use variants::{VariantExercise, VariantLesson};

use crate::disguise::Disguise;
use crate::format::Reader;
use crate::grid::{Candidate, Grid};
use crate::logic::{Logic, Step, Technique};

const LESSONS: &str = include_str!("../../docs/lessons.md");
const EXERCISES: &str = include_str!("exercises.txt");

/// The lesson on Eureka, the notation of players' forums.
pub fn eureka() -> String {
    unwrapped(LESSONS.rsplit("\n## Eureka notation").next().unwrap_or_default().trim())
}

/// Paragraphs with each on one line.
fn unwrapped(text: &str) -> String {
    let words = |paragraph: &str| paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
    text.replace('\r', "").split("\n\n").map(words).collect::<Vec<_>>().join("\n\n")
}

/// What a learner is told of one technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    technique: Technique,
    tier_name: &'static str,
    text: &'static str,
}

/// A position, and each way in which a technique helps in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exercise {
    /// Nothing easier helps in it, as far as the technique allows. Its givens have one solution.
    pub position: Grid,
    /// The answers, plainest first. There is at least one.
    pub steps: Vec<Step>,
}

impl Exercise {
    /// Whether it takes pencil marks to see the answer. Most singles show on a plain board.
    pub fn needs_marks(&self) -> bool {
        let Some(step) = self.steps.first().filter(|step| step.technique.is_single()) else {
            return true;
        };
        let plain = Grid::new(*self.position.digits(), self.position.givens());
        !Logic::PROPER_GIVENS.available(&plain, &[step.technique]).contains(step)
    }

    /// The answer whose changes a player has made in `grid`, if there is one.
    pub fn answer_in(&self, grid: &Grid) -> Option<&Step> {
        let is_gone = |gone: &Candidate| {
            !grid.candidates(gone.cell).contains(gone.digit)
                && grid.digit(gone.cell) != Some(gone.digit)
        };
        self.steps.iter().find(|step| {
            step.placements.iter().all(|placed| grid.digit(placed.cell) == Some(placed.digit))
                && step.eliminations.iter().all(is_gone)
        })
    }
}

impl Lesson {
    /// The words that every lesson takes for granted.
    pub const TERMS: &str = "(A house is a row, a column or a box, and cells see each other if they share one. \
        Of two candidates with a strong link at least one is true, and with a weak link at most one. \
        r4c6 is row 4, column 6.)";

    /// Every lesson, in the order that players learn them.
    pub fn all() -> impl Iterator<Item = Self> {
        let sections = |text: &'static str, mark| {
            text.split(mark).skip(1).filter_map(|section| section.split_once('\n'))
        };
        sections(LESSONS, "\n## ").flat_map(move |(tier_name, tier)| {
            sections(tier, "\n### ").filter_map(move |(name, text)| {
                Some(Self {
                    technique: name.trim().parse().ok()?,
                    tier_name: tier_name.trim(),
                    text: text.trim(),
                })
            })
        })
    }

    /// The lesson on a technique, or on the plain form of a direct one. Search has none.
    pub fn on(technique: Technique) -> Option<Self> {
        Self::all().find(|lesson| lesson.technique == technique.plain())
    }

    /// What it teaches.
    pub const fn technique(self) -> Technique {
        self.technique
    }

    /// What its [tier](Technique::tier) is called, such as `Patterns`.
    pub const fn tier_name(self) -> &'static str {
        self.tier_name
    }

    /// Three paragraphs: the idea, why it holds and how to spot it.
    pub fn text(self) -> String {
        unwrapped(self.text)
    }

    /// A position to work through, which is none of the exercises.
    pub fn example(self) -> Exercise {
        self.solved(self.positions().swap_remove(0))
    }

    /// Exercise `number` of those that a seed gives: one of a few positions, in disguise.
    pub fn exercise(self, seed: u64, number: u64) -> Exercise {
        let positions = &self.positions()[1..];
        let position = &positions[(seed.wrapping_add(number) % positions.len() as u64) as usize];
        self.solved(Disguise::random(seed, number).apply_to_grid(position))
    }

    fn positions(self) -> Vec<Grid> {
        let own = EXERCISES
            .lines()
            .filter_map(|line| line.strip_prefix(self.technique.name())?.strip_prefix(' '));
        own.flat_map(|line| Reader::new(line.as_bytes()).flatten())
            .map(|puzzle| puzzle.grid())
            .collect()
    }

    fn solved(self, position: Grid) -> Exercise {
        Exercise { steps: Logic::PROPER_GIVENS.available(&position, &[self.technique]), position }
    }
}
