//! Puts a level together from things that have their meanings.

mod doors;
mod floor;
mod items;
mod links;
mod portals;

use crate::codes::WarningCode;
use crate::grid::{MapError, Plan, Pos};
use crate::level::{Builder, Level, Start};
use crate::read::error::{Error, ErrorKind};
use crate::read::formats::Format;
use crate::read::legend::{Legend, Role};
use crate::read::sheet::Sheet;
use crate::read::warning::Warning;
use crate::text::list;

use super::piece::{Piece, with_role};

pub(super) use doors::Lock;
pub(super) use floor::plan;

/// A level that is being put together.
struct Assembly<'a> {
    level: &'a mut Builder,
    pieces: &'a [Piece<'a>],
    sheet: &'a Sheet,
    origin: (i32, i32),
    warnings: &'a mut Vec<Warning>,
}

/// `start` is the caller's or the legend's. Also gives the doors, by their places in `pieces`.
pub(super) fn level(
    (format, sheet): (Format, &Sheet),
    pieces: &[Piece<'_>],
    legend: &Legend,
    start: Option<Start>,
    warnings: &mut Vec<Warning>,
) -> Result<(Level, Vec<(usize, Lock)>), Error> {
    let mut plan = floor::plan(format, sheet, pieces, legend);
    let hazards = floor::take_hazards(&mut plan, pieces, sheet.origin);
    let starts =
        if start.is_none() { own_starts(pieces, sheet, &plan, warnings) } else { Vec::new() };
    warnings.extend(lost_crates(pieces, sheet.origin, &plan));
    let own = starts.first().copied();
    let mut level = Builder::on(plan, sheet.name.clone(), sheet.areas.clone());
    level.set_hazards(hazards);
    if let Some(wrap) = legend.wrap.or(sheet.wrap) {
        level.wrap(wrap);
    }
    match (start, own) {
        (Some(start), _) => _ = level.start(start),
        (_, Some(at)) => level.start_even_in_a_wall(at),
        _ if format.is_editor() || sheet.is_world => {
            return Err(Error::malformed("no start was recognised").with_kind(ErrorKind::NoStart));
        }
        _ => {}
    }
    starts.iter().skip(1).for_each(|&at| _ = level.teammate(at));
    legend.holding.iter().for_each(|key| _ = level.holding(key));
    level
        .restart(legend.may_restart || sheet.may_restart)
        .incidental_locks(sheet.has_incidental_locks);
    let first = if let Some(Start::At(at)) = start { Some(at) } else { own };
    let mut assembly =
        Assembly { level: &mut level, pieces, sheet, origin: sheet.origin, warnings };
    let doors = assembly.add_things();
    assembly.add_links(first);
    let is_given = |name: &str| legend.rules.iter().any(|rule| rule.gives(name));
    let mut level = level.build_in_game(&is_given).map_err(|error| in_its_map(&error, sheet))?;
    if legend.spends_keys {
        level.spend_keys();
    }
    Ok((level, doors))
}

/// A place on the plan of a whole world would mean nothing to the designer.
fn in_its_map(error: &MapError, sheet: &Sheet) -> Error {
    use MapError::{BlockedStart, DiagonalSide, NegatedKey, SharedDoorway, TangledNeed};
    match *error {
        BlockedStart { at }
        | DiagonalSide { at }
        | NegatedKey { at, .. }
        | SharedDoorway { at }
        | TangledNeed { at }
            if sheet.is_world =>
        {
            Error::malformed(error.to_string().replacen(
                &at.to_string(),
                &links::place(sheet, at),
                1,
            ))
        }
        _ => Error::malformed(error),
    }
}

/// The first is the one that a single player uses.
fn own_starts(
    pieces: &[Piece<'_>],
    sheet: &Sheet,
    plan: &Plan,
    warnings: &mut Vec<Warning>,
) -> Vec<Pos> {
    let mut starts = Vec::new();
    for (_, piece, meaning) in with_role(pieces, Role::Start) {
        if piece.thing.map != sheet.first_map {
            continue;
        }
        piece.thing.footprint.for_each(sheet.origin, |cells| {
            // A tall figure stands on its last cell.
            starts.push((
                meaning.rule,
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
fn lost_crates(pieces: &[Piece<'_>], origin: (i32, i32), plan: &Plan) -> Option<Warning> {
    let (mut taken, mut lost) = (hashbrown::HashSet::new(), Vec::new());
    for (_, piece, _) in with_role(pieces, Role::Crate) {
        piece.thing.footprint.for_each(origin, |cells| {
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
