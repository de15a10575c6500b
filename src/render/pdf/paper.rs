//! Sizes of paper, and lengths on it.

use std::str::FromStr;

use crate::grid::ParseError;
use crate::render::drawing::Point;

const POINTS_IN: [(&str, f32); 4] =
    [("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("in", 72.0), ("pt", 1.0)];

/// A size of page. It parses from `a4`, `a5`, `letter`, `6x9` in inches, or `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize(pub(super) Point);

/// A length on a page. It parses from inches, or from a number with `mm`, `cm`, `in` or `pt`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length(pub(super) f32);

impl PageSize {
    /// 210 by 297 mm.
    pub const A4: Self = Self((595.28, 841.89));
    /// 8.5 by 11 inches.
    pub const LETTER: Self = Self((612.0, 792.0));
}

/// A length in points, and its unit, which is `usual` unless the text names one.
fn points(text: &str, usual: f32) -> Option<(f32, f32)> {
    let named = POINTS_IN.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?, unit)));
    let (number, unit) = named.unwrap_or((text, usual));
    Some((number.trim().parse::<f32>().ok()? * unit, unit))
}

impl FromStr for PageSize {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim().to_lowercase();
        let measured = |text: &str| {
            let (width, height) = text.split_once(['x', '×'])?;
            let (height, unit) = points(height.trim(), 72.0)?;
            let (width, _) = points(width.trim(), unit)?;
            // Less has no room for a grid, and more is most likely millimetres with no `mm`.
            let is_sensible = |side: f32| (3.0 * 72.0..=50.0 * 72.0).contains(&side);
            (is_sensible(width) && is_sensible(height)).then_some(Self((width, height)))
        };

        let size = match text.as_str() {
            "a4" => Some(Self::A4),
            "letter" => Some(Self::LETTER),
            "a5" => measured("148x210mm"),
            _ => measured(&text),
        };
        size.ok_or(ParseError::expected(
            "a4, a5, letter, or sides of 3 to 50 inches, such as 6x9 or 148x210mm",
        ))
    }
}

impl FromStr for Length {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let length = points(&text.trim().to_lowercase(), 72.0).map(|(length, _)| length);
        let length = length.filter(|length| length.is_finite() && *length >= 0.0);
        length.map(Self).ok_or(ParseError::expected("a length, such as 12mm or 0.5in"))
    }
}
