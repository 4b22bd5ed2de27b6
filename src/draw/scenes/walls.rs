//! The walls and hazards of a level, for every scene that shows one.

use std::collections::HashMap;

use crate::draw::palette::{HAZARD, VERMILLION, WALL};
use crate::draw::scene::{Chart, Fill, Finish, Form, Shape, Shown, Stroke, Swatch, Symbol, Zone};
use crate::grid::{Plan, Pos};
use crate::level::Level;
use crate::rooms::{EAST, NORTH, SOUTH, Side, WEST};

/// A chart of this plan's size, with its walls between cells if it has them.
pub(super) fn chart_of(plan: &Plan) -> Chart {
    let mut chart = Chart::new(plan.size);
    let Some(fences) = &plan.fences else { return chart };
    let sides = [((-1, 0), WEST), ((0, -1), NORTH), ((1, 0), EAST), ((0, 1), SOUTH)];
    let sum = |at: Pos| {
        let is_walled = |&(step, _): &(_, u8)| {
            !plan.size.contains(at.after(step)) || plan.is_fenced(at, at.after(step))
        };
        sides.into_iter().filter(is_walled).map(|(_, side)| side).sum()
    };
    let mut sums: Vec<u8> = plan.size.positions().map(sum).collect();
    for &(at, (dx, dy)) in &fences.gates {
        sides
            .iter()
            .filter(|(step, _)| *step == (-dx, -dy))
            .for_each(|(_, side)| sums[plan.size.index(at)] &= !side);
    }
    chart.fences = Some(sums);
    chart.has_wall_cells = fences.are_among_walls;
    chart
}

/// Adds the zone of walls that are cells, and its line in the key.
pub(super) fn add_walls(chart: &mut Chart) -> u32 {
    add_walls_as(chart, '#')
}

pub(super) fn add_walls_as(chart: &mut Chart, glyph: char) -> u32 {
    if chart.fences.is_some() {
        chart.explain(
            Swatch::Fence(false),
            "",
            if chart.has_wall_cells { "wall between cells" } else { "wall" },
        );
    }
    if chart.fences.is_none() || chart.has_wall_cells {
        chart.explain(Swatch::Ground(Fill::Plain(WALL), String::new()), &glyph.to_string(), "wall");
    }
    chart.add_zone(Zone {
        fill: Fill::Plain(WALL),
        shown: Shown::ALWAYS,
        glyph,
        name: "wall".into(),
    })
}

/// Paints the hazards over the ground. They are ground and not pieces, since lava comes in lakes.
pub(super) fn add_hazards(chart: &mut Chart, level: &Level) {
    const SPIKES: &str = "^^";
    let Some(hazards) = level.hazards.as_ref().filter(|it| it.count() > 0) else { return };
    let fill = Fill::Plain(HAZARD);
    let zone =
        chart.add_zone(Zone { fill, shown: Shown::ALWAYS, glyph: '^', name: "hazard".into() });
    chart.explain(Swatch::Ground(fill, SPIKES.into()), "^", "hazard");
    let mut looks = HashMap::new();
    for at in hazards.positions() {
        // A chart that only adds steps to another has no ground.
        if let Some(ground) = chart.ground.get_mut(chart.size.index(at)) {
            *ground = zone;
        }
        if chart.has_room_for_labels() {
            chart.place(at, Shown::ALWAYS, (&mut looks, ()), || Symbol::label(SPIKES));
        }
    }
}

/// Marks a wall that is to be removed.
pub(super) fn mark_wall(chart: &mut Chart, at: Pos, side: Option<Side>, shown: Shown) -> Swatch {
    let stroke = |form| Stroke { form, colour: VERMILLION, shown };
    chart.strokes.push(stroke(Form::Ring(at)));
    if let Some(side) = side {
        // The wall over the top edge of a map that wraps is the one under its bottom edge.
        let at =
            if side == Side::North && at.y == 0 { Pos::new(at.x, chart.size.height) } else { at };
        chart.strokes.push(stroke(Form::Wall(at, at.after(side.step()))));
        return Swatch::Fence(true);
    }
    let symbol =
        Symbol::new(Shape::Square, VERMILLION, Finish::Solid, "×").named("×", "wall to remove");
    chart.place(at, shown, (&mut HashMap::new(), ()), || symbol.clone());
    Swatch::Symbol(symbol)
}
