//! The parabolas that a player flies along.
//!
//! A jump of distance `d` lasts `8d` frames, which with its height gives gravity. The feet are at the
//! parabola's height after each frame, rounded down to a row of the lattice. Rounding is from the
//! launch each time, so it does not add up. The frame nearest to the apex has the apex's own height.

use crate::level::side::{COLUMNS, Player, ROWS};

/// So many frames of each arc are worked out beforehand.
const TABULATED: u32 = 96;
const ROUNDING: f64 = 1e-6;

/// What the player is doing, as far as it bears on their height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Arc {
    /// Standing, or hanging on a ladder or a lift.
    Rest,
    /// Flipping a toggle, which takes a frame in which nothing else happens.
    Pause,
    /// Falling from rest.
    Fall,
    /// The same just past an edge, while a jump is still allowed.
    Grace,
    Jump,
    /// Thrown by a spring with the height of this number.
    Spring(u16),
}

/// The vertical move of one frame.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// Rows downwards.
    pub(super) rows: i32,
    pub(super) is_rising: bool,
}

pub(crate) struct Physics {
    pub(super) player: Player,
    /// The last frame of a fall from an edge in which the player may jump.
    pub(super) grace: u32,
    fall: Parabola,
    jump: Parabola,
    springs: Vec<Parabola>,
}

/// In rows and frames.
struct Parabola {
    height: f64,
    gravity: f64,
    max_fall: f64,
    /// When it is highest, and the nearest frame.
    apex: f64,
    apex_frame: u32,
    first_moves: Vec<i32>,
}

impl Physics {
    /// `springs` has their heights in cells.
    pub(super) fn new(player: Player, springs: &[f64]) -> Self {
        let (columns, rows) = (f64::from(COLUMNS), f64::from(ROWS));
        let (height, frames) = (player.jump_height * rows, player.jump_distance * columns);
        let max_fall = player.max_fall.map_or(f64::INFINITY, |it| it * rows / columns);
        let gravity = gravity(height, frames, max_fall);
        let parabola = |height: f64| Parabola::new(height, gravity, max_fall);
        Self {
            player,
            grace: (player.grace * columns + ROUNDING) as u32,
            fall: parabola(0.0),
            jump: parabola(height),
            springs: springs.iter().map(|cells| parabola(cells * rows)).collect(),
        }
    }

    #[inline]
    pub(super) fn motion(&self, arc: Arc, frame: u32) -> Motion {
        let parabola = match arc {
            Arc::Rest | Arc::Pause => return Motion { rows: 0, is_rising: false },
            Arc::Fall | Arc::Grace => &self.fall,
            Arc::Jump => &self.jump,
            Arc::Spring(number) => &self.springs[usize::from(number)],
        };
        let rows = match parabola.first_moves.get(frame as usize) {
            Some(&rows) => rows,
            None => parabola.move_in(frame),
        };
        Motion { rows, is_rising: frame < parabola.apex_frame }
    }
}

/// The gravity under which a jump of this height lands after so many frames, or as soon as `max_fall` lets it.
fn gravity(height: f64, frames: f64, max_fall: f64) -> f64 {
    let mut rise = frames / 2.0;
    if 2.0 * height / rise > max_fall {
        // The root of: frames = rise + height / max_fall + max_fall * rise² / (4 * height).
        let (a, rest) = (max_fall / (4.0 * height), (frames - height / max_fall).max(1.0));
        rise = ((1.0 + 4.0 * a * rest).sqrt() - 1.0) / (2.0 * a);
    }
    2.0 * height / (rise * rise)
}

impl Parabola {
    fn new(height: f64, gravity: f64, max_fall: f64) -> Self {
        let apex = (2.0 * height / gravity).sqrt();
        let apex_frame = if height > 0.0 { ((apex + 0.5 + ROUNDING) as u32).max(1) } else { 0 };
        let mut parabola =
            Self { height, gravity, max_fall, apex, apex_frame, first_moves: Vec::new() };
        parabola.first_moves = (0..TABULATED).map(|frame| parabola.move_in(frame)).collect();
        parabola
    }

    fn move_in(&self, frame: u32) -> i32 {
        (self.height_after(frame) - self.height_after(frame + 1)) as i32
    }

    fn height_after(&self, frames: u32) -> f64 {
        let (time, free_fall) = (f64::from(frames) - self.apex, self.max_fall / self.gravity);
        let fallen = if frames == self.apex_frame {
            0.0
        } else if time <= free_fall {
            self.gravity * time * time / 2.0
        } else {
            self.max_fall * (time - free_fall / 2.0)
        };
        (self.height - fallen + ROUNDING).floor()
    }
}

#[cfg(test)]
#[test]
fn a_jump_has_its_height_and_its_distance() {
    for max_fall in [None, Some(1.5), Some(2.4), Some(9.0)] {
        let player = Player { max_fall, ..Player::new((1.0, 1.0), 3.0, 5.0) };
        let (physics, mut y, mut top, mut frames) = (Physics::new(player, &[]), 0, 0, 0);
        while frames == 0 || y < 0 {
            y += physics.motion(Arc::Jump, frames).rows;
            (top, frames) = (top.min(y), frames + 1);
        }
        assert_eq!((top, frames), (-3 * ROWS, 40), "{max_fall:?}");
    }
}
