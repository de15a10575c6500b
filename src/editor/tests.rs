use super::*;
use crate::generate::Generator;
use crate::grid::{CellSet, DigitSet, Grid, Symmetry};
use crate::random::Random;

fn playing(seed: u64) -> Editor {
    let puzzle = Generator::new(seed, Symmetry::None).attempts(0..1)[0];
    Editor::new(Board::from(&Grid::from(puzzle)))
}

fn first_blank(editor: &Editor) -> Cell {
    (CellSet::ALL - editor.board().digits().filled()).first().unwrap()
}

#[test]
fn undoing_everything_restores_the_start_and_redoing_it_the_end() {
    for seed in 0..30 {
        let (mut editor, mut random) = (playing(seed), Random::new(seed, 2));
        let start = editor.board().clone();
        for _ in 0..60 {
            let (cell, digit) = (Cell::at(random.below(81)), Digit::at(random.below(9)));
            match random.below(10) {
                0 | 1 => drop(editor.play(Move::Enter(cell, digit))),
                2 => drop(editor.play(Move::Clear(cell))),
                3 => drop(editor.play(Move::Mark(cell, digit))),
                4 => editor.play(Move::AutoMark).unwrap(),
                5 => editor.play(Move::ToggleLock).unwrap(),
                6 => editor.play(Move::Load(Box::new(playing(99).board))).unwrap(),
                7 => drop(editor.solve()),
                8 => drop(editor.undo()),
                _ => drop(editor.redo()),
            }
        }
        while editor.redo() {}
        let end = editor.board().clone();
        while editor.undo() {}
        assert_eq!(editor.board(), &start);
        while editor.redo() {}
        assert_eq!(editor.board(), &end);
    }
}

#[test]
fn givens_change_only_while_unlocked() {
    let mut editor = playing(1);
    let (given, blank) = (editor.board().givens().first().unwrap(), first_blank(&editor));
    assert_eq!(editor.play(Move::Clear(given)), Err(Refusal::Locked(given)));
    assert!(!editor.undo());

    editor.play(Move::ToggleLock).unwrap();
    editor.play(Move::Clear(given)).unwrap();
    editor.play(Move::Enter(blank, Digit::at(0))).unwrap();
    assert_eq!(editor.board().givens() & (CellSet::from(given) | blank), blank.into());
}

#[test]
fn solve_leaves_an_impossible_board_untouched() {
    let mut editor = Editor::new(Board::EMPTY);
    for index in 0..2 {
        editor.play(Move::Enter(Cell::at(index), Digit::at(4))).unwrap();
    }
    let before = editor.board().clone();
    assert_eq!(editor.solve(), Solutions::None);
    assert_eq!(editor.board(), &before);
}

#[test]
fn taking_a_digit_back_returns_it_to_the_marks_of_its_peers() {
    let mut editor = playing(2);
    editor.play(Move::AutoMark).unwrap();
    let (marked, cell) = (editor.board().clone(), first_blank(&editor));
    let digit = marked.marks(cell).first().unwrap();
    editor.play(Move::Enter(cell, digit)).unwrap();
    assert!(cell.peers().iter().all(|peer| !editor.board().marks(peer).contains(digit)));

    editor.play(Move::Clear(cell)).unwrap();
    assert_eq!(editor.board().marks(cell), DigitSet::EMPTY);
    assert_eq!(editor.board().grid(), marked.grid());
}
