//! The IntGrid values, tiles and entities of a level's layers.

use std::collections::BTreeMap;
use std::path::Path;

use crate::level::Area;
use crate::read::error::Error;
use crate::read::files::resolve;
use crate::read::raw_map::art::Stamp;
use crate::read::raw_map::attributes::{Attributes, Kind, Source};
use crate::read::raw_map::figure::Figure;
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::shapes::{Point, Rasteriser};
use crate::read::raw_map::turn::Turn;
use crate::read::raw_map::{Description, Thing};

use super::model::{Definitions, Layer, Tile};

pub(super) struct Layers<'a> {
    pub(super) definitions: &'a Definitions,
    /// A cell's side in pixels.
    pub(super) cell: f64,
    pub(super) is_from_side: bool,
    pub(super) rasteriser: &'a mut Rasteriser,
    pub(super) things: Vec<Thing>,
}

impl Layers<'_> {
    pub(super) fn add(&mut self, layer: &Layer, area: &Area) -> Result<(), Error> {
        let cells = u64::from(layer.columns) * u64::from(layer.rows);
        let fault = |cause: String| {
            let (name, level) = (&layer.identifier, &area.name);
            Err(Error::malformed(format!("the layer `{name:.80}` of `{level:.80}` {cause}")))
        };
        let (found, level_cells) = (layer.int_grid_csv.len() as u64, area.size.cells());
        // LDtk fits a layer to its level, but for an offset and the scaling of parallax.
        let most_level_cells = 16.0 * cells as f64 * (layer.grid_size / self.cell).powi(2) + 1e6;
        if found != 0 && found != cells {
            return fault(format!("has {found} values, but its size calls for {cells}"));
        } else if found != 0 && level_cells as f64 > most_level_cells {
            return fault(format!(
                "has {found} values, but the level's size calls for {level_cells}"
            ));
        }
        let old = if layer.int_grid_csv.is_empty() { layer.int_grid.as_deref() } else { None };
        let old = old.unwrap_or_default().iter();
        let values = (0..)
            .zip(layer.int_grid_csv.iter().copied())
            .chain(old.map(|it| (it.coord_id, it.v.saturating_add(1))));
        let columns = layer.columns.max(1);
        let corner = |index: u32| {
            (
                f64::from(index % columns) * layer.grid_size,
                f64::from(index / columns) * layer.grid_size,
            )
        };
        let values =
            values.filter(|&(_, value)| value != 0).map(|(index, value)| (value, corner(index)));
        for (value, footprint) in self.squares(layer, area, values)? {
            self.push(self.describe_value(layer, value), layer, area, footprint);
        }
        for (tile, footprint) in
            self.squares(layer, area, layer.grid_tiles.iter().map(|tile| (tile.t, tile.px)))?
        {
            self.push(self.describe_tile(layer, tile), layer, area, footprint);
        }
        for entity in &layer.entity_instances {
            let mut attributes = Attributes::default();
            attributes.add("class", &entity.identifier);
            attributes.add("id", &entity.iid);
            // An entity's tags sort it in the editor, and do not say what it is.
            for tag in &entity.tags {
                attributes.add("tags", tag);
            }
            for field in &entity.field_instances {
                attributes.add_json(&field.identifier, &field.value, Source::Property)
            }
            let defined =
                || self.definitions.entities.iter().find(|it| it.identifier == entity.identifier);
            let pivot = entity
                .pivot
                .or_else(|| defined().map(|it| (it.pivot_x, it.pivot_y)))
                .unwrap_or_default();
            let size = entity
                .width
                .zip(entity.height)
                .or_else(|| defined().map(|it| (it.width, it.height)))
                .unwrap_or_default();
            let corner = (entity.px.0 - pivot.0 * size.0, entity.px.1 - pivot.1 * size.1);
            let cells = self.rectangle(layer, area, corner, size)?;
            let mut figure = Figure::default();
            if self.is_from_side {
                let corners = [(0.0, 0.0), (size.0, 0.0), size, (0.0, size.1)];
                let place = |(x, y)| self.in_cells(layer, area, (corner.0 + x, corner.1 + y));
                figure.add(&corners.map(place), false, false);
            }
            self.push(attributes, layer, area, Footprint::Shapes(vec![cells])).figure =
                figure.finish();
        }
        Ok(())
    }

    /// `folder` is the project's.
    pub(super) fn stamps(&self, layer: &Layer, area: &Area, folder: &Path) -> Vec<Stamp> {
        let set = self
            .definitions
            .tilesets
            .iter()
            .find(|it| Some(it.uid) == layer.tileset && layer.visible != Some(false));
        let Some((image, side)) =
            set.and_then(|it| Some((it.rel_path.as_ref()?, it.tile_grid_size)))
        else {
            return Vec::new();
        };
        let stamp = |tile: &Tile| Stamp {
            image: resolve(folder, image),
            part: [tile.src.0, tile.src.1, side, side],
            size: (side / self.cell, side / self.cell),
            turn: Turn {
                swaps_axes: false,
                mirrors_x: tile.f & 1 != 0,
                mirrors_y: tile.f & 2 != 0,
            },
            corners: vec![self.in_cells(layer, area, tile.px)],
        };
        layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).map(stamp).collect()
    }

    /// Sorts squares of the layer's own grid, each given by its number and its corner in pixels.
    fn squares(
        &mut self,
        layer: &Layer,
        area: &Area,
        squares: impl Iterator<Item = (u32, Point)>,
    ) -> Result<BTreeMap<u32, Footprint>, Error> {
        let mut sorted = BTreeMap::new();
        let (is_cells, side) = (layer.grid_size == self.cell, layer.grid_size);
        for (number, corner) in squares {
            match sorted.entry(number).or_insert(if is_cells {
                Footprint::Cells(Vec::new())
            } else {
                Footprint::Shapes(Vec::new())
            }) {
                Footprint::Cells(words) => {
                    let (x, y) = self.in_cells(layer, area, corner);
                    let nearest = |edge: f64| (edge - 0.5).ceil().clamp(-1e6, 1e6) as i32;
                    Word::push_cell(words, nearest(x), nearest(y));
                }
                Footprint::Shapes(shapes) => {
                    shapes.push(self.rectangle(layer, area, corner, (side, side))?)
                }
                Footprint::Grid(_) => {}
            }
        }
        // A layer's last row and column may reach past its level, into the next.
        for footprint in sorted.values_mut() {
            footprint.clip((area.origin.x as i32, area.origin.y as i32), area.size)
        }
        sorted.retain(|_, footprint| footprint.count() > 0);
        Ok(sorted)
    }

    fn in_cells(&self, layer: &Layer, area: &Area, (x, y): Point) -> Point {
        (
            area.origin.x as f64 + (x + layer.offset_x) / self.cell,
            area.origin.y as f64 + (y + layer.offset_y) / self.cell,
        )
    }

    fn rectangle(
        &mut self,
        layer: &Layer,
        area: &Area,
        corner: Point,
        (width, height): Point,
    ) -> Result<Vec<Word>, Error> {
        self.rasteriser
            .rectangle(self.in_cells(layer, area, corner), (width / self.cell, height / self.cell))
    }

    fn describe_value(&self, layer: &Layer, value: u32) -> Attributes {
        let mut attributes = Attributes::default();
        attributes.add("value", value);
        let mut layers = self.definitions.layers.iter();
        let Some(layer) = layers
            .find(|it| Some(it.uid) == layer.layer_def_uid || it.identifier == layer.identifier)
        else {
            return attributes;
        };
        if let Some((named, _)) = layer
            .int_grid_values
            .iter()
            .zip(1..)
            .find(|(it, number)| it.value.unwrap_or(*number) == value)
        {
            let group =
                layer.int_grid_values_groups.iter().find(|group| group.uid == named.group_uid);
            for (attribute, name) in
                [("intgrid", Some(named)), ("name", Some(named)), ("group", group)]
            {
                attributes.add(
                    attribute,
                    name.and_then(|it| it.identifier.as_deref()).unwrap_or_default(),
                );
            }
        }
        attributes
    }

    fn describe_tile(&self, layer: &Layer, tile: u32) -> Attributes {
        let mut attributes = Attributes::default();
        attributes.add("tile", tile);
        if let Some(tileset) =
            self.definitions.tilesets.iter().find(|it| Some(it.uid) == layer.tileset)
        {
            attributes.add("tileset", &tileset.identifier);
            for tag in tileset.enum_tags.iter().filter(|tag| tag.tile_ids.contains(&tile)) {
                attributes.add_property(
                    "tag",
                    tag.enum_value_id.clone(),
                    Kind::Text,
                    Source::Property,
                );
            }
            for custom in tileset.custom_data.iter().filter(|custom| custom.tile_id == tile) {
                attributes.add_property("data", custom.data.clone(), Kind::Text, Source::Property);
            }
        }
        attributes
    }

    fn push(
        &mut self,
        mut attributes: Attributes,
        layer: &Layer,
        area: &Area,
        footprint: Footprint,
    ) -> &mut Thing {
        attributes.add("layer", &layer.identifier);
        attributes.add("level", &area.name);
        self.things.push(Thing::new(Description::Described(attributes), footprint));
        self.things.last_mut().expect("one was just added")
    }
}
