//! The pipeline, from a file's bytes to the readings of its grids.

mod blobs;
mod cages;
mod cells;
mod decode;
mod drawn;
mod dump;
mod find;
mod geometry;
mod givens;
mod gray;
mod grid;
mod lattice;
mod mesh;
mod network;
mod notes;
mod regions;
mod settle;
mod sheet;
mod sides;
mod solving;
mod soundness;
mod sums;

pub use dump::dump;
use image::RgbImage;

use self::decode::Document;
use self::grid::Grid;
use self::mesh::Mesh;
use self::sheet::Page;
use super::Sighting;
use crate::grid::Order;
use crate::variant::Variant;

/// One grid of a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Its rules and givens, and the player's entries and notes.
    pub position: Variant,
    /// Where the grid is, and which cells are in doubt.
    pub sighting: Sighting,
}

/// Why a picture, or one page of a PDF, gives no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file cannot be decoded, for this reason.
    #[error("the picture is cut short or damaged: {}", .0.escape_debug())]
    Damaged(String),
    /// The PDF needs a password.
    #[error("the PDF is locked; open it with its password, and print it to a new PDF")]
    Locked,
    /// The file is past this limit.
    #[error("{0}")]
    OverLimit(&'static str),
    /// Nothing like a whole grid was seen.
    #[error("no whole grid was seen; all of it must be in the picture, with its lines sharp")]
    NoGrid,
    /// A grid was seen, with hardly a digit in it.
    #[error(
        "page {page} has a grid with too few digits for a puzzle, and no cages that can be read"
    )]
    #[allow(missing_docs)]
    NoDigits { page: usize },
    /// Cells were seen that make no Sudoku of a size that is read.
    #[error(
        "page {page} has a grid of {rows} by {columns} cells, which is not a whole Sudoku from 4x4 to 16x16 with its boxes drawn"
    )]
    #[allow(missing_docs)]
    OtherSize { page: usize, rows: usize, columns: usize },
}

/// The grids of a PNG, a JPEG, a WebP or a PDF, in page order and then in reading order. A file with
/// none gives one error. A page is drawn and read only when its first grid is asked for.
pub fn read(file: Vec<u8>) -> impl Iterator<Item = Result<Reading, Error>> + Send + Sync {
    let mut document = Document::open(file).map_err(Some);
    let mut ready = Vec::new().into_iter();
    let mut page = 0;
    let mut has_any = false;
    let mut nearest = None;
    std::iter::from_fn(move || {
        loop {
            if let Some(reading) = ready.next() {
                has_any = true;
                return Some(reading);
            }
            let document = match &mut document {
                Ok(document) => document,
                Err(error) => return error.take().map(Err),
            };
            page += 1;
            ready = match document.page(page) {
                Some(Ok(picture)) => read_page(&picture, page, &mut nearest),
                Some(Err(error)) => vec![Err(error)],
                None if has_any => return None,
                None => vec![Err(nearest.take().unwrap_or(Error::NoGrid))],
            }
            .into_iter();
        }
    })
}

/// The grids of one page. What is like a grid but has no digits, as a crossword or a table has not,
/// is no error beside real puzzles. It is left in `nearest`, to explain a file that has none.
fn read_page(
    picture: &RgbImage,
    number: usize,
    nearest: &mut Option<Error>,
) -> Vec<Result<Reading, Error>> {
    let page = Page::of(picture);
    let found = find::grids(&page);
    let mut puzzles = Vec::new();
    let mut faults = Vec::new();
    for grid in found.grids {
        let is_blank = grid.seen.likeliest().count() == 0 && !grid.drawn.has_rules();
        if grid.has_digits() || grid.drawn.has_cages() {
            puzzles.push(grid);
        } else if is_blank {
            // A blank grid beside puzzles is for working in, but one with clues drawn in it is a puzzle.
            *nearest = Some(Error::NoDigits { page: number });
        } else {
            faults.push(Error::NoDigits { page: number });
        }
    }

    for other in found.others {
        let error = Error::OtherSize { page: number, rows: other.rows, columns: other.columns };
        if other.is_like_a_sudoku() && cells::is_a_puzzle(&page.gray, &other) {
            faults.push(error);
        } else {
            nearest.get_or_insert(error);
        }
    }

    in_reading_order(&mut puzzles);
    let readings =
        puzzles.iter().map(|grid| Ok(settle::reading(&grid.seen, &grid.drawn, &page, number)));
    readings.chain(faults.into_iter().map(Err)).collect()
}

/// Sorts grids into rows from the top, and each row from the left, as the largest of them stands.
fn in_reading_order(grids: &mut [Grid]) {
    let side = |grid: &Grid| grid.seen.mesh.side();
    let Some(largest) = grids.iter().max_by(|one, other| side(one).total_cmp(&side(other))) else {
        return;
    };
    let [top_left, top_right, ..] = largest.seen.mesh.corners();
    let across = (top_right - top_left) * (1.0 / (top_right - top_left).length());
    let down = |mesh: &Mesh| across.cross(mesh.centre());
    grids.order_by(|one, other| down(&one.seen.mesh).total_cmp(&down(&other.seen.mesh)));
    let is_level = |one: &Grid, next: &Grid| {
        down(&next.seen.mesh) - down(&one.seen.mesh) < side(one).max(side(next)) / 2.0
    };

    for row in grids.chunk_by_mut(is_level) {
        row.order_by(|one, other| {
            across.dot(one.seen.mesh.centre()).total_cmp(&across.dot(other.seen.mesh.centre()))
        });
    }
}
