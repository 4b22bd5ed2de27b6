//! Text maps: a character for each cell, and blank lines between maps.

mod alphabet;
mod maze;
mod title;

use crate::grid::MAX_SIDE;
use crate::read::error::{Error, ErrorKind};
use crate::read::text::decode;
use crate::read::text::line::Line;
use crate::read::text::lines::Lines;

use crate::read::formats::characters::Characters;
use crate::read::formats::sample::Sample;
use crate::read::formats::{Context, Format, Sheets};
use crate::read::sheet::{Sheet, checked_size};

use alphabet::{IsCell, unknown_character};
use title::title;

pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    !sample.is_json_object()
}

pub(super) fn recognises_maze(sample: &Sample<'_>) -> bool {
    maze::is_border(&sample.first)
}

/// Reads each map when it is asked for. Text maps and mazes may be mixed.
pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<Sheets<'_>, Error> {
    let Context { format, max_cells, mut is_cell, is_strict, .. } = context;
    let lines = Lines::new(sample.into_input())?;
    let mut maps = Some(TextMaps { lines, format, max_cells, is_strict, next_title: None });
    let mut is_first = true;
    Ok(Box::new(std::iter::from_fn(move || {
        let (next, was_first) = (maps.as_mut()?.next(&mut is_cell), std::mem::take(&mut is_first));
        maps.take_if(|_| !matches!(next, Ok(Some(_))));
        match next {
            Ok(None) if was_first => Some(Err(Error::not_a_level("there is no map in this input"))),
            next => next.unwrap_or_else(|error| Some(Err(error))),
        }
    })))
}

struct TextMaps<'a> {
    lines: Lines<'a>,
    /// `None` tells mazes from text by their first line.
    format: Option<Format>,
    max_cells: usize,
    /// Whether a character that the legend lacks is an error.
    is_strict: bool,
    /// A title that was met at the end of the map before.
    next_title: Option<String>,
}

type Map = Result<(Format, Sheet), Error>;

impl TextMaps<'_> {
    /// The next map. The outer error ends the input, and the inner one only this map.
    fn next(&mut self, is_cell: IsCell<'_>) -> Result<Option<Map>, Error> {
        let mut name = self.next_title.take();
        let mut map = Rows {
            characters: Characters::new(),
            height: 0,
            left: usize::MAX,
            right: 0,
            fault: None,
            is_strict: self.is_strict,
        };
        // A first line is held back until the one below shows what it is.
        let mut held: Option<(usize, Vec<u8>)> = None;
        let first_line = loop {
            let has_line = self.lines.advance()?;
            let line = self.lines.current();
            let is_blank = !has_line || line.is_blank();
            if let Some((number, bytes)) = held.take() {
                let below = if is_blank { "".into() } else { decode::text(line.bytes) };
                match title(&decode::text(&bytes), Some(&below), true, &mut |it| {
                    is_cell(Format::Text, it)
                }) {
                    Some(title) => name = name.or(Some(title)).filter(|name| !name.is_empty()),
                    None if is_rule(&bytes, is_cell) => {}
                    None => {
                        map.push(Line { number, bytes: &bytes }, is_cell)?;
                        break number;
                    }
                }
            }
            if !has_line {
                return Ok(None);
            } else if is_blank {
                continue;
            }
            if self.format != Some(Format::Text) && maze::is_border(&decode::text(line.bytes)) {
                let is_cell =
                    &mut |format, character| !self.is_strict || is_cell(format, character);
                return Ok(Some(
                    maze::read(&mut self.lines, self.max_cells, is_cell)?
                        .map(|sheet| (Format::Maze, Sheet { name, ..sheet })),
                ));
            }
            held = Some((line.number, line.bytes.to_vec()));
        };
        loop {
            let line = self.lines.current();
            if line.is_blank() {
                break;
            }
            // Nearly every row starts with a wall or floor, and need not be looked at as words.
            if !matches!(
                line.bytes.trim_ascii_start(),
                [b'#' | b'*' | b'.', b'#' | b'*' | b'.', ..]
            ) {
                self.next_title = title(&decode::text(line.bytes), None, false, &mut |it| {
                    is_cell(Format::Text, it)
                });
            }
            if self.next_title.is_some() {
                break;
            }
            map.push(line, is_cell)?;
            if map.height * (map.right - map.left) > self.max_cells {
                checked_size((map.right - map.left) as i64, map.height as i64, self.max_cells)?;
            }
            self.lines.advance()?;
        }
        if self.format == Some(Format::Maze) {
            return Err(Error::malformed(format!(
                "line {first_line} is not the top of a maze, such as `+--+--+`"
            )));
        }
        Ok(Some(
            map.finish(first_line, self.max_cells)
                .map(|sheet| (Format::Text, Sheet { name, ..sheet })),
        ))
    }
}

struct Rows {
    characters: Characters,
    height: usize,
    /// The columns that hold more than space, so indentation and trailing space do not count.
    left: usize,
    right: usize,
    fault: Option<Error>,
    is_strict: bool,
}

impl Rows {
    fn push(&mut self, line: Line<'_>, is_cell: IsCell<'_>) -> Result<(), Error> {
        let (y, fault, is_strict) = (self.height, &mut self.fault, self.is_strict);
        let mut check = |character: char, place: usize| {
            if fault.is_none()
                && (is_strict || character.is_control())
                && !is_cell(Format::Text, character)
            {
                *fault = Some(unknown_character(line, place));
            }
        };
        let tabs = line.bytes.iter().take_while(|&&byte| byte == b'\t').count();
        let content = line.trimmed();
        let spaces = line.bytes[content.end..].iter().take_while(|&&byte| byte == b' ').count();
        let row = &line.bytes[tabs..content.end + spaces];
        let (left, right) = if row.is_ascii() {
            self.characters
                .push_ascii(tabs, y, row, |place| check(row[place].into(), tabs + place));
            (content.start, content.end)
        } else {
            let (mut place, mut x, mut bounds) = (tabs, tabs, (0, 0));
            while let Some((character, length)) = line.character(place) {
                let is_space =
                    !content.contains(&place) || character.is_whitespace() && !character.is_ascii();
                let character = if is_space { ' ' } else { character };
                if self.characters.push(x, y, character) {
                    check(character, place);
                }
                bounds = (
                    if place == content.start { x } else { bounds.0 },
                    if place < content.end { x + 1 } else { bounds.1 },
                );
                (place, x) = (place + length, x + 1);
            }
            bounds
        };
        (self.left, self.right, self.height) = (self.left.min(left), self.right.max(right), y + 1);
        if (self.right - self.left).max(self.height) > MAX_SIDE {
            return Err(line
                .error(
                    0..0,
                    "this map is past the limit for a side",
                    format!("the limit is {MAX_SIDE} cells"),
                )
                .with_kind(ErrorKind::Limit));
        }
        // Binary data is not worth reading on through.
        self.fault.take_if(|_| line.is_binary()).map_or(Ok(()), Err)
    }

    fn finish(self, first_line: usize, max_cells: usize) -> Result<Sheet, Error> {
        self.fault.map_or(Ok(()), Err)?;
        let size = checked_size((self.right - self.left) as i64, self.height as i64, max_cells)?;
        let is_dotted = self.characters.has(b'.');
        let is_wall = self.characters.has(b'#') || self.characters.has(b'*');
        let mut sheet = Sheet::new(size, self.characters.into_things(is_dotted));
        sheet.origin.0 = self.left as i32;
        sheet.things.retain_mut(|thing| {
            thing.footprint.clip(sheet.origin, size);
            thing.footprint.words().next().is_some()
        });
        if size.height == 1 && size.width > 2 && is_wall && sheet.things.len() == 1 {
            let message = format!(
                "line {first_line} is a row of wall with a blank line or the end below it; blank lines separate maps"
            );
            return Err(Error::malformed(message));
        }
        Ok(sheet)
    }
}

/// A line that underlines a title or parts two maps.
fn is_rule(line: &[u8], is_cell: IsCell<'_>) -> bool {
    let line = line.trim_ascii();
    line.len() >= 3
        && b"-=_".contains(&line[0])
        && line.iter().all(|&byte| byte == line[0])
        && !is_cell(Format::Text, line[0].into())
}
