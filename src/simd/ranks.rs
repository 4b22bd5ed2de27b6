//! Moves between a row's cells and its runs.
//!
//! The *rank* of a cell is the number of marked cells up to and including it. With run starts
//! marked, that is the number of the cell's run, from 1:
//!
//! ```text
//! marks  1 0 0 1 1 0
//! ranks  1 1 1 2 3 3
//! ```

use fearless_simd::{
    Simd, mask8x64, mask32x8, prelude::*, u8x32, u8x64, u16x16, u32x8, u32x16, u64x8,
};

use super::has_byte_compress;

/// The ranks of 64 cells.
#[derive(Clone, Copy, Default)]
struct Ranks {
    marks: u64,
    before: u16,
}

impl Ranks {
    /// The ranks of the 64 cells that follow these.
    #[inline(always)]
    fn next(self, marks: u64) -> Self {
        Self { marks, before: self.total() }
    }

    /// The rank of the last cell.
    #[inline(always)]
    fn total(self) -> u16 {
        self.before + self.marks.count_ones() as u16
    }

    #[inline(always)]
    fn at(self, cell: u32) -> u16 {
        self.before + (self.marks << (!cell & 63)).count_ones() as u16
    }

    /// All 64 ranks less `before`: the marks in a cell's own byte plus those in earlier bytes.
    #[inline(always)]
    fn within_word<S: Simd>(self, simd: S) -> u8x64<S> {
        const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
        let byte_numbers = u64x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        let copy_own_byte = (byte_numbers * EVERY_BYTE).to_bytes();
        let copy_low_byte = ((byte_numbers & 1) * (8 * EVERY_BYTE)).to_bytes();
        let earlier_bytes = (u64x8::splat(simd, 1) << (byte_numbers * 8)) - 1;
        let up_to_cell = u64x8::splat(simd, 0xff7f_3f1f_0f07_0301).to_bytes();

        let marks = u64x8::splat(simd, self.marks);
        let own = marks.to_bytes().swizzle_dyn_within_blocks(copy_own_byte) & up_to_cell;
        let earlier = (marks & earlier_bytes).count_ones().to_bytes();
        own.count_ones() + earlier.swizzle_dyn_within_blocks(copy_low_byte)
    }
}

/// The ranks of a whole row.
pub(crate) struct RowRanks(Vec<Ranks>);

impl RowRanks {
    pub(crate) fn for_width(width: usize) -> Self {
        Self(vec![Ranks::default(); width.div_ceil(64)])
    }

    /// Ranks by these marks from now on, and returns how many there are.
    #[inline(always)]
    pub(crate) fn mark(&mut self, marks: &[u64]) -> u16 {
        let mut last = Ranks::default();
        for (ranks, &marks) in self.0.iter_mut().zip(marks) {
            last = last.next(marks);
            *ranks = last;
        }
        last.total()
    }
}

/// The ranks of chosen cells of one row, from left to right.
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
    pub(crate) fn push(&mut self, rank: u16) {
        self.ranks[self.len] = rank;
        self.len += 1;
    }

    /// Becomes the ranks of the `chosen` cells.
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(&mut self, simd: S, row: &RowRanks, chosen: &[u64]) {
        let mut len = 0;
        for (ranks, chosen) in row.0.chunks(64).zip(chosen.chunks(64)) {
            let mut busy_words: u64 = 0;
            for (index, &word) in chosen.iter().enumerate() {
                busy_words |= u64::from(word != 0) << index;
            }
            // The way is picked for 64 words at a time, so that the branch is predicted.
            let is_sparse = busy_words.count_ones() < 40;
            while busy_words != 0 {
                let index = busy_words.trailing_zeros() as usize;
                busy_words &= busy_words - 1;
                let (ranks, chosen, out) =
                    (ranks[index], chosen[index], &mut self.ranks[len..][..64]);
                len += chosen.count_ones() as usize;
                if has_byte_compress(simd) {
                    write_compressed(simd, ranks, chosen, out);
                } else if is_sparse {
                    write_in_groups::<2>(ranks, chosen, out);
                } else {
                    write_in_groups::<4>(ranks, chosen, out);
                }
            }
        }
        self.len = len;
    }
}

/// Writes `N` ranks at a time, running over the end: the loop's exit is then easier to predict.
#[inline(always)]
fn write_in_groups<const N: usize>(ranks: Ranks, mut chosen: u64, out: &mut [u16]) {
    for group in out.as_chunks_mut::<N>().0 {
        for rank in group {
            *rank = ranks.at(chosen.trailing_zeros());
            chosen &= chosen.wrapping_sub(1);
        }
        if chosen == 0 {
            return;
        }
    }
}

#[inline(always)]
fn write_compressed<S: Simd>(simd: S, ranks: Ranks, chosen: u64, out: &mut [u16]) {
    let packed = simd.compress_u8x64(ranks.within_word(simd), mask8x64::from_bitmask(simd, chosen));
    let (low, high) = simd.widen_u8x64(packed);
    (low + ranks.before).store_slice(&mut out[..32]);
    if chosen.count_ones() > 32 {
        (high + ranks.before).store_slice(&mut out[32..]);
    }
}

/// How many entries [`look_up`] and [`spread`] may read past the last run's.
pub(crate) const RANK_SLACK: usize = 32;

/// Sets `out[i] = by_rank[ranks[i]]`, for ranks that never fall.
///
/// Sixteen such ranks nearly always lie within 32 entries, so with AVX-512 two shuffles do the work
/// of a gather.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(simd: S, by_rank: &[u32], ranks: &[u16], out: &mut [u32]) {
    for (ranks, out) in ranks.chunks(16).zip(out.chunks_mut(16)) {
        let first = ranks[0];
        if has_byte_compress(simd) && ranks.len() == 16 && ranks[15] - first < 32 {
            let (low, high) = simd.widen_u16x16(u16x16::from_slice(simd, ranks) - first);
            let places = simd.combine_u32x8(low, high);
            let bytes = ((places & 15) * 0x0404_0404 + 0x0302_0100).to_bytes();
            let window = &by_rank[usize::from(first)..][..32];
            let near = u32x16::from_slice(simd, &window[..16]).swizzle_dyn(bytes);
            let far = u32x16::from_slice(simd, &window[16..]).swizzle_dyn(bytes);
            places.simd_lt(16).select(near, far).store_slice(out);
        } else {
            for (out, &rank) in out.iter_mut().zip(ranks) {
                *out = by_rank[usize::from(rank)];
            }
        }
    }
}

/// Gives each cell its run's value: `cells[x] = by_rank[rank of x]`, 64 cells for each word.
/// Cells that are not `floor` get 0.
#[inline(always)]
pub(crate) fn spread<S: Simd>(
    simd: S,
    starts: &[u64],
    floor: &[u64],
    by_rank: &[u32],
    cells: &mut [u32],
) {
    /// For the starts among seven cells, the bytes that they and the cell before them take.
    static SHUFFLES: [[u8; 32]; 128] = {
        let mut table = [[0; 32]; 128];
        let mut index = 0;
        while index < 128 * 32 {
            let (starts, byte) = (index / 32, index % 32);
            let run = (starts & ((1_usize << (byte / 4)) - 1)).count_ones() as u8;
            table[starts][byte] = run * 4 + byte as u8 % 4;
            index += 1;
        }
        table
    };
    let mut ranks = Ranks::default();
    let (whole, rest) = cells.as_chunks_mut::<64>();
    let (mut last, ends_early) = ([0; 64], !rest.is_empty());
    for ((&word, &floor), cells) in
        starts.iter().zip(floor).zip(whole.iter_mut().chain(ends_early.then_some(&mut last)))
    {
        ranks = ranks.next(word);
        if floor == 0 || word == 0 && floor == u64::MAX {
            cells.fill(by_rank[usize::from(ranks.before)] & floor as u32);
        } else {
            for (first, cells) in (0..64).step_by(8).zip(cells.chunks_exact_mut(8)) {
                let runs = u32x8::from_slice(simd, &by_rank[usize::from(ranks.at(first))..][..8]);
                let values = runs.swizzle_dyn(u8x32::from_slice(
                    simd,
                    &SHUFFLES[(word >> (first + 1)) as usize & 127],
                ));
                mask32x8::from_bitmask(simd, floor >> first)
                    .select(values, u32x8::splat(simd, 0))
                    .store_slice(cells);
            }
        }
    }
    rest.copy_from_slice(&last[..rest.len()]);
}
