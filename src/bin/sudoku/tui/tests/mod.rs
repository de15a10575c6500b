mod games;
mod variants;

use std::fs;
use std::rc::Rc;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use sudoku::render::ascii::Ink;
use tempfile::TempDir;

use super::app::App;
use super::draw::Geometry;
use super::keep::store::Store;
use super::{draw, keys};

const PUZZLE: &str =
    "78..9..2.1.....964...251.....6185...5.4...3.2...3425.....963...641.....3.9..1..57";
const SOLUTION: &str =
    "783496125125738964469251738236185479514679382978342516857963241641527893392814657";

struct Player {
    app: App,
    size: Rect,
    folder: Rc<TempDir>,
}

impl Player {
    fn new() -> Self {
        Self::in_folder(Rc::new(TempDir::new().unwrap()))
    }

    fn in_folder(folder: Rc<TempDir>) -> Self {
        Self {
            app: App::new(Store(folder.path().join("state"))),
            size: Rect::new(0, 0, 80, 24),
            folder,
        }
    }

    fn opening(name: &str, content: &str) -> Self {
        let mut player = Self::new();
        fs::write(player.path(name), content).unwrap();
        player.app.start_with(player.path(name).as_ref()).unwrap();
        player
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn send(&mut self, event: Event) -> &mut Self {
        keys::handle(&mut self.app, event, self.size);
        self.app.collect_hint(Duration::from_secs(600));
        self.app.keep();
        self
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\u{8}' => KeyCode::Backspace,
                '\u{1b}' => KeyCode::Esc,
                other => KeyCode::Char(other),
            };
            self.send(Event::Key(code.into()));
        }
        self
    }

    /// Answers a prompt with the name of a file in the folder.
    fn name(&mut self, name: &str) -> &mut Self {
        self.keys(&format!("{}\n", self.path(name)))
    }

    fn draw(&self) -> ratatui::buffer::Buffer {
        let mut terminal =
            Terminal::new(TestBackend::new(self.size.width, self.size.height)).unwrap();
        terminal.draw(|frame| draw::draw(frame, &self.app, Ink::Plain)).unwrap().buffer.clone()
    }

    fn screen(&self) -> String {
        let buffer = self.draw();
        let row = |y| {
            (0..self.size.width)
                .map(|x| buffer[(x, y)].symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
        };
        (0..self.size.height).map(row).collect::<Vec<_>>().join("\n").trim_end().to_owned()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        // Beside the board, words wrap in a narrow column.
        let (screen, packed) = (self.screen(), |text: &str| text.replace([' ', '\n'], ""));
        let words = Geometry::fitting(self.size, &self.app.scene())
            .and_then(|geometry| geometry.words(self.size));
        let left = words.map_or(0, |words| usize::from(words.x));
        let beside: String = screen.lines().flat_map(|line| line.chars().skip(left)).collect();
        assert!(
            screen.contains(text) || packed(&beside).contains(&packed(text)),
            "no {text:?} on\n{screen}"
        );
        self
    }

    fn digits(&self) -> String {
        self.app.board().values().to_string()
    }
}

#[test]
fn the_docs_show_the_real_screen() {
    let mut player = Player::new();
    player.app.start_with("puzzles/partial.sudoku".as_ref()).unwrap();
    let screen = player.keys("ll3j5annn").screen();
    assert!(
        include_str!("../../../../../docs/editor.md").contains(&format!("```text\n{screen}\n```")),
        "{screen}"
    );
}

#[test]
fn a_puzzle_goes_in_as_81_keystrokes_while_the_status_counts_its_solutions() {
    let mut player = Player::new();
    player.shows("many solutions").keys("77").shows("no solution").keys("\u{8}\u{8}");
    player.keys(PUZZLE).shows("34 givens: one solution");
    Player::new().keys("s").shows("unlocked, 0 givens: many solutions");
    assert_eq!(player.digits(), PUZZLE);
}

#[test]
fn verify_solve_and_save_keep_a_csv_file_csv() {
    let mut player =
        Player::opening("a.sudoku", include_str!("../../../../../puzzles/partial.sudoku"));
    player.keys("v").shows("Sudoku rules do hold.").keys("s").shows("Solution found");
    player.keys("w").shows("would not keep entries apart from givens").keys("yq");
    assert!(player.app.is_done && player.file("a.sudoku").starts_with("7,8,3,4,9,6,1,2,5\n1,2,5,"));
    player.keys("z");
    assert_eq!(player.digits(), PUZZLE);
}

#[test]
fn a_broken_grid_is_marked_and_left_alone() {
    let broken = format!("77{}", &PUZZLE[2..]);
    let mut player = Player::opening("a.txt", &broken);
    player
        .keys("v")
        .shows("Sudoku rules do NOT hold.")
        .shows("┃     !     !      ┃")
        .keys("s")
        .shows("Solution NOT found");
    assert_eq!(player.digits(), broken);
}

#[test]
fn only_digits_enter_and_only_where_unlocked() {
    let mut player = Player::opening("a.txt", PUZZLE);
    player.keys("5").shows("r1c1 is a given; u unlocks the givens.").keys("llxé-");
    assert_eq!(player.digits(), PUZZLE);
    player.keys("hhu5u");
    assert_eq!(player.digits(), format!("5{}", &PUZZLE[1..]));
}

#[test]
fn givens_and_entries_differ_without_colour() {
    let buffer = Player::opening("a.txt", PUZZLE).keys("ll3l").draw();
    assert_eq!((buffer[(11, 2)].symbol(), buffer[(11, 2)].modifier), ("8", Modifier::BOLD));
    assert_eq!(
        (buffer[(17, 2)].symbol(), buffer[(17, 2)].modifier),
        ("3", Modifier::ITALIC | Modifier::UNDERLINED)
    );
}

#[test]
fn hints_come_by_degrees_and_mistakes_first() {
    let mut player = Player::opening("a.txt", PUZZLE);
    player
        .keys("n")
        .shows("Look at box 1. (n for more)")
        .keys("n")
        .shows("hidden-single")
        .keys("n")
        .shows("only r3c1 can hold a 4");
    player
        .keys("m")
        .shows("No mistakes so far.")
        .keys("ll5m")
        .shows("The entry in r1c3 is wrong.")
        .shows("     !┃");
    player.keys("n").shows("The entry in r1c3 is wrong.");
}

#[test]
fn the_hodoku_format_keeps_entries_and_candidates() {
    let mut player = Player::opening("a.txt", PUZZLE);
    player.keys("ll3lap4W").name("game.hodoku").shows("game.hodoku.");
    let saved = player.app.board().clone();
    player.keys("o").name("a.txt").keys("o").name("game.hodoku");
    assert_eq!(player.app.board(), &saved);
}

#[test]
fn saving_never_destroys_other_puzzles_or_text() {
    for content in [
        format!("{PUZZLE}\n{SOLUTION}\n"),
        format!("# From page 9\n{PUZZLE}\n"),
        format!("{PUZZLE},{SOLUTION}\n"),
    ] {
        let mut player = Player::opening("a.txt", &content);
        player.keys("sw").shows("Save as").name("a.txt").shows("Save as").name("b.sdm").keys("y");
        player.keys("W").name("a.txt").shows("Save as").keys("\u{1b}");
        assert_eq!(
            (player.file("a.txt"), player.file("b.sdm")),
            (content, format!("{SOLUTION}\n"))
        );
    }
}

#[test]
fn replacing_another_file_or_quitting_with_changes_asks_first() {
    let mut player = Player::opening("a.txt", PUZZLE);
    fs::write(player.path("b.sdm"), "old").unwrap();
    player
        .keys("sq")
        .shows("Quit anyway? (y/n)")
        .keys("nW")
        .name("b.sdm")
        .shows("Replace it? (y/n)")
        .keys("n");
    assert!(!player.app.is_done && player.file("b.sdm") == "old");
    player.keys("W").name("b.sdm").keys("yyq");
    assert!(player.app.is_done && player.file("b.sdm").starts_with(SOLUTION));
}

#[test]
fn a_failed_open_or_save_keeps_the_board() {
    let mut player = Player::opening("a.txt", PUZZLE);
    fs::write(player.path("bad.txt"), &PUZZLE[1..]).unwrap();
    player.keys("o").name("bad.txt").shows("bad.txt:1:1: the puzzle has 80 cells");
    player.keys("sW").name("no/such/folder").shows("NOT saved").shows("(unsaved)");
    assert_eq!((player.digits(), player.file("a.txt")), (SOLUTION.to_owned(), PUZZLE.to_owned()));
}

#[test]
fn brackets_step_through_a_collection_and_a_paste_loads_a_grid() {
    let mut player = Player::opening("a.sdm", &format!("{PUZZLE}\n{SOLUTION}\n"));
    player.keys("]").shows("puzzle 2 of 2").keys("]").shows("no more puzzles");
    assert_eq!(player.digits(), SOLUTION);
    player.send(Event::Paste("hello".to_owned())).shows("Cannot paste that: no puzzle found");
    assert_eq!(player.send(Event::Paste(PUZZLE.to_owned())).digits(), PUZZLE);
}

#[test]
fn a_click_moves_the_cursor() {
    let click = MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column: 30,
        row: 11,
        modifiers: KeyModifiers::NONE,
    };
    Player::new().send(Event::Mouse(click)).shows("r5c5 |");
}

#[test]
fn every_size_draws_and_a_large_one_shows_marks_in_their_cells() {
    let mut player = Player::opening("a.txt", PUZZLE);
    player.keys("annn");
    for (width, height) in
        (0..120).step_by(7).flat_map(|width| (0..50).step_by(3).map(move |height| (width, height)))
    {
        player.size = Rect::new(0, 0, width, height);
        assert_eq!(
            player.screen().contains('┏'),
            width >= 50 && height >= 18 || width >= 70 && height >= 15
        );
        assert_eq!(
            player.screen().contains("··"),
            width >= 59 && height >= 27 || width >= 79 && height >= 24
        );
    }
}

#[test]
fn one_key_applies_a_hint_and_an_elimination_marks_its_candidate() {
    let mut player = Player::opening("a.txt", PUZZLE);
    assert_eq!(&player.keys("n\n\n").digits()[18..19], "4");
    let mut player = Player::opening(
        "a.txt",
        "..7.563.9.3.87964.96..238573..6129751523974866795841..71326859449.7352.....9417..",
    );
    let buffer = player.keys("nnn").shows("Remove 8 from r9c2").draw();
    let struck = buffer.content.iter().filter(|cell| cell.modifier.contains(Modifier::CROSSED_OUT));
    assert_eq!(struck.map(|cell| cell.symbol()).collect::<String>(), "8");
    player.keys("\nkl").shows("r9c2 | marks 2 |");
}

#[test]
fn a_long_message_scrolls_to_its_end_and_no_further() {
    let mut player = Player::new();
    player.app.say((1..=40).map(|line| format!("line {line}.\n")).collect::<String>());
    player
        .shows("line 1.")
        .shows("(J scrolls on)")
        .keys(&"J".repeat(30))
        .shows("line 40.")
        .shows("(K scrolls back)")
        .keys("K")
        .shows("line 17.");
}

#[test]
fn a_digit_is_highlighted_in_its_places_and_its_candidates() {
    Player::opening("a.txt", PUZZLE).keys("f4").shows("<4>").shows("···4·");
}

#[test]
fn a_file_that_has_changed_on_disk_is_replaced_only_after_a_yes() {
    let mut player = Player::opening("a.txt", PUZZLE);
    fs::write(player.path("a.txt"), "someone else's").unwrap();
    player.keys("sw").shows("changed on disk").keys("n");
    assert_eq!(player.file("a.txt"), "someone else's");
    player.keys("wyy").shows("Saved").keys("zw").shows("Saved");
}

#[test]
fn unsaved_work_outlives_its_window_unless_it_is_given_up() {
    let mut first = Player::opening("a.txt", PUZZLE);
    let (board, folder) = (first.keys("ll3lp46").app.board().clone(), Rc::clone(&first.folder));
    drop(first);
    let mut second = Player::in_folder(Rc::clone(&folder));
    second.app.offer_rescue();
    assert_eq!(second.shows("Restore it?").keys("y").shows("a.txt (unsaved)").app.board(), &board);
    second.keys("qy");
    drop(second);
    let mut third = Player::in_folder(folder);
    third.app.offer_rescue();
    third.shows("Type a puzzle");
}

#[test]
fn altgr_types_its_character_and_a_release_does_nothing() {
    let mut player = Player::opening("a.sdm", &format!("{PUZZLE}\n{SOLUTION}\n"));
    player
        .send(Event::Key(KeyEvent::new(
            KeyCode::Char(']'),
            KeyModifiers::CONTROL | KeyModifiers::ALT,
        )))
        .shows("puzzle 2 of 2");
    player
        .send(Event::Key(KeyEvent::new_with_kind(
            KeyCode::Char('['),
            KeyModifiers::NONE,
            KeyEventKind::Release,
        )))
        .shows("puzzle 2 of 2");
}

#[test]
fn a_save_that_would_lose_work_asks_first_and_offers_a_name_that_loses_none() {
    let mut player = Player::opening("a.txt", PUZZLE);
    player
        .keys("ll3lp4cgw")
        .shows("entries apart from givens or pencil marks or colours")
        .keys("n");
    assert_eq!(player.file("a.txt"), PUZZLE);

    let board = player.keys("ww").shows("a.variant.").app.board().clone();
    assert_eq!(player.file("a.txt"), PUZZLE);
    player.keys("o").name("a.txt").keys("o").name("a.variant");
    assert_eq!(player.app.board(), &board);
    player.keys("m").shows("No mistakes so far.").keys("w").shows("Saved");
}
