//! One grid in all the lanes: they share one stack of open branches.

use std::ops::ControlFlow;

use super::Simd;
use super::careful::Careful;
use super::pool::Pool;
use super::state::State;

/// Dead ends in a row, with no solution between them, after which the search turns careful.
const PATIENCE: u32 = 64;

/// Shows `visit` each solution once, until it breaks. Returns the guesses made.
///
/// The order depends on the grid alone. Memory is bounded by the lanes times the depth of the
/// search.
pub fn explore(simd: Simd, start: &State, visit: &mut dyn FnMut(&State) -> ControlFlow<()>) -> u64 {
    simd.run(
        #[inline(always)]
        || {
            let mut pool = Pool::new(simd);
            let mut open = vec![*start];
            let mut careful = Careful::NEW;
            let (mut dead_ends, mut guesses) = (0, 0);
            loop {
                for lane in pool.idle() {
                    let Some(state) = open.pop() else { break };
                    pool.put(lane, &state);
                }
                if pool.is_idle() {
                    return guesses;
                }
                let stopped = pool.pass();
                dead_ends += stopped.ended.len();
                for lane in stopped.solved {
                    dead_ends = 0;
                    if visit(&pool.get(lane)).is_break() {
                        return guesses;
                    }
                }
                guesses += u64::from(pool.stuck().len());
                if dead_ends > PATIENCE {
                    careful.learn(stopped.ended);
                    careful.branch(&mut pool, &mut open);
                }
                while pool.stuck().len() > 0 {
                    for (seat, lane) in pool.seat(false) {
                        pool.branch(seat, lane, &mut open);
                    }
                }
            }
        },
    )
}
