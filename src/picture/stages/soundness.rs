//! Whether a PDF's page is whole, and within our limits.
//!
//! The renderer draws what it can of a damaged page and says nothing, which would lose puzzles or digits
//! in silence. It also decodes any stream in full, however large.

use std::collections::HashMap;
use std::io::{self, Read};

use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use hayro::hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{Filter, Pdf};

use super::Error;

/// The most bytes that one stream may unpack to. An A4 page in colour at 600 dots an inch has 100 MiB.
const LARGEST_STREAM: u64 = 128 << 20;
/// The most pixels in one image. An A3 page at 600 dots an inch has this many.
const MOST_PIXELS: u64 = 70_000_000;
/// Fonts and forms lie a few objects deep. Deeper than this, references go round in a circle.
const DEEPEST: usize = 12;

#[derive(Clone, Copy)]
enum Flaw {
    Damaged,
    TooLarge,
}

/// What is known of a document's streams, which its pages may share.
#[derive(Default)]
pub struct Inspection(HashMap<ObjectIdentifier, Result<(), Flaw>>);

/// Whether the pages that were found are as many as the document says that it has.
pub fn has_all_pages(pdf: &Pdf) -> bool {
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id());
    let count = catalog.and_then(|catalog| {
        catalog.get::<Dict>(b"Pages".as_slice())?.get::<usize>(b"Count".as_slice())
    });
    count.is_none_or(|count| count <= pdf.pages().len())
}

impl Inspection {
    /// Tests the streams that draw a page, which has this number.
    pub fn page(&mut self, page: &Page, number: usize) -> Result<(), Error> {
        self.streams_of(page).map_err(|flaw| match flaw {
            Flaw::Damaged => Error::Damaged(format!("page {number} cannot be drawn whole")),
            Flaw::TooLarge => Error::OverLimit("a page of the PDF has an image of over 70 million pixels, or a stream of over 128 MiB"),
        })
    }

    fn streams_of(&mut self, page: &Page) -> Result<(), Flaw> {
        const CONTENTS: &[u8] = b"Contents";
        if !page.raw().contains_key(CONTENTS) {
            return Ok(());
        }

        match page.raw().get::<Object>(CONTENTS) {
            Some(Object::Array(parts))
                if parts.iter::<Stream>().count() < parts.raw_iter().count() =>
            {
                return Err(Flaw::Damaged);
            }
            Some(contents) => self.object(&contents, 0)?,
            None => {}
        }

        let drawing = page.page_stream().ok_or(Flaw::Damaged)?;

        // Pages often share one list of resources, and each depends only on those that it names.
        let resources = page.resources();
        for listed in [&resources.x_objects, &resources.fonts, &resources.patterns] {
            let is_used =
                |name: &Name| memchr::memmem::find(drawing, &[b"/", &name[..]].concat()).is_some();
            for name in listed.keys().filter(is_used) {
                self.object(&listed.get::<Object>(&name[..]).ok_or(Flaw::Damaged)?, 0)?;
            }
        }

        Ok(())
    }

    fn object(&mut self, object: &Object, depth: usize) -> Result<(), Flaw> {
        match object {
            _ if depth > DEEPEST => Ok(()),
            Object::Array(items) => self.items(items, depth),
            Object::Dict(members) => {
                self.once(members.obj_id(), |this| this.members(members, depth))
            }
            Object::Stream(stream) => self.once(Some(stream.obj_id()), |this| {
                test(stream)?;
                this.members(stream.dict(), depth)
            }),
            _ => Ok(()),
        }
    }

    /// Inspects an object, unless that has been done or is being done.
    fn once(
        &mut self,
        id: Option<ObjectIdentifier>,
        inspect: impl FnOnce(&mut Self) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        let Some(id) = id else { return inspect(self) };
        if let Some(&known) = self.0.get(&id) {
            return known;
        }
        self.0.insert(id, Ok(()));
        let outcome = inspect(self);
        self.0.insert(id, outcome);
        outcome
    }

    fn items(&mut self, items: &Array, depth: usize) -> Result<(), Flaw> {
        items.iter::<Object>().try_for_each(|item| self.object(&item, depth + 1))
    }

    fn members(&mut self, members: &Dict, depth: usize) -> Result<(), Flaw> {
        for name in members.keys() {
            match members.get::<Object>(&name[..]) {
                // A dictionary that is written within another has that one's number.
                Some(Object::Dict(inner))
                    if inner.obj_id() == members.obj_id() && depth < DEEPEST =>
                {
                    self.members(&inner, depth + 1)?
                }
                Some(member) if &name[..] != b"Parent" => self.object(&member, depth + 1)?,
                _ => {}
            }
        }
        Ok(())
    }
}

fn test(stream: &Stream) -> Result<(), Flaw> {
    let side = |name: &[u8]| stream.dict().get::<u32>(name).map_or(0, u64::from);
    if side(b"Width") * side(b"Height") > MOST_PIXELS {
        return Err(Flaw::TooLarge);
    }

    let data = stream.raw_data();
    if stream.filters().first() != Some(&Filter::FlateDecode) || data.trim_ascii().is_empty() {
        return Ok(());
    }

    let length =
        |unpacked: &mut dyn Read| io::copy(&mut unpacked.take(LARGEST_STREAM + 1), &mut io::sink());
    // Some programs leave off the checksum, which is the last four bytes.
    let without_checksum = |_| {
        let mut decoder = DeflateDecoder::new(data.get(2..).unwrap_or_default());
        length(&mut decoder).ok().filter(|_| decoder.get_ref().len() < 4).ok_or(Flaw::Damaged)
    };
    match length(&mut ZlibDecoder::new(&data[..])).or_else(without_checksum)? {
        0..=LARGEST_STREAM => Ok(()),
        _ => Err(Flaw::TooLarge),
    }
}
