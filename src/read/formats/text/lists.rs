//! Maps written as lists, in JSON or as a program prints them.
//!
//! ```text
//! ["#@#", "#>#"]      [[0, 1], [0, 0]]      grid = [['#', '.'], ['.', '.']]      [[0 1]
//!                                                                                 [0 0]]
//! ```

use crate::read::error::{Error, ErrorKind};
use crate::read::text::line::Line;

use super::alphabet::columns;
use super::layout::Cell;

/// Each cell comes with the line that it is on, since a row may have several.
pub(super) type Row<'a> = Vec<(Line<'a>, Cell)>;

/// The bytes of a first line before its list, if it opens one.
pub(super) fn opening(line: &str) -> Option<usize> {
    let is_braced = |at: usize| {
        let inner = line[at..].trim_start_matches(['{', ' ']);
        line[..at].trim_end().ends_with('=') && inner.trim().is_empty()
            || line[at..].starts_with("{{")
                && inner.starts_with(['0', '1', '\''])
                && inner.contains(',')
    };
    if let Some(at) = line.find('{').filter(|&at| is_braced(at)) {
        return Some(at);
    }
    let (before, list) = line.split_at(line.find('[')?);
    let is_name = before.trim().is_empty() || before.trim_end().ends_with(['=', '(']);
    let next = list[1..].trim_start().chars().next();
    (is_name
        && next.is_none_or(|it| "[\"'".contains(it) || it.is_ascii_digit() && list.contains(',')))
    .then_some(before.len())
}

/// The brackets that a line opens, less those that it closes.
pub(super) fn brackets_opened(line: &[u8]) -> isize {
    let (mut opened, mut quote) = (0, None);
    for &byte in line {
        match (byte, quote) {
            (_, Some(open)) if byte == open => quote = None,
            (b'"' | b'\'', None) => quote = Some(byte),
            (b'[' | b'{', None) => opened += 1,
            (b']' | b'}', None) => opened -= 1,
            _ => {}
        }
    }
    opened
}

/// Whether a line starts as the rest of a list would.
pub(super) fn may_go_on(line: Line<'_>) -> bool {
    line.bytes[line.trimmed()].first().is_some_and(|it| b"[]{}\"',01".contains(it))
}

/// The maps in `lines`: each outermost list, or each list in it if those are maps.
pub(super) fn maps<'a>(lines: &[Line<'a>], skipped: usize) -> Result<Vec<Vec<Row<'a>>>, Error> {
    let mut lists = Lists::default();
    for (index, &line) in lines.iter().enumerate() {
        let mut rest = columns(line)
            .into_iter()
            .filter(|&(_, offset)| index > 0 || offset >= skipped)
            .peekable();
        while let Some((character, place)) = rest.next() {
            let fault = |message, note: &str| {
                Err(line.error(line.character_span(place), message, note.into()))
            };
            match character {
                '[' | '{' if lists.open.len() == 3 => {
                    return fault("these lists are nested too deeply for a map", "expected a cell");
                }
                '[' | '{' => lists.open.push(Vec::new()),
                _ if lists.open.is_empty() => {}
                ']' | '}' => lists.close(),
                ',' | ' ' | '\t' => {}
                ':' => {
                    return fault("this list holds objects, and not rows", "expected a row")
                        .map_err(|error| error.with_kind(ErrorKind::NotALevel));
                }
                quote @ ('"' | '\'') => {
                    let mut cells = Vec::new();
                    while let Some(cell) = rest.next().filter(|it| it.0 != quote) {
                        cells.extend(
                            if cell.0 == '\\' { rest.next() } else { Some(cell) }
                                .map(|cell| (line, cell)),
                        );
                    }
                    lists.add(Entry::Text(cells));
                }
                _ => {
                    // NumPy prints a floating 1 as `1.`
                    if character.is_ascii_digit() && rest.next_if(|it| it.0 == '.').is_some() {
                        rest.next_if(|it| it.0 == '0');
                    }
                    if rest.peek().is_some_and(|next| !"]}, \t".contains(next.0)) {
                        return fault(
                            "this cell has more than one character",
                            "expected a digit, or a character in quotes",
                        );
                    }
                    lists.add(Entry::Text(vec![(line, (character, place))]));
                }
            }
        }
    }
    match lines.last() {
        Some(last) if !lists.open.is_empty() => Err(last.error(
            last.bytes.len()..last.bytes.len(),
            "this list is never closed",
            "expected `]`".into(),
        )),
        _ => Ok(lists.finish()),
    }
}

enum Entry<'a> {
    /// A cell, or a whole row.
    Text(Row<'a>),
    Row(Row<'a>),
    Map(Vec<Row<'a>>),
}

#[derive(Default)]
struct Lists<'a> {
    open: Vec<Vec<Entry<'a>>>,
    closed: Vec<Entry<'a>>,
}

impl<'a> Lists<'a> {
    fn add(&mut self, entry: Entry<'a>) {
        self.open.last_mut().unwrap_or(&mut self.closed).push(entry);
    }

    fn close(&mut self) {
        let entries = self.open.pop().unwrap_or_default();
        if entries.iter().all(|it| matches!(it, Entry::Text(cells) if cells.len() == 1)) {
            let cells = Self::sorted(entries).into_iter().flatten().flatten();
            self.add(Entry::Row(cells.collect()));
        } else {
            for map in Self::sorted(entries) {
                self.add(Entry::Map(map));
            }
        }
    }

    fn finish(self) -> Vec<Vec<Row<'a>>> {
        Self::sorted(self.closed)
    }

    /// The maps among `entries`, and one more of the rows that stand alone.
    fn sorted(entries: Vec<Entry<'a>>) -> Vec<Vec<Row<'a>>> {
        let (mut maps, mut rows) = (Vec::new(), Vec::new());
        for entry in entries {
            match entry {
                Entry::Map(map) => maps.push(map),
                Entry::Text(row) | Entry::Row(row) => rows.push(row),
            }
        }
        if !rows.is_empty() {
            maps.push(rows);
        }
        maps
    }
}
