//! How text is to be read.

use crate::read::formats::Format;

#[derive(Clone, Copy)]
pub(super) struct Options {
    /// `None` tells mazes from text by their first line.
    pub(super) format: Option<Format>,
    pub(super) max_cells: usize,
    /// Whether a character that the legend lacks is an error.
    pub(super) is_strict: bool,
    /// Whether every line is a row, and every character a cell with its usual meaning.
    pub(super) is_literal: bool,
    pub(super) is_from_side: bool,
}
