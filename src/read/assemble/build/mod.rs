//! Puts a level together from things that have their behaviours.

mod doors;
mod floor;
mod items;
mod links;
mod portals;

use crate::codes::WarningCode;
use crate::grid::{Fault, MapError, Plan, Pos};
use crate::level::{Builder, Level, Start};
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
}

/// `start` is the caller's or the legend's. Also gives the doors, by their places in `objects`.
pub(super) fn level(
    (format, raw): (Format, &RawMap),
    objects: &[GameObject<'_>],
    legend: &Legend,
    start: Option<Start>,
    warnings: &mut Vec<Warning>,
) -> Result<(Level, Vec<(usize, Lock)>), Error> {
    let mut plan = floor::plan(format, raw, objects, legend);
    let hazards = floor::take_hazards(&mut plan, objects, raw.origin);
    let starts =
        if start.is_none() { own_starts(objects, raw, &plan, warnings) } else { Vec::new() };
    warnings.extend(lost_crates(objects, raw.origin, &plan));
    let own = starts.first().copied();
    let mut level = Builder::on(plan, raw.name.clone(), raw.areas.clone());
    level.set_hazards(hazards);
    if let Some(wrap) = legend.wrap.or(raw.wrap) {
        level.wrap(wrap);
    }
    match (start, own) {
        (Some(start), _) => _ = level.start(start),
        (_, Some(at)) => level.start_even_in_a_wall(at),
        _ if format.is_editor() || raw.is_world => {
            return Err(Error::malformed("no start was recognised").with_kind(ErrorKind::NoStart));
        }
        _ => {}
    }
    starts.iter().skip(1).for_each(|&at| _ = level.teammate(at));
    legend.holding.iter().for_each(|key| _ = level.holding(key));
    level.restart(legend.may_restart || raw.may_restart).incidental_locks(raw.has_incidental_locks);
    let first = if let Some(Start::At(at)) = start { Some(at) } else { own };
    let mut assembly = Assembly { level: &mut level, objects, raw, origin: raw.origin, warnings };
    let doors = assembly.add_things();
    assembly.add_links(first);
    let is_given = |name: &str| legend.rules.iter().any(|rule| rule.gives(name));
    let mut level = level.build_in_game(&is_given).map_err(|error| in_its_map(&error, raw))?;
    if legend.spends_keys {
        level.spend_keys();
    }
    Ok((level, doors))
}

/// A place on the plan of a whole world would mean nothing to the designer.
fn in_its_map(error: &MapError, raw: &RawMap) -> Error {
    use Fault::{BlockedStart, DiagonalSide, NegatedKey, SharedDoorway, TangledNeed};
    match error.0 {
        BlockedStart { at }
        | DiagonalSide { at }
        | NegatedKey { at, .. }
        | SharedDoorway { at }
        | TangledNeed { at }
            if raw.is_world =>
        {
            Error::malformed(error.to_string().replacen(&at.to_string(), &links::place(raw, at), 1))
        }
        _ => Error::malformed(error),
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
            starts.push((
                behaviour.rule,
                cells.iter().copied().rfind(|&at| plan.is_floor(at)).unwrap_or(cells[0]),
            ));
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
