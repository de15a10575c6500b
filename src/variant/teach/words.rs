//! Each reason in the words that people use.

use super::reason::{Board, Knowledge, Reason};
use super::{Pencil, Step, chain};
use crate::grid::{Order, capital, listed};
use crate::variant::rules::CAGE;
use crate::variant::spot::{Marks, Spot, Spots, digits, highest, is_settled, lowest, mark};

/// More cells than this are not listed, where a few words say which they are.
const MOST_LISTED: usize = 3;

/// What a step does to a position.
#[derive(Clone, Copy)]
struct Change<'a> {
    before: &'a Board,
    after: &'a Board,
    /// What its premises alone leave.
    shown: &'a Board,
    filled: Spots,
}

impl Knowledge<'_> {
    pub fn technique(&self, reason: &Reason) -> &'static str {
        match reason {
            Reason::HiddenSingle(..) => "hidden-single",
            Reason::NakedSingle(_) => "naked-single",
            Reason::Clue(place) | Reason::Part(place, _) | Reason::Reach(place, _) => {
                self.clues[*place].rule.kind.name
            }
            Reason::Chain(chain) => chain::technique(chain),
            Reason::Pointing(..) => "pointing",
            Reason::MustHold(..) => "must-hold",
            Reason::Remainder(_) => "rule-of-45",
            Reason::Leftovers(_) => "leftovers",
            Reason::NakedSubset(cells, _) => {
                ["naked-pair", "naked-triple", "naked-quad"][cells.len() - 2]
            }
            Reason::HiddenSubset(_, cells, _) => {
                ["hidden-pair", "hidden-triple", "hidden-quad"][cells.len() - 2]
            }
            Reason::Fish(_, base, _) => ["x-wing", "swordfish", "jellyfish"][base.len() - 2],
            Reason::Ways(..) => "cases",
            Reason::Contradiction(..) => "contradiction",
            Reason::Search { .. } => "search",
        }
    }

    /// Applies a reason, and gives the step that it makes, if it does anything. A conflict is told
    /// too, since it ends a contradiction.
    pub fn tell(&self, reason: &Reason, board: &mut Board) -> Option<Step> {
        let before = board.clone();
        let mut narrowed = board.clone();
        let settled = self.narrow(reason, &mut narrowed).ok();
        let is_sound = self.apply(reason, board).is_ok();
        if is_sound && board.changes == before.changes {
            return None;
        }

        let filled = settled.unwrap_or_default();
        let placements: Vec<Pencil> =
            filled.iter().map(|cell| Pencil { cell, digit: lowest(narrowed.get(cell)) }).collect();
        let lost = |cell: Spot| {
            digits(before.get(cell) & !narrowed.get(cell)).map(move |digit| Pencil { cell, digit })
        };
        let eliminations: Vec<Pencil> = (self.cells - filled).iter().flat_map(lost).collect();

        let is_plain = matches!(
            reason,
            Reason::HiddenSingle(..) | Reason::NakedSingle(_) | Reason::Search { .. }
        );
        let known = if is_plain { before.clone() } else { self.premises(reason, &before) };
        let proof = (!is_plain).then(|| self.proof(reason, &before, &known));

        // What is said to be left in a cell is what the premises leave, and so can be checked from them.
        let mut shown_left = known.clone();
        let _ = self.narrow(reason, &mut shown_left);
        let change = |before| Change { before, after: &narrowed, shown: &shown_left, filled };
        let mut text =
            match self.of_a_cage(reason, &known, change(&before)).filter(|_| settled.is_some()) {
                Some(text) => text,
                None => {
                    let result = settled.map(|_| self.result(reason, change(&before)));
                    self.sentences(reason, &before, &known, result.as_deref())
                }
            };
        if !is_plain && settled.is_some() {
            text += &self.how_they_see(reason, &before);
        }
        if !is_sound && settled.is_some() {
            text += &format!(" {}", self.emptied(&narrowed, &placements));
        }

        let (place, cells) = self.focus(reason);
        let shown = match reason {
            Reason::Remainder(_) | Reason::Leftovers(_) => self.cells_read(reason),
            Reason::Contradiction(trial, chain) => self.course(*trial, chain, &before),
            _ => cells,
        };
        let background = match *reason {
            Reason::Remainder(place) => {
                let cages = &self.remainders[place].0.cages;
                cages.iter().flat_map(|(cage, _)| cage.iter()).collect()
            }
            Reason::Leftovers(_) => cells,
            _ => Spots::EMPTY,
        };
        let is_last_cell = matches!(reason, Reason::Clue(_))
            && filled.len() == 1
            && filled == cells - before.placed;
        let technique = self.technique(reason);
        let level = self.level(reason);
        let before = Box::new(before);
        Some(Step {
            technique,
            difficulty: (),
            level,
            placements,
            eliminations,
            proof,
            is_last_cell,
            text,
            place,
            cells,
            shown,
            background,
            before,
        })
    }

    /// The premises of a reason, in the form that takes the fewest words.
    fn premises(&self, reason: &Reason, board: &Board) -> Board {
        let known = self.least_known(reason, board);
        if self.cells_read(reason) == self.cells {
            return known;
        }
        let loose = self.loosened(reason, board, &known);
        if self.facts(reason, &loose).len() < self.facts(reason, &known).len() {
            loose
        } else {
            known
        }
    }

    /// A cage's step as the sets that fit it, and whatever those do not already say.
    fn of_a_cage(&self, reason: &Reason, known: &Board, change: Change) -> Option<String> {
        let Reason::Clue(place) = *reason else { return None };
        let clue = &self.clues[place];
        let (sentence, used) = self.fitting_of_cage(reason, clue.rule, known)?;

        let mut said = change.before.clone();
        for cell in clue.cells {
            said.candidates[cell.index()] &= used;
        }
        Some(match self.result(reason, Change { before: &said, ..change }) {
            rest if rest.is_empty() => sentence,
            rest => format!("{sentence} So {rest}."),
        })
    }

    /// What a clue says, as a sentence. The key has told that no digit repeats in a cage.
    fn law(&self, clue: usize) -> String {
        let rule = self.clues[clue].rule;
        match rule.number_or(0) {
            total @ 1.. if rule.kind == &CAGE => {
                format!("The cage at {} sums to {total}. ", rule.cells[0])
            }
            _ => format!("{}. ", capital(&rule.law(&self.puzzle.shape))),
        }
    }

    /// The further rules by which a reason's cells see one another, which a reader could overlook.
    fn how_they_see(&self, reason: &Reason, board: &Board) -> String {
        let mut words = String::new();
        for rule in self.rules_of_sight(reason, board) {
            let source = match &rule.cells[..] {
                [] => format!("the {} rule", rule.kind.name),
                cells => format!("the {} of {}", rule.kind.name, listed(cells, "and")),
            };
            words += &format!(" This uses {source}.");
        }
        words
    }

    /// A digit in the puzzle's own symbols.
    pub fn name(&self, digit: u8) -> String {
        self.puzzle.symbols.name(digit)
    }

    /// A digit with its article.
    fn a(&self, digit: u8) -> String {
        let name = self.name(digit);
        let opens_with_a_vowel = name == "11"
            || name.starts_with(|first: char| "8AEFHILMNO".contains(first.to_ascii_uppercase()));
        format!("{} {name}", if opens_with_a_vowel { "an" } else { "a" })
    }

    /// Some digits as a list.
    fn list(&self, marks: Marks, conjunction: &str) -> String {
        listed(digits(marks).map(|digit| self.name(digit)), conjunction)
    }

    /// Where a reason is to be seen.
    fn focus(&self, reason: &Reason) -> (String, Spots) {
        let of_cells = |cells: Spots| (cells.to_string(), cells);
        let of_houses = |houses: &[usize]| {
            (
                self.names(houses),
                houses.iter().flat_map(|&house| &self.houses[house].cells).collect(),
            )
        };
        match reason {
            Reason::HiddenSingle(house, _)
            | Reason::Pointing(house, _)
            | Reason::HiddenSubset(house, ..) => of_houses(&[*house]),
            Reason::Chain(chain) => of_cells(chain::cells_of(chain)),
            Reason::Clue(clue)
            | Reason::Part(clue, _)
            | Reason::Reach(clue, _)
            | Reason::MustHold(clue, _) => of_cells(self.clues[*clue].cells),
            Reason::Ways(patch, _) => of_cells(patch.cells),
            Reason::Remainder(place) => of_houses(&self.remainders[*place].0.block.houses),
            Reason::Leftovers(place) => of_houses(&self.leftovers[*place].0.block.houses),
            Reason::Fish(_, base, _) => of_houses(base),
            Reason::NakedSubset(cells, _) => of_cells(cells.iter().collect()),
            Reason::NakedSingle(cell)
            | Reason::Contradiction(Pencil { cell, .. }, _)
            | Reason::Search { placed: Pencil { cell, .. }, .. } => {
                of_cells([cell].into_iter().collect())
            }
        }
    }

    /// Some houses, as in `rows 1 and 2`.
    pub fn names(&self, houses: &[usize]) -> String {
        let mut houses = houses.to_vec();
        houses.order();
        let parts: Vec<_> =
            houses.iter().filter_map(|&house| self.houses[house].name.rsplit_once(' ')).collect();
        let noun = match parts[0].0 {
            noun if parts.len() == 1 => noun,
            "box" => "boxes",
            "row" => "rows",
            "column" => "columns",
            _ => "the regions of",
        };
        format!("{noun} {}", listed(parts.iter().map(|part| part.1), "and"))
    }

    /// A reason and its `result`. With none, the reason has met a conflict.
    fn sentences(
        &self,
        reason: &Reason,
        board: &Board,
        known: &Board,
        result: Option<&str>,
    ) -> String {
        let so = result.map_or("That cannot be.".to_owned(), |result| format!("So {result}."));
        let in_house = |house: usize, marks| {
            (&self.houses[house].name, board.places(&self.houses[house].cells, marks))
        };
        match *reason {
            Reason::HiddenSingle(house, digit) => match in_house(house, mark(digit)) {
                (name, _) if result.is_none() => {
                    format!("In {name}, no cell can hold {}.", self.a(digit))
                }
                (name, places) => format!("In {name}, only {places} can hold {}.", self.a(digit)),
            },
            Reason::NakedSingle(cell) => {
                format!("Only {} is left for {cell}.", self.a(lowest(board.get(cell))))
            }
            Reason::Clue(place) | Reason::Part(place, _) => {
                format!("{}{}{so}", self.law(place), self.grounds(reason, board, known))
            }
            Reason::Reach(place, cell) => {
                let none_left = format!("no digit is left for {cell}");
                let result = result.unwrap_or(&none_left);
                format!(
                    "{}{}Tried digit by digit, {result}.",
                    self.law(place),
                    self.facts(reason, known)
                )
            }
            Reason::Chain(ref chain) => self.along_chain(chain) + &so,
            Reason::Pointing(house, digit) => {
                let (name, places) = in_house(house, mark(digit));
                format!(
                    "In {name}, the {} must be in {}. {}",
                    self.name(digit),
                    listed(places.iter(), "or"),
                    seen("it is", result)
                )
            }
            Reason::MustHold(place, marks) => {
                let cells = self.clues[place].cells;
                let places = known.places(&Vec::from_iter(cells.iter()), marks);
                let (held, wherever) = match is_settled(marks) {
                    true => (self.a(lowest(marks)), "it is"),
                    false => (self.list(marks, "and"), "they are"),
                };
                let among = match places == cells {
                    true => String::new(),
                    false => format!(", in {}", listed(places.iter(), "or")),
                };
                let told = format!("{}{}", self.law(place), self.grounds(reason, board, known));
                // A clue that has one combination left has said what it holds.
                if among.is_empty()
                    && self.combinations(reason, known) == Some(vec![marks])
                    && let Some(result) = result
                {
                    return format!("{told}So {result}.");
                }
                format!("{told}It must hold {held}{among}. {}", seen(wherever, result))
            }
            Reason::Remainder(place) => {
                let remainder = &self.remainders[place].0;
                let grounds = if remainder.len() == 1 {
                    String::new()
                } else {
                    self.grounds(reason, board, known)
                };
                format!("{} {grounds}{so}", self.arithmetic(remainder))
            }
            Reason::Ways(ref patch, most) => {
                let mut laws: Vec<String> =
                    patch.parts.iter().map(|part| self.law(part.clue)).collect();
                laws.dedup();
                format!(
                    "{}{}{}{so}",
                    laws.concat(),
                    self.facts(reason, known),
                    self.cases(patch, most, known)
                )
            }
            Reason::Leftovers(place) => {
                let (parts, _) = &self.leftovers[place];
                let lines = capital(&self.names(&parts.block.houses));
                let count = parts.block.houses.len();
                let grounds = self.facts(reason, known);
                format!(
                    "{lines} cover {count} whole regions, but for {} in place of {}. Those leftovers hold the same digits. {grounds}{so}",
                    parts.inside, parts.outside
                )
            }
            Reason::NakedSubset(ref cells, marks) => {
                format!(
                    "{} use up {} between them. {so}",
                    listed(cells, "and"),
                    self.list(marks, "and")
                )
            }
            Reason::HiddenSubset(house, cells, marks) => {
                format!(
                    "In {}, only {cells} can hold {}, which leaves no room for more. {so}",
                    self.houses[house].name,
                    self.list(marks, "and")
                )
            }
            Reason::Fish(digit, ref base, ref cover) => {
                format!(
                    "In {}, every place for {} is in {}, which then have all their {}s. {so}",
                    self.names(base),
                    self.a(digit),
                    self.names(cover),
                    self.name(digit)
                )
            }
            Reason::Contradiction(trial, ref chain) => {
                let mut tried = board.clone();
                let mut text =
                    format!("Suppose that {} is {}.", trial.cell, self.name(trial.digit));
                if self.place(&mut tried, trial).is_err() {
                    return format!("{text} {} {so}", self.emptied(board, &[trial]));
                }
                for link in chain {
                    let ends = self.apply(link, &mut tried.clone()).is_err();
                    text.extend(
                        self.tell(link, &mut tried).map(|step| format!("\n  {}", step.text)),
                    );
                    if ends {
                        break;
                    }
                }
                format!("{text}\n{so}")
            }
            Reason::Search { placed, is_a_choice: true } => format!(
                "The puzzle has several solutions, so this is a choice: let {} be {}.",
                placed.cell,
                self.name(placed.digit)
            ),
            Reason::Search { .. } => format!(
                "No short reason is left here, and only a search shows that {}.",
                result.unwrap_or_default()
            ),
        }
    }

    /// A cell's candidates, in the fewest words.
    pub fn range(&self, marks: Marks) -> String {
        let low = lowest(marks);
        let high = highest(marks);
        let missing = self.puzzle.shape.all_digits() & !marks;
        match marks.count_ones() {
            count @ 3.. if count == u32::from(high - low + 1) => {
                format!("from {} to {}", self.name(low), self.name(high))
            }
            count if count > missing.count_ones() + 1 => {
                format!("not {}", self.list(missing, "or"))
            }
            _ => self.list(marks, "or"),
        }
    }

    /// What has changed, as a clause. Cells of which the same is said are named together.
    fn result(&self, reason: &Reason, Change { before, after, shown, filled }: Change) -> String {
        // It goes without saying that a cell loses the digit of a peer that is filled.
        let lost_by = |cell: Spot| {
            let seen = (filled & self.peers[cell.index()])
                .iter()
                .fold(0, |all, peer| all | after.get(peer));
            before.get(cell) & !after.get(cell) & !seen
        };
        let is_by_sight =
            matches!(reason, Reason::NakedSubset(..) | Reason::Pointing(..) | Reason::MustHold(..));
        if is_by_sight && self.cells.iter().filter(|&cell| lost_by(cell) != 0).count() > MOST_LISTED
        {
            let lost = self.cells.iter().fold(0, |all, cell| all | lost_by(cell));
            return format!("no cell that sees them all can be {}", self.list(lost, "or"));
        }

        let mut clauses: Vec<(String, Spots)> = Vec::new();
        let changed = (self.cells - filled).iter().filter(|&spot| lost_by(spot) != 0);
        for spot in filled.iter().chain(changed) {
            let left = if filled.contains(spot) { after.get(spot) } else { shown.get(spot) };
            let lost = lost_by(spot);
            let words = match filled.contains(spot) {
                true => format!("must be {}", self.name(lowest(left))),
                false if lost.count_ones() > left.count_ones().max(1) => {
                    match self.range(left).strip_prefix("not ") {
                        Some(missing) => format!("cannot be {missing}"),
                        None => format!("must be {}", self.range(left)),
                    }
                }
                false => format!("cannot be {}", self.list(lost, "or")),
            };
            match clauses.iter_mut().find(|clause| clause.0 == words) {
                Some(clause) => clause.1.insert(spot),
                None => clauses.push((words, [spot].into_iter().collect())),
            }
        }

        clauses
            .iter()
            .map(|(words, cells)| format!("{cells} {words}"))
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// The cell that some placements leave with no digit.
    fn emptied(&self, board: &Board, placements: &[Pencil]) -> String {
        let left = |spot: Spot| {
            let seen =
                placements.iter().filter(|placed| self.peers[spot.index()].contains(placed.cell));
            seen.fold(board.get(spot), |marks, placed| marks & !mark(placed.digit))
        };
        let cell = self
            .cells
            .iter()
            .filter(|&spot| left(spot) == 0)
            .max_by_key(|&spot| is_settled(board.get(spot)));
        cell.map(|cell| format!("That leaves no digit for {cell}.")).unwrap_or_default()
    }
}

fn seen(wherever: &str, result: Option<&str>) -> String {
    result.map_or("That leaves some cell with no digit.".to_owned(), |result| {
        format!("Wherever {wherever}, {result}.")
    })
}
