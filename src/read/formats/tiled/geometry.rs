//! Where shapes and tiles lie, as Tiled draws them.

use std::f64::consts::TAU;

use crate::read::error::Error;
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::figure::Figure;
use crate::read::raw_map::shapes::{Body, Point, Rasteriser};

use super::model::{Corner, Object};
use super::tilesets::Placed;

const CORNERS_OF_A_CURVE: u32 = 96;

/// A map's cells.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// Their sides in pixels.
    pub(super) tile: Point,
    pub(super) is_isometric: bool,
}

impl Grid {
    /// A distance on the screen, in cells.
    pub(super) fn of_screen(self, (x, y): Point) -> Point {
        let (across, down) = (x / self.tile.0, y / self.tile.1);
        if self.is_isometric { (down + across, down - across) } else { (across, down) }
    }

    /// A place or a distance in the units of objects, on the screen.
    pub(super) fn to_screen(self, (x, y): Point) -> Point {
        if self.is_isometric {
            ((x - y) * self.tile.0 / self.tile.1 / 2.0, (x + y) / 2.0)
        } else {
            (x, y)
        }
    }
}

pub(super) fn shape(object: &Object) -> &'static str {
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

/// A shape's corners from its position, before it is turned.
pub(super) fn corners(object: &Object) -> Vec<Point> {
    let (width, height) = (object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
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
    match shape(object) {
        "point" => vec![(0.0, 0.0)],
        "polygon" => listed(&object.polygon),
        "polyline" => listed(&object.polyline),
        "ellipse" => rounded((width / 2.0, height / 2.0)),
        "capsule" => rounded((width.min(height) / 2.0, width.min(height) / 2.0)),
        _ => vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)],
    }
}

/// A polyline, or a rectangle with no area.
pub(super) fn is_line(object: &Object) -> bool {
    let is_zero = |side: Option<f64>| side.unwrap_or(0.0) == 0.0;
    !object.polyline.is_empty()
        || shape(object) == "rectangle" && is_zero(object.width) != is_zero(object.height)
}

/// A point on the screen from an object's `position`, turned with it.
pub(super) fn turned(object: &Object, position: Point, (x, y): Point) -> Point {
    let (sine, cosine) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
    (position.0 + x * cosine - y * sine, position.1 + x * sine + y * cosine)
}

/// What a tile's collision shapes block. `place` takes shares of its picture's sides to cells.
///
/// Sets `@solid` to `whole`, or to `part` if they cover no cell's centre.
pub(super) fn body(
    tile: &Placed<'_>,
    attributes: &mut Attributes,
    rasteriser: &mut Rasteriser,
    place: impl Fn(Point) -> Point,
) -> Result<Option<Box<Body>>, Error> {
    if tile.shapes.is_empty() || tile.size.0 <= 0.0 || tile.size.1 <= 0.0 {
        return Ok(None);
    }
    let (mut body, mut is_whole) = (Box::<Body>::default(), false);
    for &shape in &tile.shapes {
        let outline = outline(tile, shape, &place);
        rasteriser.spend(outline.len() / 4)?;
        if is_line(shape) {
            let Body { cells, edges } = rasteriser.fence(&outline)?;
            is_whole |= !edges.is_empty();
            body.cells.extend(cells);
            body.edges.extend(edges);
        } else {
            is_whole |= !rasteriser.filled(&outline)?.is_empty();
            body.cells.extend(rasteriser.polygon(&outline)?);
        }
    }
    attributes.derive("@solid", if is_whole { "whole" } else { "part" });
    Ok(Some(body))
}

/// The same shapes as they are.
pub(super) fn figure(tile: &Placed<'_>, place: impl Fn(Point) -> Point) -> Figure {
    let mut figure = Figure::default();
    if tile.size.0 > 0.0 && tile.size.1 > 0.0 {
        for &shape in &tile.shapes {
            figure.add(&outline(tile, shape, &place), is_line(shape), false);
        }
    }
    figure
}

fn outline(tile: &Placed<'_>, shape: &Object, place: impl Fn(Point) -> Point) -> Vec<Point> {
    let in_tile = corners(shape).into_iter().map(|it| turned(shape, (shape.x, shape.y), it));
    in_tile.map(|(x, y)| place(tile.turn.point((x / tile.size.0, y / tile.size.1)))).collect()
}

/// Where in a tile object its position is, as shares of its sides.
pub(super) fn anchor(alignment: &str, grid: Grid) -> Point {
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
        "" | "unspecified" => (if grid.is_isometric { 0.5 } else { 0.0 }, 1.0),
        _ => (share("left", "right"), share("top", "bottom")),
    }
}
