//! What an entry of the catalogue is made of. Each of them imports all that is here.

pub(super) use crate::families::Random;
pub(super) use crate::judge::runner::Limits;
pub(super) use crate::judge::shape::{Block, Case, Guarantee};
pub(super) use crate::text::{count, list};

pub(super) use super::definition::Statement;
pub(super) use super::drawing::Drawing;
pub(super) use super::search::*;

pub(crate) struct Entry {
    pub(crate) number: u32,
    pub(super) name: &'static str,
    pub(super) summary: &'static str,
    pub(super) statement: Statement,
    pub(super) limits: Limits,
    pub(super) shape: &'static str,
    pub(super) guarantee: Guarantee,
    /// The one that `solve` is given. The mistakes of any search follow from it.
    pub(super) search: Search<'static>,
    pub(super) finds: Finds,
    /// The output for one case.
    pub(super) solve: fn(&Case, Search<'_>) -> String,
    pub(super) draw: fn(&Case) -> Drawing,
    /// Those that are the problem's own.
    pub(super) mistakes: &'static [Mutant],
    /// Those that the shape cannot foresee.
    pub(super) extremes: fn() -> Vec<(&'static str, Case)>,
    /// Changes a random case, where most would have a dull answer.
    pub(super) vary: fn(&mut Case, &mut Random),
    /// About how often a usual solution passes over the input.
    pub(super) passes: fn(&Case) -> usize,
    /// The same output, found in another way that is too slow for large cases.
    #[cfg(test)]
    pub(super) plain: fn(&Case) -> String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finds {
    Regions,
    Distances,
    /// The statement promises a way, and so has no output for a search that finds none.
    PromisedWay,
}

/// For the fields that an entry has no use for.
pub(super) const USUAL: Entry = Entry {
    number: 0,
    name: "",
    summary: "",
    statement: Statement { rules: "", input: "", output: "", example: "" },
    limits: Limits::new(2, 512),
    shape: "",
    guarantee: Guarantee::NONE,
    search: NO_SEARCH,
    finds: Finds::Regions,
    solve: |_, _| String::new(),
    draw: |case| Drawing::of_table(case.block(), None, ""),
    mistakes: &[],
    extremes: Vec::new,
    vary: |_, _| {},
    passes: |_| 1,
    #[cfg(test)]
    plain: |_| String::new(),
};

/// The reference with one mistake in it.
#[derive(Clone, Copy)]
pub(super) struct Mutant {
    pub(super) code: &'static str,
    pub(super) description: &'static str,
    pub(super) solve: Solve,
}

/// The output for one case.
#[derive(Clone, Copy)]
pub(super) enum Solve {
    Alone(fn(&Case) -> String),
    /// `None` where it depends on details.
    Partly(fn(&Case) -> Option<String>),
    /// It depends on the earlier cases of the input.
    After(fn(&Case, &[Case]) -> String),
    /// It depends on the order in which a cell's neighbours are looked at.
    ByOrder(fn(&Case, Search<'_>) -> String),
}

type Text = &'static str;

pub(super) const fn mutant(code: Text, description: Text, solve: fn(&Case) -> String) -> Mutant {
    Mutant { code, description, solve: Solve::Alone(solve) }
}

pub(super) const fn partial(
    code: Text,
    description: Text,
    solve: fn(&Case) -> Option<String>,
) -> Mutant {
    Mutant { code, description, solve: Solve::Partly(solve) }
}

pub(super) const fn stateful(
    code: Text,
    description: Text,
    solve: fn(&Case, &[Case]) -> String,
) -> Mutant {
    Mutant { code, description, solve: Solve::After(solve) }
}

pub(super) const fn by_order(
    code: Text,
    description: Text,
    solve: fn(&Case, Search<'_>) -> String,
) -> Mutant {
    Mutant { code, description, solve: Solve::ByOrder(solve) }
}

pub(super) const START_NOT_COUNTED: &str = "The steps are counted, but the statement counts cells, the first and the last both. Start at 1.";
pub(super) const COUNTED_TWICE: &str = "A region that touches the cell on several sides is added once for each side. Number the regions, and add each number once.";
pub(super) const CELL_NOT_COUNTED: &str =
    "The regions around the cell are added, but not the cell itself. Add 1.";
pub(super) const VISITED_LEFT_OVER: &str =
    "Cells that an earlier case visited still count as visited. Clear the marks for each case.";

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

/// A cell as messages name it: its column and row, from 0.
pub(super) fn place(grid: &Block, cell: usize) -> String {
    format!("{},{}", cell % grid.width, cell / grid.width)
}
