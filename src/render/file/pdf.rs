//! Drawings as the pages of a PDF, with the glyphs that they use embedded. A unit is a point.

use krilla::Document;
use krilla::color::{luma, rgb};
use krilla::geom::{self, PathBuilder, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

use crate::render::drawing::{Drawing, Face, Item, Pen, Point, Rgb};
use crate::render::font;

/// A PDF that takes its pages one at a time, so that only their bytes pile up.
pub struct Binder {
    document: Document,
    fonts: [Font; 2],
    pub pages: usize,
}

impl Binder {
    pub fn new(title: &str) -> Self {
        let mut document = Document::new();
        document.set_metadata(Metadata::new().title(title.to_owned()));
        let fonts =
            font::FILES.map(|file| Font::new(file.into(), 0).expect("the font is built in"));
        Self { document, fonts, pages: 0 }
    }

    pub fn add(&mut self, Drawing { size: (width, height), items, .. }: &Drawing) {
        let settings = PageSettings::from_wh(*width, *height).unwrap_or_default();
        let mut page = self.document.start_page_with(settings);
        draw(&mut page.surface(), items, &self.fonts);
        self.pages += 1;
    }

    pub fn finish(self) -> Vec<u8> {
        self.document.finish().expect("only a broken font or a failed validator is an error")
    }
}

fn draw(surface: &mut Surface, items: &[Item], fonts: &[Font; 2]) {
    for item in items {
        match item {
            Item::Stroke(points, pen) => trace(surface, through(points), None, Some(*pen)),
            Item::Curve([start, bend, end], pen) => {
                let mut path = through(&[*start]);
                path.quad_to(bend.0, bend.1, end.0, end.1);
                trace(surface, path, None, Some(*pen));
            }
            Item::Fill(points, colour) => trace(surface, through(points), Some(*colour), None),
            Item::Text { text, at: (x, y), size, face, is_centred } => {
                let back = if *is_centred { size * font::width(text, *face) / 2.0 } else { 0.0 };
                let (start, font) =
                    (geom::Point::from_xy(x - back, *y), &fonts[usize::from(face.is_bold())]);
                ink(surface, Some(face.rgb()), None);
                surface.draw_glyphs(start, &glyphs(text, *face), font.clone(), text, *size, false);
            }
            Item::Inset { items, corner: (x, y), scale } => {
                surface.push_transform(&Transform::from_row(*scale, 0.0, 0.0, *scale, *x, *y));
                draw(surface, items, fonts);
                surface.pop();
            }
            Item::Link(_, items) => draw(surface, items, fonts),
        }
    }
}

/// One glyph for each character, which is all the shaping that the font's scripts need.
fn glyphs(text: &str, face: Face) -> Vec<KrillaGlyph> {
    let glyph = |(start, symbol): (usize, char)| {
        let (number, width) = font::glyph(symbol, face).unwrap_or((0, 1.0));
        let bytes = start..start + symbol.len_utf8();
        KrillaGlyph::new(GlyphId::new(number), width, 0.0, 0.0, 0.0, bytes, None)
    };
    text.char_indices().map(glyph).collect()
}

fn through(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(points[0].0, points[0].1);
    points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path
}

fn trace(surface: &mut Surface, path: PathBuilder, fill: Option<Rgb>, pen: Option<Pen>) {
    if let Some(path) = path.finish() {
        ink(surface, fill, pen);
        surface.draw_path(&path);
    }
}

fn ink(surface: &mut Surface, fill: Option<Rgb>, pen: Option<Pen>) {
    surface.set_fill(fill.map(|colour| Fill { paint: paint(colour), ..Fill::default() }));
    surface.set_stroke(pen.map(|Pen { colour, width, dash, is_round }| Stroke {
        paint: paint(colour),
        width,
        line_cap: if is_round { LineCap::Round } else { LineCap::Butt },
        line_join: LineJoin::Round,
        dash: (dash > 0.0).then(|| StrokeDash { array: vec![dash, dash], offset: 0.0 }),
        ..Stroke::default()
    }));
}

/// Greys stay greys, so that a press prints them with black ink alone.
fn paint([red, green, blue]: Rgb) -> Paint {
    if red == green && green == blue {
        luma::Color::new(red).into()
    } else {
        rgb::Color::new(red, green, blue).into()
    }
}
