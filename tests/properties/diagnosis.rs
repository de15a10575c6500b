use sudoku::check::{self, Improper};
use sudoku::grid::{Candidate, Cell, CellSet, Digit, Digits, Grid, Symmetry};
use sudoku::search;

use crate::{puzzles, sat};

fn with(mut digits: Digits, cell: Cell, digit: Option<Digit>) -> Digits {
    digits.set(cell, digit);
    digits
}

/// Proper puzzles, each with a cell and a wrong thing to put there: another digit, a blank, or a
/// stray clue.
fn slips() -> impl Iterator<Item = (Digits, Cell, Digits)> {
    (0..).zip(puzzles(2, Symmetry::Rotate180, 45)).filter_map(|(number, puzzle): (usize, _)| {
        let cells = if number % 3 == 0 { CellSet::ALL - puzzle.filled() } else { puzzle.filled() };
        let cell = cells.iter().nth(number % cells.len())?;
        let fitting = Grid::from(with(puzzle, cell, None))
            .candidates(cell)
            .iter()
            .find(|&digit| Some(digit) != puzzle.get(cell));
        let spoilt = with(puzzle, cell, fitting.filter(|_| number % 3 != 1));
        (sat::solutions(&spoilt) != 1).then_some((puzzle, cell, spoilt))
    })
}

#[test]
fn the_repairs_are_all_that_work_and_include_the_original() {
    let mut count = 0;
    for (puzzle, cell, spoilt) in slips() {
        let mut repairs: Vec<_> = check::diagnose(&spoilt)
            .repairs
            .iter()
            .map(|repair| (repair.cell, repair.digit))
            .collect();
        assert!(repairs.contains(&(cell, puzzle.get(cell))), "{spoilt}");
        assert!(
            repairs
                .iter()
                .take(5)
                .all(|&(cell, digit)| sat::solutions(&with(spoilt, cell, digit)) == 1)
        );

        let changes =
            Cell::all().flat_map(|cell| (0..=9).map(move |value| (cell, Digit::new(value))));
        let working = changes.filter(|&(cell, digit)| {
            search::solve(&with(spoilt, cell, digit).into()).unique().is_some()
        });
        repairs.sort();
        assert_eq!(repairs, working.collect::<Vec<_>>());
        count += 1;
    }
    assert!(count > 25, "only {count} slips");
}

#[test]
fn a_repair_that_restores_the_symmetry_comes_first() {
    for (_, cell, spoilt) in
        slips().filter(|(_, _, spoilt)| !Symmetry::Rotate180.holds_for(spoilt.filled()))
    {
        let first = check::diagnose(&spoilt).repairs[0];
        assert!(
            first.restores_symmetry
                && [cell.index(), 80 - cell.index()].contains(&first.cell.index()),
            "{spoilt}"
        );
    }
}

#[test]
fn a_core_has_no_solution_and_no_spare_clue() {
    let mut count = 0;
    for (_, _, spoilt) in slips().filter(|(_, _, spoilt)| sat::solutions(spoilt) == 0) {
        let core = check::diagnose(&spoilt).core;
        assert_eq!(sat::solutions(&spoilt.only_in(core)), 0);
        assert!(
            core.iter().all(|cell| sat::solutions(&spoilt.only_in(core - cell)) > 0),
            "{spoilt}"
        );
        count += 1;
    }
    assert!(count > 10, "only {count} cores");
}

#[test]
fn the_empty_grid_has_no_repair_but_two_rival_solutions() {
    let diagnosis = check::diagnose(&Digits::EMPTY);
    let [one, other] = diagnosis.rivals.unwrap();
    assert!(diagnosis.repairs.is_empty() && one != other);
    assert!([one, other].iter().all(|rival| rival.is_full() && check::conflicts(rival).is_empty()));
}

#[test]
fn mistakes_are_told_apart_by_kind() {
    for puzzle in puzzles(3, Symmetry::None, 20) {
        let solution = *search::solve(&puzzle.into()).unique().unwrap();
        let dropped = puzzle.filled().first().unwrap();
        let mut grid = Grid::from(with(puzzle, dropped, None));
        let right = |cell| solution.get(cell).unwrap();
        let mut open =
            (CellSet::ALL - puzzle.filled()).iter().filter(|&cell| grid.candidates(cell).len() > 1);
        let wrong = open.next().unwrap();
        let [good, marked] =
            [(); 2].map(|()| open.find(|&cell| !wrong.peers().contains(cell)).unwrap());
        grid.place(Candidate {
            cell: wrong,
            digit: (grid.candidates(wrong) - right(wrong)).first().unwrap(),
        });
        grid.place(Candidate { cell: good, digit: right(good) });
        grid.eliminate(marked, right(marked));

        let found = check::mistakes(&puzzle, &grid).unwrap();
        assert_eq!(
            [found.wrong_entries, found.changed_givens, found.lost_marks],
            [wrong, dropped, marked].map(CellSet::from)
        );
        assert_eq!(
            check::mistakes(&with(puzzle, dropped, None), &grid),
            Err(Improper::SeveralSolutions)
        );
    }
}
