//! Paints a chart: its ground, walls, pieces and rulers.

use crate::grid::Pos;
use crate::rooms::{EAST, NORTH, SOUTH, WEST};

use super::canvas::{Anchor, Canvas, Outline, Point, Rect, Type};
use super::palette::{FLOOR, PAPER, RULE, SOFT_INK, WALL};
use super::scene::{Chart, Fill, Finish, Form, Shape, Shown, Stroke};
use super::{shapes, trails};

/// On a canvas of pixels, a smaller cell shows a piece as a block of its colour.
const SMALLEST_DETAILED_CELL: usize = 7;

/// The side of a cell in pixels: large on a small map, and never less than one.
pub(super) fn cell_side(chart: &Chart) -> usize {
    // Ledges and arcs need more room than cells of one colour.
    let least = if chart.player.is_some() { 8 } else { 4 };
    (1600 / chart.span()).min(44).max((4096 / chart.span()).clamp(1, least))
}

/// The room for the rulers and the sky, to the left of the map and above it.
pub(super) fn margins(chart: &Chart) -> (usize, usize) {
    (44, 22 + chart.sky * cell_side(chart))
}

pub(super) struct Painter<'a> {
    chart: &'a Chart,
    /// The map's top left corner.
    origin: (usize, usize),
    cell: usize,
}

impl<'a> Painter<'a> {
    pub(super) fn new(chart: &'a Chart, origin: (usize, usize)) -> Self {
        Self { chart, origin, cell: cell_side(chart) }
    }

    pub(super) fn paint(&self, canvas: &mut dyn Canvas) {
        canvas.group(Some("ground"));
        self.ground(canvas);
        canvas.show(Shown::ALWAYS);
        canvas.group(None);
        for figure in &self.chart.figures {
            if canvas.show(figure.shown) {
                shapes::figure(canvas, figure, self.corner(0, 0), self.cell as f32);
            }
        }
        canvas.show(Shown::ALWAYS);
        canvas.group(Some("rulers"));
        self.rulers(canvas);
        canvas.group(None);
        if let Some(fences) = &self.chart.fences {
            self.fences(canvas, fences);
        }
        let (arrows, marks): (Vec<&Stroke>, _) =
            self.chart.strokes.iter().partition(|stroke| matches!(stroke.form, Form::Arrow(..)));
        self.strokes(canvas, &arrows);
        // A long route has no room for a bold line.
        let (size, points) =
            (self.chart.size, self.chart.trails.iter().map(|it| it.points.len()).sum::<usize>());
        let bold = self.chart.span().min(4096) * self.cell / 500;
        let thinnest = if 200 * points < size.cells() && self.chart.player.is_none() {
            (bold as f32).max(1.5)
        } else {
            1.5
        };
        for trail in &self.chart.trails {
            if canvas.show(trail.shown) {
                trails::line(canvas, trail, self.corner(0, 0), self.cell as f32, thinnest);
            }
        }
        self.pieces(canvas);
        self.strokes(canvas, &marks);
        self.tags(canvas);
        canvas.show(Shown::ALWAYS);
    }

    fn cells(&self, at: Pos, columns: usize, rows: usize) -> Rect {
        let (x, y) = (self.origin.0 + at.x * self.cell, self.origin.1 + at.y * self.cell);
        Rect { x, y, width: columns * self.cell, height: rows * self.cell }
    }

    fn corner(&self, x: usize, y: usize) -> Point {
        ((self.origin.0 + x * self.cell) as f32, (self.origin.1 + y * self.cell) as f32)
    }

    fn centre(&self, at: Pos) -> Point {
        let (x, y) = self.corner(at.x, at.y);
        (x + self.cell as f32 / 2.0, y + self.cell as f32 / 2.0)
    }

    fn ground(&self, canvas: &mut dyn Canvas) {
        let size = self.chart.size;
        canvas.show(Shown::ALWAYS);
        canvas.block(self.cells(Pos::new(0, 0), size.width, size.height), Fill::Plain(FLOOR));
        canvas.settle();
        for (y, row) in self.chart.ground.chunks_exact(size.width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let zone = &self.chart.zones[run[0] as usize];
                if canvas.show(zone.shown) {
                    canvas.block(self.cells(Pos::new(x, y), run.len(), 1), zone.fill);
                }
                x += run.len();
            }
        }
        canvas.settle();
    }

    /// Numbers the columns and rows, and rules lines between cells that are large enough.
    fn rulers(&self, canvas: &mut dyn Canvas) {
        let (width, height) = (self.chart.size.width, self.chart.size.height);
        let apart = |pixels: usize| {
            [1, 5, 10, 25, 50, 100]
                .into_iter()
                .find(|step| step * self.cell >= pixels)
                .unwrap_or(100)
        };
        let style = |anchor| Type { size: 11.0, colour: SOFT_INK, anchor };
        let (left, top) = self.corner(0, 0);
        for x in (0..width).step_by(apart(7 * width.to_string().len() + 10)) {
            canvas.text(
                (self.centre(Pos::new(x, 0)).0, top - 7.0),
                &x.to_string(),
                style(Anchor::Middle),
            );
        }
        for y in (0..height).step_by(apart(20)) {
            canvas.text(
                (left - 7.0, self.centre(Pos::new(0, y)).1 + 4.0),
                &y.to_string(),
                style(Anchor::End),
            );
        }
        let ruled = |count: usize| (0..=count).step_by(if self.cell >= 12 { 1 } else { count });
        let columns = ruled(width).map(|x| [self.corner(x, 0), self.corner(x, height)]);
        let lines: Vec<_> = columns
            .chain(ruled(height).map(|y| [self.corner(0, y), self.corner(width, y)]))
            .collect();
        canvas.figure(
            Outline::Lines(&lines),
            None,
            Some((RULE, (self.cell as f32 / 80.0).min(0.5))),
        );
    }

    /// Draws each unbroken stretch of wall as one block.
    fn fences(&self, canvas: &mut dyn Canvas, walls: &[u8]) {
        // In smaller cells the walls would hide the rooms, which their colours then tell apart.
        if self.cell < 3 {
            return;
        }
        let (width, height) = (self.chart.size.width, self.chart.size.height);
        let thickness = (self.cell / 8).clamp(1, 4);
        let mut stretch = |from: Pos, columns: usize, rows: usize| {
            let Rect { x, y, width, height } = self.cells(from, columns, rows);
            let (x, y) = (x - thickness / 2, y - thickness / 2);
            canvas.block(
                Rect { x, y, width: width + thickness, height: height + thickness },
                Fill::Plain(WALL),
            );
        };
        for y in 0..=height {
            let (row, side) = if y < height { (y, NORTH) } else { (y - 1, SOUTH) };
            for (x, length) in runs(width, |x| walls[row * width + x] & side != 0) {
                stretch(Pos::new(x, y), length, 0);
            }
        }
        for x in 0..=width {
            let (column, side) = if x < width { (x, WEST) } else { (x - 1, EAST) };
            for (y, length) in runs(height, |y| walls[y * width + column] & side != 0) {
                stretch(Pos::new(x, y), 0, length);
            }
        }
    }

    fn pieces(&self, canvas: &mut dyn Canvas) {
        let is_detailed = canvas.is_scalable() || self.cell >= SMALLEST_DETAILED_CELL;
        for piece in &self.chart.pieces {
            let symbol = &self.chart.symbols[piece.symbol as usize];
            if !canvas.show(piece.shown) {
                continue;
            }
            if is_detailed {
                canvas.group(Some(if symbol.shape == Shape::None { "writing" } else { "piece" }));
                shapes::symbol(canvas, symbol, self.centre(piece.at), self.cell as f32);
                canvas.group(None);
            } else if symbol.shape != Shape::None {
                let colour = if symbol.finish == Finish::Hollow {
                    symbol.colour.paler(50)
                } else {
                    symbol.colour
                };
                canvas.block(self.cells(piece.at, 1, 1), Fill::Plain(colour));
            }
        }
    }

    /// Those of one cell go round it.
    fn tags(&self, canvas: &mut dyn Canvas) {
        let cell = self.cell as f32;
        let radius = (cell * 0.22).max(8.0).max(self.chart.span().min(4096) as f32 * cell / 220.0);
        for (index, tag) in self.chart.tags.iter().enumerate() {
            let earlier = self.chart.tags[..index].iter().filter(|it| it.at == tag.at).count();
            // From the side a tag is a finding's, and would hide the cross of what is missed.
            let corner = earlier + usize::from(self.chart.player.is_some());
            let (dx, dy) = [(1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)][corner % 4];
            let ((x, y), away) =
                (self.centre(tag.at), cell * 0.27 + radius * (0.55 + (earlier / 4) as f32 * 1.3));
            if canvas.show(tag.shown) {
                trails::tag(canvas, (x + dx * away, y + dy * away), radius, tag.number, tag.colour);
            }
        }
    }

    fn strokes(&self, canvas: &mut dyn Canvas, strokes: &[&Stroke]) {
        let cell = self.cell as f32;
        for stroke in strokes {
            if !canvas.show(stroke.shown) {
                continue;
            }
            match stroke.form {
                Form::Arrow(from, to) => {
                    let lines = arrow(self.centre(from), self.centre(to), cell);
                    canvas.figure(Outline::Lines(&lines), None, Some((stroke.colour, cell * 0.08)));
                }
                Form::Wall(a, b) => {
                    let ends = [
                        self.corner(a.x.max(b.x), a.y.max(b.y)),
                        self.corner(a.x.min(b.x) + 1, a.y.min(b.y) + 1),
                    ];
                    shapes::marked_wall(canvas, ends, (cell * 0.3).max(2.0));
                }
                Form::Ring(at) if self.chart.span() > 40 => {
                    let radius = (self.chart.span().min(4096) as f32 * cell / 60.0).max(cell * 1.2);
                    let ring = Outline::Circle(self.centre(at), radius);
                    canvas.figure(ring, None, Some((PAPER, radius * 0.36)));
                    canvas.figure(ring, None, Some((stroke.colour, radius * 0.2)));
                }
                Form::Ring(_) => {}
                Form::Frame(at) => {
                    shapes::frame(canvas, self.centre(at), cell * 1.15, stroke.colour)
                }
            }
        }
    }
}

/// The start and length of each stretch of `0..count` where `holds`.
fn runs(count: usize, holds: impl Fn(usize) -> bool) -> impl Iterator<Item = (usize, usize)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..count).find(|&at| holds(at))?;
        next = (start..count).find(|&at| !holds(at)).unwrap_or(count);
        Some((start, next - start))
    })
}

/// The shaft and barbs of an arrow that stops at the edge of the piece at `to`.
fn arrow(from: Point, to: Point, cell: f32) -> [[Point; 2]; 3] {
    let length = (to.0 - from.0).hypot(to.1 - from.1).max(cell);
    let (dx, dy) = ((to.0 - from.0) / length * cell, (to.1 - from.1) / length * cell);
    let behind =
        |back: f32, aside: f32| (to.0 - dx * back - dy * aside, to.1 - dy * back + dx * aside);
    let tip = behind(0.44, 0.0);
    [[from, tip], [behind(0.66, 0.15), tip], [behind(0.66, -0.15), tip]]
}
