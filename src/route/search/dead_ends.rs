//! Keeps walks out of dead ends that have nothing in them, such as the corridor behind a pushed crate.
//!
//! A *bridge* is an edge that is the only way between two parts of the network. A walk over one into a part
//! with no crate and no thing can only come back the same way, so no shortest route takes it. That needs
//! [`Property::TwoWay`] of the whole level, and a lone player, who holds no plate down for another.

use crate::play::{Game, Node, Property};
use crate::route::network::{Network, Vertex};
use crate::search::meter::{Exhausted, Meter};

/// The vertices in the order of a depth-first search, so that those below one are a range.
pub(super) struct DeadEnds {
    /// These three are by vertex.
    places: Vec<u32>,
    /// Where the range below it ends.
    ends: Vec<u32>,
    /// The vertex above it, if the edge between them is a bridge.
    bridges: Vec<Option<Vertex>>,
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
        let (mut places, mut ends, mut bridges) =
            (vec![u32::MAX; count], vec![0; count], vec![None; count]);
        // By vertex, the earliest place that an edge from below it leads to.
        let (mut lowest, mut things) = (vec![0; count], vec![0]);
        let (mut stack, mut next) = (Vec::<(Vertex, std::slice::Iter<'_, _>)>::new(), Some(start));
        loop {
            if let Some(vertex) = next.take() {
                let (place, is_thing) = (
                    things.len() as u32 - 1,
                    !is_plain[vertex as usize] || game.flips(network.node(vertex)).next().is_some(),
                );
                (places[vertex as usize], lowest[vertex as usize]) = (place, place);
                things.push(things[place as usize] + u32::from(is_thing));
                stack.push((vertex, network.edges.of(vertex).iter()));
            }
            let above = stack.len().checked_sub(2).map(|it| stack[it].0);
            let Some((vertex, edges)) = stack.last_mut() else { break };
            let vertex = *vertex as usize;
            match edges.next() {
                Some(edge) if places[edge.to as usize] == u32::MAX => next = Some(edge.to),
                Some(edge) if Some(edge.to) != above => {
                    lowest[vertex] = lowest[vertex].min(places[edge.to as usize])
                }
                Some(_) => {}
                None => {
                    ends[vertex] = things.len() as u32 - 1;
                    if let Some(above) = above {
                        bridges[vertex] = (lowest[vertex] == places[vertex]).then_some(above);
                        lowest[above as usize] = lowest[above as usize].min(lowest[vertex]);
                    }
                    stack.pop();
                }
            }
        }
        Ok(Some(Self { places, ends, bridges, things }))
    }

    /// Whether the edge is a bridge with nothing beyond it.
    #[inline]
    pub(super) fn is_empty(&self, from: Vertex, to: Vertex, crates: &[Node]) -> bool {
        let goes_down = self.bridges[to as usize] == Some(from);
        if !goes_down && self.bridges[from as usize] != Some(to) {
            return false;
        }
        let lower = if goes_down { to } else { from } as usize;
        let below = self.places[lower]..self.ends[lower];
        let things_below = self.things[below.end as usize] - self.things[below.start as usize];
        let things = if goes_down {
            things_below
        } else {
            self.things[self.things.len() - 1] - things_below
        };
        things == 0
            && !crates.iter().any(|&it| below.contains(&self.places[it as usize]) == goes_down)
    }
}
