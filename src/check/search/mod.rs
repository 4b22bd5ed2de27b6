//! The searches over the rules of play. Each has its own form of a state, and shortcuts whose
//! arguments are in its heading.

mod door_sets;
mod logged_state;
mod needed_doors;
mod positions;
pub(crate) mod relaxation;

use crate::play::{Game, Property, Step};

use super::Verdict;

pub(super) use crate::search::meter::{Exhausted, Meter};
pub(super) use needed_doors::without_detours;

/// What a search has established so far.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) winning: Option<Vec<Step>>,
    pub(super) losing: Option<Vec<Step>>,
    pub(super) exhausted: Option<Exhausted>,
    /// Where no play wins, and the search knows how far they get.
    pub(super) extent: Option<Extent>,
}

/// By node and by pickup, whether some play may come to it.
pub(super) struct Extent {
    pub(super) nodes: Vec<bool>,
    pub(super) pickups: Vec<bool>,
}

impl Outcome {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self { losing: Some(_), .. } => Verdict::Softlock,
            Self { exhausted: Some(_), .. } => Verdict::Undecided,
            Self { winning: Some(_), .. } => Verdict::Safe,
            _ => Verdict::Unwinnable,
        }
    }
}

/// How much a caller wants to know.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// Only whether the game can be won.
    Win,
    Verdict,
    /// Also the shortest loss.
    Evidence,
}

/// Runs the cheapest search that is right for this game.
pub(super) fn decide(game: &Game<'_>, aim: Aim, meter: &mut Meter<'_>) -> Outcome {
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
