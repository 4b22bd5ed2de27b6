//! Splits the crates into independent groups, and measures how far each cell is from a plate.
//!
//! Crates that can never come to the same cell belong to different groups. To *project* a state on
//! one group is to take away the other groups' crates, and let their plates and pits be as the
//! player wants them. That only adds moves, so a state whose projection is lost is lost itself.
//! Finding that out takes the states of one group, and not the product of all. The argument
//! fails where a crate or a plate can help by stopping a forced move. It needs [`Property::PushOnly`] too.

use crate::play::{Game, Goal, Mechanic, Node, Property};

use super::zones;

#[derive(Default)]
pub(super) struct CrateGroups {
    /// By node, the group whose crates can come there.
    numbers: Vec<Option<u32>>,
    /// The number of groups, or 0 unless there are several and states may be projected on them.
    pub(super) independent: u32,
    /// By node, the fewest pushes from there to a plate on an empty floor.
    pushes_to_plate: Vec<Option<u32>>,
    /// The plates of one cell, which each take a crate of their own.
    pub(super) small_plates: Vec<Node>,
}

impl CrateGroups {
    pub(super) fn new(game: &Game<'_>) -> Self {
        let (graph, terrain) = (&game.graph, &game.terrain);
        if terrain.crates.is_empty() {
            return Self::default();
        }
        let may_have_crate = |node| {
            terrain.has(node, Mechanic::Crates) || terrain.crates.binary_search(&node).is_ok()
        };
        let numbers = zones::groups(game);
        let count = numbers.iter().flatten().max().map_or(0, |last| last + 1);
        // Where there are no plates, pits stand in for them in the heuristic.
        let target = if terrain.plates.is_empty() { Mechanic::Pits } else { Mechanic::Plates };
        let targets =
            (0..graph.nodes() as Node).filter(|&node| terrain.has(node, target)).collect();
        let may_project =
            game.mechanics.are(Property::PushOnly) && !game.can_obstacles_help(may_have_crate);
        Self {
            numbers,
            independent: if count > 1 && may_project { count } else { 0 },
            pushes_to_plate: game.pushes_to(targets),
            small_plates: game.small_plates(),
        }
    }

    pub(super) fn of(&self, node: Node) -> Option<u32> {
        *self.numbers.get(node as usize)?
    }

    /// How far a crate here is from the plates, as a heuristic. One that cannot get to any counts
    /// for none.
    pub(super) fn distance(&self, node: Node) -> u32 {
        self.pushes_to_plate[node as usize].unwrap_or(0)
    }

    /// Whether the goal is to fill plates, and a crate on this node can reach none.
    pub(super) fn is_dead_square(&self, game: &Game<'_>, node: Node) -> bool {
        game.goal == Goal::Plates && !self.may_reach_a_plate(node)
    }

    pub(super) fn may_reach_a_plate(&self, node: Node) -> bool {
        self.pushes_to_plate[node as usize].is_some()
    }
}
