//! Chooses the search for a game.

use crate::play::{Game, Property};
use crate::search::meter::Meter;

use super::outcome::{Aim, Outcome};
use super::{door_sets, positions};

/// Runs the cheapest search that is right for this game.
pub(in crate::check) fn decide(game: &Game<'_>, aim: Aim, meter: &mut Meter<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let aim = if game.level.may_restart { Aim::Win } else { aim };
    let search = if game.mechanics.are(Property::PositionFree) {
        door_sets::search
    } else {
        positions::search
    };
    outcome.exhausted = search(game, aim, meter, &mut outcome).err();
    meter.free();
    outcome
}
