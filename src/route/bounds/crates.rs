//! The minimum matching bound, for the goal of a crate on every plate.
//!
//! Each plate takes a crate of its own, and each push is a step. So a route is no shorter than the
//! cheapest assignment of crates to plates, counted in pushes on an empty floor, plus the walk up
//! to the first crate. A frozen crate can be assigned only to the plate that it lies on.

use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

use crate::grid::{Moves, Pos};
use crate::level::{Goal, Start};
use crate::play::{Game, Node, Property};
use crate::search::meter::{Exhausted, Meter};

const UNREACHABLE: u32 = u32::MAX;
/// Any subset of the plates gives a true bound, and an assignment takes the cube of their number.
const MOST_PLATES: usize = 32;

pub(in crate::route) struct Crates<'a> {
    game: &'a Game<'a>,
    plates: Vec<Node>,
    /// By node and plate.
    pushes: Vec<u32>,
    /// By node. It is all false between bounds.
    is_frozen: Vec<bool>,
    untried: Vec<Node>,
    costs: Matrix<i64>,
}

impl<'a> Crates<'a> {
    pub(in crate::route) fn new(
        game: &'a Game<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Exhausted> {
        let mut plates = if game.goal == Goal::Plates { game.small_plates() } else { Vec::new() };
        plates.truncate(MOST_PLATES);
        meter.reserve(4 * plates.len() * game.graph.nodes())?;
        let mut pushes = vec![UNREACHABLE; plates.len() * game.graph.nodes()];
        for (index, &plate) in plates.iter().enumerate() {
            meter.tick(16 * game.graph.nodes())?;
            for (node, count) in game.pushes_to(vec![plate]).into_iter().enumerate() {
                pushes[node * plates.len() + index] = count.unwrap_or(UNREACHABLE);
            }
        }
        Ok(Self {
            game,
            plates,
            pushes,
            is_frozen: vec![false; game.graph.nodes()],
            untried: Vec::new(),
            costs: Matrix::new(1, 1, 0),
        })
    }

    /// In steps. `player` is where a lone player stands. `None` if some plate will never have a crate.
    pub(in crate::route) fn bound(&mut self, crates: &[Node], player: Option<Pos>) -> Option<u64> {
        let (game, plates) = (self.game, self.plates.len());
        if plates == 0 {
            return Some(0);
        }
        let row = |node: Node| &self.pushes[node as usize * plates..][..plates];
        let spare = crates.len().checked_sub(plates)?;
        let is_dead_square = |&&node: &&Node| row(node).iter().all(|&it| it == UNREACHABLE);
        if crates.iter().filter(is_dead_square).count() > spare {
            return None;
        }
        // A teammate may stand where a crate is, and push from there.
        if player.is_some() {
            self.untried.extend(crates);
            game.mark_frozen(&mut self.untried, &mut self.is_frozen);
        }
        if self.costs.columns != crates.len() || self.costs.rows != plates {
            self.costs = Matrix::new(plates, crates.len(), 0);
        }
        for (column, &node) in crates.iter().enumerate() {
            let is_frozen = std::mem::take(&mut self.is_frozen[node as usize]);
            for (plate, &pushes) in row(node).iter().enumerate() {
                self.costs[(plate, column)] =
                    -i64::from(if is_frozen && pushes > 0 { UNREACHABLE } else { pushes });
            }
        }
        let (weight, _) = kuhn_munkres(&self.costs);
        let pushes = weight.unsigned_abs();
        if pushes >= UNREACHABLE.into() {
            return None;
        }
        let level = game.level;
        let walks_plainly = pushes > 0
            && game.mechanics.are(Property::Local)
            && level.moves() == Moves::Four
            && level.start != Start::Outside;
        let apart = |&node: &Node| {
            player.zip(game.graph.cell(node)).map(|(a, b)| a.x.abs_diff(b.x) + a.y.abs_diff(b.y))
        };
        let approach =
            if walks_plainly { crates.iter().filter_map(apart).min().unwrap_or(0) } else { 0 };
        Some(pushes + approach.saturating_sub(1) as u64)
    }
}
