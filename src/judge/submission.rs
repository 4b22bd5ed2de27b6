//! One run of a program on an input, and its verdict.

use std::time::Duration;

use crate::report::Failure;

use super::problems::Definition;
use super::runner::{End, Files, Program, Run, RunOptions};
use super::shape::Case;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    BuildError,
}

impl Verdict {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::RuntimeError => "runtime-error",
            Self::OutputLimit => "output-limit",
            Self::BuildError => "build-error",
        }
    }
}

/// A program, and the problem that it is to solve.
pub(super) struct Submission<'a> {
    pub(super) problem: &'a dyn Definition,
    pub(super) program: &'a Program,
    pub(super) files: &'a Files,
    /// For one run.
    pub(super) time: Duration,
}

/// An input as the program gets it, and the right output.
pub(super) struct TestCase {
    pub(super) input: String,
    pub(super) answer: String,
}

impl TestCase {
    pub(super) fn new(problem: &dyn Definition, input: &[Case]) -> Result<Self, Failure> {
        Ok(Self { input: problem.write(input), answer: problem.answer(input)? })
    }
}

#[derive(Clone)]
pub(super) struct TestResult {
    pub(super) verdict: Verdict,
    pub(super) run: Run,
}

impl TestResult {
    pub(super) fn passes(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub(super) fn fails_like(&self, other: &Self) -> bool {
        (self.verdict, self.run.end) == (other.verdict, other.run.end)
    }
}

impl Submission<'_> {
    pub(super) fn test(&self, input: &[Case]) -> Result<TestResult, Failure> {
        self.run(input, &TestCase::new(self.problem, input)?, false)
    }

    /// `case` is that of `input`.
    pub(super) fn run(
        &self,
        input: &[Case],
        case: &TestCase,
        is_alone: bool,
    ) -> Result<TestResult, Failure> {
        let output = 4 * case.answer.len();
        let options = RunOptions { files: self.files, time: self.time, output, is_alone };
        let run = self.program.run(&case.input, &options)?;
        let verdict = match run.end {
            End::Finished if self.problem.accepts(input, &case.answer, &run.output) => {
                Verdict::Accepted
            }
            End::Finished => Verdict::WrongAnswer,
            End::Crashed(_) => Verdict::RuntimeError,
            End::TimeLimit | End::Stalled => Verdict::TimeLimit,
            End::MemoryLimit => Verdict::MemoryLimit,
            End::OutputLimit => Verdict::OutputLimit,
        };
        Ok(TestResult { verdict, run })
    }
}
