//! The ground as fine as the level has it, and the player's box.

use std::collections::BTreeMap;

use crate::draw::palette::{BLUE, FLOOR, HAZARD, INK, PLAYER, PURPLE, WALL, WOOD};
use crate::draw::scene::{Chart, Figure, Fill, Point, Shown, Swatch, Zone};
use crate::draw::scenes::walls::add_walls;
use crate::grid::Pos;
use crate::level::side::{SideView, Trapezoid};
use crate::level::{Ground, Level};

/// The thickness of a platform, in cells.
const PLANK: f32 = 0.34;
/// The zone of a cell that holds nothing.
pub(super) const AIR: u32 = 0;

/// In the order in which they are painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Look {
    Path,
    Ladder,
    Hazard,
    Solid,
    Platform,
    DropPlatform,
    Lift,
    Spring,
    Checkpoint,
}

/// A chart of the cells that are walls.
pub(super) fn walls(level: &Level, view: &SideView) -> Chart {
    let mut chart = Chart { player: Some(view.player), ..Chart::new(level.plan.size) };
    add_zone(&mut chart, ' ', "air", Shown::ALWAYS);
    let wall = add_walls(&mut chart);
    let zone = |at| if level.is_floor(at) { AIR } else { wall };
    chart.ground = chart.size.positions().map(zone).collect();
    chart
}

/// A zone that looks like air in a picture.
pub(super) fn add_zone(chart: &mut Chart, glyph: char, name: &str, shown: Shown) -> u32 {
    chart.add_zone(Zone { fill: Fill::Plain(FLOOR), shown, glyph, name: name.into() })
}

/// Leaves alone a wall, and a cell off the map.
pub(super) fn mark(chart: &mut Chart, at: Pos, zone: u32) {
    if chart.size.contains(at) && chart.zone_at(at).fill == Fill::Plain(FLOOR) {
        chart.ground[chart.size.index(at)] = zone;
    }
}

pub(super) fn add_shapes(chart: &mut Chart, level: &Level, view: &SideView) {
    let mut all: BTreeMap<Look, Vec<Trapezoid>> = BTreeMap::new();
    for shape in &view.shapes {
        let look = match &shape.ground {
            Ground::Solid => Look::Solid,
            Ground::Platform => Look::Platform,
            Ground::DropPlatform => Look::DropPlatform,
            Ground::Ladder => Look::Ladder,
            Ground::Hazard => Look::Hazard,
            Ground::Spring(_) => Look::Spring,
            Ground::Lift(path) => {
                let Trapezoid { left, right, top: [top, _], .. } = shape.trapezoid;
                let stops = [(0.0, 0.0)].iter().chain(path);
                let stops = Vec::from_iter(stops.map(|(x, y)| (left.midpoint(right) + x, top + y)));
                let legs = stops.windows(2).flat_map(Trapezoid::of_polygon);
                all.entry(Look::Path).or_default().extend(legs);
                Look::Lift
            }
        };
        all.entry(look).or_default().push(shape.trapezoid);
    }
    for checkpoint in &view.checkpoints {
        all.entry(Look::Checkpoint).or_default().push(Trapezoid::of_cell(checkpoint.at.pos()));
    }
    for (look, shapes) in all {
        let (glyph, name, blank) = look.style();
        let (mut figure, mut example) = (blank.clone(), blank);
        let zone = add_zone(chart, glyph, name, Shown::ALWAYS);
        let slopes = ['/', '\\'].map(|glyph| add_zone(chart, glyph, "slope", Shown::ALWAYS));
        for shape in &shapes {
            look.draw(shape, &mut figure);
            let is_slope = look == Look::Solid && shape.top[0] != shape.top[1];
            let falls = usize::from(shape.top[0] < shape.top[1]);
            mark_shape(chart, shape, if is_slope { slopes[falls] } else { zone });
        }
        chart.figures.push(figure);
        // Walls and hazards that fill their cells have a line in the key already.
        let has_cells = level.hazards.as_ref().is_some_and(|it| it.count() > 0);
        if look != Look::Solid && !(look == Look::Hazard && has_cells) {
            let top = if matches!(look, Look::Platform | Look::DropPlatform | Look::Lift) {
                0.33
            } else {
                0.0
            };
            let shape = match look {
                Look::Path => Trapezoid::rectangle(0.0, 0.5, 1.0, 0.5),
                _ => Trapezoid::rectangle(0.0, top, 1.0, 1.0 - top),
            };
            look.draw(&shape, &mut example);
            chart.explain(Swatch::Figures(vec![example]), &glyph.to_string(), name);
        }
    }
}

fn mark_shape(chart: &mut Chart, shape: &Trapezoid, zone: u32) {
    for at in shape.cells(chart.size) {
        mark(chart, at, zone);
    }
}

pub(super) fn add_player(chart: &mut Chart, level: &Level, view: &SideView, shown: Shown) {
    let figures = |(x, y): (f64, f64), (width, height): (f64, f64)| {
        let body = Trapezoid::rectangle(x - width / 2.0, y - height, x + width / 2.0, y);
        let [a, b, c, d] = corners(&body);
        vec![
            Figure { areas: vec![[a, b, c, d]], shown, ..Figure::new(PLAYER, 0.0) },
            Figure { lines: vec![[a, b], [b, c], [c, d], [d, a]], shown, ..Figure::new(INK, 0.05) },
        ]
    };
    let Some(feet) = level.feet_at_the_start() else { return };
    chart.opening = Some(feet.cell());
    chart.figures.extend(figures(feet.in_cells(), view.player.size));
    let swatch = Swatch::Figures(figures((0.5, 0.95), (0.65, 0.9)));
    chart.explain(swatch, "@", "the player at the start");
}

/// Clockwise from the top left.
pub(super) fn corners(&Trapezoid { left, right, top, bottom }: &Trapezoid) -> [Point; 4] {
    [(left, top[0]), (right, top[1]), (right, bottom[1]), (left, bottom[0])]
        .map(|(x, y)| (x as f32, y as f32))
}

impl Look {
    /// Its glyph, its name, and a figure to draw it on.
    fn style(self) -> (char, &'static str, Figure) {
        let (glyph, name, colour, width) = match self {
            Self::Path => (':', "a lift's path", PURPLE, 0.08),
            Self::Ladder => ('|', "ladder", WOOD, 0.09),
            Self::Hazard => ('^', "hazard", HAZARD, 0.1),
            Self::Solid => ('#', "wall", WALL, 0.1),
            Self::Platform => ('=', "platform", WOOD, 0.0),
            Self::DropPlatform => ('-', "platform to drop through", WOOD, 0.0),
            Self::Lift => ('~', "lift", PURPLE, 0.0),
            Self::Spring => ('*', "spring", PURPLE, 0.1),
            Self::Checkpoint => ('!', "checkpoint", BLUE, 0.08),
        };
        (glyph, name, Figure::new(colour, width))
    }

    fn draw(self, shape: &Trapezoid, Figure { areas, lines, .. }: &mut Figure) {
        let [a, b, c, d] = corners(shape);
        let between = |from: Point, to: Point, part: f32| {
            (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part)
        };
        // A point by its share of the shape's width and height.
        let at = |x: f32, y: f32| between(between(a, b, x), between(d, c, x), y);
        let plank =
            |from: Point, to: Point| [from, to, (to.0, to.1 + PLANK), (from.0, from.1 + PLANK)];
        // The middles of about two parts to a cell, and half of one.
        let parts = |length: f32| {
            let count = (2.0 * length).round().clamp(1.0, 1000.0);
            (0..count as u16).map(move |part| ((f32::from(part) + 0.5) / count, 0.5 / count))
        };
        match self {
            Self::Path => lines.push([a, c]),
            Self::Solid | Self::Hazard if a.0 == b.0 || (a, b) == (d, c) => lines.push([a, c]),
            Self::Solid | Self::Hazard => areas.push([a, b, c, d]),
            Self::Platform | Self::Lift => areas.push(plank(a, b)),
            Self::DropPlatform => {
                for (x, half) in parts(b.0 - a.0) {
                    areas.push(plank(at(x - 0.7 * half, 0.0), at(x + 0.7 * half, 0.0)));
                }
            }
            Self::Ladder => {
                lines.extend([0.2, 0.8].map(|x| [at(x, 0.0), at(x, 1.0)]));
                lines.extend(parts(d.1 - a.1).map(|(y, _)| [at(0.2, y), at(0.8, y)]));
            }
            Self::Spring => {
                let coil = [
                    (0.05, 0.1),
                    (0.95, 0.1),
                    (0.2, 0.37),
                    (0.8, 0.55),
                    (0.2, 0.75),
                    (0.95, 0.95),
                    (0.05, 0.95),
                ];
                let coil = coil.map(|(x, y)| at(x, y));
                lines.extend(coil.windows(2).map(|pair| [pair[0], pair[1]]));
            }
            Self::Checkpoint => {
                lines.push([at(0.3, 0.05), at(0.3, 1.0)]);
                areas.push([at(0.3, 0.05), at(0.9, 0.3), at(0.9, 0.3), at(0.3, 0.55)]);
            }
        }
    }
}
