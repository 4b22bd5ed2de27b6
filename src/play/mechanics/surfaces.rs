//! Forced movement: what all the surfaces that move a player on have in common.

use crate::codes::Code;
use crate::level::ItemKind;
use crate::play::{Action, Game, Heading, Holdings, Node};

use super::{Mechanic, one_ways};

/// What a surface does, and how it is told and shown.
#[derive(Clone, Copy)]
pub(crate) struct SurfaceRules {
    pub(crate) mechanic: Mechanic,
    /// What an order calls a step onto it.
    pub(crate) action: Action,
    pub(crate) name: &'static str,
    pub(crate) glyph: char,
    /// The finding where such a step loses the level.
    pub(crate) losing_code: Code,
    /// The finding where it takes every play past the goal.
    pub(crate) missing_code: Code,
}

/// What becomes of a player who has just come to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::play) enum Carry {
    Stops,
    To(Node),
    IntoHazard,
}

impl Game<'_> {
    pub(in crate::play) fn carry(
        &self,
        player: &impl Holdings,
        node: Node,
        heading: Heading,
    ) -> Carry {
        let is_exit = |&item: &u32| {
            self.level.items[item as usize].kind == ItemKind::Exit && self.works(item, player, node)
        };
        if self.terrain.surface(node).is_none() || self.graph.items.of(node).iter().any(is_exit) {
            return Carry::Stops;
        }
        match self.graph.beside(node, heading) {
            Some((next, true)) if self.is_clear(player, node, next) => Carry::To(next),
            None if self.faces_hazard(node, heading) => Carry::IntoHazard,
            _ => Carry::Stops,
        }
    }

    /// Whether the next cell is a hazard, and no wall or one-way cell keeps the player from it.
    fn faces_hazard(&self, node: Node, heading: Heading) -> bool {
        let Some(at) = self.graph.cell(node) else { return false };
        let (level, step) = (self.level, heading.step());
        level.is_hazard(at.after(step))
            && !level.plan.is_fenced(at, at.after(step))
            && one_ways::allow(level.arrow_at(at), None, step)
    }
}
