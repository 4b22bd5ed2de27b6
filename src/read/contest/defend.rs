//! `height width range`, then rows of `0` and `1`.

use crate::defend::{Board, BoardBuilder};
use crate::read::error::{Error, ErrorKind};
use crate::read::text::decode::Input;
use crate::text::count;

use super::numbers::NumberRow;
use crate::read::text::scanner::{Scanner, Sides};

pub(in crate::read) fn read_board(
    input: Input<'_>,
    archers: usize,
    max_cells: usize,
) -> Result<Board, Error> {
    let mut scanner = Scanner::new(input)?;
    let size = scanner.size(Sides::HeightFirst, max_cells)?;
    // Checked here, while the width is still there to be pointed at.
    let mut builder = BoardBuilder::new(size, archers).map_err(|_| {
        let message =
            format!("{} cannot stand in {}", count(archers, "archer"), count(size.width, "column"));
        let note = if archers == 0 {
            "expected at least one archer"
        } else {
            "expected a column for each archer"
        };
        scanner.word_error(&message, note.into()).with_kind(ErrorKind::Archers)
    })?;
    let range = scanner.number("the archers' range")?;
    scanner.end_header("the height, the width and the range")?;

    let mut row = NumberRow::new(size.width, 1, "`0` or `1`");
    for y in 0..size.height {
        let (line, span) = scanner.take_row(y, size)?;
        row.read(line, span)?;
        builder.push_row(row.values());
    }
    scanner.end_input(size.height, "row")?;
    Ok(builder.finish(range))
}
