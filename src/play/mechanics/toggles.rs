//! A toggle starts off, and may be flipped as often as the player likes. All that lie on one cell flip
//! together.

use crate::level::{ItemKind, KeyId};
use crate::play::{Game, Move, Node};

use super::Property::{self, *};

/// The doors that they control have their own.
pub(super) const PROPERTIES: &[Property] =
    &[TwoWay, Passable, Unforced, FreeToLeave, Local, PushOnly];
pub(super) const PLATES: &[Property] =
    &[TwoWay, Passable, Unforced, FreeToLeave, Local, Sokoban, PushOnly];

impl Game<'_> {
    pub(crate) fn flips(&self, node: Node) -> impl Iterator<Item = Move> {
        let items = if self.terrain.toggles.is_empty() { &[] } else { self.graph.items.of(node) };
        items
            .iter()
            .filter(|&&it| matches!(self.level.items[it as usize].kind, ItemKind::Toggle(_)))
            .map(|&it| Move::Flip(it))
    }

    /// The names that flipping the toggle of this number turns over.
    pub(in crate::play) fn flipped(&self, toggle: u32) -> Vec<KeyId> {
        let (items, at) = (&self.level.items, self.level.items[toggle as usize].at);
        let alike =
            items[items.partition_point(|it| it.at < at)..].iter().take_while(|it| it.at == at);
        let mut names: Vec<KeyId> = alike
            .filter_map(|it| if let ItemKind::Toggle(key) = it.kind { Some(key) } else { None })
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}
