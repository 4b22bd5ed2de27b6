//! Puts into words what a search found: a loss, no win, or too little time.

use std::collections::BTreeMap;

use crate::grid::Pos;
use crate::level::{Cell, KeyId, Surface};
use crate::play::mechanics::doors;
use crate::play::{Game, Mechanic, Reach, Reachability};
use crate::text::{count, list};

use super::obstacles;
use crate::check::search::{Exhausted, Meter, Outcome};
use crate::check::{Action, Code, Finding, Goal, Severity, Step};

/// For a level whose goal all plays together reach.
pub(in crate::check) fn explain(
    game: &Game<'_>,
    reach: &Reach,
    outcome: &Outcome,
    meter: &mut Meter<'_>,
) -> Vec<Finding> {
    let (level, goal) = (game.level, game.goal.task());
    let mut findings = Vec::new();
    if let Some(steps) = &outcome.losing {
        let last = steps.iter().rfind(|step| {
            step.action != Action::Take
                || !game.is_lock_and_key() && gives_key_that_affects_moves(game, step)
        });
        let last = match steps[..] {
            // That is one move, and what it pushed is the likelier cause.
            [.., ref push, pass]
                if push.action == Action::Push
                    && push.at == pass.at
                    && pass.action == Action::Pass =>
            {
                Some(push)
            }
            _ => last,
        };
        let is_held =
            game.graph.sink.is_some() && game.replay(steps, meter).is_some_and(|it| it.is_held);
        let (code, cause) = match last {
            _ if is_held => (Code::EndlessLoop, "the player is carried round for ever".into()),
            Some(&step) => blame(game, step),
            None => (Code::PointOfNoReturn, "there is no way back".into()),
        };
        let when = match &steps[..] {
            [] => "once the player leaves the start, they".into(),
            [only] => format!("after the player {}, they", level.tell_step(*only, "s")),
            _ => format!("after the {} steps of the losing order, the player", steps.len()),
        };
        let message = format!("{cause}: {when} can no longer {goal}");
        findings.push(Finding::new(code, Severity::Error, last.map(|step| step.at), message));
    }
    findings.extend(without_a_loss(game, reach, outcome));
    findings
}

/// Why the search has no answer, or no play wins.
pub(in crate::check) fn without_a_loss(
    game: &Game<'_>,
    reach: &Reach,
    outcome: &Outcome,
) -> Option<Finding> {
    if let Some(exhausted) = outcome.exhausted {
        let known = match outcome {
            Outcome { losing: Some(_), .. } => {
                "the losing order is real, but may not be the shortest"
            }
            Outcome { winning: Some(_), .. } => {
                "the level can be won, and no way to lose it has been found so far"
            }
            _ if game.is_too_large => {
                "the level has too many cells that move the player or take crates, or ways to pay for its doors, for this much memory"
            }
            _ => {
                "no winning play has been found so far, though one would exist if no step were irreversible"
            }
        };
        return Some(cut_short(exhausted, known));
    } else if outcome.winning.is_some() {
        return None;
    }
    let obstacle = match &outcome.extent {
        Some(extent) if !game.is_lock_and_key() => obstacles::find(game, extent),
        _ => None,
    };
    Some(obstacle.unwrap_or_else(|| no_win(game, reach, game.goal.task())))
}

pub(in crate::check) fn cut_short(reason: Exhausted, known: &str) -> Finding {
    let end = match reason {
        Exhausted::Time => "ran out of time",
        Exhausted::Memory => "ran out of memory",
        Exhausted::Cancelled => "was cancelled",
    };
    Finding::new(
        Code::SearchCutShort,
        Severity::Warning,
        None,
        format!("the search {end}: {known}"),
    )
}

fn gives_key_that_affects_moves(game: &Game<'_>, step: &Step) -> bool {
    let (items, at) = (&game.level.items, Cell::new(step.at));
    let mut here =
        items[items.partition_point(|it| it.at < at)..].iter().take_while(|it| it.at == at);
    here.any(|item| item.kind.key_given().is_some_and(|(key, _)| game.affects_moves[key as usize]))
}

/// The kind of loss that ends with this step, and a clause that names it.
fn blame(game: &Game<'_>, step: Step) -> (Code, String) {
    let (level, place) = (game.level, game.level.place(step.at));
    let uses = level.key_uses();
    let is_wanted = |door: &crate::level::Door| {
        game.is_lock_and_key() || door.keys().any(|key| uses[key as usize] > 1)
    };
    let is_spent = || {
        level
            .doors
            .iter()
            .any(|door| door.at.pos() == step.at && doors::spends(door) && is_wanted(door))
    };
    let is_on_plate = || {
        game.graph.places.node_at(step.at).is_some_and(|it| game.terrain.has(it, Mechanic::Plates))
    };
    let is_by_a_surface = || {
        let next = step.direction.map(|way| level.plan.after(step.at, way.step()));
        let cells = [step.at].into_iter().chain(next.filter(|&it| level.is_floor(it)));
        let mut around = cells.flat_map(|at| level.plan.steps_from(at));
        around.any(|(at, _)| level.surface_at(at).is_some())
    };
    match (step.action, step.direction) {
        (Action::Push, Some(way)) => {
            let target = level.plan.after(step.at, way.step());
            let effect = match () {
                () if level.pits.contains(&Cell::new(target)) => "loses it",
                () if obstacles::is_cornered(game, target) => "wedges it in a corner",
                () => "is a mistake",
            };
            (Code::LosingPush, format!("pushing the crate at {place} {way} {effect}"))
        }
        (Action::Slide, Some(way)) => {
            (Code::LosingSlide, format!("there is no way back from sliding {way} from {place}"))
        }
        (Action::Ride, _) => {
            (Code::LosingRide, "there is no way back from where a belt leads".into())
        }
        (Action::Walk, _) if level.controlled_door(step.at).is_some() || is_on_plate() => {
            (Code::ShutOut, "a door shuts behind the player".into())
        }
        (Action::Walk, _) if !is_by_a_surface() => {
            (Code::PointOfNoReturn, "there is no way back".into())
        }
        (Action::Open, _) if is_spent() => (Code::WastedKey, "a key can be wasted".into()),
        (Action::Pass, _) if level.has_forced_portal(step.at) => {
            (Code::LosingPortal, format!("there is no way back through the portal at {place}"))
        }
        (Action::Pass, _) if level.controlled_door(step.at).is_none() => {
            (Code::PointOfNoReturn, "there is no way back".into())
        }
        (Action::Pass | Action::Flip, _) => {
            (Code::ShutOut, "a door shuts behind the player".into())
        }
        _ => match level.surfaces.iter().map(|&(_, surface)| surface).min().map(Surface::rules) {
            Some(rules) => (
                rules.losing_code,
                format!("a {} is no longer stopped where it must be", rules.action),
            ),
            None => (Code::LosingPortal, "a portal comes to bar the way".into()),
        },
    }
}

/// What the doors that use up one key cost together.
struct Account {
    key: KeyId,
    cost: u64,
    doors: usize,
    first_door: Pos,
}

fn accounts(game: &Game<'_>) -> Vec<Account> {
    let level = game.level;
    let mut accounts = BTreeMap::new();
    for (door, number) in level.doors.iter().zip(0..).filter(|&(door, number)| {
        doors::spends(door) && game.payments(number).is_none_or(|ways| !ways.is_empty())
    }) {
        for price in game.prices(number, 0).filter(|price| price.paid > 0) {
            let empty = Account { key: price.key, cost: 0, doors: 0, first_door: door.at.pos() };
            let account = accounts.entry(price.key).or_insert(empty);
            account.cost += price.paid;
            account.doors += 1;
        }
    }
    accounts.into_values().collect()
}

/// The search proves only that no play wins. This names the likeliest reason.
fn no_win(game: &Game<'_>, reach: &Reach, goal: &str) -> Finding {
    let (level, mut spent) = (game.level, accounts(game));
    let lacks_keys = |account: &Account| account.cost > reach.held[account.key as usize];
    let is_short = spent.iter().any(lacks_keys);
    if is_short {
        spent.retain(lacks_keys);
    } else if game.mechanics.has(Mechanic::OneWays) || level.side.is_some() {
        let passage = level.one_ways.first().map(|&(cell, _)| cell).or(level
            .portals
            .iter()
            .find(|it| it.is_one_way)
            .map(|it| it.from));
        let is_counted = |&(reachability, item): &(&Reachability, u32)| {
            matches!(reachability, Reachability::Reached(_))
                && (game.goal != Goal::Maps || game.is_prize(item))
        };
        let reached = reach.items.iter().zip(0..).filter(is_counted).count();
        let message = format!(
            "no one play can {goal}: {} can each be reached, but {} cut some off from others",
            count(reached, if game.goal == Goal::Maps { "map" } else { "item" }),
            if level.side.is_some() { "falls or open doors" } else { "one-way passages" },
        );
        return Finding::new(Code::NoSingleRoute, Severity::Error, passage.map(Cell::pos), message);
    }
    let accounts = spent.iter().map(|&Account { key, cost, doors, .. }| {
        format!(
            "{} for {} that use {cost} of {}",
            reach.held[key as usize],
            count(doors, "door"),
            level.key_words(key)
        )
    });
    let order =
        if is_short { "" } else { ", but some lie behind doors that cannot be paid for in time" };
    let message = format!(
        "every play runs out of keys before it can {goal}: the level gives {}{order}",
        list(accounts, 4)
    );
    Finding::new(
        Code::TooFewKeys,
        Severity::Error,
        spent.first().map(|account| account.first_door),
        message,
    )
}
