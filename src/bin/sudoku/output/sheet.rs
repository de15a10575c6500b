//! What a book must work out about each of its puzzles.

use std::time::Duration;

use sudoku::engine::{self, OutOfTime};
use sudoku::format::AnyPuzzle;
use sudoku::job::Remark;
use sudoku::render::pdf::Sheet;
use sudoku::variant::Values;

use crate::output::page::{Located, Page};
use crate::output::print::Needs;

/// A level was not asked for, and a puzzle that takes longer than this is printed without one.
const TIME_FOR_A_LEVEL: Duration = Duration::from_secs(2);
/// An answer or a rating was asked for. The hardest published puzzles take less than this.
const TIME_FOR_AN_ANSWER: Duration = Duration::from_secs(60);

/// Adds a position to the page, with the level and the answer of its givens if they are proper.
pub fn add(page: &mut Page, located: Located, position: &AnyPuzzle, needs: Needs) {
    let mut sheet = Sheet::new(position.position().into_owned()).with_fields_of(located.puzzle);
    let is_asked = needs.answer || needs.rating;
    let timeout = Some(if is_asked { TIME_FOR_AN_ANSWER } else { TIME_FOR_A_LEVEL });

    match as_set(position, timeout) {
        Ok(Some((puzzle, solution))) => {
            sheet.level = engine::level(&puzzle, timeout).ok();
            if needs.rating {
                sheet.rating =
                    engine::rating(&puzzle, timeout).ok().and_then(|rating| rating.difficulty);
            }
            sheet.answer = needs.answer.then(|| puzzle.position().with_values(solution));
        }
        Err(_) if is_asked => {
            let refusal =
                format!("no answer was found within {} seconds", TIME_FOR_AN_ANSWER.as_secs());
            page.remark(located, Remark::Refused(refusal));
        }
        Ok(None) | Err(_) => {}
    }
    page.sheets.push(sheet);
}

/// The puzzle that a position was played from and its solution, if it has just one. It has the
/// position's pencil marks only if it needs them, as a Sukaku does.
fn as_set(
    position: &AnyPuzzle,
    timeout: Option<Duration>,
) -> Result<Option<(AnyPuzzle, Values)>, OutOfTime> {
    let set = position.position().as_set();
    let unmarked = position.at(set.without_candidates());
    let marked = Some(position.at(set)).filter(AnyPuzzle::has_marks);
    for puzzle in [unmarked].into_iter().chain(marked) {
        if let Some(solution) = engine::solve_one(&puzzle, timeout)?.unique() {
            return Ok(Some((puzzle, solution.clone())));
        }
    }
    Ok(None)
}
