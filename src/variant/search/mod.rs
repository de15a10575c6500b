//! The search for a variant's solutions: prune, guess a digit, and try the cell without it after.
//!
//! The size of the tree matters more than the speed of a node. So guesses go to the cells that have
//! been in the most conflicts of late, and have the fewest candidates.

mod engine;
pub mod model;
pub mod prune;
pub mod state;
pub mod sum;

use std::time::Instant;

use self::engine::Culprit;
pub use self::engine::Engine;
pub use self::model::at_fault;
use self::state::{Candidates, State};
use super::Values;
use super::Variant;
use super::spot::{Marks, Spot, Spots, digits, is_settled, lowest, mark};
use crate::random::Random;

/// Each conflict counts for this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.001;
/// What the size of its clues counts for in a cell, in conflicts, before there have been any.
const FIRST_BLAME: f32 = 30.0;
/// The first guesses matter most, and are made when least is known. So the search starts over after
/// this many, and again each time that it has made three times as many as before.
const FIRST_RUN: u64 = 100;

pub struct Search {
    engine: Engine,
    size: u8,
    cells: Vec<Spot>,
    houses: Vec<Vec<Spot>>,
    /// The cells of each pruner.
    scopes: Vec<Vec<Spot>>,
    /// The candidates before any guess, unless they conflict.
    root: Option<Candidates>,
    /// What is still to be tried: candidates, and a cell with the digits that it is to be left with.
    untried: Vec<(Candidates, Spot, Marks)>,
    blame: Box<[f32; 256]>,
    weight: f32,
    /// The guesses at which it is to start over. Once it has given a solution it never does, since it
    /// would give that one again.
    next_run: u64,
    /// Has the digits tried in a random order.
    pub random: Option<Random>,
    pub guesses: u64,
    /// The search stops at this many guesses, and at this time.
    pub most_guesses: u64,
    pub deadline: Option<Instant>,
    /// Whether it has stopped at one of those, so that there may be more solutions.
    pub was_cut_short: bool,
}

impl Search {
    pub fn new(puzzle: &Variant) -> Self {
        let engine = Engine::new(puzzle);
        let scopes: Vec<Vec<Spot>> =
            engine.pruners.iter().map(|own| own.cells().iter().collect()).collect();
        // Before there are conflicts, cells in small clues are the likeliest to lead to one.
        let mut blame = Box::new([0.0; 256]);
        for scope in &scopes {
            scope.iter().for_each(|spot| {
                blame[spot.index()] += FIRST_BLAME / (scope.len() * scope.len()) as f32
            });
        }
        let mut search = Self {
            engine,
            size: puzzle.shape.size,
            cells: puzzle.shape.spots().collect(),
            houses: puzzle.shape.houses().into_iter().map(|house| house.cells).collect(),
            scopes,
            root: None,
            untried: Vec::new(),
            blame,
            weight: 1.0,
            next_run: 0,
            random: None,
            guesses: 0,
            most_guesses: u64::MAX,
            deadline: None,
            was_cut_short: false,
        };
        search.start_at(&model::marked_candidates(puzzle, &puzzle.values));
        search
    }

    /// Starts again with other cells filled. What it has learned of where to guess is kept.
    pub fn start_from(&mut self, values: &Values) {
        self.start_at(&model::candidates(values));
    }

    fn start_at(&mut self, candidates: &Candidates) {
        self.root = None;
        if self.cells.iter().all(|spot| candidates[spot.index()] != 0) {
            self.engine.load(candidates, self.cells.iter().copied());
            self.root = self.engine.propagate().ok().map(|()| self.engine.board.candidates);
        }
        self.start_with(Spot::at(0, 0), Marks::MAX);
    }

    /// Starts again, for just the solutions that have one of these digits in a cell.
    pub fn start_with(&mut self, spot: Spot, marks: Marks) {
        self.untried.clear();
        self.next_run = self.guesses + FIRST_RUN;
        self.untried.extend(self.root.map(|root| (root, spot, marks)));
    }

    /// Goes on to the next solution, and leaves it on the board.
    fn advance(&mut self) -> bool {
        while let Some((candidates, mut spot, mut marks)) = self.untried.pop() {
            self.engine.restore(&candidates);
            while self.engine.board.keep(spot, marks).is_ok() {
                if let Err(culprit) = self.engine.propagate() {
                    self.take_note(culprit, spot);
                    break;
                }
                let Some(guess) = self.choose() else {
                    self.next_run = u64::MAX;
                    return true;
                };
                if self.guesses > self.next_run
                    && let Some(&(oldest, spot, _)) = self.untried.first()
                {
                    self.untried = vec![(oldest, spot, Marks::MAX)];
                    self.next_run = 3 * self.guesses;
                    break;
                }
                self.guesses += 1;
                let is_late = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
                if self.guesses > self.most_guesses || is_late() {
                    self.was_cut_short = true;
                    self.untried.clear();
                    return false;
                }
                (spot, marks) = guess;
                self.untried.push((self.engine.board.candidates, spot, !marks));
            }
        }
        false
    }

    fn take_note(&mut self, culprit: Culprit, guessed: Spot) {
        let pair;
        let cells: &[Spot] = match culprit {
            Culprit::Pruner(place) => &self.scopes[place],
            Culprit::Peers(one, other) => {
                pair = [one, other];
                &pair
            }
        };
        for spot in cells {
            self.blame[spot.index()] += self.weight / cells.len() as f32;
        }
        self.blame[guessed.index()] += self.weight;
        self.weight *= GROWTH;
        if self.weight > 1e20 {
            self.blame.iter_mut().for_each(|blame| *blame = *blame / self.weight + 1e-9);
            self.weight = 1.0;
        }
    }

    /// The open cell with the most blame for the square of its candidates, and the digits to try there.
    fn choose(&mut self) -> Option<(Spot, Marks)> {
        let (board, mut best) = (&self.engine.board, (0.0, None));
        for &spot in self.cells.iter().filter(|&&spot| !is_settled(board.get(spot))) {
            let worth = self.blame[spot.index()] / board.get(spot).count_ones().pow(2) as f32;
            if worth >= best.0 {
                best = (worth, Some(spot));
            }
        }
        let (spot, marks) = (best.1?, board.get(best.1?));
        let drawn = self.random.as_mut().and_then(|random| random.pick(digits(marks)));
        Some((spot, mark(drawn.unwrap_or_else(|| lowest(self.scarcest(spot, marks))))))
    }

    /// Those of a cell's digits that have just one other place in a house, or else all of them. If
    /// such a guess fails, that still fills a cell.
    fn scarcest(&self, spot: Spot, marks: Marks) -> Marks {
        for house in
            self.houses.iter().filter(|house| marks.count_ones() > 2 && house.contains(&spot))
        {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for own in house.iter().map(|&other| self.engine.board.get(other)) {
                (once, twice, thrice) = (once | own, twice | once & own, thrice | twice & own);
            }
            if marks & !thrice != 0 {
                return marks & !thrice;
            }
        }
        marks
    }

    /// Counts the solutions that are left, as far as `limit`.
    pub fn count_to(&mut self, limit: u64) -> u64 {
        let mut count = 0;
        while count < limit && self.advance() {
            count += 1;
        }
        count
    }

    /// For each cell in reading order, the digits that some solution puts there.
    pub fn candidates(&mut self) -> Vec<Marks> {
        let (mut seen, cells): (Candidates, Spots) = ([0; 256], self.cells.iter().collect());
        // Solutions that are drawn at random differ widely, and so each settles many questions.
        self.random = Some(Random::new(0, 0));
        for spot in cells.iter() {
            loop {
                self.start_with(spot, !seen[spot.index()]);
                if !self.advance() {
                    break;
                }
                seen =
                    std::array::from_fn(|index| seen[index] | self.engine.board.candidates[index]);
            }
            // What no solution has need never be tried again.
            self.root = self.root.filter(|_| !self.was_cut_short).and_then(|root| {
                self.engine.restore(&root);
                self.engine.board.keep(spot, seen[spot.index()]).ok()?;
                self.engine.propagate().ok().map(|()| self.engine.board.candidates)
            });
        }
        cells.iter().map(|spot| seen[spot.index()]).collect()
    }
}

impl Iterator for Search {
    type Item = Values;

    fn next(&mut self) -> Option<Values> {
        self.advance().then(|| {
            Values::of(
                self.size,
                self.cells.iter().map(|&spot| lowest(self.engine.board.get(spot))),
            )
        })
    }
}
