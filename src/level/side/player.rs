//! The body and the jump of a player who is seen from the side.

use crate::grid::{Fault, MapError};

/// A box that runs, jumps and falls. All lengths are in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The width and the height of the box.
    pub size: (f64, f64),
    /// How far the feet rise in a jump.
    pub jump_height: f64,
    /// How far a running jump carries on level ground.
    pub jump_distance: f64,
    /// How often the player can jump again before they land.
    pub air_jumps: u8,
    /// Whether they can end a jump's rise early.
    pub can_cut: bool,
    /// Whether they can jump off walls.
    pub wall_jump: bool,
    /// How far past an edge they can still jump.
    pub grace: f64,
    /// The fastest fall, as a multiple of the running speed.
    pub max_fall: Option<f64>,
    /// The running speed in cells a second. It only turns frames into seconds.
    pub speed: Option<f64>,
}

impl Player {
    /// A player of this size who has one plain jump.
    pub fn new(size: (f64, f64), jump_height: f64, jump_distance: f64) -> Self {
        Self {
            size,
            jump_height,
            jump_distance,
            air_jumps: 0,
            can_cut: false,
            wall_jump: false,
            grace: 0.0,
            max_fall: None,
            speed: None,
        }
    }

    /// The same player with a jump that is so many times as high and as long.
    pub(crate) fn with_jump_scaled(self, height: f64, distance: f64) -> Self {
        Self {
            jump_height: self.jump_height * height,
            jump_distance: self.jump_distance * distance,
            ..self
        }
    }

    /// Below these limits the lattice is too coarse, and above them no tile game has been seen.
    pub(crate) fn validate(&self) -> Result<(), MapError> {
        expect_within("the player's width in cells", self.size.0, 0.2, 16.0)?;
        expect_within("the player's height in cells", self.size.1, 0.2, 16.0)?;
        expect_within("the jump's height in cells", self.jump_height, 0.1, 64.0)?;
        expect_within("the jump's distance in cells", self.jump_distance, 0.25, 64.0)?;
        expect_within("the number of air jumps", self.air_jumps.into(), 0.0, 8.0)?;
        expect_within("the grace in cells", self.grace, 0.0, 16.0)?;
        if let Some(max_fall) = self.max_fall {
            expect_within(
                "the fastest fall, divided by the running speed,",
                max_fall,
                0.1,
                1000.0,
            )?;
        }
        if let Some(speed) = self.speed {
            expect_within("the running speed in cells a second", speed, 0.01, 1000.0)?;
        }
        Ok(())
    }
}

pub(in crate::level) fn expect_within(
    what: &'static str,
    value: f64,
    least: f64,
    most: f64,
) -> Result<(), MapError> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(MapError(Fault::OutOfRange { what, value, least, most }))
    }
}
