//! The reasons that people use, and what each does to a position.

use std::cell::OnceCell;

use super::Pencil;
use super::chain::{self, Pair};
use super::proof::Sources;
use super::ways::Patch;
use crate::grid::Order;
use crate::logic::Level;
use crate::variant::Values;
use crate::variant::implied::{self, Leftovers, Remainder};
use crate::variant::search::model::{Model, Pruner};
use crate::variant::search::prune;
use crate::variant::search::state::{Candidates, Conflict, Outcome, State};
use crate::variant::spot::{Marks, Spot, Spots, is_settled, lowest, mark};
use crate::variant::{Pencilling, Rule, Variant};

/// The most cells that the rule of 45 may leave, if they are not all in one house.
const MOST_LEFT_OVER: usize = 6;
/// The most that it may leave at the medium level.
pub const FEW_LEFT_OVER: usize = 2;

/// Each number is a place in the matching list of the [`Knowledge`].
#[derive(Clone, Debug)]
pub enum Reason {
    /// A house has one place for a digit.
    HiddenSingle(usize, u8),
    NakedSingle(Spot),
    /// What a clue allows in its own cells.
    Clue(usize),
    /// What a clue does to some of its cells.
    Part(usize, Spots),
    /// What a long clue allows in one of its cells.
    Reach(usize, Spot),
    /// Some cells see every place that a house has for a digit.
    Pointing(usize, u8),
    /// A clue's cells must hold some digits, and some cells see every place for them.
    MustHold(usize, Marks),
    Remainder(usize),
    Leftovers(usize),
    /// Some cells that all differ have just as many digits.
    NakedSubset(Vec<Spot>, Marks),
    /// Some digits of a house have just as many cells.
    HiddenSubset(usize, Spots, Marks),
    /// A digit's places in some houses lie in just as many others.
    Fish(u8, Vec<usize>, Vec<usize>),
    /// A few cells can be filled in at most this many ways.
    Ways(Patch, usize),
    Chain(Vec<Pair>),
    Contradiction(Pencil, Vec<Reason>),
    /// A digit from a solution, where another solution may have another.
    Search {
        placed: Pencil,
        is_a_choice: bool,
    },
}

impl Reason {
    /// Its place in the order of difficulty within a level.
    pub const fn rank(&self) -> u8 {
        match self {
            Self::HiddenSingle(..) => 0,
            Self::NakedSingle(_) => 1,
            Self::Clue(_) | Self::Part(..) | Self::Reach(..) => 2,
            Self::Pointing(..) | Self::MustHold(..) => 3,
            Self::Remainder(_) | Self::Leftovers(_) => 4,
            Self::NakedSubset(..) | Self::HiddenSubset(..) => 5,
            Self::Fish(..) => 6,
            Self::Ways(..) | Self::Chain(_) => 7,
            Self::Contradiction(..) => 8,
            Self::Search { .. } => 9,
        }
    }
}

/// A position. A cell with one candidate is not filled until a step says so.
#[derive(Clone, Debug)]
pub struct Board {
    pub candidates: Candidates,
    pub placed: Spots,
    /// How often it has changed.
    pub changes: u32,
}

impl Board {
    pub fn values(&self, size: u8) -> Values {
        let mut values = Values::blank(size);
        for spot in self.placed.iter() {
            values.set(spot, lowest(self.get(spot)));
        }
        values
    }

    /// The same position of a puzzle, with its candidates and without the player's own marks.
    pub fn position_of(&self, puzzle: &Variant) -> Variant {
        let mut position = puzzle.with_values(self.values(puzzle.shape.size));
        position.pencilling = Pencilling::default();
        for spot in puzzle.shape.spots().filter(|&spot| !self.placed.contains(spot)) {
            position.pencilling.candidates.insert(spot, self.get(spot));
        }
        position
    }

    pub const fn get(&self, spot: Spot) -> Marks {
        self.candidates[spot.index()]
    }

    /// Those of some cells that may hold one of some digits.
    pub fn places(&self, cells: &[Spot], marks: Marks) -> Spots {
        cells.iter().filter(|&&spot| self.get(spot) & marks != 0).collect()
    }
}

/// A board that knows which of its cells differ.
pub struct View<'a>(pub &'a mut Board, pub &'a [Spots; 256]);

impl State for View<'_> {
    fn get(&self, spot: Spot) -> Marks {
        self.0.get(spot)
    }

    fn set(&mut self, spot: Spot, marks: Marks) {
        self.0.candidates[spot.index()] = marks;
        self.0.changes += 1;
    }

    fn peers(&self, spot: Spot) -> &Spots {
        &self.1[spot.index()]
    }
}

/// Cells in which no digit repeats. Those with a cell for every digit are houses.
pub struct Group<'a> {
    pub name: String,
    pub cells: Vec<Spot>,
    /// The rule that makes it, unless it is a row, a column or a region.
    pub rule: Option<&'a Rule>,
}

/// What a person takes in at once: a whole thermometer, or one pair under a rule of the whole grid.
pub struct Clue<'a> {
    pub rule: &'a Rule,
    pub pruners: Vec<Pruner>,
    pub cells: Spots,
}

impl Clue<'_> {
    /// Whether a reader must go through more cases than can be taken in at once, as with a skyscraper or a choice.
    pub fn is_intricate(&self, board: &Board) -> bool {
        /// A quadruple has this many cells, and is plain at a glance.
        const MOST_AT_A_GLANCE: usize = 4;
        let has_cases =
            self.pruners.iter().any(|pruner| matches!(pruner, Pruner::Walk(_) | Pruner::Either(_)));
        has_cases && (self.cells - board.placed).len() > MOST_AT_A_GLANCE
    }

    /// Whether a further part of its rule, about some cells, is taken in with it. Parts that share no
    /// cell are not, as with the pairs of a palindrome.
    fn goes_on_to(&self, cells: Spots) -> bool {
        !self.rule.cells.is_empty() && !(cells & self.cells).is_empty()
    }

    /// Its rule. A ban on all unmarked neighbours is cut down to this pair, and so needs no list of marks.
    pub fn as_rule(&self) -> Rule {
        let mut rule = self.rule.clone();
        if rule.cells.is_empty() && rule.kind.cells.contains(&self.cells.len()) {
            rule.cells = self.cells.iter().collect();
        }
        rule
    }
}

/// All that follows from a puzzle's rules, whatever its digits.
pub struct Knowledge<'a> {
    pub puzzle: &'a Variant,
    pub cells: Spots,
    pub peers: Box<[Spots; 256]>,
    /// The regions, the rows, the columns, and then any other houses.
    pub houses: Vec<Group<'a>>,
    /// The smaller groups in which no digit repeats.
    pub cages: Vec<Vec<Spot>>,
    pub clues: Vec<Clue<'a>>,
    /// The smallest come first.
    pub remainders: Vec<(Remainder, Pruner)>,
    pub leftovers: Vec<(Leftovers, Pruner)>,
    /// These two are worked out only if they are asked for.
    pub patches: OnceCell<Vec<Patch>>,
    pub sources: OnceCell<Sources>,
}

impl<'a> Knowledge<'a> {
    /// What reasons up to a level need to know.
    pub fn of(puzzle: &'a Variant, hardest: Level) -> Self {
        let model = Model::of(puzzle);
        let mut remainders = match hardest {
            Level::Easy => Vec::new(),
            Level::Medium => model.remainders(&puzzle.shape, FEW_LEFT_OVER),
            _ => model.remainders(&puzzle.shape, MOST_LEFT_OVER),
        };
        remainders.order_by_key(|(remainder, _)| remainder.len());
        let same = |parts: Leftovers| {
            let pruner =
                Pruner::Same(parts.inside.iter().collect(), parts.outside.iter().collect());
            (parts, pruner)
        };

        let mut leftovers: Vec<_> =
            implied::leftovers(&puzzle.shape, &model.houses).into_iter().map(same).collect();
        leftovers.order_by_key(|(parts, _)| parts.inside.len());
        let named = model.houses.iter().map(|house| Group {
            name: house.to_string(),
            cells: house.cells.clone(),
            rule: None,
        });
        let (mut houses, mut cages, mut clues): (Vec<_>, _, Vec<Clue>) =
            (named.collect(), Vec::new(), Vec::new());
        for (place, pruner) in model.clues {
            let rule = &puzzle.rules[place];
            let cells = pruner.cells();
            if let Pruner::Sets(group, _) = &pruner {
                cages.extend((group.len() > 2).then(|| group.clone()));
            }
            match (&pruner, clues.last_mut()) {
                (Pruner::Holds(group, needed), _)
                    if group.len() == puzzle.size() && *needed == puzzle.shape.all_digits() =>
                {
                    let noun = match rule.kind.name {
                        "diagonal" => "diagonal from",
                        "windoku" => "window at",
                        _ => "group of",
                    };
                    houses.push(Group {
                        name: format!("the {noun} {}", group[0]),
                        cells: group.clone(),
                        rule: Some(rule),
                    });
                }
                (_, Some(clue)) if std::ptr::eq(clue.rule, rule) && clue.goes_on_to(cells) => {
                    clue.cells = clue.cells | cells;
                    clue.pruners.push(pruner);
                }
                _ => clues.push(Clue { rule, pruners: vec![pruner], cells }),
            }
        }

        clues.order_by_key(|clue| clue.cells.len());
        Self {
            puzzle,
            cells: puzzle.shape.spots().collect(),
            peers: model.peers,
            houses,
            cages,
            clues,
            remainders,
            leftovers,
            patches: OnceCell::new(),
            sources: OnceCell::new(),
        }
    }

    pub fn level(&self, reason: &Reason) -> Level {
        match reason {
            // With no clues to draw the eye to a cell, its last candidate is hard to notice.
            Reason::NakedSingle(_) if self.clues.is_empty() => Level::Medium,
            Reason::HiddenSingle(..)
            | Reason::NakedSingle(_)
            | Reason::Clue(_)
            | Reason::Part(..) => Level::Easy,
            Reason::Remainder(place) if self.remainders[*place].0.len() > FEW_LEFT_OVER => {
                Level::Hard
            }
            Reason::Pointing(..) if self.clues.is_empty() => Level::Hard,
            Reason::Chain(chain) if chain.len() > chain::SHORT => Level::Diabolical,
            Reason::Remainder(_)
            | Reason::Reach(..)
            | Reason::Pointing(..)
            | Reason::MustHold(..)
            | Reason::Leftovers(_) => Level::Medium,
            Reason::NakedSubset(..)
            | Reason::HiddenSubset(..)
            | Reason::Fish(..)
            | Reason::Ways(..)
            | Reason::Chain(_) => Level::Hard,
            Reason::Contradiction(..) | Reason::Search { .. } => Level::Diabolical,
        }
    }

    /// Fills a cell, whose peers lose its digit.
    pub fn place(&self, board: &mut Board, Pencil { cell, digit }: Pencil) -> Outcome {
        if board.placed.contains(cell) {
            return View(board, &self.peers).keep(cell, mark(digit));
        }
        board.placed.insert(cell);
        board.changes += 1;
        let mut view = View(board, &self.peers);
        view.keep(cell, mark(digit))?;
        self.peers[cell.index()].iter().try_for_each(|peer| view.keep(peer, !mark(digit)))
    }

    /// Does whatever follows from a reason, which may be nothing, and fills the cells that it settles.
    pub fn apply(&self, reason: &Reason, board: &mut Board) -> Outcome {
        for cell in self.narrow(reason, board)?.iter() {
            self.place(board, Pencil { cell, digit: lowest(board.get(cell)) })?;
        }
        Ok(())
    }

    /// The mechanisms that a reason is about, if it is about any.
    pub fn pruners(&self, reason: &Reason) -> &[Pruner] {
        match *reason {
            Reason::Clue(place)
            | Reason::Part(place, _)
            | Reason::Reach(place, _)
            | Reason::MustHold(place, _) => &self.clues[place].pruners,
            Reason::Remainder(place) => std::slice::from_ref(&self.remainders[place].1),
            Reason::Leftovers(place) => std::slice::from_ref(&self.leftovers[place].1),
            _ => &[],
        }
    }

    /// Takes away the candidates that a reason rules out, and returns the cells that it is to fill.
    pub fn narrow(&self, reason: &Reason, board: &mut Board) -> Result<Spots, Conflict> {
        let mut view = View(board, &self.peers);
        let is_about_clues = matches!(
            reason,
            Reason::Clue(_)
                | Reason::Part(..)
                | Reason::Reach(..)
                | Reason::Remainder(_)
                | Reason::Leftovers(_)
                | Reason::Ways(..)
        );
        if !is_about_clues {
            return Ok(self.narrow_by_pattern(reason, &mut view)?.into_iter().collect());
        }

        let before = view.0.candidates;
        let changes = view.0.changes;
        let pruners = self.pruners(reason);
        match *reason {
            Reason::Part(_, cells) => exhaust_in(cells, pruners, &mut view)?,
            Reason::Reach(_, cell) => exhaust_in(Spots::from_iter([cell]), pruners, &mut view)?,
            Reason::Ways(ref patch, most) => self.narrow_by_ways(patch, most, &mut view)?,
            _ => exhaust(pruners, &mut view)?,
        }
        if board.changes == changes {
            return Ok(Spots::EMPTY);
        }

        // A cell that had one candidate already is a single, and no result of this reason.
        let is_newly_settled =
            |spot: &Spot| is_settled(board.get(*spot)) && !is_settled(before[spot.index()]);
        Ok(self.cells_read(reason).iter().filter(is_newly_settled).collect())
    }

    fn narrow_by_pattern(
        &self,
        reason: &Reason,
        view: &mut View,
    ) -> Result<Option<Spot>, Conflict> {
        let cells_of = |houses: &[usize]| -> Vec<Spot> {
            houses.iter().flat_map(|&house| self.houses[house].cells.clone()).collect()
        };
        match *reason {
            Reason::HiddenSingle(house, digit) => {
                let places = view.0.places(&self.houses[house].cells, mark(digit));
                let cell = places.iter().next().ok_or(Conflict)?;
                if places.len() == 1 {
                    return view.keep(cell, mark(digit)).map(|()| Some(cell));
                }
            }
            Reason::NakedSingle(cell) => return Ok(is_settled(view.get(cell)).then_some(cell)),
            Reason::Search { placed: Pencil { cell, digit }, .. } => {
                return view.keep(cell, mark(digit)).map(|()| Some(cell));
            }
            // With one place left it is a single, and is better told as one.
            Reason::Pointing(house, digit)
                if view.0.places(&self.houses[house].cells, mark(digit)).len() != 1 =>
            {
                prune::point(view, &self.houses[house].cells, mark(digit))?
            }
            Reason::MustHold(clue, marks) => {
                for pruner in &self.clues[clue].pruners {
                    let needed =
                        pruner.prune(&mut View(&mut view.0.clone(), view.1), &mut Vec::new())?;
                    if marks & !needed != 0 {
                        continue;
                    }
                    let places = view.0.places(pruner.holders(), marks);
                    let seeing_all = places
                        .iter()
                        .fold(self.cells, |all, place| all & self.peers[place.index()]);
                    seeing_all.iter().try_for_each(|spot| view.keep(spot, !marks))?;
                }
            }
            Reason::NakedSubset(ref cells, marks) if view.union(cells) == marks => {
                prune::point(view, cells, marks)?
            }
            Reason::HiddenSubset(house, cells, marks)
                if view.0.places(&self.houses[house].cells, marks) == cells =>
            {
                cells.iter().try_for_each(|spot| view.keep(spot, marks))?;
            }
            Reason::Fish(digit, ref base, ref cover) => {
                let [base, cover] =
                    [base, cover].map(|houses| view.0.places(&cells_of(houses), mark(digit)));
                if (base - cover).is_empty() {
                    (cover - base).iter().try_for_each(|spot| view.keep(spot, !mark(digit)))?;
                }
            }
            Reason::Chain(ref chain) => self.narrow_by_chain(chain, view)?,

            Reason::Contradiction(trial, ref chain) => {
                let mut board = view.0.clone();
                if self.place(&mut board, trial).is_err()
                    || chain.iter().any(|link| self.apply(link, &mut board).is_err())
                {
                    view.keep(trial.cell, !mark(trial.digit))?;
                }
            }
            _ => {}
        }

        Ok(None)
    }
}

/// Runs some pruners until nothing more follows from them.
pub fn exhaust(pruners: &[Pruner], view: &mut View) -> Outcome {
    loop {
        let before = view.0.changes;
        for pruner in pruners {
            pruner.prune(view, &mut Vec::new())?;
        }
        if view.0.changes == before {
            return Ok(());
        }
    }
}

/// The same, but only some cells lose what follows.
fn exhaust_in(cells: Spots, pruners: &[Pruner], view: &mut View) -> Outcome {
    let mut whole = view.0.clone();
    exhaust(pruners, &mut View(&mut whole, view.1))?;
    cells.iter().try_for_each(|cell| view.keep(cell, whole.get(cell)))
}
