//! A maze with no marks and two gaps in its rim is crossed from one gap to the other.

use std::collections::BTreeSet;

use crate::grid::{Plan, Pos};
use crate::level::Start;
use crate::read::Format;
use crate::report::Reading;

/// If the level is such a maze, starts it in the first gap unless it has a start, and makes exits of the rest.
pub(super) fn cross(reading: &mut Reading) -> bool {
    let is_drawn = matches!(reading.format(), Format::Text | Format::Maze | Format::Image);
    let (level, unstated) = (&mut reading.loaded.level, &reading.loaded.unstated);
    if !is_drawn || unstated.has_marks || unstated.is_array || level.is_world {
        return false;
    }
    let Some(gaps) = two_gaps(&level.plan) else { return false };
    let start = match level.start {
        Start::At(at) => at,
        Start::Outside => gaps[0][0],
    };
    level.start = Start::At(start);
    for gap in gaps.iter().filter(|gap| !gap.contains(&start)) {
        level.add_exit(gap);
    }
    true
}

/// The cells of each, in reading order.
fn two_gaps(plan: &Plan) -> Option<[Vec<Pos>; 2]> {
    let mut rim: BTreeSet<Pos> = plan.entrances().into_iter().map(|(at, _)| at).collect();
    let mut next_gap = || {
        let (mut gap, mut done) = (vec![rim.pop_first()?], 0);
        while let Some(&at) = gap.get(done) {
            gap.extend(plan.steps_from(at).map(|(next, _)| next).filter(|next| rim.remove(next)));
            done += 1;
        }
        gap.sort_unstable();
        Some(gap)
    };
    let gaps = [next_gap()?, next_gap()?];
    rim.is_empty().then_some(gaps)
}
