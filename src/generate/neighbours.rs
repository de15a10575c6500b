//! The puzzles that differ from one by a clue or two.

use xxhash_rust::xxh3::xxh3_64;

use crate::grid::{Candidate, Cell, CellSet, DigitSet, Digits, Grid};
use crate::random::Random;
use crate::search::{self, HowMany, Solutions};

/// Clues tried for each gap at a time: enough to fill the lanes, and few enough to learn from.
const TRIED_AT_ONCE: usize = 12;

/// A grid that lacks one clue, and the clues that might be it.
pub struct Gap {
    grid: Digits,
    options: Vec<Candidate>,
}

impl Gap {
    fn new(grid: Digits, cells: CellSet, random: &mut Random) -> Self {
        let marks = Grid::from(grid);
        let of_cell =
            |cell: Cell| marks.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
        let mut options: Vec<Candidate> = cells.iter().flat_map(of_cell).collect();
        random.shuffle(&mut options);
        Self { grid, options }
    }

    /// Each way to give up one clue for any other.
    pub fn every_swap(puzzle: &Digits, random: &mut Random) -> Vec<Self> {
        puzzle
            .filled()
            .iter()
            .map(|cell| Self::new(puzzle.without(cell.into()), CellSet::ALL, random))
            .collect()
    }

    /// Some clues are cleared, and all of `filled` but one take random digits.
    pub fn random(
        puzzle: &Digits,
        cleared: CellSet,
        filled: CellSet,
        random: &mut Random,
    ) -> Option<Self> {
        let (mut grid, last) = (puzzle.without(cleared), random.pick(filled.iter())?);
        for cell in (filled - last).iter() {
            let seen: DigitSet = cell.peers().iter().filter_map(|peer| grid.get(peer)).collect();
            grid.set(cell, Some(random.pick((DigitSet::ALL - seen).iter())?));
        }
        Some(Self::new(grid, last.into(), random))
    }

    /// Other digits for one or two of the clues.
    pub fn new_digits(puzzle: &Digits, random: &mut Random) -> Option<Self> {
        let cells: CellSet = (0..2).filter_map(|_| random.pick(puzzle.filled().iter())).collect();
        Self::random(puzzle, cells, cells, random)
    }

    /// The grid with each of the clues.
    pub fn fillings(&self) -> impl Iterator<Item = Digits> {
        self.options.iter().map(|&clue| self.with(clue))
    }

    fn with(&self, Candidate { cell, digit }: Candidate) -> Digits {
        let mut grid = self.grid;
        grid.set(cell, Some(digit));
        grid
    }
}

/// The solutions met so far of one gap's grid. A clue that two of them share is not worth trying.
struct Witnesses {
    /// For each clue, a hash of the first solution that had it.
    first: [u64; Candidate::COUNT],
    is_shared: [bool; Candidate::COUNT],
}

impl Witnesses {
    fn add(&mut self, solution: &Digits) {
        let hash = xxh3_64(solution.values()) | 1;
        for (cell, &value) in solution.values().iter().enumerate() {
            let clue = 9 * cell + usize::from(value) - 1;
            self.is_shared[clue] |= self.first[clue] != 0 && self.first[clue] != hash;
            self.first[clue] = hash;
        }
    }
}

/// Every way to fill each gap that leaves one solution. The order does not depend on which
/// solutions search meets.
pub fn proper_fillings(gaps: &[Gap]) -> Vec<Digits> {
    let none = || Witnesses { first: [0; Candidate::COUNT], is_shared: [false; Candidate::COUNT] };
    let mut known: Vec<(Witnesses, usize)> = gaps.iter().map(|_| (none(), 0)).collect();
    let mut proper = Vec::new();
    loop {
        let (mut origins, mut trials) = (Vec::new(), Vec::new());
        for (place, (gap, (witnesses, tried))) in gaps.iter().zip(&mut known).enumerate() {
            let untried = gap.options.iter().enumerate().skip(*tried);
            for (option, &clue) in
                untried.filter(|(_, clue)| !witnesses.is_shared[clue.index()]).take(TRIED_AT_ONCE)
            {
                origins.push((place, option));
                trials.push(gap.with(clue));
                *tried = option + 1;
            }
        }
        if trials.is_empty() {
            proper.sort_unstable();
            return proper.into_iter().map(|(_, puzzle)| puzzle).collect();
        }
        for ((origin, trial), solutions) in
            origins.into_iter().zip(&trials).zip(search::solve_all(&trials))
        {
            if let Solutions::One(solution) | Solutions::Many(solution) = &solutions {
                known[origin.0].0.add(solution);
            }
            proper.extend(solutions.unique().map(|_| (origin, *trial)));
        }
    }
}

/// Each puzzle less spare orbits, taken in order until none is spare or only `fewest` clues are
/// left.
pub fn without_spares(mut puzzles: Vec<Digits>, orbits: &[CellSet], fewest: usize) -> Vec<Digits> {
    let mut done = Vec::new();
    while !puzzles.is_empty() {
        let less_one = |puzzle: &Digits| -> Vec<Digits> {
            let clues = puzzle.filled();
            let usable = orbits
                .iter()
                .filter(|orbit| orbit.is_subset(clues) && clues.len() - orbit.len() >= fewest);
            usable.map(|&orbit| puzzle.without(orbit)).collect()
        };
        let trials: Vec<Vec<Digits>> = puzzles.iter().map(less_one).collect();
        let mut answers = search::how_many(trials.iter().flatten().collect::<Vec<_>>()).into_iter();
        for (puzzle, trials) in std::mem::take(&mut puzzles).into_iter().zip(trials) {
            let proper = trials
                .into_iter()
                .zip(answers.by_ref())
                .filter(|(_, answer)| *answer == HowMany::One);
            match proper.last() {
                Some((smaller, _)) => puzzles.push(smaller),
                None => done.push(puzzle),
            }
        }
    }
    done
}
