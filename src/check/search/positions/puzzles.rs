//! What can be told about crates without moving them.
//!
//! Crates that can never come to the same cell belong to different *puzzles*. Taking away the other
//! puzzles' crates, and letting their plates and pits be as the player likes, only adds moves. So what
//! cannot be won then cannot be won at all, and it takes one puzzle's states to find that out instead of
//! their product. Forced moves spoil this, since there a crate or a shut door can help.

use crate::play::mechanics::doors::{self, Access};
use crate::play::{Game, Goal, Heading, Holdings, Mechanic, Node};

use super::player::Player;

#[derive(Default)]
pub(super) struct Puzzles {
    /// By node, the puzzle whose crates can come there.
    numbers: Vec<Option<u32>>,
    /// 0 unless there are several, and they may be looked at apart.
    pub(super) separate: u32,
    /// By node, the fewest pushes from there to a plate on an empty floor.
    pushes_to_plate: Vec<Option<u32>>,
    /// The plates of one cell, which each take a crate of their own.
    small_plates: Vec<Node>,
}

impl Puzzles {
    pub(super) fn new(game: &Game<'_>) -> Self {
        let (graph, terrain) = (&game.graph, &game.terrain);
        if terrain.crates.is_empty() {
            return Self::default();
        }
        let may_have_crate = |node| {
            terrain.has(node, Mechanic::Crates) || terrain.crates.binary_search(&node).is_ok()
        };
        let (mut numbers, mut count) = (vec![None; graph.nodes()], 0);
        for &first in &terrain.crates {
            let mut stack = Vec::from_iter(numbers[first as usize].is_none().then_some(first));
            count += stack.len() as u32;
            while let Some(node) = stack.pop() {
                if numbers[node as usize].replace(count - 1).is_none() {
                    let beside = Heading::STRAIGHT
                        .iter()
                        .filter_map(|&it| Some((graph.beside(node, it)?.0, it)));
                    let joined = beside.filter(|&(next, way)| {
                        may_have_crate(next)
                            && (game.may_push(node, way, |_| false)
                                || game.may_push(next, way.opposite(), |_| false))
                    });
                    stack.extend(joined.map(|it| it.0));
                }
            }
        }
        // Where there are no plates, pits stand in for them as a guide.
        let target = if terrain.plates.is_empty() { Mechanic::Pits } else { Mechanic::Plates };
        let targets =
            (0..graph.nodes() as Node).filter(|&node| terrain.has(node, target)).collect();
        Self {
            numbers,
            separate: if count > 1 && !game.can_obstacles_help(may_have_crate) { count } else { 0 },
            pushes_to_plate: game.pushes_to(targets),
            small_plates: game.small_plates(),
        }
    }

    pub(super) fn of(&self, node: Node) -> Option<u32> {
        *self.numbers.get(node as usize)?
    }

    /// How far the crates are from the plates, as a guide. One that cannot get to any counts for none.
    pub(super) fn distance(&self, node: Node) -> u32 {
        self.pushes_to_plate[node as usize].unwrap_or(0)
    }

    /// Whether a crate that has come here may have spoilt something that [`is_hopeless`] can see.
    pub(super) fn is_suspect(&self, player: &Player<'_>, node: Node) -> bool {
        let game = player.layout.game;
        game.goal == Goal::Plates && self.pushes_to_plate[node as usize].is_none()
            || !Heading::STRAIGHT
                .iter()
                .any(|&way| game.may_push(node, way, |it| player.has_crate(it)))
    }

    /// Whether the goal is out of reach even if only walls and crates that can never move are in the way.
    /// Marks in `reached` what then can be reached.
    pub(super) fn is_hopeless(&self, player: &Player<'_>, reached: &mut Vec<bool>) -> bool {
        let (game, mut stuck): (_, Vec<Node>) = (player.layout.game, player.crates().collect());
        let mut is_stuck = vec![false; game.graph.nodes()];
        stuck.iter().for_each(|&node| is_stuck[node as usize] = true);
        let crates = stuck.len();
        // A crate is loose if it can be pushed once the loose ones are gone.
        let mut untried = stuck.clone();
        while let Some(node) = untried.pop() {
            if is_stuck[node as usize]
                && Heading::STRAIGHT
                    .iter()
                    .any(|&way| game.may_push(node, way, |it| is_stuck[it as usize]))
            {
                is_stuck[node as usize] = false;
                untried.extend(game.graph.links.of(node).iter().map(|it| it.0));
            }
        }
        stuck.retain(|&node| is_stuck[node as usize]);
        let prizes = flood(player, reached, |node| {
            is_stuck[node as usize] || stuck.len() == crates && game.is_open_pit(player, node)
        });
        let is_of_use = |&node: &Node| {
            game.terrain.has(node, Mechanic::Plates)
                || !is_stuck[node as usize]
                    && reached[node as usize]
                    && self.pushes_to_plate[node as usize].is_some()
        };
        let plates = || self.small_plates.iter().filter(|&&node| !player.leaves_open(node));
        player.prizes() + prizes < game.prizes_needed
            || game.goal == Goal::Plates
                && player.crates().filter(is_of_use).count() < plates().count()
    }
}

/// Marks what can be reached if no key is used up, toggles and plates do as they are asked, and all
/// plays are merged. Counts the prizes that the player could add.
fn flood(player: &Player<'_>, reached: &mut Vec<bool>, is_barred: impl Fn(Node) -> bool) -> usize {
    let (game, level) = (player.layout.game, player.layout.game.level);
    reached.clear();
    reached.resize(game.graph.nodes(), false);
    let mut hopes = Hopes { player, found: vec![0; level.held.len()] };
    let (mut stack, mut parked, mut pickups) =
        (vec![player.node()], Vec::new(), hashbrown::HashSet::new());
    let is_locked = |hopes: &Hopes<'_>, node| {
        game.graph
            .door(node)
            .is_some_and(|door| doors::access(level, door, hopes) == Access::Locked)
    };
    while let Some(node) = stack.pop() {
        if !is_barred(node) && !std::mem::replace(&mut reached[node as usize], true) {
            let new = game.pickups_in(node).filter(|&it| player.lacks(it) && pickups.insert(it));
            new.filter_map(|it| game.gift(it))
                .for_each(|(key, amount)| hopes.found[key as usize] += amount);
            for next in game.graph.onward(node).filter(|&next| !reached[next as usize]) {
                (if is_locked(&hopes, next) { &mut parked } else { &mut stack }).push(next);
            }
        }
        if stack.is_empty() {
            stack.extend(parked.extract_if(.., |&mut it| !is_locked(&hopes, it)));
        }
    }
    let may_work = |pickup: u32| {
        level
            .items
            .get(pickup as usize)
            .and_then(|it| it.need)
            .is_none_or(|it| level.condition(it).may_hold(&|key| hopes.held(key)))
    };
    pickups.into_iter().filter(|&it| game.is_prize(it) && may_work(it)).count()
}

/// What a player holds, with all that they might yet find.
struct Hopes<'a> {
    player: &'a Player<'a>,
    found: Vec<u64>,
}

impl Holdings for Hopes<'_> {
    fn held(&self, key: u32) -> u64 {
        if self.player.layout.game.is_live(key) {
            u64::MAX
        } else {
            self.player.held(key) + self.found[key as usize]
        }
    }

    fn has_opened(&self, door: u32) -> bool {
        self.player.has_opened(door)
    }
}
