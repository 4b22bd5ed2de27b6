//! Two sides, then each cell's sum of walls.

use crate::grid::{Fault, MapError, Pos, Size};
use crate::read::error::{Error, ErrorKind};
use crate::read::text::decode::Input;
use crate::read::text::line::Line;
use crate::rooms::{CastleBuilder, Map};
use crate::text::count;

use super::numbers::NumberRow;
use crate::read::text::scanner::{Scanner, Sides};

/// The judges that set the castle problem. They differ in the header and in what is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Baekjoon 2234: the width, then the height.
    #[default]
    Boj,
    /// USACO's "The Castle": the width, then the height.
    Usaco,
    /// IOI 1994: the height, then the width.
    Ioi,
    /// POJ 1164: the height, then the width.
    Poj,
}

impl Dialect {
    /// Whether the header gives the width before the height.
    pub(crate) const fn width_first(self) -> bool {
        matches!(self, Self::Boj | Self::Usaco)
    }
}

pub(in crate::read) fn read_castle(
    input: Input<'_>,
    dialect: Dialect,
    max_cells: usize,
) -> Result<Map, Error> {
    let (order, header) = if dialect.width_first() {
        (Sides::WidthFirst, "the width and then the height")
    } else {
        (Sides::HeightFirst, "the height and then the width")
    };
    let mut scanner = Scanner::new(input)?;
    let size = scanner.size(order, max_cells)?;
    scanner.end_header(header)?;

    let mut builder = CastleBuilder::new(size);
    let [mut row, mut above] =
        [(); 2].map(|()| NumberRow::new(size.width, 15, "a sum of walls from 0 to 15"));
    for y in 0..size.height {
        let (line, span) = scanner.take_row(y, size)?;
        if let Err(error) = row.read(line, span.clone()) {
            if y > 0 || size.width == size.height || line.words().count() != size.height {
                return Err(error);
            }
            let note = format!(
                "the header is read as {header}, but the file has {} of {}",
                count(size.width, "row"),
                count(size.height, "cell"),
            );
            let swapped = line.error(span, "the rows fit the header only in the other order", note);
            return Err(if rest_fits_swapped(&mut scanner, size)? {
                swapped.with_kind(ErrorKind::SwappedSides)
            } else {
                error
            });
        }
        builder
            .push_row(row.values())
            .map_err(|fault| one_sided_wall(&fault, line, y, [above.values(), row.values()]))?;
        std::mem::swap(&mut row, &mut above);
    }
    scanner.end_input(size.height, "row")?;
    Ok(Map::of(builder.finish()))
}

/// Whether the rows after the first are what the header would call for with its sides exchanged.
fn rest_fits_swapped(scanner: &mut Scanner<'_>, size: Size) -> Result<bool, Error> {
    for _ in 1..size.width {
        if scanner.take_line()?.is_none_or(|(line, _)| line.words().count() != size.height) {
            return Ok(false);
        }
    }
    Ok(!scanner.has_more()?)
}

/// Points at a disputed wall's cell in row `y`. `rows` are the sums above it and in it.
#[cold]
fn one_sided_wall(fault: &MapError, line: Line<'_>, y: usize, rows: [&[u8]; 2]) -> Error {
    let Fault::OneSidedWall { with, without } = fault.0 else {
        return line.error(
            line.trimmed(),
            "this row cannot be part of a castle",
            fault.to_string(),
        );
    };
    let (side, opposite) = match (with.x.cmp(&without.x), with.y < without.y) {
        (std::cmp::Ordering::Less, _) => ("an east", "west"),
        (std::cmp::Ordering::Greater, _) => ("a west", "east"),
        (_, true) => ("a south", "north"),
        (_, false) => ("a north", "south"),
    };
    let sum = |at: Pos| rows[usize::from(at.y == y)][at.x];
    let note = format!(
        "the {} at {with} has {side} wall, but the {} at {without} has no {opposite} wall",
        sum(with),
        sum(without),
    );
    let word = line.words().nth(with.x).unwrap_or_default();
    line.error(word, "this wall is declared on one side only", note)
}
