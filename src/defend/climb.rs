//! Finds a good placement quickly, and a bound that often proves it.
//!
//! Taking enemies away never leaves another alive: an archer's choice among more enemies is still
//! its choice among fewer, if it is there. So other archers can only take turns of shooting away
//! from an archer, and a placement kills at most what its archers would each kill alone.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::field::Field;
use super::search::Search;

/// Breaks if the search is over.
pub(super) fn improve(search: &mut Search<'_>, field: &mut Field) -> ControlFlow<()> {
    let (width, count) = (search.board.width(), search.board.archers());
    let mut alone = Vec::with_capacity(width);
    for column in 0..width {
        search.go_on()?;
        alone.push(field.kills(&[column]));
    }
    let mut best_first: Vec<usize> = (0..width).collect();
    best_first.sort_by_key(|&column| Reverse(alone[column]));
    search.tighten(best_first[..count].iter().map(|&column| alone[column]).sum());

    // Archers `2 * range - 1` columns apart share no target; nearer ones may still do well.
    let mut gap = (2 * search.board.useful_range()).saturating_sub(1).clamp(1, width);
    while gap > 0 {
        search.go_on()?;
        if let Some(archers) = pick_apart(&best_first, count, gap) {
            search.record(&archers, field.kills(&archers), 1);
        }
        gap = gap * 3 / 4;
    }

    while move_archers(search, field, &best_first)? {}
    search.go_on()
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

/// Tries each archer in each free column, keeping every gain. Says whether there was one.
fn move_archers(
    search: &mut Search<'_>,
    field: &mut Field,
    columns: &[usize],
) -> ControlFlow<(), bool> {
    let before = search.kills;
    for &column in columns {
        for mover in 0..search.best.len() {
            if search.best.binary_search(&column).is_ok() {
                break;
            }
            search.go_on()?;
            let mut archers = search.best.clone();
            archers[mover] = column;
            archers.sort();
            search.record(&archers, field.kills(&archers), 1);
        }
    }
    ControlFlow::Continue(search.kills > before)
}
