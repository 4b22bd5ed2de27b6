//! Proves that a level can be won, and cannot be lost by accident.
//!
//! ```
//! use gridkeep::Budget;
//! use gridkeep::check::Verdict;
//! use gridkeep::level::Level;
//!
//! let mut level: Level = "#$A@aA>#".parse()?;
//! assert_eq!(level.check(level.usual_goal(), Budget::unlimited()).verdict, Verdict::Safe);
//!
//! // If a door uses its key up, the player can waste it on the treasure.
//! level.spend_keys();
//! let report = level.check(level.usual_goal(), Budget::unlimited());
//! assert_eq!(report.verdict, Verdict::Softlock);
//! assert_eq!(report.losing_order.unwrap()[0].at.x, 2);
//! # Ok::<(), gridkeep::report::Failure>(())
//! ```

mod explain;
mod search;
pub(crate) mod side;
pub(crate) mod small;
mod solve;
#[cfg(feature = "twins")]
pub(crate) mod twin;
pub(crate) mod unknown_locks;
mod verdict;

pub use crate::codes::Code;
pub use crate::play::side::{Button, Frame, Play, Press};
pub use crate::play::{Action, Goal, Heading, Step};
pub(crate) use verdict::Removal;
pub use verdict::{Finding, Report, Severity, Verdict};

#[cfg(feature = "twins")]
pub(crate) use search::by_crate_shortcuts;
pub(crate) use search::relaxation::{Conditions, Relaxation};
pub(crate) use solve::{can_be_won, faults, plain_causes};

use crate::budget::Budget;
use crate::level::Level;
use crate::search::meter::Meter;

impl Level {
    /// Decides whether every play can still reach `goal`, and says why not.
    ///
    /// Without irreversible steps this takes time nearly proportional
    /// to the cells. With them it can be exponential in the doors, and if the budget runs out first
    /// the verdict is [`Undecided`](Verdict::Undecided). The budget covers all the work, from
    /// laying the level out to the repairs and warnings, which are left out if it ends before they are found.
    pub fn check(&self, goal: Goal, budget: Budget<'_>) -> Report {
        unknown_locks::check(self, goal, &mut Meter::new(budget))
    }

    /// The same without the evidence.
    pub(crate) fn verdict(&self, goal: Goal, budget: Budget<'_>) -> Verdict {
        unknown_locks::verdict(self, goal, &mut Meter::new(budget))
    }
}
