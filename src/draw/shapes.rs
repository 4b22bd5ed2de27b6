//! Draws symbols and the key's swatches.

use std::f32::consts::PI;

use super::canvas::font;
use super::canvas::{Anchor, Canvas, Outline, Point, Rect, Type};
use super::palette::{Colour, INK, PAPER, RULE, VERMILLION, WALL};
use super::scene::{Figure, Fill, Finish, Shape, Swatch, Symbol};
use super::trails;

/// Draws `symbol` in the square of this centre and side.
pub(super) fn symbol(canvas: &mut dyn Canvas, symbol: &Symbol, centre: Point, side: f32) {
    let at = |(x, y): Point| (centre.0 + x * side, centre.1 + y * side);
    let (fill, pen, ink) = match symbol.finish {
        Finish::Solid => (symbol.colour, (INK, side * 0.03), symbol.colour.contrast()),
        Finish::Hollow | Finish::Crossed => (PAPER, (symbol.colour, side * 0.08), INK),
    };
    let corners: Vec<Point> = corners(symbol.shape).into_iter().map(at).collect();
    match symbol.shape {
        Shape::None => {}
        Shape::Circle => canvas.figure(Outline::Circle(centre, side * 0.41), Some(fill), Some(pen)),
        _ => canvas.figure(Outline::Polygon(&corners), Some(fill), Some(pen)),
    }

    let (tallest, widest, drop) = match symbol.shape {
        Shape::None => (0.55, 0.92, 0.0),
        Shape::Triangle => (0.46, 0.5, 0.15),
        Shape::Diamond | Shape::Burst => (0.5, 0.56, 0.0),
        Shape::Circle | Shape::Square => (0.56, 0.68, 0.0),
    };
    if !symbol.text.is_empty() {
        let size = side * f32::min(tallest, widest / font::width(&symbol.text, 1.0));
        let (x, y) = at((0.0, drop));
        canvas.text(
            (x, y + 0.35 * size),
            &symbol.text,
            Type { size, colour: ink, anchor: Anchor::Middle },
        );
    }

    if symbol.finish == Finish::Crossed {
        canvas.figure(Outline::Circle(at((0.3, -0.3)), side * 0.2), Some(INK), None);
        let cross = [[(0.21, -0.39), (0.39, -0.21)], [(0.21, -0.21), (0.39, -0.39)]];
        canvas.figure(
            Outline::Lines(&cross.map(|line| line.map(at))),
            None,
            Some((PAPER, side * 0.055)),
        );
    }
}

/// A shape's corners in a square of side 1 around the origin.
fn corners(shape: Shape) -> Vec<Point> {
    match shape {
        Shape::None | Shape::Circle => Vec::new(),
        Shape::Square => vec![(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4)],
        Shape::Diamond => vec![(0.0, -0.47), (0.47, 0.0), (0.0, 0.47), (-0.47, 0.0)],
        Shape::Triangle => vec![(0.0, -0.45), (0.47, 0.42), (-0.47, 0.42)],
        Shape::Burst => (0..16_u8)
            .map(|corner| {
                let (sine, cosine) = (f32::from(corner) * PI / 8.0).sin_cos();
                let radius = if corner % 2 == 0 { 0.5 } else { 0.34 };
                (radius * sine, radius * cosine)
            })
            .collect(),
    }
}

/// The wall that is to be removed: thick, and broken so that it stands out without its colour.
pub(super) fn marked_wall(canvas: &mut dyn Canvas, [from, to]: [Point; 2], thickness: f32) {
    let along = |share: f32| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
    canvas.figure(Outline::Lines(&[[from, to]]), None, Some((VERMILLION, thickness)));
    let gaps = [[along(0.25), along(0.37)], [along(0.63), along(0.75)]];
    canvas.figure(Outline::Lines(&gaps), None, Some((PAPER, thickness)));
}

pub(super) fn frame(canvas: &mut dyn Canvas, (x, y): Point, side: f32, colour: Colour) {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|(dx, dy)| (x + dx * side, y + dy * side));
    canvas.figure(Outline::Polygon(&corners), None, Some((PAPER, side * 0.16)));
    canvas.figure(Outline::Polygon(&corners), None, Some((colour, side * 0.09)));
}

/// `origin` is the map's top left corner, and `cell` the side of a cell.
pub(super) fn figure(canvas: &mut dyn Canvas, figure: &Figure, origin: Point, cell: f32) {
    // XML readers refuse an attribute of many megabytes.
    const AT_ONCE: usize = 4096;
    let placed = |(x, y): Point| (origin.0 + x * cell, origin.1 + y * cell);
    for areas in figure.areas.chunks(AT_ONCE) {
        let areas = Vec::from_iter(areas.iter().map(|area| area.map(placed)));
        canvas.figure(Outline::Areas(&areas), Some(figure.colour), None);
    }
    for lines in figure.lines.chunks(AT_ONCE) {
        let lines = Vec::from_iter(lines.iter().map(|line| line.map(placed)));
        let pen = (figure.colour, (figure.width * cell).max(1.0));
        canvas.figure(Outline::Lines(&lines), None, Some(pen));
    }
}

pub(super) fn swatch(canvas: &mut dyn Canvas, swatch: &Swatch, square: Rect) {
    let side = square.width as f32;
    let (x, y) = (square.x as f32 + side / 2.0, square.y as f32 + side / 2.0);
    let line = [(x - side / 2.0, y), (x + side / 2.0, y)];
    match swatch {
        Swatch::Ground(fill, text) => {
            canvas.block(square, *fill);
            if *fill == Fill::Plain(PAPER) {
                let corners = corners(Shape::Square)
                    .into_iter()
                    .map(|(dx, dy)| (x + dx * side * 1.2, y + dy * side * 1.2));
                canvas.figure(
                    Outline::Polygon(&corners.collect::<Vec<_>>()),
                    None,
                    Some((RULE, 1.0)),
                );
            }
            symbol(canvas, &Symbol::label(text), (x, y), side);
        }
        Swatch::Symbol(it) => symbol(canvas, it, (x, y), side),
        Swatch::Frame => frame(canvas, (x, y), side * 0.85, VERMILLION),
        &Swatch::Trail(colour) => {
            canvas.figure(Outline::Lines(&[line]), None, Some((colour, side * 0.14)));
            trails::arrowhead(canvas, (x, y), (1.0, 0.0), side * 0.16, colour);
        }
        &Swatch::Tag(colour) => trails::tag(canvas, (x, y), side * 0.36, 1, colour),
        Swatch::Figures(figures) => {
            for it in figures {
                figure(canvas, it, (square.x as f32, square.y as f32), side);
            }
        }
        Swatch::Fence(true) => marked_wall(canvas, line, 7.0),
        Swatch::Fence(false) => canvas.figure(Outline::Lines(&[line]), None, Some((WALL, 3.0))),
    }
}
