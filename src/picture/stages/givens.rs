//! Which digits are the puzzle's and which the player's: print against handwriting on paper, and
//! one style against another on a screen.

use super::cells::{FEWEST_CLUES, Seen};
use super::geometry::{point, within};
use super::gray::luma;
use super::sheet::{Colour, Page, distance};
use super::solving::is_proper;
use crate::grid::Order;
use crate::variant::{Spot, Spots, Variant};

/// Within these odds, as a logarithm, a digit may be print or handwriting.
const UNSURE: f32 = 4.0;

/// How a grid's digits divide.
#[derive(Default)]
pub struct Split {
    /// The player's digits.
    pub entries: Spots,
    /// The digits that look written, whether or not they could be set apart as entries.
    pub written: Spots,
}

/// Divides the digits of a `position` that was seen on a page.
pub fn split(seen: &Seen, position: &Variant, page: &Page) -> Split {
    let written = by_hand(seen, position);
    let entries = match written.len() {
        0 => by_style(seen, position, page),
        // A puzzle that was copied out by hand has no print to set apart.
        count if position.values.count() - count < fewest_givens(position) => Spots::EMPTY,
        _ => written,
    };
    Split { entries, written }
}

/// The fewest givens that a proper puzzle with these rules has.
fn fewest_givens(position: &Variant) -> usize {
    match position.size() {
        _ if position.is_classic() => FEWEST_CLUES,
        _ if position.has_cages() => 0,
        size => size - 1,
    }
}

/// The digits that are written by hand.
fn by_hand(seen: &Seen, position: &Variant) -> Spots {
    let last = position.shape.size - 1;
    let opposite = |cell: Spot| Spot::at(last - cell.row(), last - cell.column());
    let filled = position.values.filled();
    let printed: Spots = filled.iter().filter(|&cell| seen.at(cell).written < 0.0).collect();

    // Most published puzzles look the same after a half turn. If this one nearly does, each cell is
    // evidence about the one opposite.
    let paired = printed.iter().filter(|&cell| printed.contains(opposite(cell))).count();
    let is_symmetric = paired > position.size() && 5 * paired >= 4 * printed.len();
    let odds = |cell: Spot| {
        let evidence = match seen.at(opposite(cell)).written {
            _ if !is_symmetric => 0.0,
            other if filled.contains(opposite(cell)) => other.clamp(-UNSURE, UNSURE),
            _ => UNSURE / 2.0,
        };
        seen.at(cell).written + evidence
    };

    let written: Spots = filled.iter().filter(|&cell| odds(cell) > 0.0).collect();
    // A few digits that only lean toward handwriting are smudged print.
    if written.iter().all(|cell| odds(cell) < UNSURE) && written.len() <= 3 {
        return Spots::EMPTY;
    }

    // Where the print is no proper puzzle, the likeliest cell that makes it one has been misjudged.
    let leaves_a_puzzle = |&written: &Spots| is_proper(position, position.values.without(written));
    let mut unsure: Vec<Spot> = filled.iter().filter(|&cell| odds(cell).abs() < UNSURE).collect();
    unsure.order_by(|&one, &other| odds(one).abs().total_cmp(&odds(other).abs()));
    let flipped = unsure.into_iter().map(|cell| {
        let only = Spots::from_iter([cell]);
        if written.contains(cell) { written - only } else { written | only }
    });
    [written].into_iter().chain(flipped).find(leaves_a_puzzle).unwrap_or(written)
}

/// How a cell is drawn.
struct Style {
    ink: Colour,
    paper: Colour,
    /// The width of the digit's strokes, in cells.
    weight: f32,
}

impl Style {
    /// The style of the middle of a cell, whose width is this `share` of the cell's.
    fn of(seen: &Seen, cell: Spot, is_filled: bool, share: f32, page: &Page) -> Self {
        /// The samples across the middle.
        const SIDE: usize = 40;
        let quad = seen.mesh.cell(cell);
        let pixel = |index: usize| {
            let place = |step: usize| 0.5 + share * ((step as f32 + 0.5) / SIDE as f32 - 0.5);
            page.pixel(within(&quad, point(place(index % SIDE), place(index / SIDE))))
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
        let weight = 2.0 * cover.iter().sum::<f32>() / outline.max(1.0) * share / SIDE as f32;
        Self { ink, paper: paper.map(f32::from), weight }
    }

    /// How far the ink stands out from the paper, in the channel in which it does so least.
    fn strength(&self) -> f32 {
        (0..3).map(|at| (self.ink[at] - self.paper[at]).abs()).fold(255.0, f32::min)
    }

    /// How far the ink is from grey.
    fn vividness(&self) -> f32 {
        distance(self.ink, [self.ink[1], self.ink[2], self.ink[0]])
    }
}

/// The entries of a grid on a screen. Apps set them apart by the ink, the weight or the paper, and a
/// division is believed only if the digits on one side of it make a proper puzzle.
fn by_style(seen: &Seen, position: &Variant, page: &Page) -> Spots {
    /// Givens are black, grey or nearly so. Ink that is this far from grey is a player's.
    const VIVID: f32 = 70.0;
    let filled = position.values.filled();
    // A cage's outline and its sum must be left out of a digit's style.
    let share = if position.has_cages() { 0.5 } else { 0.8 };
    let styles: Vec<Style> = seen
        .mesh
        .spots()
        .map(|cell| Style::of(seen, cell, filled.contains(cell), share, page))
        .collect();
    let style = |cell: Spot| &styles[seen.mesh.place_of(cell)];
    let mean = |cells: &Spots, measure: fn(&Style) -> f32| {
        cells.iter().map(|cell| measure(style(cell))).sum::<f32>() / cells.len() as f32
    };
    let ranked = |mut groups: Vec<Spots>, measure: fn(&Style) -> f32| {
        groups.order_by(|one, other| mean(other, measure).total_cmp(&mean(one, measure)));
        groups
    };

    // Givens are the plainest and strongest ink, the darkest paper, or the heaviest strokes.
    let by_ink = groups(filled, |a, b| distance(style(a).ink, style(b).ink) < 28.0);
    let by_weight = groups(filled, |a, b| (style(a).weight / style(b).weight).ln().abs() < 0.13);
    let mut by_paper =
        groups(seen.mesh.spots().collect(), |a, b| distance(style(a).paper, style(b).paper) < 6.0);
    // A paper that blank cells have too is a highlight, and one that fills a box is decoration.
    let fills_a_box = |group: Spots| {
        position.shape.regions.iter().any(|region| region.iter().all(|&cell| group.contains(cell)))
    };
    by_paper.retain(|&group| (group - filled).is_empty() && !fills_a_box(group));

    let leaves_a_puzzle = |&entries: &Spots| {
        filled.len() - entries.len() >= fewest_givens(position)
            && is_proper(position, position.values.without(entries))
    };
    if position.has_cages() {
        // Cages alone may make a proper puzzle, and then any digits do. So only a plain difference counts.
        let vivid: Spots = filled.iter().filter(|&cell| style(cell).vividness() > VIVID).collect();
        let paler = filled - ranked(by_ink, Style::strength).first().copied().unwrap_or_default();
        return [vivid, Spots::EMPTY, paler, filled]
            .into_iter()
            .find(leaves_a_puzzle)
            .unwrap_or_default();
    }

    for groups in [
        ranked(by_ink, Style::strength),
        ranked(by_paper, |style| -style.paper[1]),
        ranked(by_weight, |style| style.weight),
    ] {
        // A given under the cursor or a highlight may have a style of its own.
        let small = || groups.iter().copied().filter(|other| other.len() <= position.size());
        for &first in groups.iter().filter(|group| group.len() + 4 >= fewest_givens(position)) {
            let divisions =
                [Spots::EMPTY].into_iter().chain(small()).map(|other| filled - first - other);
            if let Some(entries) =
                divisions.filter(|entries| !entries.is_empty()).find(leaves_a_puzzle)
            {
                return entries;
            }
        }
    }

    Spots::EMPTY
}

/// The cells in groups, where two that are alike are in the same one.
fn groups(mut cells: Spots, are_alike: impl Fn(Spot, Spot) -> bool) -> Vec<Spots> {
    let mut groups = Vec::new();
    while !cells.is_empty() {
        let mut group = Spots::EMPTY;
        let mut newest: Spots = cells.iter().take(1).collect();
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
