//! What each key, click and paste does.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEventKind,
};
use ratatui::layout::{Position, Rect};
use sudoku::editor::{Colour, Move};

use super::app::{App, Mode, Purpose, Question};
use super::draw::{self, Geometry};

pub fn handle(app: &mut App, event: Event, screen: Rect) {
    match (event, &mut app.mode) {
        (Event::Key(key), _) if key.kind != KeyEventKind::Release => {
            app.notices.clear();
            press(app, key);
        }
        (Event::Paste(text), Mode::Playing) => app.paste(&text),
        (Event::Paste(text), Mode::Naming(_, name)) => {
            name.extend(text.trim().chars().filter(|symbol| !symbol.is_control()))
        }
        (Event::Mouse(mouse), Mode::Playing) if matches!(mouse.kind, MouseEventKind::Down(_)) => {
            let clicked = Geometry::fitting(screen, &app.scene())
                .and_then(|geometry| geometry.cell_at(Position::new(mouse.column, mouse.row)));
            app.cursor = clicked.unwrap_or(app.cursor);
        }
        (Event::Mouse(mouse), _) if mouse.kind == MouseEventKind::ScrollDown => app.scroll += 1,
        (Event::Mouse(mouse), _) if mouse.kind == MouseEventKind::ScrollUp => {
            app.scroll = app.scroll.saturating_sub(1)
        }
        _ => {}
    }
    app.scroll = app.scroll.min(draw::hidden_lines(app, screen));
}

/// The lines that one key scrolls a message by: as many as the smallest window shows, less one.
const SCROLL: usize = 2;

fn press(app: &mut App, key: KeyEvent) {
    // On Windows, AltGr arrives as Ctrl and Alt together, and on many keyboards that is how [ and ]
    // are typed.
    if key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT) {
        return match (key.code, &app.mode) {
            (KeyCode::Char('c'), _) => app.is_done = true,
            (KeyCode::Char('z'), Mode::Playing) => app.undo(),
            (KeyCode::Char('y' | 'r'), Mode::Playing) => app.redo(),
            // Some terminals send these for Backspace and Enter.
            (KeyCode::Char('h'), _) => press(app, KeyCode::Backspace.into()),
            (KeyCode::Char('j'), _) => press(app, KeyCode::Enter.into()),
            _ => {}
        };
    }
    match std::mem::replace(&mut app.mode, Mode::Playing) {
        Mode::Playing => play(app, key.code),
        Mode::ListingKeys => {}
        Mode::Choosing => app.highlight = digit_of(app, key.code),
        Mode::Colouring(mark) => colour(app, mark, key.code),
        Mode::Paused => app.go_on(),
        Mode::Naming(purpose, name) => edit_name(app, purpose, name, key.code),
        Mode::Summing(typed) => edit_sum(app, typed, key.code),
        Mode::Confirming(question) => match (key.code, question) {
            (KeyCode::Char('y' | 'Y'), question) => app.go_ahead(question),
            (KeyCode::Char('w' | 'W'), Question::Lose { instead, .. }) => app.save_whole(&instead),
            (KeyCode::Char('n' | 'N'), Question::Rescue(slot, ..)) => slot.clear(),
            (KeyCode::Esc, Question::Rescue(..)) => {}
            (KeyCode::Char('n' | 'N') | KeyCode::Esc, _) => app.say(""),
            (_, question) => app.mode = Mode::Confirming(question),
        },
    }
}

/// The digit that a key stands for in the puzzle's symbols. Small letters are commands.
fn digit_of(app: &App, key: KeyCode) -> Option<u8> {
    let position = app.board().position();
    let symbol = key.as_char().filter(|symbol| !symbol.is_lowercase())?;
    position
        .symbols()
        .digit(&symbol.to_string())
        .filter(|&digit| usize::from(digit) <= position.size())
}

fn colour(app: &mut App, mark: Option<u8>, key: KeyCode) {
    // Once a mark has been picked, a 0 is for no colour even where it is a digit.
    if let Some(digit) = digit_of(app, key).filter(|_| mark.is_none() || key != KeyCode::Char('0'))
    {
        app.mode = Mode::Colouring(Some(digit));
        return;
    }
    let Some(key) = key.as_char() else { return };
    let named = Colour::ALL.iter().copied().find(|colour| colour.name().starts_with(key));
    match key {
        'x' => app.play(Move::WipeColours),
        _ if named.is_some() || key == '0' => app.play(Move::Colour(app.cursor, mark, named)),
        _ => {}
    }
}

fn edit_name(app: &mut App, purpose: Purpose, mut name: String, key: KeyCode) {
    match key {
        KeyCode::Enter if !name.is_empty() => return app.named(purpose, &name),
        KeyCode::Enter | KeyCode::Esc => return app.say(""),
        KeyCode::Backspace => drop(name.pop()),
        KeyCode::Char(symbol) => name.push(symbol),
        _ => {}
    }
    app.mode = Mode::Naming(purpose, name);
}

fn edit_sum(app: &mut App, mut typed: String, key: KeyCode) {
    /// The greatest sum of a 16x16 grid is 136.
    const MOST_FIGURES: usize = 3;
    match (key, typed.parse()) {
        (KeyCode::Enter, Ok(sum)) => return app.play(Move::Sum(app.cursor, sum)),
        (KeyCode::Enter | KeyCode::Esc, _) => return app.say(""),
        (KeyCode::Backspace, _) => drop(typed.pop()),
        (KeyCode::Char(figure @ '0'..='9'), _) if typed.len() < MOST_FIGURES => typed.push(figure),
        _ => {}
    }
    app.mode = Mode::Summing(typed);
}

fn play(app: &mut App, key: KeyCode) {
    if let Some(digit) = digit_of(app, key) {
        return app.type_in(Some(digit));
    }
    match key {
        KeyCode::Left | KeyCode::Char('h') => app.step(0, -1),
        KeyCode::Down | KeyCode::Char('j') => app.step(1, 0),
        KeyCode::Up | KeyCode::Char('k') => app.step(-1, 0),
        KeyCode::Right | KeyCode::Char('l') => app.step(0, 1),
        KeyCode::Char('0' | '.' | ' ') => app.type_in(None),
        KeyCode::Backspace => app.backspace(),
        KeyCode::Delete => app.play(Move::Clear(app.cursor)),
        KeyCode::Char('o') => app.risk(Question::Open),
        KeyCode::Char('w') => app.save(),
        KeyCode::Char('W') => app.ask_for_name(),
        KeyCode::Char('s') => app.offer_to_solve(),
        KeyCode::Char('r') => app.reveal(),
        KeyCode::Char('c') => app.mode = Mode::Colouring(None),
        KeyCode::Char('P') => app.pause(),
        KeyCode::Char('t') => app.say(app.store.best_times()),
        KeyCode::Char('v') => app.verify(),
        KeyCode::Char('u') => app.toggle_lock(),
        KeyCode::Char('=') => app.ask_for_sum(),
        KeyCode::Char('p') => app.is_pencilling = !app.is_pencilling,
        KeyCode::Char('a') => app.play(Move::AutoMark),
        KeyCode::Char('n') => app.hint(),
        KeyCode::Enter => app.apply_hint(),
        KeyCode::Char('f') => app.mode = Mode::Choosing,
        KeyCode::Char('g') => app.risk(Question::NewGame),
        KeyCode::Char('J') => app.scroll += SCROLL,
        KeyCode::Char('K') => app.scroll = app.scroll.saturating_sub(SCROLL),
        KeyCode::PageDown if app.help.is_some() => app.scroll += SCROLL,
        KeyCode::PageUp if app.help.is_some() => app.scroll = app.scroll.saturating_sub(SCROLL),
        KeyCode::Char('m') => app.find_mistakes(),
        KeyCode::Char('z') => app.undo(),
        KeyCode::Char('y') => app.redo(),
        KeyCode::Char('[') | KeyCode::PageUp => app.turn(-1),
        KeyCode::Char(']') | KeyCode::PageDown => app.turn(1),
        KeyCode::Char('?') => app.mode = Mode::ListingKeys,
        KeyCode::Char('q') => app.risk(Question::Quit),
        KeyCode::Esc => app.say(""),
        _ => {}
    }
}
