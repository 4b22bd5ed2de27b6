//! Every placement in turn, in dictionary order.

use std::ops::ControlFlow;

use super::search::Search;
use super::simulator::Simulator;

/// Steps to the next placement. Returns false after the last.
#[inline(always)]
pub(super) fn advance(archers: &mut [usize], width: usize) -> bool {
    let spare = width - archers.len();
    let Some(mover) = (0..archers.len()).rfind(|&index| archers[index] < spare + index) else {
        return false;
    };
    let column = archers[mover] + 1;
    for (offset, archer) in archers[mover..].iter_mut().enumerate() {
        *archer = column + offset;
    }
    true
}

/// The number of placements, or `limit` if there are more.
pub(super) fn count_up_to(limit: u64, width: usize, archers: usize) -> u64 {
    let mut count = 1;
    for chosen in 0..archers.min(width - archers) as u64 {
        count = count * (width as u64 - chosen) / (chosen + 1);
        if count >= limit {
            return limit;
        }
    }
    count
}

/// Each archer in the middle of an equal share of the columns.
pub(super) fn evenly_spaced(width: usize, archers: usize) -> Vec<usize> {
    (0..archers).map(|index| (2 * index + 1) * width / (2 * archers)).collect()
}

/// Plays the placements one by one, which proves the best if it gets to the end.
pub(super) fn try_each(search: &mut Search<'_>, simulator: &mut Simulator) -> ControlFlow<()> {
    let mut archers: Vec<usize> = (0..search.board.archer_count()).collect();
    loop {
        search.go_on()?;
        search.record(&archers, simulator.kills(&archers), 1);
        if !advance(&mut archers, search.board.width()) {
            search.tighten(search.kills);
        }
    }
}
