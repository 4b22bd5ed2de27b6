//! Objects: what they inherit from templates and tiles, and where they lie.

use std::f64::consts::TAU;
use std::path::Path;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::read::error::Error;
use crate::read::files::{FileCache, resolve};
use crate::read::sheet::attributes::Attributes;
use crate::read::sheet::footprint::Word;
use crate::read::sheet::shapes::{Point, Rasteriser};
use crate::read::text::json::from_json;
use crate::read::text::xml::is_xml;

use super::model::{Corner, Object, Template, Tileset};
use super::tiles::Tilesets;
use super::tmx;

const CORNERS_OF_A_CURVE: u32 = 96;

pub(super) struct Objects<'a> {
    pub(super) files: &'a FileCache,
    pub(super) folder: &'a Path,
    pub(super) tilesets: &'a Tilesets,
    /// A cell's sides, in the units of objects.
    pub(super) cell: Point,
    pub(super) is_isometric: bool,
    pub(super) templates: HashMap<String, Arc<(Object, Tilesets)>>,
    pub(super) rasteriser: Rasteriser,
}

impl Objects<'_> {
    /// `offset` is that of the object's layer, in cells.
    pub(super) fn place(
        &mut self,
        mut object: Object,
        offset: Point,
    ) -> Result<(Attributes, Vec<Word>), Error> {
        let mut tilesets = self.tilesets;
        if let Some(source) = object.template.take() {
            if !self.templates.contains_key(&source) {
                self.templates
                    .insert(source.clone(), template(self.files, &resolve(self.folder, &source))?);
            }
            let (defaults, own_tilesets) = &*self.templates[&source];
            if object.gid.is_none() {
                tilesets = own_tilesets;
            }
            inherit(&mut object, defaults);
        }
        let tile =
            object.gid.filter(|&gid| gid != 0).map(|gid| tilesets.describe(gid)).transpose()?;
        let outline = if self.is_isometric && tile.is_some() {
            // The picture stands upright on the lowest corner of its cell.
            vec![(object.x - self.cell.0 / 2.0, object.y - self.cell.1 / 2.0)]
        } else {
            outline(&object, tile.as_ref().map(|(_, tileset)| *tileset))
        };
        let outline: Vec<Point> = outline
            .iter()
            .map(|(x, y)| (x / self.cell.0 + offset.0, y / self.cell.1 + offset.1))
            .collect();
        let cells = if object.polyline.is_empty() {
            self.rasteriser.polygon(&outline)
        } else {
            self.rasteriser.line(&outline)
        }?;

        let mut attributes = std::mem::take(&mut object.properties.0);
        attributes.add("class", if object.kind.is_empty() { &object.class } else { &object.kind });
        attributes.add("name", &object.name);
        attributes.add("id", object.id.map(|id| id.to_string()).unwrap_or_default());
        attributes.add("shape", shape(&object));
        tile.iter().for_each(|(tile, _)| attributes.inherit(tile));
        Ok((attributes, cells))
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
    object.rotation = object.rotation.or(defaults.rotation);
    object.gid = object.gid.or(defaults.gid);
    object.properties.0.inherit(&defaults.properties.0);
}

fn shape(object: &Object) -> &'static str {
    let shapes = [
        ("tile", object.gid.is_some()),
        ("ellipse", object.ellipse),
        ("capsule", object.capsule),
        ("point", object.point),
        ("text", object.text.is_some()),
        ("polygon", !object.polygon.is_empty()),
        ("polyline", !object.polyline.is_empty()),
    ];
    shapes.iter().find(|(_, is_it)| *is_it).map_or("rectangle", |(name, _)| name)
}

/// In pixels, turned about the object's anchor.
fn outline(object: &Object, tileset: Option<&Tileset>) -> Vec<Point> {
    let side = |side: Option<f64>, of_tile: fn(&Tileset) -> f64| {
        side.filter(|&side| side != 0.0).or(tileset.map(of_tile)).unwrap_or(0.0)
    };
    let (width, height) =
        (side(object.width, |it| it.tilewidth), side(object.height, |it| it.tileheight));
    let listed = |corners: &[Corner]| corners.iter().map(|corner| (corner.x, corner.y)).collect();
    let rounded = |(across, down): Point| {
        let corner = |index| {
            let (sine, cosine) =
                ((f64::from(index) + 0.5) * TAU / f64::from(CORNERS_OF_A_CURVE)).sin_cos();
            let along = |side: f64, radius: f64, part: f64| {
                side / 2.0 + (side / 2.0 - radius) * part.signum() + radius * part
            };
            (along(width, across, cosine), along(height, down, sine))
        };
        (0..CORNERS_OF_A_CURVE).map(corner).collect()
    };
    let corners: Vec<Point> = match shape(object) {
        "point" => vec![(0.0, 0.0)],
        "polygon" => listed(&object.polygon),
        "polyline" => listed(&object.polyline),
        "ellipse" => rounded((width / 2.0, height / 2.0)),
        "capsule" => rounded((width.min(height) / 2.0, width.min(height) / 2.0)),
        _ => {
            let (x, y) = tileset.map_or((0.0, 0.0), |tileset| anchor(&tileset.objectalignment));
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(u, v)| ((u - x) * width, (v - y) * height))
                .into()
        }
    };
    let (sine, cosine) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
    corners
        .iter()
        .map(|(x, y)| (object.x + x * cosine - y * sine, object.y + x * sine + y * cosine))
        .collect()
}

/// Where in a tile object its position is, as shares of its sides.
fn anchor(alignment: &str) -> Point {
    let share = |low: &str, high: &str| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    match alignment {
        "" | "unspecified" => (0.0, 1.0),
        _ => (share("left", "right"), share("top", "bottom")),
    }
}
