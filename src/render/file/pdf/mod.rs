//! Drawings as the pages of a PDF, with the glyphs that they use embedded. A unit is a point.

mod embedded;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Pdf, Rect, Ref, Str, TextStr};

use self::embedded::EmbeddedFont;
use crate::render::drawing::{Drawing, Face, Item, Pen, Point, Rgb};
use crate::render::font;

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const INFORMATION: Ref = Ref::new(3);

/// A PDF that takes its pages one at a time, so that only their bytes pile up.
pub struct Binder {
    pdf: Pdf,
    /// The number of the next object.
    next: Ref,
    pages: Vec<Ref>,
    /// The regular weight and the bold one.
    fonts: [EmbeddedFont; 2],
}

impl Binder {
    pub fn new(title: &str) -> Self {
        let mut pdf = Pdf::new();
        pdf.catalog(CATALOG).pages(PAGE_TREE);
        pdf.document_info(INFORMATION).title(TextStr(title));

        let mut next = INFORMATION.next();
        let fonts = [Face::Mark, Face::Given].map(|face| EmbeddedFont::new(face, next.bump()));
        Self { pdf, next, pages: Vec::new(), fonts }
    }

    pub const fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn add(&mut self, drawing: &Drawing) {
        let (width, height) = drawing.size;
        let mut content = Content::new();
        // A drawing's y grows downwards, and a page's upwards.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        content.set_line_join(LineJoinStyle::RoundJoin);
        self.draw(&mut content, &drawing.items);

        let stream = self.next.bump();
        self.pdf.stream(stream, &packed(&content.finish())).filter(Filter::FlateDecode);

        let id = self.next.bump();
        let mut page = self.pdf.page(id);
        page.parent(PAGE_TREE).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        let used = self.fonts.iter().filter(|font| font.is_used());
        page.resources().fonts().pairs(used.map(|font| (font.name(), font.id)));
        page.finish();
        self.pages.push(id);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.pdf.pages(PAGE_TREE).kids(self.pages.iter().copied()).count(self.pages.len() as i32);
        for font in self.fonts.iter().filter(|font| font.is_used()) {
            font.write(&mut self.pdf, &mut self.next);
        }
        self.pdf.finish()
    }

    fn draw(&mut self, content: &mut Content, items: &[Item]) {
        for item in items {
            match item {
                Item::Stroke(points, pen) => {
                    take_up(content, *pen);
                    trace(content, points);
                    content.stroke();
                }
                Item::Curve([start, bend, end], pen) => {
                    // The same curve as a cubic has its two handles two thirds of the way to the bend.
                    let handle = |(x, y): Point| {
                        (x + (bend.0 - x) * 2.0 / 3.0, y + (bend.1 - y) * 2.0 / 3.0)
                    };
                    let first = handle(*start);
                    let second = handle(*end);
                    take_up(content, *pen);
                    content.move_to(start.0, start.1);
                    content.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
                    content.stroke();
                }
                Item::Fill(points, colour) => {
                    fill_with(content, *colour);
                    trace(content, points);
                    content.fill_nonzero();
                }
                Item::Text { text, at: (x, y), size, face, is_centred } => {
                    let back =
                        if *is_centred { size * font::width(text, *face) / 2.0 } else { 0.0 };
                    let font = &mut self.fonts[usize::from(face.is_bold())];
                    fill_with(content, face.rgb());
                    content.begin_text().set_font(font.name(), *size);
                    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x - back, *y]);
                    content.show(Str(&font.encode(text))).end_text();
                }
                Item::Inset { items, corner: (x, y), scale } => {
                    content.save_state().transform([*scale, 0.0, 0.0, *scale, *x, *y]);
                    self.draw(content, items);
                    content.restore_state();
                }
                Item::Link(_, items) => self.draw(content, items),
                Item::Within(..) => {}
            }
        }
    }
}

fn trace(content: &mut Content, points: &[Point]) {
    content.move_to(points[0].0, points[0].1);
    for &(x, y) in &points[1..] {
        content.line_to(x, y);
    }
}

/// The level of a colour that is a grey. Greys stay greys, so that a press prints them with black ink alone.
fn grey([red, green, blue]: Rgb) -> Option<f32> {
    (red == green && green == blue).then(|| share(red))
}

fn share(level: u8) -> f32 {
    f32::from(level) / 255.0
}

fn fill_with(content: &mut Content, colour: Rgb) {
    let [red, green, blue] = colour.map(share);
    match grey(colour) {
        Some(level) => content.set_fill_gray(level),
        None => content.set_fill_rgb(red, green, blue),
    };
}

fn take_up(content: &mut Content, pen: Pen) {
    let [red, green, blue] = pen.colour.map(share);
    match grey(pen.colour) {
        Some(level) => content.set_stroke_gray(level),
        None => content.set_stroke_rgb(red, green, blue),
    };
    content.set_line_width(pen.width);
    content.set_line_cap(if pen.is_round { LineCapStyle::RoundCap } else { LineCapStyle::ButtCap });
    content.set_dash_pattern((pen.dash > 0.0).then_some(pen.dash), 0.0);
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    packer.write_all(bytes).and_then(|()| packer.finish()).expect("memory takes any write")
}
