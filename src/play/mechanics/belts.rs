//! A player on a belt is carried its way, a cell at a time, until they are off the belts. One who is
//! blocked there may step off. No crate is pushed onto it.

use crate::codes::Code;
use crate::level::Direction;
use crate::play::{Action, Heading};

use super::Mechanic;
use super::Property::{self, *};
use super::surfaces::SurfaceRules;

pub(super) const PROPERTIES: &[Property] = &[Lasting, Monotone, Local, PushOnly];

pub(super) const fn rules(direction: Direction) -> SurfaceRules {
    let (heading, glyph) = match direction {
        Direction::North => (Heading::North, '⇑'),
        Direction::East => (Heading::East, '⇒'),
        Direction::South => (Heading::South, '⇓'),
        Direction::West => (Heading::West, '⇐'),
    };
    SurfaceRules {
        mechanic: Mechanic::Belts,
        heading: Some(heading),
        stops_at_any_exit: false,
        takes_crates: false,
        action: Action::Ride,
        name: "belt",
        glyph,
        losing_code: Code::LosingRide,
        missing_code: Code::CarriedAway,
    }
}
