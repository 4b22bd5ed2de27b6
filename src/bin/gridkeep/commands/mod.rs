//! A file for each command: its arguments, and what it prints.

pub mod check;
pub mod defend;
pub mod generate;
pub mod judge;
pub mod keys;
pub mod legend;
pub mod rooms;
mod statement;
pub mod validate;
