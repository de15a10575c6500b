//! How and where results are printed. This file has the flags that choose that.

pub mod destination;
pub mod json_file;
pub mod page;
pub mod printer;
pub mod records;
pub mod reply;
pub mod save;
pub mod sink;

use std::path::Path;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sudoku::format::Format;
use sudoku::render::pdf::{self, Booklet, Sheet};
use sudoku::render::svg;

use crate::args::{Global, ToFile};
use crate::input::Content;
use crate::output::printer::Printer;
use crate::output::sink::{Picture, Sink};
use crate::terminal::Look;

#[derive(Args)]
pub struct Output {
    /// How to print grids [default: by the extension of -o; else `grid` for `show` and on a
    /// terminal; else as the puzzle came]
    #[arg(short, long, value_name = "NAME", conflicts_with = "json")]
    format: Option<Name>,

    #[command(flatten)]
    to_file: ToFile,

    /// The heading of an SVG or a PDF
    #[arg(long, value_name = "TEXT", help_heading = "Pictures")]
    title: Option<String>,

    /// Puzzles on each page of a PDF [default: 4, or 1 for a single puzzle]
    #[arg(long, value_name = "N", help_heading = "Pictures")]
    per_page: Option<PerPage>,

    /// The paper of a PDF [default: a4]
    #[arg(long, value_name = "SIZE", help_heading = "Pictures")]
    paper: Option<Paper>,

    /// End a PDF with the answers
    #[arg(long, help_heading = "Pictures")]
    solutions: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    /// A framed grid
    Grid,
    /// 81 characters, `.` for a blank
    Line,
    /// 81 digits, `0` for a blank
    Sdm,
    /// Nine lines of nine characters
    Dots,
    /// Nine lines of numbers between spaces
    Spaces,
    /// Nine lines of numbers between commas
    Csv,
    /// A framed grid of pencil marks
    Candidates,
    /// HoDoKu's line, which keeps givens, entries and pencil marks apart
    Hodoku,
    /// Our typed format, which holds any size and rules
    Variant,
    /// A link to f-puzzles
    Link,
    /// A picture of one puzzle
    Svg,
    /// A booklet to print
    Pdf,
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

#[derive(Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
}

impl Output {
    /// The printer and its sink. `default` is for when neither the flags nor a terminal decide.
    pub fn open(&self, global: &Global, json: bool, default: Printer) -> Result<(Printer, Sink)> {
        let look =
            Look { follows_extension: self.format.is_none(), ..Look::new(global.color, json) };
        let path = self.to_file.output.as_deref();
        let to_screen = look.stdout_is_terminal
            && (destination::is_stdout(path) || path == Some("/dev/stdout".as_ref()));
        if self.format.is_none() && destination::extension(path) == "html" {
            bail!("only `explain` writes a web page; for a picture, use .svg or .pdf");
        }
        let printer = match self.chosen() {
            _ if json => Printer::AsRead,
            Some(printer) => printer,
            None if to_screen => Printer::Text(Format::Grid),
            None => default,
        };
        let picture = self.picture(printer, to_screen)?;
        let mut sink = Sink::new(global, look, path, picture)?;
        sink.keeps = Some(Content::default());
        Ok((printer, sink))
    }

    /// The printer and the sink of a command that gives records back as they came, unless a format
    /// is asked for.
    pub fn open_for_records(&self, global: &Global, json: bool) -> Result<(Printer, Sink)> {
        let (printer, mut sink) = self.open(global, json, Printer::AsRead)?;
        // Here `.csv` and `.tsv` mean a table, and not a grid of nine lines.
        let is_asked_for = self.format.is_some()
            || self.chosen().is_some()
                && !["csv", "tsv"]
                    .contains(&&*destination::extension(self.to_file.output.as_deref()));
        if is_asked_for {
            return Ok((printer, sink));
        }
        sink.keeps = Some(Content { positions: true, notes: true, other_lines: false });
        sink.echoes_input = true;
        Ok((Printer::AsRead, sink))
    }

    fn chosen(&self) -> Option<Printer> {
        let extension = destination::extension(self.to_file.output.as_deref());
        let picture = || {
            Name::from_str(&extension, true)
                .ok()
                .filter(|name| matches!(name, Name::Svg | Name::Pdf))
        };
        Some(match self.format.or_else(picture) {
            None if extension == "tsv" => Printer::Text(Format::Csv),
            None => {
                Printer::Text(Format::from_extension(&Path::new("name").with_extension(extension))?)
            }
            Some(Name::Grid) => Printer::Text(Format::Grid),
            Some(Name::Line) => Printer::Text(Format::Line),
            Some(Name::Sdm) => Printer::Text(Format::Sdm),
            Some(Name::Dots) => Printer::Text(Format::Dots),
            Some(Name::Spaces) => Printer::Text(Format::Spaces),
            Some(Name::Csv) => Printer::Text(Format::Csv),
            Some(Name::Candidates) => Printer::Text(Format::Candidates),
            Some(Name::Hodoku) => Printer::Text(Format::Hodoku),
            Some(Name::Variant) => Printer::Text(Format::Variant),
            Some(Name::Link) => Printer::Text(Format::Link),
            Some(Name::Svg) => Printer::Svg,
            Some(Name::Pdf) => Printer::Pdf { with_answers: self.solutions },
        })
    }

    fn picture(&self, printer: Printer, to_screen: bool) -> Result<Option<Picture>> {
        let has_booklet_flags = self.per_page.is_some() || self.paper.is_some() || self.solutions;
        match printer {
            Printer::Pdf { .. } if to_screen => {
                bail!("a PDF is not for a terminal; add -o FILE.pdf")
            }
            Printer::Pdf { .. } => self.booklet().map(Some),
            _ if has_booklet_flags => {
                bail!("--per-page, --paper and --solutions are for a PDF; add -o FILE.pdf")
            }
            Printer::Svg => {
                let picture = svg::Picture::new(self.title.as_deref())?;
                Ok(Some(Picture {
                    capacity: 1,
                    overflow: ONE_TO_AN_SVG,
                    draw: Box::new(|sheets| match sheets[0].variant() {
                        Some(variant) => picture.variant(variant).into(),
                        None => picture.grid(&sheets[0].grid).into(),
                    }),
                }))
            }
            _ if self.title.is_some() => {
                bail!("--title is for a picture; add -o FILE.pdf or -o FILE.svg")
            }
            _ => Ok(None),
        }
    }

    fn booklet(&self) -> Result<Picture> {
        let paper = match self.paper {
            None | Some(Paper::A4) => pdf::Paper::A4,
            Some(Paper::Letter) => pdf::Paper::Letter,
        };
        let booklet = Booklet::new(self.title.as_deref().unwrap_or("Sudoku"), paper)?;
        let per_page = self.per_page;
        let draw = move |sheets: &[Sheet]| {
            let per_page = match per_page.unwrap_or(if sheets.len() == 1 {
                PerPage::One
            } else {
                PerPage::Four
            }) {
                PerPage::One => pdf::PerPage::One,
                PerPage::Two => pdf::PerPage::Two,
                PerPage::Four => pdf::PerPage::Four,
                PerPage::Six => pdf::PerPage::Six,
            };
            booklet.print(sheets, per_page)
        };
        Ok(Picture {
            capacity: 5000,
            overflow: "a PDF holds at most 5,000 puzzles",
            draw: Box::new(draw),
        })
    }
}

pub const ONE_TO_AN_SVG: &str = "an SVG holds one puzzle; for several, use --format pdf";
