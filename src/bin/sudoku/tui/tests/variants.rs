use ratatui::layout::Rect;

use super::Player;

const KILLER: &str = include_str!("../../../../../puzzles/killer.variant");

#[test]
fn the_docs_show_a_killer_at_80x24() {
    let mut player = Player::new();
    player.app.start_with("puzzles/killer.variant".as_ref()).unwrap();
    let screen = player.keys("kll9jp12").screen();
    assert!(
        include_str!("../../../../../docs/editor.md").contains(&format!("```text\n{screen}\n```")),
        "{screen}"
    );
}

#[test]
fn a_cage_lists_the_sets_that_its_entries_leave() {
    let mut player = Player::opening("a.variant", "[variant]\nsize 6\ncage 7 r1c1 r1c2\n");
    player
        .keys("l")
        .shows("Fits: 16 25 34")
        .keys("l1h")
        .shows("Fits: 25 34")
        .keys("3")
        .shows("Fits: 34");
    player.keys("h5v").shows("Sudoku rules do NOT hold.");
}

#[test]
fn digits_above_nine_are_typed_in_the_symbols_of_the_file() {
    let mut player = Player::opening("a.variant", "[variant]\nversion 2\nsize 16\nsymbols 0-F\n");
    assert!(player.keys("0lFlG").shows("0-F enter").digits().starts_with("1G.."));
    assert!(player.keys("w").file("a.variant").contains("0 F . ."));
}

#[test]
fn a_typed_puzzle_is_saved_over_unless_it_has_comments() {
    let bare: String =
        KILLER.lines().filter(|line| !line.contains('#')).flat_map(|line| [line, "\n"]).collect();
    Player::opening("a.variant", &bare).keys("sw").shows("Saved");
    Player::opening("a.variant", &format!("{bare}# From page 9\n")).keys("sw").shows("Save as");
}

#[test]
fn every_kind_of_clue_is_drawn_in_a_window_of_any_size() {
    let clues = "diagonal\nwindoku\nthermo r1c1 r2c2 r2c3\narrow r9c9 r8c9 r7c8\nwhite r5c5 r5c6\nblack 3 r5c5 r6c5\n\
        greater r9c1 r8c1\nx r1c8 r1c9\nquadruple 1 2 3 4 r3c3 r3c4 r4c3 r4c4\nrenban r7c1 r7c2\nodd r4c9\n\
        allowed 1 2 3 4 5 6 7 8 r1c5\nsandwich 12 r1c4 r2c4\nx-sum 20 r4c9 r4c8\nlittle-killer 40 r9c1 r8c2\nskyscraper 3 r9c5 r8c5\n";
    let mut player = Player::opening("a.variant", &format!("[variant]\n{clues}"));
    player.keys("a");
    for width in (0..130).step_by(9) {
        for height in (0..50).step_by(5) {
            player.size = Rect::new(0, 0, width, height);
            assert_eq!(
                player.screen().contains('┏'),
                width >= 46 && height >= 26 || width >= 66 && height >= 23
            );
        }
    }
    player.keys("a").size = Rect::new(0, 0, 100, 24);
    for sign in ["◉", "◯", "○", "●3", "^", "1234", "═", "╲", "↑", "↖", "░", "↗"]
    {
        player.shows(sign);
    }
}

#[test]
fn a_sum_can_be_put_right_and_that_can_be_undone() {
    let mut player = Player::opening("a.variant", "[variant]\nsize 6\ncage 7 r1c1 r1c2\n");
    player.keys("l=11\n").shows("Fits: 56");
    assert!(player.keys("w").file("a.variant").contains("11"));
    player.keys("z").shows("Fits: 16 25 34");
}
