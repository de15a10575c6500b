//! The search for the solutions of any puzzle: prune, guess a digit, and try the cell without it after.
//!
//! Sixteen branches are open at once, one in each of the [`lanes`]. They share one stack of the branches
//! that are still to be tried, and a lane that is dead or solved takes the top of that.

mod either;
mod lanes;
pub mod model;
pub mod prune;
mod share;
pub mod state;
pub mod sum;

use std::time::Instant;

use self::lanes::{Blame, Branches, Guess, Plan, lanes_of};
use self::model::Model;
pub use self::model::at_fault;
pub use self::share::{Cores, Occupied, Tally, tally};
use super::spot::{Marks, Spot, digits, lowest, mark};
use super::{Values, Variant};
use crate::random::Random;
use crate::search::Simd;
use crate::search::vector::{LANES, LaneSet, Vector, WithVector};

/// The first guesses matter most, and are made when least is known. So the search starts over after
/// this many, and again each time that it has made three times as many as before.
const FIRST_RUN: u64 = 100;
/// By this many guesses it knows where to guess, and starting over would only lose work.
const LAST_RUN: u64 = 3000;
/// What the rules imply takes about as long to set up as this many passes do.
const PASSES_BEFORE_THOROUGH: u64 = 30;
/// In a wide search, a lane guesses as soon as a pass changes no more cells than this. The next pass
/// finds what it would have found, and tries the guess too.
const FEW_CHANGES: u16 = 4;
/// The clock is looked at once in this many passes.
const PASSES_A_LOOK: u64 = 16;

pub struct Search {
    plan: Plan,
    /// The lanes, which are taken out while they are searched.
    lanes: Option<Box<dyn Lanes>>,
    blame: Blame,
    /// The lanes that hold an open branch.
    busy: LaneSet,
    /// The lanes that hold a solution which has not been given yet.
    solved: LaneSet,
    /// The cell of each lane's latest guess.
    guessed: [Spot; LANES],
    /// The candidates before any guess, in reading order.
    root: Vec<Marks>,
    /// The candidates that this run started from.
    start: Vec<Marks>,
    untried: Stack,
    passes: u64,
    /// The guesses before this run.
    earlier_guesses: u64,
    /// The guesses of this run at which it is to start over. Once it has found a solution it never does,
    /// since it would find that one again.
    next_start: u64,
    /// It gives no solution at this many guesses, but can go on later.
    pause_at: u64,

    /// Has the digits tried in a random order.
    pub random: Option<Random>,
    pub guesses: u64,
    /// The search stops at this many guesses, and at this time.
    pub most_guesses: u64,
    pub deadline: Option<Instant>,
    /// Whether it has stopped at one of those, so that there may be more solutions.
    pub was_cut_short: bool,
}

/// The branches that are open, in the vectors of any instruction set.
trait Lanes: Send {
    /// Goes on until some lane holds a solution, or none is left.
    fn advance(&mut self, search: &mut Search);

    fn candidates(&self, cell: Spot, lane: usize) -> Marks;
}

impl<V: Vector> Lanes for Branches<V> {
    fn advance(&mut self, search: &mut Search) {
        V::compiled(
            #[inline(always)]
            || search.run(self),
        );
    }

    fn candidates(&self, cell: Spot, lane: usize) -> Marks {
        self.board[cell].words()[lane]
    }
}

struct NewLanes;

impl WithVector for NewLanes {
    type Made = Box<dyn Lanes>;

    fn make<V: Vector>() -> Box<dyn Lanes> {
        Branches::<V>::new()
    }
}

/// The branches that are still to be tried.
#[derive(Default)]
struct Stack {
    /// The candidates of each in reading order, one after another.
    candidates: Vec<Marks>,
    /// The cell whose guess made each.
    guessed: Vec<Spot>,
}

impl Search {
    pub fn new(puzzle: &Variant) -> Self {
        Self::with(Simd::in_use(), puzzle)
    }

    pub fn with(simd: Simd, puzzle: &Variant) -> Self {
        let plan = Plan::of(&puzzle.shape, Model::of(puzzle));
        let mut blame = Blame::new();
        blame.expect(&plan.constraints);
        let mut search = Self {
            plan,
            lanes: Some(simd.with_vector::<NewLanes>()),
            blame,
            busy: 0,
            solved: 0,
            guessed: [Spot::at(0, 0); LANES],
            root: Vec::new(),
            start: Vec::new(),
            untried: Stack::default(),
            passes: 0,
            earlier_guesses: 0,
            next_start: 0,
            pause_at: u64::MAX,

            random: None,
            guesses: 0,
            most_guesses: u64::MAX,
            deadline: None,
            was_cut_short: false,
        };
        search.start_at(model::marked_candidates(puzzle, &puzzle.values));
        search
    }

    /// Starts again with other cells filled. What it has learned of where to guess is kept.
    pub fn start_from(&mut self, values: &Values) {
        self.start_at(model::candidates(values));
    }

    fn start_at(&mut self, mut candidates: state::Candidates) {
        for &(cell, marks) in &self.plan.allowed {
            candidates[cell.index()] &= marks;
        }
        self.root = self.plan.cells.iter().map(|cell| candidates[cell.index()]).collect();
        self.start_with(Spot::at(0, 0), Marks::MAX);
    }

    /// Starts again, for just the solutions that have one of these digits in a cell.
    pub fn start_with(&mut self, cell: Spot, marks: Marks) {
        self.start.clone_from(&self.root);
        let place = self.place_of(cell);
        self.start[place] &= marks;
        self.earlier_guesses = self.guesses;
        self.next_start = FIRST_RUN;
        self.start_over();
    }

    #[inline(always)]
    fn place_of(&self, cell: Spot) -> usize {
        usize::from(cell.row()) * usize::from(self.plan.size()) + usize::from(cell.column())
    }

    fn start_over(&mut self) {
        self.busy = 0;
        self.solved = 0;
        self.untried.candidates.clone_from(&self.start);
        self.untried.guessed = vec![Spot::at(0, 0)];
    }

    #[inline(always)]
    fn run<V: Vector>(&mut self, branches: &mut Branches<V>) {
        while self.solved == 0 {
            self.review();
            self.fill_idle_lanes(branches);
            if self.busy == 0 || self.guesses >= self.pause_at {
                return;
            }
            self.step(branches);
        }
        self.next_start = u64::MAX;
    }

    /// Whether any branch is open or still to be tried.
    #[inline(always)]
    const fn has_work(&self) -> bool {
        self.busy != 0 || !self.untried.guessed.is_empty()
    }

    /// Between passes, the search may grow thorough, start over or give up.
    #[inline(always)]
    fn review(&mut self) {
        self.passes += 1;
        if !self.plan.is_thorough && self.passes > PASSES_BEFORE_THOROUGH {
            let known = self.plan.constraints.len();
            self.plan.be_thorough();
            self.blame.expect(&self.plan.constraints[known..]);
        }

        let has_work = self.has_work();
        let guesses = self.guesses - self.earlier_guesses;
        if has_work && guesses > self.next_start && self.next_start <= LAST_RUN {
            self.next_start = 3 * guesses;
            self.start_over();
        }

        let is_late = || {
            self.passes.is_multiple_of(PASSES_A_LOOK)
                && self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        };
        if has_work && (self.guesses > self.most_guesses || is_late()) {
            self.was_cut_short = true;
            self.busy = 0;
            self.untried = Stack::default();
        }
    }

    #[inline(always)]
    fn fill_idle_lanes<V: Vector>(&mut self, branches: &mut Branches<V>) {
        for lane in lanes_of(!self.busy) {
            let Some(guessed) = self.untried.guessed.pop() else { break };
            let start = self.untried.candidates.len() - self.plan.cells.len();
            for (&cell, &marks) in self.plan.cells.iter().zip(&self.untried.candidates[start..]) {
                branches.board[cell].words_mut()[lane] = marks;
            }
            self.untried.candidates.truncate(start);
            self.guessed[lane] = guessed;
            self.busy |= 1 << lane;
        }
    }

    /// One pass, and then what each lane needs: to be blamed, to be given, or to guess.
    #[inline(always)]
    fn step<V: Vector>(&mut self, branches: &mut Branches<V>) {
        let outcome = branches.pass(&self.plan, self.busy);
        for lane in lanes_of(outcome.dead & self.busy) {
            let culprit = usize::from(outcome.culprits[lane]).checked_sub(1);
            self.blame.add(
                culprit.and_then(|place| self.plan.constraints.get(place)),
                self.guessed[lane],
            );
        }

        self.busy &= !outcome.dead;

        self.solved = self.busy & outcome.full & outcome.with_changes_up_to(0);
        self.busy &= !self.solved;

        let is_wide = self.guesses - self.earlier_guesses >= LANES as u64;
        let stuck = self.busy
            & !outcome.full
            & outcome.with_changes_up_to(if is_wide { FEW_CHANGES } else { 0 });
        if stuck != 0 {
            let guesses = self.blame.choose(branches, &self.plan, stuck);
            for lane in lanes_of(stuck) {
                self.guess(branches, lane, guesses[lane]);
            }
        }
    }

    /// Tries one digit in a lane, and leaves the cell's others for later.
    #[inline(always)]
    fn guess<V: Vector>(
        &mut self,
        branches: &mut Branches<V>,
        lane: usize,
        Guess { cell, digits: choice }: Guess,
    ) {
        let drawn = self.random.as_mut().and_then(|random| random.pick(digits(choice)));
        let digit = mark(drawn.unwrap_or_else(|| lowest(choice)));
        let board = &mut branches.board;

        board[cell].words_mut()[lane] &= !digit;
        self.untried
            .candidates
            .extend(self.plan.cells.iter().map(|&cell| board[cell].words()[lane]));
        self.untried.guessed.push(cell);

        board[cell].words_mut()[lane] = digit;
        self.guessed[lane] = cell;
        self.guesses += 1;
    }

    /// The lane of the next solution, which stays there until the search goes on.
    fn next_lane(&mut self) -> Option<usize> {
        if self.solved == 0 {
            let mut lanes = self.lanes.take()?;
            lanes.advance(self);
            self.lanes = Some(lanes);
        }
        let lane = lanes_of(self.solved).next()?;
        self.solved &= !(1 << lane);
        Some(lane)
    }

    /// Counts the solutions that are left, as far as `limit`.
    pub fn count_to(&mut self, limit: u64) -> u64 {
        let mut count = 0;
        while count < limit && self.next_lane().is_some() {
            count += 1;
        }
        count
    }

    /// For each cell in reading order, the digits that some solution puts there.
    pub fn candidates(&mut self) -> Vec<Marks> {
        let mut seen: Vec<Marks> = vec![0; self.root.len()];
        // Solutions that are drawn at random differ widely, and so each settles many questions.
        self.random = Some(Random::new(0, 0));
        for (place, cell) in self.plan.cells.clone().into_iter().enumerate() {
            while self.root[place] & !seen[place] != 0 && !self.was_cut_short {
                self.start_with(cell, !seen[place]);
                match self.next() {
                    Some(solution) => {
                        for (seen, &digit) in seen.iter_mut().zip(solution.as_slice()) {
                            *seen |= mark(digit);
                        }
                    }
                    // What no solution has need never be tried again.
                    None => self.root[place] = seen[place],
                }
            }
            if seen[place] == 0 {
                break;
            }
        }

        seen
    }
}

impl Iterator for Search {
    type Item = Values;

    fn next(&mut self) -> Option<Values> {
        let lane = self.next_lane()?;
        let lanes = self.lanes.as_ref()?;
        let digits = self.plan.cells.iter().map(|&cell| lowest(lanes.candidates(cell, lane)));
        Some(Values::of(self.plan.size(), digits))
    }
}
