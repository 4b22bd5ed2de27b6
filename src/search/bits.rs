//! Sets of small numbers, as the bits of a slice of words.

use crate::grid::ones;

#[inline]
pub(crate) fn has_bit(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

#[inline]
pub(crate) fn set_bit(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

#[inline]
pub(crate) fn flip_bit(words: &mut [u64], bit: usize) {
    words[bit / 64] ^= 1 << (bit % 64);
}

/// The set bits, lowest first.
#[inline]
pub(crate) fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
}

#[inline]
pub(crate) fn count_bits(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

#[inline]
pub(crate) fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    part.iter().zip(whole).all(|(part, whole)| part & !whole == 0)
}

#[inline]
pub(crate) fn unite(ours: &mut [u64], theirs: &[u64]) {
    for (ours, theirs) in ours.iter_mut().zip(theirs) {
        *ours |= theirs;
    }
}

#[inline]
pub(crate) fn intersect(ours: &mut [u64], theirs: &[u64]) {
    for (ours, theirs) in ours.iter_mut().zip(theirs) {
        *ours &= theirs;
    }
}

/// What is in `ours` and not in `theirs`.
pub(crate) fn difference(ours: &[u64], theirs: &[u64]) -> Vec<u64> {
    ours.iter().zip(theirs).map(|(ours, theirs)| ours & !theirs).collect()
}
