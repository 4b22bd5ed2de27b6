//! Tells formats apart by how a file starts.

use std::io::{self, Cursor, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::read::decode::Input;
use crate::read::error::Error;
use crate::read::scanner::Scanner;

use super::documents::from_json;
use super::image::is_image;

/// Enough for any header, and little enough to copy.
const START: usize = 4 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// The first line holds only numbers, or there is none.
    Numbers,
    Image,
    Xml,
    Json,
    MovingAi,
    Text,
}

/// What a contest's reader would make of the input, and the input again.
#[derive(Debug)]
pub enum Sniffed {
    /// Its first line holds only numbers, and they could be a header.
    Contest,
    /// The same, but they look more like a row of a map.
    Digits,
    /// Anything else.
    Level,
}

/// Looks at the start of `input`, and hands it back whole.
///
/// # Errors
/// If it cannot be read.
pub fn sniff<'a>(input: Box<dyn Read + 'a>) -> Result<(Sniffed, Box<dyn Read + 'a>), Error> {
    let (syntax, line, input) = detect(input)?;
    let words: Vec<&str> = line.split_whitespace().collect();
    let is_row = words.len() > 3 || words.len() == 1 && words[0].len() >= 3;
    Ok((
        if syntax != Syntax::Numbers {
            Sniffed::Level
        } else if is_row {
            Sniffed::Digits
        } else {
            Sniffed::Contest
        },
        input,
    ))
}

/// The syntax, the first line that holds something, and the input whole. Reads no more than it must,
/// since a person or a generator may be waiting for an answer.
pub(super) fn detect(mut input: Input<'_>) -> Result<(Syntax, String, Input<'_>), Error> {
    let mut start = Vec::new();
    loop {
        let mut more = [0; START];
        let read = match input.read(&mut more) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        start.extend_from_slice(&more[..read]);
        let mut scanner = Scanner::new(Box::new(&start[..]))?;
        let mut take = || {
            Ok::<_, Error>(
                scanner
                    .take_line()?
                    .map(|(line, span)| String::from_utf8_lossy(&line.bytes[span]).into_owned()),
            )
        };
        let (first, second) = (take()?, take()?);
        drop(scanner);
        let has_blank_end = start.ends_with(b"\n\n") || start.ends_with(b"\n\r\n");
        let ends_a_map = has_blank_end
            && first.as_ref().is_some_and(|line| line.contains(['#', '*', '.', '@', '$']));
        if read == 0
            || second.is_some() && start.len() > 8
            || ends_a_map
            || first.is_some() && start.len() >= START
            || start.len() >= 16 * START
        {
            let first = first.unwrap_or_default();
            let syntax = if is_image(&start) {
                Syntax::Image
            } else {
                classify(&first, &second.unwrap_or_default())
            };
            let rest: Input<'_> = if read == 0 { Box::new(io::empty()) } else { input };
            return Ok((syntax, first, Box::new(Cursor::new(start).chain(rest))));
        }
    }
}

fn classify(first: &str, second: &str) -> Syntax {
    let is_number = |word: &str| {
        let digits = word.trim_start_matches(['+', '-']);
        digits.starts_with(|it: char| it.is_ascii_digit())
            && digits.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
    };
    let opens = |mark: char, then: fn(char) -> bool| {
        first.strip_prefix(mark).is_some_and(|rest| {
            rest.trim_start().chars().chain(second.chars()).next().is_some_and(then)
        })
    };
    let starts = |line: &str, word: &str| {
        line.split_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    if first
        .split(|it: char| {
            it.is_whitespace() || matches!(it, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{fffd}')
        })
        .filter(|word| !word.is_empty())
        .all(is_number)
    {
        Syntax::Numbers
    } else if opens('<', |it| matches!(it, '?' | '!' | 'a'..='z')) {
        Syntax::Xml
    } else if opens('{', |it| it == '"') {
        Syntax::Json
    } else if starts(first, "type") && (starts(second, "height") || starts(second, "width")) {
        Syntax::MovingAi
    } else {
        Syntax::Text
    }
}

pub(super) enum JsonKind {
    TiledMap,
    LdtkProject,
    LdtkLevel,
}

pub(super) fn json_kind(text: &str) -> Result<JsonKind, Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Signs {
        layers: Option<IgnoredAny>,
        defs: Option<IgnoredAny>,
        layer_instances: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
    }
    match from_json(text, "a level")? {
        Signs { defs: Some(_), .. } => Ok(JsonKind::LdtkProject),
        Signs { layer_instances: Some(_), .. } => Ok(JsonKind::LdtkLevel),
        Signs { layers: Some(_), .. } => Ok(JsonKind::TiledMap),
        Signs { tilewidth: Some(_), .. } => {
            Err(Error::not_a_level("this is a Tiled tileset, and not a map"))
        }
        _ => Err(Error::not_a_level("this JSON is neither a Tiled map nor an LDtk project")),
    }
}
