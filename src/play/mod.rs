//! The rules of play: what a state is, which moves it allows, and what each does.
//!
//! A [`Game`] is a level with a goal, which a [`motion`] lays out as a [`Graph`].
//! [`Game::legal_move`] says what a player
//! can do about a link of it, and [`Game::make`] does that. Each mechanic has its rules in a file of
//! [`mechanics`].
//!
//! A search needs its states in a form that suits it, so [`State`] is a trait. A state only
//! remembers: every decision about it is made here. The plain twin of `check` has rules of its own,
//! so that a slip in these shows in the tests.

pub(crate) mod by_hand;
mod door_paths;
mod game;
mod goal;
mod graph;
mod heading;
pub(crate) mod mechanics;
mod motion;
mod moves;
mod order;
mod reach;
mod replay;
mod state;
mod terrain;
pub(crate) mod timeline;

pub use crate::level::goal::Goal;
pub use by_hand::Press;
pub(crate) use door_paths::{DoorPath, DoorPaths};
pub(crate) use game::{Game, Pickup};
pub(crate) use graph::{Graph, Link, Node, Places};
pub use heading::Heading;
pub(crate) use mechanics::{Mechanic, Mechanics, Property};
pub(crate) use motion::{octile, side};
pub(crate) use moves::{Log, Move};
pub use order::{Action, Step};
pub(crate) use reach::{Reach, Reachability};
pub use replay::{Replay, replay};
pub(crate) use state::{KeysOnly, State, StateView, Trial};
