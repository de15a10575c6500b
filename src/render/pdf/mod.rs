//! A book of puzzles, or a worksheet, to print. The font is embedded, and has Latin, Greek and
//! Cyrillic.
//!
//! ```
//! use sudoku::render::pdf::{Booklet, Caption, PerPage, Sheet};
//!
//! let sheets = [Sheet::new("[variant]\nsize 6".parse()?)];
//! let book = Booklet::new("Blank grids")?.on("6x9".parse()?, "12mm".parse()?)?;
//! assert!(book.print(&sheets, PerPage::One, &Caption::default())?.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod caption;
mod paper;
mod sheet;
mod worksheet;

pub use caption::{Caption, CaptionError};
pub use paper::{Length, PageSize};

pub use sheet::Sheet;

use super::drawing::{Drawing, Face, Point};
use super::file::pdf::Binder;
use super::font::{self, Block, TitleError, check_title};
use super::sketch;
use super::square::Square;
use crate::variant::Variant;

/// Lengths are in points, 72 to the inch. A small page has less margin, down to the third of an inch
/// that presses ask for.
const MARGINS: (f32, f32) = (24.0, 48.0);
const HEADING: f32 = 34.0;
/// The room for a puzzle's number above it, and between neighbours.
const LABEL: f32 = 16.0;
const GAP: f32 = 18.0;
const ANSWERS_TO_A_PAGE: (usize, usize) = (3, 4);

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerPage {
    /// One, across the page.
    One,
    /// Two, one above the other.
    Two,
    /// Two by two.
    Four,
    /// Two across and three down.
    Six,
}

/// A gutter that would leave too little of the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the gutter is more than a quarter of the page's width; a bare number is inches")]
#[non_exhaustive]
pub struct GutterError;

/// The layout of a booklet.
#[derive(Clone, Debug, PartialEq)]
pub struct Booklet {
    title: String,
    size: Point,
    gutter: f32,
    first_number: u32,
}

/// A figure with the words above it and below it.
struct Entry<'a> {
    label: String,
    figure: &'a Variant,
    caption: String,
}

/// A page with its heading and its number, and the part of it that is still free.
struct Page {
    drawing: Drawing,
    corner: Point,
    room: Point,
}

impl Booklet {
    /// A layout on A4 paper, with this title at the top of each page.
    pub fn new(title: &str) -> Result<Self, TitleError> {
        check_title(title, font::has)?;
        let PageSize(size) = PageSize::A4;
        Ok(Self { title: title.to_owned(), size, gutter: 0.0, first_number: 1 })
    }

    /// Sets the size of the pages, and the margin that they gain at the binding.
    pub fn on(self, PageSize(size): PageSize, Length(gutter): Length) -> Result<Self, GutterError> {
        if gutter > size.0 / 4.0 { Err(GutterError) } else { Ok(Self { size, gutter, ..self }) }
    }

    /// Sets the number of the first puzzle.
    pub fn numbered_from(self, first_number: u32) -> Self {
        Self { first_number, ..self }
    }

    /// The PDF file, with a caption under each puzzle. One that has the puzzle's number takes the
    /// place of the number above it.
    pub fn print(
        &self,
        sheets: &[Sheet],
        per_page: PerPage,
        caption: &Caption,
    ) -> Result<Vec<u8>, CaptionError> {
        let mut puzzles = Vec::new();
        let mut answers = Vec::new();
        for (number, sheet) in (u64::from(self.first_number)..).zip(sheets) {
            let label = match sheet.level {
                _ if caption.asks_for("number") => String::new(),
                Some(level) if !caption.asks_for("level") => format!("No. {number} \u{b7} {level}"),
                _ => format!("No. {number}"),
            };
            let rules = sheet.position.unusual_rules();
            let caption =
                format!("{}\n{rules}", caption.for_sheet(number, sheet)?).trim().to_owned();
            puzzles.push(Entry { label, figure: &sheet.position, caption });
            if let Some(figure) = &sheet.answer {
                answers.push(Entry {
                    label: format!("No. {number}"),
                    figure,
                    caption: String::new(),
                });
            }
        }

        let layout = match per_page {
            PerPage::One => (1, 1),
            PerPage::Two => (1, 2),
            PerPage::Four => (2, 2),
            PerPage::Six => (2, 3),
        };
        let mut binder = Binder::new(&self.title);
        self.add_pages(&mut binder, &self.title, &puzzles, layout);
        self.add_pages(&mut binder, &self.heading("Solutions"), &answers, ANSWERS_TO_A_PAGE);
        Ok(binder.finish())
    }

    /// The heading of a later part of the book.
    fn heading(&self, part: &str) -> String {
        if self.title.trim().is_empty() {
            part.to_owned()
        } else {
            format!("{}: {}", self.title, part.to_lowercase())
        }
    }

    /// The page that the binder takes next.
    fn page(&self, binder: &Binder, heading: &str) -> Page {
        let ((width, height), number) = (self.size, binder.page_count() + 1);
        let margin = (width.min(height) / 12.0).clamp(MARGINS.0, MARGINS.1);
        // An odd page is on the right of an open book, and so is bound on its left.
        let left = margin + if number % 2 == 1 { self.gutter } else { 0.0 };
        let room = (width - 2.0 * margin - self.gutter, height - 2.0 * margin - HEADING - LABEL);
        let mut drawing = Drawing { size: self.size, ..Drawing::default() };
        Block::fitted(heading, Face::Given, 20.0, (room.0, HEADING - 4.0))
            .draw(&mut drawing, (left, margin));
        let foot = (left + room.0 / 2.0, height - margin);
        drawing.centred(&number.to_string(), foot, 9.0, Face::Mark);
        Page { drawing, corner: (left, margin + HEADING), room }
    }

    fn add_pages(
        &self,
        binder: &mut Binder,
        heading: &str,
        entries: &[Entry],
        (across, down): (usize, usize),
    ) {
        for entries in entries.chunks(across * down) {
            let Page { mut drawing, corner, room } = self.page(binder, heading);
            let gap = GAP.min(room.0.min(room.1) / 20.0);
            let pitch = ((room.0 + gap) / across as f32, (room.1 + gap) / down as f32);
            for (place, entry) in entries.iter().enumerate() {
                let column = (place % across) as f32;
                let row = (place / across) as f32;
                let corner = (corner.0 + column * pitch.0, corner.1 + row * pitch.1);
                entry.draw(&mut drawing, corner, (pitch.0 - gap, pitch.1 - gap));
            }
            binder.add(&drawing);
        }
    }
}

impl Entry<'_> {
    /// Draws it within some `room`. A long caption shrinks the grid, by up to a third, and then
    /// itself.
    fn draw(&self, drawing: &mut Drawing, (left, top): Point, room: Point) {
        let above = LABEL.min(room.1 / 8.0);
        let full = room.0.min(room.1 - above);
        let size = (full / 28.0).clamp(7.0, 11.0);
        let spare = room.1 - above - full * 2.0 / 3.0;
        let words = ((full + room.0) / 2.0, spare - size / 2.0);
        let caption = Block::fitted(&self.caption, Face::Mark, size, words);
        let below = if self.caption.is_empty() { 0.0 } else { caption.height() + size / 2.0 };
        let left = left + (room.0 - full) / 2.0;
        let side = full.min(room.1 - above - below);
        Block::fitted(&self.label, Face::Mark, 11.0, (full, above)).draw(drawing, (left, top));
        sketch::draw(drawing, Square { corner: (left, top + above), side }, self.figure);
        caption.draw(drawing, (left, top + above + side + size / 2.0));
    }
}
