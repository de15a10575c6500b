//! Finned fish: a fish but for some extra candidates in one box, the fins.
//!
//! Either a fin is true or the fish is, so whatever the fish would remove and sees every fin goes.

use crate::grid::{CellSet, Digit, House, HouseKind};
use crate::logic::constraint::slots;
use crate::logic::find::found::Found;
use crate::logic::position::Position;
use crate::logic::{Constraint, Proof};

/// Finds the finned fish of `size` lines.
pub fn find(position: &Position, found: &mut Found, size: u32) {
    for digit in Digit::all() {
        for (base, cover) in
            [(HouseKind::Row, HouseKind::Column), (HouseKind::Column, HouseKind::Row)]
        {
            let open = std::array::from_fn(|line| {
                position.open(Constraint::House { house: House::at(base, line), digit })
            });
            // Beside its share of the cover, a line has at most three fins.
            let usable =
                (0..9).filter(|&line| (2..=size + 3).contains(&u16::count_ones(open[line])));
            let usable = usable.fold(0_u16, |lines, line| lines | 1 << line);
            let fish = Fish { position, digit, base, cover, open, size };
            for lines in subsets_of(usable).filter(|lines| lines.count_ones() == size) {
                fish.try_each_box(found, lines);
            }
        }
    }
}

fn subsets_of(mask: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(mask), move |subset| subset.checked_sub(1).map(|lower| lower & mask))
}

struct Fish<'a> {
    position: &'a Position,
    digit: Digit,
    base: HouseKind,
    cover: HouseKind,
    /// For each base line, a bit for each crossing line in which it has the digit.
    open: [u16; 9],
    size: u32,
}

impl Fish<'_> {
    fn try_each_box(&self, found: &mut Found, lines: u16) {
        let crossed =
            |lines: u16| slots(lines).fold(0, |crossing, line| crossing | self.open[line]);
        let all = crossed(lines);
        if !(self.size + 1..=self.size + 2).contains(&all.count_ones()) {
            return;
        }
        const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];
        for (band, stack) in THIRDS.into_iter().flat_map(|band| THIRDS.map(|stack| (band, stack))) {
            let needed = crossed(lines & !band) | all & !stack;
            for spare in subsets_of(all & !needed) {
                let crossing = needed | spare;
                if crossing.count_ones() == self.size
                    && slots(lines).all(|line| self.open[line] & crossing != 0)
                {
                    self.report(found, lines, crossing);
                }
            }
        }
    }

    fn report(&self, found: &mut Found, lines: u16, crossing: u16) {
        let houses = |kind, mask| slots(mask).map(move |line| House::at(kind, line));
        let cells = |kind, mask| {
            houses(kind, mask).map(House::cells).collect::<CellSet>()
                & self.position.places(self.digit)
        };
        let (base, cover) = (cells(self.base, lines), cells(self.cover, crossing));
        let fins = base - cover;
        let constraints = |kind, mask| {
            houses(kind, mask).map(|house| Constraint::House { house, digit: self.digit }).collect()
        };
        found.eliminate(
            self.position.candidates_in((cover - base) & fins.common_peers(), self.digit),
            || Proof::Cover {
                base: constraints(self.base, lines),
                cover: constraints(self.cover, crossing),
                single: None,
                fins: self.position.candidates_in(fins, self.digit).collect(),
            },
        );
    }
}
