//! The rule that each kind of mark stands for.
//!
//! All the marks of one sign and one colour have one meaning. Each rule's entry has its cues, and the setter's
//! words choose among those. A solution that is known rules out any meaning that it breaks.

use std::cell::OnceCell;

use super::Paint;
use super::marks::{Mark, Marks};
use crate::format::variant::Fault;
use crate::format::variant::build::{figures, whole_number};
use crate::grid::Order;
use crate::variant::rules::{Cue, KINDS, Kind, Numbers, Sign};
use crate::variant::{Rule, Spot, Values, Variant};

/// How well the rules speak for a meaning, from the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    /// A sentence has its words, but names another colour.
    OfAnotherColour,
    /// No sentence has, but it is what the sign usually means.
    Usual,
    Worded,
    WordedWithItsColour,
}

struct Reader<'a> {
    /// The puzzle with the clues that its program states.
    stated: &'a Variant,
    sentences: Vec<String>,
    solution: OnceCell<Option<Values>>,
}

pub fn add(puzzle: &mut Variant, marks: Marks) -> Result<(), Fault> {
    let stated = puzzle.clone();
    let words = stated.about.words.as_deref().unwrap_or_default();
    let reader = Reader { stated: &stated, sentences: sentences(words), solution: OnceCell::new() };

    let mut left = marks.known;
    let mut unread = marks.strange;
    while let Some(&Mark { sign, paint, .. }) = left.first() {
        let group: Vec<Mark> =
            left.extract_if(.., |mark| mark.sign == sign && mark.paint == paint).collect();
        let twins = (sign == Sign::Shade).then(|| twins(&group)).flatten();
        match reader.meaning(&group).or_else(|| reader.meaning(&twins?)) {
            Some(clues) => {
                for clue in clues.into_iter().filter(|clue| !stated.rules.contains(clue)) {
                    puzzle.add_rule(clue)?;
                }
            }
            None => unread.push(noun(sign)),
        }
    }

    // A rule of the whole grid has no mark, and so needs words of its own.
    let nothing = [Mark::new(Sign::Nothing, Vec::new(), Paint::NONE)];
    for (kind, cue) in cues(Sign::Nothing) {
        let kind = puzzle.by_its_regions(kind);
        if let Some((_, clues)) = reader.reading(kind, cue, &nothing, puzzle)
            && !stated.rule_names().contains(&kind.name)
        {
            clues.into_iter().try_for_each(|clue| puzzle.add_rule(clue))?;
        }
    }

    for noun in unread {
        puzzle.doubt.add(format!("drawings of {noun}"));
    }
    if puzzle.doubt.unread.is_empty() && puzzle.rules.len() > stated.rules.len() {
        puzzle.doubt.add("whatever its drawings mean beyond the usual".to_owned());
    }
    Ok(())
}

fn cues(sign: Sign) -> impl Iterator<Item = (&'static Kind, &'static Cue)> {
    let all = KINDS.iter().flat_map(|&kind| kind.cues.iter().map(move |cue| (kind, cue)));
    all.filter(move |(_, cue)| cue.sign == sign)
}

/// The sentences of some rules, as cues take them.
fn sentences(words: &str) -> Vec<String> {
    /// No setter's rules have more sentences, and each is searched for every cue.
    const MOST: usize = 200;
    let plain = words
        .to_lowercase()
        .replace(['-', '\u{a0}'], " ")
        .replace('\u{d7}', "x")
        .replace(". ", "\n");
    plain.lines().filter(|line| !line.trim().is_empty()).take(MOST).map(str::to_owned).collect()
}

impl Reader<'_> {
    /// The stored solution, or else the only one that the stated clues have.
    fn solution(&self) -> Option<&Values> {
        let stored = self.stated.doubt.solution.clone().filter(Values::is_full);
        self.solution.get_or_init(|| stored.or_else(|| self.stated.quick_solution())).as_ref()
    }

    /// The clues of a group of marks, if one meaning is better supported than any other.
    fn meaning(&self, group: &[Mark]) -> Option<Vec<Rule>> {
        let readings = cues(group[0].sign)
            .filter_map(|(kind, cue)| self.reading(kind, cue, group, self.stated));
        let mut readings: Vec<(Support, Vec<Rule>)> = readings.collect();
        readings.order_by_key(|(support, _)| std::cmp::Reverse(*support));
        match &readings[..] {
            [best, next, ..]
                if best.0 == next.0 && best.1 != next.1 && self.solution().is_none() =>
            {
                None
            }
            _ => readings.into_iter().next().map(|(_, clues)| clues),
        }
    }

    /// The clues that some marks are under one cue, if the rules and any known solution allow that.
    fn reading(
        &self,
        kind: &'static Kind,
        cue: &Cue,
        group: &[Mark],
        puzzle: &Variant,
    ) -> Option<(Support, Vec<Rule>)> {
        let support_of = |sentence: &str| match group[0]
            .paint
            .is_named_in(sentence)
            .filter(|_| group[0].paint.is_seen())
        {
            Some(true) => Support::WordedWithItsColour,
            Some(false) => Support::OfAnotherColour,
            None => Support::Worded,
        };
        let worded = self.sentences.iter().filter(|sentence| cue.is_in(sentence));
        let mut best = worded
            .map(|sentence| (support_of(sentence), sentence.as_str()))
            .max_by_key(|best| best.0);
        if cue.is_usual && best.is_none_or(|best| best.0 < Support::Usual) {
            best = Some((Support::Usual, ""));
        }
        let (support, sentence) = best?;

        let clue = |mark: &Mark| {
            let cells = mark.cells.iter().copied().take(cue.reach.unwrap_or(usize::MAX)).collect();
            Rule::new(kind, numbers(cue, mark, sentence)?, cells, &puzzle.shape).ok()
        };
        let clues: Vec<Rule> = group.iter().map(clue).collect::<Option<_>>()?;

        // Some rules go by the other marks of their kind.
        let whole = Variant { rules: [&puzzle.rules[..], &clues].concat(), ..puzzle.clone() };
        let is_borne_out = match self.solution() {
            Some(solution) => clues.iter().all(|clue| clue.holds_in(&whole, solution)),
            // Words that have none of a sign's cues are likely to give it another meaning.
            None => {
                support >= Support::Worded || self.sentences.len() <= 1 && support == Support::Usual
            }
        };
        is_borne_out.then_some((support, clues))
    }
}

fn numbers(cue: &Cue, mark: &Mark, sentence: &str) -> Option<Vec<i32>> {
    match (cue.numbers, mark.text.as_str()) {
        (Numbers::Figures, text) => figures(text).ok(),
        (Numbers::Written, "") => Some(Vec::new()),
        (Numbers::Written, text) => Some(vec![whole_number(text).ok()?]),
        (Numbers::Fixed(numbers), "") => Some(numbers.to_vec()),
        (Numbers::After(words), "") => {
            let number_after = |words: &&str| {
                let rest = sentence.split_once(words)?.1;
                rest.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse::<i32>().ok()
            };
            Some(Vec::from_iter(words.iter().find_map(number_after)))
        }
        _ => None,
    }
}

/// Each patch with the next of the same shape, if every one has a twin.
fn twins(patches: &[Mark]) -> Option<Vec<Mark>> {
    let shape_of =
        |cells: &[Spot]| cells.iter().map(|&cell| cells[0].step_to(cell)).collect::<Vec<_>>();
    let mut twins = Vec::new();
    for (place, patch) in patches.iter().enumerate() {
        let is_twin = |other: &&Mark| shape_of(&other.cells) == shape_of(&patch.cells);
        match patches[place + 1..].iter().find(is_twin) {
            Some(twin) => twins.push(Mark::new(
                Sign::Twins,
                [&patch.cells[..], &twin.cells].concat(),
                patch.paint,
            )),
            None if patches[..place].iter().any(|other| is_twin(&other)) => {}
            None => return None,
        }
    }
    Some(twins)
}

/// How a message is to name the marks of a sign.
const fn noun(sign: Sign) -> &'static str {
    match sign {
        Sign::Line | Sign::RingedLine | Sign::DiamondLine => "lines",
        Sign::Thermo => "thermometers",
        Sign::Arrow | Sign::PillArrow => "arrows",
        Sign::Falling | Sign::Rising => "diagonals",
        Sign::Cage => "cages",
        Sign::Nothing | Sign::Shade | Sign::Twins | Sign::Inward | Sign::Outward => "shaded cells",
        Sign::Disc | Sign::Square | Sign::Rings => "shapes in cells",
        Sign::WhiteDot | Sign::BlackDot | Sign::Letters(_) | Sign::Chevron | Sign::Corner => {
            "marks between cells"
        }
        Sign::Outside | Sign::Slanted => "clues outside the grid",
    }
}
