//! The ways in which a line holds a row of cells.

use crate::read::error::Error;
use crate::read::text::decode;
use crate::read::text::line::Line;

use super::alphabet::{Alphabet, BLOCKS, columns};
use super::title;

/// A cell's character, and its place in the bytes of its line.
pub(super) type Cell = (char, usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// A character for each cell.
    Plain,
    /// A cell in every `pitch`th column, with spaces between.
    Spaced { indent: usize, pitch: usize },
    /// Two characters for each cell, as in `██` or `||`.
    Doubled { indent: usize },
    /// Commas or tabs between cells.
    Separated(char),
}

impl Layout {
    /// The layout that all the rows have with which these lines start.
    pub(super) fn of<'a>(
        lines: impl Iterator<Item = Line<'a>> + Clone,
        alphabet: &mut Alphabet,
    ) -> Self {
        let Some(first) = lines.clone().next() else { return Self::Plain };
        if let [b'#' | b'*' | b'.', b'#' | b'*' | b'.', ..] = first.bytes.trim_ascii_start() {
            return Self::Plain;
        }
        let is_row = |line: &Line<'_>| {
            let text = decode::text(line.bytes);
            title::are_as_wide(&text, &decode::text(first.bytes))
                || !title::is_words(text.trim(), alphabet)
                    && !title::is_comment(text.trim(), alphabet)
        };
        let rows = lines.clone().take(lines.take_while(is_row).count());
        let top = columns(first);
        let marked: Vec<usize> = (0..top.len()).filter(|&it| !top[it].0.is_whitespace()).collect();
        let indent_of = |line| columns(line).iter().position(|it| !it.0.is_whitespace());
        let indent = rows.clone().filter_map(indent_of).min().unwrap_or(0);
        let pitch = if let [a, b, ..] = marked[..] { b - a } else { 0 };
        let is_even = marked.len() > 2 && marked.windows(2).all(|pair| pair[1] - pair[0] == pitch);
        let has = |character| top.iter().skip(indent).any(|it| it.0 == character);
        let is_open_row = rows.clone().count() == 1 && !has('.') && !has('0');
        let has_halves = top.iter().any(|it| is_half(it.0));
        let layouts = [
            (has(',') && !alphabet.is_cell(',')).then_some(Self::Separated(',')),
            has('\t').then_some(Self::Separated('\t')),
            ((is_even || has('0') || has('1')) && (2..=4).contains(&pitch) && !is_open_row)
                .then_some(Self::Spaced { indent, pitch }),
            (has_halves && !alphabet.is_cell('|')).then_some(Self::Doubled { indent }),
        ];
        let mut layouts = layouts.into_iter().flatten();
        let suits = |layout: &Self| match layout {
            // A later row that does not suit it is then an error, which says why.
            Self::Separated(_) => layout.cells(first).is_ok_and(|cells| cells.len() > 1),
            _ => rows.clone().all(|line| layout.cells(line).is_ok()),
        };
        layouts.find(suits).unwrap_or(Self::Plain)
    }

    pub(super) fn cells(self, line: Line<'_>) -> Result<Vec<Cell>, Error> {
        let columns = columns(line);
        let stray = |&(_, place): &Cell, expected: &str| {
            let message = format!("{} does not suit the rows above", line.name_character(place));
            line.error(
                line.character_span(place),
                &message,
                format!("expected {expected}; --literal reads every character as a cell"),
            )
        };
        let only = |group: &[Cell], expected: &str| {
            let mut marks = group.iter().filter(|it| !it.0.is_whitespace());
            let first = marks.next().copied().unwrap_or((' ', 0));
            marks.next().map_or(Ok(first), |second| Err(stray(second, expected)))
        };
        let after =
            |indent: usize| match columns.iter().take(indent).find(|it| !it.0.is_whitespace()) {
                Some(early) => Err(stray(early, "the same indentation")),
                None => Ok(columns.get(indent..).unwrap_or_default()),
            };
        match self {
            Self::Plain => Ok(columns),
            Self::Spaced { indent, pitch } => {
                let cell = |group: &[Cell]| match group[1..].iter().find(|it| it.0 != ' ') {
                    Some(second) => Err(stray(second, "a space between two cells")),
                    None => Ok(group[0]),
                };
                after(indent)?.chunks(pitch).map(cell).collect()
            }
            Self::Doubled { indent } => {
                let cell = |pair: &[Cell]| match pair {
                    [a, b] if a.0 == b.0 => Ok(*a),
                    _ => match pair.iter().find(|it| is_half(it.0)) {
                        Some(half) => Err(stray(half, "two characters for each cell")),
                        None => only(pair, "one mark in a cell"),
                    },
                };
                after(indent)?.chunks(2).map(cell).collect()
            }
            Self::Separated(mark) => {
                let start = columns
                    .iter()
                    .position(|it| it.0 == mark || !it.0.is_whitespace())
                    .unwrap_or(0);
                let cell = |group: &[Cell]| match group {
                    [('"', _), cell, ('"', _)] => Ok(*cell),
                    _ => only(group, "one character for each cell"),
                };
                let mut groups: Vec<&[Cell]> = columns[start..].split(|it| it.0 == mark).collect();
                groups.pop_if(|last| last.iter().all(|it| it.0 == ' '));
                groups.into_iter().map(cell).collect()
            }
        }
    }
}

/// Whether it is a wall that is twice as high as wide, and so often drawn in pairs.
fn is_half(character: char) -> bool {
    character == '|' || BLOCKS.chars().take(3).any(|it| it == character)
}
