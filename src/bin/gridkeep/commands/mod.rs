//! A file for each command: its arguments, and what it prints.

pub mod defend;
pub mod keys;
pub mod rooms;
