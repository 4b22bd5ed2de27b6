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

mod causes;
mod idle_doors;
mod key_causes;
mod lints;
mod losses;
mod meter;
mod play;
mod puzzle;
mod repair;
mod report;
mod rules;
mod spending;
mod states;
mod steps;
pub(crate) mod twin;
mod walled;
mod wandering;

pub use report::{Action, Code, Finding, Goal, Removal, Report, Severity, Step, Verdict};

use crate::budget::Budget;
use crate::level::{ItemKind, Level, Reach};

use causes::Causes;
use meter::Meter;
use puzzle::{Outcome, Puzzle};

impl Level {
    /// The first of exit, treasure, keys and floor that the level has.
    pub fn usual_goal(&self) -> Goal {
        let has =
            |is_kind: fn(&ItemKind) -> bool| self.items.iter().any(|item| is_kind(&item.kind));
        match () {
            () if has(|kind| *kind == ItemKind::Exit) => Goal::Exit,
            () if has(|kind| *kind == ItemKind::Treasure) => Goal::Treasure,
            () if has(|kind| matches!(kind, ItemKind::Key(..))) => Goal::Items,
            () => Goal::Floor,
        }
    }

    /// Decides whether every play can still reach `goal`, and says why not.
    ///
    /// Without [irreversible steps](Self::has_irreversible_steps) this takes time nearly proportional
    /// to the cells. With them it can be exponential in the doors, and if the budget runs out first
    /// the verdict is [`Undecided`](Verdict::Undecided). The budget cuts short only that search.
    pub fn check(&self, goal: Goal, budget: Budget<'_>) -> Report {
        let meter = &mut Meter::new(budget);
        let puzzle = Puzzle::new(self, goal);
        let reach = Reach::new(self, &puzzle.graph);
        let mut causes = Causes::new(&puzzle, &reach);
        let mut outcome = Outcome::default();
        let mut findings = causes.against_the_goal();
        if findings.is_empty() {
            let search = if puzzle.needs_position { wandering::search } else { spending::search };
            outcome.exhausted = search(&puzzle, meter, &mut outcome).err();
            findings.extend(losses::explain(&puzzle, &reach, &outcome));
        }
        findings.extend(causes.against_other_items());
        findings.extend(lints::find(&puzzle, &reach, |key| causes.has_explained(key)));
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
