//! Text scenes of Godot 3 and 4. Scripts are never opened.
//!
//! A scene is first made into the [`tree`] that the engine would build. Its tile maps give the grid and
//! their [`tiles`], and its other nodes become [`objects`].

mod files;
mod geometry;
mod layers;
mod objects;
mod physics;
mod placement;
mod properties;
mod tiles;
mod tileset;
mod tree;
mod values;

use std::path::Path;
use std::sync::Arc;

use crate::read::error::Error;
use crate::read::files::Files;
use crate::read::raw_map::{RawMap, checked_size};

use super::sample::Sample;
use super::{Context, Format, RawMaps, all};

use files::{File, Project};
use geometry::Transform;
use objects::Reader;
use physics::Player;
use tree::Trees;

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    let mut lines = [&sample.first, &sample.second].into_iter().filter(|it| !it.starts_with(';'));
    lines.next().is_some_and(|it| it.starts_with("[gd_scene") || it.starts_with("[gd_resource"))
}

/// Plugins bring scenes that are no part of the game.
pub(super) fn is_spoken_for(files: &dyn Files, path: &Path) -> bool {
    path.file_name().is_some_and(|it| it == "addons")
        && files.locate(&path.with_file_name("project.godot")).is_ok()
}

pub(super) fn read(sample: Sample<'_>, mut context: Context) -> Result<RawMaps<'_>, Error> {
    let file = Arc::new(File::parse(
        &sample.into_text()?,
        context.path.as_deref().unwrap_or(Path::new("")),
    )?);
    if !file.is_scene() {
        return Err(Error::not_a_level("this is a resource of Godot, and not a scene"));
    }
    let project = Project::new(context.files.clone(), context.folder());
    let mut trees = Trees::new(&project);
    let mut root = trees.build(&file)?;
    root.inherit_process_mode(false);
    let mut is_start = |thing| (context.is_start)(Format::Godot, thing);
    let player = Player::of(&root, file.is_of_godot_3(), &mut is_start);
    let layers = layers::find(&project, &root, player)?;
    // The layer with the most that collides lays the grid.
    let Some(grid) = layers.iter().max_by_key(|it| (it.colliding_cells(), it.cells.len())) else {
        return Err(Error::not_a_level(
            "this Godot scene has no tiles on a TileMap or a TileMapLayer, so it is no level",
        ));
    };
    let to_pixels = grid.transform * Transform::scale(grid.cell);
    let to_cells = to_pixels
        .inverse()
        .ok_or_else(|| Error::malformed(format!("the tiles of {} have no size", grid.name)))?;
    let mut reader = Reader::new(&project, trees, to_cells, player, context.is_from_side);
    for layer in &layers {
        reader.add_tiles(layer)?;
    }
    let Some([mut left, mut top, mut right, mut bottom]) = reader.bounds else {
        return Err(Error::not_a_level("this Godot scene has no tiles"));
    };
    reader.add_objects(&root)?;
    for (x, y) in reader.outliers.iter().flat_map(|word| word.cells()) {
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
    }
    let size =
        checked_size(i64::from(right - left) + 1, i64::from(bottom - top) + 1, context.max_cells)?;
    let mut raw = RawMap {
        origin: (left, top),
        cell_pixels: Some(to_pixels.lengths()),
        has_gravity: project.sets_gravity(),
        art: if context.wants_art() {
            layers.iter().flat_map(|it| reader.stamps(it)).collect()
        } else {
            Vec::new()
        },
        warnings: reader.warnings,
        unmodelled: reader.unmodelled,
        ..RawMap::new(size, reader.things)
    };
    raw.clip();
    raw.is_part = context.path.map(|path| Box::new(move || project.is_instanced(&path)) as _);
    Ok(all(Format::Godot, vec![Ok(raw)]))
}
