//! Values survive text, JSON and plain arrays, and none of those lets an illegal one in.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sudoku::check;
use sudoku::format::{ErrorKind, Format, Puzzle};
use sudoku::grid::{Cell, Digit, DigitSet, Digits, Grid, House, Symmetry};
use sudoku::logic::{Difficulty, Level, Logic, Technique};

fn stored<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
}

fn named<T: Serialize + DeserializeOwned + PartialEq + Debug + Display + FromStr>(
    values: impl IntoIterator<Item = T>,
) {
    for value in values {
        assert_eq!(value.to_string().parse().ok().as_ref(), Some(&value));
        stored(value);
    }
}

#[test]
fn every_small_value_survives_text_and_json() {
    named(Cell::all());
    named(Digit::all());
    named(House::all());
    named(Level::ALL.to_vec());
    named(Technique::ALL.to_vec());
    named(Symmetry::ALL.to_vec());
    named(Format::ALL.to_vec());
    named((0..).map_while(Difficulty::from_tenths));
}

#[test]
fn a_game_survives_json_and_arrays() {
    let mut grid = include_str!("../../puzzles/game.hodoku").parse::<Puzzle>().unwrap().grid();
    grid.eliminate("r1c2".parse().unwrap(), "5".parse::<Digit>().unwrap());
    let digits = *grid.digits();
    assert_eq!(Digits::try_from(<[u8; 81]>::from(digits)), Ok(digits));
    assert_eq!(Digits::try_from(<[[u8; 9]; 9]>::from(digits)), Ok(digits));
    stored(check::verdict(&grid));
    stored(Logic::PROPER.rate(&digits.only_in(grid.givens()).into()).unwrap());
    stored(grid);
}

#[test]
fn nothing_illegal_gets_in() {
    assert!(
        "r0c1".parse::<Cell>().is_err()
            && "0".parse::<Digit>().is_err()
            && "4.25".parse::<Difficulty>().is_err()
    );
    assert!(
        Digits::try_from([10; 81]).is_err() && serde_json::from_str::<DigitSet>("[10]").is_err()
    );
    let short = format!(r#"{{"digits":"{}","givens":[],"candidates":[[1]]}}"#, Digits::EMPTY);
    assert!(serde_json::from_str::<Grid>(&short).is_err());
}

#[test]
fn a_fault_in_reading_has_a_kind() {
    let kind = |text: &str| text.parse::<Puzzle>().unwrap_err().kind();
    assert_eq!(kind(&"1.".repeat(18)), ErrorKind::OtherSize(6));
    assert_eq!(kind(&"1.".repeat(40)), ErrorKind::Malformed);
    assert_eq!(kind(&format!("{0}\n{0}\n", Digits::EMPTY)), ErrorKind::Ambiguous);
}
