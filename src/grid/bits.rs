//! One bit for each cell, 64 cells to a word. Bit 0 of a word is its westmost cell.

use crate::simd::{Bytes, Simd, in_parallel, vectorized};

use super::{Number, Pos, Size};

/// A thread costs as much as packing about this many.
const FEWEST_CELLS_FOR_A_THREAD: usize = 1 << 21;

/// Rows start on word boundaries, and the bits past the width are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitGrid {
    words_per_row: usize,
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid with no rows yet, which grows only as they arrive.
    pub(crate) fn with_width(width: usize) -> Self {
        Self { words_per_row: width.div_ceil(64), words: Vec::new() }
    }

    /// The same, where all the rows are known to exist.
    pub(crate) fn with_room_for(size: Size) -> Self {
        Self {
            words: Vec::with_capacity(size.width.div_ceil(64) * size.height),
            ..Self::with_width(size.width)
        }
    }

    pub(crate) fn empty(size: Size) -> Self {
        let words_per_row = size.width.div_ceil(64);
        Self { words_per_row, words: vec![0; words_per_row * size.height] }
    }

    pub(crate) fn full(size: Size) -> Self {
        let mut row = vec![u64::MAX; size.width.div_ceil(64)];
        row[(size.width - 1) / 64] = last_word_mask(size.width);
        Self { words_per_row: row.len(), words: row.repeat(size.height) }
    }

    /// Asks for each cell in reading order.
    pub(crate) fn from_fn(size: Size, mut is_set: impl FnMut(Pos) -> bool) -> Self {
        let mut grid = Self::empty(size);
        for (y, row) in grid.words.chunks_exact_mut(grid.words_per_row).enumerate() {
            (0..size.width)
                .for_each(|x| row[x / 64] |= u64::from(is_set(Pos::new(x, y))) << (x % 64));
        }
        grid
    }

    /// The cells that are not 0, of an array that goes row by row.
    pub(crate) fn of_nonzero<T: Number>(size: Size, cells: &[T], threads: usize) -> Self {
        let (mut grid, Size { width, height }) = (Self::empty(size), size);
        let words_per_row = grid.words_per_row;
        let pack = |(words, cells): (&mut [u64], &[T])| {
            let rows = words.chunks_exact_mut(words_per_row).zip(cells.chunks_exact(width));
            vectorized!(simd => for (words, row) in rows {
                pack_nonzero(simd, row, words);
            });
        };
        if size.cells() < 2 * FEWEST_CELLS_FOR_A_THREAD {
            pack((&mut grid.words, cells));
        } else {
            let rows = height.div_ceil(threads.clamp(1, size.cells() / FEWEST_CELLS_FOR_A_THREAD));
            in_parallel(grid.strips_mut(rows).zip(cells.chunks(rows * width)), pack);
        }
        grid
    }

    /// Its rows as columns, 64x64 cells at a time.
    pub(crate) fn transposed(&self, size: Size) -> Self {
        let mut turned = Self::empty(size.transposed());
        vectorized!(_ => for top in (0..size.height).step_by(64) {
            for word in 0..self.words_per_row {
                let mut square = [0; 64];
                for (row, y) in square.iter_mut().zip(top..size.height) {
                    *row = self.words[y * self.words_per_row + word];
                }
                transpose(&mut square);
                for (&row, y) in square.iter().zip(64 * word..size.width) {
                    turned.words[y * turned.words_per_row + top / 64] = row;
                }
            }
        });
        turned
    }

    /// Keeps the cells that are set in `other` too, which has the same size.
    pub(crate) fn intersect(&mut self, other: &Self) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word &= other;
        }
    }

    /// Sets or clears the cells that are set in `other`, which has the same size.
    pub(crate) fn paint(&mut self, other: &Self, value: bool) {
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word = if value { *word | other } else { *word & !other };
        }
    }

    /// Sets or clears the chosen ones of the 64 cells from `first` east. They must be on the grid.
    #[inline]
    pub(crate) fn paint_word(&mut self, first: Pos, chosen: u64, value: bool) {
        let (index, shifted) =
            (first.y * self.words_per_row + first.x / 64, u128::from(chosen) << (first.x % 64));
        for (word, bits) in
            self.words[index..].iter_mut().zip([shifted as u64, (shifted >> 64) as u64])
        {
            *word = if value { *word | bits } else { *word & !bits };
        }
    }

    /// Sets the cells of a rectangle, which must be on the grid.
    pub(crate) fn fill(&mut self, origin: Pos, size: Size) {
        for y in origin.y..origin.y + size.height {
            for x in (0..size.width).step_by(64) {
                let cells = last_word_mask((size.width - x).min(64));
                self.paint_word(Pos::new(origin.x + x, y), cells, true);
            }
        }
    }

    /// Appends a row of zeros, for the caller to fill in.
    #[inline(always)]
    pub(crate) fn push_row(&mut self) -> &mut [u64] {
        let start = self.words.len();
        self.words.resize(start + self.words_per_row, 0);
        &mut self.words[start..]
    }

    #[inline(always)]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.words_per_row..][..self.words_per_row]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        &mut self.words[y * self.words_per_row..][..self.words_per_row]
    }

    /// The words of this many rows at a time.
    pub(crate) fn strips_mut(&mut self, rows: usize) -> impl Iterator<Item = &mut [u64]> {
        self.words.chunks_mut(rows * self.words_per_row)
    }

    #[inline]
    pub(crate) fn get(&self, at: Pos) -> bool {
        self.words[at.y * self.words_per_row + at.x / 64] >> (at.x % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, at: Pos, value: bool) {
        let word = &mut self.words[at.y * self.words_per_row + at.x / 64];
        *word = *word & !(1 << (at.x % 64)) | u64::from(value) << (at.x % 64);
    }

    pub(crate) fn count(&self) -> usize {
        vectorized!(_ => {
            let mut count = 0;
            for word in &self.words {
                count += word.count_ones() as usize;
            }
            count
        })
    }

    /// The set cells, in reading order.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Pos> {
        self.words.chunks_exact(self.words_per_row).enumerate().flat_map(|(y, row)| {
            let words = row.iter().enumerate();
            words.flat_map(move |(index, &word)| {
                ones(word).map(move |bit| Pos::new(index * 64 + bit, y))
            })
        })
    }

    /// The westmost set column of row `y` in `first..=last`, which must not be empty.
    #[inline]
    pub(crate) fn first_set(&self, y: usize, first: usize, last: usize) -> Option<usize> {
        let row = self.row(y);
        let mut index = first / 64;
        let mut word = row[index] & u64::MAX << (first % 64);
        while word == 0 && index < last / 64 {
            index += 1;
            word = row[index];
        }
        Some(index * 64 + word.trailing_zeros() as usize).filter(|&x| x <= last)
    }
}

/// Writes a row of bits for the numbers that are not 0.
#[inline(always)]
pub(crate) fn pack_nonzero<S: Simd, T: Number>(simd: S, row: &[T], words: &mut [u64]) {
    let (whole, rest) = row.as_chunks::<64>();
    for (word, numbers) in words.iter_mut().zip(whole) {
        *word = nonzero(simd, numbers);
    }
    if !rest.is_empty() {
        words[whole.len()] = nonzero(simd, rest);
    }
}

#[inline(always)]
fn nonzero<S: Simd, T: Number>(simd: S, numbers: &[T]) -> u64 {
    let mut bytes = [0; 64];
    for (byte, &number) in bytes.iter_mut().zip(numbers) {
        *byte = number.to_byte();
    }
    !Bytes::load(simd, &bytes, 0).equal(0)
}

/// Bit `i` of word `j` becomes bit `j` of word `i`, by swapping ever smaller squares.
#[inline(always)]
fn transpose(words: &mut [u64; 64]) {
    #[inline(always)]
    fn swap<const SIDE: usize>(words: &mut [u64; 64]) {
        let low = u64::MAX / ((1 << SIDE) + 1);
        for pair in words.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = pair.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> SIDE ^ *lower) & low;
                *upper ^= swapped << SIDE;
                *lower ^= swapped;
            }
        }
    }
    swap::<32>(words);
    swap::<16>(words);
    swap::<8>(words);
    swap::<4>(words);
    swap::<2>(words);
    swap::<1>(words);
}

/// The bits of a row's last word that are cells.
#[inline(always)]
pub(crate) fn last_word_mask(width: usize) -> u64 {
    u64::MAX >> (width.wrapping_neg() % 64)
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
