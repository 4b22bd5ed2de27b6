//! A level and a goal, in the terms that moves are made in.

use crate::grid::Pos;
use crate::level::{Item, ItemKind, KeyId, Level};
use crate::search::meter::{Exhausted, Meter};

use super::mechanics::doors::Price;
use super::mechanics::{doors, portals};
use super::motion::octile::Diagonals;
use super::terrain::{self, RuleCell, Terrain};
use super::{Goal, Graph, Link, Mechanic, Mechanics, Node, Property};

/// An item's number, or past those the number of a region of floor, where floor is the goal.
pub(crate) type Pickup = u32;

const MOST_PAYMENTS: usize = 1 << 17;

pub(crate) struct Game<'a> {
    pub(crate) level: &'a Level,
    pub(crate) goal: Goal,
    pub(crate) graph: Graph,
    pub(crate) terrain: Terrain,
    pub(crate) mechanics: Mechanics,
    /// Whether it has too many cells with rules, or ways to pay, to be laid out. No move may then be made.
    pub(crate) is_too_large: bool,
    /// By door with a need that uses keys up, the ways to pay.
    payments: hashbrown::HashMap<u32, Vec<Vec<Price>>>,
    /// By key, whether some door uses it up.
    pub(crate) is_spent: Vec<bool>,
    /// By key, whether holding it can change where a move ends. Empty in a lock-and-key graph.
    pub(crate) affects_moves: Vec<bool>,
    /// By node, its region of floor. Empty unless floor is the goal.
    floor_regions: Vec<Option<Pickup>>,
    pub(crate) pickups: usize,
    /// The pickups of the goal that make a win.
    pub(crate) prizes_needed: usize,
    /// Whether the level has nothing of the goal. It then needs a prize that no play gets.
    pub(crate) lacks_goal: bool,
    /// By door, whether the player keeps away from it. It is empty if they keep away from none.
    pub(crate) avoided: Vec<bool>,
}

impl<'a> Game<'a> {
    pub(crate) fn new(
        level: &'a Level,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        Self::with_nodes_at(level, goal, &[], meter)
    }

    /// These cells are nodes of their own too.
    pub(crate) fn with_nodes_at(
        level: &'a Level,
        goal: Goal,
        apart: &[Pos],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        Self::lay_out(level, goal, level.mechanics(), apart, meter)
    }

    /// The game of a simpler level. It counts as having all the mechanics of this, so its orders list the same steps.
    pub(crate) fn simplified<'s>(
        &self,
        level: &'s Level,
        meter: &mut Meter<'_>,
    ) -> Result<Game<'s>, Exhausted> {
        Game::lay_out(level, self.goal, self.mechanics, &[], meter)
    }

    fn lay_out(
        level: &'a Level,
        goal: Goal,
        mechanics: Mechanics,
        apart: &[Pos],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let is_lock_and_key = mechanics.are(Property::LockAndKey);
        let marked = if is_lock_and_key {
            Some(Vec::new())
        } else {
            terrain::rule_cells(level, meter.bytes_left)
        };
        // A player can be forced over an item, so each that matters must split its region.
        let splits = |item: &&Item| {
            !mechanics.are(Property::PositionFree)
                && (level.is_prize(item, goal)
                    || matches!(
                        item.kind,
                        ItemKind::Key(..) | ItemKind::Switch(_) | ItemKind::Tally(..)
                    ))
        };
        let split = level.items.iter().filter(splits).flat_map(|item| level.cells(&item.cells));
        let mut diagonals = Vec::new();
        if level.is_octile {
            diagonals = Diagonals::new(level).between(&Vec::from_iter(split.clone()));
        }
        let mut graph = Graph::new(
            level,
            split
                .chain(diagonals.iter().map(|&(at, _)| at))
                .chain(marked.iter().flatten().map(|(cell, _)| cell.pos()))
                .chain(apart.iter().copied()),
            meter,
        )?;
        if !diagonals.is_empty() {
            graph.set_diagonals(level, diagonals.into_iter());
        }
        let acting = marked.map(|cells| {
            let on_node =
                |(cell, mechanic): RuleCell| Some((graph.places.node_at(cell.pos())?, mechanic?));
            Vec::from_iter(cells.into_iter().filter_map(on_node))
        });
        meter.tick(graph.table_bytes(16, 4))?;
        Ok(Self::on(level, goal, mechanics, graph, acting.as_deref()))
    }

    /// `acting` has the nodes that mechanics act on, unless there are too many.
    pub(super) fn on(
        level: &'a Level,
        goal: Goal,
        mechanics: Mechanics,
        graph: Graph,
        acting: Option<&[(Node, Mechanic)]>,
    ) -> Self {
        let mut is_spent = vec![false; level.key_names.len()];
        let is_lock_and_key = mechanics.are(Property::LockAndKey);
        let paying = level.doors.iter().zip(0..).filter(|(door, _)| door.spends);
        let ways: usize =
            paying.clone().filter_map(|(door, _)| Some(level.condition(door.need?).ways())).sum();
        let mut payments = hashbrown::HashMap::new();
        if ways <= MOST_PAYMENTS {
            for (door, number) in paying {
                if let Some(need) = door.need {
                    payments.insert(number, doors::payments(level, level.condition(need)));
                }
            }
        }
        let of_locks = level.doors.iter().filter_map(doors::price);
        for price in payments.values().flatten().flatten().copied().chain(of_locks) {
            is_spent[price.key as usize] |= price.paid > 0;
        }
        let mut game = Self {
            level,
            goal,
            terrain: match acting {
                Some(marks) if !is_lock_and_key => Terrain::new(level, &graph, marks),
                _ => Terrain::default(),
            },
            mechanics,
            is_too_large: acting.is_none() || ways > MOST_PAYMENTS,
            payments,
            graph,
            is_spent,
            affects_moves: Vec::new(),
            floor_regions: Vec::new(),
            pickups: level.items.len(),
            prizes_needed: 1,
            lacks_goal: false,
            avoided: Vec::new(),
        };
        if !is_lock_and_key {
            game.find_keys_that_affect_moves();
        }
        if goal == Goal::Floor {
            game.number_floor_regions();
        }
        let prizes = (0..game.pickups as Pickup).filter(|&pickup| game.is_prize(pickup)).count();
        let is_plate = |item: &Item| matches!(item.kind, ItemKind::Plate(_));
        let has_goal = prizes > 0 || goal == Goal::Plates && level.items.iter().any(is_plate);
        game.lacks_goal = !has_goal;
        game.prizes_needed = if goal == Goal::Exit || game.lacks_goal { 1 } else { prizes };
        game
    }

    /// Whether all its mechanics leave it a [lock-and-key graph](Property::LockAndKey).
    #[inline]
    pub(crate) fn is_lock_and_key(&self) -> bool {
        self.mechanics.are(Property::LockAndKey)
    }

    /// Whether nothing is ever used up, moved or shut, and no key changes where a move ends.
    pub(crate) fn is_monotone(&self) -> bool {
        let has_need_in_passing = |node| {
            let here = self.terrain.at(node);
            here.has(Mechanic::ConditionalItems) && !here.are(Property::Unforced)
        };
        self.mechanics.are(Property::Monotone)
            && self.stopping_doors().next().is_none()
            && !(0..self.graph.outside()).any(has_need_in_passing)
    }

    /// Whether a step onto the node or off it can always be taken back.
    pub(crate) fn is_two_way(&self, node: Node) -> bool {
        self.graph.one_way(node).is_none() && self.terrain.at(node).are(Property::TwoWay)
    }

    /// Whether a crate, or a door that a plate lets shut, can help by ending a forced move early.
    pub(crate) fn can_obstacles_help(&self, may_have_crate: impl Fn(Node) -> bool) -> bool {
        let graph = &self.graph;
        let may_be_stopped = |node| {
            let here = self.terrain.at(node);
            let forces_a_step = self.terrain.surface(node).is_some()
                || !here.are(Property::Unforced) && !here.has(Mechanic::ForcedPortals);
            forces_a_step
                && (!self.terrain.plates.is_empty()
                    || graph.onward(node).chain([node]).any(&may_have_crate))
        };
        (0..graph.outside()).any(may_be_stopped)
            || self.level.portals.iter().filter(|it| it.is_forced).any(|it| {
                let mut ends =
                    [it.from, it.to].into_iter().filter_map(|end| graph.places.node_at(end.pos()));
                it.need.is_some()
                    || ends.any(|end| may_have_crate(end) || graph.door(end).is_some())
            })
    }

    fn find_keys_that_affect_moves(&mut self) {
        let level = self.level;
        let mut needs: Vec<_> =
            level.portals.iter().filter(|it| it.is_forced).filter_map(|it| it.need).collect();
        if !level.surfaces.is_empty() {
            needs.extend(level.items.iter().filter_map(|it| it.need));
        }
        let mut affects_moves = vec![false; level.key_names.len()];
        for (key, _) in needs.into_iter().flat_map(|it| level.condition(it).leaves()) {
            affects_moves[key as usize] = true;
        }
        for door in self.stopping_doors().map(|door| &level.doors[door as usize]) {
            // From above, a key opens nothing until the player chooses to use it.
            let is_automatic = door.is_controlled || level.side.is_some();
            for key in door.keys() {
                affects_moves[key as usize] |= is_automatic;
            }
            for &switch in &door.switches {
                affects_moves[switch as usize] = true;
            }
        }
        level.mark_prerequisites(&mut affects_moves);
        self.affects_moves = affects_moves;
    }

    /// The doors that, while they are shut, stop a forced move, a portal or a flight, in order.
    pub(crate) fn stopping_doors(&self) -> impl Iterator<Item = u32> + use<> {
        let mut doors = Vec::new();
        if self.is_lock_and_key() {
            return doors.into_iter();
        }
        for node in
            (0..self.graph.outside()).filter(|&it| !self.terrain.at(it).are(Property::Unforced))
        {
            let has_portal = self.terrain.has(node, Mechanic::ForcedPortals);
            let has_surface = self.terrain.surface(node).is_some();
            for &(next, link) in self.graph.links.of(node) {
                let is_step = matches!(link, Link::Step(_));
                if is_step && (has_surface || !has_portal) || !is_step && has_portal {
                    doors.extend(self.graph.door(next));
                }
            }
        }
        for node in 0..self.graph.outside() {
            for &(_, link) in self.graph.links.of(node) {
                if let Link::IfLocked(door) = link {
                    doors.push(door);
                }
            }
        }
        doors.extend(portals::far_doors(self.level));
        doors.sort_unstable();
        doors.dedup();
        doors.into_iter()
    }

    fn number_floor_regions(&mut self) {
        let graph = &self.graph;
        let is_floor = |node| {
            graph.cells(node) > 0
                && graph.door(node).is_none()
                && graph.one_way(node).is_none()
                && self.terrain.at(node).are(Property::Passable)
                && self.terrain.crates.binary_search(&node).is_err()
        };
        self.floor_regions = vec![None; graph.nodes()];
        let mut stack = Vec::new();
        for first in (0..graph.nodes() as Node).filter(|&node| is_floor(node)) {
            if self.floor_regions[first as usize].is_none() {
                stack.push(first);
                self.pickups += 1;
            }
            while let Some(node) = stack.pop() {
                self.floor_regions[node as usize] = Some(self.pickups as Pickup - 1);
                let steps = graph
                    .links
                    .of(node)
                    .iter()
                    .filter(|&&(_, link)| link.portal().is_none() && link.has_way_back())
                    .map(|&(next, _)| next);
                stack.extend(
                    steps.filter(|&next| {
                        is_floor(next) && self.floor_regions[next as usize].is_none()
                    }),
                );
            }
        }
    }

    /// What entering `node` picks up.
    #[inline]
    pub(crate) fn pickups_in(&self, node: Node) -> impl Iterator<Item = Pickup> {
        self.graph.items.of(node).iter().copied().chain(self.floor_region(node))
    }

    #[inline]
    pub(crate) fn floor_region(&self, node: Node) -> Option<Pickup> {
        *self.floor_regions.get(node as usize)?
    }

    #[inline]
    pub(crate) fn is_prize(&self, pickup: Pickup) -> bool {
        self.level
            .items
            .get(pickup as usize)
            .is_none_or(|item| self.level.is_prize(item, self.goal))
    }

    #[inline]
    pub(crate) fn key_given(&self, pickup: Pickup) -> Option<(KeyId, u64)> {
        self.level
            .items
            .get(pickup as usize)
            .filter(|item| !item.kind.is_control())?
            .kind
            .key_given()
    }

    /// The ways to pay for a door with a need that uses keys up.
    pub(crate) fn payments(&self, door: u32) -> Option<&[Vec<Price>]> {
        self.level.doors[door as usize]
            .spends
            .then(|| self.payments.get(&door).map_or(&[][..], Vec::as_slice))
    }

    /// What opening the door in this way takes. Of a need that uses nothing up, only the essentials.
    pub(crate) fn prices(&self, number: u32, payment: u32) -> impl Iterator<Item = Price> {
        let (door, ways) = (&self.level.doors[number as usize], self.payments(number));
        let essentials = match (door.need, ways) {
            (Some(need), None) => self.level.condition(need).essentials(),
            _ => Vec::new(),
        };
        let essentials = essentials.into_iter().map(|(key, needed)| Price { key, needed, paid: 0 });
        doors::price(door)
            .into_iter()
            .chain(ways.into_iter().flat_map(move |ways| &ways[payment as usize]).copied())
            .chain(essentials)
    }

    #[inline]
    pub(crate) fn is_avoided(&self, door: u32) -> bool {
        self.avoided.get(door as usize).is_some_and(|&is_avoided| is_avoided)
    }

    /// Whether opening the door can do harm, so that an order cannot leave it out.
    pub(crate) fn is_always_listed(&self, door: u32) -> bool {
        !self.is_lock_and_key() || doors::spends(&self.level.doors[door as usize])
    }

    /// Whether it can matter when the door is opened, because its key may be gone later.
    pub(crate) fn is_choice(&self, door: u32) -> bool {
        doors::price(&self.level.doors[door as usize])
            .is_some_and(|it| self.is_spent[it.key as usize])
    }
}
