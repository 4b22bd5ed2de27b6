//! One frame of one player.

use crate::grid::Pos;
use crate::level::side::SideView;
use crate::level::{Goal, ItemKind, Level, Player, Start};
use crate::play::side::{Button, Press};

use super::places::{Feet, Places, Portal};
use super::things::{Rulebook, Things};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Doing {
    #[default]
    Resting,
    Falling,
    /// Falling from an edge, and still able to jump.
    InGrace,
    Jumping,
    /// By a spring whose height has these bits.
    Thrown(u64),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) feet: Feet,
    doing: Doing,
    /// For how many frames they have been doing it in the air.
    frames: u32,
    air_jumps_made: u8,
    /// The side of the last wall that they jumped off, or 0.
    last_wall: i8,
    /// Whether they have touched some forced portal ever since they were put in a cell.
    has_just_arrived: bool,
    checkpoint: Option<Feet>,
    pub(super) things: Things,
}

impl State {
    fn is_resting(&self) -> bool {
        self.doing == Doing::Resting
    }

    pub(super) fn has_a_foothold(&self) -> bool {
        self.is_resting() || matches!(self.doing, Doing::Thrown(_)) && self.frames == 0
    }

    fn begin(&mut self, doing: Doing) {
        (self.doing, self.frames) = (doing, 0);
        if doing == Doing::Resting {
            (self.air_jumps_made, self.last_wall) = (0, 0);
        }
    }
}

pub(super) struct Rules<'a> {
    level: &'a Level,
    player: Player,
    places: Places<'a>,
    pub(super) rulebook: Rulebook<'a>,
    /// In cells and frames.
    gravity: f64,
    max_fall: f64,
    pub(super) start: State,
}

impl<'a> Rules<'a> {
    pub(super) fn new(level: &'a Level, side: &'a SideView, goal: Goal) -> Option<Self> {
        let (player, places) = (side.player, Places::new(level, side));
        let Start::At(start) = level.start else { return None };
        let feet = places.put_in(start)?;
        for checkpoint in &side.checkpoints {
            places.put_in(checkpoint.at.pos())?;
        }
        let max_fall = player.max_fall.map_or(f64::MAX, |it| it / 8.0);
        let (height, frames) = (player.jump_height, player.jump_distance * 8.0);
        // Bisects for the gravity under which a jump lasts as long as it should.
        let frames = frames.max(height / max_fall + 1.0);
        let (mut weak, mut strong) = (0.0, 1e6_f64);
        for _ in 0..100 {
            let gravity = (weak + strong) / 2.0;
            let fall = frames - (2.0 * height / gravity).sqrt();
            let has_landed = fall > 0.0 && fallen(fall, gravity, max_fall) > height;
            *(if has_landed { &mut strong } else { &mut weak }) = gravity;
        }
        let (rulebook, start) = (Rulebook::new(level, goal)?, State::default());
        let mut rules = Self { level, player, places, rulebook, gravity: weak, max_fall, start };
        rules.start = rules.put(start, feet, Doing::Resting);
        Some(rules)
    }

    fn put(&self, mut state: State, feet: Feet, doing: Doing) -> State {
        state.begin(doing);
        let has_just_arrived = self.places.at(feet).portals.iter().any(|it| it.is_forced);
        State { feet, has_just_arrived, ..state }
    }

    /// The rows that this frame takes a player down who is in the air, and whether they are rising.
    fn flight(&self, state: &State) -> (i32, bool) {
        let height = match state.doing {
            Doing::Jumping => self.player.jump_height,
            Doing::Thrown(bits) => f64::from_bits(bits),
            _ => 0.0,
        };
        let apex = (2.0 * height / self.gravity).sqrt();
        let top_frame = if height == 0.0 { 0.0 } else { (apex + 1e-6).round().max(1.0) };
        let rows_up = |frame: f64| {
            let time = if frame == top_frame { 0.0 } else { frame - apex };
            ((height - fallen(time, self.gravity, self.max_fall)) * 16.0 + 1e-6).floor() as i32
        };
        let frame = f64::from(state.frames);
        (rows_up(frame) - rows_up(frame + 1.0), frame < top_frame)
    }

    fn is_in_door(&self, state: &State, feet: Feet) -> bool {
        let doors = &self.places.at(feet).doors_overlapped;
        doors.iter().any(|&door| self.rulebook.is_shut(&state.things, door))
    }

    fn has_room(&self, state: &State, feet: Feet) -> bool {
        let place = self.places.at(feet);
        !place.is_solid && !place.is_off_the_side && !self.is_in_door(state, feet)
    }

    /// Whether there is something underfoot that cannot be dropped through.
    fn is_on_firm_ground(&self, state: &State, (x, y): Feet) -> bool {
        let place = self.places.at((x, y));
        place.is_on_platform
            || place.is_on_solid && !place.is_on_steep_solid
            || self.is_in_door(state, (x, y + 1))
    }

    fn is_held(&self, state: &State, feet: Feet) -> bool {
        self.places.at(feet).is_on_drop_platform || self.is_on_firm_ground(state, feet)
    }

    fn can_rest(&self, state: &State, feet: Feet) -> bool {
        self.places.at(feet).grips || self.is_held(state, feet)
    }

    fn open_doors(&self, state: &mut State) {
        for &door in &self.places.at(state.feet).doors_touched {
            self.rulebook.try_to_open(&mut state.things, door);
        }
    }

    fn forced_portal(&self, state: &mut State) -> Option<Portal> {
        let mut forced = self.places.at(state.feet).portals.iter().filter(|it| it.is_forced);
        state.has_just_arrived &= forced.clone().next().is_some();
        if state.has_just_arrived {
            return None;
        }
        forced.find(|it| self.rulebook.allows(&state.things, it.need)).copied()
    }

    fn enter(&self, state: State, portal: Portal) -> Option<State> {
        Some(self.put(state, self.places.put_in(portal.to)?, Doing::Falling))
    }

    /// Every press that may make a difference, and some that are not allowed.
    pub(super) fn presses(&self, state: &State) -> Vec<Press> {
        let mut buttons = vec![None, Some(Button::Jump)];
        buttons.push(Some(if state.is_resting() { Button::Drop } else { Button::Cut }));
        if self.player.wall_jump {
            buttons.extend([Some(Button::WallJump(-1)), Some(Button::WallJump(1))]);
        }
        let place = self.places.at(state.feet);
        buttons.extend(place.portals.iter().map(|it| Some(Button::Enter(it.to))));
        for item in place.items.iter().map(|&it| &self.level.items[it]) {
            if matches!(item.kind, ItemKind::Toggle(_)) {
                buttons.push(Some(Button::Flip(item.at.pos())));
            }
        }
        let runs = |button| [-1, 0, 1].map(|run| Press { run, climb: 0, button });
        buttons.into_iter().flat_map(runs).collect()
    }

    /// The button and the run. `None` if they are not allowed.
    pub(super) fn first_half(&self, mut state: State, press: Press) -> Option<State> {
        if let Some(Button::Flip(at)) = press.button {
            self.rulebook.flip(&mut state.things, at);
            return (state.is_resting() && self.can_flip(state.feet, at)).then_some(state);
        }
        self.open_doors(&mut state);
        if let Some(portal) = self.forced_portal(&mut state) {
            return self.enter(state, portal);
        }
        if state.is_resting() && !self.can_rest(&state, state.feet) {
            state.begin(Doing::Falling);
        }
        let ((x, y), place) = (state.feet, self.places.at(state.feet));
        let is_resting = state.is_resting();
        match press.button {
            None => {}
            Some(Button::Jump) if is_resting || state.doing == Doing::InGrace => {
                state.begin(Doing::Jumping);
            }
            Some(Button::Jump) if state.air_jumps_made < self.player.air_jumps => {
                state.air_jumps_made += 1;
                state.begin(Doing::Jumping);
            }
            Some(Button::WallJump(side)) if self.player.wall_jump && !is_resting => {
                let wall = (x + i32::from(side), y);
                let is_wall = !self.has_room(&state, wall) && !self.places.at(wall).is_off_the_side;
                if !is_wall || state.last_wall == side {
                    return None;
                }
                state.last_wall = side;
                state.begin(Doing::Jumping);
            }
            Some(Button::Cut) if self.player.can_cut && state.doing == Doing::Jumping => {
                let (_, is_rising) = self.flight(&state);
                if !is_rising {
                    return None;
                }
                state.begin(Doing::Falling);
            }
            Some(Button::Drop) if is_resting => {
                if self.is_on_firm_ground(&state, (x, y)) || !self.has_room(&state, (x, y + 1)) {
                    return None;
                }
                state.feet = (x, y + 1);
                state.begin(Doing::Falling);
            }
            Some(Button::Enter(to)) => {
                let works = |it: &&Portal| self.rulebook.allows(&state.things, it.need);
                let portal =
                    place.portals.iter().filter(works).find(|it| it.to == to && !it.is_forced);
                return self.enter(state, *portal?);
            }
            Some(_) => return None,
        }
        if press.run == 0 { Some(state) } else { self.run(state, press.run.into()) }
    }

    fn can_flip(&self, feet: Feet, at: Pos) -> bool {
        let place = self.places.at(feet);
        let mut items = place.items.iter().map(|&it| &self.level.items[it]);
        !place.doors_overlapped.iter().any(|&it| self.level.doors[it].is_shut())
            && items.any(|it| it.at.pos() == at && matches!(it.kind, ItemKind::Toggle(_)))
    }

    fn run(&self, mut state: State, step: i32) -> Option<State> {
        let (x, y) = (state.feet.0 + step, state.feet.1);
        if state.is_resting() {
            for rows in [0, -1, -2, 1, 2] {
                if self.has_room(&state, (x, y + rows)) && self.can_rest(&state, (x, y + rows)) {
                    return Some(State { feet: (x, y + rows), ..state });
                }
            }
            state.begin(Doing::InGrace);
        }
        self.has_room(&state, (x, y)).then_some(State { feet: (x, y), ..state })
    }

    /// The climbs that may make a difference to the second half.
    pub(super) fn climbs(&self, state: &State) -> &'static [i8] {
        let (x, y) = state.feet;
        if state.is_resting() {
            return if self.places.at((x, y)).grips { &[0, -2, -1, 1, 2] } else { &[0] };
        }
        let (rows, _) = self.flight(state);
        let passes_a_grip =
            (0..=rows.abs()).any(|it| self.places.at((x, y + it * rows.signum())).grips);
        if passes_a_grip { &[0, -2] } else { &[0] }
    }

    /// The climb or the flight. It leaves in `touched` the items that count.
    pub(super) fn second_half(
        &self,
        mut state: State,
        press: Press,
        touched: &mut Vec<usize>,
    ) -> State {
        touched.clear();
        if matches!(press.button, Some(Button::Flip(_))) {
            return state;
        }
        let is_flying = !state.is_resting();
        let (mut rows, is_rising) =
            if is_flying { self.flight(&state) } else { (press.climb.into(), false) };
        state.frames += u32::from(is_flying);
        let mut checkpoint = None;
        loop {
            self.open_doors(&mut state);
            let ((x, y), place) = (state.feet, self.places.at(state.feet));
            if place.is_deadly {
                touched.clear();
                return state
                    .checkpoint
                    .map_or(self.start, |it| self.put(state, it, Doing::Resting));
            }
            touched.extend(&place.items);
            checkpoint = place.checkpoint.or(checkpoint);
            let next = (x, y + rows.signum());
            if self.forced_portal(&mut state).is_some() {
                state.begin(Doing::Falling);
                break;
            } else if let Some(height) = place.spring
                && !is_rising
            {
                state.begin(Doing::Thrown(height.to_bits()));
                break;
            } else if is_flying
                && (!is_rising && self.is_held(&state, (x, y)) || press.climb == -2 && place.grips)
            {
                state.begin(Doing::Resting);
                break;
            } else if rows == 0 {
                break;
            } else if !self.has_room(&state, next) {
                if is_flying {
                    state.begin(Doing::Falling);
                }
                break;
            } else if !(is_flying || place.grips && self.places.at(next).grips) {
                break;
            }
            (state.feet, rows) = (next, rows - rows.signum());
        }
        if state.doing == Doing::InGrace && f64::from(state.frames) > self.player.grace * 8.0 + 1e-6
        {
            state.doing = Doing::Falling;
        }
        self.rulebook.take(&mut state.things, touched);
        if let Some(cell) = checkpoint {
            state.checkpoint = self.places.put_in(cell);
        }
        state
    }
}

/// How far below the apex the feet are, so many frames after it or before it.
fn fallen(frames: f64, gravity: f64, max_fall: f64) -> f64 {
    if frames * gravity <= max_fall {
        gravity * frames * frames / 2.0
    } else {
        max_fall * frames - max_fall * max_fall / (2.0 * gravity)
    }
}
