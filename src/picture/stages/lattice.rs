//! Patches of paper that lie side by side as cells do. They show a grid whatever touches its frame,
//! and even if it has none.

use std::collections::VecDeque;

use super::geometry::{self, Perspective, Point, Quad, point};
use crate::grid::Order;

/// The pixels that a line and its blurred edges take from the pitch of two cells.
const GAP: f32 = 4.0;
/// How far from its place in the lattice a neighbour may lie, in cells.
const TOLERANCE: f32 = 0.25;
/// More patches than this are graph paper or a fabric, and comparing them all would be slow.
const MOST_PATCHES: usize = 6000;

pub struct Lattice {
    /// From columns and rows, counted from the first of each, to the picture.
    pub perspective: Perspective,
    pub rows: usize,
    pub columns: usize,
    /// The column and the row of each patch.
    pub cells: Vec<(usize, usize)>,
}

/// A patch's centre, and the steps to the next cell across and the next down.
#[derive(Clone, Copy)]
struct Patch {
    centre: Point,
    steps: [Point; 2],
}

impl Patch {
    fn of(quad: &Quad) -> Self {
        let [a, b, c, d] = *quad;
        let steps =
            [b - a + c - d, d - a + c - b].map(|twice| twice * (0.5 + GAP / twice.length()));
        Self { centre: geometry::centre(quad), steps }
    }

    /// The step from this patch to a neighbour of the same size, and that patch turned to match.
    fn step_to(&self, other: &Self) -> Option<((i32, i32), Self)> {
        let ([across, down], offset) = (self.steps, other.centre - self.centre);
        let area = across.cross(down);
        let x = offset.cross(down) / area;
        let y = across.cross(offset) / area;
        if x.abs().max(y.abs()) > 1.0 + TOLERANCE
            || (x - x.round()).abs().max((y - y.round()).abs()) > TOLERANCE
        {
            return None;
        }

        let [a, b] = other.steps;
        let is_alike = |one: Point, other: Point| (one - other).length() < TOLERANCE * one.length();
        let turns = [[a, b], [b, a * -1.0], [a * -1.0, b * -1.0], [b * -1.0, a]];
        let steps =
            turns.into_iter().find(|turn| is_alike(across, turn[0]) && is_alike(down, turn[1]))?;
        Some(((x.round() as i32, y.round() as i32), Self { steps, ..*other }))
    }
}

impl Lattice {
    /// The lattices among some patches, those with the most first.
    pub fn all(quads: impl Iterator<Item = Quad>) -> Vec<Self> {
        let mut free: Vec<Patch> = quads.take(MOST_PATCHES).map(|quad| Patch::of(&quad)).collect();
        let mut lattices = Vec::new();
        while let Some(seed) = free.pop() {
            let mut placed = Vec::new();
            let mut queue = VecDeque::from([((0, 0), seed)]);
            while let Some(((column, row), patch)) = queue.pop_front() {
                placed.push(((column, row), patch.centre));
                free.retain(|other| {
                    let step = patch.step_to(other);
                    queue.extend(step.map(|((x, y), turned)| ((column + x, row + y), turned)));
                    step.is_none()
                });
            }
            lattices.extend(Self::of(&placed));
        }

        lattices.order_by_key(|lattice| std::cmp::Reverse(lattice.cells.len()));
        lattices
    }

    fn of(placed: &[((i32, i32), Point)]) -> Option<Self> {
        /// A block of three by three shows a perspective, and fewer patches may lie so by chance.
        const FEWEST: usize = 8;
        let left = placed
            .iter()
            .map(|((column, _), _)| *column)
            .min()
            .filter(|_| placed.len() >= FEWEST)?;
        let top = placed.iter().map(|((_, row), _)| *row).min()?;
        let cells: Vec<(usize, usize)> = placed
            .iter()
            .map(|((column, row), _)| ((column - left) as usize, (row - top) as usize))
            .collect();
        let columns = cells.iter().map(|cell| cell.0 + 1).max().filter(|&columns| columns >= 3)?;
        let rows = cells.iter().map(|cell| cell.1 + 1).max().filter(|&rows| rows >= 3)?;
        let middles =
            cells.iter().map(|&(column, row)| point(column as f32 + 0.5, row as f32 + 0.5));
        let perspective = Perspective::fit(middles.zip(placed.iter().map(|(_, centre)| *centre)))?;
        Some(Self { perspective, rows, columns, cells })
    }

    /// The same lattice in a picture that is larger by this factor.
    pub fn scaled(self, factor: f32) -> Self {
        Self { perspective: self.perspective.scaled(factor), ..self }
    }

    pub fn outline(&self) -> Quad {
        self.perspective.quad(point(0.0, 0.0), point(self.columns as f32, self.rows as f32))
    }

    /// Whether it has too many cells, in both directions, to be a 9x9 grid with something beside it.
    pub fn is_larger_than_nine(&self) -> bool {
        self.rows > 9 && self.columns > 9 && self.cells.len() > 90
    }

    /// Whether it has too many cells, in both directions, for any grid that is read.
    pub fn is_too_large(&self) -> bool {
        self.rows > 17 && self.columns > 17 && self.cells.len() > 200
    }

    /// Whether it has the size of a Sudoku that is not 9x9.
    pub fn is_like_a_sudoku(&self) -> bool {
        self.rows == self.columns
            && [4, 6, 8, 10, 12, 16, 25].contains(&self.rows)
            && 5 * self.cells.len() >= 4 * self.rows * self.columns
    }

    /// The places where a 9x9 grid could lie over it, those that hold the most of its patches first.
    pub fn windows(&self) -> Vec<Quad> {
        // The grid may reach four cells beyond the lattice, whose patches must then be many.
        let starts = |size: usize| (size as i32 - 9).clamp(-4, 0)..=(size as i32 - 9).max(0);
        let mut windows: Vec<(usize, Quad)> = Vec::new();
        for top in starts(self.rows) {
            for left in starts(self.columns) {
                let is_inside = |&&(x, y): &&(usize, usize)| {
                    (0..9).contains(&(x as i32 - left)) && (0..9).contains(&(y as i32 - top))
                };
                let quad = self.perspective.quad(point(left as f32, top as f32), point(9.0, 9.0));
                windows.push((self.cells.iter().filter(is_inside).count(), quad));
            }
        }

        windows.order_by_key(|&(patches, _)| std::cmp::Reverse(patches));
        let is_wide = self.rows.min(self.columns) >= 5;
        windows.into_iter().map(|(_, quad)| quad).filter(|_| is_wide).take(25).collect()
    }
}
