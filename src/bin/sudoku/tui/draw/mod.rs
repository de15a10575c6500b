//! The whole screen: board, title, message, keys and status.

mod board;
mod figures;
mod geometry;
mod lines;

pub use geometry::Geometry;
use ratatui::Frame;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use sudoku::render::ascii::Ink;

use sudoku::variant::digits;

use super::app::{App, Mode, Purpose, Question};
use crate::terminal::printable;

const GAME_KEYS: [&str; 6] =
    ["c colour", "m mistakes", "P pause", "g new game", "? all keys", "q quit"];
const FILE_KEYS: [&str; 7] =
    ["o open", "w save", "s solve", "v verify", "u unlock", "? all keys", "q quit"];
const PLAYING_KEYS: [&str; 5] = ["p pencil", "a marks", "f find", "n hint", "z undo"];

const HELP: &str = "\
arrows, h j k l, mouse   move
1 to 9, capitals         enter a digit, or a pencil mark; A to G are 10 to 16
0 . Space Delete         clear the cell
p                        switch between pen and pencil
a                        fill in all pencil marks; again, to wipe them
f, then a digit          highlight that digit; f, then 0, to stop
c, then r g b y          colour the cell; c, a digit, then those, for a mark
z, y                     undo, redo
n                        hint; again for more: where, how, the answer
Enter, Esc, J, K         apply the hint, put it away, scroll a long one
m                        look for mistakes, without giving the answer away
v, r, s                  verify that no rule is broken, reveal this cell, solve
P, t                     pause and hide the grid, list the best times
u, =                     unlock the givens or lock them, change this cage's sum
g                        start a new game; an unfinished one is kept
o, w, W                  open a file, save, save under another name
[ ]                      the file's previous and next puzzle, or game
q, Ctrl-C                quit, quit without asking

Givens are bold and entries underlined. > is the cursor, ! a fault,
* a hint's pattern, and - a cell whose struck-out mark it removes.
Below 80x24, a cell with pencil marks shows only a colon. Any key goes back.";

pub fn draw(frame: &mut Frame, app: &App, ink: Ink) {
    let screen = frame.area();
    let scene = app.scene();
    match (&app.mode, Geometry::fitting(screen, &scene)) {
        (Mode::ListingKeys, _) => frame.render_widget(Text::raw(HELP), screen),
        (Mode::Paused, _) => {
            let words = format!("{}\nPaused. Any key goes on.", title(app));
            frame.render_widget(Text::from_iter(wrapped(&words, screen)), screen);
        }
        (_, Some(geometry)) => {
            geometry.draw(frame.buffer_mut(), app, &scene);
            let area = geometry.words(screen).unwrap_or_default();
            frame.render_widget(words(app, area), area);
            frame.render_widget(
                Line::from(status(app, screen.width.into())).dim(),
                Rect { y: screen.height - 1, height: 1, ..screen },
            );
        }
        (_, None) => {
            let text = prompt(app).unwrap_or_else(|| {
                let Size { width, height } = Geometry::least_window(&scene);
                format!("The window is too small: the board needs {width}x{height}. q quits.")
            });
            frame.render_widget(Text::from_iter(wrapped(&text, screen)), screen);
        }
    }
    if ink == Ink::Plain {
        for cell in &mut frame.buffer_mut().content {
            (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
        }
    }
}

fn wrapped(text: &str, area: Rect) -> Vec<String> {
    let lines = textwrap::wrap(text, usize::from(area.width).max(1));
    lines.into_iter().filter(|_| !text.is_empty()).map(String::from).collect()
}

/// The lines of the question, or of the notices and the message.
fn message(app: &App, area: Rect) -> Vec<String> {
    let mut parts: Vec<&str> =
        app.notices.iter().chain(&app.keeping_failure).map(String::as_str).collect();
    let prompt = prompt(app);
    parts.extend(prompt.as_deref());
    if prompt.is_none() || matches!(app.mode, Mode::Naming(Purpose::Save, _)) {
        parts.push(&app.message);
    }
    // A hint names its own clues, and needs the room.
    let is_playing = prompt.is_none() && app.help.is_none();
    let clues = if is_playing { app.board().position().clues_at(app.cursor) } else { Vec::new() };
    parts.retain(|part| !part.is_empty());
    parts.extend(clues.iter().map(String::as_str));
    wrapped(parts.join("\n").trim_end(), area)
}

/// How far the message can be scrolled. One that does not fit gives up a line to say so.
pub fn hidden_lines(app: &App, screen: Rect) -> usize {
    let area = Geometry::fitting(screen, &app.scene())
        .and_then(|geometry| geometry.words(screen))
        .unwrap_or(screen);
    let (count, room) = (message(app, area).len(), usize::from(area.height));
    if count > room { count + 1 - room } else { 0 }
}

/// The message and, in the room that it leaves, the keys.
fn words(app: &App, area: Rect) -> Text<'static> {
    let (mut lines, room) = (message(app, area), usize::from(area.height));
    if lines.len() > room {
        let first = app.scroll.min(lines.len() + 1 - room);
        let more = Line::from(if first + room > lines.len() {
            "(K scrolls back)"
        } else {
            "(J scrolls on)"
        })
        .bold();
        return lines.drain(first..).take(room - 1).map(Line::from).chain([more]).collect();
    }
    let own = if app.game.is_some() { &GAME_KEYS[..] } else { &FILE_KEYS[..] };
    let keys = match area.y {
        0 => digit_keys(app)
            .into_iter()
            .chain(PLAYING_KEYS.iter().chain(own).map(|&key| key.to_owned()))
            .collect(),
        _ => wrapped(&own.join("  "), area),
    };
    let spare = room - lines.len();
    let gap = spare.checked_sub(keys.len()).map(|gap| std::iter::repeat_n(Line::default(), gap));
    let keys = gap.map(|gap| gap.chain(keys.into_iter().map(|key| Line::from(key).dim())));
    lines.into_iter().map(Line::from).chain(keys.into_iter().flatten()).collect()
}

/// The keys that enter a digit and clear one, which depend on the puzzle's symbols.
fn digit_keys(app: &App) -> [String; 2] {
    let position = app.board().position();
    let [first, last] = [1, position.size() as u8]
        .map(|digit| position.symbols().character(digit).to_ascii_uppercase());
    [format!("{first}-{last} enter"), format!("{} clear", if first == '0' { '.' } else { '0' })]
}

fn title(app: &App) -> String {
    let name = match (&app.game, &app.document) {
        (Some(game), _) => format!("{} | {}", game.clock(), game.name(app.board())),
        (None, Some(document)) if document.puzzles.len() > 1 => {
            format!(
                "{}, puzzle {} of {}",
                document.name(),
                document.current + 1,
                document.puzzles.len()
            )
        }
        (None, Some(document)) => document.name(),
        (None, None) => "new puzzle".to_owned(),
    };
    format!("{name}{}", if app.has_unsaved_changes() { " (unsaved)" } else { "" })
}

fn status(app: &App, width: usize) -> String {
    let (board, marks) = (app.board(), app.board().marks(app.cursor));
    let mut parts = vec![app.cursor.to_string()];
    let with_colour = |digit| {
        let initial = board.colour(app.cursor, Some(digit)).map_or("", |own| &own.name()[..1]);
        format!("{}{initial}", board.position().symbols().character(digit))
    };
    let marks: String = digits(marks).map(with_colour).collect();
    parts.extend((!marks.is_empty()).then(|| format!("marks {marks}")));
    parts.push(if app.is_pencilling { "pencil" } else { "pen" }.to_owned());
    parts.push(
        match (
            app.outlook(),
            board.givens().len(),
            board.position().size().pow(2) - board.values().count(),
        ) {
            (Some(outlook), 1, _) => format!("unlocked, 1 given: {outlook}"),
            (Some(outlook), givens, _) => format!("unlocked, {givens} givens: {outlook}"),
            (None, _, 0) => {
                if board.is_solved() { "solved" } else { "full, but not right" }.to_owned()
            }
            (None, _, blanks) => format!("{blanks} to go"),
        },
    );
    // A long name loses its start, which says least.
    let (status, title) = (parts.join(" | "), title(app));
    let excess = (status.len() + " | ".len() + title.chars().count()).saturating_sub(width);
    format!("{status} | {}", title.chars().skip(excess).collect::<String>())
}

/// The question that awaits an answer.
fn prompt(app: &App) -> Option<String> {
    let question = match &app.mode {
        Mode::Playing | Mode::ListingKeys | Mode::Paused => return None,
        Mode::Colouring(None) => {
            let keys =
                "Colour the cell: r, g, b, y, or 0 for none. A digit picks a mark; x wipes all.";
            return Some(keys.to_owned());
        }
        Mode::Colouring(Some(digit)) => {
            let digit = app.board().position().symbols().name(*digit);
            return Some(format!("Colour the mark {digit}: r, g, b, y, or 0 for none."));
        }
        Mode::Choosing => return Some("Highlight which digit? (0 for none)".to_owned()),
        Mode::Naming(Purpose::Open, name) => return Some(format!("Open (Esc cancels): {name}_")),
        Mode::Naming(Purpose::Save, name) => {
            return Some(format!("Save as (Esc cancels): {name}_"));
        }
        Mode::Summing(typed) => return Some(format!("This cage's sum (Esc cancels): {typed}_")),
        Mode::Confirming(question) => question,
    };
    Some(match question {
        Question::Quit => "There are unsaved changes. Quit anyway? (y/n)".to_owned(),
        Question::Open | Question::Turn(_) | Question::NewGame => {
            "There are unsaved changes. Leave this board anyway? (y/n)".to_owned()
        }
        Question::Solve => "Give up, and show the whole solution? (y/n)".to_owned(),
        Question::Replace(document) => format!("{} exists. Replace it? (y/n)", document.name()),
        Question::Lose { document, lost, instead } => format!(
            "{} would not keep {}. Save anyway? (y; n; w saves everything as {})",
            document.name(),
            lost.join(" or "),
            printable(&instead.to_string_lossy())
        ),
        Question::Overwrite => {
            "The file may have changed on disk since it was opened. Replace it? (y/n)".to_owned()
        }
        Question::Rescue(_, _, file) => {
            let on = file
                .as_ref()
                .map(|file| format!(" on {}", printable(&file.to_string_lossy())))
                .unwrap_or_default();
            format!(
                "There is unsaved work{on} from last time. Restore it? (y; n deletes it; Esc keeps it for later)"
            )
        }
    })
}
