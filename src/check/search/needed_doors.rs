//! Leaves out of a winning order each door that the win can do without.

use crate::level::Cell;
use crate::play::{Action, Game, Property, Step};
use crate::search::meter::Meter;

use super::decide::decide;
use super::outcome::{Aim, Outcome};

/// A few hundredths of a second. After that the order wins all the same.
const MOST_STEPS: u64 = 1 << 25;

/// Keeps the player away from every door but those of the order, and then from each of those in turn.
pub(in crate::check) fn without_detours(
    game: &mut Game<'_>,
    mut order: Vec<Step>,
    meter: &mut Meter<'_>,
) -> Vec<Step> {
    let level = game.level;
    let doors = |order: &[Step]| -> Vec<usize> {
        let openings = order.iter().filter(|step| step.action == Action::Open);
        let first = |step: &Step| level.doors.partition_point(|door| door.at < Cell::new(step.at));
        openings
            .filter_map(|step| {
                (first(step)..level.doors.len()).find(|&it| level.doors[it].is_shut())
            })
            .collect()
    };
    // If avoided, these would stop slides that in truth go on.
    let stopping_doors: Vec<usize> = game.stopping_doors().map(|door| door as usize).collect();
    let mut untried = doors(&order);
    untried.retain(|door| stopping_doors.binary_search(door).is_err());
    // Where nothing is irreversible, a door is opened only when there is nowhere else to go.
    if untried.len() < 1 + usize::from(game.mechanics.are(Property::PositionFree)) {
        return order;
    }
    meter.with_step_limit(MOST_STEPS, |meter| {
        while let Some(door) = untried.pop()
            && meter.tick(64 * game.graph.nodes() + order.len()).is_ok()
        {
            game.avoided = vec![true; level.doors.len()];
            for &allowed in doors(&order).iter().chain(&stopping_doors) {
                game.avoided[allowed] = false;
            }
            if !std::mem::replace(&mut game.avoided[door], true) && has_way_round(game) {
                match decide(game, Aim::Win, meter) {
                    Outcome { winning: Some(shorter), .. } => order = shorter,
                    Outcome { exhausted: Some(_), .. } => break,
                    _ => {}
                }
            }
        }
    });
    game.avoided.clear();
    order
}

/// Whether enough prizes can be walked to past no avoided door. Most doors fail this, which saves a
/// search.
fn has_way_round(game: &Game<'_>) -> bool {
    let (graph, mut stack) = (&game.graph, vec![game.graph.start]);
    let (mut is_seen, mut is_taken, mut prizes) =
        (vec![false; graph.nodes()], vec![false; game.pickups], 0);
    while let Some(node) = stack.pop() {
        let is_avoided =
            |door| game.is_avoided(door) && !game.level.doors[door as usize].is_controlled;
        if is_seen[node as usize] || graph.door(node).is_some_and(is_avoided) {
            continue;
        }
        is_seen[node as usize] = true;
        for pickup in game.pickups_in(node) {
            if game.is_prize(pickup) && !is_taken[pickup as usize] {
                is_taken[pickup as usize] = true;
                prizes += 1;
            }
        }
        stack.extend(graph.onward(node));
    }
    prizes >= game.prizes_needed
}
