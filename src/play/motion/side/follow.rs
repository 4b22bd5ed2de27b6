//! Turns a play of the game's graph into presses.

use crate::grid::Pos;
use crate::level::side::Point;
use crate::play::mechanics::doors::Access;
use crate::play::state::PlainState;
use crate::play::{Action, Game, Link, Move, Node, StateView, Step};
use crate::search::meter::{Exhausted, Meter};

use super::course::Course;
use super::flight::Flights;
use super::frame::Piece;
use super::labels::{End, Label};
use super::layout::{Layout, RESTART, START, Waypoint};
use super::press::{Button, Press};
use super::retrace::Trail;
use super::stands::Stand;

/// In links. A play that dies is harder to follow.
const COST_OF_DEATH: u32 = 20;
/// The start is one place, so a jump from there would have no run-up.
const COST_OF_A_STANDING_START: u32 = 3;

/// What a frame takes as presses, and once it is replayed.
const FRAME_BYTES: usize = 64;

/// A part of a play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leg {
    /// From a stand, by way of a label, to an end of that label or to the label itself.
    Flight {
        from: Stand,
        label: u32,
        end: Option<End>,
    },
    Flip(Pos),
}

/// What a play of the graph comes to.
pub(crate) struct Itinerary {
    pub(crate) legs: Vec<Leg>,
    /// The stands that the player can still come to, if they could open every door.
    pub(crate) onward: Vec<Stand>,
    /// The checkpoint that death would return them to, if they can still die.
    pub(crate) returns_to: Option<Point>,
    /// The door that the play ends by touching, where that may open it.
    pub(crate) door: Option<u32>,
}

impl Layout {
    /// `order` is one that a search of this layout's game has written down.
    pub(crate) fn itinerary(
        &self,
        game: &Game<'_>,
        order: &[Step],
        meter: &mut Meter<'_>,
    ) -> Result<Itinerary, Exhausted> {
        let (mut legs, mut here, mut player) = (Vec::new(), START, PlainState::new(game));
        let mut travel =
            |legs: &mut Vec<Leg>, player: &PlainState<'_>, is_there: &dyn Fn(Node) -> bool| {
                for pair in self.way_to(game, player, here, is_there, meter)?.windows(2) {
                    let Waypoint { stand: from, label, .. } = self.waypoints[pair[0] as usize];
                    let end = self.end_between(pair[0], pair[1]);
                    if !matches!(end, End::Label(_)) {
                        legs.push(Leg::Flight { from, label, end: Some(end) });
                    }
                    here = pair[1];
                }
                Ok(())
            };
        // An order tours all that is at hand. Only the nodes where something changes are kept.
        let mut node = game.graph.start;
        for step in order {
            if step.action == Action::Flip {
                travel(&mut legs, &player, &|it| it == node)?;
                legs.push(Leg::Flip(step.at));
                let is_meant = |&&it: &&u32| {
                    let item = &game.level.items[it as usize];
                    item.kind.is_control() && item.at.pos() == step.at
                };
                if let Some(&toggle) = game.graph.items.of(node).iter().find(is_meant) {
                    game.operate(&mut player, Move::Flip(toggle), &mut None);
                }
            } else if step.action == Action::Pass && step.choice > 0 {
                node = step.choice - 1;
                if self.changes_things(game, &player, node) {
                    travel(&mut legs, &player, &|it| {
                        it == node || self.is_as_good(game, it, node)
                    })?;
                    if let Some(opening) = opening(game, &player, node) {
                        game.operate(&mut player, opening, &mut None);
                    }
                    game.enter(&mut player, node, &mut None);
                }
            }
        }
        if !player.is_won() {
            travel(&mut legs, &player, &|it| it == node)?;
        }
        let last = self.waypoints[here as usize];
        let Label { is_fork, states: label, .. } = *self.label(here);
        if label != 0 {
            legs.push(Leg::Flight { from: last.stand, label, end: None });
        }
        let first_branch = last.label as usize + usize::from(is_fork);
        let door = self.flights.get(last.stand).labels[first_branch].door;
        let mut itinerary = Itinerary { legs, onward: Vec::new(), returns_to: None, door };
        for waypoint in
            pathfinding::directed::bfs::bfs_reach(here, |&it| self.links.of(it).iter().copied())
        {
            let at = self.waypoints[waypoint as usize];
            if waypoint != RESTART && at.label == 0 {
                itinerary.onward.push(at.stand);
            }
            if waypoint != RESTART && self.label(waypoint).ends.contains(&End::Death) {
                itinerary.returns_to = itinerary.returns_to.or(at.checkpoint);
            }
        }
        Ok(itinerary)
    }

    /// The waypoints of a short way into a node, on which nothing else changes.
    fn way_to(
        &self,
        game: &Game<'_>,
        player: &PlainState<'_>,
        from: u32,
        is_there: &dyn Fn(Node) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u32>, Exhausted> {
        let onward = |&waypoint: &u32| {
            let mut onward = Vec::new();
            for (&next, end) in self.links.of(waypoint).iter().zip(&self.label(waypoint).ends) {
                let (label, node) = (self.label(next), self.nodes[next as usize]);
                if game.guard_holds(label.link, player, node)
                    && label
                        .door
                        .is_none_or(|door| game.access(door, player, node) != Access::Locked)
                    && (is_there(node) || !self.changes_things(game, player, node))
                {
                    let cost = match end {
                        End::Death => COST_OF_DEATH,
                        _ if waypoint == START && !onward.is_empty() => COST_OF_A_STANDING_START,
                        _ => 1,
                    };
                    onward.push((next, cost));
                }
            }
            onward
        };
        let mut polled = Ok(());
        let found = pathfinding::directed::dijkstra::dijkstra(&from, onward, |&it| {
            polled = meter.poll();
            polled.is_err() || is_there(self.nodes[it as usize])
        });
        polled.map(|()| found.map_or(Vec::new(), |(way, _)| way))
    }

    /// Whether two nodes take the same, and are each a round trip from one node that takes nothing.
    fn is_as_good(&self, game: &Game<'_>, a: Node, b: Node) -> bool {
        let graph = &game.graph;
        let is_shared = |link: &(Node, Link)| {
            link.1 == Link::RoundTrip
                && self.takes.of(link.0).is_empty()
                && graph.door(link.0).is_none()
                && graph.links.of(b).contains(link)
        };
        self.takes.of(a) == self.takes.of(b)
            && graph.door(a).or(graph.door(b)).is_none()
            && graph.links.of(a).iter().any(is_shared)
    }

    fn end_between(&self, from: u32, to: u32) -> End {
        let ends = self.links.of(from).iter().zip(&self.label(from).ends);
        let mut ends = ends.filter(|&(&next, _)| next == to).map(|(_, &end)| end);
        ends.find(|&end| end != End::Death).unwrap_or(End::Death)
    }

    /// Whether coming to the node takes something that matters, or opens a door that might not open later.
    fn changes_things(&self, game: &Game<'_>, player: &PlainState<'_>, node: Node) -> bool {
        let may_be_spent =
            |door: u32| game.level.doors[door as usize].keys().any(|it| game.is_spent[it as usize]);
        self.takes.of(node).iter().any(|&item| player.lacks(item) && game.works(item, player, node))
            || game.graph.door(node).is_some_and(may_be_spent)
                && opening(game, player, node).is_some()
    }
}

/// How the player opens the node's door, if it is yet to be opened.
fn opening(game: &Game<'_>, player: &PlainState<'_>, node: Node) -> Option<Move> {
    let door = game.graph.door(node)?;
    (game.access(door, player, node) == Access::Unlockable)
        .then(|| game.openings(player, door).next())?
}

impl Flights {
    /// The presses and states of these legs, from the start.
    pub(crate) fn follow(
        &mut self,
        course: &mut Course<'_>,
        legs: &[Leg],
        meter: &mut Meter<'_>,
    ) -> Result<Trail, Exhausted> {
        let mut whole = Trail { states: vec![course.first_state()], halves: Vec::new() };
        for &leg in legs {
            meter.expect_room(
                size_of_val(&whole.states[..]) + FRAME_BYTES * whole.halves.len() / 2,
            )?;
            let here = whole.end();
            match leg {
                Leg::Flip(at) => whole
                    .add_frame(Press { button: Some(Button::Flip(at)), ..Press::default() }, here),
                Leg::Flight { from, .. } => {
                    let Some(trail) = self.leg(course, leg, here.point().x, meter)? else { break };
                    for (press, at) in course.stands.walk(
                        (&course.space, &course.things),
                        from,
                        here.point(),
                        trail.states[0].point(),
                    ) {
                        whole.add_frame(press, Piece::resting_at(at));
                    }
                    whole.halves.extend(trail.halves);
                    whole.states.extend(&trail.states[1..]);
                }
            }
        }
        Ok(whole)
    }

    /// The presses and states of one flight, from as near to its end as it can begin.
    pub(crate) fn shortest(
        &mut self,
        course: &mut Course<'_>,
        leg: Leg,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Trail>, Exhausted> {
        let Leg::Flight { from, .. } = leg else { return Ok(None) };
        let Some(first) = self.leg(course, leg, course.stands.pieces(from)[0].point().x, meter)?
        else {
            return Ok(None);
        };
        self.leg(course, leg, first.end().point().x, meter)
    }

    /// The same, from wherever in its stand is near the column `towards`.
    fn leg(
        &mut self,
        course: &mut Course<'_>,
        leg: Leg,
        towards: i32,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Trail>, Exhausted> {
        let Leg::Flight { from, label, end } = leg else { return Ok(None) };
        self.trail(
            course,
            from,
            |context, to| context == label && (end.is_none() || to == end),
            towards,
            meter,
        )
    }
}
