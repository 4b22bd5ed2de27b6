//! What the characters of text maps and drawn mazes are to the legend.

use crate::read::error::Error;
use crate::read::formats::{Format, Known};
use crate::read::text::line::Line;

/// Characters that are drawn solid.
pub(super) const BLOCKS: &str = "█▓▒■⬛◼◾🧱🟫";
/// What is paired with them for floor.
pub(super) const BLANKS: &str = "░□⬜◻◽·";

pub(super) struct Alphabet {
    ask: Box<dyn FnMut(Format, char) -> Known>,
    ascii: [Option<Known>; 128],
}

impl Alphabet {
    pub(super) fn new(ask: Box<dyn FnMut(Format, char) -> Known>) -> Self {
        Self { ask, ascii: [None; 128] }
    }

    pub(super) fn of(&mut self, character: char) -> Known {
        let mut ask = || (self.ask)(Format::Text, character);
        match self.ascii.get_mut(character as usize) {
            Some(known) => *known.get_or_insert_with(ask),
            None => ask(),
        }
    }

    pub(super) fn is_cell(&mut self, character: char) -> bool {
        self.of(character) != Known::Not
    }

    pub(super) fn is_mark_in_maze(&mut self, character: char) -> bool {
        (self.ask)(Format::Maze, character) != Known::Not
    }
}

pub(super) fn is_wall(character: char) -> bool {
    matches!(character, '#' | '*') || !character.is_ascii() && BLOCKS.contains(character)
}

pub(super) fn unknown_character(line: Line<'_>, place: usize) -> Error {
    let name = if line.bytes[place] == b'\t' { "a tab".into() } else { line.name_character(place) };
    let note =
        "expected one of `#*.@>${}`, a letter, or a character that the legend has a rule for";
    line.error(
        line.character_span(place),
        &format!("{name} has no meaning in this map"),
        note.into(),
    )
}

/// A line's characters, each with its place in the bytes. Every kind of space but a tab is a plain one.
pub(super) fn columns(line: Line<'_>) -> Vec<(char, usize)> {
    let (mut columns, mut place) = (Vec::with_capacity(line.bytes.len()), 0);
    while let Some((character, length)) = line.character(place) {
        let is_space = character.is_whitespace() && character != '\t';
        // This only asks for the character before it to be drawn as an emoji.
        if character != '\u{fe0f}' {
            columns.push((if is_space { ' ' } else { character }, place));
        }
        place += length;
    }
    columns
}
