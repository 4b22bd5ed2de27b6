//! A file for each command: its arguments, and which of the library's answers it prints.

pub mod check;
pub mod completions;
pub mod defend;
pub mod generate;
pub mod init;
pub mod judge;
pub mod keys;
pub mod legend;
pub mod man;
mod problem;
pub mod rooms;
pub mod route;
mod solve;
pub mod validate;
