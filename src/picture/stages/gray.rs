//! A picture with one byte of brightness for each pixel.

use image::RgbImage;

use super::geometry::Point;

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
        let (width, height) = (self.width / factor, self.height / factor);
        let (mut pixels, share) =
            (Vec::with_capacity(width * height), 1.0 / (factor * factor) as f32);
        for band in self.pixels.chunks_exact(self.width * factor) {
            let mut sums = vec![0_u32; self.width];
            for row in band.chunks_exact(self.width) {
                sums.iter_mut().zip(row).for_each(|(sum, &pixel)| *sum += u32::from(pixel));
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
                for (pixel, ((&before, &own), &after)) in result[step..].iter_mut().zip(three) {
                    *pixel = combine(before, own, after);
                }
            }
            result
        };
        Self { pixels: pass(&pass(&self.pixels, 1), self.width), ..*self }
    }

    /// The brightness at any place, between the four nearest pixels. Outside, it is that of the edge.
    #[inline]
    pub fn at(&self, place: Point) -> f32 {
        // Plain comparisons take one instruction each, where `f32::max` takes several.
        let within = |length: f32, limit: usize| {
            let (length, most) =
                (if length > 0.5 { length - 0.5 } else { 0.0 }, limit as i32 as f32 - 1.01);
            if length < most { length } else { most }
        };
        let (x, y) = (within(place.x, self.width), within(place.y, self.height));
        let (left, top) = (x as i32, y as i32);
        let (across, down) = (x - left as f32, y - top as f32);
        let between = |start: usize| {
            let [one, next] = [self.pixels[start], self.pixels[start + 1]].map(f32::from);
            one + (next - one) * across
        };
        let start = top as usize * self.width + left as usize;
        let (upper, lower) = (between(start), between(start + self.width));
        upper + (lower - upper) * down
    }
}
