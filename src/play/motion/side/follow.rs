//! Turns a play of the game's graph into presses.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use crate::grid::Pos;
use crate::level::side::Point;
use crate::play::{Action, Game, Link, Node, Step};
use crate::search::meter::{Exhausted, Meter};

use super::course::Course;
use super::flight::Flights;
use super::frame::Piece;
use super::labels::End;
use super::layout::{Layout, RESTART, START};
use super::press::{Button, Press};
use super::retrace::Trail;
use super::stands::Stand;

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
    pub(crate) fn itinerary(&self, game: &Game<'_>, order: &[Step]) -> Itinerary {
        let (mut legs, mut here, mut entered) =
            (Vec::new(), START, HashSet::from([game.graph.start]));
        for step in order {
            match step.action {
                Action::Flip => legs.push(Leg::Flip(step.at)),
                Action::Pass if step.choice > 0 => {
                    for (from, end) in self.way_into(game, here, step.choice - 1, &entered) {
                        let waypoint = self.waypoints[from as usize];
                        here = self.links.of(from)[end];
                        match self.label(from).ends[end] {
                            End::Label(_) => {}
                            end => legs.push(Leg::Flight {
                                from: waypoint.stand,
                                label: waypoint.label,
                                end: Some(end),
                            }),
                        }
                    }
                    entered.insert(step.choice - 1);
                }
                _ => {}
            }
        }
        let last = self.waypoints[here as usize];
        // A fork has no states of its own. Its first branch has them all.
        let label = last.label + u32::from(self.label(here).is_fork);
        if label != 0 {
            legs.push(Leg::Flight { from: last.stand, label, end: None });
        }
        let door = self.flights.get(last.stand).labels[label as usize].door;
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
        itinerary
    }

    /// The fewest links from a waypoint into a node, each as a waypoint and the number of its end. An
    /// order leaves out the moves within a node, and the round trips that do nothing new.
    fn way_into(
        &self,
        game: &Game<'_>,
        from: u32,
        to: Node,
        entered: &HashSet<Node>,
    ) -> Vec<(u32, usize)> {
        let is_free = |from: Node, to: Node| {
            from == to
                || (self.is_plain[to as usize] || entered.contains(&to))
                    && game.graph.links.of(from).contains(&(to, Link::RoundTrip))
        };
        let (mut origins, mut queue) = (HashMap::new(), VecDeque::from([from]));
        while let Some(waypoint) = queue.pop_front() {
            for (end, &next) in self.links.of(waypoint).iter().enumerate() {
                let node = self.nodes[next as usize];
                if node == to {
                    let back = |&(before, _): &(u32, usize)| origins.get(&before).copied();
                    let mut way: Vec<_> =
                        std::iter::successors(Some((waypoint, end)), back).collect();
                    way.reverse();
                    return way;
                } else if next != from
                    && !origins.contains_key(&next)
                    && is_free(self.nodes[waypoint as usize], node)
                {
                    origins.insert(next, (waypoint, end));
                    queue.push_back(next);
                }
            }
        }
        Vec::new()
    }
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
            let here = whole.end();
            match leg {
                Leg::Flip(at) => whole
                    .add_frame(Press { button: Some(Button::Flip(at)), ..Press::default() }, here),
                Leg::Flight { from, .. } => {
                    let Some(trail) = self.leg(course, leg, here.point().x, meter)? else { break };
                    for (press, at) in course.stands.walk(
                        &course.space,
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
