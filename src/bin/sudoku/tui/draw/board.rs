//! Drawing the board. Colour only ever repeats what a character or a style already says.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};
use sudoku::editor::Colour;
use sudoku::grid::{Candidate, Cell, Digit, DigitSet, Grid};
use sudoku::render::Focus;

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

/// What is to be shown in the cells.
struct Scene<'a> {
    app: &'a App,
    focus: Focus,
    position: Grid,
    /// A hint's candidates, which stand in for the player's marks.
    candidates: Option<&'a Grid>,
}

impl Scene<'_> {
    fn marks(&self, cell: Cell) -> DigitSet {
        let highlighted =
            self.position.candidates(cell) & self.app.highlight.into_iter().collect::<DigitSet>();
        self.candidates
            .map_or(self.app.board().marks(cell) | highlighted, |grid| grid.candidates(cell))
    }

    fn style(&self, mark: Candidate) -> Style {
        if self.focus.eliminations.contains(&mark) {
            REMOVED
        } else if self.focus.pattern.contains(&mark) || self.focus.placements.contains(&mark) {
            Style::new().green().bold().underlined()
        } else if let Some(colour) = self.app.board().colour(mark.cell, Some(mark.digit)) {
            paint(colour).0.add_modifier(paint(colour).1)
        } else if self.app.highlight == Some(mark.digit) {
            HIGHLIGHT.reversed()
        } else {
            Style::new().dim()
        }
    }

    /// `!` for a fault, `-` where a candidate goes, and `*` for the rest of a hint.
    fn flag(&self, cell: Cell) -> Option<(&'static str, Style)> {
        let has =
            |candidates: &[Candidate]| candidates.iter().any(|candidate| candidate.cell == cell);
        if self.app.faults.contains(cell) {
            Some(("!", Style::new().red().bold()))
        } else if has(&self.focus.eliminations) {
            Some(("-", Style::new().red().bold()))
        } else {
            (self.focus.cells.contains(cell) || has(&self.focus.placements))
                .then_some(("*", Style::new().green().bold()))
        }
    }
}

impl Geometry {
    pub fn draw(self, buffer: &mut Buffer, app: &App) {
        self.draw_lines(buffer);
        let hint = app.shown_hint();
        let scene = Scene {
            app,
            focus: hint.map(Hint::focus).unwrap_or_default(),
            position: app.board().position(),
            candidates: hint.and_then(Hint::candidates),
        };
        for cell in Cell::all() {
            let (Position { x, y }, style) = (self.middle(cell), Style::new().dim());
            buffer.set_string(0, y, (cell.row() + 1).to_string(), style);
            buffer.set_string(x, 0, (cell.column() + 1).to_string(), style);
            self.draw_cell(buffer, &scene, cell);
        }
    }

    fn draw_lines(self, buffer: &mut Buffer) {
        // Which of the four heavy lines lies at this offset or, as 4, that a thin one does.
        let line = |offset: u16, size: u16| {
            let place = (0..=9).find(|&place| {
                self.offset(place, size) == offset + 1 && (place % 3 == 0 || self.gap > 0)
            })?;
            Some(if place % 3 == 0 { place / 3 } else { 4 })
        };
        const CROSSINGS: [[&str; 5]; 5] = [
            ["┏", "┳", "┳", "┓", "┯"],
            ["┣", "╋", "╋", "┫", "┿"],
            ["┣", "╋", "╋", "┫", "┿"],
            ["┗", "┻", "┻", "┛", "┷"],
            ["┠", "╂", "╂", "┨", "┼"],
        ];
        for position in self.area().positions() {
            let symbol = match (
                line(position.y - self.area().y, self.height),
                line(position.x - self.area().x, self.width),
            ) {
                (Some(across), Some(down)) => CROSSINGS[across][down],
                (Some(4), None) => "─",
                (Some(_), None) => "━",
                (None, Some(4)) => "│",
                (None, Some(_)) => "┃",
                (None, None) => " ",
            };
            buffer[position].set_symbol(symbol);
        }
    }

    fn draw_cell(self, buffer: &mut Buffer, scene: &Scene, cell: Cell) {
        let (area, Position { x, y }, board) =
            (self.cell(cell), self.middle(cell), scene.app.board());
        if let Some(colour) = board.colour(cell, None) {
            let corner = if self.height == 1 { area.right() - 1 } else { area.x };
            buffer.set_style(area, paint(colour).0);
            buffer.set_string(corner, area.bottom() - 1, &colour.name()[..1], Style::new());
        }
        match board.digits().get(cell) {
            Some(digit) => {
                let own = if board.givens().contains(cell) {
                    Style::new().bold()
                } else {
                    Style::new().italic().underlined().cyan()
                };
                if scene.app.highlight == Some(digit) {
                    buffer.set_string(x - 1, y, "< >", HIGHLIGHT);
                }
                buffer.set_string(x, y, digit.to_string(), own);
            }
            None if scene.marks(cell).is_empty() => {
                buffer.set_string(x, y, "·", Style::new().dim())
            }
            None if self.height == 1 => self.hint_at_marks(buffer, scene, cell),
            None => self.draw_marks(buffer, scene, cell),
        }
        if let Some((flag, style)) = scene.flag(cell) {
            let (x, y) =
                if self.height == 1 { (x - 1, y) } else { (area.right() - 1, area.bottom() - 1) };
            buffer.set_string(x, y, flag, style);
        }
        if cell == scene.app.cursor {
            buffer.set_string(area.x, y, ">", Style::new());
            buffer.set_style(area, Style::new().reversed());
        }
    }

    /// Each mark has a place of its own, so a cell's marks read as one group even with no lines
    /// between cells.
    fn draw_marks(self, buffer: &mut Buffer, scene: &Scene, cell: Cell) {
        let (area, marks) = (self.cell(cell), scene.marks(cell));
        let (across, left) = if self.height == 2 { (5, area.x + 1) } else { (3, area.x + 2) };
        for (place, digit) in (0..).zip(Digit::all()) {
            let (x, y) = (left + place % across, area.y + place / across);
            if marks.contains(digit) {
                buffer.set_string(x, y, digit.to_string(), scene.style(Candidate { cell, digit }));
            } else {
                buffer.set_string(x, y, "·", Style::new().dim());
            }
        }
    }

    /// With no room for marks, a cell shows one that goes or is highlighted, or else only that it
    /// has some.
    fn hint_at_marks(self, buffer: &mut Buffer, scene: &Scene, cell: Cell) {
        let Position { x, y } = self.middle(cell);
        let gone: DigitSet = scene
            .focus
            .eliminations
            .iter()
            .filter(|gone| gone.cell == cell)
            .map(|gone| gone.digit)
            .collect();
        if !gone.is_empty() {
            buffer.set_stringn(x, y, gone.to_string(), 3, REMOVED);
        } else if scene.app.highlight.is_some_and(|digit| scene.marks(cell).contains(digit)) {
            buffer.set_string(x, y, "+", HIGHLIGHT);
        } else {
            buffer.set_string(x, y, ":", Style::new());
        }
    }
}
