//! Deadlocks: states with crates that are seen to be lost without a search.
//!
//! A crate that can never move again is as good as a wall. So is one that could be pushed only from where
//! the player never comes. With such crates as walls, the [`Relaxation`] reaches all that any play does, so
//! the state is lost if it finds too few prizes. It is also lost if fewer crates can still come to a plate
//! than there are plates to fill. Both need [`Property::PushOnly`].

use hashbrown::HashSet;

use crate::check::search::relaxation::{Conditions, Relaxation};
use crate::play::{Goal, Heading, Mechanic, Node, Property, StateView};

use super::crate_groups::CrateGroups;
use super::state::PackedState;

const MOST_FLOODS: usize = 3;

/// A cheap test of whether a push to `node` is worth a call of [`find`].
pub(super) fn is_likely(groups: &CrateGroups, player: &PackedState<'_>, node: Node) -> bool {
    let game = player.layout.game;
    groups.is_dead_square(game, node) || !game.may_move(node, |it| player.has_crate(it))
}

/// If the state is a deadlock: by node, whether the player may still come there.
pub(super) fn find(groups: &CrateGroups, player: &PackedState<'_>) -> Option<Vec<bool>> {
    let game = player.layout.game;
    if player.crates().next().is_some() && !game.mechanics.are(Property::PushOnly) {
        return None;
    }
    // A crate that can be pushed at all is taken to be gone, which may free others.
    let (mut is_frozen, mut left) =
        (vec![false; game.graph.nodes()], Vec::from_iter(player.crates()));
    for &node in &left {
        is_frozen[node as usize] = true;
    }
    let (mut may_fill_pits, mut rounds) = (false, 0);
    let (reached, prizes) = loop {
        let (mut relaxation, mut pickups) =
            (Relaxation::new(game, player, Conditions::Ignored), HashSet::new());
        let reached = relaxation.flood(
            &[player.node()],
            |node| is_frozen[node as usize] || !may_fill_pits && game.is_open_pit(player, node),
            |pickup| player.lacks(pickup) && pickups.insert(pickup),
        );
        let before = left.len();
        left.retain(|&node| {
            let can_push = |&heading: &Heading| {
                let pusher = game.graph.beside(node, heading.opposite());
                pusher.is_some_and(|(it, _)| reached[it as usize])
                    && game.may_push(node, heading, |it| is_frozen[it as usize])
            };
            is_frozen[node as usize] = !Heading::STRAIGHT.iter().any(can_push);
            is_frozen[node as usize]
        });
        if left.len() == before {
            break (
                reached,
                pickups
                    .into_iter()
                    .filter(|&it| game.is_prize(it) && relaxation.may_work(it))
                    .count(),
            );
        }
        may_fill_pits = true;
        rounds += 1;
        if rounds == MOST_FLOODS {
            // Crates in a row would take a flood each. Now only those stay that walls and each other hold.
            for &node in &left {
                is_frozen[node as usize] = false;
            }
            game.mark_frozen(&mut left, &mut is_frozen);
        }
    };
    if player.prizes() + prizes < game.prizes_needed {
        return Some(reached);
    }
    if game.goal != Goal::Plates {
        return None;
    }
    let may_fill_a_plate = |&node: &Node| {
        game.terrain.has(node, Mechanic::Plates)
            || !is_frozen[node as usize] && reached[node as usize] && groups.may_reach_a_plate(node)
    };
    let plates = groups.small_plates.iter().filter(|&&node| !player.is_unknown(node));
    (player.crates().filter(may_fill_a_plate).count() < plates.count()).then_some(reached)
}
