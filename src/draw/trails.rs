//! Paints the lines of a route, and the numbers of its instructions.

use super::canvas::{Anchor, Canvas, Outline, Point, Type, font};
use super::palette::{Colour, PAPER};
use super::scene::Trail;

/// Arrowheads in smaller cells would only be blots.
const SMALLEST_ARROWED_CELL: f32 = 9.0;

/// `origin` is the map's top left corner, and `cell` the side of a cell. No line is thinner than `thinnest`.
pub(super) fn line(
    canvas: &mut dyn Canvas,
    trail: &Trail,
    origin: Point,
    cell: f32,
    thinnest: f32,
) {
    let placed = |(x, y): Point| (origin.0 + x * cell, origin.1 + y * cell);
    let (points, width): (Vec<Point>, _) =
        (trail.points.iter().copied().map(placed).collect(), (trail.width * cell).max(thinnest));
    canvas.figure(Outline::Path(&points), None, Some((trail.colour, width)));
    if cell >= SMALLEST_ARROWED_CELL {
        for &[at, way] in &trail.arrows {
            arrowhead(canvas, placed(at), way, width.max(cell * 0.1), trail.colour);
        }
    }
}

pub(super) fn arrowhead(
    canvas: &mut dyn Canvas,
    at: Point,
    (dx, dy): Point,
    width: f32,
    colour: Colour,
) {
    let corner = |ahead: f32, aside: f32| {
        (at.0 + (dx * ahead - dy * aside) * width, at.1 + (dy * ahead + dx * aside) * width)
    };
    canvas.figure(
        Outline::Polygon(&[corner(1.3, 0.0), corner(-0.9, 1.25), corner(-0.9, -1.25)]),
        Some(colour),
        None,
    );
}

pub(super) fn tag(canvas: &mut dyn Canvas, at: Point, radius: f32, number: usize, colour: Colour) {
    canvas.figure(Outline::Circle(at, radius), Some(colour), Some((PAPER, radius * 0.18)));
    let text = number.to_string();
    let size = radius * f32::min(1.35, 1.6 / font::width(&text, 1.0));
    canvas.text(
        (at.0, at.1 + 0.36 * size),
        &text,
        Type { size, colour: colour.contrast(), anchor: Anchor::Middle },
    );
}
