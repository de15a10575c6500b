//! The runs of digits that a setter allows, as a regular expression or as the moves of an automaton.

use std::collections::BTreeSet;
use std::fmt;
use std::iter::Peekable;
use std::str::Chars;

use super::spot::{Marks, digits, mark, symbol};
use crate::grid::Order;

/// The most moves of a pattern, which is unrolled along every line that has it.
const MOST_MOVES: usize = 2000;
/// The most brackets within one another.
const DEEPEST: usize = 32;
const TOO_LARGE: &str = "the pattern has more than 2,000 moves between its states";

/// An automaton that may be in several states at once. It displays as the text that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    text: String,
    pub starts: Vec<u32>,
    pub ends: Vec<u32>,
    /// In the order of the states that they leave.
    pub moves: Vec<Move>,
}

/// A move from one state to another, on any of some digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: u32,
    pub to: u32,
    pub digits: Marks,
}

impl Pattern {
    /// The pattern of a regular expression, such as `1[2-4]+(5|6)`.
    pub fn of_expression(text: &str) -> Result<Self, String> {
        let text: String = text.split_whitespace().collect();
        let mut parser =
            Parser { rest: text.chars().peekable(), places: vec![0], steps: BTreeSet::new() };
        let whole = parser.choice(0)?;
        if let Some(stray) = parser.rest.next() {
            return Err(format!("the pattern has a stray {stray:?}"));
        }

        // State 0 is the start, and each other is a place of the expression that has just been matched.
        parser.link(&[0], &whole.firsts)?;
        let mut ends = whole.lasts;
        ends.extend(whole.may_be_empty.then_some(0));
        let moves = parser.steps.iter().map(|&(from, to)| Move {
            from,
            to,
            digits: parser.places[to as usize],
        });
        Ok(Self { starts: vec![0], ends, moves: moves.collect(), text })
    }

    /// The pattern of some moves, such as `start 0; end 1; 0 135 1; 1 246 0`.
    pub fn of_table(text: &str) -> Result<Self, String> {
        let states = |words: &[&str]| -> Result<Vec<u32>, String> {
            words
                .iter()
                .map(|word| word.parse().map_err(|_| format!("{word:?} is not a state's number")))
                .collect()
        };
        let [mut starts, mut ends] = [Vec::new(), Vec::new()];
        let mut moves = Vec::new();
        for part in text.split(';') {
            match part.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["start", ref words @ ..] => starts.extend(states(words)?),
                ["end", ref words @ ..] => ends.extend(states(words)?),
                [from, symbols, to] => {
                    let ends = states(&[from, to])?;
                    let digits = symbols.chars().try_fold(0, |all, symbol| digit_of(symbol).map(|digit| all | mark(digit)))?;
                    moves.push(Move { from: ends[0], to: ends[1], digits });
                }
                _ => return Err("each part of an automaton is `start STATES`, `end STATES` or `STATE DIGITS STATE`".to_owned()),
            }
        }
        Self::of_moves(starts, ends, moves)
    }

    pub fn of_moves(
        starts: Vec<u32>,
        ends: Vec<u32>,
        mut moves: Vec<Move>,
    ) -> Result<Self, String> {
        moves.order();
        moves.dedup_by(|next, kept| {
            let is_same_way = (next.from, next.to) == (kept.from, kept.to);
            if is_same_way {
                kept.digits |= next.digits;
            }
            is_same_way
        });
        if moves.len().max(starts.len()).max(ends.len()) > MOST_MOVES {
            return Err(TOO_LARGE.to_owned());
        }

        let listed =
            |states: &[u32]| states.iter().map(|state| format!(" {state}")).collect::<String>();
        let mut text = format!("start{}; end{}", listed(&starts), listed(&ends));
        for Move { from, to, digits } in &moves {
            text += &format!("; {from} {} {to}", written(*digits));
        }
        Ok(Self { text, starts, ends, moves })
    }

    /// The pattern of the two digits that pass a test, in a grid of this size.
    pub fn of_pairs(size: u8, is_allowed: impl Fn(u8, u8) -> bool) -> Result<Self, String> {
        let mut choices = Vec::new();
        for first in 1..=size {
            let seconds: Marks =
                (1..=size).filter(|&second| is_allowed(first, second)).map(mark).sum();
            match seconds.count_ones() {
                0 => {}
                1 => choices.push(format!("{}{}", symbol(first), written(seconds))),
                _ => choices.push(format!("{}[{}]", symbol(first), written(seconds))),
            }
        }
        Self::of_expression(&choices.join("|"))
    }

    /// The states that a digit leads to from one.
    pub fn after(&self, state: u32, digit: u8) -> impl Iterator<Item = u32> {
        let first = self.moves.partition_point(|step| step.from < state);
        let leaving = self.moves[first..].iter().take_while(move |step| step.from == state);
        leaving.filter(move |step| step.digits & mark(digit) != 0).map(|step| step.to)
    }

    pub fn matches(&self, digits: &[i32]) -> bool {
        let mut states: BTreeSet<u32> = self.starts.iter().copied().collect();
        for &digit in digits {
            states = states.iter().flat_map(|&state| self.after(state, digit as u8)).collect();
        }
        self.ends.iter().any(|end| states.contains(end))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn written(marks: Marks) -> String {
    digits(marks).map(symbol).collect()
}

fn digit_of(symbol: char) -> Result<u8, String> {
    match symbol.to_digit(17) {
        Some(digit @ 1..) => Ok(digit as u8),
        _ => Err(format!("the pattern has {symbol:?} where a digit from 1 to 9 or A to G belongs")),
    }
}

/// Reads an expression into Glushkov's automaton, which has a state for each place where a digit stands.
struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    /// The digits that match at each place.
    places: Vec<Marks>,
    /// Each place, and one that may come next.
    steps: BTreeSet<(u32, u32)>,
}

/// A part of an expression, by the places at which a match of it can start and end.
#[derive(Default)]
struct Part {
    firsts: Vec<u32>,
    lasts: Vec<u32>,
    may_be_empty: bool,
}

impl Part {
    fn empty() -> Self {
        Self { may_be_empty: true, ..Self::default() }
    }
}

impl Parser<'_> {
    fn takes(&mut self, symbol: char) -> bool {
        self.rest.next_if_eq(&symbol).is_some()
    }

    fn link(&mut self, lasts: &[u32], firsts: &[u32]) -> Result<(), String> {
        for &last in lasts {
            self.steps.extend(firsts.iter().map(|&first| (last, first)));
            if self.steps.len() > MOST_MOVES {
                return Err(TOO_LARGE.to_owned());
            }
        }
        Ok(())
    }

    /// One part and then another.
    fn join(&mut self, mut one: Part, mut next: Part) -> Result<Part, String> {
        self.link(&one.lasts, &next.firsts)?;
        if one.may_be_empty {
            one.firsts.extend(next.firsts);
        }
        if next.may_be_empty {
            next.lasts.extend(one.lasts);
        }
        Ok(Part {
            firsts: one.firsts,
            lasts: next.lasts,
            may_be_empty: one.may_be_empty && next.may_be_empty,
        })
    }

    fn choice(&mut self, depth: usize) -> Result<Part, String> {
        let mut all = Part::default();
        loop {
            let mut run = Part::empty();
            while self.rest.peek().is_some_and(|next| !"|)".contains(*next)) {
                let next = self.repeated(depth)?;
                run = self.join(run, next)?;
            }
            all.firsts.extend(run.firsts);
            all.lasts.extend(run.lasts);
            all.may_be_empty |= run.may_be_empty;
            if !self.takes('|') {
                return Ok(all);
            }
        }
    }

    /// An item and how often it may stand. Each copy is read afresh, so that it has places of its own.
    fn repeated(&mut self, depth: usize) -> Result<Part, String> {
        let before = self.rest.clone();
        let mut copy = self.item(depth)?;
        let (least, most) = self.times()?;
        let after = self.rest.clone();
        if copy.firsts.is_empty() || most == Some(0) {
            return Ok(Part::empty());
        }

        let copies = most.unwrap_or(least.max(1));
        let mut all = Part::empty();
        for number in 1..=copies {
            if number > 1 {
                self.rest = before.clone();
                copy = self.item(depth)?;
            }
            if most.is_none() && number == copies {
                self.link(&copy.lasts, &copy.firsts)?;
            }
            copy.may_be_empty |= number > least;
            all = self.join(all, std::mem::take(&mut copy))?;
        }
        self.rest = after;
        Ok(all)
    }

    /// The fewest times that an item stands, and the most if there is a most.
    fn times(&mut self) -> Result<(usize, Option<usize>), String> {
        match self.rest.next_if(|next| "*+?{".contains(*next)) {
            None => Ok((1, Some(1))),
            Some('*') => Ok((0, None)),
            Some('+') => Ok((1, None)),
            Some('?') => Ok((0, Some(1))),
            Some(_) => {
                let least = self.number();
                let most = if self.takes(',') { self.number() } else { least };
                match least
                    .filter(|&least| self.takes('}') && most.is_none_or(|most| least <= most))
                {
                    Some(least) => Ok((least, most)),
                    None => Err("a pattern repeats by {3}, {3,} or {3,5}".to_owned()),
                }
            }
        }
    }

    fn number(&mut self) -> Option<usize> {
        let figures: String =
            std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)).collect();
        (!figures.is_empty()).then(|| figures.parse().unwrap_or(usize::MAX))
    }

    fn item(&mut self, depth: usize) -> Result<Part, String> {
        let digits = match self.rest.next().unwrap_or_default() {
            '(' if depth == DEEPEST => {
                return Err("the pattern's brackets are over 32 deep".to_owned());
            }
            '(' => {
                let inner = self.choice(depth + 1)?;
                return if self.takes(')') {
                    Ok(inner)
                } else {
                    Err("the pattern lacks a `)`".to_owned())
                };
            }
            '[' => self.class()?,
            '.' => Marks::MAX,
            other => mark(digit_of(other)?),
        };

        if self.places.len() > MOST_MOVES {
            return Err(TOO_LARGE.to_owned());
        }
        let place = self.places.len() as u32;
        self.places.push(digits);
        Ok(Part { firsts: vec![place], lasts: vec![place], may_be_empty: false })
    }

    /// The digits of a class such as `[^1-3]`, after its opening bracket.
    fn class(&mut self) -> Result<Marks, String> {
        let is_negated = self.takes('^');
        let mut digits = 0;
        while !self.takes(']') {
            let low = digit_of(self.rest.next().ok_or("the pattern lacks a `]`")?)?;
            let high =
                if self.takes('-') { digit_of(self.rest.next().unwrap_or(']'))? } else { low };
            digits |= (low..=high).map(mark).sum::<Marks>();
        }
        Ok(if is_negated { !digits } else { digits })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn expression(random: &mut Random, depth: usize) -> String {
        let mut text = String::new();
        for _ in 0..=random.below(3) {
            text += &match random.below(if depth == 0 { 5 } else { 7 }) {
                item @ 0..5 => ["1", "2", ".", "[^2]", "[2-3]"][item].to_owned(),
                5 => format!("({})", expression(random, depth - 1)),
                _ => {
                    format!("({}|{})", expression(random, depth - 1), expression(random, depth - 1))
                }
            };
            text += ["", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}"][random.below(9)];
        }
        text
    }

    #[test]
    fn an_expression_matches_what_the_regex_crate_says_and_so_does_its_table() {
        let mut random = Random::new(1, 0);
        for _ in 0..300 {
            let text = expression(&mut random, 1);
            let oracle = regex::Regex::new(&format!("^({text})$")).unwrap();
            let pattern = Pattern::of_expression(&text).unwrap();
            let Pattern { starts, ends, moves, .. } = pattern.clone();
            let table =
                Pattern::of_table(&Pattern::of_moves(starts, ends, moves).unwrap().to_string())
                    .unwrap();
            for length in (0..7).cycle().take(40) {
                let run: Vec<i32> = (0..length).map(|_| 1 + random.below(3) as i32).collect();
                let is_match = oracle.is_match(&run.iter().map(i32::to_string).collect::<String>());
                assert_eq!(
                    (pattern.matches(&run), table.matches(&run)),
                    (is_match, is_match),
                    "{text} on {run:?}"
                );
            }
        }
    }

    #[test]
    fn a_malformed_or_swelling_expression_is_refused() {
        for text in [
            "(1",
            "1)",
            "[1",
            "1{2",
            "1{3,2}",
            "*",
            "0",
            "1{9999999999999999999999}",
            "((.?){99}){99}",
        ] {
            assert!(Pattern::of_expression(text).is_err(), "{text}");
        }
    }
}
