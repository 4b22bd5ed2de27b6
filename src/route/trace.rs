//! A route cell by cell, and what happens along it.

use crate::grid::Pos;
use crate::play::Step;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trace {
    pub(crate) steps: usize,
    /// By player.
    pub(crate) paths: Vec<Vec<Pos>>,
    /// In the order of play. They cover the paths.
    pub(crate) legs: Vec<Leg>,
}

/// What one player walks, from where their leg before ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leg {
    pub(crate) player: usize,
    /// The cells of their path up to its end.
    pub(crate) cells: usize,
    /// The steps of all players up to its end.
    pub(crate) steps: usize,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Something is taken, opened or flipped there, or the last step pushes.
    Deed(Step),
    /// Its last cell is the far end of a portal.
    Jump,
    /// Its last cell is entered from outside.
    Entry,
    /// Another player's turn comes, or the route is over.
    Pause,
}

impl Trace {
    pub(super) fn end_leg(&mut self, player: usize, ending: Ending) {
        self.legs.push(Leg { player, cells: self.paths[player].len(), steps: self.steps, ending });
    }

    /// A treasure that also gives keys is several items on one cell, and is taken once.
    pub(super) fn take(&mut self, player: usize, step: Step) {
        let (cells, ending) = (self.paths[player].len(), Ending::Deed(step));
        let mut here =
            self.legs.iter().rev().take_while(|it| it.player == player && it.cells == cells);
        if !here.any(|leg| leg.ending == ending) {
            self.end_leg(player, ending);
        }
    }

    /// Ends the player's leg, if they have walked since the last.
    pub(super) fn pause(&mut self, player: usize) {
        if self.steps > self.legs.last().map_or(0, |it| it.steps) {
            self.end_leg(player, Ending::Pause);
        }
    }

    /// Each leg with the cells that it walks through, from the one that it starts on. A cell that is
    /// jumped to, or entered from outside, is left to the next leg.
    pub(crate) fn walks(&self) -> impl Iterator<Item = (Leg, &[Pos])> + Clone {
        self.legs.iter().scan(vec![0; self.paths.len()], |firsts, &leg| {
            let first = std::mem::replace(&mut firsts[leg.player], leg.cells.saturating_sub(1));
            let end = leg.cells - usize::from(matches!(leg.ending, Ending::Jump | Ending::Entry));
            Some((leg, &self.paths[leg.player][first..end]))
        })
    }
}
