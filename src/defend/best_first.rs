//! Branch and bound: plays placements in falling order of their [`Bounds`], until none that is left can
//! beat the best. A prefix of a placement is its first few archers from the left.
//!
//! A queue of prefixes would outgrow memory on a crowded board, so the search is iterative deepening.
//! Each pass goes depth first through the placements whose bounds lie between a floor and a ceiling.
//! After it, the floor is a proven bound, and becomes the ceiling of the next pass.
//!
//! Archers a [safe gap](super::Board::safe_gap) apart share no target, so a placement falls into
//! *clusters* whose kills add up. Once a prefix leaves a cluster behind, that cluster's kills take
//! the place of its bound, and of the prefixes that go on from one column only the best matters.
//!
//! The bounds count shots. Where archers crowd together, the enemies in their columns are fewer: for
//! any archer of a prefix, the kills are at most the bound on those before it, plus the enemies
//! that it and those after it have in range.

use std::ops::ControlFlow::{self, Continue};

use super::batch::{self, Queue};
use super::bounds::Bounds;
use super::climb;
use super::search::Search;
use super::simulator::Simulator;

const STEPS_BETWEEN_CLOCKS: u64 = 1 << 12;

/// Breaks when the best placement is proven or the time is up.
pub(super) fn prove(
    search: &mut Search<'_>,
    simulator: &mut Simulator,
    mut bounds: Bounds,
    promising: &[usize],
) -> ControlFlow<()> {
    refine_most_promising(search, simulator, &mut bounds)?;
    let queue = batch::fits(search.board).then(|| Queue::new(search.board));
    let mut tree = BranchAndBound {
        search,
        simulator,
        bounds,
        promising,
        queue,
        steps: 0,
        next_clock: 0,
        plays: 0,
    };
    let (mut ceiling, mut window) = (i32::MAX, 1);
    loop {
        let steps_before = tree.steps;
        let floor = tree.search.upper_bound.saturating_sub(window).max(tree.search.kills);
        tree.pass(floor as i32, ceiling)?;
        let bound = floor.min(tree.bounds.maximise());
        tree.search.tighten(bound.max(tree.search.kills));
        tree.search.go_on()?;
        ceiling = floor as i32;
        // Each pass walks the earlier ones again, so it should cost more than all of them.
        if tree.steps < 2 * steps_before {
            window *= 2;
        }
    }
}

/// Plays the placement with the highest bound and refines its columns, until they all were already.
fn refine_most_promising(
    search: &mut Search<'_>,
    simulator: &mut Simulator,
    bounds: &mut Bounds,
) -> ControlFlow<()> {
    let mut has_refined = true;
    while has_refined {
        has_refined = false;
        search.tighten(bounds.maximise());
        let most_promising = bounds.most_promising();
        search.record(&most_promising, simulator.kills(&most_promising), 1);
        for column in most_promising {
            has_refined |= bounds.refine(column, simulator, search)?;
        }
    }
    search.go_on()
}

struct BranchAndBound<'a, 'b> {
    search: &'a mut Search<'b>,
    simulator: &'a mut Simulator,
    bounds: Bounds,
    promising: &'a [usize],
    /// On a narrow board, playing whole placements in batches beats playing clusters.
    queue: Option<Queue>,
    steps: u64,
    /// The step at which to read the clock.
    next_clock: u64,
    plays: usize,
}

/// What is known of a prefix, up to its last archer.
#[derive(Clone, Copy)]
struct Prefix {
    /// The last archer's gap to the left.
    gap: usize,
    /// The bound on the archers before the last.
    sum: i32,
    /// The least, over its archers, of (the bound on those before it) - (the enemies west of its range).
    /// In a new cluster the first archer has the least, so prefixes there compare by `sum` alone.
    surplus: i64,
    settled: Settled,
    /// The kills of the whole prefix, once it has been played.
    kills: Option<i32>,
}

/// The clusters before the last archer's.
#[derive(Clone, Copy, Default)]
struct Settled {
    archers: usize,
    kills: i32,
}

impl BranchAndBound<'_, '_> {
    /// Plays the placements with a bound above `floor`, but not those above `ceiling` again: bounds
    /// only ever fall, so an earlier pass has dealt with them.
    fn pass(&mut self, floor: i32, ceiling: i32) -> ControlFlow<()> {
        let (board, far) = (self.search.board, self.bounds.far);
        let (width, count) = (board.width(), board.archer_count());
        let (mut archers, mut prefixes) = (Vec::new(), Vec::<Prefix>::new());
        let mut best_settled = vec![-1; count * width];
        let mut column = 0;
        loop {
            self.steps += 1;
            if self.steps >= self.next_clock {
                self.next_clock = self.steps + STEPS_BETWEEN_CLOCKS;
                self.search.go_on()?;
            }
            let (to_come, floor) = (count - archers.len() - 1, floor.max(self.search.kills as i32));
            let next = self.extend(&archers, prefixes.last_mut(), column, floor);
            let Some(next) = next else {
                let Some(last) = archers.pop() else { break };
                prefixes.pop();
                column = last + 1;
                continue;
            };
            let best = &mut best_settled[to_come * width + column];
            let starts_cluster = next.settled.archers == archers.len();
            if next.sum + self.bounds.sum(to_come, column, next.gap) > floor
                && self.capped(i32::MAX, &next, width - 1) > floor
                && !(starts_cluster && next.sum <= *best)
            {
                if starts_cluster {
                    *best = next.sum;
                }
                self.bounds.refine(column, self.simulator, self.search)?;
                archers.push(column);
                if to_come > 0 {
                    prefixes.push(next);
                } else {
                    let shots = next.sum + self.bounds.shots(column, next.gap, far);
                    let bound = self.capped(shots, &next, column);
                    if bound > floor && bound <= ceiling {
                        self.play(&archers, next)?;
                    }
                    archers.pop();
                }
            }
            column += 1;
        }
        if let Some(queue) = &mut self.queue {
            queue.play(self.search);
        }
        Continue(())
    }

    /// The prefix with one more archer, unless neither `column` nor any later can rise above `floor`.
    #[inline]
    fn extend(
        &mut self,
        archers: &[usize],
        prefix: Option<&mut Prefix>,
        column: usize,
        floor: i32,
    ) -> Option<Prefix> {
        let (board, far) = (self.search.board, self.bounds.far);
        let to_come = board.archer_count() - archers.len() - 1;
        if column + to_come >= board.width() {
            return None;
        }
        let (Some(prefix), Some(&last)) = (prefix, archers.last()) else {
            let (surplus, settled) =
                (-self.bounds.enemies_west_of_range(column), Settled::default());
            return Some(Prefix { gap: far, sum: 0, surplus, settled, kills: None });
        };
        let gap = (column - last).min(far);
        let shots = prefix.sum + self.bounds.shots(last, prefix.gap, gap);
        let mut sum = self.capped(shots, prefix, last);
        let mut settled = prefix.settled;
        let is_pruned =
            |sum: i32| gap == far && sum + self.bounds.sum_apart(to_come, column) <= floor;
        if column - last >= board.safe_gap() && self.queue.is_none() && !is_pruned(sum) {
            if archers.len() - settled.archers > 1 {
                sum = *prefix.kills.get_or_insert_with(|| {
                    self.next_clock = 0;
                    settled.kills + self.simulator.kills(&archers[settled.archers..]) as i32
                });
            }
            settled = Settled { archers: archers.len(), kills: sum };
        }
        let surplus =
            prefix.surplus.min(i64::from(sum) - self.bounds.enemies_west_of_range(column));
        (!is_pruned(sum)).then_some(Prefix { gap, sum, surplus, settled, kills: None })
    }

    /// No more than `shots`, nor than the prefix can kill with further archers up to `column`.
    #[inline]
    fn capped(&self, shots: i32, prefix: &Prefix, column: usize) -> i32 {
        (prefix.surplus + self.bounds.enemies_up_to_range(column)).min(shots.into()) as i32
    }

    fn play(&mut self, archers: &[usize], Prefix { settled, .. }: Prefix) -> ControlFlow<()> {
        // A better placement to beat prunes more, but is not worth looking for if the proof is short.
        self.plays += 1;
        if self.plays == self.promising.len() * archers.len() {
            climb::move_archers(self.search, self.simulator, self.promising)?;
        }
        if let Some(queue) = &mut self.queue {
            if !queue.push(archers) {
                return Continue(());
            }
            queue.play(self.search);
        } else {
            let kills = settled.kills as usize + self.simulator.kills(&archers[settled.archers..]);
            self.search.record(archers, kills, 1);
        }
        self.search.go_on()
    }
}
