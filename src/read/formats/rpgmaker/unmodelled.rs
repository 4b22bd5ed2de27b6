//! What a level has no thing for, so that a verdict can only name it.

use crate::codes::About;
use crate::grid::Pos;
use crate::level::Direction;
use crate::read::raw_map::stated::Unmodelled;

use super::commands::effects::{Change, Effect, Name};
use super::commands::moves::Walk;
use super::conditions::View;
use super::events::{Event, Trigger};
use super::game::Landing;
use super::passage::SIDES;

const OTHER_WAY: Kind =
    (About::NoOtherWay, "command for vehicles, jumps, tilesets or transfers by variable");
const HANG: Kind = (About::ConditionsHold, "waiting loop");

type Kind = (About, &'static str);

/// `speaks_for_all` says whether what belongs to no map is told here.
pub(super) fn of(view: View<'_>, speaks_for_all: bool) -> Vec<Unmodelled> {
    let (game, mut unmodelled) = (view.game, Vec::new());
    let mut add = |kind: Option<Kind>, at: Option<Pos>| {
        unmodelled.extend(kind.map(|(about, noun)| Unmodelled { about, noun, at }))
    };
    for event in &view.map.events {
        add(of_event(view, event), Some(event.at));
        for (page, effect) in event.effects() {
            add(of_effect(view, Some(event), page.trigger, effect), Some(event.at));
        }
    }
    if speaks_for_all {
        for effect in &game.elsewhere.followed {
            add(of_effect(view, None, Trigger::Automatic, effect), None);
        }
        for effect in &game.elsewhere.unfollowed {
            let kind = match effect.change {
                Change::Transfer { .. } => Some((
                    About::NoOtherWay,
                    "command for a transfer by an item, a skill or a fight",
                )),
                _ if effect.is_link() => Some(OTHER_WAY),
                _ => of_effect(view, None, Trigger::Automatic, effect),
            };
            add(kind, None);
        }
        for (count, kind) in [
            (game.vehicles, (About::NoOtherWay, "vehicle")),
            (game.plugins, (About::ScriptsDoNothing, "plugin")),
            (game.elsewhere.hangs, HANG),
        ] {
            for _ in 0..count {
                add(Some(kind), None);
            }
        }
    }
    unmodelled
}

fn of_event(view: View<'_>, event: &Event) -> Option<Kind> {
    if event.pages.iter().any(|it| it.is_endless) {
        return Some((About::ConditionsHold, "endless autorun event"));
    } else if event.pages.iter().any(|it| it.may_hang) {
        return Some(HANG);
    }
    // Its cell is floor, since the player is put on it, and so may be a way through that is none.
    let is_arrival = view.game.arrivals.get(&view.number).is_some_and(|it| it.contains(&event.at));
    let neighbours = SIDES
        .map(Direction::step)
        .into_iter()
        .filter(|&it| view.map.open_at(view.map.after(event.at, it)) != 0);
    let may_block = event.pages.iter().any(|it| it.open == Some(0));
    (is_arrival && may_block && neighbours.count() > 1)
        .then_some((About::ConditionsHold, "blocked arrival point"))
}

fn of_effect(
    view: View<'_>,
    event: Option<&Event>,
    trigger: Trigger,
    effect: &Effect,
) -> Option<Kind> {
    let game = view.game;
    match effect.change {
        Change::Script => Some((About::ScriptsDoNothing, "script or plugin command")),
        Change::OtherWay => Some(OTHER_WAY),
        // Only beside an event is it known which way the player faces.
        Change::Hop(Walk { ahead, is_lost, passes_walls: true, .. }) => {
            (is_lost || ahead != 0 && trigger != Trigger::Beside).then_some(OTHER_WAY)
        }
        Change::Transfer { map, at, walk } => {
            let Landing { at, is_certain } = game.landing(map, at, walk);
            let lands = game
                .maps
                .get(&map)
                .is_some_and(|it| it.open_at(at) != 0 || it.is_cutscene && it.size.contains(at));
            if !lands && view.is_linked {
                Some((About::NoOtherWay, "broken transfer"))
            } else if !is_certain && (view.is_linked || map == view.number) {
                Some((About::NoOtherWay, "command for a walk after a transfer"))
            } else {
                None
            }
        }
        Change::Displace(id) => {
            let moved = view.map.events.binary_search_by_key(&id, |it| it.id).ok()?;
            let blocks = view.map.events[moved].pages.iter().any(|it| it.open == Some(0));
            blocks.then_some((About::ConditionsHold, "command for moving an event that blocks"))
        }
        Change::Take(name) => {
            let is_followed = event.is_some_and(|it| {
                view.map.open_at_first(it) == 0 && view.openings(it).spent == Some(name)
            });
            let mut askers = game.askers.get(&name).into_iter().flatten();
            let is_missed = askers
                .any(|&it| Some(it) != event.map(|it| it.id) || !matches!(name, Name::Item(_)));
            (!is_followed && is_missed)
                .then_some((About::GainsLast, "command for taking a switch or an item away"))
        }
        Change::Give(..) | Change::Hop(_) | Change::End => None,
    }
}
