//! The scale's techniques, easiest first.

use super::price::price;
use crate::grid::HouseKind::{Box, Column, Row};
use crate::logic::Difficulty;
use crate::logic::Technique::{self, *};
use crate::logic::find::basic::locked;
use crate::logic::find::basic::singles;
use crate::logic::find::basic::subsets::{self, View};
use crate::logic::find::chain::{self, Links};
use crate::logic::find::forcing::{self, Argument, Rules};
use crate::logic::find::found::{Found, Rung};
use crate::logic::find::sets::exclusion;
use crate::logic::find::sets::wings;
use crate::logic::find::unique;

use crate::logic::position::Position;

pub const fn rung(
    tenths: u8,
    techniques: &'static [Technique],
    find: fn(&Position, &mut Found),
) -> Rung {
    Rung { difficulty: Difficulty(tenths), techniques, find, price }
}

/// Whether a rung is climbed only if those before it find nothing, however hard.
pub fn is_last_resort(rung: &Rung) -> bool {
    rung.difficulty == Difficulty(75) && rung.techniques != [Nishio]
}

/// The difficulty of the hardest plain form of a direct step: a hidden triple.
pub const ALL_PLAIN_FORMS: Difficulty = Difficulty(40);

const POINTING: Rung = rung(26, &[Pointing], |at, found| locked::plain(at, found, &[Box]));
const CLAIMING: Rung = rung(28, &[Claiming], |at, found| locked::plain(at, found, &[Row, Column]));
const NAKED_PAIR: Rung =
    rung(30, &[NakedPair], |at, found| subsets::plain(at, found, View::Naked, 2));
const X_WING: Rung = rung(32, &[XWing], |at, found| subsets::plain(at, found, View::Fish, 2));
const HIDDEN_PAIR: Rung =
    rung(34, &[HiddenPair], |at, found| subsets::plain(at, found, View::Hidden, 2));

/// From this difficulty up, a rung is costly, and is climbed only if all below it find nothing.
pub const COSTLY: Difficulty = Difficulty(90);

pub static LADDER: [Rung; 41] = [
    rung(10, &[FullHouse], singles::full_house),
    rung(12, &[HiddenSingle], |at, found| singles::hidden(at, found, &[Box])),
    rung(15, &[HiddenSingle], |at, found| singles::hidden(at, found, &[Row, Column])),
    rung(17, &[DirectPointing], |at, found| locked::direct(at, found, &[Box])),
    rung(19, &[DirectClaiming], |at, found| locked::direct(at, found, &[Row, Column])),
    rung(20, &[DirectHiddenPair], |at, found| subsets::direct(at, found, 2)),
    rung(23, &[NakedSingle], singles::naked),
    rung(25, &[DirectHiddenTriple], |at, found| subsets::direct(at, found, 3)),
    POINTING,
    CLAIMING,
    NAKED_PAIR,
    X_WING,
    HIDDEN_PAIR,
    rung(36, &[NakedTriple], |at, found| subsets::plain(at, found, View::Naked, 3)),
    rung(38, &[Swordfish], |at, found| subsets::plain(at, found, View::Fish, 3)),
    rung(40, &[HiddenTriple], |at, found| subsets::plain(at, found, View::Hidden, 3)),
    rung(40, &[Skyscraper, TwoStringKite, TurbotFish, EmptyRectangle], |at, found| {
        chain::every(at, found, Links::Grouped, 2..=2)
    }),
    rung(42, &[XyWing, XyzWing], |at, found| wings::find(at, found, 3)),
    rung(45, &[UniqueRectangle, UniqueLoop], unique::loops),
    rung(50, &[NakedQuad], |at, found| subsets::plain(at, found, View::Naked, 4)),
    rung(52, &[Jellyfish], |at, found| subsets::plain(at, found, View::Fish, 4)),
    rung(54, &[HiddenQuad], |at, found| subsets::plain(at, found, View::Hidden, 4)),
    rung(54, &[XChain], |at, found| chain::every(at, found, Links::Grouped, 3..=3)),
    rung(55, &[AlsWing], |at, found| wings::find(at, found, 4)),
    rung(56, &[Bug], unique::bug),
    rung(58, &[XChain], |at, found| chain::every(at, found, Links::Grouped, 4..=4)),
    rung(62, &[AlsWing], |at, found| wings::find(at, found, 5)),
    rung(62, &[AlignedPairExclusion], exclusion::pairs),
    rung(65, &[XChain], |at, found| chain::every(at, found, Links::Houses, 5..=usize::MAX)),
    rung(65, &[XyChain], |at, found| chain::every(at, found, Links::Cells, 2..=usize::MAX)),
    rung(66, &[AlsWing], |at, found| wings::find(at, found, 6)),
    rung(70, &[Aic, WWing, XyChain], |at, found| {
        chain::every(at, found, Links::Any, 2..=usize::MAX)
    }),
    rung(75, &[AlsWing], |at, found| wings::find(at, found, 7)),
    rung(75, &[AlignedTripleExclusion], exclusion::triples),
    rung(75, &[Nishio], |at, found| {
        forcing::find(
            at,
            found,
            &Rules { one_digit: true, argument: Argument::Contradiction, ..DYNAMIC },
        )
    }),
    rung(80, &[CellForcingChain, RegionForcingChain], |at, found| forcing::find(at, found, &CASES)),
    rung(85, &[DynamicForcingChain], |at, found| forcing::find(at, found, &DYNAMIC)),
    rung(90, &[DynamicForcingChain], |at, found| with_inner(at, found, 5)),
    rung(95, &[NestedForcingChain], |at, found| with_inner(at, found, 6)),
    rung(100, &[NestedForcingChain], |at, found| with_inner(at, found, 7)),
    rung(105, &[NestedForcingChain], |at, found| with_inner(at, found, 8)),
];

const DYNAMIC: Rules =
    Rules { dynamic: true, one_digit: false, argument: Argument::Either, places: true, inner: &[] };
const CASES: Rules = Rules { dynamic: false, argument: Argument::Cases, ..DYNAMIC };

/// What a forcing chain may use inside it, weakest first. Inner steps only eliminate.
static INNER: [Rung; 8] = [
    POINTING,
    CLAIMING,
    NAKED_PAIR,
    X_WING,
    HIDDEN_PAIR,
    rung(70, &[Aic], |at, found| {
        forcing::find(
            at,
            found,
            &Rules { argument: Argument::Contradiction, places: false, ..CASES },
        )
    }),
    rung(80, &[CellForcingChain, RegionForcingChain], |at, found| {
        forcing::find(at, found, &Rules { places: false, ..CASES })
    }),
    rung(85, &[DynamicForcingChain], |at, found| {
        forcing::find(at, found, &Rules { places: false, ..DYNAMIC })
    }),
];

/// Dynamic forcing chains that may use the first few rungs of `INNER`.
fn with_inner(position: &Position, found: &mut Found, rungs: usize) {
    forcing::find(position, found, &Rules { places: false, inner: &INNER[..rungs], ..DYNAMIC });
}
