//! The rules of one frame, played for a row of 64 places at once.
//!
//! In its first half the player presses a button, and runs:
//!
//! 1. The doors that they touch open if they can, and a forced portal that they touch takes them.
//! 2. If they were at rest on something that is gone, they start to fall.
//! 3. They may jump, cut a jump, drop, or take a portal.
//! 4. They may go one column to the side, if there is room. At rest they follow the ground for up to two
//!    rows up or down, and fall if there is none.
//!
//! In its second half they climb or fly, one row at a time. In each row, the first among them:
//!
//! 1. Doors open, a hazard kills, and things are touched.
//! 2. A forced portal stops them. Unless they are rising, so does a spring, or whatever holds them.
//! 3. If the next row is solid they stop, and start to fall afresh.
//!
//! What was touched is taken at the end, by a player who is still alive.

use std::ops::Range;

use crate::level::side::Point;

use super::physics::{Arc, Physics};
use super::press::{Button, Press};
use super::space::{Mark, Space, ThingId};
use super::things::{Thing, Things};

/// All of a state but the player's column within a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Phase {
    /// The half frames since the arc began.
    pub(super) half: u32,
    pub(super) arc: Arc,
    air_jumps: u8,
    /// The side of the last wall that was jumped off, or 0.
    last_wall: i8,
    /// Whether they have touched a forced portal ever since they were put here, so that none takes them.
    pub(super) has_arrived: bool,
    /// The climb of this half, where it was chosen before a question was asked.
    climb: Option<i8>,
    pub(super) y: i32,
    pub(super) word: u32,
}

/// States that differ only in the player's column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    pub(crate) phase: Phase,
    pub(crate) bits: u64,
}

/// The presses to play.
#[derive(Clone, Copy)]
pub(crate) enum Controls {
    All,
    Only(Press),
}

/// What is known of the things that the player meets.
pub(super) trait Knowledge {
    /// Whether a door is open or a portal works, unless that must be asked.
    fn answer(&self, thing: ThingId) -> Option<bool>;

    /// Whether a touch of this pickup or checkpoint is to be reported.
    fn wants(&self, thing: ThingId) -> bool;
}

pub(super) enum Outcome {
    /// `touched` is a range of the outcomes' things. With `may_last`, the player can be kept in such
    /// states for ever.
    Moves {
        to: Piece,
        touched: Range<usize>,
        may_last: bool,
    },
    /// These states of the piece must be played again, once the question is answered.
    Asks(ThingId, Piece),
    /// If its need holds.
    TakesPortal(ThingId),
    Dies(Piece),
}

#[derive(Default)]
pub(super) struct Outcomes {
    pub(super) list: Vec<Outcome>,
    pub(super) things: Vec<ThingId>,
    /// During a move: each thing that is touched in each row, and from which columns.
    touches: Vec<(ThingId, u64)>,
    /// And the columns that have touched a forced portal in every row since they arrived.
    arrivals: u64,
}

/// A row of places, with its doors as they are.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub(super) free: u64,
    /// Where a fall ends, and of those where the player cannot drop on.
    held: u64,
    firm: u64,
    /// Where they may hang.
    pub(super) grip: u64,
}

impl Footing {
    pub(super) fn restful(self) -> u64 {
        self.free & (self.held | self.grip)
    }
}

impl Piece {
    pub(super) fn resting(y: i32, word: u32, bits: u64) -> Self {
        let phase = Phase {
            half: 0,
            arc: Arc::Rest,
            air_jumps: 0,
            last_wall: 0,
            has_arrived: false,
            climb: None,
            y,
            word,
        };
        Self { phase, bits }
    }

    pub(super) fn resting_at(Point { x, y }: Point) -> Self {
        Self::resting(y, x as u32 / 64, 1 << (x % 64))
    }

    /// A player who starts here, or whom death returns here.
    pub(super) fn put_at(point: Point) -> Self {
        let mut piece = Self::resting_at(point);
        piece.phase.has_arrived = true;
        piece
    }

    /// A player whom a portal has taken here, with half a frame to go. It gives no jump back.
    pub(super) fn arriving_at(self, point: Point) -> Self {
        let mut piece = Self::put_at(point).on(Arc::Fall, 1);
        (piece.phase.air_jumps, piece.phase.last_wall) =
            (self.phase.air_jumps, self.phase.last_wall);
        piece
    }

    /// The leftmost of its places.
    pub(crate) fn point(self) -> Point {
        Point { x: (64 * self.phase.word + self.bits.trailing_zeros()) as i32, y: self.phase.y }
    }

    pub(super) fn is_at_rest(self) -> bool {
        self.phase.arc == Arc::Rest
    }

    pub(crate) fn with(self, bits: u64) -> Self {
        Self { bits, ..self }
    }

    pub(super) fn on(self, arc: Arc, half: u32) -> Self {
        Self { phase: Phase { arc, half, climb: None, ..self.phase }, ..self }
    }

    /// The same places at the end of a fatal frame, as states that no living player has.
    pub(super) fn dead(self) -> Self {
        self.on(Arc::Pause, 0)
    }

    fn in_row(self, y: i32) -> Self {
        Self { phase: Phase { y, ..self.phase }, ..self }
    }

    fn landed(self) -> Self {
        Self { phase: Phase { air_jumps: 0, last_wall: 0, ..self.phase }, ..self }.on(Arc::Rest, 0)
    }

    /// Where running may take it, in the word before, its own and the next. No place at either end of a row is free.
    #[inline]
    pub(super) fn spread(self, controls: Controls) -> [Self; 3] {
        let going = |run| if controls.runs(run) { self.bits } else { 0 };
        let (left, still, right, word) = (going(-1), going(0), going(1), self.phase.word);
        let in_word = |word, bits| Self { phase: Phase { word, ..self.phase }, bits };
        [
            in_word(word.wrapping_sub(1), left << 63),
            in_word(word, left >> 1 | still | right << 1),
            in_word(word + 1, right >> 63),
        ]
    }
}

impl Controls {
    #[inline]
    fn runs(self, run: i8) -> bool {
        !matches!(self, Self::Only(press) if press.run != run)
    }

    #[inline]
    fn climbs(self, climb: i8) -> bool {
        !matches!(self, Self::Only(press) if press.climb != climb)
    }

    #[inline]
    pub(super) fn presses(self, button: Option<Button>) -> bool {
        !matches!(self, Self::Only(press) if press.button != button)
    }
}

/// In the air, this climb takes hold of the first ladder or lift.
pub(super) const GRAB: i8 = -2;
/// The rows in which a step looks for ground, in order.
const SLOPES: [i32; 5] = [0, -1, -2, 1, 2];

/// Plays half frames.
pub(super) struct Mover<'a, K> {
    pub(super) space: &'a Space,
    pub(super) things: &'a Things,
    pub(super) physics: &'a Physics,
    pub(super) knowledge: K,
    pub(super) controls: Controls,
}

impl Space {
    #[inline]
    pub(super) fn footing(&self, y: i32, word: u32, is_shut: impl Fn(ThingId) -> bool) -> Footing {
        let row = self.row(y, word);
        let (mut solid, mut firm) = (row.solid, row.held);
        let (mut loose, mut ladder, mut on_ladder, mut on_lift) = (0, 0, 0, 0);
        if row.marked != 0 {
            for span in self.spans(y, word) {
                match span.mark {
                    Mark::Inside(door) if is_shut(door) => solid |= span.bits,
                    Mark::OnTop(door) if is_shut(door) => firm |= span.bits,
                    Mark::OnDropPlatform => loose |= span.bits,
                    Mark::Ladder => ladder |= span.bits,
                    Mark::OnLadder => on_ladder |= span.bits,
                    Mark::OnLift => on_lift |= span.bits,
                    _ => {}
                }
            }
        }
        let held = firm | loose | on_ladder & !ladder;
        Footing { free: !solid, held, firm, grip: ladder | on_ladder | on_lift }
    }

    /// The row in which a player at rest in row `y` is at rest after a step to each of these places,
    /// and the places where they are in none.
    #[inline]
    pub(super) fn follow_ground(
        &self,
        mut to: Piece,
        is_shut: impl Fn(ThingId) -> bool,
        mut visit: impl FnMut(Piece),
    ) -> u64 {
        for y in SLOPES.map(|rows| to.phase.y + rows) {
            if to.bits == 0 {
                break;
            }
            let resting = to.bits & self.footing(y, to.phase.word, &is_shut).restful();
            if resting != 0 {
                visit(to.in_row(y).with(resting));
                to.bits &= !resting;
            }
        }
        to.bits
    }
}

impl<K: Knowledge> Mover<'_, K> {
    #[inline]
    pub(super) fn advance(&self, piece: Piece, out: &mut Outcomes) {
        out.list.clear();
        out.things.clear();
        if piece.phase.half.is_multiple_of(2) {
            self.first_half(piece, out);
        } else {
            self.second_half(piece, out);
        }
    }

    #[inline]
    fn is_shut(&self, door: ThingId) -> bool {
        self.knowledge.answer(door) == Some(false)
    }

    #[inline]
    fn footing(&self, y: i32, word: u32) -> Footing {
        self.space.footing(y, word, |door| self.is_shut(door))
    }

    fn first_half(&self, mut piece: Piece, out: &mut Outcomes) {
        let Phase { y, word, .. } = piece.phase;
        if self.space.row(y, word).marked & piece.bits != 0 {
            piece.bits = self.meet_doors_and_portals(piece, out);
        }
        if piece.phase.has_arrived {
            let mut clear = piece.with(piece.bits & !self.on_forced_portals(y, word));
            (piece.bits, clear.phase.has_arrived) = (piece.bits & !clear.bits, false);
            self.press(clear, out);
        }
        self.press(piece, out);
    }

    fn on_forced_portals(&self, y: i32, word: u32) -> u64 {
        self.space.zone(y, word, |mark| matches!(mark, Mark::Forced(_)))
    }

    #[inline]
    fn press(&self, mut piece: Piece, out: &mut Outcomes) {
        let Phase { y, word, .. } = piece.phase;
        if !piece.is_at_rest() {
            return self.press_in_the_air(piece, out);
        }
        let footing = self.footing(y, word);
        self.press_in_the_air(piece.with(piece.bits & !footing.restful()).on(Arc::Fall, 0), out);
        piece.bits &= footing.restful();
        if self.controls.presses(None) {
            self.walk(piece, out);
        }
        if self.controls.presses(Some(Button::Jump)) {
            self.run(piece.on(Arc::Jump, 1), out);
        }
        if self.controls.presses(Some(Button::Drop)) && piece.bits & !footing.firm != 0 {
            let loose = piece.bits & !footing.firm & self.footing(y + 1, word).free;
            self.run(piece.with(loose).in_row(y + 1).on(Arc::Fall, 1), out);
        }
    }

    /// Gives the columns in which the frame goes on.
    fn meet_doors_and_portals(&self, piece: Piece, out: &mut Outcomes) -> u64 {
        let mut bits = piece.bits;
        for span in self.space.spans(piece.phase.y, piece.phase.word) {
            if span.bits & bits == 0 {
                continue;
            }
            let outcome = match span.mark {
                Mark::Forced(_) if piece.phase.has_arrived => continue,
                Mark::Near(thing) | Mark::Forced(thing)
                    if self.knowledge.answer(thing).is_none() =>
                {
                    Outcome::Asks(thing, piece.with(span.bits & bits))
                }
                Mark::Forced(thing) if self.knowledge.answer(thing) == Some(true) => {
                    Outcome::TakesPortal(thing)
                }
                Mark::Usable(thing) => {
                    if let Thing::Portal(jump) = self.things.get(thing)
                        && self.controls.presses(Some(Button::Enter(jump.to)))
                    {
                        out.list.push(Outcome::TakesPortal(thing));
                    }
                    continue;
                }
                _ => continue,
            };
            out.list.push(outcome);
            bits &= !span.bits;
        }
        bits
    }

    #[inline]
    fn press_in_the_air(&self, piece: Piece, out: &mut Outcomes) {
        let (player, Phase { arc, half, .. }) = (&self.physics.player, piece.phase);
        if piece.bits == 0 {
            return;
        }
        if self.controls.presses(None) {
            self.run(piece.on(arc, half + 1), out);
        }
        if self.controls.presses(Some(Button::Jump)) {
            let mut jumping = piece.on(Arc::Jump, 1);
            jumping.phase.air_jumps += u8::from(arc != Arc::Grace);
            if jumping.phase.air_jumps <= player.air_jumps {
                self.run(jumping, out);
            }
        }
        if player.can_cut
            && arc == Arc::Jump
            && self.physics.motion(arc, half / 2).is_rising
            && self.controls.presses(Some(Button::Cut))
        {
            self.run(piece.on(Arc::Fall, 1), out);
        }
        if player.wall_jump {
            for side in [-1, 1] {
                if piece.phase.last_wall != side
                    && self.controls.presses(Some(Button::WallJump(side)))
                {
                    let mut jumping = piece.with(self.beside_a_wall(piece, side)).on(Arc::Jump, 1);
                    jumping.phase.last_wall = side;
                    self.run(jumping, out);
                }
            }
        }
    }

    fn beside_a_wall(&self, piece: Piece, side: i8) -> u64 {
        let Phase { y, word, .. } = piece.phase;
        let walls = |word| {
            !self.footing(y, word).free & !self.space.zone(y, word, |mark| mark == Mark::Rim)
        };
        let mut beside = if side < 0 { walls(word) << 1 } else { walls(word) >> 1 };
        if side < 0 && piece.bits & 1 != 0 {
            beside |= walls(word - 1) >> 63;
        } else if side > 0 && piece.bits >> 63 != 0 {
            beside |= walls(word + 1) << 63;
        }
        piece.bits & beside
    }

    #[inline]
    fn run(&self, piece: Piece, out: &mut Outcomes) {
        for moved in piece.spread(self.controls) {
            if moved.bits != 0 {
                out.go_on(moved.with(self.free(moved)));
            }
        }
    }

    /// Those of its places that are not solid.
    #[inline(always)]
    fn free(&self, Piece { phase: Phase { y, word, .. }, bits }: Piece) -> u64 {
        let row = self.space.row(y, word);
        bits & if row.marked & bits == 0 { !row.solid } else { self.footing(y, word).free }
    }

    fn walk(&self, piece: Piece, out: &mut Outcomes) {
        let falling = if self.physics.grace > 0 { Arc::Grace } else { Arc::Fall };
        for moved in piece.on(Arc::Rest, 1).spread(self.controls) {
            let off = self.space.follow_ground(moved, |it| self.is_shut(it), |it| out.go_on(it));
            if off != 0 {
                let free = self.footing(moved.phase.y, moved.phase.word).free;
                out.go_on(moved.with(off & free).on(falling, 1));
            }
        }
    }

    #[inline]
    fn second_half(&self, piece: Piece, out: &mut Outcomes) {
        let Phase { arc, y, word, .. } = piece.phase;
        if arc == Arc::Pause {
            out.go_on(piece.on(Arc::Rest, 0));
        } else if arc == Arc::Rest {
            let gripping = piece.bits & self.footing(y, word).grip;
            for climb in -2..=2 {
                let bits = if climb == 0 { piece.bits } else { gripping };
                if bits != 0
                    && self.controls.climbs(climb)
                    && piece.phase.climb.is_none_or(|chosen| chosen == climb)
                {
                    self.climb(piece.with(bits), climb, out);
                }
            }
        } else {
            self.fly(piece, out);
        }
    }

    fn climb(&self, mut start: Piece, climb: i8, out: &mut Outcomes) {
        start.phase.climb = Some(climb);
        let (mut piece, word) = (start.on(Arc::Rest, 0), start.phase.word);
        out.begin_move(start);
        for _ in 0..climb.unsigned_abs() {
            piece.bits = self.meet(piece, false, &|bits| [start.with(bits), start.with(0)], out);
            let y = piece.phase.y + i32::from(climb.signum());
            let next = self.footing(y, word);
            self.finish(piece.with(piece.bits & !(next.free & next.grip)), false, out);
            piece = piece.with(piece.bits & next.free & next.grip).in_row(y);
        }
        piece.bits = self.meet(piece, false, &|bits| [start.with(bits), start.with(0)], out);
        self.finish(piece, false, out);
    }

    #[inline]
    fn fly(&self, start: Piece, out: &mut Outcomes) {
        let Phase { mut arc, half, word, climb, .. } = start.phase;
        let motion = self.physics.motion(arc, half / 2);
        if arc == Arc::Grace && half / 2 >= self.physics.grace {
            arc = Arc::Fall;
        }
        let (mut piece, last) = (start.on(arc, half + 1), start.phase.y + motion.rows);
        // Those who have not yet passed a ladder or a lift may still take hold of one.
        let mut may_grab =
            if climb.is_none() && self.controls.climbs(GRAB) { start.bits } else { 0 };
        let mut row = self.space.row(piece.phase.y, word);
        out.begin_move(start);
        loop {
            let (y, mut held) = (piece.phase.y, row.held);
            out.arrivals &= row.marked;
            if row.marked & piece.bits != 0 {
                let mut passing = start;
                passing.phase.climb = Some(0);
                let again = |bits| [start.with(bits & may_grab), passing.with(bits & !may_grab)];
                piece.bits = self.meet(piece, motion.is_rising, &again, out);
                let footing = self.footing(y, word);
                let grabbing = piece.bits & may_grab & footing.grip;
                self.finish(piece.with(grabbing).landed(), false, out);
                if !self.controls.climbs(0) {
                    piece.bits &= !grabbing;
                }
                (may_grab, held) = (may_grab & !grabbing, footing.held);
            }
            if !motion.is_rising && piece.bits & held != 0 {
                self.finish(piece.with(piece.bits & held).landed(), false, out);
                piece.bits &= !held;
            }
            if y == last || piece.bits == 0 {
                return self.finish(piece, false, out);
            }
            let next = y + motion.rows.signum();
            row = self.space.row(next, word);
            let solid = if row.marked & piece.bits == 0 {
                row.solid
            } else {
                !self.footing(next, word).free
            };
            if piece.bits & solid != 0 {
                // On the way down this is a steep slope, which may wedge the player.
                self.finish(
                    piece.with(piece.bits & solid).on(Arc::Fall, 0),
                    !motion.is_rising,
                    out,
                );
                piece.bits &= !solid;
            }
            piece.phase.y = next;
        }
    }

    /// Meets what is in the piece's row, and gives the columns in which the move goes on. `again`
    /// gives the states that would play this half again in some columns.
    fn meet(
        &self,
        piece: Piece,
        is_rising: bool,
        again: &dyn Fn(u64) -> [Piece; 2],
        out: &mut Outcomes,
    ) -> u64 {
        let (Phase { y, word, .. }, mut bits) = (piece.phase, piece.bits);
        if out.arrivals != 0 {
            out.arrivals &= self.on_forced_portals(y, word);
        }
        for span in self.space.spans(y, word) {
            let spared = if matches!(span.mark, Mark::Forced(_)) { out.arrivals } else { 0 };
            let here = piece.with(span.bits & bits & !spared);
            match span.mark {
                _ if here.bits == 0 => continue,
                Mark::Near(thing) | Mark::Forced(thing)
                    if self.knowledge.answer(thing).is_none() =>
                {
                    let pieces = again(here.bits).into_iter().filter(|it| it.bits != 0);
                    out.list.extend(pieces.map(|it| Outcome::Asks(thing, it)));
                }
                Mark::Hazard => out.list.push(Outcome::Dies(here)),
                Mark::Touch(thing) if self.knowledge.wants(thing) => {
                    out.touches.push((thing, here.bits));
                    continue;
                }
                Mark::Forced(thing) if self.knowledge.answer(thing) == Some(true) => {
                    self.finish(here.on(Arc::Fall, 0), false, out)
                }
                Mark::Spring(height) if !is_rising => {
                    // A player who only ever bounces comes to a spring's top, or to a ceiling over it.
                    let highest = if y == span.first_row {
                        u64::MAX
                    } else {
                        !self.footing(y - 1, word).free
                    };
                    let thrown = here.on(Arc::Spring(height), 0);
                    self.finish(thrown.with(here.bits & highest), true, out);
                    self.finish(thrown.with(here.bits & !highest), false, out);
                }
                _ => continue,
            }
            bits &= !here.bits;
        }
        bits
    }

    /// Ends the frame for these states.
    #[inline]
    fn finish(&self, mut piece: Piece, may_last: bool, out: &mut Outcomes) {
        if piece.phase.has_arrived {
            out.sort_by_touches(piece.with(piece.bits & out.arrivals), may_last);
            (piece.bits, piece.phase.has_arrived) = (piece.bits & !out.arrivals, false);
        }
        out.sort_by_touches(piece, may_last);
    }
}

impl Outcomes {
    #[inline]
    fn begin_move(&mut self, start: Piece) {
        self.touches.clear();
        self.arrivals = if start.phase.has_arrived { start.bits } else { 0 };
    }

    #[inline]
    fn go_on(&mut self, to: Piece) {
        if to.bits != 0 {
            self.list.push(Outcome::Moves { to, touched: 0..0, may_last: false });
        }
    }

    /// Adds an outcome for each group of columns that have touched the same things.
    #[inline]
    fn sort_by_touches(&mut self, mut piece: Piece, may_last: bool) {
        while piece.bits != 0 {
            let (first, mut alike) = (self.things.len(), piece.bits);
            for &(thing, columns) in &self.touches {
                if columns >> piece.bits.trailing_zeros() & 1 == 1 {
                    self.things.push(thing);
                    alike &= columns;
                } else {
                    alike &= !columns;
                }
            }
            let touched = first..self.things.len();
            self.list.push(Outcome::Moves { to: piece.with(alike), touched, may_last });
            piece.bits &= !alike;
        }
    }
}
