//! The searches over the rules of play. Each has its own form of a state, and shortcuts whose
//! arguments are in its heading.

mod door_sets;
mod logged_state;
mod meter;
mod packed_state;
mod positions;
mod state_sets;

use crate::play::{Game, Step};

pub(super) use meter::{Exhausted, Meter};

/// What a search has established so far.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) winning: Option<Vec<Step>>,
    pub(super) losing: Option<Vec<Step>>,
    pub(super) exhausted: Option<Exhausted>,
}

/// Runs the cheapest search that is right for this game.
pub(super) fn decide(game: &Game<'_>, meter: &mut Meter<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let search = if game.needs_position { positions::search } else { door_sets::search };
    outcome.exhausted = search(game, meter, &mut outcome).err();
    outcome
}
