//! Why each thing that was not reached was not.
//!
//! The finished flood goes on through the locked doors, one at a time and in the order in which it
//! meets them. That is a breadth-first search with doors for steps, so whatever it reaches, it
//! reaches through the fewest locked doors. What it never reaches is walled in.

use std::collections::VecDeque;

use crate::grid::Pos;
use crate::play::DoorPaths;

use super::flood::Flood;
use super::map::{Map, sorted_names};
use crate::grid::tile::Patch;

/// A key or treasure that is never reached.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Missed {
    /// What it is.
    pub(crate) kind: Kind,
    /// A key's name.
    pub name: Option<String>,
    /// Where it lies.
    pub at: Pos,
    /// What keeps the player from it.
    pub why: Why,
    /// The missing keys on a path through the fewest locked doors, sorted. Empty if walled in.
    pub needs: Vec<String>,
}

/// The things that can be picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub(crate) enum Kind {
    /// A key.
    Key,
    /// A treasure.
    Treasure,
}

/// The reasons for which a thing is missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Why {
    /// It could not be reached even with every door open.
    WalledIn,
    /// Every path to it has a door whose key is never held.
    Locked,
}

pub(super) fn find(map: &Map, mut flood: Flood<'_>) -> Vec<Missed> {
    let mut missed = Vec::new();
    let mut door_paths = DoorPaths::default();
    let mut doors: VecDeque<_> = flood.locked_doors().map(|door| (door, None)).collect();
    while let Some((door, path)) = doors.pop_front() {
        let path = door_paths.through(path, door.needs, ());
        let next_doors = flood.force(door, |patch| {
            missed.extend(things(map, patch).map(|thing| Missed {
                why: Why::Locked,
                needs: sorted_names(&map.names, door_paths.keys(path)),
                ..thing
            }));
        });
        doors.extend(next_doors.map(|door| (door, path)));
    }
    for (tile, &cells) in flood.unseen().iter().enumerate() {
        missed.extend(things(map, Patch { tile, cells }));
    }
    missed.sort_unstable_by_key(|thing| (thing.at.y, thing.at.x));
    missed
}

/// The keys and treasure in a patch, as walled in.
fn things(map: &Map, patch: Patch) -> impl Iterator<Item = Missed> {
    let (tile, keys) = (patch.tile, map.locks(patch.tile).keys);
    patch.within(keys | map.treasure[tile]).bits().map(move |bit| {
        let name =
            (keys >> bit & 1 == 1).then(|| map.names[map.tag(tile, bit) as usize].to_string());
        let kind = if name.is_some() { Kind::Key } else { Kind::Treasure };
        Missed {
            kind,
            name,
            at: map.tiling.position(tile, bit),
            why: Why::WalledIn,
            needs: Vec::new(),
        }
    })
}
