//! Running, jumping and falling, seen from the side.
//!
//! The player is a box whose feet are on a lattice. They have no inertia, so a state is a place, an
//! arc of flight and how far along it they are. [`frame`] has the rules of one frame, and plays it
//! for a row of 64 places at once.
//!
//! The states in which a player can stay are grouped into [`stands`]. A [`flight`] floods all that can
//! be done from one stand until the next, and notes what is touched on the way. [`layout`] joins the
//! flights into the graph of a [`Game`](crate::play::Game), so that keys, doors and goals are searched as they
//! are from above.
//!
//! A play of that game is turned back into presses by [`follow`], and [`replay`] plays them by the
//! rulebook.

mod course;
mod flight;
mod follow;
mod frame;
mod labels;
mod layout;
mod physics;
mod press;
mod replay;
mod retrace;
mod space;
mod stands;
mod things;

pub(crate) use course::Course;
pub(crate) use flight::{Flight, Flights};
pub(crate) use follow::{Itinerary, Leg};
pub(crate) use frame::{Controls, Phase};
pub(crate) use labels::End;
pub(crate) use layout::{Layout, game_of_one_node};
pub use press::{Button, Frame, Play, Press};
pub(crate) use replay::{Rules, by_hand};
pub(crate) use retrace::{Next, Stepper, retrace};
pub(crate) use stands::{Ledge, Stand};
pub(crate) use things::Detail;
