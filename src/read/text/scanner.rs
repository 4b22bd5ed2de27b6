//! What formats with a header share: the header, then rows, then nothing.

use std::num::IntErrorKind;
use std::ops::Range;

use crate::grid::{MAX_SIDE, Size};
use crate::read::error::{Error, ErrorKind};
use crate::read::text::decode::{self, Input};
use crate::read::text::line::Line;
use crate::read::text::lines::Lines;
use crate::text::count;

/// Goes through the lines that hold something: not blank ones, and not Markdown's code fences.
pub(in crate::read) struct Scanner<'a> {
    lines: Lines<'a>,
    /// The part of the current line that nothing has taken yet.
    rest: Range<usize>,
    /// The word that was taken last.
    word: Range<usize>,
    /// The number of the last line that held something.
    last_line: usize,
}

/// The order of the two sides in a header.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Sides {
    WidthFirst,
    HeightFirst,
}

impl<'a> Scanner<'a> {
    pub(in crate::read) fn new(input: Input<'a>) -> Result<Self, Error> {
        Lines::new(input).map(Self::over)
    }

    pub(in crate::read) fn over(lines: Lines<'a>) -> Self {
        Self { lines, rest: 0..0, word: 0..0, last_line: 0 }
    }

    /// Whether anything is left. Moves on to the next line if this one is used up.
    pub(in crate::read) fn has_more(&mut self) -> Result<bool, Error> {
        while self.rest.is_empty() {
            if !self.lines.advance()? {
                return Ok(false);
            }
            let line = self.lines.current();
            let content = line.trimmed();
            if !(content.is_empty() || line.is_code_fence(content.clone())) {
                (self.rest, self.last_line) = (content, line.number);
            }
        }
        Ok(true)
    }

    /// Takes all that is left of the next line that holds something.
    pub(in crate::read) fn take_line(&mut self) -> Result<Option<(Line<'_>, Range<usize>)>, Error> {
        Ok(self.has_more()?.then(|| (self.lines.current(), std::mem::take(&mut self.rest))))
    }

    /// Takes row `y` of a map.
    pub(in crate::read) fn take_row(
        &mut self,
        y: usize,
        size: Size,
    ) -> Result<(Line<'_>, Range<usize>), Error> {
        if !self.has_more()? {
            let message = format!("the input ends after {} of {}", y, count(size.height, "row"));
            return Err(
                self.ends_early(&message, &format!("a row of {}", count(size.width, "cell")))
            );
        }
        Ok((self.lines.current(), std::mem::take(&mut self.rest)))
    }

    /// Takes a number of a header, which may be on a line of its own. `what` is its name.
    pub(in crate::read) fn number(&mut self, what: &str) -> Result<usize, Error> {
        if !self.has_more()? {
            let message = if self.last_line == 0 {
                "the input is empty"
            } else {
                "the input ends inside a header"
            };
            return Err(self.ends_early(message, what));
        }
        let line = self.lines.current();
        let mut words = line.words_from(self.rest.start);
        self.word = words.next().unwrap_or(self.rest.clone());
        self.rest.start = words.next().map_or(self.rest.end, |next| next.start);
        match decode::text(&line.bytes[self.word.clone()]).parse::<usize>() {
            Ok(number) => Ok(number),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
                Err(self.word_error("this number is too large", format!("expected {what}")))
            }
            Err(_) => {
                Err(self.word_error("this is not a whole number", format!("expected {what}")))
            }
        }
    }

    /// Takes the two sides of a header.
    pub(in crate::read) fn size(&mut self, order: Sides, max_cells: usize) -> Result<Size, Error> {
        let size = match order {
            Sides::WidthFirst => {
                Size { width: self.side("the width")?, height: self.side("the height")? }
            }
            Sides::HeightFirst => {
                Size { height: self.side("the height")?, width: self.side("the width")? }
            }
        };
        if size.cells() > max_cells {
            let note = format!("it has {} cells, and the limit is {max_cells}", size.cells());
            return Err(self
                .word_error("this map is too large", note)
                .with_kind(ErrorKind::TooManyCells));
        }
        Ok(size)
    }

    fn side(&mut self, what: &str) -> Result<usize, Error> {
        let side = self.number(what)?;
        if (1..=MAX_SIDE).contains(&side) {
            return Ok(side);
        }
        let note = format!("expected {what}, from 1 to {MAX_SIDE}");
        Err(match side {
            0 => self.word_error("a side cannot be 0", note),
            _ => self.word_error("this side is past the limit", note).with_kind(ErrorKind::Limit),
        })
    }

    /// Checks that the header, which consists of `parts`, ends its line.
    pub(in crate::read) fn end_header(&self, parts: &str) -> Result<(), Error> {
        if self.rest.is_empty() {
            return Ok(());
        }
        let line = self.lines.current();
        // If the last number began a new line, that line is more likely the first row.
        if line.trimmed().start == self.word.start {
            let note = format!("expected {parts} before this row");
            return Err(line.error(line.trimmed(), "the header lacks a number", note));
        }
        let note = format!("expected the end of the line: the header is {parts}");
        Err(line.error(self.rest.clone(), "the header's line goes on too long", note))
    }

    /// Checks that the input ends here, after the `number` of `things` that it announced.
    pub(in crate::read) fn end_input(&mut self, number: usize, things: &str) -> Result<(), Error> {
        let Some((line, span)) = self.take_line()? else { return Ok(()) };
        let message = format!("the input goes on after its {}", count(number, things));
        Err(line.error(span, &message, "expected the end of the input".into()))
    }

    /// An error about the number that was taken last.
    pub(in crate::read) fn word_error(&self, message: &str, note: String) -> Error {
        self.lines.current().error(self.word.clone(), message, note)
    }

    /// An error on the line after the last, where `expected` should have been.
    pub(in crate::read) fn ends_early(&self, message: &str, expected: &str) -> Error {
        Line { number: self.last_line + 1, bytes: b"" }.error(
            0..0,
            message,
            format!("expected {expected}"),
        )
    }
}

/// The error for a row of `found` cells. `surplus` is the cells too many, or the row's end.
pub(in crate::read) fn wrong_length(
    line: Line<'_>,
    surplus: Range<usize>,
    found: usize,
    width: usize,
) -> Error {
    let message = if found < width { "this row is too short" } else { "this row is too long" };
    line.error(surplus, message, format!("expected {}, found {found}", count(width, "cell")))
}
