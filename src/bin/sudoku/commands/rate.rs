use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sudoku::format::Keep;
use sudoku::grid::Digits;
use sudoku::logic::{Difficulty, Level, Logic, Opening, Rating, Technique};
use sudoku::search::HowMany;

use super::teaching::steps::{self, Blocked, Limit};
use crate::args::{Global, Inputs};
use crate::output::page::{Height, Located, Page, Status};
use crate::run::{self, FEW};

/// Rate a puzzle on Sudoku Explainer's scale
#[derive(Args)]
#[command(after_help = "\
Each line has the puzzle, its rating, its level and its hardest technique, or dashes where there is
not exactly one solution.

Examples:
  sudoku rate puzzle.txt
  sudoku rate collection.sdm | sort -k2n")]
pub struct Rate {
    #[command(flatten)]
    inputs: Inputs,

    /// Add ED=rating/pearl/diamond: the hardest step up to the first digit, and the first step
    #[arg(long)]
    pearl: bool,

    #[command(flatten)]
    limit: Limit,
}

/// A puzzle and its rating in JSON.
#[derive(Serialize)]
pub struct Rated<'a> {
    puzzle: &'a Digits,
    rating: Option<Difficulty>,
    level: Option<Level>,
    technique: Option<Technique>,
}

impl<'a> Rated<'a> {
    pub fn new(puzzle: &'a Digits, rated: Option<Rating>) -> Self {
        let rating = rated.map(|rated| rated.difficulty);
        Self {
            puzzle,
            rating,
            level: rating.map(Difficulty::level),
            technique: rated.and_then(|rated| rated.technique),
        }
    }
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    rated: Rated<'a>,
    pearl: Option<Difficulty>,
    diamond: Option<Difficulty>,
}

impl Rate {
    pub fn run(&self, global: &Global) -> Result<Status> {
        run::batches(
            global,
            &self.inputs.sources(Keep::Puzzle),
            run::stdout(global, &self.inputs)?,
            FEW,
            |items, page| {
                for (item, solutions) in items.iter().zip(run::how_many(items)) {
                    if let Some(located) = page.read_in_line(item) {
                        self.rate(page, located, solutions);
                    }
                }
            },
        )
    }

    fn rate(&self, page: &mut Page, located: Located, solutions: HowMany) {
        let puzzle = located.puzzle.digits();
        let outcome = self.ratings(located, solutions, self.pearl || page.look.json);
        let (rating, opening) = outcome.unwrap_or_default();
        match rating {
            _ if page.look.json => {
                let (pearl, diamond) =
                    opening.map(|opening| (opening.pearl, opening.diamond)).unzip();
                page.json(located, &Report { rated: Rated::new(puzzle, rating), pearl, diamond });
            }
            Some(rating) => print(page, puzzle, rating, opening),
            None => page.line(format_args!("{puzzle} - - -{}", if self.pearl { " -" } else { "" })),
        }
        match outcome {
            Ok((None, _)) => page.refuse(located, "several solutions, so no rating"),
            Ok(_) if located.puzzle.givens().is_some_and(|givens| givens != puzzle) => {
                page.warn(located, "this rates the position reached, not the givens");
            }
            Ok(_) => {}
            Err(blocked) => page.refuse(located, blocked),
        }
    }

    fn ratings(
        &self,
        located: Located,
        solutions: HowMany,
        with_opening: bool,
    ) -> Result<(Option<Rating>, Option<Opening>), Blocked> {
        let is_plain = located.puzzle.givens().is_none() && !located.puzzle.has_marks();
        if solutions == HowMany::One && is_plain && !with_opening && self.limit.timeout.is_none() {
            // The lanes have already shown all that a solver would check.
            return Ok((
                Some(Logic::PROPER.rate(&located.puzzle.grid()).unwrap_or(Rating::BEYOND_LOGIC)),
                None,
            ));
        }
        let solver = steps::solver(located, None)?.with_timeout(self.limit.timeout);
        Ok(solver.in_time((solver.rating(), with_opening.then(|| solver.opening()).flatten()))?)
    }
}

/// Pieced together by hand, since an easy puzzle takes no longer to rate than to format.
fn print(
    page: &mut Page,
    puzzle: &Digits,
    Rating { difficulty, technique, .. }: Rating,
    opening: Option<Opening>,
) {
    page.begin(Height::OneLine);
    page.push(puzzle.to_ascii());
    let (mut whole, mut tenth) = (itoa::Buffer::new(), itoa::Buffer::new());
    let number =
        [whole.format(difficulty.tenths() / 10), ".", tenth.format(difficulty.tenths() % 10)];
    for piece in [" "].into_iter().chain(number).chain([
        " ",
        difficulty.level().name(),
        " ",
        technique.map_or("-", Technique::name),
    ]) {
        page.push(piece);
    }
    if let Some(Opening { pearl, diamond, .. }) = opening {
        page.push(format!(" ED={difficulty}/{pearl}/{diamond}"));
    }
    page.push("\n");
}
