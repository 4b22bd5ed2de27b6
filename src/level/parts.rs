//! The things on a level.

use std::ops::Range;

use crate::grid::{Pos, Size};

/// A key's place in the level's list of names. A switch has a name there too.
pub(crate) type KeyId = u32;

/// The name of keys that were given none.
pub(crate) const UNNAMED_KEY: &str = "key";

/// The key of a door that looks locked, where nothing is known to open it.
pub(crate) const UNKNOWN_KEY: &str = "(unknown)";

/// Where the player starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Outside, free to come and go by any floor on the edge.
    #[default]
    Outside,
    /// On this cell. The map's edge is then solid.
    At(Pos),
}

/// Where a one-way passage leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "north is up")]
pub enum Direction {
    North,
    East,
    South,
    West,
}

/// A position in four bytes. Its order is reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u32);

impl Cell {
    /// `at` must be on a map.
    pub(crate) fn new(at: Pos) -> Self {
        Self((at.y as u32) << 16 | at.x as u32)
    }

    pub(crate) fn pos(self) -> Pos {
        Pos::new(self.0 as usize & 0xffff, self.0 as usize >> 16)
    }
}

/// Something that takes effect when the player steps on one of its cells.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) kind: ItemKind,
    pub(crate) at: Cell,
    pub(crate) cells: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ItemKind {
    /// A key, and how many of it.
    Key(KeyId, u32),
    Switch(KeyId),
    Treasure,
    Exit,
}

/// Opened by its lock or by any of its switches. With neither, it stands open.
#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub(crate) at: Cell,
    pub(crate) cells: Range<u32>,
    pub(crate) lock: Option<Keyhole>,
    pub(crate) switches: Box<[KeyId]>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyhole {
    pub(crate) key: KeyId,
    pub(crate) count: u32,
    pub(crate) spends: bool,
}

impl Door {
    pub(crate) fn is_shut(&self) -> bool {
        self.lock.is_some() || !self.switches.is_empty()
    }

    /// The keys and switches that have a say in it.
    pub(crate) fn keys(&self) -> impl Iterator<Item = KeyId> {
        self.lock.map(|lock| lock.key).into_iter().chain(self.switches.iter().copied())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) is_one_way: bool,
}

/// One of the editor's levels that make up a world.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub(crate) name: String,
    pub(crate) origin: Pos,
    pub(crate) size: Size,
}
