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

mod batch;
mod battle;
mod best_first;
mod board;
mod bounds;
mod climb;
mod field;
mod narrow;
mod placements;
mod search;
pub(crate) mod twin;

pub use board::{Archers, Board};
pub(crate) use board::{BoardBuilder, DEFAULT_ARCHERS};

use std::ops::ControlFlow;

use crate::budget::Budget;
use crate::grid::{MapError, Pos};
use crate::simd::vectorized;

use bounds::Bounds;
use field::Field;
use search::Search;

/// A placement, its kills, and how good it is known to be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The enemies that these archers kill.
    pub kills: usize,
    /// The archers' columns, ascending.
    pub archers: Vec<usize>,
    /// Whether it is proven that no placement of as many archers kills more.
    pub optimal: bool,
    /// No placement of as many archers kills more than this. It equals `kills` when `optimal`.
    pub upper_bound: usize,
}

/// One archer firing in one turn. Two shots may have the same target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The turn, from 0.
    pub turn: usize,
    /// The archer's column.
    pub archer: usize,
    /// Where the enemy stood at the start. It has moved down `turn` rows since.
    pub target: Pos,
}

impl Answer {
    fn new(archers: Vec<usize>, kills: usize, upper_bound: usize) -> Self {
        Self { kills, archers, optimal: kills == upper_bound, upper_bound }
    }
}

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
        let _ = run_stages(&mut search, memory);
        search.answer()
    }

    /// Plays one placement, of any number of archers. It is marked optimal only if it kills every
    /// enemy or wastes no shot. It takes time proportional to the cells, and to the shots times the range.
    ///
    /// # Errors
    /// If there are no columns, or one is repeated or off the board.
    pub fn play(&self, columns: &[usize]) -> Result<Answer, MapError> {
        let archers = self.placement(columns)?;
        let kills = Field::new(self).kills(&archers);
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
        Field::new(self)
            .play(&archers, |turn, archer, target| shots.push(Shot { turn, archer, target }));
        Ok(shots)
    }
}

/// Goes from the cheapest way of proving a placement to the dearest, until one ends the search.
fn run_stages(search: &mut Search<'_>, memory: usize) -> ControlFlow<()> {
    let board = search.board;
    // On a crowded board this wastes no shot, and on a nearly empty one it misses no enemy.
    let evenly = placements::evenly_spaced(board.width(), board.archer_count());
    let mut field = None;
    let kills = match narrow::fits(board) {
        true => vectorized!(_ => narrow::kills(board, &evenly)),
        false => field.insert(Field::new(board)).kills(&evenly),
    };
    search.record(&evenly, kills, 1);
    if search.is_proven() {
        return ControlFlow::Break(());
    }
    if batch::takes_few_batches(board) {
        return batch::try_every_placement(search);
    }
    let mut field = field.unwrap_or_else(|| Field::new(board));
    let alone = climb::kills_alone(search, &mut field)?;
    let promising = climb::guess(search, &mut field, &alone)?;
    if let Some(bounds) = Bounds::new(board, &alone, memory) {
        return best_first::prove(search, &mut field, bounds, &promising);
    }
    climb::move_archers(search, &mut field, &promising)?;
    placements::try_each(search, &mut field)
}
