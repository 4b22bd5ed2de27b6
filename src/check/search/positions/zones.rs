//! Where each crate can come to, and so which crates can meet.
//!
//! Each is followed as if it were the only one, with every door open and every link two-way. That only adds moves.
//! What still limits it is that the player must get behind it, and cannot if it cuts the level in two. Whoever
//! relies on the zones needs [`Property::PushOnly`](crate::play::Property::PushOnly).

use hashbrown::HashSet;

use crate::grid::Lists;
use crate::play::{Game, Heading, Node};
use crate::search::condense::strong_components;
use crate::search::depth_first::{Tree, UNSEEN};

/// By node, the group of crates that can come there, if any can. The groups are numbered from 0.
pub(super) fn groups(game: &Game<'_>) -> Vec<Option<u32>> {
    let (graph, neighbours) = (&game.graph, neighbours(game));
    let tree = Tree::new(graph.nodes(), graph.start, |node| neighbours.of(node).iter().copied());
    // The part that the player is in while a node is blocked: the child that leads it, or `None` for that of the start.
    let side_of = |node: Node, player: Node| {
        let has_player = |child: Node| tree.below(child).contains(&tree.places[player as usize]);
        neighbours
            .of(node)
            .iter()
            .copied()
            .find(|&child| tree.cuts_off(node, child) && has_player(child))
    };
    let (mut firsts, mut meetings) = (vec![None; graph.nodes()], Vec::new());
    let mut seen = HashSet::new();
    for (&first, number) in game.terrain.crates.iter().zip(0..) {
        let mut stack = vec![(first, graph.start)];
        while let Some((node, player)) = stack.pop() {
            let other = *firsts[node as usize].get_or_insert(number);
            if other != number {
                meetings.extend([(number, other), (other, number)]);
            }
            let side = side_of(node, player);
            if tree.places[node as usize] == UNSEEN || !seen.insert((node, side)) {
                continue;
            }
            for way in Heading::STRAIGHT {
                if game.may_push(node, way, |_| false)
                    && let Some((behind, _)) = graph.beside(node, way.opposite())
                    && side_of(node, behind) == side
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

/// Each step has a link back already, if only a barred one.
fn neighbours(game: &Game<'_>) -> Lists<Node> {
    let (graph, mut pairs) = (&game.graph, Vec::new());
    for node in 0..graph.nodes() as Node {
        for &(next, link) in graph.links.of(node) {
            pairs.push((node, next));
            if link.portal().is_some() {
                pairs.push((next, node));
            }
        }
    }
    Lists::grouped(graph.nodes(), &pairs)
}
