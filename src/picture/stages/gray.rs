//! A picture with one byte of brightness for each pixel.

use image::RgbImage;

use super::geometry::{Point, Quad, point, within};

/// The brightness of a square, row by row, from 0 to 255.
pub type View = Vec<f32>;

#[derive(Clone)]
pub struct Gray {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

/// Brightness as JPEG defines it.
pub fn luma([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
}

impl Gray {
    pub fn of(picture: &RgbImage) -> Self {
        let pixels = picture.as_chunks().0.iter().copied().map(luma).collect();
        Self { width: picture.width() as usize, height: picture.height() as usize, pixels }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.width.max(1))
    }

    /// The picture with each square of `factor` by `factor` pixels averaged into one.
    pub fn shrunk(&self, factor: usize) -> Self {
        if factor == 1 {
            return self.clone();
        }
        let width = self.width / factor;
        let height = self.height / factor;
        let mut pixels = Vec::with_capacity(width * height);
        let share = 1.0 / (factor * factor) as f32;
        for band in self.pixels.chunks_exact(self.width * factor) {
            let mut sums = vec![0_u32; self.width];
            for row in band.chunks_exact(self.width) {
                for (sum, &pixel) in sums.iter_mut().zip(row) {
                    *sum += u32::from(pixel);
                }
            }
            let mean = |sums: &[u32]| (sums.iter().sum::<u32>() as f32 * share + 0.5) as u8;
            pixels.extend(sums.chunks_exact(factor).map(mean));
        }

        Self { width, height, pixels }
    }

    /// The picture with each pixel made of itself and its two neighbours, first along the rows and
    /// then down the columns.
    pub fn filtered(&self, combine: impl Fn(u8, u8, u8) -> u8) -> Self {
        let pass = |pixels: &[u8], step: usize| {
            let mut result = pixels.to_vec();
            if let Some(later) = pixels.get(2 * step..) {
                let three = pixels.iter().zip(&pixels[step..]).zip(later);
                for (pixel, ((&before, &middle), &after)) in result[step..].iter_mut().zip(three) {
                    *pixel = combine(before, middle, after);
                }
            }
            result
        };
        Self { pixels: pass(&pass(&self.pixels, 1), self.width), ..*self }
    }

    /// A part of the picture as a square with this many pixels along its side.
    pub fn view(&self, part: &Quad, side: usize) -> View {
        // Each pixel of the view is the mean of enough samples that no thin stroke falls between them.
        let samples =
            |edge: Point| (edge.length() / side as f32 / 1.3).ceil().clamp(1.0, 4.0) as usize;
        let across = samples(part[1] - part[0]);
        let down = samples(part[3] - part[0]);
        let share = |step: usize, samples: usize| (step as f32 + 0.5) / (side * samples) as f32;

        let mut view = vec![0.0; side * side];
        let weight = 1.0 / (across * down) as f32;
        for y in 0..side * down {
            let [first, second] =
                [0, 1].map(|x| within(part, point(share(x, across), share(y, down))));
            let mut line = self.along(first, second - first);
            for pixel in &mut view[y / down * side..][..side] {
                *pixel += weight * line.by_ref().take(across).sum::<f32>();
            }
        }
        view
    }

    /// The brightness at even steps along a line, each between its four nearest pixels. Outside the
    /// picture, it is that of the edge.
    #[inline]
    pub fn along(&self, first: Point, step: Point) -> impl Iterator<Item = f32> {
        /// Places are counted in whole parts of a pixel, which spares converting each to an index.
        const PARTS: i64 = 1 << 16;
        // No place of a grid is this far off, and the bound keeps the sums from overflowing.
        let parts = |length: f32| (length.clamp(-1e9, 1e9) * PARTS as f32) as i64;
        let split = |place: i64, pixels: usize| {
            let inside = place.min((pixels as i64 - 1) * PARTS - 1).max(0);
            ((inside / PARTS) as usize, inside % PARTS)
        };

        let mut x = parts(first.x - 0.5);
        let mut y = parts(first.y - 0.5);
        let step_x = parts(step.x);
        let step_y = parts(step.y);
        std::iter::repeat_with(move || {
            let ((left, across), (top, down)) = (split(x, self.width), split(y, self.height));
            (x, y) = (x + step_x, y + step_y);
            let between = |one: i64, next: i64, share: i64| one * PARTS + (next - one) * share;
            let square = &self.pixels[top * self.width + left..][..self.width + 2];
            let [upper, lower] = [0, self.width]
                .map(|start| between(square[start].into(), square[start + 1].into(), across));
            between(upper, lower, down) as f32 / (PARTS * PARTS) as f32
        })
    }
}
