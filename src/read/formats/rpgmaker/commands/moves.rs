//! What move routes come to.

use serde_json::Value;

/// The commands from 1 on. The first four are also the turns from `FACE_DOWN` on.
const STEPS: [Offset; 8] = [(0, 1), (-1, 0), (1, 0), (0, -1), (-1, 1), (1, 1), (-1, -1), (1, -1)];
const RANDOM_STEP: i64 = 9;
const FORWARD: i64 = 12;
const BACKWARD: i64 = 13;
const JUMP: i64 = 14;
const FACE_DOWN: i64 = 16;
const TURN_RIGHT: i64 = 20;
const TURN_LEFT: i64 = 21;
const TURN_ROUND: i64 = 22;
const RANDOM_TURN: i64 = 23;
const SWITCH_ON: i64 = 27;
const SWITCH_OFF: i64 = 28;
const FIX_FACING: i64 = 35;
const FREE_FACING: i64 = 36;
const THROUGH_ON: i64 = 37;
const THROUGH_OFF: i64 = 38;
const SCRIPT: i64 = 45;

/// Across and down, in cells.
pub(in crate::read) type Offset = (i64, i64);

/// South, west, east and north.
pub(in crate::read) const FACINGS: [Offset; 4] = [STEPS[0], STEPS[1], STEPS[2], STEPS[3]];

/// What a route does, whoever takes it.
#[derive(Default)]
pub(in crate::read) struct Moves {
    pub(in crate::read) does_step: bool,
    /// Whether who takes it neither blocks nor is blocked.
    pub(in crate::read) is_through: bool,
    /// Each with whether it is turned on.
    pub(in crate::read) switches: Vec<(u32, bool)>,
    pub(in crate::read) has_script: bool,
}

/// Each with its code, and its first two numbers.
fn commands(route: &Value) -> impl Iterator<Item = (i64, Offset)> {
    route["list"].as_array().into_iter().flatten().map(|command| {
        let number = |index| command["parameters"][index].as_i64().unwrap_or(0).clamp(-9999, 9999);
        (command["code"].as_i64().unwrap_or(0), (number(0_usize), number(1)))
    })
}

impl Moves {
    pub(in crate::read) fn of(route: &Value) -> Self {
        let mut moves = Self::default();
        for (code, numbers @ (id, _)) in commands(route) {
            match code {
                1..=BACKWARD => moves.does_step = true,
                JUMP => moves.does_step |= numbers != (0, 0),
                THROUGH_ON => moves.is_through = true,
                SWITCH_ON | SWITCH_OFF => moves.switches.push((id as u32, code == SWITCH_ON)),
                SCRIPT => moves.has_script = true,
                _ => {}
            }
        }
        moves
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Facing {
    /// As when the event began.
    #[default]
    Kept,
    Reversed,
    Towards(Offset),
    Unknown,
}

/// How far routes have led the player, if nothing was in the way.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::read) struct Walk {
    pub(in crate::read) by: Offset,
    /// More steps, the way that they faced when the event began.
    pub(in crate::read) ahead: i64,
    pub(in crate::read) passes_walls: bool,
    /// Whether it has steps whose direction is not known.
    pub(in crate::read) is_lost: bool,
    facing: Facing,
    is_facing_fixed: bool,
    is_through: bool,
}

impl Walk {
    /// The walk that starts where a transfer ends. `direction` is 2, 4, 6 or 8, or 0 to keep it.
    pub(super) fn after_transfer(self, direction: i64) -> Self {
        let mut walk = Self { by: (0, 0), ahead: 0, passes_walls: false, is_lost: false, ..self };
        if let 2 | 4 | 6 | 8 = direction {
            walk.face(Facing::Towards(FACINGS[direction as usize / 2 - 1]));
        }
        walk
    }

    /// After routes that may or may not have been taken.
    pub(super) fn lose_track(&mut self) {
        (self.is_lost, self.facing) = (true, Facing::Unknown);
    }

    /// The whole way, for a player who faced so when the event began.
    pub(in crate::read) fn offset(self, (dx, dy): Offset) -> Offset {
        let (x, y) = self.by;
        (x + dx * self.ahead, y + dy * self.ahead)
    }

    pub(super) fn follow(&mut self, route: &Value) {
        for (code, numbers) in commands(route) {
            match code {
                1..=8 => self.step(STEPS[code as usize - 1]),
                RANDOM_STEP..FORWARD => self.lose_track(),
                FORWARD => self.advance(1),
                BACKWARD => self.advance(-1),
                JUMP => self.jump(numbers),
                FACE_DOWN..TURN_RIGHT => {
                    self.face(Facing::Towards(FACINGS[(code - FACE_DOWN) as usize]))
                }
                TURN_RIGHT..=TURN_ROUND => self.turn(code),
                RANDOM_TURN..SWITCH_ON => self.face(Facing::Unknown),
                FIX_FACING | FREE_FACING => self.is_facing_fixed = code == FIX_FACING,
                THROUGH_ON | THROUGH_OFF => self.is_through = code == THROUGH_ON,
                _ => {}
            }
            self.passes_walls |= self.is_through && (1..=BACKWARD).contains(&code);
        }
    }

    fn face(&mut self, facing: Facing) {
        if !self.is_facing_fixed {
            self.facing = facing;
        }
    }

    fn turn(&mut self, code: i64) {
        self.face(match (self.facing, code) {
            (Facing::Towards((x, y)), TURN_RIGHT) => Facing::Towards((-y, x)),
            (Facing::Towards((x, y)), TURN_LEFT) => Facing::Towards((y, -x)),
            (Facing::Towards((x, y)), _) => Facing::Towards((-x, -y)),
            (Facing::Kept, TURN_ROUND) => Facing::Reversed,
            (Facing::Reversed, TURN_ROUND) => Facing::Kept,
            _ => Facing::Unknown,
        });
    }

    fn shift(&mut self, (dx, dy): Offset) {
        let (x, y) = self.by;
        self.by = (x + dx, y + dy);
    }

    fn step(&mut self, (dx, dy): Offset) {
        self.shift((dx, dy));
        self.face(match self.facing {
            _ if dx == 0 || dy == 0 => Facing::Towards((dx, dy)),
            // A diagonal step turns only one who faces away from it.
            Facing::Towards((x, y)) if x == -dx || y == -dy => Facing::Towards((-x, -y)),
            Facing::Towards(same) => Facing::Towards(same),
            _ => Facing::Unknown,
        });
    }

    fn advance(&mut self, steps: i64) {
        match self.facing {
            Facing::Kept => self.ahead += steps,
            Facing::Reversed => self.ahead -= steps,
            Facing::Towards((x, y)) => self.shift((x * steps, y * steps)),
            Facing::Unknown => self.is_lost = true,
        }
    }

    fn jump(&mut self, (dx, dy): Offset) {
        if (dx, dy) != (0, 0) {
            self.shift((dx, dy));
            self.passes_walls = true;
            self.face(Facing::Towards(if dx.abs() > dy.abs() {
                (dx.signum(), 0)
            } else {
                (0, dy.signum())
            }));
        }
    }
}
