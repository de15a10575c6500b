//! The puzzles among the members of an object, less their solutions.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::walk::{Walk, parse};
use crate::format::error::Cause;
use crate::format::original::Shape;
use crate::format::read::findings::original_of;
use crate::format::read::game;
use crate::format::read::lines::NEARLY_WHOLE;
use crate::format::read::syntax::symbol::span_of;
use crate::format::read::syntax::{names, values, variants};
use crate::format::{Format, Keep, Original, Puzzle, Record};
use crate::grid::{Digit, DigitSet};

/// Members of our own output that hold grids which are about the puzzle, and not more puzzles.
const COMMENTARY: [&str; 7] =
    ["fields", "all", "rivals", "steps", "canonical", "candidates", "answer"];

/// An object's members, in order, even where a name is repeated.
pub struct Members<'a>(pub Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

impl Members<'_> {
    fn place_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// The original of the `object` that has these members.
    pub fn original(&self, object: &RawValue) -> Original {
        let names = self.0.iter().map(|(name, _)| name.clone()).collect();
        let mut original = Original::new(object.get().as_bytes(), Shape::Object(names));
        original.spans =
            self.0.iter().map(|(_, value)| span_of(value.get(), object.get())).collect();
        original
    }
}

/// The place of a member, and the grids in it.
type Found = (usize, Vec<Record>);

impl Walk<'_> {
    pub fn object(&mut self, object: &RawValue, members: &Members) -> Vec<Record> {
        let is_set = |value: &RawValue| {
            !matches!(value.get(), "null" | "false" | "[]" | "{}" | "\"\"" | "0")
        };
        let mut rules = members
            .0
            .iter()
            .filter(|(_, value)| is_set(value))
            .filter_map(|(name, _)| variants::named_by(name));
        self.findings.variant_rule = self.findings.variant_rule.or_else(|| rules.next());
        self.findings.has_notes |= members.0.len() > 1;

        let (solutions, mut puzzles) = self.sort(members);
        self.join_position(members, &mut puzzles);
        if let ([(place, records)], true) =
            (&mut puzzles[..], self.findings.options.keep >= Keep::Fields)
            && let [record] = &mut records[..]
            && original_of(record).as_ref().is_none_or(|inner| inner.shape == Shape::Value)
        {
            let mut original = members.original(object);
            original.puzzle_fields = *place..*place + 1;
            let named = self
                .stated(members)
                .or_else(|| members.0.iter().position(|(name, _)| names::is_only_solution(name)));
            if let Some(place) = solutions.first().map(|(place, _)| *place).or(named) {
                original.solution_fields = place..place + 1;
            }
            original.solution =
                solutions.first().and_then(|(_, grids)| Some(*grids[0].as_ref().ok()?.digits()));
            *original_of(record) = Some(Box::new(original));
        }
        puzzles.into_iter().flat_map(|(_, records)| records).collect()
    }

    /// The member that was asked for as the solution.
    fn stated(&self, members: &Members) -> Option<usize> {
        members.place_of(self.findings.options.solution_column.as_deref()?)
    }

    /// The members that hold solutions, and those that hold puzzles or should.
    fn sort(&mut self, members: &Members) -> (Vec<Found>, Vec<Found>) {
        let wanted = self.findings.options.column.clone();
        let chosen = wanted.as_deref().and_then(|name| members.place_of(name));
        let (promised, stated) = (chosen.or(members.place_of("puzzle")), self.stated(members));
        let mut found: Vec<Found> = Vec::new();
        for (place, (name, value)) in members.0.iter().enumerate() {
            let is_commentary = promised.is_some_and(|promised| promised != place)
                && COMMENTARY.contains(&name.as_str());
            let is_passed_over =
                wanted.is_some() && chosen.is_none() && !value.get().starts_with(['[', '{']);
            if is_commentary && !names::is_solution(name) && Some(place) != stated || is_passed_over
            {
                continue;
            }
            let in_name = self.string(value, if name.len() >= NEARLY_WHOLE { name } else { "" });
            let records = if in_name.is_empty() { self.grids(value) } else { in_name };
            if !records.is_empty() {
                found.push((place, records));
            }
        }
        let answer = found
            .iter()
            .position(|(place, _)| Some(*place) == stated)
            .map(|index| found.remove(index));
        let grids = found.iter().flat_map(|(_, records)| records.iter().flatten());
        let first_puzzle = grids.into_iter().find(|grid| !grid.digits().is_full()).cloned();
        found.retain(|(place, records)| {
            let (name, value) = &members.0[*place];
            records[0].is_ok()
                || names::is_only_puzzle(name)
                || !is_identifier(value, first_puzzle.is_some())
        });
        let is_solution = |(place, records): &Found| {
            let completes =
                |grid: &Puzzle| first_puzzle.as_ref().is_some_and(|puzzle| grid.completes(puzzle));
            Some(*place) != chosen
                && (names::is_solution(&members.0[*place].0)
                    || records[0].as_ref().is_ok_and(completes))
        };
        let (mut solutions, mut puzzles): (Vec<Found>, Vec<Found>) =
            found.into_iter().partition(is_solution);
        puzzles.retain(|(place, _)| chosen.is_none_or(|chosen| chosen == *place));
        let promises = |name: &str| names::is_only_puzzle(name);
        if puzzles.is_empty()
            && promised.is_none()
            && !members.0.iter().any(|(name, _)| promises(name))
        {
            puzzles = std::mem::take(&mut solutions);
        }
        if self.findings.options.solution_column.is_some() {
            solutions = answer.into_iter().filter(|(_, grids)| grids.len() == 1).collect();
        }
        // A short string of cells under the puzzle's name is a damaged puzzle, not a title.
        if let (Some(place), true) = (promised, puzzles.is_empty()) {
            let value = members.0[place].1;
            if value.get().starts_with('"') {
                let cause = parse::<String>(value, '"')
                    .and_then(|text| self.findings.puzzle_in(&text).err());
                puzzles
                    .push((place, vec![Err(self.fault(cause.unwrap_or(Cause::Missing), value))]));
            }
        }
        (solutions, puzzles)
    }

    /// Makes one position of the members in which our own output keeps givens, entries and pencil
    /// marks.
    fn join_position(&self, members: &Members, puzzles: &mut Vec<Found>) {
        for (earlier, later) in [("givens", "puzzle"), ("puzzle", "position")] {
            let grid = |name: &str| {
                let index =
                    puzzles.iter().position(|(place, _)| Some(*place) == members.place_of(name))?;
                let [Ok(grid)] = &puzzles[index].1[..] else { return None };
                Some((index, grid))
            };
            if let (Some((gone, givens)), Some((kept, state))) = (grid(earlier), grid(later))
                && state.digits().extends(givens.digits())
            {
                let mut game = game::played(givens, state);
                game.format = Format::Hodoku;
                puzzles[kept].1 = vec![Ok(game)];
                puzzles.remove(gone);
            }
        }
        let listed = members
            .place_of("candidates")
            .and_then(|place| parse::<Vec<Vec<u8>>>(members.0[place].1, '['));
        if let ([(_, records)], Some(listed)) =
            (&mut puzzles[..], listed.filter(|listed| listed.len() == 81))
            && let [Ok(puzzle)] = &mut records[..]
            && listed.iter().any(|marks| !marks.is_empty())
        {
            let marks: [DigitSet; 81] = std::array::from_fn(|cell| {
                listed[cell].iter().filter_map(|&digit| Digit::new(digit)).collect()
            });
            let grid = values::with_marks(puzzle.grid(), &marks);
            *puzzle = Puzzle::detailed(grid, puzzle.givens().copied(), puzzle.line, Format::Hodoku);
        }
    }
}

/// Whether a value that is no puzzle was not meant as one either: an identifier or a time can look
/// like the start of one.
fn is_identifier(value: &RawValue, is_beside_puzzle: bool) -> bool {
    let text = value.get();
    let is_mixed = text.starts_with('"')
        && text.contains(|symbol: char| symbol.is_alphabetic() || symbol == '-');
    let has_blanks = text.matches('.').count() > 2;
    text.len() < NEARLY_WHOLE && (is_mixed || is_beside_puzzle && !has_blanks)
}
