//! Tells a title from a row: a title is a line of words that is not as wide as the row next to it.

use crate::read::formats::Known;

use super::alphabet::{Alphabet, is_wall};
use super::boxes::is_line;

/// A line that is no row.
#[derive(Default)]
pub(super) struct Title<'a> {
    /// Empty for a line of dashes, or of sides.
    pub(super) name: &'a str,
    /// Two numbers, which should be the size of the map below.
    pub(super) sides: Option<[usize; 2]>,
    /// Whether it could as well be a short row of the map next to it.
    pub(super) is_ambiguous: bool,
}

/// What stands next to a line, with no blank line between.
pub(super) struct Around<'a> {
    pub(super) row_above: Option<&'a str>,
    pub(super) is_below_title: bool,
    /// The next two lines.
    pub(super) below: [Option<&'a str>; 2],
}

/// `None` if the line is a row.
pub(super) fn of<'a>(
    line: &'a str,
    around: &Around<'_>,
    alphabet: &mut Alphabet,
) -> Option<Title<'a>> {
    let text = line.trim();
    let first = text.chars().next()?;
    if is_comment(text, alphabet) {
        let name = text.trim_start_matches(['/', ';']).trim();
        return Some(Title { name, ..Title::default() });
    }
    let rows = [around.row_above, row_below(line, around.below, alphabet)];
    let rows = || rows.into_iter().flatten();
    let is_as_wide = rows().any(|row| are_as_wide(line, row));
    if is_underline(text, alphabet) {
        let is_row = rows().any(|row| row.contains('|')) || is_as_wide && !around.is_below_title;
        return (!is_row).then(Title::default);
    }
    if let Some(sides) = sides(text, alphabet) {
        // `3 3` is as wide as its map, and `1 0` is a row above `0 1`.
        let is_row = |row: &str| are_as_wide(line, row) && row.trim().starts_with(char::is_numeric);
        if sides.contains(&text.len()) || !rows().any(is_row) {
            return Some(Title { sides: Some(sides), ..Title::default() });
        }
    }
    if is_as_wide || !is_words(text, alphabet) {
        return None;
    }
    let name = without_marks(text);
    let is_drawn_alike = match around.row_above {
        Some(row) if first.is_alphanumeric() => row.trim_start().starts_with(first),
        Some(_) if name != text => text.ends_with(is_wall_or_line),
        Some(_) => alphabet.is_cell(first) || is_wall_or_line(first),
        None => {
            let below = around.below[0].unwrap_or_default();
            text.len() > 2 && text.chars().all(|it| below.contains(it))
        }
    };
    if is_drawn_alike {
        return None;
    }
    let is_in_reach = rows().any(|row| !row.trim().chars().all(is_wall_or_line));
    let fits = rows().any(|row| width(text) < width(row)) || name.contains(is_wall);
    let is_ambiguous = is_in_reach && fits && text.chars().all(|it| alphabet.is_cell(it));
    Some(Title { name, sides: None, is_ambiguous })
}

/// The next line, unless it is a part of the heading. Rows of letters show in their equal widths.
fn row_below<'a>(
    line: &str,
    [next, after]: [Option<&'a str>; 2],
    alphabet: &mut Alphabet,
) -> Option<&'a str> {
    let next = next?;
    let is_heading = if is_words(next.trim(), alphabet) {
        is_underline(line.trim(), alphabet)
            || !are_as_wide(line, next)
            || after.map_or(next.trim().contains(' '), |after| !are_as_wide(next, after))
    } else {
        is_comment(next.trim(), alphabet)
            || is_underline(next.trim(), alphabet) && is_words(line.trim(), alphabet)
    };
    (!is_heading).then_some(next)
}

/// More letters and digits than other signs, and no start, exit or treasure. What the legend names
/// is a sign.
pub(super) fn is_words(text: &str, alphabet: &mut Alphabet) -> bool {
    if !text.contains(char::is_alphanumeric) || text.contains(['@', '>', '$']) {
        return false;
    }
    let (letters, signs) = letters_and_signs(without_marks(text), alphabet);
    letters > signs
}

pub(super) fn letters_and_signs(text: &str, alphabet: &mut Alphabet) -> (usize, usize) {
    let (mut letters, mut signs) = (0, 0);
    for character in text.chars() {
        if character.is_alphanumeric() && alphabet.of(character) != Known::ByLegend {
            letters += 1;
        } else if !character.is_whitespace() {
            signs += 1;
        }
    }
    (letters, signs)
}

/// Without the marks of a heading, as in `## Cellar` or `== 2 ==`.
pub(super) fn without_marks(text: &str) -> &str {
    let is_mark = |it: char| !it.is_alphanumeric() && !it.is_whitespace();
    let Some(inner) = text.trim_start_matches(is_mark).strip_prefix(' ') else { return text };
    let is_named = inner.contains(char::is_numeric)
        || inner.split(|it: char| !it.is_alphabetic()).any(|word| word.len() > 2);
    if !is_named || !inner.starts_with(char::is_alphanumeric) {
        return text;
    }
    inner.trim_end_matches(is_mark).strip_suffix(' ').unwrap_or(inner).trim_end()
}

pub(super) fn is_comment(text: &str, alphabet: &mut Alphabet) -> bool {
    text.starts_with(';') && alphabet.of(';') != Known::ByLegend
        || text.starts_with("//") && alphabet.of('/') != Known::ByLegend
}

/// A line that underlines a title or parts two maps.
fn is_underline(text: &str, alphabet: &mut Alphabet) -> bool {
    match *text.as_bytes() {
        [mark @ (b'-' | b'=' | b'_'), _, _, ..] => {
            text.bytes().all(|it| it == mark) && !alphabet.is_cell(mark.into())
        }
        _ => false,
    }
}

/// As in `3 6` or `6x3`.
fn sides(text: &str, alphabet: &mut Alphabet) -> Option<[usize; 2]> {
    let (a, b) = text.split_once([' ', '\t', ',', 'x', '×'])?;
    let b = b.trim_start_matches([' ', '\t', 'x', '×']);
    let sides = [a.parse().ok()?, b.parse().ok()?];
    let is_named = text.chars().all(|it| it == ' ' || alphabet.of(it) == Known::ByLegend);
    (!is_named).then_some(sides)
}

fn is_wall_or_line(character: char) -> bool {
    is_wall(character) || is_line(character) || "+-|".contains(character)
}

fn width(line: &str) -> usize {
    line.trim().chars().count()
}

/// Spaces at the end of a row may be floor.
pub(super) fn are_as_wide(a: &str, b: &str) -> bool {
    width(a) == width(b) || a.trim_start().chars().count() == b.trim_start().chars().count()
}
