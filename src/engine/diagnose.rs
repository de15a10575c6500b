//! Why a puzzle has no solution or several, and what would mend it.

use super::solve::{first_two, search_of};
use super::{OutOfTime, Timeout, deadline};
use crate::check;
use crate::format::AnyPuzzle;
use crate::grid::Grid;
use crate::search::HowMany;
use crate::solve::Obstacle;
use crate::variant::setting::{Clash, Repair};
use crate::variant::{Values, Variant};

/// What has been found out about a puzzle that does not have exactly one solution.
#[derive(Clone, Debug)]
pub struct Diagnosis(pub(crate) Finding);

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    /// Classic puzzles are mended cell by cell. With no solution, the obstacle is the plainest cause.
    Classic {
        grid: Grid,
        solutions: HowMany,
        cause: Option<Obstacle>,
        diagnosis: check::Diagnosis,
    },
    Proper,
    Unsolvable {
        clash: Clash,
        /// By how much a killer's sums exceed the total of its grid, and that total.
        excess: Option<(i32, i32)>,
        repairs: Vec<Repair>,
    },
    Open {
        rivals: Box<[Variant; 2]>,
        repairs: Vec<Repair>,
    },
}

/// Looks into a puzzle whose solutions have been counted.
pub fn diagnose(
    puzzle: &AnyPuzzle,
    solutions: HowMany,
    timeout: Timeout,
) -> Result<Diagnosis, OutOfTime> {
    if let Some(classic) = puzzle.classic() {
        let grid = classic.grid();
        let cause = (solutions == HowMany::None).then(|| Obstacle::of_unsolvable(&grid));
        let are_digits_sound = solutions == HowMany::One
            || matches!(cause, Some(Obstacle::Marks | Obstacle::NoMark(_)));
        let diagnosis = if are_digits_sound {
            check::Diagnosis::default()
        } else {
            check::diagnose(classic.digits())
        };
        return Ok(Diagnosis(Finding::Classic { grid, solutions, cause, diagnosis }));
    }

    let position = puzzle.position();
    let deadline = deadline(timeout);
    Ok(Diagnosis(match solutions {
        HowMany::One => Finding::Proper,
        HowMany::None => {
            let clash = position.clash(deadline);
            let total = position.shape.house_total() * i32::from(position.shape.size);
            let excess = position
                .excess_of_cages()
                .filter(|&excess| excess != 0)
                .map(|excess| (excess, total));
            Finding::Unsolvable {
                repairs: position.repairs(&clash.puzzle, deadline),
                clash,
                excess,
            }
        }
        HowMany::Many => {
            let first: Vec<Values> = search_of(&position, deadline).take(2).collect();
            let [one, other] = <[Values; 2]>::try_from(first).map_err(|_| OutOfTime)?;

            // A given that leaves one solution must at least tell these two apart.
            let mut repairs = Vec::new();
            for cell in one.differences(&other) {
                for digit in [one.get(cell), other.get(cell)] {
                    let mut repaired = Variant::clone(&position);
                    repaired.values.set(cell, digit);
                    if first_two(&repaired, deadline)?.how_many == HowMany::One {
                        repairs.push(Repair {
                            words: format!("add {} in {cell}", position.symbols.name(digit)),
                            repaired,
                        });
                    }
                }
            }
            Finding::Open {
                rivals: Box::new([one, other].map(|solution| position.with_values(solution))),
                repairs,
            }
        }
    }))
}
