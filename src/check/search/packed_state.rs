//! States of a player whose position matters, and the most that they can do at no risk.
//!
//! A state is a list of words: the player's node, then a bit for each key taken and each door chosen,
//! then a bit for each prize that opens nothing.

use crate::grid::Lists;
use crate::level::KeyId;
use crate::play::mechanics::doors::{self, Toll};
use crate::play::{Diary, Game, Holdings, Move, Node, State, Token};

use super::state_sets::{has_bit, set_bit};

/// Which bit of a state stands for what.
pub(super) struct Packing<'a> {
    pub(super) game: &'a Game<'a>,
    token_bits: Vec<Option<u32>>,
    door_bits: Vec<Option<u32>>,
    /// By key, the bits that add to it or take from it.
    ledgers: Lists<(u32, i64)>,
    prize_mask: Vec<u64>,
    /// The words before the prizes that open nothing.
    pub(super) core: usize,
}

/// A state's words, with what they mean.
struct Packed<'a, Words>(&'a Packing<'a>, Words);

impl<'a> Packing<'a> {
    pub(super) fn new(game: &'a Game<'a>) -> Self {
        let level = game.level;
        let mut most_needed = vec![0; level.key_names.len()];
        for door in &level.doors {
            door.keys().for_each(|key| {
                most_needed[key as usize] =
                    most_needed[key as usize].max(doors::toll(door).map_or(1, |toll| toll.needed))
            });
        }
        let (mut bits, mut ledgers) = (64_u32.., Vec::new());
        let (mut token_bits, mut bit_of_key) =
            (vec![None; game.tokens], vec![None; most_needed.len()]);
        for (bit, token) in token_bits.iter_mut().zip(0..) {
            let Some((key, amount)) =
                game.gift(token).filter(|&(key, _)| most_needed[key as usize] > 0)
            else {
                continue;
            };
            // Where one copy of a key is as good as all, they share a bit.
            let is_shared = most_needed[key as usize] == 1
                && !game.is_spent[key as usize]
                && !game.is_prize(token);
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
            level.doors.iter().zip(0..).filter(|&(_, number)| game.is_choice(number))
        {
            door_bits[number as usize] = bits.next();
            ledgers.extend(
                doors::toll(door)
                    .filter(|toll| toll.paid > 0)
                    .map(|toll| (toll.key, (bits.start - 1, -(toll.paid as i64)))),
            );
        }
        let core = bits.start.div_ceil(64);
        bits = 64 * core..;
        let prizes: Vec<u32> =
            (0..game.tokens as u32).filter(|&token| game.is_prize(token)).collect();
        prizes.iter().for_each(|&token| {
            token_bits[token as usize] = token_bits[token as usize].or_else(|| bits.next())
        });
        let mut prize_mask = vec![0; bits.start.div_ceil(64) as usize];
        prizes
            .iter()
            .filter_map(|&token| token_bits[token as usize])
            .for_each(|bit| set_bit(&mut prize_mask, bit as usize));
        Self {
            game,
            token_bits,
            door_bits,
            ledgers: Lists::grouped(most_needed.len(), &ledgers),
            prize_mask,
            core: core as usize,
        }
    }

    pub(super) fn start(&self, diary: &mut Diary<'_>) -> Vec<u64> {
        let mut state = vec![0; self.prize_mask.len()];
        self.game.begin(&mut Packed(self, &mut state[..]), diary);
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
        self.prizes(state) >= self.game.prizes_needed
    }

    #[inline]
    pub(super) fn option(&self, state: &[u64], node: Node, link: u32) -> Option<Move> {
        self.game.option(&Packed(self, state), node, link)
    }

    #[inline]
    pub(super) fn make(&self, state: &mut [u64], action: Move, diary: &mut Diary<'_>) {
        self.game.make(&mut Packed(self, state), action, diary);
    }

    /// Does all that can be done without an irreversible move, none of which can harm a player who
    /// wants to win. Leaves them in the first node of the zone, and returns the moves that are left.
    pub(super) fn settle(&self, state: &mut [u64], diary: &mut Diary<'_>) -> Vec<Move> {
        let mut seen = vec![0; self.game.graph.nodes().div_ceil(64)];
        let mut first = state[0] as Node;
        set_bit(&mut seen, first as usize);
        let mut untried: std::collections::VecDeque<_> =
            self.game.links(first).map(|index| (first, index)).collect();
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
            let next = self.game.beyond(node, index);
            match self
                .option(state, node, index)
                .filter(|&action| !self.game.is_irreversible(action))
            {
                None => later.push((node, index)),
                Some(Move::Go(..)) if has_bit(&seen, next as usize) => {}
                Some(action @ Move::Go(..)) => {
                    self.make(state, action, diary);
                    set_bit(&mut seen, next as usize);
                    first = first.min(next);
                    untried.extend(self.game.links(next).map(|index| (next, index)));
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

impl<Words: AsRef<[u64]>> Holdings for Packed<'_, Words> {
    #[inline]
    fn held(&self, key: KeyId) -> u64 {
        let Self(packing, words) = self;
        let entries = packing.ledgers.of(key).iter();
        let changes = entries.filter(|&&(bit, _)| has_bit(words.as_ref(), bit as usize));
        packing.game.level.held[key as usize]
            .saturating_add_signed(changes.map(|&(_, change)| change).sum())
    }

    /// A key that nothing spends stays in hand, so its door needs no bit of its own.
    #[inline]
    fn has_opened(&self, door: u32) -> bool {
        match self.0.door_bits[door as usize] {
            Some(bit) => has_bit(self.1.as_ref(), bit as usize),
            None => doors::toll(&self.0.game.level.doors[door as usize])
                .is_some_and(|toll| toll.is_met(self.held(toll.key))),
        }
    }
}

/// What is held follows from the bits, through the ledgers.
impl State for Packed<'_, &mut [u64]> {
    #[inline]
    fn stand_in(&mut self, node: Node) {
        self.1[0] = node.into();
    }

    #[inline]
    fn take(&mut self, token: Token, _: Option<(KeyId, u64)>) -> bool {
        let bit = self.0.token_bits[token as usize].filter(|&bit| !has_bit(self.1, bit as usize));
        bit.inspect(|&bit| set_bit(self.1, bit as usize)).is_some()
    }

    #[inline]
    fn open(&mut self, door: u32, _: Toll) {
        self.0.door_bits[door as usize].into_iter().for_each(|bit| set_bit(self.1, bit as usize));
    }
}
