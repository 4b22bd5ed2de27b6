//! Where a crate must lie on every plate, each plate takes a crate of its own, and each push is a step.
//! So a route is at least the cheapest assignment of crates to plates, by pushes on an empty floor,
//! and the walk up to the first crate. A crate that can never move again serves only where it lies.

use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

use crate::grid::{Moves, Pos};
use crate::level::{Goal, Start};
use crate::play::{Game, Heading, Node, Property};
use crate::search::meter::{Exhausted, Meter};

use super::UNREACHABLE;

/// Any of the plates will do, and an assignment takes the cube of their number.
const MOST_PLATES: usize = 32;

pub(in crate::route) struct Crates<'a> {
    game: &'a Game<'a>,
    plates: Vec<Node>,
    /// By node and plate.
    pushes: Vec<u32>,
    /// By node. It is all false between bounds.
    is_stuck: Vec<bool>,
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
            is_stuck: vec![false; game.graph.nodes()],
            untried: Vec::new(),
            costs: Matrix::new(1, 1, 0),
        })
    }

    /// `player` is where a lone player stands. `None` if some plate will never have a crate.
    pub(in crate::route) fn bound(&mut self, crates: &[Node], player: Option<Pos>) -> Option<u64> {
        let (game, plates) = (self.game, self.plates.len());
        if plates == 0 {
            return Some(0);
        }
        let row = |node: Node| &self.pushes[node as usize * plates..][..plates];
        let spare = crates.len().checked_sub(plates)?;
        (crates.iter().filter(|&&it| row(it).iter().all(|&it| it == UNREACHABLE)).count() <= spare)
            .then_some(())?;
        let (is_stuck, untried) = (&mut self.is_stuck, &mut self.untried);
        // A teammate may stand where a crate is, and push from there.
        untried.extend(crates.iter().filter(|_| player.is_some()));
        untried.iter().for_each(|&node| is_stuck[node as usize] = true);
        // A crate is loose if it can be pushed once the loose ones are gone.
        while let Some(node) = untried.pop() {
            if is_stuck[node as usize]
                && Heading::STRAIGHT
                    .iter()
                    .any(|&way| game.may_push(node, way, |it| is_stuck[it as usize]))
            {
                is_stuck[node as usize] = false;
                untried.extend(
                    game.graph
                        .links
                        .of(node)
                        .iter()
                        .map(|it| it.0)
                        .filter(|&it| is_stuck[it as usize]),
                );
            }
        }
        if self.costs.columns != crates.len() || self.costs.rows != plates {
            self.costs = Matrix::new(plates, crates.len(), 0);
        }
        for (column, &node) in crates.iter().enumerate() {
            let is_stuck = std::mem::take(&mut is_stuck[node as usize]);
            for (plate, &pushes) in row(node).iter().enumerate() {
                self.costs[(plate, column)] =
                    -i64::from(if is_stuck && pushes > 0 { UNREACHABLE } else { pushes });
            }
        }
        let pushes = Some(kuhn_munkres(&self.costs).0.unsigned_abs())
            .filter(|&it| it < UNREACHABLE.into())?;
        let level = game.level;
        let walks_plainly = pushes > 0
            && game.mechanics.are(Property::Local)
            && level.moves() == Moves::Four
            && level.start != Start::Outside;
        let apart = |&node: &Node| {
            player.zip(game.graph.cell(node)).map(|(a, b)| a.x.abs_diff(b.x) + a.y.abs_diff(b.y))
        };
        let approach = crates.iter().filter(|_| walks_plainly).filter_map(apart).min().unwrap_or(0);
        Some(pushes + approach.saturating_sub(1) as u64)
    }
}
