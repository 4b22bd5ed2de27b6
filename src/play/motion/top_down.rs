//! Walking, seen from above.
//!
//! Each cell of a shut door, each one-way cell and each cell on an edge that wraps is a node. So is
//! each region of the floor that remains, and the outside. That takes two passes over the floor's bits;
//! after it, time depends on the things on the map and not on its size.

use crate::grid::{Lists, Plan, Pos, Step};
use crate::level::{Cell, Level, Start};
use crate::play::Heading;
use crate::play::graph::{CellNode, Graph, ITEM_BYTES, LINK_BYTES, Link, NODE_BYTES, Node, Places};
use crate::play::mechanics::Property::{self, *};
use crate::play::mechanics::{one_ways, portals, surfaces};
use crate::regions::RegionIndex;
use crate::search::meter::{Exhausted, Meter};

pub(in crate::play) const PROPERTIES: &[Property] = &[
    Reversible,
    Lasting,
    Monotone,
    PositionFree,
    LockAndKey,
    Stateless,
    TwoWay,
    Passable,
    Unforced,
    FreeToLeave,
    Local,
    Sokoban,
    PushOnly,
];

pub(in crate::play) const WRAPPING: &[Property] = &[
    Reversible,
    Lasting,
    Monotone,
    PositionFree,
    LockAndKey,
    Stateless,
    TwoWay,
    Passable,
    Unforced,
    FreeToLeave,
    PushOnly,
];

/// The cells in `apart` become nodes of their own too.
pub(super) fn lay_out(
    level: &Level,
    apart: impl Iterator<Item = Pos> + Clone,
    meter: &mut Meter<'_>,
) -> Result<Graph, Exhausted> {
    let of_doors: usize = level.doors.iter().map(|door| door.cells.len()).sum();
    let of_items: usize = level.items.iter().map(|item| item.cells.len()).sum();
    let singles = apart.clone().count() + level.one_ways.len() + of_doors;
    meter.expect_room(size_of::<CellNode>() * singles)?;
    let cell_nodes = cell_nodes(level, apart);
    meter.reserve(NODE_BYTES * cell_nodes.len() + ITEM_BYTES * of_items)?;
    meter.tick(16 * (singles + of_items))?;
    let mut plan = Plan::clone(&level.plan);
    for cell_node in &cell_nodes {
        plan.floor.set(cell_node.cell.pos(), false);
    }
    meter.reserve(RegionIndex::bytes_for(&plan))?;
    let (index, areas) = RegionIndex::with_areas(plan);
    meter.reserve(NODE_BYTES * areas.len())?;
    meter.tick(level.plan.size.cells() / 8)?;
    let places = Places {
        size: level.plan.size,
        regions: areas.len() as u32,
        index: Some(index),
        cell_nodes,
    };
    let on_the_map = places.regions + places.cell_nodes.len() as u32;
    let sink = surfaces::may_loop(level).then_some(on_the_map);
    let outside = on_the_map + u32::from(sink.is_some());
    let mut items = Vec::with_capacity(level.items.len());
    for (item, number) in level.items.iter().zip(0..) {
        meter.poll()?;
        let floor = level.cells(&item.cells).filter(|&at| level.plan.floor.get(at));
        items.extend(floor.filter_map(|at| Some((places.node_at(at)?, number))));
    }
    items.dedup();
    Ok(Graph {
        start: match level.start {
            Start::At(at) if !level.is_start_blocked() => places.node_at(at).unwrap_or(outside),
            _ => outside,
        },
        links: links(level, &places, outside, meter)?,
        items: Lists::grouped(outside as usize + 1, &items),
        sink,
        restart: None,
        areas,
        weights: Vec::new(),
        places,
    })
}

fn cell_nodes(level: &Level, apart: impl Iterator<Item = Pos>) -> Vec<CellNode> {
    let plain = |cell| CellNode { cell, door: None, one_way: None };
    let mut cell_nodes: Vec<CellNode> = apart
        .filter(|&at| level.is_floor(at))
        .chain(level.plan.rim())
        .map(Cell::new)
        .map(plain)
        .collect();
    cell_nodes.extend(
        level.one_ways.iter().map(|&(cell, way)| CellNode { one_way: Some(way), ..plain(cell) }),
    );
    for (door, number) in level.doors.iter().zip(0..).filter(|(door, _)| door.is_shut()) {
        cell_nodes.extend(
            level
                .cells(&door.cells)
                .map(|at| CellNode { door: Some(number), ..plain(Cell::new(at)) }),
        );
    }
    cell_nodes.sort_unstable_by_key(|cell_node| cell_node.cell);
    cell_nodes.dedup_by(|next, kept| {
        let is_same = next.cell == kept.cell;
        if is_same {
            (kept.door, kept.one_way) = (kept.door.or(next.door), kept.one_way.or(next.one_way));
        }
        is_same
    });
    cell_nodes
}

fn links(
    level: &Level,
    places: &Places,
    outside: Node,
    meter: &mut Meter<'_>,
) -> Result<Lists<(Node, Link)>, Exhausted> {
    // Until they are grouped, the links are held twice.
    let bytes = |links: usize| (2 * LINK_BYTES + size_of::<Node>()) * links;
    let one_way = |node| places.cell_node(node).and_then(|cell_node| cell_node.one_way);
    let link = |from: Node, to: Node, step: Step| {
        let is_allowed = one_ways::allow(one_way(from), one_way(to), step);
        (from, (to, if is_allowed { Link::Step } else { Link::Barred }(Heading::of(step))))
    };
    let both_ways = |a, b, (dx, dy): Step| [link(a, b, (dx, dy)), link(b, a, (-dx, -dy))];
    let mut links = Vec::with_capacity(4 * places.cell_nodes.len());
    for (cell_node, node) in places.cell_nodes.iter().zip(places.regions..) {
        meter.tick(64)?;
        meter.expect_room(bytes(links.len() + 2 * level.portals.len()) / 2)?;
        for (at, step) in level.plan.steps_from(cell_node.cell.pos()) {
            // Two single cells meet twice, and are linked the first time.
            if let Some(next) = places.node_at(at).filter(|&next| next < node) {
                links.extend(both_ways(node, next, step));
            }
        }
    }
    if level.start == Start::Outside {
        let entrances = level.plan.entrances().into_iter();
        let mut pairs: Vec<_> = entrances
            .filter_map(|(at, step)| Some(both_ways(outside, places.node_at(at)?, step)))
            .collect();
        pairs.dedup();
        links.extend(pairs.into_iter().flatten());
    }
    for jump in portals::jumps(level) {
        let ends = places.node_at(jump.from.pos()).zip(places.node_at(jump.to.pos()));
        let link = if jump.is_one_way { Link::OneWayPortal } else { Link::Portal }(jump.portal);
        links.extend(ends.map(|(from, to)| (from, (to, link))));
    }
    meter.expect_room(bytes(links.len()) / 2)?;
    meter.reserve(LINK_BYTES * links.len())?;
    Ok(Lists::grouped(outside as usize + 1, &links))
}
