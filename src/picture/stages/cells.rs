//! Cutting a grid into cells, turning it upright, and reading each cell's large symbol by itself.

use std::ops::Range;

use super::geometry::{Quad, median, nudged, part_of, point};
use super::gray::{Gray, View};
use super::lattice::Lattice;
use super::mesh::Mesh;
use super::network::{self, CELL, Scores, best, chances};
use crate::variant::symbols::{First, Spelling};
use crate::variant::{Spot, Spots, Symbols, Values};

/// The network's outputs. The symbols are a blank, 1 to 9, 0, A to G, 10 to 16, and any other text.
const SYMBOLS: Range<usize> = 0..26;
const ZERO: usize = 10;
const LETTER_A: usize = 11;
const NUMBER_TEN: usize = 18;
const WRITTEN: usize = 26;
const TURNS: Range<usize> = 27..31;
const PENCILLED: usize = 31;

/// The width of a view, in cells. It shows the cell's lines and a little beyond.
const SPAN: f32 = 32.0 / 28.0;
/// A reading with a lower chance than this is looked at again, from four places around it.
const SECOND_LOOK: f32 = 0.99;
/// No proper classic puzzle has fewer clues.
pub const FEWEST_CLUES: usize = 17;

/// A grid, as the network reads it.
pub struct Seen {
    pub mesh: Mesh,
    pub symbols: Symbols,
    cells: Vec<Glimpse>,
}

/// One cell, as the network reads it.
pub struct Glimpse {
    /// The chance of a blank and then of each digit. The rest is that of something else.
    pub chances: Vec<f32>,
    /// The logarithm of the odds that its digit is written by hand.
    pub written: f32,
    /// Whether it has an app's pencil marks.
    pub is_pencilled: bool,
}

impl Seen {
    /// Reads a grid, whichever way up it lies.
    pub fn upright(picture: &Gray, mesh: Mesh) -> Self {
        /// Some apps set their digits as small as others do their pencil marks. Seen this much
        /// closer they have a usual size, and their pencil marks are still small.
        const CLOSER: f32 = 0.62;
        let whole = Self::through(picture, mesh.clone(), SPAN);
        let unclear = whole.below(SECOND_LOOK);
        let small =
            mesh.spots().filter(|&cell| whole.at(cell).is_pencilled || unclear.contains(cell));
        if small.count() <= whole.clear_digits() || !mesh.lines.is_ruled() {
            return whole;
        }

        let closer = Self::through(picture, mesh, CLOSER * SPAN);
        let is_better =
            closer.is_surely_a_puzzle() && 2 * closer.clear_digits() > 3 * whole.clear_digits();
        if is_better { closer } else { whole }
    }

    /// Reads a grid through views of this width, in cells.
    fn through(picture: &Gray, mut mesh: Mesh, span: f32) -> Self {
        /// A lead of this many digits' votes settles which way up a grid lies.
        const CLEAR_LEAD: f32 = 3.0;
        /// A grid with this many unsure cells is no grid, and a second look would only take time.
        const MOST_UNSURE: usize = 20;

        // The first third mostly shows the turn, which spares reading the rest on their side.
        let mut views = views(picture, &mesh, span);
        let (first, rest) = views.split_at(views.len() / 3);
        let mut scores = read(first);
        if !matches!(likeliest_turn(&scores), (1.., CLEAR_LEAD..)) {
            scores.extend(read(rest));
        }

        // One or two digits can mislead, and a killer that has no more is turned by its sums.
        if let (turns @ 1.., lead) = likeliest_turn(&scores)
            && (lead >= CLEAR_LEAD
                || scores.iter().filter(|score| best(&score[SYMBOLS]).0 != 0).count() > 4)
        {
            mesh = (0..turns).fold(mesh, |mesh, _| mesh.turned());
            views = self::views(picture, &mesh, span);
            scores = read(&views);
        }

        let is_unsure =
            |(_, score): &(Spot, &mut Scores)| best(&chances(&score[SYMBOLS])).1 < SECOND_LOOK;
        for (cell, score) in mesh.spots().zip(&mut scores).filter(is_unsure).take(MOST_UNSURE) {
            let mut looks = CELL
                .look_at(picture, nudged(&around(&mesh.cell(cell), span), 1.0 / CELL.side as f32));
            looks.push(score.clone());
            *score = network::mean_of(&looks);
        }

        discount_ghosts(&mut scores, &views);
        let symbols = likeliest_symbols(&scores, mesh.size);
        let cells = scores.iter().map(|score| Glimpse::of(score, symbols, mesh.size)).collect();
        Self { mesh, symbols, cells }
    }

    /// The same cells, with the corner at the top right taken as the top left.
    pub fn turned(&self, picture: &Gray) -> Self {
        Self::through(picture, self.mesh.turned(), SPAN)
    }

    pub fn at(&self, cell: Spot) -> &Glimpse {
        &self.cells[self.mesh.place_of(cell)]
    }

    pub fn likeliest(&self) -> Values {
        Values::of(self.mesh.size as u8, self.cells.iter().map(|cell| best(&cell.chances).0))
    }

    /// The chance of a cell's likeliest reading.
    pub fn certainty(&self, cell: Spot) -> f32 {
        best(&self.at(cell).chances).1
    }

    /// The cells whose likeliest reading has less than this chance.
    pub fn below(&self, chance: f32) -> Spots {
        self.mesh.spots().filter(|&cell| self.certainty(cell) < chance).collect()
    }

    /// The cells whose digit is in their row or their column again.
    fn clashing(&self) -> Spots {
        let digits = self.likeliest();
        let clash = |one: Spot, other: Spot| {
            (one.row() == other.row()) != (one.column() == other.column())
                && digits.get(one) == digits.get(other)
        };
        let filled = digits.filled();
        filled.iter().filter(|&cell| filled.iter().any(|other| clash(cell, other))).collect()
    }

    /// A number of cells, as it would be in a 9x9 grid.
    fn of_81(&self, cells: usize) -> usize {
        81 * cells / self.cells.len()
    }

    fn clear_digits(&self) -> usize {
        (self.likeliest().filled() - self.below(SECOND_LOOK)).len()
    }

    /// Whether most cells look like digits or blanks, as those of a table of words do not. Where many
    /// digits clash too, the mesh is more likely to be cutting through them.
    pub fn is_legible(&self) -> bool {
        let most_unsure = if self.of_81(self.clashing().len()) > 18 { 12 } else { 30 };
        self.of_81(self.below(0.8).len()) < most_unsure
    }

    /// Whether the digits alone show a puzzle: they are enough, they are clear, and few clash.
    pub fn is_surely_a_puzzle(&self) -> bool {
        self.of_81(self.likeliest().count()) >= FEWEST_CLUES
            && self.of_81(self.below(0.8).len()) <= 6
            && self.of_81(self.clashing().len()) <= 6
    }
}

impl Glimpse {
    fn of(scores: &[f32], symbols: Symbols, size: usize) -> Self {
        /// How much less often a grid has a symbol that is not its own, and a 0 for a blank.
        const STRANGE: f32 = 0.01;
        const ZERO_AS_BLANK: f32 = 0.05;
        let all = chances(&scores[SYMBOLS]);
        let mut chances = vec![all[0]];
        chances.extend(outputs_of(symbols, size).map(|output| all[output]));
        let strange = STRANGE * (1.0 - chances.iter().sum::<f32>());
        if symbols.first != First::Zero {
            chances[0] += ZERO_AS_BLANK * all[ZERO];
        }

        let total = chances.iter().sum::<f32>() + strange;
        for chance in &mut chances {
            *chance /= total;
        }
        Self { chances, written: scores[WRITTEN], is_pencilled: scores[PENCILLED] > 0.0 }
    }
}

/// The network's output for each digit of a grid.
fn outputs_of(symbols: Symbols, size: usize) -> impl Iterator<Item = usize> {
    let ten = if symbols.spelling == Spelling::Numbers { NUMBER_TEN } else { LETTER_A };
    (0..size).map(move |rank| match rank + usize::from(symbols.offset()) {
        0 => ZERO,
        worth @ 1..10 => worth,
        worth => ten + worth - 10,
    })
}

/// The way of writing digits that accounts for the most cells.
fn likeliest_symbols(scores: &[Scores], size: usize) -> Symbols {
    if size <= 9 {
        return Symbols::default();
    }
    let ways = [
        Symbols { first: First::Zero, spelling: Spelling::Numbers },
        Symbols { first: First::Zero, spelling: Spelling::Capitals },
        Symbols { first: First::One, spelling: Spelling::Numbers },
        Symbols { first: First::One, spelling: Spelling::Capitals },
    ];

    let mut accounted = [0.0; 4];
    for score in scores {
        let chances = chances(&score[SYMBOLS]);
        for (total, symbols) in accounted.iter_mut().zip(ways) {
            *total += outputs_of(symbols, size).map(|output| chances[output]).sum::<f32>();
        }
    }
    // A puzzle may lack its highest digit, so it starts from 0 only if it shows one.
    ways[usize::from(best(&accounted.map(f32::round)).0)]
}

/// Whether a grid that could not be read is a Sudoku, and not a word square, a calendar or a table: it
/// has digits, and in a small one nearly every cell is blank or one of its own.
pub fn is_a_puzzle(picture: &Gray, lattice: &Lattice) -> bool {
    let view = |&(column, row): &(usize, usize)| {
        let cell = lattice.perspective.quad(point(column as f32, row as f32), point(1.0, 1.0));
        picture.view(&around(&cell, SPAN), CELL.side)
    };
    let views: Vec<View> = lattice.cells.iter().take(64).map(view).collect();
    let readings: Vec<(u8, f32)> =
        read(&views).iter().map(|scores| best(&chances(&scores[SYMBOLS]))).collect();
    let is_its_digit = |&&(digit, chance): &&(u8, f32)| {
        (1..=lattice.rows.min(9)).contains(&digit.into()) && chance >= SECOND_LOOK
    };

    let digits = readings.iter().filter(is_its_digit).count();
    let blanks = readings.iter().filter(|&&(digit, _)| digit == 0).count();
    let others = readings.len() - digits - blanks;
    8 * digits >= readings.len() && (lattice.rows > 9 || 4 * others <= digits)
}

/// The part of the picture that is `span` cells wide, and has a cell in its middle.
fn around(cell: &Quad, span: f32) -> Quad {
    part_of(cell, point(1.0, 1.0) * ((1.0 - span) / 2.0), span)
}

fn views(picture: &Gray, mesh: &Mesh, span: f32) -> Vec<View> {
    mesh.spots().map(|cell| picture.view(&around(&mesh.cell(cell), span), CELL.side)).collect()
}

/// The darkest and the lightest level in the middle of a view.
fn range_of(view: &View) -> (f32, f32) {
    let middle = view.chunks(CELL.side).skip(7).take(18).flat_map(|row| &row[7..25]);
    middle.fold((f32::MAX, 0.0), |(least, most), &level| (level.min(least), level.max(most)))
}

/// Makes a blank likelier in each cell whose ink is far fainter than that of the grid's digits. Such a digit
/// shows through from the back of the page, or has been rubbed out, which one cell alone cannot tell.
fn discount_ghosts(scores: &mut [Scores], views: &[View]) {
    /// The palest pencil has about this share of the contrast of print, and a ghost under half as much.
    const PALEST: f32 = 0.3;
    /// The odds of a blank grow by this much, as a logarithm, for a cell with no contrast at all.
    const WEIGHT: f32 = 40.0;
    let contrast = |view: &View| {
        let (least, most) = range_of(view);
        (most - least) / most.max(1.0)
    };

    let filled = scores.iter().zip(views).filter(|(score, _)| best(&score[SYMBOLS]).0 != 0);
    let contrasts: Vec<f32> = filled.map(|(_, view)| contrast(view)).collect();
    if contrasts.is_empty() {
        return;
    }
    let palest = PALEST * median(&contrasts);
    for (score, view) in scores.iter_mut().zip(views) {
        score[0] += WEIGHT * (1.0 - contrast(view) / palest).max(0.0);
    }
}

/// The scores of some views. One whose middle is quite flat is blank, and is spared the network.
fn read(views: &[View]) -> Vec<Scores> {
    /// The faintest pencil stands out from its paper by more levels than this.
    const FLAT: f32 = 6.0;
    let has_marks = |view: &&View| {
        let (least, most) = range_of(view);
        most - least > FLAT
    };

    let mut blank = vec![0.0; PENCILLED + 1];
    blank[0] = 20.0;
    let mut scores = CELL.read(views.iter().filter(has_marks)).into_iter();
    let mut next_for = |view: &View| has_marks(&view).then(|| scores.next()).flatten();
    views.iter().map(|view| next_for(view).unwrap_or_else(|| blank.clone())).collect()
}

/// The quarter turns clockwise by which most of the digits lie, and by how many votes that leads all
/// the other turns together.
fn likeliest_turn(scores: &[Scores]) -> (u8, f32) {
    let mut votes = [0.0; 4];
    for score in scores {
        let weight = 1.0 - chances(&score[SYMBOLS])[0];
        for (vote, chance) in votes.iter_mut().zip(chances(&score[TURNS])) {
            *vote += weight * chance;
        }
    }
    let (turns, most) = best(&votes);
    (turns, 2.0 * most - votes.iter().sum::<f32>())
}
