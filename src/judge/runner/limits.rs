//! What a program may use, and what it has used.

use std::time::Duration;

pub(crate) const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Of the processor, so that a busy machine changes no verdict.
    pub(crate) time: Duration,
    /// Resident bytes.
    pub(crate) memory: u64,
    /// The most of that memory that the stack may take.
    pub(crate) stack: u64,
    pub(crate) output: u64,
}

impl Limits {
    pub(crate) const fn new(seconds: u64, megabytes: u64) -> Self {
        Self {
            time: Duration::from_secs(seconds),
            memory: megabytes * MEGABYTE,
            stack: 1 << 30,
            output: MEGABYTE,
        }
    }

    /// By the clock on the wall, for a program that waits for ever.
    pub(crate) fn wall_time(self) -> Duration {
        self.time.saturating_mul(6).saturating_add(Duration::from_secs(1))
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) time: Duration,
    pub(super) memory: u64,
}
