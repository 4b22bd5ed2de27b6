//! What a file itself says of its things, where its format is one game's rules.

use crate::codes::About;
use crate::grid::Pos;
use crate::level::{Direction, Need};

/// It holds unless a rule of the user's matches the thing.
#[derive(Clone)]
pub(in crate::read) struct Stated {
    pub(in crate::read) part: StatedRole,
    pub(in crate::read) need: Option<Need>,
    /// Whether it rests on a condition that is not followed. If that fails, floor or a door is a wall, and
    /// a key or a link never works.
    pub(in crate::read) is_hoped: bool,
}

#[derive(Clone)]
pub(in crate::read) enum StatedRole {
    Floor,
    /// Along these sides, or else the whole cell.
    Wall(Option<Vec<Direction>>),
    Start,
    Door {
        spends: bool,
    },
    /// These two are what a thing does, and go with the thing that it is.
    Key(String, u32),
    Link {
        map: Option<String>,
        at: Pos,
        is_forced: bool,
    },
}

/// Something that is taken to change nothing, and whose opposite cannot be tried.
#[derive(Clone)]
pub(in crate::read) struct Unmodelled {
    pub(in crate::read) about: About,
    /// What it is, as in `plugin`.
    pub(in crate::read) noun: &'static str,
    pub(in crate::read) at: Option<Pos>,
}
