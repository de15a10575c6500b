use super::constraint::{Constraint, MEMBERS, MEMBERSHIPS, slots};
use super::step::Step;
use crate::grid::{Candidate, Cell, CellSet, Digit, DigitSet, Grid};

/// The candidates of a grid, indexed in every way that a finder asks for them.
#[derive(Clone)]
pub struct Position {
    /// For each constraint, a bit for each of its candidates that remains. A met constraint has none.
    open: [u16; Constraint::COUNT],
    places: [CellSet; 9],
}

impl Position {
    pub fn new(grid: &Grid) -> Self {
        let mut position = Self { open: [0; Constraint::COUNT], places: [CellSet::EMPTY; 9] };
        for cell in Cell::all() {
            for digit in grid.candidates(cell).iter() {
                position.places[digit.index()] |= cell;
                for (constraint, bit) in MEMBERSHIPS[Candidate { cell, digit }.index()] {
                    position.open[usize::from(constraint)] |= bit;
                }
            }
        }
        position
    }

    /// A bit for each slot of the constraint whose candidate remains.
    pub fn open(&self, constraint: Constraint) -> u16 {
        self.open[constraint.index()]
    }

    /// The same for every constraint, by index.
    pub fn all_open(&self) -> &[u16; Constraint::COUNT] {
        &self.open
    }

    /// The candidates that remain in a constraint.
    pub fn members(&self, constraint: Constraint) -> impl Iterator<Item = Candidate> + Clone + use<> {
        slots(self.open(constraint)).map(move |slot| Candidate::at(MEMBERS[constraint.index()][slot].into()))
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
    pub fn candidates_in(&self, cells: CellSet, digits: impl Into<DigitSet>) -> impl Iterator<Item = Candidate> {
        digits
            .into()
            .iter()
            .flat_map(move |digit| (self.places(digit) & cells).iter().map(move |cell| Candidate { cell, digit }))
    }

    /// The cells that have candidates.
    pub fn blanks(&self) -> CellSet {
        self.places.into_iter().collect()
    }

    /// The cells with exactly two candidates.
    pub fn pairs(&self) -> CellSet {
        let [_, two, three] = self.places.iter().fold([CellSet::EMPTY; 3], |[one, two, three], &places| {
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
        for (constraint, _) in MEMBERSHIPS[candidate.index()] {
            self.members(Constraint::at(constraint.into())).for_each(|member| self.eliminate(member));
        }
    }

    pub fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&candidate| self.eliminate(candidate));
        step.placements.iter().for_each(|&candidate| self.place(candidate));
    }
}
