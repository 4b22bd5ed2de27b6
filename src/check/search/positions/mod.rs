//! Decides a level in which it matters where the player stands and what they have passed by.
//!
//! Two players search. The [careful](careful) one takes everything that is safe to take, and is asked
//! whether a state can be won. The [careless](careless) one makes any move, and stands for many plays
//! at once, so that each subset of the keys is not a state of its own. If the careful player wins from
//! wherever the careless one gets to, the level is safe.
//!
//! If not, the loss may be only the shortcut's, so it counts once a real [play](plays) has been found
//! for it. Failing that, the search is run again with keys told apart exactly: first those that were
//! in the way, and then all.

mod bounds;
mod careful;
mod careless;
mod deadlocks;
mod layout;
mod player;
mod plays;
mod puzzles;
mod zone;

use crate::play::{Action, Game, Step};

use super::{Aim, Outcome};
use crate::search::meter::{Exhausted, Meter};

use careful::Careful;
use careless::Scrutiny;
use layout::Layout;
use player::Player;
use puzzles::Puzzles;

/// A few tenths of a second.
const FIRST_LOOK: u64 = 1 << 25;

pub(super) fn search(
    game: &Game<'_>,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<(), Exhausted> {
    if game.is_too_large {
        return Err(Exhausted::Memory);
    }
    let (puzzles, mut layout) = (Puzzles::new(game), Layout::new(game, |_| false));
    let mut careful = Careful::new(&layout, &puzzles);
    if !careful.can_win(Player::start(&layout, &mut None), meter)? {
        outcome.extent = Some(careful.extent());
        return Ok(());
    }
    outcome.winning = Some(plays::winning(&layout, &mut careful, meter)?);
    if aim == Aim::Win {
        return Ok(());
    }
    let mut suspects = look_for_loss(&layout, &mut careful, aim, meter, outcome)?;
    drop(careful);
    for is_last in [false, true] {
        let Some(keys) = suspects.take() else { break };
        layout = if is_last || keys.is_empty() {
            Layout::exact(game)
        } else {
            Layout::new(game, |key| keys.contains(&key))
        };
        meter.free();
        // Once a loss is known, only its length is in question.
        let patience = if outcome.losing.is_some() { FIRST_LOOK } else { u64::MAX };
        suspects = meter.briefly(patience, |meter| {
            look_for_loss(&layout, &mut Careful::new(&layout, &puzzles), aim, meter, outcome)
        })?;
    }
    // An exact search leaves no suspects. If it did, that must not pass for safety.
    suspects.map_or(Ok(()), |_| Err(Exhausted::Time))
}

/// Notes any real loss. Unless that settles the matter, gives the keys that must be told apart.
fn look_for_loss<'a>(
    layout: &'a Layout<'a>,
    careful: &mut Careful<'a>,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<Option<Vec<u32>>, Exhausted> {
    let mut look =
        |scrutiny, meter: &mut Meter<'_>| careless::first_loss(layout, careful, scrutiny, meter);
    // Among many crates, a loss that is plain to see may lie behind states that are hard to decide.
    let stages = [Scrutiny::Full, Scrutiny::Glance]
        .into_iter()
        .filter(|_| !layout.game.terrain.crates.is_empty());
    let mut quick = stages.filter_map(|it| {
        meter
            .briefly(if it == Scrutiny::Full { FIRST_LOOK / 4 } else { 4 * FIRST_LOOK }, |meter| {
                look(it, meter)
            })
            .ok()
            .filter(|lead| lead.is_some() || it == Scrutiny::Full)
    });
    let Some(lead) = quick.next().map_or_else(|| look(Scrutiny::Full, meter), Ok)? else {
        return Ok(None);
    };
    let Some((player, order)) = plays::following(layout, &lead, meter)? else {
        return Ok(Some(Vec::new()));
    };
    let suspects = player.keys_beyond(&lead.loot);
    let length = |order: &[Step]| order.iter().filter(|step| step.action != Action::Take).count();
    if !careful.can_win(player, meter)?
        && outcome.losing.as_ref().is_none_or(|known| length(&order) < length(known))
    {
        outcome.losing = Some(order);
    }
    let is_good_enough = |order: &Vec<Step>| {
        aim != Aim::Evidence
            || !layout.game.is_lock_and_key()
            || length(order) <= lead.steps as usize
    };
    Ok((!outcome.losing.as_ref().is_some_and(is_good_enough)).then_some(suspects))
}
