//! A player who steps onto ice keeps going while the next step needs no push and no opening. A slide
//! also ends at an exit that works.

use crate::level::ItemKind;
use crate::play::terrain::ICE;
use crate::play::{Game, Heading, Holdings, Node};

use super::one_ways;

/// What becomes of a player who has just come to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::play) enum Slide {
    Stops,
    To(Node),
    IntoHazard,
}

impl Game<'_> {
    pub(in crate::play) fn slide(
        &self,
        player: &impl Holdings,
        node: Node,
        heading: Heading,
    ) -> Slide {
        let is_exit = |&item: &u32| {
            self.level.items[item as usize].kind == ItemKind::Exit && self.works(item, player, node)
        };
        if !self.terrain.has(node, ICE) || self.graph.items.of(node).iter().any(is_exit) {
            return Slide::Stops;
        }
        match self.graph.beside(node, heading) {
            Some((next, true)) if self.is_clear(player, node, next) => Slide::To(next),
            None if self.faces_hazard(node, heading) => Slide::IntoHazard,
            _ => Slide::Stops,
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
