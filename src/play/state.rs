//! What a state of play must remember, and the plainest way to do it.

use crate::level::KeyId;

use super::mechanics::doors::Toll;
use super::{Game, Node, Token};

/// What decides whether a door lets the player through.
pub(crate) trait Holdings {
    fn held(&self, key: KeyId) -> u64;

    /// Whether the player has unlocked the door of this number.
    fn has_opened(&self, door: u32) -> bool;
}

/// Holdings and a place, which [`Game::make`] changes.
pub(crate) trait State: Holdings {
    fn stand_in(&mut self, node: Node);

    /// Says whether that is news.
    fn take(&mut self, token: Token, gift: Option<(KeyId, u64)>) -> bool;

    fn open(&mut self, door: u32, toll: Toll);
}

/// Everything written out, for one play at a time.
pub(super) struct PlainState {
    pub(super) node: Node,
    is_taken: Vec<bool>,
    is_opened: Vec<bool>,
    held: Vec<u64>,
}

impl PlainState {
    /// Before the player has entered the start.
    pub(super) fn new(game: &Game<'_>) -> Self {
        Self {
            node: game.graph.start,
            is_taken: vec![false; game.tokens],
            is_opened: vec![false; game.level.doors.len()],
            held: game.level.held.clone(),
        }
    }
}

impl Holdings for PlainState {
    fn held(&self, key: KeyId) -> u64 {
        self.held[key as usize]
    }

    fn has_opened(&self, door: u32) -> bool {
        self.is_opened[door as usize]
    }
}

impl State for PlainState {
    fn stand_in(&mut self, node: Node) {
        self.node = node;
    }

    fn take(&mut self, token: Token, gift: Option<(KeyId, u64)>) -> bool {
        let is_new = !std::mem::replace(&mut self.is_taken[token as usize], true);
        if let Some((key, amount)) = gift.filter(|_| is_new) {
            self.held[key as usize] += amount;
        }
        is_new
    }

    fn open(&mut self, door: u32, toll: Toll) {
        self.is_opened[door as usize] = true;
        self.held[toll.key as usize] -= toll.paid;
    }
}
