//! The start of an input, by which its format is told.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use serde::de::IgnoredAny;

use crate::read::error::{Error, ErrorKind};
use crate::read::text::decode::{self, Input, whole_text};
use crate::read::text::json::from_json;
use crate::read::text::scanner::Scanner;

/// Enough for any header, and little enough to copy.
const START: usize = 4 << 10;
/// JSON that is not valid is a damaged level if it has one of these, and otherwise other data.
const LEVEL_KEYS: [&str; 9] = [
    "compressionlevel",
    "infinite",
    "tileheight",
    "tilewidth",
    "tilelayer",
    "objectgroup",
    "__header__",
    "layerInstances",
    "tilesetId",
];

pub(crate) struct Sample<'a> {
    pub(super) start: Vec<u8>,
    /// The first two lines that hold something, without the space around them.
    pub(super) first: String,
    pub(super) second: String,
    /// Its file's, in lower case.
    pub(super) name: String,
    /// Whether the user has said what the characters of a text mean.
    pub(super) keeps_text: bool,
    rest: Input<'a>,
    /// A JSON object's text and keys, once it has been read.
    document: Option<(String, BTreeMap<String, Option<IgnoredAny>>)>,
}

/// What a contest's reader would make of an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Opening {
    /// Its first line holds only numbers, and they could be a header.
    Header,
    /// The same, but they look more like a row of a map.
    Digits,
    Other,
}

impl<'a> Sample<'a> {
    /// Reads no more than it must, since a person or a generator may be waiting for an answer.
    pub(crate) fn new(mut input: Input<'a>) -> Result<Self, Error> {
        let mut start = Vec::new();
        loop {
            let mut more = [0; START];
            let read = match input.read(&mut more) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            start.extend_from_slice(&more[..read]);
            let [first, second] = first_lines(&start)?;
            let has_blank_end = start.ends_with(b"\n\n") || start.ends_with(b"\n\r\n");
            if read == 0
                || !second.is_empty() && start.len() > 8
                || has_blank_end && first.contains(['#', '*', '.', '@', '$'])
                || !first.is_empty() && start.len() >= START
                || start.len() >= 16 * START
            {
                let rest: Input<'_> = if read == 0 { Box::new(io::empty()) } else { input };
                return Ok(Self {
                    start,
                    first,
                    second,
                    name: String::new(),
                    keeps_text: false,
                    rest,
                    document: None,
                });
            }
        }
    }

    pub(crate) fn opening(&self) -> Opening {
        let is_gap = |it: char| {
            it.is_whitespace() || matches!(it, '\u{200b}' | '\u{2060}' | '\u{feff}' | decode::LOST)
        };
        let is_number = |word: &&str| {
            let digits = word.trim_start_matches(['+', '-']);
            digits.starts_with(|it: char| it.is_ascii_digit())
                && digits.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
        };
        let words: Vec<&str> = self.first.split(is_gap).filter(|word| !word.is_empty()).collect();
        // No header is a row of 0 and 1 above another, or stands above walls.
        let bits = |line: &str| {
            let cells = line.bytes().filter(|it| !b" ,\t".contains(it));
            cells.clone().all(|it| b"01".contains(&it)).then(|| cells.count())
        };
        let is_long = |cells: usize| cells > 5 || cells > 2 && cells < self.first.len();
        match words[..] {
            _ if bits(&self.first).is_some_and(is_long)
                && bits(&self.first) == bits(&self.second) =>
            {
                Opening::Other
            }
            [_, _]
                if self.second.contains(['#', '@']) && !self.second.contains(char::is_numeric) =>
            {
                Opening::Other
            }
            _ if !words.iter().all(is_number) => Opening::Other,
            [only] if only.len() >= 3 => Opening::Digits,
            [_, _, _, _, ..] => Opening::Digits,
            _ => Opening::Header,
        }
    }

    /// Whether it opens with two whole numbers, and no `@` has been seen.
    pub(crate) fn may_be_contest_maze(&self) -> bool {
        let words: Vec<_> = self.first.split_whitespace().map(str::parse::<u64>).collect();
        matches!(words[..], [Ok(_), Ok(_)]) && !self.start.contains(&b'@')
    }

    pub(super) fn is_named(&self, endings: &[&str]) -> bool {
        endings.iter().any(|it| self.name.ends_with(it))
    }

    /// Whether it is JSON, XML or YAML, with one of these near its start.
    pub(super) fn mentions(&self, marks: &[&str]) -> bool {
        (self.is_json_object() || self.is_xml() || self.first.starts_with("%YAML"))
            && marks.iter().any(|mark| memchr::memmem::find(&self.start, mark.as_bytes()).is_some())
    }

    /// Whether it starts with `mark`, and `then` holds for the next character that is no space.
    fn opens(&self, mark: char, then: fn(char) -> bool) -> bool {
        let rest = self.first.strip_prefix(mark).map(str::trim_start);
        rest.and_then(|rest| rest.chars().chain(self.second.chars()).next()).is_some_and(then)
    }

    pub(super) fn is_xml(&self) -> bool {
        self.opens('<', |it| matches!(it, '?' | '!' | 'a'..='z'))
    }

    pub(super) fn is_json_object(&self) -> bool {
        self.opens('{', |it| it == '"')
    }

    /// Reads a JSON object to its end, for [`has_key`](Self::has_key).
    pub(super) fn list_keys(&mut self) -> Result<(), Error> {
        if self.is_json_object() && self.document.is_none() {
            let text = whole_text(Box::new(self.start.chain(&mut self.rest)))?;
            let keys = from_json(&text, "a level").map_err(|error| {
                let is_level = LEVEL_KEYS.iter().any(|key| text.contains(&format!("\"{key}\"")));
                if is_level { error } else { error.with_kind(ErrorKind::NotALevel) }
            })?;
            self.document = Some((text, keys));
        }
        Ok(())
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        self.document.as_ref().is_some_and(|(_, keys)| matches!(keys.get(key), Some(Some(_))))
    }

    /// The input from its start.
    pub(crate) fn into_input(self) -> Input<'a> {
        match self.document {
            Some((text, _)) => Box::new(Cursor::new(text)),
            None => Box::new(Cursor::new(self.start).chain(self.rest)),
        }
    }

    pub(super) fn into_text(self) -> Result<String, Error> {
        match self.document {
            Some((text, _)) => Ok(text),
            None => whole_text(self.into_input()),
        }
    }
}

fn first_lines(start: &[u8]) -> Result<[String; 2], Error> {
    let mut scanner = Scanner::new(Box::new(start))?;
    let mut take = || {
        let line = scanner.take_line()?.map(|(line, span)| decode::text(&line.bytes[span]).into());
        Ok::<_, Error>(line.unwrap_or_default())
    };
    Ok([take()?, take()?])
}
