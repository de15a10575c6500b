//! What a puzzle comes down to: the givens and clues that it needs, and what tells it from others.

use super::solve::within_marks;
use super::{OutOfTime, Timeout, deadline};
use crate::disguise::{self, Fingerprint};
use crate::format::{AnyPuzzle, Classic};
use crate::generate;
use crate::grid::{CellSet, Digits, Symmetry};
use crate::random::Random;
use crate::search::{self, HowMany};
use crate::variant::rules::Look;
use crate::variant::{Values, Variant};

/// Puzzles whose clues are tried at once: at some 25 clues each, enough to fill the lanes.
const TRIED_AT_ONCE: usize = 128;

/// The digits of a classic puzzle that has nothing else.
fn only_digits(puzzle: &AnyPuzzle) -> Option<&Digits> {
    puzzle.classic().filter(|classic| !classic.has_marks()).map(Classic::digits)
}

/// A position with only the pencil marks that were written. A classic grid has also lost the candidates
/// that its digits rule out, which must come back when those digits go.
fn with_written_marks(puzzle: &AnyPuzzle) -> Variant {
    let mut position = puzzle.position().into_owned();
    if puzzle.classic().is_some() && !puzzle.states_its_rules() {
        let all = position.shape.all_digits();
        for (cell, open) in
            position.shape.spots().zip(position.without_candidates().open_candidates())
        {
            position.pencilling.candidates.entry(cell).and_modify(|marks| *marks |= all & !open);
        }
        position.pencilling.candidates.retain(|_, marks| *marks != all);
    }
    position
}

/// Takes givens, and then clues, from puzzles that have exactly one solution, until none is spare. The
/// order is random, by the seed and the number that comes with each. There is no result for a puzzle
/// whose pencil marks rule its solution out.
pub fn minimize(
    puzzles: &[(u64, &AnyPuzzle)],
    symmetry: Symmetry,
    seed: u64,
    timeout: Timeout,
) -> Vec<Result<Option<AnyPuzzle>, OutOfTime>> {
    let plain =
        puzzles.iter().filter_map(|&(number, puzzle)| Some((number, *only_digits(puzzle)?)));
    let mut of_digits = generate::minimize(plain, symmetry, seed).into_iter();

    let minimized = |&(number, puzzle): &(u64, &AnyPuzzle)| {
        if let Some(fewer) = only_digits(puzzle).and_then(|_| of_digits.next()) {
            return Ok(Some(puzzle.at_grid(fewer.into())));
        }
        let deadline = deadline(timeout);
        let Some(solution) = within_marks(puzzle, timeout)?.first else { return Ok(None) };
        let fewer = with_written_marks(puzzle).minimized(
            &solution,
            symmetry,
            &mut Random::new(seed, number),
            deadline,
        );
        Ok(Some(puzzle.at(fewer.ok_or(OutOfTime)?)))
    };
    puzzles.iter().map(minimized).collect()
}

/// Whether each puzzle needs all of its givens and clues, to have only the solution that comes with it.
pub fn are_minimal(
    puzzles: &[(&AnyPuzzle, &Values)],
    timeout: Timeout,
) -> Vec<Result<bool, OutOfTime>> {
    let mut verdicts = Vec::with_capacity(puzzles.len());
    for some in puzzles.chunks(TRIED_AT_ONCE) {
        let mut trials: Vec<Digits> = Vec::new();
        for digits in some.iter().filter_map(|(puzzle, _)| only_digits(puzzle)) {
            trials.extend(digits.filled().iter().map(|cell| digits.only_in(CellSet::ALL - cell)));
        }
        let mut answers = search::how_many(&trials).into_iter();

        for (puzzle, solution) in some {
            verdicts.push(match only_digits(puzzle) {
                Some(digits) => {
                    let own_trials = answers.by_ref().take(digits.count());
                    Ok(own_trials.filter(|&answer| answer == HowMany::One).count() == 0)
                }
                None => with_written_marks(puzzle)
                    .is_minimal(solution, deadline(timeout))
                    .ok_or(OutOfTime),
            });
        }
    }
    verdicts
}

/// The minlex form, which only a classic puzzle has.
pub fn canonical(puzzle: &AnyPuzzle) -> Option<Digits> {
    puzzle.classic().map(|classic| disguise::canonical(classic.digits()))
}

/// What is equal for puzzles that are the same. Classic ones are the same under any disguise, and others
/// if their rules and their digits are.
pub fn fingerprint(puzzle: &AnyPuzzle) -> Fingerprint {
    match puzzle.classic() {
        Some(classic) if classic.has_marks() => return Fingerprint::of_marks(&classic.grid()),
        Some(classic) => return Fingerprint::of(classic.digits()),
        None => {}
    }

    // Neither the order of the clues counts, nor that of a cage's cells, nor the numbers of the regions.
    let position = puzzle.position();
    let mut lines: Vec<String> = Vec::new();
    for rule in &position.rules {
        let mut rule = rule.clone();
        if rule.kind.look == Look::Cage {
            rule.cells.sort_unstable();
        }
        lines.push(rule.to_string());
    }
    for mut house in position.shape.houses() {
        house.cells.sort_unstable();
        lines.push(format!("{:?}", house.cells));
    }
    lines.sort_unstable();
    lines.dedup();
    Fingerprint::of_text(&format!(
        "{} {:?} {lines:?}",
        position.values, position.pencilling.candidates
    ))
}
