//! Chooses the search for a game.

use crate::play::{Game, Property};
use crate::search::meter::{Exhausted, Meter};
use crate::sokoban::Puzzle;

use super::outcome::{Aim, Extent, Outcome};
use super::{door_sets, positions};

/// Runs the cheapest search that is right for this game.
pub(in crate::check) fn decide(game: &Game<'_>, aim: Aim, meter: &mut Meter<'_>) -> Outcome {
    let mut outcome = Outcome::default();
    let aim = if game.level.may_restart { Aim::Win } else { aim };
    let search = if game.mechanics.are(Property::PositionFree) {
        door_sets::search
    } else {
        positions::search
    };
    let result = meter.scoped(|meter| match Puzzle::new(game.level, game.goal) {
        Some(puzzle) => sokoban(&puzzle, game, aim, meter, &mut outcome),
        None => search(game, aim, meter, &mut outcome),
    });
    outcome.exhausted = result.err();
    outcome
}

/// Sokoban has a faster way to a win. A loss is looked for as on any other level.
fn sokoban(
    puzzle: &Puzzle,
    game: &Game<'_>,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<(), Exhausted> {
    let Some(strides) = puzzle.any_win(meter)? else {
        let (nodes, pickups) = (vec![true; game.graph.nodes()], vec![true; game.pickups]);
        outcome.extent = Some(Extent { nodes, pickups });
        return Ok(());
    };
    outcome.winning = Some(strides.iter().filter_map(|stride| stride.push).collect());
    if aim == Aim::Win { Ok(()) } else { positions::search(game, aim, meter, outcome) }
}
