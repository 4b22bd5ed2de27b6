//! Splits a stream into lines, holding little more than one at a time.

use std::io;
use std::ops::Range;

use super::decode::{self, Input};
use super::line::Line;
use crate::read::error::Error;
use crate::read::error::ErrorKind;

/// Small at first, so that a small input costs little.
const FIRST_BUFFER: usize = 4 << 10;
/// Large enough to make system calls rare, and small enough to stay in the cache.
const USUAL_BUFFER: usize = 128 << 10;
/// Sixty-four bytes for each cell of the widest row.
const MAX_LINE: usize = 4 << 20;

pub(in crate::read) struct Lines<'a> {
    /// `None` once it has ended.
    input: Option<Input<'a>>,
    buffer: Vec<u8>,
    /// The part of `buffer` that follows the current line.
    unread: Range<usize>,
    current: Range<usize>,
    number: usize,
    after_carriage_return: bool,
}

impl<'a> Lines<'a> {
    pub(in crate::read) fn new(input: Input<'a>) -> Result<Self, Error> {
        Ok(Self {
            input: Some(decode::to_utf8(input)?),
            buffer: vec![0; FIRST_BUFFER],
            unread: 0..0,
            current: 0..0,
            number: 0,
            after_carriage_return: false,
        })
    }

    /// The line that [`advance`](Self::advance) last came to, without its ending.
    pub(in crate::read) fn current(&self) -> Line<'_> {
        Line { number: self.number, bytes: &self.buffer[self.current.clone()] }
    }

    /// Moves to the next line, which ends in LF, CRLF, CR or the end. False if there is none.
    pub(in crate::read) fn advance(&mut self) -> Result<bool, Error> {
        self.current = 0..0;
        let mut searched = 0;
        loop {
            if self.after_carriage_return && !self.unread.is_empty() {
                self.after_carriage_return = false;
                self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
            }
            let Range { start, end } = self.unread;
            if let Some(offset) = memchr::memchr2(b'\n', b'\r', &self.buffer[start + searched..end])
            {
                let ending = start + searched + offset;
                self.after_carriage_return = self.buffer[ending] == b'\r';
                (self.current, self.unread) = (start..ending, ending + 1..end);
                self.number += 1;
                return Ok(true);
            }
            searched = end - start;
            if searched >= MAX_LINE {
                let line = Line { number: self.number + 1, bytes: &self.buffer[start..end] };
                return Err(line
                    .error(0..0, "this line is too long", "the limit is 4 MiB".into())
                    .with_kind(ErrorKind::Limit));
            }
            if !self.refill()? {
                self.current = std::mem::take(&mut self.unread);
                self.number += usize::from(searched > 0);
                return Ok(searched > 0);
            }
        }
    }

    /// Reads more after the unread bytes. False at the end of the input.
    fn refill(&mut self) -> io::Result<bool> {
        let Some(input) = &mut self.input else { return Ok(false) };
        let capacity = self.buffer.len();
        if self.unread.end == capacity {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
            if capacity < USUAL_BUFFER || self.unread.end > capacity / 2 {
                self.buffer.resize(2 * capacity, 0);
            }
        }
        let read = loop {
            match input.read(&mut self.buffer[self.unread.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.unread.end += read;
        if read == 0 {
            self.input = None;
        }
        Ok(read > 0)
    }
}
