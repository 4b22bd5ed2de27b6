//! Keeps a search within its budget.

use crate::budget::{Budget, Clock, Progress};

/// Reading the clock costs as much as a few states do.
const WORK_BETWEEN_CHECKS: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Exhausted {
    Time,
    Memory,
    Cancelled,
}

pub(in crate::check) struct Meter<'a> {
    clock: Clock<'a>,
    pub(super) bytes_left: usize,
    states: u64,
    work: u64,
}

impl<'a> Meter<'a> {
    pub(in crate::check) fn new(budget: Budget<'a>) -> Self {
        Self { bytes_left: budget.bytes(), clock: budget.start(), states: 0, work: 0 }
    }

    /// Counts a state that took about this many steps.
    #[inline]
    pub(super) fn tick(&mut self, work: usize) -> Result<(), Exhausted> {
        self.states += 1;
        self.work += 1 + work as u64 / 8;
        if self.work >= WORK_BETWEEN_CHECKS {
            self.work = 0;
            if !self.clock.has_time(Progress { tried: self.states, ..Progress::default() }) {
                return Err(if self.clock.is_cancelled() {
                    Exhausted::Cancelled
                } else {
                    Exhausted::Time
                });
            }
        }
        Ok(())
    }

    /// Sets aside room for so many more bytes in lists, which hold up to twice what they use.
    pub(super) fn claim(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.bytes_left = self.bytes_left.checked_sub(2 * bytes).ok_or(Exhausted::Memory)?;
        Ok(())
    }
}
