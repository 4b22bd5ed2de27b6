//! Says where a losing play leaves the player, and why they are stuck there.

use hashbrown::HashSet;

use crate::check::{Action, Code, Finding, Report, Severity, Step};
use crate::grid::Pos;
use crate::level::side::Point;
use crate::play::mechanics::doors;
use crate::play::side::{Button, Itinerary, Leg, Play, Press, Rules};
use crate::search::meter::{Exhausted, Meter};

use super::Solved;

/// A play that is lost in the air goes on for up to so many frames, so that its picture shows where it ends.
const FRAMES_TO_LAND: usize = 400;

pub(super) fn explain(
    solved: &mut Solved<'_>,
    order: &[Step],
    report: &mut Report,
    meter: &mut Meter<'_>,
) -> Result<(), Exhausted> {
    let (level, task) = (solved.course.level, solved.game.goal.task());
    let mut follow = || {
        let itinerary = solved.layout.itinerary(&solved.game, order, meter)?;
        report.trap = solved.course.ledges(itinerary.onward.iter().copied());
        let trail = solved.layout.flights.follow(&mut solved.course, &itinerary.legs, meter)?;
        let mut presses = trail.presses();
        // A flight that has no frame yet has not begun, and the player could still flip the toggle back.
        if matches!(itinerary.legs[..], [.., Leg::Flight { .. }])
            && matches!(presses[..], [.., Press { button: Some(Button::Flip(_)), .. }])
        {
            presses.push(Press::default());
        }
        let lost_at = presses.len();
        presses.resize(lost_at + FRAMES_TO_LAND, Press::default());
        let rules = Rules::new(&solved.game, &solved.course, solved.player);
        Ok((rules.replay(&presses, meter)?.0, lost_at, itinerary))
    };
    let (mut play, lost_at, itinerary) = follow().inspect_err(|_| {
        let message = format!("the player can get to where they can no longer {task}");
        report.findings.push(Finding::new(Code::PointOfNoReturn, Severity::Error, None, message));
    })?;
    let mut after = play.frames.iter().enumerate().skip(lost_at.saturating_sub(1));
    let end = after.find(|(index, it)| it.is_at_rest || it.is_moved && *index >= lost_at);
    let frames = end.map_or(lost_at, |(index, it)| {
        index + usize::from(it.is_at_rest && !it.is_moved || index < lost_at)
    });
    play.frames.truncate(frames);
    play.events.retain(|&(frame, _)| frame <= frames);

    let (from, to) = last_flight(&play);
    let [start, end] = [from, to].map(|at| level.place(at));
    let last_event =
        play.events.last().filter(|&&(frame, _)| frame >= lost_at).map(|&(_, step)| step);
    let spent =
        itinerary.door.map(|it| &level.doors[it as usize]).filter(|door| doors::spends(door));
    let fall = if to.y > from.y { "the fall" } else { "the jump" };
    let (code, at, message) = match (spent, last_event, itinerary.returns_to) {
        (Some(door), ..) => {
            let message = format!(
                "a key can be wasted: after the player touches {}, they can no longer {task}",
                level.door_at(door)
            );
            (Code::WastedKey, door.at.pos(), message)
        }
        (_, Some(step @ Step { action: Action::Flip, .. }), _) => {
            let message = format!(
                "after the player {}, they can no longer {task}",
                level.tell_step(step, "s")
            );
            (Code::ShutOut, step.at, message)
        }
        (_, Some(Step { action: Action::Pass, at, .. }), _) => {
            let message = format!(
                "there is no way back through the portal at {}: beyond it, the player can no longer {task}",
                level.place(at)
            );
            (Code::LosingPortal, at, message)
        }
        (_, Some(step @ Step { action: Action::Take, .. }), _)
            if opens_at_a_touch(solved, step) =>
        {
            let step_words = level.tell_step(step, "s");
            let message = format!(
                "after the player {step_words}, a door that they would stand on opens at a touch, and they can no longer {task}"
            );
            (Code::PointOfNoReturn, step.at, message)
        }
        (.., Some(checkpoint)) => {
            let message = format!(
                "death returns the player to the checkpoint at {}, and from there they can no longer {task}; they come to it from {start}",
                level.place(checkpoint.cell())
            );
            (Code::CheckpointTrap, checkpoint.cell(), message)
        }
        _ if has_a_prize(solved, &itinerary, &play) => {
            let message = format!(
                "there is no way back: after {fall} from {start} to {end}, the player can no longer {task}"
            );
            (Code::PointOfNoReturn, to, message)
        }
        _ => {
            let message = format!(
                "the player is stuck at {end} after {fall} from {start}: they can neither {task} nor die there"
            );
            (Code::PitWithNoWayOut, to, message)
        }
    };
    let mut steps = Vec::from_iter(play.events.iter().map(|&(_, step)| step));
    let is_by_a_flight = code != Code::WastedKey && last_event.is_none_or(|step| step.at != at);
    if is_by_a_flight {
        steps.push(Step::new(to, Action::Land));
    }
    let related = (is_by_a_flight && from != at).then_some(from);
    report.findings.push(Finding { related, ..Finding::new(code, Severity::Error, at, message) });
    (report.losing_order, report.losing_play) = (Some(steps), Some(play));
    Ok(())
}

/// Whether the step takes a key of a door that can be stood on.
fn opens_at_a_touch(solved: &Solved<'_>, step: Step) -> bool {
    let level = solved.course.level;
    let here = level.items.iter().filter(|item| item.at.pos() == step.at);
    let keys = Vec::from_iter(here.filter_map(|item| item.kind.key_given()).map(|(key, _)| key));
    solved
        .game
        .stopping_doors()
        .any(|door| level.doors[door as usize].keys().any(|key| keys.contains(&key)))
}

/// The cell in which the player last left the ground, and the one in which the play ends.
fn last_flight(play: &Play) -> (Pos, Pos) {
    let cell = |feet| Point::nearest(feet).cell();
    let mut frames = play.frames.iter().rev().skip_while(|it| it.is_at_rest);
    let from = frames.find(|it| it.is_at_rest).map_or(play.start, |it| it.feet);
    (cell(from), cell(play.frames.last().map_or(play.start, |it| it.feet)))
}

/// Whether something of the goal that has not been taken is still within reach, so that the player is
/// in no mere pit.
fn has_a_prize(solved: &Solved<'_>, itinerary: &Itinerary, play: &Play) -> bool {
    let done: HashSet<Step> = play.events.iter().map(|&(_, step)| step).collect();
    let is_left = |item: u32| {
        solved.game.is_prize(item) && solved.game.taking(item).is_none_or(|it| !done.contains(&it))
    };
    let flights = itinerary.onward.iter().map(|&stand| solved.layout.flights.get(stand));
    flights.flat_map(|flight| flight.items(&solved.course)).any(|(item, _)| is_left(item))
}
