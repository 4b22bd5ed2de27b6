//! What it takes to win.

use crate::level::{Goal, Item, ItemKind, Level};

use super::{Game, StateView};

impl Game<'_> {
    /// Whether a player who has taken this many prizes has won.
    #[inline]
    pub(crate) fn is_won(&self, prizes: usize, player: &impl StateView) -> bool {
        prizes >= self.prizes_needed
            && (self.goal != Goal::Plates || self.are_plates_filled(player))
    }
}

impl Goal {
    /// Whether taking an item of this kind counts towards it.
    fn is_prize(self, kind: ItemKind) -> bool {
        matches!(
            (self, kind),
            (Self::Exit, ItemKind::Exit)
                | (Self::Treasure | Self::Items, ItemKind::Treasure)
                | (Self::Items, ItemKind::Key(..))
                | (Self::Maps, ItemKind::Arrival)
        )
    }

    /// What a level needs at least one of.
    pub(crate) fn object(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Treasure => "treasure",
            Self::Items => "treasure or key",
            Self::Floor => "plain floor",
            Self::Plates => "plate",
            Self::Maps => "link to another map of a world",
        }
    }

    /// What the player does to meet it.
    pub(crate) fn task(self) -> &'static str {
        match self {
            Self::Exit => "reach an exit",
            Self::Treasure => "collect all the treasure",
            Self::Items => "collect all the treasure and keys",
            Self::Floor => "reach all the floor",
            Self::Plates => "put a crate on every plate",
            Self::Maps => "visit every map",
        }
    }
}

impl Level {
    /// Whether taking the item counts towards the goal.
    #[inline]
    pub(crate) fn is_prize(&self, item: &Item, goal: Goal) -> bool {
        goal.is_prize(item.kind) && (self.target.is_none() || self.is_target(item))
    }

    /// The first of exit, treasure, plates, keys, linked maps and floor that the level has. An exit or treasure that only a
    /// doubtful name suggests does not displace the next.
    pub fn usual_goal(&self) -> Goal {
        let has =
            |is_kind: fn(&ItemKind) -> bool| self.items.iter().any(|item| is_kind(&item.kind));
        self.goal.unwrap_or_else(|| match () {
            () if has(|kind| *kind == ItemKind::Exit) => Goal::Exit,
            () if has(|kind| *kind == ItemKind::Treasure) => Goal::Treasure,
            () if has(|kind| matches!(kind, ItemKind::Plate(_))) => Goal::Plates,
            () if has(|kind| matches!(kind, ItemKind::Key(..))) => Goal::Items,
            () if self.is_world => Goal::Maps,
            () => Goal::Floor,
        })
    }
}
