//! Cutting a grid into cells, turning it upright, and reading each cell by itself.

use super::geometry::{self, Point, Quad, point};
use super::gray::Gray;
use super::lattice::Lattice;
use super::mesh::Mesh;
use super::network::{self, SIDE, Scores, View};
use crate::grid::{Cell, Digits};

/// The pixels of a view that the cell itself takes. The rest show its lines and a little beyond.
const PITCH: f32 = 28.0;
/// A reading with a lower chance than this is looked at again, from four places around it.
const SECOND_LOOK: f32 = 0.99;

/// A grid, as the network reads it.
pub struct Seen {
    pub mesh: Mesh,
    /// For each cell, the chance of a blank and then of each digit.
    pub chances: Vec<[f32; 10]>,
    /// For each cell, the logarithm of the odds that its digit is written by hand.
    pub written: Vec<f32>,
}

impl Seen {
    /// Reads a grid, whichever way up it lies.
    pub fn upright(picture: &Gray, mut mesh: Mesh) -> Self {
        /// Some apps set their digits as small as others do their pencil marks. Seen this much
        /// closer they have a usual size, and their pencil marks are still small.
        const CLOSER: f32 = 0.7;
        let whole = Self::as_cropped(picture, mesh.clone());
        if whole.likeliest().count() >= 17 || whole.mesh.lines.cells < 0.75 {
            return whole;
        }
        mesh.crop = CLOSER;
        Some(Self::as_cropped(picture, mesh)).filter(Self::is_surely_a_puzzle).unwrap_or(whole)
    }

    fn as_cropped(picture: &Gray, mut mesh: Mesh) -> Self {
        /// A lead of this many digits' votes settles which way up a grid lies.
        const CLEAR_LEAD: f32 = 3.0;
        // The first three rows mostly show the turn, which spares reading the rest on their side.
        let mut views = views(picture, &mesh);
        let mut scores = read(&views[..27]);
        if !matches!(likeliest_turn(&scores), (1.., CLEAR_LEAD..)) {
            scores.extend(read(&views[27..]));
        }

        if let (turns @ 1.., _) = likeliest_turn(&scores) {
            mesh = (0..turns).fold(mesh, |mesh, _| mesh.turned());
            views = self::views(picture, &mesh);
            scores = read(&views);
        }

        // A grid with this many unsure cells is no grid, and a second look would only take time.
        const MOST_UNSURE: usize = 20;
        let unsure = (0..81).filter(|&cell| best(&chances(&scores[cell].digits)).1 < SECOND_LOOK);
        for cell in unsure.take(MOST_UNSURE).collect::<Vec<_>>() {
            let shifts = [point(-1.0, -1.0), point(1.0, -1.0), point(1.0, 1.0), point(-1.0, 1.0)];
            let others = network::read(&shifts.map(|shift| view(picture, &mesh.cell(cell), shift)));
            for (digit, score) in scores[cell].digits.iter_mut().enumerate() {
                *score =
                    (*score + others.iter().map(|other| other.digits[digit]).sum::<f32>()) / 5.0;
            }
        }

        let chances = scores.iter().map(|score| chances(&score.digits)).collect();
        Self { mesh, chances, written: scores.iter().map(|score| score.written).collect() }
    }

    pub fn likeliest(&self) -> Digits {
        Digits::from_values(std::array::from_fn(|cell| best(&self.chances[cell]).0))
    }

    /// The chance of a cell's likeliest reading.
    pub fn certainty(&self, cell: Cell) -> f32 {
        best(&self.chances[cell.index()]).1
    }

    fn unsure_cells(&self) -> usize {
        Cell::all().filter(|&cell| self.certainty(cell) < 0.8).count()
    }

    /// Whether most cells look like digits or blanks, as those of a table of words do not. Where many
    /// digits clash too, the mesh is more likely to be cutting through them.
    pub fn is_legible(&self) -> bool {
        let clashes = super::settle::clashing(&self.likeliest()).len();
        self.unsure_cells() < if clashes > 20 { 12 } else { 30 }
    }

    /// Whether the digits alone show a puzzle: they are enough, they are clear, and few clash.
    pub fn is_surely_a_puzzle(&self) -> bool {
        let digits = self.likeliest();
        digits.count() >= 17
            && self.unsure_cells() <= 6
            && super::settle::clashing(&digits).len() <= 6
    }
}

/// Whether a grid of another size is a Sudoku, and not a word square, a calendar or a table: it has
/// digits, and in a small one nearly every cell is blank or one of its own.
pub fn is_a_puzzle(picture: &Gray, lattice: &Lattice) -> bool {
    let quad = |&(column, row): &(usize, usize)| {
        lattice.perspective.quad(point(column as f32, row as f32), point(1.0, 1.0))
    };
    let views: Vec<View> = lattice
        .cells
        .iter()
        .take(64)
        .map(|cell| view(picture, &quad(cell), Point::default()))
        .collect();
    let readings: Vec<(u8, f32)> =
        read(&views).iter().map(|scores| best(&chances(&scores.digits))).collect();
    let is_its_digit = |&&(digit, chance): &&(u8, f32)| {
        (1..=lattice.rows).contains(&digit.into()) && chance >= SECOND_LOOK
    };

    let digits = readings.iter().filter(is_its_digit).count();
    let blanks = readings.iter().filter(|&&(digit, _)| digit == 0).count();
    let others = readings.len() - digits - blanks;
    8 * digits >= readings.len() && (lattice.rows > 9 || 4 * others <= digits)
}

pub fn views(picture: &Gray, mesh: &Mesh) -> Vec<View> {
    (0..81).map(|cell| view(picture, &mesh.cell(cell), Point::default())).collect()
}

/// The place in a cell that lies these shares of the way across and down it.
#[inline]
pub fn within([a, b, c, d]: &Quad, place: Point) -> Point {
    a.toward(*d, place.y).toward(b.toward(*c, place.y), place.x)
}

/// A cell as the network sees it, moved by `shift` pixels of the view.
fn view(picture: &Gray, cell: &Quad, shift: Point) -> View {
    // Each pixel of the view is the mean of enough samples that no thin stroke falls between them.
    let samples = (geometry::area(cell).abs().sqrt() / PITCH / 1.3).ceil().clamp(1.0, 4.0) as usize;
    let share = |step: usize, shift: f32| {
        ((step as f32 + 0.5) / samples as f32 + shift - (SIDE as f32 - PITCH) / 2.0) / PITCH
    };
    let mut view = [0.0; SIDE * SIDE];
    let weight = 1.0 / (samples * samples) as f32;
    for y in 0..SIDE * samples {
        let [first, second] =
            [0, 1].map(|x| within(cell, point(share(x, shift.x), share(y, shift.y))));
        let mut line = picture.along(first, second - first);
        for pixel in &mut view[y / samples * SIDE..][..SIDE] {
            *pixel += weight * line.by_ref().take(samples).sum::<f32>();
        }
    }

    view
}

/// The scores of some views. One whose middle is quite flat is blank, and is spared the network.
fn read(views: &[View]) -> Vec<Scores> {
    /// The faintest pencil stands out from its paper by more levels than this.
    const FLAT: f32 = 6.0;
    let has_marks = |view: &&View| {
        let middle = view.chunks(SIDE).skip(8).take(16).flat_map(|row| &row[8..24]);
        let (least, most) = middle
            .fold((f32::MAX, 0.0), |(least, most), &level| (level.min(least), level.max(most)));
        most - least > FLAT
    };

    let mut scores =
        network::read(&views.iter().filter(has_marks).copied().collect::<Vec<_>>()).into_iter();
    let blank = Scores {
        digits: std::array::from_fn(|digit| if digit == 0 { 20.0 } else { 0.0 }),
        ..Scores::default()
    };
    views
        .iter()
        .map(|view| has_marks(&view).then(|| scores.next()).flatten().unwrap_or(blank))
        .collect()
}

/// The quarter turns clockwise by which most of the digits lie, and by how many votes that leads all
/// the other turns together.
fn likeliest_turn(scores: &[Scores]) -> (u8, f32) {
    let mut votes = [0.0; 4];
    for score in scores {
        let weight = 1.0 - chances(&score.digits)[0];
        for (vote, chance) in votes.iter_mut().zip(chances(&score.turns)) {
            *vote += weight * chance;
        }
    }
    let (turns, most) = best(&votes);
    (turns, 2.0 * most - votes.iter().sum::<f32>())
}

fn chances<const N: usize>(scores: &[f32; N]) -> [f32; N] {
    let odds = scores.map(|score| (score - best(scores).1).exp());
    odds.map(|share| share / odds.iter().sum::<f32>())
}

/// The place of the greatest value, and that value.
fn best(values: &[f32]) -> (u8, f32) {
    (0..)
        .zip(values.iter().copied())
        .max_by(|one, other| one.1.total_cmp(&other.1))
        .unwrap_or_default()
}
