//! The flags of pictures and books, and what they make of a run's puzzles.

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sudoku::render::pdf::{self, Booklet, Caption, Length, PageSize, Sheet};
use sudoku::render::svg;

use crate::output::sink::Picture;

const HEADING: &str = "Pictures and books";
const ONE_TO_AN_SVG: &str = "an SVG holds one puzzle; for several, use --format pdf";
const ONE_TO_A_PNG: &str = "a PNG holds one puzzle; for several, use --format pdf";

/// The formats that hold one grid.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Medium {
    Svg,
    Png,
}

impl Medium {
    pub fn picture(self, title: Option<&str>) -> Result<svg::Picture> {
        let picture = svg::Picture::new(title)?;
        match self {
            Self::Svg => Ok(picture),
            #[cfg(feature = "pictures")]
            Self::Png => Ok(picture.in_png()?),
            #[cfg(not(feature = "pictures"))]
            Self::Png => bail!("this build has no `pictures` feature, so it writes no PNG"),
        }
    }

    /// What to say of a second puzzle.
    pub const fn overflow(self) -> &'static str {
        if matches!(self, Self::Svg) { ONE_TO_AN_SVG } else { ONE_TO_A_PNG }
    }
}

/// What any PDF can be given.
#[derive(Args, Default)]
pub struct Pages {
    /// The heading of a picture or a PDF
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    pub title: Option<String>,

    /// The paper of a PDF: a4, a5, letter, 6x9 in inches, or 148x210mm [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = HEADING)]
    paper: Option<PageSize>,

    /// More margin at the binding, on alternate sides, such as 12mm or 0.5in
    #[arg(long, value_name = "LENGTH", help_heading = HEADING)]
    gutter: Option<Length>,

    /// The number of the first puzzle in a PDF [default: 1]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    first_number: Option<u32>,
}

impl Pages {
    pub fn booklet(&self, usual_title: &str) -> Result<Booklet> {
        let size = self.paper.unwrap_or(PageSize::A4);
        let booklet = Booklet::new(self.title.as_deref().unwrap_or(usual_title))?;
        let booklet = booklet.on(size, self.gutter.unwrap_or_default())?;
        Ok(booklet.numbered_from(self.first_number.unwrap_or(1)))
    }

    /// Fails if a flag was given that only a PDF can use, or a title where nothing is drawn.
    pub fn check_unused(&self, is_drawn: bool) -> Result<()> {
        if self.paper.is_some() || self.gutter.is_some() || self.first_number.is_some() {
            bail!("--paper, --gutter and --first-number are for a PDF; add -o FILE.pdf");
        }
        if self.title.is_some() && !is_drawn {
            bail!("--title is for a picture; add -o FILE.pdf or -o FILE.svg");
        }
        Ok(())
    }
}

/// What a PDF of puzzles can be given.
#[derive(Args, Default)]
pub struct Book {
    #[command(flatten)]
    pages: Pages,

    /// Puzzles on each page of a PDF [default: 4, or 1 for a single puzzle]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    per_page: Option<PerPage>,

    /// Words under each puzzle of a PDF, with {number}, {level}, {rating}, {clues} or any field of
    /// its record, such as {name}
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    caption: Option<Caption>,

    /// End a PDF with the answers
    #[arg(long, help_heading = HEADING)]
    solutions: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum PerPage {
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
}

/// What a book must know of each puzzle, beyond its level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Needs {
    pub answer: bool,
    pub rating: bool,
    pub fields: bool,
}

impl Book {
    pub fn needs(&self) -> Needs {
        let rating = self.caption.as_ref().is_some_and(|caption| caption.asks_for("rating"));
        Needs { answer: self.solutions, rating, fields: self.caption.is_some() }
    }

    /// The picture of one puzzle in a `medium`. With none, the output is text.
    pub fn single(&self, medium: Option<Medium>) -> Result<Option<Picture>> {
        if self.per_page.is_some() || self.caption.is_some() || self.solutions {
            bail!("--per-page, --caption and --solutions are for a PDF; add -o FILE.pdf");
        }
        self.pages.check_unused(medium.is_some())?;
        let Some(medium) = medium else { return Ok(None) };
        let picture = medium.picture(self.pages.title.as_deref())?;
        let draw = Box::new(move |sheets: &[Sheet]| Ok(picture.position(&sheets[0].position)));
        Ok(Some(Picture { capacity: 1, overflow: medium.overflow(), needs_fields: false, draw }))
    }

    pub fn pdf(&self) -> Result<Picture> {
        let (booklet, per_page) = (self.pages.booklet("Sudoku")?, self.per_page);
        let caption = self.caption.clone().unwrap_or_default();
        let draw = move |sheets: &[Sheet]| {
            let per_page = match per_page {
                None if sheets.len() == 1 => pdf::PerPage::One,
                Some(PerPage::One) => pdf::PerPage::One,
                Some(PerPage::Two) => pdf::PerPage::Two,
                Some(PerPage::Four) | None => pdf::PerPage::Four,
                Some(PerPage::Six) => pdf::PerPage::Six,
            };
            Ok(booklet.print(sheets, per_page, &caption)?)
        };
        Ok(Picture {
            capacity: 5000,
            overflow: "a PDF holds at most 5,000 puzzles",
            needs_fields: self.needs().fields,
            draw: Box::new(draw),
        })
    }
}
