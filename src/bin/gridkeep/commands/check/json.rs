//! The JSON of a verdict.

use gridkeep::check::{self};
use gridkeep::level::Level;
use gridkeep::rooms::Side;
use serde::Serialize;

use crate::json::{At, Each, InLevel};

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
struct Finding<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    at: Option<At>,
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    in_level: Option<InLevel<'a>>,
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

pub(super) fn fields<'a>(
    level: &'a Level,
    report: &'a check::Report,
    intended: usize,
) -> impl Serialize + 'a {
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
            Finding {
                code: finding.code.name(),
                severity: finding.severity.name(),
                message: &finding.message,
                at: finding.at.map(At::from),
                in_level: finding.at.and_then(|at| InLevel::new(level, at)),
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
