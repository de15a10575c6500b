//! The few mechanisms that every rule compiles to.

use std::hash::Hash;
use std::sync::{Arc, LazyLock, OnceLock};

use super::automaton::Automaton;
use super::spot::{Marks, Spot, Spots, digits, mark};

/// For each digit of one cell, the digits that another may then hold.
pub type Table = [Marks; 16];

#[derive(Clone, Debug)]
pub enum Constraint {
    /// The cell holds one of these digits.
    Allowed(Spot, Marks),
    /// No digit repeats among the cells.
    Distinct(Vec<Spot>),
    /// Each of the digits is in one of the cells.
    Holds(Vec<Spot>, Marks),
    Pair([Spot; 2], Table),
    /// No digit repeats among the cells, and their digits are one of the sets. If all the sets have
    /// one sum, that is the total.
    Sets {
        cells: Vec<Spot>,
        sets: Arc<[Marks]>,
        total: Option<i32>,
    },
    /// The digits, each times its factor, have this total.
    Sum {
        terms: Vec<(Spot, i32)>,
        total: i32,
    },
    Automaton(Automaton),
    /// All the constraints of at least one option hold.
    Either(Vec<Vec<Constraint>>),
}

impl Constraint {
    /// A relation between the digits of two cells, which may be the same cell.
    pub fn pair(size: u8, cells: [Spot; 2], holds: impl Fn(i32, i32) -> bool) -> Self {
        Self::with_table(cells, table(size, holds))
    }

    pub fn with_table(cells: [Spot; 2], table: Table) -> Self {
        if cells[0] != cells[1] {
            return Self::Pair(cells, table);
        }
        Self::Allowed(cells[0], (0..16).map(|place| table[place] & 1 << place).sum())
    }

    /// Different digits with this sum.
    pub fn cage(size: u8, cells: Vec<Spot>, total: i32) -> Self {
        Self::Sets { sets: sets_with_sum(size, cells.len(), total), cells, total: Some(total) }
    }

    /// Different digits that make a set which passes a test.
    pub fn sets(size: u8, cells: Vec<Spot>, test: impl Fn(Marks) -> bool) -> Self {
        let all = (0..1_u32 << size).map(|set| set as Marks);
        let sets =
            all.filter(|&set| set.count_ones() as usize == cells.len() && test(set)).collect();
        Self::Sets { cells, sets, total: None }
    }

    /// A walk along some cells, as [`Automaton::new`] takes it.
    pub fn walk<S: Copy + Eq + Hash, Next: IntoIterator<Item = S>>(
        size: u8,
        cells: &[Spot],
        start: S,
        step: impl Fn(S, usize, u8) -> Next,
        accepts: impl Fn(S) -> bool,
    ) -> Self {
        Self::Automaton(Automaton::new(size, cells.to_vec(), start, step, accepts))
    }

    /// The cells of `plus` add up to `total` more than those of `minus`.
    pub fn sum(plus: &[Spot], minus: &[Spot], total: i32) -> Self {
        Self::weighted(
            plus.iter().map(|&spot| (spot, 1)).chain(minus.iter().map(|&spot| (spot, -1))),
            total,
        )
    }

    /// A sum in which a cell that is listed twice counts twice.
    pub fn weighted(listed: impl Iterator<Item = (Spot, i32)>, total: i32) -> Self {
        let mut terms: Vec<(Spot, i32)> = Vec::new();
        for (spot, factor) in listed {
            match terms.iter_mut().find(|term| term.0 == spot) {
                Some(term) => term.1 += factor,
                None => terms.push((spot, factor)),
            }
        }
        terms.retain(|term| term.1 != 0);
        Self::Sum { terms, total }
    }

    pub fn cells(&self) -> Spots {
        match self {
            Self::Allowed(spot, _) => [spot].into_iter().collect(),
            Self::Distinct(cells) | Self::Holds(cells, _) | Self::Sets { cells, .. } => {
                cells.iter().collect()
            }
            Self::Pair(cells, _) => cells.iter().collect(),
            Self::Sum { terms, .. } => terms.iter().map(|term| term.0).collect(),
            Self::Automaton(automaton) => automaton.cells.iter().collect(),
            Self::Either(options) => options.iter().flatten().flat_map(Self::cells).collect(),
        }
    }

    /// Its cells, if it keeps any digit from repeating among them.
    pub fn differing(&self) -> Option<&[Spot]> {
        match self {
            Self::Distinct(cells) | Self::Sets { cells, .. } => Some(cells),
            Self::Pair(cells, table) if (0..16).all(|place| table[place] >> place & 1 == 0) => {
                Some(cells)
            }
            _ => None,
        }
    }

    /// Its cells and their sum, if it says just that.
    pub fn plain_sum(&self) -> Option<(Spots, i32)> {
        match self {
            Self::Sets { total, .. } => Some((self.cells(), (*total)?)),
            Self::Sum { terms, total } if terms.iter().all(|term| term.1 == 1) => {
                Some((self.cells(), *total))
            }
            _ => None,
        }
    }
}

pub fn table(size: u8, holds: impl Fn(i32, i32) -> bool) -> Table {
    table_of(size, &holds)
}

// This is not generic, so that it is compiled once and not for each of forty rules.
#[inline(never)]
fn table_of(size: u8, holds: &dyn Fn(i32, i32) -> bool) -> Table {
    let partners =
        |digit: u8| (1..=size).filter(|&other| holds(digit.into(), other.into())).map(mark).sum();
    std::array::from_fn(|place| if place < size.into() { partners(place as u8 + 1) } else { 0 })
}

/// The table of the same relation, seen from the second cell.
pub fn reversed(table: &Table) -> Table {
    let mut reversed = [0; 16];
    for (digit, &partners) in (1..=16).zip(table) {
        for other in digits(partners) {
            reversed[usize::from(other - 1)] |= mark(digit);
        }
    }
    reversed
}

/// The sets of `count` digits up to `size` that have this sum. They are listed once for each size.
fn sets_with_sum(size: u8, count: usize, total: i32) -> Arc<[Marks]> {
    /// The greatest sum is that of the digits from 1 to 16.
    const SUMS: usize = 137;
    static BY_SIZE: [OnceLock<Vec<Arc<[Marks]>>>; 17] = [const { OnceLock::new() }; 17];
    static NONE: LazyLock<Arc<[Marks]>> = LazyLock::new(Arc::default);
    let lists = BY_SIZE[usize::from(size)].get_or_init(|| {
        let mut lists = vec![Vec::new(); SUMS * (usize::from(size) + 1)];
        for set in (0..1_u32 << size).map(|set| set as Marks) {
            lists[SUMS * set.count_ones() as usize + digits(set).map(usize::from).sum::<usize>()]
                .push(set);
        }
        lists
            .into_iter()
            .map(|list| if list.is_empty() { NONE.clone() } else { list.into() })
            .collect()
    });

    let place =
        usize::try_from(total).ok().filter(|&total| total < SUMS).map(|total| SUMS * count + total);
    place.and_then(|place| lists.get(place)).unwrap_or(&NONE).clone()
}
