//! What the name of a column, a member or a tag says of its contents.

const PUZZLE: [&str; 10] = [
    "puzzle", "quiz", "question", "sudoku", "grid", "board", "problem", "givens", "input",
    "mission",
];
const SOLUTION: [&str; 4] = ["solution", "answer", "solved", "target"];

fn has_word(name: &str, words: &[&str]) -> bool {
    let has = |word: &str| {
        name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    words.iter().any(|word| has(word))
}

pub fn is_solution(name: &str) -> bool {
    has_word(name, &SOLUTION) && !has_word(name, &["unsolved"])
}

/// Whether the name is just a word for a solution, unlike `solution_count`.
pub fn is_only_solution(name: &str) -> bool {
    SOLUTION.iter().any(|word| name.eq_ignore_ascii_case(word))
}

pub fn is_puzzle(name: &str) -> bool {
    has_word(name, &PUZZLE) && !is_solution(name)
}

/// Whether the name is just a word for a puzzle, unlike `puzzle_id` or `Puzzle 7`.
pub fn is_only_puzzle(name: &str) -> bool {
    let is_it = |word: &&str| {
        name.split_at_checked(word.len()).is_some_and(|(stem, ending)| {
            stem.eq_ignore_ascii_case(word) && ["", "s", "zes", "S", "ZES"].contains(&ending)
        })
    };
    PUZZLE.iter().any(is_it)
}
