//! A few rows of a level as text, with marks under the cells that a finding is about.

use std::ops::Range;

use crate::grid::Pos;
use crate::level::{Cell, Direction, Ground, ItemKind, KeyId, Level, Start};

const COLUMNS: usize = 48;

/// The part of a level, or of one map of a world, around a cell.
struct Window {
    /// The map's own top left cell.
    origin: Pos,
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Window {
    fn around(level: &Level, at: Pos, width: usize, height: usize) -> Self {
        let area = level.map_at(at).map(|area| &level.areas[area]);
        let (origin, size) =
            area.map_or((Pos::new(0, 0), level.plan.size), |it| (it.origin, it.size));
        let span = |middle: usize, first: usize, all: usize, most: usize| {
            let shown = most.min(all);
            let start = middle.saturating_sub(shown / 2).clamp(first, first + all - shown);
            start..start + shown
        };
        Self {
            origin,
            columns: span(at.x, origin.x, size.width, width),
            rows: span(at.y, origin.y, size.height, height),
        }
    }

    fn contains(&self, at: Pos) -> bool {
        self.columns.contains(&at.x) && self.rows.contains(&at.y)
    }

    /// Each row with its number, and the `marked` cells as `?`.
    fn lines(&self, level: &Level, marked: &[Pos]) -> Vec<String> {
        let ground = |at| match level.is_floor(at) {
            true => '.',
            false if level.is_hazard(at) => '^',
            false => '#',
        };
        let row = |y| self.columns.clone().map(|x| ground(Pos::new(x, y))).collect();
        let mut rows: Vec<Vec<char>> = self.rows.clone().map(row).collect();
        let mut put = |at: Pos, glyph| {
            if self.contains(at) {
                rows[at.y - self.rows.start][at.x - self.columns.start] = glyph;
            }
        };
        for_each_glyph(level, &mut put);
        marked.iter().for_each(|&at| put(at, '?'));
        let numbers = self.rows.clone().map(|y| y - self.origin.y);
        numbers.zip(rows).map(|(y, row)| format!("{y:>4} | {}", String::from_iter(row))).collect()
    }
}

/// The row of `at`, and that of the `other` cell, with what is on each named below it.
/// `words` are for the two cells, where nothing is on them.
pub(super) fn of_cells(
    level: &Level,
    at: Pos,
    other: Option<Pos>,
    words: [&str; 2],
) -> Vec<String> {
    let name = |level, cell: Pos| name(level, cell, words[usize::from(cell != at)]);
    let window = Window::around(level, at, COLUMNS, 1);
    let mut lines = window.lines(level, &[]);
    let column = |at: Pos| at.x - window.columns.start;
    let below =
        |column: usize, text: &str| format!("     | {:column$}{text}", "").trim_end().to_owned();
    match other {
        Some(other) if other != at && window.contains(other) => {
            let (left, right) = (at.min(other), at.max(other));
            let carets = format!("{:<1$}^", "^", right.x - left.x);
            lines.push(below(column(left), &format!("{carets} {}", name(level, right))));
            lines.push(below(column(left), &name(level, left)));
        }
        _ => {
            lines.push(below(column(at), &format!("^ {}", name(level, at))));
            if let Some(other) = other.filter(|&it| it != at) {
                lines.extend(of_cells(level, other, None, [words[1]; 2]));
            }
        }
    }
    lines
}

/// The surroundings of the first of these cells, with all of them as `?`.
pub(in crate::report) fn of_region(level: &Level, cells: &[Pos]) -> String {
    let Some(&first) = cells.iter().min() else { return String::new() };
    Window::around(level, first, 72, 21).lines(level, cells).join("\n") + "\n"
}

/// Later ones lie on top.
fn for_each_glyph(level: &Level, put: &mut impl FnMut(Pos, char)) {
    let letter =
        |key: KeyId| level.key_name(key).chars().find(char::is_ascii_alphabetic).unwrap_or('k');
    if let Some(side) = &level.side {
        for shape in &side.shapes {
            let glyph = match shape.ground {
                Ground::Solid if shape.trapezoid.is_rectangle() => '#',
                Ground::Solid if shape.trapezoid.top[0] > shape.trapezoid.top[1] => '/',
                Ground::Solid => '\\',
                Ground::Platform => '=',
                Ground::DropPlatform => '-',
                Ground::Ladder => '|',
                Ground::Hazard => '^',
                Ground::Spring(_) => '*',
                Ground::Lift(_) => '~',
            };
            for at in shape.trapezoid.cells(level.plan.size) {
                put(at, glyph);
            }
        }
        for checkpoint in &side.checkpoints {
            put(checkpoint.at.pos(), '!');
        }
    }
    for &(cell, surface) in &level.surfaces {
        put(cell.pos(), surface.rules().glyph);
    }
    level.pits.iter().for_each(|cell| put(cell.pos(), '0'));
    for &(cell, direction) in &level.one_ways {
        let glyph = match direction {
            Direction::North => '↑',
            Direction::East => '→',
            Direction::South => '↓',
            Direction::West => '←',
        };
        put(cell.pos(), glyph);
    }
    level.portals.iter().for_each(|portal| put(portal.from.pos(), '%'));
    for item in &level.items {
        let glyph = match item.kind {
            ItemKind::Key(key, _) => letter(key).to_ascii_lowercase(),
            ItemKind::Switch(_) | ItemKind::Toggle(_) => '!',
            ItemKind::Plate(_) => '_',
            ItemKind::Treasure => '$',
            ItemKind::Exit => '>',
            ItemKind::Tally(..) | ItemKind::Arrival => continue,
        };
        level.cells(&item.cells).for_each(|at| put(at, glyph));
    }
    for door in &level.doors {
        let glyph = door.lock.map_or('+', |lock| letter(lock.key).to_ascii_uppercase());
        level.cells(&door.cells).for_each(|at| put(at, glyph));
    }
    level.crates.iter().for_each(|cell| put(cell.pos(), '&'));
    if let Start::At(at) = level.start {
        put(at, '@');
    }
}

/// What is on a cell, in the words of the findings.
fn name(level: &Level, at: Pos, otherwise: &str) -> String {
    let cell = Cell::new(at);
    let name = if level.crates.binary_search(&cell).is_ok() {
        "the crate".into()
    } else if let Some(item) = level.items.iter().find(|it| it.at == cell && !it.kind.is_unseen()) {
        level.item_words(item)
    } else if let Some(door) = level.doors.iter().find(|door| door.at == cell) {
        level.door_words(door)
    } else if level.portals.iter().any(|portal| portal.from == cell) {
        "the portal".into()
    } else if level.start == Start::At(at) {
        "the start".into()
    } else {
        otherwise.into()
    };
    format!("{name:.42}")
}
