//! The ways to make a case smaller. Each is made without much care, and counts only if the result fits.

use std::ops::Range;

use super::case::{Block, Case};
use super::check::is_within;
use super::cuts::{self, Rect};
use super::layout::{FixedCell, Line, Part, Role, Rule, Shape};

/// A way to make something smaller, which may not work out.
pub(crate) type Edit<'a, T> = Box<dyn Fn() -> Option<T> + 'a>;

/// The order that shrinking descends.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Weight {
    pub(crate) size: usize,
    /// How far all other values are from the first that they may be.
    pub(crate) values: usize,
}

/// In a large grid only the larger squares are tried.
const MOST_SQUARES: usize = 400;

/// The place that `at` has once `gone` is taken out. One within it comes to the nearest that is left.
fn shifted(at: usize, gone: &Range<usize>) -> usize {
    if at >= gone.end { at - gone.len() } else { at.min(gone.start) }
}

/// Ever smaller steps towards 0, so that a threshold is found as by bisection.
fn lower(value: i32) -> impl Iterator<Item = i32> {
    let steps =
        std::iter::successors(Some(value / 2), |step| Some(step / 2)).take_while(|&it| it != 0);
    [0, 1].into_iter().chain(steps.map(move |step| value - step))
}

impl Shape {
    /// The cells, and the numbers that count them.
    pub(crate) fn size(&self, case: &Case) -> usize {
        let fields = self.lines.iter().flat_map(Line::numbers);
        let counts = fields.filter(|field| self.roles[field.slot] != Role::Other);
        let counted: usize = counts.map(|it| case.numbers[it.slot].unsigned_abs() as usize).sum();
        counted + case.blocks.iter().map(|block| block.cells.len()).sum::<usize>()
    }

    pub(crate) fn weight(&self, case: &Case) -> Weight {
        let mut weight = Weight { size: self.size(case), values: 0 };
        for (line, block) in self.lines.iter().zip(&case.blocks) {
            for field in line.numbers().iter().filter(|it| self.roles[it.slot] == Role::Other) {
                weight.values += case.numbers[field.slot].unsigned_abs() as usize;
            }
            // A list has no alphabet.
            let alphabet = line.alphabet(&case.numbers);
            let rank = |&cell: &i32| alphabet.rank(cell).unwrap_or(cell.unsigned_abs() as usize);
            weight.values += block.cells.iter().map(rank).sum::<usize>();
        }
        weight
    }

    pub(crate) fn edits<'a>(&'a self, cases: &'a [Case]) -> Vec<Edit<'a, Vec<Case>>> {
        let mut edits: Vec<Edit<'a, Vec<Case>>> = Vec::new();
        for gone in cuts::stretches(cases.len(), *self.case_counts().start()) {
            edits.push(Box::new(move || Some([&cases[..gone.start], &cases[gone.end..]].concat())));
        }
        for edits_of in [Self::cuts, Self::simplifications] {
            for (index, case) in cases.iter().enumerate().take(16) {
                edits.extend(edits_of(self, case).into_iter().map(|edit| -> Edit<'a, Vec<Case>> {
                    Box::new(move || {
                        let edited = edit().filter(|it| it != case && self.allows(it))?;
                        Some([&cases[..index], &[edited], &cases[index + 1..]].concat())
                    })
                }));
            }
        }
        if !self.lines.iter().any(Line::has_characters) {
            return edits;
        }
        for from in b'b'..=b'z' {
            for to in b'a'..from.min(b'd') {
                edits.push(Box::new(move || self.rename_letter(cases, from, to)));
            }
        }
        edits
    }

    /// The inputs that have another value in one cell of the last case's grids. Not all are valid.
    pub(crate) fn neighbours<'a>(&'a self, cases: &'a [Case]) -> impl Iterator<Item = Vec<Case>> {
        let (last, mut changes) = (cases.len() - 1, Vec::new());
        for (index, (line, block)) in self.lines.iter().zip(&cases[last].blocks).enumerate() {
            for value in line.alphabet(&cases[last].numbers).few(6) {
                let cells =
                    (0..block.cells.len().min(MOST_SQUARES)).filter(|&it| block.cells[it] != value);
                changes.extend(cells.map(|cell| (index, cell, value)));
            }
        }
        changes.into_iter().map(move |(index, cell, value)| {
            let mut changed = cases.to_vec();
            changed[last].blocks[index].cells[cell] = value;
            changed
        })
    }

    /// Replaces a letter by an earlier one in both its cases, as a key goes with its door.
    fn rename_letter(&self, cases: &[Case], from: u8, to: u8) -> Option<Vec<Case>> {
        let mut renamed = cases.to_vec();
        for case in &mut renamed {
            let blocks = self.lines.iter().zip(&mut case.blocks);
            for (_, block) in blocks.filter(|(line, _)| line.has_characters()) {
                for cell in
                    block.cells.iter_mut().filter(|it| (**it as u8).eq_ignore_ascii_case(&from))
                {
                    *cell -= i32::from(from - to);
                }
            }
        }
        (renamed != cases && renamed.iter().all(|it| self.allows(it))).then_some(renamed)
    }

    /// Lower each size, and take out what it counted.
    fn cuts<'a>(&'a self, case: &'a Case) -> Vec<Edit<'a, Case>> {
        let mut cuts = Vec::new();
        for (slot, &role) in self.roles.iter().enumerate().filter(|&(_, &role)| role != Role::Other)
        {
            let length = case.numbers[slot].max(0) as usize;
            for rows in cuts::stretches(length.min(1 << 15), 0).into_iter().take(4 * MOST_SQUARES) {
                cuts.push((slot, rows.clone(), rows.clone()));
                // A square may lose other columns than rows.
                for columns in [0..rows.len(), length - rows.len()..length] {
                    if role == Role::Side && columns != rows {
                        cuts.push((slot, columns, rows.clone()));
                    }
                }
            }
        }
        cuts.sort_by_key(|(slot, _, rows)| case.numbers[*slot] as usize / rows.len());
        cuts.into_iter()
            .map(|(slot, columns, rows)| -> Edit<'a, Case> {
                Box::new(move || self.cut(case, slot, &columns, &rows))
            })
            .collect()
    }

    fn cut(
        &self,
        case: &Case,
        slot: usize,
        columns: &Range<usize>,
        rows: &Range<usize>,
    ) -> Option<Case> {
        let mut numbers = case.numbers.clone();
        numbers[slot] -= rows.len() as i32;
        let mut blocks = Vec::new();
        for (line, old) in self.lines.iter().zip(&case.blocks) {
            let (width, height) = line.size(&numbers);
            // Where a size is no multiple of the number, what goes is at the end.
            let gone = |old: usize, new: usize, cut: &Range<usize>| {
                let (lost, times) = (old.checked_sub(new)?, old.checked_sub(new)? / cut.len());
                let is_multiple = lost == times * cut.len() && times * cut.end <= old;
                Some(if is_multiple { times * cut.start..times * cut.end } else { new..old })
            };
            let gone = Rect {
                columns: gone(old.width, width, columns)?,
                rows: gone(old.height, height, rows)?,
            };
            let mut block = Block { width, height, cells: gone.cut(old.width, &old.cells).1 };
            if let Part::List { length, fields } = &line.part {
                let mut kept = Vec::new();
                'rows: for row in block.rows() {
                    let mut row = row.to_vec();
                    // A place on the map moves with its cell, and goes with it.
                    for ((value, field), gone) in
                        row.iter_mut().zip(fields).zip([columns, rows].into_iter().cycle())
                    {
                        let first = field.bounds.least.value(&case.numbers);
                        if let Ok(at) = usize::try_from(i64::from(*value) - i64::from(first))
                            && field.bounds.most.slots().any(|it| it == slot)
                        {
                            if gone.contains(&at) {
                                continue 'rows;
                            }
                            *value -= (at - shifted(at, gone)) as i32;
                        }
                    }
                    if is_within(fields, &row, &mut numbers.clone()) {
                        kept.push(row);
                    }
                }
                block = Block { width, height: kept.len(), cells: kept.concat() };
                if let Some(slot) = length.name() {
                    numbers[slot] = block.height as i32;
                }
            } else {
                self.move_places(line, &gone, &case.numbers, &mut numbers);
                line.repair(&mut block, &numbers, old, &gone);
            }
            blocks.push(block);
        }
        Some(Case { numbers, blocks })
    }

    /// A number that says where a cell is, as those of a start do, moves with that cell.
    fn move_places(&self, line: &Line, gone: &Rect, old: &[i32], numbers: &mut [i32]) {
        for (rule, _) in line.rules.iter().rev() {
            let Rule::At(x, y, _) = rule else { continue };
            for (formula, gone) in [(x, &gone.columns), (y, &gone.rows)] {
                let at = formula.value(old).max(0) as usize;
                for slot in formula.slots().filter(|&slot| self.roles[slot] == Role::Other) {
                    numbers[slot] = old[slot] - (at - shifted(at, gone)) as i32;
                }
            }
        }
    }

    /// Bring the other numbers towards 0, and cells towards the first values of their grid.
    fn simplifications<'a>(&'a self, case: &'a Case) -> Vec<Edit<'a, Case>> {
        let mut edits: Vec<Edit<'a, Case>> = Vec::new();
        let mut change = |edit: Box<dyn Fn(&mut Case) + 'a>| {
            edits.push(Box::new(move || {
                let mut case = case.clone();
                edit(&mut case);
                Some(case)
            }));
        };
        for (index, (line, block)) in self.lines.iter().zip(&case.blocks).enumerate() {
            for field in line.numbers().iter().filter(|it| self.roles[it.slot] == Role::Other) {
                for value in lower(case.numbers[field.slot]) {
                    change(Box::new(move |it| it.numbers[field.slot] = value));
                }
            }
            let (alphabet, mut scarce) = (line.alphabet(&case.numbers), line.counts(&case.numbers));
            scarce.retain(|it| it.cells(block).count() <= it.least);
            for square in cuts::squares(block.width, block.height).take(MOST_SQUARES) {
                for value in (0..3).filter_map(|rank| alphabet.nth(rank)) {
                    let (square, scarce) =
                        (square.clone(), Vec::from_iter(scarce.iter().map(|it| it.values)));
                    change(Box::new(move |case| {
                        for (cell, old) in case.blocks[index].cells.iter_mut().enumerate() {
                            let is_scarce = scarce.iter().any(|values| values.contains(*old));
                            if square.contains(cell, block.width) && !is_scarce {
                                *old = value;
                            }
                        }
                        line.restore_fixed_cells(&mut case.blocks[index], &case.numbers);
                    }));
                }
            }
            if !line.has_characters() && block.cells.len() <= MOST_SQUARES {
                let halved = || block.cells.iter().map(|cell| cell / 2).collect();
                change(Box::new(move |it| it.blocks[index].cells = halved()));
                for (cell, &old) in block.cells.iter().enumerate() {
                    for value in lower(old) {
                        change(Box::new(move |it| it.blocks[index].cells[cell] = value));
                    }
                }
            }
        }
        edits
    }
}

impl Line {
    fn restore_fixed_cells(&self, block: &mut Block, numbers: &[i32]) {
        for FixedCell { cell, value, .. } in self.fixed_cells(numbers) {
            if let Some(cell) = cell {
                block.cells[cell] = value;
            }
        }
    }

    /// Puts back what the rules want and the cut has taken, as near to where it was as can be.
    fn repair(&self, block: &mut Block, numbers: &[i32], old: &Block, gone: &Rect) {
        if block.cells.is_empty() {
            return;
        }
        for count in self.counts(numbers) {
            let places = count.cells(old).map(|cell| (cell % old.width, cell / old.width));
            let lost = places.filter(|(x, y)| gone.columns.contains(x) || gone.rows.contains(y));
            for (x, y) in lost.take(count.least.saturating_sub(count.cells(block).count())) {
                let value = old.cells[y * old.width + x];
                let x = shifted(x, &gone.columns).min(block.width - 1);
                let y = shifted(y, &gone.rows).min(block.height - 1);
                block.cells[y * block.width + x] = value;
            }
        }
        self.restore_fixed_cells(block, numbers);
    }
}
