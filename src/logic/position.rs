use super::constraint::{Constraint, MEMBERS, MEMBERSHIPS, slots};
use super::step::Step;
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, Digits, Grid, House};

/// The candidates of a grid, indexed in every way that a finder asks for them.
#[derive(Clone, Debug)]
pub struct Position {
    /// For each constraint, a bit for each of its candidates that remains. A met constraint has
    /// none.
    open: [u16; Constraint::COUNT],
    places: [CellSet; 9],
    /// The digits that are known not to be givens, if the givens alone have one solution.
    pub entries: Option<Digits>,
}

impl Position {
    pub fn new(grid: &Grid) -> Self {
        Self::of_places(grid.places())
    }

    pub fn of_places(places: [CellSet; 9]) -> Self {
        let mut open = [0; Constraint::COUNT];
        for digit in Digit::all() {
            for cell in places[digit.index()].iter() {
                for (constraint, bit) in MEMBERSHIPS[Candidate { cell, digit }.index()] {
                    open[usize::from(constraint)] |= bit;
                }
            }
        }
        Self { open, places, entries: None }
    }

    pub const fn all_places(&self) -> &[CellSet; 9] {
        &self.places
    }

    /// The number of candidates.
    pub fn count(&self) -> usize {
        self.places.iter().map(|places| places.len()).sum()
    }

    /// The candidates of some cells, together.
    pub fn digits_in(&self, cells: CellSet) -> DigitSet {
        cells.iter().map(|cell| self.candidates(cell)).collect()
    }

    /// The candidates that are false if this one is true.
    pub fn clashes(&self, Candidate { cell, digit }: Candidate) -> impl Iterator<Item = Candidate> {
        self.candidates_in(cell.peers(), digit)
            .chain(self.candidates_in(cell.into(), self.candidates(cell) - digit))
    }

    /// A bit for each slot of the constraint whose candidate remains.
    pub fn open(&self, constraint: Constraint) -> u16 {
        self.open[constraint.index()]
    }

    /// For each digit, a bit for each place that it has in a house.
    pub fn open_in(&self, house: House) -> &[u16; 9] {
        &self.open[81..].as_chunks().0[house.index()]
    }

    /// For every constraint by its index, a bit for each candidate that it has.
    pub fn all_open(&self) -> &[u16; Constraint::COUNT] {
        &self.open
    }

    /// The candidates that remain in a constraint.
    pub fn members(
        &self,
        constraint: Constraint,
    ) -> impl Iterator<Item = Candidate> + Clone + use<> {
        slots(self.open(constraint))
            .map(move |slot| Candidate::at(MEMBERS[constraint.index()][slot].into()))
    }

    pub fn candidates(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.open[cell.index()])
    }

    pub fn places(&self, digit: Digit) -> CellSet {
        self.places[digit.index()]
    }

    pub fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.candidates(cell).contains(digit)
    }

    /// The candidates for any of `digits` that remain in `cells`.
    pub fn candidates_in(
        &self,
        cells: CellSet,
        digits: impl Into<DigitSet>,
    ) -> impl Iterator<Item = Candidate> {
        digits.into().iter().flat_map(move |digit| {
            (self.places(digit) & cells).iter().map(move |cell| Candidate { cell, digit })
        })
    }

    /// The cells that have candidates.
    pub fn blanks(&self) -> CellSet {
        self.places.into_iter().collect()
    }

    /// The cells with exactly two candidates.
    pub fn pairs(&self) -> CellSet {
        let [_, two, three] =
            self.places.iter().fold([CellSet::EMPTY; 3], |[one, two, three], &places| {
                [one | places, two | (one & places), three | (two & places)]
            });
        two - three
    }

    pub fn eliminate(&mut self, candidate: Candidate) {
        self.places[candidate.digit.index()] -= candidate.cell;
        for (constraint, bit) in MEMBERSHIPS[candidate.index()] {
            self.open[usize::from(constraint)] &= !bit;
        }
    }

    pub fn place(&mut self, candidate: Candidate) {
        if let Some(entries) = &mut self.entries {
            entries.set(candidate.cell, Some(candidate.digit));
        }
        for (constraint, _) in MEMBERSHIPS[candidate.index()] {
            for member in self.members(Constraint::at(constraint.into())) {
                self.eliminate(member);
            }
        }
    }

    pub fn apply(&mut self, step: &Step) {
        for &candidate in &step.eliminations {
            self.eliminate(candidate);
        }
        for &candidate in &step.placements {
            self.place(candidate);
        }
    }
}
