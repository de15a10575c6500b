//! A puzzle's clues, as well as a terminal can draw them. They stand on the lines between cells, which
//! leaves the cells to the player. The words beside the board say what each one means.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};
use sudoku::render::scene::{Badge, Figure, Line};
use sudoku::variant::Spot;

use super::Geometry;

const CLUE: Style = Style::new().magenta().bold();
/// What joins a cell to the next, by the step down and the step across, each from -1 to 1.
const STROKES: [[&str; 3]; 3] = [["╲", "║", "╱"], ["═", "", "═"], ["╱", "║", "╲"]];
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
const POINTS: [[&str; 3]; 3] = [["↖", "^", "↗"], ["<", "", ">"], ["↙", "v", "↘"]];

/// The way from one cell toward another.
fn step(from: Spot, to: Spot) -> (i32, i32) {
    let sign = |from: u8, to: u8| (i32::from(to) - i32::from(from)).signum();
    (sign(from.row(), to.row()), sign(from.column(), to.column()))
}

fn pick(symbols: [[&'static str; 3]; 3], (down, across): (i32, i32)) -> &'static str {
    symbols[(down + 1) as usize][(across + 1) as usize]
}

const fn symbol(badge: Badge) -> &'static str {
    match badge {
        Badge::Disc => "●",
        Badge::Ring | Badge::Numbers => "○",
        Badge::Square => "■",
        Badge::Diamond => "◇",
        Badge::Chevrons { is_inward: true } => "min",
        Badge::Chevrons { is_inward: false } => "max",
        Badge::Text(text) => text,
    }
}

/// Writes a text with its middle at a place.
fn centred(buffer: &mut Buffer, at: Position, text: &str, style: Style) {
    let half = text.chars().count().saturating_sub(1) as u16 / 2;
    buffer.set_string(at.x.saturating_sub(half), at.y, text, style);
}

impl Geometry {
    pub(super) fn draw_figures(self, buffer: &mut Buffer, figures: &[Figure]) {
        // Lines go first, so that none hides a sum or a sign.
        for figure in figures {
            self.draw_line(buffer, figure);
        }
        for figure in figures {
            self.draw_sign(buffer, figure);
        }
    }

    fn draw_line(self, buffer: &mut Buffer, figure: &Figure) {
        match figure {
            Figure::Line(cells, Line::Thermo | Line::HollowThermo) => {
                self.join(buffer, cells, STROKES, CLUE);
                self.in_corner(buffer, cells[0], "◉");
            }
            Figure::Line(cells, Line::Diagonal) => {
                self.join(buffer, cells, STROKES, Style::new().cyan())
            }
            Figure::Line(
                cells,
                Line::Wide([red, green, blue]) | Line::Narrow([red, green, blue]),
            ) => {
                self.join(buffer, cells, STROKES, CLUE.fg(Color::Rgb(*red, *green, *blue)));
            }
            Figure::Arrow(pill, shaft) => {
                let distance = |cell: &&Spot| {
                    cell.row().abs_diff(shaft[0].row()) + cell.column().abs_diff(shaft[0].column())
                };
                let cells: Vec<Spot> =
                    pill.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect();
                self.join(buffer, &cells, ARROWS, CLUE);
                for &cell in pill {
                    self.in_corner(buffer, cell, "◯");
                }
            }
            _ => {}
        }
    }

    fn draw_sign(self, buffer: &mut Buffer, figure: &Figure) {
        match figure {
            Figure::Cage(cells, label) => {
                if let Some(first) = cells.iter().next().map(|cell| self.cell(cell)) {
                    buffer.set_string(first.x, first.y - 1, label, CLUE);
                }
            }
            Figure::InCell(cell, badge) => self.in_corner(buffer, *cell, symbol(*badge)),
            Figure::Digits(cell, text) | Figure::Tag(cell, text) => {
                self.in_corner(buffer, *cell, text)
            }
            Figure::OnSide([one, other], badge, number) => {
                let step = step(*one, *other);
                let sign = if matches!(badge, Badge::Chevrons { .. }) {
                    pick(POINTS, step)
                } else {
                    symbol(*badge)
                };
                // An upright line has no room for a number beside its sign.
                let number = if step.0 == 0 { "" } else { number };
                centred(buffer, self.edge(*one, step), &format!("{sign}{number}"), CLUE);
            }
            Figure::OnCorner(cells, digits) => {
                if let Some(&first) = cells.iter().min() {
                    centred(buffer, self.edge(first, (1, 1)), digits, CLUE.reversed());
                }
            }
            Figure::Label(cells, text) => self.in_corner(buffer, cells[0], text),
            Figure::Outside(cell, (down, across), text) => {
                self.outside(buffer, *cell, (*down, *across), text)
            }
            Figure::Outline(_) | Figure::Line(..) | Figure::Arrow(..) => {}
        }
    }

    fn join(
        self,
        buffer: &mut Buffer,
        cells: &[Spot],
        symbols: [[&'static str; 3]; 3],
        style: Style,
    ) {
        for pair in cells.windows(2) {
            let step = step(pair[0], pair[1]);
            centred(buffer, self.edge(pair[0], step), pick(symbols, step), style);
        }
    }

    /// A text at the right of the line above a cell, where it is clear of a cage's sum.
    fn in_corner(self, buffer: &mut Buffer, cell: Spot, text: &str) {
        let area = self.cell(cell);
        let width = (text.chars().count() as u16).min(area.width);
        buffer.set_stringn(area.right() - width, area.y - 1, text, width.into(), CLUE);
    }

    /// A clue beyond the edge by which it looks in. One on a slant has an arrow.
    fn outside(self, buffer: &mut Buffer, cell: Spot, (down, across): (i32, i32), text: &str) {
        let board = self.area();
        let edge = self.edge(cell, (-down, -across));
        let arrow = if down != 0 && across != 0 { pick(ARROWS, (down, across)) } else { "" };
        let text = if across < 0 { format!("{arrow}{text}") } else { format!("{text}{arrow}") };
        let width = text.chars().count() as u16;

        if edge.y == board.y {
            centred(buffer, Position::new(edge.x, edge.y - 1), &text, CLUE);
        } else if edge.y + 1 == board.bottom() {
            centred(buffer, Position::new(edge.x, edge.y + 1), &text, CLUE);
        } else if edge.x == board.x {
            buffer.set_string(edge.x.saturating_sub(width), edge.y, text, CLUE);
        } else {
            buffer.set_string(edge.x + 1, edge.y, text, CLUE);
        }
    }
}
