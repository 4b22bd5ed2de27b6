//! Small helpers for the words of messages.

use unicode_width::UnicodeWidthStr;

/// To eight places, without zeros at the end.
pub(crate) fn decimal(number: f64) -> String {
    format!("{number:.8}").trim_end_matches('0').trim_end_matches('.').into()
}

/// `text` with everything that could steer a terminal, or reorder or hide its neighbours, spelled
/// out as an escape.
pub fn printable(text: &str) -> String {
    if text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte)) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// A number and its noun: `1 row`, `2 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!(
        "{number} {noun}{}",
        if number == 1 {
            ""
        } else if noun.ends_with("ch") {
            "es"
        } else {
            "s"
        }
    )
}

/// `a`, `a and b`, `a, b and c`. Past `most` items, the rest are counted.
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut words: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    words.extend(Some(items.count()).filter(|&rest| rest > 0).map(|rest| format!("{rest} more")));
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}

/// The first `most` lines, and what `rest` says of the number left out.
pub fn abridged(
    lines: impl ExactSizeIterator<Item = String>,
    most: usize,
    rest: impl FnOnce(usize) -> String,
) -> Vec<String> {
    // One more line says as much as a line about it would.
    let shown = if lines.len() == most + 1 { most + 1 } else { most };
    let left_out = lines.len().saturating_sub(shown);
    lines.take(shown).chain((left_out > 0).then(|| rest(left_out))).collect()
}

/// Breaks `text` into lines no wider than `limit`, between words where it can.
pub fn wrap(text: &str, limit: f32, width_of: impl Fn(char) -> f32) -> Vec<String> {
    let (mut lines, mut line, mut width) = (Vec::new(), String::new(), 0.0);
    for character in text.chars() {
        if width + width_of(character) > limit && character != ' ' {
            let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
            lines.push(line.trim_end().to_owned());
            width = rest.chars().map(&width_of).sum();
            line = rest;
        }
        line.push(character);
        width += width_of(character);
    }
    lines.push(line);
    lines
}

/// A line for a terminal of so many columns, with its ending. It is [printable], at most 100 columns wide,
/// and broken between words only, so that a long name stays whole.
pub fn wrapped(line: &str, columns: usize) -> String {
    let (line, columns) = (printable(line), columns.clamp(20, 100));
    if line.len() <= columns {
        return line + "\n";
    }
    let words = line.trim_start();
    let indent = &line[..line.len() - words.len()];
    let (mut text, mut width) = (indent.to_owned(), indent.len());
    for (index, word) in words.split(' ').enumerate() {
        if index > 0 && width + 1 + word.width() > columns {
            text.extend(["\n    ", indent]);
            width = indent.len() + 4;
        } else if index > 0 {
            text.push(' ');
            width += 1;
        }
        text += word;
        width += word.width();
    }
    text + "\n"
}

/// Shows each of these types as its `name`.
macro_rules! display_by_name {
    ($($named:ty),*) => {$(
        impl std::fmt::Display for $named {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}
pub(crate) use display_by_name;
