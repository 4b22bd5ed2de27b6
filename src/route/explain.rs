//! Why there is no route, or why the one that was found is not proven.

use crate::check::{self, Code, Finding, Severity};
use crate::grid::Pos;
use crate::level::{Goal, Level};
use crate::search::meter::{Exhausted, Meter};
use crate::text::decimal;

use super::trace::Trace;

/// It must be proven that there is no route.
pub(super) fn causes(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Vec<Finding> {
    let mut findings = if level.teammates.is_empty() {
        check::unknown_locks::check(level, goal, meter).findings
    } else {
        check::plain_causes(&level.with_starts_joined(), goal, meter)
    };
    findings.retain(|it| it.severity == Severity::Error && it.code != Code::SearchCutShort);
    if findings.is_empty() {
        let message = "every order of moves has been tried, and none meets the goal";
        findings.push(Finding::new(Code::NoSingleRoute, Severity::Error, None, message.into()));
    }
    findings
}

pub(super) fn cut_short(reason: Exhausted) -> Finding {
    let message = match reason {
        Exhausted::Time => "the time ran out before the fewest steps were proven",
        Exhausted::Memory => {
            "the search reached its memory limit before the fewest steps were proven"
        }
        Exhausted::Cancelled => "the search was stopped before the fewest steps were proven",
    };
    Finding::new(Code::SearchCutShort, Severity::Warning, None, message.into())
}

/// `trace` is the route with every such lock open.
pub(super) fn unknown_lock(level: &Level, at: Pos, trace: &Trace) -> Finding {
    let enough = if level.has_costs() {
        format!("a cost of {} is", decimal(trace.cost(level)))
    } else {
        format!("{} steps are", trace.steps)
    };
    let message = format!(
        "what is at {} looks locked, and nothing is known to open it; if such locks open, {enough} enough. A rule that says what it needs settles it",
        level.place(at)
    );
    Finding::new(Code::NotUnderstood, Severity::Error, at, message)
}

pub(super) fn unknown_lock_to_stand_on(level: &Level, at: Pos) -> Finding {
    let message = format!(
        "what is at {} looks locked, and nothing is known to open it. A rule that says what it needs settles it",
        level.place(at)
    );
    Finding::new(Code::NotUnderstood, Severity::Error, at, message)
}
