//! What a search needs to know of the states that it goes through.

use crate::route::follow::Transition;
use crate::search::meter::{Exhausted, Meter};

/// The most players that a team may have.
pub const MAX_PLAYERS: usize = 8;

/// Costs and bounds up to this can be added without overflow.
pub(in crate::route) const MOST_COST: u64 = 1 << 62;

/// States, each of the same number of words, and the moves between them.
pub(in crate::route) trait StateSpace {
    fn start(&mut self) -> Vec<u64>;

    fn is_won(&mut self, state: &[u64]) -> bool;

    /// No win from there costs less. `None` if there is none.
    fn bound(&mut self, state: &[u64]) -> Option<u64>;

    /// Adds next states to `nexts`, the nearest first and each followed by its cost, until there are
    /// `most`. Says about how much work that was.
    fn expand(
        &mut self,
        state: &[u64],
        most: usize,
        nexts: &mut Vec<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<usize, Exhausted>;

    /// Adds the transitions on the shortest way from a state to a next one.
    fn retrace(&mut self, from: &[u64], to: &[u64], transitions: &mut Vec<Transition>);
}
