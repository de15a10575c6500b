//! Each stage's result as a picture, for whoever must find out why a grid was misread.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat, Rgb, RgbImage};

use super::blobs::Edges;
use super::cells::{self, Seen};
use super::decode::Document;
use super::geometry::Quad;
use super::gray::Gray;
use super::network::SIDE;
use super::{Error, find, givens, settle};
use crate::grid::Cell;

/// The names and the PNG files of the stages of a file's first page: its ink at each threshold, the
/// lines that were followed, and each grid's cells. Those are blue for an entry, red for a doubt and
/// green for a correction. This is for debugging, and is no promise.
#[doc(hidden)]
pub fn dump(file: Vec<u8>) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let picture = Document::open(file)?.page(1).unwrap_or(Err(Error::NoGrid))?;
    let gray = Gray::of(&picture);
    let mut stages = Vec::<(String, DynamicImage)>::new();
    let edges = Edges::of(&gray.shrunk(find::shrinkage(&gray)));
    for (number, Gray { width, height, pixels }) in
        find::INKS.map(|ink| edges.ink(ink)).into_iter().enumerate()
    {
        let ink = GrayImage::from_raw(width as u32, height as u32, pixels).unwrap_or_default();
        stages.push((format!("ink-{number}"), ink.into()));
    }

    let found = find::grids(&gray, |mesh| Seen::upright(&gray, mesh));
    let mut lines = picture.clone();
    for other in &found.others {
        outline(&mut lines, &other.outline(), Rgb([0, 0, 255]));
    }

    for (number, seen) in found.grids.iter().enumerate() {
        for cell in 0..81 {
            outline(&mut lines, &seen.mesh.cell(cell), Rgb([255, 0, 0]));
        }
        stages.push((format!("cells-{number}"), sheet(seen, &gray, &picture).into()));
    }

    stages.push(("lines".to_owned(), lines.into()));
    let encoded = |(name, image): (String, DynamicImage)| {
        let mut png = Cursor::new(Vec::new());
        image
            .write_to(&mut png, ImageFormat::Png)
            .map_err(|error| Error::Damaged(error.to_string()))?;
        Ok((name, png.into_inner()))
    };

    stages.into_iter().map(encoded).collect()
}

fn outline(picture: &mut RgbImage, quad: &Quad, colour: Rgb<u8>) {
    const STEPS: usize = 500;
    for step in 0..4 * STEPS {
        let place = quad[step / STEPS]
            .toward(quad[(step / STEPS + 1) % 4], (step % STEPS) as f32 / STEPS as f32);
        if let Some(pixel) = picture.get_pixel_mut_checked(place.x as u32, place.y as u32) {
            *pixel = colour;
        }
    }
}

/// The 81 views that the network was given, tinted by what became of them.
fn sheet(seen: &Seen, gray: &Gray, picture: &RgbImage) -> RgbImage {
    let views = cells::views(gray, &seen.mesh);
    let split = givens::split(seen, picture);
    let sighting = settle::reading(seen, &split, 1).sighting;
    RgbImage::from_fn(9 * SIDE as u32, 9 * SIDE as u32, |x, y| {
        let x = x as usize;
        let y = y as usize;
        let cell = Cell::at(y / SIDE * 9 + x / SIDE);
        let level = views[cell.index()][y % SIDE * SIDE + x % SIDE] as u8;
        Rgb([sighting.doubtful, sighting.corrected, split.entries]
            .map(|cells| level.saturating_add(70 * u8::from(cells.contains(cell)))))
    })
}
