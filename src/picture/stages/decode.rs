//! From a file's bytes to the pixels of its pages.

use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};

use super::Error;
use super::soundness::{self, Inspection};

/// The largest phone cameras take 200 million pixels.
const MOST_PIXELS: u64 = 210_000_000;
/// The thickest puzzle books have about a thousand pages.
const MOST_PAGES: usize = 5000;
/// The pixels along the longer side of a PDF's page. On A4, a cell 4 mm wide then has 30.
const PAGE_SIDE: f32 = 2200.0;

pub enum Document {
    /// A picture, until its one page has been taken.
    Picture(Option<RgbImage>),
    Pdf(Box<Pdf>, Inspection),
}

impl Document {
    pub fn open(file: Vec<u8>) -> Result<Self, Error> {
        if !file.starts_with(b"%PDF") {
            return Ok(Self::Picture(Some(picture(&file)?)));
        }

        // Pages that were cut off would be missed in silence, since the parser mends what it can.
        if memchr::memmem::rfind(&file[file.len().saturating_sub(64 << 10)..], b"%%EOF").is_none() {
            return Err(damaged("the PDF has no end"));
        }

        match Pdf::new(file) {
            Ok(pdf) if pdf.pages().len() > MOST_PAGES => {
                Err(Error::OverLimit("the PDF has more than 5,000 pages"))
            }
            Ok(pdf) => Ok(Self::Pdf(Box::new(pdf), Inspection::default())),
            Err(LoadPdfError::Decryption(_)) => Err(Error::Locked),
            Err(LoadPdfError::Invalid) => Err(damaged("the PDF's pages cannot be found")),
        }
    }

    /// The page with this number, counted from 1, if there is one.
    pub fn page(&mut self, number: usize) -> Option<Result<RgbImage, Error>> {
        let (pdf, inspection) = match self {
            Self::Picture(picture) => return picture.take().map(Ok),
            Self::Pdf(pdf, inspection) => (pdf, inspection),
        };
        if number == pdf.pages().len() + 1 && !soundness::has_all_pages(pdf) {
            return Some(Err(damaged("some of the PDF's pages cannot be found")));
        }

        let page = pdf.pages().get(number - 1)?;
        if let Err(error) = inspection.page(page, number) {
            return Some(Err(error));
        }

        let (width, height) = page.render_dimensions();
        let scale = PAGE_SIDE / width.max(height).max(1.0);
        let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_failed);
        let warning_sink = Arc::new(move |warning| {
            if matches!(
                warning,
                InterpreterWarning::ImageDecodeFailure | InterpreterWarning::UnsupportedFont
            ) {
                flag.store(true, Ordering::Relaxed);
            }
        });

        let interpreter = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
        let drawn = hayro::render(
            page,
            &RenderCache::new(),
            &interpreter,
            &RenderSettings::default(),
            &size,
        );
        if has_failed.load(Ordering::Relaxed) {
            return Some(Err(damaged(format!(
                "page {number} has an image or a font that cannot be drawn"
            ))));
        }

        let pixels = drawn.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
        RgbImage::from_raw(drawn.width().into(), drawn.height().into(), pixels).map(Ok)
    }
}

fn picture(file: &[u8]) -> Result<RgbImage, Error> {
    if file.starts_with(b"\xff\xd8") && !has_end(file) {
        return Err(damaged("the JPEG has no end"));
    }
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(damaged)?;
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Error::OverLimit(
            "the picture has more than 210 million pixels; scale it down",
        ));
    }

    // EXIF is often wrong about a turn, and the digits show that anyway. They cannot show a mirror.
    use Orientation::{NoTransforms, Rotate90, Rotate180, Rotate270};
    let is_mirrored = !matches!(
        decoder.orientation(),
        Err(_) | Ok(NoTransforms | Rotate90 | Rotate180 | Rotate270)
    );
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let image = if is_mirrored { image.fliph() } else { image };
    if !image.color().has_alpha() {
        return Ok(image.into_rgb8());
    }

    let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue]
            .map(|value| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8)
    };
    let pixels: Vec<[u8; 3]> = image.into_rgba8().as_chunks().0.iter().map(on_white).collect();
    RgbImage::from_raw(width, height, pixels.into_flattened()).ok_or(Error::NoGrid)
}

/// Whether a JPEG's data is followed by its end marker. The decoder fills in what a cut file lacks
/// with grey, which would pass for blank cells.
fn has_end(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // The segments before the data are passed whole, since a thumbnail has an end of its own.
    let mut rest = &jpeg[2..];
    while let [0xff, marker @ ..=0xfe, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::rfind(rest, b"\xff\xd9").is_some()
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    Error::Damaged(reason.to_string().trim().to_owned())
}
