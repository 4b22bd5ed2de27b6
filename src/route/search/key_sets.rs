//! The state space of a level on which holding more is never worse. A state is the set of flags,
//! and the waypoint that each player is at.
//!
//! A move is one of the precomputed [paths](super::paths) to a waypoint that gives something new.
//! Of several to the same waypoint, only the shortest whose locks are open counts. Even that one is
//! left out if it passes something new on its way, since the player can stop there first and go on
//! at no extra cost.

use crate::grid::ones;
use crate::play::Game;
use crate::route::bounds::{Cuts, Landmarks, Spanning, UNREACHABLE};
use crate::route::flags::Flags;
use crate::route::follow::Transition;
use crate::route::network::Network;
use crate::search::meter::{Exhausted, Meter};

use super::paths::Paths;
use super::space::StateSpace;

pub(in crate::route) struct KeySets<'a> {
    paths: Paths<'a>,
    players: usize,
    wanted: u64,
    spanning: Option<Spanning>,
    cuts: Option<Cuts>,
}

impl<'a> KeySets<'a> {
    /// `None` if the level is not of this kind, or too large for it.
    pub(in crate::route) fn new(
        game: &'a Game<'a>,
        flags: &'a Flags,
        network: &Network,
        landmarks: &Landmarks,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Exhausted> {
        let Some(paths) = Paths::new(game, flags, network, meter)? else { return Ok(None) };
        let (waypoints, sources, players) =
            (paths.waypoints.len(), paths.sources(), network.starts.len());
        let mut between = vec![UNREACHABLE; waypoints * waypoints];
        for (from, row) in between.chunks_exact_mut(waypoints).enumerate() {
            for path in paths.from.of(from as u32).iter().rev() {
                row[path.to as usize] = path.cost;
            }
            row[from] = 0;
        }
        let mut spanning = Spanning::new(landmarks.required.clone(), waypoints);
        for (target, &flag) in landmarks.required.iter().enumerate() {
            for (from, row) in between.chunks_exact(waypoints).enumerate() {
                let nearest = sources[flag as usize].iter().map(|&to| row[to]).min();
                spanning.record(
                    from,
                    target,
                    nearest.unwrap_or(UNREACHABLE),
                    ones(paths.waypoints[from].gives).map(|it| it as u32),
                );
            }
        }
        let mut cuts = if players == 1 && !game.level.has_costs() {
            Cuts::new(&between, waypoints, &sources, landmarks)
        } else {
            None
        };
        // A bound that starts far behind the other rarely catches up, and is not worth its time.
        let has = paths.waypoints[0].gives;
        let at_first = spanning
            .bound(&[0], |flag| has >> flag & 1 == 1)
            .zip(cuts.as_mut().map(|it| it.bound(0, has)));
        let is_far_behind = at_first.is_some_and(|(tree, crossing)| 8 * tree < 7 * crossing);
        let spanning = if is_far_behind { None } else { Some(spanning) };
        let wanted = flags.prize_mask[0];
        Ok(Some(Self { paths, players, wanted, spanning, cuts }))
    }

    /// The players' waypoints are the bytes of the second word, sorted.
    fn moved(&self, waypoints: u64, player: usize, to: u8) -> u64 {
        let mut waypoints = waypoints.to_le_bytes();
        waypoints[player] = to;
        waypoints[..self.players].sort_unstable();
        u64::from_le_bytes(waypoints)
    }

    /// Shows `found` each next state, its cost, and the waypoints that the player goes from and to.
    #[inline]
    fn explore(&self, state: &[u64], mut found: impl FnMut([u64; 2], u64, (u8, u8))) {
        let (has, open) = (state[0], self.paths.open(state[0]));
        for (player, &from) in state[1].to_le_bytes()[..self.players].iter().enumerate() {
            let mut is_met = [false; 256];
            for path in self.paths.from.of(from.into()) {
                if path.locks & !open == 0
                    && path.gives & !has != 0
                    && !std::mem::replace(&mut is_met[path.to as usize], true)
                    && path.passes & !has == 0
                {
                    found(
                        [has | path.gives, self.moved(state[1], player, path.to)],
                        path.cost,
                        (from, path.to),
                    );
                }
            }
        }
    }
}

impl StateSpace for KeySets<'_> {
    fn start(&mut self) -> Vec<u64> {
        let has = self.paths.waypoints[..self.players]
            .iter()
            .fold(0, |has, waypoint| has | waypoint.gives);
        vec![
            has,
            (0..self.players as u64)
                .fold(0, |waypoints, player| waypoints | player << (8 * player)),
        ]
    }

    fn is_won(&mut self, state: &[u64]) -> bool {
        self.wanted & !state[0] == 0
    }

    fn bound(&mut self, state: &[u64]) -> Option<u64> {
        let waypoints = state[1].to_le_bytes().map(u32::from);
        let crossing = self.cuts.as_mut().map_or(0, |it| it.bound(waypoints[0] as usize, state[0]));
        let Some(spanning) = &mut self.spanning else { return Some(crossing) };
        Some(
            crossing
                .max(spanning.bound(&waypoints[..self.players], |flag| state[0] >> flag & 1 == 1)?),
        )
    }

    fn expand(
        &mut self,
        state: &[u64],
        most: usize,
        nexts: &mut Vec<u64>,
        _: &mut Meter<'_>,
    ) -> Result<usize, Exhausted> {
        let end = nexts.len() + 3 * most;
        self.explore(state, |[has, waypoints], cost, _| {
            for word in [has, waypoints, cost] {
                nexts.push(word);
            }
        });
        nexts.truncate(end);
        Ok(4 * self.paths.waypoints.len())
    }

    fn retrace(&mut self, from: &[u64], to: &[u64], transitions: &mut Vec<Transition>) {
        let mut moves = Vec::new();
        self.explore(from, |next, cost, ends| {
            if next == to {
                moves.push((cost, ends));
            }
        });
        if let Some((_, (first, last))) = moves.into_iter().min() {
            self.paths.retrace(
                self.paths.waypoints[first as usize].vertex,
                self.paths.waypoints[last as usize],
                from[0],
                transitions,
            );
        }
    }
}
