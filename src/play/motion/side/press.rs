//! What the player does in a frame, and a whole play as such frames.

use std::fmt;

use crate::grid::Pos;
use crate::play::Step;

/// What the player does in one frame. It prints as words such as `right+jump`, or as `wait`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Press {
    /// -1 to go left by an eighth of a cell, 1 to go right, or 0.
    pub run: i8,
    /// The sixteenths of a cell to climb, from -2 for up to 2 for down. In the air, up takes hold of a ladder or a lift.
    pub climb: i8,
    /// What else they do, before they move.
    pub button: Option<Button>,
}

/// What a player can do beside running and climbing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Button {
    /// Jumps from the ground, or else in the air.
    Jump,
    /// Jumps off the wall on the left, for -1, or on the right, for 1.
    WallJump(i8),
    /// Ends a jump's rise.
    Cut,
    /// Drops through a platform, or lets go of a ladder or a lift.
    Drop,
    /// Flips the toggle on this cell.
    Flip(Pos),
    /// Takes the portal that leads to this cell.
    Enter(Pos),
}

/// One frame of a [`Play`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// What the player does in it.
    pub press: Press,
    /// The middle of their feet after it, in cells from the map's top left.
    pub feet: (f64, f64),
    /// Whether they then stand or hang.
    pub(crate) is_at_rest: bool,
    /// Whether a portal or death has taken them there.
    pub(crate) is_moved: bool,
}

/// A play of a level that is seen from the side, frame by frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Play {
    /// The middle of the player's feet before the first frame.
    pub start: (f64, f64),
    /// The frames, in order.
    pub frames: Vec<Frame>,
    /// What is taken, opened, flipped and entered, each with the number of frames by then.
    pub(crate) events: Vec<(usize, Step)>,
}

impl Play {
    /// Each press, and for how many frames it is held.
    pub(crate) fn held_presses(&self) -> impl Iterator<Item = (Press, usize)> + Clone {
        self.frames.chunk_by(|a, b| a.press == b.press).map(|run| (run[0].press, run.len()))
    }
}

impl fmt::Display for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = ["left", "", "right"][(self.run.signum() + 1) as usize];
        let climb = ["up", "up-slowly", "", "down-slowly", "down"];
        let climb = climb[(self.climb.clamp(-2, 2) + 2) as usize];
        let button = match self.button {
            None => String::new(),
            Some(Button::Jump) => "jump".into(),
            Some(Button::WallJump(..0)) => "jump-off-left-wall".into(),
            Some(Button::WallJump(_)) => "jump-off-right-wall".into(),
            Some(Button::Cut) => "cut".into(),
            Some(Button::Drop) => "drop".into(),
            Some(Button::Flip(at)) => format!("flip@{at}"),
            Some(Button::Enter(to)) => format!("enter@{to}"),
        };
        let mut words = vec![run, climb, &button];
        words.retain(|word| !word.is_empty());
        f.write_str(&if words.is_empty() { "wait".into() } else { words.join("+") })
    }
}
