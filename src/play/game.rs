//! A level and a goal, in the terms that moves are made in.

use crate::grid::Pos;
use crate::level::{Item, ItemKind, KeyId, Level};

use super::mechanics::doors::Toll;
use super::mechanics::{doors, portals};
use super::terrain::{self, PIT, Terrain};
use super::{Goal, Graph, Link, Node};

/// An item's number, or past those the number of a stretch of floor, where floor is the goal.
pub(crate) type Token = u32;

const MOST_PAYMENTS: usize = 1 << 17;

pub(crate) struct Game<'a> {
    pub(crate) level: &'a Level,
    pub(crate) goal: Goal,
    pub(crate) graph: Graph,
    pub(crate) terrain: Terrain,
    /// Whether the level [has machinery](Level::has_machinery).
    pub(crate) has_machinery: bool,
    /// Whether it has too much ice, room for crates or ways to pay to be laid out. No move may then
    /// be made.
    pub(crate) is_too_large: bool,
    /// By door with a need that uses keys up, the ways to pay.
    payments: hashbrown::HashMap<u32, Vec<Vec<Toll>>>,
    /// Whether it matters where the player stands and what they have passed by. That is so with
    /// one-way passages or machinery, and where a key can be wasted on a door that a switch would have opened.
    pub(crate) needs_position: bool,
    /// By key, whether some door uses it up.
    pub(crate) is_spent: Vec<bool>,
    /// By key, whether holding it can change where a move ends. Empty without machinery.
    pub(crate) is_delicate: Vec<bool>,
    /// By node, its stretch of floor. Empty unless floor is the goal.
    stretches: Vec<Option<Token>>,
    pub(crate) tokens: usize,
    /// The tokens of the goal that make a win.
    pub(crate) prizes_needed: usize,
    /// Whether the level has nothing of the goal. It then needs a prize that no play gets.
    pub(crate) lacks_goal: bool,
    /// By door, whether the player keeps away from it. It is empty if they keep away from none.
    pub(crate) sealed: Vec<bool>,
}

impl<'a> Game<'a> {
    pub(crate) fn new(level: &'a Level, goal: Goal) -> Self {
        Self::with_nodes_at(level, goal, &[])
    }

    /// These cells are nodes of their own too.
    pub(crate) fn with_nodes_at(level: &'a Level, goal: Goal, apart: &[Pos]) -> Self {
        let mut is_spent = vec![false; level.key_names.len()];
        let has_machinery = level.has_machinery();
        let mut needs_position = level.has_one_ways() || has_machinery;
        let paying = level.doors.iter().zip(0..).filter(|(door, _)| door.spends);
        let ways: usize =
            paying.clone().filter_map(|(door, _)| Some(level.condition(door.need?).ways())).sum();
        let paying = paying.filter(|_| ways <= MOST_PAYMENTS);
        let payments: hashbrown::HashMap<_, _> = paying
            .filter_map(|(door, number)| {
                Some((number, doors::payments(level, level.condition(door.need?))))
            })
            .collect();
        payments
            .values()
            .flatten()
            .flatten()
            .for_each(|toll| is_spent[toll.key as usize] |= toll.paid > 0);
        let marked = if has_machinery { terrain::marked_cells(level) } else { Some(Vec::new()) };
        for (door, toll) in level.doors.iter().filter_map(|door| Some((door, doors::toll(door)?))) {
            is_spent[toll.key as usize] |= toll.paid > 0;
            needs_position |= toll.paid > 0 && !door.switches.is_empty();
        }
        // A player can be forced over an item, so each that matters must split its region.
        let splits = |item: &&Item| {
            needs_position
                && (level.is_prize(item, goal)
                    || matches!(
                        item.kind,
                        ItemKind::Key(..) | ItemKind::Switch(_) | ItemKind::Tally(..)
                    ))
        };
        let graph = Graph::new(
            level,
            level
                .items
                .iter()
                .filter(splits)
                .flat_map(|item| level.cells(&item.cells))
                .chain(marked.iter().flatten().map(|it| it.0))
                .chain(apart.iter().copied()),
        );
        let mut game = Self {
            level,
            goal,
            terrain: marked
                .as_ref()
                .filter(|_| has_machinery)
                .map(|cells| Terrain::new(level, &graph, cells))
                .unwrap_or_default(),
            has_machinery,
            is_too_large: marked.is_none() || ways > MOST_PAYMENTS,
            payments,
            graph,
            needs_position,
            is_spent,
            is_delicate: Vec::new(),
            stretches: Vec::new(),
            tokens: level.items.len(),
            prizes_needed: 1,
            lacks_goal: false,
            sealed: Vec::new(),
        };
        if has_machinery {
            game.find_delicate_keys();
        }
        if goal == Goal::Floor {
            game.number_stretches();
        }
        let prizes = (0..game.tokens as Token).filter(|&token| game.is_prize(token)).count();
        let is_plate = |item: &Item| matches!(item.kind, ItemKind::Plate(_));
        let has_goal = prizes > 0 || goal == Goal::Plates && level.items.iter().any(is_plate);
        game.lacks_goal = !has_goal;
        game.prizes_needed = if goal == Goal::Exit || game.lacks_goal { 1 } else { prizes };
        game
    }

    fn find_delicate_keys(&mut self) {
        let level = self.level;
        let forced = level.portals.iter().filter(|it| it.is_forced).filter_map(|it| it.need);
        let exits = level.items.iter().filter(|_| !level.ice.is_empty()).filter_map(|it| it.need);
        let mut keys: Vec<KeyId> = forced
            .chain(exits)
            .flat_map(|it| level.condition(it).leaves())
            .map(|it| it.0)
            .collect();
        for door in self.brakes().map(|door| &level.doors[door as usize]) {
            keys.extend(door.switches.iter().chain(door.names.iter().filter(|_| door.is_live)));
        }
        self.is_delicate = vec![false; level.key_names.len()];
        keys.into_iter().for_each(|key| self.is_delicate[key as usize] = true);
        level.mark_prerequisites(&mut self.is_delicate);
    }

    /// The doors that, while they are shut, stop a slide or a portal.
    pub(crate) fn brakes(&self) -> impl Iterator<Item = u32> {
        let nodes = (0..if self.has_machinery { self.graph.nodes() as Node } else { 0 })
            .filter(|&node| self.terrain.has(node, terrain::ICE | terrain::FORCED_PORTAL));
        let links =
            nodes.flat_map(|node| self.graph.links.of(node).iter().map(move |it| (node, it)));
        let moving_on = links.filter(|&(node, (_, link))| {
            self.terrain.has(
                node,
                if matches!(link, Link::Step(_)) { terrain::ICE } else { terrain::FORCED_PORTAL },
            )
        });
        let far_doors =
            if self.has_machinery { portals::far_doors(self.level) } else { Vec::new() };
        moving_on.filter_map(|(_, &(next, _))| self.graph.door(next)).chain(far_doors)
    }

    fn number_stretches(&mut self) {
        let graph = &self.graph;
        let is_floor = |node| {
            graph.cells(node) > 0
                && graph.door(node).is_none()
                && graph.one_way(node).is_none()
                && !self.terrain.has(node, PIT | terrain::ICE | terrain::FORCED_PORTAL)
                && self.terrain.crates.binary_search(&node).is_err()
        };
        self.stretches = vec![None; graph.nodes()];
        let mut stack = Vec::new();
        for first in (0..graph.nodes() as Node).filter(|&node| is_floor(node)) {
            stack.extend(self.stretches[first as usize].is_none().then_some(first));
            self.tokens += stack.len();
            while let Some(node) = stack.pop() {
                self.stretches[node as usize] = Some(self.tokens as Token - 1);
                let steps = graph
                    .links
                    .of(node)
                    .iter()
                    .filter(|&&(_, link)| matches!(link, Link::Step(_)))
                    .map(|&(next, _)| next);
                stack.extend(
                    steps.filter(|&next| is_floor(next) && self.stretches[next as usize].is_none()),
                );
            }
        }
    }

    /// What entering `node` picks up.
    #[inline]
    pub(crate) fn tokens_in(&self, node: Node) -> impl Iterator<Item = Token> {
        self.graph.items.of(node).iter().copied().chain(self.stretch(node))
    }

    #[inline]
    pub(crate) fn stretch(&self, node: Node) -> Option<Token> {
        *self.stretches.get(node as usize)?
    }

    #[inline]
    pub(crate) fn is_prize(&self, token: Token) -> bool {
        self.level.items.get(token as usize).is_none_or(|item| self.level.is_prize(item, self.goal))
    }

    #[inline]
    pub(crate) fn gift(&self, token: Token) -> Option<(KeyId, u64)> {
        self.level.items.get(token as usize).filter(|item| !item.kind.is_live())?.kind.gift()
    }

    /// The ways to pay for a door with a need that uses keys up.
    pub(crate) fn payments(&self, door: u32) -> Option<&[Vec<Toll>]> {
        self.level.doors[door as usize]
            .spends
            .then(|| self.payments.get(&door).map_or(&[][..], Vec::as_slice))
    }

    /// What opening the door in this way takes. Of a need that uses nothing up, only the essentials.
    pub(crate) fn tolls(&self, number: u32, way: u32) -> impl Iterator<Item = Toll> {
        let (door, ways) = (&self.level.doors[number as usize], self.payments(number));
        let essentials = door
            .need
            .filter(|_| ways.is_none())
            .map(|need| self.level.condition(need).essentials());
        let essentials =
            essentials.into_iter().flatten().map(|(key, needed)| Toll { key, needed, paid: 0 });
        doors::toll(door)
            .into_iter()
            .chain(ways.into_iter().flat_map(move |ways| &ways[way as usize]).copied())
            .chain(essentials)
    }

    #[inline]
    pub(crate) fn is_sealed(&self, door: u32) -> bool {
        self.sealed.get(door as usize).is_some_and(|&is_sealed| is_sealed)
    }

    /// Whether it can matter when the door is opened, because its key may be gone later.
    pub(crate) fn is_choice(&self, door: u32) -> bool {
        doors::toll(&self.level.doors[door as usize])
            .is_some_and(|it| self.is_spent[it.key as usize])
    }
}
