//! Each reason in the words that people use.

use super::reason::{Board, Knowledge, Reason, View, exhaust};
use super::{Pencil, Step};
use crate::grid::listed;
use crate::variant::implied::{Block, Remainder};
use crate::variant::search::model::Pruner;
use crate::variant::search::prune::can_hold;
use crate::variant::search::sum::Bounds;
use crate::variant::spot::{Marks, Spot, Spots, digits, highest, is_settled, lowest, mark};

/// A longer list of a cage's combinations tells a reader less than their number does.
const MOST_COMBINATIONS: usize = 6;
/// With more sums than this, a step is too long to take in at once.
const MOST_SUMS: usize = 4;

/// The cells on one side of a sum, and in words what they add up to.
struct Side {
    cells: Spots,
    makes: String,
    is_exact: bool,
}

impl Knowledge<'_> {
    pub fn technique(&self, reason: &Reason) -> &'static str {
        match reason {
            Reason::HiddenSingle(..) => "hidden-single",
            Reason::NakedSingle(_) => "naked-single",
            Reason::Clue(place) => self.clues[*place].rule.kind.name,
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
        let result = settled.map(|filled| self.result(&before, &narrowed, filled));
        let mut text = self.sentences(reason, &before, result.as_deref());
        if !is_sound && settled.is_some() {
            text += &format!(" {}", self.emptied(&narrowed, &placements));
        }

        let (place, cells) = self.focus(reason);
        let technique = self.technique(reason);
        let level = self.level(reason);
        let before = Box::new(before);
        Some(Step {
            technique,
            difficulty: (),
            level,
            placements,
            eliminations,
            text,
            place,
            cells,
            before,
        })
    }

    /// A digit in the puzzle's own symbols.
    fn name(&self, digit: u8) -> String {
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
            (self.names(houses), houses.iter().flat_map(|&own| &self.houses[own].cells).collect())
        };
        match reason {
            Reason::HiddenSingle(house, _)
            | Reason::Pointing(house, _)
            | Reason::HiddenSubset(house, ..) => of_houses(&[*house]),
            Reason::Clue(clue) | Reason::MustHold(clue, _) => of_cells(self.clues[*clue].cells),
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
    fn names(&self, houses: &[usize]) -> String {
        let mut houses = houses.to_vec();
        houses.sort_unstable();
        let parts: Vec<_> =
            houses.iter().filter_map(|&own| self.houses[own].name.rsplit_once(' ')).collect();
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
    fn sentences(&self, reason: &Reason, board: &Board, result: Option<&str>) -> String {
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
            Reason::Clue(place) => {
                let clue = &self.clues[place];
                let law = capital(&clue.rule.law(&self.puzzle.shape));
                format!("{law}. {}{so}", self.grounds(&clue.pruners, board))
            }
            Reason::Pointing(house, digit) => {
                let (name, places) = in_house(house, mark(digit));
                format!(
                    "In {name}, the {} must be in {}. {}",
                    self.name(digit),
                    listed(places.iter(), "or"),
                    seen(result)
                )
            }
            Reason::MustHold(place, digit) => {
                let clue = &self.clues[place];
                let law = capital(&clue.rule.law(&self.puzzle.shape));
                let places = board.places(&Vec::from_iter(clue.cells.iter()), mark(digit));
                let ways = self.combinations(&clue.pruners[0], board).unwrap_or_default();
                format!(
                    "{law}. {ways}It must hold {}, in {}. {}",
                    self.a(digit),
                    listed(places.iter(), "or"),
                    seen(result)
                )
            }
            Reason::Remainder(place) => {
                let (remainder, pruner) = &self.remainders[place];
                let is_plain = (remainder.innies | remainder.outies).len() == 1;
                let grounds = if is_plain {
                    String::new()
                } else {
                    self.grounds(std::slice::from_ref(pruner), board)
                };
                format!("{} {grounds}{so}", self.arithmetic(remainder))
            }
            Reason::Leftovers(place) => {
                let (own, pruner) = &self.leftovers[place];
                let lines = capital(&self.names(&own.block.houses));
                let count = own.block.houses.len();
                let grounds = self.grounds(std::slice::from_ref(pruner), board);
                format!(
                    "{lines} cover {count} whole regions, but for {} in place of {}. Those leftovers hold the same digits. {grounds}{so}",
                    own.inside, own.outside
                )
            }
            Reason::NakedSubset(ref cells, marks) => {
                format!(
                    "{} differ, and have only {} among them, which they use up. {so}",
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

    /// The rule of 45, with its sums.
    fn arithmetic(
        &self,
        Remainder { block: Block { houses, .. }, cages, innies, outies, total }: &Remainder,
    ) -> String {
        let whole = self.puzzle.shape.house_total() * houses.len() as i32;
        let (verb, it) = if houses.len() == 1 { ("sums", "it") } else { ("sum", "them") };
        let place = if outies.is_empty() {
            format!("inside {it}")
        } else if innies.is_empty() {
            format!("over {it}")
        } else {
            format!("mostly over {it}")
        };

        let cages = match cages.0 {
            1 => format!("The cage {place} makes {}", cages.1),
            count => format!("The {count} cages {place} make {}", cages.1),
        };
        let added = |cells: &Spots| {
            cells.iter().map(|spot| spot.to_string()).collect::<Vec<_>>().join(" + ")
        };
        let rest = match (innies.is_empty(), outies.is_empty()) {
            (true, true) => "which must be the same".to_owned(),
            (false, true) => format!("which leaves {total} for {}", added(innies)),
            (true, false) => format!("which is {} too many, in {} outside", -total, added(outies)),
            (false, false) => {
                let by = [
                    "the same as".to_owned(),
                    format!("{total} more than"),
                    format!("{} less than", -total),
                ];
                let by = &by[usize::from(*total > 0) + 2 * usize::from(*total < 0)];
                format!(
                    "which makes {}, left open, {by} {}, which lies outside",
                    added(innies),
                    added(outies)
                )
            }
        };

        format!("{} {verb} to {whole}. {cages}, {rest}.", capital(&self.names(houses)))
    }

    /// What is known of some cells, as far as their pruners need it, and the ways that this leaves.
    /// Each cell in turn is forgotten, to see whether the others lose as much without it.
    fn grounds(&self, pruners: &[Pruner], board: &Board) -> String {
        let (all, cells) = (
            self.puzzle.shape.all_digits(),
            pruners.iter().fold(Spots::EMPTY, |all, own| all | own.cells()),
        );
        let outcome = |mut own: Board| {
            exhaust(pruners, &mut View(&mut own, &self.peers)).ok()?;
            Some(cells.iter().map(|spot| own.get(spot) & board.get(spot)).collect::<Vec<_>>())
        };

        let wanted = outcome(board.clone());
        let mut known = board.clone();
        let mut widest: Vec<Spot> = cells.iter().collect();
        widest.sort_by_key(|&spot| board.get(spot).count_zeros());
        for spot in widest {
            let mut without = known.clone();
            without.candidates[spot.index()] = all;
            if outcome(without.clone()) == wanted {
                known = without;
            }
        }

        let facts: Vec<String> = cells
            .iter()
            .filter(|&spot| known.get(spot) != all)
            .map(|spot| format!("{spot} is {}", self.range(known.get(spot))))
            .collect();
        let facts =
            if facts.is_empty() { String::new() } else { format!("Here {}. ", facts.join("; ")) };
        let ways = pruners.iter().find_map(|own| self.combinations(own, &known));

        // Of a clue's several sums, only those that rule something out are worth working through.
        let mut sides: Vec<Side> = Vec::new();
        for pruner in pruners {
            let mut after = known.clone();
            let outcome = exhaust(std::slice::from_ref(pruner), &mut View(&mut after, &self.peers));
            if outcome.is_err() || cells.iter().any(|spot| board.get(spot) & !after.get(spot) != 0)
            {
                for side in self.sides(pruner, &known).unwrap_or_default() {
                    sides.retain(|own| own.cells != side.cells || own.is_exact || !side.is_exact);
                    if sides.iter().all(|own| own.cells != side.cells) {
                        sides.push(side);
                    }
                }
            }
        }

        let sentence = |side: &Side| format!("Together {} {}. ", side.cells, side.makes);
        facts
            + &ways.unwrap_or_default()
            + &String::from_iter(sides.iter().take(MOST_SUMS).map(sentence))
    }

    /// The sets of digits that some different cells can still hold.
    fn combinations(&self, pruner: &Pruner, board: &Board) -> Option<String> {
        let Pruner::Sets(cells, sets) = pruner else { return None };
        let candidates: [Marks; 16] =
            std::array::from_fn(|place| cells.get(place).map_or(0, |&spot| board.get(spot)));
        let fitting: Vec<Marks> = sets
            .iter()
            .copied()
            .filter(|&set| can_hold(&candidates, cells.len().min(16), set))
            .collect();
        let written = |&set: &Marks| {
            format!(
                "{{{}}}",
                digits(set).map(|digit| self.name(digit)).collect::<Vec<_>>().join(",")
            )
        };

        (cells.len() > 1).then(|| match fitting.len() {
            0 => "No combination fits. ".to_owned(),
            1 => format!("Only {} fits. ", written(&fitting[0])),
            2..=MOST_COMBINATIONS => {
                format!("Only {} fit. ", listed(fitting.iter().map(written), "and"))
            }
            count => format!("That leaves {count} combinations. "),
        })
    }

    /// What each side of a sum can make or, where the other side is known, must make.
    fn sides(&self, pruner: &Pruner, board: &Board) -> Option<Vec<Side>> {
        let Pruner::Sum(sum) = pruner else { return None };
        let mut board = board.clone();
        let mut side = |sign: i32| {
            let mut least = 0;
            let mut most = 0;
            let mut cells = Spots::EMPTY;
            for (_, group) in sum.groups.iter().filter(|(factor, _)| *factor == sign) {
                let (low, high) = Bounds::of(&View(&mut board, &self.peers), group).ok()?.times(1);
                (least, most, cells) = (least + low, most + high, cells | group.iter().collect());
            }
            Some((least, most, cells))
        };

        let plus = side(1)?;
        let minus = side(-1)?;
        let is_plain = sum.groups.iter().all(|(factor, _)| factor.abs() == 1);
        let mut sides = Vec::new();
        for ((least, most, cells), (other, other_most, others), excess) in
            [(plus, minus, sum.total), (minus, plus, -sum.total)]
        {
            let is_fixed = is_plain && !others.is_empty() && other == other_most;
            let (makes, is_exact) = if least == most {
                (format!("make {least}"), true)
            } else if is_fixed && (least..=most).contains(&(other + excess)) {
                (format!("must make {}", other + excess), true)
            } else {
                (format!("make at least {least} and at most {most}"), false)
            };
            if cells.len() > 1 {
                sides.push(Side { cells, makes, is_exact });
            }
        }

        Some(sides)
    }

    /// A cell's candidates, in the fewest words.
    fn range(&self, marks: Marks) -> String {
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
    fn result(&self, before: &Board, after: &Board, filled: Spots) -> String {
        let mut clauses: Vec<(String, Spots)> = Vec::new();
        let changed =
            (self.cells - filled).iter().filter(|&spot| before.get(spot) != after.get(spot));
        for spot in filled.iter().chain(changed) {
            let left = after.get(spot);
            let lost = before.get(spot) & !after.get(spot);
            let words = match filled.contains(spot) {
                true => format!("must be {}", self.name(lowest(left))),
                false if lost.count_ones() > left.count_ones().max(1) => {
                    format!("must be {}", self.range(left))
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
            let seen = placements.iter().filter(|own| self.peers[spot.index()].contains(own.cell));
            seen.fold(board.get(spot), |marks, own| marks & !mark(own.digit))
        };
        let cell = self
            .cells
            .iter()
            .filter(|&spot| left(spot) == 0)
            .max_by_key(|&spot| is_settled(board.get(spot)));
        cell.map(|cell| format!("That leaves no digit for {cell}.")).unwrap_or_default()
    }
}

fn seen(result: Option<&str>) -> String {
    result.map_or("That leaves some cell with no digit.".to_owned(), |result| {
        format!("Wherever it is, {result}.")
    })
}

/// A clause as the start of a sentence. A cell's name keeps its small letters.
pub fn capital(clause: &str) -> String {
    match clause.as_bytes() {
        [b'r', b'0'..=b'9', ..] | [] => clause.to_owned(),
        _ => clause[..1].to_uppercase() + &clause[1..],
    }
}
