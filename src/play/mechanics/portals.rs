//! A player on a portal may jump to its far end, and back unless it is one-way. A forced portal takes
//! whoever steps on it, and only them. Either is floor while its need fails or its far end has no room.
//! A shut door leaves none, and a player opens a door only from the next cell.

use hashbrown::HashSet;

use crate::level::{Cell, Level};
use crate::play::{Game, Link, Node, StateView};

use super::Property::{self, *};

pub(super) const BY_CHOICE: &[Property] = &[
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
/// Opening the door changes what the portal does.
pub(super) const INTO_DOORS: &[Property] = &[TwoWay, Passable, Unforced, FreeToLeave, PushOnly];
pub(super) const FORCED: &[Property] = &[Lasting, Monotone, FreeToLeave, PushOnly];
/// A key can wake one that bars the way.
pub(super) const CONDITIONAL: &[Property] = &[Lasting, FreeToLeave, PushOnly];

#[derive(Clone, Copy)]
pub(crate) struct Jump {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) portal: u32,
    pub(crate) is_one_way: bool,
}

pub(crate) fn jumps(level: &Level) -> impl Iterator<Item = Jump> {
    level.portals.iter().zip(0..).flat_map(|(it, portal)| {
        let jump = Jump { from: it.from, to: it.to, portal, is_one_way: it.is_one_way };
        [jump].into_iter().chain((!it.is_one_way).then_some(Jump {
            from: it.to,
            to: it.from,
            ..jump
        }))
    })
}

/// The doors at the far end of a portal that a player may choose to open. Until then it is floor.
pub(crate) fn far_doors(level: &Level) -> Vec<u32> {
    let mut doors = Vec::new();
    if level.portals.is_empty() || level.doors.is_empty() {
        return doors;
    }
    let ends: HashSet<Cell> = jumps(level).map(|jump| jump.to).collect();
    for (door, number) in level.doors.iter().zip(0..) {
        if door.is_opened_by_choice()
            && level.cells(&door.cells).any(|at| ends.contains(&Cell::new(at)))
        {
            doors.push(number);
        }
    }
    doors
}

impl Game<'_> {
    /// Whether the portal's need holds for a player on it.
    pub(in crate::play) fn portal_works(
        &self,
        player: &impl StateView,
        node: Node,
        portal: u32,
    ) -> bool {
        self.level.portals[portal as usize].need.is_none_or(|need| self.holds(need, player, node))
    }

    /// Whether the node has forced portals to different places, of which one has a need.
    pub(crate) fn has_several_far_ends(&self, node: Node) -> bool {
        let mut ends = self.graph.links.of(node).iter().filter_map(|&(next, link)| {
            let portal = &self.level.portals[link.portal()? as usize];
            portal.is_forced.then_some((next, portal.need.is_some()))
        });
        let Some((first, has_need)) = ends.next() else { return false };
        has_need && ends.any(|(next, _)| next != first)
    }

    /// Where a player who has stepped on `node` is taken to.
    pub(in crate::play) fn forced_jump(&self, player: &impl StateView, node: Node) -> Option<Node> {
        self.graph.links.of(node).iter().find_map(|&(next, link)| {
            let (Link::Portal(portal) | Link::OneWayPortal(portal)) = link else { return None };
            let is_taken = self.level.portals[portal as usize].is_forced
                && self.portal_works(player, node, portal);
            (is_taken && self.is_clear(player, node, next)).then_some(next)
        })
    }
}
