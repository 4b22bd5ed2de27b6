//! A need is judged by what the player holds, which toggles are on, and which plates are down.
//! A plate is down while a player or a crate is on one of its cells.

use crate::level::{Condition, ConditionId, ItemKind, KeyId};
use crate::play::{Game, Node, StateView};

use super::Mechanic;
use super::Property::{self, *};

/// Only toggles and plates can be negated, and they answer for that.
pub(super) const PROPERTIES: &[Property] =
    &[Lasting, Monotone, Passable, Unforced, FreeToLeave, Local, PushOnly];

impl Game<'_> {
    /// For a player who stands in `node`. A plate that they leave open is as it suits them.
    pub(crate) fn holds(&self, need: ConditionId, player: &impl StateView, node: Node) -> bool {
        let amount = |key: KeyId, is_hoped_down: bool| {
            let plates = self.plates_down(key, player, node, is_hoped_down);
            player.held(key) + u64::from(player.is_on(key)) + plates as u64
        };
        self.level.condition(need).holds(&|leaf| match *leaf {
            Condition::Count(key, count) => amount(key, true) >= count,
            Condition::Not(key) => amount(key, false) == 0,
            _ => false,
        })
    }

    fn plates_down(
        &self,
        key: KeyId,
        player: &impl StateView,
        node: Node,
        is_hoped_down: bool,
    ) -> usize {
        if self.terrain.crates.is_empty() && self.level.teammates.is_empty() {
            if !self.terrain.has(node, Mechanic::Plates) {
                return 0;
            }
            // Only those underfoot can be down, so the others need no look.
            let items = self.graph.items.of(node).chunk_by(u32::eq);
            return items
                .filter(|it| self.level.items[it[0] as usize].kind == ItemKind::Plate(key))
                .count();
        }
        let is_pressed = |&cell: &Node| {
            cell == node
                || player.has_teammate(cell)
                || if player.is_unknown(cell) { is_hoped_down } else { player.has_crate(cell) }
        };
        self.terrain.plates_named(key).filter(|cells| cells.iter().any(is_pressed)).count()
    }

    /// Whether a toggle or a plate gives this name.
    pub(crate) fn is_control(&self, key: KeyId) -> bool {
        self.terrain.plates_named(key).next().is_some() || self.terrain.toggles.contains(&key)
    }

    /// Whether a crate is on every plate.
    pub(in crate::play) fn are_plates_filled(&self, player: &impl StateView) -> bool {
        self.terrain
            .plates
            .iter()
            .all(|cells| cells.iter().any(|&it| player.has_crate(it) || player.is_unknown(it)))
    }
}
