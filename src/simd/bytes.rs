//! Questions about 64 bytes at once. Bit `i` of an answer speaks of byte `i`.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64};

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

    /// Packs the chosen bytes at the front of `out`, whose first 64 bytes are all overwritten.
    #[inline(always)]
    pub(crate) fn pack_into(self, chosen: u64, out: &mut [u8]) {
        let simd = self.0.simd;
        simd.compress_u8x64(self.0, mask8x64::from_bitmask(simd, chosen))
            .store_slice(&mut out[..64]);
    }
}
