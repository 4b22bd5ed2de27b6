//! Sokoban collections in XSB: boards, perhaps with run lengths, among titles and remarks.

use std::ops::Range;

use crate::codes::WarningCode;
use crate::grid::{BitGrid, Plan, Pos, Size};
use crate::read::error::{Error, ErrorKind};
use crate::read::raw_map::{RawMap, checked_size};
use crate::read::text::decode;
use crate::read::warning::Warning;
use crate::text::count;

use super::characters::Characters;
use super::sample::Sample;
use super::{Context, Format, RawMaps};

const CELLS: &str = "#@+$*. -_";
/// The .sok format's other signs for `@+$*`.
const LETTERS: &str = "pPbB";
/// A few bytes of run lengths can claim any number.
const MOST_CELLS: usize = 1 << 22;
const DEEPEST_GROUP: usize = 16;

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

/// In other files than its own, a board must leave no doubt: one player, crates, and either a sign
/// that a text map would not have, or spaces for floor and as many targets as crates.
pub(super) fn recognises(sample: &Sample<'_>) -> bool {
    if sample.is_named(&[".xsb", ".sok"])
        || sample.keeps_text
        || sample.is_xml()
        || sample.is_json_object()
        || !sample.start.contains(&b'$')
    {
        return sample.is_named(&[".xsb", ".sok"]);
    }
    let (text, is_plain) = (decode::text(&sample.start), |line: &str| {
        line.contains(['#', '*']) && line.chars().all(|it| CELLS.contains(it))
    });
    let lines: Vec<&str> = text
        .split(['\r', '\n'])
        .map(str::trim_end)
        .filter(|it| !it.is_empty() || !text.contains('\r'))
        .collect();
    lines.split(|line| !is_plain(line)).any(|rows| {
        let number = |marks: &str| {
            rows.iter().flat_map(|row| row.chars()).filter(|&it| marks.contains(it)).count()
        };
        let has_floor = |floor: &[u8]| {
            let mut pairs = rows.iter().flat_map(|row| row.as_bytes().windows(2));
            pairs.any(|pair| {
                pair.iter().any(|it| b"@$".contains(it)) && pair.iter().any(|it| floor.contains(it))
            })
        };
        // Cells with a space after each are a text map.
        let is_spaced = rows.iter().all(|row| !row.contains("##"));
        number("@+") == 1
            && number("$") > 0
            && number(".+") > 0
            && (number("+") > 0
                || has_floor(b"-_")
                || has_floor(b" ") && number("$") == number(".+"))
            && !is_spaced
    })
}

pub(super) fn read(sample: Sample<'_>, context: Context) -> Result<RawMaps<'_>, Error> {
    let text = sample.into_text()?.replace("\r\n", "\n").replace('\r', "\n");
    let (boards, gaps) = parts(&text);
    if boards.is_empty() {
        return Err(Error::not_a_level("there is no Sokoban board in this input"));
    }
    let owned = |rows: &Vec<Line<'_>>| {
        rows.iter().map(|&(number, row)| (number, row.to_owned())).collect::<Vec<_>>()
    };
    let boards: Vec<_> = boards.iter().map(owned).zip(titles(&gaps)).collect();
    let is_stated = context.format.is_some() || context.is_literal;
    Ok(Box::new(boards.into_iter().map(move |(rows, name)| {
        let mut raw =
            board(&text, &rows, context.max_cells).map_err(|it| it.about(name.as_deref()))?;
        if is_stated {
            raw.warnings.clear();
        }
        Ok((Format::Sokoban, RawMap { name, ..raw }))
    })))
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    /// It has walls, or a crate on a target at each end.
    Row,
    /// Other cells, such as the `-` of an empty row. They are a row only between two rows.
    Gap,
}

/// A line of walls with a slip in it is a row too, so that the slip is an error and cuts no board in two.
fn kind_of(line: &str) -> Kind {
    let is_sign = |it: char| CELLS.contains(it) || LETTERS.contains(it);
    let is_cell = |it: char| is_sign(it) || it.is_ascii_digit() || "()|\t\u{a0}".contains(it);
    let strays = line.chars().filter(|&it| !is_cell(it)).count();
    let walls = line.trim_start_matches(|it: char| it != '#' && is_cell(it));
    let is_walled = walls.starts_with('#') && (strays == 0 || line.ends_with('#'));
    let has_walls = line.matches('#').count() > 1 && !line.contains(char::is_numeric);
    let inner = line.trim_matches(|it: char| it.is_ascii_digit() || " -_()|".contains(it));
    let is_closed = inner.starts_with(['*', 'B']) && inner.ends_with(['*', 'B']);
    if line.ends_with(char::is_numeric) && line.matches('#').count() < 2 {
        Kind::Text
    } else if strays <= 2 && (is_walled || has_walls) || strays == 0 && is_closed {
        Kind::Row
    } else if strays == 0 && line.contains(is_sign) {
        Kind::Gap
    } else {
        Kind::Text
    }
}

/// The boards, and the lines before each and after the last.
fn parts(text: &str) -> (Vec<Vec<Line<'_>>>, Vec<Vec<&str>>) {
    let (mut lines, mut rows, mut kinds, mut is_comment) = (vec![], vec![], vec![], false);
    for (number, line) in text.lines().enumerate() {
        let word = line.trim().to_lowercase();
        let ends_comment = word.starts_with("comment-end") || word.starts_with("comment_end");
        is_comment = (is_comment || word == "comment:") && !ends_comment;
        let row = line.split(';').next().unwrap_or(line).trim_end();
        lines.push((!is_comment && !word.starts_with("comment")).then_some(line.trim()));
        rows.push((number, row));
        kinds.push(if is_comment { Kind::Text } else { kind_of(row) });
    }
    let has = |span: &Range<usize>, signs: &[char]| {
        rows[span.clone()].iter().any(|(_, row)| row.contains(signs))
    };
    let has_player = |span: &Range<usize>| has(span, &['@', '+', 'p', 'P']);
    let (mut spans, mut end) = (Vec::<Range<usize>>::new(), 0);
    for run in kinds.chunk_by(|a, b| a == b) {
        let span = end..end + run.len();
        end = span.end;
        match spans.last_mut() {
            _ if run[0] != Kind::Row => {}
            // Between two players, a line of dashes parts their boards.
            Some(above)
                if kinds[above.end..span.start].iter().all(|&it| it == Kind::Gap)
                    && !(has_player(&span) && has_player(above)) =>
            {
                above.end = span.end
            }
            _ => spans.push(span),
        }
    }
    // Stars with no wall or player are an ornament of the notes.
    spans.retain(|span| has(span, &['#']) || has_player(span));
    let (mut gaps, mut start) = (Vec::new(), 0);
    for span in spans.iter().chain([&(end..end)]) {
        gaps.push(lines[start..span.start].iter().flatten().copied().collect());
        start = span.end;
    }
    (spans.into_iter().map(|span| rows[span].to_vec()).collect(), gaps)
}

/// A collection puts its titles either above its boards or below them.
fn titles(gaps: &[Vec<&str>]) -> Vec<Option<String>> {
    fn keyed<'a>(line: &&'a str) -> Option<&'a str> {
        line.split_once(':')
            .filter(|(name, _)| name.trim_start_matches([';', ' ']).eq_ignore_ascii_case("title"))
            .map(|(_, value)| value.trim())
    }
    let is_free = |line: &&str| {
        !line.is_empty()
            && !line.split_once(':').is_some_and(|(name, _)| {
                name.chars().all(|it| it.is_alphabetic() || "; -".contains(it))
            })
    };
    let free = |lines: &[&str]| {
        let words: Vec<&str> = lines
            .iter()
            .copied()
            .filter(is_free)
            .map(|it| it.trim_matches([';', ' ', '\'', '"']))
            .collect();
        words[if words.len() > 2 { words.len() - 1 } else { 0 }..].join(" ").trim().to_owned()
    };
    let last = &gaps[gaps.len() - 1];
    let are_keys_below = last.iter().any(|it| keyed(it).is_some());
    let is_all_below = gaps[1..].iter().all(|gap| gap.first().is_some_and(is_free));
    let title = |pair: &[Vec<&str>]| {
        let named = if are_keys_below {
            pair[1].iter().find_map(keyed)
        } else {
            pair[0].iter().rev().find_map(keyed)
        };
        let paragraph = pair[0].rsplit(|it| it.is_empty()).find(|it| !it.is_empty());
        named.map_or_else(
            || free(if is_all_below { &pair[1][..1] } else { paragraph.unwrap_or_default() }),
            String::from,
        )
    };
    gaps.windows(2)
        .map(|pair| Some(format!("{:.80}", title(pair))).filter(|it| !it.is_empty()))
        .collect()
}

/// The one of `#@+$*.` and a space that means the same.
pub(in crate::read) fn usual_sign(character: char) -> Option<u8> {
    match character {
        'p' => Some(b'@'),
        'P' => Some(b'+'),
        'b' => Some(b'$'),
        'B' => Some(b'*'),
        '-' | '_' | '\u{a0}' => Some(b' '),
        _ => CELLS.contains(character).then_some(character as u8),
    }
}

/// Writes out run lengths and groups, with a line break for each `|`. An error has its place in the line.
fn expand(line: &str, room: usize) -> Result<String, (usize, &'static str, ErrorKind)> {
    let (mut groups, mut cells, mut times) = (Vec::new(), String::new(), None::<usize>);
    for (place, character) in line.char_indices() {
        let fault = |message| Err((place, message, ErrorKind::Malformed));
        let (first, times) = match (character, character.to_digit(10)) {
            (_, Some(digit)) => {
                times = Some(times.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
                continue;
            }
            ('(', _) if groups.len() == DEEPEST_GROUP => {
                return Err((place, "groups may be nested only 16 deep", ErrorKind::Limit));
            }
            ('(', _) => {
                groups.push((cells.len(), times.take()));
                continue;
            }
            (')', _) => match groups.pop() {
                Some(group) => group,
                None => return fault("this closes no group"),
            },
            (other, _) => {
                match usual_sign(other) {
                    Some(sign) => cells.push(sign.into()),
                    None if other == '|' => cells.push('\n'),
                    None => return fault("this is no cell of a Sokoban board"),
                }
                (cells.len() - 1, times.take())
            }
        };
        let (part, times) = (cells.split_off(first), times.unwrap_or(1));
        if part.len().saturating_mul(times) > room - first.min(room) {
            return Err((place, "a Sokoban board is limited to 4,194,304 cells", ErrorKind::Limit));
        }
        cells += &part.repeat(times);
    }
    if groups.is_empty() && times.is_none() {
        Ok(cells)
    } else {
        Err((line.len() - 1, "a count or a group is not finished", ErrorKind::Malformed))
    }
}

fn board(text: &str, lines: &[(usize, String)], max_cells: usize) -> Result<RawMap, Error> {
    let mut cells = String::new();
    for (number, line) in lines {
        let expanded = expand(line, MOST_CELLS.saturating_sub(cells.len())).map_err(
            |(place, message, kind)| {
                let at =
                    text.split_inclusive('\n').take(*number).map(str::len).sum::<usize>() + place;
                Error::in_text(
                    text,
                    at..at + 1,
                    message,
                    "expected one of `#@+$*.pPbB`, floor as a space, `-` or `_`, or a run length"
                        .into(),
                )
                .with_kind(kind)
            },
        )?;
        cells = cells + expanded.trim_end_matches('\n') + "\n";
    }
    let rows: Vec<&[u8]> = cells.lines().map(|row| row.trim_end().as_bytes()).collect();
    let indent =
        rows.iter().filter_map(|row| row.iter().position(|&it| it != b' ')).min().unwrap_or(0);
    let width = rows.iter().map(|row| row.len().saturating_sub(indent)).max().unwrap_or(0);
    let size = checked_size(width as i64, rows.len() as i64, max_cells.min(MOST_CELLS))?;
    let cell = |at: Pos| rows[at.y].get(at.x + indent).copied().unwrap_or(b' ');
    of_signs(size, cell).ok_or_else(|| {
        Error::malformed(format!("the board at line {} has no player", lines[0].0 + 1))
    })
}

/// The board whose cells have these usual signs, unless it has no player.
pub(in crate::read) fn of_signs(size: Size, cell: impl Fn(Pos) -> u8) -> Option<RawMap> {
    let number = |marks: &[u8]| size.positions().filter(|&at| marks.contains(&cell(at))).count();
    let player = size.positions().find(|&at| b"@+".contains(&cell(at)))?;
    // Spaces outside the walls are no room.
    let reach = |walls: &[u8]| {
        let mut plan =
            Plan::of_cells(size, BitGrid::from_fn(size, |at| !walls.contains(&cell(at))));
        let (mut reached, mut stack) = (BitGrid::empty(size), vec![player]);
        while let Some(at) = stack.pop() {
            plan.floor.set(at, false);
            reached.set(at, true);
            stack.extend(plan.steps_from(at).map(|(next, _)| next));
        }
        (plan.edge().map(|(at, _)| at).find(|&at| reached.get(at)), reached)
    };
    let (opening, inside) = reach(b"#");
    let mut characters = Characters::new();
    for at in size.positions().filter(|&at| cell(at) != b' ' || inside.get(at)) {
        characters.push(at.x, at.y, cell(at).into());
    }
    let mut raw = RawMap::new(size, characters.into_things(false));
    let mut warn =
        |at, message: String| raw.warnings.push(Warning::new(WarningCode::Ambiguous, at, &message));
    // A crate on a target may close a board, as a wall does.
    if opening.is_some()
        && let (Some(at), _) = reach(b"#*")
    {
        warn(
            Some(at),
            format!(
                "the board is open at {at}, and its edge is taken as a wall; --from sokoban says that this is meant"
            ),
        );
    }
    let (crates, targets) = (number(b"$*"), number(b".+*"));
    if crates > targets {
        let (crates, targets) = (count(crates, "crate"), count(targets, "target"));
        warn(
            None,
            format!(
                "the board has {crates} and {targets}, and is taken as won with crates to spare; --from sokoban says that this is meant"
            ),
        );
    }
    Some(RawMap { may_restart: true, ..raw })
}
