use super::*;
use crate::generate::Generator;
use crate::grid::{Grid, Symmetry};
use crate::random::Random;
use crate::variant::{Maker, Style, Variant, digits, mark};

fn playing(seed: u64) -> Editor {
    let puzzle = Generator::new(seed, Symmetry::None).attempts(0..1)[0];
    Editor::new(Board::from(Variant::from(&Grid::from(puzzle))))
}

fn first_blank(editor: &Editor) -> Spot {
    let values = editor.board().values();
    values.spots().find(|&cell| values.get(cell) == 0).unwrap()
}

#[test]
fn undoing_everything_restores_the_start_and_redoing_it_the_end() {
    for seed in 0..30 {
        let (mut editor, mut random) = (playing(seed), Random::new(seed, 2));
        let start = editor.board().clone();
        for _ in 0..60 {
            let (cell, digit) =
                (Spot::new(random.below(9), random.below(9)).unwrap(), 1 + random.below(9) as u8);
            match random.below(10) {
                0 | 1 => drop(editor.play(Move::Enter(cell, digit))),
                2 => drop(editor.play(Move::Clear(cell))),
                3 => drop(editor.play(Move::Mark(cell, digit))),
                4 => editor.play(Move::AutoMark).unwrap(),
                5 => editor.play(Move::ToggleLock).unwrap(),
                6 => editor.play(Move::Load(Box::new(playing(99).board))).unwrap(),
                7 => drop(editor.solve(None)),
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
    let (given, blank) = (editor.board().givens().iter().next().unwrap(), first_blank(&editor));
    assert_eq!(editor.play(Move::Clear(given)), Err(Refusal::Locked(given)));
    assert!(!editor.undo());

    editor.play(Move::ToggleLock).unwrap();
    editor.play(Move::Clear(given)).unwrap();
    editor.play(Move::Enter(blank, 1)).unwrap();
    assert!(editor.board().givens().contains(blank) && !editor.board().givens().contains(given));
}

#[test]
fn solve_leaves_an_impossible_board_untouched() {
    let mut editor = Editor::new(Board::default());
    for index in 0..2 {
        editor.play(Move::Enter(Spot::new(0, index).unwrap(), 5)).unwrap();
    }
    let before = editor.board().clone();
    assert_eq!(editor.solve(None), Ok(HowMany::None));
    assert_eq!(editor.board(), &before);
}

#[test]
fn taking_a_digit_back_returns_it_to_the_marks_of_its_peers() {
    let mut editor = playing(2);
    editor.play(Move::AutoMark).unwrap();
    let (marked, cell) = (editor.board().clone(), first_blank(&editor));
    let digit = digits(marked.marks(cell)).next().unwrap();
    editor.play(Move::Enter(cell, digit)).unwrap();
    assert!(
        marked
            .position()
            .peers_of(cell)
            .iter()
            .all(|peer| editor.board().marks(peer) & mark(digit) == 0)
    );

    editor.play(Move::Clear(cell)).unwrap();
    assert_eq!(editor.board().marks(cell), 0);
    assert_eq!(editor.board().position().grid(), marked.position().grid());
}

#[test]
fn any_board_comes_back_whole_from_json_and_from_the_typed_format() {
    for seed in 0..20 {
        let puzzle =
            Maker::new("6".parse().unwrap(), &[Style::Killer], seed).make(0, None).unwrap();
        let mut editor = Editor::new(Board::from(puzzle));
        let mut random = Random::new(seed, 0);
        for _ in 0..25 {
            let cell = Spot::new(random.below(6), random.below(6)).unwrap();
            let digit = 1 + random.below(6) as u8;
            let _ = editor.play(match random.below(12) {
                0 => Move::AutoMark,
                1 | 2 => Move::Enter(cell, digit),
                3 => Move::Colour(cell, None, Some(Colour::Red)),
                4 | 5 => Move::Colour(cell, Some(digit), Some(Colour::Blue)),
                _ => Move::Mark(cell, digit),
            });
        }

        let board = editor.board();
        let json = serde_json::to_string(board).unwrap();
        assert_eq!(&serde_json::from_str::<Board>(&json).unwrap(), board);
        let typed = crate::format::Format::Variant.write_variant(board.position()).unwrap();
        assert_eq!(&Board::from(typed.parse::<Variant>().unwrap()), board, "{typed}");
    }
}
