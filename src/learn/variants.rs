//! A lesson on each of the commonest clues of variants. An exercise is a step of a freshly made puzzle.

use super::unwrapped;
use crate::engine::{Step, Tutor};
use crate::format::{AnyPuzzle, Format};
use crate::logic::Path;
use crate::variant::{Maker, Size, Style, Variant};

const LESSONS: &str = include_str!("../../docs/variant-lessons.md");

/// What a learner is told of one kind of clue, or one way to reason from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VariantLesson {
    name: &'static str,
    /// The kind of puzzle in which it is practised.
    style: Style,
    /// The names of the steps that it is about.
    steps: &'static [&'static str],
}

/// A position with its candidates, and a step that it has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VariantExercise {
    /// It has one solution.
    pub position: Variant,
    /// The answer.
    pub step: Step,
}

impl VariantLesson {
    /// Every lesson, in the order that players meet them.
    pub const ALL: &[Self] = &[
        Self { name: "cage-combinations", style: Style::Killer, steps: &["cage"] },
        Self { name: "rule-of-45", style: Style::Killer, steps: &["rule-of-45"] },
        Self { name: "leftovers", style: Style::Jigsaw, steps: &["leftovers"] },
        Self { name: "thermometers", style: Style::Thermo, steps: &["thermo"] },
        Self { name: "arrows", style: Style::Arrow, steps: &["arrow"] },
        Self { name: "dots", style: Style::Kropki, steps: &["white", "black"] },
        Self { name: "renban", style: Style::Renban, steps: &["renban"] },
        Self { name: "whispers", style: Style::Whisper, steps: &["whisper"] },
    ];

    /// The lesson with a name, or else the first on a step or a kind of puzzle with that name.
    pub fn called(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase().replace([' ', '_'], "-");
        let is_meant = |lesson: &Self| {
            let mut names =
                [lesson.name, lesson.style.name()].into_iter().chain(lesson.steps.iter().copied());
            names.any(|known| known.trim_end_matches('s') == name.trim_end_matches('s'))
        };
        Self::ALL.iter().copied().find(is_meant)
    }

    /// The name that the command line uses.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Three paragraphs: the idea, why it holds and how to spot it.
    pub fn text(self) -> String {
        let mut sections = LESSONS.split("\n## ");
        let text = sections.find_map(|section| section.strip_prefix(self.name));
        unwrapped(text.unwrap_or_default().trim())
    }

    /// A position to work through, which is none of the exercises.
    pub fn example(self) -> VariantExercise {
        self.exercise(0, u64::MAX)
    }

    /// Exercise `number` of those that a seed gives.
    pub fn exercise(self, seed: u64, number: u64) -> VariantExercise {
        /// Each exercise has this many puzzles to itself, of which one in a few has its step.
        const PUZZLES_EACH: u64 = 1000;

        let maker = Maker::new(Size::default(), &[self.style], seed);
        let mut puzzle_number = number.wrapping_mul(PUZZLES_EACH);
        loop {
            let puzzle = maker.make(puzzle_number, None).ok();
            if let Some(exercise) = puzzle.and_then(|puzzle| self.exercise_in(puzzle)) {
                return exercise;
            }
            puzzle_number = puzzle_number.wrapping_add(1);
        }
    }

    /// The first step of a puzzle's solution that the lesson is about, if it has one.
    fn exercise_in(self, puzzle: Variant) -> Option<VariantExercise> {
        let tutor =
            Tutor::new(&AnyPuzzle::stated(puzzle.clone(), 1, Format::Variant), None).ok()?;
        let is_taught =
            |step: &Step| !step.is_single() && self.steps.contains(&step.technique().name());
        let step = tutor.explain(Path::Clearest, &[]).ok()?.into_iter().find(is_taught)?;
        Some(VariantExercise { position: step.position(&puzzle), step })
    }
}
