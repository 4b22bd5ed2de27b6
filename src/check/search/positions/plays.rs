//! Real plays, made move by move: the evidence for a win, and the test of a counterexample.

use hashbrown::HashSet;

use crate::play::{Action, Log, Mechanic, Move, State, StateView, Step, Trial};
use crate::search::bits::{flip_bit, has_bit};
use crate::search::meter::{Exhausted, Meter};

use super::component::{Avoided, Component};
use super::layout::Layout;
use super::loss_search::Counterexample;
use super::solver::Solver;
use super::state::{PackedState, Transition};

/// The order of the win that `solver` has found from the start.
pub(super) fn winning<'a>(
    layout: &'a Layout<'a>,
    solver: &mut Solver<'a>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Step>, Exhausted> {
    let (game, mut steps) = (layout.game, Vec::new());
    let log = &mut Some(&mut steps);
    let mut player = PackedState::start(layout, log);
    loop {
        solver.component.collect(&mut player, &[], log, meter)?;
        let Some(transition) = solver.next_move(&mut player.clone(), meter)? else { break };
        solver.component.travel(&mut player, transition.node, &[], log, meter)?;
        player.make(transition, log);
    }
    debug_assert!(player.is_won());
    tidy(layout, &mut steps);
    if game.is_lock_and_key() {
        let opened: HashSet<_> =
            steps.iter().filter(|it| it.action == Action::Open).map(|it| it.at).collect();
        let used: HashSet<_> = game
            .level
            .doors
            .iter()
            .filter(|door| opened.contains(&door.at.pos()))
            .flat_map(|door| door.keys())
            .collect();
        let matters = |pickup| {
            game.is_prize(pickup)
                || game.key_given(pickup).is_some_and(|(key, _)| used.contains(&key))
        };
        let wanted: HashSet<_> = game
            .level
            .items
            .iter()
            .zip(0..)
            .filter(|&(_, pickup)| matters(pickup))
            .map(|(item, _)| item.at.pos())
            .collect();
        steps.retain(|step| step.action != Action::Take || wanted.contains(&step.at));
    }
    Ok(steps)
}

fn tidy(layout: &Layout<'_>, steps: &mut Vec<Step>) {
    let (mut opened, lists_pickups) = (
        HashSet::new(),
        !layout.game.is_lock_and_key() || layout.game.mechanics.has(Mechanic::OneWays),
    );
    steps.retain(|step| match step.action {
        Action::Open => opened.insert(step.at),
        Action::Take => lists_pickups,
        _ => true,
    });
    // Treasure that also opens a gate is two things on one cell.
    steps.dedup_by(|a, b| a == b && a.action == Action::Take);
}

/// A play that makes the counterexample's moves and picks up no more than it must, if there is one.
pub(super) fn following<'a>(
    layout: &'a Layout<'a>,
    counterexample: &Counterexample,
    meter: &mut Meter<'_>,
) -> Result<Option<(PackedState<'a>, Vec<Step>)>, Exhausted> {
    let mut component = Component::new(layout);
    for takes_detours in [false, true] {
        let mut play = |avoided: &[u64], log: &mut Log<'_>| {
            attempt(layout, &mut component, counterexample, takes_detours, avoided, log, meter)
        };
        let mut avoided = vec![0; counterexample.resources.len()];
        if play(&avoided, &mut None)?.is_none() {
            continue;
        }
        // Most resources can be avoided all at once, so those that cannot are found by bisection.
        let mut parts: Vec<Vec<usize>> = vec![
            (0..64 * counterexample.resources.len())
                .filter(|&bit| !has_bit(&counterexample.resources, bit))
                .collect(),
        ];
        while let Some(mut part) = parts.pop() {
            for &bit in &part {
                flip_bit(&mut avoided, bit);
            }
            if play(&avoided, &mut None)?.is_none() {
                for &bit in &part {
                    flip_bit(&mut avoided, bit);
                }
                let second = part.split_off(part.len() / 2);
                if !part.is_empty() {
                    parts.extend([second, part]);
                }
            }
        }
        let mut steps = Vec::new();
        let Some(player) = play(&avoided, &mut Some(&mut steps))? else { continue };
        tidy(layout, &mut steps);
        let doors = layout.game.level.doors.iter().zip(0..);
        let doors =
            doors.filter(|&(_, it)| player.has_opened(it) && layout.game.is_always_listed(it));
        let costly: HashSet<_> = doors.map(|(door, _)| door.at.pos()).collect();
        steps.retain(|step| step.action != Action::Open || costly.contains(&step.at));
        return Ok(Some((player, steps)));
    }
    Ok(None)
}

/// With `takes_detours`, resources are also collected through passages that the counterexample does
/// not count.
fn attempt<'a>(
    layout: &'a Layout<'a>,
    component: &mut Component<'a>,
    counterexample: &Counterexample,
    takes_detours: bool,
    avoided: Avoided<'_>,
    log: &mut Log<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<PackedState<'a>>, Exhausted> {
    let mut player = PackedState::start(layout, log);
    let mut last_walk = None;
    for &transition @ Transition { node, action } in &counterexample.transitions {
        let home = player.node();
        let is_there = if takes_detours {
            component.collect(&mut player, avoided, log, meter)?;
            component.travel(&mut player, node, avoided, log, meter)?
        } else {
            component.walk(&mut player, avoided, log, meter)?;
            component.contains(node)
        };
        if !is_there || !layout.game.legal_moves(&player, node).any(|it| it == action) {
            return Ok(None);
        }
        last_walk = walking_step(&player, transition);
        player.make(transition, log);
        if !takes_detours && !matches!(action, Move::Go(_)) {
            player.stand_in(home);
        }
    }
    if let Some(log) = log {
        log.extend(last_walk);
    }
    Ok(Some(player))
}

/// The step for a move that is plain walking, which an order has only as the one that loses.
fn walking_step(player: &PackedState<'_>, Transition { node, action }: Transition) -> Option<Step> {
    let (game, mut log) = (player.layout.game, Vec::new());
    let Move::Go(link) = action else { return None };
    let trial = Trial::of(game, player, node, action, &mut Some(&mut log));
    if log.iter().any(|step| step.action != Action::Open)
        || trial.pickups.iter().any(|&it| player.changes_control(it))
    {
        return None;
    }
    let (next, link) = game.graph.links.of(node)[link as usize];
    let Some(heading) = link.heading() else {
        return Some(Step::new(
            game.level.portals[link.portal()? as usize].from.pos(),
            Action::Walk,
        ));
    };
    let at =
        game.graph.cell(node).or_else(|| Some(game.before(game.graph.cell(next)?, heading)))?;
    Some(Step { direction: Some(heading), ..Step::new(at, Action::Walk) })
}
