//! Moves the values of runs: to the runs that inherit them, and out to their cells.

use fearless_simd::{Simd, prelude::*, u8x32, u16x16, u32x8, u32x16};

use super::level::has_byte_compress;
use super::tables::table;

/// How many entries [`look_up`] and [`spread`] may read past the last run's.
pub(crate) const RANK_SLACK: usize = 72;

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

/// Gives each cell of some rows its run's value, `by_rank[rank of its column]`, or 0 if it is no floor.
/// A row is its floor and its cells, of which all have equally many.
#[inline(always)]
pub(crate) fn spread<S: Simd, const ROWS: usize>(
    simd: S,
    starts: &[u64],
    by_rank: &[u32],
    mut rows: [(&[u64], &mut [u32]); ROWS],
) {
    let (mut before, width) = (0, rows[0].1.len());
    for (index, &starts) in starts.iter().enumerate() {
        let values = values_of_word(simd, starts, &by_rank[before..]);
        before += starts.count_ones() as usize;
        for (floor, cells) in &mut rows {
            let cells = &mut cells[64 * index..];
            if let Some(cells) = cells.first_chunk_mut() {
                write_on_floor(simd, &values, floor[index], cells);
            } else {
                let mut spare = [0; 64];
                write_on_floor(simd, &values, floor[index], &mut spare);
                cells.copy_from_slice(&spare[..width % 64]);
            }
        }
    }
}

/// The values of 64 columns. `by_rank` starts with the run before the first of `starts`.
#[inline(always)]
fn values_of_word<S: Simd>(simd: S, starts: u64, by_rank: &[u32]) -> [u32x8<S>; 8] {
    /// For the starts among seven cells, the bytes that they and the cell before them take.
    static SHUFFLES: [[u8; 32]; 128] = table!(|starts in 128, byte in 32| {
        (starts & ((1 << (byte / 4)) - 1)).count_ones() as u8 * 4 + byte as u8 % 4
    });
    let (by_rank, mut values) = (&by_rank[..64 + 8], [u32x8::splat(simd, 0); 8]);
    for (group, values) in values.iter_mut().enumerate() {
        let rank = (starts << (63 - 8 * group)).count_ones() as usize;
        let shuffle = &SHUFFLES[(starts >> (8 * group + 1)) as usize & 127];
        *values = shuffled(
            u32x8::from_slice(simd, &by_rank[rank..][..8]),
            u8x32::from_slice(simd, shuffle),
        );
    }
    values
}

#[inline(always)]
fn write_on_floor<S: Simd>(simd: S, values: &[u32x8<S>; 8], floor: u64, cells: &mut [u32; 64]) {
    static MASKS: [[u32; 8]; 256] =
        table!(|floor in 256, cell in 8| (floor >> cell & 1) as u32 * u32::MAX);
    for (group, &values) in values.iter().enumerate() {
        let mask = u32x8::from_slice(simd, &MASKS[(floor >> (8 * group)) as usize & 255]);
        (values & mask).store_slice(&mut cells[8 * group..][..8]);
    }
}

/// `bytes` must move whole lanes, for which AVX2 has one instruction and for bytes none.
#[inline(always)]
fn shuffled<S: Simd>(values: u32x8<S>, bytes: u8x32<S>) -> u32x8<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = values.simd.level().as_avx2() {
        use std::arch::x86_64::{_mm256_permutevar8x32_epi32, _mm256_srli_epi32};

        fearless_simd::kernel!(
            #[inline(always)]
            fn permuted(avx2: Avx2, values: [u32; 8], bytes: [u8; 32]) -> [u32; 8] {
                let lanes = _mm256_srli_epi32::<2>(u8x32::simd_from(avx2, bytes).into());
                let values = u32x8::simd_from(avx2, values).into();
                u32x8::simd_from(avx2, _mm256_permutevar8x32_epi32(values, lanes)).into()
            }
        );
        return permuted(avx2, values.into(), bytes.into()).simd_into(values.simd);
    }
    values.swizzle_dyn(bytes)
}
