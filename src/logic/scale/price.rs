//! What a step costs on the scale, by its shape.

use super::ladder::LADDER;
use crate::logic::find::chain::Links;
use crate::logic::find::found::Shape;
use crate::logic::{Difficulty, Technique};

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
            // An open chain implies two more candidates than a loop: its victim, first true and
            // then false.
            Difficulty(tenths).with_length(2 * strong_links + if is_loop { 0 } else { 2 })
        }
        Shape::Forcing { links } => base.with_length(links),
    }
}

/// Whether a puzzle can have this rating, with this as its hardest technique.
pub fn can_cost(technique: Technique, difficulty: Difficulty) -> bool {
    use Technique::*;
    let mut rungs = LADDER
        .iter()
        .filter(|rung| rung.techniques.contains(&technique))
        .map(|rung| rung.difficulty);
    let tenths = difficulty.0;
    match technique {
        Skyscraper => matches!(tenths, 40 | 43),
        TwoStringKite => matches!(tenths, 41 | 43),
        TurbotFish => tenths == 41,
        EmptyRectangle => tenths == 43,
        XyzWing => tenths == 44,
        UniqueRectangle => matches!(tenths, 45..=48),
        UniqueLoop => matches!(tenths, 46..=53),
        Bug => matches!(tenths, 56..=60),
        AlsWing => matches!(tenths, 55 | 56 | 62..=64 | 66 | 75),
        WWing => matches!(tenths, 70 | 71),
        // Length adds a tenth for each half as many links again, and no position has room for a
        // chain that adds more.
        XChain | XyChain | Aic | Nishio | CellForcingChain | RegionForcingChain
        | DynamicForcingChain => rungs.any(|least| (least..=least.plus(14)).contains(&difficulty)),
        NestedForcingChain => rungs.any(|least| least <= difficulty),
        _ => rungs.any(|own| own == difficulty),
    }
}
