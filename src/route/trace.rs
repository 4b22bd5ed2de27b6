//! A route cell by cell, and what happens along it.

use crate::grid::Pos;
use crate::play::Step;
use crate::play::side::Play;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trace {
    pub(crate) steps: usize,
    /// By player.
    pub(crate) paths: Vec<Vec<Pos>>,
    /// In the order of play. They cover the paths.
    pub(crate) segments: Vec<Segment>,
    /// If the level is seen from the side.
    pub(crate) play: Option<Play>,
}

/// What one player walks, from where their segment before ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Segment {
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
    Action(Step),
    /// Its last cell is the far end of a portal.
    Jump,
    /// Its last cell is entered from outside.
    Entry,
    /// Another player's turn comes, or the route is over.
    Pause,
}

impl Trace {
    pub(super) fn end_segment(&mut self, player: usize, ending: Ending) {
        self.segments.push(Segment {
            player,
            cells: self.paths[player].len(),
            steps: self.steps,
            ending,
        });
    }

    /// A treasure that also gives keys is several items on one cell, and is taken once.
    pub(super) fn take(&mut self, player: usize, step: Step) {
        let (cells, ending) = (self.paths[player].len(), Ending::Action(step));
        let mut here =
            self.segments.iter().rev().take_while(|it| it.player == player && it.cells == cells);
        if !here.any(|segment| segment.ending == ending) {
            self.end_segment(player, ending);
        }
    }

    /// Ends the player's segment, if they have walked since the last.
    pub(super) fn pause(&mut self, player: usize) {
        if self.steps > self.segments.last().map_or(0, |it| it.steps) {
            self.end_segment(player, Ending::Pause);
        }
    }

    /// Each segment with the cells that it walks through, from the one that it starts on. A cell that is
    /// jumped to, or entered from outside, is left to the next segment.
    pub(crate) fn walks(&self) -> impl Iterator<Item = (Segment, &[Pos])> + Clone {
        self.segments.iter().scan(vec![0; self.paths.len()], |firsts, &segment| {
            let first =
                std::mem::replace(&mut firsts[segment.player], segment.cells.saturating_sub(1));
            let end =
                segment.cells - usize::from(matches!(segment.ending, Ending::Jump | Ending::Entry));
            Some((segment, &self.paths[segment.player][first..end]))
        })
    }
}
