//! A booklet of puzzles to print.
//!
//! It uses Helvetica, which every PDF reader has, so no font is embedded and titles are limited to
//! the Western European characters of Windows-1252.
//!
//! ```
//! use sudoku::grid::Digits;
//! use sudoku::render::pdf::{Booklet, Paper, PerPage, Sheet};
//!
//! let sheets = [Sheet::new(Digits::EMPTY.into())];
//! let file = Booklet::new("Blank grids", Paper::A4)?.print(&sheets, PerPage::One);
//! assert!(file.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use encoding_rs::WINDOWS_1252;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::picture::{Canvas, Face, Pen, Point, Square, TitleError, check_title, title_size};
use super::variant;
use crate::grid::{Digits, Grid};
use crate::logic::Level;
use crate::variant::Variant;

/// Lengths are in points, 72 to the inch.
const MARGIN: f32 = 48.0;
const HEADING: f32 = 36.0;
const CAPTION: f32 = 22.0;
const GUTTER: f32 = 24.0;
/// The width of a digit in Helvetica, regular or bold, as a share of the font size.
const DIGIT_WIDTH: f32 = 0.556;
/// Each font's name in a page's resources, and its own. The bold one is second.
const FONTS: [(Name, Name); 2] =
    [(Name(b"R"), Name(b"Helvetica")), (Name(b"B"), Name(b"Helvetica-Bold"))];

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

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

/// One puzzle of a booklet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// The position to print.
    pub grid: Grid,
    /// The level to print beside its number.
    pub level: Option<Level>,
    /// The grid to print in the answer section. With no answers there is no such section.
    pub answer: Option<Grid>,
    /// A variant and its answer, which are printed in place of those grids.
    variant: Option<Box<(Variant, Option<Variant>)>>,
}

/// What stands in one place of a page.
#[derive(Clone, Copy)]
enum Figure<'a> {
    Classic(&'a Grid),
    /// A variant, and whether its rules go under it.
    Variant(&'a Variant, bool),
}

impl Sheet {
    /// A puzzle with no level and no answer.
    pub const fn new(grid: Grid) -> Self {
        Self { grid, level: None, answer: None, variant: None }
    }

    /// A variant with no level, and with its answer if it is to have one.
    pub fn of_variant(puzzle: Variant, answer: Option<Variant>) -> Self {
        Self { variant: Some(Box::new((puzzle, answer))), ..Self::new(Digits::EMPTY.into()) }
    }

    /// The variant that it holds, if it is not classic.
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref().map(|both| &both.0)
    }

    fn puzzle_figure(&self) -> Figure<'_> {
        self.variant().map_or(Figure::Classic(&self.grid), |puzzle| Figure::Variant(puzzle, true))
    }

    fn answer_figure(&self) -> Option<Figure<'_>> {
        let of_variant =
            self.variant.as_ref().and_then(|both| Some(Figure::Variant(both.1.as_ref()?, false)));
        of_variant.or(self.answer.as_ref().map(Figure::Classic))
    }
}

/// The layout of a booklet.
#[derive(Clone, Debug, PartialEq)]
pub struct Booklet {
    title: String,
    size: Point,
}

impl Booklet {
    /// A layout with this title at the top of each page.
    pub fn new(title: &str, paper: Paper) -> Result<Self, TitleError> {
        check_title(title, |symbol| !WINDOWS_1252.encode(&symbol.to_string()).2)?;
        let size = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        Ok(Self { title: title.to_owned(), size })
    }

    /// The PDF file.
    pub fn print(&self, sheets: &[Sheet], per_page: PerPage) -> Vec<u8> {
        let numbered = || (1..).zip(sheets);
        let caption = |number: usize, level: Option<Level>| {
            level.map_or(format!("No. {number}"), |level| format!("No. {number} \u{b7} {level}"))
        };
        let puzzles: Vec<(String, Figure)> = numbered()
            .map(|(number, sheet)| (caption(number, sheet.level), sheet.puzzle_figure()))
            .collect();
        let answers: Vec<(String, Figure)> = numbered()
            .filter_map(|(number, sheet)| Some((caption(number, None), sheet.answer_figure()?)))
            .collect();
        let layout = match per_page {
            PerPage::One => (1, 1),
            PerPage::Two => (1, 2),
            PerPage::Four => (2, 2),
            PerPage::Six => (2, 3),
        };
        let solutions = if self.title.trim().is_empty() {
            "Solutions".to_owned()
        } else {
            format!("{}: solutions", self.title)
        };
        let mut pages = Vec::new();
        for (heading, grids, (across, down)) in
            [(self.title.clone(), puzzles, layout), (solutions, answers, (3, 4))]
        {
            for grids in grids.chunks(across * down) {
                pages.push(self.page(pages.len() + 1, &heading, grids, (across, down)));
            }
        }
        self.bind(&pages)
    }

    fn page(
        &self,
        number: usize,
        heading: &str,
        grids: &[(String, Figure)],
        (across, down): (usize, usize),
    ) -> Vec<u8> {
        let (width, height) = self.size;
        let mut page = Page { content: Content::new(), height };
        page.content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        page.text(
            heading,
            (MARGIN, MARGIN + 14.0),
            title_size(heading, width - 2.0 * MARGIN, 20.0),
            Face::Given,
        );
        let folio = number.to_string();
        page.text(
            &folio,
            ((width - DIGIT_WIDTH * 9.0 * folio.len() as f32) / 2.0, height - MARGIN / 2.0 - 4.0),
            9.0,
            Face::Mark,
        );

        let slot = (
            (width - 2.0 * MARGIN + GUTTER) / across as f32,
            (height - 2.0 * MARGIN - HEADING + GUTTER / 2.0) / down as f32,
        );
        let side = (slot.0 - GUTTER).min(slot.1 - CAPTION - GUTTER / 2.0);
        for (place, (caption, grid)) in grids.iter().enumerate() {
            let left = MARGIN + (place % across) as f32 * slot.0 + (slot.0 - GUTTER - side) / 2.0;
            let top = MARGIN + HEADING + (place / across) as f32 * slot.1 + CAPTION;
            page.text(caption, (left, top - 7.0), 11.0, Face::Mark);
            let square = Square { corner: (left, top), side };
            match *grid {
                Figure::Classic(grid) => square.draw(&mut page, grid, grid.has_marks()),
                Figure::Variant(puzzle, has_rules) => {
                    let legend = if has_rules { puzzle.legend() } else { String::new() };
                    page.variant(square, slot.1 - CAPTION - GUTTER / 2.0, puzzle, &legend);
                }
            }
        }
        page.content.finish().to_vec()
    }

    fn bind(&self, pages: &[Vec<u8>]) -> Vec<u8> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, tree, info, regular, bold] = [(); 5].map(|()| next.bump());
        let kids: Vec<Ref> = pages.iter().map(|_| next.bump()).collect();
        pdf.catalog(catalog).pages(tree);
        pdf.document_info(info).title(TextStr(&self.title));
        pdf.pages(tree).kids(kids.iter().copied()).count(kids.len() as i32);
        for (id, (_, font)) in [regular, bold].into_iter().zip(FONTS) {
            pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        for (&id, content) in kids.iter().zip(pages) {
            let stream = next.bump();
            let mut page = pdf.page(id);
            page.parent(tree)
                .media_box(Rect::new(0.0, 0.0, self.size.0, self.size.1))
                .contents(stream);
            page.resources().fonts().pair(FONTS[0].0, regular).pair(FONTS[1].0, bold);
            page.finish();
            pdf.stream(stream, content);
        }
        pdf.finish()
    }
}

/// One page. PDF's `y` grows upwards, so each point is turned over.
struct Page {
    content: Content,
    height: f32,
}

impl Page {
    /// A variant above its `legend`. The grid shrinks if the two would be higher than `room`.
    fn variant(
        &mut self,
        Square { corner, side }: Square,
        room: f32,
        puzzle: &Variant,
        legend: &str,
    ) {
        /// The mean width of a letter of running text, and the distance between lines, in ems.
        const LETTER: f32 = 0.48;
        const LEADING: f32 = 1.25;
        let size = (side / 32.0).clamp(6.0, 11.0);
        let lines = textwrap::wrap(legend, (side / (LETTER * size)) as usize);
        let height =
            if legend.is_empty() { 0.0 } else { (lines.len() as f32 + 0.5) * LEADING * size };
        let square = Square { corner, side: side.min(room - height).max(side / 2.0) };
        variant::draw(self, square, puzzle, None);
        for (number, line) in (1_u16..).zip(&lines) {
            let baseline = corner.1 + square.side + (f32::from(number) + 0.3) * LEADING * size;
            self.text(line, (corner.0, baseline), size, Face::Mark);
        }
    }

    fn text(&mut self, text: &str, (x, y): Point, size: f32, face: Face) {
        let [red, green, blue] = face.rgb().map(|part| f32::from(part) / 255.0);
        self.content
            .set_fill_rgb(red, green, blue)
            .begin_text()
            .set_font(FONTS[usize::from(face == Face::Given)].0, size);
        self.content
            .next_line(x, self.height - y)
            .show(Str(&WINDOWS_1252.encode(text).0))
            .end_text();
    }
}

impl Canvas for Page {
    fn line(&mut self, from: Point, to: Point, width: f32) {
        self.content
            .set_line_width(width)
            .move_to(from.0, self.height - from.1)
            .line_to(to.0, self.height - to.1)
            .stroke();
    }

    fn stroke(&mut self, points: &[Point], pen: Pen) {
        let [red, green, blue] = pen.colour.map(|part| f32::from(part) / 255.0);
        let cap = if pen.is_round { LineCapStyle::RoundCap } else { LineCapStyle::ButtCap };
        let content =
            self.content.save_state().set_stroke_rgb(red, green, blue).set_line_width(pen.width);
        content.set_line_cap(cap).set_line_join(LineJoinStyle::RoundJoin);
        content.set_dash_pattern((pen.dash > 0.0).then_some(pen.dash), 0.0);
        content.move_to(points[0].0, self.height - points[0].1);
        for &(x, y) in &points[1..] {
            content.line_to(x, self.height - y);
        }
        content.stroke().restore_state();
    }

    fn centred(&mut self, text: &str, (x, y): Point, size: f32, face: Face) {
        /// Helvetica's capitals are about this wide, as a share of the font size.
        const CAPITAL_WIDTH: f32 = 0.7;
        let width: f32 = text
            .chars()
            .map(|own| if own.is_uppercase() { CAPITAL_WIDTH } else { DIGIT_WIDTH })
            .sum();
        self.text(text, (x - width * size / 2.0, y), size, face);
    }
}
