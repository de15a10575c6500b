//! The rules that are drawn in a grid. Regions, cages, diagonals and windows are read, and anything else
//! is noticed.

use super::cages::{self, Cages};
use super::geometry::{Point, median, point};
use super::regions::{self, Regions};
use super::sheet::Sheet;
use super::sides::{self, Side};
use crate::variant::rules::{DIAGONAL, FALLING_DIAGONAL, Kind, RISING_DIAGONAL, WINDOKU};
use crate::variant::{Rule, Shape, Spots, Variant};

// Each of these lies just above the most that some 360 pictures of classic grids showed, in which
// creases, handwriting and highlights pass for a few such things.
const FEWEST_PATCH_SIDES: usize = 36;
const FEWEST_CROSSED_CORNERS: usize = 4;
const FEWEST_CROSSED_SIDES: usize = 4;

/// All that is drawn in a grid, but for its digits.
pub struct Drawn {
    /// The empty grid, with its regions and its rules of the whole grid.
    pub blank: Variant,
    pub cages: Cages,
    /// The cells beside a wall that is unclear.
    pub unclear: Spots,
    /// What else it has that stands for a rule, in words.
    pub unread: Option<&'static str>,
    /// Whether it has the outlines of cages, whether or not they could be read.
    pub is_outlined: bool,
}

impl Drawn {
    /// What is drawn in a grid. One that is not 9x9 is no Sudoku unless it shows boxes, regions or cages.
    pub fn on(sheet: &Sheet) -> Option<Self> {
        let size = sheet.mesh.size as u8;
        let sides = sides::all(sheet);
        let regions = regions::find(size, &sides);
        let cages = Cages::find(sheet, &sides);
        let has_stray_walls =
            regions.is_none() && cages.is_none() && regions::are_irregular(&sides);
        let is_outlined = cages::are_outlined(&sides);
        let has_stray_cages = cages.is_none() && is_outlined;
        let Regions { shape, unclear } = match regions {
            Some(regions) => regions,
            None if size == 9 || cages.is_some() => {
                Regions { shape: Shape::usual(size), unclear: Spots::EMPTY }
            }
            None => return None,
        };

        let cages = cages.unwrap_or_default();
        let mut blank = Variant::blank(shape);
        let mut parts = cages.parts();
        parts.extend(blank.shape.regions.iter().map(Spots::from_iter));
        let mut marked = Spots::EMPTY;
        for (rule, cells) in rules_of_the_grid(sheet, &sides, &blank) {
            blank.rules.push(rule);
            marked = marked | cells;
        }
        parts.push(marked);

        let crossed = sides.iter().filter(|side| side.crossed > 3.0).count();
        let findings = [
            (has_stray_cages, "cages whose sums cannot be read"),
            (has_stray_walls, "irregular walls that make no regions"),
            (
                patches_of_colour(sheet, &sides, &parts) >= FEWEST_PATCH_SIDES,
                "colours that make no regions or cages",
            ),
            (crossed >= FEWEST_CROSSED_SIDES, "lines, dots or signs between its cells"),
            (crossed_corners(sheet, marked) >= FEWEST_CROSSED_CORNERS, "slanting lines"),
        ];
        let unread = findings.into_iter().find(|&(is_found, _)| is_found).map(|(_, words)| words);
        Some(Self { blank, cages, unclear, unread, is_outlined })
    }

    /// Whether it has more than rows, columns and boxes.
    pub fn has_rules(&self) -> bool {
        self.unread.is_some()
            || self.has_cages()
            || !self.blank.rules.is_empty()
            || self.blank.shape.is_jigsaw()
    }

    pub fn is_a_whole_killer(&self) -> bool {
        self.cages.come_near_the_total(self.blank.size())
    }

    pub fn has_cages(&self) -> bool {
        !self.cages.parts().is_empty()
    }
}

/// The diagonals that are drawn or shaded, and the windows that are shaded, each with its cells.
fn rules_of_the_grid(sheet: &Sheet, sides: &[Side], blank: &Variant) -> Vec<(Rule, Spots)> {
    let with_cells = |kind: &'static Kind| {
        let rule = Rule::new(kind, Vec::new(), Vec::new(), &blank.shape).ok()?;
        let cells = rule.groups(blank).into_iter().flatten().collect::<Spots>();
        Some((rule, cells))
    };
    let is_falling = has_diagonal(sheet, 1.0);
    let is_rising = has_diagonal(sheet, -1.0);
    let diagonals = [
        (&DIAGONAL, is_falling && is_rising),
        (&FALLING_DIAGONAL, is_falling),
        (&RISING_DIAGONAL, is_rising),
    ];

    let mut found = Vec::new();
    found.extend(diagonals.into_iter().find_map(|(kind, is_drawn)| {
        with_cells(kind).filter(|&(_, cells)| is_drawn || is_shaded(cells, sides))
    }));
    found.extend(
        with_cells(&WINDOKU).filter(|&(_, cells)| blank.size() == 9 && is_shaded(cells, sides)),
    );
    found
}

/// Whether the colour changes all round some cells, and at few other sides. An app's highlights make some.
fn is_shaded(cells: Spots, sides: &[Side]) -> bool {
    /// The palest shade differs from white by more levels than this.
    const PALEST: f32 = 7.0;
    let (around, others): (Vec<&Side>, Vec<&Side>) =
        sides.iter().partition(|side| side.bounds(cells));
    let changing = |sides: &[&Side]| {
        sides.iter().filter(|side| side.change > PALEST).count() as f32 / sides.len() as f32
    };
    changing(&around) > 0.87 && changing(&others) < 0.35
}

/// Whether a line runs from corner to corner, and falls or rises by this much in each cell. It may be dashed.
fn has_diagonal(sheet: &Sheet, slope: f32) -> bool {
    let size = sheet.mesh.size;
    let step = point(1.0, slope);
    let start = point(0.0, if slope > 0.0 { 0.0 } else { size as f32 });
    let mut inked = 0.0;
    for cell in 0..size {
        let corner = start + step * cell as f32;
        inked += stroke(sheet, corner, step) + stroke(sheet, corner + step, step * -1.0);
    }
    inked / (2 * size) as f32 > 0.55
}

/// The share of some places near a corner at which a stroke runs from it toward the middle of a cell.
fn stroke(sheet: &Sheet, corner: Point, toward: Point) -> f32 {
    /// A stroke stands out from the paper on both its flanks by this many levels.
    const CONTRAST: f32 = 12.0;
    const DISTANCES: [f32; 3] = [0.17, 0.21, 0.25];
    let flank = point(toward.x, -toward.y) * 0.11;
    // A wide stroke fills a cut, and so is compared with the paper beside the corner.
    let beside = sheet.inks::<2>(
        corner + point(0.13 * toward.x, 0.5 * toward.y),
        corner + point(0.5 * toward.x, 0.13 * toward.y),
    );
    let is_inked = |distance: &f32| {
        let middle = corner + toward * *distance;
        let cut: [f32; 9] = sheet.inks(middle - flank, middle + flank);
        let core = cut[2..7].iter().copied().fold(f32::MIN, f32::max);
        core - cut[0].max(cut[8]) > CONTRAST
            || median(&cut) - beside[0].max(beside[1]) > 2.0 * CONTRAST
    };
    DISTANCES.into_iter().filter(is_inked).count() as f32 / DISTANCES.len() as f32
}

/// The number of corners through which a stroke runs from one cell to the one opposite, other than along
/// the cells that are `marked` for a rule.
fn crossed_corners(sheet: &Sheet, marked: Spots) -> usize {
    let shape = Shape::usual(sheet.mesh.size as u8);
    let mut count = 0;
    for cells in shape.pairs(&[(1, 1), (1, -1)]) {
        let [one, other] = cells.map(super::sheet::corner_of);
        let corner = one.toward(other, 0.5) + point(0.5, 0.5);
        let is_crossed =
            stroke(sheet, corner, one - other) == 1.0 && stroke(sheet, corner, other - one) == 1.0;
        count += usize::from(is_crossed && !cells.iter().all(|&cell| marked.contains(cell)));
    }
    count
}

/// The number of sides within `parts` at which the hue of the paper changes, if the paper has three hues
/// or more. An app's highlights are shades of one or two.
fn patches_of_colour(sheet: &Sheet, sides: &[Side], parts: &[Spots]) -> usize {
    /// Two pale tints differ by at least this much.
    const UNLIKE: f32 = 16.0;
    /// A hue that fewer cells have is a highlight.
    const FEWEST_CELLS: usize = 8;
    let hue = |cell| {
        let [red, green, blue] = sheet.paper(cell);
        point(red - green, blue - green)
    };

    let hues: Vec<Point> = sheet.mesh.spots().map(hue).collect();
    let mut distinct: Vec<Point> = Vec::new();
    for &hue in &hues {
        let is_common =
            hues.iter().filter(|&&other| (hue - other).length() <= UNLIKE).count() >= FEWEST_CELLS;
        if is_common && distinct.iter().all(|&known| (known - hue).length() > 1.5 * UNLIKE) {
            distinct.push(hue);
        }
    }
    if distinct.len() < 3 {
        return 0;
    }

    let changes = |side: &&Side| (hue(side.cells[0]) - hue(side.cells[1])).length() > UNLIKE;
    sides.iter().filter(|side| !side.parts(parts)).filter(changes).count()
}
