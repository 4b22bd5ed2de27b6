//! Decides a level in which it matters where the player stands and what they have passed by.
//!
//! Two players search. The careless one makes any move and picks up only what they step on; their
//! states are visited in order of irreversible steps. After each such step the careful one, who takes
//! everything that is safe to take, is asked whether the level can still be won. The first "no" is a
//! shortest loss, and if there is none the level is safe.
//!
//! Treasure opens nothing, so a careless state is dropped if an earlier one differs only by having
//! less of it. Without that, each coin would double the states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use crate::play::{Action, Game, Move, Node, Step};

use super::meter::{Exhausted, Meter};
use super::packed_state::Packing;
use super::state_sets::Numbering;
use super::{Aim, Outcome};

pub(super) fn search(
    game: &Game<'_>,
    aim: Aim,
    meter: &mut Meter<'_>,
    outcome: &mut Outcome,
) -> Result<(), Exhausted> {
    let packing = &Packing::new(game);
    let start = packing.start(&mut None);
    let mut careful = Careful {
        packing,
        work: game.graph.nodes(),
        states: Numbering::new(start.len()),
        fates: Vec::new(),
        searches: 0,
    };
    let Some(winning) = careful.way_to_win(start.clone(), meter)? else { return Ok(()) };
    outcome.winning = Some(write_down(packing, &winning, true));
    if aim == Aim::Win {
        return Ok(());
    }
    let losing = careless(packing, start, &mut careful, meter)?;
    outcome.losing = losing.map(|moves| write_down(packing, &moves, false));
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Winnable,
    Lost,
    /// Unknown, and last met in the search of this number.
    Met(u32),
}

struct Careful<'a> {
    packing: &'a Packing<'a>,
    work: usize,
    states: Numbering,
    fates: Vec<Fate>,
    searches: u32,
}

impl Careful<'_> {
    /// The irreversible moves to a win, or to a state that is known to be winnable.
    fn way_to_win(
        &mut self,
        mut state: Vec<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        self.searches += 1;
        // Each state on the path, with its moves. The last move is the one being tried.
        let (mut path, mut met): (Vec<(u32, Vec<Move>)>, _) = (Vec::new(), Vec::new());
        loop {
            meter.tick(8 * self.work)?;
            let mut moves = self.packing.settle(&mut state, &mut None);
            let number = self.states.number(&state, meter)?;
            self.fates.resize(self.fates.len().max(number as usize + 1), Fate::Met(0));
            let fate = &mut self.fates[number as usize];
            if *fate == Fate::Winnable || self.packing.is_won(&state) {
                path.iter().for_each(|&(number, _)| self.fates[number as usize] = Fate::Winnable);
                return Ok(Some(
                    path.iter().filter_map(|(_, moves)| moves.last().copied()).collect(),
                ));
            } else if *fate == Fate::Lost || *fate == Fate::Met(self.searches) {
                moves.clear();
            } else {
                if *fate == Fate::Met(0) {
                    meter.claim(32)?;
                }
                *fate = Fate::Met(self.searches);
                met.push(number);
            }
            moves.reverse();
            path.push((number, moves));
            while path.pop_if(|(_, moves)| moves.is_empty()).is_some() {
                path.last_mut().map(|(_, moves)| moves.pop());
            }
            let Some((from, &action)) =
                path.last().and_then(|(from, moves)| Some((*from, moves.last()?)))
            else {
                met.iter().for_each(|&number| self.fates[number as usize] = Fate::Lost);
                return Ok(None);
            };
            state.copy_from_slice(self.states.state(from));
            self.packing.make(&mut state, action, &mut None);
        }
    }
}

/// A careless state: how it came about, and the one before it with the same core.
struct Record {
    origin: Option<(u32, Move)>,
    rival: Option<u32>,
}

/// The moves of a shortest loss.
fn careless(
    packing: &Packing<'_>,
    mut state: Vec<u64>,
    careful: &mut Careful<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let (mut states, mut cores) = (Numbering::new(state.len()), Numbering::new(packing.core));
    let (mut records, mut last_of_core): (Vec<Record>, Vec<Option<u32>>) = Default::default();
    let mut queue = BinaryHeap::from([Reverse((0, 0, None::<(u32, Move)>))]);
    while let Some(Reverse((steps, _, origin))) = queue.pop() {
        if let Some((from, action)) = origin {
            state.copy_from_slice(states.state(from));
            packing.make(&mut state, action, &mut None);
        }
        let core = cores.number(&state[..packing.core], meter)? as usize;
        last_of_core.resize(last_of_core.len().max(core + 1), None);
        let mut compared = 0;
        let is_poorer = |&rival: &u32| {
            compared += state.len();
            states.state(rival).iter().zip(&state).all(|(theirs, ours)| theirs & !ours == 0)
        };
        let is_outdone =
            std::iter::successors(last_of_core[core], |&it| records[it as usize].rival)
                .find(is_poorer)
                .is_some();
        meter.tick(compared + state.len())?;
        if is_outdone || packing.is_won(&state) {
            continue;
        }
        let number = states.number(&state, meter)?;
        records.push(Record { origin, rival: last_of_core[core].replace(number) });
        if origin.is_some_and(|(_, action)| packing.game.is_irreversible(action))
            && careful.way_to_win(state.clone(), meter)?.is_none()
        {
            let origins = std::iter::successors(origin, |&(from, _)| records[from as usize].origin);
            let mut moves: Vec<Move> = origins.map(|(_, action)| action).collect();
            moves.reverse();
            return Ok(Some(moves));
        }
        let (node, capacity) = (state[0] as Node, queue.capacity());
        for action in
            packing.game.links(node).filter_map(|index| packing.option(&state, node, index))
        {
            let mut next = state.clone();
            packing.make(&mut next, action, &mut None);
            if states.find(&next).is_none() {
                queue.push(Reverse((
                    steps + u32::from(packing.game.as_step(action).is_some()),
                    packing.prizes(&next) as u32,
                    Some((number, action)),
                )));
            }
        }
        meter.claim(size_of::<Record>() + 8 + 12 * (queue.capacity() - capacity))?;
    }
    Ok(None)
}

/// Plays the moves again, and lists what a reader needs to follow them.
fn write_down(packing: &Packing<'_>, moves: &[Move], is_careful: bool) -> Vec<Step> {
    let mut steps = Vec::new();
    let diary = &mut Some(&mut steps);
    let mut state = packing.start(diary);
    for action in [None].into_iter().chain(moves.iter().copied().map(Some)) {
        action.into_iter().for_each(|action| packing.make(&mut state, action, diary));
        if is_careful {
            packing.settle(&mut state, diary);
        }
    }
    let spent: HashSet<_> = moves
        .iter()
        .filter_map(|&action| packing.game.as_step(action))
        .filter(|step| step.action == Action::Open)
        .map(|step| step.at)
        .collect();
    let mut opened = HashSet::new();
    steps.retain(|step| match step.action {
        Action::Open => (is_careful || spent.contains(&step.at)) && opened.insert(step.at),
        Action::Take => packing.game.level.has_one_ways(),
        Action::Pass => true,
    });
    if is_careful {
        let used: HashSet<_> = packing
            .game
            .level
            .doors
            .iter()
            .filter(|door| opened.contains(&door.at.pos()))
            .flat_map(|door| door.keys())
            .collect();
        let matters = |token| {
            packing.game.is_prize(token)
                || packing.game.gift(token).is_some_and(|(key, _)| used.contains(&key))
        };
        let items = packing.game.level.items.iter().zip(0..);
        let wanted: HashSet<_> =
            items.filter(|&(_, token)| matters(token)).map(|(item, _)| item.at.pos()).collect();
        steps.retain(|step| step.action != Action::Take || wanted.contains(&step.at));
    }
    steps
}
