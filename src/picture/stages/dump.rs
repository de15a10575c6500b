//! Each stage's result as a picture, for whoever must find out why a grid was misread.

use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageFormat, Rgb, RgbImage};

use super::blobs::Edges;
use super::decode::Document;
use super::geometry::{Quad, part_of, point};
use super::gray::Gray;
use super::sheet::Page;
use super::{Error, find, settle};

/// The names and the PNG files of the stages of a file's first page: its ink at each threshold, the
/// lines that were followed, and the cells that hold an entry in blue, a doubt in red and a correction in
/// green. This is for debugging, and is no promise.
#[doc(hidden)]
pub fn dump(file: Vec<u8>) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let picture = Document::open(file)?.page(1).unwrap_or(Err(Error::NoGrid))?;
    let page = Page::of(&picture);
    let mut stages = Vec::<(String, DynamicImage)>::new();
    let edges = Edges::of(&page.gray.shrunk(find::shrinkage(&page.gray)));
    for (number, Gray { width, height, pixels }) in
        find::INKS.map(|ink| edges.ink(ink)).into_iter().enumerate()
    {
        let ink = GrayImage::from_raw(width as u32, height as u32, pixels).unwrap_or_default();
        stages.push((format!("ink-{number}"), ink.into()));
    }

    let found = find::grids(&page);
    let mut lines = picture.clone();
    for other in &found.others {
        outline(&mut lines, &other.outline(), Rgb([0, 0, 255]));
    }

    for grid in &found.grids {
        let reading = settle::reading(&grid.seen, &grid.drawn, &page, 1);
        let marked =
            [reading.sighting.doubtful, reading.sighting.corrected, reading.position.entries];
        for cell in grid.seen.mesh.spots() {
            let corners = grid.seen.mesh.cell(cell);
            outline(&mut lines, &corners, Rgb([255, 0, 255]));
            let colour = marked.map(|cells| 255 * u8::from(cells.contains(cell)));
            if colour != [0; 3] {
                outline(&mut lines, &part_of(&corners, point(0.15, 0.15), 0.7), Rgb(colour));
            }
        }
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
