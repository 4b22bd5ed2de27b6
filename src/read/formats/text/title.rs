//! Tells a line of words from a row of cells, though both may be made of letters.

/// The title that `line` holds, if it is one. `below` is the next line, where `line` is the first of
/// its block. `is_cell` says whether the legend knows a character.
///
/// A title is more letters and unknown signs than cells. If it could still be a row, the evidence
/// must be strong: it reads as words, or does not fit the map below.
pub(super) fn title(
    line: &str,
    below: Option<&str>,
    is_first: bool,
    is_cell: &mut dyn FnMut(char) -> bool,
) -> Option<String> {
    let line = line.trim();
    if let Some(comment) = line
        .strip_prefix("//")
        .or(line.strip_prefix(';'))
        .filter(|_| !is_cell(line.as_bytes()[0].into()))
    {
        return Some(comment.trim().into());
    }
    let text = undecorated(line);
    let letters = text.chars().filter(|it| it.is_alphabetic()).count();
    let unknown = text.chars().filter(|&it| !it.is_whitespace() && !is_cell(it)).count();
    let signs = text
        .chars()
        .filter(|&it| !it.is_whitespace() && !it.is_alphabetic() && is_cell(it))
        .count();
    let is_row_of_play = text.contains(['@', '$', '>', '{', '}']) && unknown == 0;
    let is_above_a_wall = below
        .map(str::trim)
        .is_some_and(|below| below.len() > 2 && below.chars().all(|it| matches!(it, '#' | '*')));
    let is_number =
        signs == 0 && is_above_a_wall && text.starts_with(|it: char| it.is_ascii_digit());
    if letters == 0 && !is_number
        || letters + unknown <= signs
        || is_row_of_play
        || text.starts_with(['#', '*', '.']) && unknown == 0
    {
        return None;
    }
    let has_word = text.split(|it: char| !it.is_alphabetic()).any(is_word) || is_phrase(text);
    let is_title = match below.map(str::trim) {
        _ if !is_first => {
            has_word
                && (unknown > 0
                    || text.contains(' ')
                    || signs == 0 && text.starts_with(char::is_uppercase))
        }
        _ if !has_word && text.starts_with(['#', '*']) && text.ends_with(['#', '*']) => false,
        _ if has_word || unknown > 0 => true,
        Some(below) if !below.is_empty() => {
            is_above_a_wall
                || letters >= 2
                    && below.chars().count() != line.chars().count()
                    && !text.contains(['#', '*', '.'])
        }
        _ => letters >= 2 && signs == 0,
    };
    is_title.then(|| text.into())
}

/// Without the marks of a heading, as in `## Cellar` or `== Cellar ==`.
fn undecorated(line: &str) -> &str {
    let is_mark = |it| matches!(it, '#' | '*' | '=' | '-');
    let inner = line.trim_start_matches(is_mark);
    if inner.len() < line.len()
        && (inner.starts_with(' ')
            || is_word(inner.trim_end_matches(is_mark)) && !line.ends_with('#'))
    {
        return inner.trim_end_matches(is_mark).trim();
    }
    line
}

fn is_word(word: &str) -> bool {
    reads_as_a_word(word, 4)
}

/// Several words may be shorter, as in `The End`.
fn is_phrase(text: &str) -> bool {
    text.contains(' ') && text.split(' ').all(|word| reads_as_a_word(word, 3))
}

/// Cased as words are, with a vowel, and not starting like the alphabet. `shortest` is at least 3.
fn reads_as_a_word(word: &str, shortest: usize) -> bool {
    let rest = || word.chars().skip(1);
    let lower = word.to_lowercase();
    word.len().min(lower.len()) >= shortest
        && word.chars().all(char::is_alphabetic)
        && (rest().all(|it| !it.is_uppercase()) || word.chars().all(char::is_uppercase))
        && lower.contains(|it: char| "aeiouy".contains(it) || !it.is_ascii())
        && !lower.as_bytes()[..3].windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) <= 1)
}
