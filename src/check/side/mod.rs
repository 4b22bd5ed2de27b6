//! Checks a level that is seen from the side: the usual search on the graph of its flights, with plays
//! frame by frame as the evidence, and findings about jumps.

mod close_jumps;
mod failing_jumps;
mod narrow_gaps;
mod solved;
mod traps;
mod ways_back;

use crate::level::side::SideView;
use crate::level::{Goal, Level};
use crate::play::Step;
use crate::play::side::Play;
use crate::search::meter::{Exhausted, Meter};

use super::explain::{Causes, Untouched, lints, losses};
use super::search::{self, Aim};
use super::verdict::{Finding, Report, Severity, Verdict};
use super::{Action, Code};

pub(crate) use solved::Solved;

/// Beyond this many things that are out of reach, the rest are only counted.
const MOST_UNTOUCHED: usize = 20;

pub(super) fn report(level: &Level, side: &SideView, goal: Goal, meter: &mut Meter<'_>) -> Report {
    let mut solved = match Solved::new(level, side, goal, Aim::Evidence, meter) {
        Ok(solved) => solved,
        Err(finding) => return Report::new(Verdict::Undecided, goal, vec![finding]),
    };
    let mut report = Report::new(solved.outcome.verdict(), goal, Vec::new());
    report.can_die = solved.layout.has_deaths();
    let mut causes = Causes::new(&solved.game, &solved.reach);
    let mut errors = causes.against_the_goal(meter);
    let missed = std::mem::take(&mut causes.untouched);
    if errors.is_empty() && missed.is_empty() {
        errors.extend(losses::without_a_loss(&solved.game, &solved.reach, &solved.outcome));
    }
    let warnings = warnings(&solved, &mut causes, meter);
    let mut spare = causes.untouched;
    // The verdict stands if the budget runs out here, with less said about it.
    let explained = failing_jumps::explain(&mut solved, missed, &mut spare, &mut report, meter);
    if solved.is_unwinnable()
        && errors.first().is_some_and(|it| it.code == Code::NoSingleRoute)
        && let Ok(Some(finding)) = meter.scoped(|it| ways_back::find(&mut solved, side, it))
    {
        errors = vec![finding];
    }
    let told = explained.and(add_plays(&mut solved, &mut report, meter));
    report.findings.extend(errors);
    report.findings.extend(out_of_reach(level, &spare, Severity::Warning));
    report.findings.extend(warnings);
    if let Err(reason) = told {
        report.findings.push(losses::cut_short(reason, "some of the evidence is left out"));
    } else if report.verdict != Verdict::Undecided {
        report.findings.extend(close_jumps::find(&mut solved, side, meter));
    }
    report
}

pub(super) fn verdict(
    level: &Level,
    side: &SideView,
    goal: Goal,
    meter: &mut Meter<'_>,
) -> Verdict {
    let solved = Solved::new(level, side, goal, Aim::Verdict, meter);
    solved.map_or(Verdict::Undecided, |it| it.outcome.verdict())
}

/// What is wrong with a level whatever its goal is.
pub(super) fn faults(level: &Level, side: &SideView, meter: &mut Meter<'_>) -> Vec<Finding> {
    match Solved::new(level, side, Goal::Exit, Aim::Win, meter) {
        Ok(solved) => {
            let mut causes = Causes::new(&solved.game, &solved.reach);
            let warnings = warnings(&solved, &mut causes, meter);
            [out_of_reach(level, &causes.untouched, Severity::Warning), warnings].concat()
        }
        Err(finding) => vec![finding],
    }
}

/// What is out of reach is left in `causes`.
fn warnings(solved: &Solved<'_>, causes: &mut Causes<'_>, meter: &mut Meter<'_>) -> Vec<Finding> {
    let (level, mut findings) = (solved.course.level, causes.against_other_items(meter));
    findings.extend(lints::find(
        &solved.game,
        &solved.reach,
        |key| causes.has_explained(key),
        meter,
    ));
    for &at in solved.course.cramped_portals().iter().filter(|&&at| level.is_floor(at)) {
        let message =
            format!("a portal leads to {}, where the player does not fit", level.place(at));
        findings.push(Finding::new(Code::PortalInWall, Severity::Warning, at, message));
    }
    findings
}

fn out_of_reach(level: &Level, untouched: &[Untouched], severity: Severity) -> Vec<Finding> {
    let code = if severity == Severity::Error { Code::WalledIn } else { Code::UnreachableItem };
    let mut findings = Vec::new();
    let mut places = hashbrown::HashSet::new();
    for it in untouched {
        let at = level.items[it.item].at.pos();
        if places.insert(at) && places.len() <= MOST_UNTOUCHED {
            findings.push(Finding::new(
                code,
                severity,
                at,
                format!("{} is out of reach", it.words),
            ));
        }
    }
    if places.len() > MOST_UNTOUCHED {
        let message = format!("{} more things are out of reach", places.len() - MOST_UNTOUCHED);
        findings.push(Finding::new(code, severity, None, message));
    }
    findings
}

fn add_plays(
    solved: &mut Solved<'_>,
    report: &mut Report,
    meter: &mut Meter<'_>,
) -> Result<(), Exhausted> {
    let without_flights =
        |order: &Vec<Step>| order.iter().copied().filter(|it| it.action != Action::Pass).collect();
    let events = |play: &Play| Vec::from_iter(play.events.iter().map(|&(_, step)| step));
    if let Some(order) = solved.outcome.winning.take() {
        solved.outcome.winning = Some(search::without_detours(&mut solved.game, order, meter));
    }
    report.winning_order = solved.outcome.winning.as_ref().map(without_flights);
    report.losing_order = solved.outcome.losing.as_ref().map(without_flights);
    if let Some(order) = solved.outcome.losing.clone() {
        traps::explain(solved, &order, report, meter)?;
    }
    if solved.outcome.winning.is_some() {
        report.winning_play = solved.winning_play(meter)?;
        match &report.winning_play {
            Some(play) => report.winning_order = Some(events(play)),
            None => {
                let message = "the play that was found does not win when it is replayed, which is a fault of gridkeep";
                report.findings.push(Finding::new(
                    Code::NotUnderstood,
                    Severity::Error,
                    None,
                    message.into(),
                ));
                (report.verdict, report.winning_order) = (Verdict::Undecided, None);
            }
        }
    }
    Ok(())
}
