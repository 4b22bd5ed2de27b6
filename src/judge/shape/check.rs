//! Whether a case, or the text of an input, fits a shape.

use std::collections::HashSet;
use std::ops::Range;

use crate::report::Failure;
use crate::text::list;

use super::case::{Block, Case};
use super::layout::{Field, Line, Part, Rule, Shape};
use super::strict::StrictReader;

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
                Rule::Count(value, bounds) => {
                    let (range, count) = (bounds.range(numbers), block.find(*value).count() as i32);
                    let one_too_many = || block.find(*value).nth(*range.end().max(&0) as usize);
                    (!range.contains(&count)).then(|| one_too_many().unwrap_or(last))
                }
                Rule::Distinct => {
                    let mut seen = HashSet::new();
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
    pub(super) fn allows(&self, case: &Case) -> bool {
        self.fits(case) && (self.guarantee.holds)(case)
    }

    /// Whether it obeys the lines, whatever the guarantee says.
    pub(super) fn fits(&self, case: &Case) -> bool {
        let mut numbers = case.numbers.clone();
        self.lines.iter().zip(&case.blocks).all(|(line, block)| {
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
        })
    }

    /// Takes one input from `text`, or fails where it first breaks the shape.
    pub(crate) fn read(&self, text: &mut StrictReader<'_>) -> Result<(), Failure> {
        let mut count = 1;
        if let Some(cases) = &self.cases {
            count = text.integer("the number of cases", &[cases.range(&[])])?;
            text.gap(true)?;
        }
        for _ in 0..count {
            let mut case = Case { numbers: vec![0; self.roles.len()], blocks: Vec::new() };
            for line in &self.lines {
                case.blocks.push(self.read_block(line, &mut case.numbers, text)?);
            }
            if !(self.guarantee.holds)(&case) {
                let message = "the case that ends here breaks a promise of the statement";
                return Err(
                    text.violation(message, format!("expected {}", self.guarantee.expected))
                );
            }
        }
        Ok(())
    }

    fn read_block(
        &self,
        line: &Line,
        numbers: &mut [i32],
        text: &mut StrictReader<'_>,
    ) -> Result<Block, Failure> {
        let ((width, height), alphabet) = (line.size(numbers), line.alphabet(numbers));
        let (mut cells, mut words) = (Vec::new(), Vec::new());
        match &line.part {
            Part::Numbers(fields) | Part::List { fields, .. } => {
                let is_list = line.numbers().is_empty();
                for _ in 0..if is_list { height } else { 1 } {
                    for (field, index) in fields.iter().zip(1..) {
                        let allowed = [field.bounds.range(numbers)];
                        numbers[field.slot] = text.integer(&field.name, &allowed)?;
                        if is_list {
                            cells.push(numbers[field.slot]);
                            words.push(text.word());
                        }
                        text.gap(index == fields.len())?;
                    }
                }
            }
            Part::Grid { is_table: true, .. } => {
                for cell in 1..=width.saturating_mul(height) {
                    cells.push(text.integer("a cell", &alphabet.0)?);
                    words.push(text.word());
                    text.gap(cell % width == 0)?;
                }
            }
            Part::Grid { .. } => {
                let values =
                    list(alphabet.few(usize::MAX).into_iter().map(|it| line.spell(it)), 16);
                let what = format!("one of the row's {width} cells, which may be {values}");
                for _ in 0..height {
                    for _ in 0..width {
                        cells.push(text.take(&what, |it| alphabet.contains(it.into()))?.into());
                        words.push(text.word());
                    }
                    text.gap(true)?;
                }
            }
        }
        let block = Block { width, height, cells };
        match line.broken_rule(&block, numbers) {
            Some((rule, cell)) => Err(text.failure(
                words.get(cell).cloned().unwrap_or(text.word()),
                "a condition of the statement does not hold",
                format!("expected `{}`", &self.text[rule]),
            )),
            None => Ok(block),
        }
    }
}
