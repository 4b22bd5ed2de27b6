//! Maps of the Tiled editor, in XML or JSON. Hidden layers count, since they often carry the logic.

mod cells;
mod encodings;
mod geometry;
mod model;
mod objects;
mod properties;
mod tilesets;
mod tmx;
pub(in crate::read) mod world_file;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::read::error::{Error, ErrorKind};
use crate::read::raw_map::art::Stamp;
use crate::read::raw_map::attributes::{Attributes, Source};

use crate::read::formats::sample::Sample;
use crate::read::formats::{Context, Format, RawMaps, all};
use crate::read::raw_map::footprint::Word;
use crate::read::raw_map::shapes::{FARTHEST, Point, Rasteriser};
use crate::read::raw_map::{RawMap, Thing, checked_size};
use crate::read::text::json::from_json;
use crate::read::text::xml::is_xml;

use encodings::for_each_tile;
use geometry::Grid;
use model::{Chunk, Layer, Map};
use objects::Objects;
use properties::Types;
use tilesets::Tilesets;

/// Layers pack a thousand to one, so all of them together have limits too.
const MOST_TILES: usize = 1 << 30;
const MOST_RUNS: usize = 1 << 24;
/// Each thing has its own copy of what it inherits.
const MOST_ATTRIBUTES: usize = 1 << 24;
/// Layers past so many cells are left out of the art.
const MOST_STAMPS: usize = 1 << 21;
/// A layer of up to this many cells may be larger than its map.
const SMALL_LAYER: usize = 1 << 20;

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    sample.is_xml() || sample.has_key("layers")
}

pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    Ok(all(Format::Tiled, vec![map(&sample.into_text()?, &context)]))
}

fn map(text: &str, context: &Context) -> Result<RawMap, Error> {
    let (files, folder, max_cells) = (&*context.files, context.folder(), context.max_cells);
    let map: Map = if is_xml(text) {
        tmx::root(text, "map", tmx::map)?
    } else {
        from_json(text, "a Tiled map")?
    };
    if !matches!(&*map.orientation, "" | "orthogonal" | "isometric") {
        let message = format!(
            "the {:.40} layout is not modelled; orthogonal and isometric maps are",
            map.orientation
        );
        return Err(Error::malformed(message).with_kind(ErrorKind::Unsupported));
    } else if !(map.tilewidth > 0.0 && map.tileheight > 0.0) {
        return Err(Error::malformed(
            "this map's `tilewidth` and `tileheight` are missing or not positive",
        ));
    }
    let size =
        (!map.infinite).then(|| checked_size(map.width, map.height, max_cells)).transpose()?;
    if is_for_automapping(&map.layers) {
        let message = "this map holds Tiled's rules for automapping, and is no level";
        return Err(Error::malformed(message).with_kind(ErrorKind::Auxiliary));
    }
    let grid = Grid {
        tile: (map.tilewidth, map.tileheight),
        is_isometric: map.orientation == "isometric",
    };
    let mut layers = Layers {
        objects: Objects {
            files,
            folder,
            tilesets: &Tilesets::load(map.tilesets, files, folder)?,
            types: &*types(context)?,
            grid,
            templates: Default::default(),
            is_from_side: context.is_from_side && !grid.is_isometric,
            rasteriser: Rasteriser::default(),
        },
        sides: size.map(|_| (map.width, map.height)),
        tiles: 0,
        runs: 0,
        attributes: 0,
        max_cells,
        things: Vec::new(),
        art: (context.wants_art() && !grid.is_isometric).then(Vec::new),
    };
    layers.add(map.layers, &Attributes::default(), (0.0, 0.0))?;
    let has_gravity = layers.objects.types.attributes(&map.properties).sets_gravity();
    let mut raw = match size {
        Some(size) => RawMap::new(size, layers.things),
        None => bounded(layers.things, max_cells)?,
    };
    (raw.cell_pixels, raw.art) = (Some(grid.tile), layers.art.unwrap_or_default());
    raw.has_gravity = has_gravity;
    raw.clip();
    Ok(raw)
}

/// The custom types of the nearest project.
fn types(context: &Context) -> Result<Arc<Types>, Error> {
    let project = context
        .path
        .as_ref()
        .and_then(|_| context.files.nearest(context.folder(), "tiled-project"));
    project.map_or(Ok(Arc::default()), |path| {
        context.files.shared(&path, "project", |text| from_json(text, "a Tiled project"))
    })
}

/// Tiled knows the layers of such a map by their names.
fn is_for_automapping(layers: &[Layer]) -> bool {
    fn has(layers: &[Layer], word: &str) -> bool {
        let is_named = |name: &str| {
            name.to_lowercase().strip_prefix(word).is_some_and(|rest| rest.contains('_'))
        };
        layers.iter().any(|layer| is_named(&layer.name) || has(&layer.layers, word))
    }
    has(layers, "input") && has(layers, "output")
}

/// An infinite map is as large as what is on it.
fn bounded(things: Vec<Thing>, max_cells: usize) -> Result<RawMap, Error> {
    let words = || things.iter().flat_map(|thing| thing.footprint.words());
    let left = words().map(|word| word.x + word.cells.trailing_zeros() as i32).min().unwrap_or(0);
    let right =
        words().map(|word| word.x + 64 - word.cells.leading_zeros() as i32).max().unwrap_or(1);
    let (top, bottom) = (
        words().map(|word| word.y).min().unwrap_or(0),
        words().map(|word| word.y + 1).max().unwrap_or(1),
    );
    let size = checked_size(
        i64::from(right) - i64::from(left),
        i64::from(bottom) - i64::from(top),
        max_cells,
    )?;
    Ok(RawMap { origin: (left, top), ..RawMap::new(size, things) })
}

struct Layers<'a> {
    objects: Objects<'a>,
    /// The map's sides, unless it is infinite.
    sides: Option<(i64, i64)>,
    /// The cells of all layers so far.
    tiles: usize,
    /// The words that their footprints take.
    runs: usize,
    attributes: usize,
    max_cells: usize,
    things: Vec<Thing>,
    /// If it is wanted.
    art: Option<Vec<Stamp>>,
}

impl Layers<'_> {
    /// Adds layers that inherit from `group`, which lies at this offset in pixels.
    fn add(
        &mut self,
        layers: Vec<Layer>,
        group: &Attributes,
        (left, top): Point,
    ) -> Result<(), Error> {
        for mut layer in layers {
            let mut context = self.objects.types.attributes(&layer.properties);
            self.objects.types.add_defaults(&mut context, &layer.class);
            for property in context.0.iter_mut().filter(|it| it.is_property()) {
                property.source = Source::Layer;
            }
            context.add("visibility", if layer.visible == Some(false) { "hidden" } else { "" });
            context.inherit(group);
            // A thing answers to the names of its layer and of the groups around it, nearest first.
            let mut names = Attributes::default();
            names.add("layer", &layer.name);
            names.add("layer", &layer.class);
            context.0.splice(..0, names.0);

            let pixels = (left + layer.offsetx, top + layer.offsety);
            let offset = self.objects.grid.of_screen(pixels);
            self.add_tiles(&mut layer, &context, offset)?;
            for object in layer.objects {
                let thing = self.objects.place(object, &context, offset)?;
                self.push(thing)?;
            }
            self.add(layer.layers, &context, pixels)?;
        }
        Ok(())
    }

    fn add_tiles(
        &mut self,
        layer: &mut Layer,
        context: &Attributes,
        offset: Point,
    ) -> Result<(), Error> {
        let fault =
            |cause: String| Error::malformed(format!("the layer `{:.80}` {cause}", layer.name));
        let limit = |cause| fault(cause).with_kind(ErrorKind::Limit);
        let sides = if layer.width == 0 { self.sides } else { Some((layer.width, layer.height)) };
        let whole = layer.data.take().zip(self.sides.and(sides));
        let whole = whole.map(|(data, (width, height))| Chunk { x: 0, y: 0, width, height, data });
        let mut by_gid: BTreeMap<u32, Vec<Word>> = BTreeMap::new();
        for chunk in layer.chunks.iter().chain(&whole) {
            let size = checked_size(chunk.width, chunk.height, self.max_cells)?;
            self.tiles += size.cells();
            let most_tiles = MOST_TILES.max(self.max_cells);
            if self.tiles > most_tiles {
                return Err(limit(format!(
                    "takes the layers together past the limit of {most_tiles} cells"
                )));
            } else if let Some((width, height)) = self.sides
                && size.cells() > SMALL_LAYER.max((width * height) as usize)
            {
                return Err(limit(format!(
                    "has {} cells, and the limit is its map's {width}x{height}",
                    size.cells()
                )));
            }
            let (left, top) = (
                (f64::from(chunk.x) + offset.0 - 0.5).ceil(),
                (f64::from(chunk.y) + offset.1 - 0.5).ceil(),
            );
            if !(left.abs() < FARTHEST && top.abs() < FARTHEST) {
                return Err(limit(format!("lies past the limit of {FARTHEST} cells")));
            }
            let place = |index: usize, gid| {
                let (x, y) = (index as u32 % size.width as u32, index as u32 / size.width as u32);
                let words = by_gid.entry(gid).or_default();
                let before = words.len();
                Word::push_cell(words, left as i32 + x as i32, top as i32 + y as i32);
                self.runs += words.len() - before;
                self.runs <= MOST_RUNS
            };
            if !for_each_tile(&chunk.data, &layer.compression, size.cells(), place)
                .map_err(fault)?
            {
                return Err(limit(format!(
                    "takes the layers together past the limit of {MOST_RUNS} runs of one tile"
                )));
            }
        }
        let is_shown = context.own("visibility").is_none() && self.tiles <= MOST_STAMPS;
        for (gid, words) in by_gid {
            if let Some(art) = &mut self.art
                && is_shown
            {
                let tile = self.objects.tilesets.describe(gid, self.objects.types)?;
                art.extend(tile.stamp(&words, self.objects.grid.tile));
            }
            let thing = self.objects.place_tiles(gid, words, context, offset)?;
            self.push(thing)?;
        }
        Ok(())
    }

    fn push(&mut self, thing: Thing) -> Result<(), Error> {
        self.attributes += thing.description.attributes().map_or(0, |it| it.0.len());
        self.things.push(thing);
        if self.attributes > MOST_ATTRIBUTES {
            return Err(Error::limit(format!(
                "the things together have more than the limit of {MOST_ATTRIBUTES} properties"
            )));
        }
        Ok(())
    }
}
