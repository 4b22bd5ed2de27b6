//! What a shape is made of, and how a case of it is written.

use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use super::case::{Block, Case};
use super::cuts;
use super::formula::{Alphabet, Bounds, Formula};

/// The layout and the limits of a problem's input, a line for each part.
pub(crate) struct Shape {
    pub(crate) text: String,
    /// How many cases an input has, if it starts with that number.
    pub(super) cases: Option<Bounds>,
    pub(super) lines: Vec<Line>,
    /// By slot, what its number stands for.
    pub(super) roles: Vec<Role>,
    pub(super) guarantee: Guarantee,
    /// A small case that fits.
    pub(super) example: Case,
}

/// What a statement guarantees beyond the lines of its shape.
#[derive(Clone, Copy)]
pub(crate) struct Guarantee {
    pub(crate) holds: fn(&Case) -> bool,
    /// Words that follow "expected".
    pub(crate) expected: &'static str,
}

impl Guarantee {
    pub(crate) const NONE: Self = Self { holds: |_| true, expected: "" };
}

pub(super) struct Line {
    pub(super) part: Part,
    /// Each with where it is in the shape's text.
    pub(super) rules: Vec<(Rule, Range<usize>)>,
    pub(super) span: Range<usize>,
}

pub(super) enum Part {
    Numbers(Vec<Field>),
    Grid { height: Formula, width: Formula, values: Vec<Bounds>, is_table: bool },
    List { length: Formula, fields: Vec<Field> },
}

/// A named number, and its slot among those of a case.
pub(super) struct Field {
    pub(super) name: String,
    pub(super) slot: usize,
    pub(super) bounds: Bounds,
}

pub(super) enum Rule {
    Count(i32, Bounds),
    Border(i32),
    At(Formula, Formula, i32),
    Distinct,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Width,
    Height,
    /// Both.
    Side,
    /// Of a list.
    Length,
    Other,
}

/// A cell that `at` or `border` fixes.
pub(super) struct FixedCell {
    /// `None` if it is off the grid.
    pub(super) cell: Option<usize>,
    pub(super) value: i32,
    /// Among the rules of its line.
    pub(super) rule: usize,
}

/// How many cells may have a value.
pub(super) struct Count {
    pub(super) value: i32,
    pub(super) least: usize,
    pub(super) most: usize,
}

impl Shape {
    pub(crate) fn write(&self, cases: &[Case]) -> String {
        let mut text = self.cases.as_ref().map_or(String::new(), |_| format!("{}\n", cases.len()));
        for case in cases {
            for (line, block) in self.lines.iter().zip(&case.blocks) {
                if let [first, ..] = line.numbers() {
                    write_row(&mut text, &case.numbers[first.slot..][..line.numbers().len()]);
                }
                for row in block.rows() {
                    if line.has_characters() {
                        text.extend(row.iter().map(|&it| char::from(it as u8)).chain(['\n']));
                    } else {
                        write_row(&mut text, row);
                    }
                }
            }
        }
        text
    }

    /// Gives the numbers of the first line the names by which messages call them.
    pub(crate) fn with_labels(mut self, labels: &[&str]) -> Self {
        if let Part::Numbers(fields) = &mut self.lines[0].part {
            for (field, &label) in fields.iter_mut().zip(labels) {
                field.name = label.into();
            }
        }
        self
    }

    /// The fewest and the most cases of an input, of at least one.
    pub(crate) fn case_counts(&self) -> RangeInclusive<usize> {
        let range = self.cases.as_ref().map_or(1..=1, |it| it.range(&[]));
        *range.start().max(&1) as usize..=*range.end() as usize
    }

    /// The slots of the map's width and height, where the shape names them.
    pub(super) fn side_slots(&self) -> [Option<usize>; 2] {
        [Role::Width, Role::Height]
            .map(|role| self.roles.iter().position(|&it| it == role || it == Role::Side))
    }

    /// From the shortest to the longest side that the shape allows.
    pub(crate) fn sides(&self) -> RangeInclusive<usize> {
        let (mut least, mut most) = (vec![0; self.roles.len()], vec![0; self.roles.len()]);
        for field in self.lines.iter().flat_map(Line::numbers) {
            least[field.slot] = field.bounds.least.value(&least);
            most[field.slot] = field.bounds.most.value(&most);
        }
        let [[narrowest, lowest], [widest, highest]] = [least, most].map(|numbers| {
            self.side_slots().map(|slot| slot.map_or(1, |it| numbers[it].max(1) as usize))
        });
        narrowest.min(lowest)..=widest.max(highest)
    }

    /// Each grid and table of a case, with its first few values and how they are written.
    pub(crate) fn grids<'a>(&self, case: &'a Case) -> Vec<(&'a Block, Vec<(i32, String)>)> {
        let mut grids = Vec::new();
        for (line, block) in self.lines.iter().zip(&case.blocks) {
            if matches!(line.part, Part::Grid { .. }) {
                let values = line.alphabet(&case.numbers).few(6);
                grids.push((block, values.into_iter().map(|it| (it, line.spell(it))).collect()));
            }
        }
        grids
    }

    pub(crate) fn size_of(&self, case: &Case) -> Option<(usize, usize)> {
        let [width, height] =
            self.side_slots().map(|slot| Some(case.numbers[slot?].max(0) as usize));
        self.grids(case).first().map(|(it, _)| (it.width, it.height)).or(width.zip(height))
    }
}

fn write_row(text: &mut String, row: &[i32]) {
    for (number, index) in row.iter().zip(1..) {
        match u8::try_from(*number) {
            Ok(digit @ 0..=9) => text.push(char::from(b'0' + digit)),
            _ => _ = write!(text, "{number}"),
        }
        text.push(if index == row.len() { '\n' } else { ' ' });
    }
}

impl Line {
    /// Its fields, if it is a line of numbers.
    pub(super) fn numbers(&self) -> &[Field] {
        if let Part::Numbers(fields) = &self.part { fields } else { &[] }
    }

    pub(super) fn has_characters(&self) -> bool {
        matches!(self.part, Part::Grid { is_table: false, .. })
    }

    pub(super) fn spell(&self, value: i32) -> String {
        match self.has_characters() {
            true => format!("`{}`", char::from(value as u8)),
            false => format!("`{value}`"),
        }
    }

    /// The width and height of its block. Negative ones count as 0.
    pub(super) fn size(&self, numbers: &[i32]) -> (usize, usize) {
        let of = |it: &Formula| it.value(numbers).max(0) as usize;
        match &self.part {
            Part::Numbers(_) => (0, 0),
            Part::Grid { height, width, .. } => (of(width), of(height)),
            Part::List { length, fields } => (fields.len(), of(length)),
        }
    }

    pub(super) fn alphabet(&self, numbers: &[i32]) -> Alphabet {
        let values = if let Part::Grid { values, .. } = &self.part { &values[..] } else { &[] };
        Alphabet::new(values, numbers)
    }

    /// An `at` makes a gap in a border.
    pub(super) fn fixed_cells(&self, numbers: &[i32]) -> Vec<FixedCell> {
        let ((width, height), mut fixed) = (self.size(numbers), Vec::new());
        for (index, (rule, _)) in self.rules.iter().enumerate() {
            if let Rule::At(x, y, value) = rule {
                let [x, y] =
                    [x, y].map(|it| usize::try_from(it.value(numbers)).unwrap_or(usize::MAX));
                let cell = (x < width && y < height).then(|| y * width + x);
                fixed.push(FixedCell { cell, value: *value, rule: index });
            }
        }
        let gaps: Vec<Option<usize>> = fixed.iter().map(|it| it.cell).collect();
        for (index, (rule, _)) in self.rules.iter().enumerate() {
            if let &Rule::Border(value) = rule {
                let edge = cuts::edge(width, height).map(Some).filter(|it| !gaps.contains(it));
                fixed.extend(edge.map(|cell| FixedCell { cell, value, rule: index }));
            }
        }
        fixed
    }

    pub(super) fn counts(&self, numbers: &[i32]) -> Vec<Count> {
        let mut counts = Vec::new();
        for (rule, _) in &self.rules {
            if let Rule::Count(value, Bounds { least, most }) = rule {
                let [least, most] = [least, most].map(|it| it.value(numbers).max(0) as usize);
                counts.push(Count { value: *value, least, most });
            }
        }
        counts
    }
}
