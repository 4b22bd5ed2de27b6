//! The careful player, who is asked whether a state can be won.
//!
//! They [settle](Zone::settle) each state, and branch only on its ways on. Every branch is tried in the
//! end, so the order is free to be greedy: the most progress first, and among crates first the pushes
//! that have not been tried since the last progress. What is found out is kept for the next question.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::rc::Rc;

use hashbrown::{DefaultHashBuilder, HashMap, HashSet};

use crate::check::search::Extent;
use crate::play::Mechanic;
use crate::play::{Holdings, Link, Move, Node, Pickup};
use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::Numbering;

use super::deadlocks;
use super::layout::Layout;
use super::player::{Fact, Player};
use super::puzzles::Puzzles;
use super::zone::{Deed, Zone};

/// For one puzzle alone, before the search goes on without its answer.
const PATIENCE_WITH_A_PUZZLE: u64 = 1 << 26;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// By this move, unless it is won already.
    Winnable(Option<Deed>),
    Lost,
    /// Unknown, and last met in the search of this number.
    Met(u32),
}

pub(super) struct Careful<'a> {
    layout: &'a Layout<'a>,
    puzzles: &'a Puzzles,
    pub(super) zone: Zone<'a>,
    states: Numbering,
    fates: Vec<Fate>,
    searches: u32,
    /// The number of a set of facts is part of a state.
    facts: HashMap<Vec<Rc<Fact>>, u64>,
    /// One for each separate puzzle. `None` once it has proved too hard.
    parts: Vec<Option<Careful<'a>>>,
    /// The nodes that it has been to, and the words of all its states together.
    reached: Vec<bool>,
    union: Vec<u64>,
    /// By node, a winnable state that has the node in its zone without taking a key. So is any richer one.
    known_wins: Vec<Option<Rc<[u64]>>>,
}

fn riches(words: &[u64]) -> u32 {
    words.iter().map(|it| it.count_ones()).sum()
}

/// A move that is yet to be tried, with the least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    is_stale: bool,
    progress: Reverse<u32>,
    distance: u32,
    turn: i64,
    from: u32,
    deed: Deed,
}

impl<'a> Careful<'a> {
    pub(super) fn new(layout: &'a Layout<'a>, puzzles: &'a Puzzles) -> Self {
        // Each part takes a few words for each node, and a turn at each state.
        let parts = 0..if puzzles.separate as usize * layout.game.graph.nodes() < 1 << 22 {
            puzzles.separate
        } else {
            0
        };
        Self {
            parts: parts.map(|_| Some(Self::alone(layout, puzzles))).collect(),
            ..Self::alone(layout, puzzles)
        }
    }

    fn alone(layout: &'a Layout<'a>, puzzles: &'a Puzzles) -> Self {
        let (fates, facts, parts, known_wins) = Default::default();
        let (reached, union) = (vec![false; layout.game.graph.nodes()], vec![0; layout.words]);
        Self {
            layout,
            puzzles,
            zone: Zone::new(layout),
            states: Numbering::new(layout.words),
            fates,
            searches: 0,
            facts,
            parts,
            reached,
            union,
            known_wins,
        }
    }

    /// After a first question that was answered with no: all that any play comes to, and perhaps more.
    pub(super) fn extent(self) -> Extent {
        let union = Player::of(self.layout, &self.union);
        Extent {
            pickups: (0..self.layout.game.pickups as Pickup).map(|it| !union.lacks(it)).collect(),
            nodes: self.reached,
        }
    }

    /// Whether the state is lost for a reason that takes no search.
    pub(super) fn is_plainly_lost(&self, player: &Player<'_>) -> bool {
        deadlocks::find(self.puzzles, player).is_some()
    }

    pub(super) fn can_win(
        &mut self,
        mut player: Player<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        let core = self.layout.core;
        let agrees = |known: &[u64], words: &[u64]| known[1..core] == words[1..core];
        if let Some(Some(known)) = self.known_wins.get(player.node() as usize)
            && agrees(known, &player.words)
            && known[core..].iter().zip(player.loot()).all(|(known, ours)| known & !ours == 0)
        {
            return Ok(true);
        }
        let (before, gains) = (Rc::<[u64]>::from(&player.words[..]), player.gains);
        self.zone.settle(&mut player, meter)?;
        let facts = player.telling_facts();
        let is_plain = facts.is_empty();
        let number = self.facts.len() as u64 + 1;
        let knowledge = if is_plain { 0 } else { *self.facts.entry(facts).or_insert(number) << 32 };
        let first = self.number(&player, knowledge, meter)?;
        // With crates, the core rarely comes round again.
        let zone = (is_plain && player.gains == gains && self.layout.crates.is_empty())
            .then(|| self.zone.nodes.clone());
        let can_win = match self.fates[first as usize] {
            Fate::Lost => false,
            Fate::Winnable(_) => true,
            Fate::Met(_) => match self.without_search(&player, is_plain, meter)? {
                Some(can_win) => can_win,
                None => self.search(player, knowledge, meter)?,
            },
        };
        if !can_win {
            self.fates[first as usize] = Fate::Lost;
        } else if let Some(zone) = zone {
            self.known_wins.resize(self.reached.len(), None);
            for node in zone {
                let known = &mut self.known_wins[node as usize];
                if known.as_ref().is_none_or(|it| {
                    !agrees(it, &before) || riches(&before[core..]) < riches(&it[core..])
                }) {
                    *known = Some(before.clone());
                }
            }
        }
        Ok(can_win)
    }

    /// The next move of a win from a state that has been found winnable, and is left settled.
    pub(super) fn next_move(
        &mut self,
        player: &mut Player<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Deed>, Exhausted> {
        self.zone.settle(player, meter)?;
        let number = self.number(player, 0, meter)? as usize;
        // A real play may find a switch before the door that the search had unlocked, and so be new.
        if matches!(self.fates[number], Fate::Met(_)) {
            self.search(player.clone(), 0, meter)?;
        }
        Ok(if let Fate::Winnable(deed) = self.fates[number] { deed } else { None })
    }

    /// For a state that has just been settled.
    fn number(
        &mut self,
        player: &Player<'_>,
        knowledge: u64,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Exhausted> {
        let mut words = player.words.clone();
        words[0] |= knowledge;
        let number = self.states.number(&words, meter)?;
        if number as usize == self.fates.len() {
            meter.claim(size_of::<Fate>())?;
            self.fates.push(if player.is_won() { Fate::Winnable(None) } else { Fate::Met(0) });
        }
        Ok(number)
    }

    /// Tries what the crates' places and the separate puzzles say.
    fn without_search(
        &mut self,
        player: &Player<'a>,
        is_plain: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<bool>, Exhausted> {
        if !self.layout.crates.is_empty()
            && let Some(reached) = deadlocks::find(self.puzzles, player)
        {
            let mut hopeful = player.clone();
            for node in (0..reached.len() as Node).filter(|&it| reached[it as usize]) {
                self.layout
                    .game
                    .pickups_in(node)
                    .for_each(|it| _ = crate::play::State::take(&mut hopeful, it));
            }
            (self.reached, self.union) = (reached, hopeful.words);
            return Ok(Some(false));
        }
        for puzzle in 0..self.parts.len() {
            if self.ask(puzzle, player, meter) == Some(false)
                && let Some(part) = &self.parts[puzzle]
            {
                (self.reached, self.union) = (part.reached.clone(), part.union.clone());
                return Ok(Some(false));
            }
        }
        Ok((is_plain && !self.parts.is_empty() && self.follow_parts(player.clone(), meter)?)
            .then_some(true))
    }

    fn ask(&mut self, puzzle: usize, player: &Player<'a>, meter: &mut Meter<'_>) -> Option<bool> {
        let (part, focused) =
            (self.parts[puzzle].as_mut()?, player.focused(self.puzzles, puzzle as u32));
        let answer =
            meter.briefly(PATIENCE_WITH_A_PUZZLE, |meter| part.can_win(focused, meter)).ok();
        if answer.is_none() && meter.is_patient() {
            self.parts[puzzle] = None;
        }
        answer
    }

    /// Makes the moves that solve each puzzle alone, as they become possible. Only a win counts.
    fn follow_parts(
        &mut self,
        mut player: Player<'a>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        let (mut path, mut seen, mut last) = (Vec::new(), HashSet::new(), 0);
        loop {
            self.zone.settle(&mut player, meter)?;
            let number = self.number(&player, 0, meter)?;
            match self.fates[number as usize] {
                Fate::Winnable(_) => break,
                Fate::Met(_) if seen.insert(number) => {}
                _ => return Ok(false),
            }
            let mut chosen = None;
            for puzzle in (last..self.parts.len()).chain(0..last) {
                if self.ask(puzzle, &player, meter) != Some(true) {
                    return Ok(false);
                }
                let (part, focused) =
                    (&mut self.parts[puzzle], &mut player.focused(self.puzzles, puzzle as u32));
                let deed = part.as_mut().map_or(Ok(None), |part| part.next_move(focused, meter))?;
                let deed = deed.filter(|deed| self.zone.ways_on.contains(deed));
                chosen = chosen.or(deed);
                // Other moves may leave a puzzle behind, so they wait.
                if deed.is_some_and(|deed| self.push(focused, deed).is_some()) {
                    (chosen, last) = (deed, puzzle);
                    break;
                }
            }
            let Some(deed) = chosen else { return Ok(false) };
            path.push((number, deed));
            player.make(deed, &mut None);
        }
        path.into_iter()
            .for_each(|(number, deed)| self.fates[number as usize] = Fate::Winnable(Some(deed)));
        Ok(true)
    }

    /// The cells that a crate goes from and to, if the move is a push.
    fn push(&self, player: &Player<'_>, (node, action): Deed) -> Option<(Node, Node)> {
        let (graph, Move::Go(link)) = (&self.layout.game.graph, action) else { return None };
        match graph.links.of(node)[link as usize] {
            (cell, Link::Step(way)) if player.has_crate(cell) => {
                Some((cell, graph.beside(cell, way)?.0))
            }
            _ => None,
        }
    }

    fn search(
        &mut self,
        mut player: Player<'a>,
        knowledge: u64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Exhausted> {
        self.searches += 1;
        let (mut branches, mut tried, mut turn) = (BinaryHeap::new(), HashSet::new(), 0);
        let (mut origins, mut origin) = (HashMap::<u32, Option<(u32, Deed)>>::new(), None);
        let (hasher, mut claimed, mut is_suspect) = (DefaultHashBuilder::default(), 0, false);
        let can_win = loop {
            self.zone.settle(&mut player, meter)?;
            let number = self.number(&player, knowledge, meter)?;
            match self.fates[number as usize] {
                Fate::Winnable(_) => break true,
                Fate::Met(search) if search != self.searches => {
                    self.fates[number as usize] = Fate::Met(self.searches);
                    origins.insert(number, origin);
                    self.zone.nodes.iter().for_each(|&node| self.reached[node as usize] = true);
                    self.union.iter_mut().zip(&player.words).for_each(|(all, word)| *all |= word);
                    if !(is_suspect && self.is_plainly_lost(&player)) {
                        let (terrain, rest) =
                            (&self.layout.game.terrain, &player.words[self.layout.crates.end..]);
                        let on_plates =
                            player.crates().filter(|&it| terrain.has(it, Mechanic::Plates)).count()
                                as u32;
                        let progress = on_plates + riches(rest);
                        let (stage, distance) = (
                            hasher.hash_one(rest),
                            player.crates().map(|it| self.puzzles.distance(it)).sum::<u32>(),
                        );
                        for &deed in self.zone.ways_on.iter().rev() {
                            turn += 1;
                            let branch = Branch {
                                is_stale: false,
                                progress: Reverse(progress),
                                distance,
                                turn: -turn,
                                from: number,
                                deed,
                            };
                            branches.push(Reverse(match self.push(&player, deed) {
                                Some((from, to)) => Branch {
                                    is_stale: !tried.insert((stage, on_plates, from, to)),
                                    progress: Reverse(
                                        progress + u32::from(terrain.has(to, Mechanic::Plates))
                                            - u32::from(terrain.has(from, Mechanic::Plates)),
                                    ),
                                    distance: distance + self.puzzles.distance(to)
                                        - self.puzzles.distance(from),
                                    turn,
                                    ..branch
                                },
                                None => branch,
                            }));
                        }
                    }
                }
                _ => {}
            }
            let bytes = branches.capacity() * size_of::<Branch>() / 2
                + 32 * origins.len()
                + 24 * tried.len();
            meter.claim(bytes.saturating_sub(claimed))?;
            claimed = claimed.max(bytes);
            let Some(Reverse(Branch { from, deed, .. })) = branches.pop() else { break false };
            player.load(self.states.state(from));
            let pushed = self.push(&player, deed);
            player.make(deed, &mut None);
            is_suspect = pushed.is_some_and(|(_, to)| {
                player.has_crate(to) && deadlocks::is_likely(self.puzzles, &player, to)
            });
            origin = Some((from, deed));
        };
        meter.release(claimed);
        if can_win {
            while let Some((from, deed)) = origin {
                self.fates[from as usize] = Fate::Winnable(Some(deed));
                origin = origins[&from];
            }
        } else {
            origins.keys().for_each(|&number| self.fates[number as usize] = Fate::Lost);
        }
        Ok(can_win)
    }
}
