//! A puzzle's mechanisms in the form and the order in which a pass runs them.

use std::sync::Arc;

use super::sums::Sum;
use crate::grid::Order;
use crate::variant::automaton::Automaton;
use crate::variant::constraint::Table;
use crate::variant::implied;
use crate::variant::search::model::{Model, Pruner};
use crate::variant::{Marks, Shape, Spot, Spots};

/// A remainder of the rule of 45 with more cells than this seldom prunes, and slows every pass.
const MOST_IMPLIED_CELLS: usize = 6;

pub enum Constraint {
    /// Cells that hold every digit once.
    House(Vec<Spot>),
    /// Three classic boxes in a line: for each of its lines, the three cells that it has in each box.
    Band([[[Spot; 3]; 3]; 3]),
    /// Cells that hold each of some digits.
    Holds(Cage, Marks),
    /// Different cells whose digits are one of some sets.
    Sets(Cage, Arc<[Marks]>),
    /// The first cell is less than the second.
    Less([Spot; 2]),
    /// Two cells, and the table from each to the other.
    Pair([Spot; 2], Box<[Table; 2]>),
    Sum(Sum),
    Walk(Automaton),
    /// Two sets of cells that hold the same digits.
    Same(Vec<Spot>, Vec<Spot>),
    /// One that has no form for vectors, and so is run on each lane in turn.
    Scalar(Pruner),
}

/// Some cells, and the houses that share several of them.
pub struct Cage {
    pub cells: Vec<Spot>,
    pub meetings: Vec<Meeting>,
}

/// How a cage meets a house.
pub struct Meeting {
    /// The house's other cells.
    pub rest: Vec<Spot>,
    /// The cage's other cells.
    pub outside: Vec<Spot>,
}

pub struct Plan {
    shape: Shape,
    model: Model,
    pub cells: Vec<Spot>,
    /// The digits that each cell may have whatever the others do, where that is not all.
    pub allowed: Vec<(Spot, Marks)>,
    /// Each cell that has peers in no house of its own, with those.
    pub far_peers: Vec<(Spot, Vec<Spot>)>,
    /// The houses come first.
    pub constraints: Vec<Constraint>,
    pub houses: usize,
    /// Whether it has what the rules imply, too.
    pub is_thorough: bool,
}

impl Constraint {
    /// The cells that are to blame when it fails.
    #[inline]
    pub fn scope(&self) -> [&[Spot]; 2] {
        match self {
            Self::House(cells) | Self::Walk(Automaton { cells, .. }) => [cells, &[]],
            Self::Holds(cage, _) | Self::Sets(cage, _) => [&cage.cells, &[]],
            Self::Less(cells) | Self::Pair(cells, _) => [cells, &[]],
            Self::Sum(sum) => [&sum.cells, &[]],
            Self::Same(one, other) => [one, other],
            Self::Scalar(Pruner::Either(either)) => [&either.cells, &[]],
            Self::Band(_) | Self::Scalar(_) => [&[], &[]],
        }
    }
}

impl Plan {
    /// What the rules say outright. Most puzzles are solved by that before more would have been set up.
    pub fn of(shape: &Shape, mut model: Model) -> Self {
        let clues = std::mem::take(&mut model.clues);
        let constraints =
            model.houses.iter().map(|house| Constraint::House(house.cells.clone())).collect();
        let mut plan = Self {
            shape: shape.clone(),
            model,
            cells: shape.spots().collect(),
            allowed: Vec::new(),
            far_peers: Vec::new(),
            constraints,
            houses: 0,
            is_thorough: false,
        };

        for (_, pruner) in clues {
            plan.add(pruner);
        }

        // A thermometer passes its least digits up in one sweep, and its greatest down in the next.
        let rises = plan.constraints.iter().rev().filter_map(|constraint| match constraint {
            Constraint::Less(cells) => Some(Constraint::Less(*cells)),
            _ => None,
        });
        plan.constraints.extend(rises.collect::<Vec<_>>());
        plan.constraints.order_by_key(|constraint| !matches!(constraint, Constraint::House(_)));
        plan.houses = plan
            .constraints
            .partition_point(|constraint| matches!(constraint, Constraint::House(_)));
        plan.find_far_peers();
        plan
    }

    pub const fn all_digits(&self) -> Marks {
        self.shape.all_digits()
    }

    pub const fn size(&self) -> u8 {
        self.shape.size
    }

    pub fn peers(&self) -> &[Spots; 256] {
        &self.model.peers
    }

    /// The cells of each house.
    pub fn houses(&self) -> impl Iterator<Item = &[Spot]> {
        self.constraints[..self.houses].iter().map(|house| house.scope()[0])
    }

    /// Adds what the rules imply: the rule of 45, the law of leftovers, and where cages and houses meet.
    pub fn be_thorough(&mut self) {
        self.is_thorough = true;
        let houses: Vec<Spots> = self.houses().map(|house| house.iter().collect()).collect();
        let listed = |cells: Spots| cells.iter().collect::<Vec<Spot>>();

        // The lines and the boxes of the classic shape, which come first, meet more cheaply in bands.
        let in_bands = if self.shape == Shape::usual(9) { self.model.houses.len() } else { 0 };
        if in_bands > 0 {
            self.add_bands();
        }

        for (place, &one) in houses.iter().enumerate().skip(in_bands) {
            for &other in
                houses[..place].iter().filter(|&&other| (one & other).len() > 1 && other != one)
            {
                self.constraints.push(Constraint::Same(listed(one - other), listed(other - one)));
            }
        }

        for leftovers in implied::leftovers(&self.shape, &self.model.houses) {
            self.constraints
                .push(Constraint::Same(listed(leftovers.inside), listed(leftovers.outside)));
        }

        for (_, pruner) in self.model.remainders(&self.shape, MOST_IMPLIED_CELLS) {
            self.add(pruner);
        }

        for constraint in &mut self.constraints {
            let (Constraint::Holds(cage, _) | Constraint::Sets(cage, _)) = constraint else {
                continue;
            };
            let cells: Spots = cage.cells.iter().collect();
            for &house in
                houses.iter().filter(|&&house| (house & cells).len() > 1 && house != cells)
            {
                cage.meetings
                    .push(Meeting { rest: listed(house - cells), outside: listed(cells - house) });
            }
        }
    }

    fn add_bands(&mut self) {
        for first in [0, 3, 6] {
            let triads = |cell: fn(u8, u8) -> Spot| {
                [0, 1, 2].map(|line| {
                    [0, 3, 6].map(|start| [0, 1, 2].map(|step| cell(first + line, start + step)))
                })
            };
            self.constraints.push(Constraint::Band(triads(Spot::at)));
            self.constraints.push(Constraint::Band(triads(|column, row| Spot::at(row, column))));
        }
    }

    fn add(&mut self, pruner: Pruner) {
        let size = usize::from(self.shape.size);
        let cage = |cells| Cage { cells, meetings: Vec::new() };
        let constraint = match pruner {
            Pruner::Allowed(cell, marks) if !self.is_thorough => {
                return self.allowed.push((cell, marks));
            }
            Pruner::Holds(cells, needed)
                if cells.len() == size && needed == self.all_digits() && !self.is_thorough =>
            {
                Constraint::House(cells)
            }
            Pruner::Holds(cells, needed) => Constraint::Holds(cage(cells), needed),
            Pruner::Sets(cells, sets) if (1..=size).contains(&cells.len()) => {
                Constraint::Sets(cage(cells), sets)
            }
            Pruner::Pair(cells, tables) if self.is_less(&tables[0]) => Constraint::Less(cells),
            Pruner::Pair([one, other], tables) if self.is_less(&tables[1]) => {
                Constraint::Less([other, one])
            }
            Pruner::Pair(cells, tables) => Constraint::Pair(cells, tables),
            Pruner::Sum(sum) => match Sum::new(&sum) {
                Some(sum) => Constraint::Sum(sum),
                None => Constraint::Scalar(Pruner::Sum(sum)),
            },
            Pruner::Walk(automaton) => Constraint::Walk(automaton),
            Pruner::Same(one, other) => Constraint::Same(one, other),
            other => Constraint::Scalar(other),
        };

        self.constraints.push(constraint);
    }

    /// Whether a table allows just the higher digits beside each one.
    fn is_less(&self, table: &Table) -> bool {
        (0..self.shape.size).all(|place| {
            table[usize::from(place)] == self.all_digits() & (Marks::MAX << place << 1)
        })
    }

    fn find_far_peers(&mut self) {
        let mut near = Box::new([Spots::EMPTY; 256]);
        for constraint in &self.constraints {
            let (Constraint::House(cells) | Constraint::Sets(Cage { cells, .. }, _)) = constraint
            else {
                continue;
            };
            let all: Spots = cells.iter().collect();
            for cell in cells {
                near[cell.index()] = near[cell.index()] | all;
            }
        }

        for &cell in &self.cells {
            let far = self.model.peers[cell.index()] - near[cell.index()];
            if !far.is_empty() {
                self.far_peers.push((cell, far.iter().collect()));
            }
        }
    }
}
