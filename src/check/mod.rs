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
pub(crate) mod small;
pub(crate) mod twin;
pub(crate) mod unknown_locks;
mod verdict;

pub use crate::codes::Code;
pub use crate::play::{Action, Goal, Heading, Step};
pub(crate) use verdict::Removal;
pub use verdict::{Finding, Report, Severity, Verdict};

use crate::budget::Budget;
use crate::level::Level;
use crate::play::{Game, Reach};

use explain::{Causes, lints, losses};
use search::{Aim, Meter, Outcome};

impl Level {
    /// Decides whether every play can still reach `goal`, and says why not.
    ///
    /// Without irreversible steps this takes time nearly proportional
    /// to the cells. With them it can be exponential in the doors, and if the budget runs out first
    /// the verdict is [`Undecided`](Verdict::Undecided). The budget also covers the repairs,
    /// which are left out if it ends before they are found.
    pub fn check(&self, goal: Goal, budget: Budget<'_>) -> Report {
        unknown_locks::check(self, goal, &mut Meter::new(budget))
    }

    /// The same without the evidence.
    pub(crate) fn verdict(&self, goal: Goal, budget: Budget<'_>) -> Verdict {
        unknown_locks::verdict(self, goal, &mut Meter::new(budget))
    }
}

/// With every unknown lock shut.
fn report(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Report {
    let mut game = Game::new(level, goal);
    let reach = Reach::new(level, &game.graph);
    let mut causes = Causes::new(&game, &reach);
    let mut outcome = Outcome::default();
    let mut findings = causes.against_the_goal(meter);
    if findings.is_empty() {
        outcome = search::decide(&game, Aim::Evidence, meter);
        findings.extend(losses::explain(&game, &reach, &outcome));
    }
    findings.extend(causes.against_other_items(meter));
    let mut warnings = lints::find(&game, &reach, |key| causes.has_explained(key));
    warnings.retain(|it| findings.first().is_none_or(|error| error.message != it.message));
    findings.extend(warnings);
    Report {
        verdict: outcome.verdict(),
        goal,
        findings,
        winning_order: outcome
            .winning
            .map(|order| search::without_detours(&mut game, order, meter)),
        losing_order: outcome.losing,
    }
}

/// With every unknown lock shut.
fn verdict(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Verdict {
    let game = Game::new(level, goal);
    if meter.tick(level.plan.size.cells() / 8 + 64 * game.graph.nodes()).is_err() {
        Verdict::Undecided
    } else if level.is_start_blocked() || !Reach::new(level, &game.graph).meets_the_goal(&game) {
        Verdict::Unwinnable
    } else {
        search::decide(&game, Aim::Verdict, meter).verdict()
    }
}

/// Whether any play wins, if that is found out in time. Unknown locks are shut.
pub(crate) fn can_be_won(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Option<bool> {
    let outcome = search::decide(&Game::new(level, goal), Aim::Win, meter);
    let is_won = outcome.winning.is_some();
    (is_won || outcome.exhausted.is_none()).then_some(is_won)
}

/// Why even all plays together miss the goal, if they do.
pub(crate) fn plain_causes(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Vec<Finding> {
    let game = Game::new(level, goal);
    Causes::new(&game, &Reach::new(level, &game.graph)).against_the_goal(meter)
}

/// What is wrong with a level whatever its goal is.
pub(crate) fn faults(level: &Level, budget: Budget<'_>) -> Vec<Finding> {
    let game = Game::new(level, Goal::Exit);
    let reach = Reach::new(level, &game.graph);
    let mut causes = Causes::new(&game, &reach);
    let mut findings = causes.against_other_items(&mut Meter::new(budget));
    findings.extend(lints::find(&game, &reach, |key| causes.has_explained(key)));
    findings
}
