//! The few vector primitives that the readers and solvers are written over.
//!
//! A kernel is generic over [`Simd`] and marked `#[inline(always)]`. [`vectorized!`] then compiles
//! it once for each instruction set and picks one at run time.

mod bytes;
mod ranks;

use std::cell::Cell;
use std::sync::Mutex;

use fearless_simd::Level;
pub(crate) use fearless_simd::Simd;

pub(crate) use bytes::Bytes;
pub(crate) use ranks::{RANK_SLACK, RankList, RowRanks, look_up, spread};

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

/// Does `work` on each part, each on a thread of its own with this thread's vector level. The first
/// is done here, as is any for which no thread can be started.
pub(crate) fn in_parallel<Part: Send, Out: Send>(
    parts: impl Iterator<Item = Part>,
    work: impl Fn(Part) -> Out + Sync,
) -> Vec<Out> {
    let parts: Vec<Mutex<(Option<Part>, Option<Out>)>> =
        parts.map(|part| Mutex::new((Some(part), None))).collect();
    let level = level();
    let finish = |slot: &Mutex<(Option<Part>, Option<Out>)>| {
        LEVEL.set(level);
        if let Ok(mut slot) = slot.try_lock()
            && let Some(part) = slot.0.take()
        {
            slot.1 = Some(work(part));
        }
    };
    match &parts[..] {
        [only] => finish(only),
        _ => std::thread::scope(|scope| {
            parts.iter().skip(1).for_each(|slot| {
                drop(std::thread::Builder::new().spawn_scoped(scope, || finish(slot)))
            });
            parts.iter().for_each(finish);
        }),
    }
    parts.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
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
