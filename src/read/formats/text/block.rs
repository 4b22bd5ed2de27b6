//! Goes through a text block by block, with a view of the next lines. Blank lines and code fences
//! end a block.

use std::collections::VecDeque;
use std::ops::Range;

use crate::read::error::Error;
use crate::read::text::line::Line;
use crate::read::text::lines::Lines;

/// Enough of a map to tell how it is written. The rest is never held.
const VIEW_LINES: usize = 64;
const VIEW_BYTES: usize = 1 << 18;
const MOST_HELD: usize = 32 << 20;

pub(super) struct Blocks<'a> {
    lines: Lines<'a>,
    bytes: Vec<u8>,
    /// The number of each line in view, and where it is in `bytes`.
    view: VecDeque<(usize, Range<usize>)>,
    has_ended: bool,
    /// The length that a line of spaces must have to be a row of this block.
    open_row: Option<usize>,
    fences: usize,
    /// Whether the block lies between two code fences.
    pub(super) is_fenced: bool,
    /// Whether `~` is a cell, so that a line of them is no fence.
    pub(super) has_tildes: bool,
    /// Whether any line of spaces is a row.
    pub(super) has_sky: bool,
}

impl<'a> Blocks<'a> {
    pub(super) fn new(lines: Lines<'a>) -> Self {
        let (bytes, view) = Default::default();
        Self {
            lines,
            bytes,
            view,
            has_ended: true,
            open_row: None,
            fences: 0,
            is_fenced: false,
            has_tildes: false,
            has_sky: false,
        }
    }

    /// Brings the next lines into view: of this block, or else of the next. False at the end.
    pub(super) fn look_on(&mut self) -> Result<bool, Error> {
        self.look_within()?;
        while self.view.is_empty() {
            if !self.lines.advance()? {
                return Ok(false);
            }
            (self.has_ended, self.open_row, self.is_fenced) = (false, None, self.fences % 2 == 1);
            self.take_current();
            self.look_within()?;
        }
        Ok(true)
    }

    /// Brings the next lines of this block into view.
    pub(super) fn look_within(&mut self) -> Result<(), Error> {
        let passed = self.view.front().map_or(self.bytes.len(), |(_, span)| span.start);
        if 2 * passed > self.bytes.len() {
            self.bytes.drain(..passed);
            for (_, span) in self.view.iter_mut() {
                *span = span.start - passed..span.end - passed;
            }
        }
        while !self.has_ended
            && (self.view.len() < 3
                || self.view.len() < VIEW_LINES && self.bytes.len() < VIEW_BYTES)
        {
            self.has_ended = !self.lines.advance()?;
            if !self.has_ended {
                self.take_current();
            }
        }
        Ok(())
    }

    fn take_current(&mut self) {
        let line = self.lines.current();
        let is_as_wide = self.open_row == Some(line.bytes.len());
        let is_row = || match line.bytes.trim_ascii().first() {
            Some(b'~') => self.has_tildes || is_as_wide && !self.is_fenced,
            _ => {
                (is_as_wide || self.has_sky && !line.bytes.is_empty())
                    && line.bytes.iter().all(|&it| it == b' ')
            }
        };
        if line.is_blank() && !is_row() {
            self.fences += usize::from(!line.trimmed().is_empty());
            self.has_ended = true;
            return;
        }
        // Below a wall from side to side, or a title, a map has nowhere to go on.
        let is_closed =
            line.bytes.trim_ascii().iter().all(|it| b"#*".contains(it) || it.is_ascii_alphabetic());
        self.open_row = (line.is_blank() || !is_closed).then_some(line.bytes.len());
        self.view.push_back((line.number, self.bytes.len()..self.bytes.len() + line.bytes.len()));
        self.bytes.extend_from_slice(line.bytes);
    }

    pub(super) fn view(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.view
            .iter()
            .map(|(number, span)| Line { number: *number, bytes: &self.bytes[span.clone()] })
    }

    /// The next line of this block.
    pub(super) fn peek(&mut self) -> Result<Option<Line<'_>>, Error> {
        if self.view.is_empty() {
            self.look_within()?;
        }
        Ok(self.view().next())
    }

    pub(super) fn pass(&mut self) {
        self.view.pop_front();
    }
}

/// The lines of a list or a box drawing, which is read whole, at many bytes for each of its own.
#[derive(Default)]
pub(super) struct Held {
    lines: Vec<(usize, Vec<u8>)>,
    bytes: usize,
}

impl Held {
    pub(super) fn push(&mut self, line: Line<'_>) -> Result<(), Error> {
        self.bytes += line.bytes.len() + 64;
        if self.bytes > MOST_HELD {
            return Err(Error::limit("this map is too long: the limit for its form is 32 MiB"));
        }
        self.lines.push((line.number, line.bytes.to_vec()));
        Ok(())
    }

    pub(super) fn lines(&self) -> Vec<Line<'_>> {
        self.lines.iter().map(|(number, bytes)| Line { number: *number, bytes }).collect()
    }
}
