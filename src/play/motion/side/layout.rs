//! Joins the flights of a level into the graph of a game.
//!
//! A *waypoint* is a label of a flight together with the player's checkpoint, so that death is a link like
//! any other and the rulebook need not know of it. Waypoints that [behave alike](condense) are one node.

use hashbrown::{HashMap, HashSet};

use crate::grid::Lists;
use crate::level::side::{Player, Point};
use crate::level::{Cell, Goal, Level};
use crate::play::graph::{CellNode, Graph, ITEM_BYTES, LINK_BYTES, NODE_BYTES, Places};
use crate::play::{Game, Link, Mechanic, Node, Pickup};
use crate::search::condense;
use crate::search::meter::{Exhausted, Meter};

use super::course::Course;
use super::flight::Flights;
use super::frame::Piece;
use super::labels::{End, Label};
use super::space::ThingId;
use super::stands::Stand;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Waypoint {
    pub(super) stand: Stand,
    pub(super) label: u32,
    pub(super) checkpoint: Option<Point>,
}

/// The number of the waypoint of a player who has died with no checkpoint. It has no flight and no links.
pub(super) const RESTART: u32 = 0;
pub(super) const START: u32 = 1;

pub(crate) struct Layout {
    pub(crate) flights: Flights,
    pub(super) waypoints: Vec<Waypoint>,
    /// By waypoint, one for each end of its label.
    pub(super) links: Lists<u32>,
    /// By waypoint.
    pub(super) nodes: Vec<Node>,
    /// By node, the items that matter and that it takes.
    pub(super) takes: Lists<Pickup>,
}

/// What a waypoint is to the rulebook.
#[derive(PartialEq, Eq, Hash)]
struct Effect<'a> {
    link: Link,
    door: Option<u32>,
    takes: &'a [ThingId],
    toggles: Vec<ThingId>,
}

/// Enough of a game to follow a known play, since no rule of the side view asks which node the player is in.
pub(crate) fn game_of_one_node(level: &Level, goal: Goal) -> Game<'_> {
    let graph = Graph {
        weights: Vec::new(),
        places: Places { size: level.plan.size, index: None, regions: 1, cell_nodes: Vec::new() },
        start: 0,
        sink: None,
        restart: None,
        links: Lists::grouped(2, &[]),
        items: Lists::grouped(2, &[]),
        areas: Vec::new(),
    };
    Game::on(level, goal, level.mechanics(), graph, Some(&[]))
}

impl Layout {
    pub(crate) fn new(
        course: &mut Course<'_>,
        player: Player,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let mut flights = Flights::new(course, player);
        let start = Waypoint { stand: course.start, label: 0, checkpoint: None };
        let (mut waypoints, mut numbers) =
            (vec![start; 2], HashMap::<_, _>::from([(start, START)]));
        let (mut links, mut next) = (Lists::new(), Vec::new());
        links.push([]);
        while let Some(&Waypoint { stand, label, checkpoint }) = waypoints.get(links.len()) {
            let labels = &flights.make(course, stand, meter)?.labels;
            let ends = &labels[label as usize].ends;
            meter.tick(64 * ends.len())?;
            meter.claim(64 + 8 * ends.len())?;
            for &end in ends {
                let (stand, label, checkpoint) = match (end, checkpoint) {
                    (End::Label(it), _) => {
                        (stand, it, labels[it as usize].checkpoint.or(checkpoint))
                    }
                    (End::Stand(it), _) => (it, 0, checkpoint),
                    (End::Death, Some(at)) => {
                        (course.stands.single(Piece::put_at(at)), 0, checkpoint)
                    }
                    (End::Death, None) => {
                        next.push(RESTART);
                        continue;
                    }
                };
                let waypoint = Waypoint { stand, label, checkpoint };
                next.push(*numbers.entry(waypoint).or_insert_with(|| {
                    waypoints.push(waypoint);
                    waypoints.len() as u32 - 1
                }));
            }
            links.push(next.drain(..));
        }
        let mut layout = Self { flights, waypoints, links, nodes: Vec::new(), takes: Lists::new() };
        meter.expect_room(
            size_of::<Effect<'_>>() * layout.links.len() + 8 * layout.links.entries(),
        )?;
        let effects: Vec<_> =
            (0..layout.links.len() as u32).map(|it| layout.effect(course, it)).collect();
        let (nodes, mut takes) = (condense::classes(&layout.links, &effects), Lists::new());
        for (&node, effect) in nodes.iter().zip(&effects) {
            if node as usize == takes.len() {
                let things = effect.as_ref().map_or(&[][..], |it| it.takes);
                takes.push(things.iter().flat_map(|&it| course.things.items(it)).copied());
            }
        }
        (layout.nodes, layout.takes) = (nodes, takes);
        Ok(layout)
    }

    pub(crate) fn has_deaths(&self) -> bool {
        (START..self.links.len() as u32).any(|it| self.label(it).ends.contains(&End::Death))
    }

    /// Every stand that some play may come to, if it could open every door, with a node that has it.
    pub(crate) fn stands(&self) -> impl Iterator<Item = (Stand, Node)> {
        let all = self.waypoints.iter().zip(&self.nodes).skip(START as usize);
        all.filter(|(waypoint, _)| waypoint.label == 0)
            .map(|(waypoint, &node)| (waypoint.stand, node))
    }

    pub(crate) fn game<'a>(
        &self,
        course: &Course<'a>,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Game<'a>, Exhausted> {
        let (level, nodes) = (course.level, self.takes.len());
        let (mut cell_nodes, mut items, mut links) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_toggles = vec![false; nodes];
        for (waypoint, &node) in (0..).zip(&self.nodes) {
            meter.poll()?;
            // Each link is also held in a list and in a set, for a while.
            meter.expect_room(2 * LINK_BYTES * links.len() + size_of_val(&items[..]))?;
            let label = self.label(waypoint);
            if node as usize == cell_nodes.len() {
                let stand = self.waypoints[waypoint as usize].stand;
                let cell = Cell::new(course.stands.pieces(stand)[0].point().cell());
                cell_nodes.push(CellNode { cell, door: label.door, one_way: None });
            }
            if waypoint == RESTART {
                continue;
            }
            let toggles = self.toggles(course, waypoint);
            has_toggles[node as usize] |= !toggles.is_empty();
            for &thing in label.takes.iter().chain(&label.noted).chain(&toggles) {
                items.extend(course.things.items(thing).iter().map(|&item| (node, item)));
            }
            for &next in
                self.links.of(waypoint).iter().filter(|&&it| self.nodes[it as usize] != node)
            {
                links.push((node, (self.nodes[next as usize], self.label(next).link)));
            }
        }
        let mut seen = HashSet::new();
        links.retain(|&link| seen.insert(link));
        for (from, (to, link)) in &mut links {
            let is_usable = has_toggles[*from as usize] || has_toggles[*to as usize];
            if *link == Link::Flight && !is_usable && seen.contains(&(*to, (*from, Link::Flight))) {
                *link = Link::RoundTrip;
            }
        }
        items.sort_unstable();
        items.dedup();
        meter.reserve(NODE_BYTES * nodes + LINK_BYTES * links.len() + ITEM_BYTES * items.len())?;
        let mut mechanics = Vec::new();
        for &(node, item) in &items {
            if level.items[item as usize].need.is_some() {
                mechanics.push((node, Mechanic::ConditionalItems));
            }
        }
        for (cell_node, node) in cell_nodes.iter().zip(0..) {
            if cell_node.door.is_some_and(|door| level.doors[door as usize].is_controlled) {
                mechanics.push((node, Mechanic::ControlledDoors));
            }
        }
        let graph = Graph {
            weights: Vec::new(),
            places: Places { size: level.plan.size, index: None, regions: 0, cell_nodes },
            start: self.nodes[START as usize],
            sink: None,
            restart: Some(self.nodes[RESTART as usize]),
            // The last node is the outside, which nothing leads to.
            links: Lists::grouped(nodes + 1, &links),
            items: Lists::grouped(nodes + 1, &items),
            areas: Vec::new(),
        };
        Ok(Game::on(level, goal, level.mechanics(), graph, Some(&mechanics)))
    }

    pub(super) fn label(&self, waypoint: u32) -> &Label {
        let Waypoint { stand, label, .. } = self.waypoints[waypoint as usize];
        &self.flights.get(stand).labels[label as usize]
    }

    /// All the places of a stand touch the same ones.
    fn toggles(&self, course: &Course<'_>, waypoint: u32) -> Vec<ThingId> {
        let Waypoint { stand, label, .. } = self.waypoints[waypoint as usize];
        let toggles =
            if label == 0 { course.toggles(course.stands.pieces(stand)[0]) } else { Vec::new() };
        toggles.into_iter().map(|(thing, _)| thing).collect()
    }

    /// `None` if the waypoint is plain.
    fn effect(&self, course: &Course<'_>, waypoint: u32) -> Option<Effect<'_>> {
        let Label { link, door, is_fork, ref takes, .. } = *self.label(waypoint);
        let toggles = self.toggles(course, waypoint);
        let is_plain = link == Link::Flight && door.is_none() && !is_fork && takes.is_empty();
        if is_plain && toggles.is_empty() {
            None
        } else {
            Some(Effect { link, door, takes, toggles })
        }
    }
}
