//! The finders that teaching uses, by tier. A technique that is not on the scale takes the price of
//! its nearest kin.

use crate::logic::Technique::*;
use crate::logic::find::chain::{self, Links};
use crate::logic::find::found::Rung;
use crate::logic::find::one_digit::coloring;
use crate::logic::find::one_digit::finned;
use crate::logic::find::sets::blossom;
use crate::logic::find::sets::sue_de_coq;
use crate::logic::find::tridagon;
use crate::logic::find::unique;

use crate::logic::scale::ladder::{COSTLY, LADDER, rung};

/// A chain of more strong links than this is harder to follow than a forcing chain.
const LONGEST_CHAIN: usize = 12;

static OFF_THE_SCALE: [Rung; 13] = [
    rung(45, &[UniqueRectangle, HiddenRectangle, AvoidableRectangle], unique::rectangles),
    rung(43, &[FinnedXWing], |at, found| finned::find(at, found, 2)),
    rung(57, &[FinnedSwordfish], |at, found| finned::find(at, found, 3)),
    rung(61, &[FinnedJellyfish], |at, found| finned::find(at, found, 4)),
    rung(70, &[RemotePair], chain::remote_pairs),
    rung(55, &[SimpleColoring], coloring::simple),
    rung(58, &[MultiColoring], coloring::multiple),
    rung(56, &[SueDeCoq], sue_de_coq::find),
    rung(40, &[Aic, GroupedAic], |at, found| {
        chain::shortest(at, found, Links::AnyGrouped, LONGEST_CHAIN)
    }),
    rung(70, &[AlsXz, AlsXyWing], |at, found| {
        chain::shortest(at, found, Links::Sets, if found.tier < 5 { 2 } else { 3 })
    }),
    rung(40, &[AlsChain], |at, found| chain::shortest(at, found, Links::All, LONGEST_CHAIN)),
    rung(80, &[DeathBlossom], blossom::find),
    rung(56, &[Tridagon], tridagon::find),
];

/// The one search for W-wings alone: on the scale they are found among all other chains.
static W_WING: Rung = rung(70, &[WWing], |at, found| chain::every(at, found, Links::Any, 3..=3));

/// A search for XY-chains alone, so that none is shown as sets for want of its own name.
static XY_CHAIN: Rung =
    rung(65, &[XyChain], |at, found| chain::shortest(at, found, Links::Cells, LONGEST_CHAIN));

pub fn off_the_scale() -> impl Iterator<Item = &'static Rung> {
    OFF_THE_SCALE.iter()
}

/// The finders of one tier, short of the costly ones.
pub fn of_tier(tier: u8) -> impl Iterator<Item = &'static Rung> {
    // One search from `OFF_THE_SCALE` finds the long chains of all these names.
    let is_replaced = |rung: &Rung| matches!(rung.techniques[0], XChain | XyChain | Aic);
    let is_plain = |rung: &Rung| rung.techniques[0].plain() == rung.techniques[0];
    let on_the_scale = LADDER
        .iter()
        .filter(move |rung| rung.difficulty < COSTLY && is_plain(rung) && !is_replaced(rung));
    on_the_scale
        .chain([&W_WING, &XY_CHAIN])
        .chain(off_the_scale())
        .filter(move |rung| rung.techniques[0].tier() == tier)
}

/// The basics that are quick enough to try after every step that the planner weighs.
pub fn quick_basics() -> impl Iterator<Item = &'static Rung> {
    LADDER
        .iter()
        .filter(|rung| matches!(rung.techniques[0], Pointing | Claiming | NakedPair | HiddenPair))
}

pub fn singles() -> impl Iterator<Item = &'static Rung> {
    LADDER.iter().filter(|rung| rung.techniques[0].is_single())
}

pub fn direct() -> impl Iterator<Item = &'static Rung> {
    LADDER.iter().filter(|rung| rung.techniques[0].plain() != rung.techniques[0])
}
