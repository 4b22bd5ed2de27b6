//! Runs the searches on a level, and has their outcome explained. Here every unknown lock is shut.

use crate::budget::Budget;
use crate::level::{Goal, Level};
use crate::play::{Game, Reach};
use crate::search::meter::{Exhausted, Meter};

use super::explain::{Causes, lints, losses};
use super::search::{self, Aim, Outcome};
use super::side;
use super::verdict::{Finding, Report, Verdict};

/// The verdict with its evidence.
pub(super) fn report(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Report {
    meter.scoped(|meter| match &level.side {
        Some(view) => side::report(level, view, goal, meter),
        None => report_from_above(level, goal, meter).unwrap_or_else(|reason| {
            Report::new(Verdict::Undecided, goal, vec![not_laid_out(reason)])
        }),
    })
}

fn report_from_above(
    level: &Level,
    goal: Goal,
    meter: &mut Meter<'_>,
) -> Result<Report, Exhausted> {
    let (mut game, reach) = lay_out(level, goal, meter)?;
    let mut causes = Causes::new(&game, &reach);
    let mut outcome = Outcome::default();
    let mut findings = causes.against_the_goal(meter);
    // The search may take all the time that is left, so these come first.
    let of_items = causes.against_other_items(meter);
    let mut warnings = lints::find(&game, &reach, |key| causes.has_explained(key), meter);
    drop(causes);
    if findings.is_empty() {
        outcome = search::decide(&game, Aim::Evidence, meter);
        findings.extend(losses::explain(&game, &reach, &outcome, meter));
    }
    findings.extend(of_items);
    warnings.retain(|it| findings.first().is_none_or(|error| error.message != it.message));
    findings.extend(warnings);
    let report = Report::new(outcome.verdict(), goal, findings);
    Ok(Report {
        winning_order: outcome
            .winning
            .map(|order| search::without_detours(&mut game, order, meter)),
        losing_order: outcome.losing,
        ..report
    })
}

pub(super) fn verdict(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Verdict {
    meter.scoped(|meter| {
        if let Some(view) = &level.side {
            return side::verdict(level, view, goal, meter);
        }
        let Ok((game, reach)) = lay_out(level, goal, meter) else { return Verdict::Undecided };
        if level.is_start_blocked() || !reach.meets_the_goal(&game) {
            Verdict::Unwinnable
        } else {
            search::decide(&game, Aim::Verdict, meter).verdict()
        }
    })
}

/// Whether any play wins, if that is found out in time.
pub(crate) fn can_be_won(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Option<bool> {
    meter.scoped(|meter| {
        let outcome = search::decide(&Game::new(level, goal, meter).ok()?, Aim::Win, meter);
        let is_won = outcome.winning.is_some();
        (is_won || outcome.exhausted.is_none()).then_some(is_won)
    })
}

/// Why the goal is missed even if no key is ever used up, if it is.
pub(crate) fn plain_causes(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Vec<Finding> {
    meter.scoped(|meter| match lay_out(level, goal, meter) {
        Ok((game, reach)) => Causes::new(&game, &reach).against_the_goal(meter),
        Err(reason) => vec![not_laid_out(reason)],
    })
}

/// What is wrong with a level whatever its goal is.
pub(crate) fn faults(level: &Level, budget: Budget<'_>) -> Vec<Finding> {
    let meter = &mut Meter::new(budget);
    if let Some(view) = &level.side {
        return side::faults(level, view, meter);
    }
    let (game, reach) = match lay_out(level, Goal::Exit, meter) {
        Ok(laid_out) => laid_out,
        Err(reason) => return vec![not_laid_out(reason)],
    };
    let mut causes = Causes::new(&game, &reach);
    let mut findings = causes.against_other_items(meter);
    findings.extend(lints::find(&game, &reach, |key| causes.has_explained(key), meter));
    findings
}

fn lay_out<'a>(
    level: &'a Level,
    goal: Goal,
    meter: &mut Meter<'_>,
) -> Result<(Game<'a>, Reach), Exhausted> {
    let game = Game::new(level, goal, meter)?;
    let reach = Reach::new(level, &game.graph, meter)?;
    Ok((game, reach))
}

fn not_laid_out(reason: Exhausted) -> Finding {
    losses::cut_short(reason, "it is not yet known what the player can reach")
}
