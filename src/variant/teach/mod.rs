//! A variant's solution as a person would find it, the simplest reason first.
//!
//! A [`Reason`] can be applied to any position, and does there whatever follows from it. So the
//! steps that a solution did not need are found by playing the others again without them.

mod chain;
mod find;
mod grounds;
mod proof;
mod reason;
#[cfg(test)]
mod tests;
mod thrift;
mod tidy;
mod trials;
mod ways;
mod words;

use std::time::Instant;

use serde::Serialize;

use self::proof::Proof;
pub use self::reason::Board;
use self::reason::{Knowledge, Reason};
pub use self::thrift::Thrift;
use self::trials::Engine;
use super::Values;
use super::Variant;
use super::search::state::State;
use super::search::{Search, model};
use super::spot::{Spot, Spots, digits, mark};
use crate::grid::Order;
use crate::logic::Level;

/// A contradiction with more steps than this is search by another name.
const LONGEST_CONTRADICTION: usize = 20;
/// How many of the trials that fail soonest are worked out in steps, to find the shortest.
const TRIALS_COMPARED: usize = 10;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Pencil {
    pub cell: Spot,
    pub digit: u8,
}

/// One step, in words.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub technique: &'static str,
    /// Sudoku Explainer's scale is for classic puzzles, so this is always null.
    difficulty: (),
    pub level: Level,
    pub placements: Vec<Pencil>,
    pub eliminations: Vec<Pencil>,
    /// A single and a digit from a search have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    /// Whether it fills the last open cell of a clue.
    #[serde(skip)]
    pub is_last_cell: bool,
    #[serde(skip)]
    pub text: String,
    /// Where to look, as in `box 4`.
    #[serde(skip)]
    pub place: String,
    /// The cells that it reasons about.
    #[serde(skip)]
    pub cells: Spots,
    /// The cells to mark once it is told in full.
    #[serde(skip)]
    pub shown: Spots,
    /// The cells to mark more faintly: the cages that it adds up, or the lines that it compares.
    #[serde(skip)]
    pub background: Spots,
    /// The position that it starts from.
    #[serde(skip)]
    pub before: Box<Board>,
}

impl Step {
    pub fn is_single(&self) -> bool {
        self.is_last_cell || self.technique.ends_with("single")
    }

    /// Its words without the clue's law, if the step just before has stated that of the same clue.
    pub fn text_after(&self, earlier: &Self) -> Option<String> {
        let (law, rest) = self.text.split_once(". ")?;
        let is_same_clue = self.cells == earlier.cells && earlier.text.starts_with(law);
        Some(format!("There again, {}", rest.strip_prefix("Here ").filter(|_| is_same_clue)?))
    }
}

/// A reason that was used, and the cells that it filled.
type Move = (Reason, Spots);

/// What some moves must come to.
#[derive(Clone, Copy)]
enum Ending {
    Any,
    Conflict,
    At(Goal),
}

pub struct Teacher<'a> {
    known: Knowledge<'a>,
    /// What tells quickly which trials are worth working out.
    engine: Option<Engine>,
    pub deadline: Option<Instant>,
}

/// The reasons by which a position was taken as far as it would go.
pub struct Path {
    start: Board,
    moves: Vec<Move>,
    goal: Goal,
    pub end: Board,
}

/// How far a path is to go.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    pub hardest: Level,
    /// The solution from which to take a digit where reasons run out.
    pub solution: Option<&'a Values>,
    /// Whether there are other solutions, so that such a digit may be a choice.
    pub has_rivals: bool,
    pub goal: Goal,
    /// How to look for the reasons that get furthest, where the simplest would take more steps.
    pub thrift: Option<Thrift>,
}

/// Where a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Solution,
    NextDigit,
    Fill(Spot),
    RuleOut(Pencil),
}

impl Goal {
    fn is_met(self, start: &Board, board: &Board) -> bool {
        match self {
            Self::Solution => false,
            Self::NextDigit => board.placed != start.placed,
            Self::Fill(cell) => board.placed.contains(cell),
            Self::RuleOut(Pencil { cell, digit }) => board.get(cell) & mark(digit) == 0,
        }
    }
}

impl Reach<'_> {
    pub const fn up_to(hardest: Level) -> Self {
        Self { hardest, solution: None, has_rivals: false, goal: Goal::Solution, thrift: None }
    }
}

impl<'a> Teacher<'a> {
    pub fn new(puzzle: &'a Variant) -> Self {
        Self::up_to(puzzle, Level::Diabolical)
    }

    /// A teacher that will be asked for nothing above a level, and so has less to prepare.
    pub fn up_to(puzzle: &'a Variant, hardest: Level) -> Self {
        Self { known: Knowledge::of(puzzle, hardest), engine: None, deadline: None }
    }

    /// Whether reasons up to a level fill the `wanted` cells. This is quicker than finding a path.
    pub fn can_fill(&self, values: &Values, wanted: Spots, hardest: Level) -> bool {
        let mut board = self.known.board(values);
        while !(wanted - board.placed).is_empty() {
            if !self.known.sweep(&mut board, hardest) {
                return false;
            }
        }
        true
    }

    /// The path from some filled cells that have a solution, unless the deadline passes first.
    pub fn path(&mut self, values: &Values, reach: Reach) -> Option<Path> {
        let start = self.known.board(values);
        let mut board = start.clone();
        let mut moves = Vec::new();
        // An easy puzzle's path stays easy, however much a harder step would save.
        let thrift =
            reach.thrift.map(|thrift| match self.can_fill(values, self.known.cells, Level::Easy) {
                true => (Level::Easy, thrift),
                false => (Level::Medium, thrift),
            });
        let mut planned = Vec::new().into_iter();
        while board.placed != self.known.cells && !reach.goal.is_met(&start, &board) {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return None;
            }
            let placed = board.placed;
            if let Some((level, thrift)) = thrift
                && planned.len() == 0
                && self.known.advance_by_singles(&mut board.clone()).is_none()
            {
                planned =
                    self.known.most_fruitful(&board, level, thrift).unwrap_or_default().into_iter();
            }
            let reason =
                planned.next().filter(|reason| self.known.apply(reason, &mut board).is_ok());
            let reason = reason.or_else(|| Some(self.known.advance(&mut board, reach.hardest)?.0));
            let Some(reason) = reason.or_else(|| self.last_resort(&mut board, reach)) else {
                break;
            };
            moves.push((reason, board.placed - placed));
        }

        Some(Path { start, moves, goal: reach.goal, end: board })
    }

    /// The steps of a whole solution, by the path that takes the fewest words.
    pub fn shortest(&mut self, values: &Values, reach: Reach) -> Option<Vec<Step>> {
        let level = |steps: &[Step]| steps.iter().map(|step| step.level).max();
        let words = |steps: &[Step]| -> usize {
            // The last run of singles is only counted, and each of the others takes three words.
            let told = steps.iter().rev().skip_while(|step| step.is_single());
            told.map(|step| if step.is_single() { 3 } else { step.text.split(' ').count() }).sum()
        };

        let mut tried = Vec::new();
        for thrift in Thrift::ALL {
            let Some(path) = self.path(values, Reach { thrift: Some(thrift), ..reach }) else {
                break;
            };
            tried.push(self.steps(&path));
            // Suppositions take too long to find more than once.
            if level(&tried[0]) == Some(Level::Diabolical) {
                break;
            }
        }
        tried.into_iter().min_by_key(|steps| (level(steps), words(steps)))
    }

    /// The level of a path's hardest step.
    pub fn hardest(&self, path: &Path) -> Option<(Level, &'static str)> {
        let graded = path.moves.iter().map(|(reason, _)| (self.known.level(reason), reason));
        let (level, reason) = graded.max_by_key(|&(level, reason)| (level, reason.rank()))?;
        Some((level, self.known.technique(reason)))
    }

    /// The steps of a path that its digits needed.
    pub fn steps(&self, path: &Path) -> Vec<Step> {
        let mut moves = path.moves.clone();
        let ending = match path.goal {
            Goal::Solution | Goal::NextDigit => Ending::Any,
            aim => {
                // An aim needs no digit for its own sake.
                for (_, filled) in &mut moves {
                    *filled = Spots::EMPTY;
                }
                Ending::At(aim)
            }
        };

        let moves = self.needed(&path.start, moves, ending);
        let mut moves = self.put_off(&path.start, moves, ending);
        if let Goal::RuleOut(trial) = path.goal {
            moves = self.giving_least_away(&path.start, trial, moves);
        }

        if path.goal == Goal::Solution && path.end.placed == self.known.cells {
            moves = self.trimmed(&path.start, moves);
        }

        let mut board = path.start.clone();
        let mut steps = Vec::new();
        for (reason, _) in &moves {
            // A step that was put off may do more than it did, and so end the path sooner.
            if path.goal.is_met(&path.start, &board) {
                break;
            }
            steps.extend(self.known.tell(reason, &mut board));
        }
        steps
    }

    /// Every step that a position has, simplest first and each effect once.
    pub fn available(&self, values: &Values) -> Vec<Step> {
        let start = self.known.board(values);
        let mut steps: Vec<Step> = Vec::new();
        for reason in self.known.all_reasons(&start) {
            let Some(step) = self.known.tell(&reason, &mut start.clone()) else { continue };
            let is_same = |other: &Step| {
                other.placements == step.placements
                    && (!step.placements.is_empty() || other.eliminations == step.eliminations)
            };
            if !steps.iter().any(is_same) {
                steps.push(step);
            }
        }
        steps
    }

    /// The first few of some moves that rule out a digit, and then the conflict that it would lead to.
    /// One placement in another cell is as short an argument as any, and stays.
    fn giving_least_away(&self, start: &Board, trial: Pencil, mut moves: Vec<Move>) -> Vec<Move> {
        let boards = self.boards_along(start, &moves);
        let placed = boards[moves.len()].placed - start.placed;
        if placed.len() <= 1 && !placed.contains(trial.cell) {
            return moves;
        }
        for (taken, board) in boards[..moves.len()].iter().enumerate() {
            let is_short = |chain: &Vec<Reason>| chain.len() <= LONGEST_CONTRADICTION;
            if let Some(chain) = self.refutation(board, trial).filter(is_short) {
                moves.truncate(taken);
                moves.push((Reason::Contradiction(trial, chain), Spots::EMPTY));
                return self.needed(start, moves, Ending::At(Goal::RuleOut(trial)));
            }
        }
        moves
    }

    /// The solution's digit for the cell that has the fewest candidates.
    fn by_search(&self, board: &Board, reach: Reach) -> Option<Reason> {
        let open = (self.known.cells - board.placed).iter();
        let cell = open.min_by_key(|&spot| board.get(spot).count_ones())?;
        let digit = reach.solution?.get(cell);

        let has_alternative = || {
            let puzzle = self.known.puzzle;
            let mut search = Search::new(&puzzle.with_values(board.values(puzzle.shape.size)));
            search.deadline = self.deadline;
            search.start_with(cell, !mark(digit));
            search.count_to(1) > 0
        };
        Some(Reason::Search {
            placed: Pencil { cell, digit },
            is_a_choice: reach.has_rivals && has_alternative(),
        })
    }

    fn last_resort(&mut self, board: &mut Board, reach: Reach) -> Option<Reason> {
        if reach.hardest >= Level::Hard
            && let Some((reason, _)) = self.known.advance_by_ways(board)
        {
            return Some(reason);
        }

        let longest = match reach.hardest {
            Level::Diabolical => chain::LONGEST,
            Level::Hard => chain::SHORT,
            _ => 0,
        };
        let chain = (longest > 0).then(|| self.known.shortest_chain(board, longest)).flatten();
        let trial =
            || (reach.hardest == Level::Diabolical).then(|| self.contradiction(board)).flatten();
        let reason =
            chain.map(Reason::Chain).or_else(trial).or_else(|| self.by_search(board, reach))?;
        self.known.apply(&reason, board).ok().map(|()| reason)
    }

    /// The shortest contradiction that some candidate leads to.
    fn contradiction(&mut self, board: &Board) -> Option<Reason> {
        let engine = self.engine.get_or_insert_with(|| Engine::new(self.known.puzzle));
        engine.load(&board.candidates, self.known.cells.iter());
        engine.propagate().ok()?;
        let root = engine.board.candidates;
        let mut failures = Vec::new();
        for cell in (self.known.cells - board.placed).iter() {
            let marks = board.candidates[cell.index()];
            for digit in digits(marks) {
                engine.restore(&root);
                engine.work = 0;
                if engine.board.keep(cell, mark(digit)).is_err() || engine.propagate().is_err() {
                    // A cell with few candidates is where a person looks, and gains the most.
                    failures.push((
                        (engine.work + 1) * u64::from(marks.count_ones()),
                        Pencil { cell, digit },
                    ));
                }
            }
        }

        failures.order_by_key(|&(effort, _)| effort);
        failures.chunks(TRIALS_COMPARED).find_map(|some| {
            let chains =
                some.iter().filter_map(|&(_, trial)| Some((trial, self.refutation(board, trial)?)));
            let (trial, chain) = chains.min_by_key(|(_, chain)| chain.len())?;
            (chain.len() <= LONGEST_CONTRADICTION).then_some(Reason::Contradiction(trial, chain))
        })
    }

    /// The reasons that lead from a trial to a conflict.
    fn refutation(&self, board: &Board, trial: Pencil) -> Option<Vec<Reason>> {
        let mut start = board.clone();
        let mut moves = Vec::new();
        let mut outcome = self.known.place(&mut start, trial);
        let mut board = start.clone();
        while outcome.is_ok() {
            let reason;
            (reason, outcome) = self.known.advance(&mut board, Level::Hard)?;
            moves.push((reason, Spots::EMPTY));
        }

        Some(
            self.needed(&start, moves, Ending::Conflict)
                .into_iter()
                .map(|(reason, _)| reason)
                .collect(),
        )
    }
}

impl Knowledge<'_> {
    fn board(&self, values: &Values) -> Board {
        let mut board = Board {
            candidates: model::marked_candidates(self.puzzle, values),
            placed: values.filled(),
            changes: 0,
        };
        for cell in board.placed.iter() {
            for peer in (self.peers[cell.index()] - board.placed).iter() {
                board.candidates[peer.index()] &= !mark(values.get(cell));
            }
        }
        board
    }
}
