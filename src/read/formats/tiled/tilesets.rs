//! Tilesets, and what they say of each tile.

use std::path::Path;
use std::sync::Arc;

use crate::read::error::Error;
use crate::read::files::{FileCache, resolve};
use crate::read::raw_map::art::Stamp;
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::footprint::Word;
use crate::read::raw_map::shapes::Point;
use crate::read::raw_map::turn::Turn;
use crate::read::text::json::from_json;
use crate::read::text::xml::is_xml;

use super::model::{Object, Tile, Tileset};
use super::properties::Types;
use super::tmx;

/// The four high bits of a tile's number say how it is flipped.
pub(super) const GID_BITS: u32 = 0x0fff_ffff;

/// The tilesets of a map or a template, in order of their first numbers.
pub(super) struct Tilesets(Vec<(u32, Arc<Tileset>)>);

/// A tile as it is placed.
pub(super) struct Placed<'a> {
    pub(super) attributes: Attributes,
    pub(super) tileset: &'a Tileset,
    id: u32,
    tile: Option<&'a Tile>,
    /// Its picture's sides in pixels.
    pub(super) size: Point,
    /// Its collision shapes.
    pub(super) shapes: Vec<&'a Object>,
    pub(super) turn: Turn,
}

impl Tilesets {
    pub(super) fn load(
        tilesets: impl IntoIterator<Item = Tileset>,
        files: &FileCache,
        folder: &Path,
    ) -> Result<Self, Error> {
        let load = |tileset: Tileset| {
            let Some(source) = &tileset.source else {
                return Ok((tileset.firstgid, Arc::new(sorted(tileset, folder))));
            };
            let path = resolve(folder, source);
            let parse = |text: &str| Ok(sorted(external(text)?, path.parent().unwrap_or(folder)));
            Ok((tileset.firstgid, files.shared(&path, "tileset", parse)?))
        };
        let mut loaded = tilesets.into_iter().map(load).collect::<Result<Vec<_>, Error>>()?;
        loaded.sort_by_key(|&(first, _)| first);
        Ok(Self(loaded))
    }

    /// Its attributes lack the defaults of its class, which an object may change.
    pub(super) fn describe(&self, flipped: u32, types: &Types) -> Result<Placed<'_>, Error> {
        let gid = flipped & GID_BITS;
        let (first, tileset) = self.0[..self.0.partition_point(|&(first, _)| first <= gid)]
            .last()
            .ok_or_else(|| Error::malformed(format!("the tile {gid} belongs to no tileset")))?;
        let id = gid - first;
        let tile = tileset
            .tiles
            .binary_search_by_key(&id, |tile| tile.id)
            .ok()
            .map(|it| &tileset.tiles[it]);
        let old = tileset.tileproperties.get(&id.to_string());
        let mut attributes = old.map(|it| types.attributes(it)).unwrap_or_default();
        let mut shapes = Vec::new();
        if let Some(tile) = tile {
            attributes.inherit(&types.attributes(&tile.properties));
            attributes.add("class", if tile.kind.is_empty() { &tile.class } else { &tile.kind });
            for shape in tile.objectgroup.iter().flat_map(|group| &group.objects) {
                // What a shape's flags say, such as `oneway`, is true of its tile.
                let mut flags = types.attributes(&shape.properties);
                flags.0.retain(|it| it.value == "true");
                attributes.inherit(&flags);
                let is_sensor = flags.values("sensor").chain(flags.values("isSensor")).count() > 0;
                if !(is_sensor || shape.point || shape.text.is_some()) {
                    shapes.push(shape);
                }
            }
            attributes.add("collider", if shapes.is_empty() { "" } else { "true" });
        }
        attributes.add("tileset", &tileset.name);
        attributes.add("tile", id);
        attributes.add("gid", gid);
        let side = |own: fn(&Tile) -> [f64; 2], usual| {
            tile.into_iter().flat_map(own).find(|&it| it > 0.0).unwrap_or(usual)
        };
        let [mirrors_x, mirrors_y, swaps_axes] = [31, 30, 29].map(|bit| flipped >> bit & 1 == 1);
        Ok(Placed {
            attributes,
            tileset,
            id,
            tile,
            size: (
                side(|it| [it.width, it.imagewidth], tileset.tilewidth),
                side(|it| [it.height, it.imageheight], tileset.tileheight),
            ),
            shapes,
            turn: Turn { swaps_axes, mirrors_x, mirrors_y },
        })
    }
}

impl Placed<'_> {
    /// Its picture on these cells, which are of this size in pixels. It stands on each one's lower left corner.
    pub(super) fn stamp(&self, cells: &[Word], cell: Point) -> Option<Stamp> {
        let (set, (width, height)) = (self.tileset, self.size);
        let (image, left, top) = match self.tile.filter(|it| !it.image.is_empty()) {
            Some(tile) => (&tile.image, tile.x, tile.y),
            None => {
                let fitting =
                    ((set.imagewidth - set.margin + set.spacing) / (width + set.spacing)).floor();
                let (id, columns) = (
                    f64::from(self.id),
                    if set.columns > 0.0 { set.columns } else { fitting.max(1.0) },
                );
                (
                    &set.image,
                    set.margin + id % columns * (width + set.spacing),
                    set.margin + (id / columns).floor() * (height + set.spacing),
                )
            }
        };
        let size = if set.tilerendersize == "grid" {
            (1.0, 1.0)
        } else {
            (width / cell.0, height / cell.1)
        };
        let corner = |(x, y): (i32, i32)| {
            (
                f64::from(x) + set.tileoffset.x / cell.0,
                f64::from(y) + 1.0 - size.1 + set.tileoffset.y / cell.1,
            )
        };
        (!image.is_empty()).then(|| Stamp {
            image: resolve(&set.folder, image),
            part: [left, top, width, height],
            size,
            turn: self.turn,
            corners: cells.iter().flat_map(|it| it.cells()).map(corner).collect(),
        })
    }
}

fn sorted(mut tileset: Tileset, folder: &Path) -> Tileset {
    tileset.folder = folder.into();
    tileset.tiles.sort_by_key(|tile| tile.id);
    tileset
}

fn external(text: &str) -> Result<Tileset, Error> {
    let tileset: Tileset = if is_xml(text) {
        tmx::root(text, "tileset", tmx::tileset)?
    } else {
        from_json(text, "a Tiled tileset")?
    };
    match tileset.source {
        Some(_) => Err(Error::limit("this tileset refers to another, and the limit is one step")),
        None if tileset.tilewidth == 0.0 && tileset.name.is_empty() => {
            Err(Error::malformed("this is not a Tiled tileset"))
        }
        None => Ok(tileset),
    }
}
