//! The rules of Sudoku, and reading them from JSON.

use std::collections::BTreeSet;

use serde_json::Value;

/// A cell from 0 to 80, and a digit.
pub type Candidate = (usize, u64);
pub type Candidates = BTreeSet<Candidate>;
pub type Cells = BTreeSet<usize>;
pub type Digits = BTreeSet<u64>;
pub type Verdict<T = ()> = Result<T, String>;

pub fn require(holds: bool, what: &str) -> Verdict {
    if holds { Ok(()) } else { Err(what.to_owned()) }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn cell(value: &Value) -> usize {
    let name = value.as_str().unwrap().as_bytes();
    9 * usize::from(name[1] - b'1') + usize::from(name[3] - b'1')
}

pub fn candidates(value: &Value) -> Candidates {
    list(value).iter().map(|item| (cell(&item["cell"]), item["digit"].as_u64().unwrap())).collect()
}

pub fn cells(value: &Value) -> Cells {
    list(value).iter().map(cell).collect()
}

pub fn digits(value: &Value) -> Digits {
    list(value).iter().filter_map(Value::as_u64).collect()
}

pub fn cells_of(candidates: &Candidates) -> Cells {
    candidates.iter().map(|candidate| candidate.0).collect()
}

pub fn digits_of(candidates: &Candidates) -> Digits {
    candidates.iter().map(|candidate| candidate.1).collect()
}

pub fn of_digit(candidates: &Candidates, digit: u64) -> Candidates {
    candidates.iter().copied().filter(|candidate| candidate.1 == digit).collect()
}

pub fn share_a_house(cells: &Cells) -> bool {
    (0..3).any(|kind| {
        cells.iter().map(|&cell| houses(cell)[kind]).collect::<BTreeSet<_>>().len() == 1
    })
}

/// Whether a candidate is false if any of `others` is true.
pub fn clashes_with_all(candidate: Candidate, others: &Candidates) -> bool {
    !others.is_empty() && others.iter().all(|&other| clash(candidate, other))
}

/// The names of a cell's houses.
pub fn houses(cell: usize) -> [(&'static str, usize); 3] {
    [("row", cell / 9 + 1), ("column", cell % 9 + 1), ("box", cell / 27 * 3 + cell % 9 / 3 + 1)]
}

/// Whether two different candidates cannot both be true.
pub fn clash(one: Candidate, other: Candidate) -> bool {
    let share_a_house = houses(one.0).iter().zip(houses(other.0)).any(|(a, b)| *a == b);
    one != other && (one.0 == other.0 || one.1 == other.1 && share_a_house)
}

/// What is known to have exactly one solution.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Unique {
    Nothing,
    Position,
    Givens,
}

#[derive(Clone)]
pub struct Position {
    /// The candidates that remain.
    pub open: Candidates,
    /// The digits that steps have placed.
    pub entries: Candidates,
}

impl Position {
    pub fn new(puzzle: &str) -> Self {
        let open = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).collect();
        let mut position = Self { open, entries: Candidates::new() };
        for (cell, symbol) in puzzle.chars().enumerate() {
            if let Some(digit) = symbol.to_digit(10) {
                position.place((cell, digit.into()));
            }
        }
        position
    }

    pub fn apply(&mut self, step: &Value) {
        *self = self.without(&candidates(&step["eliminations"]));
        for placed in candidates(&step["placements"]) {
            self.place(placed);
            self.entries.insert(placed);
        }
    }

    pub fn without(&self, gone: &Candidates) -> Self {
        Self { open: &self.open - gone, entries: self.entries.clone() }
    }

    fn place(&mut self, placed: Candidate) {
        self.open.retain(|&other| other != placed && !clash(other, placed));
    }

    pub fn in_cells(&self, cells: &Cells) -> Candidates {
        cells.iter().flat_map(|&cell| self.in_cell(cell)).collect()
    }

    /// The candidates of some cells of one house that have exactly these digits, one more than they
    /// are cells.
    pub fn almost_locked(&self, set: &Value, claimed: &Value) -> Verdict<Candidates> {
        let (set, members) = (cells(set), self.in_cells(&cells(set)));
        require(
            cells_of(&members) == set && share_a_house(&set),
            "the set is not empty cells of one house",
        )?;
        require(digits_of(&members) == digits(claimed), "those are not the set's digits")?;
        require(digits(claimed).len() == set.len() + 1, "the set is not almost locked")
            .map(|()| members)
    }

    pub fn in_cell(&self, cell: usize) -> Candidates {
        self.open.range((cell, 1)..=(cell, 9)).copied().collect()
    }

    /// The candidates of a constraint, of which exactly one is true. One that is already met has
    /// none.
    pub fn within(&self, constraint: &Value) -> Verdict<Candidates> {
        let members: Candidates =
            match constraint["house"].as_str().and_then(|house| house.split_once(' ')) {
                None => self.in_cell(cell(constraint.get("cell").ok_or("no constraint is named")?)),
                Some((kind, number)) => {
                    let (house, digit) =
                        ((kind, number.parse().unwrap()), constraint["digit"].as_u64().unwrap());
                    let cells = (0..81).filter(|&cell| houses(cell).contains(&house));
                    cells
                        .map(|cell| (cell, digit))
                        .filter(|candidate| self.open.contains(candidate))
                        .collect()
                }
            };
        require(!members.is_empty(), "the constraint is already met").map(|()| members)
    }
}

/// Whether one candidate can be taken from each of `needs` so that none clashes with another, or
/// with `chosen`.
pub fn can_choose(needs: &[Candidates], chosen: &mut Vec<Candidate>) -> bool {
    let Some((need, rest)) = needs.split_first() else { return true };
    need.iter().any(|&option| {
        let fits = chosen.iter().all(|&other| !clash(option, other));
        chosen.push(option);
        let works = fits && can_choose(rest, chosen);
        chosen.pop();
        works
    })
}
