//! How and where results are printed. This file has the flags that choose that.

pub mod destination;
pub mod json_file;
pub mod page;
pub mod print;
pub mod printer;
pub mod records;
pub mod reply;
pub mod save;
mod sheet;
pub mod sink;

use std::path::Path;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use sudoku::format::Format;

use crate::args::{Global, ToFile};
use crate::input::Content;
use crate::output::print::{Book, Medium};
use crate::output::printer::Printer;
use crate::output::sink::{Picture, Sink};
use crate::terminal::Look;

/// The flags of a command that prints grids, and can make a book of them.
#[derive(Args)]
pub struct Output {
    #[command(flatten)]
    grids: Grids,

    #[command(flatten)]
    book: Book,
}

/// The flags of any command that prints grids.
#[derive(Args, Clone)]
pub struct Grids {
    /// How to print grids [default: by the extension of -o; else `grid` for `show` and on a
    /// terminal; else as the puzzle came]
    #[arg(short, long, value_name = "NAME", conflicts_with = "json")]
    format: Option<Name>,

    #[command(flatten)]
    to_file: ToFile,
}

impl From<&Grids> for Output {
    fn from(grids: &Grids) -> Self {
        Self { grids: grids.clone(), book: Book::default() }
    }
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
    /// A link to SudokuPad, which shows any rule
    Sudokupad,
    /// A picture of one puzzle
    Svg,
    /// The same picture in pixels
    Png,
    /// A booklet to print
    Pdf,
}

impl Output {
    /// The printer and its sink. `default` is for when neither the flags nor a terminal decide.
    pub fn open(&self, global: &Global, json: bool, default: Printer) -> Result<(Printer, Sink)> {
        let look = Look {
            follows_extension: self.grids.format.is_none(),
            ..Look::new(global.color, json)
        };
        let path = self.grids.to_file.output.as_deref();
        let to_screen = look.stdout_is_terminal
            && (destination::is_stdout(path) || path == Some("/dev/stdout".as_ref()));
        if self.grids.format.is_none() && destination::extension(path) == "html" {
            bail!("only `explain` writes a web page; for a picture, use .svg, .png or .pdf");
        }
        let printer = match self.chosen() {
            _ if json => Printer::AsRead,
            Some(printer) => printer,
            None if to_screen => Printer::Text(Format::Grid),
            // A framed grid shows a person its rules, but a file must read back with them.
            None if default == Printer::Text(Format::Grid) && !destination::is_stdout(path) => {
                Printer::Usual(Format::Grid)
            }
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
        let is_asked_for = self.grids.format.is_some()
            || self.chosen().is_some()
                && !["csv", "tsv"]
                    .contains(&&*destination::extension(self.grids.to_file.output.as_deref()));
        if is_asked_for {
            return Ok((printer, sink));
        }
        sink.keeps = Some(Content { positions: true, notes: true, other_lines: false });
        sink.echoes_input = true;
        Ok((Printer::AsRead, sink))
    }

    fn chosen(&self) -> Option<Printer> {
        let extension = destination::extension(self.grids.to_file.output.as_deref());
        let picture = || {
            Name::from_str(&extension, true)
                .ok()
                .filter(|name| matches!(name, Name::Svg | Name::Png | Name::Pdf))
        };
        Some(match self.grids.format.or_else(picture) {
            None if extension == "tsv" => Printer::Implied(Format::Csv),
            None => Printer::Implied(Format::from_extension(
                &Path::new("name").with_extension(extension),
            )?),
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
            Some(Name::Sudokupad) => Printer::Text(Format::SudokuPad),
            Some(Name::Svg) => Printer::Picture(Medium::Svg),
            Some(Name::Png) => Printer::Picture(Medium::Png),
            Some(Name::Pdf) => Printer::Pdf(self.book.needs()),
        })
    }

    fn picture(&self, printer: Printer, to_screen: bool) -> Result<Option<Picture>> {
        match printer {
            Printer::Pdf(_) if to_screen => bail!("a PDF is not for a terminal; add -o FILE.pdf"),
            Printer::Picture(Medium::Png) if to_screen => bail!(PNG_ON_A_TERMINAL),
            Printer::Pdf(_) => self.book.pdf().map(Some),
            Printer::Picture(medium) => self.book.single(Some(medium)),
            _ => self.book.single(None),
        }
    }
}

pub const PNG_ON_A_TERMINAL: &str = "a PNG is not for a terminal; add -o FILE.png";
