//! Where the grids of a picture are. Patches of ink and lattices of cells propose outlines, and an
//! outline is a grid if lines run through it where a grid's would.

use super::blobs::{self, Blob, Edges};
use super::geometry::{self, Perspective, Quad, point};
use super::gray::Gray;
use super::grid::Grid;
use super::lattice::Lattice;
use super::mesh::Mesh;
use super::sheet::Page;
use crate::grid::Order;
use crate::variant::Shape;

/// Grids are looked for in a picture of about this many pixels, where their lines are a few wide.
const WORKING_PIXELS: f32 = 900_000.0;
/// What counts as ink, as `Edges::ink` takes it. Faint lines need the second, and noise the first.
pub const INKS: [(u8, u8); 3] = [(4, 5), (2, 7), (8, 3)];
/// In a smaller grid, a cell has too few pixels to be read.
const SMALLEST_SIDE: f32 = 90.0;
/// With this score a grid is beyond doubt, and nothing else within it is tried.
const SURE: f32 = 0.9;
/// The most outlines that are tried for each kind of ink, which bounds the time on any picture.
const MOST_OUTLINES: usize = 200;

#[derive(Default)]
pub struct Found {
    pub grids: Vec<Grid>,
    /// The lattices of cells that are no grid.
    pub others: Vec<Lattice>,
}

/// A place where a grid may lie.
#[derive(Clone, Copy)]
struct Outline {
    quad: Quad,
    /// The grid's size, if the way in which it was proposed tells that.
    size: Option<usize>,
}

impl Outline {
    const fn of_nine(quad: Quad) -> Self {
        Self { quad, size: Some(9) }
    }
}

/// By how much a picture is shrunk for the search.
pub fn shrinkage(picture: &Gray) -> usize {
    (picture.pixels.len() as f32 / WORKING_PIXELS).sqrt().round().max(1.0) as usize
}

/// The grids of a page.
pub fn grids(page: &Page) -> Found {
    let picture = &page.gray;
    let usual = shrinkage(picture);
    let mut first = None;
    // A blurred grid shows better in a smaller picture, and a distant one in a larger.
    for factor in [usual, 2 * usual, usual / 2] {
        if factor == 0 || picture.width.min(picture.height) / factor < SMALLEST_SIDE as usize {
            continue;
        }
        let found = at_scale(&picture.shrunk(factor), factor as f32, page);
        if !found.grids.is_empty() {
            return found;
        }
        // Cells that are too many would pass for something else at another scale.
        if first.get_or_insert(found).others.iter().any(Lattice::is_too_large) {
            break;
        }
    }

    first.unwrap_or_default()
}

/// The grids of a page that show in a `picture` of it, which is smaller by this factor.
fn at_scale(picture: &Gray, factor: f32, page: &Page) -> Found {
    let edges = Edges::of(picture);
    let mut meshes = Vec::<Mesh>::new();
    let mut lattices = Vec::<Lattice>::new();
    for (pass, ink) in INKS.into_iter().enumerate() {
        let is_sure = |mesh: &&Mesh| mesh.lines.score() >= SURE;
        if pass == INKS.len() - 1 && meshes.iter().any(|mesh| is_sure(&mesh) && mesh.size >= 9) {
            break;
        }
        let blobs = blobs::squarish(&edges.ink(ink));
        let cells = blobs.iter().filter(|blob| !blob.is_ink && blob.is_solid);
        let latest = Lattice::all(cells.map(|blob| blob.quad));
        let groups = outlines(&latest, &blobs, picture);
        let mut tried = 0;
        lattices.extend(latest);
        for group in groups {
            let quad = group[0].quad;
            let middle = geometry::centre(&quad);
            // What seems a small grid may be a part of a larger one.
            let covers = |mesh: &Mesh| {
                let is_large =
                    mesh.size >= 9 || geometry::area(&mesh.corners()) > 0.8 * geometry::area(&quad);
                is_large && geometry::contains(&mesh.corners(), middle)
            };
            let is_taken = meshes.iter().filter(is_sure).any(covers);
            let is_in_a_larger = lattices.iter().any(|lattice| {
                lattice.is_larger_than_nine() && geometry::contains(&lattice.outline(), middle)
            });
            if !is_taken && tried < MOST_OUTLINES {
                tried += group.len();
                let found = group.iter().flat_map(|outline| meshes_in(picture, outline));
                meshes.extend(found.filter(|mesh| mesh.size > 9 || !is_in_a_larger));
            }
        }
    }

    // Every other line of a grid makes one of half its size, so the larger of two is tried first.
    let worth = |mesh: &Mesh| mesh.lines.score() + 0.03 * mesh.size as f32;
    meshes.order_by(|one, other| worth(other).total_cmp(&worth(one)));
    let mut found = Found::default();
    let mut refusals = 0;
    for mesh in meshes {
        let is_ruled = mesh.lines.is_ruled();
        let is_other_size = |lattice: &Lattice| {
            lattice.is_like_a_sudoku() && geometry::contains(&lattice.outline(), mesh.centre())
        };
        let mesh = mesh.scaled(factor);
        // Reading is the dear part, so only a few outlines with few lines get that far.
        if overlaps(&found.grids, &mesh.corners())
            || !is_ruled && (refusals >= 4 || lattices.iter().any(is_other_size))
        {
            continue;
        }
        match Grid::read(page, mesh) {
            Some(grid) => found.grids.push(grid),
            None => refusals += 1,
        }
    }

    lattices.order_by_key(|lattice| std::cmp::Reverse(lattice.cells.len()));
    for lattice in lattices {
        let lattice = lattice.scaled(factor);
        let is_known = |other: &Lattice| {
            geometry::contains(&other.outline(), geometry::centre(&lattice.outline()))
        };
        if !overlaps(&found.grids, &lattice.outline()) && !found.others.iter().any(is_known) {
            found.others.push(lattice);
        }
    }

    found
}

/// The outlines that may be grids, likeliest first. Those of one group are rivals for one place.
fn outlines(lattices: &[Lattice], blobs: &[Blob], picture: &Gray) -> Vec<Vec<Outline>> {
    let mut by_size: Vec<&Blob> = blobs.iter().collect();
    by_size
        .order_by(|one, other| geometry::area(&other.quad).total_cmp(&geometry::area(&one.quad)));
    let (whole, partial): (Vec<_>, Vec<_>) =
        lattices.iter().partition(|lattice| lattice.rows >= 9 && lattice.columns >= 9);
    let windows = |lattice: &&Lattice| {
        let own = (lattice.rows == lattice.columns
            && lattice.rows != 9
            && Shape::SIZES.contains(&lattice.rows))
        .then(|| Outline { quad: lattice.outline(), size: Some(lattice.rows) });
        let of_nine = if lattice.is_larger_than_nine() { Vec::new() } else { lattice.windows() };
        own.into_iter().chain(of_nine.into_iter().map(Outline::of_nine)).collect()
    };
    let mut groups: Vec<Vec<Outline>> = whole.iter().map(windows).collect();

    // The four lines between the boxes, with no frame, have a grid's bounds but not its corners.
    let inks = by_size.iter().filter(|blob| blob.is_ink);
    groups.extend(
        inks.map(|blob| {
            vec![Outline { quad: blob.quad, size: None }, Outline::of_nine(blob.bounds)]
        }),
    );
    groups.extend(partial.iter().map(windows));

    // A picture that is cut to its grid may have lost the frame.
    let (width, height) = (picture.width as f32, picture.height as f32);
    let quad = [point(0.0, 0.0), point(width, 0.0), point(width, height), point(0.0, height)];
    groups.push(vec![Outline { quad, size: None }]);

    // Where the lines between cells are missing, a patch of paper may be the middle box.
    let around = |blob: &&Blob| {
        let quad =
            Perspective::of_square(1.0, &blob.quad)?.quad(point(-1.06, -1.06), point(3.12, 3.12));
        Some(vec![Outline::of_nine(quad)])
    };
    groups.extend(by_size.iter().filter(|blob| !blob.is_ink && blob.is_solid).filter_map(around));
    groups.retain(|group| {
        group
            .first()
            .is_some_and(|outline| geometry::area(&outline.quad) > SMALLEST_SIDE * SMALLEST_SIDE)
    });

    groups
}

/// The meshes of an outline, at each size at which it has lines.
fn meshes_in(picture: &Gray, &Outline { quad, size }: &Outline) -> Vec<Mesh> {
    /// The lines of no other size would give a 9x9 mesh this score.
    const SURELY_NINE: f32 = 0.94;
    /// In a narrower cell, the dashes of text would pass for lines.
    const NARROWEST_CELL: f32 = 12.0;
    let mut meshes = Vec::from_iter(follow(picture, &quad, size.unwrap_or(9)));
    if size.is_none() && meshes.iter().all(|mesh| mesh.lines.score() < SURELY_NINE) {
        let side = geometry::area(&quad).sqrt();
        for size in Shape::SIZES.filter(|&size| size != 9 && side > NARROWEST_CELL * size as f32) {
            if Mesh::may_have_size(picture, &quad, size) {
                meshes.extend(follow(picture, &quad, size));
            }
        }
    }
    meshes.retain(|mesh| mesh.size == 9 || mesh.lines.is_ruled());
    meshes
}

/// The mesh of an outline, if it has at least the lines between the boxes.
fn follow(picture: &Gray, quad: &Quad, size: usize) -> Option<Mesh> {
    let first = Mesh::follow(picture, quad, size).filter(|mesh| mesh.lines.boxes > 0.5)?;
    // From the corners that the lines have shown, those that were out of reach may be found.
    let second = (first.lines.score() < SURE)
        .then(|| Mesh::follow(picture, &first.corners(), size))
        .flatten();
    let best = second.filter(|second| second.lines.score() > first.lines.score()).unwrap_or(first);
    (best.lines.boxes > 0.7).then_some(best)
}

fn overlaps(grids: &[Grid], quad: &Quad) -> bool {
    let reaches_into = |one: &Quad, other: &Quad| {
        let middle = geometry::centre(one);
        one.iter()
            .map(|&corner| middle.toward(corner, 0.7))
            .chain([middle])
            .any(|place| geometry::contains(other, place))
    };
    grids
        .iter()
        .map(|grid| grid.seen.mesh.corners())
        .any(|grid| reaches_into(&grid, quad) || reaches_into(quad, &grid))
}
