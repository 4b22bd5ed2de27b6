//! Objects: what they inherit from templates, tiles and classes, and where they lie.

use std::path::Path;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::read::error::Error;
use crate::read::files::{FileCache, resolve};
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::figure::Figure;
use crate::read::raw_map::footprint::Footprint;
use crate::read::raw_map::shapes::{Point, Rasteriser};
use crate::read::raw_map::{Description, Thing};
use crate::read::text::json::from_json;
use crate::read::text::xml::is_xml;

use super::geometry::{self, Grid, anchor, corners, is_line, shape, turned};
use super::model::{Object, Template};
use super::properties::Types;
use super::tilesets::{Placed, Tilesets};
use super::tmx;

pub(super) struct Objects<'a> {
    pub(super) files: &'a FileCache,
    pub(super) folder: &'a Path,
    pub(super) tilesets: &'a Tilesets,
    pub(super) types: &'a Types,
    pub(super) grid: Grid,
    pub(super) is_from_side: bool,
    pub(super) templates: HashMap<String, Arc<(Object, Tilesets)>>,
    pub(super) rasteriser: Rasteriser,
}

impl Objects<'_> {
    /// `layer` is what it inherits last, and `offset` that of its layer, in cells.
    pub(super) fn place(
        &mut self,
        mut object: Object,
        layer: &Attributes,
        offset: Point,
    ) -> Result<Thing, Error> {
        let mut attributes = self.types.attributes(&object.properties);
        let template = object.template.take().map(|source| self.template(source)).transpose()?;
        let mut tilesets = self.tilesets;
        if let Some((defaults, own_tilesets)) = template.as_deref() {
            tilesets = if object.gid.is_none() { own_tilesets } else { tilesets };
            inherit(&mut object, defaults);
            attributes.inherit(&self.types.attributes(&defaults.properties));
        }
        let tile = object
            .gid
            .filter(|&gid| gid != 0)
            .map(|gid| tilesets.describe(gid, self.types))
            .transpose()?;
        // The designer who gives an object a direction of its own sees it as it is placed.
        let has_own_direction = attributes.named("direction").next().is_some();
        attributes.add("class", if object.kind.is_empty() { &object.class } else { &object.kind });
        attributes.add("name", &object.name);
        attributes.add("id", object.id.map(|id| id.to_string()).unwrap_or_default());
        attributes.add("visibility", if object.visible == Some(false) { "hidden" } else { "" });
        attributes.add("shape", shape(&object));
        if let Some(tile) = &tile {
            attributes.inherit(&tile.attributes);
        }
        let class = attributes.own("class").unwrap_or_default().to_owned();
        self.types.add_defaults(&mut attributes, &class);
        attributes.inherit(layer);

        let (grid, position) = (self.grid, self.grid.to_screen((object.x, object.y)));
        let in_cells = |from_position: Point| {
            let (x, y) = grid.of_screen(turned(&object, position, from_position));
            (x + offset.0, y + offset.1)
        };
        let mut figure = Figure::default();
        let (cells, body) = match &tile {
            Some(tile) => {
                let picture = Picture::new(&object, tile, grid);
                let outline: Vec<Point> = picture.outline(grid).into_iter().map(in_cells).collect();
                let body = geometry::body(tile, &mut attributes, &mut self.rasteriser, |it| {
                    in_cells(picture.point(it))
                })?;
                if self.is_from_side {
                    figure = geometry::figure(tile, |it| in_cells(picture.point(it)));
                    if figure.polygons.is_empty() {
                        figure.add(&outline, false, false);
                    }
                }
                (self.rasteriser.polygon(&outline)?, if grid.is_isometric { None } else { body })
            }
            None => {
                let outline: Vec<Point> =
                    corners(&object).into_iter().map(|it| in_cells(grid.to_screen(it))).collect();
                if self.is_from_side {
                    figure.add(&outline, is_line(&object), false);
                }
                let body = is_line(&object).then(|| self.rasteriser.fence(&outline)).transpose()?;
                let cells = if object.polyline.is_empty() {
                    self.rasteriser.polygon(&outline)
                } else {
                    self.rasteriser.line(&outline)
                };
                (cells?, body.filter(|body| !body.edges.is_empty()).map(Box::new))
            }
        };
        let turn = match tile {
            Some(tile) if !has_own_direction => {
                Some(tile.turn.rotated(object.rotation.unwrap_or(0.0)))
            }
            _ => None,
        };
        Ok(Thing {
            body,
            figure: figure.finish(),
            turn: turn.unwrap_or_default(),
            ..Thing::new(Description::Described(attributes), Footprint::Shapes(vec![cells]))
        })
    }

    fn template(&mut self, source: String) -> Result<Arc<(Object, Tilesets)>, Error> {
        if !self.templates.contains_key(&source) {
            self.templates
                .insert(source.clone(), template(self.files, &resolve(self.folder, &source))?);
        }
        Ok(self.templates[&source].clone())
    }
}

/// A tile object's picture on the screen, from its position and before it is turned.
struct Picture {
    corner: Point,
    size: Point,
}

impl Picture {
    fn new(object: &Object, tile: &Placed<'_>, grid: Grid) -> Self {
        let side =
            |side: Option<f64>, usual: f64| side.filter(|&side| side != 0.0).unwrap_or(usual);
        let size = (side(object.width, tile.size.0), side(object.height, tile.size.1));
        let (anchor, offset) =
            (anchor(&tile.tileset.objectalignment, grid), tile.tileset.tileoffset);
        // On an isometric map the offset only makes a picture sit well on its cell.
        let shift = |by: f64, of: f64| if grid.is_isometric || of <= 0.0 { 0.0 } else { by / of };
        let corner = (
            (shift(offset.x, tile.size.0) - anchor.0) * size.0,
            (shift(offset.y, tile.size.1) - anchor.1) * size.1,
        );
        Self { corner, size }
    }

    /// The point at these shares of its sides.
    fn point(&self, (across, down): Point) -> Point {
        (self.corner.0 + across * self.size.0, self.corner.1 + down * self.size.1)
    }

    fn outline(&self, grid: Grid) -> Vec<Point> {
        if grid.is_isometric {
            // It stands upright on the lowest corner of its cell.
            let (x, y) = self.point((0.5, 1.0));
            return vec![(x, y - grid.tile.1 / 2.0)];
        }
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|corner| self.point(corner)).into()
    }
}

fn template(files: &FileCache, path: &Path) -> Result<Arc<(Object, Tilesets)>, Error> {
    files.shared(path, "template", |text| {
        let Template { tileset, object } = if is_xml(text) {
            tmx::root(text, "template", tmx::template)?
        } else {
            from_json(text, "a Tiled template")?
        };
        if object.template.is_some() {
            return Err(Error::limit("this template refers to another, and the limit is one step"));
        }
        Ok((object, Tilesets::load(tileset, files, path.parent().unwrap_or(path))?))
    })
}

fn inherit(object: &mut Object, defaults: &Object) {
    if object.name.is_empty() {
        object.name.clone_from(&defaults.name);
    }
    if object.kind.is_empty() && object.class.is_empty() {
        (object.kind, object.class) = (defaults.kind.clone(), defaults.class.clone());
    }
    if shape(object) == "rectangle" {
        (object.ellipse, object.capsule, object.point, object.text) =
            (defaults.ellipse, defaults.capsule, defaults.point, defaults.text);
        (object.polygon, object.polyline) = (defaults.polygon.clone(), defaults.polyline.clone());
    }
    object.width = object.width.or(defaults.width);
    object.height = object.height.or(defaults.height);
    object.visible = object.visible.or(defaults.visible);
    object.rotation = object.rotation.or(defaults.rotation);
    object.gid = object.gid.or(defaults.gid);
}
