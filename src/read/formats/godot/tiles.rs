//! Puts a layer's tiles on the grid, as one thing for all that are alike.

use crate::codes::WarningCode;
use crate::read::error::Error;
use crate::read::raw_map::art::Stamp;
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::figure::Figure;
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::shapes::{Body, Edge};
use crate::read::raw_map::{Description, Thing};
use crate::read::warning::Warning;
use crate::text::count;

use super::geometry::{Outline, Transform, add_to_figure, body};
use super::layers::{Cell, Layer};
use super::objects::Reader;
use super::tileset::{Tile, TileId};
use super::tree::Node;

impl Reader<'_> {
    pub(super) fn add_tiles(&mut self, layer: &Layer) -> Result<(), Error> {
        let (mut cells, mut missing) = (layer.cells.clone(), 0);
        let kind = |it: &Cell| (it.tile, it.turn.swaps_axes, it.turn.mirrors_x, it.turn.mirrors_y);
        cells.sort_unstable_by_key(|it| (kind(it), it.at.1, it.at.0));
        for alike in cells.chunk_by(|a, b| kind(a) == kind(b)) {
            let tile = layer.tileset.tile(alike[0].tile);
            missing += if tile.is_none() { alike.len() } else { 0 };
            let thing = self.lay(layer, alike, tile.unwrap_or(&Tile::default()))?;
            for word in thing.footprint.words() {
                let (first, last) = (
                    word.x + word.cells.trailing_zeros() as i32,
                    word.x + word.cells.ilog2() as i32,
                );
                let [left, top, right, bottom] =
                    self.bounds.unwrap_or([first, word.y, last, word.y]);
                self.bounds =
                    Some([left.min(first), top.min(word.y), right.max(last), bottom.max(word.y)]);
            }
            if let Some((file, scene)) = tile.and_then(|it| it.scene.as_ref()) {
                for &Cell { at: (x, y), .. } in alike {
                    let centre = Transform::scale(layer.cell)
                        .apply((f64::from(x) + 0.5, f64::from(y) + 0.5));
                    let mut root = self.trees.instance(file, scene)?;
                    root.inherit_process_mode(layer.is_disabled);
                    if root.has(&Node::is_tile_map) {
                        self.note_unmodelled("nested tile map");
                    }
                    self.visit(
                        &root,
                        layer.transform * Transform::shift(centre),
                        &mut vec![layer.name.clone()],
                    )?;
                }
                continue;
            }
            self.things.push(thing);
        }
        if missing > 0 {
            let message = format!(
                "the layer {:.40} has {} that its tile set lacks, which Godot gives no collision",
                layer.name,
                count(missing, "tile")
            );
            self.warnings.push(Warning::new(WarningCode::UnknownThing, None, &message));
        }
        Ok(())
    }

    /// Each tile's picture lies on the middle of its cell.
    pub(super) fn stamps(&self, layer: &Layer) -> Vec<Stamp> {
        let placing = self.to_cells * layer.transform;
        let stamp = |cell: &Cell| {
            let (image, part) = layer.tileset.picture(cell.tile)?;
            let (x, y) = Transform::scale(layer.cell)
                .apply((f64::from(cell.at.0) + 0.5, f64::from(cell.at.1) + 0.5));
            let [first, last] =
                [-0.5, 0.5].map(|it| placing.apply((x + it * part[2], y + it * part[3])));
            Some(Stamp {
                image,
                part,
                size: (last.0 - first.0, last.1 - first.1),
                turn: cell.turn,
                corners: vec![first],
            })
        };
        layer.cells.iter().filter_map(stamp).collect()
    }

    fn lay(&mut self, layer: &Layer, alike: &[Cell], tile: &Tile) -> Result<Thing, Error> {
        let (Cell { tile: id, turn, .. }, mut colliders) =
            (alike[0], layer.colliders(alike[0], tile));
        let mut attributes = describe(layer, id, tile);
        self.player.describe(&colliders, &mut attributes);
        let stopping = colliders.extract_if(.., |it| it.stops_player);
        let outlines: Vec<Outline> = stopping.map(|it| it.outline).collect();
        let (placing, mut cells) =
            (self.to_cells * layer.transform * Transform::scale(layer.cell), Vec::new());
        let mut figure =
            Figure { is_per_cell: placing.whole_shift().is_some(), ..Figure::default() };
        if self.is_from_side {
            // Shapes that stop nobody are those of spikes and the like.
            let passed: Vec<Outline> = colliders.into_iter().map(|it| it.outline).collect();
            let outlines = if outlines.is_empty() { &passed } else { &outlines };
            if figure.is_per_cell {
                add_to_figure(&mut figure, outlines, Transform::IDENTITY);
            } else {
                let corners: usize = outlines.iter().map(|it| it.points.len()).sum();
                self.rasteriser.spend(alike.len() * corners / 4)?;
                for &Cell { at: (x, y), .. } in alike {
                    let shift = Transform::shift((x.into(), y.into()));
                    add_to_figure(&mut figure, outlines, placing * shift);
                }
            }
        }
        let (mut blocked, mut is_whole) = (Body::default(), false);
        if let Some((dx, dy)) = placing.whole_shift() {
            let one;
            (one, is_whole) = body(&outlines, &mut self.rasteriser)?;
            self.rasteriser
                .spend(alike.len() * (one.cells.len() + one.edges.len()).saturating_sub(1))?;
            for (x, y) in alike.iter().map(|it| (i32::from(it.at.0) + dx, i32::from(it.at.1) + dy))
            {
                Word::push_cell(&mut cells, x, y);
                blocked.cells.extend(one.cells.iter().map(|it| Word {
                    x: it.x + x,
                    y: it.y + y,
                    ..*it
                }));
                blocked.edges.extend(one.edges.iter().map(|it| Edge {
                    x: it.x + x,
                    y: it.y + y,
                    ..*it
                }));
            }
        } else {
            for cell in alike {
                let placing = placing * Transform::shift((cell.at.0.into(), cell.at.1.into()));
                cells.extend(self.rasteriser.polygon(
                    &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|it| placing.apply(it)),
                )?);
                let placed: Vec<Outline> =
                    outlines.iter().map(|it| it.moved(|it| placing.apply(it))).collect();
                let (one, is_sure) = body(&placed, &mut self.rasteriser)?;
                blocked.cells.extend(one.cells);
                blocked.edges.extend(one.edges);
                is_whole |= is_sure;
            }
        }
        let body = (!outlines.is_empty()).then(|| {
            attributes.add("collider", true);
            attributes.derive("@solid", if is_whole { "whole" } else { "part" });
            attributes.derive("@shut", true);
            Box::new(blocked)
        });
        Ok(Thing {
            body,
            figure: figure.finish(),
            turn,
            ..Thing::new(Description::Described(attributes), Footprint::Cells(cells))
        })
    }
}

fn describe(layer: &Layer, id: TileId, tile: &Tile) -> Attributes {
    let mut attributes = Attributes::default();
    for name in [&layer.name].into_iter().chain(&layer.within) {
        attributes.add("layer", name);
    }
    if layer.tileset.is_of_godot_3 {
        attributes.add("tile", id.source);
        attributes.add("name", &tile.name);
    } else {
        let (across, down) = id.atlas;
        attributes.add("source", id.source);
        attributes.add("tile", format!("{across}:{down}"));
        attributes.add("alternative", id.alternative);
    }
    let custom_data = layer.tileset.custom_data(id);
    if custom_data.0.is_empty() {
        attributes.derive("@plain", true);
    }
    attributes.inherit(&custom_data);
    attributes
}
