//! Where each part of a state lies among its bits, and which parts can only help.
//!
//! The first word is the place. The *core* follows: what two states must agree in to be compared. The
//! rest is *loot*, of which more is never worse, since a player who has more can make every move of one
//! who has less, and ends up in the same place with the same core. Loot is:
//!
//! - Pickups, but for those that change where a move ends ([`Game::affects_moves`]), and for switches
//!   that save a door its key, and what those need.
//! - Opened doors, unless their key is used up and wanted elsewhere too, or they stop a slide or a
//!   portal while they are shut. A door for crates is in the core as well, since it is opened
//!   without being entered.

use crate::level::{ItemKind, KeyId};
use crate::play::mechanics::doors;
use crate::play::{Game, Link, Mechanic, Node, Pickup, Property};

/// The bit of what no state keeps.
pub(super) const UNUSED: u32 = 0;

pub(super) struct Layout<'a> {
    pub(super) game: &'a Game<'a>,
    /// Whether no shortcut makes a state stand for more than its own plays.
    pub(super) is_exact: bool,
    /// The words up to the end of the core, and all.
    pub(super) core: usize,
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
    pub(super) meanings: Vec<Meaning>,
    /// By node, whether stepping on or off it is a step that can be taken back.
    is_two_way: Vec<bool>,
    /// By node, whether nothing but a crate can keep the player out, and nothing is picked up.
    pub(super) is_bare: Vec<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Other,
    Pickup(Pickup),
    /// A door of the core, and the way that it was paid for.
    Payment(u32, u32),
}

impl<'a> Layout<'a> {
    pub(super) fn exact(game: &'a Game<'a>) -> Self {
        Self { is_exact: true, ..Self::new(game, |_| true) }
    }

    /// The keys that are `wanted_in_core` are told apart exactly too.
    pub(super) fn new(game: &'a Game<'a>, wanted_in_core: impl Fn(KeyId) -> bool) -> Self {
        let (level, graph, terrain) = (game.level, &game.graph, &game.terrain);
        let uses = level.key_uses();
        let is_choice = choices(game, &uses);
        let mut in_core: Vec<bool> = (0..uses.len())
            .map(|key| wanted_in_core(key as KeyId) || game.affects_moves.get(key) == Some(&true))
            .collect();
        let switches =
            level.doors.iter().zip(&is_choice).filter(|it| *it.1).flat_map(|it| &it.0.switches);
        switches.for_each(|&key| in_core[key as usize] = true);
        level.mark_prerequisites(&mut in_core);

        let crate_words = if terrain.crates.is_empty() { 0 } else { graph.nodes().div_ceil(64) };
        let mut meanings = vec![Meaning::Other; 64 * (1 + crate_words) + terrain.pits.len()];
        let add = |meanings: &mut Vec<Meaning>, meaning| {
            meanings.push(meaning);
            meanings.len() as u32 - 1
        };
        let mut toggle_bits = vec![UNUSED; uses.len()];
        for item in &level.items {
            if let ItemKind::Toggle(key) = item.kind
                && toggle_bits[key as usize] == UNUSED
            {
                toggle_bits[key as usize] = add(&mut meanings, Meaning::Other);
            }
        }
        let (mut pickup_bits, mut door_bits) =
            (vec![UNUSED; game.pickups], vec![UNUSED; level.doors.len()]);
        let [core, words] =
            [true, false].map(|is_core| {
                for pickup in 0..game.pickups as Pickup {
                    let key =
                        game.gift(pickup).map(|it| it.0 as usize).filter(|&key| uses[key] > 0);
                    if (key.is_some() || game.is_prize(pickup))
                        && key.is_some_and(|key| in_core[key]) == is_core
                    {
                        pickup_bits[pickup as usize] = add(&mut meanings, Meaning::Pickup(pickup));
                    }
                }
                for door in (0..level.doors.len() as u32)
                    .filter(|&door| is_choice[door as usize] == is_core)
                {
                    door_bits[door as usize] = meanings.len() as u32;
                    let ways = 0..game.payments(door).map_or(1, <[_]>::len).max(1) as u32;
                    meanings.extend(ways.map(|way| {
                        if is_core { Meaning::Payment(door, way) } else { Meaning::Other }
                    }));
                }
                meanings.resize(meanings.len().next_multiple_of(64), Meaning::Other);
                meanings.len() / 64
            });
        let nodes = || 0..graph.nodes() as Node;
        let is_bare = |node| {
            graph.door(node).is_none()
                && terrain.at(node).are(Property::Passable)
                && game.pickups_in(node).all(|it| pickup_bits[it as usize] == UNUSED)
        };
        Self {
            game,
            is_exact: false,
            core,
            words,
            crates: 1..1 + crate_words,
            is_two_way: nodes().map(|node| game.is_two_way(node)).collect(),
            is_bare: nodes().map(is_bare).collect(),
            pickup_bits,
            door_bits,
            toggle_bits,
            first_pit_bit: 64 * (1 + crate_words),
            meanings,
        }
    }

    #[inline]
    pub(super) fn is_loot(&self, bit: u32) -> bool {
        bit as usize >= 64 * self.core
    }

    /// Where the item with this bit of loot lies.
    pub(super) fn node_of(&self, bit: usize) -> Option<Node> {
        let Meaning::Pickup(pickup) = self.meanings[64 * self.core + bit] else { return None };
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

    pub(super) fn is_harmless(&self, door: u32) -> bool {
        self.is_loot(self.door_bits[door as usize])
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
    game.stopping_doors()
        .chain(for_crates.filter_map(|node| graph.door(node)))
        .for_each(|door| is_choice[door as usize] = true);
    is_choice
}
