//! Transforms, and collision shapes as outlines.

use std::f64::consts::TAU;
use std::ops::Mul;

use tscn::Value;

use crate::read::error::Error;
use crate::read::raw_map::figure::Figure;
use crate::read::raw_map::shapes::{Body, Point, Rasteriser};

use super::files::Part;
use super::values::{number, numbers, point, points};

/// Where the two axes and the origin go.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Transform([Point; 3]);

impl Transform {
    pub(super) const IDENTITY: Self = Self([(1.0, 0.0), (0.0, 1.0), (0.0, 0.0)]);

    pub(super) fn scale((x, y): Point) -> Self {
        Self([(x, 0.0), (0.0, y), (0.0, 0.0)])
    }

    pub(super) fn shift(by: Point) -> Self {
        Self([(1.0, 0.0), (0.0, 1.0), by])
    }

    /// A node's own, from its properties.
    pub(super) fn of<'a>(get: impl Fn(&str) -> Option<&'a Value>) -> Self {
        if let Some(whole) = get("transform").and_then(Self::written) {
            return whole;
        }
        let turn = number(get("rotation"), number(get("rotation_degrees"), 0.0).to_radians());
        let ((wide, high), slant) =
            (point(get("scale"), (1.0, 1.0)), turn + number(get("skew"), 0.0));
        Self([
            (turn.cos() * wide, turn.sin() * wide),
            (-slant.sin() * high, slant.cos() * high),
            point(get("position"), (0.0, 0.0)),
        ])
    }

    pub(super) fn written(value: &Value) -> Option<Self> {
        let [a, b, c, d, x, y] = numbers(value).try_into().ok()?;
        Some(Self([(a, b), (c, d), (x, y)]))
    }

    pub(super) fn apply(self, (x, y): Point) -> Point {
        let Self([across, down, origin]) = self;
        (origin.0 + x * across.0 + y * down.0, origin.1 + x * across.1 + y * down.1)
    }

    pub(super) fn inverse(self) -> Option<Self> {
        let Self([(a, b), (c, d), (x, y)]) = self;
        let area = Some(a * d - b * c).filter(|it| it.is_normal())?;
        Some(
            Self([(d / area, -b / area), (-c / area, a / area), (0.0, 0.0)])
                * Self::shift((-x, -y)),
        )
    }

    /// How long it makes each of the two axes.
    pub(super) fn lengths(self) -> Point {
        let Self([across, down, _]) = self;
        (across.0.hypot(across.1), down.0.hypot(down.1))
    }

    /// The cells that it moves by, if that is all that it does.
    pub(super) fn whole_shift(self) -> Option<(i32, i32)> {
        let (x, y) = (self.0[2].0.round(), self.0[2].1.round());
        let is_near = |(a, b): (&Point, Point)| (a.0 - b.0).abs() + (a.1 - b.1).abs() < 1e-6;
        (self.0.iter().zip(Self::shift((x, y)).0).all(is_near) && x.abs() + y.abs() < 1e6)
            .then_some((x as i32, y as i32))
    }
}

/// The right one is applied first.
impl Mul for Transform {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        let turned = Self([self.0[0], self.0[1], (0.0, 0.0)]);
        Self([turned.apply(inner.0[0]), turned.apply(inner.0[1]), self.apply(inner.0[2])])
    }
}

#[derive(Clone)]
pub(super) struct Outline {
    pub(super) points: Vec<Point>,
    /// Whether it is a line, and no area.
    pub(super) is_line: bool,
    /// Whether it stops bodies from one side only.
    pub(super) is_one_way: bool,
}

impl Outline {
    pub(super) fn area(points: Vec<Point>) -> Option<Self> {
        (points.len() > 2).then_some(Self { points, is_line: false, is_one_way: false })
    }

    pub(super) fn line(points: Vec<Point>) -> Self {
        Self { points, is_line: true, is_one_way: false }
    }

    pub(super) fn moved(&self, place: impl Fn(Point) -> Point) -> Self {
        Self { points: self.points.iter().copied().map(place).collect(), ..*self }
    }

    /// Those of a `Shape2D`. One that has no bounds has none.
    pub(super) fn of_shape(shape: &Part) -> Vec<Self> {
        let (get, is_old) = (|key| shape.get(key), shape.file.is_of_godot_3());
        let radius = number(get("radius"), 10.0);
        let round = |stretch: f64| {
            let corner = |turn: f64| {
                (radius * turn.cos(), radius * turn.sin() + stretch.copysign(turn.sin()))
            };
            (0..16).map(|it| corner((f64::from(it) + 0.5) * TAU / 16.0)).collect()
        };
        let corners = match shape.class() {
            "RectangleShape2D" => {
                let (x, y) = point(
                    get("extents"),
                    Transform::scale((0.5, 0.5)).apply(point(get("size"), (20.0, 20.0))),
                );
                vec![(-x, -y), (x, -y), (x, y), (-x, y)]
            }
            "CircleShape2D" => round(0.0),
            // In Godot 3 the height leaves out the two caps.
            "CapsuleShape2D" if is_old => round(number(get("height"), 20.0) / 2.0),
            "CapsuleShape2D" => round((number(get("height"), 30.0) / 2.0 - radius).max(0.0)),
            "ConvexPolygonShape2D" => get("points").map(points).unwrap_or_default(),
            "SegmentShape2D" => {
                return vec![Self::line(vec![
                    point(get("a"), (0.0, 0.0)),
                    point(get("b"), (0.0, 10.0)),
                ])];
            }
            "ConcavePolygonShape2D" => {
                return get("segments")
                    .map(points)
                    .unwrap_or_default()
                    .chunks_exact(2)
                    .map(|it| Self::line(it.into()))
                    .collect();
            }
            _ => Vec::new(),
        };
        Vec::from_iter(Self::area(corners))
    }
}

pub(super) fn add_to_figure(figure: &mut Figure, outlines: &[Outline], placing: Transform) {
    for outline in outlines {
        let Outline { points, is_line, is_one_way } = outline.moved(|it| placing.apply(it));
        figure.add(&points, is_line, is_one_way);
    }
}

/// What outlines block, given in cells, and whether that is beyond doubt.
pub(super) fn body(
    outlines: &[Outline],
    rasteriser: &mut Rasteriser,
) -> Result<(Body, bool), Error> {
    let (mut body, mut is_whole) = (Body::default(), false);
    for outline in outlines {
        rasteriser.spend(outline.points.len() / 4)?;
        let is_sure = if outline.is_line {
            let Body { cells, edges } = rasteriser.fence(&outline.points)?;
            body.cells.extend(cells);
            body.edges.extend(&edges);
            !edges.is_empty()
        } else {
            body.cells.extend(rasteriser.polygon(&outline.points)?);
            !rasteriser.filled(&outline.points)?.is_empty()
        };
        is_whole |= is_sure && !outline.is_one_way;
    }
    Ok((body, is_whole))
}
