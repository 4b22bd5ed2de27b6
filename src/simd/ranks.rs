//! Lists of the ranks of chosen cells.
//!
//! The *rank* of a cell is the number of marked cells up to and including it. With run starts
//! marked, that is the number of the cell's run, from 1:
//!
//! ```text
//! marks  1 0 0 1 1 0
//! ranks  1 1 1 2 3 3
//! ```

use fearless_simd::{Simd, mask8x64, prelude::*, u8x16, u8x64, u16x8, u64x8};

use super::level::{has_byte_compress, vectorized};
use super::tables::{nth_one, ones_in, table};

/// The ranks of 64 columns, by the marks in this many rows.
#[derive(Clone, Copy)]
struct Ranks<const ROWS: usize> {
    marks: [u64; ROWS],
    before: u16,
}

impl<const ROWS: usize> Ranks<ROWS> {
    #[inline(always)]
    fn at(self, cell: u32) -> u16 {
        let mut rank = self.before;
        for marks in self.marks {
            rank += (marks << (!cell & 63)).count_ones() as u16;
        }
        rank
    }

    /// Writes the ranks of the `chosen` cells, and returns how many. The way is picked by how many
    /// are `usual` in the words around, so that the branch is predicted.
    #[inline(always)]
    fn write<S: Simd>(self, simd: S, chosen: u64, usual: usize, out: &mut [u16]) -> usize {
        let out = out.first_chunk_mut().expect("a list has room past its end");
        let count = chosen.count_ones() as usize;
        match usual {
            _ if has_byte_compress(simd) => {
                self.write_compressed(simd, chosen, count.max(usual + 8), out)
            }
            ..2 => self.write_in_groups::<2>(chosen, out),
            2..7 => self.write_in_groups::<4>(chosen, out),
            _ => self.write_by_tables(simd, chosen, out),
        }
        count
    }

    /// Writes `N` ranks at a time, running over the end: the loop's exit is then easier to predict.
    #[inline(always)]
    fn write_in_groups<const N: usize>(self, mut chosen: u64, out: &mut Room) {
        for group in out[..64].as_chunks_mut::<N>().0 {
            for rank in group {
                *rank = self.at(chosen.trailing_zeros());
                chosen &= chosen.wrapping_sub(1);
            }
            if chosen == 0 {
                return;
            }
        }
    }

    /// Takes eight columns at a time, however many are chosen.
    #[inline(always)]
    fn write_by_tables<S: Simd>(self, simd: S, chosen: u64, out: &mut Room) {
        static RANKS: [[u16; 8]; 256] =
            table!(|marks in 256, cell in 8| (marks & ((2 << cell) - 1)).count_ones() as u16);
        /// Moves the chosen lanes to the front.
        static PACKINGS: [[u8; 16]; 256] =
            table!(|chosen in 256, byte in 16| (nth_one(chosen, byte / 2) * 2 + byte % 2) as u8);
        let copy_last = u16x8::splat(simd, 0x0f0e).to_bytes();

        let (mut before, mut len) = (u16x8::splat(simd, self.before), 0);
        for (group, chosen) in chosen.to_le_bytes().into_iter().enumerate() {
            let mut ranks = before;
            for marks in self.marks {
                ranks += u16x8::from_slice(simd, &RANKS[usize::from(marks.to_le_bytes()[group])]);
            }
            let packing = u8x16::from_slice(simd, &PACKINGS[usize::from(chosen)]);
            ranks.swizzle_dyn(packing).store_slice(&mut out[len..][..8]);
            (before, len) = (ranks.swizzle_dyn(copy_last), len + ones_in(chosen));
        }
    }

    #[inline(always)]
    fn write_compressed<S: Simd>(self, simd: S, chosen: u64, most: usize, out: &mut Room) {
        let mut ranks = u8x64::splat(simd, 0);
        for marks in self.marks {
            ranks += ranks_in_word(simd, marks);
        }
        let packed = simd.compress_u8x64(ranks, mask8x64::from_bitmask(simd, chosen));
        let (low, high) = simd.widen_u8x64(packed);
        (low + self.before).store_slice(&mut out[..32]);
        if most > 32 {
            (high + self.before).store_slice(&mut out[32..]);
        }
    }
}

/// The marks in a cell's own byte plus those in earlier bytes.
#[inline(always)]
fn ranks_in_word<S: Simd>(simd: S, marks: u64) -> u8x64<S> {
    const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
    let byte_numbers = u64x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
    let copy_own_byte = (byte_numbers * EVERY_BYTE).to_bytes();
    let copy_low_byte = ((byte_numbers & 1) * (8 * EVERY_BYTE)).to_bytes();
    let earlier_bytes = (u64x8::splat(simd, 1) << (byte_numbers * 8)) - 1;
    let up_to_cell = u64x8::splat(simd, 0xff7f_3f1f_0f07_0301).to_bytes();

    let marks = u64x8::splat(simd, marks);
    let own = marks.to_bytes().swizzle_dyn_within_blocks(copy_own_byte) & up_to_cell;
    let earlier = (marks & earlier_bytes).count_ones().to_bytes();
    own.count_ones() + earlier.swizzle_dyn_within_blocks(copy_low_byte)
}

/// The ranks of a whole row.
pub(crate) struct RowRanks(Vec<Ranks<1>>);

impl RowRanks {
    pub(crate) fn for_width(width: usize) -> Self {
        Self(vec![Ranks { marks: [0], before: 0 }; width.div_ceil(64)])
    }

    /// Ranks by these marks from now on.
    #[inline(always)]
    pub(crate) fn mark(&mut self, marks: &[u64]) {
        let mut before = 0;
        for (ranks, &marks) in self.0.iter_mut().zip(marks) {
            *ranks = Ranks { marks: [marks], before };
            before += marks.count_ones() as u16;
        }
    }
}

/// Where the ranks of one word are written.
type Room = [u16; 64];

/// The ranks of chosen cells of one row.
pub(crate) struct RankList {
    /// Longer than the row, so that a whole vector can be written past the last rank.
    ranks: Vec<u16>,
    len: usize,
}

impl RankList {
    pub(crate) fn for_width(width: usize) -> Self {
        Self { ranks: vec![0; width + 64], len: 0 }
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.ranks[..self.len]
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) -> &mut Self {
        self.len = 0;
        self
    }

    /// Adds the ranks of the `chosen` cells, from left to right.
    #[inline(never)]
    pub(crate) fn add(&mut self, row: &RowRanks, chosen: &[u64]) {
        vectorized!(simd => self.add_with(simd, row, chosen));
    }

    #[inline(always)]
    fn add_with<S: Simd>(&mut self, simd: S, row: &RowRanks, chosen: &[u64]) {
        for (ranks, chosen) in row.0.chunks(64).zip(chosen.chunks(64)) {
            let (mut busy_words, mut count) = (0_u64, 0);
            for (index, &word) in chosen.iter().enumerate() {
                busy_words |= u64::from(word != 0) << index;
                count += word.count_ones();
            }
            let usual = (count / busy_words.count_ones().max(1)) as usize;
            let (out, mut len) = (&mut self.ranks[..], self.len);
            while busy_words != 0 {
                let index = busy_words.trailing_zeros() as usize;
                busy_words &= busy_words - 1;
                len += ranks[index].write(simd, chosen[index], usual, &mut out[len..]);
            }
            self.len = len;
        }
    }

    /// Adds the number of marks in the columns before each `chosen` one, and then that of all marks.
    #[inline(never)]
    pub(crate) fn add_counts_before<const ROWS: usize>(
        &mut self,
        marks: [&[u64]; ROWS],
        chosen: &[u64],
    ) {
        vectorized!(simd => self.add_counts_with(simd, marks, chosen));
    }

    #[inline(always)]
    fn add_counts_with<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        marks: [&[u64]; ROWS],
        chosen: &[u64],
    ) {
        let count = chosen.iter().map(|word| word.count_ones()).sum::<u32>();
        let usual = (count / chosen.len() as u32) as usize;
        let (out, mut len) = (&mut self.ranks[..], self.len);
        // Passing over a word pays only where nearly all can be.
        let (is_sparse, mut before) = (count < chosen.len() as u32 / 2, 0);
        for (index, &chosen) in chosen.iter().enumerate() {
            let mut ranks = Ranks { marks: [0; ROWS], before };
            for (shifted, row) in ranks.marks.iter_mut().zip(marks) {
                *shifted = row[index] << 1;
                before += row[index].count_ones() as u16;
            }
            if !is_sparse || chosen != 0 {
                len += ranks.write(simd, chosen, usual, &mut out[len..]);
            }
        }
        out[len] = before;
        self.len = len + 1;
    }
}
