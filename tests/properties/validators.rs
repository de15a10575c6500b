use sudoku::check::{self, Conflict};
use sudoku::grid::{Cell, Digit, Digits, House, HouseKind};

/// The grid with a 5 in each of these cells, given by row and column from 0.
fn fives(cells: &[(usize, usize)]) -> Digits {
    let mut digits = Digits::EMPTY;
    for &(row, column) in cells {
        digits.set(Cell::new(row, column).unwrap(), Digit::new(5));
    }
    digits
}

fn in_words(conflicts: Vec<Conflict>) -> Vec<String> {
    conflicts.iter().map(Conflict::to_string).collect()
}

#[test]
fn each_validator_sees_only_its_own_houses() {
    let digits = fives(&[(0, 0), (0, 4), (0, 8), (3, 1), (8, 1), (6, 6), (7, 7)]);
    assert_eq!(in_words(check::rows(&digits)), ["row 1 has 5 in r1c1, r1c5 and r1c9"]);
    assert_eq!(in_words(check::columns(&digits)), ["column 2 has 5 in r4c2 and r9c2"]);
    assert_eq!(in_words(check::boxes(&digits)), ["box 9 has 5 in r7c7 and r8c8"]);
    assert_eq!(
        check::house(&digits, House::new(HouseKind::Box, 8).unwrap()),
        check::boxes(&digits)
    );
    assert_eq!(check::house(&digits, House::new(HouseKind::Box, 0).unwrap()), []);
    assert_eq!(check::conflicts(&digits).len(), 3);
}

#[test]
fn blanks_never_conflict() {
    assert_eq!(check::conflicts(&Digits::EMPTY), []);
}

#[test]
fn two_equal_digits_conflict_once_for_each_house_that_they_share() {
    let cells = || (0..9).flat_map(|row| (0..9).map(move |column| (row, column)));
    for (a, b) in cells().flat_map(|a| cells().filter(move |&b| b < a).map(move |b| (a, b))) {
        let shared = [a.0 == b.0, a.1 == b.1, (a.0 / 3, a.1 / 3) == (b.0 / 3, b.1 / 3)];
        assert_eq!(
            check::conflicts(&fives(&[a, b])).len(),
            shared.iter().filter(|&&is| is).count()
        );
    }
}

#[test]
fn no_type_takes_an_illegal_value() {
    assert_eq!((Digit::new(0), Digit::new(10), Digit::from_char('a')), (None, None, None));
    assert_eq!(
        (Cell::new(9, 0), Cell::new(0, 9), House::new(HouseKind::Row, 9)),
        (None, None, None)
    );
    assert!(":".repeat(81).parse::<Digits>().is_err() && "1".repeat(80).parse::<Digits>().is_err());
}
