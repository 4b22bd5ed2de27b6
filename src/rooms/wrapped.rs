//! The rooms of a map whose edges wrap.
//!
//! The floor is labelled as on any map, and rooms that touch over an edge are joined. In a world, a map that wraps
//! is not joined to one that lies beside it, so there each cell of the rim is a room at first. Then every wall is
//! tried in turn. It takes four bytes a cell.

use crate::grid::{Plan, Pos};
use crate::regions::{self, Joins, Regions};

use super::{Map, Side, Wall};

/// Writes each cell's room, from 1 in reading order, and gives the areas.
pub(super) fn paint(map: &Map, labels: &mut [u32]) -> Vec<u32> {
    let (plan, size) = (&*map.plan, map.plan.size);
    if let [torus] = plan.tori[..]
        && torus.covers(size)
        && plan.fences.is_none()
    {
        let mut joins = Joins::new(regions::paint(plan, map.threads, labels));
        torus.for_each_seam(plan.moves, |a, b| {
            joins.join(labels[size.index(a)], labels[size.index(b)])
        });
        return joins.relabel(labels);
    }
    let mut inner = Plan::clone(plan);
    for at in plan.rim() {
        inner.floor.set(at, false);
    }
    let regions = Regions::of(&inner, map.threads);
    regions.paint(&inner, labels);
    let mut parents: Vec<u32> = (0..=regions.areas.len() as u32).collect();
    for at in plan.rim() {
        labels[size.index(at)] = parents.len() as u32;
        parents.push(parents.len() as u32);
    }
    for at in plan.rim() {
        for (next, _) in plan.steps_from(at) {
            let [a, b] = [at, next].map(|it| root(&mut parents, labels[size.index(it)]));
            parents[a.max(b)] = a.min(b) as u32;
        }
    }
    let (mut rooms, mut areas) = (vec![0; parents.len()], Vec::new());
    for label in labels.iter_mut().filter(|label| **label != 0) {
        let room = &mut rooms[root(&mut parents, *label)];
        if *room == 0 {
            areas.push(0);
            *room = areas.len() as u32;
        }
        areas[*room as usize - 1] += 1;
        *label = *room;
    }
    areas
}

/// Union-find's look-up, with path halving.
fn root(parents: &mut [u32], label: u32) -> usize {
    let mut label = label as usize;
    while parents[label] as usize != label {
        parents[label] = parents[parents[label] as usize];
        label = parents[label] as usize;
    }
    label
}

pub(super) fn best_wall(map: &Map, labels: &[u32], areas: &[u32]) -> Option<Wall> {
    let (plan, size) = (&*map.plan, map.plan.size);
    let (mut best, mut rooms) = (None::<Wall>, Vec::new());
    let mut offer = |at: Pos, side: Option<Side>, cells: &mut dyn Iterator<Item = Pos>| {
        rooms.clear();
        rooms.extend(cells.filter(|&it| plan.is_floor(it)).map(|it| labels[size.index(it)]));
        rooms.sort_unstable();
        rooms.dedup();
        let joined: usize = rooms.iter().map(|&room| areas[room as usize - 1] as usize).sum();
        let wall = Wall { at, side, merged: joined + usize::from(side.is_none()) };
        if rooms.len() > 1 && best.is_none_or(|best| wall.merit() > best.merit()) {
            best = Some(wall);
        }
    };
    for at in size.positions() {
        if !plan.floor.get(at) {
            if !map.doors.as_ref().is_some_and(|doors| doors.get(at)) {
                offer(at, None, &mut plan.steps_from(at).map(|(next, _)| next));
            }
        } else if plan.fences.is_some() {
            for side in [Side::North, Side::East] {
                offer(at, Some(side), &mut [at, plan.after(at, side.step())].into_iter());
            }
        }
    }
    best
}
