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
//! # Ok::<(), gridkeep::read::Error>(())
//! ```

mod explain;
mod search;
pub(crate) mod twin;
mod verdict;

pub use crate::codes::Code;
pub use crate::play::{Action, Goal, Step};
pub use verdict::{Finding, Removal, Report, Severity, Verdict};

use crate::budget::Budget;
use crate::level::Level;
use crate::play::{Game, Reach};

use explain::{Causes, lints, losses};
use search::{Meter, Outcome};

impl Level {
    /// Decides whether every play can still reach `goal`, and says why not.
    ///
    /// Without [irreversible steps](Self::has_irreversible_steps) this takes time nearly proportional
    /// to the cells. With them it can be exponential in the doors, and if the budget runs out first
    /// the verdict is [`Undecided`](Verdict::Undecided). The budget cuts short only that search.
    pub fn check(&self, goal: Goal, budget: Budget<'_>) -> Report {
        let meter = &mut Meter::new(budget);
        let game = Game::new(self, goal);
        let reach = Reach::new(self, &game.graph);
        let mut causes = Causes::new(&game, &reach);
        let mut outcome = Outcome::default();
        let mut findings = causes.against_the_goal();
        if findings.is_empty() {
            outcome = search::decide(&game, meter);
            findings.extend(losses::explain(&game, &reach, &outcome));
        }
        findings.extend(causes.against_other_items());
        findings.extend(lints::find(&game, &reach, |key| causes.has_explained(key)));
        let verdict = match outcome {
            Outcome { losing: Some(_), .. } => Verdict::Softlock,
            Outcome { exhausted: Some(_), .. } => Verdict::Undecided,
            Outcome { winning: Some(_), .. } => Verdict::Safe,
            _ => Verdict::Unwinnable,
        };
        Report {
            verdict,
            goal,
            findings,
            winning_order: outcome.winning,
            losing_order: outcome.losing,
        }
    }
}
