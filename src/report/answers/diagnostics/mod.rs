//! What the reports of `check` and `route` share: their findings and their open questions, as words, as JSON
//! and as annotations.

pub(in crate::report) mod excerpt;
mod text;

use serde::Serialize;

use crate::check::{Code, Finding, Severity};
use crate::codes::{About, WarningCode};
use crate::draw::scenes::MOST_FINDINGS;
use crate::grid::Pos;
use crate::level::Level;
use crate::read::Warning;
use crate::report::github::Annotation;
use crate::report::json::{At, Each, Place};
use crate::report::open::{Open, is_about_reading};
use crate::report::{Assumption, Reading};
use crate::rooms::Side;
use crate::text::abridged;

pub(super) use text::Text;

const MOST_OPEN: usize = 12;

#[derive(Clone, Debug)]
pub(in crate::report) struct Diagnostics {
    pub(super) intended: Vec<Finding>,
    pub(super) assumptions: Vec<Assumption>,
    /// Where the objects are that nothing is known about.
    pub(super) unknown: Vec<Pos>,
    /// How to settle what is open.
    help: Vec<String>,
}

impl Diagnostics {
    /// Leaves in `findings` those that stand and are not marked as intended.
    pub(in crate::report) fn new(
        reading: &mut Reading,
        findings: &mut Vec<Finding>,
        open: Open,
        help: Vec<String>,
    ) -> Self {
        let mut unknown = Vec::new();
        if let Some(spec) = reading.loaded.spec.take() {
            for kind in open.assumptions.iter().filter_map(Assumption::kind) {
                if kind.guess.is_none() && !kind.is_tile {
                    unknown.extend(spec.first_cells(&kind.things));
                }
            }
        }
        findings.retain(|finding| open.admits(finding));
        let (level, file) = (reading.level(), reading.path.as_deref());
        let is_intended = |it: &mut Finding| {
            it.severity == Severity::Warning && reading.legend.intends(it.code, it.at, level, file)
        };
        let intended = findings.extract_if(.., is_intended).collect();
        Self { intended, assumptions: open.assumptions, unknown, help }
    }

    pub(super) fn is_open(&self) -> bool {
        !self.assumptions.is_empty()
    }

    /// `2 things are open`.
    pub(super) fn number_open(&self) -> String {
        match self.assumptions.len() {
            1 => "1 thing is open".into(),
            number => format!("{number} things are open"),
        }
    }

    pub(super) fn remarks(&self, reading: &Reading) -> Vec<String> {
        self.untold(reading).iter().map(|warning| reading.about(&warning.message)).collect()
    }

    /// The warnings about the file that are not told as open questions.
    fn untold<'a>(&self, reading: &'a Reading) -> Vec<&'a Warning> {
        let is_asked = |about| self.assumptions.iter().any(|it| it.about() == about);
        let is_told = |code| match code {
            WarningCode::UnknownThing => is_asked(About::UnknownIsFloor),
            WarningCode::UnreadLock => is_asked(About::RoleFromName),
            _ => is_about_reading(code) && is_asked(About::Reading),
        };
        reading.warnings().iter().filter(|warning| !is_told(warning.code)).collect()
    }

    /// The view comes first, since all else depends on it.
    fn open_lines(&self) -> Vec<String> {
        let mut all: Vec<&Assumption> = self.assumptions.iter().collect();
        all.sort_by_key(|it| it.about() != About::View);
        let lines = all.into_iter().map(|it| format!("open: {}", it.message()));
        abridged(lines, MOST_OPEN, |rest| format!("open: {rest} more; --json lists them."))
    }

    /// For a picture: a line for each finding, and then what is open.
    pub(super) fn notes(&self, level: &Level, findings: &[Finding]) -> Vec<String> {
        // A picture from the side has the findings' numbers on it.
        let lines = findings.iter().enumerate().map(|(index, finding)| match level.side {
            Some(_) => format!("{}. {}.", index + 1, text::title(finding)),
            None => format!("{}.", text::title(finding)),
        });
        let mut notes = abridged(lines, MOST_FINDINGS, |rest| {
            format!("{rest} more findings follow; --json lists them.")
        });
        notes.extend(self.open_lines());
        notes
    }

    /// `headline` is told as an error if the answer is `unproven` and no finding says why.
    pub(super) fn annotations(
        &self,
        reading: &Reading,
        findings: &[Finding],
        unproven: Option<String>,
    ) -> String {
        let mut lines = String::new();
        let mut add = |severity, code: &str, at: Option<Pos>, message: &str| {
            let message = &reading.about(message);
            let file = &reading.file_at(at);
            lines += &Annotation { severity, code, file, spot: None, message }.to_string();
        };
        if let Some(headline) = unproven {
            add(
                Severity::Error,
                "undecided",
                None,
                &[&[headline], &*self.help].concat().join(". "),
            );
        }
        for finding in findings {
            let caution = if self.is_open() { "if the guesses hold, " } else { "" };
            let message = format!("{caution}{}", finding.message);
            add(finding.severity, finding.code.name(), finding.at, &message);
        }
        for warning in self.untold(reading) {
            add(Severity::Warning, warning.code.name(), warning.at, &warning.message);
        }
        for it in &self.assumptions {
            add(Severity::Warning, &format!("open {}", it.about()), it.at(), it.message());
        }
        lines
    }

    pub(super) fn fields<'a>(
        &'a self,
        reading: &'a Reading,
        findings: &'a [Finding],
    ) -> impl Serialize + 'a {
        let level: Option<&Level> = Some(reading.level());
        let assumption = move |it: &'a Assumption| AssumptionFields {
            about: it.about().name(),
            message: it.message(),
            otherwise: it.outcome.to_string(),
            rule: it.rule(),
            place: Place::new(level, it.at()),
        };
        let removal = |wall: &crate::check::Removal| Removal {
            at: wall.at.into(),
            side: wall.side.map(Side::letter),
        };
        let finding = move |finding: &'a Finding| FindingFields {
            code: finding.code.name(),
            severity: finding.severity.name(),
            message: &finding.message,
            place: Place::new(level, finding.at),
            repair: finding.repair.iter().map(removal).collect(),
        };
        Fields {
            assumes: Each(self.assumptions.iter().map(assumption)),
            findings: Each(findings.iter().map(finding)),
            intended: self.intended.len(),
            scenery: reading.loaded.unstated.unknown_things,
        }
    }
}

/// That a search was cut short is no warning about the level.
pub(super) fn has_warnings(reading: &Reading, findings: &[Finding]) -> bool {
    let is_warning =
        |it: &Finding| it.severity == Severity::Warning && it.code != Code::SearchCutShort;
    !reading.warnings().is_empty() || findings.iter().any(is_warning)
}

#[derive(Serialize)]
struct Fields<Assumptions, Findings> {
    assumes: Assumptions,
    findings: Findings,
    intended: usize,
    scenery: usize,
}

#[derive(Serialize)]
struct AssumptionFields<'a> {
    about: &'static str,
    message: &'a str,
    otherwise: String,
    rule: String,
    #[serde(flatten)]
    place: Place<'a>,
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

/// The flag of the limit that cut a search short, if one did.
pub(super) fn limit_reached(findings: &[Finding]) -> Option<&'static str> {
    let reason = findings.iter().find(|it| it.code == Code::SearchCutShort)?;
    Some(if reason.message.contains("memory") { "--memory-limit" } else { "--time-limit" })
}
