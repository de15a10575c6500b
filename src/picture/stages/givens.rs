//! Which digits are the puzzle's and which the player's: print against handwriting on paper, and
//! one style against another on a screen.

use image::RgbImage;

use super::cells::{Seen, within};
use super::geometry::point;
use super::gray::luma;
use crate::grid::{Cell, CellSet, Digits};
use crate::search::{self, HowMany};

/// No proper puzzle has fewer clues.
const FEWEST_CLUES: usize = 17;
/// Within these odds, as a logarithm, a digit may be print or handwriting.
const UNSURE: f32 = 4.0;

/// How a grid's digits divide.
#[derive(Default)]
pub struct Split {
    /// The player's digits.
    pub entries: CellSet,
    /// The digits that look written, whether or not they could be set apart as entries.
    pub written: CellSet,
}

pub fn how_many(digits: &Digits) -> HowMany {
    search::how_many([digits])[0]
}

pub fn split(seen: &Seen, picture: &RgbImage) -> Split {
    let digits = seen.likeliest();
    let written = by_hand(seen, &digits);
    let entries = match written.len() {
        0 => by_style(seen, &digits, picture),
        // A puzzle that was copied out by hand has no print to set apart.
        count if digits.count() - count < FEWEST_CLUES => CellSet::EMPTY,
        _ => written,
    };
    Split { entries, written }
}

/// The digits that are written by hand.
fn by_hand(seen: &Seen, digits: &Digits) -> CellSet {
    let opposite = |cell: Cell| Cell::at(80 - cell.index());
    let filled = digits.filled();
    let printed: CellSet = filled.iter().filter(|cell| seen.written[cell.index()] < 0.0).collect();

    // Most published puzzles look the same after a half turn. If this one nearly does, each cell is
    // evidence about the one opposite.
    let paired = printed.iter().filter(|&cell| printed.contains(opposite(cell))).count();
    let odds = |cell: Cell| match seen.written[opposite(cell).index()] {
        _ if 5 * paired < 4 * printed.len() => seen.written[cell.index()],
        other if filled.contains(opposite(cell)) => {
            seen.written[cell.index()] + other.clamp(-UNSURE, UNSURE)
        }
        _ => seen.written[cell.index()] + UNSURE / 2.0,
    };

    let mut written: CellSet = filled.iter().filter(|&cell| odds(cell) > 0.0).collect();
    // A few digits that only lean toward handwriting are smudged print.
    if written.iter().all(|cell| odds(cell) < UNSURE) && written.len() <= 3 {
        return CellSet::EMPTY;
    }

    // Where the print is no proper puzzle, the likeliest cell that makes it one has been misjudged.
    let is_proper = |written: CellSet| how_many(&digits.only_in(filled - written)) == HowMany::One;
    if !is_proper(written) {
        let mut unsure: Vec<Cell> =
            filled.iter().filter(|&cell| odds(cell).abs() < UNSURE).collect();
        unsure.sort_by(|&one, &other| odds(one).abs().total_cmp(&odds(other).abs()));
        let flipped =
            |cell: Cell| if written.contains(cell) { written - cell } else { written | cell };
        written =
            unsure.into_iter().map(flipped).find(|&other| is_proper(other)).unwrap_or(written);
    }

    written
}

/// How a cell is drawn. Colours are red, green and blue from 0 to 255.
struct Style {
    ink: [f32; 3],
    paper: [f32; 3],
    /// The width of the digit's strokes, in cells.
    weight: f32,
}

impl Style {
    fn of(seen: &Seen, cell: Cell, is_filled: bool, picture: &RgbImage) -> Self {
        /// The samples across the middle 80% of a cell.
        const SIDE: usize = 40;
        let quad = seen.mesh.cell(cell.index());
        let pixel = |index: usize| {
            let share = |step: usize| 0.1 + 0.8 * (step as f32 + 0.5) / SIDE as f32;
            let place = within(&quad, point(share(index % SIDE), share(index / SIDE)));
            picture
                .get_pixel(
                    (place.x as u32).min(picture.width() - 1),
                    (place.y as u32).min(picture.height() - 1),
                )
                .0
        };

        // A blank cell has only paper, which a sparse pattern of the samples shows as well.
        let stride = if is_filled { 1 } else { 7 };
        let pixels: Vec<[u8; 3]> = (0..SIDE * SIDE).step_by(stride).map(pixel).collect();
        let mut sorted = pixels.clone();
        let paper = *sorted.select_nth_unstable_by_key(pixels.len() / 2, |&pixel| luma(pixel)).1;
        if !is_filled {
            return Self { ink: paper.map(f32::from), paper: paper.map(f32::from), weight: 0.0 };
        }

        let contrast = |pixel: [u8; 3]| f32::from(luma(pixel).abs_diff(luma(paper)));
        // The thinnest digit covers a fiftieth of these samples.
        let (darkest, edge, _) =
            sorted.select_nth_unstable_by_key(pixels.len() / 50, |&pixel| -contrast(pixel) as i32);
        let ink = [0, 1, 2].map(|channel| {
            darkest.iter().map(|pixel| f32::from(pixel[channel])).sum::<f32>()
                / darkest.len() as f32
        });

        // A stroke's width is its area over half its outline.
        let cover: Vec<f32> = pixels
            .iter()
            .map(|&pixel| (contrast(pixel) / contrast(*edge).max(1.0)).min(1.0))
            .collect();
        let slope =
            |at: usize| point(cover[at + 1] - cover[at], cover[at + SIDE] - cover[at]).length();
        let outline: f32 = (0..cover.len() - SIDE).map(slope).sum();
        let weight = 2.0 * cover.iter().sum::<f32>() / outline.max(1.0) * 0.8 / SIDE as f32;
        Self { ink, paper: paper.map(f32::from), weight }
    }
}

/// The entries of a grid on a screen. Apps set them apart by the ink, the weight or the paper, and a
/// division is believed only if the digits on one side of it make a proper puzzle.
fn by_style(seen: &Seen, digits: &Digits, picture: &RgbImage) -> CellSet {
    let filled = digits.filled();
    let styles: Vec<Style> =
        Cell::all().map(|cell| Style::of(seen, cell, filled.contains(cell), picture)).collect();
    let style = |cell: Cell| &styles[cell.index()];
    let distance = |one: [f32; 3], other: [f32; 3]| {
        (0..3).map(|at| (one[at] - other[at]).abs()).fold(0.0, f32::max)
    };
    let mean = |cells: &CellSet, measure: &dyn Fn(&Style) -> f32| {
        cells.iter().map(|cell| measure(style(cell))).sum::<f32>() / cells.len() as f32
    };

    // Givens are the plainest and strongest ink, the heaviest strokes, or the darkest paper.
    let mut by_ink = groups(filled, |a, b| distance(style(a).ink, style(b).ink) < 28.0);
    let strength = |style: &Style| {
        (0..3).map(|at| (style.ink[at] - style.paper[at]).abs()).fold(255.0, f32::min)
    };
    by_ink.sort_by(|one, other| mean(other, &strength).total_cmp(&mean(one, &strength)));
    let mut by_weight =
        groups(filled, |a, b| (style(a).weight / style(b).weight).ln().abs() < 0.13);
    by_weight.sort_by(|one, other| {
        mean(other, &|style| style.weight).total_cmp(&mean(one, &|style| style.weight))
    });

    let mut by_paper = groups(CellSet::ALL, |a, b| distance(style(a).paper, style(b).paper) < 6.0);
    // A paper that blank cells have too is a highlight, and one that fills a box is decoration.
    let fills_a_box =
        |group: CellSet| group.iter().any(|cell| cell.houses()[2].cells().is_subset(group));
    by_paper.retain(|&group| group.is_subset(filled) && !fills_a_box(group));
    by_paper.sort_by(|one, other| {
        mean(one, &|style| style.paper[1]).total_cmp(&mean(other, &|style| style.paper[1]))
    });

    let is_puzzle = |&givens: &CellSet| {
        (FEWEST_CLUES..filled.len()).contains(&givens.len())
            && how_many(&digits.only_in(givens)) == HowMany::One
    };
    for groups in [by_ink, by_paper, by_weight] {
        // A given under the cursor or a highlight may have a style of its own.
        let with_another = |&first: &CellSet| {
            groups.iter().filter(move |other| other.len() <= 9).map(move |&other| first | other)
        };
        let large = groups.iter().filter(|group| group.len() >= FEWEST_CLUES - 4);
        if let Some(givens) =
            large.flat_map(|first| [*first].into_iter().chain(with_another(first))).find(is_puzzle)
        {
            return filled - givens;
        }
    }

    CellSet::EMPTY
}

/// The cells in groups, where two that are alike are in the same one.
fn groups(mut cells: CellSet, are_alike: impl Fn(Cell, Cell) -> bool) -> Vec<CellSet> {
    let mut groups = Vec::new();
    while let Some(first) = cells.first() {
        let mut group = CellSet::EMPTY;
        let mut newest = CellSet::from(first);
        while !newest.is_empty() {
            (group, cells) = (group | newest, cells - newest);
            newest = cells
                .iter()
                .filter(|&cell| newest.iter().any(|other| are_alike(cell, other)))
                .collect();
        }
        groups.push(group);
    }
    groups
}
