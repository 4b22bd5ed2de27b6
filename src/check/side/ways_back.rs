//! Names the jump that fails where all that the goal needs can be reached, but there is no way back from some of it.
//!
//! A stronger jump may win the level. Its play then has a return from one stand to another that the player can
//! reach too, but not from there.

use hashbrown::HashSet;

use crate::check::Finding;
use crate::check::search::Aim;
use crate::level::side::SideView;
use crate::play::side::{End, Leg, Stand};
use crate::search::meter::{Exhausted, Meter};

use super::Solved;
use super::failing_jumps::{self, SCALES, SCALES_BEFORE_GAPS};

pub(super) fn find(
    solved: &mut Solved<'_>,
    side: &SideView,
    meter: &mut Meter<'_>,
) -> Result<Option<Finding>, Exhausted> {
    let reached: HashSet<Stand> = solved.layout.stands().map(|(stand, _)| stand).collect();
    for scale in SCALES.into_iter().take(SCALES_BEFORE_GAPS + 1) {
        let mut stands = meter.scoped(|it| stands_of_a_win(solved, side, scale, it))?;
        stands.retain(|it| reached.contains(it));
        for pair in stands.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            if solved.layout.flights.get(from).landings().any(|(_, it)| it == to) {
                continue;
            }
            let onward = solved.layout.flights.explore(&mut solved.course, &[from], meter)?;
            let (trap, no_items) =
                (Vec::from_iter(onward.into_iter().map(|(it, _)| it)), HashSet::new());
            if trap.contains(&to) {
                continue;
            }
            let way_out =
                failing_jumps::lead_on(solved, &trap, (&no_items, Some(to)), scale, meter)?;
            let Some((targets, sources)) = way_out else { continue };
            let remedy = failing_jumps::least(solved, &targets, sources, scale, meter)?;
            let found = failing_jumps::describe(solved, &targets, remedy, meter)?;
            return Ok(found.map(|(finding, _)| {
                let message = format!(
                    "there is no way back from where the player must go: {}",
                    finding.message
                );
                Finding { message, ..finding }
            }));
        }
    }
    Ok(None)
}

/// With a jump of this scale. A copy of the course keeps the numbers of its stands.
fn stands_of_a_win(
    solved: &Solved<'_>,
    side: &SideView,
    scale: f64,
    meter: &mut Meter<'_>,
) -> Result<Vec<Stand>, Exhausted> {
    let (course, player) =
        (solved.course.copy(meter)?, failing_jumps::stronger(solved.player, scale));
    let strong = Solved::on(course, side, player, (solved.game.goal, Aim::Win), meter)?;
    let Some(order) = &strong.outcome.winning else { return Ok(Vec::new()) };
    let mut stands = vec![strong.course.start];
    for leg in strong.layout.itinerary(&strong.game, order, meter)?.legs {
        if let Leg::Flight { end: Some(End::Stand(stand)), .. } = leg {
            stands.push(stand);
        }
    }
    Ok(stands)
}
