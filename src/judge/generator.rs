//! Inputs, and whole test sets with their answers.

use std::ops::RangeInclusive;

use crate::grid::Size;
use crate::report::Failure;

use super::problems::{
    Name, SEED_LIMIT, Statement, Wishes, designed_cases, seeded_case, with_statement,
};
use super::{Problem, Style};

const MOST_CELLS: usize = 1 << 28;

/// Makes inputs. Within a release, the same settings and seed give the same bytes on every platform.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Generator {
    problem: Problem,
    wishes: Wishes,
}

/// An input and its right output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// What it was designed for, or `random`.
    pub name: &'static str,
    /// The input.
    pub input: String,
    /// The output.
    pub answer: String,
}

impl Generator {
    /// One for any maps that the statement allows.
    pub fn new(problem: Problem) -> Self {
        Self { problem, wishes: Wishes::default() }
    }

    /// Makes only this kind of map.
    pub fn style(mut self, style: Style) -> Self {
        self.wishes.style = Some(style);
        self
    }

    /// Makes one map of this size, which may be larger than the statement [allows](Self::sides).
    ///
    /// # Errors
    /// If it is smaller than the statement allows, or has more than 2^28 cells.
    pub fn size(mut self, width: usize, height: usize) -> Result<Self, Failure> {
        let (least, most) = self.sides().into_inner();
        let cells = Size::new(width, height).map_err(Failure::new)?.cells();
        let fault = if cells > MOST_CELLS {
            format!("too large: the limit is {MOST_CELLS} cells")
        } else if width.min(height) < least {
            format!("too small: the statement's sides are from {least} to {most}")
        } else if cells == 1 && matches!(self.problem.0, Name::Rooms(_)) {
            "too small: the statement wants two rooms".into()
        } else {
            self.wishes.size = Some((width, height));
            return Ok(self);
        };
        Err(Failure::new(format!("--size {width}x{height} is {fault}")))
    }

    /// The sides that the statement allows.
    pub fn sides(&self) -> RangeInclusive<usize> {
        fn sides<S: Statement>(_: &S) -> RangeInclusive<usize> {
            S::SIDES
        }
        with_statement!(self.problem.0, statement => sides(statement))
    }

    /// The random input of this seed.
    pub fn input(&self, seed: u64) -> String {
        with_statement!(self.problem.0, statement => {
            statement.input(&seeded_case(statement, self.wishes, seed % SEED_LIMIT))
        })
    }

    /// The judge's designed cases, and then this many random ones.
    pub fn test_set(&self, seed: u64, random_cases: usize) -> impl Iterator<Item = Case> + use<> {
        let seeds =
            (0..random_cases as u64).map(move |index| (seed % SEED_LIMIT + index) % SEED_LIMIT);
        with_statement!(self.problem.0, statement => cases(*statement, self.wishes, seeds))
    }
}

fn cases<S: Statement + Copy + 'static>(
    statement: S,
    wishes: Wishes,
    seeds: impl Iterator<Item = u64> + 'static,
) -> Box<dyn Iterator<Item = Case>> {
    let random = seeds.map(move |seed| ("random", seeded_case(&statement, wishes, seed)));
    Box::new(designed_cases(&statement).into_iter().chain(random).map(move |(name, case)| Case {
        name,
        input: statement.input(&case),
        answer: statement.answer(&case),
    }))
}
