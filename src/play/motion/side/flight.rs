//! Floods all that a player can do from one stand, until they are in the next or dead.
//!
//! Along an arc time only goes on, so the pieces of all arcs are played side by side, half frame by half
//! frame, and merged as they meet. No set of visited states is needed there. A piece that begins an arc
//! or gets another label is looked up in one, and waits for the next round.

use std::collections::VecDeque;

use hashbrown::HashMap;

use crate::level::side::Player;
use crate::play::Pickup;
use crate::search::meter::{Exhausted, Meter};

use super::course::Course;
use super::frame::{Controls, Mover, Outcome, Outcomes, Phase, Piece};
use super::labels::{End, Label, Labels};
use super::physics::Physics;
use super::press::Button;
use super::retrace::{Next, Stepper, Trail, retrace};
use super::stands::Stand;
use super::things::Thing;

/// About what a label takes, with its lists.
const LABEL_BYTES: usize = 256;

/// Its labels, of which the first is the stand itself.
pub(crate) struct Flight {
    pub(super) labels: Vec<Label>,
}

/// The flights of one jump, each made when it is first asked for.
pub(crate) struct Flights {
    pub(super) physics: Physics,
    by_stand: Vec<Option<Flight>>,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    outcomes: Outcomes,
    seen: HashMap<(u32, Phase), u64>,
    /// The pieces of this half frame, and of the next.
    front: Vec<Piece>,
    next_front: Vec<Piece>,
}

/// A flight that is being flooded.
struct Flood<'f, 'a> {
    course: &'f mut Course<'a>,
    physics: &'f Physics,
    outcomes: &'f mut Outcomes,
    labels: Labels,
}

/// A state that flies on, or one that has come to an end other than a label.
#[derive(Clone, Copy)]
struct Arrival {
    next: Next,
    end: Option<End>,
}

impl Flight {
    /// The stands that it can end in, each after the label that leads there.
    pub(crate) fn landings(&self) -> impl Iterator<Item = (u32, Stand)> {
        self.labels.iter().zip(0..).flat_map(|(label, number)| {
            label.ends.iter().filter_map(move |&end| {
                if let End::Stand(it) = end { Some((number, it)) } else { None }
            })
        })
    }

    /// The items that it can touch, each with a label that does.
    pub(crate) fn items<'a>(
        &'a self,
        course: &'a Course<'_>,
    ) -> impl Iterator<Item = (Pickup, u32)> {
        self.labels.iter().zip(0..).flat_map(move |(label, number)| {
            let things = label.takes.iter().chain(&label.noted);
            things.flat_map(|&thing| course.things.items(thing)).map(move |&item| (item, number))
        })
    }
}

impl Flights {
    pub(crate) fn new(course: &Course<'_>, player: Player) -> Self {
        Self { physics: course.physics(player), by_stand: Vec::new(), scratch: Scratch::default() }
    }

    /// It must have been made.
    pub(crate) fn get(&self, stand: Stand) -> &Flight {
        self.by_stand[stand as usize].as_ref().expect("flights are made before they are read")
    }

    pub(crate) fn make(
        &mut self,
        course: &mut Course<'_>,
        stand: Stand,
        meter: &mut Meter<'_>,
    ) -> Result<&Flight, Exhausted> {
        if self.by_stand.len() <= stand as usize {
            self.by_stand.resize_with(course.stands.count(), || None);
        }
        if self.by_stand[stand as usize].is_none() {
            let Scratch { outcomes, seen, front, next_front } = &mut self.scratch;
            let mut flood =
                Flood { course, physics: &self.physics, outcomes, labels: Labels::new() };
            flood.run(stand, (seen, front, next_front), meter, |_| {}, |_| false)?;
            meter.claim(LABEL_BYTES / 2 * flood.labels.all.len())?;
            self.by_stand[stand as usize] = Some(Flight { labels: flood.labels.all });
        }
        Ok(self.get(stand))
    }

    /// The stands that flights lead to from these, whatever the doors, each with the one before it.
    /// They are in the order of a breadth-first search.
    pub(crate) fn explore(
        &mut self,
        course: &mut Course<'_>,
        from: &[Stand],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<(Stand, Option<usize>)>, Exhausted> {
        let mut reached: Vec<_> = from.iter().map(|&stand| (stand, None)).collect();
        let (mut seen, mut done) =
            (hashbrown::HashSet::<Stand>::from_iter(from.iter().copied()), 0);
        while let Some(&(stand, _)) = reached.get(done) {
            let stands = self.make(course, stand, meter)?.landings().map(|(_, next)| next);
            reached.extend(stands.filter(|&next| seen.insert(next)).map(|next| (next, Some(done))));
            done += 1;
        }
        Ok(reached)
    }

    /// A way from a stand to an end, by one of the labels that `is_meant`. It keeps near the column `towards`.
    pub(super) fn trail(
        &mut self,
        course: &mut Course<'_>,
        stand: Stand,
        is_meant: impl Fn(u32, Option<End>) -> bool,
        towards: i32,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Trail>, Exhausted> {
        let Scratch { outcomes, seen, front, next_front } = &mut self.scratch;
        let mut flood = Flood { course, physics: &self.physics, outcomes, labels: Labels::new() };
        let mut history = Vec::new();
        let is_end = |it: Arrival| is_meant(it.next.context, it.end);
        let end =
            flood.run(stand, (seen, front, next_front), meter, |it| history.push(it), is_end)?;
        Ok(end.map(|end| retrace(&mut flood, &history, end, towards)))
    }
}

type Tables<'t> = (&'t mut HashMap<(u32, Phase), u64>, &'t mut Vec<Piece>, &'t mut Vec<Piece>);

impl Flood<'_, '_> {
    /// Shows `note` each piece that it plays. It stops at the first arrival that `is_end`, and gives that.
    #[inline]
    fn run(
        &mut self,
        stand: Stand,
        (seen, front, next_front): Tables<'_>,
        meter: &mut Meter<'_>,
        mut note: impl FnMut(Next),
        is_end: impl Fn(Arrival) -> bool,
    ) -> Result<Option<Next>, Exhausted> {
        seen.clear();
        front.clear();
        next_front.clear();
        // By label, the pieces that wait; and the labels that have any.
        let mut waiting = vec![self.course.stands.pieces(stand).to_vec()];
        let (mut queue, mut found) = (VecDeque::from([0]), None);
        while let Some(label) = queue.pop_front() {
            let mut round = std::mem::take(&mut waiting[label as usize]);
            round.sort_unstable_by_key(|piece| std::cmp::Reverse(piece.phase.half));
            while let Some(half) = front.first().or(round.last()).map(|piece| piece.phase.half) {
                let flying = front.len();
                while let Some(piece) = round.pop_if(|piece| piece.phase.half == half) {
                    front.push(piece);
                }
                if front.len() > flying {
                    merge(front);
                }
                meter.tick(32 * front.len())?;
                for &piece in front.iter() {
                    meter.poll()?;
                    note(Next { context: label, piece });
                    self.play(Next { context: label, piece }, Controls::All, |arrival| {
                        let Next { context, mut piece } = arrival.next;
                        if found.is_none() && is_end(arrival) {
                            found = Some(arrival.next);
                        } else if arrival.end.is_some() {
                            // A stand has its own flight, and death is the layout's to follow.
                        } else if context == label && piece.phase.half == half + 1 {
                            insert(next_front, piece);
                        } else {
                            let known = seen.entry((context, piece.phase)).or_default();
                            (piece.bits, *known) = (piece.bits & !*known, *known | piece.bits);
                            if piece.bits != 0 {
                                waiting.resize(waiting.len().max(context as usize + 1), Vec::new());
                                if waiting[context as usize].is_empty() {
                                    queue.push_back(context);
                                }
                                waiting[context as usize].push(piece);
                            }
                        }
                    });
                    if found.is_some() {
                        return Ok(found);
                    }
                }
                front.clear();
                std::mem::swap(front, next_front);
                if 128 * seen.len() + 2 * LABEL_BYTES * self.labels.all.len() > meter.bytes_left {
                    return Err(Exhausted::Memory);
                }
            }
        }
        Ok(None)
    }

    /// Plays half a frame, links the labels, and shows what comes of it.
    #[inline]
    fn play(&mut self, from: Next, controls: Controls, mut visit: impl FnMut(Arrival)) {
        let Course { space, things, stands, .. } = &mut *self.course;
        let (labels, label) = (&mut self.labels, from.context);
        let knowledge = labels.known(things, label);
        Mover { space, things, physics: self.physics, knowledge, controls }
            .advance(from.piece, self.outcomes);
        for outcome in &self.outcomes.list {
            let mut reach = |labels: &mut Labels, context, piece, end: Option<End>| {
                if let Some(end) = end {
                    labels.link(context, end);
                }
                visit(Arrival { next: Next { context, piece }, end });
            };
            match *outcome {
                Outcome::Moves { to, ref touched, may_last } => {
                    let mut arrive = |labels: &mut Labels, context| {
                        if may_last || to.is_at_rest() && to.phase.half == 0 {
                            stands.sort((space, things), to, |stand, part| {
                                reach(labels, context, part, Some(End::Stand(stand)));
                            });
                        } else {
                            reach(labels, context, to, None);
                        }
                    };
                    if touched.is_empty() {
                        arrive(labels, label);
                    } else {
                        for next in
                            labels.touch(things, label, &self.outcomes.things[touched.clone()])
                        {
                            arrive(labels, next);
                        }
                    }
                }
                Outcome::Asks(thing, piece) => {
                    let Phase { y, word, .. } = piece.phase;
                    let outside =
                        piece.bits & !space.zone(y, word, |it| things.is_inside_alike(it, thing));
                    let [yes, no] = labels.ask(things, label, thing, outside == 0);
                    reach(labels, yes, piece, None);
                    if outside != 0 {
                        reach(labels, no, piece.with(outside), None);
                    }
                }
                Outcome::TakesPortal(thing) => {
                    let Thing::Portal(jump) = things.get(thing) else { continue };
                    let (context, piece) =
                        (labels.enter(things, label, thing), from.piece.arriving_at(jump.arrival));
                    reach(labels, context, piece, Some(End::Stand(stands.single(piece))));
                }
                Outcome::Dies(piece) => reach(labels, label, piece.dead(), Some(End::Death)),
            }
        }
    }
}

impl Stepper for Flood<'_, '_> {
    fn step(&mut self, from: Next, controls: Controls, out: &mut Vec<Next>) {
        self.play(from, controls, |arrival| out.push(arrival.next));
    }

    fn usable(&self, piece: Piece) -> Vec<Button> {
        self.course.usable(piece)
    }
}

/// Sorts pieces, and joins those of one phase.
#[inline]
fn merge(pieces: &mut Vec<Piece>) {
    pieces.sort_unstable_by_key(|piece| piece.phase);
    pieces.dedup_by(|next, kept| {
        let is_same = next.phase == kept.phase;
        if is_same {
            kept.bits |= next.bits;
        }
        is_same
    });
}

/// Keeps pieces sorted and joined. They come nearly in order, so the search is from the end.
#[inline]
fn insert(pieces: &mut Vec<Piece>, piece: Piece) {
    match pieces.iter().rposition(|it| it.phase <= piece.phase) {
        Some(index) if pieces[index].phase == piece.phase => pieces[index].bits |= piece.bits,
        Some(index) => pieces.insert(index + 1, piece),
        None => pieces.insert(0, piece),
    }
}
