//! Keeps a search within its budget.

use crate::budget::{Budget, Clock, Progress};

/// Reading the clock costs as much as a few states do.
const WORK_BETWEEN_CHECKS: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exhausted {
    Time,
    Memory,
    Cancelled,
}

pub(crate) struct Meter<'a> {
    clock: Clock<'a>,
    pub(crate) bytes_left: usize,
    bytes: usize,
    states: u64,
    work: u64,
    /// The readings of the clock that are left until the step limit.
    checks_left: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: Budget<'a>) -> Self {
        let bytes = budget.bytes();
        Self {
            bytes,
            bytes_left: bytes,
            clock: budget.start(),
            states: 0,
            work: 0,
            checks_left: u64::MAX,
        }
    }

    /// The tables of the search before have been dropped.
    pub(crate) fn free(&mut self) {
        self.bytes_left = self.bytes;
    }

    /// Does `work`, which is cut short after about this many steps.
    pub(crate) fn with_step_limit<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (before, allowed) =
            (self.checks_left, self.checks_left.min(steps / 8 / WORK_BETWEEN_CHECKS));
        self.checks_left = allowed;
        let result = work(self);
        self.checks_left = before - (allowed - self.checks_left);
        result
    }

    pub(crate) fn for_half_the_time<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.clock.budget.time;
        self.clock.budget.time = whole.map(|it| it / 2);
        let result = work(self);
        self.clock.budget.time = whole;
        result
    }

    /// Whether the present [step limit](Self::with_step_limit) leaves room for more work.
    pub(crate) fn has_steps_left(&self) -> bool {
        self.checks_left > 0
    }

    /// Gives back what was [claimed](Self::claim) for lists that are gone.
    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes_left = self.bytes.min(self.bytes_left.saturating_add(2 * bytes));
    }

    /// Counts a state that took about this many steps.
    #[inline]
    pub(crate) fn tick(&mut self, work: usize) -> Result<(), Exhausted> {
        self.states += 1;
        self.work += 1 + work as u64 / 8;
        if self.work >= WORK_BETWEEN_CHECKS {
            self.checks_left = self
                .checks_left
                .saturating_sub(std::mem::take(&mut self.work) / WORK_BETWEEN_CHECKS);
            if self.checks_left == 0
                || !self.clock.has_time(Progress { tried: self.states, ..Progress::default() })
            {
                return Err(if self.clock.is_cancelled() {
                    Exhausted::Cancelled
                } else {
                    Exhausted::Time
                });
            }
        }
        Ok(())
    }

    /// Sets aside room for a table that does not grow.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.claim(bytes / 2)
    }

    /// Sets aside room for so many more bytes in lists, which hold up to twice what they use.
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.bytes_left = self.bytes_left.checked_sub(2 * bytes).ok_or(Exhausted::Memory)?;
        Ok(())
    }
}
