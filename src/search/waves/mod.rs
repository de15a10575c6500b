//! Large batches, one position to a *bit*: a plane of 128 or 256 lanes for each digit in each cell.
//! With no fields to keep apart, each deduction is a bare AND or OR.
//!
//! A proof of uniqueness visits the whole tree, so the order is free, and the search goes in waves.
//! A sheet of positions takes passes until few are still moving. Those that are neither dead nor
//! solved are packed onto a pile. A full sheet from the pile guesses in every lane at once, which
//! makes two sheets.
//!
//! Only "none" and "one" are reported, since no order of search can change those. Any other puzzle
//! is left to the caller.

mod deduce;
mod guess;
mod pile;
mod sheet;
mod transpose;

use deduce::{Notes, Report};
use guess::Chooser;
use pile::Pile;
use sheet::{Sheet, halves};
use transpose::Nibbles;

use super::Solutions;
use super::simd::Simd;
use super::simd::plane::{Plane, WithPlane};
use crate::grid::Digits;

/// A smaller batch leaves too many lanes empty as its last searches end.
const FEWEST: usize = 512;
/// Passes go on until one lane in this many is still filling cells. Those guess a little early.
const FEW_MOVING: usize = 5;
/// A sheet of puzzles in which at most one lane in this many is finished guesses where it is, as
/// packing it would cost more than the empty lanes do.
const FEW_FINISHED: usize = 8;
/// Guesses after which a puzzle is left to the caller. Nearly all of even the hardest need fewer.
const BUDGET: u16 = 1000;
/// Waves are slow to find two solutions among many. So the rest of a batch is left to the caller
/// once more than one puzzle in this many has been, beyond a first few.
const RARELY: usize = 32;
const FIRST_FEW: usize = 4;

/// What became of a batch.
pub struct Settled {
    /// Each puzzle's solutions. This means nothing for those that are left.
    pub answers: Vec<Solutions>,
    /// The puzzles that have several solutions, took too long, came after many that did, or are few.
    pub left: Vec<usize>,
}

/// Solves what it can of a batch.
pub fn solve(simd: Simd, puzzles: &[&Digits]) -> Settled {
    if puzzles.len() < FEWEST {
        return Settled {
            answers: vec![Solutions::None; puzzles.len()],
            left: (0..puzzles.len()).collect(),
        };
    }
    simd.with_plane(Batch(puzzles))
}

struct Batch<'a>(&'a [&'a Digits]);

impl WithPlane for Batch<'_> {
    type Output = Settled;

    fn run<P: Plane>(self) -> Settled {
        let mut waves = Waves::<P> {
            puzzles: self.0,
            started: 0,
            answers: vec![Solutions::None; self.0.len()],
            guesses: vec![0; self.0.len()],
            given_up: 0,
            pile: Pile::new(),
            notes: Notes::new(),
            chooser: Chooser::new(),
            nibbles: Nibbles::new(),
        };
        waves.search(&mut Sheet::new(), &mut Sheet::new());
        waves.into_settled()
    }
}

struct Waves<'a, P> {
    puzzles: &'a [&'a Digits],
    /// The puzzles that have been given a lane.
    started: usize,
    answers: Vec<Solutions>,
    /// The guesses made in each puzzle, or `BUDGET` once it is left to the caller.
    guesses: Vec<u16>,
    /// How many have been left.
    given_up: usize,
    pile: Pile,
    notes: Box<Notes<P>>,
    chooser: Box<Chooser<P>>,
    nibbles: Box<Nibbles<P>>,
}

/// Runs some code as a function of its own, compiled for the instructions of the plane `P`.
macro_rules! compiled {
    ($code:expr) => {
        P::compiled(
            #[inline(always)]
            || $code,
        )
    };
}

impl<P: Plane> Waves<'_, P> {
    fn search(&mut self, sheet: &mut Sheet<P>, other: &mut Sheet<P>) {
        while self.given_up <= FIRST_FEW + self.started / RARELY {
            let waiting = self.pile.puzzles.len();
            if waiting < P::LANES && self.started < self.puzzles.len() {
                let live = self.start(sheet);
                let unfinished = self.advance(sheet, live);
                if unfinished.count() < P::LANES - P::LANES / FEW_FINISHED {
                    self.pile_up(sheet, unfinished);
                } else {
                    self.branch(sheet, other, unfinished);
                }
            } else if waiting > 0 {
                let lanes = compiled!(self.pile.pop(sheet));
                self.branch(sheet, other, P::first(lanes));
            } else {
                return;
            }
        }
    }

    /// Fills a sheet with the next puzzles, and returns their lanes.
    fn start(&mut self, sheet: &mut Sheet<P>) -> P {
        let count = P::LANES.min(self.puzzles.len() - self.started);
        sheet.puzzles = std::array::from_fn(|lane| (self.started + lane.min(count - 1)) as u32);
        compiled!(self.nibbles.load(sheet, self.puzzles));
        self.started += count;
        P::first(count)
    }

    /// Guesses in each `live` lane, and follows both halves of each split as far as the pile.
    fn branch(&mut self, sheet: &mut Sheet<P>, other: &mut Sheet<P>, mut live: P) {
        compiled!(self.chooser.choose(sheet, &mut self.notes));
        let split = compiled!(self.chooser.split(sheet, other, live));

        let is_half_empty = live.words()[P::WORDS / 2..].iter().all(|&word| word == 0);
        if is_half_empty {
            compiled!(sheet.take_half_from(other));
            live = halves(live, split);
        } else {
            let unfinished = self.advance(other, split);
            self.pile_up(other, unfinished);
        }
        let unfinished = self.advance(sheet, live);
        self.pile_up(sheet, unfinished);
    }

    fn pile_up(&mut self, sheet: &Sheet<P>, kept: P) {
        if kept.count() > 0 {
            compiled!(self.pile.push(sheet, kept));
        }
    }

    /// Takes the `live` lanes of a sheet as far as deductions are worth it, and keeps their
    /// solutions. Returns the lanes that need a guess.
    fn advance(&mut self, sheet: &mut Sheet<P>, live: P) -> P {
        let (solved, open) = compiled!(deduce_in(sheet, &mut self.notes, live));
        if solved.count() > 0 {
            compiled!(self.keep_solutions(sheet, solved));
        }
        compiled!(self.within_budget(sheet, open))
    }

    #[inline(always)]
    fn keep_solutions(&mut self, sheet: &Sheet<P>, solved: P) {
        self.nibbles.unload(
            sheet,
            solved,
            #[inline(always)]
            |puzzle, digits| {
                let puzzle = puzzle as usize;
                if matches!(self.answers[puzzle], Solutions::None) {
                    self.answers[puzzle] = Solutions::One(digits);
                } else if self.guesses[puzzle] < BUDGET {
                    self.guesses[puzzle] = BUDGET;
                    self.given_up += 1;
                }
            },
        );
    }

    /// Counts a guess for each `open` lane, and returns those whose puzzles are not yet given up.
    #[inline(always)]
    fn within_budget(&mut self, sheet: &Sheet<P>, open: P) -> P {
        let mut kept = open;
        open.for_each_lane(|lane| {
            let guesses = &mut self.guesses[sheet.puzzles[lane] as usize];
            if *guesses < BUDGET {
                *guesses += 1;
                self.given_up += usize::from(*guesses == BUDGET);
            } else {
                kept.words_mut()[lane / 64] ^= 1 << (lane % 64);
            }
        });
        kept
    }

    fn into_settled(mut self) -> Settled {
        for puzzle in self.pile.puzzles {
            self.guesses[puzzle as usize] = BUDGET;
        }
        let is_left = |&puzzle: &usize| puzzle >= self.started || self.guesses[puzzle] == BUDGET;
        Settled { left: (0..self.puzzles.len()).filter(is_left).collect(), answers: self.answers }
    }
}

/// Makes passes until few `live` lanes are still moving. Returns the solved lanes and the open ones.
#[inline(always)]
fn deduce_in<P: Plane>(sheet: &mut Sheet<P>, notes: &mut Notes<P>, mut live: P) -> (P, P) {
    notes.take(sheet);
    let few = live.count() / FEW_MOVING;
    loop {
        let Report { alive, open, moved } = deduce::pass(sheet, notes);
        live &= alive;
        if (live & open & moved).count() <= few {
            return (live.without(open), live & open);
        }
    }
}
