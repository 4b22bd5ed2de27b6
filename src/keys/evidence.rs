//! The flood again, in rounds, keeping what it sees.

use std::borrow::Cow;

use hashbrown::HashMap;

use crate::grid::Pos;
use crate::play::side::Ledge;
use crate::play::{DoorPath, DoorPaths, Places, Reachability};

use super::flood::Flood;
use super::map::sorted_names;
use super::missed::{self, Missed};
use super::{Answer, Map};

use crate::grid::tile::{Patch, Tiling};

/// An answer, and why it is so.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evidence {
    /// The totals.
    pub answer: Answer,
    /// Round 0 is all that can be reached with the keys held at the start. Each later round is what
    /// the keys found so far add, and reaches at least one new cell.
    pub rounds: Vec<Round>,
    /// Every key and treasure that is never reached, in reading order.
    pub missed: Vec<Missed>,
    pub(super) history: History,
    pub(super) unlisted: Option<Unlisted>,
}

/// What the missed things need, where their own lists are left empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Unlisted {
    pub(super) paths: Vec<DoorPath>,
    pub(super) door_paths: DoorPaths<u32>,
    pub(super) names: Vec<String>,
}

/// What one round adds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// The keys found in this round that were not held before, sorted.
    pub keys: Vec<String>,
    /// The treasure collected in this round.
    pub treasure: usize,
    /// The cells first reached in this round.
    pub cells: usize,
    /// The names of the doors passed in this round, sorted.
    pub doors: Vec<String>,
}

impl Evidence {
    /// The keys that the missed thing of this number needs.
    pub(crate) fn needs(&self, missed: usize) -> Cow<'_, [String]> {
        match &self.unlisted {
            Some(Unlisted { paths, door_paths, names }) => {
                sorted_names(names, door_paths.keys(paths[missed])).into()
            }
            None => self.missed[missed].needs.as_slice().into(),
        }
    }

    /// Missed things with the same way have the same needs.
    pub(crate) fn door_path_to(&self, missed: usize) -> Option<DoorPath> {
        self.unlisted.as_ref().map(|it| it.paths[missed])
    }

    /// Seen from the side, where the player can stand or hang, with a round in which they do.
    pub(crate) fn ledges(&self) -> &[(u32, Ledge)] {
        if let History::Ledges(rounds) = &self.history { &rounds.ledges } else { &[] }
    }

    /// Seen from the side, like doors that touch open as one, and the first stands for all.
    pub(crate) fn first_door(&self, door: u32) -> u32 {
        let History::Ledges(rounds) = &self.history else { return door };
        rounds.first_doors.get(&door).copied().unwrap_or(door)
    }

    /// The round in which the player gets to the item or door on this cell.
    pub(crate) fn round_of_thing(&self, at: Pos) -> Option<usize> {
        match &self.history {
            History::Ledges(rounds) => rounds.things.get(&at).map(|&round| round as usize),
            _ => self.round_at(at),
        }
    }

    /// The round in which `at` is first reached, or `None` if it never is.
    pub fn round_at(&self, at: Pos) -> Option<usize> {
        match &self.history {
            History::Tiles(tiles) => tiles.round_at(at),
            History::Ledges(rounds) => rounds.cells.get(&at).map(|&round| round as usize),
            History::Nodes(places, reachabilities) => {
                match reachabilities[places.node_at(at)? as usize] {
                    Reachability::Reached(round) => Some(round as usize),
                    _ => None,
                }
            }
        }
    }
}

impl Map {
    /// Solves the map and says why. This takes a few times as long as [`solve`](Self::solve).
    ///
    /// ```
    /// use gridkeep::keys::{Map, Why};
    ///
    /// let map: Map = "1\n3 7\n*******\naA$B$**\n*******\n0".parse()?;
    /// let evidence = map.explain();
    /// assert_eq!(evidence.rounds[0].keys, ["a"]);
    /// assert_eq!(evidence.rounds[1].treasure, 1);
    /// assert_eq!(evidence.missed[0].why, Why::Locked);
    /// assert_eq!(evidence.missed[0].needs, ["b"]);
    /// # Ok::<(), gridkeep::report::Failure>(())
    /// ```
    pub fn explain(&self) -> Evidence {
        let mut flood = Flood::from_outside(self);
        let (mut rounds, mut reached) = (Vec::new(), Vec::new());
        loop {
            let (mut round, mut doors, mut keys) = (Round::default(), Vec::new(), Vec::new());
            flood.run_without_new_keys(|patch| {
                round.cells += patch.cells.count_ones() as usize;
                round.treasure += (patch.cells & self.treasure[patch.tile]).count_ones() as usize;
                doors.extend(
                    patch
                        .within(self.locks(patch.tile).doors)
                        .bits()
                        .map(|bit| self.tag(patch.tile, bit)),
                );
                reached.push((patch, rounds.len()));
            });
            if round.cells == 0 && !rounds.is_empty() {
                break;
            }
            flood.take_found_keys(|key| keys.push(key));
            rounds.push(Round {
                keys: sorted_names(&self.names, keys),
                doors: sorted_names(&self.names, doors),
                ..round
            });
        }
        let answer = flood.answer();
        Evidence {
            answer,
            rounds,
            missed: missed::find(self, flood),
            unlisted: None,
            history: History::Tiles(TileRounds::new(self.tiling, reached)),
        }
    }
}

/// Which round reached which cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum History {
    Tiles(TileRounds),
    Nodes(Places, Vec<Reachability>),
    Ledges(SideRounds),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct SideRounds {
    pub(super) ledges: Vec<(u32, Ledge)>,
    /// Those in which the player rests.
    pub(super) cells: HashMap<Pos, u32>,
    /// The cells of the items and doors that they get to, perhaps in flight.
    pub(super) things: HashMap<Pos, u32>,
    pub(super) first_doors: HashMap<u32, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TileRounds {
    tiling: Tiling,
    /// In order of tile.
    reached: Vec<(Patch, usize)>,
    /// Where each tile's part of `reached` starts.
    starts: Vec<usize>,
}

impl TileRounds {
    fn new(tiling: Tiling, mut reached: Vec<(Patch, usize)>) -> Self {
        reached.sort_unstable_by_key(|&(patch, round)| (patch.tile, round));
        reached.dedup_by(|(patch, round), (kept, kept_round)| {
            let is_same = (patch.tile, round) == (kept.tile, kept_round);
            kept.cells |= if is_same { patch.cells } else { 0 };
            is_same
        });
        let starts = (0..=tiling.tiles())
            .map(|tile| reached.partition_point(|(patch, _)| patch.tile < tile));
        Self { tiling, starts: starts.collect(), reached }
    }

    fn round_at(&self, at: Pos) -> Option<usize> {
        let (tile, bit) = self.tiling.size.contains(at).then(|| self.tiling.locate(at))?;
        let of_tile = &self.reached[self.starts[tile]..self.starts[tile + 1]];
        of_tile.iter().find(|(patch, _)| patch.cells >> bit & 1 == 1).map(|&(_, round)| round)
    }
}
