//! Many puzzles at once, one to a lane, each searched until its answer is settled.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::pool::{LANES, Pool};
use super::state::{Start, State};
use super::{Simd, explore};
use crate::grid::Digits;

/// Guesses with no solution after which a puzzle leaves its lane, to be explored alone and with more care. Nearly all
/// of even the hardest proper puzzles need fewer.
const BUDGET: u32 = 400;

/// A lane's puzzle and how far its search has come.
#[derive(Default)]
struct Task {
    puzzle: usize,
    guesses: u32,
    deferred: Vec<State>,
}

/// Adds each puzzle's solutions to a copy of `none`. Also returns the guesses made, as a measure of the work.
pub fn solve<A: Answer>(simd: Simd, starts: &[Start], none: A) -> (Vec<A>, u64) {
    let mut answers = vec![none; starts.len()];
    let (mut stubborn, mut guesses) = simd.run(
        #[inline(always)]
        || within_budget(simd, starts, &mut answers),
    );
    stubborn.sort_unstable();
    stubborn.dedup();
    for puzzle in stubborn {
        let answer = &mut answers[puzzle];
        *answer = none;
        guesses += explore::explore(simd, &starts[puzzle].state(), &mut |solution| {
            answer.add(|| solution.to_digits());
            if answer.is_settled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
    (answers, guesses)
}

/// Fills in the answers, and returns the puzzles that ran out of budget and the guesses made.
#[inline(always)]
fn within_budget<A: Answer>(simd: Simd, starts: &[Start], answers: &mut [A]) -> (Vec<usize>, u64) {
    let mut pool = Pool::new(simd);
    let mut tasks: [Task; LANES] = std::array::from_fn(|_| Task::default());
    let (mut waiting, mut solutions) = (0..answers.len(), Vec::new());
    let (mut stubborn, mut guesses) = (Vec::new(), 0);
    loop {
        for lane in pool.idle() {
            let task = &mut tasks[lane];
            if let Some(state) = task.deferred.last() {
                if task.guesses <= BUDGET && !answers[task.puzzle].is_settled() {
                    pool.put(lane, state);
                    task.deferred.pop();
                    continue;
                }
                stubborn.extend((!answers[task.puzzle].is_settled()).then_some(task.puzzle));
                task.deferred.clear();
            }
            if let Some(puzzle) = waiting.next() {
                (task.puzzle, task.guesses) = (puzzle, 0);
                pool.put(lane, &starts[puzzle].state());
            }
        }
        if pool.is_idle() {
            return (stubborn, guesses);
        }
        if A::IS_A_COUNT && waiting.is_empty() {
            share_out(&mut pool, &mut tasks, answers, &stubborn);
        }
        let solved = pool.pass().solved;
        // All are copied out before any is read, since a vector cannot be loaded from words that are still being stored.
        solutions.clear();
        for lane in solved.filter(|_| !A::IS_A_COUNT) {
            solutions.push(pool.get(lane));
        }
        for (place, lane) in solved.enumerate() {
            tasks[lane].guesses = 0;
            answers[tasks[lane].puzzle].add(
                #[inline(always)]
                || solutions[place].to_digits(),
            );
        }
        while pool.is_time_to_branch() {
            for (seat, lane) in pool.seat() {
                let task = &mut tasks[lane];
                if A::IS_A_COUNT && pool.is_a_rectangle(seat) {
                    answers[task.puzzle].add(|| Digits::EMPTY);
                    answers[task.puzzle].add(|| Digits::EMPTY);
                    task.guesses = 0;
                } else {
                    pool.branch(seat, lane, &mut task.deferred);
                    (task.guesses, guesses) = (task.guesses + 1, guesses + 1);
                }
            }
        }
    }
}

/// Once no puzzle is waiting, gives each idle lane another lane's oldest branch.
#[inline(always)]
fn share_out(pool: &mut Pool, tasks: &mut [Task; LANES], answers: &[impl Answer], stubborn: &[usize]) {
    let mut donors = 0..LANES;
    for lane in pool.idle() {
        let has_work = |&donor: &usize| {
            let task = &tasks[donor];
            !task.deferred.is_empty() && answers[task.puzzle].is_worth_sharing() && !stubborn.contains(&task.puzzle)
        };
        let Some(donor) = donors.find(has_work) else { return };
        pool.put(lane, &tasks[donor].deferred.remove(0));
        (tasks[lane].puzzle, tasks[lane].guesses) = (tasks[donor].puzzle, tasks[donor].guesses);
    }
}
