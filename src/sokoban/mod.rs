//! Solves plain Sokoban: one player, four moves, as many crates as plates, and no other
//! [mechanic](crate::play::Property::Sokoban).
//!
//! Such a [`board`] fits in a few machine words, and its one winning placing can be searched from as
//! well as its start. [`any_win`] is for `check`, and [`shortest`] for `route`. Larger boards, and those
//! with crates to spare, are left to the general searches.

mod any_win;
mod board;
mod cells;
mod corrals;
mod deadlocks;
mod layout;
mod matching;
mod shortest;
mod tables;
#[cfg(feature = "twins")]
pub(crate) mod twin;

use crate::grid::Pos;
use crate::level::{Goal, Level};
use crate::play::{Action, Heading, Step};
use crate::search::meter::{Exhausted, Meter};

use board::Board;
use layout::Layout;

/// A level that is plain Sokoban.
pub(crate) struct Puzzle(Layout);

/// One step of the player.
pub(crate) struct Stride {
    pub(crate) to: Pos,
    pub(crate) push: Option<Step>,
}

/// Every step of a win, or `None` if it is proven that there is no win.
type Answer = Result<Option<Vec<Stride>>, Exhausted>;

impl Puzzle {
    pub(crate) fn new(level: &Level, goal: Goal) -> Option<Self> {
        Layout::new(level, goal).map(Self)
    }

    pub(crate) fn start(&self) -> Pos {
        self.0.pos(self.0.player)
    }

    pub(crate) fn any_win(&self, meter: &mut Meter<'_>) -> Answer {
        self.solve(None, meter)
    }

    /// Also if the budget runs out, no win has fewer steps than `lower_bound` is set to.
    pub(crate) fn shortest_win(&self, lower_bound: &mut usize, meter: &mut Meter<'_>) -> Answer {
        self.solve(Some(lower_bound), meter)
    }

    fn solve(&self, lower_bound: Option<&mut usize>, meter: &mut Meter<'_>) -> Answer {
        meter.scoped(|meter| match (self.0.width * self.0.height).div_ceil(64) {
            1 => self.solve_in::<1>(lower_bound, meter),
            2 => self.solve_in::<2>(lower_bound, meter),
            3 | 4 => self.solve_in::<4>(lower_bound, meter),
            _ => self.solve_in::<8>(lower_bound, meter),
        })
    }

    fn solve_in<const N: usize>(
        &self,
        lower_bound: Option<&mut usize>,
        meter: &mut Meter<'_>,
    ) -> Answer {
        let board = Board::<N>::new(&self.0);
        let pushes = match lower_bound {
            _ if !board.live.contains(board.crates | board.plates) => None,
            Some(lower_bound) => shortest::search(&board, lower_bound, meter)?,
            None => any_win::search(&board, meter)?,
        };
        let Some(pushes) = pushes else { return Ok(None) };
        let (mut at, mut strides) = (self.start(), Vec::new());
        for (push, walk) in pushes.iter().zip(board.walks(&pushes)) {
            for way in walk {
                at = at.after(Heading::STRAIGHT[way].step());
                strides.push(Stride { to: at, push: None });
            }
            at = self.0.pos(push.from.into());
            let direction = Some(Heading::STRAIGHT[usize::from(push.way)]);
            let push = Step { direction, ..Step::new(at, Action::Push) };
            strides.push(Stride { to: at, push: Some(push) });
        }
        Ok(Some(strides))
    }
}
