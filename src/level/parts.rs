//! The things on a level.

use std::ops::Range;

use crate::codes::Code;
use crate::grid::{Pos, Size, Step, Wrap};

use super::needs::ConditionId;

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

/// Where a one-way passage or a belt leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "north is up")]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub(crate) fn step(self) -> Step {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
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
    /// It takes effect only while this holds.
    pub(crate) need: Option<ConditionId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ItemKind {
    /// A key, and how many of it.
    Key(KeyId, u32),
    Switch(KeyId),
    Treasure,
    Exit,
    Toggle(KeyId),
    Plate(KeyId),
    /// Lies unseen with a key, and counts it under a name of its own map.
    Tally(KeyId, u32),
    /// The unseen ways into one map of a world.
    Arrival,
}

impl ItemKind {
    /// The name that it gives when it is taken, flipped or pressed, and how many.
    #[inline]
    pub(crate) fn key_given(self) -> Option<(KeyId, u64)> {
        match self {
            Self::Key(key, amount) | Self::Tally(key, amount) => Some((key, amount.into())),
            Self::Switch(key) | Self::Toggle(key) | Self::Plate(key) => Some((key, 1)),
            Self::Treasure | Self::Exit | Self::Arrival => None,
        }
    }

    /// Whether it can be turned off again, and so is never taken.
    #[inline]
    pub(crate) fn is_control(self) -> bool {
        matches!(self, Self::Toggle(_) | Self::Plate(_))
    }

    pub(crate) fn is_unseen(self) -> bool {
        matches!(self, Self::Tally(..) | Self::Arrival)
    }
}

/// Opened by its lock or its need, or by any of its switches. With none, it stands open.
#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub(crate) at: Cell,
    pub(crate) cells: Range<u32>,
    pub(crate) lock: Option<Keyhole>,
    pub(crate) switches: Box<[KeyId]>,
    /// Instead of a lock, where that cannot say it.
    pub(crate) need: Option<ConditionId>,
    /// The names in its need, and whether meeting that uses keys up.
    pub(crate) names: Box<[KeyId]>,
    pub(crate) spends: bool,
    /// Whether it is open just while its need holds.
    pub(crate) is_controlled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Keyhole {
    pub(crate) key: KeyId,
    pub(crate) count: u32,
    pub(crate) spends: bool,
}

impl Door {
    pub(crate) fn open(at: Cell, cells: Range<u32>) -> Self {
        let (switches, names) = Default::default();
        Self {
            at,
            cells,
            lock: None,
            switches,
            need: None,
            names,
            spends: false,
            is_controlled: false,
        }
    }

    pub(crate) fn is_shut(&self) -> bool {
        self.lock.is_some() || self.need.is_some() || !self.switches.is_empty()
    }

    /// Whether the player can unlock it, as they cannot one that only switches, toggles or plates work.
    pub(crate) fn is_opened_by_choice(&self) -> bool {
        self.lock.is_some() || self.need.is_some() && !self.is_controlled
    }

    /// The keys and switches that have a say in it.
    pub(crate) fn keys(&self) -> impl Iterator<Item = KeyId> {
        self.lock
            .map(|lock| lock.key)
            .into_iter()
            .chain(self.names.iter().chain(&self.switches).copied())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) is_one_way: bool,
    pub(crate) is_forced: bool,
    pub(crate) need: Option<ConditionId>,
}

/// What is wrong with the links of a world.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) code: Code,
    pub(crate) at: Pos,
    pub(crate) message: String,
}

/// One of the editor's levels that make up a world.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub(crate) name: String,
    pub(crate) origin: Pos,
    pub(crate) size: Size,
    /// What its own file says.
    pub(crate) wrap: Option<Wrap>,
}

/// Finds the area that a cell is in, without a look at each.
#[derive(Clone, Debug)]
pub(crate) struct AreaIndex {
    /// In order, each block of the map with each area that has a part of it.
    blocks: Vec<((usize, usize), usize)>,
}

impl AreaIndex {
    /// The side of a block.
    const SIDE: usize = 64;

    pub(super) fn new(areas: &[Area]) -> Self {
        let span =
            |first: usize, cells: usize| first / Self::SIDE..(first + cells).div_ceil(Self::SIDE);
        let mut blocks = Vec::new();
        for (number, Area { origin, size, .. }) in areas.iter().enumerate() {
            for y in span(origin.y, size.height) {
                blocks.extend(span(origin.x, size.width).map(|x| ((x, y), number)));
            }
        }
        blocks.sort_unstable();
        Self { blocks }
    }

    /// The numbers of the areas that may have the cell, in order.
    pub(super) fn near(&self, at: Pos) -> impl Iterator<Item = usize> {
        let own = (at.x / Self::SIDE, at.y / Self::SIDE);
        let rest = &self.blocks[self.blocks.partition_point(|&(block, _)| block < own)..];
        rest.iter().take_while(move |&&(block, _)| block == own).map(|&(_, area)| area)
    }
}

impl Area {
    /// The place of `at` in it, if it is there.
    pub(crate) fn within(&self, at: Pos) -> Option<Pos> {
        let within = Pos::new(at.x.checked_sub(self.origin.x)?, at.y.checked_sub(self.origin.y)?);
        self.size.contains(within).then_some(within)
    }
}
