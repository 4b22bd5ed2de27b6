//! Whether a case fits a shape.

use std::ops::Range;

use hashbrown::HashSet;

use super::case::{Block, Case};
use super::layout::{Cases, Field, Line, Part, Rule, Shape};

impl Line {
    /// The first rule that the block breaks: its place in the shape, and the cell to blame.
    pub(super) fn broken_rule(
        &self,
        block: &Block,
        numbers: &[i32],
    ) -> Option<(Range<usize>, usize)> {
        let (fixed, last) = (self.fixed_cells(numbers), block.cells.len().saturating_sub(1));
        self.rules.iter().enumerate().find_map(|(number, (rule, span))| {
            let cell = match rule {
                Rule::Count(values, bounds) => {
                    let cells =
                        || (0..block.cells.len()).filter(|&it| values.contains(block.cells[it]));
                    let (range, count) = (bounds.range(numbers), cells().count() as i32);
                    let one_too_many = || cells().nth(*range.end().max(&0) as usize);
                    (!range.contains(&count)).then(|| one_too_many().unwrap_or(last))
                }
                &Rule::Rising(column) => {
                    let mut cells = (column + block.width..=last).step_by(block.width);
                    cells.find(|&cell| block.cells[cell] <= block.cells[cell - block.width])
                }
                Rule::Distinct => {
                    let mut seen = HashSet::with_capacity(block.height);
                    block.rows().position(|row| !seen.insert(row)).map(|y| y * block.width)
                }
                _ => fixed
                    .iter()
                    .filter(|it| it.rule == number)
                    .find(|it| it.cell.is_none_or(|cell| block.cells[cell] != it.value))
                    .map(|it| it.cell.unwrap_or(last)),
            };
            Some((span.clone(), cell?))
        })
    }
}

/// Puts a row into the slots of its fields, and says whether each is within its bounds.
pub(super) fn is_within(fields: &[Field], row: &[i32], numbers: &mut [i32]) -> bool {
    fields.iter().zip(row).all(|(field, &value)| {
        numbers[field.slot] = value;
        field.bounds.range(numbers).contains(&value)
    })
}

impl Shape {
    pub(crate) fn allows(&self, case: &Case) -> bool {
        self.fits(case) && (self.guarantee.holds)(case)
    }

    /// Whether it obeys the lines, whatever the guarantee says.
    pub(super) fn fits(&self, case: &Case) -> bool {
        let mut numbers = case.numbers.clone();
        let obeys = self.lines.iter().zip(&case.blocks).all(|(line, block)| {
            let alphabet = line.alphabet(&numbers);
            line.size(&numbers) == (block.width, block.height)
                && match &line.part {
                    Part::Numbers(fields) => fields
                        .iter()
                        .all(|it| it.bounds.range(&numbers).contains(&numbers[it.slot])),
                    Part::Grid { .. } => block.cells.iter().all(|&cell| alphabet.contains(cell)),
                    Part::List { fields, .. } => {
                        block.rows().all(|row| is_within(fields, row, &mut numbers))
                    }
                }
                && line.broken_rule(block, &numbers).is_none()
        });
        obeys && !self.looks_like_the_end(case)
    }

    fn looks_like_the_end(&self, case: &Case) -> bool {
        let Cases::Until(last) = &self.cases else { return false };
        let mut text = String::new();
        for (line, block) in self.lines.iter().zip(&case.blocks) {
            if text.is_empty() {
                line.write(block, &case.numbers, false, &mut text);
            }
        }
        text.is_empty() || text.starts_with(last)
    }
}
