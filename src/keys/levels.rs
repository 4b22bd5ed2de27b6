//! The keys question, asked of a level.

use crate::level::{Builder, ItemKind, KeyId, Level, Lock};
use crate::play::{DoorPath, Graph, Node, Reach, Reachability};

use super::evidence::{History, Unlisted};
use super::map::sorted_names;
use super::{Answer, Cell, Evidence, Kind, Map, Missed, Round, Why};

impl Level {
    /// What can be reached and collected, and why the rest cannot, in time nearly proportional to
    /// the cells.
    ///
    /// Every key counts as reusable, and all plays are merged. If the level
    /// has irreversible steps, that is only an upper bound on what
    /// one play can do; [`check`](Self::check) applies the real rules.
    ///
    /// Each missed thing lists the keys that it needs, so many keys in a row make a large result.
    pub fn keys(&self) -> Evidence {
        let mut evidence = self.keys_in_brief();
        let needs: Vec<_> =
            (0..evidence.missed.len()).map(|it| evidence.needs(it).into_owned()).collect();
        evidence.missed.iter_mut().zip(needs).for_each(|(missed, needs)| missed.needs = needs);
        Evidence { unlisted: None, ..evidence }
    }

    /// The same, where [`Evidence::needs`] works out what a missed thing needs when it is asked.
    pub(crate) fn keys_in_brief(&self) -> Evidence {
        let graph = Graph::new(self, std::iter::empty());
        let reach = Reach::new(self, &graph);
        let rounds = rounds(self, &graph, &reach);
        let answer = Answer {
            collected: rounds.iter().map(|round| round.treasure).sum(),
            total: self.items.iter().filter(|item| item.kind == ItemKind::Treasure).count(),
            reachable_cells: rounds.iter().map(|round| round.cells).sum(),
        };
        let (missed, paths) = missed(self, &reach);
        Evidence {
            answer,
            rounds,
            missed,
            unlisted: Some(Unlisted {
                paths,
                door_paths: reach.door_paths,
                names: self.key_names.clone(),
            }),
            history: History::ByNode(graph.places, reach.nodes),
        }
    }
}

fn rounds(level: &Level, graph: &Graph, reach: &Reach) -> Vec<Round> {
    let mut rounds = vec![Round::default(); reach.rounds];
    let mut doors: Vec<Vec<KeyId>> = vec![Vec::new(); reach.rounds];
    let mut keys = doors.clone();
    for (reachability, node) in reach.nodes.iter().zip(0 as Node..) {
        if let &Reachability::Reached(round) = reachability {
            rounds[round as usize].cells += graph.cells(node);
            let mut openers =
                graph.door(node).into_iter().flat_map(|door| level.doors[door as usize].keys());
            doors[round as usize].extend(openers.find(|&key| reach.held[key as usize] > 0));
        }
    }
    let mut first_found = vec![u32::MAX; level.key_names.len()];
    for (item, reachability) in level.items.iter().zip(&reach.items) {
        let &Reachability::Reached(round) = reachability else { continue };
        rounds[round as usize].treasure += usize::from(item.kind == ItemKind::Treasure);
        if let Some((key, _)) = item
            .kind
            .key_given()
            .filter(|&(key, _)| level.held[key as usize] == 0 && !item.kind.is_unseen())
        {
            first_found[key as usize] = round.min(first_found[key as usize]);
        }
    }
    for (&round, key) in first_found.iter().zip(0..).filter(|&(&round, _)| round != u32::MAX) {
        keys[round as usize].push(key);
    }
    for ((round, keys), doors) in rounds.iter_mut().zip(keys).zip(doors) {
        round.keys = sorted_names(&level.key_names, keys);
        round.doors = sorted_names(&level.key_names, doors);
    }
    rounds
}

fn missed(level: &Level, reach: &Reach) -> (Vec<Missed>, Vec<DoorPath>) {
    let things = level.items.iter().zip(&reach.items).filter(|(item, _)| {
        !matches!(item.kind, ItemKind::Exit | ItemKind::Plate(_)) && !item.kind.is_unseen()
    });
    let missed = things.filter_map(|(item, reachability)| {
        let (why, path) = match *reachability {
            Reachability::Reached(_) => return None,
            Reachability::Locked(path) => (Why::Locked, path),
            Reachability::WalledIn => (Why::WalledIn, None),
        };
        let name = item.kind.key_given().map(|(key, _)| level.key_name(key).to_owned());
        let kind = if name.is_some() { Kind::Key } else { Kind::Treasure };
        Some((Missed { kind, name, at: item.at.pos(), why, needs: Vec::new() }, path))
    });
    missed.collect()
}

/// The same map as a level, with the player outside.
impl From<&Map> for Level {
    fn from(map: &Map) -> Self {
        let build = || {
            let mut level =
                Builder::new(map.width(), map.height(), |at| map.cell(at) != Some(Cell::Wall))?;
            for at in map.tiling.size.positions() {
                match map.cell(at) {
                    Some(Cell::Treasure) => _ = level.treasure([at]),
                    Some(Cell::Key(name)) => _ = level.key(name, [at]),
                    Some(Cell::Door(name)) => _ = level.door(Some(Lock::new(name)), [at]),
                    _ => {}
                }
            }
            map.held().iter().for_each(|key| _ = level.holding(key));
            level.build()
        };
        build().expect("a map has one thing to a cell, and all of them on it")
    }
}
