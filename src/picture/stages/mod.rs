//! The pipeline, from a file's bytes to the readings of its grids.

mod blobs;
mod cells;
mod decode;
mod drawn;
mod dump;
mod find;
mod geometry;
mod givens;
mod gray;
mod lattice;
mod mesh;
mod network;
mod settle;
mod soundness;

pub use dump::dump;
use image::RgbImage;

use self::cells::Seen;
use self::decode::Document;
use self::gray::Gray;
use self::mesh::Mesh;
use super::Sighting;
use crate::grid::Digits;

/// One grid of a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// Every large digit, printed or entered.
    pub digits: Digits,
    /// The printed digits, if there are entries too.
    pub givens: Option<Digits>,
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
    #[error("no whole 9x9 grid was seen; all of it must be in the picture, with its lines sharp")]
    NoGrid,
    /// A grid was seen, with hardly a digit in it.
    #[error(
        "page {page} has a grid with too few digits for a classic puzzle; cages, lines and other rules are not read from pictures"
    )]
    #[allow(missing_docs)]
    NoDigits { page: usize },
    /// A grid was seen with another number of cells.
    #[error(
        "page {page} has a grid of {rows} by {columns} cells, and only whole 9x9 grids are read from pictures"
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
    page: usize,
    nearest: &mut Option<Error>,
) -> Vec<Result<Reading, Error>> {
    /// With fewer digits, a grid is blank or a variant whose rules lie in what is drawn on it.
    const FEWEST_DIGITS: usize = 8;
    let gray = Gray::of(picture);
    let found = find::grids(&gray, |mesh| Seen::upright(&gray, mesh));
    let mut seen = Vec::new();
    let mut faults = Vec::new();
    for grid in found.grids {
        if grid.likeliest().count() >= FEWEST_DIGITS {
            seen.push(grid);
            continue;
        }
        // A blank grid beside puzzles is for working in, but one with clues drawn in it is a puzzle.
        match drawn::in_grid(&grid.mesh, &gray, picture) {
            None if grid.likeliest().count() == 0 => drop(nearest.insert(Error::NoDigits { page })),
            _ => faults.push(Error::NoDigits { page }),
        }
    }

    for other in found.others {
        let error = Error::OtherSize { page, rows: other.rows, columns: other.columns };
        if other.is_like_a_sudoku() && cells::is_a_puzzle(&gray, &other) {
            faults.push(error);
        } else {
            nearest.get_or_insert(error);
        }
    }

    in_reading_order(&mut seen);
    let readings = seen.iter().map(|seen| {
        let mut reading = settle::reading(seen, &givens::split(seen, picture), page);
        reading.sighting.drawn = drawn::in_grid(&seen.mesh, &gray, picture);
        Ok(reading)
    });
    readings.chain(faults.into_iter().map(Err)).collect()
}

/// Sorts grids into rows from the top, and each row from the left, as the largest of them stands.
fn in_reading_order(grids: &mut [Seen]) {
    let side = |seen: &Seen| seen.mesh.side();
    let Some(largest) = grids.iter().max_by(|one, other| side(one).total_cmp(&side(other))) else {
        return;
    };
    let [top_left, top_right, ..] = largest.mesh.corners();
    let across = (top_right - top_left) * (1.0 / (top_right - top_left).length());
    let down = |mesh: &Mesh| across.cross(mesh.centre());
    grids.sort_by(|one, other| down(&one.mesh).total_cmp(&down(&other.mesh)));
    let is_level = |one: &Seen, next: &Seen| {
        down(&next.mesh) - down(&one.mesh) < side(one).max(side(next)) / 2.0
    };

    for row in grids.chunk_by_mut(is_level) {
        row.sort_by(|one, other| {
            across.dot(one.mesh.centre()).total_cmp(&across.dot(other.mesh.centre()))
        });
    }
}
