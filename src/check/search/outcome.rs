//! What a search is asked, and what it finds.

use crate::check::verdict::Verdict;
use crate::play::Step;
use crate::search::meter::Exhausted;

/// What a search has established so far.
#[derive(Default)]
pub(in crate::check) struct Outcome {
    pub(in crate::check) winning: Option<Vec<Step>>,
    pub(in crate::check) losing: Option<Vec<Step>>,
    pub(in crate::check) exhausted: Option<Exhausted>,
    /// Where no play wins, and the search knows how far they get.
    pub(in crate::check) extent: Option<Extent>,
}

/// By node and by pickup, whether some play may come to it.
pub(in crate::check) struct Extent {
    pub(in crate::check) nodes: Vec<bool>,
    pub(in crate::check) pickups: Vec<bool>,
}

impl Outcome {
    pub(in crate::check) fn verdict(&self) -> Verdict {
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
pub(in crate::check) enum Aim {
    /// Only whether the game can be won.
    Win,
    Verdict,
    /// Also the shortest loss.
    Evidence,
}
