//! Drawing the board. Colour only ever repeats what a character or a style already says.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};
use sudoku::editor::Colour;
use sudoku::render::Focus;
use sudoku::render::scene::Scene;
use sudoku::variant::{Marks, Spot, digits, mark};

use super::Geometry;
use crate::tui::app::App;
use crate::tui::hint::Hint;

const HIGHLIGHT: Style = Style::new().yellow().bold();
const REMOVED: Style = Style::new().red().bold().crossed_out();

/// How a player's colour looks, and the type that tells a mark's where there is no colour.
fn paint(colour: Colour) -> (Style, Modifier) {
    match colour {
        Colour::Red => (Style::new().white().on_red(), Modifier::BOLD),
        Colour::Green => (Style::new().black().on_green(), Modifier::UNDERLINED),
        Colour::Blue => (Style::new().white().on_blue(), Modifier::ITALIC),
        _ => (Style::new().black().on_yellow(), Modifier::BOLD | Modifier::ITALIC),
    }
}

/// What is to be shown in one cell.
struct Shown<'a> {
    app: &'a App,
    focus: &'a Focus,
    cell: Spot,
    marks: Marks,
    is_shaded: bool,
}

impl Shown<'_> {
    fn character(&self, digit: u8) -> String {
        self.app.board().position().symbols().character(digit).to_string()
    }

    fn style(&self, digit: u8) -> Style {
        let candidate = (self.cell, digit);
        if self.focus.eliminations.contains(&candidate) {
            REMOVED
        } else if self.focus.pattern.contains(&candidate)
            || self.focus.placements.contains(&candidate)
        {
            Style::new().green().bold().underlined()
        } else if let Some(colour) = self.app.board().colour(self.cell, Some(digit)) {
            paint(colour).0.add_modifier(paint(colour).1)
        } else if self.app.highlight == Some(digit) {
            HIGHLIGHT.reversed()
        } else {
            Style::new().dim()
        }
    }

    /// `!` for a fault, `-` where a candidate goes, and `*` for the rest of a hint.
    fn flag(&self) -> Option<(&'static str, Style)> {
        let is_among =
            |candidates: &[(Spot, u8)]| candidates.iter().any(|&(cell, _)| cell == self.cell);
        if (self.app.faults | self.app.doubtful).contains(self.cell) {
            Some(("!", Style::new().red().bold()))
        } else if is_among(&self.focus.eliminations) {
            Some(("-", Style::new().red().bold()))
        } else if self.focus.cells.contains(self.cell) || is_among(&self.focus.placements) {
            Some(("*", Style::new().green().bold()))
        } else {
            None
        }
    }
}

impl Geometry {
    pub fn draw(self, buffer: &mut Buffer, app: &App, scene: &Scene) {
        self.draw_lines(buffer, scene);
        self.draw_figures(buffer, &scene.figures);

        let board = app.board();
        let hint = app.shown_hint();
        let focus = &hint.map(Hint::focus).unwrap_or_default();
        // A hint's candidates stand in for the player's marks.
        let of_hint = hint.and_then(Hint::candidates);
        let highlighted = app.highlight.map_or(0, mark);

        for (place, (cell, open)) in
            board.values().spots().zip(board.position().open_candidates()).enumerate()
        {
            let middle = self.middle(cell);
            buffer.set_string(0, middle.y, (cell.row() + 1).to_string(), Style::new().dim());
            buffer.set_string(middle.x, 0, (cell.column() + 1).to_string(), Style::new().dim());
            let marks = of_hint
                .as_ref()
                .map_or(board.marks(cell) | open & highlighted, |marks| marks[place]);
            self.draw_cell(
                buffer,
                &Shown { app, focus, cell, marks, is_shaded: scene.shaded.contains(cell) },
            );
        }
    }

    fn draw_cell(self, buffer: &mut Buffer, shown: &Shown) {
        let Shown { app, cell, .. } = *shown;
        let area = self.cell(cell);
        let Position { x, y } = self.middle(cell);
        let board = app.board();

        if shown.is_shaded {
            buffer.set_string(area.right() - 1, y, "░", Style::new().dim());
            buffer.set_string(area.x, y, "░", Style::new().dim());
        }
        if let Some(colour) = board.colour(cell, None) {
            let corner = if self.height == 1 { area.right() - 1 } else { area.x };
            buffer.set_style(area, paint(colour).0);
            buffer.set_string(corner, area.bottom() - 1, &colour.name()[..1], Style::new());
        }
        if cell == app.cursor {
            buffer.set_string(area.x, y, ">", Style::new());
        }

        match board.values().get(cell) {
            0 if shown.marks == 0 => buffer.set_string(x, y, "·", Style::new().dim()),
            0 if self.height > 1 => self.draw_marks(buffer, shown),
            0 if self.is_ruled => self.list_marks(buffer, shown),
            0 => self.hint_at_marks(buffer, shown),
            digit => {
                let is_given = board.givens().contains(cell);
                let style = if is_given {
                    Style::new().bold()
                } else {
                    Style::new().italic().underlined().cyan()
                };
                if app.highlight == Some(digit) {
                    buffer.set_string(x - 1, y, "< >", HIGHLIGHT);
                }
                buffer.set_string(x, y, board.position().symbols().name(digit), style);
            }
        }

        if let Some((flag, style)) = shown.flag() {
            let is_tight = self.height == 1 && !self.is_ruled;
            let (x, y) = if is_tight { (x - 1, y) } else { (area.right() - 1, area.bottom() - 1) };
            buffer.set_string(x, y, flag, style);
        }
        if cell == app.cursor {
            buffer.set_style(area, Style::new().reversed());
        }
    }

    /// Each mark has a place of its own, so a cell's marks read as one group even with no lines
    /// between cells.
    fn draw_marks(self, buffer: &mut Buffer, shown: &Shown) {
        let area = self.cell(shown.cell);
        let across = self.size.div_ceil(self.height);
        let left = area.x + (self.width - across).div_ceil(2);
        for (place, digit) in (0..self.size).zip(1..) {
            let (x, y) = (left + place % across, area.y + place / across);
            if shown.marks & mark(digit) == 0 {
                buffer.set_string(x, y, "·", Style::new().dim());
            } else {
                buffer.set_string(x, y, shown.character(digit), shown.style(digit));
            }
        }
    }

    /// As many marks as one line has room for, with a plus if there are more. A lone mark is in
    /// parentheses, so that it does not pass for a digit.
    fn list_marks(self, buffer: &mut Buffer, shown: &Shown) {
        let area = self.cell(shown.cell);
        let room = usize::from(self.width - u16::from(shown.flag().is_some()));
        let mut listed: Vec<u8> = digits(shown.marks).collect();
        let has_more = listed.len() > room;
        if has_more {
            // Those that a hint or a highlight picks out are the last to be left off.
            listed.sort_by_key(|&digit| shown.style(digit) == Style::new().dim());
            listed.truncate(room - 1);
            listed.sort_unstable();
            buffer.set_string(area.x + room as u16 - 1, area.y, "+", Style::new().dim());
        }

        let left = area.x
            + (self.width - listed.len() as u16) / 2 * u16::from(!has_more && listed.len() < room);
        if listed.len() == 1 && !has_more {
            buffer.set_string(left - 1, area.y, "( )", Style::new().dim());
        }
        for (x, digit) in (left..).zip(listed) {
            buffer.set_string(x, area.y, shown.character(digit), shown.style(digit));
        }
    }

    /// With no room for marks, a cell shows those that go or one that is highlighted, or else only that it
    /// has some.
    fn hint_at_marks(self, buffer: &mut Buffer, shown: &Shown) {
        let Position { x, y } = self.middle(shown.cell);
        let gone = shown.focus.eliminations.iter().filter(|(cell, _)| *cell == shown.cell);
        let gone: String = gone.map(|&(_, digit)| shown.character(digit)).collect();
        if !gone.is_empty() {
            buffer.set_stringn(x, y, gone, self.width.div_ceil(2).into(), REMOVED);
        } else if shown.app.highlight.is_some_and(|digit| shown.marks & mark(digit) != 0) {
            buffer.set_string(x, y, "+", HIGHLIGHT);
        } else {
            buffer.set_string(x, y, ":", Style::new());
        }
    }
}
