//! The lanes: what goes into them, and which need attention after a pass.

use super::Simd;
use super::choose::Chooser;
use super::deduce::{self, DEAD, FRESH, SOLVED, STUCK};
use super::state::{Block, Spot, State};
use super::word::{BLOCKS, Lanes, WIDTH, Word, three};

pub const LANES: usize = BLOCKS * WIDTH;

/// Guessing for a whole block of seats costs about as much as this many passes of one lane. So
/// stuck lanes wait for company until they fill the seats, or have wasted that much between them.
const PATIENCE: u32 = 24;

/// A set of lanes. Iterating takes them out, lowest first.
#[derive(Clone, Copy)]
pub struct LaneSet(u64);

impl LaneSet {
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = self.0.trailing_zeros() as usize;
        self.0 = self.0.checked_sub(1)? & self.0;
        Some(lane % LANES)
    }
}

/// The lanes that a pass has stopped.
pub struct Stopped {
    /// These hold a solution, and are now idle.
    pub solved: LaneSet,
    /// These have come to an end, solved or dead, and are now idle.
    pub ended: LaneSet,
    /// These have just come to need a guess.
    pub stuck: LaneSet,
}

pub struct Pool {
    blocks: [Block; BLOCKS],
    progress: [Lanes; BLOCKS],
    placed: [[Lanes; 3]; BLOCKS],
    /// The stuck lanes that are being guessed in, side by side and then one by one.
    seats: Block,
    seated: [State; WIDTH],
    chooser: Chooser,
    simd: Simd,
    running: u64,
    stuck: u64,
    /// The passes that stuck lanes have sat out since the last guesses.
    waited: u32,
}

impl Pool {
    #[inline(always)]
    pub const fn new(simd: Simd) -> Self {
        Self {
            blocks: [Block::EMPTY; BLOCKS],
            progress: [Lanes::ZERO; BLOCKS],
            placed: [[Lanes::ZERO; 3]; BLOCKS],
            seats: Block::EMPTY,
            seated: [State::EMPTY; WIDTH],
            chooser: Chooser::EMPTY,
            simd,
            running: 0,
            stuck: 0,
            waited: 0,
        }
    }

    pub const fn idle(&self) -> LaneSet {
        LaneSet(!(self.running | self.stuck))
    }

    pub const fn busy(&self) -> LaneSet {
        LaneSet(self.running | self.stuck)
    }

    pub const fn is_idle(&self) -> bool {
        self.running | self.stuck == 0
    }

    /// The lanes that need a guess.
    pub const fn stuck(&self) -> LaneSet {
        LaneSet(self.stuck)
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, state: &State) {
        self.blocks[lane / WIDTH].put(lane, state);
        self.wake(lane);
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> State {
        self.blocks[lane / WIDTH].get(lane)
    }

    /// Gives up the position in a stuck lane.
    pub const fn abandon(&mut self, lane: usize) {
        self.stuck &= !(1 << lane);
    }

    #[inline(always)]
    const fn wake(&mut self, lane: usize) {
        self.progress[lane / WIDTH].0[lane % WIDTH] = FRESH;
        self.running |= 1 << lane;
    }

    /// One round of deductions in every block that has a running lane.
    #[inline(always)]
    pub fn pass(&mut self) -> Stopped {
        let mut outcomes = [[0; WIDTH]; BLOCKS];
        for (index, outcomes) in outcomes.iter_mut().enumerate() {
            if (self.running >> (WIDTH * index)) as u16 != 0 {
                deduce::pass(
                    &mut self.blocks[index],
                    &mut self.progress[index],
                    &mut self.placed[index],
                    outcomes,
                );
            }
        }
        let with = |outcome: u8| self.running & lanes_with(outcomes.as_flattened(), outcome);
        let (dead, solved, stuck) = (with(DEAD), with(SOLVED), with(STUCK));
        self.running &= !(dead | solved | stuck);
        self.stuck |= stuck & !dead;
        self.waited += self.stuck.count_ones();
        Stopped {
            solved: LaneSet(solved & !dead),
            ended: LaneSet(solved | dead),
            stuck: LaneSet(stuck & !dead),
        }
    }

    /// Whether enough lanes are stuck, or have been for long enough, to be worth a call of
    /// `branch`.
    #[inline(always)]
    pub const fn is_time_to_branch(&self) -> bool {
        let stuck = self.stuck.count_ones();
        stuck >= WIDTH as u32 || self.waited >= PATIENCE || stuck > self.running.count_ones()
    }

    /// Takes up to a block of stuck lanes, and chooses a guess for each. They are given as their
    /// seats and lanes.
    #[inline(always)]
    pub fn seat(
        &mut self,
        are_solutions_plentiful: bool,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (mut lanes, taken) = (Lanes::ZERO, self.stuck());
        let mut left = taken;
        for seat in &mut lanes.0 {
            *seat = left.next().unwrap_or(0) as Word;
        }
        (self.stuck, self.waited) = (left.0, 0);
        self.simd.gather(&self.blocks, &lanes, &mut self.seats);
        self.simd.transpose(&self.seats, &mut self.seated);
        if are_solutions_plentiful {
            self.chooser.score::<false>(&self.seats);
        } else {
            self.chooser.score::<true>(&self.seats);
        }

        (0..WIDTH).zip(taken)
    }

    /// Of lanes that have just stuck, makes idle and returns those with so few open cells that they
    /// have two solutions.
    ///
    /// With no single left, each of their lines has two or more of them. Up to six cells, that
    /// leaves three shapes, and each can be filled in just two ways:
    ///
    /// ```text
    ///   ab ab      ab bc ca      ab ab .
    ///   ab ab      ab bc ca      .  ab ab
    ///                            ab .  ab
    /// ```
    #[inline(always)]
    pub fn take_last_choices(&mut self, stuck: LaneSet) -> LaneSet {
        let mut lanes = 0;
        for lane in stuck {
            let [a, b, c] =
                three(|stack| self.placed[lane / WIDTH][stack].0[lane % WIDTH].count_ones());
            lanes |= u64::from(a + b + c >= 81 - 6) << lane;
        }
        self.stuck &= !lanes;
        LaneSet(lanes)
    }

    /// Goes on in a seat's lane with its guess true, and adds the position in which it is false to
    /// `deferred`.
    #[inline(always)]
    pub fn branch(&mut self, seat: usize, lane: usize, deferred: &mut Vec<State>) {
        if let Some(spot) = self.chooser.guess(seat, &self.seated[seat]) {
            let assumed = defer(&self.seated[seat], spot, deferred);
            self.resume(lane, spot, assumed);
        }
    }

    /// Makes a guess in any cell of a stuck lane, whose position is `state`.
    #[inline(always)]
    pub fn assume(&mut self, lane: usize, state: &State, spot: Spot, deferred: &mut Vec<State>) {
        self.resume(lane, spot, defer(state, spot, deferred));
        self.abandon(lane);
    }

    #[inline(always)]
    const fn resume(&mut self, lane: usize, spot: Spot, assumed: Word) {
        self.blocks[lane / WIDTH].0[spot.word].0[lane % WIDTH] = assumed;
        self.wake(lane);
    }
}

/// Defers the position in which a cell lacks its lowest candidate, and returns the cell's word if
/// it holds it.
#[inline(always)]
fn defer(state: &State, spot: Spot, deferred: &mut Vec<State>) -> Word {
    let ([assumed, denied], top) = (state.split(spot), deferred.len());
    deferred.extend_from_slice(std::slice::from_ref(state));
    deferred[top].0[spot.word] = denied;
    assumed
}

/// A bit for each outcome that has the one bit of `wanted`.
#[inline(always)]
fn lanes_with(outcomes: &[u8], wanted: u8) -> u64 {
    /// Multiplying by this moves the lowest bit of each of eight bytes into the top byte, in order.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
    let mut lanes = 0;
    for (place, &eight) in outcomes.as_chunks().0.iter().enumerate() {
        let bits = u64::from_le_bytes(eight) >> wanted.trailing_zeros() & LOWEST_BITS;
        lanes |= bits.wrapping_mul(GATHER) >> 56 << (8 * place);
    }
    lanes
}
