//! Small helpers for the words of messages.

/// `text` with everything that could steer a terminal, or reorder or hide its neighbours, spelled
/// out as an escape.
pub fn printable(text: &str) -> String {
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

/// Another program's output, made safe to print and cut down to its first and last lines.
pub fn excerpt(text: &str, most_lines: usize) -> String {
    const WIDEST: usize = 200;
    let show = |line: &&str| {
        let kept: String = line.chars().take(WIDEST).collect();
        printable(&kept.replace('\t', "    "))
            + if kept.len() < line.len() { "...\n" } else { "\n" }
    };
    let lines: Vec<&str> = text.lines().collect();
    if lines.len() <= most_lines {
        return lines.iter().map(show).collect();
    }
    let (head, tail) = (most_lines * 3 / 4, most_lines / 4);
    let gap = format!("... {} left out ...", count(lines.len() - head - tail, "line"));
    lines[..head]
        .iter()
        .chain([&gap.as_str()])
        .chain(&lines[lines.len() - tail..])
        .map(show)
        .collect()
}
