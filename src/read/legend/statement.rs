//! The lines of a legend, as gridkeep writes them.

use std::fmt;

use crate::codes::About;
use crate::text::printable;

/// One thing that a legend can say. It is shown as TOML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Statement {
    /// The value is TOML.
    Setting {
        name: &'static str,
        value: String,
    },
    Accept(About),
    /// Entries of the `[player]`, which the legend may have already.
    Player(Vec<String>),
    /// A `[[rule]]` or a `[[start]]`. The first entry says what it is for.
    Table {
        name: &'static str,
        entries: Vec<String>,
    },
}

impl Statement {
    pub(crate) fn word(name: &'static str, word: &str) -> Self {
        Self::Setting { name, value: quoted(word) }
    }

    pub(crate) fn player(size: Option<(f64, f64)>, jump: Option<(f64, f64)>) -> Self {
        let short = |length: f64| (length * 1000.0).round() / 1000.0;
        let size =
            size.map(|(width, height)| format!("size = [{}, {}]", short(width), short(height)));
        let jump = jump.map(|(height, distance)| {
            format!("jump = {{ height = {height}, distance = {distance} }}")
        });
        Self::Player(size.into_iter().chain(jump).collect())
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting { name, value } => writeln!(f, "{name} = {value}"),
            Self::Accept(about) => writeln!(f, "accept = [\"{about}\"]"),
            Self::Player(entries) => writeln!(f, "[player]\n{}", entries.join("\n")),
            Self::Table { name, entries } => writeln!(f, "[[{name}]]\n{}", entries.join("\n")),
        }
    }
}

/// As a TOML string, with nothing in it that could steer a terminal.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = |it: char| match it {
        '"' | '\\' => format!("\\{it}"),
        _ if printable(&it.to_string()).len() != it.len_utf8() => {
            format!("\\u{:04X}", u32::from(it))
        }
        _ => it.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// As a key of a TOML table.
pub(crate) fn key(name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_bare { name.into() } else { quoted(name) }
}

/// An entry of a `match` that holds for any of these values.
pub(crate) fn condition<'a>(name: &str, values: impl IntoIterator<Item = &'a str>) -> String {
    let (mut numbers, mut tests) = (Vec::new(), Vec::new());
    for value in values {
        match value.parse::<i64>() {
            _ if name == "character" => tests.push(quoted(value)),
            Ok(number) => numbers.push(number),
            _ if value == "true" => tests.push(value.into()),
            // A brace would start a capture, and two dots may make a range.
            _ => tests.push(quoted(&value.replace('{', "*").replace("..", ".*."))),
        }
    }
    numbers.sort_unstable();
    for run in numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)) {
        match run {
            [first, _, .., last] => tests.push(format!("\"{first}..{last}\"")),
            _ => tests.extend(run.iter().map(i64::to_string)),
        }
    }
    let name = key(name);
    match &tests[..] {
        [only] => format!("{name} = {only}"),
        _ => format!("{name} = [{}]", tests.join(", ")),
    }
}
