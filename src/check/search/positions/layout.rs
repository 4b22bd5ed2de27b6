//! Where each part of a state lies among its bits, and when one state dominates another.
//!
//! A state is the player's node in one word, then *control* bits, then *resource* bits. Resources
//! are the things of which more is never worse. Of two states with the same node and control bits,
//! the one with more resources dominates: it can make every move of the other, and ends on the same
//! node with the same control bits.
//!
//! - A pickup is a resource, unless holding it can change where a move ends, or it is a switch that
//!   saves a door its key, or it is needed to get one of those.
//! - An opened door is a resource, unless its key is used up and wanted elsewhere too, or it stops
//!   a slide or a portal while it is shut, or a crate can pass through it.
//!
//! Everything else is control: those exceptions, and crates, pits and toggles.

use crate::grid::Lists;
use crate::level::{ItemKind, KeyId};
use crate::play::mechanics::doors;
use crate::play::{Game, Link, Mechanic, Node, Pickup, Property};
use crate::search::condense::strong_components;

/// The bit of what no state keeps.
pub(super) const UNUSED: u32 = 0;

pub(super) struct Layout<'a> {
    pub(super) game: &'a Game<'a>,
    /// Whether the search for a loss must not over-approximate.
    pub(super) is_exact: bool,
    /// The word at which the control bits end and the resources begin.
    pub(super) control_end: usize,
    pub(super) words: usize,
    /// The words with a bit for each node that has a crate.
    pub(super) crates: std::ops::Range<usize>,
    pub(super) pickup_bits: Vec<u32>,
    /// By door, the first of its bits, one for each way to pay.
    pub(super) door_bits: Vec<u32>,
    /// By key.
    pub(super) toggle_bits: Vec<u32>,
    pub(super) first_pit_bit: usize,
    /// What each bit stands for, where that bears on what is held.
    pub(super) bit_kinds: Vec<BitKind>,
    /// By node, its strongly connected component if every link could be taken. No play comes back to one that it has left.
    pub(super) components: Vec<u32>,
    /// By node, whether stepping on or off it is a step that can be taken back.
    is_two_way: Vec<bool>,
    /// By node, whether nothing but a crate can keep the player out, and nothing is picked up.
    pub(super) is_plain_floor: Vec<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum BitKind {
    Other,
    Pickup(Pickup),
    /// A door among the control bits, and the way that it was paid for.
    Payment(u32, u32),
}

impl<'a> Layout<'a> {
    pub(super) fn exact(game: &'a Game<'a>) -> Self {
        Self { is_exact: true, ..Self::new(game, |_| true) }
    }

    /// The keys that are `refined` get control bits even if they could be resources.
    pub(super) fn new(game: &'a Game<'a>, refined: impl Fn(KeyId) -> bool) -> Self {
        let (level, graph, terrain) = (game.level, &game.graph, &game.terrain);
        let uses = level.key_uses();
        let is_choice = choices(game, &uses);
        let mut is_control_key: Vec<bool> = (0..uses.len())
            .map(|key| refined(key as KeyId) || game.affects_moves.get(key) == Some(&true))
            .collect();
        for (door, &is_choice) in level.doors.iter().zip(&is_choice) {
            if is_choice {
                for &key in &door.switches {
                    is_control_key[key as usize] = true;
                }
            }
        }
        level.mark_prerequisites(&mut is_control_key);

        let crate_words = if terrain.crates.is_empty() { 0 } else { graph.nodes().div_ceil(64) };
        let mut bit_kinds = vec![BitKind::Other; 64 * (1 + crate_words) + terrain.pits.len()];
        let add = |bit_kinds: &mut Vec<BitKind>, kind| {
            bit_kinds.push(kind);
            bit_kinds.len() as u32 - 1
        };
        let mut toggle_bits = vec![UNUSED; uses.len()];
        for item in &level.items {
            if let ItemKind::Toggle(key) = item.kind
                && toggle_bits[key as usize] == UNUSED
            {
                toggle_bits[key as usize] = add(&mut bit_kinds, BitKind::Other);
            }
        }
        let (mut pickup_bits, mut door_bits) =
            (vec![UNUSED; game.pickups], vec![UNUSED; level.doors.len()]);
        let [control_end, words] = [true, false].map(|is_control| {
            for pickup in 0..game.pickups as Pickup {
                let key = game
                    .key_given(pickup)
                    .map(|(key, _)| key as usize)
                    .filter(|&key| uses[key] > 0);
                if (key.is_some() || game.is_prize(pickup))
                    && key.is_some_and(|key| is_control_key[key]) == is_control
                {
                    pickup_bits[pickup as usize] = add(&mut bit_kinds, BitKind::Pickup(pickup));
                }
            }
            for door in
                (0..level.doors.len() as u32).filter(|&door| is_choice[door as usize] == is_control)
            {
                door_bits[door as usize] = bit_kinds.len() as u32;
                let ways = 0..game.payments(door).map_or(1, <[_]>::len).max(1) as u32;
                bit_kinds.extend(ways.map(|payment| {
                    if is_control { BitKind::Payment(door, payment) } else { BitKind::Other }
                }));
            }
            bit_kinds.resize(bit_kinds.len().next_multiple_of(64), BitKind::Other);
            bit_kinds.len() / 64
        });
        let nodes = || 0..graph.nodes() as Node;
        let is_plain_floor = |node| {
            graph.door(node).is_none()
                && terrain.at(node).are(Property::Passable)
                && game.pickups_in(node).all(|it| pickup_bits[it as usize] == UNUSED)
        };
        let mut onward = Lists::new();
        for node in nodes() {
            onward.push(graph.onward(node));
        }
        Self {
            game,
            components: strong_components(&onward, |_| true),
            is_exact: false,
            control_end,
            words,
            crates: 1..1 + crate_words,
            is_two_way: nodes().map(|node| game.is_two_way(node)).collect(),
            is_plain_floor: nodes().map(is_plain_floor).collect(),
            pickup_bits,
            door_bits,
            toggle_bits,
            first_pit_bit: 64 * (1 + crate_words),
            bit_kinds,
        }
    }

    #[inline]
    pub(super) fn is_resource(&self, bit: u32) -> bool {
        bit as usize >= 64 * self.control_end
    }

    /// The number of a resource's bit, counted from the first resource.
    #[inline]
    pub(super) fn resource_bit(&self, bit: u32) -> usize {
        bit as usize - 64 * self.control_end
    }

    /// Where the item with this resource bit lies.
    pub(super) fn node_of(&self, bit: usize) -> Option<Node> {
        let BitKind::Pickup(pickup) = self.bit_kinds[64 * self.control_end + bit] else {
            return None;
        };
        self.game.graph.places.node_at(self.game.level.items.get(pickup as usize)?.at.pos())
    }

    /// About how many steps it takes to judge the links of a node, beyond the usual few.
    #[inline]
    pub(super) fn effort(&self, node: Node) -> usize {
        let (terrain, graph) = (&self.game.terrain, &self.game.graph);
        if terrain.plates.len() < 64 {
            0
        } else {
            terrain.plates.len()
                * graph.onward(node).filter(|&it| !self.is_two_way[it as usize]).count()
        }
    }

    /// Whether opening the door is a resource.
    pub(super) fn is_harmless(&self, door: u32) -> bool {
        self.is_resource(self.door_bits[door as usize])
    }

    /// Whether the link, once it can be walked, can always be walked back.
    #[inline]
    pub(super) fn is_two_way(&self, node: Node, (next, link): (Node, Link)) -> bool {
        self.is_two_way[node as usize]
            && self.is_two_way[next as usize]
            && link.has_way_back()
            && link.portal().is_none_or(|it| self.game.level.portals[it as usize].need.is_none())
    }
}

/// By door, whether opening it can do harm.
fn choices(game: &Game<'_>, uses: &[u32]) -> Vec<bool> {
    let (level, graph) = (game.level, &game.graph);
    let is_contested = |key: KeyId| game.is_spent[key as usize] && uses[key as usize] > 1;
    let has_alternatives = |door: &crate::level::Door| {
        doors::spends(door) && (door.need.is_some() || !door.switches.is_empty())
    };
    let mut is_choice: Vec<bool> = level
        .doors
        .iter()
        .map(|door| door.keys().any(is_contested) || has_alternatives(door))
        .collect();
    let for_crates = (0..graph.nodes() as Node)
        .filter(|&node| game.terrain.has(node, Mechanic::Crates))
        .chain(game.terrain.crates.iter().copied());
    for door in game.stopping_doors().chain(for_crates.filter_map(|node| graph.door(node))) {
        is_choice[door as usize] = true;
    }
    is_choice
}
