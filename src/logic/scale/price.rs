//! What a step costs on the scale, by its shape.

use crate::logic::Difficulty;
use crate::logic::find::chain::Links;
use crate::logic::find::found::Shape;

/// `base` is the least that the step's rung costs.
pub fn price(base: Difficulty, shape: Shape) -> Difficulty {
    // A naked subset with the extras adds a tenth for each of its first three cells.
    let with_subset = |tenths: u8, subset: usize| Difficulty(tenths).plus(subset.min(3));
    match shape {
        Shape::Plain => base,
        Shape::Wing { cells, widest } => Difficulty(match (cells, widest) {
            (3, 2) => 42,
            (3, _) => 44,
            (4, 3) => 56,
            (4, _) => 55,
            (5, 3) => 64,
            (5, 5) => 62,
            (5, _) => 63,
            (6, _) => 66,
            _ => 75,
        }),
        Shape::Deadly { cells: 4, subset, .. } => with_subset(45, subset),
        Shape::Deadly { cells: 6, subset, .. } => with_subset(46, subset),
        Shape::Deadly { cells: 8, subset, .. } => with_subset(47, subset),
        Shape::Deadly { subset, .. } => with_subset(50, subset),
        Shape::Grave { roof: 1, .. } => Difficulty(56),
        Shape::Grave { subset, .. } => with_subset(57, subset),
        Shape::Chain { kinds: Links::Grouped, strong_links, is_parallel, is_grouped, .. } => {
            let surcharge = if is_grouped { 3 } else { usize::from(!is_parallel) };
            Difficulty([40, 54, 58][strong_links.clamp(2, 4) - 2]).plus(surcharge)
        }
        Shape::Chain { kinds, strong_links, is_loop, .. } => {
            let tenths = match (kinds, is_loop) {
                (Links::Houses | Links::Cells, true) => 65,
                (Links::Houses, false) => 66,
                _ => 70,
            };
            // An open chain implies two more candidates than a loop: its victim, first true and then false.
            Difficulty(tenths).with_length(2 * strong_links + if is_loop { 0 } else { 2 })
        }
        Shape::Forcing { links } => base.with_length(links),
    }
}
