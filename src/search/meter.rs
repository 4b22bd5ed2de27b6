//! Keeps the work on a level within its budget.
//!
//! A table is claimed before it is made, and stays claimed to the end of the [scope](Meter::scoped)
//! around it. A loop that may take longer than a pass over the level ticks or polls in each turn.

use crate::budget::{Budget, Clock, Progress};

/// Reading the clock costs as much as a few states do.
const WORK_BETWEEN_CHECKS: u64 = 4096;
/// One move may slide across the whole map, so the steps that a search counts do not bound its time.
/// The clock is also read after so many polls, once there have been more than a small level takes.
const POLLS_BETWEEN_CHECKS: u64 = 32;
const FIRST_POLLS: u64 = 1024;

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
    polls: u64,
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
            polls: 0,
            work: 0,
            checks_left: u64::MAX,
        }
    }

    /// For the questions that take no budget.
    pub(crate) fn unlimited<T>(work: impl FnOnce(&mut Self) -> Result<T, Exhausted>) -> T {
        work(&mut Self::new(Budget::unlimited())).expect("there is no budget to run out")
    }

    /// Does `work`, whose tables are gone when it ends.
    pub(crate) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.bytes_left;
        let result = work(self);
        self.bytes_left = before;
        result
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
        if self.work < WORK_BETWEEN_CHECKS {
            return self.poll();
        }
        self.checks_left =
            self.checks_left.saturating_sub(std::mem::take(&mut self.work) / WORK_BETWEEN_CHECKS);
        self.read_clock()?;
        if self.has_steps_left() { Ok(()) } else { Err(Exhausted::Time) }
    }

    /// Looks at the clock now and then. Unlike a tick, it does not count towards a step limit.
    #[inline]
    pub(crate) fn poll(&mut self) -> Result<(), Exhausted> {
        self.polls += 1;
        if self.polls.is_multiple_of(POLLS_BETWEEN_CHECKS) && self.polls > FIRST_POLLS {
            self.read_clock()?;
        }
        Ok(())
    }

    pub(crate) fn read_clock(&mut self) -> Result<(), Exhausted> {
        if self.clock.has_time(Progress { tried: self.states, ..Progress::default() }) {
            Ok(())
        } else if self.clock.is_cancelled() {
            Err(Exhausted::Cancelled)
        } else {
            Err(Exhausted::Time)
        }
    }

    /// For lists that are soon gone, and have grown to use this many bytes.
    #[inline]
    pub(crate) fn expect_room(&self, bytes: usize) -> Result<(), Exhausted> {
        if bytes <= self.bytes_left / 2 { Ok(()) } else { Err(Exhausted::Memory) }
    }

    /// Sets aside room for a table that does not grow.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.claim(bytes / 2)
    }

    /// Sets aside room for so many more bytes in lists, which hold up to twice what they use.
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.expect_room(bytes)?;
        self.bytes_left -= 2 * bytes;
        Ok(())
    }
}
