//! What a search for a route gives back.

use crate::check::Finding;
use crate::grid::Pos;
use crate::level::Goal;
use crate::play::side::Play;
use crate::play::{Action, Step};
use crate::search::meter::Exhausted;

use super::trace::{Ending, Trace};

/// What one method has found.
#[derive(Default)]
pub(super) struct Found {
    pub(super) trace: Option<Trace>,
    /// No route costs less. `None` if it is proven that there is none.
    pub(super) lower_bound: Option<f64>,
    pub(super) exhausted: Option<Exhausted>,
    /// Why no search could be made.
    pub(super) obstacle: Option<Finding>,
}

impl Found {
    pub(super) fn cut_short(reason: Exhausted) -> Self {
        Self { lower_bound: Some(0.0), exhausted: Some(reason), ..Self::default() }
    }
}

/// The best route that was found, and what is proven about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Its steps, if there is one.
    pub steps: Option<usize>,
    /// Its cost, to twelve digits. On plain ground that is its steps.
    pub cost: Option<f64>,
    /// Whether there is one, and it is proven that none costs less.
    pub optimal: bool,
    /// No route costs less. `None` if it is proven that there is no route.
    pub cost_bound: Option<f64>,
    /// The same, rounded down. On plain ground, no route has fewer steps.
    pub lower_bound: Option<usize>,
    /// The goal that it meets. That of a trip to a cell is an exit there.
    pub goal: Goal,
    /// Why there is no route, or why this one is not proven; and what is wrong with a world's links.
    pub findings: Vec<Finding>,
    pub(crate) trace: Trace,
}

/// Something that a player does on a route, beside walking.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event {
    /// What is done, and where. A portal's jump is a [`Pass`](Action::Pass).
    pub step: Step,
    /// Who does it, from 0.
    pub player: usize,
    /// The steps of all players by then.
    pub steps: usize,
}

impl Route {
    /// Where there is too little of a game to look for one.
    pub(crate) fn unknown(goal: Goal, findings: Vec<Finding>) -> Self {
        let trace = Trace::default();
        let (lower_bound, cost_bound) = (Some(0), Some(0.0));
        Self {
            steps: None,
            cost: None,
            optimal: false,
            cost_bound,
            lower_bound,
            goal,
            findings,
            trace,
        }
    }

    /// Every cell stood on, from the start, with the far ends of portals. Of a team, the first player's.
    pub fn path(&self) -> &[Pos] {
        self.paths().first().map_or(&[], Vec::as_slice)
    }

    /// Seen from the side, the route frame by frame. Its steps are then frames.
    pub fn play(&self) -> Option<&Play> {
        self.trace.play.as_ref()
    }

    /// The path of each player. There is none without a route.
    pub fn paths(&self) -> &[Vec<Pos>] {
        &self.trace.paths
    }

    /// What is taken, opened, flipped, pushed and jumped through, in the order of play. Pickups that
    /// matter to no door and no goal are left out.
    pub fn events(&self) -> impl Iterator<Item = Event> + Clone {
        self.trace.walks().filter_map(|(segment, cells)| {
            let step = match segment.ending {
                Ending::Action(step) => step,
                Ending::Jump => Step::new(*cells.last()?, Action::Pass),
                Ending::Entry | Ending::Pause => return None,
            };
            Some(Event { step, player: segment.player, steps: segment.steps })
        })
    }
}
