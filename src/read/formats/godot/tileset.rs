//! Tile sets: what each tile collides with, and what the designer has said of it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use hashbrown::HashMap;
use tscn::Value;

use crate::read::error::{Error, ErrorKind};
use crate::read::raw_map::attributes::{Attributes, Kind, Source};
use crate::read::raw_map::shapes::Point;

use super::files::{File, Part, Project};
use super::geometry::{Outline, Transform};
use super::values::{add_property, bits, entries, entry, flag, number, point, points};

/// Each tile gets a value for each.
const MOST_DATA_LAYERS: usize = 256;

/// In Godot 3 the source is the tile's id, the place in the atlas is its subtile, and there is no alternative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TileId {
    pub(super) source: u32,
    pub(super) atlas: (u16, u16),
    pub(super) alternative: u16,
}

#[derive(Default)]
pub(super) struct Tile {
    /// Only in Godot 3, as is the size of its picture.
    pub(super) name: String,
    pub(super) picture: Option<Point>,
    /// The values that the file has for it.
    custom_data: Attributes,
    shapes: Vec<Shape>,
    /// A scene tile's scene, and the file that names it.
    pub(super) scene: Option<(Arc<File>, Value)>,
}

pub(super) struct Shape {
    /// In pixels, from `origin`.
    pub(super) outline: Outline,
    /// From the cell's centre in Godot 4, and from the top left of the tile's picture in Godot 3.
    pub(super) origin: Point,
    /// Its collision layers. In Godot 3 they are the map's.
    pub(super) layers: u32,
    /// The only subtile that has it.
    subtile: Option<Point>,
}

#[derive(Default)]
pub(super) struct TileSet {
    pub(super) cell: Point,
    pub(super) is_of_godot_3: bool,
    tiles: HashMap<TileId, Tile>,
    /// Godot saves no custom data that is left at its default. Layers that no tile uses are left out.
    defaults: Attributes,
    /// By source.
    atlases: HashMap<u32, Atlas>,
}

/// An image of tiles. Its lengths are in pixels.
struct Atlas {
    image: PathBuf,
    corner: Point,
    tile: Point,
    gap: Point,
}

pub(super) fn not_square() -> Error {
    Error::new(
        ErrorKind::Unsupported,
        "Godot's isometric, offset and hexagonal tile maps are not read; only square cells are",
        None,
    )
}

impl Tile {
    pub(super) fn shapes(&self, id: TileId) -> impl Iterator<Item = &Shape> {
        let (across, down) = id.atlas;
        let atlas = (across.into(), down.into());
        self.shapes.iter().filter(move |shape| shape.subtile.is_none_or(|it| it == atlas))
    }
}

impl TileSet {
    pub(super) fn read(project: &Project, set: &Part) -> Result<Self, Error> {
        if set.file.is_of_godot_3() {
            Self::of_godot_3(project, set)
        } else {
            Self::of_godot_4(project, set)
        }
    }

    pub(super) fn tile(&self, id: TileId) -> Option<&Tile> {
        self.tiles.get(&if self.is_of_godot_3 { TileId { atlas: (0, 0), ..id } } else { id })
    }

    /// The tile's image, and its left, top, width and height there.
    pub(super) fn picture(&self, id: TileId) -> Option<(PathBuf, [f64; 4])> {
        let Atlas { image, corner, tile, gap } = self.atlases.get(&id.source)?;
        let (x, y) =
            (f64::from(id.atlas.0) * (tile.0 + gap.0), f64::from(id.atlas.1) * (tile.1 + gap.1));
        Some((image.clone(), [corner.0 + x, corner.1 + y, tile.0, tile.1]))
    }

    pub(super) fn custom_data(&self, id: TileId) -> Attributes {
        let Some(tile) = self.tile(id) else { return Attributes::default() };
        let mut data = tile.custom_data.clone();
        data.inherit(&self.defaults);
        data
    }

    fn of_godot_4(project: &Project, set: &Part) -> Result<Self, Error> {
        let settings: HashMap<&str, &Value> =
            set.section().props.iter().map(|it| (&*it.key, &it.value)).collect();
        let get = |key: &str| settings.get(key).copied();
        if number(get("tile_shape"), 0.0) != 0.0 {
            return Err(not_square());
        }
        let (mut tiles, mut atlases) = (HashMap::<TileId, Tile>::new(), HashMap::new());
        let mut data_types = BTreeMap::new();
        for (source, value) in settings
            .iter()
            .filter_map(|(key, value)| Some((key.strip_prefix("sources/")?.parse().ok()?, value)))
        {
            let Some(part) = project.resource(&set.file, value, "tile source")? else { continue };
            if let Some(image) = part.get("texture").and_then(|it| project.place_of(&part.file, it))
            {
                let [corner, gap] =
                    ["margins", "separation"].map(|it| point(part.get(it), (0.0, 0.0)));
                atlases.insert(
                    source,
                    Atlas {
                        image,
                        corner,
                        tile: point(part.get("texture_region_size"), (16.0, 16.0)),
                        gap,
                    },
                );
            }
            for property in &part.section().props {
                let (path, value): (Vec<&str>, _) =
                    (property.key.split('/').collect(), &property.value);
                let atlas = |place: &str| {
                    place.split_once(':').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()))
                };
                let place = if path[0] == "scenes" { Some((0, 0)) } else { atlas(path[0]) };
                let Some((atlas, alternative)) =
                    place.zip(path.get(1).and_then(|it| it.parse().ok()))
                else {
                    continue;
                };
                // An alternative inherits nothing from tile 0.
                let tile = tiles.entry(TileId { source, atlas, alternative }).or_default();
                match path[2..] {
                    ["scene"] => tile.scene = Some((part.file.clone(), value.clone())),
                    [layer, _, "points"] if layer.starts_with("physics_layer_") => {
                        let layers = bits(get(&format!("{layer}/collision_layer")));
                        tile.shapes.extend(Outline::area(points(value)).map(|outline| Shape {
                            outline,
                            origin: (0.0, 0.0),
                            layers,
                            subtile: None,
                        }));
                    }
                    [_, _, "one_way"] => {
                        if let Some(shape) = tile.shapes.last_mut() {
                            shape.outline.is_one_way = flag(Some(value), false);
                        }
                    }
                    [data] if data.starts_with("custom_data_") => {
                        let layer = data.replace("data_", "data_layer_");
                        let name = get(&format!("{layer}/name")).and_then(Value::as_str);
                        let (name, file) = (name.unwrap_or(data), (&*part.file, ""));
                        add_property(&mut tile.custom_data, name, value, file, Source::Property);
                        data_types
                            .insert(name.to_owned(), number(get(&format!("{layer}/type")), 0.0));
                    }
                    _ => {}
                }
            }
        }
        if data_types.len() > MOST_DATA_LAYERS {
            return Err(Error::limit(format!(
                "the tile set has more than the limit of {MOST_DATA_LAYERS} custom data layers"
            )));
        }
        let mut defaults = Attributes::default();
        for (name, data_type) in data_types {
            let (text, kind) = default_of(data_type as u8);
            defaults.add_property(&name, text.into(), kind, Source::Property);
        }
        Ok(Self {
            cell: point(get("tile_size"), (16.0, 16.0)),
            is_of_godot_3: false,
            tiles,
            defaults,
            atlases,
        })
    }

    fn of_godot_3(project: &Project, set: &Part) -> Result<Self, Error> {
        let mut settings: HashMap<u32, HashMap<&str, &Value>> = HashMap::new();
        for property in &set.section().props {
            let named =
                property.key.split_once('/').and_then(|(id, key)| Some((id.parse().ok()?, key)));
            if let Some((id, key)) = named {
                settings.entry(id).or_default().insert(key, &property.value);
            }
        }
        let mut tiles = HashMap::new();
        for (source, settings) in settings {
            let (get, mut tile) = (|key: &str| settings.get(key).copied(), Tile::default());
            tile.name = get("name").and_then(Value::as_str).unwrap_or_default().into();
            let has_subtiles = number(get("tile_mode"), 0.0) != 0.0;
            tile.picture = if has_subtiles {
                Some(point(get("autotile/tile_size"), (64.0, 64.0)))
            } else {
                let region = get("region").map(points).unwrap_or_default();
                region.get(1).copied().filter(|&size| size != (0.0, 0.0))
            };
            // `shape` is the first of `shapes` again, where there are any.
            let listed = get("shapes")
                .map(entries)
                .unwrap_or_default()
                .iter()
                .map(|it| (entry(it, "shape").unwrap_or(it), Some(it)));
            for (shape, details) in listed.clone().chain(if listed.len() == 0 {
                get("shape").map(|it| (it, None))
            } else {
                None
            }) {
                let detail =
                    |key: &str, own: &str| details.map_or_else(|| get(own), |it| entry(it, key));
                let offset = Transform::shift(point(
                    if details.is_none() { get("shape_offset") } else { None },
                    (0.0, 0.0),
                ));
                let transform = detail("shape_transform", "shape_transform")
                    .and_then(Transform::written)
                    .unwrap_or(offset);
                let subtile = has_subtiles.then(|| point(detail("autotile_coord", ""), (0.0, 0.0)));
                let origin @ (x, y) = transform.apply((0.0, 0.0));
                let about_origin = Transform::shift((-x, -y)) * transform;
                let is_one_way = flag(detail("one_way", "shape_one_way"), false);
                for outline in
                    project.resource(&set.file, shape, "shape")?.iter().flat_map(Outline::of_shape)
                {
                    tile.shapes.push(Shape {
                        outline: Outline {
                            is_one_way,
                            ..outline.moved(|it| about_origin.apply(it))
                        },
                        origin,
                        layers: u32::MAX,
                        subtile,
                    });
                }
            }
            tiles.insert(TileId { source, atlas: (0, 0), alternative: 0 }, tile);
        }
        Ok(Self { cell: (64.0, 64.0), is_of_godot_3: true, tiles, ..Self::default() })
    }
}

/// The value of custom data that was never set, by the number of its `Variant.Type`.
fn default_of(data_type: u8) -> (&'static str, Kind) {
    match data_type {
        1 => ("false", Kind::Flag),
        2 | 3 => ("0", Kind::Number),
        5 | 6 => ("0,0", Kind::Text),
        _ => ("", Kind::Null),
    }
}
