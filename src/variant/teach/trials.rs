//! Pruning one position until nothing more follows, which shows quickly what suppositions fail, and how soon.

use crate::grid::Order;
use crate::variant::search::model::{Model, Pruner};
use crate::variant::search::prune;
use crate::variant::search::state::{Candidates, Outcome, State};
use crate::variant::spot::{Marks, Spot, Spots, is_settled};
use crate::variant::{Variant, implied};

/// A remainder of the rule of 45 with more cells than this seldom prunes, and slows every node.
const MOST_IMPLIED_CELLS: usize = 6;
/// The words of the set of pruners that are waiting to run. Beyond 256, neighbours share a bit.
const WORDS: usize = 4;

pub struct Engine {
    /// The cheapest and most telling come first, and run first.
    pruners: Vec<Pruner>,
    /// How many pruners share each bit.
    per_bit: usize,
    pub board: Board,
    scratch: Vec<u8>,
    /// How many pruners have run.
    pub work: u64,
}

/// The candidates, and what must be looked at again because they have changed.
pub struct Board {
    pub candidates: Candidates,
    peers: Box<[Spots; 256]>,
    /// For each cell, the pruners that look at it.
    watchers: Box<[[u64; WORDS]; 256]>,
    waiting: [u64; WORDS],
    /// Cells that have just been settled, whose peers have yet to lose their digit.
    settled: Vec<Spot>,
}

impl State for Board {
    #[inline(always)]
    fn get(&self, spot: Spot) -> Marks {
        self.candidates[spot.index()]
    }

    #[inline(always)]
    fn set(&mut self, spot: Spot, marks: Marks) {
        self.candidates[spot.index()] = marks;
        self.waiting =
            std::array::from_fn(|word| self.waiting[word] | self.watchers[spot.index()][word]);
        if is_settled(marks) {
            self.settled.push(spot);
        }
    }

    #[inline(always)]
    fn peers(&self, spot: Spot) -> &Spots {
        &self.peers[spot.index()]
    }
}

impl Engine {
    pub fn new(puzzle: &Variant) -> Self {
        let model = Model::of(puzzle);
        let remainders = model
            .remainders(&puzzle.shape, MOST_IMPLIED_CELLS)
            .into_iter()
            .map(|(_, pruner)| pruner);
        let all = puzzle.shape.all_digits();
        let houses = model.houses.iter().map(|house| Pruner::Holds(house.cells.clone(), all));
        let mut pruners: Vec<Pruner> =
            model.clues.into_iter().map(|(_, pruner)| pruner).chain(houses).collect();
        let leftovers = implied::leftovers(&puzzle.shape, &model.houses)
            .into_iter()
            .map(|own| (own.inside, own.outside));
        let same = overlaps(&pruners, all).into_iter().chain(leftovers);
        pruners.extend(remainders);
        pruners.extend(
            same.map(|(one, other)| Pruner::Same(one.iter().collect(), other.iter().collect())),
        );
        pruners.order_by_key(|pruner| match pruner {
            Pruner::Allowed(..) | Pruner::Pair(..) => 0,
            Pruner::Sets(cells, _) if cells.len() <= 3 => 1,
            Pruner::Holds(..) => 2,
            Pruner::Sets(..) => 3,
            Pruner::Sum(_) => 4,
            Pruner::Same(..) => 5,
            Pruner::Walk(_) | Pruner::Either(_) => 6,
        });

        let per_bit = pruners.len().div_ceil(64 * WORDS);
        let mut watchers = Box::new([[0; WORDS]; 256]);
        for (place, pruner) in pruners.iter().enumerate() {
            for spot in pruner.cells().iter() {
                watchers[spot.index()][place / per_bit / 64] |= 1 << (place / per_bit % 64);
            }
        }

        let board = Board {
            candidates: [0; 256],
            peers: model.peers,
            watchers,
            waiting: [0; WORDS],
            settled: Vec::new(),
        };
        Self { pruners, per_bit, board, scratch: Vec::new(), work: 0 }
    }

    /// Starts from candidates that nothing has looked at yet.
    pub fn load(&mut self, candidates: &Candidates, cells: impl Iterator<Item = Spot>) {
        self.restore(candidates);
        for spot in cells {
            self.board.set(spot, candidates[spot.index()]);
        }

        // A pruner with no cells is woken by none, and may still be false.
        for bit in 0..self.pruners.len().div_ceil(self.per_bit) {
            self.board.waiting[bit / 64] |= 1 << (bit % 64);
        }
    }

    /// Goes back to candidates from which nothing more followed.
    #[inline]
    pub fn restore(&mut self, candidates: &Candidates) {
        (self.board.candidates, self.board.waiting) = (*candidates, [0; WORDS]);
        self.board.settled.clear();
    }

    pub fn propagate(&mut self) -> Outcome {
        let board = &mut self.board;
        loop {
            while let Some(spot) = board.settled.pop() {
                let others = !board.get(spot);
                for peer in board.peers(spot).iter() {
                    board.keep(peer, others)?;
                }
            }
            let Some(word) = board.waiting.iter().position(|&word| word != 0) else {
                return Ok(());
            };
            let first = (64 * word + board.waiting[word].trailing_zeros() as usize) * self.per_bit;
            board.waiting[word] &= board.waiting[word] - 1;
            for place in first..self.pruners.len().min(first + self.per_bit) {
                self.work += 1;
                run(&self.pruners[place], board, &mut self.scratch)?;
                // Most pruners leave nothing that a second run of theirs would find.
                if self.per_bit == 1
                    && !matches!(
                        self.pruners[place],
                        Pruner::Sum(_) | Pruner::Holds(..) | Pruner::Same(..) | Pruner::Either(_)
                    )
                {
                    board.waiting[word] &= !(1 << (place % 64));
                }
            }
        }
    }
}

#[inline(always)]
fn run(pruner: &Pruner, board: &mut Board, scratch: &mut Vec<u8>) -> Outcome {
    match pruner.prune(board, scratch)? {
        0 => Ok(()),
        needed => prune::point(board, pruner.holders(), needed),
    }
}

/// For each two houses that share several cells, the rest of each. Those hold the same digits.
fn overlaps(pruners: &[Pruner], all: Marks) -> Vec<(Spots, Spots)> {
    let is_house = |own: &&Pruner| matches!(own, Pruner::Holds(cells, needed) if *needed == all && cells.len() == all.count_ones() as usize);
    let houses: Vec<Spots> = pruners.iter().filter(is_house).map(Pruner::cells).collect();
    let mut found = Vec::new();
    for (place, &one) in houses.iter().enumerate() {
        for &other in
            houses[..place].iter().filter(|&&other| !(one & other).is_empty() && other != one)
        {
            found.extend(((one & other).len() > 1).then_some((one - other, other - one)));
        }
    }
    found
}
