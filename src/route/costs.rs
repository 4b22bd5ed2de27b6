//! Costs as the whole numbers that the searches add, and as the real numbers that a route reports.

use crate::level::Level;
use crate::play::Game;
use crate::play::octile::Diagonals;
use crate::search::meter::{Exhausted, Meter};

use super::trace::{Ending, Trace};

/// The dearest step is about 2 to this power. That leaves room to add up a step onto each of a million cells.
const BITS: i32 = 40;
/// What a cell's four diagonal links take while the graph is made anew, and its weights.
const CELL_BYTES: usize = 176;

/// How many of the searches' units there are in a cost of 1, and in the cheapest and the dearest step.
#[derive(Clone, Copy)]
pub(super) struct Units {
    pub(super) in_one: f64,
    pub(super) cheapest: u64,
    pub(super) dearest: u64,
}

impl Units {
    pub(super) const STEPS: Self = Self { in_one: 1.0, cheapest: 1, dearest: 1 };
}

/// Gives a game in which every cell is a node its diagonal steps, and the cost of each step.
pub(super) fn weigh(game: &mut Game<'_>, meter: &mut Meter<'_>) -> Result<Units, Exhausted> {
    let (level, graph) = (game.level, &mut game.graph);
    meter.expect_room(CELL_BYTES / 2 * graph.nodes())?;
    meter.reserve(CELL_BYTES / 3 * graph.nodes())?;
    meter.tick(256 * graph.nodes())?;
    if level.is_octile {
        let diagonals = Diagonals::new(level);
        let steps_from = |at| diagonals.from(at).map(move |(_, step)| (at, step));
        graph.set_diagonals(level, level.plan.floor.positions().flat_map(steps_from));
    }
    let costs =
        Vec::from_iter((0..graph.outside()).map_while(|it| Some(level.cost_at(graph.cell(it)?))));
    let most = costs.iter().copied().fold(1.0, f64::max) * level.diagonal();
    // A power of two keeps whole costs exact.
    let in_one = 2_f64.powi(BITS - most.log2().ceil() as i32);
    let units = |cost: f64| (cost * in_one).round() as u64;
    graph.weights = costs.iter().map(|&it| [units(it), units(it * level.diagonal())]).collect();
    let cheapest = graph.weights.iter().map(|&[straight, _]| straight).min().unwrap_or(1);
    Ok(Units { in_one, cheapest, dearest: units(most) })
}

impl Trace {
    /// To twelve digits, so that routes of one cost have the same number whatever the order of their steps.
    pub(crate) fn cost(&self, level: &Level) -> f64 {
        if !level.has_costs() {
            return self.steps as f64;
        }
        let (mut straight, mut diagonal) = (0.0, 0.0);
        for (segment, cells) in self.walks() {
            for pair in cells.windows(2) {
                let is_straight = pair[0].x == pair[1].x || pair[0].y == pair[1].y;
                *if is_straight { &mut straight } else { &mut diagonal } += level.cost_at(pair[1]);
            }
            if segment.ending == Ending::Entry {
                straight += level.cost_at(self.paths[segment.player][segment.cells - 1]);
            }
        }
        rounded(straight + level.diagonal() * diagonal)
    }
}

pub(super) fn rounded(cost: f64) -> f64 {
    format!("{cost:.11e}").parse().unwrap_or(cost)
}
