//! A matrix of bits, for working on a whole row at a time.

/// Rows are made of whole chunks, so that a short row is merged with no loop and a long one with
/// vectors.
type Chunk = [u64; 4];
const CHUNK_BITS: usize = 256;

#[derive(Clone, PartialEq, Eq)]
pub struct BitMatrix {
    chunks: Vec<Chunk>,
    /// Chunks in a row.
    width: usize,
}

impl BitMatrix {
    pub fn new(rows: usize, columns: usize) -> Self {
        let width = columns.div_ceil(CHUNK_BITS);
        Self { chunks: vec![Chunk::default(); rows * width], width }
    }

    pub fn identity(size: usize) -> Self {
        let mut matrix = Self::new(size, size);
        for place in 0..size {
            matrix.set(place, place);
        }
        matrix
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        self.chunks[row * self.width + column / CHUNK_BITS][column / 64 % 4] >> (column % 64) & 1
            != 0
    }

    pub fn set(&mut self, row: usize, column: usize) {
        self.chunks[row * self.width + column / CHUNK_BITS][column / 64 % 4] |= 1 << (column % 64);
    }

    /// Sets in `row` each bit that is set in a row of `other`.
    #[inline]
    pub fn merge(&mut self, row: usize, other: &Self, other_row: usize) {
        self.merge_all(row, other, &[other_row]);
    }

    /// Adds several rows of `other` to one of its own.
    #[inline]
    pub fn merge_all(&mut self, row: usize, other: &Self, other_rows: &[usize]) {
        for (place, chunk) in self.chunks[row * self.width..][..self.width].iter_mut().enumerate() {
            let mut merged = *chunk;
            for row in other_rows {
                for (word, more) in merged.iter_mut().zip(&other.chunks[row * other.width + place])
                {
                    *word |= more;
                }
            }
            *chunk = merged;
        }
    }

    /// Clears in `row` each bit that a row of `known` has, and adds the rest to that.
    pub fn keep_new(&mut self, row: usize, known: &mut Self, known_row: usize) {
        let own = self.chunks[row * self.width..][..self.width].as_flattened_mut();
        for (word, known) in
            own.iter_mut().zip(known.chunks[known_row * self.width..].as_flattened_mut())
        {
            *word &= !*known;
            *known |= *word;
        }
    }

    /// The columns that are set both in `row` and in a row of `other`.
    pub fn shared(
        &self,
        row: usize,
        other: &Self,
        other_row: usize,
    ) -> impl Iterator<Item = usize> {
        columns(self.words(row).iter().zip(other.words(other_row)).map(|(own, other)| own & other))
    }

    /// The columns that are set in a row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = usize> {
        columns(self.words(row).iter().copied())
    }

    /// The columns of a row that are set here and in `now`, but not in `before`.
    pub fn common(&self, row: usize, now: &Self, before: &Self) -> impl Iterator<Item = usize> {
        let gained =
            now.words(row).iter().zip(before.words(row)).map(|(now, before)| now & !before);
        columns(self.words(row).iter().zip(gained).map(|(own, gained)| own & gained))
    }

    fn words(&self, row: usize) -> &[u64] {
        self.chunks[row * self.width..][..self.width].as_flattened()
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
