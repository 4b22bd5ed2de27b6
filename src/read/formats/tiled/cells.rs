//! The thing that all the cells of a layer with one tile make.

use crate::read::error::Error;
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::figure::Figure;
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::shapes::{Body, Edge, Point};
use crate::read::raw_map::{Description, Thing};

use super::geometry;
use super::objects::Objects;

impl Objects<'_> {
    /// `offset` is that of the layer, in cells. The `cells` have it, to the nearest whole one.
    pub(super) fn place_tiles(
        &mut self,
        gid: u32,
        cells: Vec<Word>,
        layer: &Attributes,
        offset: Point,
    ) -> Result<Thing, Error> {
        let (grid, mut tile) = (self.grid, self.tilesets.describe(gid, self.types)?);
        let mut attributes = std::mem::take(&mut tile.attributes);
        let class = attributes.own("class").unwrap_or_default().to_owned();
        self.types.add_defaults(&mut attributes, &class);
        attributes.inherit(layer);

        // The picture stands on its cell's lower left corner. On an isometric map it only rises from it.
        let is_fitted = grid.is_isometric
            || tile.tileset.tilerendersize == "grid"
            || tile.size.0 * tile.size.1 <= 0.0;
        let (size, unit) = if is_fitted {
            ((1.0, 1.0), tile.size)
        } else {
            (grid.of_screen(tile.size), grid.tile)
        };
        let (width, height) = if tile.turn.swaps_axes && !is_fitted {
            grid.of_screen((tile.size.1, tile.size.0))
        } else {
            size
        };
        let shift = |by: f64, of: f64| if grid.is_isometric || of <= 0.0 { 0.0 } else { by / of };
        let (left, bottom) = (
            shift(tile.tileset.tileoffset.x, unit.0),
            1.0 + shift(tile.tileset.tileoffset.y, unit.1),
        );
        let place = |(across, down): Point| (left + across * width, bottom - (1.0 - down) * height);
        let body = geometry::body(&tile, &mut attributes, &mut self.rasteriser, place)?;
        let picture = self.rasteriser.rectangle(place((0.0, 0.0)), (width, height))?;

        // An offset moves a tile only where its picture leaves the cell.
        let covered = || picture.iter().flat_map(|word| word.cells());
        let own = covered().min_by_key(|&(x, y)| x.abs() + y.abs()).unwrap_or((0, 0));
        if body.is_none() && covered().any(|cell| cell != own) {
            attributes.derive("@tall", true);
        }
        let mut thing =
            Thing::new(Description::Described(attributes), Footprint::Cells(Vec::new()));
        if self.is_from_side {
            let rest = |offset: f64| offset - (offset - 0.5).ceil();
            let shifted = |(x, y): Point| (x + rest(offset.0), y + rest(offset.1));
            let mut figure = geometry::figure(&tile, |it| {
                let (x, y) = shifted(place(it));
                (x - f64::from(own.0), y - f64::from(own.1))
            });
            if figure.polygons.is_empty() {
                let cell = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
                figure.add(&cell.map(shifted), false, false);
            }
            thing.figure = Figure { is_per_cell: true, ..figure }.finish();
        }
        match body {
            None => {}
            Some(body)
                if grid.is_isometric
                    || body.edges.is_empty()
                        && body.cells.iter().flat_map(|it| it.cells()).all(|it| it == own) => {}
            Some(body) => {
                let places = || cells.iter().flat_map(|word| word.cells());
                self.rasteriser.spend(if body.edges.is_empty() {
                    0
                } else {
                    places().count() * body.edges.len()
                })?;
                let edges = body.edges.iter().flat_map(|&edge| {
                    places().map(move |(x, y)| Edge { x: x + edge.x, y: y + edge.y, ..edge })
                });
                let stamped =
                    self.stamp(&cells, body.cells.iter().flat_map(|word| word.cells()))?;
                thing.body = Some(Box::new(Body { cells: stamped, edges: edges.collect() }));
            }
        }
        let cells = if own == (0, 0) { cells } else { self.stamp(&cells, [own].into_iter())? };
        Ok(Thing { footprint: Footprint::Cells(cells), turn: tile.turn, ..thing })
    }

    /// The `cells`, moved by each of the `shifts`.
    fn stamp(
        &mut self,
        cells: &[Word],
        shifts: impl Iterator<Item = (i32, i32)>,
    ) -> Result<Vec<Word>, Error> {
        let mut stamped = Vec::new();
        for (dx, dy) in shifts {
            self.rasteriser.spend(cells.len())?;
            stamped.extend(cells.iter().map(|word| Word {
                x: word.x + dx,
                y: word.y + dy,
                ..*word
            }));
        }
        Ok(stamped)
    }
}
