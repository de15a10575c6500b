//! The whole screen: title, board, keys, status and message.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Wrap};
use sudoku::render::ascii::Ink;

use super::app::{App, Mode, Purpose, Risk};
use super::board::Geometry;

const KEYS: &str = "\
o  open       w  save
s  solve      v  verify
u  unlock / lock

1-9  enter    0  clear
p  pencil     a  all marks
n  hint       m  mistakes
z  undo       y  redo

?  all keys   q  quit";

/// For where there is no room beside the board.
const KEYS_IN_A_LINE: &str = "o open  w save  s solve  v verify  u unlock  n hint  ? all keys  q quit";

const HELP: &str = "\
arrows, h j k l, mouse   move
1 to 9                   enter a digit, or a pencil mark
0 . Delete Backspace     clear the cell
p                        switch between pen and pencil
a                        fill in all pencil marks; again, to wipe them
z, y                     undo, redo
n                        hint; again for more: where, how, the answer
m                        look for mistakes, without giving the answer away
v                        verify that no digit repeats
s                        solve
u                        unlock the givens for editing, or lock them
o                        open a file; pasting a grid loads it too
[ ]                      the file's previous and next puzzle
w, W                     save, save under another name
q, Ctrl-C                quit, quit without asking

Givens are bold and entries underlined. [ ] is the cursor, ! a fault,
* a hint's pattern, - what it removes, and : a cell with pencil marks,
which a window of 36 lines or more shows in full.

Press any key to go back.";

pub fn draw(frame: &mut Frame, app: &App, ink: Ink) {
    let screen = frame.area();
    match (&app.mode, Geometry::fitting(screen)) {
        (Mode::Help, _) => frame.render_widget(Text::raw(HELP), screen),
        (_, Some(geometry)) => draw_board(frame, app, geometry),
        (_, None) => {
            let text =
                prompt(app).unwrap_or_else(|| "The window is too small: the board needs 49x18. q quits.".to_owned());
            frame.render_widget(wrapped(text), screen);
        }
    }
    if ink == Ink::Plain {
        frame.buffer_mut().content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
    }
}

fn draw_board(frame: &mut Frame, app: &App, geometry: Geometry) {
    let (screen, board) = (frame.area(), geometry.area());
    frame.render_widget(Line::from(title(app)).bold(), screen);
    geometry.draw(frame.buffer_mut(), app);

    let keys = Text::raw(KEYS);
    let beside = Rect::new(board.right() + 3, board.y + 1, keys.width() as u16, keys.height() as u16);
    let has_room_beside = beside.right() <= screen.width;
    let below = Rect { y: board.bottom(), height: screen.height - board.bottom(), ..screen };
    let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length((!has_room_beside).into())];
    let [status_line, message, last_line] = Layout::vertical(heights).areas(below);
    if has_room_beside {
        frame.render_widget(keys, beside);
    } else {
        frame.render_widget(KEYS_IN_A_LINE, last_line);
    }
    frame.render_widget(Line::from(status(app)).dim(), status_line);
    let text = match prompt(app) {
        Some(prompt) if matches!(app.mode, Mode::Naming(Purpose::Save, _)) => format!("{prompt}\n{}", app.message),
        prompt => prompt.unwrap_or_else(|| app.message.clone()),
    };
    frame.render_widget(wrapped(text), message);
}

fn wrapped(text: String) -> Paragraph<'static> {
    Paragraph::new(text).wrap(Wrap { trim: true })
}

fn title(app: &App) -> String {
    let name = app.document.as_ref().map_or("new puzzle".to_owned(), |document| match document.puzzles.len() {
        ..=1 => document.name(),
        count => format!("{}, puzzle {} of {count}", document.name(), document.current + 1),
    });
    format!("sudoku: {name}{}", if app.has_unsaved_changes() { " (unsaved)" } else { "" })
}

fn status(app: &App) -> String {
    let (board, marks) = (app.board(), app.board().marks(app.cursor));
    let mut parts = vec![app.cursor.to_string()];
    parts.extend((!marks.is_empty()).then(|| format!("marks {marks}")));
    parts.push(if app.is_pencilling { "pencil" } else { "pen" }.to_owned());
    parts.push(match app.outlook() {
        Some(outlook) => format!("unlocked, {} givens: {outlook}", board.givens().len()),
        None => format!("{} to go", 81 - board.digits().filled().len()),
    });
    parts.join(" | ")
}

/// The question that awaits an answer.
fn prompt(app: &App) -> Option<String> {
    Some(match &app.mode {
        Mode::Playing | Mode::Help => return None,
        Mode::Naming(Purpose::Open, name) => format!("Open (Esc cancels): {name}_"),
        Mode::Naming(Purpose::Save, name) => format!("Save as (Esc cancels): {name}_"),
        Mode::Confirming(Risk::Quit) => "There are unsaved changes. Quit anyway? (y/n)".to_owned(),
        Mode::Confirming(Risk::Open | Risk::Turn(_)) => {
            "There are unsaved changes. Leave this board anyway? (y/n)".to_owned()
        }
        Mode::Confirming(Risk::Replace(document)) => format!("{} exists. Replace it? (y/n)", document.name()),
    })
}
