//! How each mechanism rules candidates out. Each is sound on any candidates, and exact when its
//! cells are all settled. The search and the teacher share them.

use super::state::{Conflict, Outcome, State};
use crate::variant::automaton::Automaton;
use crate::variant::constraint::Table;
use crate::variant::spot::{Marks, Spot, Spots, digits, is_settled, mark};

/// The digits that a table allows beside any of these.
#[inline]
pub fn partners(table: &Table, marks: Marks) -> Marks {
    digits(marks).fold(0, |all, digit| all | table[usize::from(digit - 1) % 16])
}

/// Each of the `needed` digits has a place among the cells, and one with a single place is put there.
#[inline]
pub fn hidden_singles(state: &mut impl State, cells: &[Spot], needed: Marks) -> Outcome {
    let mut once = 0;
    let mut twice = 0;
    let mut settled = 0;
    for &spot in cells {
        let marks = state.get(spot);
        (once, twice) = (once | marks, twice | once & marks);
        settled |= if is_settled(marks) { marks } else { 0 };
    }

    if needed & !once != 0 {
        return Err(Conflict);
    }
    let alone = needed & !twice & !settled;
    for &spot in cells.iter().filter(|_| alone != 0) {
        match state.get(spot) & alone {
            0 => {}
            only if is_settled(only) => state.keep(spot, only)?,
            _ => return Err(Conflict),
        }
    }

    Ok(())
}

/// The cells that see every place that a digit has among some cells.
#[inline]
pub fn seeing_all(state: &impl State, cells: &[Spot], digit: u8) -> Spots {
    let places = cells.iter().filter(|&&spot| state.get(spot) & mark(digit) != 0);
    places.fold(Spots::EVERY, |seen, &spot| seen & *state.peers(spot))
}

/// Digits that must be among the cells leave any cell that sees all of their places.
#[inline]
pub fn point(state: &mut impl State, cells: &[Spot], needed: Marks) -> Outcome {
    if needed & !state.union(cells) != 0 {
        return Err(Conflict);
    }
    for digit in digits(needed) {
        for spot in seeing_all(state, cells, digit).iter() {
            state.keep(spot, !mark(digit))?;
        }
    }
    Ok(())
}

/// Two sets of cells hold the same digits.
#[inline]
pub fn same_digits(state: &mut impl State, one: &[Spot], other: &[Spot]) -> Outcome {
    let first = state.union(one);
    let second = state.union(other);
    if first != second {
        one.iter().chain(other).try_for_each(|&spot| state.keep(spot, first & second))?;
    }
    Ok(())
}

/// Sets of digits that are tried side by side, in loops that compile to one vector operation each.
const LANES: usize = 8;
type Lanes = [Marks; LANES];

#[inline(always)]
fn lanes(each: impl Fn(usize) -> Marks) -> Lanes {
    let mut lanes = [0; LANES];
    for (lane, marks) in lanes.iter_mut().enumerate() {
        *marks = each(lane);
    }
    lanes
}

/// Every bit if something is so, and otherwise none.
#[inline(always)]
const fn all_if(is_so: bool) -> Marks {
    (is_so as Marks).wrapping_neg()
}

/// What each of some different cells may hold if their digits are just the set in each lane, and
/// every bit in the lanes where they can be.
#[inline(always)]
fn within_sets<const N: usize>(
    candidates: &[Marks; N],
    count: usize,
    sets: Lanes,
) -> ([Lanes; N], Lanes) {
    let mut kept = [[0; LANES]; N];
    for (kept, marks) in kept.iter_mut().zip(&candidates[..count]) {
        *kept = lanes(|lane| marks & sets[lane]);
    }

    let mut faults = [0; LANES];
    // Two rounds of singles among the cells find nearly all that a full matching would.
    for _ in 0..2 {
        let [mut once, mut twice, mut settled] = [[0; LANES]; 3];
        for marks in &kept[..count] {
            let single = lanes(|lane| marks[lane] & all_if(is_settled(marks[lane])));
            faults = lanes(|lane| {
                faults[lane] | all_if(marks[lane] == 0) | settled[lane] & single[lane]
            });
            twice = lanes(|lane| twice[lane] | once[lane] & marks[lane]);
            once = lanes(|lane| once[lane] | marks[lane]);
            settled = lanes(|lane| settled[lane] | single[lane]);
        }
        faults = lanes(|lane| faults[lane] | once[lane] ^ sets[lane]);
        for marks in &mut kept[..count] {
            let alone = lanes(|lane| marks[lane] & !twice[lane]);
            faults = lanes(|lane| faults[lane] | alone[lane] & alone[lane].wrapping_sub(1));
            *marks = lanes(|lane| {
                let kept = all_if(is_settled(marks[lane])) | !settled[lane];
                alone[lane] | marks[lane] & kept & all_if(alone[lane] == 0)
            });
        }
    }

    (kept, lanes(|lane| all_if(faults[lane] == 0)))
}

/// Whether some different cells can hold just the digits of a set.
pub fn can_hold(candidates: &[Marks; 16], count: usize, set: Marks) -> bool {
    within_sets(candidates, count, [set; LANES]).1[0] != 0
}

/// The digits of some different cells are one of the `sets`. Returns the digits that every possible
/// set has, and that no cell holds yet.
#[inline]
pub fn sets(state: &mut impl State, cells: &[Spot], sets: &[Marks]) -> Result<Marks, Conflict> {
    match cells.len() {
        ..=4 => sets_of::<4>(state, cells, sets),
        5..=8 => sets_of::<8>(state, cells, sets),
        9..=16 => sets_of::<16>(state, cells, sets),
        _ => Err(Conflict),
    }
}

#[inline]
fn sets_of<const N: usize>(
    state: &mut impl State,
    cells: &[Spot],
    sets: &[Marks],
) -> Result<Marks, Conflict> {
    let mut open = [0; N];
    let mut spots = [cells[0]; N];
    let mut count = 0;
    let mut settled = 0;
    let mut possible = 0;
    for &spot in cells {
        let marks = state.get(spot);
        possible |= marks;
        if !is_settled(marks) {
            (open[count], spots[count], count) = (marks, spot, count + 1);
        } else if settled & marks == 0 {
            settled |= marks;
        } else {
            return Err(Conflict);
        }
    }

    let mut support = [0; N];
    let mut needed = !settled;
    let mut has_any = false;
    let mut fitting = sets.iter().filter(|&&set| set & !possible == 0 && settled & !set == 0);
    while let Some(&first) = fitting.next() {
        // Lanes that are left over try the first set again, which does no harm.
        let mut lanes = [first & !settled; LANES];
        for (lane, set) in lanes[1..].iter_mut().zip(&mut fitting) {
            *lane = set & !settled;
        }
        let (kept, is_possible) = within_sets(&open, count, lanes);
        for (support, kept) in support.iter_mut().zip(&kept[..count]) {
            *support |= (0..LANES).fold(0, |all, lane| all | kept[lane] & is_possible[lane]);
        }
        needed = (0..LANES).fold(needed, |all, lane| all & (lanes[lane] | !is_possible[lane]));
        has_any |= is_possible != [0; LANES];
        if needed == 0 && support == open {
            return Ok(0);
        }
    }

    if !has_any {
        return Err(Conflict);
    }
    (0..count).try_for_each(|place| state.keep(spots[place], support[place]))?;
    Ok(needed)
}

/// Keeps the digits that lie on some walk from the automaton's start to its end.
pub fn walk(state: &mut impl State, automaton: &Automaton, flags: &mut Vec<u8>) -> Outcome {
    const REACHED: u8 = 1;
    const LEADS_ON: u8 = 2;
    flags.clear();
    flags.resize(automaton.states, 0);
    flags[automaton.start.ok_or(Conflict)? as usize] = REACHED;
    for (&spot, layer) in automaton.cells.iter().zip(&automaton.layers) {
        let marks = state.get(spot);
        for edge in layer {
            flags[edge.to as usize] |=
                flags[edge.from as usize] & u8::from(edge.digits & marks != 0);
        }
    }

    flags[0] |= LEADS_ON;
    for (&spot, layer) in automaton.cells.iter().zip(&automaton.layers).rev() {
        let marks = state.get(spot);
        let mut support = 0;
        for edge in layer {
            if flags[edge.to as usize] > LEADS_ON
                && flags[edge.from as usize] != 0
                && edge.digits & marks != 0
            {
                flags[edge.from as usize] |= LEADS_ON;
                support |= edge.digits;
            }
        }
        state.keep(spot, support)?;
    }

    Ok(())
}
