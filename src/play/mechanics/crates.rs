//! Walking into a crate pushes it one cell straight on, if that is clear or a pit. It fills a pit, and
//! is then gone. It never goes onto an item, a portal, a one-way cell or a surface that refuses it.

use crate::grid::{BitGrid, Pos};
use crate::level::{Cell, Level, Start};
use crate::play::{Game, Heading, Link, Node, StateView};

use super::Mechanic;
use super::Property::{self, *};
use super::doors::Access;

pub(super) const CRATES: &[Property] =
    &[TwoWay, Passable, Unforced, FreeToLeave, Local, Sokoban, PushOnly];
/// Without crates a pit is a wall.
pub(super) const PITS: &[Property] =
    &[Lasting, Monotone, TwoWay, Unforced, FreeToLeave, Local, PushOnly];

/// The cells that a crate might ever be on, or `None` if there are more than `most`.
pub(in crate::play) fn reachable_cells(level: &Level, most: usize) -> Option<Vec<Cell>> {
    let (mut cells, mut seen, mut done) =
        (level.crates.clone(), BitGrid::empty(level.plan.size), 0);
    for cell in &cells {
        seen.set(cell.pos(), true);
    }
    while done < cells.len() && cells.len() <= most {
        let at = cells[done].pos();
        for (next, (dx, dy)) in level.plan.steps_from(at) {
            let behind = level.plan.after(at, (-dx, -dy));
            let has_pusher = level.is_floor(behind)
                || level.start == Start::Outside && !level.plan.size.contains(behind);
            if (dx == 0 || dy == 0) && has_pusher && !seen.get(next) && takes_crates(level, next) {
                seen.set(next, true);
                cells.push(Cell::new(next));
            }
        }
        done += 1;
    }
    (cells.len() <= most).then_some(cells)
}

pub(in crate::play) fn takes_crates(level: &Level, at: Pos) -> bool {
    level.crate_stops.binary_search(&Cell::new(at)).is_err()
        && level.surface_at(at).is_none_or(|surface| surface.rules().takes_crates)
}

impl Game<'_> {
    /// Where the crate on `cell` goes if a player in `node` walks into it.
    pub(crate) fn push_target(
        &self,
        player: &impl StateView,
        node: Node,
        cell: Node,
        heading: Heading,
    ) -> Option<Node> {
        let (target, is_allowed) =
            self.graph.beside(cell, heading).filter(|_| Heading::STRAIGHT.contains(&heading))?;
        let is_open = |door| self.access(door, player, node) == Access::Open;
        (is_allowed
            && self.terrain.has(target, Mechanic::Crates)
            && !player.has_crate(target)
            && self.graph.door(target).is_none_or(is_open))
        .then_some(target)
    }

    /// Whether there is room on both sides of the crate on `node`, but for the cells that are `taken`.
    #[inline]
    pub(crate) fn may_push(
        &self,
        node: Node,
        way: Heading,
        is_taken: impl Fn(Node) -> bool,
    ) -> bool {
        let is_free = |way| self.graph.beside(node, way).map(|it| it.0).filter(|&it| !is_taken(it));
        is_free(way).is_some_and(|ahead| self.terrain.has(ahead, Mechanic::Crates))
            && is_free(way.opposite()).is_some()
    }

    /// Whether the crate on `node` has room to go any way, but for the cells that are `taken`.
    #[inline]
    pub(crate) fn may_move(&self, node: Node, is_taken: impl Fn(Node) -> bool) -> bool {
        Heading::STRAIGHT.iter().any(|&way| self.may_push(node, way, &is_taken))
    }

    /// Marks the `crates` that can never move again: a freeze deadlock. `is_frozen` is by node, and
    /// starts all false. `crates` is the work list, and ends empty.
    ///
    /// A crate that has room to move is taken away, which may give its neighbours room. Those that are
    /// left are held by walls and by each other, so none of them can be the first to move.
    #[inline]
    pub(crate) fn mark_frozen(&self, crates: &mut Vec<Node>, is_frozen: &mut [bool]) {
        for &node in crates.iter() {
            is_frozen[node as usize] = true;
        }
        while let Some(node) = crates.pop() {
            if is_frozen[node as usize] && self.may_move(node, |it| is_frozen[it as usize]) {
                is_frozen[node as usize] = false;
                let neighbours = self.graph.links.of(node).iter().map(|&(next, _)| next);
                crates.extend(neighbours.filter(|&next| is_frozen[next as usize]));
            }
        }
    }

    /// By node, the fewest pushes from there to one of these on an empty floor.
    pub(crate) fn pushes_to(&self, mut queue: Vec<Node>) -> Vec<Option<u32>> {
        let (mut pushes, mut done) = (vec![None; self.graph.nodes()], 0);
        queue.iter().for_each(|&node| pushes[node as usize] = Some(0));
        while let Some(&node) = queue.get(done) {
            for &(before, link) in self.graph.links.of(node) {
                if let Link::Step(way) | Link::Barred(way) = link
                    && Heading::STRAIGHT.contains(&way)
                    && pushes[before as usize].is_none()
                    && self.graph.cell(before).is_some()
                    && self.may_push(before, way.opposite(), |_| false)
                {
                    pushes[before as usize] = pushes[node as usize].map(|it| it + 1);
                    queue.push(before);
                }
            }
            done += 1;
        }
        pushes
    }

    /// The plates of one cell, which each take a crate of their own.
    pub(crate) fn small_plates(&self) -> Vec<Node> {
        let mut plates: Vec<Node> =
            self.terrain.plates.iter().filter(|it| it.len() == 1).map(|it| it[0]).collect();
        plates.sort_unstable();
        plates.dedup();
        plates
    }

    #[inline]
    pub(crate) fn is_open_pit(&self, player: &impl StateView, node: Node) -> bool {
        self.terrain.has(node, Mechanic::Pits)
            && !player.is_filled(node)
            && !player.is_unknown(node)
    }
}
