//! The one font: what it can show, and how much room its words take.
//!
//! It is Arimo, cut down to Latin, Greek and Cyrillic; `OFL.txt` is its licence. Its widths are those
//! of Helvetica and Arial, so they hold too where a browser sets an SVG in one of those.

use std::sync::LazyLock;

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use ttf_parser::GlyphId;

use super::drawing::{Drawing, Face, Point};

/// The regular weight and the bold one.
static FILES: [&[u8]; 2] = [include_bytes!("Arimo-Regular.ttf"), include_bytes!("Arimo-Bold.ttf")];

static TABLES: LazyLock<[ttf_parser::Face; 2]> = LazyLock::new(|| {
    FILES.map(|file| ttf_parser::Face::parse(file, 0).expect("the font is built in"))
});

/// The distance between lines, in ems.
pub const LEADING: f32 = 1.3;
const LONGEST_TITLE: usize = 100;

/// A title that a picture cannot show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TitleError {
    /// It has this character.
    #[error("the title has the character {0:?}, which the font cannot show")]
    Character(char),
    /// It has too many.
    #[error("the title is longer than {LONGEST_TITLE} characters")]
    TooLong,
}

/// Checks that a title is short enough, and that `can_show` each of its characters.
pub fn check_title(title: &str, can_show: impl Fn(char) -> bool) -> Result<(), TitleError> {
    match title.chars().find(|&symbol| symbol.is_control() || !can_show(symbol)) {
        Some(symbol) => Err(TitleError::Character(symbol)),
        None if title.chars().count() > LONGEST_TITLE => Err(TitleError::TooLong),
        None => Ok(()),
    }
}

pub fn tables(face: Face) -> &'static ttf_parser::Face<'static> {
    &TABLES[usize::from(face.is_bold())]
}

/// The number of a character's glyph, and its width in ems.
pub fn glyph(symbol: char, face: Face) -> Option<(u16, f32)> {
    let GlyphId(glyph) = tables(face).glyph_index(symbol)?;
    Some((glyph, advance(glyph, face)))
}

/// The width of a glyph in ems.
pub fn advance(glyph: u16, face: Face) -> f32 {
    let width = tables(face).glyph_hor_advance(GlyphId(glyph)).unwrap_or_default();
    f32::from(width) / f32::from(tables(face).units_per_em())
}

pub fn has(symbol: char) -> bool {
    [Face::Mark, Face::Given].into_iter().all(|face| glyph(symbol, face).is_some())
}

/// The width of some text in ems. A character that only another font has is taken to be square.
pub fn width(text: &str, face: Face) -> f32 {
    text.chars().map(|symbol| glyph(symbol, face).map_or(1.0, |(_, width)| width)).sum()
}

#[derive(Debug)]
struct Word<'a> {
    text: &'a str,
    width: f32,
    gap: f32,
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        self.width.into()
    }

    fn whitespace_width(&self) -> f64 {
        self.gap.into()
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// Lines of text at one size.
pub struct Block {
    pub lines: Vec<String>,
    pub size: f32,
    face: Face,
}

impl Block {
    /// Text that is broken at spaces, so that its lines are no wider than `room`.
    pub fn wrapped(text: &str, face: Face, size: f32, room: f32) -> Self {
        let gap = width(" ", face);
        let mut lines = Vec::new();
        for line in text.lines() {
            let words: Vec<Word> =
                line.split(' ').map(|text| Word { text, width: width(text, face), gap }).collect();
            for words in wrap_first_fit(&words, &[f64::from(room / size)]) {
                lines.push(words.iter().map(|word| word.text).collect::<Vec<_>>().join(" "));
            }
        }
        Self { lines, size, face }
    }

    /// All of a text within some `room`, at the `largest` size or as near to it as will go.
    pub fn fitted(text: &str, face: Face, largest: f32, room: Point) -> Self {
        let mut size = largest;
        loop {
            let block = Self::wrapped(text, face, size, room.0);
            let is_narrow = block.lines.iter().all(|line| width(line, face) * size <= room.0);
            // The floor only ends the loop where there is no room at all.
            if is_narrow && block.height() <= room.1 || size < largest / 100.0 {
                return block;
            }
            size *= 0.93;
        }
    }

    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * LEADING * self.size
    }

    /// Draws it with its upper left corner at a point.
    pub fn draw(&self, drawing: &mut Drawing, (left, top): Point) {
        for (number, line) in self.lines.iter().enumerate() {
            let baseline = top + (number as f32 * LEADING + 1.0) * self.size;
            drawing.text(line, (left, baseline), self.size, self.face);
        }
    }
}
