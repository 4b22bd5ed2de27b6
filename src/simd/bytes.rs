//! Questions about 64 bytes at once. Bit `i` of an answer speaks of byte `i`.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x16, u8x64};

use super::level::has_byte_compress;
use super::tables::{nth_one, ones_in, table};

#[derive(Clone, Copy)]
pub(crate) struct Bytes<S: Simd>(u8x64<S>);

impl<S: Simd> Bytes<S> {
    /// The first 64 of `bytes`, filled up with `padding` if there are fewer.
    #[inline(always)]
    pub(crate) fn load(simd: S, bytes: &[u8], padding: u8) -> Self {
        if let Some(whole) = bytes.get(..64) {
            return Self(u8x64::from_slice(simd, whole));
        }
        let mut padded = [padding; 64];
        padded[..bytes.len()].copy_from_slice(bytes);
        Self(u8x64::from_slice(simd, &padded))
    }

    /// Calls `visit`, which must be `#[inline(always)]`, with the number of each 64 bytes and with those.
    #[inline(always)]
    pub(crate) fn each(simd: S, bytes: &[u8], padding: u8, mut visit: impl FnMut(usize, Self)) {
        let (whole, rest) = bytes.as_chunks::<64>();
        for (index, chunk) in whole.iter().enumerate() {
            visit(index, Self(u8x64::from_slice(simd, chunk)));
        }
        if !rest.is_empty() {
            visit(whole.len(), Self::load(simd, rest, padding));
        }
    }

    #[inline(always)]
    pub(crate) fn equal(self, byte: u8) -> u64 {
        self.0.simd_eq(byte).to_bitmask()
    }

    /// The bytes in `first..=last`.
    #[inline(always)]
    pub(crate) fn within(self, first: u8, last: u8) -> u64 {
        (self.0 - first).simd_le(last - first).to_bitmask()
    }

    /// The bytes that have every bit of `flag` set.
    #[inline(always)]
    pub(crate) fn flagged(self, flag: u8) -> u64 {
        (self.0 & flag).simd_eq(flag).to_bitmask()
    }

    #[inline(always)]
    pub(crate) fn minus(self, amount: u8) -> Self {
        Self(self.0 - amount)
    }

    /// Adds `amount` to the chosen bytes.
    #[inline(always)]
    pub(crate) fn plus_at(self, chosen: u64, amount: u8) -> Self {
        Self(mask8x64::from_bitmask(self.0.simd, chosen).select(self.0 + amount, self.0))
    }

    /// Packs the chosen bytes at the front of `out`, whose first 64 bytes may be overwritten.
    #[inline(always)]
    pub(crate) fn pack_into(self, chosen: u64, out: &mut [u8]) {
        /// The places of the set bits.
        static PLACES: [[u8; 16]; 256] = table!(|bits in 256, nth in 16| nth_one(bits, nth) as u8);
        let (simd, out) = (self.0.simd, &mut out[..64]);
        if has_byte_compress(simd) {
            let packed = simd.compress_u8x64(self.0, mask8x64::from_bitmask(simd, chosen));
            return packed.store_slice(&mut out[..64]);
        }
        let mut len = 0;
        for (group, chosen) in chosen.to_le_bytes().into_iter().enumerate() {
            let block = u8x16::from_slice(simd, &self.0.as_slice()[group / 2 * 16..][..16]);
            let places = u8x16::from_slice(simd, &PLACES[usize::from(chosen)]);
            let packed = block.swizzle_dyn(places | (group as u8 % 2 * 8));
            out[len..][..8].copy_from_slice(&packed.as_slice()[..8]);
            len += ones_in(chosen);
        }
    }
}
