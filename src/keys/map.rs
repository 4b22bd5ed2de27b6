use std::borrow::Cow;
use std::collections::HashMap;

use crate::grid::{MapError, Pos, Size};
use crate::level::KeyId;

use crate::grid::tile::Tiling;

/// What stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// Cannot be entered.
    Wall,
    /// Empty.
    Floor,
    /// Floor with a treasure on it.
    Treasure,
    /// Floor with the key of this name on it.
    Key(&'a str),
    /// Can be entered with the key of this name.
    Door(&'a str),
}

/// A map of walls, treasure, and any number of named keys and doors.
///
/// It takes from a third to just over half of a byte a cell, and four bytes for each key and door.
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) tiling: Tiling,
    /// By tile, every cell that is not a wall.
    pub(super) floor: Vec<u64>,
    pub(super) treasure: Vec<u64>,
    /// By tile, its place in `locks`. Most tiles have none, and share the first.
    lock_places: Vec<u32>,
    locks: Vec<Locks>,
    /// For each key and door, in order of tile and bit, the key that it is or needs.
    tags: Vec<KeyId>,
    pub(super) names: Vec<Cow<'static, str>>,
    pub(super) held: Vec<KeyId>,
}

/// The keys and doors of one tile.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
pub(super) struct Locks {
    pub(super) keys: u64,
    pub(super) doors: u64,
    /// Where the tile's entries in [`Map::tags`] start.
    first_tag: u32,
}

/// A key or a door, before its tile is complete.
struct Tagged {
    tile: usize,
    bit: u8,
    is_key: bool,
    id: KeyId,
}

impl Map {
    /// Builds a map by asking for each cell, in reading order.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::MAX_SIDE).
    pub(crate) fn from_fn<'a>(
        width: usize,
        height: usize,
        mut cell_at: impl FnMut(Pos) -> Cell<'a>,
    ) -> Result<Self, MapError> {
        let tiling = Tiling::new(Size::new(width, height)?);
        let mut map = Self::without_tiles(tiling);
        map.push_solid_tiles(tiling.tiles());
        let mut ids = HashMap::new();
        let mut tagged = Vec::new();
        for at in tiling.size.positions() {
            let (tile, bit) = tiling.locate(at);
            let cell = cell_at(at);
            map.floor[tile] |= u64::from(cell != Cell::Wall) << bit;
            map.treasure[tile] |= u64::from(cell == Cell::Treasure) << bit;
            if let Cell::Key(name) | Cell::Door(name) = cell {
                let id = *ids.entry(name).or_insert_with(|| {
                    map.names.push(name.to_owned().into());
                    map.names.len() as KeyId - 1
                });
                tagged.push(Tagged {
                    tile,
                    bit: bit as u8,
                    is_key: matches!(cell, Cell::Key(_)),
                    id,
                });
            }
        }
        // Within a tile, reading order is the order of the bits, and this sort keeps it.
        tagged.sort_by_key(|it| it.tile);
        for things in tagged.chunk_by(|a, b| a.tile == b.tile) {
            let cells = |are_keys| {
                things.iter().filter(|it| it.is_key == are_keys).map(|it| 1_u64 << it.bit).sum()
            };
            map.add_locks(things[0].tile, cells(true), cells(false), things.iter().map(|it| it.id));
        }
        Ok(map)
    }

    /// The same map, with the player holding these keys too at the start. A name that nothing on the
    /// map has makes no difference, and is not kept.
    #[must_use]
    pub(crate) fn holding<N: AsRef<str>>(mut self, keys: impl IntoIterator<Item = N>) -> Self {
        let ids: HashMap<&str, KeyId> = self.names.iter().map(AsRef::as_ref).zip(0..).collect();
        self.held.extend(keys.into_iter().filter_map(|name| ids.get(name.as_ref())));
        self
    }

    /// The keys held at the start, sorted.
    pub(crate) fn held(&self) -> Vec<String> {
        sorted_names(&self.names, self.held.clone())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.tiling.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.tiling.size.height
    }

    /// What stands at `at`, or `None` outside the map.
    pub(crate) fn cell(&self, at: Pos) -> Option<Cell<'_>> {
        if !self.tiling.size.contains(at) {
            return None;
        }
        let (tile, bit) = self.tiling.locate(at);
        let has = |cells: u64| cells >> bit & 1 == 1;
        let name = || self.names[self.tag(tile, bit) as usize].as_ref();
        let Locks { keys, doors, .. } = self.locks(tile);
        Some(match () {
            _ if has(keys) => Cell::Key(name()),
            _ if has(doors) => Cell::Door(name()),
            _ if has(self.treasure[tile]) => Cell::Treasure,
            _ if has(self.floor[tile]) => Cell::Floor,
            _ => Cell::Wall,
        })
    }

    #[inline(always)]
    pub(super) fn locks(&self, tile: usize) -> Locks {
        self.locks[self.lock_places[tile] as usize]
    }

    /// Gives a tile its keys and doors, and their `tags` in the order of the bits.
    #[inline(always)]
    pub(super) fn add_locks(
        &mut self,
        tile: usize,
        keys: u64,
        doors: u64,
        tags: impl Iterator<Item = KeyId>,
    ) {
        self.lock_places[tile] = self.locks.len() as u32;
        self.locks.push(Locks { keys, doors, first_tag: self.tags.len() as u32 });
        for tag in tags {
            self.tags.push(tag);
        }
    }

    /// The key that the cell is or needs. It must be a key or a door.
    #[inline(always)]
    pub(super) fn tag(&self, tile: usize, bit: usize) -> KeyId {
        let Locks { keys, doors, first_tag } = self.locks(tile);
        let earlier = (keys | doors) & ((1 << bit) - 1);
        self.tags[(first_tag + earlier.count_ones()) as usize]
    }

    pub(super) fn without_tiles(tiling: Tiling) -> Self {
        Self {
            tiling,
            floor: Vec::new(),
            treasure: Vec::new(),
            lock_places: Vec::new(),
            locks: vec![Locks::default()],
            tags: Vec::new(),
            names: Vec::new(),
            held: Vec::new(),
        }
    }

    pub(super) fn push_solid_tiles(&mut self, count: usize) {
        let tiles = self.floor.len() + count;
        self.floor.resize(tiles, 0);
        self.treasure.resize(tiles, 0);
        self.lock_places.resize(tiles, 0);
    }
}

/// The names of these keys, each once.
pub(super) fn sorted_names(names: &[impl AsRef<str>], mut keys: Vec<KeyId>) -> Vec<String> {
    keys.sort_unstable();
    keys.dedup();
    let mut names: Vec<String> =
        keys.iter().map(|&key| names[key as usize].as_ref().into()).collect();
    names.sort_unstable();
    names
}
