//! Uniqueness: patterns that could be filled in two ways, and so cannot be all that their cells
//! have.
//!
//! The finders only find the pattern. Then one of its cells' *extra* candidates must be true, and
//! the well-known types are things that can follow from that.

use crate::grid::{Candidate, Cell, CellSet, DigitSet, House};
use crate::logic::find::found::{Found, Shape};
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof, Technique};

/// Longer loops are too rare to be worth the search.
const LONGEST_LOOP: usize = 12;

struct Pattern<'a> {
    position: &'a Position,
    cells: CellSet,
    /// The cells with extra candidates.
    roof: CellSet,
    /// The two digits that each cell has in the pattern.
    digits: &'a dyn Fn(Cell) -> DigitSet,
    technique: Technique,
}

impl Pattern<'_> {
    fn extras(&self, cell: Cell) -> DigitSet {
        self.position.candidates(cell) - (self.digits)(cell)
    }

    fn shape(&self, subset: CellSet) -> Shape {
        let (cells, roof, subset) = (self.cells.len(), self.roof.len(), subset.len());
        if self.technique == Technique::Bug {
            Shape::Grave { roof, subset }
        } else {
            Shape::Deadly { cells, subset }
        }
    }

    fn proof(&self, subset: CellSet, locked: Option<Constraint>, confined: &[Constraint]) -> Proof {
        let list = |digits: &dyn Fn(Cell) -> DigitSet| -> Vec<Candidate> {
            self.cells
                .iter()
                .flat_map(|cell| digits(cell).iter().map(move |digit| Candidate { cell, digit }))
                .collect()
        };
        let (pattern, absent) =
            list(self.digits).into_iter().partition(|&candidate| self.position.has(candidate));
        Proof::Deadly {
            pattern,
            extras: list(&|cell| self.extras(cell)),
            subset,
            locked,
            absent,
            confined: confined.to_vec(),
        }
    }

    fn conclude(&self, found: &mut Found) {
        let (position, technique, shape) =
            (self.position, self.technique, self.shape(CellSet::EMPTY));
        let extras: DigitSet = self.roof.iter().map(|cell| self.extras(cell)).collect();
        let plain = || self.proof(CellSet::EMPTY, None, &[]);
        if let Some(cell) = self.roof.only() {
            // Type 1: the one cell with extras takes one of them.
            return found.eliminate_as(
                technique,
                shape,
                position.candidates_in(self.roof, (self.digits)(cell)),
                plain,
            );
        }
        if let Some(digit) = extras.only() {
            // Types 2 and 5: the extras are all one digit, so it is in the roof.
            found.eliminate_as(
                technique,
                shape,
                position.candidates_in(self.roof.common_peers(), digit),
                plain,
            );
        }
        for house in self.roof.common_houses() {
            self.with_subsets(found, house, extras);
            // Type 4: one of two cells takes a locked digit, so the other must take an extra.
            let shared =
                self.roof.iter().fold(DigitSet::ALL, |shared, cell| shared & (self.digits)(cell));
            for digit in shared.iter().filter(|&digit| {
                self.roof.len() == 2 && position.places(digit) & house.cells() == self.roof
            }) {
                let gone = self.roof.iter().flat_map(|cell| {
                    position.candidates_in(cell.into(), (self.digits)(cell) - digit)
                });
                found.eliminate_as(technique, shape, gone, || {
                    self.proof(CellSet::EMPTY, Some(Constraint::House { house, digit }), &[])
                });
            }
        }
    }

    /// Type 3: the roof acts as one cell that has the extras, and joins a naked subset in its
    /// house.
    fn with_subsets(&self, found: &mut Found, house: House, extras: DigitSet) {
        let others = (self.position.blanks() & house.cells()) - self.roof;
        for subset in others.subsets() {
            let digits = extras | self.position.digits_in(subset);
            if digits.len() == subset.len() + 1 {
                let gone = self.position.candidates_in(others - subset, digits);
                found.eliminate_as(self.technique, self.shape(subset), gone, || {
                    self.proof(subset, None, &[])
                });
            }
        }
    }

    /// In a rectangle, what follows where one of its digits has no other place in some of its
    /// lines.
    fn with_confined_digit(&self, found: &mut Found, corners: [Cell; 4]) {
        let (position, digits, shape) =
            (self.position, (self.digits)(corners[0]), self.shape(CellSet::EMPTY));
        for digit in digits.iter() {
            let lines = |cell: Cell| {
                [0, 1].map(|kind| Constraint::House { house: cell.houses()[kind], digit })
            };
            let is_confined = |line: &Constraint| {
                position.open(*line) != 0
                    && position.members(*line).all(|place| self.cells.contains(place.cell))
            };
            for (corner, opposite) in corners.into_iter().zip(corners.into_iter().rev()) {
                if self.roof.contains(opposite) || !lines(corner).iter().all(is_confined) {
                    continue;
                }
                let gone = position.candidates_in(corner.into(), digits - digit);
                found.eliminate_as(Technique::HiddenRectangle, shape, gone, || {
                    self.proof(CellSet::EMPTY, None, &lines(corner))
                });
                // Type 6: the digit is an X-wing, and in the roof it would leave no room for an
                // extra.
                if corner < opposite
                    && self.roof == self.cells - corner - opposite
                    && lines(opposite).iter().all(is_confined)
                {
                    let proof = || {
                        self.proof(CellSet::EMPTY, None, &[lines(corner), lines(opposite)].concat())
                    };
                    found.eliminate_as(
                        self.technique,
                        shape,
                        position.candidates_in(self.roof, digit),
                        proof,
                    );
                }
            }
        }
    }
}

/// Rectangles of every type. Where the givens alone have one solution, a corner may be filled or
/// have lost a digit.
pub fn rectangles(position: &Position, found: &mut Found) {
    let entry = |cell: Cell| position.entries.and_then(|entries| entries.get(cell));
    let options: [DigitSet; 81] = std::array::from_fn(|cell| {
        entry(Cell::at(cell)).map_or(position.candidates(Cell::at(cell)), DigitSet::from)
    });
    let pairs = || (0..9).flat_map(|one| (one + 1..9).map(move |other| (one, other)));
    for (top, bottom) in pairs() {
        // The corners lie in just two boxes.
        for (left, right) in
            pairs().filter(|(left, right)| (top / 3 == bottom / 3) != (left / 3 == right / 3))
        {
            let corners = [9 * top + left, 9 * top + right, 9 * bottom + left, 9 * bottom + right];
            let [a, b, c, d] = corners.map(|corner| options[corner]);
            for falling in (a & d).iter() {
                for rising in ((b & c) - falling).iter() {
                    let digits = DigitSet::from(falling) | rising;
                    let is_seen_again =
                        rising < falling && (a & d).contains(rising) && (b & c).contains(falling);
                    if !is_seen_again && [a, b, c, d].iter().any(|corner| corner.is_subset(digits))
                    {
                        rectangle(position, found, corners.map(Cell::at), digits);
                    }
                }
            }
        }
    }
}

fn rectangle(position: &Position, found: &mut Found, corners: [Cell; 4], digits: DigitSet) {
    let cells: CellSet = corners.into_iter().collect();
    let roof: CellSet =
        cells.iter().filter(|&cell| !position.candidates(cell).is_subset(digits)).collect();
    let is_whole = cells.iter().all(|cell| digits.is_subset(position.candidates(cell)));
    if roof.is_empty() || !is_whole && position.entries.is_none() {
        return;
    }
    let is_open = cells.is_subset(position.blanks());
    let technique =
        if is_open { Technique::UniqueRectangle } else { Technique::AvoidableRectangle };
    let pattern = Pattern { position, cells, roof, digits: &|_| digits, technique };
    pattern.conclude(found);
    if is_open && roof.len() > 1 {
        pattern.with_confined_digit(found, corners);
    }
}

/// Unique rectangles and loops: cells with the same two digits, two or none of them in each house.
pub fn loops(position: &Position, found: &mut Found) {
    let pairs = position.pairs();
    for start in pairs.iter() {
        let digits = position.candidates(start);
        let holders =
            digits.iter().fold(CellSet::ALL, |cells, digit| cells & position.places(digit));
        // A loop is found from the first of its cells that has no extras.
        let earlier: CellSet = (pairs & holders).iter().take_while(|&cell| cell < start).collect();
        let search = LoopSearch { position, digits, usable: holders - earlier, pairs };
        search.extend(found, [start.into(), CellSet::EMPTY]);
    }
}

struct LoopSearch<'a> {
    position: &'a Position,
    digits: DigitSet,
    usable: CellSet,
    pairs: CellSet,
}

impl LoopSearch<'_> {
    /// The loop's cells have two colours, one for each digit, and each house needs both or neither.
    fn extend(&self, found: &mut Found, colours: [CellSet; 2]) {
        let cells = colours[0] | colours[1];
        let roof = cells - self.pairs;
        let extras = || {
            roof.iter()
                .map(|cell| self.position.candidates(cell) - self.digits)
                .collect::<DigitSet>()
        };
        if cells.len() > LONGEST_LOOP || roof.len() > 2 && extras().len() > 1 {
            return;
        }
        let lone = |cell: Cell| {
            cell.houses()
                .into_iter()
                .find(|house| (cells & house.cells()).len() == 1)
                .map(|house| (cell, house))
        };
        let Some((cell, house)) = cells.iter().find_map(lone) else {
            let technique =
                if cells.len() == 4 { Technique::UniqueRectangle } else { Technique::UniqueLoop };
            return Pattern {
                position: self.position,
                cells,
                roof,
                digits: &|_| self.digits,
                technique,
            }
            .conclude(found);
        };
        let other = usize::from(colours[0].contains(cell));
        for next in ((self.usable & house.cells()) - cells)
            .iter()
            .filter(|next| (next.peers() & colours[other]).is_empty())
        {
            let mut colours = colours;
            colours[other] |= next;
            self.extend(found, colours);
        }
    }
}

/// A bivalue universal grave: but for a few extras, each cell has two digits and each digit two
/// places.
pub fn bug(position: &Position, found: &mut Found) {
    let (cells, pairs) = (position.blanks(), position.pairs());
    let roof = cells - pairs;
    // A pattern digit has two places in a house, and more only by the extras of other cells. So it
    // shows in a house where the cell is the only one with extras, and failing that, most likely in
    // one of the three.
    let mut bare = position.clone();
    for cell in roof.iter() {
        let own = cell.houses().into_iter().find(|house| (roof & house.cells()).len() == 1);
        let houses =
            cell.houses().into_iter().filter(move |&house| own.is_none_or(|own| own == house));
        for candidate in position.members(Constraint::Cell { cell }) {
            if houses
                .clone()
                .all(|house| (position.places(candidate.digit) & house.cells()).len() != 2)
            {
                bare.eliminate(candidate);
            }
        }
        if bare.candidates(cell).len() != 2 {
            return;
        }
    }
    if bare.pairs() == cells
        && bare.all_open().iter().all(|open| matches!(open.count_ones(), 0 | 2))
    {
        Pattern {
            position,
            cells,
            roof,
            digits: &|cell| bare.candidates(cell),
            technique: Technique::Bug,
        }
        .conclude(found);
    }
}
