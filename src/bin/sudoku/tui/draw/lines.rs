//! The lines between the board's cells: heavy around regions, and light around cages or else cells.

use ratatui::buffer::Buffer;
use sudoku::render::scene::{Figure, Scene};
use sudoku::variant::Spot;

use super::Geometry;

/// Where lines meet. The weights of the arms up and to the right pick a text, and three times that of the
/// arm down plus that of the arm to the left picks a character of it.
const CROSSINGS: [[&str; 3]; 3] = [
    [" ╴╸╷┐┑╻┒┓", "╶─╾┌┬┭┎┰┱", "╺╼━┍┮┯┏┲┳"],
    ["╵┘┙│┤┥╽┧┪", "└┴┵├┼┽┟╁╅", "┕┶┷┝┾┿┢╆╈"],
    ["╹┚┛╿┦┩┃┨┫", "┖┸┹┞╀╃┠╂╉", "┗┺┻┡╄╇┣╊╋"],
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    None,
    Light,
    Heavy,
    /// A region's wall that a cage crosses.
    Crossed,
}

impl Edge {
    const fn weight(self) -> usize {
        match self {
            Self::None => 0,
            Self::Light => 1,
            Self::Heavy | Self::Crossed => 2,
        }
    }

    const fn symbol(self, is_upright: bool) -> char {
        let [across, upright] = match self {
            Self::None => [' ', ' '],
            Self::Light => ['─', '│'],
            Self::Heavy => ['━', '┃'],
            Self::Crossed => ['╍', '╏'],
        };
        if is_upright { upright } else { across }
    }

    /// The edge between two cells, by their rows and columns. Either may lie outside the grid.
    fn between(scene: &Scene, one: (i32, i32), other: (i32, i32)) -> Self {
        let cell = |(row, column): (i32, i32)| {
            let inside = |line: i32| usize::try_from(line).ok().filter(|&line| line < scene.size);
            Spot::new(inside(row)?, inside(column)?)
        };
        let (one, other) = match (cell(one), cell(other)) {
            (Some(one), Some(other)) => (one, other),
            (None, None) => return Self::None,
            _ => return Self::Heavy,
        };

        let cages = scene.figures.iter().filter_map(|figure| match figure {
            Figure::Cage(cells, _) => Some(cells),
            _ => None,
        });
        let share_a_cage = cages.clone().any(|cage| cage.contains(one) && cage.contains(other));
        let parts_cages = cages.clone().any(|cage| cage.contains(one) != cage.contains(other));
        match scene.has_wall(one, other) {
            true if share_a_cage && !parts_cages => Self::Crossed,
            true => Self::Heavy,
            false if parts_cages || !scene.has_cages() => Self::Light,
            false => Self::None,
        }
    }
}

impl Geometry {
    pub(super) fn draw_lines(self, buffer: &mut Buffer, scene: &Scene) {
        for row in 0..=self.size {
            for column in 0..=self.size {
                self.draw_corner(buffer, scene, row, column);
            }
        }
    }

    /// The top left corner of a cell, with its top side and its left one.
    fn draw_corner(self, buffer: &mut Buffer, scene: &Scene, row: u16, column: u16) {
        let (has_top, has_left) = (self.has_line_above(row), self.has_line_left_of(column));
        let x = self.area().x + self.left_of(column);
        let y = self.area().y + self.top_of(row);
        let (down, across) = (i32::from(row), i32::from(column));
        let above = |across: i32| Edge::between(scene, (down - 1, across), (down, across));
        let left_of = |down: i32| Edge::between(scene, (down, across - 1), (down, across));

        if has_top && column < self.size {
            for x in x..x + self.width {
                buffer[(x, y - 1)].set_char(above(across).symbol(false));
            }
        }
        if has_left && row < self.size {
            for y in y..y + self.height {
                buffer[(x - 1, y)].set_char(left_of(down).symbol(true));
            }
        }
        if has_top && has_left {
            let mut crossings =
                CROSSINGS[left_of(down - 1).weight()][above(across).weight()].chars();
            let crossing = crossings.nth(3 * left_of(down).weight() + above(across - 1).weight());
            buffer[(x - 1, y - 1)].set_char(crossing.unwrap_or(' '));
        }
    }
}
