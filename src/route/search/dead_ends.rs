//! Keeps walks out of dead ends that have nothing in them, such as the corridor behind a pushed crate.
//!
//! A *bridge* is an edge that is the only way between two parts of the network. A walk over one into a part
//! with no crate and no thing can only come back the same way, so no shortest route takes it. That needs
//! [`Property::TwoWay`] of the whole level, and a lone player, who holds no plate down for another.

use crate::play::{Game, Node, Property};
use crate::route::network::{Network, Vertex};
use crate::search::depth_first::{Tree, UNSEEN};
use crate::search::meter::{Exhausted, Meter};

pub(super) struct DeadEnds {
    tree: Tree,
    /// By place, the things before it.
    things: Vec<u32>,
}

impl DeadEnds {
    /// `None` where it would not be right, or not pay.
    pub(super) fn new(
        game: &Game<'_>,
        network: &Network,
        is_plain: &[bool],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let &[start] = &network.starts[..] else { return Ok(None) };
        if game.terrain.crates.is_empty() || !game.mechanics.are(Property::TwoWay) {
            return Ok(None);
        }
        let count = network.vertices();
        meter.reserve(48 * count)?;
        meter.tick(64 * count)?;
        let tree =
            Tree::new(count, start, |vertex| network.edges.of(vertex).iter().map(|edge| edge.to));
        let mut things = vec![0; tree.below(start).len() + 1];
        for (&place, vertex) in tree.places.iter().zip(0..).filter(|&(&place, _)| place != UNSEEN) {
            let has_toggle = game.flips(network.node(vertex)).next().is_some();
            things[place as usize + 1] = u32::from(!is_plain[vertex as usize] || has_toggle);
        }
        for place in 1..things.len() {
            things[place] += things[place - 1];
        }
        Ok(Some(Self { tree, things }))
    }

    /// Whether the edge is a bridge with nothing beyond it.
    #[inline]
    pub(super) fn is_empty(&self, from: Vertex, to: Vertex, crates: &[Node]) -> bool {
        let goes_down = self.tree.is_bridge(from, to);
        if !goes_down && !self.tree.is_bridge(to, from) {
            return false;
        }
        let below = self.tree.below(if goes_down { to } else { from });
        let things_below = self.things[below.end as usize] - self.things[below.start as usize];
        let things = if goes_down {
            things_below
        } else {
            self.things[self.things.len() - 1] - things_below
        };
        things == 0
            && !crates.iter().any(|&it| below.contains(&self.tree.places[it as usize]) == goes_down)
    }
}
