//! The careless player, who makes any move, and whose states each stand for many plays.
//!
//! A state has an exact place and core, and bounds on the loot. Its plays have at least the *poor* loot,
//! which lay on the way, and at most the *rich*, which could have been fetched. A move is allowed if the
//! rich loot allows it, and then the plays that made it are known to have had what it took: a [`Fact`].
//! The careful player is asked about the poor loot with those facts. More is never worse, so if they win
//! with that, they win after each of the plays.
//!
//! A state is dropped if an earlier one at the same place and core stands for all its plays. Where many
//! differ, one with the widest bounds replaces them. Either only adds plays, so no real loss is missed,
//! and none is met after more steps than it takes. In an exact layout all keys are in the core and nothing
//! is replaced, so each state is that of a real play.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use hashbrown::HashMap;

use crate::level::KeyId;
use crate::play::mechanics::doors::{self, Access};
use crate::play::{Action, Holdings, Link, Mechanic, Move, State};
use crate::search::meter::{Exhausted, Meter};
use crate::search::state_sets::{Numbering, has_bit, set_bit};

use super::bounds::{Bounds, MOST_RIVALS, Strolls, combine, implies, is_within};
use super::careful::Careful;
use super::layout::Layout;
use super::player::{Fact, Player};
use super::zone::{Deed, Zone};

const MOST_REPEATS: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scrutiny {
    Full,
    /// Only for what is plain to see, and making each push just a few times, so that single crates get
    /// far. Finding nothing proves nothing.
    Glance,
}

/// What may be a loss.
pub(super) struct Lead {
    pub(super) deeds: Vec<Deed>,
    /// The poor loot.
    pub(super) loot: Vec<u64>,
    /// No loss takes fewer irreversible steps.
    pub(super) steps: u32,
}

struct Record {
    /// The number of its place and core.
    spot: u32,
    bounds: Bounds,
    steps: u32,
    origin: Option<(u32, Deed)>,
    is_outdone: bool,
}

struct Careless<'a> {
    layout: &'a Layout<'a>,
    zone: Zone<'a>,
    spots: Numbering,
    /// By spot, its records that are not outdone.
    rivals: Vec<Vec<u32>>,
    records: Vec<Record>,
    /// At a glance, how often each push has been made.
    pushes: Option<HashMap<Deed, u8>>,
    /// By steps, and then the poorest first.
    queue: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

pub(super) fn first_loss<'a>(
    layout: &'a Layout<'a>,
    careful: &mut Careful<'a>,
    scrutiny: Scrutiny,
    meter: &mut Meter<'_>,
) -> Result<Option<Lead>, Exhausted> {
    let (rivals, records, queue) = Default::default();
    let mut search = Careless {
        layout,
        zone: Zone::new(layout),
        spots: Numbering::new(layout.core),
        rivals,
        records,
        queue,
        pushes: (scrutiny == Scrutiny::Glance).then(HashMap::new),
    };
    let start = Player::start(layout, &mut None);
    let (loot, none) = (start.loot().to_vec(), vec![0; start.loot().len()]);
    search.add(
        &start.words[..layout.core],
        Bounds { poor: loot.clone(), rich: loot, paid_for: none, facts: Vec::new() },
        0,
        None,
        meter,
    )?;
    let mut strolls =
        Strolls { at: vec![Vec::new(); layout.game.graph.nodes()], loots: Vec::new() };
    while let Some(Reverse((steps, _, number))) = search.queue.pop() {
        let record = &search.records[number as usize];
        let poor = search.player(record, &record.bounds.poor);
        if record.is_outdone || poor.is_won() {
            continue;
        }
        let is_lost = match scrutiny {
            Scrutiny::Full => !careful.can_win(poor.knowing(&record.bounds.facts), meter)?,
            Scrutiny::Glance => careful.is_plainly_lost(&poor.knowing(&record.bounds.facts)),
        };
        if is_lost {
            let origins = std::iter::successors(record.origin, |&(from, _)| {
                search.records[from as usize].origin
            });
            let mut deeds: Vec<Deed> = origins.map(|(_, deed)| deed).collect();
            deeds.reverse();
            return Ok(Some(Lead { deeds, loot: record.bounds.poor.clone(), steps }));
        }
        search.go_on_from(number, &mut strolls, meter)?;
    }
    Ok(None)
}

impl<'a> Careless<'a> {
    fn player(&self, record: &Record, loot: &[u64]) -> Player<'a> {
        Player::of(self.layout, &[self.spots.state(record.spot), loot].concat())
    }

    /// Adds the states that one move leads to, after any walk.
    fn go_on_from(
        &mut self,
        number: u32,
        strolls: &mut Strolls,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (layout, game) = (self.layout, self.layout.game);
        let record = &self.records[number as usize];
        let (mut rich, poor) =
            (self.player(record, &record.bounds.rich), self.player(record, &record.bounds.poor));
        strolls.loots = vec![record.bounds.poor.clone()];
        self.zone.walk(&mut rich, &[], &mut None, meter)?;
        let (home, mut met) = (rich.node(), vec![rich.node()]);
        let mut queue = VecDeque::from_iter(strolls.arrive(home, 0, true).map(|loot| (home, loot)));
        let (mut deeds, bit_of) = (Vec::new(), |bit: u32| bit as usize - 64 * layout.core);
        while let Some((node, loot)) = queue.pop_front() {
            meter
                .tick(16 * strolls.at[node as usize].len() * layout.words + layout.effort(node))?;
            if !strolls.at[node as usize].contains(&loot) {
                continue;
            }
            deeds.extend(game.flips(node).map(|it| ((node, it), loot)));
            for (&way @ (next, _), link) in game.graph.links.of(node).iter().zip(0..) {
                let is_shut = |door: u32| {
                    layout.is_harmless(door)
                        && !has_bit(&strolls.loots[loot], bit_of(layout.door_bits[door as usize]))
                        && game.access(door, &poor, node) != Access::Open
                };
                if !layout.is_two_way(node, way)
                    || !self.zone.contains(next)
                    || game.graph.door(next).is_some_and(is_shut)
                {
                    let options = game
                        .option(&rich, node, link)
                        .into_iter()
                        .flat_map(|it| game.variants(&rich, it));
                    deeds.extend(options.map(|it| ((node, it), loot)));
                    continue;
                }
                let mut after = loot;
                for bit in game
                    .pickups_in(next)
                    .filter(|&it| poor.lacks(it))
                    .map(|it| bit_of(layout.pickup_bits[it as usize]))
                {
                    if after == loot && !has_bit(&strolls.loots[loot], bit) {
                        after = strolls.loots.len();
                        strolls.loots.push(strolls.loots[loot].clone());
                    }
                    set_bit(&mut strolls.loots[after], bit);
                }
                if after != loot
                    && game.pickups_in(next).any(|it| game.is_prize(it))
                    && self.player(record, &strolls.loots[after]).is_won()
                {
                    continue;
                }
                met.push(next);
                match strolls.arrive(next, after, layout.is_exact) {
                    Some(same) if same == loot => queue.push_front((next, same)),
                    other => queue.extend(other.map(|it| (next, it))),
                }
            }
        }
        deeds.retain(|((node, _), loot)| strolls.at[*node as usize].contains(loot));
        met.into_iter().for_each(|node| strolls.at[node as usize].clear());
        deeds.into_iter().try_for_each(|(deed, loot)| {
            self.make(number, &rich, deed, &strolls.loots[loot], meter)
        })
    }

    fn make(
        &mut self,
        from: u32,
        before: &Player<'a>,
        deed @ (node, action): Deed,
        poor: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let (layout, game, record) = (self.layout, self.layout.game, &self.records[from as usize]);
        let Bounds { paid_for, facts, .. } = &record.bounds;
        let mut bounds = Bounds {
            poor: poor.to_vec(),
            rich: before.loot().to_vec(),
            paid_for: paid_for.clone(),
            facts: facts.clone(),
        };
        let (mut rich, mut log, mut steps) = (before.clone(), Vec::new(), record.steps);
        let stepped_on = rich.make_watched(deed, &mut Some(&mut log));
        steps +=
            log.iter().filter(|step| !matches!(step.action, Action::Open | Action::Take)).count()
                as u32;
        if let Some(pushes) =
            self.pushes.as_mut().filter(|_| log.iter().any(|it| it.action == Action::Push))
        {
            let times = pushes.entry(deed).or_default();
            *times = times.saturating_add(1);
            if *times > MOST_REPEATS {
                return Ok(());
            }
        }
        let mut needs: Vec<(KeyId, u64)> = Vec::new();
        match action {
            Move::Open(door, way) => {
                steps += u32::from(
                    !game.is_lock_and_key() || doors::spends(&game.level.doors[door as usize]),
                );
                needs.extend(game.prices(door, way).map(|price| (price.key, price.needed)));
            }
            Move::Go(link) => {
                let (next, kind) = game.graph.links.of(node)[link as usize];
                let portal = if let Link::Portal(it) | Link::OneWayPortal(it) = kind {
                    game.level.portals[it as usize].need
                } else {
                    None
                };
                let door = game.graph.door(next).map(|it| (it, &game.level.doors[it as usize]));
                let live = door
                    .filter(|_| game.terrain.has(next, Mechanic::ControlledDoors))
                    .and_then(|it| it.1.need);
                needs.extend(
                    portal
                        .into_iter()
                        .chain(live)
                        .flat_map(|it| game.level.condition(it).essentials()),
                );
                if let Some((number, door)) =
                    door.filter(|it| layout.is_harmless(it.0) && !it.1.is_live)
                {
                    let bit = layout.door_bits[number as usize] as usize - 64 * layout.core;
                    if doors::spends(door) && !has_bit(&bounds.paid_for, bit) {
                        set_bit(&mut bounds.paid_for, bit);
                        steps += 1;
                    }
                    needs.extend(
                        game.prices(number, 0)
                            .filter(|_| door.switches.is_empty())
                            .map(|price| (price.key, price.needed)),
                    );
                    set_bit(&mut bounds.poor, bit);
                }
                // An exit with a need is floor to the poorer plays.
                let sure = stepped_on.into_iter().filter(|&it| {
                    !rich.lacks(it)
                        && game.level.items.get(it as usize).is_none_or(|item| item.need.is_none())
                });
                let bits = sure
                    .map(|it| layout.pickup_bits[it as usize])
                    .filter(|&bit| layout.is_loot(bit));
                bits.for_each(|bit| set_bit(&mut bounds.poor, bit as usize - 64 * layout.core));
            }
            Move::Flip(_) => {}
        }
        for (key, needed) in needs.into_iter().filter(|it| !game.is_live(it.0)) {
            self.learn(&mut bounds, key, before.paid(key) + needed);
        }
        if !matches!(action, Move::Go(_)) {
            // The player can walk back, so the order in which they do these leaves no trace.
            rich.stand_in(before.node());
        }
        if layout.is_exact {
            let gained: Vec<u64> =
                rich.loot().iter().zip(before.loot()).map(|(now, then)| now & !then).collect();
            combine(&mut bounds.poor, &gained, |a, b| a | b);
        }
        bounds.rich = rich.loot().to_vec();
        meter.tick(64 * layout.words)?;
        self.add(&rich.words[..layout.core], bounds, steps, Some((from, deed)), meter)
    }

    fn amount(&self, key: KeyId, loot: &[u64]) -> u64 {
        self.layout.game.level.held[key as usize]
            + self.layout.gifts(loot).filter(|it| it.1 == key).map(|it| it.2).sum::<u64>()
    }

    /// Notes that the plays have had this many of a key.
    fn learn(&self, bounds: &mut Bounds, key: KeyId, least: u64) {
        let mut among = vec![0; bounds.rich.len()];
        self.layout
            .gifts(&bounds.rich)
            .filter(|it| it.1 == key)
            .for_each(|it| set_bit(&mut among, it.0));
        if self.amount(key, &among) <= least {
            combine(&mut bounds.poor, &among, |a, b| a | b);
        } else if self.amount(key, &bounds.poor) < least {
            // Keys of one zone can stand in for each other, so there only the last count matters.
            let is_at_hand = |bit: usize| {
                has_bit(&bounds.poor, bit)
                    || self.layout.node_of(bit).is_some_and(|node| self.zone.contains(node))
            };
            let is_superseded = |it: &Rc<Fact>| {
                it.key == key
                    && it.least <= least
                    && (it.among == among
                        || self.layout.gifts(&it.among).all(|it| is_at_hand(it.0)))
            };
            let fact = Rc::new(Fact { key, least, among: among.clone() });
            let mut facts: Vec<_> =
                bounds.facts.iter().filter(|it| !is_superseded(it)).cloned().collect();
            facts.extend((!facts.iter().any(|it| implies(it, &fact))).then_some(fact));
            bounds.facts = facts;
        }
    }

    /// Whether every play that `narrow` stands for, `wide` does too, and in no more steps.
    fn covers(&self, (wide, wide_steps): (&Bounds, u32), (narrow, steps): (&Bounds, u32)) -> bool {
        let unpaid = || {
            narrow
                .paid_for
                .iter()
                .zip(&wide.paid_for)
                .map(|(a, b)| (a & !b).count_ones())
                .sum::<u32>()
        };
        let is_known = |fact: &Rc<Fact>| {
            narrow.facts.iter().any(|it| implies(it, fact)) || {
                let mut taken = fact.among.clone();
                combine(&mut taken, &narrow.poor, |a, b| a & b);
                self.amount(fact.key, &taken) >= fact.least
            }
        };
        is_within(&wide.poor, &narrow.poor)
            && is_within(&narrow.rich, &wide.rich)
            && wide_steps + unpaid() <= steps
            && wide.facts.iter().all(is_known)
    }

    fn add(
        &mut self,
        spot: &[u64],
        mut bounds: Bounds,
        steps: u32,
        origin: Option<(u32, Deed)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Exhausted> {
        let spot = self.spots.number(spot, meter)?;
        self.rivals.resize(self.rivals.len().max(spot as usize + 1), Vec::new());
        let mut rivals = std::mem::take(&mut self.rivals[spot as usize]);
        let of =
            |records: &'_ [Record], rival: u32| (records[rival as usize].steps, rival as usize);
        meter.tick(8 * rivals.len() * self.layout.words)?;
        if !rivals
            .iter()
            .map(|&it| of(&self.records, it))
            .any(|(known, it)| self.covers((&self.records[it].bounds, known), (&bounds, steps)))
        {
            rivals.retain(|&rival| {
                let (known, it) = of(&self.records, rival);
                self.records[it].is_outdone =
                    self.covers((&bounds, steps), (&self.records[it].bounds, known));
                !self.records[it].is_outdone
            });
            if rivals.len() >= MOST_RIVALS && !self.layout.is_exact {
                rivals
                    .drain(..)
                    .for_each(|rival| bounds.widen(&self.records[rival as usize].bounds));
            }
            let (number, riches) =
                (self.records.len() as u32, bounds.poor.iter().map(|it| it.count_ones()).sum());
            meter.claim(
                size_of::<Record>() + 64 + 16 * bounds.poor.len() + 8 * bounds.facts.len(),
            )?;
            self.records.push(Record { spot, bounds, steps, origin, is_outdone: false });
            self.queue.push(Reverse((steps, riches, number)));
            rivals.push(number);
        }
        self.rivals[spot as usize] = rivals;
        Ok(())
    }
}
