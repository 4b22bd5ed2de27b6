//! The report of `check`.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::check::{self, Code, Finding, Severity, Verdict};
use crate::draw::scenes::check::{CheckScene, MOST_FINDINGS};
use crate::draw::{Scene, Story};
use crate::level::Level;
use crate::read::Legend;
use crate::report::json::{At, Each, Place};
use crate::report::parts::{Origin, Parts};
use crate::report::{Reading, Report, tell};
use crate::rooms::Side;
use crate::text::abridged;

/// Whether a level can be won and whether it can be lost, with all that was understood of it.
#[derive(Clone, Debug)]
pub struct CheckReport {
    reading: Reading,
    evidence: check::Report,
    intended: Vec<Finding>,
}

impl CheckReport {
    pub(in crate::report) fn new(reading: Reading, mut evidence: check::Report) -> Self {
        let is_intended =
            |it: &mut Finding| reading.legend.allows(it, reading.level(), reading.path.as_deref());
        let intended = evidence.findings.extract_if(.., is_intended).collect();
        Self { reading, evidence, intended }
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.evidence.verdict
    }

    /// The goal, the findings that are not marked as intended, and the orders that win and lose.
    pub fn evidence(&self) -> &check::Report {
        &self.evidence
    }

    /// The findings that an `[[allow]]` entry marks as intended.
    pub fn intended(&self) -> &[Finding] {
        &self.intended
    }

    /// Whether there is a warning about the level or its reading. That a search was cut short is none.
    pub fn has_warnings(&self) -> bool {
        let is_warning =
            |it: &Finding| it.severity == Severity::Warning && it.code != Code::SearchCutShort;
        !self.reading.warnings().is_empty() || self.evidence.findings.iter().any(is_warning)
    }
}

impl Legend {
    /// Whether an `[[allow]]` entry marks this warning about a level from `file` as intended.
    pub fn allows(&self, finding: &Finding, level: &Level, file: Option<&Path>) -> bool {
        finding.severity == Severity::Warning && self.intends(finding.code, finding.at, level, file)
    }
}

impl Report for CheckReport {
    fn reading(&self) -> Option<&Reading> {
        Some(&self.reading)
    }

    fn json(&self) -> String {
        self.reading.json(fields(self.reading.level(), &self.evidence, self.intended.len()))
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        tell(self, f)
    }
}

impl Parts for CheckReport {
    fn origin(&self) -> &Origin {
        &self.reading.origin
    }

    fn story(&self) -> Story {
        let check::Report { verdict, goal, findings, winning_order, .. } = &self.evidence;
        let goal = goal.deed();
        let summary = match verdict {
            Verdict::Safe => format!("safe: whatever the player does, they can still {goal}."),
            Verdict::Softlock => {
                format!("softlock: the player can {goal}, but can also get stuck.")
            }
            Verdict::Unwinnable => format!("unwinnable: no play can {goal}."),
            Verdict::Undecided => {
                format!("undecided: it is not proven whether the player can always {goal}.")
            }
        };
        let findings = findings
            .iter()
            .map(|it| format!("{}[{}]: {}.", it.severity.name(), it.code.name(), it.message));
        let mut notes = abridged(findings, MOST_FINDINGS, |rest| {
            format!("{rest} more findings follow; --json lists them.")
        });
        let to_win = winning_order.iter().filter(|steps| !steps.is_empty());
        notes.extend(
            to_win.map(|steps| format!("To win: {}.", self.reading.level().tell_steps(steps, ""))),
        );
        self.reading.introduce(Story { summary: vec![summary], course: Vec::new(), notes })
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(CheckScene { level: self.reading.level(), report: &self.evidence })
    }

    fn caveat(&self) -> Option<String> {
        (self.verdict() == Verdict::Undecided)
            .then(|| "not proven within --time-limit and --memory-limit".into())
    }
}

#[derive(Serialize)]
struct Fields<Findings, Steps> {
    verdict: &'static str,
    goal: &'static str,
    findings: Findings,
    intended: usize,
    winning_order: Option<Steps>,
    losing_order: Option<Steps>,
}

#[derive(Serialize)]
struct FindingFields<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    repair: Vec<Removal>,
}

#[derive(Serialize)]
struct Removal {
    at: At,
    side: Option<char>,
}

#[derive(Serialize)]
struct Step {
    x: usize,
    y: usize,
    action: &'static str,
}

fn fields<'a>(level: &'a Level, report: &'a check::Report, intended: usize) -> impl Serialize + 'a {
    let steps = |steps: &'a Vec<check::Step>| {
        Each(steps.iter().map(|step| Step {
            x: step.at.x,
            y: step.at.y,
            action: step.action.name(),
        }))
    };
    Fields {
        verdict: report.verdict.name(),
        goal: report.goal.name(),
        findings: Each(report.findings.iter().map(|finding| {
            FindingFields {
                code: finding.code.name(),
                severity: finding.severity.name(),
                message: &finding.message,
                place: Place::new(Some(level), finding.at),
                repair: finding
                    .repair
                    .iter()
                    .map(|wall| Removal { at: wall.at.into(), side: wall.side.map(Side::letter) })
                    .collect(),
            }
        })),
        intended,
        winning_order: report.winning_order.as_ref().map(steps),
        losing_order: report.losing_order.as_ref().map(steps),
    }
}
