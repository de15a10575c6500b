//! Where to guess. The size of the tree matters more than the speed of a pass, so guesses go to the cells
//! that have been in the most conflicts of late, and have the fewest candidates.

use super::digits::{Census, Digits};
use super::lanes_of;
use super::pass::{Board, Branches};
use super::plan::{Constraint, Plan};
use crate::search::vector::{LANES, LaneSet, Vector};
use crate::variant::{Marks, Spot};

/// Each conflict counts for this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.003;
/// What the size of its clues counts for in a cell, in conflicts, before there have been any.
const FIRST_BLAME: f32 = 30.0;
/// A score is a logarithm of blame, in which this much stands for a factor of two.
const DOUBLING: u16 = 16;
/// What a third, a fourth, a fifth and a sixth candidate each cost a cell's score. Together they divide its
/// blame by the square of their number.
const COSTS: [u16; 4] = [19, 13, 10, 14];
/// What a guess costs that is between two places of a digit, and not two digits of a cell.
const COST_BY_PLACE: u16 = 8;

/// How often each cell has been in a conflict, which all the lanes share.
#[derive(Clone)]
pub struct Blame {
    of_cells: Box<[f32; 256]>,
    /// What the next conflict counts for.
    weight: f32,
}

/// The digits of a cell from which one is to be tried.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: Spot,
    pub digits: Marks,
}

impl Blame {
    pub fn new() -> Self {
        Self { of_cells: Box::new([1e-3; 256]), weight: 1.0 }
    }

    /// Before there are conflicts, cells in small clues are the likeliest to lead to one.
    pub fn expect(&mut self, constraints: &[Constraint]) {
        for constraint in
            constraints.iter().filter(|constraint| !matches!(constraint, Constraint::Same(..)))
        {
            let [cells, _] = constraint.scope();
            for cell in cells {
                self.of_cells[cell.index()] +=
                    self.weight * FIRST_BLAME / cells.len().pow(2) as f32;
            }
        }
    }

    /// Takes note of a dead end, which came after a guess in some cell.
    #[inline(always)]
    pub fn add(&mut self, culprit: Option<&Constraint>, guessed: Spot) {
        if let Some([cells, _]) = culprit.map(Constraint::scope) {
            let share = self.weight / cells.len() as f32;
            for cell in cells {
                self.of_cells[cell.index()] += share;
            }
        }

        self.of_cells[guessed.index()] += self.weight;

        self.weight *= GROWTH;
        if self.weight > 1e20 {
            for blame in self.of_cells.iter_mut() {
                *blame = *blame / self.weight + 1e-9;
            }
            self.weight = 1.0;
        }
    }

    /// The exponent of a float, with the first bits of its fraction, is nearly its logarithm.
    #[inline(always)]
    fn score(&self, cell: Spot) -> u16 {
        (self.of_cells[cell.index()].to_bits() >> (23 - DOUBLING.ilog2())) as u16
    }

    /// The guess for each of the `stuck` lanes.
    #[inline(always)]
    pub fn choose<V: Vector>(
        &self,
        branches: &mut Branches<V>,
        plan: &Plan,
        stuck: LaneSet,
    ) -> [Guess; LANES] {
        let Branches { board, spare: scarce, .. } = branches;
        for &cell in &plan.cells {
            scarce[cell] = V::ZERO;
        }

        for house in plan.houses() {
            match <&[Spot; 9]>::try_from(house) {
                Ok(nine) => note_scarce_digits(board, nine, scarce),
                Err(_) => note_scarce_digits(board, house, scarce),
            }
        }

        let mut best = Choice::NONE;
        for &cell in &plan.cells {
            let mut rest = board[cell].without_lowest();
            let is_open = !rest.is_zero();
            let mut cost = V::ZERO;
            for more in COSTS {
                rest = rest.without_lowest();
                cost = cost + (V::of(more) & !rest.is_zero());
            }

            // A digit with two places in a house is nearly as good a guess as a cell with two digits.
            let scarce = scarce[cell] & board[cell];
            let is_by_place = !scarce.is_zero() & !cost.is_zero();
            cost = cost.min(V::of(COST_BY_PLACE) | !is_by_place);
            best.offer(
                (V::of(self.score(cell)) - cost) & is_open,
                cell,
                scarce & is_by_place | board[cell] & !is_by_place,
            );
        }

        let mut guesses = [Guess { cell: Spot::at(0, 0), digits: 0 }; LANES];
        for lane in lanes_of(stuck) {
            guesses[lane] = Guess {
                cell: Spot::with_index(best.cells.words()[lane] as u8),
                digits: best.digits.words()[lane],
            };
        }

        guesses
    }
}

/// Adds to each cell of a house the digits that have just two places there.
#[inline(always)]
fn note_scarce_digits<V: Vector>(board: &Board<V>, house: &[Spot], scarce: &mut Board<V>) {
    let mut census = Census::EMPTY;
    let mut thrice = V::ZERO;
    for &cell in house {
        thrice |= census.twice & board[cell];
        census.add(board[cell]);
    }
    for &cell in house {
        scarce[cell] |= census.twice & !thrice;
    }
}

/// The best guess so far in each lane.
struct Choice<V> {
    scores: V,
    cells: V,
    digits: V,
}

impl<V: Vector> Choice<V> {
    const NONE: Self = Self { scores: V::ZERO, cells: V::ZERO, digits: V::ZERO };

    #[inline(always)]
    fn offer(&mut self, scores: V, cell: Spot, digits: V) {
        let is_better = scores.exceeds(self.scores);
        self.scores = self.scores.max(scores);
        self.cells = V::of(cell.index() as u16) & is_better | self.cells & !is_better;
        self.digits = digits & is_better | self.digits & !is_better;
    }
}
