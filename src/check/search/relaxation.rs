//! The delete relaxation of a game: what a player could reach if nothing were ever lost.
//!
//! In it no key is used up, every toggle and plate is as the player wants it, crates and surfaces
//! are floor, and the player keeps every place that they have been to. Each of these only adds
//! moves, so what the relaxation cannot reach, no real play can. It takes one flood, where the real
//! game takes a search. A flood that has looked too often at what waits for keys takes every key as
//! held from then on, which again only adds moves.

use crate::level::{ConditionId, KeyId};
use crate::play::mechanics::doors::{self, Access};
use crate::play::{Game, Link, Node, Pickup, StateView};

/// How often a flood looks at what waits for keys, beyond a few times for each node.
const MOST_LOOKS: usize = 1 << 22;

/// What the flood makes of the conditions on portals and items. Those on doors always count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Conditions {
    Checked,
    Ignored,
}

pub(crate) struct Relaxation<'a, H> {
    game: &'a Game<'a>,
    player: &'a H,
    conditions: Conditions,
    /// By key, how many the flood has added to the player's.
    gained: Vec<u64>,
    looks_left: usize,
}

impl<'a, H: StateView> Relaxation<'a, H> {
    pub(crate) fn new(game: &'a Game<'a>, player: &'a H, conditions: Conditions) -> Self {
        let looks_left = MOST_LOOKS + 16 * game.graph.nodes();
        Self { game, player, conditions, gained: vec![0; game.level.held.len()], looks_left }
    }

    /// By node, whether it can be reached from `starts` through no node that `is_blocked`.
    ///
    /// `take` is shown each pickup that can be picked up, once for each node that it lies on, and says
    /// whether the player gains its keys.
    pub(crate) fn flood(
        &mut self,
        starts: &[Node],
        is_blocked: impl Fn(Node) -> bool,
        mut take: impl FnMut(Pickup) -> bool,
    ) -> Vec<bool> {
        let (game, graph) = (self.game, &self.game.graph);
        let (mut reached, mut stack) = (vec![false; graph.nodes()], starts.to_vec());
        // What has been come to, and waits for keys.
        let (mut links, mut pickups) = (Vec::new(), Vec::new());
        while !stack.is_empty() {
            while let Some(node) = stack.pop() {
                if reached[node as usize] || is_blocked(node) {
                    continue;
                }
                reached[node as usize] = true;
                for pickup in game.pickups_in(node) {
                    if self.conditions == Conditions::Checked && !self.may_work(pickup) {
                        pickups.push(pickup);
                    } else if take(pickup) {
                        self.gain(pickup);
                    }
                }
                for &(next, link) in graph.links.of(node) {
                    if reached[next as usize] || matches!(link, Link::Barred(_)) {
                        continue;
                    }
                    if self.may_pass(next, link) {
                        stack.push(next)
                    } else {
                        links.push((next, link))
                    }
                }
            }
            while let Some(index) = pickups.iter().rposition(|&pickup| self.may_work(pickup)) {
                self.looks_left = self.looks_left.saturating_sub(pickups.len() - index);
                let pickup = pickups.swap_remove(index);
                if take(pickup) {
                    self.gain(pickup);
                }
            }
            let opened = links.extract_if(.., |&mut (next, link)| self.may_pass(next, link));
            stack.extend(opened.map(|(next, _)| next));
            self.looks_left = self.looks_left.saturating_sub(links.len() + pickups.len());
        }
        reached
    }

    /// Whether the pickup's condition can hold with the keys gained so far.
    pub(crate) fn may_work(&self, pickup: Pickup) -> bool {
        self.may_hold(self.game.level.items.get(pickup as usize).and_then(|item| item.need))
    }

    fn may_hold(&self, need: Option<ConditionId>) -> bool {
        need.is_none_or(|it| self.game.level.condition(it).may_hold(&|key| self.held(key)))
    }

    #[inline]
    fn may_pass(&self, next: Node, link: Link) -> bool {
        let level = self.game.level;
        if let Link::Portal(portal) | Link::OneWayPortal(portal) = link
            && self.conditions == Conditions::Checked
            && !self.may_hold(level.portals[portal as usize].need)
        {
            return false;
        }
        self.game
            .graph
            .door(next)
            .is_none_or(|door| doors::access(level, door, self) != Access::Locked)
    }

    fn gain(&mut self, pickup: Pickup) {
        if let Some((key, amount)) = self.game.key_given(pickup) {
            self.gained[key as usize] += amount;
        }
    }
}

impl<H: StateView> StateView for Relaxation<'_, H> {
    fn held(&self, key: KeyId) -> u64 {
        if self.looks_left == 0 || self.game.is_control(key) {
            u64::MAX
        } else {
            self.player.held(key) + self.gained[key as usize]
        }
    }

    fn has_opened(&self, door: u32) -> bool {
        self.player.has_opened(door)
    }
}
