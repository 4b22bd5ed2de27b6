//! The fewest steps that win a level, proven.
//!
//! Each cell walked, slid or pushed into is one step. Opening, flipping and a portal's jump are free.
//! Where floor has a [cost](crate::level::Builder::cost), or moves are [octile](crate::Moves::Octile), the route is
//! that of the least cost. For the steps from one cell to all others, see [`Map::distances`](crate::rooms::Map::distances).
//!
//! ```
//! use gridkeep::level::Level;
//! use gridkeep::route::Trip;
//! use gridkeep::{Budget, Pos};
//!
//! let level: Level = "#a.@A>#".parse()?;
//! let route = level.route(level.usual_goal(), Budget::unlimited());
//! assert_eq!((route.steps, route.optimal), (Some(6), true));
//!
//! let route = level.route_for(Trip::to(Pos::new(2, 0)), Budget::unlimited())?;
//! assert_eq!(route.path(), [Pos::new(3, 0), Pos::new(2, 0)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod bounds;
mod costs;
mod explain;
mod flags;
mod follow;
mod frames;
mod network;
mod search;
mod sokoban;
mod solve;
mod state;
pub(crate) mod trace;
#[cfg(feature = "twins")]
pub(crate) mod twin;
mod walk;
pub(crate) mod words;

use std::borrow::Cow;

pub use answer::{Event, Route};
pub use search::MAX_PLAYERS;
pub use walk::UNREACHED;

use crate::budget::Budget;
use crate::check::{Finding, Severity, unknown_locks};
use crate::grid::{Fault, MapError, Pos};
use crate::level::{Cell, Goal, Level, Portal, Start};
use crate::search::meter::Meter;

/// What a route is to achieve, and with how many players.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Trip {
    goal: Goal,
    to: Option<Pos>,
    is_team: bool,
}

impl Trip {
    /// One player meets this goal.
    pub fn new(goal: Goal) -> Self {
        Self { goal, to: None, is_team: false }
    }

    /// One player comes to this cell. It ends a slide as an exit does, and the level's own exits win nothing.
    pub fn to(cell: Pos) -> Self {
        Self { to: Some(cell), ..Self::new(Goal::Exit) }
    }

    /// Whether every start is a player. They move one at a time, share their keys and block nothing.
    /// Their steps add up, and one of them at an exit wins.
    pub fn team(self, is_team: bool) -> Self {
        Self { is_team, ..self }
    }
}

impl Level {
    /// Finds the fewest steps that meet `goal`, under the rules of [`check`](Self::check).
    ///
    /// To an exit with nothing but one-way cells and portals on the way, the time is proportional to the cells. Otherwise it
    /// can be exponential in the keys, treasure and crates, and if the budget runs out first the best
    /// route so far is given with its lower bound.
    pub fn route(&self, goal: Goal, budget: Budget<'_>) -> Route {
        self.alone().route_for_all(goal, budget)
    }

    /// The same to a cell, or for a team.
    ///
    /// # Errors
    /// If that cell is off the map or a wall, a teammate's start is blocked, or there are more than
    /// [`MAX_PLAYERS`].
    pub fn route_for(&self, trip: Trip, budget: Budget<'_>) -> Result<Route, MapError> {
        Ok(self.set_for(trip)?.route_for_all(trip.goal, budget))
    }

    fn alone(&self) -> Cow<'_, Self> {
        let mut level = Cow::Borrowed(self);
        if !self.teammates.is_empty() {
            level.to_mut().teammates.clear();
        }
        level
    }

    /// With a portal to each teammate's start. Whatever the team can reach, one player then can.
    pub(crate) fn with_starts_joined(&self) -> Cow<'_, Self> {
        let mut level = Cow::Borrowed(self);
        for &to in &self.teammates {
            let Start::At(at) = self.start else { break };
            level.to_mut().portals.push(Portal {
                from: Cell::new(at),
                to,
                is_one_way: false,
                is_forced: false,
                need: None,
            });
        }
        level
    }

    /// The level with just the trip's players, and its target.
    pub(crate) fn set_for(&self, trip: Trip) -> Result<Cow<'_, Self>, MapError> {
        let mut level = if trip.is_team && self.start != Start::Outside && self.side.is_none() {
            Cow::Borrowed(self)
        } else {
            self.alone()
        };
        if level.teammates.len() >= MAX_PLAYERS {
            return Err(MapError(Fault::TooManyPlayers {
                players: level.teammates.len() + 1,
                most: MAX_PLAYERS,
            }));
        } else if let Some(at) =
            level.teammates.iter().map(|it| it.pos()).find(|&at| self.is_blocked(at))
        {
            return Err(MapError(Fault::BlockedStart { at }));
        } else if let Some(at) = trip.to {
            self.plan.expect_floor(at)?;
            level.to_mut().aim_at(at);
        }
        Ok(level)
    }

    /// Every teammate plays.
    pub(crate) fn route_for_all(&self, goal: Goal, budget: Budget<'_>) -> Route {
        let meter = &mut Meter::new(budget);
        // A lock that is not understood may be open, so the bound is that of the level where it is.
        let opened = unknown_locks::all_open(self, meter);
        let if_open = opened
            .as_ref()
            .map(|(level, at)| (meter.for_half_the_time(|it| solve::fewest(level, goal, it)), *at));
        let answer::Found { trace, mut lower_bound, mut exhausted, obstacle } =
            solve::fewest(self, goal, meter);
        let (steps, mut findings) = (trace.as_ref().map(|it| it.steps), Vec::from_iter(obstacle));
        let cost = trace.as_ref().map(|it| it.cost(self));
        if let Some((found, at)) = if_open {
            if let Some(shorter) = found.trace
                && lower_bound.is_none_or(|least| shorter.cost(self) < least)
            {
                findings.push(explain::unknown_lock(self, at, &shorter));
            }
            (lower_bound, exhausted) = (found.lower_bound, exhausted.or(found.exhausted));
            // From the side a shut door can be stood on, so any mix of them may be the best.
            if self.side.is_some() {
                (lower_bound, findings) =
                    (Some(0.0), vec![explain::unknown_lock_to_stand_on(self, at)]);
            }
        }
        if let Some(reason) = exhausted {
            findings.push(explain::cut_short(reason));
        }
        if lower_bound.is_none() {
            findings =
                explain::causes(opened.as_ref().map_or(self, |(level, _)| level), goal, meter);
        }
        let optimal = cost.is_some() && cost <= lower_bound;
        if optimal {
            findings.clear();
        }
        findings.extend(
            self.faults
                .iter()
                .map(|it| Finding::new(it.code, Severity::Warning, it.at, it.message.clone())),
        );
        Route {
            steps,
            cost,
            optimal,
            lower_bound: lower_bound.map(|it| it as usize),
            cost_bound: lower_bound,
            goal,
            findings,
            trace: trace.unwrap_or_default(),
        }
    }
}
