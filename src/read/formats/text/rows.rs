//! Gathers the rows of one text map, and tells at the end whether they are a map at all.

use crate::codes::WarningCode::Ambiguous;
use crate::grid::MAX_SIDE;
use crate::read::error::{Error, ErrorKind};
use crate::read::formats::Known;
use crate::read::formats::characters::Characters;
use crate::read::raw_map::{RawMap, checked_size};
use crate::read::text::decode;
use crate::read::text::line::Line;
use crate::read::warning::Warning;

use super::alphabet::{Alphabet, columns, unknown_character};
use super::layout::Cell;
use super::options::Options;
use super::tally::Tally;
use super::{customs, title};

/// Custom may yet explain a few unknown characters, but not this many.
const MOST_UNKNOWN: usize = 64;

pub(super) struct Rows {
    options: Options,
    characters: Characters,
    height: usize,
    /// The columns that hold more than space, so indentation and trailing space do not count.
    left: usize,
    right: usize,
    is_ragged: bool,
    /// Whether the first row has a character for each cell, as a title would.
    starts_plain: bool,
    /// The number of the last row's line, which a list may have many rows on.
    last_line: usize,
    /// The first of each character that the legend lacks.
    unknown: Vec<(char, Error)>,
    /// The number and the start of the first row's line.
    first: Option<(usize, Vec<u8>)>,
}

impl Rows {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            characters: Characters::new(),
            height: 0,
            left: usize::MAX,
            right: 0,
            is_ragged: false,
            starts_plain: false,
            last_line: 0,
            unknown: Vec::new(),
            first: None,
        }
    }

    fn width(&self) -> usize {
        self.right.saturating_sub(self.left)
    }

    /// Adds a line with a character for each cell.
    pub(super) fn push_line(
        &mut self,
        line: Line<'_>,
        alphabet: &mut Alphabet,
    ) -> Result<(), Error> {
        self.starts_plain |= self.height == 0;
        let tabs = line.bytes.iter().take_while(|&&byte| byte == b'\t').count();
        let content = line.trimmed();
        let spaces = line.bytes[content.end..].iter().take_while(|&&byte| byte == b' ').count();
        let row = &line.bytes[tabs..content.end + spaces];
        if !row.is_ascii() {
            let space_around = |(it, place): Cell| {
                (line, (if content.contains(&place) { it } else { ' ' }, place))
            };
            return self.push_cells(line, columns(line).into_iter().map(space_around), alphabet);
        }
        let unknown = &mut self.unknown;
        self.characters.push_ascii(tabs, self.height, row, |place| {
            note_if_unknown(unknown, line, (row[place].into(), tabs + place), alphabet);
        });
        self.end_row(line, content)
    }

    pub(super) fn push_cells<'a>(
        &mut self,
        line: Line<'_>,
        cells: impl Iterator<Item = (Line<'a>, Cell)>,
        alphabet: &mut Alphabet,
    ) -> Result<(), Error> {
        let mut content: Option<std::ops::Range<usize>> = None;
        for (x, (line, cell)) in cells.enumerate() {
            if self.characters.push(x, self.height, cell.0) {
                note_if_unknown(&mut self.unknown, line, cell, alphabet);
            }
            if cell.0 != ' ' {
                content.get_or_insert(x..x).end = x + 1;
            }
        }
        self.end_row(line, content.unwrap_or_default())
    }

    fn end_row(&mut self, line: Line<'_>, content: std::ops::Range<usize>) -> Result<(), Error> {
        self.first
            .get_or_insert_with(|| (line.number, line.bytes[..line.bytes.len().min(400)].to_vec()));
        if !content.is_empty() {
            self.is_ragged |= self.height > 0 && content != (self.left..self.right);
            (self.left, self.right) = (self.left.min(content.start), self.right.max(content.end));
        }
        self.height += 1;
        if self.width().max(self.height) > MAX_SIDE {
            let error = line.error(
                0..0,
                "this map is past the limit for a side",
                format!("the limit is {MAX_SIDE} cells"),
            );
            return Err(error.with_kind(ErrorKind::Limit));
        } else if self.width() * self.height > self.options.max_cells {
            checked_size(self.width() as i64, self.height as i64, self.options.max_cells)?;
        }
        // Binary data is not worth reading on through.
        let is_new = std::mem::replace(&mut self.last_line, line.number) != line.number;
        match self.unknown.pop_if(|_| is_new && line.is_binary()) {
            Some((_, error)) => Err(error),
            None => Ok(()),
        }
    }

    /// An error of the kind `NotALevel` says that the rows are no map.
    pub(super) fn finish(self, alphabet: &mut Alphabet) -> Result<RawMap, Error> {
        let (number, bytes) = self.first.clone().unwrap_or_default();
        let first = Line { number, bytes: &bytes };
        let refusal = |note: &str| {
            first
                .error(first.trimmed(), "this is no map", note.into())
                .with_kind(ErrorKind::NotALevel)
        };
        let is_table = matches!(bytes.trim_ascii(), [b'|', rest @ ..] if rest.contains(&b'-') && rest.iter().all(|it| b"|-: ".contains(it)));
        if self.width() == 0 || is_table && !self.options.is_literal && !self.characters.has(b'@') {
            return Err(refusal("expected rows of cells"));
        }
        let size = checked_size(self.width() as i64, self.height as i64, self.options.max_cells)?;
        let is_dotted = self.characters.has(b'.');
        let mut raw = RawMap::new(size, self.characters.into_things(is_dotted));
        raw.origin.0 = self.left as i32;
        raw.things.retain_mut(|thing| {
            thing.footprint.clip(raw.origin, size);
            thing.footprint.words().next().is_some()
        });
        customs::apply(&mut raw, alphabet, self.options.is_literal);

        let tally = Tally::of(&raw, alphabet);
        let is_rectangle = size.height > 1 && size.width > 2 && !self.is_ragged;
        let is_map = self.options.is_literal || tally.is_of_a_map(is_rectangle);
        let text = decode::text(&bytes[first.trimmed()]);
        let may_be_title = self.starts_plain
            && !self.options.is_literal
            && size.height > 1
            && has_mixed_letters(&text, &raw, alphabet);
        let unknown = self.unknown.into_iter().filter(|&(character, _)| {
            (self.options.is_strict || character.is_control()) && !customs::covers(&raw, character)
        });
        // But for the others, 0 and 1 might be floor and wall.
        if let Some((_, mut error)) = unknown.min_by_key(|&(character, _)| "01".contains(character))
        {
            let line = error.spot().map_or("", |spot| spot.excerpt.trim());
            if (may_be_title || title::is_words(line, alphabet))
                && line.contains(|it: char| !it.is_numeric())
            {
                error = error
                    .with_remark("a line as wide as the map is a row, unless it starts with `;`");
            }
            return Err(if is_map { error } else { error.with_kind(ErrorKind::NotALevel) });
        }
        if self.options.is_literal {
            return Ok(raw);
        } else if tally.signs == 0 && is_rectangle && self.options.is_strict {
            let error = refusal(
                "it has only letters; if they are walls and floor, say so in a legend (--legend)",
            );
            return Err(if is_map { error.with_kind(ErrorKind::Malformed) } else { error });
        } else if !is_map && !is_rectangle {
            return Err(refusal(
                "expected walls, floor or a start; --literal reads it as a map all the same",
            ));
        } else if size.height == 1
            && size.width > 2
            && text.starts_with(['#', '*'])
            && raw.things.len() == 1
        {
            return Err(Error::malformed(format!(
                "line {number} is a row of wall with a blank line or the end below it; blank lines separate maps"
            )));
        }
        if may_be_title {
            let message = format!(
                "line {number}, `{text:.40}`, is read as a row; start it with `;` if it is a title, or give --literal if it is a row"
            );
            raw.warnings.push(Warning::new(Ambiguous, None, &message));
        }
        Ok(raw)
    }
}

/// Whether a row is nearly all letters, and neither the legend nor a custom says what they are.
fn has_mixed_letters(row: &str, raw: &RawMap, alphabet: &mut Alphabet) -> bool {
    if !row.contains(char::is_alphanumeric) {
        return false;
    }
    let (letters, signs) = title::letters_and_signs(title::without_marks(row), alphabet);
    let mut open = row.chars().filter(|&it| {
        it.is_alphanumeric() && alphabet.of(it) != Known::ByLegend && !customs::covers(raw, it)
    });
    letters > 3 * signs && open.next().is_some_and(|first| open.any(|it| it != first))
}

fn note_if_unknown(
    unknown: &mut Vec<(char, Error)>,
    line: Line<'_>,
    (character, place): Cell,
    alphabet: &mut Alphabet,
) {
    if unknown.len() < MOST_UNKNOWN && !alphabet.is_cell(character) {
        unknown.push((character, unknown_character(line, place)));
    }
}
