//! One limit for all that is done with a project's events.

use crate::read::error::Error;

/// Common events that call each other twice over can claim any number.
const MOST_WORK: usize = 1 << 24;

#[derive(Default)]
pub(in crate::read) struct Work {
    spent: usize,
}

impl Work {
    pub(in crate::read) fn spend(&mut self, amount: usize) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > MOST_WORK {
            return Err(Error::limit(format!(
                "the events are too long: the limit is about {MOST_WORK} commands and conditions, with those that are called"
            )));
        }
        Ok(())
    }
}
