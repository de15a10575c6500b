//! The positions that wait for a guess, packed together so that they make full sheets.

use super::sheet::{Sheet, Square};
use crate::search::simd::plane::{MOST_LANES, Plane};

/// The words of one box in 64 lanes: one for each candidate, and room to round that up to whole
/// vectors.
type Words = [u64; 84];

/// 64 lanes of a sheet.
#[repr(align(32))]
struct Strip([Words; 9]);

pub struct Pile {
    /// All but the last are full, and the last never is.
    strips: Vec<Box<Strip>>,
    /// The puzzle of each position.
    pub puzzles: Vec<u32>,
    spare: Vec<Box<Strip>>,
    /// Room for each word of one box of a sheet, once it is packed.
    packed: Box<Packed>,
}

#[repr(align(32))]
struct Packed([Words; MOST_LANES / 64]);

impl Pile {
    pub fn new() -> Self {
        Self {
            strips: Vec::new(),
            puzzles: Vec::new(),
            spare: Vec::new(),
            packed: Box::new(Packed([[0; 84]; MOST_LANES / 64])),
        }
    }

    /// Adds the `kept` lanes of a sheet.
    #[inline(always)]
    pub fn push<P: Plane>(&mut self, sheet: &Sheet<P>, kept: P) {
        let first = self.puzzles.len();
        kept.for_each_lane(|lane| self.puzzles.push(sheet.puzzles[lane]));
        while self.strips.len() <= self.puzzles.len() / 64 {
            self.strips.push(self.spare.pop().unwrap_or_else(|| Box::new(Strip([[0; 84]; 9]))));
        }

        let packer = Packer::new(kept);
        for (at, square) in sheet.boxes.iter().enumerate() {
            packer.pack(square, &mut self.packed.0);
            let mut lane = first;
            for (packed, mask) in self.packed.0.iter().zip(kept.words()) {
                let (strip, used) = (lane / 64, lane % 64);
                append(&mut self.strips[strip].0[at], packed, used);

                lane += mask.count_ones() as usize;
                if lane > 64 * (strip + 1) {
                    carry_over(&mut self.strips[strip + 1].0[at], packed, 64 - used);
                }
            }
        }
    }

    /// Fills a sheet with the latest full strips, or else with all that there is. Returns how many
    /// lanes it has filled.
    #[inline(always)]
    pub fn pop<P: Plane>(&mut self, sheet: &mut Sheet<P>) -> usize {
        let first = (self.puzzles.len() / 64).saturating_sub(P::WORDS);
        let last = (first + P::WORDS).min(self.strips.len()) - 1;
        let strips: [&Strip; MOST_LANES / 64] =
            std::array::from_fn(|word| &*self.strips[last.min(first + word)]);
        for (at, square) in sheet.boxes.iter_mut().enumerate() {
            for (place, plane) in square.as_flattened_mut().iter_mut().enumerate() {
                for (word, strip) in plane.words_mut().iter_mut().zip(strips) {
                    *word = strip.0[at][place];
                }
            }
        }

        let lanes = self.puzzles.len().min(P::LANES);
        let taken = 64 * first..64 * first + lanes;
        sheet.puzzles[..lanes].copy_from_slice(&self.puzzles[taken.clone()]);
        self.puzzles.drain(taken);
        self.spare.extend(self.strips.drain(first..=last));
        lanes
    }
}

/// Puts some lanes after the `used` ones of a strip, as far as they fit.
#[inline(always)]
fn append(strip: &mut Words, packed: &Words, used: usize) {
    let older = !(u64::MAX << used);
    for (to, from) in strip.iter_mut().zip(packed) {
        *to = *to & older | from << used;
    }
}

/// Starts a strip with the lanes beyond those that `fitted` the one before.
#[inline(always)]
fn carry_over(strip: &mut Words, packed: &Words, fitted: usize) {
    for (to, from) in strip.iter_mut().zip(packed) {
        *to = from >> fitted;
    }
}

/// Packs the lanes of a mask at the low end of each word, in their order.
///
/// Some CPUs have an instruction for that. On the others each lane moves down by the number of gaps
/// below it, in six steps: by 1 if that number is odd, then by 2, and so on.
struct Packer<P> {
    kept: P,
    /// Where the lanes stand that move in each step.
    steps: [P; 6],
}

impl<P: Plane> Packer<P> {
    #[inline(always)]
    fn new(kept: P) -> Self {
        let mut steps = [P::ZERO; 6];
        if P::extractor().is_none() {
            let mut packed = [0; MOST_LANES / 64];
            kept.for_each_lane(|lane| {
                let (word, bit) = (lane / 64, lane % 64);
                let gaps = bit - packed[word];
                packed[word] += 1;
                for (step, moving) in steps.iter_mut().enumerate() {
                    let moved_so_far = gaps % (1 << step);
                    moving.words_mut()[word] |= (gaps as u64 >> step & 1) << (bit - moved_so_far);
                }
            });
        }
        Self { kept, steps }
    }

    /// Packs each plane of a box, and sets its words apart.
    #[inline(always)]
    fn pack(&self, square: &Square<P>, packed: &mut [Words; MOST_LANES / 64]) {
        if let Some(extract) = P::extractor() {
            for (word, &mask) in self.kept.words().iter().enumerate() {
                for (to, plane) in packed[word].iter_mut().zip(square.as_flattened()) {
                    *to = extract(plane.words()[word], mask);
                }
            }
            return;
        }

        for (place, &plane) in square.as_flattened().iter().enumerate() {
            let mut plane = plane & self.kept;
            plane = move_down::<P, 1>(plane, self.steps[0]);
            plane = move_down::<P, 2>(plane, self.steps[1]);
            plane = move_down::<P, 4>(plane, self.steps[2]);
            plane = move_down::<P, 8>(plane, self.steps[3]);
            plane = move_down::<P, 16>(plane, self.steps[4]);
            plane = move_down::<P, 32>(plane, self.steps[5]);
            for (packed, &word) in packed.iter_mut().zip(plane.words()) {
                packed[place] = word;
            }
        }
    }
}

#[inline(always)]
fn move_down<P: Plane, const BY: i32>(plane: P, moving: P) -> P {
    plane.without(moving) | (plane & moving).down::<BY>()
}
