//! The judge's report on one program, for a person and for a script.

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::report::{Failure, Report, json};
use crate::text::{count, wrap};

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
    /// Whether the cases that the judge made have answers.
    has_answers: bool,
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
    pub(super) named: Option<NamedFields>,
    #[serde(flatten)]
    build: Option<BuildFields<'a>>,
}

#[derive(Default, Serialize)]
pub(super) struct FailedFields<'a> {
    pub(super) input: &'a str,
    pub(super) expected: &'a str,
    pub(super) actual: &'a str,
    stderr: &'a str,
    in_common: Option<String>,
}

#[derive(Serialize)]
pub(super) struct NamedFields {
    diagnosis: Option<String>,
    pub(super) mistake: Option<&'static str>,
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
            Some(Counterexample { result, .. }) if !result.case.is_sample() => {
                problem.reports(&result.case.cases, "the failing input")?
            }
            _ => Vec::new(),
        };
        Ok(Self {
            build_failure: None,
            outcome,
            limits,
            has_answers: problem.has_answers(),
            reports,
        })
    }

    pub(super) fn unbuilt(failure: Failure, seed: u64, limits: Limits) -> Self {
        let outcome = Outcome { seed, ..Outcome::default() };
        Self {
            build_failure: Some(failure),
            outcome,
            limits,
            has_answers: true,
            reports: Vec::new(),
        }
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
        self.outcome.counterexample.as_ref().map(|it| it.result.case.input.as_str())
    }

    /// The right answer to each map of that input, if the problem is in the catalogue.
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
        let mut text = self.headline();
        let mut section =
            |title: &str, body: &str| text += &format!("\n{BOLD}{title}:{BOLD:#}\n{body}");
        let prose =
            |words: &str| wrap(words, columns.clamp(40, 100) as f32, |_| 1.0).join("\n") + "\n";
        if let Some((Diagnosis { code, description }, case)) = &self.outcome.harmless {
            section(&format!("But it has a mistake ({code})"), &prose(description));
            section("That happens on this input", &shown(&case.input, MOST_OUTPUT_LINES));
        }
        let Some(found @ Counterexample { result, .. }) = &self.outcome.counterexample else {
            return text;
        };
        let case = &result.case;
        let title = match (case.is_sample(), found.is_minimal) {
            (true, _) => "Input",
            (false, true) => "Input, shrunk",
            (false, false) => "Input, as far as it shrank in the time",
        };
        section(title, &shown(&case.input, MOST_INPUT_LINES));
        if self.has_answers || case.is_sample() {
            section("Expected", &shown(&case.answer, MOST_OUTPUT_LINES));
        }
        section("Your output", &shown(&result.run.output, MOST_OUTPUT_LINES));
        if !result.run.errors.trim().is_empty() {
            section("Your standard error", &shown(&result.run.errors, MOST_OUTPUT_LINES));
        }
        if case.input.lines().count() <= MOST_INPUT_LINES && !self.reports.is_empty() {
            let explanations = Vec::from_iter(self.reports.iter().map(|it| it.explain(columns)));
            section("Why the expected output is right", &explanations.join("\n"));
        }
        for (index, Diagnosis { code, description }) in found.diagnoses.iter().enumerate() {
            let title = if index == 0 { "Likely mistake" } else { "Also" };
            section(&format!("{title} ({code})"), &prose(description));
        }
        if let Some(words) = in_common(found).filter(|_| found.diagnoses.is_empty()) {
            let body = format!("On those that were tried, it fails {words}.");
            section("What the failing inputs have in common", &prose(&body));
        }
        if case.is_sample() {
            return text;
        }
        let seed = self.outcome.seed;
        text + &format!(
            "\n--seed {seed} replays this run, and --save FILE writes this input to a file.\n"
        )
    }

    fn headline(&self) -> String {
        let &Outcome { cases, left_out, samples, slowest, seed, ref sample, .. } = &self.outcome;
        if let Some(Counterexample { result, .. }) = &self.outcome.counterexample {
            let cause = match result.run.end {
                End::Finished => "the output is not the expected one".into(),
                end => format!("the program {}", end.words(self.limits)),
            };
            let place = sample.clone().unwrap_or(format!("case {cases}"));
            return format!("{BAD}{}{BAD:#} on {place}: {cause}.\n", result.verdict.name());
        }
        let passed = match samples == cases {
            true => format!("{} passed", count(samples, "sample")),
            false => format!("{} passed, with seed {seed}", count(cases, "case")),
        };
        let (slowest, allowed) = (slowest.as_secs_f64(), self.limits.time.as_secs_f64());
        let mut text = format!(
            "{GOOD}accepted{GOOD:#}: {passed}. The slowest took {slowest:.2} s of the {allowed} s allowed.\n"
        );
        if let Some(words) = self.unchecked() {
            text += &format!("{words} --reference PROGRAM would check them.\n");
        }
        if left_out > 0 {
            text += &format!(
                "To save time, {left_out} of the largest cases did not run. --cases 20 runs them all.\n"
            );
        }
        text
    }

    fn unchecked(&self) -> Option<String> {
        let unchecked = self.outcome.cases - self.outcome.samples;
        (!self.has_answers && unchecked > 0).then(|| {
            format!(
                "{} had no crash and kept to the limits, but the outputs were not checked.",
                count(unchecked, "case")
            )
        })
    }

    fn diagnoses(&self) -> &[Diagnosis] {
        match (&self.outcome.counterexample, &self.outcome.harmless) {
            (Some(found), _) => &found.diagnoses,
            (None, Some((diagnosis, _))) => std::slice::from_ref(diagnosis),
            (None, None) => &[],
        }
    }

    fn diagnosis(&self) -> Option<String> {
        let descriptions = Vec::from_iter(self.diagnoses().iter().map(|it| &*it.description));
        (!descriptions.is_empty()).then(|| descriptions.join(" Also: "))
    }

    /// What is most worth knowing beside the verdict, on one line.
    pub(super) fn remark(&self) -> String {
        if let Some(failure) = &self.build_failure {
            let help = if failure.quote().is_empty() { None } else { failure.help() };
            let complaint = failure.quote().lines().find(|it| it.to_lowercase().contains("error"));
            return help.or(complaint).map_or(failure.to_string(), |it| it.trim().into());
        }
        if let Some(diagnosis) = self.diagnosis() {
            return diagnosis;
        }
        let Some(found) = &self.outcome.counterexample else {
            return self.unchecked().unwrap_or_default();
        };
        match in_common(found) {
            Some(words) => format!("It fails {words}."),
            None => format!("It {}.", found.result.run.end.words(self.limits)),
        }
    }

    pub(super) fn fields(&self) -> Fields<'_> {
        let &Outcome { cases, seed, ref counterexample, .. } = &self.outcome;
        let failed = counterexample.as_ref().map(|found| FailedFields {
            input: &found.result.case.input,
            expected: &found.result.case.answer,
            actual: &found.result.run.output,
            stderr: &found.result.run.errors,
            in_common: in_common(found),
        });
        let mistake = self.diagnoses().first().map(|it| it.code);
        let named = (failed.is_some() || mistake.is_some())
            .then(|| NamedFields { diagnosis: self.diagnosis(), mistake });
        let build = self
            .build_failure()
            .map(|it| BuildFields { error: it.to_string(), stderr: it.quote() });
        Fields { verdict: self.verdict().name(), cases, seed, failed, named, build }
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
