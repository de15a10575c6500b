//! A matrix of bits, for working on a whole row at a time.

#[derive(Clone, PartialEq, Eq)]
pub struct BitMatrix {
    words: Vec<u64>,
    /// Words in a row.
    width: usize,
}

impl BitMatrix {
    pub fn new(rows: usize, columns: usize) -> Self {
        let width = columns.div_ceil(64);
        Self { words: vec![0; rows * width], width }
    }

    pub fn identity(size: usize) -> Self {
        let mut matrix = Self::new(size, size);
        (0..size).for_each(|place| matrix.set(place, place));
        matrix
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        self.words[row * self.width + column / 64] >> (column % 64) & 1 != 0
    }

    pub fn set(&mut self, row: usize, column: usize) {
        self.words[row * self.width + column / 64] |= 1 << (column % 64);
    }

    /// Sets in `row` each bit that is set in a row of `other`.
    pub fn merge(&mut self, row: usize, other: &Self, other_row: usize) {
        for (word, other) in self.words[row * self.width..].iter_mut().zip(other.words(other_row)) {
            *word |= other;
        }
    }

    /// Clears in `row` each bit that a row of `known` has, and adds the rest to that.
    pub fn keep_new(&mut self, row: usize, known: &mut Self, known_row: usize) {
        let own = &mut self.words[row * self.width..][..self.width];
        for (word, known) in own.iter_mut().zip(&mut known.words[known_row * self.width..]) {
            *word &= !*known;
            *known |= *word;
        }
    }

    /// The columns that are set both in `row` and in a row of `other`.
    pub fn shared(&self, row: usize, other: &Self, other_row: usize) -> impl Iterator<Item = usize> {
        columns(self.words(row).iter().zip(other.words(other_row)).map(|(own, other)| own & other))
    }

    /// The columns that are set in a row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = usize> {
        columns(self.words(row).iter().copied())
    }

    /// The columns of a row that are set here and in `now`, but not in `before`.
    pub fn common(&self, row: usize, now: &Self, before: &Self) -> impl Iterator<Item = usize> {
        let gained = now.words(row).iter().zip(before.words(row)).map(|(now, before)| now & !before);
        columns(self.words(row).iter().zip(gained).map(|(own, gained)| own & gained))
    }

    fn words(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }
}

fn columns(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    let (mut word, mut end) = (0_u64, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            (word, end) = (words.next()?, end + 64);
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(end - 64 + bit)
    })
}
