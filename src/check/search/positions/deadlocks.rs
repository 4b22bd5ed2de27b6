//! Deadlocks: states with crates that are seen to be lost without a search.
//!
//! A crate that can never move again is as good as a wall. With such crates as walls, the
//! [`Relaxation`] reaches all that any play does, so the state is lost if it finds too few prizes.
//! It is also lost if fewer crates can still come to a plate than there are plates to fill.

use hashbrown::HashSet;

use crate::check::search::relaxation::{Conditions, Relaxation};
use crate::play::{Goal, Mechanic, Node, StateView};

use super::crate_groups::CrateGroups;
use super::state::PackedState;

/// A cheap test of whether a push to `node` is worth a call of [`find`].
pub(super) fn is_likely(groups: &CrateGroups, player: &PackedState<'_>, node: Node) -> bool {
    let game = player.layout.game;
    groups.is_dead_square(game, node) || !game.may_move(node, |it| player.has_crate(it))
}

/// If the state is a deadlock: by node, whether the player may still come there.
pub(super) fn find(groups: &CrateGroups, player: &PackedState<'_>) -> Option<Vec<bool>> {
    let game = player.layout.game;
    let mut is_frozen = vec![false; game.graph.nodes()];
    game.mark_frozen(&mut player.crates().collect(), &mut is_frozen);
    let may_fill_pits = player.crates().any(|node| !is_frozen[node as usize]);

    let mut relaxation = Relaxation::new(game, player, Conditions::Ignored);
    let mut pickups = HashSet::new();
    let reached = relaxation.flood(
        &[player.node()],
        |node| is_frozen[node as usize] || !may_fill_pits && game.is_open_pit(player, node),
        |pickup| player.lacks(pickup) && pickups.insert(pickup),
    );
    let prizes = pickups.into_iter().filter(|&it| game.is_prize(it) && relaxation.may_work(it));
    if player.prizes() + prizes.count() < game.prizes_needed {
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
