//! Inputs, and whole test sets with their answers.

use crate::families::Family as Style;
use crate::grid::Size;
use crate::report::Failure;

use super::package::Package;
use super::problem::Problem;
use super::problems::seeds;
use super::shape::MapOptions;
use super::submission::TestCase;

const MOST_CELLS: usize = 1 << 28;

/// Makes inputs. Within a release, the same settings and seed give the same bytes on every platform.
#[derive(Debug)]
#[must_use]
pub struct Generator {
    problem: Problem,
    options: MapOptions,
}

impl Generator {
    /// One for any maps that the statement allows.
    pub fn new(problem: Problem) -> Self {
        Self { problem, options: MapOptions::default() }
    }

    /// Makes only this kind of map.
    pub fn style(mut self, style: Style) -> Self {
        self.options.style = Some(style);
        self
    }

    /// Makes one map of this size. If the problem [has a solver](Problem::has_solver), it may be larger
    /// than the statement [allows](Problem::sides).
    ///
    /// # Errors
    /// If it is smaller or larger than that, or has more than 2^28 cells.
    pub fn size(mut self, width: usize, height: usize) -> Result<Self, Failure> {
        let (least, most) = self.problem.sides().into_inner();
        let cells = Size::new(width, height).map_err(Failure::new)?.cells();
        let fault = if cells > MOST_CELLS {
            format!("too large: the limit is {MOST_CELLS} cells")
        } else if width.min(height) < least {
            format!("too small: the statement's sides are from {least} to {most}")
        } else if width.max(height) > most && !self.problem.has_solver() {
            format!("too large: the statement's sides are from {least} to {most}")
        } else if cells == 1 && self.problem.0.info().name == "rooms" {
            "too small: the statement wants two rooms".into()
        } else {
            self.options.size = Some((width, height));
            return Ok(self);
        };
        Err(Failure::new(format!("--size {width}x{height} is {fault}")))
    }

    /// The random input of this seed.
    ///
    /// # Errors
    /// If none of the given size is found.
    pub fn input(&self, seed: u64) -> Result<String, Failure> {
        self.problem.0.seeded_text(self.options, seed).ok_or_else(|| self.not_found())
    }

    /// Makes a test set of the judge's designed cases and this many random ones, and returns how many it
    /// has. `write` gets the files that belong together at once, each as its path in the package and
    /// its text.
    ///
    /// # Errors
    /// If a reference or `write` fails, or the package cannot hold the problem.
    pub fn package(
        &self,
        package: Package,
        seed: u64,
        random_cases: usize,
        mut write: impl FnMut(&[(String, String)]) -> Result<(), Failure>,
    ) -> Result<usize, Failure> {
        let problem = &*self.problem.0;
        package.admit(problem)?;
        self.input(seed)?;
        let example = problem.statement().and_then(|it| problem.parse(it.example.as_bytes()).ok());
        let sample = example
            .or_else(|| problem.probes().nth(100))
            .map(|it| TestCase::new(problem, it))
            .transpose()?;
        let designed = problem.designed().into_iter().map(|(name, input)| (name, Some(input)));
        let random =
            seeds(seed).take(random_cases).map(|it| ("random", problem.seeded(self.options, it)));
        let mut stems = Vec::new();
        for (name, input) in designed.chain(random) {
            let case = TestCase::new(problem, input.ok_or_else(|| self.not_found())?)?;
            let stem = format!("{:03}-{name}", stems.len() + 1);
            write(&package.case(&stem, case))?;
            stems.push(stem);
        }
        write(&package.description(&self.problem, &stems, sample))?;
        Ok(stems.len())
    }

    fn not_found(&self) -> Failure {
        let (width, height) = self.options.size.unwrap_or_default();
        Failure::new(format!(
            "no input of --size {width}x{height} was found that has the problem's shape"
        ))
    }
}
