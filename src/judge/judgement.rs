//! The practice judge's report, for a person and for a script.

use crate::text::{count, printable};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::excerpt::excerpt;
use super::trial::{Fault, Outcome, Verdict};
use crate::judge::runner::{End, Limits, MEGABYTE};
use crate::report::{Report, json};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const BOLD: Style = Style::new().bold();
const MOST_INPUT_LINES: usize = 60;
const MOST_OUTPUT_LINES: usize = 20;

/// How a program fared.
pub struct Judgement {
    pub(super) outcome: Outcome,
    pub(super) seed: u64,
    pub(super) limits: Limits,
    pub(super) reports: Vec<Box<dyn Report>>,
}

impl Judgement {
    /// The input that the program fails, shrunk. `None` means that it is accepted.
    pub fn failing_input(&self) -> Option<&str> {
        self.outcome.fault.as_ref().map(|fault| fault.input.as_str())
    }

    /// The right answer to each map of that input.
    pub fn reports(&self) -> &[Box<dyn Report>] {
        &self.reports
    }

    /// One line of JSON, without its ending.
    pub fn json(&self) -> String {
        json(&self.outcome, self.seed)
    }

    /// The verdict and its reasons, for a terminal of this many columns. It has colour codes.
    pub fn explain(&self, columns: usize) -> String {
        let explanations: Vec<String> = self.reports.iter().map(|it| it.explain(columns)).collect();
        text(&self.outcome, self.seed, self.limits, &explanations.join("\n"))
    }
}

impl std::fmt::Debug for Judgement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Judgement").field(&self.json()).finish()
    }
}

fn name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "accepted",
        Verdict::WrongAnswer => "wrong-answer",
        Verdict::TimeLimit => "time-limit",
        Verdict::MemoryLimit => "memory-limit",
        Verdict::RuntimeError => "runtime-error",
        Verdict::OutputLimit => "output-limit",
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    verdict: &'static str,
    cases: usize,
    seed: u64,
    #[serde(flatten)]
    fault: Option<FaultFields<'a>>,
}

#[derive(Serialize)]
struct FaultFields<'a> {
    input: &'a str,
    expected: &'a str,
    actual: &'a str,
    stderr: &'a str,
    diagnosis: Option<&'static str>,
    mistake: Option<&'static str>,
}

fn json(outcome: &Outcome, seed: u64) -> String {
    let fault = outcome.fault.as_ref();
    let fields = Fields {
        verdict: name(fault.map_or(Verdict::Accepted, |fault| fault.verdict)),
        cases: outcome.cases,
        seed: fault.map_or(seed, |fault| fault.seed),
        fault: fault.map(|fault| FaultFields {
            input: &fault.input,
            expected: &fault.expected,
            actual: &fault.run.output,
            stderr: &fault.run.errors,
            diagnosis: fault.diagnosis.map(|(_, description)| description),
            mistake: fault.diagnosis.map(|(code, _)| code),
        }),
    };
    json::line(&fields)
}

/// `explanation` is of the right answer to the failing input.
fn text(outcome: &Outcome, seed: u64, limits: Limits, explanation: &str) -> String {
    let Some(fault) = &outcome.fault else {
        return format!(
            "{GOOD}accepted{GOOD:#}: {} passed, with seed {seed}. The slowest took {:.2} s of the {} s allowed.\n",
            count(outcome.cases, "case"),
            outcome.slowest.as_secs_f64(),
            limits.time.as_secs_f64(),
        );
    };
    let section = |title: &str, body: &str, most| {
        let body = if body.trim().is_empty() { "(nothing)\n".into() } else { excerpt(body, most) };
        format!("\n{BOLD}{title}{BOLD:#}\n{body}")
    };
    let mut text = format!(
        "{BAD}{}{BAD:#} on case {}: {}\n",
        name(fault.verdict),
        outcome.cases,
        what_happened(fault, limits)
    );
    let title =
        if fault.is_minimal { "Input, shrunk:" } else { "Input, as far as it shrank in the time:" };
    text += &section(title, &fault.input, MOST_INPUT_LINES);
    text += &section("Expected:", &fault.expected, MOST_OUTPUT_LINES);
    text += &section("Your output:", &fault.run.output, MOST_OUTPUT_LINES);
    if !fault.run.errors.trim().is_empty() {
        text += &section("Your standard error:", &fault.run.errors, MOST_OUTPUT_LINES);
    }
    if fault.input.lines().count() <= MOST_INPUT_LINES {
        text += &format!("\n{BOLD}Why the expected output is right:{BOLD:#}\n{explanation}");
    }
    if let Some((code, description)) = fault.diagnosis {
        text += &format!("\n{BOLD}Likely mistake ({code}):{BOLD:#}\n{description}\n");
    }
    text += &format!(
        "\n--seed {} replays this run, and --save FILE writes this input to a file.\n",
        fault.seed
    );
    text
}

fn what_happened(fault: &Fault, limits: Limits) -> String {
    match fault.run.end {
        End::Finished => "the output is not the expected one.".into(),
        End::Crashed(status) => {
            format!("the program ended with {}.", printable(&status.to_string()))
        }
        End::TimeLimit => format!("the program still ran after {} s.", limits.time.as_secs_f64()),
        End::MemoryLimit => {
            format!(
                "the program wanted more than {} MB. Recursion that never ends does that too.",
                limits.memory / MEGABYTE
            )
        }
        End::OutputLimit => "the program printed far more than any answer.".into(),
    }
}
