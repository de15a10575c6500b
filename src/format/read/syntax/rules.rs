//! How a file shows that its puzzle has rules beyond the classic ones, in a form that is not read.

use crate::format::error::opening;
use crate::variant::Shape;
use crate::variant::rules::Kind;

/// The names of rules that are not our own keywords, in small letters and with nothing between words.
const OTHER_NAMES: [&str; 17] = [
    "killer",
    "killercage",
    "thermometer",
    "jigsaw",
    "irregular",
    "kropki",
    "kropkidot",
    "dot",
    "xv",
    "extraregion",
    "hyper",
    "germanwhisper",
    "inequality",
    "greaterthan",
    "constraint",
    "cagesum",
    "regionmap",
];
/// Keywords of ours that are as often the name of something else.
const EVERYDAY_WORDS: [&str; 13] = [
    "x", "v", "sum", "white", "black", "allowed", "distinct", "minimum", "maximum", "clone",
    "between", "grouped", "modular",
];

fn letters_of(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

/// Whether a key, a tag or a column is named for a rule, as `cages` and `antiKnight` are.
pub fn is_named_for_a_rule(name: &str) -> bool {
    let letters = letters_of(name);
    let mut stem = letters.as_str();
    for prefix in ["is", "has"] {
        stem = stem.strip_prefix(prefix).filter(|rest| rest.len() > 3).unwrap_or(stem);
    }

    for ending in ["s", "line", "cell", "clue", "constraint", "sudoku"] {
        stem = stem.strip_suffix(ending).filter(|rest| !rest.is_empty()).unwrap_or(stem);
    }
    let is_keyword = |kind: &Kind| {
        kind.keyword.bytes().filter(|&byte| byte != b'-').eq(stem.bytes())
            || kind.foreign.fpuzzles == Some(&letters)
    };
    OTHER_NAMES.contains(&stem)
        || ["inequalitie", "sandwiche"].contains(&stem)
        || !EVERYDAY_WORDS.contains(&stem) && Kind::find(is_keyword).is_some()
}

/// How a message is to name a field, if that plainly states a rule. A count of cages states none, and
/// nor does a part of the world under `region`.
pub fn stated_by(name: &str, value: &str) -> Option<String> {
    let states = match regions_in(value) {
        Some(regions) => regions == Regions::Irregular,
        None => {
            let value = value.trim_matches([' ', '"']);
            let is_yes = ["true", "yes", "1"].iter().any(|yes| value.eq_ignore_ascii_case(yes));
            let numbers = value
                .split(|symbol: char| !symbol.is_ascii_digit())
                .filter(|number| !number.is_empty());
            let is_a_list = value.starts_with(['[', '{'])
                && value.contains(char::is_alphanumeric)
                && !name.starts_with("region");
            let is_a_map = value.len() >= 16 && !value.contains(' ');
            (is_yes || is_a_list || is_a_map || numbers.count() >= 2) && is_named_for_a_rule(name)
        }
    };

    states.then(|| {
        if name.is_empty() {
            "a map of regions".to_owned()
        } else {
            format!("the field {:?}", opening(name))
        }
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Regions {
    /// They are the usual boxes, the rows or the columns, and so say nothing.
    Usual,
    Irregular,
}

/// The regions of a text whose letters and figures are a map of some: each of N labels stands N times,
/// and mostly beside itself, as no digit of a grid does.
pub fn regions_in(text: &str) -> Option<Regions> {
    if text.len() < Shape::SIZES.start().pow(2) {
        return None;
    }
    let mut counts = [0_u8; 128];
    let mut labels = [0; 256];
    let mut length = 0;
    for label in text.bytes().filter(u8::is_ascii_alphanumeric) {
        counts[usize::from(label)] += 1;
        if counts[usize::from(label)] > 16 || length == labels.len() {
            return None;
        }
        labels[length] = label;
        length += 1;
    }

    let labels = &labels[..length];
    let side = length.isqrt();
    let is_even =
        side * side == length && counts.iter().all(|&count| [0, side].contains(&count.into()));
    if !is_even || !Shape::SIZES.contains(&side) {
        return None;
    }

    let alike =
        |step: usize| labels.iter().zip(&labels[step..]).filter(|(one, next)| one == next).count();
    if alike(1) + alike(side) < length * 2 / 3 {
        return None;
    }

    let usual = Shape::usual(side as u8);
    let groups = usual.groups(&labels.iter().map(Some).collect::<Vec<_>>());
    let is_a_house = |group: &Vec<_>| usual.houses().iter().any(|house| house.cells == *group);
    Some(if groups.iter().all(is_a_house) { Regions::Usual } else { Regions::Irregular })
}
