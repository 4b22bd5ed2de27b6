//! The maps of RPG Maker MV and MZ, where the files themselves say what blocks and what each event does.
//!
//! Events are programs, and a level is not. So each page is [traced](commands) for what it gives and
//! where it leads, and under which conditions. Switches and items are then keys that stay, and all that
//! does not fit that picture is an assumption: see [`conditions`].

mod commands;
mod conditions;
mod elsewhere;
mod events;
mod game;
mod model;
mod passage;
mod things;
mod unmodelled;

use std::path::Path;

use crate::read::error::Error;
use crate::read::files::Files;

use super::sample::Sample;
use super::{Context, Format, RawMaps, all};

use game::{Game, map_number};

fn is_data(files: &dyn Files, folder: &Path) -> bool {
    ["System.json", "Tilesets.json"].iter().all(|name| files.locate(&folder.join(name)).is_ok())
}

/// Whether it is one of a project's maps by its place, whatever is in it.
pub(super) fn is_map(files: &dyn Files, path: &Path) -> bool {
    path.file_name().and_then(|it| map_number(it.to_str()?)).is_some()
        && path.parent().is_some_and(|it| is_data(files, it))
}

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    sample.has_key("tilesetId") && sample.has_key("events")
}

/// The engine reads maps only from `data`, and the rest of that is no map.
pub(super) fn is_spoken_for(files: &dyn Files, path: &Path) -> bool {
    let (Some(name), Some(folder)) = (path.file_name().and_then(|it| it.to_str()), path.parent())
    else {
        return false;
    };
    name != "data" && is_data(files, &folder.join("data"))
        || name.ends_with(".json") && map_number(name).is_none() && is_data(files, folder)
}

pub(super) fn read(_: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    let number = context.path.as_deref().and_then(|it| map_number(it.file_name()?.to_str()?));
    let number = number.ok_or_else(|| {
        Error::malformed(
            "a map of RPG Maker is read with its project: give its path, as in data/Map001.json",
        )
    })?;
    let (files, folder) = (&context.files, context.folder());
    let game = files.shared(&folder.join("System.json"), "project file", |text| {
        Game::read(text, files, folder)
    })?;
    Ok(all(
        Format::RpgMaker,
        vec![things::raw(&game, number, context.is_linked, context.max_cells)],
    ))
}
