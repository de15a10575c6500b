//! The search for the least arrangement, a row at a time.
//!
//! Only the arrangements that tie for the least rows so far are kept. Columns that have been blank
//! in all those rows cannot be told apart yet, so they stay *loose* at the front of their stack,
//! and one draft stands for all their orders. The same goes for stacks.
//!
//! ```text
//!   . . . | . . 1 | . 2 3      after this row, stack 1 is loose, and so are
//!   ~ ~ ~   ~ ~     ~          the columns marked ~
//! ```

use super::Disguise;
use crate::grid::Digits;

/// Small numbers side by side in four bits each. As a row, with its first cell highest, it compares
/// as a line does.
type Nibbles = u64;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// With more drafts than this, the grid has symmetries, and merging those with the same future
/// saves work.
const CROWD: usize = 256;

/// For three things of which the first few are loose, and a bit for each that is not blank: the
/// orders worth trying. Those move only loose things, and keep the blank ones first and in order.
static WORTH_TRYING: [[u8; 8]; 4] = {
    let mut table = [[0; 8]; 4];
    let mut case = 0;
    while case < 4 * 8 * 6 {
        let (loose, filled, order) = (case / 48, case / 6 % 8, case % 6);
        let (mut thing, mut blanks, mut is_worth_it) = (0, 0, true);
        while thing < 3 {
            if thing >= loose {
                is_worth_it &= ORDERS[order][thing] == thing;
            } else if filled >> thing & 1 == 0 {
                is_worth_it &= ORDERS[order][blanks] == thing;
                blanks += 1;
            }
            thing += 1;
        }
        table[loose][filled] |= (is_worth_it as u8) << order;
        case += 1;
    }
    table
};

/// Some of the six orders, a bit for each.
#[derive(Clone, Copy)]
struct Orders(u8);

impl Iterator for Orders {
    type Item = [usize; 3];

    fn next(&mut self) -> Option<[usize; 3]> {
        let order = *ORDERS.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(order)
    }
}

/// What a row makes of one stack.
#[derive(Clone, Copy)]
struct Slice {
    columns: [u8; 3],
    values: [u8; 3],
    filled: u8,
    orders: Orders,
    /// The columns that stay loose.
    loose: u8,
}

impl Slice {
    #[inline(always)]
    fn new(Stack { columns, loose }: Stack, cells: &[u8; 9]) -> Self {
        let value = |place: usize| cells[usize::from(columns[place])];
        let values = [value(0), value(1), value(2)];
        let filled = bits([values[0] != 0, values[1] != 0, values[2] != 0]);
        let orders = Orders(WORTH_TRYING[usize::from(loose)][usize::from(filled)]);
        let still_blank = !filled & ((1 << loose) - 1);
        Self {
            columns,
            values,
            filled,
            orders,
            loose: (still_blank & 1) + (still_blank >> 1 & 1) + (still_blank >> 2),
        }
    }

    /// The stack in one order, with the labels and the row's `text` after it.
    #[inline(always)]
    fn arrange(
        &self,
        [a, b, c]: [usize; 3],
        mut labels: Labels,
        mut text: Nibbles,
    ) -> (Stack, Labels, Nibbles) {
        for place in [a, b, c] {
            text = text << 4 | labels.label(self.values[place]);
        }
        (
            Stack {
                columns: [self.columns[a], self.columns[b], self.columns[c]],
                loose: self.loose,
            },
            labels,
            text,
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(4))]
struct Stack {
    columns: [u8; 3],
    loose: u8,
}

/// New labels for digits, given out in the order in which the digits are met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Labels {
    of_digit: Nibbles,
    count: u64,
}

impl Labels {
    fn label(&mut self, value: u8) -> u64 {
        // No branch, since whether a digit is new is a coin toss.
        let known = self.of_digit >> (4 * value) & 15;
        let is_new = u64::from(value != 0) & u64::from(known == 0);
        self.count += is_new;
        let fresh = is_new.wrapping_neg() & self.count;
        self.of_digit |= fresh << (4 * value);
        known | fresh
    }
}

/// An arrangement of the first few rows.
#[derive(Clone, Copy)]
struct Draft {
    is_transposed: bool,
    /// The rows so far, the latest lowest, and a bit for each of them.
    rows: Nibbles,
    used: u16,
    stacks: [Stack; 3],
    labels: Labels,
}

impl Draft {
    /// A bit for each row that may come next: the rest of a band, or else any of another.
    fn next_rows(&self) -> u16 {
        let latest_band = 0o7 << ((self.rows & 15) / 3 * 3);
        let rest = latest_band & !self.used;
        if self.used != 0 && rest != 0 { rest } else { 0o777 & !self.used }
    }
}

/// The drafts one row longer that tie for the least such row.
struct Round {
    least: Nibbles,
    drafts: Vec<Draft>,
}

impl Round {
    fn add_row(&mut self, draft: &Draft, row: usize, cells: &[u8; 9]) {
        let slice = |place: usize| Slice::new(draft.stacks[place], cells);
        // Loose stacks come first, and one alone has nowhere to go.
        if draft.stacks[1].loose < 3 {
            return self.add_stacks(draft, row, slice(0), || [slice(1), slice(2)]);
        }
        let slices = [slice(0), slice(1), slice(2)];
        let loose = if draft.stacks[2].loose == 3 { 3 } else { 2 };
        let filled = bits([slices[0].filled != 0, slices[1].filled != 0, slices[2].filled != 0]);
        for [a, b, c] in Orders(WORTH_TRYING[loose][usize::from(filled)]) {
            self.add_stacks(draft, row, slices[a], || [slices[b], slices[c]]);
        }
    }

    /// Most rows lose in their first stack, so the `rest` is looked at only after that.
    #[inline(always)]
    fn add_stacks(
        &mut self,
        draft: &Draft,
        row: usize,
        left: Slice,
        rest: impl Fn() -> [Slice; 2],
    ) {
        for order in left.orders {
            let (first, labels, text) = left.arrange(order, draft.labels, 0);
            if text > self.least >> 24 {
                continue;
            }
            let [middle, right] = rest();
            for order in middle.orders {
                let (second, labels, text) = middle.arrange(order, labels, text);
                if text > self.least >> 12 {
                    continue;
                }
                for order in right.orders {
                    let (third, labels, text) = right.arrange(order, labels, text);
                    self.offer(
                        text,
                        row,
                        Draft { stacks: [first, second, third], labels, ..*draft },
                    );
                }
            }
        }
    }

    /// Adds a row to a draft that has no choice of columns left, as most have after a few rows.
    #[inline(always)]
    fn add_settled_row(&mut self, draft: &Draft, row: usize, cells: &[u8; 9]) {
        let (mut labels, mut text) = (draft.labels, 0);
        for stack in &draft.stacks {
            for column in stack.columns {
                text = text << 4 | labels.label(cells[usize::from(column)]);
            }
        }
        self.offer(text, row, Draft { labels, ..*draft });
    }

    #[inline(always)]
    fn offer(&mut self, text: Nibbles, row: usize, draft: Draft) {
        if text < self.least {
            self.least = text;
            self.drafts.clear();
        }
        if text == self.least {
            self.drafts.push(Draft {
                rows: draft.rows << 4 | row as u64,
                used: draft.used | 1 << row,
                ..draft
            });
        }
    }
}

fn bits([one, two, four]: [bool; 3]) -> u8 {
    u8::from(one) | u8::from(two) << 1 | u8::from(four) << 2
}

/// A row's numbers of digits in each stack, least first. Of rows that repeat no digit, the least of
/// these comes first.
fn weight(cells: &[u8; 9]) -> u8 {
    let count =
        |first: usize| cells[first..][..3].iter().map(|&value| u8::from(value != 0)).sum::<u8>();
    let (a, b, c) = (count(0), count(3), count(6));
    let (least, most) = (a.min(b).min(c), a.max(b).max(c));
    least << 4 | (a + b + c - least - most) << 2 | most
}

fn repeats_a_digit(cells: &[u8; 9]) -> bool {
    // Adding a bit twice carries, and so differs from setting it.
    let bits = cells.iter().map(|value| 1_u16 << value & !1);
    bits.clone().sum::<u16>() != bits.fold(0, |all, bit| all | bit)
}

pub fn find(digits: &Digits) -> Disguise {
    let values = digits.values();
    let rows = std::array::from_fn(|row| std::array::from_fn(|column| values[9 * row + column]));
    let columns = std::array::from_fn(|column| std::array::from_fn(|row| values[9 * row + column]));
    let grids: [[[u8; 9]; 9]; 2] = [rows, columns];

    let stacks = [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], loose: 3 });
    let start = Draft {
        is_transposed: false,
        rows: 0,
        used: 0,
        stacks,
        labels: Labels { of_digit: 0, count: 0 },
    };
    let mut round = Round { least: Nibbles::MAX, drafts: Vec::with_capacity(16) };
    let lightest = grids.as_flattened().iter().map(weight).min();
    for (line, cells) in grids.as_flattened().iter().enumerate() {
        if Some(weight(cells)) == lightest || repeats_a_digit(cells) {
            round.add_row(&Draft { is_transposed: line >= 9, ..start }, line % 9, cells);
        }
    }

    let mut drafts = Vec::with_capacity(16);
    for length in 1..9 {
        std::mem::swap(&mut drafts, &mut round.drafts);
        round.least = Nibbles::MAX;
        if length > 1 && drafts.len() > CROWD {
            let future =
                |draft: &Draft| (draft.is_transposed, draft.used, draft.stacks, draft.labels);
            drafts.sort_by_key(future);
            drafts.dedup_by_key(|draft| future(draft));
        }
        for draft in &drafts {
            let (mut rows, is_settled) =
                (draft.next_rows(), draft.stacks.iter().all(|stack| stack.loose <= 1));
            while rows != 0 {
                let row = rows.trailing_zeros() as usize;
                rows &= rows - 1;
                let cells = &grids[usize::from(draft.is_transposed)][row];
                if is_settled {
                    round.add_settled_row(draft, row, cells)
                } else {
                    round.add_row(draft, row, cells)
                }
            }
        }
    }

    let Draft { is_transposed, rows, stacks, mut labels, .. } = round.drafts[0];
    Disguise {
        is_transposed,
        rows: std::array::from_fn(|row| (rows >> (4 * (8 - row)) & 15) as u8),
        columns: std::array::from_fn(|column| stacks[column / 3].columns[column % 3]),
        labels: std::array::from_fn(|value| labels.label(value as u8) as u8),
    }
}
