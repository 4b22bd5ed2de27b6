//! Reads an input with no leniency at all: single spaces, LF, and nothing after the last line.

use std::ops::{Range, RangeInclusive};

use crate::read::spot::spot;
use crate::read::{Error, ErrorKind};
use crate::report::Failure;

#[derive(Clone)]
pub(crate) struct StrictReader<'a> {
    text: &'a [u8],
    at: usize,
    /// The number or the character that was taken last.
    word: Range<usize>,
}

impl<'a> StrictReader<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0, word: 0..0 }
    }

    pub(crate) fn number(
        &mut self,
        what: &str,
        allowed: RangeInclusive<usize>,
    ) -> Result<usize, Failure> {
        Ok(self.integer(what, &[*allowed.start() as i32..=*allowed.end() as i32])? as usize)
    }

    /// Takes a number in its plainest spelling.
    pub(crate) fn integer(
        &mut self,
        what: &str,
        allowed: &[RangeInclusive<i32>],
    ) -> Result<i32, Failure> {
        let sign = usize::from(
            self.text.get(self.at) == Some(&b'-') && allowed.iter().any(|it| *it.start() < 0),
        );
        let digits =
            self.text[self.at + sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let expected = || {
            let spell = |it: &RangeInclusive<i32>| match it.clone().into_inner() {
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("from {least} to {most}"),
            };
            format!("{what}, {}", allowed.iter().map(spell).collect::<Vec<_>>().join(" or "))
        };
        if digits == 0 {
            return Err(self.unexpected(&expected()));
        }
        self.word = self.at..self.at + sign + digits;
        self.at = self.word.end;
        let word = String::from_utf8_lossy(&self.text[self.word.clone()]);
        let message = match word.parse() {
            _ if word.len() > 1 && word[sign..].starts_with('0') => {
                "this number has a leading zero"
            }
            Ok(number) if allowed.iter().any(|it| it.contains(&number)) => return Ok(number),
            _ => "this number is outside the statement's limits",
        };
        Err(self.violation(message, format!("expected {}", expected())))
    }

    /// Takes one of these words, and gives its place among them.
    pub(super) fn choice(&mut self, what: &str, words: &[String]) -> Result<i32, Failure> {
        let next = self.text[self.at..].split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let Some(place) = words.iter().position(|it| it.as_bytes() == next) else {
            return Err(self.unexpected(&format!("{what}, `{}`", words.join("` or `"))));
        };
        self.word = self.at..self.at + next.len();
        self.at = self.word.end;
        Ok(place as i32)
    }

    /// Takes `text` if it comes next.
    pub(super) fn take_text(&mut self, text: &str) -> bool {
        let is_there = self.text[self.at..].starts_with(text.as_bytes());
        self.at += if is_there { text.len() } else { 0 };
        is_there
    }

    /// The bytes that have been taken.
    pub(super) fn taken(&self) -> usize {
        self.at
    }

    pub(crate) fn word(&self) -> Range<usize> {
        self.word.clone()
    }

    /// Takes the next byte if it is of this kind.
    pub(crate) fn take_if(&mut self, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.text.get(self.at).copied().filter(|&byte| is_wanted(byte))?;
        self.at += 1;
        Some(byte)
    }

    /// Takes the next byte, which must be of this kind.
    pub(crate) fn take(
        &mut self,
        what: &str,
        is_wanted: impl Fn(u8) -> bool,
    ) -> Result<u8, Failure> {
        let byte = self.take_if(is_wanted).ok_or_else(|| self.unexpected(what))?;
        self.word = self.at - 1..self.at;
        Ok(byte)
    }

    /// Takes what follows a number: a line feed after the last of its line, and otherwise a space.
    pub(crate) fn gap(&mut self, ends_line: bool) -> Result<(), Failure> {
        let (gap, what) = match ends_line {
            true => (b'\n', "the end of the line (LF)"),
            false => (b' ', "one space and another number"),
        };
        if self.take_if(|byte| byte == gap).is_some() { Ok(()) } else { Err(self.unexpected(what)) }
    }

    pub(crate) fn end(&self) -> Result<(), Failure> {
        if self.at == self.text.len() {
            Ok(())
        } else {
            Err(self.unexpected("the end of the input"))
        }
    }

    /// A violation by the number that was taken last.
    pub(crate) fn violation(&self, message: &str, note: String) -> Failure {
        self.failure(self.word.clone(), message, note)
    }

    pub(super) fn unexpected(&self, expected: &str) -> Failure {
        let rest = &self.text[self.at..];
        let (found, length) = match rest {
            [] => ("the end of the input".into(), 0),
            [b'\n', ..] => ("the end of the line".into(), 0),
            [b'\r', ..] => ("a carriage return".into(), 1),
            [b' ', ..] => ("a space".into(), 1),
            [b'\t', ..] => ("a tab".into(), 1),
            [0xef, 0xbb, 0xbf, ..] => ("a byte-order mark".into(), 3),
            [byte, ..] if byte.is_ascii_graphic() => (format!("`{}`", char::from(*byte)), 1),
            [byte, ..] => (format!("the byte 0x{byte:02X}"), 1),
        };
        let message = format!("found {found}, which the statement does not allow here");
        self.failure(self.at..self.at + length, &message, format!("expected {expected}"))
    }

    pub(crate) fn failure(&self, span: Range<usize>, message: &str, note: String) -> Failure {
        Error::new(ErrorKind::Malformed, message, Some(spot(self.text, span, note))).into()
    }
}
