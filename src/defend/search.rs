//! What every phase of the search shares: the best placement, the bound and the clock.
//!
//! The clock only ever ends the search and never steers it, so a proven placement does not depend
//! on the machine's speed.

use std::ops::ControlFlow;

use crate::budget::{Budget, Clock, Progress};

use super::answer::Answer;
use super::board::Board;

pub(super) struct Search<'a> {
    pub(super) board: &'a Board,
    /// Empty until the first placement is recorded.
    pub(super) best: Vec<usize>,
    pub(super) kills: usize,
    pub(super) upper_bound: usize,
    pub(super) tried: u64,
    clock: Clock<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new<'b: 'a>(board: &'a Board, budget: Budget<'b>) -> Self {
        Self {
            board,
            best: Vec::new(),
            kills: 0,
            upper_bound: board.most_kills_conceivable(board.archer_count()),
            tried: 0,
            clock: budget.start(),
        }
    }

    /// Notes that `tried` placements were played, of which `archers` killed the most.
    pub(super) fn record(&mut self, archers: &[usize], kills: usize, tried: usize) {
        self.tried += tried as u64;
        if kills > self.kills || self.best.is_empty() {
            archers.clone_into(&mut self.best);
            self.kills = kills;
        }
    }

    /// Takes note of a proof that no placement kills more than `bound`.
    pub(super) fn tighten(&mut self, bound: usize) {
        debug_assert!(bound >= self.kills);
        self.upper_bound = self.upper_bound.min(bound);
    }

    pub(super) fn is_proven(&self) -> bool {
        self.kills == self.upper_bound
    }

    /// Breaks if the best placement is proven or the time is up.
    pub(super) fn go_on(&mut self) -> ControlFlow<()> {
        let progress = Progress {
            tried: self.tried,
            best: Some(self.kills),
            upper_bound: Some(self.upper_bound),
        };
        if !self.is_proven() && self.clock.has_time(progress) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    pub(super) fn answer(self) -> Answer {
        Answer::new(self.best, self.kills, self.upper_bound)
    }
}
