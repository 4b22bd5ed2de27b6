//! Puts a level together from things that have their behaviours.

mod doors;
mod floor;
mod ground;
mod items;
mod links;
mod portals;

use crate::codes::WarningCode;
use crate::grid::{Fault, MapError, Moves, Plan, Pos};
use crate::level::{Builder, Level, Player, Start};
use crate::read::error::{Error, ErrorKind};
use crate::read::formats::Format;
use crate::read::legend::{Legend, Role};
use crate::read::raw_map::RawMap;
use crate::read::warning::Warning;
use crate::text::list;

use super::game_object::{GameObject, with_role};

pub(super) use doors::Lock;
pub(super) use floor::plan;

/// A level that is being put together.
struct Assembly<'a> {
    level: &'a mut Builder,
    objects: &'a [GameObject<'a>],
    raw: &'a RawMap,
    origin: (i32, i32),
    warnings: &'a mut Vec<Warning>,
    is_from_side: bool,
}

/// `start` is the caller's or the legend's. With a `player`, the level is seen from the side.
/// Also gives the doors, by their places in `objects`.
pub(super) fn level(
    (format, raw): (Format, &RawMap),
    objects: &[GameObject<'_>],
    legend: &Legend,
    (start, player): (Option<Start>, Option<Player>),
    warnings: &mut Vec<Warning>,
) -> Result<(Level, Vec<(usize, Lock)>), Error> {
    let is_from_side = player.is_some();
    let mut plan = floor::plan(format, raw, objects, legend, is_from_side);
    let hazards = floor::take_hazards(&mut plan, objects, raw.origin, is_from_side);
    let starts =
        if start.is_none() { own_starts(objects, raw, &plan, warnings) } else { Vec::new() };
    warnings.extend(lost_crates(objects, raw.origin, &plan));
    let own = starts.first().copied();
    let mut areas = raw.areas.clone();
    for area in &mut areas {
        area.wrap.take_if(|_| is_from_side);
    }
    let mut level = Builder::on(plan, raw.name.clone(), areas);
    level.set_hazards(hazards);
    if let Some(player) = player {
        level.side_view(player);
    } else {
        if let Some(wrap) = legend.wrap.or(raw.wrap) {
            level.wrap(wrap);
        }
        if legend.moves == Moves::Octile {
            level.moves(Moves::Octile);
        }
        floor::add_costs(&mut level, objects, raw.origin);
    }
    match (start, own) {
        (Some(start), _) => _ = level.start(start),
        (_, Some(at)) => level.start_even_in_a_wall(at),
        _ if format.is_editor() || format == Format::Sokoban || raw.is_world => {
            return Err(Error::malformed("no start was recognised").with_kind(ErrorKind::NoStart));
        }
        _ => {}
    }
    starts.iter().skip(1).for_each(|&at| _ = level.teammate(at));
    legend.holding.iter().for_each(|key| _ = level.holding(key));
    level.restart(legend.may_restart || raw.may_restart).incidental_locks(raw.has_incidental_locks);
    let first = if let Some(Start::At(at)) = start { Some(at) } else { own };
    let mut assembly =
        Assembly { level: &mut level, objects, raw, origin: raw.origin, warnings, is_from_side };
    if is_from_side {
        assembly.add_ground();
    }
    let doors = assembly.add_things();
    assembly.add_links(first);
    let is_given = |name: &str| legend.rules.iter().any(|rule| rule.gives(name));
    let mut level =
        level.build_in_game(&is_given).map_err(|error| in_its_map(&error, raw, legend))?;
    if legend.spends_keys {
        level.spend_keys();
    }
    Ok((level, doors))
}

/// A place on the plan of a whole world would mean nothing to the designer.
fn in_its_map(error: &MapError, raw: &RawMap, legend: &Legend) -> Error {
    use Fault::{BlockedStart, DiagonalSide, NegatedKey, NoRoom, SharedDoorway, TangledNeed};
    let message = match (&error.0, legend.player) {
        (NoRoom { .. }, Some(table)) if table.has_size => {
            format!("{error}; their `size` is in the [player] on line {} of the legend", table.line)
        }
        (NoRoom { .. }, _) => format!("{error}; `size` in a legend's [player] gives another"),
        _ => error.to_string(),
    };
    match error.0 {
        BlockedStart { at }
        | DiagonalSide { at }
        | NegatedKey { at, .. }
        | NoRoom { at, .. }
        | SharedDoorway { at }
        | TangledNeed { at }
            if raw.is_world =>
        {
            Error::malformed(message.replacen(&at.to_string(), &links::place(raw, at), 1))
        }
        _ => Error::malformed(message),
    }
}

/// The first is the one that a single player uses.
fn own_starts(
    objects: &[GameObject<'_>],
    raw: &RawMap,
    plan: &Plan,
    warnings: &mut Vec<Warning>,
) -> Vec<Pos> {
    let mut starts = Vec::new();
    for (_, object, behaviour) in with_role(objects, Role::Start) {
        if object.thing.map != raw.first_map {
            continue;
        }
        object.thing.footprint.for_each(raw.origin, |cells| {
            // A tall figure stands on its last cell.
            let mut places = cells.iter().copied().chain(ground::feet(object.thing, raw.origin));
            starts
                .push((behaviour.rule, places.rfind(|&at| plan.is_floor(at)).unwrap_or(cells[0])));
        });
    }
    starts.sort_unstable();
    if let [(_, first), ref others @ ..] = starts[..]
        && !others.is_empty()
    {
        let others = list(others.iter().map(|&(_, at)| at), 4);
        let message =
            format!("there are several starts; the one at {first} is used, and not {others}");
        warnings.push(Warning::new(WarningCode::SeveralStarts, first, &message));
    }
    starts.into_iter().map(|(_, at)| at).collect()
}

/// A level has no crate in a wall or on a hazard, and only one on a cell.
fn lost_crates(objects: &[GameObject<'_>], origin: (i32, i32), plan: &Plan) -> Option<Warning> {
    let (mut taken, mut lost) = (hashbrown::HashSet::new(), Vec::new());
    for (_, object, _) in with_role(objects, Role::Crate) {
        object.thing.footprint.for_each(origin, |cells| {
            lost.extend(cells.iter().filter(|&&at| !plan.is_floor(at) || !taken.insert(at)));
        });
    }
    let first: Pos = *lost.first()?;
    let message = format!(
        "a crate in a wall, on a hazard or on another crate is left out: at {}",
        list(lost, 4)
    );
    Some(Warning::new(WarningCode::Ambiguous, first, &message))
}
