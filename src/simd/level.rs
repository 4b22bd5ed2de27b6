//! Which instruction set the kernels use.

use std::cell::Cell;
use std::sync::LazyLock;

use fearless_simd::{Level, Simd};

/// Evaluates the expression with `simd` bound to the best instruction set of this machine.
macro_rules! vectorized {
    ($simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!($crate::simd::level(), $simd => $kernel)
    };
}
pub(crate) use vectorized;

/// The machine's best level, unless `GRIDKEEP_VECTORS` names another that it has.
static FIRST_LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let wanted = std::env::var_os("GRIDKEEP_VECTORS").unwrap_or_default();
    levels()
        .into_iter()
        .find(|(name, _)| wanted == *name)
        .map_or_else(Level::new, |(_, level)| level)
});

thread_local! {
    pub(super) static LEVEL: Cell<Level> = Cell::new(*FIRST_LEVEL);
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
pub(super) fn has_byte_compress<S: Simd>(simd: S) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return simd.level().as_avx512().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    {
        let _ = simd;
        false
    }
}
