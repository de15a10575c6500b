//! Many puzzles at once, one to a lane, each searched until its answer is settled.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::pool::{LANES, Pool};
use super::state::{Start, State};
use super::{Simd, explore};
use crate::grid::Digits;

/// Guesses with no solution after which a puzzle leaves its lane, to be explored alone and with
/// more care. Nearly all of even the hardest proper puzzles need fewer.
const BUDGET: u32 = 400;
/// A lane with more open branches than this is deep in a grid with many solutions, where help would
/// be wasted.
const DEEPEST_HELPED: usize = 6;

/// The search of one puzzle, in whatever lanes.
#[derive(Clone, Copy, Default)]
struct Effort {
    /// The guesses since its last solution.
    guesses: u32,
    solutions: u16,
    is_stubborn: bool,
    was_shared: bool,
}

/// A lane's puzzle, and the branches of it that the lane has yet to search.
#[derive(Default)]
struct Task {
    puzzle: usize,
    deferred: Vec<State>,
}

struct Batch<'a, A> {
    starts: &'a [Start<'a>],
    answers: Vec<A>,
    efforts: Vec<Effort>,
    /// The puzzles that have been given a lane.
    started: usize,
    tasks: [Task; LANES],
    guesses: u64,
    /// The solutions found beyond each puzzle's first two.
    surplus: u64,
}

/// Adds each puzzle's solutions to a copy of `none`. Also returns the guesses made, as a measure of
/// the work.
pub fn solve<A: Answer>(simd: Simd, starts: &[Start], none: A) -> (Vec<A>, u64) {
    if starts.is_empty() {
        return (Vec::new(), 0);
    }
    search(simd, starts, none, true)
}

fn search<A: Answer>(simd: Simd, starts: &[Start], none: A, may_share: bool) -> (Vec<A>, u64) {
    let (answers, efforts) = (vec![none; starts.len()], vec![Effort::default(); starts.len()]);
    let mut batch = Batch {
        starts,
        answers,
        efforts,
        started: 0,
        tasks: std::array::from_fn(|_| Task::default()),
        guesses: 0,
        surplus: 0,
    };
    simd.run(
        #[inline(always)]
        || batch.run(&mut Pool::new(simd), may_share),
    );
    let Batch { mut answers, efforts, mut guesses, .. } = batch;
    let mut again = Vec::new();
    for (puzzle, (answer, effort)) in answers.iter_mut().zip(efforts).enumerate() {
        // Which lanes were free to help depends on a puzzle's neighbours, and its answer must not.
        let may_vary = answer.depends_on_order() || effort.is_stubborn && !A::IS_A_COUNT;
        if effort.was_shared && may_vary {
            again.push(puzzle);
        } else if effort.is_stubborn {
            *answer = none;
            guesses += explore::explore(simd, &starts[puzzle].state(), &mut |solution| {
                answer.add(|| solution.digits());
                if answer.is_settled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
    }
    if !again.is_empty() {
        let (alone, more) = search(
            simd,
            &again.iter().map(|&puzzle| starts[puzzle]).collect::<Vec<_>>(),
            none,
            false,
        );
        for (puzzle, answer) in again.into_iter().zip(alone) {
            answers[puzzle] = answer;
        }
        guesses += more;
    }
    (answers, guesses)
}

impl<A: Answer> Batch<'_, A> {
    #[inline(always)]
    fn run(&mut self, pool: &mut Pool, may_share: bool) {
        let mut solutions = Vec::new();
        loop {
            self.fill(pool);
            if pool.is_idle() {
                return;
            }
            if may_share && self.started == self.starts.len() {
                self.share_out(pool);
            }
            let stopped = pool.pass();
            // All are copied out before any is read, since a vector cannot be loaded from words
            // still being stored.
            solutions.clear();
            for lane in stopped.solved.filter(|_| !A::IS_A_COUNT) {
                solutions.push(pool.get(lane));
            }
            for (place, lane) in stopped.solved.enumerate() {
                self.add(
                    lane,
                    #[inline(always)]
                    || solutions[place].digits(),
                );
            }
            if A::IS_A_COUNT {
                for lane in pool.take_last_choices(stopped.stuck) {
                    self.add(lane, Digits::default);
                    self.add(lane, Digits::default);
                }
            }
            while pool.is_time_to_branch() {
                for (seat, lane) in pool.seat(A::IS_A_COUNT && 2 * self.surplus > self.guesses) {
                    let task = &mut self.tasks[lane];
                    pool.branch(seat, lane, &mut task.deferred);
                    self.efforts[task.puzzle].guesses += 1;
                    self.guesses += 1;
                }
            }
        }
    }

    /// Gives each idle lane its own latest branch, or else the next puzzle.
    #[inline(always)]
    fn fill(&mut self, pool: &mut Pool) {
        for lane in pool.idle() {
            let task = &mut self.tasks[lane];
            if let Some(state) = task.deferred.last() {
                let (effort, is_settled) =
                    (&mut self.efforts[task.puzzle], self.answers[task.puzzle].is_settled());
                if !is_settled && effort.guesses <= BUDGET && !effort.is_stubborn {
                    pool.put(lane, state);
                    task.deferred.pop();
                    continue;
                }
                effort.is_stubborn |= !is_settled;
                task.deferred.clear();
            }
            if let Some(start) = self.starts.get(self.started) {
                (task.puzzle, self.started) = (self.started, self.started + 1);
                pool.put(lane, &start.state());
            }
        }
    }

    /// Once no puzzle is waiting, gives each idle lane the oldest branch of another, so that the
    /// last few end sooner.
    #[inline(always)]
    fn share_out(&mut self, pool: &mut Pool) {
        let mut busy = pool.busy();
        for lane in pool.idle() {
            let could_use_help = |&donor: &usize| {
                let Task { puzzle, deferred } = &self.tasks[donor];
                let is_wanted =
                    || !self.answers[*puzzle].is_settled() && !self.efforts[*puzzle].is_stubborn;
                !deferred.is_empty()
                    && is_wanted()
                    && self.efforts[*puzzle].is_likely_to_last(deferred.len())
            };
            let Some(donor) = busy.find(could_use_help) else { return };
            let puzzle = self.tasks[donor].puzzle;
            pool.put(lane, &self.tasks[donor].deferred.remove(0));
            (self.tasks[lane].puzzle, self.efforts[puzzle].was_shared) = (puzzle, true);
        }
    }

    #[inline(always)]
    fn add(&mut self, lane: usize, solution: impl FnOnce() -> Digits) {
        let puzzle = self.tasks[lane].puzzle;
        self.answers[puzzle].add(solution);
        let effort = &mut self.efforts[puzzle];
        (effort.guesses, effort.solutions) = (0, effort.solutions.saturating_add(1));
        self.surplus += u64::from(effort.solutions > 2);
    }
}

impl Effort {
    /// Whether a lane with this many open branches will have to search them: it is counting, or has
    /// often turned back.
    const fn is_likely_to_last(self, depth: usize) -> bool {
        self.solutions > 2 || depth <= DEEPEST_HELPED && self.guesses as usize > 2 * depth
    }
}
