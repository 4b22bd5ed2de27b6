//! What has happened so far in a flight.
//!
//! A flight does not know what the player holds. So where it meets a door, or a portal with a need, it forks
//! on the answer, and the rulebook later chooses the branch. States that have met the same things share a
//! *label*, whatever the order was in which they took plain pickups. The labels are nodes of the game, and
//! all the states of one have the same effect on what the player holds.

use hashbrown::HashMap;

use crate::level::side::Point;
use crate::play::Link;

use super::frame::Knowledge;
use super::space::ThingId;
use super::stands::Stand;
use super::things::{Thing, Things, Tracking};

/// Where a label leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    Label(u32),
    Stand(Stand),
    Death,
}

/// What must hold to come to a label, and what that does.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) link: Link,
    /// The door that must be open, or is opened.
    pub(super) door: Option<u32>,
    /// Whether it only chooses between a door's or a portal's branches.
    pub(super) is_fork: bool,
    /// The label that has its states. A fork has none of its own, nor need its branches.
    pub(super) states: u32,
    pub(super) takes: Vec<ThingId>,
    pub(super) checkpoint: Option<Point>,
    /// The pickups that do not matter, and that some state of it touches.
    pub(super) noted: Vec<ThingId>,
    pub(super) ends: Vec<End>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Past {
    /// The label of the last event whose order matters.
    since: u32,
    taken: Vec<ThingId>,
    /// The one pickup that a [rough](super::Detail::Rough) flight keeps.
    optional: Option<ThingId>,
    /// The pickups with a need that have been touched since the last key.
    tried: Vec<ThingId>,
    answers: Vec<(ThingId, bool)>,
    checkpoint: Option<Point>,
}

/// An event whose order matters, and the label before it.
#[derive(PartialEq, Eq, Hash)]
enum Event {
    Asked(u32, ThingId),
    Tried(u32, Past),
    Entered(u32, ThingId),
}

/// Those of one flight. It begins with the first.
pub(super) struct Labels {
    pub(super) all: Vec<Label>,
    pasts: Vec<Past>,
    by_past: HashMap<Past, u32>,
    /// The first of the labels that each has made. A question makes three: its fork, its yes and its no.
    by_event: HashMap<Event, u32>,
}

/// What the states of one label know.
pub(super) struct Known<'a> {
    things: &'a Things,
    past: &'a Past,
    noted: &'a [ThingId],
}

impl Knowledge for Known<'_> {
    fn answer(&self, thing: ThingId) -> Option<bool> {
        let thing = match self.things.get(thing) {
            Thing::Portal(jump) if !jump.has_need => return Some(true),
            Thing::Door(gate) => gate.alike,
            _ => thing,
        };
        self.past.answers.iter().find(|&&(it, _)| it == thing).map(|&(_, answer)| answer)
    }

    fn wants(&self, thing: ThingId) -> bool {
        match self.things.get(thing) {
            Thing::Pickup { tracking: Tracking::Noted, .. } => !self.noted.contains(&thing),
            Thing::Pickup { tracking: Tracking::Optional, .. } => self.past.optional.is_none(),
            _ => !self.past.taken.contains(&thing),
        }
    }
}

impl Past {
    /// Keys have changed hands. More keys shut no door, so only that one is open stays true.
    fn forget_answers(&mut self, things: &Things) {
        self.answers.retain(|&(it, is_open)| is_open && matches!(things.get(it), Thing::Door(_)));
    }

    fn with_answer(&self, thing: ThingId, answer: bool) -> Self {
        let mut past = self.clone();
        past.answers.push((thing, answer));
        past.answers.sort_unstable();
        past
    }
}

impl Labels {
    pub(super) fn new() -> Self {
        let (all, pasts, by_past, by_event) = Default::default();
        let mut labels = Self { all, pasts, by_past, by_event };
        labels.add(Link::Flight, Past::default());
        labels
    }

    #[inline]
    pub(super) fn known<'a>(&'a self, things: &'a Things, label: u32) -> Known<'a> {
        Known { things, past: &self.pasts[label as usize], noted: &self.all[label as usize].noted }
    }

    #[inline]
    pub(super) fn link(&mut self, from: u32, to: End) {
        let ends = &mut self.all[from as usize].ends;
        if to != End::Label(from) && !ends.iter().rev().any(|&end| end == to) {
            ends.push(to);
        }
    }

    /// The label for each answer about a door or a forced portal: yes, and then no. A player who is
    /// already in a door cannot find it shut.
    pub(super) fn ask(
        &mut self,
        things: &Things,
        from: u32,
        thing: ThingId,
        is_inside: bool,
    ) -> [u32; 2] {
        let fork = match self.by_event.get(&Event::Asked(from, thing)) {
            Some(&fork) => fork,
            None => self.add_fork(things, from, thing),
        };
        let [yes, no] = [fork + 1, fork + 2];
        let chooser = if self.all[fork as usize].is_fork { fork } else { from };
        self.link(from, End::Label(chooser));
        self.link(chooser, End::Label(yes));
        if !is_inside {
            self.link(chooser, End::Label(no));
        }
        [yes, no].map(|branch| self.all[branch as usize].states)
    }

    fn add_fork(&mut self, things: &Things, from: u32, thing: ThingId) -> u32 {
        let mut past = self.pasts[from as usize].clone();
        let fork = self.add_event(Link::Flight, past.clone());
        self.by_event.insert(Event::Asked(from, thing), fork);
        let (gate, if_yes, if_no) = match things.get(thing) {
            // A harmless door may be left shut, as it may from above.
            Thing::Door(gate) if gate.is_harmless => (Some(gate), Link::Flight, Link::Flight),
            Thing::Door(gate) => (Some(gate), Link::Flight, Link::IfLocked(gate.door)),
            Thing::Portal(jump) => (None, Link::IfWorks(jump.portal), Link::IfIdle(jump.portal)),
            _ => unreachable!("only doors and portals are asked about"),
        };
        let question = gate.map_or(thing, |gate| gate.alike);
        let shut = past.with_answer(question, false);
        if gate.is_some_and(|gate| !gate.keeps_its_keys) {
            // Paying for it may put a portal out of work.
            past.answers.retain(|&(it, _)| matches!(things.get(it), Thing::Door(_)));
        }
        let open = past.with_answer(question, true);
        let [yes, no] = [self.add_event(if_yes, open.clone()), self.add_event(if_no, shut.clone())];
        self.all[yes as usize].door = gate.map(|gate| gate.door);
        // Where nothing is paid, the order of the questions does not matter.
        if gate.is_none_or(|gate| gate.keeps_its_keys) {
            self.all[yes as usize].states = self.plain(yes, open);
            self.all[no as usize].states = self.plain(no, shut);
        }
        self.all[fork as usize].is_fork = gate.is_none_or(|gate| !gate.is_harmless);
        self.all[fork as usize].states = self.all[yes as usize].states;
        fork
    }

    /// The label of a player whom this portal takes.
    pub(super) fn enter(&mut self, things: &Things, from: u32, thing: ThingId) -> u32 {
        let Thing::Portal(jump) = things.get(thing) else { return from };
        if !jump.has_need && !jump.is_link {
            return from;
        } else if let Some(&label) = self.by_event.get(&Event::Entered(from, thing)) {
            return label;
        }
        let link = if jump.has_need { Link::IfWorks(jump.portal) } else { Link::Flight };
        let checkpoint = jump.is_link.then_some(jump.arrival);
        let label = self.add_event(link, Past { checkpoint, ..Past::default() });
        self.by_event.insert(Event::Entered(from, thing), label);
        self.link(from, End::Label(label));
        label
    }

    /// The labels that follow a frame in which these things were touched, in this order.
    pub(super) fn touch(&mut self, things: &Things, from: u32, touched: &[ThingId]) -> Vec<u32> {
        let mut past = self.pasts[from as usize].clone();
        let (mut optional, mut with_needs, mut has_new_key) = (Vec::new(), Vec::new(), false);
        for &thing in touched {
            match *things.get(thing) {
                Thing::Checkpoint(point) => past.checkpoint = Some(point),
                Thing::Pickup { tracking, gives_key, .. } => {
                    let list = match tracking {
                        Tracking::Noted => &mut self.all[from as usize].noted,
                        Tracking::Optional => &mut optional,
                        Tracking::Exact => &mut past.taken,
                        Tracking::InOrder => &mut with_needs,
                    };
                    if let Err(index) = list.binary_search(&thing) {
                        list.insert(index, thing);
                    }
                    has_new_key |=
                        gives_key && tracking >= Tracking::Exact && !past.tried.contains(&thing);
                }
                _ => {}
            }
        }
        // An answer holds for the keys of its time, so a key that comes after it is in order too.
        let is_in_order = has_new_key && !past.answers.is_empty()
            || with_needs.iter().any(|it| has_new_key || !past.tried.contains(it));
        if has_new_key {
            past.tried.clear();
            past.forget_answers(things);
        }
        let label = if is_in_order {
            self.try_pickups(from, past, with_needs)
        } else {
            self.plain(from, past)
        };
        let mut labels = vec![label];
        for thing in optional {
            let past = Past { optional: Some(thing), ..self.pasts[label as usize].clone() };
            labels.push(self.plain(label, past));
        }
        labels
    }

    fn try_pickups(&mut self, from: u32, mut past: Past, with_needs: Vec<ThingId>) -> u32 {
        past.tried.extend(&with_needs);
        let event = Event::Tried(from, past.clone());
        if let Some(&label) = self.by_event.get(&event) {
            return label;
        }
        let label = self.add_event(Link::Flight, past);
        self.all[label as usize].takes.extend(with_needs);
        self.by_event.insert(event, label);
        self.link(from, End::Label(label));
        label
    }

    fn plain(&mut self, from: u32, past: Past) -> u32 {
        let label = match self.by_past.get(&past) {
            Some(&label) => label,
            None => self.add(Link::Flight, past),
        };
        self.link(from, End::Label(label));
        label
    }

    fn add_event(&mut self, link: Link, past: Past) -> u32 {
        self.add(link, Past { since: self.all.len() as u32, ..past })
    }

    fn add(&mut self, link: Link, past: Past) -> u32 {
        let number = self.all.len() as u32;
        self.all.push(Label {
            link,
            door: None,
            is_fork: false,
            states: number,
            takes: past.taken.iter().copied().chain(past.optional).collect(),
            checkpoint: past.checkpoint,
            noted: Vec::new(),
            ends: Vec::new(),
        });
        self.by_past.insert(past.clone(), number);
        self.pasts.push(past);
        number
    }
}
