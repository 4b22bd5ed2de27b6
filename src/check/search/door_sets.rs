//! Decides a level in which the player can always walk back, by depth-first search over the sets of
//! opened doors.
//!
//! Doors only ever open, so every play comes to an end: it wins, or it is stuck with no door left
//! that it can open. The level is therefore safe exactly when no play gets stuck.
//!
//! One partial-order reduction keeps the search small. If the player holds enough of a key for
//! every door that takes it, opening such a door can never be regretted, and every stuck play has
//! opened it. So the search opens it at once, and tries nothing else in that state.
//!
//! Time: O(2^choices * choices) at worst, with one bit of memory for each set.

use crate::play::Game;
use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::StateSet;

use super::logged_state::LoggedState;
use super::outcome::{Aim, Outcome};

pub(super) fn search(
    game: &Game<'_>,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<(), Exhausted> {
    // The play, with its log.
    meter
        .reserve(game.graph.table_bytes(16, 0) + 64 * game.level.doors.len() + 16 * game.pickups)?;
    let play = &mut LoggedState::new(game);
    if play.is_won() {
        outcome.winning = Some(play.needed_doors());
        return Ok(());
    }
    let mut known = Known {
        lost: StateSet::new(play.choices(), meter),
        winnable: StateSet::new(play.choices(), meter),
    };
    if !known.can_win(play, meter, |won| outcome.winning = Some(won.needed_doors()))?
        || aim == Aim::Win
    {
        return Ok(());
    }

    let spent =
        |play: &LoggedState<'_>| play.spent.iter().map(|&door| game.opening(door)).collect();
    let stuck = depth_first(
        play,
        &mut StateSet::new(play.choices(), meter),
        Moves::Reduced,
        meter,
        |play, _| {
            Ok(if play.is_won() {
                Then::Back
            } else if play.next_move(0, |_| true).is_none() {
                Then::Stop
            } else {
                Then::Deeper
            })
        },
    )?;
    let Some(depth) = stuck else { return Ok(()) };
    let mut fewest = play.spent.len();
    outcome.losing = Some(spent(play));
    for _ in 0..depth {
        play.undo();
    }

    // Most losses take a step or two, and would be slow to find from far down a wide search.
    for most in [1, 2, 3, usize::MAX] {
        // The passes before this one have ruled out every loss shorter than `most.min(4)`.
        if fewest <= most.min(4) || aim == Aim::Verdict {
            break;
        }
        depth_first(
            play,
            &mut StateSet::new(play.choices(), meter),
            Moves::All,
            meter,
            |play, meter| {
                let steps = play.spent.len();
                if steps < fewest && !known.can_win(play, meter, |_| {})? {
                    (fewest, outcome.losing) = (steps, Some(spent(play)));
                }
                Ok(if steps < most && steps + 1 < fewest && !play.is_won() {
                    Then::Deeper
                } else {
                    Then::Back
                })
            },
        )?;
    }
    Ok(())
}

struct Known {
    lost: StateSet,
    winnable: StateSet,
}

impl Known {
    /// Leaves the play as it was. `on_win` sees it where it is won, or known to be winnable.
    fn can_win(
        &mut self,
        play: &mut LoggedState<'_>,
        meter: &mut Meter<'_>,
        on_win: impl FnOnce(&LoggedState<'_>),
    ) -> Result<bool, Exhausted> {
        if self.lost.contains(&play.state) {
            return Ok(false);
        }
        let is_over = |play: &LoggedState<'_>| play.is_won() || self.winnable.contains(&play.state);
        let found = depth_first(play, &mut self.lost, Moves::Reduced, meter, |play, _| {
            Ok(if is_over(play) { Then::Stop } else { Then::Deeper })
        })?;
        let Some(depth) = found else { return Ok(false) };
        on_win(play);
        for _ in 0..depth {
            play.undo();
            self.winnable.insert(&play.state, meter)?;
        }
        Ok(true)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Moves {
    All,
    /// Where there is a harmless move, only that.
    Reduced,
}

#[derive(PartialEq)]
enum Then {
    Deeper,
    Back,
    Stop,
}

/// Visits the states from here depth first, passing over those in `done` and adding each when all
/// after it are. At a stop the play is left there, and its number of moves from here is returned.
#[inline]
fn depth_first<'p, 'm>(
    play: &mut LoggedState<'p>,
    done: &mut StateSet,
    moves: Moves,
    meter: &mut Meter<'m>,
    mut visit: impl FnMut(&mut LoggedState<'p>, &mut Meter<'m>) -> Result<Then, Exhausted>,
) -> Result<Option<usize>, Exhausted> {
    // For each state on the path, the numbers of the choices still to try.
    let mut path: Vec<std::ops::Range<usize>> = Vec::new();
    loop {
        path.push(match visit(play, meter)? {
            Then::Stop => return Ok(Some(path.len())),
            Then::Back => 0..0,
            Then::Deeper if moves == Moves::All => 0..play.choices(),
            Then::Deeper => play.harmless_move().map_or(0..play.choices(), |only| only..only + 1),
        });
        while let Some(left) = path.last_mut() {
            if left.start < left.end
                && let Some(next) = play.next_move(left.start, |state| !done.contains(state))
                && next < left.end
            {
                left.start = next + 1;
                meter.tick(play.choose(next) + play.choices())?;
                break;
            }
            done.insert(&play.state, meter)?;
            path.pop();
            if path.is_empty() {
                return Ok(None);
            }
            play.undo();
        }
    }
}
