//! What lies between each two cells. Cages, walls, colours, lines and dots all show there, where digits and
//! pencil marks seldom reach.

use super::geometry::{Point, Quad, median, point};
use super::network::SIDE;
use super::sheet::{Sheet, corner_of, distance};
use crate::grid::Order;
use crate::variant::{Shape, Spot, Spots};

/// The side that two cells share.
pub struct Side {
    pub cells: [Spot; 2],
    /// The logarithm of the odds that a cage's outline runs beside it.
    pub outlined: f32,
    /// The same for a line that crosses it, or a dot or a sign that stands on it.
    pub crossed: f32,
    /// How much ink its line has.
    pub weight: f32,
    /// By how many levels the papers of the two cells differ.
    pub change: f32,
}

impl Side {
    /// Whether it has one of some cells on one hand only.
    pub fn bounds(&self, cells: Spots) -> bool {
        cells.contains(self.cells[0]) != cells.contains(self.cells[1])
    }

    /// Whether it lies between two of some parts.
    pub fn parts(&self, parts: &[Spots]) -> bool {
        parts.iter().any(|&part| self.bounds(part))
    }
}

/// Every side within a grid.
pub fn all(sheet: &Sheet) -> Vec<Side> {
    let pairs = Shape::usual(sheet.mesh.size as u8).pairs(&[(0, 1), (1, 0)]);
    let courses: Vec<Course> = pairs.iter().map(|&cells| Course::between(cells)).collect();
    let scores =
        SIDE.look_at(&sheet.page.gray, courses.iter().map(|course| course.surroundings(sheet)));

    let mut sides = Vec::new();
    for ((cells, course), scores) in pairs.into_iter().zip(courses).zip(scores) {
        sides.push(Side {
            cells,
            outlined: scores[0],
            crossed: scores[1],
            weight: course.weight(sheet),
            change: distance(sheet.paper(cells[0]), sheet.paper(cells[1])),
        });
    }
    sides
}

/// The parts that come of joining cells across their sides, from those with the lowest `measure` up. Two
/// parts are joined if `may_join` says so, given the measure of the side between them.
pub fn joined(
    sides: &[Side],
    measure: impl Fn(&Side) -> f32,
    may_join: impl Fn(Spots, Spots, f32) -> bool,
) -> Vec<Spots> {
    let cells: Spots = sides.iter().flat_map(|side| side.cells).collect();
    let mut parts: Vec<Spots> = cells.iter().map(|cell| Spots::from_iter([cell])).collect();
    let mut in_order: Vec<&Side> = sides.iter().collect();
    in_order.order_by(|one, other| measure(one).total_cmp(&measure(other)));

    for side in in_order {
        let places = side.cells.map(|cell| parts.iter().position(|part| part.contains(cell)));
        if let [Some(one), Some(other)] = places
            && one != other
            && may_join(parts[one], parts[other], measure(side))
        {
            parts[one.min(other)] = parts[one] | parts[other];
            parts.remove(one.max(other));
        }
    }
    parts
}

/// Where a side runs, in cells.
struct Course {
    start: Point,
    along: Point,
    across: Point,
}

impl Course {
    fn between([one, other]: [Spot; 2]) -> Self {
        let across = corner_of(other) - corner_of(one);
        Self { start: corner_of(other), along: point(across.y, across.x), across }
    }

    fn at(&self, along: f32, across: f32) -> Point {
        self.start + self.along * along + self.across * across
    }

    /// What the network sees of it.
    fn surroundings(&self, sheet: &Sheet) -> Quad {
        const REACH: f32 = 0.3;
        [(0.0, -REACH), (1.0, -REACH), (1.0, REACH), (0.0, REACH)]
            .map(|(along, across)| sheet.mesh.at(self.at(along, across)))
    }

    /// How much its line stands out from the paper on both hands, times how wide it is.
    fn weight(&self, sheet: &Sheet) -> f32 {
        const CUTS: usize = 9;
        /// The steps to each hand of a cut, and the cells that they come to.
        const STEPS: usize = 14;
        const REACH: f32 = 0.21;
        /// The mesh may lie this many steps off the line.
        const ERROR: usize = 4;
        /// Ink in a shadow stands out less. So many levels are added, since on a dark screen it does not.
        const GLOW: f32 = 100.0;

        let mut cuts = [[0.0; 2 * STEPS + 1]; CUTS];
        for (number, cut) in cuts.iter_mut().enumerate() {
            let along = 0.25 + 0.5 * number as f32 / (CUTS - 1) as f32;
            let inks: [f32; 2 * STEPS + 1] =
                sheet.inks(self.at(along, -REACH), self.at(along, REACH));
            let papers = [median(&inks[..3]), median(&inks[inks.len() - 3..])];
            let [least, most] = [papers[0].min(papers[1]), papers[0].max(papers[1])];
            *cut = inks.map(|ink| (ink - ink.clamp(least, most)).abs() / (least.abs() + GLOW));
        }

        // Dashes and the edges of digits are in only some of the cuts.
        let profile: [f32; 2 * STEPS + 1] = std::array::from_fn(|step| {
            let mut levels = cuts.map(|cut| cut[step]);
            *levels.select_nth_unstable_by(CUTS / 3, f32::total_cmp).1
        });

        // The line ends where its ink has fallen away, and before any outline beside it.
        let nearness = |step: usize| profile[step] * (1.0 - 0.1 * step.abs_diff(STEPS) as f32);
        let peak = (STEPS - ERROR..=STEPS + ERROR)
            .max_by(|&one, &other| nearness(one).total_cmp(&nearness(other)));
        let (before, after) = profile.split_at(peak.unwrap_or(STEPS));
        let is_inked = |&&level: &&f32| level > 0.4 * after[0];
        before.iter().rev().take_while(is_inked).chain(after.iter().take_while(is_inked)).sum()
    }
}
