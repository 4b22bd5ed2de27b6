//! An upper bound on the kills of every placement, and its maximum over all ways to finish one.
//!
//! Taking enemies away never leaves another alive: an archer's choice among more enemies is still
//! its choice among fewer, if it is there. So other archers can only take turns of shooting away
//! from an archer, and a placement kills at most the sum of the shots that each archer would fire
//! with only its two neighbours present. That sum is maximised by a dynamic programme over the
//! archers left, the column, and the gap to the neighbour on the left.
//!
//! Playing every trio would take most of the time, so a column counts as if its archer stood alone
//! until it is *refined*.
//!
//! Time: O(gaps^2) plays to refine a column, and O(archers * width * gaps^2) to maximise.

use std::ops::ControlFlow;

use super::board::Board;
use super::search::Search;
use super::simulator::Simulator;

const MOST_GAPS: usize = 24;
const MOST_BYTES: usize = 64 << 20;
/// The sum of archers that do not fit on the board. No number of shots lifts it to zero.
const NO_ROOM: i32 = i32::MIN;

pub(super) struct Bounds {
    width: usize,
    archers: usize,
    /// A neighbour this far away or farther counts as none.
    pub(super) far: usize,
    /// By column, left gap and right gap.
    shots: Vec<u16>,
    is_refined: Vec<bool>,
    /// By the archers still to come, column and left gap.
    sums: Vec<i32>,
    /// By the archers still to come and column: the most of `sums` from there on, with no neighbour.
    sums_apart: Vec<i32>,
    /// An archer shoots this many columns to each side.
    reach: usize,
    /// By column, the enemies west of it. The last entry has all.
    enemies_west: Vec<i64>,
}

impl Bounds {
    /// `alone` has each column's kills. Returns nothing if the tables would be too large.
    pub(super) fn new(board: &Board, alone: &[usize], memory: usize) -> Option<Self> {
        let (width, archers) = (board.width(), board.archer_count());
        let bytes =
            |gaps: usize| width as u64 * (4 * archers * (gaps + 1) + 2 * gaps * gaps) as u64;
        let far = (1..=board.safe_gap().min(MOST_GAPS))
            .rfind(|&gaps| bytes(gaps) <= memory.min(MOST_BYTES) as u64)?;
        let mut enemies_west = vec![0; width + 1];
        for at in board.enemies.positions() {
            enemies_west[at.x + 1] += 1;
        }
        for x in 0..width {
            enemies_west[x + 1] += enemies_west[x];
        }
        Some(Self {
            reach: board.useful_range().saturating_sub(1),
            enemies_west,
            width,
            archers,
            far,
            shots: alone.iter().flat_map(|&it| std::iter::repeat_n(it as u16, far * far)).collect(),
            is_refined: vec![false; width],
            sums: vec![NO_ROOM; archers * width * far],
            sums_apart: vec![NO_ROOM; archers * width],
        })
    }

    #[inline]
    pub(super) fn enemies_west_of_range(&self, column: usize) -> i64 {
        self.enemies_west[column.saturating_sub(self.reach)]
    }

    /// The enemies in range of `column`, and those west of them.
    #[inline]
    pub(super) fn enemies_up_to_range(&self, column: usize) -> i64 {
        self.enemies_west[self.width.min(column + self.reach + 1)]
    }

    /// The most shots from `column`. Gaps are from 1 to `far`.
    #[inline]
    pub(super) fn shots(&self, column: usize, left: usize, right: usize) -> i32 {
        self.shots[(column * self.far + left - 1) * self.far + right - 1].into()
    }

    /// The most shots from `column` and from the archers `to_come` on its right.
    #[inline]
    pub(super) fn sum(&self, to_come: usize, column: usize, left: usize) -> i32 {
        self.sums[(to_come * self.width + column) * self.far + left - 1]
    }

    /// The same with no neighbour on the left, from `column` or any later one.
    #[inline]
    pub(super) fn sum_apart(&self, to_come: usize, column: usize) -> i32 {
        if column < self.width { self.sums_apart[to_come * self.width + column] } else { NO_ROOM }
    }

    /// Plays the column with every pair of neighbours, and says whether that was new. The sums stay
    /// true bounds, and follow at the next `maximise`.
    #[inline]
    pub(super) fn refine(
        &mut self,
        column: usize,
        simulator: &mut Simulator,
        search: &mut Search<'_>,
    ) -> ControlFlow<(), bool> {
        if std::mem::replace(&mut self.is_refined[column], true) {
            return ControlFlow::Continue(false);
        }
        let far = self.far;
        for (index, shots) in self.shots[column * far * far..][..far * far].iter_mut().enumerate() {
            search.go_on()?;
            let (left, right) = (index / far + 1, index % far + 1);
            let mut trio = Vec::with_capacity(3);
            if left < far && left <= column {
                trio.push(column - left);
            }
            trio.push(column);
            if right < far && column + right < self.width {
                trio.push(column + right);
            }
            *shots = 0;
            simulator.play(&trio, |_, archer, _| *shots += u16::from(archer == column));
        }
        ControlFlow::Continue(true)
    }

    /// Works out the sums, and returns the largest for a whole placement.
    pub(super) fn maximise(&mut self) -> usize {
        let (width, far) = (self.width, self.far);
        let mut rests = vec![0; far];
        for to_come in 0..self.archers {
            for column in (0..width - to_come).rev() {
                for (rest, right) in rests.iter_mut().zip(1..) {
                    *rest = self.rest(to_come, column, right);
                }
                let place = to_come * width + column;
                let by_left = self.shots[column * far * far..].chunks_exact(far);
                for (sum, shots) in self.sums[place * far..][..far].iter_mut().zip(by_left) {
                    let sums = shots.iter().zip(&rests).map(|(&own, rest)| i32::from(own) + rest);
                    *sum = sums.fold(NO_ROOM, i32::max);
                }
                self.sums_apart[place] =
                    self.sum(to_come, column, far).max(self.sum_apart(to_come, column + 1));
            }
        }
        self.sum_apart(self.archers - 1, 0) as usize
    }

    /// The most shots from the archers `to_come`, if the first stands `right` of `column`.
    fn rest(&self, to_come: usize, column: usize, right: usize) -> i32 {
        match to_come.checked_sub(1) {
            None if right == self.far => 0,
            Some(after) if right == self.far => self.sum_apart(after, column + right),
            Some(after) if column + right < self.width => self.sum(after, column + right, right),
            _ => NO_ROOM,
        }
    }

    /// A placement with the largest sum, straight after `maximise`. Wide gaps win ties.
    pub(super) fn most_promising(&self) -> Vec<usize> {
        let mut archers = Vec::with_capacity(self.archers);
        let (mut column, mut left) = (0, self.far);
        for to_come in (0..self.archers).rev() {
            while left == self.far
                && self.sum(to_come, column, left) < self.sum_apart(to_come, column)
            {
                column += 1;
            }
            archers.push(column);
            let sum = |&right: &usize| {
                self.shots(column, left, right) + self.rest(to_come, column, right)
            };
            left = (1..=self.far).max_by_key(sum).unwrap_or(self.far);
            column += left;
        }
        archers
    }
}
