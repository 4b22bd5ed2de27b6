//! The report of `check`.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::check::{self, Code, Finding, Severity, Verdict};
use crate::draw::scenes::check::{CheckScene, MOST_FINDINGS};
use crate::draw::{Scene, Story};
use crate::level::Level;
use crate::read::Legend;
use crate::read::assemble::{Guess, of_unknown};
use crate::report::assumptions::Tried;
use crate::report::json::{At, Each, InLevel, Place};
use crate::report::parts::{Origin, Parts};
use crate::report::{About, Assumption, Reading, Report, tell};
use crate::rooms::Side;
use crate::text::{abridged, count, list};

/// Whether a level can be won and whether it can be lost, with all that was understood of it.
#[derive(Clone, Debug)]
pub struct CheckReport {
    reading: Reading,
    evidence: check::Report,
    intended: Vec<Finding>,
    assumptions: Vec<Assumption>,
    /// The kinds of thing that matched no rule and that the verdict does not rest on, and how many there are of each.
    scenery: Vec<(String, usize)>,
}

impl CheckReport {
    pub(in crate::report) fn new(
        mut reading: Reading,
        mut evidence: check::Report,
        guessed: Tried,
    ) -> Self {
        // A level that cannot be won may lack just what an unknown thing does.
        let is_lost = matches!(evidence.verdict, Verdict::Unwinnable | Verdict::Undecided);
        let matters = |(guess, is_rested_on): &&(Guess, bool)| {
            guess.about == About::UnknownIsFloor
                && (*is_rested_on || is_lost && guess.is_met && guess.is_named && guess.may_help)
        };
        let unknown: Vec<_> = guessed
            .guesses
            .iter()
            .filter(matters)
            .map(|(it, _)| (it.kind.clone(), it.count, it.at))
            .collect();
        let mut scenery =
            reading.loaded.recipe.take().map(|recipe| recipe.unknown_kinds()).unwrap_or_default();
        let told: HashSet<&String> = unknown.iter().map(|it| &it.0).collect();
        scenery.retain(|(kind, _)| !told.contains(kind));
        reading.warn_only_of(of_unknown(unknown));
        let is_intended =
            |it: &mut Finding| reading.legend.allows(it, reading.level(), reading.path.as_deref());
        let intended = evidence.findings.extract_if(.., is_intended).collect();
        Self { reading, evidence, intended, assumptions: guessed.assumptions, scenery }
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.evidence.verdict
    }

    /// The goal, the findings that are not marked as intended, and the orders that win and lose.
    pub fn evidence(&self) -> &check::Report {
        &self.evidence
    }

    /// The guesses about the level's file that would change the verdict if they were wrong.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.assumptions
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
        self.reading.json(fields(self))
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
            _ if !self.assumptions.is_empty() => {
                format!("{} The goal is to {goal}.", conditional(*verdict, &self.assumptions))
            }
            Verdict::Safe if self.reading.level().may_restart => {
                format!("safe: the player can {goal}, and can start again if they get stuck.")
            }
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
        notes.extend((!self.scenery.is_empty()).then(|| {
            let things = count(self.scenery.iter().map(|it| it.1).sum(), "thing");
            format!(
                "Taken as scenery: {things} ({}).",
                list(self.scenery.iter().map(|it| &it.0), 5)
            )
        }));
        self.reading.introduce(Story { summary: vec![summary], course: Vec::new(), notes })
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(CheckScene { level: self.reading.level(), report: &self.evidence })
    }

    fn caveat(&self) -> Option<String> {
        (self.verdict() == Verdict::Undecided
            && self.evidence.findings.iter().any(|it| it.code == Code::SearchCutShort))
        .then(|| "not proven within --time-limit and --memory-limit".into())
    }
}

/// `safe, if ... (otherwise unwinnable). A rule for ... settles it.`
fn conditional(verdict: Verdict, assumptions: &[Assumption]) -> String {
    const MOST: usize = 6;
    let condition = |alike: &[Assumption]| {
        let claims = list(alike.iter().map(|it| format!("if {}", it.message())), MOST);
        format!("{claims} (otherwise {})", alike[0].otherwise())
    };
    let conditions = assumptions.chunk_by(|a, b| a.otherwise() == b.otherwise()).map(condition);
    let (keys, things): (Vec<_>, Vec<_>) =
        assumptions.iter().partition(|it| it.about() == About::KeysReusable);
    let kinds: BTreeSet<&String> =
        things.iter().flat_map(|it| &it.kinds).filter(|it| !it.is_empty()).collect();
    let has_links = things.iter().any(|it| it.about() == About::LinkIsExit);
    let (rules, spend) = (list(&kinds, MOST), "`spend` in the doors' rule, or --spend-keys,");
    let remedy = match (kinds.len(), keys.is_empty()) {
        (0, true) => String::new(),
        (0, _) => format!("Setting {spend} settles it."),
        (1, true) => format!("A rule for {rules} settles it."),
        (_, true) => format!("Rules for {rules} settle it."),
        (1, false) => format!("A rule for {rules} and {spend} settle it."),
        _ => format!("Rules for {rules}, and {spend} settle it."),
    };
    let world = if has_links { " --world follows the links." } else { "" };
    format!("{verdict}, {}. {remedy}", list(conditions, MOST)).trim_end().to_owned() + world
}

#[derive(Serialize)]
struct AssumptionFields<'a> {
    about: &'static str,
    message: &'a str,
    otherwise: &'static str,
    #[serde(flatten)]
    place: Place<'a>,
}

#[derive(Serialize)]
struct Fields<Assumptions, Findings, Steps> {
    verdict: &'static str,
    goal: &'static str,
    assumes: Assumptions,
    findings: Findings,
    intended: usize,
    scenery: usize,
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
struct Step<'a> {
    x: usize,
    y: usize,
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<&'static str>,
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    within: Option<InLevel<'a>>,
}

fn fields<'a>(checked: &'a CheckReport) -> impl Serialize + 'a {
    let (level, report) = (checked.reading.level(), &checked.evidence);
    let steps = move |steps: &'a Vec<check::Step>| {
        Each(steps.iter().map(move |step| Step {
            x: step.at.x,
            y: step.at.y,
            action: step.action.name(),
            within: Place::new(Some(level).filter(|it| it.is_world), Some(step.at)).within,
            direction: step.direction.map(check::Heading::name),
        }))
    };
    Fields {
        verdict: report.verdict.name(),
        goal: report.goal.name(),
        assumes: Each(checked.assumptions.iter().map(|it| AssumptionFields {
            about: it.about().name(),
            message: it.message(),
            otherwise: it.otherwise().name(),
            place: Place::new(Some(level), it.at()),
        })),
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
        intended: checked.intended.len(),
        scenery: checked.scenery.iter().map(|it| it.1).sum(),
        winning_order: report.winning_order.as_ref().map(steps),
        losing_order: report.losing_order.as_ref().map(steps),
    }
}
