//! BOJ 1194: `height width`, then rows with `0` for the start and `1` for exits.

use std::io::Cursor;

use crate::grid::{BitGrid, Plan, Pos};
use crate::level::{Builder, Level, Lock, Start};
use crate::read::error::Error;
use crate::read::formats::sample::Sample;
use crate::read::text::decode::{Input, whole_text};
use crate::read::text::scanner::{Scanner, Sides, wrong_length};

/// Whether the input is such a maze and no level, and the input from its start.
pub(crate) fn is_maze(input: Input<'_>) -> Result<(bool, Input<'_>), Error> {
    let sample = Sample::new(input)?;
    if !sample.may_be_contest_maze() {
        return Ok((false, sample.into_input()));
    }
    let text = whole_text(sample.into_input())?;
    let rows = text.split(['\r', '\n']).skip_while(|it| !it.contains(char::is_numeric)).skip(1);
    let count = |marks: &[char]| rows.clone().map(|row| row.matches(marks).count()).sum::<usize>();
    // A map of nothing but 0 and 1 has many of each.
    let is_maze = count(&['@']) == 0
        && (count(&['0']) == 1 || count(&['0', '1']) > 0 && count(&['#', '.']) > 0);
    Ok((is_maze, Box::new(Cursor::new(text))))
}

pub(crate) fn read_maze(input: Input<'_>, max_cells: usize) -> Result<Level, Error> {
    let mut scanner = Scanner::new(input)?;
    let size = scanner.size(Sides::HeightFirst, max_cells)?;
    scanner.end_header("the height and the width")?;
    let (mut floor, mut things, mut start) = (BitGrid::with_width(size.width), Vec::new(), None);
    for y in 0..size.height {
        let (line, span) = scanner.take_row(y, size)?;
        let row = &line.bytes[span.clone()];
        let fault = |x: usize, message: &str, note: &str| {
            line.error(line.character_span(span.start + x), message, note.into())
        };
        if let Some(x) =
            row.iter().position(|it| !b"#.01".contains(it) && !it.is_ascii_alphabetic())
        {
            let message = format!("{} is not a cell", line.name_character(span.start + x));
            return Err(fault(x, &message, "expected `#`, `.`, `0`, `1` or a letter"));
        } else if row.len() != size.width {
            return Err(wrong_length(
                line,
                span.end.min(span.start + size.width)..span.end,
                row.len(),
                size.width,
            ));
        }
        floor.push_row();
        for (x, &cell) in row.iter().enumerate().filter(|(_, cell)| **cell != b'#') {
            let at = Pos::new(x, y);
            floor.set(at, true);
            if cell == b'0' && start.replace(at).is_some() {
                return Err(fault(x, "this is a second start", "expected one `0`"));
            }
            if cell != b'.' && cell != b'0' {
                things.push((at, char::from(cell)));
            }
        }
    }
    scanner.end_input(size.height, "row")?;
    let mut level = Builder::on(Plan::of_cells(size, floor), None, Vec::new());
    level.start(Start::At(
        start.ok_or_else(|| Error::malformed("this maze has no `0` for the start"))?,
    ));
    for (at, thing) in things {
        let name = thing.to_ascii_lowercase().to_string();
        match thing {
            '1' => _ = level.exit([at]),
            'a'..='z' => _ = level.key(&name, [at]),
            _ => _ = level.door(Some(Lock::new(&name)), [at]),
        }
    }
    let mut level = level.build().map_err(Error::malformed)?;
    level.goal = Some(crate::level::Goal::Exit);
    Ok(level)
}
