//! An item takes effect the first time that the player steps on one of its cells, whether they
//! want it or not. A switch is held like a key, and never used up. An item with a need is floor until that holds.

use crate::level::Level;
use crate::play::{Game, Goal, Node, Pickup, StateView};

impl Game<'_> {
    /// Whether the item takes effect for a player in `node`.
    #[inline]
    pub(crate) fn works(&self, pickup: Pickup, player: &impl StateView, node: Node) -> bool {
        self.level
            .items
            .get(pickup as usize)
            .and_then(|item| item.need)
            .is_none_or(|need| self.holds(need, player, node))
    }

    /// Whether a player in `node` is on an exit that works and meets the goal.
    pub(in crate::play) fn has_winning_exit(&self, player: &impl StateView, node: Node) -> bool {
        self.goal == Goal::Exit
            && self.pickups_in(node).any(|it| self.is_prize(it) && self.works(it, player, node))
    }
}

impl Level {
    /// By key, how many times a door, an exit or a portal asks for it.
    pub(crate) fn key_uses(&self) -> Vec<u32> {
        let needs = self
            .items
            .iter()
            .filter_map(|it| it.need)
            .chain(self.portals.iter().filter_map(|it| it.need));
        let others = needs.flat_map(|need| self.condition(need).leaves()).map(|(key, _)| key);
        let mut uses = vec![0; self.key_names.len()];
        for key in self.doors.iter().flat_map(|door| door.keys()).chain(others) {
            uses[key as usize] += 1;
        }
        uses
    }

    /// Also marks each key that an item needs, where what that gives is marked.
    pub(crate) fn mark_prerequisites(&self, is_marked: &mut [bool]) {
        let mut guarded: Vec<_> =
            self.items.iter().filter_map(|it| Some((it.kind.key_given()?.0, it.need?))).collect();
        while let Some(index) = guarded.iter().rposition(|&(key, _)| is_marked[key as usize]) {
            let (_, need) = guarded.swap_remove(index);
            for (key, _) in self.condition(need).leaves() {
                is_marked[key as usize] = true;
            }
        }
    }
}
