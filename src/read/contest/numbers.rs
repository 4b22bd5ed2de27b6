//! Reads a row of small decimal numbers, 64 bytes at a time.
//!
//! The vector path marks each number's last digit, adds ten where a digit comes before it, and
//! packs the marked bytes. It takes only plain rows. Anything else goes to the word-by-word path,
//! which either reads it (odd spaces, leading zeros) or says exactly what is wrong.

use std::ops::Range;

use crate::read::error::Error;
use crate::read::text::line::Line;
use crate::simd::{Bytes, Simd, vectorized};

use crate::read::text::scanner::wrong_length;

pub(super) struct NumberRow {
    width: usize,
    /// At most 19, since the tens digit is taken to be 1.
    largest: u8,
    /// What a cell is, for errors.
    expected: &'static str,
    /// Longer than the row, so that a whole vector can be written past its end.
    values: Vec<u8>,
}

impl NumberRow {
    pub(super) fn new(width: usize, largest: u8, expected: &'static str) -> Self {
        Self { width, largest, expected, values: vec![0; width + 64] }
    }

    /// The row that was read last.
    pub(super) fn values(&self) -> &[u8] {
        &self.values[..self.width]
    }

    /// Reads the bytes `span` of `line` as exactly one row.
    pub(super) fn read(&mut self, line: Line<'_>, span: Range<usize>) -> Result<(), Error> {
        if vectorized!(simd => self.read_plain(simd, &line.bytes[span.clone()])) {
            return Ok(());
        }
        self.read_word_by_word(line, span)
    }

    #[inline(always)]
    fn read_plain<S: Simd>(&mut self, simd: S, text: &[u8]) -> bool {
        let (mut found, mut digit_before, mut faults) = (0, 0, 0);
        for start in (0..text.len()).step_by(64) {
            let bytes = Bytes::load(simd, &text[start..], b' ');
            let digits = bytes.within(b'0', b'9');
            let digit_after = u64::from(text.get(start + 64).is_some_and(u8::is_ascii_digit));
            let after_a_digit = digits << 1 | digit_before;
            let last_digits = digits & !(digits >> 1 | digit_after << 63);
            let tens = digits & !last_digits;
            let values = bytes.minus(b'0').plus_at(after_a_digit, 10);
            digit_before = digits >> 63;

            faults |= !(digits | bytes.equal(b' ') | bytes.equal(b'\t'));
            // A middle digit has had ten added, so it is not 1 either.
            faults |= tens & !values.equal(1);
            faults |= last_digits & !values.within(0, self.largest);
            values.pack_into(last_digits, &mut self.values[found..]);
            found += last_digits.count_ones() as usize;
            if found > self.width {
                return false;
            }
        }
        faults == 0 && found == self.width
    }

    fn read_word_by_word(&mut self, line: Line<'_>, span: Range<usize>) -> Result<(), Error> {
        if self.width > 1
            && line.bytes[span.clone()].iter().all(u8::is_ascii_digit)
            && span.len() >= self.width.max(3)
        {
            return Err(line.error(
                span,
                "this row has no spaces between its cells",
                self.expectation(),
            ));
        }
        let mut surplus = span.end..span.end;
        let mut found = 0;
        for word in line.words_from(span.start) {
            let value = self.parse(line, word.clone())?;
            match self.values[..self.width].get_mut(found) {
                Some(cell) => *cell = value,
                None => surplus.start = surplus.start.min(word.start),
            }
            found += 1;
        }
        if found == self.width {
            Ok(())
        } else {
            Err(wrong_length(line, surplus, found, self.width))
        }
    }

    fn parse(&self, line: Line<'_>, word: Range<usize>) -> Result<u8, Error> {
        let mut value: u8 = 0;
        for at in word.clone() {
            if !line.bytes[at].is_ascii_digit() {
                let message = format!("{} does not belong in a row", line.name_character(at));
                return Err(line.error(line.character_span(at), &message, self.expectation()));
            }
            value = value.saturating_mul(10).saturating_add(line.bytes[at] - b'0');
        }
        if value > self.largest {
            return Err(line.error(
                word,
                "this number is too large for a cell",
                self.expectation(),
            ));
        }
        Ok(value)
    }

    fn expectation(&self) -> String {
        format!("expected {}, with spaces between cells", self.expected)
    }
}
