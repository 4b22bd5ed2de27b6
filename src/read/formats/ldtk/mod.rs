//! Projects of the LDtk editor. Levels laid out together form one map; in a linear world, each is
//! its own. Auto-layer tiles are only art.

mod layers;
mod model;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::grid::Pos;
use crate::level::Area;
use crate::read::error::{Error, ErrorKind};

use crate::read::files::{FileKind, Files, has_extension, resolve};
use crate::read::formats::sample::Sample;
use crate::read::formats::{Context, Format, RawMaps, all};
use crate::read::raw_map::attributes::{Attributes, Source};
use crate::read::raw_map::shapes::{FARTHEST, Rasteriser};
use crate::read::raw_map::{RawMap, checked_size};
use crate::read::text::json::from_json;

use layers::Layers;
use model::{Definitions, Level, Project, World};

const PROJECT: &str = "an LDtk project";
const LEVEL: &str = "an LDtk level";

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    sample.has_key("defs") || sample.has_key("layerInstances")
}

pub(super) fn read(mut sample: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    sample.list_keys()?;
    let is_level = sample.has_key("layerInstances") && !sample.has_key("defs");
    let text = sample.into_text()?;
    let raw_maps = if is_level {
        vec![read_level(&text, &context)]
    } else {
        read_project(&text, &context, context.folder(), None)?
    };
    if raw_maps.is_empty() {
        return Err(Error::malformed("this is no LDtk project, or it has no levels"));
    }
    Ok(all(Format::Ldtk, raw_maps))
}

/// LDtk keeps a project's levels and backups in a folder beside it, under the project's name.
fn project_of(files: &dyn Files, folder: &Path) -> Option<PathBuf> {
    let (folder, _) = files.locate(folder).ok()?;
    let path = folder.with_file_name(format!("{}.ldtk", folder.file_name()?.display()));
    matches!(files.locate(&path), Ok((_, FileKind::File))).then_some(path)
}

/// The project's own file speaks for its levels' files, and for its backups.
pub(super) fn is_spoken_for(files: &dyn Files, path: &Path) -> bool {
    let is_part = path.ends_with("backups") || has_extension(path, &["ldtkl"]);
    is_part && path.parent().and_then(|folder| project_of(files, folder)).is_some()
}

/// With `only`, just the map that has the level of that name.
fn read_project(
    text: &str,
    context: &Context,
    folder: &Path,
    only: Option<&str>,
) -> Result<Vec<Result<RawMap, Error>>, Error> {
    let Project { world_layout, default_grid_size, defs, levels, mut worlds } =
        from_json(text, PROJECT)?;
    worlds.insert(0, World { identifier: None, world_layout, levels });
    let (mut raw_maps, mut rasteriser) = (Vec::new(), Rasteriser::default());
    for mut world in worlds {
        let is_linear = world.world_layout.is_none_or(|layout| layout.starts_with("Linear"));
        if let Some(only) = only {
            let depth =
                world.levels.iter().find(|it| it.identifier == only).map(|it| it.world_depth);
            world.levels.retain(|it| {
                Some(it.world_depth) == depth && (!is_linear || it.identifier == only)
            });
        }
        for level in world.levels.iter_mut().filter(|level| level.layer_instances.is_none()) {
            let Some(source) = &level.external_rel_path else {
                return Err(Error::malformed(format!(
                    "the level `{:.80}` has neither layers nor a file of its own",
                    level.identifier
                )));
            };
            level.layer_instances = context.files.parse(&resolve(folder, source), "level file", |text| {
                let layers = from_json::<Level>(text, LEVEL)?.layer_instances;
                let lack = "this level file has no layers of its own, and the limit is one step from the project";
                layers.map(Some).ok_or_else(|| Error::limit(lack))
            })?;
        }
        // Levels at different depths lie over one another.
        let mut maps: BTreeMap<i64, Vec<Level>> = BTreeMap::new();
        for (level, index) in world.levels.into_iter().zip(0..) {
            maps.entry(if is_linear { index } else { level.world_depth }).or_default().push(level);
        }
        let is_layered = maps.len() > 1;
        for (depth, levels) in maps {
            let name = match (&levels[..], &world.identifier) {
                ([only], _) => Some(only.identifier.clone()),
                (_, world) if is_layered => {
                    Some(format!("{}, depth {depth}", world.as_deref().unwrap_or("World")))
                }
                (_, world) => world.clone(),
            };
            let raw = map(&levels, &defs, default_grid_size, (context, folder), &mut rasteriser);
            raw_maps.push(raw.map(|raw| RawMap { name, ..raw }));
        }
    }
    Ok(raw_maps)
}

/// A level's own file. The names of its IntGrid values are in the project.
fn read_level(text: &str, context: &Context) -> Result<RawMap, Error> {
    let level: Level = from_json(text, LEVEL)?;
    let path = project_of(context.files.files(), context.folder());
    if let Some(path) = &path
        && context.wants_worlds
    {
        let (folder, only) = (path.parent().unwrap_or(path), Some(&*level.identifier));
        let maps = context
            .files
            .parse(path, "project", |text| read_project(text, context, folder, only))?;
        if let Some(world) = maps.into_iter().next().transpose()?.filter(|it| !it.areas.is_empty())
        {
            return Ok(world);
        }
    }
    let project = path.map(|path| {
        context.files.shared::<Project>(&path, "project", |text| from_json(text, PROJECT))
    });
    let project = project.transpose()?.unwrap_or_default();
    let name = Some(level.identifier.clone());
    let (grid, rasteriser) = (project.default_grid_size, &mut Rasteriser::default());
    Ok(RawMap {
        name,
        ..map(&[level], &project.defs, grid, (context, &context.folder().join("..")), rasteriser)?
    })
}

/// A cell is as large as that of the finest IntGrid layer in use, or failing that of any layer.
fn map(
    levels: &[Level],
    definitions: &Definitions,
    default_grid: Option<f64>,
    (context, project_folder): (&Context, &Path),
    rasteriser: &mut Rasteriser,
) -> Result<RawMap, Error> {
    let max_cells = context.max_cells;
    let layers = || levels.iter().flat_map(|level| level.layer_instances.iter().flatten());
    let finest = |is_used: fn(&model::Layer) -> bool| {
        layers().filter(|layer| is_used(layer)).map(|layer| layer.grid_size).reduce(f64::min)
    };
    let cell = finest(|layer| {
        layer.int_grid_csv.iter().any(|&value| value != 0)
            || layer.int_grid.as_ref().is_some_and(|it| !it.is_empty())
    })
    .or(finest(|layer| !layer.grid_tiles.is_empty()))
    .or(default_grid)
    .or(finest(|_| true))
    .unwrap_or(16.0);
    if cell < 1.0
        || !levels.iter().all(|level| level.world_x.abs().max(level.world_y.abs()) < FARTHEST)
    {
        return Err(Error::limit(format!(
            "a grid size is missing, or a level lies past the limit of {FARTHEST} pixels"
        )));
    }
    let least = |coordinate: fn(&Level) -> f64| {
        levels.iter().map(coordinate).reduce(f64::min).unwrap_or(0.0)
    };
    let (left, top) = (least(|level| level.world_x), least(|level| level.world_y));
    let mut areas = Vec::new();
    for level in levels {
        let origin = Pos::new(
            ((level.world_x - left) / cell).round() as usize,
            ((level.world_y - top) / cell).round() as usize,
        );
        let size = checked_size(
            (level.px_wid / cell).ceil() as i64,
            (level.px_hei / cell).ceil() as i64,
            max_cells,
        )?;
        areas.push(Area { name: level.identifier.clone(), origin, size, wrap: None });
    }
    // Levels may overlap, so the size of the whole does not bound them.
    if areas.iter().map(|area| area.size.cells()).sum::<usize>() > max_cells {
        let message = format!("the levels together are past the limit of {max_cells} cells");
        return Err(Error::malformed(message).with_kind(ErrorKind::TooManyCells));
    }
    let farthest = |end: fn(&Area) -> usize| areas.iter().map(end).max().unwrap_or(0) as i64;
    let size = checked_size(
        farthest(|it| it.origin.x + it.size.width),
        farthest(|it| it.origin.y + it.size.height),
        max_cells,
    )?;

    let mut reader = Layers {
        definitions,
        cell,
        is_from_side: context.is_from_side,
        rasteriser,
        things: Vec::new(),
    };
    for (level, area) in levels.iter().zip(&areas) {
        for layer in level.layer_instances.iter().flatten() {
            reader.add(layer, area)?;
        }
    }
    let mut art = Vec::new();
    if context.wants_art() {
        for (level, area) in levels.iter().zip(&areas) {
            let layers = level.layer_instances.iter().flatten().rev();
            art.extend(layers.flat_map(|it| reader.stamps(it, area, project_folder)));
        }
    }
    if areas.len() == 1 {
        areas.clear();
    }
    let mut fields = Attributes::default();
    for field in levels.iter().flat_map(|level| &level.field_instances) {
        fields.add_json(&field.identifier, &field.value, Source::Property);
    }
    let has_gravity = fields.sets_gravity();
    let cell_pixels = Some((cell, cell));
    let mut raw =
        RawMap { areas, art, has_gravity, cell_pixels, ..RawMap::new(size, reader.things) };
    raw.clip();
    Ok(raw)
}
