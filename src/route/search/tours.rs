//! The states of a level on which more is never worse: the facts, and the stop that each player is at.
//!
//! A move is one of the [ways](super::ways) to a stop that gives something new. Of several to the same
//! stop only the shortest that is open counts, and not even that if it passes something new, since
//! stopping there costs nothing.

use crate::grid::ones;
use crate::play::Game;
use crate::route::bounds::{Cuts, Spanning, UNREACHABLE};
use crate::route::facts::{Facts, Order};
use crate::route::follow::Deed;
use crate::route::roads::Roads;
use crate::search::meter::{Exhausted, Meter};

use super::Space;
use super::ways::Ways;

pub(in crate::route) struct Tours<'a> {
    ways: Ways<'a>,
    players: usize,
    wanted: u64,
    spanning: Option<Spanning>,
    cuts: Option<Cuts>,
}

impl<'a> Tours<'a> {
    /// `None` if the level is not of this kind, or too large for it.
    pub(in crate::route) fn new(
        game: &'a Game<'a>,
        facts: &'a Facts,
        roads: &Roads,
        order: &Order,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let Some(ways) = Ways::new(game, facts, roads, meter)? else { return Ok(None) };
        let (stops, givers, players) = (ways.stops.len(), ways.givers(), roads.starts.len());
        let mut between = vec![UNREACHABLE; stops * stops];
        for (from, row) in between.chunks_exact_mut(stops).enumerate() {
            ways.from.of(from as u32).iter().rev().for_each(|way| row[way.to as usize] = way.steps);
            row[from] = 0;
        }
        let mut spanning = Spanning::new(order.required.clone(), stops);
        for (target, &fact) in order.required.iter().enumerate() {
            for (from, row) in between.chunks_exact(stops).enumerate() {
                let nearest = givers[fact as usize].iter().map(|&to| row[to]).min();
                spanning.note(
                    from,
                    target,
                    nearest.unwrap_or(UNREACHABLE),
                    ones(ways.stops[from].1).map(|it| it as u32),
                );
            }
        }
        let mut cuts = (players == 1).then(|| Cuts::new(&between, stops, &givers, order)).flatten();
        // A bound that starts far behind the other rarely catches up, and is not worth its time.
        let has = ways.stops[0].1;
        let at_first = spanning
            .bound(&[0], |fact| has >> fact & 1 == 1)
            .zip(cuts.as_mut().map(|it| it.bound(0, has)));
        let spanning =
            at_first.is_none_or(|(tree, crossing)| 8 * tree >= 7 * crossing).then_some(spanning);
        let wanted = facts.prize_mask[0];
        Ok(Some(Self { ways, players, wanted, spanning, cuts }))
    }

    /// The players' stops are the bytes of the second word, sorted.
    fn moved(&self, stops: u64, player: usize, to: u8) -> u64 {
        let mut stops = stops.to_le_bytes();
        stops[player] = to;
        stops[..self.players].sort_unstable();
        u64::from_le_bytes(stops)
    }

    /// Shows `found` each next state, its steps, and the stops that the player goes from and to.
    #[inline]
    fn explore(&self, state: &[u64], mut found: impl FnMut([u64; 2], u32, (u8, u8))) {
        let (has, open) = (state[0], self.ways.open(state[0]));
        for (player, &from) in state[1].to_le_bytes()[..self.players].iter().enumerate() {
            let mut is_met = [false; 256];
            for way in self.ways.from.of(from.into()) {
                if way.locks & !open == 0
                    && way.gives & !has != 0
                    && !std::mem::replace(&mut is_met[way.to as usize], true)
                    && way.passes & !has == 0
                {
                    found(
                        [has | way.gives, self.moved(state[1], player, way.to)],
                        way.steps,
                        (from, way.to),
                    );
                }
            }
        }
    }
}

impl Space for Tours<'_> {
    fn start(&mut self) -> Vec<u64> {
        let has = self.ways.stops[..self.players].iter().fold(0, |has, stop| has | stop.1);
        vec![has, (0..self.players as u64).fold(0, |stops, player| stops | player << (8 * player))]
    }

    fn is_won(&mut self, state: &[u64]) -> bool {
        self.wanted & !state[0] == 0
    }

    fn bound(&mut self, state: &[u64]) -> Option<u64> {
        let stops = state[1].to_le_bytes().map(u32::from);
        let crossing = self.cuts.as_mut().map_or(0, |it| it.bound(stops[0] as usize, state[0]));
        let Some(spanning) = &mut self.spanning else { return Some(crossing) };
        Some(
            crossing.max(spanning.bound(&stops[..self.players], |fact| state[0] >> fact & 1 == 1)?),
        )
    }

    fn expand(&mut self, state: &[u64], most: usize, nexts: &mut Vec<u64>) -> usize {
        let end = nexts.len() + 3 * most;
        self.explore(state, |[has, stops], steps, _| {
            [has, stops, steps.into()].into_iter().for_each(|it| nexts.push(it))
        });
        nexts.truncate(end);
        4 * self.ways.stops.len()
    }

    fn retrace(&mut self, from: &[u64], to: &[u64], deeds: &mut Vec<Deed>) {
        let mut moves = Vec::new();
        self.explore(from, |next, steps, ends| moves.extend((next == to).then_some((steps, ends))));
        if let Some((_, (first, last))) = moves.into_iter().min() {
            self.ways.retrace(
                self.ways.stops[first as usize].0,
                self.ways.stops[last as usize],
                from[0],
                deeds,
            );
        }
    }
}
