//! The numbers of a shape, which may depend on those that the input gave before.

use std::ops::RangeInclusive;

use crate::families::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term {
    Number(i32),
    Slot(usize),
}

/// Terms, each after its operator: one of `+-*/`.
#[derive(Clone, Debug)]
pub(super) struct Formula(pub(super) Vec<(char, Term)>);

impl Formula {
    pub(super) fn constant(number: i32) -> Self {
        Self(vec![('+', Term::Number(number))])
    }

    pub(super) fn value(&self, numbers: &[i32]) -> i32 {
        let (mut sum, mut product) = (0_i64, 0_i64);
        for &(operator, term) in &self.0 {
            let value = i64::from(match term {
                Term::Number(number) => number,
                Term::Slot(slot) => numbers[slot],
            });
            match operator {
                '*' => product = product.saturating_mul(value),
                '/' => product = product.checked_div(value).unwrap_or(0),
                _ => {
                    (sum, product) =
                        (sum.saturating_add(product), if operator == '-' { -value } else { value })
                }
            }
        }
        sum.saturating_add(product).clamp(-i64::from(i32::MAX), i32::MAX.into()) as i32
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .filter_map(|&(_, term)| if let Term::Slot(slot) = term { Some(slot) } else { None })
    }

    /// The slot, if it is no more than a name.
    pub(super) fn name(&self) -> Option<usize> {
        if let [('+', Term::Slot(slot))] = self.0[..] { Some(slot) } else { None }
    }
}

/// Both ends are included.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub(super) least: Formula,
    pub(super) most: Formula,
}

impl Bounds {
    pub(super) fn range(&self, numbers: &[i32]) -> RangeInclusive<i32> {
        self.least.value(numbers)..=self.most.value(numbers)
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        self.least.slots().chain(self.most.slots())
    }
}

/// The values that a cell may have, in the shape's order.
pub(super) struct Alphabet(pub(super) Vec<RangeInclusive<i32>>);

pub(super) fn length(range: &RangeInclusive<i32>) -> usize {
    if range.is_empty() { 0 } else { range.start().abs_diff(*range.end()) as usize + 1 }
}

pub(super) fn between(range: &RangeInclusive<i32>, random: &mut Random) -> i32 {
    range.start().wrapping_add(random.below(length(range).min(u32::MAX as usize)) as i32)
}

impl Alphabet {
    pub(super) fn new(values: &[Bounds], numbers: &[i32]) -> Self {
        Self(values.iter().map(|it| it.range(numbers)).collect())
    }

    pub(super) fn contains(&self, value: i32) -> bool {
        self.0.iter().any(|range| range.contains(&value))
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(length).sum()
    }

    pub(super) fn nth(&self, mut rank: usize) -> Option<i32> {
        for range in &self.0 {
            match rank.checked_sub(length(range)) {
                Some(rest) => rank = rest,
                None => return Some(range.start().wrapping_add(rank as i32)),
            }
        }
        None
    }

    pub(super) fn rank(&self, value: i32) -> Option<usize> {
        let index = self.0.iter().position(|it| it.contains(&value))?;
        Some(
            self.0[..index].iter().map(length).sum::<usize>()
                + value.abs_diff(*self.0[index].start()) as usize,
        )
    }

    /// All of its values, or of more than `most` the first ones and the last.
    pub(super) fn few(&self, most: usize) -> Vec<i32> {
        let len = self.len();
        (0..len.min(most).saturating_sub(1))
            .chain(len.checked_sub(1))
            .filter_map(|it| self.nth(it))
            .collect()
    }
}
