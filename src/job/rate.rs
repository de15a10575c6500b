//! How hard a puzzle is.

use serde::{Serialize, Serializer};

use super::{Audience, Height, Job, Outcome, Puzzles, Remark};
use crate::engine::{self, Blocked, OutOfTime, Rating, Reason, Timeout, Tutor};
use crate::format::AnyPuzzle;
use crate::logic::{Difficulty, Level, Opening};
use crate::search::HowMany;
use crate::variant::Values;

const NO_NUMBER: &str =
    "Sudoku Explainer's numbers are for classic puzzles; a variant has only a level";

/// Rates on Sudoku Explainer's scale, as `sudoku rate` does.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rate {
    /// Whether to work out the pearl and diamond ratings too.
    pub opening: bool,
    /// Whether a variant, which has a level and no number, is to be refused.
    pub must_have_a_number: bool,
    /// How long one puzzle may take.
    pub timeout: Timeout,
}

/// The members that JSON has for a rating.
#[derive(Serialize)]
struct Scored {
    puzzle: Values,
    rating: Option<Difficulty>,
    level: Option<Level>,
    technique: Option<Reason>,
}

impl Scored {
    fn new(puzzle: &AnyPuzzle, rating: Option<Rating>) -> Self {
        Self {
            puzzle: puzzle.values(),
            rating: rating.and_then(|rating| rating.difficulty),
            level: rating.map(|rating| rating.level),
            technique: rating.and_then(|rating| rating.technique),
        }
    }
}

struct Rated<'a> {
    job: &'a Rate,
    puzzle: &'a AnyPuzzle,
    ratings: Result<(Rating, Option<Opening>), Blocked>,
}

impl Job for Rate {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        let counted = engine::how_many(puzzles.clone(), self.timeout);
        puzzles.zip(counted).map(|(puzzle, solutions)| Rated {
            job: self,
            puzzle,
            ratings: self.ratings(puzzle, solutions),
        })
    }

    fn batch_size(&self) -> usize {
        1
    }
}

impl Rate {
    fn ratings(
        &self,
        puzzle: &AnyPuzzle,
        solutions: Result<HowMany, OutOfTime>,
    ) -> Result<(Rating, Option<Opening>), Blocked> {
        if solutions? != HowMany::One {
            // A tutor can tell a player's mistake from a fault of the puzzle.
            return Err(Tutor::new(puzzle, self.timeout)
                .err()
                .unwrap_or(Blocked::SeveralSolutions));
        }
        let rating = engine::rating(puzzle, self.timeout)?;
        let opening = if self.opening { engine::opening(puzzle, self.timeout)? } else { None };
        Ok((rating, opening))
    }
}

impl Outcome for Rated<'_> {
    /// The line is pieced together by hand, since an easy puzzle takes no longer to rate than to format.
    fn tell(&self, audience: &mut impl Audience) {
        audience.begin(Height::OneLine);
        let mut line = Vec::with_capacity(128);
        self.puzzle.symbols().write_line(&self.puzzle.values(), &mut line);
        audience.write(line);
        let Ok((rating, opening)) = &self.ratings else {
            return audience.write(if self.job.opening { " - - - -\n" } else { " - - -\n" });
        };

        match rating.difficulty.map(Difficulty::tenths) {
            Some(tenths) => {
                let mut whole = itoa::Buffer::new();
                let mut tenth = itoa::Buffer::new();
                for piece in [" ", whole.format(tenths / 10), ".", tenth.format(tenths % 10)] {
                    audience.write(piece);
                }
            }
            None => audience.write(" -"),
        }

        for piece in [" ", rating.level.name(), " ", rating.technique.map_or("-", Reason::name)] {
            audience.write(piece);
        }
        if let (Some(rating), Some(opening)) = (rating.difficulty, opening) {
            audience.write(format!(" ED={rating}/{}/{}", opening.pearl, opening.diamond));
        }

        audience.write("\n");
    }

    fn remark(&self, hear: &mut impl FnMut(Remark)) {
        match &self.ratings {
            Err(blocked) => hear(blocked.into()),
            Ok((rating, _)) if self.job.must_have_a_number && rating.difficulty.is_none() => {
                hear(Remark::Unfit(NO_NUMBER.to_owned()))
            }
            Ok(_) if self.puzzle.givens().is_some_and(|givens| givens != self.puzzle.values()) => {
                hear(Remark::Warning("this rates the position reached, not the givens".to_owned()));
            }
            Ok(_) => {}
        }
    }
}

impl Serialize for Rated<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            #[serde(flatten)]
            scored: Scored,
            pearl: Option<Difficulty>,
            diamond: Option<Difficulty>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            timed_out: bool,
        }

        let (rating, opening) = self.ratings.as_ref().ok().copied().unzip();
        Fields {
            scored: Scored::new(self.puzzle, rating),
            pearl: opening.flatten().map(|opening| opening.pearl),
            diamond: opening.flatten().map(|opening| opening.diamond),
            timed_out: matches!(self.ratings, Err(Blocked::OutOfTime)),
        }
        .serialize(serializer)
    }
}

/// Gives back a puzzle that is known to be proper, as `sudoku generate` does. Its rating and its
/// solution are worked out only if it is serialized.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Describe;

struct Described<'a>(&'a AnyPuzzle);

impl Job for Describe {
    fn run<'a>(&'a self, puzzles: impl Puzzles<'a>) -> impl Iterator<Item = impl Outcome> {
        puzzles.map(Described)
    }
}

impl Outcome for Described<'_> {
    fn tell(&self, audience: &mut impl Audience) {
        audience.grid(&self.0.values(), || self.0.clone());
    }
}

impl Serialize for Described<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            #[serde(flatten)]
            scored: Scored,
            solution: Option<Values>,
            clues: usize,
        }
        let puzzle = self.0;
        let scored = Scored::new(puzzle, engine::rating(puzzle, None).ok());
        let solution = engine::solve_one(puzzle, None).ok().and_then(|found| found.first);
        Fields { scored, solution, clues: puzzle.values().count() }.serialize(serializer)
    }
}
