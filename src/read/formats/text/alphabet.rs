//! What text maps and drawn mazes share about their characters.

use crate::read::error::Error;
use crate::read::text::line::Line;

use crate::read::formats::Format;

/// Says whether the legend knows a character of this format.
pub(super) type IsCell<'a> = &'a mut dyn FnMut(Format, char) -> bool;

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
