//! Reads the text of an input by its shape, strictly.

use crate::report::Failure;
use crate::text::list;

use super::case::{Block, Case};
use super::layout::{Cases, Field, Line, Part, Shape};
use super::parse::MOST_HIDDEN_CHOICES;
use super::strict::StrictReader;

impl Shape {
    /// Takes one input from `text`, or fails where it first breaks the shape.
    pub(crate) fn read(&self, text: &mut StrictReader<'_>) -> Result<Vec<Case>, Failure> {
        let count = match &self.cases {
            Cases::One => 1,
            Cases::Counted(bounds) => {
                let count = text.integer("the number of cases", &[bounds.range(&[])])?;
                text.gap(true)?;
                count as usize
            }
            Cases::Until(_) => usize::MAX,
        };
        let mut cases = Vec::new();
        while cases.len() < count {
            let start = text.taken();
            if let Cases::Until(last) = &self.cases {
                if text.take_text(last) {
                    break;
                } else if text.end().is_ok() {
                    return Err(text.unexpected(&format!("the last line, `{}`", last.trim())));
                }
            }
            let mut case = Case { numbers: vec![0; self.roles.len()], blocks: Vec::new() };
            let mut tries = 2 * MOST_HIDDEN_CHOICES;
            self.read_rest(&mut case, text, &mut tries)?;
            if text.taken() == start && count == usize::MAX {
                return Err(text.unexpected("a case, or the last line"));
            }
            cases.push(case);
        }
        Ok(cases)
    }

    /// Reads the lines that `case` has no block for yet. Each choice of a hidden number takes one of the `tries`.
    fn read_rest(
        &self,
        case: &mut Case,
        text: &mut StrictReader<'_>,
        tries: &mut usize,
    ) -> Result<(), Failure> {
        for line in &self.lines[case.blocks.len()..] {
            if !line.is_printed {
                case.blocks.push(Block::default());
                return self.try_hidden(line.numbers(), case, text, tries);
            }
            case.blocks.push(self.read_block(line, &mut case.numbers, text)?);
        }
        if (self.guarantee.holds)(case) {
            return Ok(());
        }
        let message = "the case that ends here breaks a promise of the statement";
        Err(text.violation(message, format!("expected {}", self.guarantee.expected)))
    }

    /// Reads the rest with each choice of these numbers, the largest first, since that takes the most
    /// text. If none fits, the one that came farthest shows best what is wrong.
    fn try_hidden(
        &self,
        fields: &[Field],
        case: &mut Case,
        text: &mut StrictReader<'_>,
        tries: &mut usize,
    ) -> Result<(), Failure> {
        let [field, others @ ..] = fields else { return self.read_rest(case, text, tries) };
        let (start, blocks) = (text.clone(), case.blocks.len());
        let note = format!("expected room for a number {}", field.name);
        let mut failure = text.violation("a condition of the statement does not hold", note);
        for value in field.bounds.range(&case.numbers).rev() {
            if *tries == 0 {
                let note = format!("expected up to {MOST_HIDDEN_CHOICES} in all");
                return Err(text.violation("the numbers of `let` have too many choices here", note));
            }
            *tries -= 1;
            let mut rest = start.clone();
            case.numbers[field.slot] = value;
            case.blocks.truncate(blocks);
            let result = self.try_hidden(others, case, &mut rest, tries);
            if result.is_ok() || rest.taken() >= text.taken() {
                *text = rest;
                match result {
                    Ok(()) => return Ok(()),
                    Err(farthest) => failure = farthest,
                }
            }
        }
        Err(failure)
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
                        numbers[field.slot] = if field.words.is_empty() {
                            text.integer(&field.name, &allowed)?
                        } else {
                            text.choice(&field.name, &field.words)?
                        };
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
