//! Warnings about doors and keys that do not do what they seem to be for.

use crate::level::{Door, ItemKind, KeyId};
use crate::play::{Game, Reach};

use super::key_causes::lack_of_keys;
use super::{idle_doors, losses, needs};
use crate::check::search::Meter;
use crate::check::{Code, Finding, Goal, Severity};

const MOST_PORTALS: usize = 50;

/// `is_explained` says whether a key already has a finding.
pub(in crate::check) fn find(
    game: &Game<'_>,
    reach: &Reach,
    is_explained: impl Fn(KeyId) -> bool,
    meter: &mut Meter<'_>,
) -> Vec<Finding> {
    let level = game.level;
    let mut findings: Vec<Finding> = level
        .faults
        .iter()
        .map(|it| Finding::new(it.code, Severity::Warning, it.at, it.message.clone()))
        .collect();
    if game.prizes_needed == 0 && game.goal != Goal::Plates {
        let message = format!(
            "the goal is {}, but the level has none, so it is won at the start",
            game.goal.name()
        );
        findings.push(Finding::new(Code::NoGoal, Severity::Warning, None, message));
    }
    let (totals, mut is_told) = (level.key_totals(), vec![false; level.held.len()]);
    let mut opens: Vec<bool> = level.key_uses().iter().map(|&uses| uses > 0).collect();
    if !level.conditions.is_empty() {
        findings.extend(needs::shortages(level, &is_explained));
    }
    for door in &level.doors {
        if let Some(key) = door
            .lock
            .map(|lock| lock.key)
            .filter(|&key| door.switches.is_empty() && !is_told[key as usize])
            && let Some(finding) =
                lack_of_keys(level, door, key, totals[key as usize], Severity::Warning)
        {
            is_told[key as usize] = true;
            findings.extend((!is_explained(key)).then_some(finding));
        }
    }
    for item in level.items.iter().filter(|item| match item.kind {
        ItemKind::Key(..) => game.goal != Goal::Items && !level.has_incidental_locks,
        ItemKind::Plate(_) => game.goal != Goal::Plates,
        kind => !kind.is_unseen(),
    }) {
        if item
            .kind
            .key_given()
            .is_some_and(|(key, _)| !std::mem::replace(&mut opens[key as usize], true))
        {
            let message = format!("{} opens no door", level.item_at(item));
            findings.push(Finding::new(
                Code::KeyWithoutDoor,
                Severity::Warning,
                item.at.pos(),
                message,
            ));
        }
    }
    let ends = level.portals.iter().flat_map(|it| {
        [
            (it.from.pos(), Some(it.to.pos()).filter(|_| !it.is_one_way)),
            (it.to.pos(), Some(it.from.pos())),
        ]
    });
    for (end, other) in ends.filter(|&(end, _)| !level.is_floor(end)).take(MOST_PORTALS) {
        let (place, obstacle) = (level.place(end), level.off_the_floor(end));
        let message = match other.map(|it| level.place(it)) {
            Some(other) => {
                format!("the portal at {other} is joined to {place}, which is {obstacle}")
            }
            None => format!("the portal at {place} lies {obstacle}"),
        };
        findings.push(Finding::new(Code::PortalInWall, Severity::Warning, end, message));
    }
    // A door may be there to end a forced move, or to be stood on.
    if level.doors.iter().any(Door::is_shut)
        && level.surfaces.is_empty()
        && level.side.is_none()
        && !level.has_incidental_locks
    {
        match meter.scoped(|meter| idle_doors::find(game, reach, meter)) {
            Ok(idle) => findings.extend(idle),
            Err(reason) => findings.push(losses::cut_short(
                reason,
                "doors that guard nothing have not been looked for",
            )),
        }
    }
    findings
}
