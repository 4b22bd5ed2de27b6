//! Lookup tables that are computed at compile time.

/// The value of a static table with this many rows and columns, from a formula for each entry.
macro_rules! table {
    (|$row:ident in $rows:literal, $column:ident in $columns:literal| $entry:expr) => {{
        let (mut table, mut index) = ([[0; $columns]; $rows], 0_usize);
        while index < $rows * $columns {
            let ($row, $column) = (index / $columns, index % $columns);
            table[$row][$column] = $entry;
            index += 1;
        }
        table
    }};
}
pub(super) use table;

/// The place of the `nth` set bit of a byte, from 0, or 0 if it has too few.
pub(super) const fn nth_one(mut bits: usize, mut nth: usize) -> usize {
    while nth > 0 {
        (bits, nth) = (bits & bits.wrapping_sub(1), nth - 1);
    }
    bits.trailing_zeros() as usize % 8
}

/// The set bits of a byte. Arm has no instruction that counts them in place.
#[inline(always)]
pub(super) fn ones_in(byte: u8) -> usize {
    static COUNTS: [[u8; 256]; 1] = table!(|_row in 1, byte in 256| byte.count_ones() as u8);
    if cfg!(target_arch = "x86_64") {
        byte.count_ones() as usize
    } else {
        COUNTS[0][usize::from(byte)].into()
    }
}
