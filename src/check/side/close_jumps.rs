//! Warns where a jump that is a little weaker or stronger gives another verdict. No model is that close
//! to a real game's physics.

use hashbrown::HashSet;

use crate::check::explain::losses;
use crate::check::search::Aim;
use crate::check::{Code, Finding, Severity, Verdict};
use crate::grid::Pos;
use crate::level::side::SideView;
use crate::play::side::{End, Flights, Leg, Stand};
use crate::search::meter::{Exhausted, Meter};

use super::Solved;

const CHANGES: [(f64, &str); 2] = [(0.95, "weaker"), (1.05, "stronger")];

pub(super) fn find(
    solved: &mut Solved<'_>,
    side: &SideView,
    meter: &mut Meter<'_>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for change in CHANGES {
        match meter.scoped(|it| with_change(solved, side, change, it)) {
            Ok(finding) => findings.extend(finding),
            Err(reason) => {
                findings.push(losses::cut_short(
                    reason,
                    "the verdict stands, but close jumps may have gone unnoticed",
                ));
                break;
            }
        }
    }
    findings
}

fn with_change(
    solved: &mut Solved<'_>,
    side: &SideView,
    (scale, change): (f64, &str),
    meter: &mut Meter<'_>,
) -> Result<Option<Finding>, Exhausted> {
    let (level, goal) = (solved.course.level, solved.game.goal);
    let player = solved.player.with_jump_scaled(scale, scale);
    let course = solved.course.copy(meter)?;
    let mut other = Solved::on(course, side, player, (goal, Aim::Verdict), meter)?;
    let verdict = other.outcome.verdict();
    if let (Verdict::Undecided, Some(reason)) = (verdict, other.outcome.exhausted) {
        return Err(reason);
    } else if verdict == solved.outcome.verdict() {
        return Ok(None);
    }
    let jump = deciding_jump(solved, &mut other, meter).unwrap_or_default();
    let subject = jump.map_or("a jump".into(), |(from, to)| {
        format!("the jump from {} to {}", level.place(from), level.place(to))
    });
    let message = format!(
        "{subject} is close: if the player's jump is 5% {change}, the level is {}",
        words(verdict)
    );
    let finding =
        Finding::new(Code::CloseJump, Severity::Warning, jump.map(|(from, _)| from), message);
    Ok(Some(Finding { related: jump.map(|(_, to)| to), ..finding }))
}

fn words(verdict: Verdict) -> &'static str {
    if verdict == Verdict::Softlock { "a softlock" } else { verdict.name() }
}

/// The cells that it goes from and to.
fn deciding_jump<'a>(
    a: &mut Solved<'a>,
    b: &mut Solved<'a>,
    meter: &mut Meter<'_>,
) -> Result<Option<(Pos, Pos)>, Exhausted> {
    // The one whose play the other lacks: a win, or else a loss.
    let is_first = if a.is_unwinnable() || b.is_unwinnable() {
        b.is_unwinnable()
    } else {
        a.outcome.losing.is_some()
    };
    let (shown, other) = if is_first { (a, &*b) } else { (b, &*a) };
    let order = if other.is_unwinnable() { &shown.outcome.winning } else { &shown.outcome.losing };
    let itinerary =
        shown.layout.itinerary(&shown.game, order.as_deref().unwrap_or_default(), meter)?;
    let mut theirs = Flights::new(&shown.course, other.player);
    let (course, ours) = (&mut shown.course, &mut shown.layout.flights);
    let reached: HashSet<Stand> = HashSet::from_iter(
        theirs.explore(course, &[course.start], meter)?.into_iter().map(|(it, _)| it),
    );
    let mut leg = itinerary
        .legs
        .iter()
        .copied()
        .find(|&leg| leaves(leg, &reached))
        .map(|it| (&mut *ours, it));
    if leg.is_none() && !other.is_unwinnable() {
        // Both get into the trap, so the other gets out of it.
        theirs.explore(course, &itinerary.onward, meter)?;
        let trap = HashSet::<Stand>::from_iter(itinerary.onward.iter().copied());
        let way_out = itinerary.onward.iter().find_map(|&from| {
            let (label, to) = theirs.get(from).landings().find(|(_, to)| !trap.contains(to))?;
            Some(Leg::Flight { from, label, end: Some(End::Stand(to)) })
        });
        leg = way_out.map(|it| (&mut theirs, it));
    } else if leg.is_none() {
        // Both get to the same stands, so one flight touches something that the other misses.
        let touched = reached.iter().flat_map(|&stand| theirs.get(stand).items(course));
        let touched: HashSet<_> = touched.map(|(item, _)| item).collect();
        let grab = itinerary.legs.iter().find_map(|&leg| {
            let Leg::Flight { from, .. } = leg else { return None };
            let is_decisive =
                |item| shown.game.is_prize(item) || shown.game.key_given(item).is_some();
            let (_, label) = ours
                .get(from)
                .items(course)
                .find(|&(it, _)| is_decisive(it) && !touched.contains(&it))?;
            Some(Leg::Flight { from, label, end: None })
        });
        leg = grab.map(|it| (ours, it));
    }
    let Some((flights, leg)) = leg else { return Ok(None) };
    let Some(trail) = flights.shortest(course, leg, meter)? else { return Ok(None) };
    Ok(Some((trail.states[0].point().cell(), trail.end().point().cell())))
}

fn leaves(leg: Leg, stands: &HashSet<Stand>) -> bool {
    matches!(leg, Leg::Flight { end: Some(End::Stand(to)), .. } if !stands.contains(&to))
}
