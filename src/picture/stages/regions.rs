//! A grid's boxes or a jigsaw's regions, from heavy walls or from colours.

use super::geometry::median;
use super::sides::{self, Side};
use crate::variant::{Shape, Spots};

/// How one side's strength as a wall is measured, and the least that a wall has beyond a plain line.
type Measure = (fn(&Side) -> f32, f32);

const BY_WEIGHT: Measure = (|side| side.weight, 0.1);
const BY_COLOUR: Measure = (|side| side.change, 8.0);

/// The regions that the walls make.
pub struct Regions {
    pub shape: Shape,
    /// The cells beside each side that looks like a wall and is none, or the other way round.
    pub unclear: Spots,
}

/// The regions that the sides show best, if they show any.
pub fn find(size: u8, sides: &[Side]) -> Option<Regions> {
    /// The share of sides that may be at odds with boxes, and with other regions. There are so many of those
    /// that some would fit by luck.
    const MISFITS_OF_BOXES: f32 = 0.15;
    const MISFITS_OF_JIGSAWS: f32 = 0.06;

    let mut best: Option<(usize, Regions)> = None;
    for measure in [BY_WEIGHT, BY_COLOUR] {
        let heights = (2..size).filter(|&rows| size.is_multiple_of(rows));
        let boxed = heights.map(|rows| Shape::of_boxes(rows, size / rows));
        for shape in boxed.chain(grown(size, sides, measure)) {
            let Some(misfits) = misfits(&shape, sides, measure) else { continue };
            let allowed = if shape.is_jigsaw() { MISFITS_OF_JIGSAWS } else { MISFITS_OF_BOXES };
            let is_better = best.as_ref().is_none_or(|(fewest, _)| misfits.len() < *fewest);
            if is_better && misfits.len() as f32 <= allowed * sides.len() as f32 {
                let unclear = misfits.iter().flat_map(|side| side.cells).collect();
                best = Some((misfits.len(), Regions { shape, unclear }));
            }
        }
    }
    best.map(|(_, regions)| regions)
}

/// The regions that grow across the faintest sides, if they all come to the right size.
fn grown(size: u8, sides: &[Side], (strength, _): Measure) -> Option<Shape> {
    let parts = sides::joined(sides, strength, |one, other, _| (one | other).len() <= size.into());
    let mut shape = Shape::usual(size);
    let labels: Vec<Option<usize>> =
        shape.spots().map(|cell| parts.iter().position(|part| part.contains(cell))).collect();
    shape.set_regions(&labels).ok()?;
    (shape.regions.len() == usize::from(size)).then_some(shape)
}

/// The sides that are at odds with some regions, if their walls stand out at all.
fn misfits<'a>(
    shape: &Shape,
    sides: &'a [Side],
    (strength, least): Measure,
) -> Option<Vec<&'a Side>> {
    /// A wall is at least this many times as strong as a plain line.
    const RATIO: f32 = 1.2;
    let regions: Vec<Spots> = shape.regions.iter().map(Spots::from_iter).collect();
    let (walls, plain): (Vec<&Side>, Vec<&Side>) =
        sides.iter().partition(|side| side.parts(&regions));
    let usual =
        |sides: &[&Side]| median(&sides.iter().map(|side| strength(side)).collect::<Vec<_>>());
    let (strong, weak) = (usual(&walls), usual(&plain));
    if strong < RATIO * weak + least {
        return None;
    }

    // Colours differ by much or by little, so the line is drawn nearer to the weak.
    let between = weak + 0.35 * (strong - weak);
    let faint = walls.into_iter().filter(|side| strength(side) < between);
    Some(faint.chain(plain.into_iter().filter(|side| strength(side) > between)).collect())
}

/// Whether many sides are far heavier or lighter than most of their line. A classic grid's lines are even
/// from end to end, and a jigsaw's walls turn off.
pub fn are_irregular(sides: &[Side]) -> bool {
    /// A wall has at least this many times the ink of a plain line.
    const RATIO: f32 = 1.8;
    /// Faint lines vary by this much for no reason but noise.
    const NOISE: f32 = 0.2;
    /// Creases and highlights make up to a fifth of a classic grid's sides uneven.
    const SHARE: f32 = 0.2;

    let line_of = |side: &Side| match side.cells {
        [one, other] if one.row() == other.row() => (true, other.column()),
        [_, other] => (false, other.row()),
    };
    let is_uneven = |side: &&Side| {
        let line = sides.iter().filter(|other| line_of(other) == line_of(side));
        let usual = median(&line.map(|other| other.weight).collect::<Vec<_>>());
        side.weight.max(usual) > RATIO * side.weight.min(usual) + NOISE
    };
    sides.iter().filter(is_uneven).count() as f32 > SHARE * sides.len() as f32
}
