//! The words by which a file says that its puzzle has rules beyond the classic ones.

/// How such a word starts, and what a warning calls the rule.
const RULES: [(&str, &str); 11] = [
    ("rulesbeyond", "rules beyond the classic ones"),
    ("cages", "cages"),
    ("killercage", "cages"),
    ("killersudoku", "cages"),
    ("thermo", "thermometers"),
    ("jigsaw", "irregular regions"),
    ("kropki", "kropki dots"),
    ("antiknight", "the anti-knight rule"),
    ("antiking", "the anti-king rule"),
    ("windoku", "extra regions"),
    ("renban", "renban lines"),
];

/// Everyday words, which name a rule only as a key or a tag.
const KEYS: [(&str, &str); 9] = [
    ("cage", "cages"),
    ("killer", "cages"),
    ("arrow", "arrows"),
    ("diagonal", "diagonals"),
    ("regions", "regions"),
    ("sandwich", "sandwich sums"),
    ("whisper", "whisper lines"),
    ("palindrome", "palindromes"),
    ("nonconsecutive", "the non-consecutive rule"),
];

/// The rule that a line of prose names, in one word or two.
pub fn named_in(text: &str) -> Option<&'static str> {
    let starts =
        text.char_indices().filter(|&(start, _)| !text[..start].ends_with(char::is_alphabetic));
    // One cage is a rule where cells or a sum follow it, and is otherwise somebody's name.
    let is_cage = |start: usize| {
        let rest = text[start..]
            .get(..4)
            .filter(|word| word.eq_ignore_ascii_case("cage"))
            .map(|_| &text[start + 4..]);
        rest.is_some_and(|rest| {
            rest.matches(char::is_numeric).count() > 4
                || !text[..start].contains(char::is_alphabetic) && rest.contains(char::is_numeric)
        })
    };
    starts.into_iter().find_map(|(start, _)| {
        opening(&text[start..], &RULES).or(is_cage(start).then_some("cages"))
    })
}

/// The rule that a key, a tag or a column's name stands for.
pub fn named_by(key: &str) -> Option<&'static str> {
    opening(key, &RULES).or_else(|| opening(key, &KEYS))
}

fn opening(text: &str, rules: &[(&str, &'static str)]) -> Option<&'static str> {
    let letters =
        text.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    let first = text.as_bytes().first()?.to_ascii_lowercase();
    let opens_with = |word: &str| {
        word.as_bytes()[0] == first && letters.clone().take(word.len()).eq(word.bytes())
    };
    rules.iter().find(|(word, _)| opens_with(word)).map(|&(_, rule)| rule)
}
