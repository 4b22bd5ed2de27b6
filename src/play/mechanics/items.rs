//! An item takes effect the first time that the player steps on one of its cells, whether they
//! want it or not. A switch is held like a key, and never used up. An item with a need is floor until that holds.

use crate::grid::Lists;
use crate::level::{KeyId, Level};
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
        let guarded: Vec<_> =
            self.items.iter().filter_map(|it| Some((it.kind.key_given()?.0, it.need?))).collect();
        let guarded = Lists::grouped(is_marked.len(), &guarded);
        let mut stack =
            Vec::from_iter((0..is_marked.len() as KeyId).filter(|&key| is_marked[key as usize]));
        while let Some(marked) = stack.pop() {
            for (key, _) in guarded.of(marked).iter().flat_map(|&it| self.condition(it).leaves()) {
                if !std::mem::replace(&mut is_marked[key as usize], true) {
                    stack.push(key);
                }
            }
        }
    }
}
