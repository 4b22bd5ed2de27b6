//! What can be told about crates without moving them.
//!
//! Crates that can never come to the same cell belong to different *puzzles*. Taking away the other
//! puzzles' crates, and letting their plates and pits be as the player likes, only adds moves. So
//! what cannot be won then cannot be won at all, and it takes one puzzle's states to find that out
//! instead of their product. Forced moves spoil this, since there a crate or a shut door can help.

use crate::play::{Game, Goal, Heading, Mechanic, Node};

#[derive(Default)]
pub(super) struct Puzzles {
    /// By node, the puzzle whose crates can come there.
    numbers: Vec<Option<u32>>,
    /// 0 unless there are several, and they may be looked at apart.
    pub(super) separate: u32,
    /// By node, the fewest pushes from there to a plate on an empty floor.
    pushes_to_plate: Vec<Option<u32>>,
    /// The plates of one cell, which each take a crate of their own.
    pub(super) small_plates: Vec<Node>,
}

impl Puzzles {
    pub(super) fn new(game: &Game<'_>) -> Self {
        let (graph, terrain) = (&game.graph, &game.terrain);
        if terrain.crates.is_empty() {
            return Self::default();
        }
        let may_have_crate = |node| {
            terrain.has(node, Mechanic::Crates) || terrain.crates.binary_search(&node).is_ok()
        };
        let (mut numbers, mut count) = (vec![None; graph.nodes()], 0);
        for &first in &terrain.crates {
            let mut stack = Vec::from_iter(numbers[first as usize].is_none().then_some(first));
            count += stack.len() as u32;
            while let Some(node) = stack.pop() {
                if numbers[node as usize].replace(count - 1).is_none() {
                    let beside = Heading::STRAIGHT
                        .iter()
                        .filter_map(|&it| Some((graph.beside(node, it)?.0, it)));
                    let joined = beside.filter(|&(next, way)| {
                        may_have_crate(next)
                            && (game.may_push(node, way, |_| false)
                                || game.may_push(next, way.opposite(), |_| false))
                    });
                    stack.extend(joined.map(|it| it.0));
                }
            }
        }
        // Where there are no plates, pits stand in for them as a guide.
        let target = if terrain.plates.is_empty() { Mechanic::Pits } else { Mechanic::Plates };
        let targets =
            (0..graph.nodes() as Node).filter(|&node| terrain.has(node, target)).collect();
        Self {
            numbers,
            separate: if count > 1 && !game.can_obstacles_help(may_have_crate) { count } else { 0 },
            pushes_to_plate: game.pushes_to(targets),
            small_plates: game.small_plates(),
        }
    }

    pub(super) fn of(&self, node: Node) -> Option<u32> {
        *self.numbers.get(node as usize)?
    }

    /// How far the crates are from the plates, as a guide. One that cannot get to any counts for none.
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
