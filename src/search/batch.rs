//! Many puzzles at once, one to a lane, each searched to its second solution.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::pool::{LANES, Pool};
use super::state::{Start, State};
use super::{Simd, explore};

/// Guesses after which a puzzle leaves its lane, to be explored alone and with more care. Nearly all
/// of even the hardest proper puzzles need fewer.
const BUDGET: u32 = 400;

/// A lane's puzzle and how far its search has come.
#[derive(Default)]
struct Task {
    puzzle: usize,
    guesses: u32,
    deferred: Vec<State>,
}

/// Solves each puzzle. Also returns the guesses made, as a measure of the work.
pub fn solve<A: Answer>(simd: Simd, starts: &[Start]) -> (Vec<A>, u64) {
    let mut answers = vec![A::NONE; starts.len()];
    let (stubborn, mut guesses) = simd.run(
        #[inline(always)]
        || within_budget(starts, &mut answers),
    );
    for puzzle in stubborn {
        let answer = &mut answers[puzzle];
        *answer = A::NONE;
        guesses += explore::explore(simd, &starts[puzzle].state(), &mut |solution| {
            if answer.add(|| solution.to_digits()) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
    (answers, guesses)
}

/// Fills in the answers, and returns the puzzles that ran out of budget and the guesses made.
#[inline(always)]
fn within_budget(starts: &[Start], answers: &mut [impl Answer]) -> (Vec<usize>, u64) {
    let mut pool = Pool::EMPTY;
    let mut tasks: [Task; LANES] = std::array::from_fn(|_| Task::default());
    let mut waiting = 0..answers.len();
    let (mut stubborn, mut guesses) = (Vec::new(), 0);
    loop {
        for (lane, puzzle) in pool.idle().zip(&mut waiting) {
            (tasks[lane].puzzle, tasks[lane].guesses) = (puzzle, 0);
            pool.put(lane, &starts[puzzle].state());
        }
        if pool.busy().is_empty() {
            return (stubborn, guesses);
        }
        let attention = pool.pass();
        pool.branch(
            attention.stuck,
            #[inline(always)]
            |lane, state| {
                tasks[lane].deferred.push(*state);
                tasks[lane].guesses += 1;
                guesses += 1;
            },
        );
        for lane in attention.solved {
            let task = &mut tasks[lane];
            if answers[task.puzzle].add(
                #[inline(always)]
                || pool.get(lane).to_digits(),
            ) {
                task.deferred.clear();
            }
        }
        for lane in attention.ended {
            let task = &mut tasks[lane];
            match task.deferred.last() {
                Some(state) if task.guesses <= BUDGET => {
                    pool.put(lane, state);
                    task.deferred.pop();
                }
                Some(_) => {
                    stubborn.push(task.puzzle);
                    task.deferred.clear();
                }
                None => {}
            }
        }
    }
}
