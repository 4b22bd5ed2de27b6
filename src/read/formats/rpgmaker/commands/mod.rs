//! From a list of commands to what it does, and under which conditions.
//!
//! The list becomes a graph of its [`flow`], from which [`paths`] works out when each command runs. A
//! [`trace`] then gathers the [`effects`] of those commands, and follows the player's [`moves`].

pub(super) mod code;
pub(super) mod effects;
mod flow;
pub(super) mod moves;
mod paths;
pub(super) mod trace;
mod work;
