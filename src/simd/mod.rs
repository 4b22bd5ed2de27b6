//! The few vector primitives that the readers and solvers are written over.
//!
//! A kernel is generic over [`Simd`] and marked `#[inline(always)]`. [`vectorized!`] then compiles
//! it once for each instruction set and picks one at run time.

mod bytes;
mod level;
mod ranks;
mod runs;
mod stream;
mod tables;
mod threads;

pub(crate) use fearless_simd::Simd;

pub(crate) use bytes::Bytes;
pub use level::for_each_level;
pub(crate) use level::{level, vectorized};
pub(crate) use ranks::{RankList, RowRanks};
pub(crate) use runs::{RANK_SLACK, look_up, spread};
pub(crate) use stream::stream;
pub(crate) use threads::in_parallel;
pub use threads::parallel_map;
