//! A count of cases; then for each, `height width`, the rows, and the keys held or `0`.

use std::fmt;
use std::ops::Range;

use crate::grid::Size;
use crate::keys::{LetterRows, Map, first_stray_byte};
use crate::read::error::Error;
use crate::read::text::decode::Input;
use crate::read::text::line::Line;
use crate::text::count;

use crate::read::text::scanner::{Scanner, Sides, wrong_length};

const HELD_KEYS: &str = "the keys held at the start: lower-case letters, or `0` for none";

/// The maps of a keys input, from [`Reader::keys`](crate::read::Reader::keys).
///
/// An error is the last item. It may follow the last map, if the input goes on after that.
pub struct KeysCases<'a> {
    state: State<'a>,
    max_cells: usize,
}

enum State<'a> {
    Unopened(Input<'a>),
    Open(Cases<'a>),
    Ended,
}

impl<'a> KeysCases<'a> {
    pub(in crate::read) fn new(input: Input<'a>, max_cells: usize) -> Self {
        Self { state: State::Unopened(input), max_cells }
    }

    /// The one map of an input that must not have more.
    pub(crate) fn only_case(input: Input<'a>, max_cells: usize) -> Result<Map, Error> {
        let mut cases = Cases::open(input)?;
        if cases.total != 1 {
            let note = "expected 1: `Reader::keys` reads several".into();
            return Err(cases.scanner.word_error("this input has several cases", note));
        }
        let map = cases.read_case(max_cells)?;
        cases.scanner.end_input(1, "case")?;
        Ok(map)
    }

    /// The number of cases that the input announced, while any are left or have just been read.
    pub(crate) fn total(&self) -> Option<usize> {
        if let State::Open(cases) = &self.state { Some(cases.total) } else { None }
    }

    fn try_next(&mut self) -> Result<Option<Map>, Error> {
        let mut cases = match std::mem::replace(&mut self.state, State::Ended) {
            State::Unopened(input) => Cases::open(input)?,
            State::Open(cases) => cases,
            State::Ended => return Ok(None),
        };
        if cases.done == cases.total {
            cases.scanner.end_input(cases.total, "case")?;
            return Ok(None);
        }
        let map = cases.read_case(self.max_cells)?;
        self.state = State::Open(cases);
        Ok(Some(map))
    }
}

impl Iterator for KeysCases<'_> {
    type Item = Result<Map, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.try_next().transpose()
    }
}

impl fmt::Debug for KeysCases<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeysCases").finish_non_exhaustive()
    }
}

struct Cases<'a> {
    scanner: Scanner<'a>,
    done: usize,
    total: usize,
}

impl<'a> Cases<'a> {
    fn open(input: Input<'a>) -> Result<Self, Error> {
        let mut scanner = Scanner::new(input)?;
        let total = scanner.number("the number of cases")?;
        if total == 0 {
            return Err(scanner.word_error("this input has no cases", "expected 1 or more".into()));
        }
        Ok(Self { scanner, done: 0, total })
    }

    fn read_case(&mut self, max_cells: usize) -> Result<Map, Error> {
        let size = self.read_header(max_cells)?;
        let mut rows = LetterRows::new(size);
        for y in 0..size.height {
            let (line, span) = self.scanner.take_row(y, size)?;
            let row = &line.bytes[span.clone()];
            if row.len() != size.width || first_stray_byte(row).is_some() {
                return Err(bad_row(line, span, y, size));
            }
            rows.push_row(row);
        }
        let Some((line, span)) = self.scanner.take_line()? else {
            return Err(self
                .scanner
                .ends_early("the input ends before the line of keys", HELD_KEYS));
        };
        self.done += 1;
        Ok(rows.finish(held_keys(line, span, size)?))
    }

    fn read_header(&mut self, max_cells: usize) -> Result<Size, Error> {
        if !self.scanner.has_more()? {
            let message =
                format!("the input ends after {} of {}", self.done, count(self.total, "case"));
            return Err(self.scanner.ends_early(&message, "the height and width of a case"));
        }
        let size = self.scanner.size(Sides::HeightFirst, max_cells).map_err(|error| {
            // Without the count, the first row is taken for the width.
            let at_a_row = error.spot().is_some_and(|spot| spot.excerpt.contains(['*', '.', '$']));
            if self.done == 0 && at_a_row {
                error.with_remark("the input starts with the number of cases")
            } else {
                error
            }
        })?;
        self.scanner.end_header("the height and the width")?;
        Ok(size)
    }
}

#[cold]
fn bad_row(line: Line<'_>, span: Range<usize>, y: usize, size: Size) -> Error {
    let row = &line.bytes[span.clone()];
    let is_letters = row.iter().all(u8::is_ascii_lowercase);
    if row == b"0" || is_letters && y + 1 == size.height {
        let message = format!("this case has only {} of its {}", y, count(size.height, "row"));
        let note = format!("expected a row of {}, found a line of keys", count(size.width, "cell"));
        return line.error(span, &message, note);
    }
    if let Some(offset) = first_stray_byte(row) {
        let at = span.start + offset;
        let message = format!("{} is not a cell", line.name_character(at));
        let note = "expected `*`, `.`, `$` or a letter".into();
        return line.error(line.character_span(at), &message, note);
    }
    wrong_length(line, span.end.min(span.start + size.width)..span.end, row.len(), size.width)
}

fn held_keys(
    line: Line<'_>,
    span: Range<usize>,
    size: Size,
) -> Result<impl Iterator<Item = u8>, Error> {
    let text = &line.bytes[span.clone()];
    let stray = line.words().flatten().find(|&at| !line.bytes[at].is_ascii_lowercase());
    let is_row = text.len() == size.width && first_stray_byte(text).is_none();
    match stray {
        Some(_) if text == b"0" => {}
        Some(_) if is_row && !text.iter().all(u8::is_ascii_alphabetic) => {
            let message = format!("this case has more than its {}", count(size.height, "row"));
            return Err(line.error(span, &message, format!("expected {HELD_KEYS}")));
        }
        Some(at) => {
            let message = format!("{} is not a key", line.name_character(at));
            return Err(line.error(
                line.character_span(at),
                &message,
                format!("expected {HELD_KEYS}"),
            ));
        }
        None => {}
    }
    Ok(text.iter().copied().filter(u8::is_ascii_lowercase))
}
