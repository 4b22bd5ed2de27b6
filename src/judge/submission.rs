//! One run of a program on an input, and its verdict.

use std::sync::Arc;
use std::time::Duration;

use crate::report::Failure;

use super::problems::{Definition, Input, same_words};
use super::runner::{End, Files, MOST_OUTPUT, Program, Run, RunOptions};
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
#[derive(Clone, Copy)]
pub(super) struct Submission<'a> {
    pub(super) problem: &'a dyn Definition,
    pub(super) program: &'a Program,
    pub(super) files: &'a Files,
    /// For one run.
    pub(super) time: Duration,
    pub(super) allowances: Allowances,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Allowances {
    input: Option<Allowance>,
    output: Option<Allowance>,
}

/// A way in which the judge may meet a mistake halfway, to see whether the program is right otherwise.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Allowance {
    /// The input has spaces between the digits of a row.
    SpacedDigits,
    /// The input gives its width and its height in the other order.
    SwappedSides,
    /// The answer is picked out of the output.
    ExtraOutput,
    /// The output may have its white space anywhere.
    AnySpacing,
    /// The output may have capitals anywhere.
    AnyCase,
    /// A whole number may end in `.0`.
    Decimals,
}

impl Allowance {
    pub(super) fn is_for_input(self) -> bool {
        matches!(self, Self::SpacedDigits | Self::SwappedSides)
    }
}

/// An input as the program gets it, and the right output.
pub(super) struct TestCase {
    /// Empty for a sample.
    pub(super) cases: Input,
    pub(super) input: String,
    pub(super) answer: String,
}

impl TestCase {
    pub(super) fn new(problem: &dyn Definition, cases: Input) -> Result<Self, Failure> {
        Ok(Self { input: problem.write(&cases), answer: problem.answer(&cases)?, cases })
    }

    pub(super) fn is_sample(&self) -> bool {
        self.cases.is_empty()
    }
}

/// A run of a program on a case.
#[derive(Clone)]
pub(super) struct TestResult {
    pub(super) case: Arc<TestCase>,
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
    /// The same with this allowance too, unless it has one of its kind.
    pub(super) fn also(mut self, allowance: Allowance) -> Option<Self> {
        let Allowances { input, output } = &mut self.allowances;
        let before = if allowance.is_for_input() { input } else { output }.replace(allowance);
        before.is_none().then_some(self)
    }

    pub(super) fn test(&self, input: &[Case]) -> Result<TestResult, Failure> {
        self.run(&Arc::new(TestCase::new(self.problem, input.to_vec())?))
    }

    pub(super) fn run(&self, case: &Arc<TestCase>) -> Result<TestResult, Failure> {
        self.run_as(case, false)
    }

    /// No other program runs meanwhile.
    pub(super) fn run_alone(&self, case: &Arc<TestCase>) -> Result<TestResult, Failure> {
        self.run_as(case, true)
    }

    /// About the steps that a usual solution takes.
    pub(super) fn work(&self, case: &TestCase) -> usize {
        if case.is_sample() { case.input.len() } else { self.problem.work(&case.cases) }
    }

    fn run_as(&self, case: &Arc<TestCase>, is_alone: bool) -> Result<TestResult, Failure> {
        let (problem, TestCase { cases, answer, .. }) = (self.problem, &**case);
        let input = match self.allowances.input {
            Some(Allowance::SpacedDigits) => &problem.shape().write_as(cases, true),
            Some(Allowance::SwappedSides) => {
                let swapped = cases.iter().map(|case| problem.shape().with_sides_swapped(case));
                &problem.write(&Vec::from_iter(swapped))
            }
            _ => &case.input,
        };
        let is_known = case.is_sample() || problem.has_answers();
        let output = if is_known { 4 * answer.len() } else { MOST_OUTPUT };
        let options = RunOptions { files: self.files, time: self.time, output, is_alone };
        let mut run = self.program.run(input, &options)?;
        let joined = |text: &str| String::from_iter(text.split_whitespace());
        match self.allowances.output {
            Some(Allowance::ExtraOutput) => run.output = answer_within(&run.output, answer),
            Some(Allowance::Decimals) => run.output = without_decimals(&run.output),
            Some(Allowance::AnySpacing) if joined(&run.output) == joined(answer) => {
                run.output.clone_from(answer);
            }
            Some(Allowance::AnyCase)
                if same_words(&run.output.to_lowercase(), &answer.to_lowercase()) =>
            {
                run.output.clone_from(answer);
            }
            _ => {}
        }
        let verdict = match run.end {
            End::Finished if self.accepts(case, &run.output) => Verdict::Accepted,
            End::Finished => Verdict::WrongAnswer,
            End::Crashed(_) => Verdict::RuntimeError,
            End::TimeLimit | End::Stalled => Verdict::TimeLimit,
            End::MemoryLimit => Verdict::MemoryLimit,
            End::OutputLimit => Verdict::OutputLimit,
        };
        Ok(TestResult { case: case.clone(), verdict, run })
    }

    fn accepts(&self, case: &TestCase, output: &str) -> bool {
        let TestCase { cases, input, answer } = case;
        if !case.is_sample() {
            return self.problem.accepts(cases, answer, output);
        } else if same_words(answer, output) {
            return true;
        }
        // A problem of the catalogue may have other right outputs than the sample's.
        self.problem.info().number.is_some()
            && self
                .problem
                .parse(input.as_bytes())
                .is_ok_and(|cases| self.problem.accepts(&cases, answer, output))
    }
}

/// The answer, if its words come in order among those of the output. Otherwise as many of the last.
fn answer_within(output: &str, answer: &str) -> String {
    let (printed, wanted) = (bare_words(output), bare_words(answer));
    let mut rest = printed.iter();
    if !wanted.is_empty() && wanted.iter().all(|word| rest.any(|it| it == word)) {
        return answer.into();
    }
    printed[printed.len().saturating_sub(wanted.len())..].join("\n")
}

/// Without the punctuation of a prompt or a list, and a number without the label or unit that touches it.
fn bare_words(text: &str) -> Vec<&str> {
    let is_gap = |it: char| it.is_whitespace() || ":=,[]()'\"<>?!".contains(it);
    let mut words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()));
    for word in &mut words {
        let number = word.trim_start_matches(char::is_alphabetic);
        let number = number.trim_end_matches(|it: char| it.is_alphabetic() || it == '.');
        if number.parse::<i64>().is_ok() {
            *word = number;
        }
    }
    words
}

fn without_decimals(output: &str) -> String {
    let mut words = Vec::from_iter(output.split_whitespace());
    for word in &mut words {
        *word = word.trim_end_matches('0').strip_suffix('.').unwrap_or(word);
    }
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_found_among_prompts_and_labels() {
        for output in ["Size? 12", "answer=12", "[12]", "정답은12입니다.", "3 4\n12\n"] {
            assert_eq!(answer_within(output, "12\n"), "12\n", "{output}");
        }
    }

    #[test]
    fn a_wrong_answer_is_not_found() {
        for (output, answer) in [("0.5", "0"), ("-1", "1"), ("아니오", "예"), ("#.#", "..#")] {
            assert_ne!(answer_within(output, answer), answer, "{output}");
        }
    }

    #[test]
    fn only_zeros_after_a_point_are_dropped() {
        assert_eq!(without_decimals("10 10.0 0.000 2.50"), "10 10 0 2.50");
    }
}
