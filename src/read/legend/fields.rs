//! Takes values out of a TOML document, with errors that point into it.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use crate::read::error::Error;
use crate::read::text::decode::{LOST, SAVE_AS_UTF8};
use crate::text::printable;

use super::pattern::Pattern;

/// A document, and where its lines end.
pub(super) struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, line_ends: memchr::memchr_iter(b'\n', text.as_bytes()).collect() }
    }
}

/// A value, or a key, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    source: &'a Source<'a>,
    start: usize,
    end: usize,
    pub(super) value: &'a DeValue<'a>,
}

/// One `name = value`. Errors about `key` point at the name.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) name: &'a str,
    pub(super) key: Field<'a>,
    pub(super) value: Field<'a>,
}

impl<'a> Field<'a> {
    pub(super) fn new(source: &'a Source<'a>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { source, start: value.span().start, end: value.span().end, value: value.get_ref() }
    }

    pub(super) fn line(self) -> usize {
        1 + self.source.line_ends.partition_point(|&end| end < self.start)
    }

    pub(super) fn error(self, message: &str, note: impl Into<String>) -> Error {
        Error::in_text(self.source.text, self.start..self.end, message, note.into())
    }

    pub(super) fn expected(self, what: &str) -> Error {
        self.error("this value does not belong here", format!("expected {what}"))
    }

    /// A table's entries, in the order of the file.
    pub(super) fn entries(self) -> Result<Vec<Entry<'a>>, Error> {
        let table = self
            .value
            .as_table()
            .ok_or_else(|| self.expected("a table, such as { layer = \"Walls\" }"))?;
        let mut entries: Vec<Entry<'a>> = Vec::new();
        for (key, value) in table {
            let (value, Range { start, end }) = (Self::new(self.source, value), key.span());
            entries.push(Entry { name: key.get_ref(), key: Self { start, end, ..value }, value });
        }
        entries.sort_by_key(|entry| entry.key.start);
        Ok(entries)
    }

    /// The entries of a table that may have only the `known` keys.
    pub(super) fn entries_among(self, known: &[&str]) -> Result<Vec<Entry<'a>>, Error> {
        let entries = self.entries()?;
        match entries.iter().find(|entry| !known.contains(&entry.name)) {
            Some(entry) => Err(entry.key.unknown("key", entry.name, known)),
            None => Ok(entries),
        }
    }

    /// A list's values, or this one value.
    pub(super) fn each(self) -> Vec<Self> {
        match self.value.as_array() {
            Some(values) => values.iter().map(|value| Self::new(self.source, value)).collect(),
            None => vec![self],
        }
    }

    /// A string, or a number or a flag as it would be written.
    pub(super) fn text(self) -> Result<String, Error> {
        match self.value {
            DeValue::String(text) if text.contains(LOST) => {
                Err(self.error("this text is not UTF-8", SAVE_AS_UTF8))
            }
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(_) => Ok(self.integer()?.to_string()),
            DeValue::Float(number) => {
                Ok(number.as_str().parse::<f64>().unwrap_or_default().to_string())
            }
            DeValue::Boolean(flag) => Ok(flag.to_string()),
            _ => Err(self.expected("text, a number, true or false")),
        }
    }

    pub(super) fn pattern(self) -> Result<Pattern, Error> {
        Pattern::parse(&self.text()?)
            .map_err(|fault| self.error(fault, "expected a name in braces, such as {colour}"))
    }

    pub(super) fn integer(self) -> Result<i64, Error> {
        let integer = self
            .value
            .as_integer()
            .and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        integer.ok_or_else(|| self.expected("a whole number"))
    }

    pub(super) fn number(self) -> Result<f64, Error> {
        let number = match self.value {
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => self.integer().ok().map(|integer| integer as f64),
        };
        number.filter(|it| it.is_finite()).ok_or_else(|| self.expected("a finite number"))
    }

    pub(super) fn positive(self) -> Result<f64, Error> {
        let number = self.number()?;
        if number > 0.0 { Ok(number) } else { Err(self.expected("a number above 0")) }
    }

    /// Two numbers in a list, which are `what`.
    pub(super) fn pair(
        self,
        read: fn(Self) -> Result<f64, Error>,
        what: &str,
    ) -> Result<(f64, f64), Error> {
        match self.each()[..] {
            [first, second] => Ok((read(first)?, read(second)?)),
            _ => Err(self.expected(&format!("{what}, such as [1, 2]"))),
        }
    }

    pub(super) fn flag(self) -> Result<bool, Error> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false, without quotes"))
    }

    /// The place of this word in `choices`.
    pub(super) fn choice(self, what: &str, choices: &[&str]) -> Result<usize, Error> {
        let word = self.text()?;
        choices
            .iter()
            .position(|choice| choice.eq_ignore_ascii_case(&word))
            .ok_or_else(|| self.unknown(what, &word, choices))
    }

    fn unknown(self, what: &str, word: &str, known: &[&str]) -> Error {
        let note = match nearest(word, known.iter().copied()) {
            Some(guess) => format!("did you mean `{guess}`?"),
            None => format!("expected one of {}", known.join(", ")),
        };
        self.error(&format!("`{}` is not a {what} that belongs here", printable(word)), note)
    }
}

/// The one of `known` that `word` is most likely a slip of the hand for.
pub(in crate::read) fn nearest<'k>(
    word: &str,
    known: impl Iterator<Item = &'k str>,
) -> Option<&'k str> {
    let word = word.to_lowercase();
    let is_near = |known: &&str| known.len().abs_diff(word.len()) <= 3 && known.len() < 100;
    let distances = known
        .filter(is_near)
        .map(|known| (strsim::damerau_levenshtein(&word, &known.to_lowercase()), known));
    distances
        .filter(|&(distance, known)| 3 * distance <= known.len() + 1)
        .min()
        .map(|(_, known)| known)
}

pub(super) fn find<'a>(entries: &[Entry<'a>], name: &str) -> Option<Field<'a>> {
    entries.iter().find(|entry| entry.name == name).map(|entry| entry.value)
}

pub(super) fn required<'a>(
    table: Field<'a>,
    entries: &[Entry<'a>],
    name: &str,
) -> Result<Field<'a>, Error> {
    find(entries, name).ok_or_else(|| {
        table.error(
            &format!("this entry has no `{name}`"),
            format!("expected a line `{name} = ...`"),
        )
    })
}
