//! The connected patches of a picture: ink, which may be a grid's lines, and the flat paper between
//! it, which may be its cells.

use super::geometry::{self, Point, Quad, point};
use super::gray::Gray;

/// A patch that is narrower than this many pixels is no cell that could be read.
const NARROWEST: u32 = 6;

pub struct Blob {
    pub is_ink: bool,
    /// The largest quadrilateral within its hull.
    pub quad: Quad,
    /// The upright rectangle around it.
    pub bounds: Quad,
    /// Whether the quadrilateral is nearly all of the hull, and the patch a good part of that.
    pub is_solid: bool,
}

/// Some pixels of one kind in a row.
#[derive(Clone, Copy)]
struct Run {
    y: u32,
    start: u32,
    end: u32,
    is_ink: bool,
}

/// How much darker a pixel is than the brightest near it. This is high on the dark side of every
/// edge, so it shows dark lines, light lines and bare tiles alike, under any light.
pub struct Edges {
    smooth: Gray,
    brightest: Gray,
}

impl Edges {
    pub fn of(picture: &Gray) -> Self {
        let smooth = picture
            .filtered(|a, b, c| ((u16::from(a) + 2 * u16::from(b) + u16::from(c) + 2) / 4) as u8);
        let most = |a: u8, b: u8, c: u8| a.max(b).max(c);
        Self { brightest: smooth.filtered(most).filtered(most), smooth }
    }

    /// 255 for ink and 0 for paper. Ink is darker than its surroundings by `least` levels and by a
    /// 2 to the power of `shift`th of their brightness.
    pub fn ink(&self, (least, shift): (u8, u8)) -> Gray {
        let is_ink = |(&level, &bright): (&u8, &u8)| {
            255 * u8::from(bright - level > least + (bright >> shift))
        };
        let pixels = self.smooth.pixels.iter().zip(&self.brightest.pixels).map(is_ink).collect();
        Gray { pixels, ..self.smooth }
    }
}

/// The squarish patches of a picture of ink.
pub fn squarish(ink: &Gray) -> Vec<Blob> {
    let (runs, roots) = label(ink);
    let mut bottoms = vec![0; runs.len()];
    for (run, &root) in runs.iter().zip(&roots) {
        bottoms[root as usize] = run.y;
    }

    // Most patches are specks, so only the tall ones get a place in the list.
    let mut patches = Vec::<Vec<Run>>::new();
    let mut places = vec![None; runs.len()];
    for (&run, &root) in runs.iter().zip(&roots) {
        let root = root as usize;
        if bottoms[root] - runs[root].y >= NARROWEST {
            let place = *places[root].get_or_insert_with(|| {
                patches.push(Vec::new());
                patches.len() as u32 - 1
            });
            patches[place as usize].push(run);
        }
    }

    patches.iter().filter_map(|runs| blob(runs)).collect()
}

/// The runs of a picture, and for each the first run of its patch.
fn label(ink: &Gray) -> (Vec<Run>, Vec<u32>) {
    fn root(parents: &mut [u32], mut run: u32) -> u32 {
        while parents[run as usize] != run {
            parents[run as usize] = parents[parents[run as usize] as usize];
            run = parents[run as usize];
        }
        run
    }

    let (mut runs, mut parents, mut above): (Vec<Run>, Vec<u32>, _) =
        (Vec::new(), Vec::new(), 0..0);
    for (y, row) in (0..).zip(ink.rows()) {
        let first = runs.len();
        let mut start = 0;
        while start < row.len() {
            let end = memchr::memchr(!row[start], &row[start..])
                .map_or(row.len(), |length| start + length);
            let run = Run { y, start: start as u32, end: end as u32, is_ink: row[start] != 0 };
            let run_number = runs.len() as u32;
            parents.push(run_number);
            while above.len() > 1 && runs[above.start].end <= run.start {
                above.start += 1;
            }
            // Ink and paper take turns in a row, so every second run above is of this one's kind.
            let skipped =
                above.clone().next().map_or(0, |at| usize::from(runs[at].is_ink != run.is_ink));
            let alike = (above.start + skipped..above.end).step_by(2);
            let mut joined = run_number;
            for other in alike.take_while(|&other| runs[other].start < run.end) {
                let other = root(&mut parents, other as u32);
                parents[joined.max(other) as usize] = joined.min(other);
                joined = joined.min(other);
            }
            runs.push(run);
            start = end;
        }
        above = first..runs.len();
    }

    // A parent comes before its run, so it already names its root.
    for run in 0..parents.len() {
        parents[run] = parents[parents[run] as usize];
    }

    (runs, parents)
}

fn blob(runs: &[Run]) -> Option<Blob> {
    let mut outline: Vec<Point> = Vec::with_capacity(2 * runs.len());
    for row in runs.chunk_by(|one, next| one.y == next.y) {
        let y = row[0].y as f32 + 0.5;
        outline.extend([point(row[0].start as f32, y), point(row[row.len() - 1].end as f32, y)]);
    }

    let hull = geometry::hull(&outline);
    let quad = Some(geometry::largest_quad(&hull)).filter(geometry::is_squarish)?;
    let (left, right) = hull
        .iter()
        .fold((f32::MAX, 0.0), |(left, right), point| (point.x.min(left), point.x.max(right)));
    let top = outline[0].y;
    let bottom = outline[outline.len() - 1].y;
    let pixels = runs.iter().map(|run| run.end - run.start).sum::<u32>();
    let spanned = geometry::area(&hull);
    Some(Blob {
        is_ink: runs[0].is_ink,
        quad,
        bounds: [point(left, top), point(right, top), point(right, bottom), point(left, bottom)],
        // Rounded corners cost a cell up to a fifth of its hull, and a bold digit over half its paper.
        is_solid: geometry::area(&quad) > 0.8 * spanned && pixels as f32 > 0.35 * spanned,
    })
}
