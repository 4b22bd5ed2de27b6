//! Doors that look locked, where nothing is known to open them.
//!
//! Each may be open or shut, and a verdict stands only if it holds either way. An open door never
//! keeps a player from winning, so all open and all shut settle `unwinnable`, and `safe` too where
//! nothing is irreversible. Otherwise a door may let the player into a trap, and each set is tried. So it is from the
//! side, where a shut door can be stood on.

use crate::codes::Code;
use crate::grid::Pos;
use crate::level::{Goal, Level};
use crate::play::mechanics::portals;
use crate::play::{Graph, Reach, Reachability};
use crate::search::meter::Meter;

use super::explain::losses;
use super::solve;
use super::verdict::{Finding, Report, Severity, Verdict};

/// Each one doubles the searches.
const MOST_TRIED: usize = 8;
const MOST_FINDINGS: usize = 20;

pub(crate) fn check(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Report {
    let doors = within_reach(level, meter);
    let report = solve::report(level, goal, meter);
    if doors.is_empty() {
        return report;
    }
    let Some(other) = other_verdict(level, goal, &doors, report.verdict, meter) else {
        return if report.verdict == Verdict::Unwinnable {
            solve::report(&opened(level, &doors), goal, meter)
        } else {
            report
        };
    };
    let all_open = verdict_with(level, &doors, goal, meter);
    let mut matters = |&&door: &&usize| {
        let others: Vec<usize> = doors.iter().copied().filter(|&it| it != door).collect();
        verdict_with(level, &[door], goal, meter) != report.verdict
            || verdict_with(level, &others, goal, meter) != all_open
    };
    let decisive: Vec<usize> =
        doors.iter().take(4 * MOST_FINDINGS).filter(&mut matters).copied().collect();
    let finding = |&door: &usize| {
        let at = level.doors[door].at.pos();
        let message = format!(
            "what is at {} looks locked, and nothing is known to open it; the level is {} with such locks shut, and may be {other} if they open. A rule that says what it needs settles it",
            level.place(at),
            report.verdict,
        );
        Finding::new(Code::NotUnderstood, Severity::Error, at, message)
    };
    let mut findings: Vec<Finding> = (if decisive.is_empty() { &doors } else { &decisive })
        .iter()
        .take(MOST_FINDINGS)
        .map(finding)
        .collect();
    if let Err(reason) = meter.read_clock() {
        findings.push(losses::cut_short(reason, "not every such lock has been tried open"));
    }
    // What is wrong only because those are shut may not be wrong at all.
    findings.extend(
        report
            .findings
            .into_iter()
            .filter(|it| it.severity == Severity::Warning && it.code != Code::NotUnderstood),
    );
    Report {
        verdict: Verdict::Undecided,
        findings,
        losing_order: None,
        losing_play: None,
        ..report
    }
}

pub(super) fn verdict(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Verdict {
    let doors = within_reach(level, meter);
    let shut = solve::verdict(level, goal, meter);
    match other_verdict(level, goal, &doors, shut, meter) {
        Some(_) => Verdict::Undecided,
        None => shut,
    }
}

/// The level with all of them open, and the first, if the player could come to any.
pub(crate) fn all_open(level: &Level, meter: &mut Meter<'_>) -> Option<(Level, Pos)> {
    let doors = within_reach(level, meter);
    doors.first().map(|&first| (opened(level, &doors), level.doors[first].at.pos()))
}

/// What the verdict is with some of the doors open, if that is not proven to be `shut` too.
fn other_verdict(
    level: &Level,
    goal: Goal,
    doors: &[usize],
    shut: Verdict,
    meter: &mut Meter<'_>,
) -> Option<Verdict> {
    if doors.is_empty() || shut == Verdict::Undecided {
        return None;
    }
    let mut differs = |doors: &[usize]| {
        let verdict = verdict_with(level, doors, goal, meter);
        if verdict == shut { None } else { Some(verdict) }
    };
    let all_open = differs(doors);
    if all_open.is_some()
        || level.side.is_none()
            && (shut == Verdict::Unwinnable || level.may_restart || !level.has_irreversible_steps())
    {
        return all_open;
    } else if doors.len() > MOST_TRIED {
        return Some(Verdict::Undecided);
    }
    let chosen = |set: usize| {
        doors
            .iter()
            .enumerate()
            .filter(|(bit, _)| set >> bit & 1 == 1)
            .map(|(_, &door)| door)
            .collect::<Vec<_>>()
    };
    (1..(1 << doors.len()) - 1).find_map(|set| differs(&chosen(set)))
}

fn verdict_with(level: &Level, open: &[usize], goal: Goal, meter: &mut Meter<'_>) -> Verdict {
    match meter.read_clock() {
        Ok(()) => solve::verdict(&opened(level, open), goal, meter),
        Err(_) => Verdict::Undecided,
    }
}

/// All of them, if the budget ends first.
fn within_reach(level: &Level, meter: &mut Meter<'_>) -> Vec<usize> {
    let mut doors: Vec<usize> =
        (0..level.doors.len()).filter(|&it| level.is_unknown(&level.doors[it])).collect();
    let flood = |meter: &mut Meter<'_>| {
        let graph = Graph::new(level, std::iter::empty(), meter).ok()?;
        Some((Reach::new(level, &graph, meter).ok()?, graph))
    };
    if !doors.is_empty()
        && level.side.is_none()
        && let Some((reach, graph)) = meter.scoped(flood)
    {
        let is_near = |at| {
            graph
                .places
                .node_at(at)
                .is_some_and(|node| reach.nodes[node as usize] != Reachability::WalledIn)
        };
        doors.retain(|&door| level.cells(&level.doors[door].cells).any(is_near));
    }
    doors
}

/// Opening one takes nothing, but it still bounds the regions of floor.
fn opened(level: &Level, doors: &[usize]) -> Level {
    let mut level = level.clone();
    let key = level.key_names.len() as u32;
    level.key_names.push("unknown".into());
    level.held.push(1);
    let far_doors = portals::far_doors(&level);
    for &door in doors {
        // A portal leads only into a door that is open already.
        if far_doors.binary_search(&(door as u32)).is_ok() {
            level.doors[door].switches = [key].into();
        }
        if let Some(lock) = &mut level.doors[door].lock {
            (lock.key, lock.count) = (key, 1);
        }
    }
    level
}
