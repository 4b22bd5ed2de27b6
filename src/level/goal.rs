//! The goals that a level can have.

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
    /// Enter every region of floor that walls, shut doors, one-way cells, pits, the crates of the
    /// start, and cells that move the player on bound.
    Floor,
    /// Have a crate on every plate.
    Plates,
    /// Visit every map of a world that a link leads to.
    Maps,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] =
        &[Self::Exit, Self::Treasure, Self::Items, Self::Floor, Self::Plates, Self::Maps];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Treasure => "treasure",
            Self::Items => "items",
            Self::Floor => "floor",
            Self::Plates => "plates",
            Self::Maps => "maps",
        }
    }
}

display_by_name!(Goal);
