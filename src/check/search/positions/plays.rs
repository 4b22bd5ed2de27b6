//! Real plays, made move by move, and the orders that tell them.

use hashbrown::HashSet;

use crate::play::mechanics::doors;
use crate::play::{Action, Holdings, Log, Mechanic, Move, Step};
use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::{flip_bit, has_bit};

use super::careful::Careful;
use super::careless::Lead;
use super::layout::Layout;
use super::player::Player;
use super::zone::{Shunned, Zone};

/// The order of the win that `careful` has found from the start.
pub(super) fn winning<'a>(
    layout: &'a Layout<'a>,
    careful: &mut Careful<'a>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Step>, Exhausted> {
    let (game, mut steps) = (layout.game, Vec::new());
    let log = &mut Some(&mut steps);
    let mut player = Player::start(layout, log);
    loop {
        careful.zone.fetch(&mut player, &[], log, meter)?;
        let Some(deed) = careful.next_move(&mut player.clone(), meter)? else { break };
        careful.zone.travel(&mut player, deed.0, &[], log, meter)?;
        player.make(deed, log);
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
            game.is_prize(pickup) || game.gift(pickup).is_some_and(|(key, _)| used.contains(&key))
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

/// A play that makes the lead's moves and picks up no more than it must, if there is one.
pub(super) fn following<'a>(
    layout: &'a Layout<'a>,
    lead: &Lead,
    meter: &mut Meter<'_>,
) -> Result<Option<(Player<'a>, Vec<Step>)>, Exhausted> {
    let mut zone = Zone::new(layout);
    for takes_detours in [false, true] {
        let mut play = |shunned: &[u64], log: &mut Log<'_>| {
            attempt(layout, &mut zone, lead, takes_detours, shunned, log, meter)
        };
        let mut shunned = vec![0; lead.loot.len()];
        if play(&shunned, &mut None)?.is_none() {
            continue;
        }
        // Most can be left all at once, so the rest are found by halves.
        let mut groups: Vec<Vec<usize>> =
            vec![(0..64 * lead.loot.len()).filter(|&bit| !has_bit(&lead.loot, bit)).collect()];
        while let Some(mut group) = groups.pop() {
            group.iter().for_each(|&bit| flip_bit(&mut shunned, bit));
            if play(&shunned, &mut None)?.is_none() {
                group.iter().for_each(|&bit| flip_bit(&mut shunned, bit));
                let second = group.split_off(group.len() / 2);
                groups.extend((!group.is_empty()).then_some([second, group]).into_iter().flatten());
            }
        }
        let mut steps = Vec::new();
        let Some(player) = play(&shunned, &mut Some(&mut steps))? else { continue };
        tidy(layout, &mut steps);
        let doors = layout.game.level.doors.iter().zip(0..).filter(|&(door, number)| {
            player.has_opened(number) && (!layout.game.is_lock_and_key() || doors::spends(door))
        });
        let costly: HashSet<_> = doors.map(|(door, _)| door.at.pos()).collect();
        steps.retain(|step| step.action != Action::Open || costly.contains(&step.at));
        return Ok(Some((player, steps)));
    }
    Ok(None)
}

/// With `takes_detours`, loot is also fetched by passages that the lead does not count.
fn attempt<'a>(
    layout: &'a Layout<'a>,
    zone: &mut Zone<'a>,
    lead: &Lead,
    takes_detours: bool,
    shunned: Shunned<'_>,
    log: &mut Log<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Player<'a>>, Exhausted> {
    let mut player = Player::start(layout, log);
    for &deed @ (node, action) in &lead.deeds {
        let home = player.node();
        let is_there = if takes_detours {
            zone.fetch(&mut player, shunned, log, meter)?;
            zone.travel(&mut player, node, shunned, log, meter)?
        } else {
            zone.walk(&mut player, shunned, log, meter)?;
            zone.contains(node)
        };
        if !is_there || !layout.game.options(&player, node).any(|it| it == action) {
            return Ok(None);
        }
        player.make(deed, log);
        if !takes_detours && !matches!(action, Move::Go(_)) {
            crate::play::State::stand_in(&mut player, home);
        }
    }
    Ok(Some(player))
}
