//! The few vector primitives that the readers and solvers are written over.
//!
//! A kernel is generic over [`Simd`] and marked `#[inline(always)]`. [`vectorized!`] then compiles
//! it once for each instruction set and picks one at run time.

mod bytes;
mod ranks;
mod threads;

use std::cell::Cell;

use fearless_simd::Level;
pub(crate) use fearless_simd::Simd;

pub(crate) use bytes::Bytes;
pub(crate) use ranks::{RANK_SLACK, RankList, RowRanks, look_up, spread};
pub(crate) use threads::in_parallel;

/// Evaluates the expression with `simd` bound to the best instruction set of this machine.
macro_rules! vectorized {
    ($simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!($crate::simd::level(), $simd => $kernel)
    };
}
pub(crate) use vectorized;

thread_local! {
    static LEVEL: Cell<Level> = Cell::new(Level::new());
}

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
    vec![("baseline", Level::new())]
}

/// Whether one instruction packs chosen bytes together. Elsewhere a loop over bits is faster.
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
