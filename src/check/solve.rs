//! Runs the searches on a level, and has their outcome explained. Here every unknown lock is shut.

use crate::budget::Budget;
use crate::level::{Goal, Level};
use crate::play::{Game, Reach};
use crate::search::meter::Meter;

use super::explain::{Causes, lints, losses};
use super::search::{self, Aim, Outcome};
use super::side;
use super::verdict::{Finding, Report, Verdict};

/// The verdict with its evidence.
pub(super) fn report(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Report {
    if let Some(view) = &level.side {
        return side::report(level, view, goal, meter);
    }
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
    let report = Report::new(outcome.verdict(), goal, findings);
    Report {
        winning_order: outcome
            .winning
            .map(|order| search::without_detours(&mut game, order, meter)),
        losing_order: outcome.losing,
        ..report
    }
}

pub(super) fn verdict(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Verdict {
    if let Some(view) = &level.side {
        return side::verdict(level, view, goal, meter);
    }
    let game = Game::new(level, goal);
    if meter.tick(level.plan.size.cells() / 8 + 64 * game.graph.nodes()).is_err() {
        Verdict::Undecided
    } else if level.is_start_blocked() || !Reach::new(level, &game.graph).meets_the_goal(&game) {
        Verdict::Unwinnable
    } else {
        search::decide(&game, Aim::Verdict, meter).verdict()
    }
}

/// Whether any play wins, if that is found out in time.
pub(crate) fn can_be_won(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Option<bool> {
    let outcome = search::decide(&Game::new(level, goal), Aim::Win, meter);
    let is_won = outcome.winning.is_some();
    (is_won || outcome.exhausted.is_none()).then_some(is_won)
}

/// Why the goal is missed even if no key is ever used up, if it is.
pub(crate) fn plain_causes(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Vec<Finding> {
    let game = Game::new(level, goal);
    Causes::new(&game, &Reach::new(level, &game.graph)).against_the_goal(meter)
}

/// What is wrong with a level whatever its goal is.
pub(crate) fn faults(level: &Level, budget: Budget<'_>) -> Vec<Finding> {
    if let Some(view) = &level.side {
        return side::faults(level, view, &mut Meter::new(budget));
    }
    let game = Game::new(level, Goal::Exit);
    let reach = Reach::new(level, &game.graph);
    let mut causes = Causes::new(&game, &reach);
    let mut findings = causes.against_other_items(&mut Meter::new(budget));
    findings.extend(lints::find(&game, &reach, |key| causes.has_explained(key)));
    findings
}
