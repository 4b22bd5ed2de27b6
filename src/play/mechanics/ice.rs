//! A player who steps onto ice keeps going while the next step needs no push and no opening. A slide
//! also ends at an exit that works.

use crate::level::ItemKind;
use crate::play::terrain::ICE;
use crate::play::{Game, Heading, Holdings, Node};

impl Game<'_> {
    /// Where a player who has just come to `node` slides on to.
    pub(in crate::play) fn slides_to(
        &self,
        player: &impl Holdings,
        node: Node,
        heading: Heading,
    ) -> Option<Node> {
        let is_exit = |&item: &u32| {
            self.level.items[item as usize].kind == ItemKind::Exit && self.works(item, player, node)
        };
        if !self.terrain.has(node, ICE) || self.graph.items.of(node).iter().any(is_exit) {
            return None;
        }
        let (next, is_allowed) = self.graph.beside(node, heading)?;
        (is_allowed && self.is_clear(player, node, next)).then_some(next)
    }
}
