//! What an entry of the catalogue is made of. Each of them imports all that is here.

pub(super) use crate::judge::runner::Limits;
use crate::judge::shape::Shape;
pub(super) use crate::judge::shape::{Block, Case, Guarantee};
use crate::report::Failure;

use super::definition::{Definition, Info, Input, Mistake};
use super::features;
pub(super) use super::search::*;

pub(crate) struct Entry {
    pub(crate) number: u32,
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) limits: Limits,
    pub(super) shape: &'static str,
    pub(super) guarantee: Guarantee,
    /// The output for one case.
    pub(super) solve: fn(&Case) -> String,
    pub(super) mistakes: &'static [Mutant],
    /// Those that the shape cannot foresee.
    pub(super) extremes: fn() -> Vec<(&'static str, Case)>,
    /// The same output, found in another way that is too slow for large cases.
    #[cfg(test)]
    pub(super) plain: fn(&Case) -> String,
}

/// The reference with one mistake in it.
pub(super) struct Mutant {
    code: &'static str,
    description: &'static str,
    solve: Solve,
}

/// The output for one case, which is empty where it depends on details.
#[derive(Clone, Copy)]
enum Solve {
    Alone(fn(&Case) -> String),
    After(fn(&Case, &[Case]) -> String),
    ByOrder(fn(&Case, Moves<'_>) -> String),
}

type Text = &'static str;

pub(super) const fn mutant(code: Text, description: Text, solve: fn(&Case) -> String) -> Mutant {
    Mutant { code, description, solve: Solve::Alone(solve) }
}

/// One whose output depends on the earlier cases of the input.
pub(super) const fn stateful(
    code: Text,
    description: Text,
    solve: fn(&Case, &[Case]) -> String,
) -> Mutant {
    Mutant { code, description, solve: Solve::After(solve) }
}

/// One whose output depends on the order in which it looks at a cell's neighbours.
pub(super) const fn by_order(
    code: Text,
    description: Text,
    solve: fn(&Case, Moves<'_>) -> String,
) -> Mutant {
    Mutant { code, description, solve: Solve::ByOrder(solve) }
}

impl Solve {
    fn outputs(self, cases: &[Case]) -> Vec<String> {
        let whole = |one: &dyn Fn(usize) -> String| -> Option<String> {
            (0..cases.len()).map(|index| Some(one(index)).filter(|it| !it.is_empty())).collect()
        };
        match self {
            Self::Alone(solve) => Vec::from_iter(whole(&|index| solve(&cases[index]))),
            Self::After(solve) => {
                Vec::from_iter(whole(&|index| solve(&cases[index], &cases[..index])))
            }
            Self::ByOrder(solve) => {
                let outputs = orders().map(|order| whole(&|index| solve(&cases[index], &order)));
                outputs.collect::<Option<_>>().unwrap_or_default()
            }
        }
    }
}

/// An entry, with its shape parsed.
pub(crate) struct Listed {
    entry: &'static Entry,
    shape: Shape,
}

impl Listed {
    pub(crate) fn new(entry: &'static Entry) -> Self {
        Self { entry, shape: Shape::listed(entry.shape, entry.guarantee) }
    }
}

impl Definition for Listed {
    fn info(&self) -> Info {
        let &Entry { number, name, summary, limits, .. } = self.entry;
        Info { number: Some(number), name, summary, limits }
    }

    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn answer(&self, input: &[Case]) -> Result<String, Failure> {
        Ok(input.iter().map(self.entry.solve).collect())
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let known = self.entry.mistakes.iter();
        let known = known.map(|it| (it.code, it.description, std::slice::from_ref(&it.solve)));
        Mistake::variants(known, Solve::outputs)
    }

    fn extremes(&self) -> Vec<(&'static str, Input)> {
        let own = (self.entry.extremes)().into_iter().map(|(name, case)| (name, vec![case]));
        self.shape.designed().into_iter().chain(own).collect()
    }

    fn case_features(&self, case: &Case) -> Vec<String> {
        features::of_grids(&self.shape, case, &(self.entry.solve)(case))
    }
}

pub(super) const DIAGONAL: &str = "Cells that touch only at a corner are taken as neighbours. Only the four that share a side are.";
pub(super) const ONWARD_ONLY: &str =
    "The search goes only right and down. A way may also lead left or up.";
pub(super) const START_NOT_COUNTED: &str =
    "The steps are counted, but the statement counts cells: the first and the last both.";
pub(super) const COUNTED_TWICE: &str =
    "A region that touches the cell on several sides is added once for each side.";
pub(super) const CELL_NOT_COUNTED: &str =
    "The regions around the cell are added, but not the cell itself.";

pub(super) fn line(number: impl ToString) -> String {
    number.to_string() + "\n"
}

pub(super) fn line_or_minus_one(number: Option<usize>) -> String {
    number.map_or(line(-1), line)
}

/// The cells of a path of so many steps.
pub(super) fn path_cells(steps: Option<usize>) -> String {
    line_or_minus_one(steps.map(|steps| steps + 1))
}

pub(super) fn digit(cell: i32) -> usize {
    (cell - i32::from(b'0')) as usize
}
