//! Judges a solution to one of the three problems, and makes and validates their inputs.
//!
//! It needs the `cli` feature. **This is no sandbox**: a program that is judged can do whatever its
//! caller can.
//!
//! ```
//! use gridkeep::judge::{Generator, Problem};
//!
//! let input = Generator::new(Problem::DEFEND).input(7);
//! assert!(Problem::DEFEND.validate(input.as_bytes()).is_ok());
//! ```

// `trial` runs cases until one fails. `diagnose` then holds the program against the known mistakes,
// and `shrink` makes the input as small as it can. All three are written once, over `Statement`.
mod diagnose;
mod excerpt;
mod generator;
mod judgement;
mod problems;
mod runner;
mod shrink;
mod trial;

use std::fmt;
use std::time::Duration;

use crate::Cancel;
use crate::read::Dialect;
use crate::report::{Failure, Project, Report, Source};

pub use crate::families::Family as Style;
pub use generator::{Case, Generator};
pub use judgement::Judgement;
pub use problems::SEED_LIMIT;
pub use runner::Solution;

use problems::{Name, Statement, with_statement};
use runner::{Allowance, Program};
use trial::{Plan, try_program};

/// A problem that the judge knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem(Name);

impl Problem {
    /// Keys and doors.
    pub const KEYS: Self = Self(Name::Keys);
    /// Archers and enemies.
    pub const DEFEND: Self = Self(Name::Defend);

    /// Rooms and walls, as this judge sets it.
    pub const fn rooms(dialect: Dialect) -> Self {
        Self(Name::Rooms(dialect))
    }

    /// Holds an input against the statement's exact limits and layout.
    ///
    /// # Errors
    /// At the first breach.
    pub fn validate(self, input: &[u8]) -> Result<(), Failure> {
        with_statement!(self.0, statement => problems::validate(statement, input))
    }

    fn reports(self, input: &str) -> Result<Vec<Box<dyn Report>>, Failure> {
        fn boxed(
            report: Result<impl Report + 'static, Failure>,
        ) -> Result<Box<dyn Report>, Failure> {
            Ok(Box::new(report?))
        }
        let project = Project::new().contest().time_limit(Duration::MAX);
        let source = Source::stream(input.as_bytes()).named("the failing input");
        match self.0 {
            Name::Keys => project.keys(source).map(boxed).collect(),
            Name::Rooms(dialect) => project.dialect(dialect).rooms(source).map(boxed).collect(),
            Name::Defend => Ok(vec![boxed(project.defend(source, None))?]),
        }
    }
}

/// Tries programs on designed cases and then on random ones.
#[must_use]
pub struct Judge<'a> {
    problem: Problem,
    seed: u64,
    duration: Duration,
    random_cases: Option<usize>,
    run_time: Option<Duration>,
    run_memory: Option<u64>,
    cancel: Cancel,
    tell: Box<dyn Fn(&str) + 'a>,
}

impl<'a> Judge<'a> {
    /// One that makes its random cases from `seed`, for five seconds.
    pub fn new(problem: Problem, seed: u64) -> Self {
        Self {
            problem,
            seed: seed % SEED_LIMIT,
            duration: Duration::from_secs(5),
            random_cases: None,
            run_time: None,
            run_memory: None,
            cancel: Cancel::new(),
            tell: Box::new(|_| {}),
        }
    }

    /// Goes on with random cases until this long has passed. The designed cases always run.
    pub fn time_limit(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Runs exactly this many random cases instead.
    pub fn cases(self, cases: usize) -> Self {
        Self { random_cases: Some(cases), ..self }
    }

    /// Sets the time for one run, instead of the statement's.
    pub fn run_time(self, time: Duration) -> Self {
        Self { run_time: Some(time), ..self }
    }

    /// Sets the bytes for one run, instead of the statement's.
    pub fn run_memory(self, bytes: u64) -> Self {
        Self { run_memory: Some(bytes), ..self }
    }

    /// Stops the program and fails when `cancel` says so.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Tells `report` in a few words what is going on.
    pub fn on_progress(self, report: impl Fn(&str) + 'a) -> Self {
        Self { tell: Box::new(report), ..self }
    }

    /// Builds the solution, runs it until it fails, and shrinks that input. No file or process is left.
    ///
    /// # Errors
    /// If it cannot be built or run.
    pub fn judge(&self, solution: Solution<'_>) -> Result<Judgement, Failure> {
        with_statement!(self.problem.0, statement => self.judge_by(statement, solution))
    }

    fn judge_by<S: Statement>(
        &self,
        statement: &S,
        solution: Solution<'_>,
    ) -> Result<Judgement, Failure> {
        if let Solution::Source(source) = solution {
            (self.tell)(&format!("building {}", source.display()));
        }
        let allowance =
            Allowance { statement: S::LIMITS, time: self.run_time, memory: self.run_memory };
        let mut program = Program::prepare(&solution, &allowance, self.cancel.clone())?;
        program.file_stem = (self.problem == Problem::rooms(Dialect::Usaco)).then_some("castle");
        let Self { seed, duration, random_cases, .. } = *self;
        let plan = Plan { seed, duration, random_cases, tell: &self.tell };
        let outcome = try_program(statement, &program, &plan)?;
        let reports = outcome.fault.as_ref().map(|fault| self.problem.reports(&fault.input));
        Ok(Judgement {
            reports: reports.transpose()?.unwrap_or_default(),
            outcome,
            seed,
            limits: program.limits,
        })
    }
}

impl fmt::Debug for Judge<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Judge").field("problem", &self.problem).finish_non_exhaustive()
    }
}
