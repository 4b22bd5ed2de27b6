//! Hill climbing: finds a good placement quickly, starting from what each column would kill alone.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::search::Search;
use super::simulator::Simulator;

/// Each column's kills with no other archer, which bound what it adds to any placement.
pub(super) fn kills_alone(
    search: &mut Search<'_>,
    simulator: &mut Simulator,
) -> ControlFlow<(), Vec<usize>> {
    let mut alone = Vec::with_capacity(search.board.width());
    for column in 0..search.board.width() {
        search.go_on()?;
        alone.push(simulator.kills(&[column]));
    }
    ControlFlow::Continue(alone)
}

/// Tries the best columns at ever smaller distances. Returns all columns, the most promising first.
pub(super) fn guess(
    search: &mut Search<'_>,
    simulator: &mut Simulator,
    alone: &[usize],
) -> ControlFlow<(), Vec<usize>> {
    let count = search.board.archer_count();
    let mut promising: Vec<usize> = (0..alone.len()).collect();
    promising.sort_by_key(|&column| Reverse(alone[column]));
    search.tighten(promising[..count].iter().map(|&column| alone[column]).sum());
    let mut gap = search.board.safe_gap();
    while gap > 0 {
        if let Some(archers) = pick_apart(&promising, count, gap) {
            search.record(&archers, simulator.kills(&archers), 1);
        }
        search.go_on()?;
        gap = gap * 3 / 4;
    }
    ControlFlow::Continue(promising)
}

/// Takes columns in the given order, passing over those nearer than `gap` to one already taken.
fn pick_apart(columns: &[usize], count: usize, gap: usize) -> Option<Vec<usize>> {
    let mut blocked = vec![false; columns.len()];
    let mut archers = Vec::new();
    for &column in columns {
        if !blocked[column] && archers.len() < count {
            archers.push(column);
            blocked[column.saturating_sub(gap - 1)..(column + gap).min(columns.len())].fill(true);
        }
    }
    archers.sort_unstable();
    (archers.len() == count).then_some(archers)
}

/// Tries each archer in each free column, keeping every gain, until there is none.
pub(super) fn move_archers(
    search: &mut Search<'_>,
    simulator: &mut Simulator,
    columns: &[usize],
) -> ControlFlow<()> {
    let mut before = None;
    while before != Some(search.kills) {
        before = Some(search.kills);
        for &column in columns {
            for mover in 0..search.best.len() {
                if search.best.binary_search(&column).is_ok() {
                    break;
                }
                search.go_on()?;
                let mut archers = search.best.clone();
                archers[mover] = column;
                archers.sort();
                search.record(&archers, simulator.kills(&archers), 1);
            }
        }
    }
    search.go_on()
}
