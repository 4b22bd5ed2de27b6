//! Finds the nodes of a graph that no search needs to tell apart.

use hashbrown::HashMap;

use crate::grid::Lists;

/// By node, the number of its class. They are numbered in the order of their first nodes.
///
/// Plain nodes, which have no `effect`, share a class if they lead to each other through plain nodes.
/// Others do if they have the same effect and lead to the same classes.
pub(crate) fn classes<E: std::hash::Hash + Eq>(
    links: &Lists<u32>,
    effects: &[Option<E>],
) -> Vec<u32> {
    let mut leaders = strong_components(links, |node| effects[node as usize].is_none());
    let mut by_behaviour = HashMap::new();
    // Most links lead to later nodes, whose classes are thus known.
    for (node, effect) in effects.iter().enumerate().rev() {
        if let Some(effect) = effect {
            let mut next: Vec<u32> =
                links.of(node as u32).iter().map(|&it| leaders[it as usize]).collect();
            next.sort_unstable();
            next.dedup();
            leaders[node] = *by_behaviour.entry((effect, next)).or_insert(node as u32);
        }
    }
    let mut numbers = HashMap::new();
    for leader in &mut leaders {
        let next = numbers.len() as u32;
        *leader = *numbers.entry(*leader).or_insert(next);
    }
    leaders
}

/// By node, one node of its strongly connected component among those that are `included`, by Kosaraju's method.
pub(crate) fn strong_components(links: &Lists<u32>, is_included: impl Fn(u32) -> bool) -> Vec<u32> {
    let nodes = links.len() as u32;
    let mut is_seen: Vec<bool> = (0..nodes).map(|node| !is_included(node)).collect();
    let (mut finished, mut back, mut stack) = (Vec::new(), Vec::new(), Vec::new());
    for first in 0..nodes {
        if !std::mem::replace(&mut is_seen[first as usize], true) {
            stack.push((first, links.of(first).iter()));
        }
        while let Some((node, rest)) = stack.last_mut() {
            let Some(&next) = rest.next() else {
                finished.push(*node);
                stack.pop();
                continue;
            };
            back.push((next, *node));
            if !std::mem::replace(&mut is_seen[next as usize], true) {
                stack.push((next, links.of(next).iter()));
            }
        }
    }
    let (back, mut leaders) = (Lists::grouped(nodes as usize, &back), Vec::from_iter(0..nodes));
    let (mut is_placed, mut stack) = (vec![false; nodes as usize], Vec::new());
    for &leader in finished.iter().rev() {
        stack.push(leader);
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut is_placed[node as usize], true) {
                leaders[node as usize] = leader;
                stack.extend(back.of(node));
            }
        }
    }
    leaders
}
