//! What a shape is made of, and how a case of it is written.

use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use super::case::{Block, Case};
use super::cuts;
use super::formula::{Alphabet, Bounds, Formula};

/// The cases of an input that is made, where the shape does not count them.
const MOST_UNCOUNTED_CASES: usize = 50;

/// The layout and the limits of a problem's input, a line for each part.
pub(crate) struct Shape {
    pub(crate) text: String,
    pub(super) cases: Cases,
    pub(super) lines: Vec<Line>,
    /// By slot, what its number stands for.
    pub(super) roles: Vec<Role>,
    pub(super) guarantee: Guarantee,
    /// A small case that fits.
    pub(super) example: Case,
}

pub(super) enum Cases {
    One,
    /// The input starts with their number.
    Counted(Bounds),
    /// They go on until this line, which has its ending.
    Until(String),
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
    /// That of `let` is not.
    pub(super) is_printed: bool,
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
    /// If there are any, the number is a place among them, and the word there is printed.
    pub(super) words: Vec<String>,
}

pub(super) enum Rule {
    Count(Alphabet, Bounds),
    Border(i32),
    At(Formula, Formula, i32),
    Distinct,
    /// The column of a list.
    Rising(usize),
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

impl Role {
    pub(super) fn is_side(self) -> bool {
        matches!(self, Self::Width | Self::Height | Self::Side)
    }
}

/// A cell that `at` or `border` fixes.
pub(super) struct FixedCell {
    /// `None` if it is off the grid.
    pub(super) cell: Option<usize>,
    pub(super) value: i32,
    /// Among the rules of its line.
    pub(super) rule: usize,
}

/// How many cells may have one of some values.
pub(super) struct Count<'a> {
    pub(super) values: &'a Alphabet,
    pub(super) least: usize,
    pub(super) most: usize,
}

impl Count<'_> {
    pub(super) fn cells(&self, block: &Block) -> impl Iterator<Item = usize> {
        (0..block.cells.len()).filter(|&cell| self.values.contains(block.cells[cell]))
    }
}

impl Shape {
    pub(crate) fn write(&self, cases: &[Case]) -> String {
        self.write_as(cases, false)
    }

    /// With `is_spaced`, the rows of a grid get spaces between their characters.
    pub(crate) fn write_as(&self, cases: &[Case], is_spaced: bool) -> String {
        let mut text = String::new();
        if let Cases::Counted(_) = self.cases {
            _ = writeln!(text, "{}", cases.len());
        }
        for case in cases {
            for (line, block) in self.lines.iter().zip(&case.blocks) {
                line.write(block, &case.numbers, is_spaced, &mut text);
            }
        }
        if let Cases::Until(last) = &self.cases {
            text += last;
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
        match &self.cases {
            Cases::One => 1..=1,
            Cases::Counted(bounds) => {
                let (least, most) = bounds.range(&[]).into_inner();
                least.max(1) as usize..=most as usize
            }
            Cases::Until(_) => 1..=MOST_UNCOUNTED_CASES,
        }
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

    /// The numbers that give the width and the height, where the shape has them.
    pub(crate) fn sides_of(&self, case: &Case) -> Option<(i32, i32)> {
        let [width, height] = self.side_slots();
        Some((case.numbers[width?], case.numbers[height?]))
    }

    pub(crate) fn size_of(&self, case: &Case) -> Option<(usize, usize)> {
        let [width, height] =
            self.side_slots().map(|slot| Some(case.numbers[slot?].max(0) as usize));
        self.grids(case).first().map(|(it, _)| (it.width, it.height)).or(width.zip(height))
    }

    /// Whether its first grid has rows of digits with no spaces.
    pub(crate) fn has_rows_of_digits(&self) -> bool {
        let grid = self.lines.iter().find(|it| matches!(it.part, Part::Grid { .. }));
        grid.is_some_and(|grid| {
            let values = grid.alphabet(&self.example.numbers).few(128);
            grid.has_characters() && values.iter().all(|&it| (it as u8).is_ascii_digit())
        })
    }

    /// The same case, but that its numbers give the width for the height and the height for the width.
    pub(crate) fn with_sides_swapped(&self, case: &Case) -> Case {
        let mut swapped = case.clone();
        if let [Some(width), Some(height)] = self.side_slots() {
            swapped.numbers.swap(width, height);
        }
        swapped
    }
}

/// The cells of a table have no `fields`.
fn write_row(text: &mut String, row: &[i32], fields: &[Field]) {
    for (column, &number) in row.iter().enumerate() {
        let word = fields.get(column).and_then(|field| field.words.get(number as usize));
        match (word, number) {
            (Some(word), _) => text.push_str(word),
            (None, 0..=9) => text.push(char::from(b'0' + number as u8)),
            (None, _) => _ = write!(text, "{number}"),
        }
        text.push(if column + 1 == row.len() { '\n' } else { ' ' });
    }
}

impl Line {
    pub(super) fn write(&self, block: &Block, numbers: &[i32], is_spaced: bool, text: &mut String) {
        match &self.part {
            Part::Numbers(_) if !self.is_printed => {}
            Part::Numbers(fields) => {
                write_row(text, &numbers[fields[0].slot..][..fields.len()], fields);
            }
            Part::List { fields, .. } => block.rows().for_each(|row| write_row(text, row, fields)),
            Part::Grid { is_table: true, .. } => {
                block.rows().for_each(|row| write_row(text, row, &[]));
            }
            Part::Grid { .. } => {
                for row in block.rows() {
                    for &cell in row {
                        text.push(char::from(cell as u8));
                        text.extend(is_spaced.then_some(' '));
                    }
                    text.push('\n');
                }
            }
        }
    }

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

    pub(super) fn counts(&self, numbers: &[i32]) -> Vec<Count<'_>> {
        let mut counts = Vec::new();
        for (rule, _) in &self.rules {
            if let Rule::Count(values, Bounds { least, most }) = rule {
                let [least, most] = [least, most].map(|it| it.value(numbers).max(0) as usize);
                counts.push(Count { values, least, most });
            }
        }
        counts
    }
}
