//! Works out where one can walk.

use crate::grid::{BitGrid, Fences, Moves, Plan, Pos};
use crate::level::Builder;
use crate::read::assemble::game_object::{GameObject, with_role};
use crate::read::formats::Format;
use crate::read::legend::{Legend, Role};
use crate::read::raw_map::RawMap;
use crate::read::raw_map::footprint::Footprint;
use crate::read::raw_map::shapes::Edge;

use super::ground::fill_whole_cells;

/// With `has_figures`, a wall that has a figure takes only the cells that it fills whole.
pub(in crate::read::assemble) fn plan(
    format: Format,
    raw: &RawMap,
    objects: &[GameObject<'_>],
    legend: &Legend,
    has_figures: bool,
) -> Plan {
    // From the side, what a text's short rows leave out is sky.
    let is_editor = format.is_editor() || raw.is_world || legend.is_from_side();
    let is_fine = |object: &GameObject<'_>| has_figures && object.thing.figure.is_some();
    let starts_open = is_editor && !legend.empty_is_wall;
    let mut floor = if starts_open && raw.areas.is_empty() {
        BitGrid::full(raw.size)
    } else {
        BitGrid::empty(raw.size)
    };
    for area in raw.areas.iter().filter(|_| starts_open) {
        floor.fill(area.origin, area.size);
    }
    // Only in an editor's file do things overlap, and there a wall beats floor.
    let is_solid = |object: &GameObject<'_>| {
        object.behaviour.is_some_and(|it| it.role == Role::Wall && it.sides.is_none())
    };
    let makes_floor = |object: &&GameObject<'_>| {
        !(is_solid(object) && !is_fine(object)
            || starts_open
            || is_editor && object.role() == Some(Role::Ignore))
    };
    for (index, object) in objects.iter().filter(makes_floor).enumerate() {
        match &object.thing.footprint {
            // Painting would read each fresh page before it writes, which doubles the page faults.
            Footprint::Grid(cells) if index == 0 => floor.clone_from(cells),
            footprint => footprint.paint(raw.origin, &mut floor, true),
        }
    }
    let mut edges: Vec<Edge> = Vec::new();
    for object in objects.iter().filter(|object| is_editor && is_solid(object)) {
        if is_fine(object) {
            fill_whole_cells(object.thing, raw.origin, &mut floor, raw.size);
            continue;
        }
        // Walls between cells would not stop a diagonal step, so there a line fills its cells.
        match object
            .thing
            .body
            .as_ref()
            .filter(|body| body.edges.is_empty() || legend.moves != Moves::Eight)
        {
            Some(body) => {
                body.cells.iter().for_each(|word| word.paint(raw.origin, &mut floor, false));
                edges.extend(&body.edges);
            }
            None => object.thing.footprint.paint(raw.origin, &mut floor, false),
        }
    }
    let plan = Plan::of_cells(raw.size, floor);
    let fences = raw
        .fences
        .clone()
        .or_else(|| (!edges.is_empty()).then(|| fences(&plan, &edges, raw.origin)));
    let has_eight = legend.moves == Moves::Eight && fences.is_none() && !has_figures;
    let moves = if has_eight { Moves::Eight } else { Moves::Four };
    Plan { moves, fences, ..plan }
}

/// Where floor lies on floor, the first rule that gives a cost counts.
pub(super) fn add_costs(level: &mut Builder, objects: &[GameObject<'_>], origin: (i32, i32)) {
    let floors = with_role(objects, Role::Floor);
    let mut floors =
        Vec::from_iter(floors.filter_map(|(_, object, it)| Some((it.rule, it.cost?, object))));
    floors.sort_by_key(|&(rule, ..)| std::cmp::Reverse(rule));
    for (_, cost, object) in floors {
        object
            .thing
            .footprint
            .for_each(origin, |cells| _ = level.cost(cost, cells.iter().copied()));
    }
}

/// Takes the hazards out of the plan's floor, and gives them. A wall on the same cell stays a wall.
pub(super) fn take_hazards(
    plan: &mut Plan,
    objects: &[GameObject<'_>],
    origin: (i32, i32),
    has_figures: bool,
) -> Option<BitGrid> {
    with_role(objects, Role::Hazard).next()?;
    let mut hazards = plan.floor.clone();
    for (_, object, _) in with_role(objects, Role::Hazard) {
        if has_figures && object.thing.figure.is_some() {
            fill_whole_cells(object.thing, origin, &mut plan.floor, plan.size);
        } else {
            object.thing.footprint.paint(origin, &mut plan.floor, false);
        }
    }
    hazards.paint(&plan.floor, false);
    Some(hazards)
}

fn fences(plan: &Plan, edges: &[Edge], (left, top): (i32, i32)) -> Fences {
    let (mut fences, mut shut) = (Fences::none(plan.size), hashbrown::HashSet::new());
    for &Edge { x, y, is_west } in edges {
        let (at, step) = (
            Pos::new((x - left) as usize, (y - top) as usize),
            if is_west { (1, 0) } else { (0, 1) },
        );
        let before = at.after((-step.0, -step.1));
        match (plan.size.contains(before), plan.size.contains(at)) {
            (true, true) if is_west => fences.west_walls.set(at, true),
            (true, true) => fences.north_gaps.set(at, false),
            _ => shut.extend([(at, step), (before, (-step.0, -step.1))]),
        }
    }
    fences.gates = plan.edge().filter(|gate| !shut.contains(gate)).collect();
    fences
}
