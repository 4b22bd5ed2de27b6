//! The rules for a player whose position matters, and the most that they can do at no risk.
//!
//! A state is a list of words: the player's node, then a bit for each key taken and each door chosen,
//! then a bit for each prize that opens nothing.

use crate::grid::Lists;
use crate::level::{KeyId, Link, Node};

use super::puzzle::Puzzle;
use super::states::{has_bit, set_bit};
use super::{Action, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Move {
    /// Along this link of this node.
    Go(Node, u32),
    Open(u32),
}

pub(super) struct Rules<'a> {
    puzzle: &'a Puzzle<'a>,
    token_bits: Vec<Option<u32>>,
    door_bits: Vec<Option<u32>>,
    /// By key, the bits that add to it or take from it.
    ledgers: Lists<(u32, i64)>,
    prize_mask: Vec<u64>,
    /// The words before the prizes that open nothing.
    pub(super) core: usize,
}

/// Where a play is written down, if it is.
pub(super) type Diary<'d> = Option<&'d mut Vec<Step>>;

impl<'a> Rules<'a> {
    pub(super) fn new(puzzle: &'a Puzzle<'a>) -> Self {
        let level = puzzle.level;
        let mut most_needed = vec![0; level.key_names.len()];
        for door in &level.doors {
            door.keys().for_each(|key| {
                most_needed[key as usize] =
                    most_needed[key as usize].max(door.lock.map_or(1, |lock| lock.count))
            });
        }
        let (mut bits, mut ledgers) = (64_u32.., Vec::new());
        let (mut token_bits, mut bit_of_key) =
            (vec![None; puzzle.tokens], vec![None; most_needed.len()]);
        for (bit, token) in token_bits.iter_mut().zip(0..) {
            let Some((key, amount)) =
                puzzle.gives(token).filter(|&(key, _)| most_needed[key as usize] > 0)
            else {
                continue;
            };
            // Where one copy of a key is as good as all, they share a bit.
            let is_shared = most_needed[key as usize] == 1
                && !puzzle.is_spent[key as usize]
                && !puzzle.is_prize(token);
            *bit = bit_of_key[key as usize].filter(|_| is_shared).or_else(|| {
                ledgers.push((key, (bits.start, amount as i64)));
                bits.next()
            });
            if is_shared {
                bit_of_key[key as usize] = *bit;
            }
        }
        let mut door_bits = vec![None; level.doors.len()];
        for (door, number) in
            level.doors.iter().zip(0..).filter(|&(_, number)| puzzle.is_choice(number))
        {
            door_bits[number as usize] = bits.next();
            ledgers.extend(
                door.lock
                    .filter(|lock| lock.spends)
                    .map(|lock| (lock.key, (bits.start - 1, -i64::from(lock.count)))),
            );
        }
        let core = bits.start.div_ceil(64);
        bits = 64 * core..;
        let prizes: Vec<u32> =
            (0..puzzle.tokens as u32).filter(|&token| puzzle.is_prize(token)).collect();
        prizes.iter().for_each(|&token| {
            token_bits[token as usize] = token_bits[token as usize].or_else(|| bits.next())
        });
        let mut prize_mask = vec![0; bits.start.div_ceil(64) as usize];
        prizes
            .iter()
            .filter_map(|&token| token_bits[token as usize])
            .for_each(|bit| set_bit(&mut prize_mask, bit as usize));
        Self {
            puzzle,
            token_bits,
            door_bits,
            ledgers: Lists::grouped(most_needed.len(), &ledgers),
            prize_mask,
            core: core as usize,
        }
    }

    pub(super) fn start(&self, diary: &mut Diary<'_>) -> Vec<u64> {
        let mut state = vec![0; self.prize_mask.len()];
        self.enter(&mut state, self.puzzle.graph.start, diary);
        state
    }

    pub(super) fn prizes(&self, state: &[u64]) -> usize {
        state
            .iter()
            .zip(&self.prize_mask)
            .map(|(bits, mask)| (bits & mask).count_ones() as usize)
            .sum()
    }

    pub(super) fn is_won(&self, state: &[u64]) -> bool {
        self.prizes(state) >= self.puzzle.prizes_needed
    }

    fn held(&self, state: &[u64], key: KeyId) -> u64 {
        let changes = self.ledgers.of(key).iter().filter(|&&(bit, _)| has_bit(state, bit as usize));
        self.puzzle.level.held[key as usize]
            .saturating_add_signed(changes.map(|&(_, change)| change).sum())
    }

    /// A key that nothing spends stays in hand, so its door needs no bit of its own.
    fn is_open(&self, state: &[u64], number: u32) -> bool {
        let (door, held) = (&self.puzzle.level.doors[number as usize], |key| self.held(state, key));
        door.is_switched(held)
            || self.door_bits[number as usize]
                .map_or_else(|| door.is_unlockable(held), |bit| has_bit(state, bit as usize))
    }

    /// What a player in `node` can do about this link of it.
    pub(super) fn option(&self, state: &[u64], node: Node, index: u32) -> Option<Move> {
        let (next, link) = self.puzzle.graph.links.of(node)[index as usize];
        match self.puzzle.graph.door(next).filter(|&door| !self.is_open(state, door)) {
            Some(door) => self.puzzle.level.doors[door as usize]
                .is_unlockable(|key| self.held(state, key))
                .then_some(Move::Open(door)),
            None => (link != Link::Barred).then_some(Move::Go(node, index)),
        }
    }

    pub(super) fn links(&self, node: Node) -> std::ops::Range<u32> {
        0..self.puzzle.graph.links.of(node).len() as u32
    }

    /// The move, if it counts in a losing order: a key spent, or a one-way passage entered.
    pub(super) fn as_step(&self, action: Move) -> Option<Step> {
        match action {
            Move::Open(door) => {
                self.puzzle.level.doors[door as usize].spends().then(|| self.puzzle.opening(door))
            }
            Move::Go(node, index) => match self.puzzle.graph.links.of(node)[index as usize] {
                (_, Link::OneWayPortal(portal)) => {
                    Some(self.puzzle.level.portals[portal as usize].from.pos())
                }
                (next, _) => self.puzzle.graph.one_way(next),
            }
            .map(|at| Step { at, action: Action::Pass }),
        }
    }

    pub(super) fn is_irreversible(&self, action: Move) -> bool {
        self.as_step(action).is_some()
            || matches!(action, Move::Go(node, _) if self.puzzle.graph.one_way(node).is_some())
    }

    pub(super) fn make(&self, state: &mut [u64], action: Move, diary: &mut Diary<'_>) {
        let mut write = |step: Option<Step>| diary.iter_mut().for_each(|diary| diary.extend(step));
        match action {
            Move::Open(door) => {
                write(Some(self.puzzle.opening(door)));
                self.door_bits[door as usize]
                    .into_iter()
                    .for_each(|bit| set_bit(state, bit as usize));
            }
            Move::Go(node, index) => {
                let next = self.puzzle.graph.links.of(node)[index as usize].0;
                write(self.puzzle.graph.door(next).map(|door| self.puzzle.opening(door)));
                write(self.as_step(action));
                self.enter(state, next, diary);
            }
        }
    }

    fn enter(&self, state: &mut [u64], node: Node, diary: &mut Diary<'_>) {
        state[0] = node.into();
        for token in self.puzzle.tokens_in(node) {
            if let Some(bit) =
                self.token_bits[token as usize].filter(|&bit| !has_bit(state, bit as usize))
            {
                set_bit(state, bit as usize);
                let item = self
                    .puzzle
                    .level
                    .items
                    .get(token as usize)
                    .filter(|item| item.kind != crate::level::ItemKind::Exit);
                diary.iter_mut().for_each(|diary| {
                    diary.extend(item.map(|item| Step { at: item.at.pos(), action: Action::Take }))
                });
            }
        }
    }

    /// Does all that can be done without an irreversible move, none of which can harm a player who
    /// wants to win. Leaves them in the first node of the zone, and returns the moves that are left.
    pub(super) fn settle(&self, state: &mut [u64], diary: &mut Diary<'_>) -> Vec<Move> {
        let mut seen = vec![0; self.puzzle.graph.nodes().div_ceil(64)];
        let mut first = state[0] as Node;
        set_bit(&mut seen, first as usize);
        let mut untried: std::collections::VecDeque<_> =
            self.links(first).map(|index| (first, index)).collect();
        let (mut later, mut before) = (Vec::new(), state[1..self.core].to_vec());
        while !self.is_won(state) {
            let Some((node, index)) = untried.pop_front() else {
                // New keys may open what was shut.
                if before == state[1..self.core] {
                    break;
                }
                before.copy_from_slice(&state[1..self.core]);
                untried.extend(later.drain(..));
                continue;
            };
            let next = self.puzzle.graph.links.of(node)[index as usize].0;
            match self.option(state, node, index).filter(|&action| !self.is_irreversible(action)) {
                None => later.push((node, index)),
                Some(Move::Go(..)) if has_bit(&seen, next as usize) => {}
                Some(action @ Move::Go(..)) => {
                    self.make(state, action, diary);
                    set_bit(&mut seen, next as usize);
                    first = first.min(next);
                    untried.extend(self.links(next).map(|index| (next, index)));
                }
                Some(action @ Move::Open(_)) => {
                    self.make(state, action, diary);
                    untried.push_front((node, index));
                }
            }
        }
        state[0] = first.into();
        let mut moves: Vec<Move> =
            later.into_iter().filter_map(|(node, index)| self.option(state, node, index)).collect();
        moves.dedup();
        moves
    }
}
