//! The keys question, asked of a level.

use hashbrown::HashMap;

use crate::grid::Pos;
use crate::level::side::SideView;
use crate::level::{Builder, Goal, ItemKind, KeyId, Level, Lock};
use crate::play::side::{Course, Detail, Layout, Ledge};
use crate::play::{DoorPath, Graph, Node, Reach, Reachability};
use crate::search::meter::Meter;

use super::evidence::{History, SideRounds, Unlisted};
use super::map::sorted_names;
use super::{Answer, Cell, Evidence, Kind, Map, Missed, Round, Why};

impl Level {
    /// What can be reached and collected, and why the rest cannot, in time nearly proportional to
    /// the cells.
    ///
    /// Every key counts as reusable, and all plays are merged. If the level
    /// has irreversible steps, that is only an upper bound on what
    /// one play can do; [`check`](Self::check) applies the real rules. Seen from the side, the cells
    /// that are reached are those where the player can stand or hang.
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
        let (graph, ledges, first_doors) = match &self.side {
            Some(side) => lay_out_flights(self, side),
            None => {
                let graph = Meter::unlimited(|meter| Graph::new(self, std::iter::empty(), meter));
                (graph, Vec::new(), HashMap::new())
            }
        };
        let reach = Meter::unlimited(|meter| Reach::new(self, &graph, meter));
        let mut rounds = rounds(self, &graph, &reach);
        let (missed, paths) = missed(self, &reach);
        let history = if self.side.is_some() {
            let found = side_rounds(self, (&graph, &ledges), &reach, &mut rounds);
            History::Ledges(SideRounds { first_doors, ..found })
        } else {
            History::Nodes(graph.places, reach.nodes)
        };
        let answer = Answer {
            collected: rounds.iter().map(|round| round.treasure).sum(),
            total: self.items.iter().filter(|item| item.kind == ItemKind::Treasure).count(),
            reachable_cells: rounds.iter().map(|round| round.cells).sum(),
        };
        Evidence {
            answer,
            rounds,
            missed,
            unlisted: Some(Unlisted {
                paths,
                door_paths: reach.door_paths,
                names: self.key_names.clone(),
            }),
            history,
        }
    }
}

/// The graph of a level that is seen from the side, the ledges on which each node has the player at rest,
/// and the [first doors](Course::first_doors).
fn lay_out_flights(
    level: &Level,
    side: &SideView,
) -> (Graph, Vec<(Node, Ledge)>, HashMap<u32, u32>) {
    let (graph, layout, course) = Meter::unlimited(|meter| {
        let mut course =
            Course::new((level, side), &side.player, (Goal::Exit, Detail::Reach), meter)?;
        let layout = Layout::new(&mut course, side.player, meter)?;
        Ok((layout.game(&course, Goal::Exit, meter)?.graph, layout, course))
    });
    let mut ledges = Vec::new();
    for (stand, node) in layout.stands() {
        ledges.extend(course.ledges([stand]).into_iter().map(|ledge| (node, ledge)));
    }
    (graph, ledges, course.first_doors().clone())
}

/// Also gives each round the cells in which the player first rests then.
fn side_rounds(
    level: &Level,
    (graph, ledges): (&Graph, &[(Node, Ledge)]),
    reach: &Reach,
    rounds: &mut [Round],
) -> SideRounds {
    fn note(firsts: &mut HashMap<Pos, u32>, cells: impl Iterator<Item = Pos>, round: u32) {
        for at in cells {
            let first = firsts.entry(at).or_insert(round);
            *first = round.min(*first);
        }
    }
    let mut found = SideRounds::default();
    for &(node, ledge) in ledges {
        if let Reachability::Reached(round) = reach.nodes[node as usize] {
            found.ledges.push((round, ledge));
            note(&mut found.cells, ledge.cells(), round);
        }
    }
    let items = level.items.iter().map(|item| &item.cells).zip(&reach.items);
    let doors = reach.nodes.iter().zip(0..).filter_map(|(reachability, node)| {
        Some((&level.doors[graph.door(node)? as usize].cells, reachability))
    });
    for (cells, reachability) in items.chain(doors) {
        if let &Reachability::Reached(round) = reachability {
            note(&mut found.things, level.cells(cells), round);
        }
    }
    for round in rounds.iter_mut() {
        round.cells = 0;
    }
    for &round in found.cells.values() {
        rounds[round as usize].cells += 1;
    }
    found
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
