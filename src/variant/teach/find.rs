//! Looking for the simplest reason that does something in a position.

use std::ops::{ControlFlow, Range};

use super::reason::{Board, FEW_LEFT_OVER, Knowledge, Reason, View};
use crate::logic::Level;
use crate::variant::search::state::Outcome;
use crate::variant::spot::{Marks, Spot, digits, is_settled, lowest, mark};

/// The most cells of a subset, and the most lines of a fish.
const LARGEST_PATTERN: usize = 4;

/// Breaks with a reason that has been applied, and what came of that.
type Looked = ControlFlow<(Reason, Outcome)>;

struct Look<'a> {
    known: &'a Knowledge<'a>,
    board: &'a mut Board,
    hardest: Level,
    manner: Manner,
    /// The reasons that have done something, or would.
    useful: Vec<Reason>,
}

/// What becomes of a reason that does something.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    /// It is applied, and the look stops.
    First,
    /// It is applied, and so are the rest of its kind.
    Sweep,
    /// It is only noted.
    List,
}

impl Knowledge<'_> {
    /// Applies the simplest reason up to a level that changes the board or finds a conflict in it.
    pub fn advance(&self, board: &mut Board, hardest: Level) -> Option<(Reason, Outcome)> {
        Look::new(self, board, hardest, Manner::First).at_everything().break_value()
    }

    /// Applies a single, or a clue that has one open cell.
    pub fn advance_by_singles(&self, board: &mut Board) -> Option<(Reason, Outcome)> {
        let mut look = Look::new(self, board, Level::Medium, Manner::First);
        look.at_singles().break_value().or_else(|| look.at_last_cells().break_value())
    }

    /// Every reason up to a level that would change a board, but for those that go through ways.
    pub fn reasons_up_to(&self, board: &Board, hardest: Level) -> Vec<Reason> {
        let board = &mut board.clone();
        let mut look = Look::new(self, board, hardest, Manner::List);
        let _ = look.at_everything();
        look.useful
    }

    /// Applies the simplest reason that goes through ways. These cost too much to try along with the others.
    pub fn advance_by_ways(&self, board: &mut Board) -> Option<(Reason, Outcome)> {
        Look::new(self, board, Level::Hard, Manner::First).at_ways().break_value()
    }

    /// Applies all the reasons of the simplest kind that has any, and returns whether that got on.
    pub fn sweep(&self, board: &mut Board, hardest: Level) -> bool {
        let mut look = Look::new(self, board, hardest, Manner::Sweep);
        matches!(look.at_everything(), Looked::Break((_, Ok(()))))
    }

    /// Every reason short of a supposition that would change a board, simplest first.
    pub fn all_reasons(&self, board: &Board) -> Vec<Reason> {
        let board = &mut board.clone();
        let mut look = Look::new(self, board, Level::Hard, Manner::List);
        let _ = look.at_everything();
        let _ = look.at_ways();
        look.useful
    }
}

impl<'a> Look<'a> {
    const fn new(
        known: &'a Knowledge<'a>,
        board: &'a mut Board,
        hardest: Level,
        manner: Manner,
    ) -> Self {
        Self { known, board, hardest, manner, useful: Vec::new() }
    }

    fn at_everything(&mut self) -> Looked {
        let known = self.known;
        self.at_kind(Self::at_singles)?;
        self.at_kind(Self::at_last_cells)?;
        self.at_kind(Self::at_clues)?;
        if self.hardest == Level::Easy {
            return Looked::Continue(());
        }

        self.at_kind(Self::at_intricate_clues)?;
        let small =
            known.remainders.partition_point(|(remainder, _)| remainder.len() <= FEW_LEFT_OVER);
        self.at_each(0..small, Reason::Remainder)?;
        self.at_each(0..known.leftovers.len(), Reason::Leftovers)?;

        // Pointing may count as hard, so every medium reason has its turn first.
        self.at_kind(Self::at_locked_digits)?;
        if self.hardest == Level::Medium {
            return Looked::Continue(());
        }

        self.at_kind(|look| look.at_subsets(2))?;
        self.at_each(small..known.remainders.len(), Reason::Remainder)?;
        (3..=LARGEST_PATTERN).try_for_each(|size| self.at_kind(|look| look.at_subsets(size)))?;
        (2..=LARGEST_PATTERN).try_for_each(|size| self.at_kind(|look| look.at_fish(size)))
    }

    /// Looks at one kind of reason. A sweep stops after it, if any of them did something.
    fn at_kind(&mut self, look: impl FnOnce(&mut Self) -> Looked) -> Looked {
        look(self)?;
        match self.useful.pop_if(|_| self.manner == Manner::Sweep) {
            Some(reason) => Looked::Break((reason, Ok(()))),
            None => Looked::Continue(()),
        }
    }

    fn at_each(&mut self, mut places: Range<usize>, reason: fn(usize) -> Reason) -> Looked {
        self.at_kind(|look| places.try_for_each(|place| look.attempt(reason(place))))
    }

    fn attempt(&mut self, reason: Reason) -> Looked {
        if self.known.level(&reason) > self.hardest {
            return Looked::Continue(());
        }
        let before = self.board.changes;
        if self.manner == Manner::List {
            let mut after = self.board.clone();
            if self.known.apply(&reason, &mut after).is_ok() && after.changes != before {
                self.useful.push(reason);
            }
            return Looked::Continue(());
        }

        match self.known.apply(&reason, self.board) {
            Ok(()) if self.board.changes == before => Looked::Continue(()),
            Ok(()) if self.manner == Manner::Sweep => {
                self.useful.push(reason);
                Looked::Continue(())
            }
            outcome => Looked::Break((reason, outcome)),
        }
    }

    /// The digits that are filled in among some cells, and those that have two places or more.
    fn census(&self, cells: &[Spot]) -> (Marks, Marks) {
        let mut filled = 0;
        let mut once = 0;
        let mut twice = 0;
        for &spot in cells {
            let marks = self.board.get(spot);
            (once, twice) = (once | marks, twice | once & marks);
            filled |= if self.board.placed.contains(spot) { marks } else { 0 };
        }
        (filled, twice)
    }

    fn at_singles(&mut self) -> Looked {
        let known = self.known;
        for (place, house) in known.houses.iter().enumerate() {
            let (filled, twice) = self.census(&house.cells);
            let scarce = known.puzzle.shape.all_digits() & !filled & !twice;
            digits(scarce)
                .try_for_each(|digit| self.attempt(Reason::HiddenSingle(place, digit)))?;
        }
        for spot in (known.cells - self.board.placed).iter() {
            if is_settled(self.board.get(spot)) {
                self.attempt(Reason::NakedSingle(spot))?;
            }
        }
        Looked::Continue(())
    }

    /// The clues that have one open cell, which are as plain as singles. A sweep takes all clues alike.
    fn at_last_cells(&mut self) -> Looked {
        for (place, clue) in self.known.clues.iter().enumerate() {
            if self.manner == Manner::First && (clue.cells - self.board.placed).len() == 1 {
                self.attempt(Reason::Clue(place))?;
            }
        }
        Looked::Continue(())
    }

    fn at_clues(&mut self) -> Looked {
        for (place, clue) in self.known.clues.iter().enumerate() {
            if !clue.is_intricate(self.board) {
                self.attempt(Reason::Clue(place))?;
            }
        }
        Looked::Continue(())
    }

    /// An intricate clue is taken a cell at a time.
    fn at_intricate_clues(&mut self) -> Looked {
        for (place, clue) in self.known.clues.iter().enumerate() {
            if !clue.is_intricate(self.board) {
                continue;
            }
            let mut after = self.board.clone();
            if self.known.narrow(&Reason::Clue(place), &mut after).is_err() {
                self.attempt(Reason::Clue(place))?;
            }
            for cell in clue.cells {
                if after.get(cell) != self.board.get(cell) {
                    self.attempt(Reason::Reach(place, cell))?;
                }
            }
        }
        Looked::Continue(())
    }

    fn at_locked_digits(&mut self) -> Looked {
        let known = self.known;
        for (place, house) in known.houses.iter().enumerate() {
            digits(self.census(&house.cells).1)
                .try_for_each(|digit| self.attempt(Reason::Pointing(place, digit)))?;
        }
        for (place, clue) in known.clues.iter().enumerate() {
            for pruner in clue.pruners.iter().filter(|pruner| !pruner.holders().is_empty()) {
                let needed =
                    pruner.prune(&mut View(&mut self.board.clone(), &known.peers), &mut Vec::new());
                let needed = needed.unwrap_or(0);
                // Digits that have the same places are taken together.
                let places = |digit: u8| self.board.places(pruner.holders(), mark(digit));
                let alike = |digit: u8| {
                    digits(needed).filter(|&other| places(other) == places(digit)).map(mark).sum()
                };
                let mut groups: Vec<Marks> = digits(needed).map(alike).collect();
                groups.sort_unstable();
                groups.dedup();
                groups
                    .into_iter()
                    .try_for_each(|marks| self.attempt(Reason::MustHold(place, marks)))?;
            }
        }
        Looked::Continue(())
    }

    fn at_ways(&mut self) -> Looked {
        self.known.reasons_by_ways().try_for_each(|reason| self.attempt(reason))
    }

    fn at_subsets(&mut self, size: usize) -> Looked {
        let known = self.known;
        let chosen = |cells: &[Spot], places: Marks| -> Vec<Spot> {
            digits(places).map(|place| cells[usize::from(place - 1)]).collect()
        };
        for cells in known.houses.iter().map(|house| &house.cells).chain(&known.cages) {
            let candidates: Vec<Marks> = cells.iter().map(|&spot| self.board.get(spot)).collect();
            for (places, marks) in tight_sets(&candidates, size) {
                self.attempt(Reason::NakedSubset(chosen(cells, places), marks))?;
            }
        }

        for (place, house) in known.houses.iter().enumerate() {
            let places: Vec<Marks> = (1..=known.puzzle.shape.size)
                .map(|digit| self.places(&house.cells, digit))
                .collect();
            for (marks, places) in tight_sets(&places, size) {
                self.attempt(Reason::HiddenSubset(
                    place,
                    chosen(&house.cells, places).iter().collect(),
                    marks,
                ))?;
            }
        }

        Looked::Continue(())
    }

    fn at_fish(&mut self, size: usize) -> Looked {
        let known = self.known;
        let side = self.known.puzzle.size();
        let rows = known.puzzle.shape.regions.len();
        let lines = |first: usize, chosen: Marks| {
            digits(chosen).map(|line| first + usize::from(line - 1)).collect()
        };
        for digit in 1..=known.puzzle.shape.size {
            for (base, cover) in [(rows, rows + side), (rows + side, rows)] {
                let places: Vec<Marks> = known.houses[base..][..side]
                    .iter()
                    .map(|line| self.places(&line.cells, digit))
                    .collect();
                for (along, across) in tight_sets(&places, size) {
                    self.attempt(Reason::Fish(digit, lines(base, along), lines(cover, across)))?;
                }
            }
        }

        Looked::Continue(())
    }

    /// A bit for each of some cells that may hold a digit.
    fn places(&self, cells: &[Spot], digit: u8) -> Marks {
        (1..)
            .zip(cells)
            .filter(|&(_, &spot)| self.board.get(spot) & mark(digit) != 0)
            .map(|(place, _)| mark(place))
            .sum()
    }
}

/// Every choice of `size` of the sets that have just `size` members among them, with those members.
/// Subsets and fish are all this one pattern.
fn tight_sets(sets: &[Marks], size: usize) -> Vec<(Marks, Marks)> {
    let (mut partial, mut found): (Vec<(Marks, Marks)>, _) = (vec![(0, 0)], Vec::new());
    while let Some((chosen, members)) = partial.pop() {
        if chosen.count_ones() as usize == size {
            found.extend((members.count_ones() as usize == size).then_some((chosen, members)));
            continue;
        }
        let end = if chosen == 0 { sets.len() } else { usize::from(lowest(chosen) - 1) };
        for (place, &set) in (1..).zip(&sets[..end]) {
            if !is_settled(set) && (members | set).count_ones() as usize <= size {
                partial.push((chosen | mark(place), members | set));
            }
        }
    }
    found
}
