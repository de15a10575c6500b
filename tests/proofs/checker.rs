//! An independent checker of steps. It reads their JSON, uses nothing from the library, and knows only
//! the rules of Sudoku. It never learns the solution: it confirms that a conclusion *follows*.

use std::collections::BTreeSet;

use serde_json::Value;

/// A cell from 0 to 80, and a digit.
pub type Candidate = (usize, u64);
pub type Candidates = BTreeSet<Candidate>;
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

/// The names of a cell's houses.
pub fn houses(cell: usize) -> [(&'static str, usize); 3] {
    [("row", cell / 9 + 1), ("column", cell % 9 + 1), ("box", cell / 27 * 3 + cell % 9 / 3 + 1)]
}

/// Whether two different candidates cannot both be true.
pub fn clash(one: Candidate, other: Candidate) -> bool {
    let share_a_house = houses(one.0).iter().zip(houses(other.0)).any(|(a, b)| *a == b);
    one != other && (one.0 == other.0 || one.1 == other.1 && share_a_house)
}

/// The candidates that remain.
#[derive(Clone)]
pub struct Position(pub Candidates);

impl Position {
    pub fn new(puzzle: &str) -> Self {
        let mut position = Self((0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).collect());
        for (cell, symbol) in puzzle.chars().enumerate() {
            symbol.to_digit(10).into_iter().for_each(|digit| position.place((cell, digit.into())));
        }
        position
    }

    pub fn apply(&mut self, step: &Value) {
        self.0 = &self.0 - &candidates(&step["eliminations"]);
        candidates(&step["placements"]).into_iter().for_each(|placed| self.place(placed));
    }

    fn place(&mut self, placed: Candidate) {
        self.0.retain(|&other| other != placed && !clash(other, placed));
    }

    pub fn in_cell(&self, cell: usize) -> Candidates {
        self.0.range((cell, 1)..=(cell, 9)).copied().collect()
    }

    /// The candidates of a constraint, of which exactly one is true. One that is already met has none.
    pub fn within(&self, constraint: &Value) -> Verdict<Candidates> {
        let members: Candidates = match constraint["house"].as_str().and_then(|house| house.split_once(' ')) {
            None => self.in_cell(cell(constraint.get("cell").ok_or("no constraint is named")?)),
            Some((kind, number)) => {
                let (house, digit) = ((kind, number.parse().unwrap()), constraint["digit"].as_u64().unwrap());
                let cells = (0..81).filter(|&cell| houses(cell).contains(&house));
                cells.map(|cell| (cell, digit)).filter(|candidate| self.0.contains(candidate)).collect()
            }
        };
        require(!members.is_empty(), "the constraint is already met").map(|()| members)
    }
}

/// Whether one candidate can be taken from each of `needs` so that none clashes with another, or with `chosen`.
fn can_choose(needs: &[Candidates], chosen: &mut Vec<Candidate>) -> bool {
    let Some((need, rest)) = needs.split_first() else { return true };
    need.iter().any(|&option| {
        let fits = chosen.iter().all(|&other| !clash(option, other));
        chosen.push(option);
        let works = fits && can_choose(rest, chosen);
        chosen.pop();
        works
    })
}

/// Checks that no elimination can be true, nor any placement false, while each of `needs` has a true candidate.
fn follows_from(needs: &[Candidates], step: &Value) -> Verdict {
    require(needs.len() <= 8, "that is a search, not a pattern")?;
    for gone in candidates(&step["eliminations"]) {
        require(!can_choose(needs, &mut vec![gone]), "the pattern allows an eliminated candidate")?;
    }
    for placed in candidates(&step["placements"]) {
        let without: Vec<Candidates> = needs.iter().map(|need| need - &[placed].into()).collect();
        require(!can_choose(&without, &mut Vec::new()), "the pattern does not need the placed digit")?;
    }
    Ok(())
}

/// Checks one step. `unique` says that the puzzle is known to have one solution.
pub fn check(position: &Position, step: &Value, unique: bool) -> Verdict {
    let effects = &candidates(&step["placements"]) | &candidates(&step["eliminations"]);
    require(!effects.is_empty() && effects.is_subset(&position.0), "the step does nothing, or acts on what is gone")?;
    let proof = &step["proof"];
    let in_cells = |cells: &Value| list(cells).iter().map(|name| position.in_cell(cell(name))).collect::<Vec<_>>();
    let optional = |constraint: &Value| (!constraint.is_null()).then(|| position.within(constraint)).transpose();
    let needs: Vec<Candidates> = match proof["kind"].as_str().unwrap() {
        "single" => vec![position.within(&proof["within"])?],
        "cover" => {
            let sets = |side: &Value| {
                list(side).iter().map(|constraint| position.within(constraint)).collect::<Verdict<Vec<_>>>()
            };
            let (base, cover) = (sets(&proof["base"])?, sets(&proof["cover"])?);
            let is_covered = base.iter().flatten().all(|candidate| cover.iter().any(|set| set.contains(candidate)));
            require(base.len() == cover.len() && is_covered, "the cover does not cover the base")?;
            base.into_iter().chain(optional(&proof["single"])?).collect()
        }
        "wing" => [vec![position.in_cell(cell(&proof["pair"]))], in_cells(&proof["set"])].concat(),
        "exclusion" => [in_cells(&proof["pair"]), in_cells(&proof["excluders"])].concat(),
        "deadly" => {
            require(unique, "a uniqueness step needs a puzzle with one solution")?;
            let extras = escapes(position, &candidates(&proof["pattern"]))?;
            require(extras == candidates(&proof["extras"]), "the extras are not those of the pattern")?;
            [vec![extras], in_cells(&proof["subset"]), optional(&proof["locked"])?.into_iter().collect()].concat()
        }
        "chain" | "contradiction" | "cases" => return crate::links::check(position, step),
        other => return Err(format!("{other} is no proof")),
    };
    require(needs.iter().all(|need| !need.is_empty()), "the pattern uses a filled cell")?;
    follows_from(&needs, step)
}

/// The candidates of which one must be true, lest the pattern's cells could all swap their two digits.
fn escapes(position: &Position, pattern: &Candidates) -> Verdict<Candidates> {
    require(!pattern.is_empty() && pattern.is_subset(&position.0), "the pattern is not in the position")?;
    for &(cell, digit) in pattern {
        require(pattern.iter().filter(|other| other.0 == cell).count() == 2, "a cell has not two digits")?;
        for house in houses(cell) {
            let places = pattern.iter().filter(|other| other.1 == digit && houses(other.0).contains(&house));
            require(places.count() == 2, "a digit has not two places in a house")?;
        }
    }
    Ok(pattern.iter().flat_map(|&(cell, _)| position.in_cell(cell)).filter(|other| !pattern.contains(other)).collect())
}
