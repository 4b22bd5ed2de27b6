//! A player who steps onto ice slides on while the next step needs no push and no opening. A slide
//! also ends at an exit that works.

use crate::codes::Code;
use crate::play::Action;

use super::Mechanic;
use super::Property::{self, *};
use super::surfaces::SurfaceRules;

pub(super) const PROPERTIES: &[Property] = &[Lasting, Monotone, FreeToLeave, Local, PushOnly];

pub(super) const RULES: SurfaceRules = SurfaceRules {
    mechanic: Mechanic::Ice,
    heading: None,
    stops_at_any_exit: true,
    takes_crates: true,
    action: Action::Slide,
    name: "ice",
    glyph: '=',
    losing_code: Code::LosingSlide,
    missing_code: Code::SlidesPast,
};
