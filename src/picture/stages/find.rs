//! Where the grids of a picture are. Patches of ink and lattices of cells propose outlines, and an
//! outline is a grid if lines run through it where a grid's would.

use super::blobs::{self, Blob, Edges};
use super::cells::Seen;
use super::geometry::{self, Perspective, Quad, point};
use super::gray::Gray;
use super::lattice::Lattice;
use super::mesh::Mesh;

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
    pub grids: Vec<Seen>,
    /// The lattices of cells that are no 9x9 grid.
    pub others: Vec<Lattice>,
}

/// By how much a picture is shrunk for the search.
pub fn shrinkage(picture: &Gray) -> usize {
    (picture.pixels.len() as f32 / WORKING_PIXELS).sqrt().round().max(1.0) as usize
}

/// The grids of a picture. `read` gives the digits in a mesh.
pub fn grids(picture: &Gray, read: impl Fn(Mesh) -> Seen) -> Found {
    let usual = shrinkage(picture);
    let mut first = None;
    // A blurred grid shows better in a smaller picture, and a distant one in a larger.
    for factor in [usual, 2 * usual, usual / 2] {
        if factor == 0 || picture.width.min(picture.height) / factor < SMALLEST_SIDE as usize {
            continue;
        }
        let found = at_scale(&picture.shrunk(factor), factor as f32, &read);
        if !found.grids.is_empty() {
            return found;
        }
        // Cells of another size would pass for something else at another scale.
        if first
            .get_or_insert(found)
            .others
            .iter()
            .any(|other| other.is_like_a_sudoku() || other.is_larger_than_nine())
        {
            break;
        }
    }

    first.unwrap_or_default()
}

fn at_scale(picture: &Gray, factor: f32, read: impl Fn(Mesh) -> Seen) -> Found {
    let edges = Edges::of(picture);
    let mut meshes = Vec::<Mesh>::new();
    let mut lattices = Vec::<Lattice>::new();
    for (pass, ink) in INKS.into_iter().enumerate() {
        let is_sure = |mesh: &&Mesh| mesh.lines.score() >= SURE;
        if pass == INKS.len() - 1 && meshes.iter().any(|mesh| is_sure(&mesh)) {
            break;
        }
        let blobs = blobs::squarish(&edges.ink(ink));
        let cells = blobs.iter().filter(|blob| !blob.is_ink && blob.is_solid);
        let latest = Lattice::all(cells.map(|blob| blob.quad));
        let groups = outlines(&latest, &blobs);
        let mut tried = 0;
        lattices.extend(latest);
        for group in groups {
            let middle = geometry::centre(&group[0]);
            let is_taken = meshes
                .iter()
                .filter(is_sure)
                .any(|mesh| geometry::contains(&mesh.corners(), middle))
                || lattices.iter().any(|lattice| {
                    lattice.is_larger_than_nine() && geometry::contains(&lattice.outline(), middle)
                });
            if !is_taken && tried < MOST_OUTLINES {
                tried += group.len();
                meshes.extend(group.iter().filter_map(|quad| follow(picture, quad)));
            }
        }
    }

    meshes.sort_by(|one, other| other.lines.score().total_cmp(&one.lines.score()));
    let mut found = Found::default();
    let mut refusals = 0;
    for mesh in meshes {
        let is_ruled = mesh.lines.cells > 0.75;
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
        let seen = read(mesh);
        if is_ruled && seen.is_legible() || seen.is_surely_a_puzzle() {
            found.grids.push(seen);
        } else {
            refusals += 1;
        }
    }

    lattices.sort_by_key(|lattice| std::cmp::Reverse(lattice.cells.len()));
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
fn outlines(lattices: &[Lattice], blobs: &[Blob]) -> Vec<Vec<Quad>> {
    let mut by_size: Vec<&Blob> = blobs.iter().collect();
    by_size.sort_by(|one, other| geometry::area(&other.quad).total_cmp(&geometry::area(&one.quad)));
    let (whole, partial): (Vec<_>, Vec<_>) =
        lattices.iter().partition(|lattice| lattice.rows >= 9 && lattice.columns >= 9);
    let mut groups: Vec<Vec<Quad>> = whole.iter().map(|lattice| lattice.windows()).collect();

    // The four lines between the boxes, with no frame, have a grid's bounds but not its corners.
    let inks = by_size.iter().filter(|blob| blob.is_ink);
    groups.extend(inks.map(|blob| vec![blob.quad, blob.bounds]));
    groups.extend(partial.iter().map(|lattice| lattice.windows()));

    // Where the lines between cells are missing, a patch of paper may be the middle box.
    let around = |blob: &&Blob| {
        Some(vec![
            Perspective::of_square(1.0, &blob.quad)?.quad(point(-1.06, -1.06), point(3.12, 3.12)),
        ])
    };
    groups.extend(by_size.iter().filter(|blob| !blob.is_ink && blob.is_solid).filter_map(around));
    groups.retain(|group| {
        group.first().is_some_and(|quad| geometry::area(quad) > SMALLEST_SIDE * SMALLEST_SIDE)
    });

    groups
}

/// The mesh of an outline, if it has at least the lines between the boxes.
fn follow(picture: &Gray, quad: &Quad) -> Option<Mesh> {
    let first = Mesh::follow(picture, quad).filter(|mesh| mesh.lines.boxes > 0.5)?;
    // From the corners that the lines have shown, those that were out of reach may be found.
    let second =
        (first.lines.score() < SURE).then(|| Mesh::follow(picture, &first.corners())).flatten();
    let best = second.filter(|second| second.lines.score() > first.lines.score()).unwrap_or(first);
    (best.lines.boxes > 0.7).then_some(best)
}

fn overlaps(grids: &[Seen], quad: &Quad) -> bool {
    let reaches_into = |one: &Quad, other: &Quad| {
        let middle = geometry::centre(one);
        one.iter()
            .map(|&corner| middle.toward(corner, 0.7))
            .chain([middle])
            .any(|place| geometry::contains(other, place))
    };
    grids
        .iter()
        .map(|seen| seen.mesh.corners())
        .any(|grid| reaches_into(&grid, quad) || reaches_into(quad, &grid))
}
