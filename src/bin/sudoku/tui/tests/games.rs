use std::fs;
use std::rc::Rc;

use sudoku::logic::{Level, Technique};
use sudoku::variant::Style;

use super::{PUZZLE, Player};
use crate::input::Source;
use crate::tui::keep::game::{Kind, Recipe};
use crate::tui::keep::store::GAMES;

fn playing(kind: Kind) -> Player {
    let mut player = Player::new();
    player.app.start_game(Some(kind), &Recipe::default(), 1).unwrap();
    player
}

/// Closes the window, as a crash would, and opens another.
fn reopened(player: Player) -> Player {
    let folder = Rc::clone(&player.folder);
    drop(player);
    Player::in_folder(folder)
}

#[test]
fn a_game_resumes_with_its_entries_exact_marks_and_score() {
    let mut player = playing(Kind::Level(Level::Easy));
    player.app.game.as_mut().unwrap().score.seconds = 3700;
    let board = player.keys("n\n\npl1l12l9j5").app.board().clone();
    let mut player = reopened(player);
    assert!(player.app.resume());
    assert_eq!(player.shows("| 1:0").shows("easy game").app.board(), &board);
    let blanks = 81 - board.values().count();
    player.keys("aa").keys(&"n\n\n".repeat(blanks));
    player.shows("Solved in 1:0").shows(&format!("with {} hints.", blanks + 1));
    assert!(!reopened(player).app.resume());
}

#[test]
fn another_game_or_window_loses_nothing() {
    let mut first = playing(Kind::Level(Level::Hard));
    let board = first.keys("n\n\n").app.board().clone();
    let mut second = Player::in_folder(Rc::clone(&first.folder));
    assert!(!second.app.resume());
    second.shows("Another window has one of your games.");
    first.keys("g").shows("Your unfinished game is kept");
    assert_ne!(first.app.board(), &board);
    assert_eq!(first.keys("[").app.board(), &board);
    assert_eq!(first.keys("sy").app.store.list(GAMES).len(), 2);
}

#[test]
fn a_damaged_game_is_set_aside_and_a_later_version_left_alone() {
    for (content, notice, stays) in
        [("{\"version\":1,\"bo", "set aside as", false), ("{\"version\":3}", "later release", true)]
    {
        let mut player = reopened(playing(Kind::Level(Level::Easy)));
        let path = player.app.store.list(GAMES).remove(0);
        fs::write(&path, content).unwrap();
        assert!(!player.app.resume());
        player.shows(notice);
        assert_eq!(
            fs::read_to_string(if stays { path } else { path.with_extension("damaged") }).unwrap(),
            content
        );
    }
}

#[test]
fn a_game_of_version_1_opens() {
    let mut player = Player::new();
    let marks = format!("[[],[],[3,5]{}]", ",[]".repeat(78));
    let board = format!(
        r#"{{"digits":"78{}","givens":["r1c1"],"marks":{marks},"locked":true}}"#,
        ".".repeat(79)
    );
    fs::create_dir_all(player.path("state/games")).unwrap();
    let game = format!(
        r#"{{"version":1,"board":{board},"kind":{{"practice":"x-wing"}},"seconds":600,"hints":2}}"#
    );
    fs::write(player.path("state/games/1.json"), game).unwrap();
    assert!(player.app.resume());
    assert!(!player.app.board().puzzle().has_marks(), "sparse marks are notes");
    player.keys("ll").shows("r1c3 | marks 35 | pen | 79 to go | 10:").shows("x-wing practice");
}

#[test]
fn practice_hints_at_its_technique_and_knows_it_when_it_is_found() {
    let mut player = playing(Kind::Practice(Technique::Swordfish));
    player
        .shows("Find the swordfish")
        .keys("nn")
        .shows("the technique is swordfish")
        .keys("n\n")
        .shows("That is the swordfish.");
}

#[test]
fn marks_are_notes_until_all_candidates_are_filled_in() {
    let mut player = playing(Kind::Level(Level::Easy));
    player.keys("p2m").shows("No mistakes so far.").keys("n").shows("Look at");
    player.keys("0a123456789m").shows("lost the right digit");
}

#[test]
fn undo_redo_and_colours_outlive_the_window() {
    let mut player = playing(Kind::Level(Level::Easy));
    let start = player.app.board().clone();
    player.keys("c2r").shows("r1c1 has no pencil mark 2.").keys("p27c2rcbcxz");
    let mut player = reopened(player);
    assert!(player.app.resume());
    player.shows("marks 2r7 |").shows("┃b").keys("y").shows("marks 27 |");
    assert_eq!(player.keys("zzzzz").app.board(), &start);
}

#[test]
fn a_pause_hides_the_grid_and_its_key_does_nothing_else() {
    let mut player = playing(Kind::Level(Level::Easy));
    let start = player.app.board().clone();
    assert!(!player.keys("P").shows("Paused.").screen().contains('┃'));
    assert_eq!(player.keys("5").shows("┃").app.board(), &start);
}

#[test]
fn only_a_game_with_no_help_sets_a_best_time() {
    let mut player = playing(Kind::Level(Level::Easy));
    let solution = player.keys("s").shows("Give up").keys("y").digits();
    let typed: String = (solution.chars().enumerate())
        .map(|(cell, digit)| format!("{digit}l{}", if cell % 9 == 8 { "j" } else { "" }))
        .collect();
    player.app.start_game(Some(Kind::Level(Level::Easy)), &Recipe::default(), 1).unwrap();
    player.keys("r").shows(&format!("r1c1 is {}.", &solution[..1]));
    player.keys(&typed).keys("t").shows("no best times");
    for seconds in [600, 60, 6000] {
        player.app.start_game(Some(Kind::Level(Level::Easy)), &Recipe::default(), 1).unwrap();
        player.app.game.as_mut().unwrap().score.seconds = seconds;
        player.keys(&typed);
    }
    reopened(player).keys("t").shows("easy 1:");
}

#[test]
fn best_times_of_version_1_open() {
    let mut player = Player::new();
    fs::create_dir_all(player.path("state")).unwrap();
    fs::write(player.path("state/times.json"), r#"{"version":1,"best":{"hard":754}}"#).unwrap();
    player.keys("t").shows("hard 12:34");
}

#[test]
fn a_file_with_other_entries_is_a_game_of_its_own() {
    let mut player = Player::new();
    let open = |player: &mut Player, text: &str| {
        fs::write(player.path("game.txt"), text).unwrap();
        player
            .app
            .start_game_from(&Source::for_the_board(player.path("game.txt").as_ref()))
            .unwrap();
    };
    open(&mut player, PUZZLE);
    let kept = player.keys("ll3").digits();
    let mut player = reopened(player);
    open(&mut player, PUZZLE);
    assert_eq!(player.digits(), kept);

    let mut player = reopened(player);
    open(&mut player, &format!(":0000:x:78.+4{}:::", &PUZZLE[4..]));
    assert_eq!(player.digits(), format!("78.4{}", &PUZZLE[4..]));
    assert_eq!(player.keys("[").digits(), kept);
}

#[test]
fn a_killer_is_played_by_hints_and_resumed_with_its_cages() {
    let mut player = Player::new();
    let recipe = Recipe { size: "6".parse().unwrap(), styles: vec![Style::Killer] };
    player.app.start_game(Some(Kind::Level(Level::Easy)), &recipe, 1).unwrap();
    let board = player.keys("n\n\n").app.board().clone();
    let mut player = reopened(player);
    assert!(player.app.resume());
    assert_eq!(player.shows("easy killer game").app.board(), &board);

    player.keys(&"n\n\n".repeat(80));
    assert!(player.app.board().is_solved());
    assert_eq!(player.keys("g").app.board().position().rule_names(), ["cage"]);
}
