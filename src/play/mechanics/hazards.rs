//! A hazard is no floor, so neither the player nor a crate enters it. Unlike a wall it stops no forced
//! move: one that would end in it is not allowed at all.
//!
//! What is picked up or pushed on the way can change where that ends, so the move is tried out first.

use crate::level::KeyId;
use crate::play::{Game, Node, Pickup, State, StateView};

use super::Property::{self, *};
use super::surfaces::Carry;

/// Where nothing moves the player on, a hazard is a wall.
pub(super) const PROPERTIES: &[Property] = &[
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
    Local,
    PushOnly,
];

impl Game<'_> {
    /// Whether going along this link would end in a hazard.
    #[inline]
    pub(in crate::play) fn ends_in_hazard(
        &self,
        player: &impl StateView,
        node: Node,
        link: u32,
    ) -> bool {
        if self.level.hazards.is_none() || self.terrain.at(self.beyond(node, link)).are(Unforced) {
            return false;
        }
        let mut run = DryRun { game: self, before: player, taken: Vec::new(), push: None };
        self.go(&mut run, node, link, &mut None) == Carry::IntoHazard
    }
}

/// A state with the changes of one move laid over it.
struct DryRun<'a, H> {
    game: &'a Game<'a>,
    before: &'a H,
    taken: Vec<Pickup>,
    push: Option<Push>,
}

#[derive(Clone, Copy)]
struct Push {
    from: Node,
    to: Node,
    fills: bool,
}

impl<H: StateView> StateView for DryRun<'_, H> {
    fn held(&self, key: KeyId) -> u64 {
        let mut held = self.before.held(key);
        for (name, amount) in self.taken.iter().filter_map(|&pickup| self.game.key_given(pickup)) {
            if name == key {
                held += amount;
            }
        }
        held
    }

    fn has_opened(&self, door: u32) -> bool {
        self.before.has_opened(door)
    }

    fn is_on(&self, toggle: KeyId) -> bool {
        self.before.is_on(toggle)
    }

    fn has_crate(&self, node: Node) -> bool {
        match self.push {
            Some(push) if push.from == node => false,
            Some(push) if push.to == node => !push.fills,
            _ => self.before.has_crate(node),
        }
    }

    fn is_filled(&self, pit: Node) -> bool {
        self.push.is_some_and(|push| push.fills && push.to == pit) || self.before.is_filled(pit)
    }

    fn has_teammate(&self, node: Node) -> bool {
        self.before.has_teammate(node)
    }
}

impl<H: StateView> State for DryRun<'_, H> {
    fn stand_in(&mut self, _: Node) {}

    fn take(&mut self, pickup: Pickup) -> bool {
        let is_new = self.before.lacks(pickup) && !self.taken.contains(&pickup);
        if is_new {
            self.taken.push(pickup);
        }
        is_new
    }

    fn open(&mut self, _: u32, _: u32) {}

    fn flip(&mut self, _: KeyId) {}

    fn push(&mut self, from: Node, to: Node, fills: bool) {
        self.push = Some(Push { from, to, fills });
    }
}
