//! The few vector primitives that the readers and solvers are written over.
//!
//! A kernel is generic over [`Simd`] and marked `#[inline(always)]`. [`vectorized!`] then compiles
//! it once for each instruction set and picks one at run time.

mod bytes;
mod ranks;
mod runs;
mod stream;
mod threads;

use std::cell::Cell;
use std::sync::LazyLock;

use fearless_simd::Level;
pub(crate) use fearless_simd::Simd;

pub(crate) use bytes::Bytes;
pub(crate) use ranks::{RankList, RowRanks};
pub(crate) use runs::{RANK_SLACK, look_up, spread};
pub(crate) use stream::stream;
pub(crate) use threads::in_parallel;
pub use threads::parallel_map;

/// Evaluates the expression with `simd` bound to the best instruction set of this machine.
macro_rules! vectorized {
    ($simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!($crate::simd::level(), $simd => $kernel)
    };
}
pub(crate) use vectorized;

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
use table;

/// The place of the `nth` set bit of a byte, from 0, or 0 if it has too few.
const fn nth_one(mut bits: usize, mut nth: usize) -> usize {
    while nth > 0 {
        (bits, nth) = (bits & bits.wrapping_sub(1), nth - 1);
    }
    bits.trailing_zeros() as usize % 8
}

/// The set bits of a byte. Arm has no instruction that counts them in place.
#[inline(always)]
fn ones_in(byte: u8) -> usize {
    static COUNTS: [[u8; 256]; 1] = table!(|_row in 1, byte in 256| byte.count_ones() as u8);
    if cfg!(target_arch = "x86_64") {
        byte.count_ones() as usize
    } else {
        COUNTS[0][usize::from(byte)].into()
    }
}

/// The machine's best level, unless `GRIDKEEP_VECTORS` names another that it has.
static FIRST_LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let wanted = std::env::var_os("GRIDKEEP_VECTORS").unwrap_or_default();
    levels().into_iter().find(|(name, _)| wanted == *name).map_or_else(Level::new, |it| it.1)
});

thread_local! {
    static LEVEL: Cell<Level> = Cell::new(*FIRST_LEVEL);
}

#[inline]
pub(crate) fn level() -> Level {
    LEVEL.get()
}

/// Calls `work` once for each vector level of this machine, best first, with the level's name.
/// During a call, this thread's readers and solvers use that level.
pub fn for_each_level(mut work: impl FnMut(&'static str)) {
    let before = level();
    for (name, level) in levels() {
        LEVEL.set(level);
        work(name);
    }
    LEVEL.set(before);
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let below_best = [
        best.as_avx512().map(|it| ("avx512", it.level())),
        best.as_avx2().map(|it| ("avx2", it.level())),
        best.as_sse4_2().map(|it| ("sse4.2", it.level())),
        Some(("baseline", Level::baseline())),
    ];
    below_best.into_iter().flatten().collect()
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn levels() -> Vec<(&'static str, Level)> {
    vec![(if cfg!(target_arch = "aarch64") { "neon" } else { "baseline" }, Level::new())]
}

/// Whether one instruction packs chosen bytes together. Elsewhere tables and loops over bits do it.
#[inline(always)]
fn has_byte_compress<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_avx512().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    {
        let _ = simd;
        false
    }
}
