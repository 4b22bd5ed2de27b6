//! What it takes to win.

use crate::level::{ItemKind, Level};
use crate::text::display_by_name;

/// What the player must do to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Reach any exit.
    Exit,
    /// Collect all treasure.
    Treasure,
    /// Collect all treasure and all keys.
    Items,
    /// Enter every stretch of floor that walls, shut doors and one-way cells bound.
    Floor,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[Self::Exit, Self::Treasure, Self::Items, Self::Floor];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Treasure => "treasure",
            Self::Items => "items",
            Self::Floor => "floor",
        }
    }

    /// Whether taking an item of this kind counts towards it.
    pub(super) fn is_prize(self, kind: ItemKind) -> bool {
        matches!(
            (self, kind),
            (Self::Exit, ItemKind::Exit)
                | (Self::Treasure | Self::Items, ItemKind::Treasure)
                | (Self::Items, ItemKind::Key(..))
        )
    }

    /// How many of a level's prizes make a win.
    pub(super) fn prizes_needed(self, prizes: usize) -> usize {
        if self == Self::Exit { 1 } else { prizes }
    }

    /// What the player does to meet it.
    pub(crate) fn deed(self) -> &'static str {
        match self {
            Self::Exit => "reach an exit",
            Self::Treasure => "collect all the treasure",
            Self::Items => "collect all the treasure and keys",
            Self::Floor => "reach all the floor",
        }
    }
}

display_by_name!(Goal);

impl Level {
    /// The first of exit, treasure, keys and floor that the level has.
    pub fn usual_goal(&self) -> Goal {
        let has =
            |is_kind: fn(&ItemKind) -> bool| self.items.iter().any(|item| is_kind(&item.kind));
        match () {
            () if has(|kind| *kind == ItemKind::Exit) => Goal::Exit,
            () if has(|kind| *kind == ItemKind::Treasure) => Goal::Treasure,
            () if has(|kind| matches!(kind, ItemKind::Key(..))) => Goal::Items,
            () => Goal::Floor,
        }
    }
}
