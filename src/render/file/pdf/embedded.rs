//! One weight of the font inside a PDF, cut down to the glyphs that are used.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use super::packed;
use crate::render::drawing::Face;
use crate::render::font;

/// Says that a text's codes are the numbers of its glyphs.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A PDF gives the lengths of a font in thousandths of an em.
const PER_EM: f32 = 1000.0;

pub struct EmbeddedFont {
    pub id: Ref,
    face: Face,
    /// The glyphs that are used, numbered in the order in which they came.
    glyphs: GlyphRemapper,
    /// The character of each, by which a reader copies and searches the text.
    characters: BTreeMap<u16, char>,
}

impl EmbeddedFont {
    pub fn new(face: Face, id: Ref) -> Self {
        Self { id, face, glyphs: GlyphRemapper::new(), characters: BTreeMap::new() }
    }

    /// What a page calls it.
    pub const fn name(&self) -> Name<'static> {
        Name(if self.face.is_bold() { b"B" } else { b"R" })
    }

    pub fn is_used(&self) -> bool {
        !self.characters.is_empty()
    }

    /// One glyph for each character, which is all the shaping that the font's scripts need.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let mut codes = Vec::new();
        for character in text.chars() {
            let (glyph, _) = font::glyph(character, self.face).unwrap_or_default();
            let code = self.glyphs.remap(glyph);
            self.characters.entry(code).or_insert(character);
            codes.extend(code.to_be_bytes());
        }
        codes
    }

    /// Writes its objects, taking their numbers from `next`.
    pub fn write(&self, pdf: &mut Pdf, next: &mut Ref) {
        let [glyphs, descriptor, file, to_unicode] = [(); 4].map(|()| next.bump());
        let tables = font::tables(self.face);
        let subset = subsetter::subset(tables.raw_face().data, 0, &self.glyphs)
            .expect("the font is built in");
        let full_name = self.full_name(&subset);
        let base_font = Name(full_name.as_bytes());
        let scaled = |length: i16| f32::from(length) * PER_EM / f32::from(tables.units_per_em());

        pdf.type0_font(self.id)
            .base_font(base_font)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);

        let mut cid_font = pdf.cid_font(glyphs);
        cid_font
            .subtype(CidFontType::Type2)
            .base_font(base_font)
            .system_info(IDENTITY)
            .font_descriptor(descriptor);
        cid_font.cid_to_gid_map_predefined(Name(b"Identity"));
        let widths =
            self.glyphs.remapped_gids().map(|glyph| PER_EM * font::advance(glyph, self.face));
        cid_font.widths().consecutive(0, widths);
        cid_font.finish();

        let bounds = tables.global_bounding_box();
        pdf.font_descriptor(descriptor)
            .name(base_font)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                scaled(bounds.x_min),
                scaled(bounds.y_min),
                scaled(bounds.x_max),
                scaled(bounds.y_max),
            ))
            .italic_angle(0.0)
            .ascent(scaled(tables.ascender()))
            .descent(scaled(tables.descender()))
            .cap_height(scaled(tables.capital_height().unwrap_or(tables.ascender())))
            // The width of a stem is needed only to imitate a font that is missing, and 0 says that it is not known.
            .stem_v(0.0)
            .font_file2(file);
        pdf.stream(file, &packed(&subset))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);

        let mut map = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        for (&code, &character) in &self.characters {
            map.pair(code, character);
        }

        pdf.cmap(to_unicode, &map.finish());
    }

    /// The name of a subset opens with six capitals that tell it from other subsets.
    fn full_name(&self, subset: &[u8]) -> String {
        let hash = xxh3_64(subset).to_le_bytes();
        let tag: String = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        format!("{tag}+Arimo-{}", if self.face.is_bold() { "Bold" } else { "Regular" })
    }
}
