//! How hard a puzzle is.

use std::time::Duration;

use serde::Serialize;

use super::teaching::{Blocked, solver};
use super::variant::{self, classic, merged};
use super::{Audience, Height, Job, Outcome, Puzzles, Remark};
use crate::collection;
use crate::format::Puzzle;
use crate::grid::Digits;
use crate::logic::{Difficulty, Level, Logic, Opening, Rating, Technique};
use crate::search::HowMany;

/// Rates on Sudoku Explainer's scale, as `sudoku rate` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rate {
    /// Whether to work out the pearl and diamond ratings too.
    pub opening: bool,
    /// Whether a variant, which has a level and no number, is to be refused.
    pub must_have_a_number: bool,
    /// How long one puzzle may take.
    pub timeout: Option<Duration>,
}

#[derive(Serialize)]
struct Scored<'a> {
    puzzle: &'a Digits,
    rating: Option<Difficulty>,
    level: Option<Level>,
    technique: Option<Technique>,
}

impl<'a> Scored<'a> {
    fn new(puzzle: &'a Digits, rated: Option<Rating>) -> Self {
        let (rating, technique) = rated.map(|rated| (rated.difficulty, rated.technique)).unzip();
        Self {
            puzzle,
            rating,
            level: rating.map(Difficulty::level),
            technique: technique.flatten(),
        }
    }
}

#[derive(Serialize)]
struct Rated<'a> {
    #[serde(flatten)]
    scored: Scored<'a>,
    pearl: Option<Difficulty>,
    diamond: Option<Difficulty>,
    #[serde(skip)]
    has_opening: bool,
    #[serde(skip)]
    remark: Option<Remark>,
}

impl Job for Rate {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let counted = classic(puzzles.clone()).zip(collection::how_many(classic(puzzles.clone())));
        let outcomes = counted.map(|(puzzle, solutions)| self.outcome(puzzle, solutions));
        merged(puzzles, outcomes, |puzzle| variant::rate(self, puzzle, false))
    }

    fn batch_size(&self) -> usize {
        1
    }
}

impl Rate {
    fn outcome<'a>(&self, puzzle: &'a Puzzle, solutions: HowMany) -> Rated<'a> {
        let ratings = self.ratings(puzzle, solutions);
        let remark = match ratings {
            Err(blocked) => Some(Remark::Refused(blocked.to_string())),
            Ok((None, _)) => Some(Remark::Refused("several solutions, so no rating".to_owned())),
            Ok(_) if puzzle.givens().is_some_and(|givens| givens != puzzle.digits()) => {
                Some(Remark::Warning("this rates the position reached, not the givens".to_owned()))
            }
            Ok(_) => None,
        };
        let (rating, opening) = ratings.unwrap_or_default();
        let (pearl, diamond) = opening.map(|opening| (opening.pearl, opening.diamond)).unzip();
        Rated {
            scored: Scored::new(puzzle.digits(), rating),
            pearl,
            diamond,
            has_opening: self.opening,
            remark,
        }
    }

    fn ratings(
        &self,
        puzzle: &Puzzle,
        solutions: HowMany,
    ) -> Result<(Option<Rating>, Option<Opening>), Blocked> {
        let is_plain = puzzle.givens().is_none() && !puzzle.has_marks();
        if solutions == HowMany::One && is_plain && !self.opening && self.timeout.is_none() {
            // The lanes have already shown all that a solver would check.
            return Ok((Some(Logic::PROPER.rating(&puzzle.grid())), None));
        }
        let solver = solver(puzzle, self.timeout)?;
        Ok(solver.in_time((solver.rating(), self.opening.then(|| solver.opening()).flatten()))?)
    }
}

impl Outcome for Rated<'_> {
    /// The line is pieced together by hand, since an easy puzzle takes no longer to rate than to format.
    fn tell(&self, audience: &mut impl Audience) {
        audience.begin(Height::OneLine);
        audience.write(self.scored.puzzle.to_ascii());
        let Some(rating) = self.scored.rating else {
            return audience.write(if self.has_opening { " - - - -\n" } else { " - - -\n" });
        };
        let (mut whole, mut tenth) = (itoa::Buffer::new(), itoa::Buffer::new());
        let (whole, tenth) =
            (whole.format(rating.tenths() / 10), tenth.format(rating.tenths() % 10));
        let technique = self.scored.technique.map_or("-", Technique::name);
        for piece in [" ", whole, ".", tenth, " ", rating.level().name(), " ", technique] {
            audience.write(piece);
        }
        if let (Some(pearl), Some(diamond)) = (self.pearl, self.diamond) {
            audience.write(format!(" ED={rating}/{pearl}/{diamond}"));
        }
        audience.write("\n");
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        self.remark.iter().cloned().for_each(hear);
    }
}

/// Gives back a puzzle that is known to be proper, as `sudoku generate` does. Its rating and its
/// solution are worked out only if it is serialized.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Describe;

struct Described<'a>(&'a Puzzle);

impl Job for Describe {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let of_variant = |puzzle| variant::rate(&Rate::default(), puzzle, true);
        merged(puzzles.clone(), classic(puzzles).map(Described), of_variant)
    }
}

impl Outcome for Described<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        audience.grid(self.0.digits(), || self.0.grid());
    }
}

impl Serialize for Described<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(flatten)]
            scored: Scored<'a>,
            solution: Option<&'a Digits>,
            clues: usize,
        }
        let (digits, solutions) = (self.0.digits(), collection::solve([self.0]));
        let scored = Scored::new(digits, Some(Logic::PROPER.rating(&self.0.grid())));
        Fields { scored, solution: solutions[0].unique(), clues: digits.count() }
            .serialize(serializer)
    }
}
