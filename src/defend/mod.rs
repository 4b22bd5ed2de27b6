//! Where archers should stand to kill the most enemies.
//!
//! The archers stand in different columns of the row just below the board. Each turn, every archer
//! aims at the nearest enemy within range (by Manhattan distance, the leftmost on a tie) and all
//! shoot at once, so two may hit the same one. Then the enemies move down a row, and those that
//! reach the archers' row leave.
//!
//! ```
//! use gridkeep::Budget;
//! use gridkeep::defend::Board;
//!
//! // Height, width and range, then the rows: 1 is an enemy.
//! let board: Board = "2 5 1\n1 0 1 0 1\n1 1 0 0 1\n".parse()?;
//! let answer = board.solve(Budget::unlimited());
//! assert_eq!(answer.kills, 5);
//! assert!(answer.optimal);
//! assert_eq!(board.play(&[1, 2, 3])?.kills, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod batch;
mod battle;
mod best_first;
mod board;
mod bounds;
mod climb;
mod narrow;
mod placements;
mod search;
mod simulator;
#[cfg(feature = "twins")]
pub(crate) mod twin;

pub use answer::{Answer, Shot};
pub use board::{Archers, Board};
pub(crate) use board::{BoardBuilder, DEFAULT_ARCHERS};

use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::grid::MapError;
use crate::simd::vectorized;

use bounds::Bounds;
use search::Search;
use simulator::Simulator;

impl Board {
    /// Finds the placement that kills the most. The same board gives the same proven placement.
    ///
    /// The search takes a few bits for each cell, four bytes for each kill and at most 33 MiB for a
    /// batch. Its tables of bounds take up to 64 MiB more. A budget with less memory makes them
    /// coarser, and the search slower; it may then come to another placement that is as good.
    ///
    /// A proof can take time exponential in the number of archers. If the budget runs out first,
    /// the answer is the best placement so far and is not marked optimal. At least one placement is
    /// played in full, whatever the budget.
    pub fn solve(&self, budget: Budget<'_>) -> Answer {
        let memory = budget.bytes();
        let mut search = Search::new(self, budget);
        let _ = run_phases(&mut search, memory);
        search.answer()
    }

    /// Plays one placement, of any number of archers. It is marked optimal only if it kills every
    /// enemy or wastes no shot. It takes time proportional to the cells, and to the shots times the range.
    ///
    /// # Errors
    /// If there are no columns, or one is repeated or off the board.
    pub fn play(&self, columns: &[usize]) -> Result<Answer, MapError> {
        let archers = self.placement(columns)?;
        let kills = Simulator::new(self).kills(&archers);
        let upper_bound = self.most_kills_conceivable(archers.len());
        Ok(Answer::new(archers, kills, upper_bound))
    }

    /// Every shot that archers in these columns fire, by turn and then by column.
    ///
    /// ```
    /// let board: gridkeep::defend::Board = "1 3 2\n0 1 0".parse()?;
    /// let shots = board.shots(&[0, 2])?;
    /// assert_eq!(shots[0].target, shots[1].target);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn shots(&self, columns: &[usize]) -> Result<Vec<Shot>, MapError> {
        let archers = self.placement(columns)?;
        let mut shots = Vec::new();
        Simulator::new(self)
            .play(&archers, |turn, archer, target| shots.push(Shot { turn, archer, target }));
        Ok(shots)
    }
}

/// Goes from the cheapest way of proving a placement to the most expensive, until one ends the search.
fn run_phases(search: &mut Search<'_>, memory: usize) -> ControlFlow<()> {
    let board = search.board;
    // On a crowded board this wastes no shot, and on a nearly empty one it misses no enemy.
    let evenly = placements::evenly_spaced(board.width(), board.archer_count());
    let mut simulator = None;
    let kills = if narrow::fits(board) {
        vectorized!(_ => narrow::kills(board, &evenly))
    } else {
        simulator.insert(Simulator::new(board)).kills(&evenly)
    };
    search.record(&evenly, kills, 1);
    if search.is_proven() {
        return ControlFlow::Break(());
    }
    if batch::takes_few_batches(board) {
        return batch::try_every_placement(search);
    }
    let mut simulator = simulator.unwrap_or_else(|| Simulator::new(board));
    let alone = climb::kills_alone(search, &mut simulator)?;
    let promising = climb::guess(search, &mut simulator, &alone)?;
    if let Some(bounds) = Bounds::new(board, &alone, memory) {
        return best_first::prove(search, &mut simulator, bounds, &promising);
    }
    climb::move_archers(search, &mut simulator, &promising)?;
    placements::try_each(search, &mut simulator)
}
