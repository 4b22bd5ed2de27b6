//! Doors that guard nothing, or can be walked around.
//!
//! The graph falls into *parts*: doors that touch each other, and floor that is joined both ways
//! without a door. Doors next to just one part of floor are idle. So are those that lead only to dead
//! ends with nothing in them, which are found by cutting such ends off until none is left.

use crate::grid::Lists;
use crate::play::{Game, Node, Reach, Reachability};

use crate::check::search::{Exhausted, Meter};
use crate::check::{Code, Finding, Severity};

/// Beyond this many doors with one fault, the rest are only counted.
const MOST_DOORS: usize = 50;

pub(super) fn find(
    game: &Game<'_>,
    reach: &Reach,
    meter: &mut Meter<'_>,
) -> Result<Vec<Finding>, Exhausted> {
    let (level, graph) = (game.level, &game.graph);
    meter.reserve(graph.table_bytes(8, 0))?;
    let (part_of, parts) = parts(game);
    meter.reserve(24 * parts)?;
    let (mut borders, mut matters) = (Vec::new(), vec![false; parts]);
    matters[part_of[graph.start as usize] as usize] = true;
    for node in 0..graph.nodes() as Node {
        meter.poll()?;
        meter.expect_room(size_of_val(&borders[..]))?;
        let part = part_of[node as usize];
        matters[part as usize] |=
            game.pickups_in(node).next().is_some() || !game.terrain.at(node).is_empty();
        for other in graph
            .links
            .of(node)
            .iter()
            .map(|&(next, _)| part_of[next as usize])
            .filter(|&other| other != part)
        {
            borders.extend([(part, other), (other, part)]);
        }
    }
    borders.sort_unstable();
    borders.dedup();
    let neighbours = Lists::grouped(parts, &borders);
    let mut degrees: Vec<usize> = (0..parts as u32).map(|part| neighbours.of(part).len()).collect();
    let mut ends: Vec<u32> =
        (0..parts as u32).filter(|&part| degrees[part as usize] <= 1).collect();
    let mut is_cut = vec![false; parts];
    while let Some(part) = ends.pop() {
        if !matters[part as usize] && !std::mem::replace(&mut is_cut[part as usize], true) {
            for &other in neighbours.of(part) {
                degrees[other as usize] -= 1;
                ends.extend((degrees[other as usize] <= 1).then_some(other));
            }
        }
    }

    let (mut findings, mut left_out, mut is_told) = (Vec::new(), 0, vec![false; parts]);
    for door in level.doors.iter().filter(|door| door.is_shut() && !level.is_unknown(door)) {
        let Some(node) = graph
            .places
            .node_at(door.at.pos())
            .filter(|&node| reach.nodes[node as usize] != Reachability::WalledIn)
        else {
            continue;
        };
        let part = part_of[node as usize];
        // Of doors in a row that lead nowhere, the first is the one to tell of.
        let is_first = || neighbours.of(part).iter().any(|&other| !is_cut[other as usize]);
        if !is_cut[part as usize]
            || std::mem::replace(&mut is_told[part as usize], true)
            || !is_first()
        {
            continue;
        }
        let at = door.at.pos();
        let sides = level
            .plan
            .steps_from(at)
            .filter(|&(_, (dx, dy))| dx == 0 || dy == 0)
            .filter_map(|(next, _)| graph.places.node_at(next));
        let (code, fault) = match neighbours.of(part).len() {
            1 if sides.filter(|&side| graph.door(side).is_none()).count() > 1 => {
                (Code::DoorBypassed, "can be walked around")
            }
            1 => (Code::DoorGuardsNothing, "leads nowhere"),
            _ => (Code::DoorGuardsNothing, "guards nothing: there is only empty floor behind it"),
        };
        if findings.len() < MOST_DOORS {
            findings.push(Finding::new(
                code,
                Severity::Warning,
                at,
                format!("{} {fault}", level.door_at(door)),
            ));
        } else {
            left_out += 1;
        }
    }
    let more = format!("{left_out} more doors guard nothing or can be walked around");
    findings.extend(
        (left_out > 0)
            .then(|| Finding::new(Code::DoorGuardsNothing, Severity::Warning, None, more)),
    );
    Ok(findings)
}

/// Each node's part, and the number of parts.
fn parts(game: &Game<'_>) -> (Vec<u32>, usize) {
    let graph = &game.graph;
    let (mut part_of, mut parts, mut stack) = (vec![u32::MAX; graph.nodes()], 0, Vec::new());
    for first in 0..graph.nodes() as Node {
        stack.extend((part_of[first as usize] == u32::MAX).then_some(first));
        parts += stack.len();
        while let Some(node) = stack.pop() {
            part_of[node as usize] = parts as u32 - 1;
            let is_alike = |next| {
                graph.door(next).is_some() == graph.door(node).is_some()
                    && graph.one_way(next).or(graph.one_way(node)).is_none()
            };
            let joined = graph
                .links
                .of(node)
                .iter()
                .filter(|&&(next, link)| link.has_way_back() && is_alike(next));
            stack.extend(
                joined.map(|&(next, _)| next).filter(|&next| part_of[next as usize] == u32::MAX),
            );
        }
    }
    (part_of, parts)
}
