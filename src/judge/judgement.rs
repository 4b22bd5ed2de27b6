//! The judge's report on one program, for a person and for a script.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::report::{Failure, Report, json};
use crate::text::count;

use super::analysis::{Counterexample, Diagnosis};
use super::excerpt::excerpt;
use super::problems::Definition;
use super::runner::{End, Limits};
use super::submission::Verdict;
use super::testing::Outcome;

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const BOLD: Style = Style::new().bold();
const MOST_INPUT_LINES: usize = 60;
const MOST_OUTPUT_LINES: usize = 20;

/// How a program fared.
pub struct Judgement {
    build_failure: Option<Failure>,
    pub(super) outcome: Outcome,
    limits: Limits,
    reports: Vec<Box<dyn Report>>,
}

#[derive(Serialize)]
pub(super) struct Fields<'a> {
    verdict: &'static str,
    cases: usize,
    seed: u64,
    #[serde(flatten)]
    pub(super) failed: Option<FailedFields<'a>>,
    #[serde(flatten)]
    build: Option<BuildFields<'a>>,
}

#[derive(Default, Serialize)]
pub(super) struct FailedFields<'a> {
    pub(super) input: &'a str,
    pub(super) expected: &'a str,
    pub(super) actual: &'a str,
    stderr: &'a str,
    diagnosis: Option<&'a str>,
    pub(super) mistake: Option<&'static str>,
    in_common: Option<String>,
}

#[derive(Serialize)]
struct BuildFields<'a> {
    error: String,
    stderr: &'a str,
}

impl Judgement {
    pub(super) fn new(
        outcome: Outcome,
        limits: Limits,
        problem: &dyn Definition,
    ) -> Result<Self, Failure> {
        let reports = match &outcome.counterexample {
            Some(found) => problem.reports(&found.case.input)?,
            None => Vec::new(),
        };
        Ok(Self { build_failure: None, outcome, limits, reports })
    }

    pub(super) fn unbuilt(failure: Failure, seed: u64, limits: Limits) -> Self {
        let outcome = Outcome { seed, ..Outcome::default() };
        Self { build_failure: Some(failure), outcome, limits, reports: Vec::new() }
    }

    pub(super) fn verdict(&self) -> Verdict {
        match (&self.build_failure, &self.outcome.counterexample) {
            (Some(_), _) => Verdict::BuildError,
            (None, Some(found)) => found.result.verdict,
            (None, None) => Verdict::Accepted,
        }
    }

    /// Whether the program was built, and passed every case.
    pub fn is_accepted(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    /// Why the program was not built, if it was not.
    pub fn build_failure(&self) -> Option<&Failure> {
        self.build_failure.as_ref()
    }

    /// The input that the program fails, shrunk.
    pub fn failing_input(&self) -> Option<&str> {
        self.outcome.counterexample.as_ref().map(|it| it.case.input.as_str())
    }

    /// The right answer to each map of that input, if the problem
    /// [has a solver](super::Problem::has_solver).
    pub fn reports(&self) -> &[Box<dyn Report>] {
        &self.reports
    }

    /// One line of JSON, without its ending.
    pub fn json(&self) -> String {
        json::line(&self.fields())
    }

    /// The verdict and its reasons, for a terminal of this many columns. It has colour codes.
    pub fn explain(&self, columns: usize) -> String {
        if let Some(failure) = &self.build_failure {
            return failure.explain();
        }
        let Outcome { cases, slowest, seed, counterexample } = &self.outcome;
        let Some(found @ Counterexample { case, result, .. }) = counterexample else {
            let (slowest, allowed) = (slowest.as_secs_f64(), self.limits.time.as_secs_f64());
            return format!(
                "{GOOD}accepted{GOOD:#}: {} passed, with seed {seed}. The slowest took {slowest:.2} s of the {allowed} s allowed.\n",
                count(*cases, "case")
            );
        };
        let cause = match result.run.end {
            End::Finished => "the output is not the expected one".into(),
            end => format!("the program {}", end.words(self.limits)),
        };
        let mut text = format!("{BAD}{}{BAD:#} on case {cases}: {cause}.\n", result.verdict.name());
        let mut section =
            |title: &str, body: &str| text += &format!("\n{BOLD}{title}:{BOLD:#}\n{body}");
        let title = if found.is_minimal {
            "Input, shrunk"
        } else {
            "Input, as far as it shrank in the time"
        };
        section(title, &shown(&case.input, MOST_INPUT_LINES));
        section("Expected", &shown(&case.answer, MOST_OUTPUT_LINES));
        section("Your output", &shown(&result.run.output, MOST_OUTPUT_LINES));
        if !result.run.errors.trim().is_empty() {
            section("Your standard error", &shown(&result.run.errors, MOST_OUTPUT_LINES));
        }
        if case.input.lines().count() <= MOST_INPUT_LINES && !self.reports.is_empty() {
            let explanations = Vec::from_iter(self.reports.iter().map(|it| it.explain(columns)));
            section("Why the expected output is right", &explanations.join("\n"));
        }
        if let Some(Diagnosis { code, description }) = &found.diagnosis {
            section(&format!("Likely mistake ({code})"), &format!("{description}\n"));
        }
        if let Some(words) = in_common(found) {
            let body = format!("On those that were tried, it fails {words}.\n");
            section("What the failing inputs have in common", &body);
        }
        text + &format!(
            "\n--seed {seed} replays this run, and --save FILE writes this input to a file.\n"
        )
    }

    /// What is most worth knowing beside the verdict, on one line.
    pub(super) fn remark(&self) -> String {
        if let Some(failure) = &self.build_failure {
            let help = if failure.quote().is_empty() { None } else { failure.help() };
            let complaint = failure.quote().lines().find(|it| it.to_lowercase().contains("error"));
            return help.or(complaint).map_or(failure.to_string(), |it| it.trim().into());
        }
        let Some(found) = &self.outcome.counterexample else { return String::new() };
        match (&found.diagnosis, in_common(found)) {
            (Some(diagnosis), _) => diagnosis.description.clone(),
            (_, Some(words)) => format!("It fails {words}."),
            _ => format!("It {}.", found.result.run.end.words(self.limits)),
        }
    }

    pub(super) fn fields(&self) -> Fields<'_> {
        let &Outcome { cases, seed, ref counterexample, .. } = &self.outcome;
        let failed = counterexample.as_ref().map(|found| FailedFields {
            input: &found.case.input,
            expected: &found.case.answer,
            actual: &found.result.run.output,
            stderr: &found.result.run.errors,
            diagnosis: found.diagnosis.as_ref().map(|it| &*it.description),
            mistake: found.diagnosis.as_ref().map(|it| it.code),
            in_common: in_common(found),
        });
        let build = self
            .build_failure()
            .map(|it| BuildFields { error: it.to_string(), stderr: it.quote() });
        Fields { verdict: self.verdict().name(), cases, seed, failed, build }
    }
}

impl std::fmt::Debug for Judgement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Judgement").field(&self.json()).finish()
    }
}

fn shown(text: &str, most_lines: usize) -> String {
    if text.trim().is_empty() { "(nothing)\n".into() } else { excerpt(text, most_lines) }
}

fn in_common(Counterexample { in_common, .. }: &Counterexample) -> Option<String> {
    (!in_common.is_empty()).then(|| format!("only {}", in_common.join(", and only ")))
}
