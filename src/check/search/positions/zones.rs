//! Where each crate can come to, and so which crates can meet.
//!
//! Each is followed as if it were the only one, with every door open and every link two-way. That only adds moves.
//! What still limits it is that the player must get behind it, and cannot if it cuts the level in two. A
//! depth-first search finds those cuts for all cells at once (Hopcroft and Tarjan, 1973). It needs
//! [`Property::PushOnly`](crate::play::Property::PushOnly).

use hashbrown::HashSet;

use crate::grid::Lists;
use crate::play::{Game, Heading, Node};
use crate::search::condense::strong_components;

const UNSEEN: u32 = u32::MAX;

/// By node, the group of crates that can come there, if any can. The groups are numbered from 0.
pub(super) fn groups(game: &Game<'_>) -> Vec<Option<u32>> {
    let (graph, tree) = (&game.graph, Tree::new(game));
    let (mut firsts, mut meetings) = (vec![None; graph.nodes()], Vec::new());
    let mut seen = HashSet::new();
    for (&first, number) in game.terrain.crates.iter().zip(0..) {
        let mut stack = vec![(first, graph.start)];
        while let Some((node, player)) = stack.pop() {
            let other = *firsts[node as usize].get_or_insert(number);
            if other != number {
                meetings.extend([(number, other), (other, number)]);
            }
            let side = tree.side(node, player);
            if tree.places[node as usize] == UNSEEN || !seen.insert((node, side)) {
                continue;
            }
            for way in Heading::STRAIGHT {
                if game.may_push(node, way, |_| false)
                    && let Some((behind, _)) = graph.beside(node, way.opposite())
                    && tree.side(node, behind) == side
                {
                    stack.extend(graph.beside(node, way).map(|(ahead, _)| (ahead, node)));
                }
            }
        }
    }
    let leaders =
        strong_components(&Lists::grouped(game.terrain.crates.len(), &meetings), |_| true);
    let mut numbers = hashbrown::HashMap::new();
    for &leader in &leaders {
        let next = numbers.len() as u32;
        numbers.entry(leader).or_insert(next);
    }
    firsts.iter().map(|first| Some(numbers[&leaders[(*first)? as usize]])).collect()
}

/// A depth-first search from the start. All is by node.
struct Tree {
    neighbours: Lists<Node>,
    /// In the order of the search, in which the nodes below one run from its place to its end.
    places: Vec<u32>,
    ends: Vec<u32>,
    /// Its parent, if nothing below it has a way round that.
    cut_off_by: Vec<Option<Node>>,
}

impl Tree {
    fn new(game: &Game<'_>) -> Self {
        let (graph, mut pairs) = (&game.graph, Vec::new());
        for node in 0..graph.nodes() as Node {
            for &(next, link) in graph.links.of(node) {
                pairs.push((node, next));
                if link.portal().is_some() {
                    pairs.push((next, node));
                }
            }
        }
        let (neighbours, count) = (Lists::grouped(graph.nodes(), &pairs), graph.nodes());
        let (mut places, mut ends, mut cut_off_by) =
            (vec![UNSEEN; count], vec![0; count], vec![None; count]);
        // Each node on the way down, its neighbours that are left, and the earliest place linked to from below it.
        let (mut stack, mut seen) = (vec![(graph.start, neighbours.of(graph.start).iter(), 0)], 1);
        places[graph.start as usize] = 0;
        while let Some((node, left, lowest)) = stack.last_mut() {
            match left.next() {
                Some(&next) if places[next as usize] == UNSEEN => {
                    places[next as usize] = seen;
                    stack.push((next, neighbours.of(next).iter(), seen));
                    seen += 1;
                }
                Some(&next) => *lowest = places[next as usize].min(*lowest),
                None => {
                    let (node, lowest) = (*node as usize, *lowest);
                    ends[node] = seen;
                    stack.pop();
                    if let Some((parent, _, above)) = stack.last_mut() {
                        cut_off_by[node] = (lowest >= places[*parent as usize]).then_some(*parent);
                        *above = lowest.min(*above);
                    }
                }
            }
        }
        drop(stack);
        Self { neighbours, places, ends, cut_off_by }
    }

    /// The part that `player` is in while `node` is blocked: the child that leads it, or `None` for that of the start.
    fn side(&self, node: Node, player: Node) -> Option<Node> {
        self.neighbours.of(node).iter().copied().find(|&child| {
            let below = self.places[child as usize]..self.ends[child as usize];
            self.cut_off_by[child as usize] == Some(node)
                && below.contains(&self.places[player as usize])
        })
    }
}
