//! The report of `check`.

use std::fmt;

use serde::Serialize;

use crate::check::{self, Finding, Verdict};
use crate::draw::scenes::check::CheckScene;
use crate::draw::{self, Caption, Scene};
use crate::report::json::{Each, HeldPress, InLevel, Place, presses};
use crate::report::origin::Origin;
use crate::report::{Assumption, Reading};

use super::diagnostics::{self, Diagnostics, Text};
use super::report::Contents;

/// Whether a level can be won and whether it can be lost, with all that was understood of it.
#[derive(Clone, Debug)]
pub struct CheckReport {
    pub(in crate::report) reading: Reading,
    pub(in crate::report) evidence: check::Report,
    pub(in crate::report) likely: Option<Verdict>,
    pub(in crate::report) diagnostics: Diagnostics,
}

impl CheckReport {
    /// The verdict. It is undecided while anything is [open](Self::assumptions).
    pub fn verdict(&self) -> Verdict {
        self.evidence.verdict
    }

    /// While anything is open, the verdict if all the guesses hold, unless there is nothing to go by.
    pub fn likely(&self) -> Option<Verdict> {
        self.likely
    }

    /// The goal, the findings that are not marked as intended, and the orders that win and lose.
    pub fn evidence(&self) -> &check::Report {
        &self.evidence
    }

    /// What is open about the game, first what changes the likely verdict.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.diagnostics.assumptions
    }

    /// The findings that an `[[allow]]` entry marks as intended.
    pub fn intended(&self) -> &[Finding] {
        &self.diagnostics.intended
    }

    /// Whether there is a warning about the level or its reading. That a search was cut short is none.
    pub fn has_warnings(&self) -> bool {
        diagnostics::has_warnings(&self.reading, &self.evidence.findings)
    }

    fn headline(&self) -> String {
        let open = self.diagnostics.number_open();
        match self.likely {
            Some(likely) => format!("probably {likely}, but {open}"),
            None if self.diagnostics.is_open() => format!("undecided, since {open}"),
            None => self.verdict().to_string(),
        }
    }

    /// What the verdict, or the likely one, says of the player.
    fn explanation(&self) -> Option<String> {
        let goal = self.evidence.goal.task();
        let explanation = match self.likely.unwrap_or(self.verdict()) {
            Verdict::Safe if self.reading.level().may_restart => {
                format!("the player can {goal}, and can start again if they get stuck")
            }
            Verdict::Safe if self.evidence.can_die => {
                format!("whatever the player does, they can still {goal}, if need be after dying")
            }
            Verdict::Safe if self.likely.is_some() => format!("the player can always {goal}"),
            Verdict::Safe => format!("whatever the player does, they can still {goal}"),
            Verdict::Softlock => format!("the player can {goal}, but can also get stuck"),
            Verdict::Unwinnable => format!("no play can {goal}"),
            Verdict::Undecided if self.diagnostics.is_open() => return None,
            Verdict::Undecided => format!("it is not proven whether the player can always {goal}"),
        };
        Some(if self.likely.is_some() {
            format!("if the guesses hold, {explanation}")
        } else {
            explanation
        })
    }

    /// Each order's heading and its numbered steps.
    fn orders(&self) -> [(&'static str, Vec<String>); 2] {
        let steps = |order: &Option<Vec<check::Step>>| {
            self.reading.level().list_steps(order.as_deref().unwrap_or_default())
        };
        [
            ("To lose:", steps(&self.evidence.losing_order)),
            ("To win:", steps(&self.evidence.winning_order)),
        ]
    }

    fn text(&self, columns: usize) -> String {
        let mut text =
            Text::new(&self.reading, columns, &self.headline(), self.explanation().as_deref());
        text.findings(&self.evidence.findings);
        for (heading, steps) in self.orders() {
            text.list(heading, &steps);
        }
        text.finish(&self.diagnostics)
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(usize::MAX))
    }
}

impl Contents for CheckReport {
    fn reading(&self) -> Option<&Reading> {
        Some(&self.reading)
    }

    fn json(&self) -> String {
        self.reading.json(fields(self))
    }

    fn reading_warnings(&self) -> Vec<String> {
        self.diagnostics.remarks(&self.reading)
    }

    fn annotations(&self) -> String {
        let unproven = (self.verdict() == Verdict::Undecided).then(|| self.headline());
        self.diagnostics.annotations(&self.reading, &self.evidence.findings, unproven)
    }

    fn explain(&self, columns: usize) -> String {
        self.text(columns) + &draw::explain(&*self.scene(), &Caption::default(), columns)
    }

    fn origin(&self) -> &Origin {
        &self.reading.origin
    }

    fn caption(&self) -> Caption {
        let summary = match self.explanation() {
            Some(explanation) => format!("{}: {explanation}.", self.headline()),
            None => format!("{}.", self.headline()),
        };
        let mut notes = self.diagnostics.notes(self.reading.level(), &self.evidence.findings);
        for (heading, steps) in self.orders().into_iter().filter(|(_, steps)| !steps.is_empty()) {
            notes.push(format!("{heading} {}.", steps.join("; ")));
        }
        self.reading.introduce(Caption { summary: vec![summary], course: Vec::new(), notes })
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(CheckScene {
            level: self.reading.level(),
            report: &self.evidence,
            unknown: &self.diagnostics.unknown,
        })
    }

    fn caveat(&self) -> Option<String> {
        if self.verdict() != Verdict::Undecided {
            return None;
        }
        Some(format!("not proven within {}", diagnostics::limit_reached(&self.evidence.findings)?))
    }
}

#[derive(Serialize)]
struct Fields<Diagnostics, Steps> {
    verdict: &'static str,
    likely: Option<&'static str>,
    goal: &'static str,
    #[serde(flatten)]
    diagnostics: Diagnostics,
    winning_order: Option<Steps>,
    losing_order: Option<Steps>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_presses: Option<Vec<HeldPress>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing_presses: Option<Vec<HeldPress>>,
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
        likely: checked.likely.map(Verdict::name),
        goal: report.goal.name(),
        diagnostics: checked.diagnostics.fields(&checked.reading, &report.findings),
        winning_order: report.winning_order.as_ref().map(steps),
        losing_order: report.losing_order.as_ref().map(steps),
        winning_presses: report.winning_play.as_ref().map(presses),
        losing_presses: report.losing_play.as_ref().map(presses),
    }
}
