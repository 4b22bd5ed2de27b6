//! Names the jump that keeps the player from something that the goal needs, and what it would take.
//!
//! The jump is made stronger until the thing is within reach. Of the flights that then leave the part of
//! the level that the player has, those count that lead on to it, with the player's own jump if any does.
//! A binary search on the height, and one on the distance, find the flight that needs least.

use hashbrown::{HashMap, HashSet};

use crate::check::explain::Untouched;
use crate::check::{Code, Finding, Report, Severity};
use crate::level::side::Player;
use crate::play::Pickup;
use crate::play::side::{Button, Course, End, Flight, Flights, Leg, Press, Rules, Stand};
use crate::search::meter::{Exhausted, Meter};
use crate::text::count;

use super::{Solved, narrow_gaps, out_of_reach};

/// How much higher and longer the jump is made. A gap that is too narrow is looked for before the
/// greater ones, which would go over any wall.
pub(super) const SCALES: [f64; 5] = [1.25, 1.6, 2.2, 3.2, 5.0];
pub(super) const SCALES_BEFORE_GAPS: usize = 2;
const STEPS_FOR_A_GREAT_JUMP: u64 = 1 << 27;
const MOST_JUMPS: usize = 5;

/// What a flight may get to.
pub(super) struct Targets<'t> {
    pub(super) items: &'t HashSet<Pickup>,
    pub(super) stands: HashSet<Stand>,
}

/// Some flight from `from` gets to the targets, with this jump.
pub(super) struct Remedy {
    from: Stand,
    player: Player,
}

/// Adds an error for each of the things, or for each jump that leads to some. What lies beyond such a jump is taken
/// out of `spare`, the things that the goal does not need.
pub(super) fn explain(
    solved: &mut Solved<'_>,
    mut missed: Vec<Untouched>,
    spare: &mut Vec<Untouched>,
    report: &mut Report,
    meter: &mut Meter<'_>,
) -> Result<(), Exhausted> {
    let mut result = Ok(());
    for _ in 0..MOST_JUMPS {
        let before = missed.len();
        if before > 0 {
            result = meter.scoped(|it| explain_one(solved, &mut missed, spare, report, it));
        }
        if missed.len() == before {
            break;
        }
    }
    report.findings.extend(out_of_reach(solved.course.level, &missed, Severity::Error));
    result
}

/// Takes out of `missed` what it explains.
fn explain_one(
    solved: &mut Solved<'_>,
    missed: &mut Vec<Untouched>,
    spare: &mut Vec<Untouched>,
    report: &mut Report,
    meter: &mut Meter<'_>,
) -> Result<(), Exhausted> {
    let items: HashSet<Pickup> = missed.iter().map(|it| it.item as Pickup).collect();
    let mut reached = Vec::from_iter(solved.layout.stands().map(|(stand, _)| stand));
    reached.sort_unstable();
    reached.dedup();
    // A great jump with air jumps has a great many states, and what needs one is most likely walled in.
    let steps = STEPS_FOR_A_GREAT_JUMP + 4096 * solved.course.level.plan.size.cells() as u64;
    for (index, scale) in SCALES.into_iter().enumerate() {
        if index == SCALES_BEFORE_GAPS
            && let Some((finding, item)) =
                meter.scoped(|it| narrow_gaps::find(solved, &reached, missed, it))?
        {
            report.findings.push(finding);
            missed.retain(|it| it.item != item);
            return Ok(());
        }
        let mut search = |meter: &mut Meter<'_>| {
            meter.scoped(|it| lead_on(solved, &reached, (&items, None), scale, it))
        };
        let found = if index < SCALES_BEFORE_GAPS {
            search(meter)?
        } else {
            let Ok(found) = meter.with_step_limit(steps, search) else { break };
            found
        };
        let Some((targets, sources)) = found else { continue };
        let remedy = least(solved, &targets, sources, scale, meter)?;
        let Some((finding, touched)) = describe(solved, &targets, remedy, meter)? else { break };
        spare.retain(|it| !touched.contains(&it.item));
        let mut explained = Vec::from_iter(missed.extract_if(.., |it| touched.contains(&it.item)));
        explained.dedup_by_key(|it| solved.course.level.items[it.item].at);
        let subject = match &explained[..] {
            [] => format!("{} is", missed.remove(0).words),
            [only] => format!("{} is", only.words),
            [first, others @ ..] => {
                format!("{} and {} are", first.words, count(others.len(), "more thing"))
            }
        };
        let message = format!("{subject} out of reach: {}", finding.message);
        report.findings.push(Finding { message, ..finding });
        break;
    }
    Ok(())
}

impl Targets<'_> {
    /// A leg of the flight from this stand that gets to one of them.
    pub(super) fn leg(&self, course: &Course<'_>, from: Stand, flight: &Flight) -> Option<Leg> {
        if let Some((label, stand)) = flight.landings().find(|(_, it)| self.stands.contains(it)) {
            return Some(Leg::Flight { from, label, end: Some(End::Stand(stand)) });
        }
        let (_, label) = flight.items(course).find(|(item, _)| self.items.contains(item))?;
        Some(Leg::Flight { from, label, end: None })
    }
}

/// With a jump of this scale: the new stands that lead on to the items or the goal, and the old ones that lead to those.
pub(super) fn lead_on<'t>(
    solved: &mut Solved<'_>,
    reached: &[Stand],
    (items, goal): (&'t HashSet<Pickup>, Option<Stand>),
    scale: f64,
    meter: &mut Meter<'_>,
) -> Result<Option<(Targets<'t>, Vec<Stand>)>, Exhausted> {
    let Solved { course, layout, player, .. } = solved;
    let mut strong = Flights::new(course, stronger(*player, scale));
    let new = Vec::from_iter(
        strong.explore(course, reached, meter)?.into_iter().skip(reached.len()).map(|(it, _)| it),
    );
    let mut targets = Targets { items, stands: HashSet::from_iter(goal) };
    if !reached.iter().chain(&new).any(|&it| targets.leg(course, it, strong.get(it)).is_some()) {
        return Ok(None);
    }
    for &stand in &new {
        layout.flights.make(course, stand, meter)?;
    }
    for flights in [&layout.flights, &strong] {
        let (mut before, mut stack) = (HashMap::<Stand, Vec<Stand>>::new(), Vec::from_iter(goal));
        targets.stands.clear();
        for &stand in &new {
            for (_, next) in flights.get(stand).landings() {
                before.entry(next).or_default().push(stand);
            }
            stack.extend(targets.leg(course, stand, flights.get(stand)).map(|_| stand));
        }
        while let Some(stand) = stack.pop() {
            if targets.stands.insert(stand) {
                stack.extend(before.get(&stand).into_iter().flatten());
            }
        }
        let leads_there = |&it: &Stand| targets.leg(course, it, strong.get(it)).is_some();
        let sources = Vec::from_iter(reached.iter().copied().filter(leads_there));
        if !sources.is_empty() {
            return Ok(Some((targets, sources)));
        }
    }
    Ok(None)
}

/// The jump that differs least from the player's own, in tenths of a cell, and gets to the targets.
pub(super) fn least(
    solved: &mut Solved<'_>,
    targets: &Targets<'_>,
    sources: Vec<Stand>,
    scale: f64,
    meter: &mut Meter<'_>,
) -> Result<Remedy, Exhausted> {
    let own @ Player { jump_height: height, jump_distance: distance, .. } = solved.player;
    let mut search = |least: f64, most: f64, player: &dyn Fn(f64) -> Player| {
        let (mut fails, mut tenths) = ((10.0 * least + 1e-6) as u32, (10.0 * most).ceil() as u32);
        let (mut sources, mut found) = (sources.clone(), None);
        while tenths > fails {
            let (player, mut working) = (player(f64::from(tenths) / 10.0), Vec::new());
            let mut flights = Flights::new(&solved.course, player);
            let room = meter.bytes_left;
            for &from in &sources {
                flights.make(&mut solved.course, from, meter)?;
                working.extend(targets.leg(&solved.course, from, flights.get(from)).map(|_| from));
            }
            meter.bytes_left = room;
            if let Some(&from) = working.first() {
                (found, sources) = (Some((tenths, Remedy { from, player })), working);
            } else {
                fails = tenths;
            }
            tenths = found.as_ref().map_or(fails, |&(works, _)| u32::midpoint(fails, works));
        }
        Ok(found.map(|(_, remedy)| remedy))
    };
    let most = 2.0 * scale;
    let higher = search(height, most * height, &|jump_height| Player { jump_height, ..own })?;
    let most = higher.as_ref().map_or(most, |it| it.player.jump_height / height);
    let longer =
        search(distance, most * distance, &|jump_distance| Player { jump_distance, ..own })?;
    if let Some(remedy) = longer.or(higher) {
        return Ok(remedy);
    }
    let both = search(height, scale * height, &|jump_height| {
        let jump_distance = in_tenths(distance * jump_height / height);
        Player { jump_height, jump_distance, ..own }
    })?;
    Ok(both.unwrap_or(Remedy { from: sources[0], player: stronger(own, scale) }))
}

pub(super) fn stronger(player: Player, scale: f64) -> Player {
    let Player { jump_height, jump_distance, .. } = player.with_jump_scaled(scale, scale);
    Player {
        jump_height: in_tenths(jump_height),
        jump_distance: in_tenths(jump_distance),
        ..player
    }
}

/// Rounded up. A finding gives tenths, and a jump that differs at all from the one that was tried may fail.
fn in_tenths(length: f64) -> f64 {
    (10.0 * length - 1e-6).ceil() / 10.0
}

/// The finding, of which the message is only the clause about the jump. Also the items that lie beyond it.
pub(super) fn describe(
    solved: &mut Solved<'_>,
    targets: &Targets<'_>,
    Remedy { from, player }: Remedy,
    meter: &mut Meter<'_>,
) -> Result<Option<(Finding, HashSet<usize>)>, Exhausted> {
    let (course, own) = (&mut solved.course, solved.player);
    let (level, mut flights) = (course.level, Flights::new(course, player));
    let onward = flights.explore(course, &[from], meter)?;
    let Some(leg) = targets.leg(course, from, flights.get(from)) else { return Ok(None) };
    let Some(trail) = flights.shortest(course, leg, meter)? else { return Ok(None) };
    let (launch, end) = (trail.states[0], trail.end().point());

    let touched = onward.iter().flat_map(|&(stand, _)| flights.get(stand).items(course));
    let touched: HashSet<usize> = touched.map(|(item, _)| item as usize).collect();
    let (code, need) = match (
        player.jump_height > own.jump_height,
        player.jump_distance > own.jump_distance,
    ) {
        (false, _) => (
            Code::JumpTooFar,
            format!(
                "{:.1} cells long, and the player has {}",
                player.jump_distance,
                cells(own.jump_distance)
            ),
        ),
        (true, false) => (
            Code::JumpTooHigh,
            format!(
                "{:.1} cells high, and the player has {}",
                player.jump_height,
                cells(own.jump_height)
            ),
        ),
        (true, true) => {
            let [height, distance] = [own.jump_height, own.jump_distance].map(cells);
            (
                Code::JumpTooHigh,
                format!(
                    "{:.1} cells high and {:.1} long, and the player has {height} and {distance}",
                    player.jump_height, player.jump_distance
                ),
            )
        }
    };
    let (at, to) = (launch.point().cell(), end.cell());
    let mut message =
        format!("the jump from {} to {} would have to be {need}", level.place(at), level.place(to));
    if trail
        .presses()
        .iter()
        .filter(|it| matches!(it.button, Some(Button::Jump | Button::WallJump(_))))
        .count()
        > 1
    {
        message = format!(
            "from {} to {}, each jump would have to be {need}",
            level.place(at),
            level.place(to)
        );
    } else if at == to {
        message = format!("the jump at {} would have to be {need}", level.place(at));
    }

    let mut presses = trail.presses();
    presses.resize(
        4 * presses.len() + 200,
        Press { run: (end.x - launch.point().x).signum() as i8, ..Press::default() },
    );
    let (mut attempt, _) =
        Rules::new(&solved.game, course, own).replay_from(launch, &presses, meter)?;
    let flown = attempt.frames.iter().position(|it| it.is_at_rest || it.is_moved);
    attempt
        .frames
        .truncate(flown.map_or(usize::MAX, |it| it + usize::from(!attempt.frames[it].is_moved)));
    let finding = Finding::new(code, Severity::Error, at, message);
    Ok(Some((Finding { related: Some(to), attempt: Some(attempt.into()), ..finding }, touched)))
}

/// With up to two decimals, rounded down, so that a jump that fails never reads as what it needs.
pub(super) fn cells(length: f64) -> f64 {
    (100.0 * length + 1e-6).floor() / 100.0
}
