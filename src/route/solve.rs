//! Takes the fastest method that is right for a level.

use crate::check;
use crate::level::{Goal, Level};
use crate::search::meter::{Exhausted, Meter};
use crate::sokoban::Puzzle;

use super::answer::Found;
use super::bounds::{Landmarks, MOST_TARGETS};
use super::costs::{self, Units};
use super::flags::Flags;
use super::follow::follow;
use super::frames;
use super::network::{self, Network};
use super::search::{self, Hints, KeySets, MacroMoves};
use super::sokoban;
use super::state::Layout;
use super::walk;

/// Every teammate plays, and every unknown lock is shut.
pub(super) fn fewest(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Found {
    let found = meter.scoped(|meter| {
        if level.is_start_blocked() {
            Ok(Found::default())
        } else if let Some(side) = &level.side {
            Ok(frames::fewest(level, side, goal, meter))
        } else if walk::is_stateless(level, goal) {
            walk::to_an_exit(level, meter).map(|trace| Found {
                lower_bound: trace.as_ref().map(|it| it.cost(level)),
                trace,
                ..Found::default()
            })
        } else if !level.has_costs()
            && let Some(puzzle) = Puzzle::new(level, goal)
        {
            Ok(sokoban::fewest(&puzzle, meter, |meter| by_search(level, goal, meter)))
        } else {
            by_search(level, goal, meter)
        }
    });
    found.unwrap_or_else(Found::cut_short)
}

fn by_search(level: &Level, goal: Goal, meter: &mut Meter<'_>) -> Result<Found, Exhausted> {
    let (mut game, mut walker) = network::lay_out(level, goal, meter)?;
    if game.lacks_goal {
        return Ok(Found::default());
    } else if game.is_too_large {
        return Err(Exhausted::Memory);
    }
    let units = if level.has_costs() { costs::weigh(&mut game, meter)? } else { Units::STEPS };
    let flags = Flags::new(&game);
    let Some(landmarks) = Landmarks::new(&game, &flags, &network::starts(&game), meter)? else {
        return Ok(Found::default());
    };
    let network = Network::new(&game, &mut walker, meter)?;
    // `check` has shortcuts that do not keep the steps, and so is quicker to see that nothing wins.
    // It knows of one player only, so a team is taken to be able to win.
    let mut is_winnable = if network.starts.len() > 1 { Some(true) } else { None };
    let is_lost = &mut |meter: &mut Meter<'_>, expansions: u64| {
        if is_winnable.is_none() {
            let steps = expansions.saturating_mul(4096);
            is_winnable = meter.with_step_limit(steps, |it| check::can_be_won(level, goal, it));
        }
        is_winnable == Some(false)
    };
    let hints = Hints {
        depth: 2 * flags.count + 16 * level.crates.len() + 32,
        dearest_step: units.dearest,
        is_guided: landmarks.required.len() <= MOST_TARGETS,
    };
    let room = meter.bytes_left;
    let key_sets = match KeySets::new(&game, &flags, &network, &landmarks, meter) {
        Err(Exhausted::Memory) => None,
        key_sets => key_sets?,
    };
    let outcome = if let Some(mut key_sets) = key_sets
        && goal != Goal::Plates
    {
        search::run(&mut key_sets, hints, meter, is_lost)
    } else {
        meter.bytes_left = room;
        let layout = Layout::new(&game, &flags, false);
        search::run(
            &mut MacroMoves::new(&layout, &network, &landmarks, units, meter)?,
            hints,
            meter,
            is_lost,
        )
    };
    let trace = outcome.transitions.map(|it| follow(&game, &flags, &network, &mut walker, &it));
    let lower_bound = match &trace {
        Some(trace) if outcome.is_proven => Some(trace.cost(level)),
        _ => outcome.lower_bound.map(|it| costs::rounded(it as f64 / units.in_one)),
    };
    Ok(Found { trace, lower_bound, exhausted: outcome.exhausted, obstacle: None })
}
