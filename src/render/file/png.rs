//! A drawing as a PNG. It goes by way of a PDF, for which the picture reader has a renderer.

use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::pdf::Binder;
use crate::render::drawing::Drawing;

/// Pixels to a unit: a grid is then 1,080 wide, which is sharp on a phone and at 9 cm in print.
const SCALE: f32 = 2.0;

pub fn write(drawing: &Drawing) -> Vec<u8> {
    let mut binder = Binder::new(&drawing.description);
    binder.add(drawing);
    let pdf = Pdf::new(binder.finish()).expect("the PDF is our own");
    let size = PixmapSettings { x_scale: SCALE, y_scale: SCALE, bg_color: WHITE };
    let cache = RenderCache::new();
    let settings = RenderSettings::default();
    let drawn = hayro::render(&pdf.pages()[0], &cache, &Default::default(), &settings, &size);
    let width = drawn.width().into();
    let height = drawn.height().into();
    let mut file = Vec::new();
    PngEncoder::new(&mut file)
        .write_image(drawn.data_as_u8_slice(), width, height, ExtendedColorType::Rgba8)
        .expect("memory takes any write");
    file
}
