//! One line of input: its words, and errors that point into it.

use std::ops::Range;

use crate::read::error::{Error, ErrorKind};
use crate::read::spot::Spot;

use super::decode::{self, LOST};

/// What a no-break space becomes when text that is otherwise ASCII is saved by an old editor.
const LONE_NO_BREAK_SPACE: u8 = 0xa0;

#[derive(Clone, Copy)]
pub(in crate::read) struct Line<'a> {
    pub(in crate::read) number: usize,
    pub(in crate::read) bytes: &'a [u8],
}

impl Line<'_> {
    /// The line without the space around it.
    #[inline]
    pub(in crate::read) fn trimmed(self) -> Range<usize> {
        match self.bytes {
            [b'!'..=b'~', .., b'!'..=b'~'] => 0..self.bytes.len(),
            _ => self.without_spaces(),
        }
    }

    fn without_spaces(self) -> Range<usize> {
        let start = self.skip_spaces(0);
        let mut end = start + self.bytes[start..].trim_ascii_end().len();
        if self.bytes[start..end].last().is_some_and(|byte| !byte.is_ascii_graphic()) {
            // A character can only be told from its start, so go back to plain text and forward.
            let plain = self.bytes[start..end].iter().rposition(u8::is_ascii_graphic);
            let tail = plain.map_or(start, |offset| start + offset);
            end = self.words_from(tail).last().map_or(start, |word| word.end);
        }
        start..end
    }

    /// Whether the line is a Markdown code fence, with at most the name of a language after it.
    #[inline]
    pub(in crate::read) fn is_code_fence(self, content: Range<usize>) -> bool {
        let text = &self.bytes[content];
        if !(text.starts_with(b"```") || text.starts_with(b"~~~")) {
            return false;
        }
        let language =
            text[text.iter().take_while(|&&byte| byte == text[0]).count()..].trim_ascii();
        language.first().is_none_or(u8::is_ascii_alphabetic)
            && language.iter().all(u8::is_ascii_graphic)
    }

    /// Whether it holds nothing, or only a code fence.
    pub(in crate::read) fn is_blank(self) -> bool {
        let content = self.trimmed();
        content.is_empty() || self.is_code_fence(content)
    }

    pub(in crate::read) fn is_binary(self) -> bool {
        self.first_binary_byte().is_some()
    }

    pub(in crate::read) fn words(self) -> impl Iterator<Item = Range<usize>> {
        self.words_from(0)
    }

    /// The words between spaces, from byte `at` on.
    pub(in crate::read) fn words_from(self, mut at: usize) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = self.skip_spaces(at);
            at = start;
            while let Some((_, length)) = self.character(at).filter(|&(it, _)| !is_space(it)) {
                at += length;
            }
            (start < at).then_some(start..at)
        })
    }

    fn skip_spaces(self, mut at: usize) -> usize {
        while let Some((_, length)) = self.character(at).filter(|&(it, _)| is_space(it)) {
            at += length;
        }
        at
    }

    /// The character at byte `at` and its length. A byte that is no text is one of its own.
    pub(in crate::read) fn character(self, at: usize) -> Option<(char, usize)> {
        match *self.bytes.get(at)? {
            first @ ..0x80 => Some((first.into(), 1)),
            LONE_NO_BREAK_SPACE => Some(('\u{a0}', 1)),
            _ => {
                let rest = decode::text(&self.bytes[at..self.bytes.len().min(at + 4)]);
                let character = rest.chars().next()?;
                let is_lost = character == LOST && !self.bytes[at..].starts_with(b"\xef\xbf\xbd");
                Some((character, if is_lost { 1 } else { character.len_utf8() }))
            }
        }
    }

    /// The bytes of the character that starts at `at`.
    pub(in crate::read) fn character_span(self, at: usize) -> Range<usize> {
        at..at + self.character(at).map_or(0, |(_, length)| length)
    }

    /// Names the character at `at` so that it can be told from its look-alikes.
    pub(in crate::read) fn name_character(self, at: usize) -> String {
        match self.character(at) {
            None => "the end of the line".into(),
            Some((character, _)) if is_space(character) => "a space".into(),
            Some((character, _)) if character.is_ascii_graphic() => format!("`{character}`"),
            Some((LOST, 1)) => format!("the byte 0x{:02X}, which is not UTF-8,", self.bytes[at]),
            Some((_, 1)) => format!("the byte 0x{:02X}", self.bytes[at]),
            Some((character, _)) => format!("`{character}` (U+{:04X})", u32::from(character)),
        }
    }

    /// An error about the bytes `span`. If the line is not text at all, it says that instead.
    #[cold]
    pub(in crate::read) fn error(self, span: Range<usize>, message: &str, note: String) -> Error {
        let (span, message, note) = match self.first_binary_byte() {
            Some(at) => {
                let note = format!("expected text, found the byte 0x{:02X}", self.bytes[at]);
                (at..at + 1, "this is binary data, not text", note)
            }
            None => (span, message, note),
        };
        Error::new(
            ErrorKind::Malformed,
            message,
            Some(Spot::new(self.number, self.bytes, span, note)),
        )
    }

    /// A control code that text has no use for, or a first byte that starts no character.
    fn first_binary_byte(self) -> Option<usize> {
        if self.number == 1 && matches!(self.bytes, [0x80..=0x9f, ..]) {
            return Some(0);
        }
        self.bytes.iter().position(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31))
    }
}

/// Spaces of every width, including none, and the end-of-file mark of DOS.
fn is_space(character: char) -> bool {
    character.is_whitespace() && character != '\u{85}'
        || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}
