//! The puzzle of one JSON value, found among its fields at any depth.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::shape;
use super::tree::Node;
use crate::format::error::{Cause, ReadError, opening};
use crate::format::original::Shape;
use crate::format::read::fields::{self, Holds, Label, SHORTEST_GRID};
use crate::format::read::found::Context;
use crate::format::read::lines::NEARLY_WHOLE;
use crate::format::read::syntax::symbol::{is_cell, is_rounded};
use crate::format::read::syntax::{names, rules, values};
use crate::format::read::text::passage::Passage;
use crate::format::read::{answer, game};
use crate::format::variant::{Document, stored};
use crate::format::{AnyPuzzle, Format, Keep, Original, Record, json_text};
use crate::grid::{Digit, DigitSet};

/// A string, a number or an array with the shape of a grid.
struct Field<'a> {
    node: &'a Node<'a>,
    /// Whether the field is the node's key, as in a map from puzzles to their solutions.
    is_key: bool,
    grids: OnceCell<(Holds, Vec<Record>)>,
}

/// A value, taken as one record.
pub struct Fields<'a> {
    root: &'a Node<'a>,
    labels: Vec<Label<'a>>,
    fields: Vec<Field<'a>>,
    /// The places of the fields that claim to hold the puzzle.
    claims: Vec<usize>,
    passage: &'a Passage<'a>,
    context: Context<'a>,
    /// How a message is to name the first member that states a rule, and how deep that lies.
    rule: Option<(String, usize)>,
}

impl<'a> Fields<'a> {
    pub fn of(root: &'a Node<'a>, passage: &'a Passage<'a>, context: Context<'a>) -> Self {
        let labels = Vec::new();
        let fields = Vec::new();
        let claims = Vec::new();
        let mut all = Self { root, labels, fields, claims, passage, context, rule: None };
        all.gather(root, Label::default(), &mut Vec::new());
        if context.options.column.is_none() || all.labels.iter().any(|label| label.is_chosen) {
            all.claims = fields::puzzles(&all.labels, |place| all.grids(place).0);
        }
        all
    }

    /// Lists the fields in and below `node`, which is at the end of `path`.
    fn gather(&mut self, node: &'a Node<'a>, mut label: Label<'a>, path: &mut Vec<Cow<'a, str>>) {
        let options = self.context.options;
        label.is_chosen |= is_at(options.column.as_deref(), path);
        label.is_stated |= is_at(options.solution_column.as_deref(), path);

        // What lies within `puzzle` or `solution` goes by that name, unless it has such a name too.
        let is_telling = |name: &str| names::is_only_puzzle(name) || names::is_solution(name);
        if !node.name.is_empty() && (!is_telling(label.name) || is_telling(&node.name)) {
            label.name = &node.name;
        }

        if !label.is_chosen
            && let Some(name) = stated_rule(node, self.context)
        {
            if self.rule.as_ref().is_none_or(|&(_, depth)| label.depth < depth) {
                self.rule = Some((name, label.depth));
            }
            return;
        }

        let grid = if node.is_array() {
            stored_puzzle(node, self.passage).or_else(|| shape::grid(node, self.passage))
        } else {
            document(node, self.passage).or_else(|| stored_puzzle(node, self.passage))
        };
        if node.name.len() >= NEARLY_WHOLE {
            self.labels.push(label);
            self.fields.push(Field { node, is_key: true, grids: OnceCell::new() });
        }

        if grid.is_some() || node.children.is_empty() {
            let grids = grid.map(|grid| (Holds::of(&grid, ""), vec![grid]));
            self.labels.push(label);
            let grids = grids.map_or_else(OnceCell::new, OnceCell::from);
            return self.fields.push(Field { node, is_key: false, grids });
        }

        let has_path = options.column.is_some() || options.solution_column.is_some();
        // In our own output, the typed puzzle stands for the digits and the names of rules beside it.
        let is_typed =
            |member: &Node| member.name == "variant" && member.written.starts_with(b"\"[variant]");
        let has_typed = node.children.iter().any(is_typed) && options.column.is_none();
        for (index, child) in node.children.iter().enumerate() {
            if has_typed
                && !is_typed(child)
                && !names::is_solution(&child.name)
                && options.solution_column.is_none()
            {
                continue;
            }
            let label = if is_typed(child) && has_typed {
                Label { is_chosen: true, ..label }
            } else {
                label
            };
            let step =
                || if node.is_array() { index.to_string().into() } else { child.name.clone() };
            path.extend(has_path.then(step));
            self.gather(child, Label { depth: label.depth + 1, ..label }, path);
            path.pop();
        }
    }

    /// What a field holds, and its grids. Its text is read the first time that this is asked.
    fn grids(&self, place: usize) -> &(Holds, Vec<Record>) {
        let Field { node, is_key, grids } = &self.fields[place];
        grids.get_or_init(|| {
            let text = if *is_key { node.name.clone() } else { node.text() };
            let is_promised = node.name.eq_ignore_ascii_case("puzzle");
            let is_cut = || node.is_string() && text.chars().all(is_cell);
            let grids = if text.len() >= SHORTEST_GRID || is_rounded(&text) {
                self.context.grids_in(&text)
            } else {
                Vec::new()
            };
            let holds = Holds::best(&grids, &text);
            let is_lost = holds < Holds::Damaged && is_promised && (text == "null" || is_cut());
            (if is_lost { Holds::Damaged } else { holds }, grids)
        })
    }

    /// The sound grids of a field that are of the best kind that it holds.
    fn puzzles_in(&self, place: usize) -> impl Iterator<Item = &AnyPuzzle> {
        let (holds, grids) = self.grids(place);
        grids.iter().filter(move |grid| Holds::of(grid, "") == *holds).flatten()
    }

    /// Whether the value is one puzzle in the JSON of f-puzzles, of SudokuMaker or of our own.
    pub fn is_one_document(&self) -> bool {
        let is_own = |&place: &usize| {
            let node = self.fields[place].node;
            let is_cages = || self.puzzles_in(place).any(AnyPuzzle::states_its_rules);
            self.labels[place].depth == 0 && (node.is_object() || node.is_array() && is_cages())
                || node.name == "variant" && self.labels[place].depth == 1
        };
        self.claims.first().is_some_and(is_own)
    }

    /// How a message is to name a member of a collection that states a rule for all its puzzles.
    pub fn rule_for_all(&self) -> Option<String> {
        self.rule.clone().filter(|&(_, depth)| depth == 1).map(|(name, _)| name)
    }

    /// Whether the value has anything that was meant as a puzzle.
    pub fn has_puzzle(&self) -> bool {
        self.claims.first().is_some_and(|&place| self.grids(place).0 != Holds::Other)
    }

    /// Whether it has a puzzle, sound or not, that is more than a solution or a mask.
    pub fn has_open_puzzle(&self) -> bool {
        let is_open =
            |&place: &usize| matches!(self.grids(place).0, Holds::Puzzle | Holds::Damaged);
        self.claims.first().is_some_and(is_open)
    }

    /// Whether the puzzle is one of the value's own members, and has a puzzle's name.
    pub fn names_its_puzzle(&self) -> bool {
        let is_own = |label: &Label| label.depth == 1 && names::is_puzzle(label.name);
        self.has_puzzle() && is_own(&self.labels[self.claims[0]])
    }

    /// The places of two fields with equal claims and different puzzles.
    fn rivals(&self) -> Option<[usize; 2]> {
        let of_field = |&place: &usize| self.puzzles_in(place).map(move |grid| (place, grid));
        let mut grids = self.claims.iter().flat_map(of_field);
        let (first, puzzle) = grids.next()?;
        Some([first, grids.find(|(_, other)| !other.is_copy_of(puzzle))?.0])
    }

    /// Whether the value holds several puzzles, sound or cut short, and no reason to prefer one.
    pub fn has_several(&self) -> bool {
        let is_cut = |place: usize| {
            let text = self.fields[place].node.text();
            let is_run = text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
            let is_long = text.len() >= NEARLY_WHOLE || text.matches('.').count() > 2;
            is_run && is_long && self.grids(place).0 == Holds::Damaged
        };
        let is_other = |place: &usize| !names::is_solution(self.labels[*place].name);
        let has_cut =
            || self.fields.len() > 1 && (0..self.fields.len()).filter(is_other).any(is_cut);
        self.has_puzzle()
            && self.game().is_none()
            && (self.rivals().is_some() || !self.names_its_puzzle() && has_cut())
    }

    /// The game of which our own output keeps the givens and the position in two members.
    fn game(&self) -> Option<(usize, AnyPuzzle)> {
        let depth = self.labels[*self.claims.first()?].depth;
        let member = |name: &str| {
            let is_it = |place: &usize| {
                self.labels[*place].depth == depth && self.fields[*place].node.name == name
            };
            let place = (0..self.fields.len()).find(is_it)?;
            Some((place, self.puzzles_in(place).next()?))
        };

        let is_chosen = self.context.options.column.as_ref().is_some_and(|name| name != "puzzle");
        let pairs = [("givens", "puzzle"), ("puzzle", "position")];
        pairs.into_iter().filter(|_| !is_chosen).find_map(|(earlier, later)| {
            let ((_, givens), (place, state)) = (member(earlier)?, member(later)?);
            let mut game =
                state.values().extends(&givens.values()).then(|| game::played(givens, state))?;
            game.format = Format::Hodoku;
            Some((place, game))
        })
    }

    /// The puzzle with the pencil marks that our own output lists beside it.
    fn with_candidates(&self, puzzle: AnyPuzzle) -> AnyPuzzle {
        let is_list = |member: &&Node| member.name == "candidates" && member.children.len() == 81;
        let (Some(list), Some(classic)) =
            (self.root.children.iter().find(is_list), puzzle.classic())
        else {
            return puzzle;
        };
        let digit = |item: &Node| Digit::new(item.text().parse().ok()?);
        let marks: [DigitSet; 81] = std::array::from_fn(|cell| {
            list.children[cell].children.iter().filter_map(digit).collect()
        });

        if marks.iter().all(|marks| marks.is_empty()) {
            return puzzle;
        }
        let grid = values::with_marks(classic.grid(), &marks);
        AnyPuzzle::detailed(grid, classic.givens().copied(), puzzle.line, Format::Hodoku)
    }

    /// The place of the puzzle's field and the puzzle, or the value to blame and why.
    fn puzzle(&self) -> Result<(usize, AnyPuzzle), (&Node<'a>, Cause)> {
        if let Some(game) = self.game() {
            return Ok(game);
        }
        let Some(&place) = self.claims.first() else {
            let columns = self.root.children.iter().map(|member| &*member.name);
            return Err(match &self.context.options.column {
                Some(name) if self.root.is_object() => (self.root, Cause::no_column(name, columns)),
                _ => (
                    self.root,
                    self.rule
                        .clone()
                        .map_or(Cause::JsonWithoutPuzzle, |(name, _)| Cause::Unread(name)),
                ),
            });
        };

        let node = self.fields[place].node;
        if let Some(rivals) = self.rivals() {
            let [one, other] = rivals.map(|place| opening(self.labels[place].name));
            let is_one_field = rivals[0] == rivals[1];
            return Err((
                node,
                if is_one_field { Cause::SeveralGrids } else { Cause::Rivals(one, other) },
            ));
        }

        match self.puzzles_in(place).next() {
            Some(puzzle) => Ok((place, puzzle.clone())),
            None if node.is_object() => Err((
                node,
                document(node, self.passage)
                    .and_then(Result::err)
                    .map_or(Cause::Missing, ReadError::into_cause),
            )),
            None if node.written == b"null" => Err((self.root, Cause::JsonWithoutPuzzle)),
            None => {
                Err((node, self.context.puzzle_in(&node.text()).err().unwrap_or(Cause::Missing)))
            }
        }
    }

    /// The record: its puzzle or its fault, with its original if that is wanted.
    pub fn record(&self) -> Record {
        let (place, record) = match self.puzzle() {
            Ok((place, mut puzzle)) => {
                let node = self.fields[place].node;
                if !node.is_array() {
                    puzzle.line = self.passage.line_at(node.start);
                }
                (Some(place), Ok(self.with_candidates(puzzle)))
            }
            Err((node, cause)) => {
                // The shape of an array knows the very row or cell that is at fault.
                let shaped = node.is_array().then(|| shape::grid(node, self.passage)?.err());
                let specific = shaped.flatten().filter(|_| !matches!(cause, Cause::Rivals(..)));
                let error = specific.unwrap_or_else(|| self.passage.fault_at(cause, node.span()));
                (self.claims.first().copied(), Err(error.in_format(Format::Line)))
            }
        };

        let record = match &self.rule {
            Some((name, _)) => self.context.unread(record, name),
            None => record,
        };

        // Another program's document has no fields but its own, and goes back as it came.
        let is_foreign = self.is_one_document() && self.labels[self.claims[0]].depth == 0;
        if (is_foreign || !self.root.is_object()) && self.context.options.keep < Keep::Text {
            return record;
        }

        let values = record.as_ref().ok().map(AnyPuzzle::values);
        self.context.keep(record, || {
            let completes = |place: usize| {
                let mut grids = self.puzzles_in(place);
                values
                    .as_ref()
                    .is_some_and(|values| grids.any(|grid| grid.values().extends(values)))
            };
            let claims = [&self.claims[..], place.as_slice()].concat();
            let holds = |place| self.grids(place).0;
            self.original(place, fields::solution(&self.labels, holds, &claims, completes))
        })
    }

    fn original(&self, puzzle: Option<usize>, solution: Option<usize>) -> Original {
        let members = if self.root.is_object() { &self.root.children[..] } else { &[] };
        let names = members.iter().map(|member| member.name.to_string()).collect();
        let shape = if self.root.is_object() { Shape::Object(names) } else { Shape::Value };
        let mut original = Original::new(self.root.written, shape);
        let span = |node: &Node| node.start - self.root.start..node.span().end - self.root.start;
        original.spans = members.iter().map(span).collect();

        // A field that lies deeper is listed after the members, and has no name.
        let mut list = |place: usize| {
            let field_span = span(self.fields[place].node);
            let index = original.spans.iter().position(|member| *member == field_span);
            original.spans.extend(index.is_none().then_some(field_span));
            index.map_or(original.spans.len() - 1..original.spans.len(), |index| index..index + 1)
        };
        let puzzle = puzzle.filter(|&place| !self.fields[place].is_key);
        let fields = (puzzle.map_or(0..0, &mut list), solution.map_or(0..0, &mut list));
        (original.puzzle_fields, original.solution_fields) = fields;
        if let Some(place) = solution {
            let node = self.fields[place].node;
            original.state(match self.puzzles_in(place).next() {
                Some(grid) if node.is_array() => Ok(grid.clone()),
                _ => answer::read(&node.text(), self.context),
            });
        }

        original
    }
}

/// The puzzle of an object that is f-puzzles', SudokuMaker's or SudokuPad's.
fn document(node: &Node, passage: &Passage) -> Option<Record> {
    let has = |name: &str| node.children.iter().any(|member| member.name == name);
    if !(has("formatVersion")
        || has("size") && has("grid")
        || has("cells") && node.children.len() > 1)
    {
        return None;
    }
    Some(match Document::claim(parsed(node)?)?.parse() {
        Ok(position) => Ok(AnyPuzzle::stated(position, passage.line_at(node.start), Format::Line)
            .written_as(Some(&json_text::on_one_line(node.written)))),
        Err(fault) => Err(passage.fault_at(Cause::Variant(fault), node.span())),
    })
}

fn parsed(node: &Node) -> Option<serde_json::Value> {
    serde_json::from_str(&json_text::standard(&json_text::without_surrogates(node.written))).ok()
}

/// The killer or the jigsaw of an object that has a member for its cages or regions, or of a list of cages.
fn stored_puzzle(node: &Node, passage: &Passage) -> Option<Record> {
    /// A 16x16 killer that is set out with a number to a line takes under half of this.
    const LARGEST: usize = 128 << 10;
    let states_a_rule = |member: &Node| {
        let is_a_map = member.written.len() >= 16
            && !names::is_only_puzzle(&member.name)
            && !names::is_solution(&member.name);
        is_a_map && rules::stated_by(&member.name, &member.text()).is_some()
    };
    let is_a_cage =
        |item: &Node| item.children.len() < 18 && item.children.iter().any(Node::is_container);
    let is_likely = match node.is_array() {
        _ if node.written.len() > LARGEST => false,
        true => {
            node.name.is_empty() && node.children.len() > 4 && node.children.iter().all(is_a_cage)
        }
        false => node.children.iter().any(states_a_rule),
    };
    let json = is_likely.then(|| parsed(node))??;
    let (position, used) = stored::read_json(&json, names::is_solution)?;

    // No other rule may be left behind. The word that it is a killer or a jigsaw is none.
    let is_left = |member: &Node| {
        let is_said_twice = ["killer", "jigsaw", "irregular"]
            .iter()
            .any(|kind| member.name.to_lowercase().contains(kind))
            && !member.is_container();
        !used.contains(&&*member.name)
            && !is_said_twice
            && rules::stated_by(&member.name, &member.text()).is_some()
    };
    if node.is_object() && node.children.iter().any(is_left) {
        return None;
    }
    let puzzle = AnyPuzzle::stated(position, passage.line_at(node.start), Format::Line);
    Some(Ok(puzzle.written_as(Some(&json_text::on_one_line(node.written)))))
}

/// How a message is to name a member, if it states a rule. One that is named for a kind of puzzle may
/// hold such a puzzle instead.
fn stated_rule(node: &Node, context: Context) -> Option<String> {
    /// A larger value is no map of regions, and need not be looked at unless its name says so.
    const LARGEST_MAP: usize = 4096;
    // A number states no rule, unless it is a 1 for yes. Nor does the line of a classic puzzle, or an object
    // with no name.
    let is_a_number = node.written != b"1"
        && node.written.len() < 16
        && node.written.iter().all(u8::is_ascii_digit);
    let is_a_puzzle = node.written.len() == 83
        && memchr::memchr(b'.', node.written).is_some()
        && node.is_string();
    let is_a_record = node.name.is_empty() && node.written.starts_with(b"{");
    if is_a_number || is_a_puzzle || is_a_record {
        return None;
    }

    let is_worth_a_look = node.written.len() <= LARGEST_MAP
        && !names::is_solution(&node.name)
        && !names::is_only_puzzle(&node.name);
    if !(is_worth_a_look || node.is_container() && rules::is_named_for_a_rule(&node.name)) {
        return None;
    }

    let text = node.text();
    let name = rules::stated_by(&node.name, &text)?;
    let is_puzzle = node.is_string()
        && context.grids_in(&text).iter().flatten().any(AnyPuzzle::states_its_rules);
    (!is_puzzle).then_some(name)
}

/// Whether the end of `path` is what was `wanted`: one name, or several between dots.
fn is_at(wanted: Option<&str>, path: &[Cow<str>]) -> bool {
    let (Some(wanted), Some(last)) = (wanted, path.last()) else { return false };
    let mut steps = path.iter().rev();
    let is_next = |name: &str| steps.next().is_some_and(|step| step.eq_ignore_ascii_case(name));
    last.eq_ignore_ascii_case(wanted) || wanted.rsplit('.').all(is_next)
}
