//! What all plays together could reach, if no key were ever used up.
//!
//! Crates, pits and all that moves the player on are taken as floor, toggles and plates as keys, and exits and
//! portals as needing nothing. So no play reaches more. A portal leads into a door only once the flood has
//! come next to that door, unless something else can open it.
//!
//! The graph is flooded in rounds, with locked doors parked under their keys. When no round adds
//! anything, the flood goes on through the locked doors in the order in which it met them, so that
//! whatever it comes to, it comes to through the fewest.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::level::{ItemKind, KeyId, Level};
use crate::search::meter::{Exhausted, Meter};

use super::mechanics::doors::{self, Access};
use super::{DoorPath, DoorPaths, Game, Graph, KeysOnly, Link, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reachability {
    /// In this round.
    Reached(u32),
    Locked(DoorPath),
    /// Even with every door open.
    WalledIn,
}

pub(crate) struct Reach {
    pub(crate) nodes: Vec<Reachability>,
    pub(crate) items: Vec<Reachability>,
    /// By key, how many are held in the end.
    pub(crate) held: Vec<u64>,
    pub(crate) door_paths: DoorPaths<u32>,
    pub(crate) rounds: usize,
    /// By door, whether the flood has come next to it.
    is_beside: Vec<bool>,
    /// The cells of doors that the flood has met only at the far end of a portal.
    pub(crate) far_doors: Vec<FarDoor>,
}

#[derive(Clone, Copy)]
pub(crate) struct FarDoor {
    pub(crate) node: Node,
    pub(crate) door: u32,
}

/// What a flood has come to.
#[derive(Default)]
struct Found {
    keys: Vec<(KeyId, u64)>,
    /// The nodes and numbers of the locked doors.
    doors: Vec<(Node, u32)>,
}

impl Reach {
    pub(crate) fn new(
        level: &Level,
        graph: &Graph,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let mut reach = Self {
            nodes: vec![Reachability::WalledIn; graph.nodes()],
            items: vec![Reachability::WalledIn; level.items.len()],
            held: level.held.clone(),
            door_paths: DoorPaths::default(),
            rounds: 0,
            is_beside: vec![false; level.doors.len()],
            far_doors: Vec::new(),
        };
        // A crate may lie on a plate that the player never comes to.
        for item in level.items.iter().filter(|_| !level.crates.is_empty()) {
            if let ItemKind::Plate(key) = item.kind
                && level.cells(&item.cells).any(|at| !level.has_room_at(at))
            {
                reach.held[key as usize] += 1;
            }
        }
        // By key, the doors that wait for it, with the fewest that each needs on top.
        let mut parked = vec![BinaryHeap::<Reverse<(u64, Node)>>::new(); level.key_names.len()];
        let (mut wave, mut found, mut ever_parked) = (vec![graph.start], Found::default(), 0);
        while !wave.is_empty() {
            let (before, reachability) =
                (found.doors.len(), Reachability::Reached(reach.rounds as u32));
            reach.flood(level, graph, reachability, &mut wave, &mut found, meter)?;
            reach.rounds += 1;
            for &(node, door) in &found.doors[before..] {
                meter.poll()?;
                meter.expect_room(size_of::<(u64, Node)>() * ever_parked)?;
                for (key, needed) in doors::thresholds(level, &level.doors[door as usize]) {
                    parked[key as usize].push(Reverse((needed, node)));
                    ever_parked += 1;
                }
            }
            for &(key, amount) in &found.keys {
                reach.held[key as usize] += amount;
            }
            for (key, _) in found.keys.drain(..) {
                let (waiting, held) = (&mut parked[key as usize], reach.held[key as usize]);
                while let Some(&Reverse((_, node))) = waiting.peek().filter(|it| it.0.0 <= held) {
                    meter.poll()?;
                    waiting.pop();
                    wave.extend(reach.locked_door(level, graph, node).is_none().then_some(node));
                }
            }
            wave.retain(|&node| reach.nodes[node as usize] == Reachability::WalledIn);
        }
        drop(parked);
        reach.force_doors(level, graph, found, meter)?;
        Ok(reach)
    }

    /// Whether all plays together take enough prizes. It must be of the game's graph.
    pub(crate) fn meets_the_goal(&self, game: &Game<'_>) -> bool {
        let reached = (0..self.nodes.len() as Node)
            .filter(|&node| matches!(self.nodes[node as usize], Reachability::Reached(_)));
        let mut is_taken = vec![false; game.pickups];
        let prizes =
            reached.flat_map(|node| game.pickups_in(node)).filter(|&pickup| game.is_prize(pickup));
        prizes.filter(|&pickup| !std::mem::replace(&mut is_taken[pickup as usize], true)).count()
            >= game.prizes_needed
    }

    /// Gives `reachability` to all that can be walked to from `wave`.
    fn flood(
        &mut self,
        level: &Level,
        graph: &Graph,
        reachability: Reachability,
        wave: &mut Vec<Node>,
        Found { keys, doors: met }: &mut Found,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        while let Some(node) = wave.pop() {
            if self.nodes[node as usize] != Reachability::WalledIn {
                continue;
            }
            meter.poll()?;
            self.nodes[node as usize] = reachability;
            for &item in graph.items.of(node) {
                if self.items[item as usize] == Reachability::WalledIn {
                    self.items[item as usize] = reachability;
                    keys.extend(level.items[item as usize].kind.key_given());
                }
            }
            for &(next, link) in graph.links.of(node) {
                if let Some(door) = graph.door(next) {
                    meter.poll()?;
                    if link.portal().is_none() {
                        self.come_beside(level, graph, door, wave, met);
                    } else if graph.door(node) != Some(door) && !self.may_be_open(level, door) {
                        self.far_doors.push(FarDoor { node: next, door });
                        continue;
                    }
                }
                if matches!(link, Link::Barred(_))
                    || self.nodes[next as usize] != Reachability::WalledIn
                {
                    continue;
                }
                match self.locked_door(level, graph, next) {
                    Some(door) if graph.door(node) != Some(door) => met.push((next, door)),
                    _ => wave.push(next),
                }
            }
        }
        Ok(())
    }

    /// From here the door can be opened, so the portals into it may work.
    fn come_beside(
        &mut self,
        level: &Level,
        graph: &Graph,
        door: u32,
        wave: &mut Vec<Node>,
        met: &mut Vec<(Node, u32)>,
    ) {
        if std::mem::replace(&mut self.is_beside[door as usize], true) {
            return;
        }
        let ends: Vec<FarDoor> = self.far_doors.extract_if(.., |far| far.door == door).collect();
        for FarDoor { node, .. } in ends {
            match self.locked_door(level, graph, node) {
                Some(door) => met.push((node, door)),
                None => wave.push(node),
            }
        }
    }

    /// Whether the door may come to be open for a player who jumps to it.
    fn may_be_open(&self, level: &Level, number: u32) -> bool {
        let door = &level.doors[number as usize];
        self.is_beside[number as usize]
            || !door.is_opened_by_choice()
            || !door.switches.is_empty()
            || level.is_unknown(door)
    }

    fn force_doors(
        &mut self,
        level: &Level,
        graph: &Graph,
        mut found: Found,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let mut exists = vec![false; level.key_names.len()];
        level
            .items
            .iter()
            .filter_map(|item| item.kind.key_given())
            .for_each(|(key, _)| exists[key as usize] = true);
        let mut queue: VecDeque<_> = found.doors.drain(..).map(|door| (door, None)).collect();
        let mut wave = Vec::new();
        while let Some(((node, door), path)) = queue.pop_front() {
            if self.nodes[node as usize] != Reachability::WalledIn {
                continue;
            }
            meter.poll()?;
            let lacks = level.doors[door as usize]
                .need
                .map(|need| level.condition(need).lacks(&|key| self.held[key as usize]));
            let is_lacking = |key: &KeyId| {
                lacks.as_ref().is_none_or(|lacks| lacks.iter().any(|it| it.0 == *key))
            };
            let keys = || level.doors[door as usize].keys().filter(is_lacking);
            let Some(key) = keys().find(|&key| exists[key as usize]).or_else(|| keys().next())
            else {
                continue;
            };
            let path = self.door_paths.through(path, key, door);
            wave.push(node);
            self.flood(level, graph, Reachability::Locked(path), &mut wave, &mut found, meter)?;
            queue.extend(found.doors.drain(..).map(|door| (door, path)));
        }
        Ok(())
    }

    fn locked_door(&self, level: &Level, graph: &Graph, node: Node) -> Option<u32> {
        // No key is used up, so a door is as good as open once it can be unlocked.
        let keys = KeysOnly(|key| self.held[key as usize]);
        graph.door(node).filter(|&door| doors::access(level, door, &keys) == Access::Locked)
    }
}
