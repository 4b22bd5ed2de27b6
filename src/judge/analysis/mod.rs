//! What can be found out once a program has failed: a small input that shows it, and why.
//!
//! Each file here looks for one kind of evidence, and names a mistake only if it finds it.

mod common;
mod errors;
mod experiments;
mod known;
mod mismatch;
mod remedies;
mod sanitizers;
mod searches;
mod shrink;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::report::Failure;
use crate::text::printable;

use super::problems::{LIGHT_WORK, NOT_SQUARE, SEVERAL_CASES};
use super::runner::End;
use super::submission::{Submission, TestCase, TestResult, Verdict};

pub(super) use sanitizers::harmless;
use shrink::Failing;
#[cfg(test)]
pub(super) use shrink::shrink;

/// An input with more cells than this is slow to shrink, and no run of a smaller one should be slow.
const LARGE: usize = 4000;

pub(super) struct Diagnosis {
    pub(super) code: &'static str,
    /// What is wrong, and how to mend it. It is safe to print.
    pub(super) description: String,
}

impl Diagnosis {
    fn new(code: &'static str, description: &str) -> Self {
        Self { code, description: printable(description) }
    }
}

pub(super) struct Counterexample {
    pub(super) result: TestResult,
    /// Whether shrinking ran out of edits, and not out of time.
    pub(super) is_minimal: bool,
    /// The likeliest cause first.
    pub(super) diagnoses: Vec<Diagnosis>,
    /// What all the failing inputs have, in words that follow "only".
    pub(super) in_common: Vec<String>,
}

/// What is known of a program that has failed.
struct Evidence<'a> {
    submission: &'a Submission<'a>,
    failed: &'a TestResult,
    /// Its other runs on light cases, passed or failed.
    others: Vec<TestResult>,
    samples: &'a [Arc<TestCase>],
    deadline: Instant,
}

impl Evidence<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }
}

/// `passed` are the light cases before the one that `failed`.
pub(super) fn analyse(
    submission: &Submission<'_>,
    failed: TestResult,
    mut passed: Vec<TestResult>,
    samples: &[Arc<TestCase>],
    time: Duration,
    progress: &dyn Fn(&str),
) -> Result<Counterexample, Failure> {
    let started = Instant::now();
    let by = |share: f32| started + time.mul_f32(share);
    progress("looking for a known mistake");
    let mut diagnoses = Vec::from_iter(mismatch::find(submission, &failed, by(0.5))?);
    if diagnoses.is_empty() {
        diagnoses.extend(searches::explosion(submission, &failed, by(1.0))?);
    }

    progress("shrinking");
    let mut failing = Failing::new(submission, failed);
    let is_minimal = !failing.result.case.is_sample()
        && shrink_in_time(submission, &mut failing, &by, progress)?;
    let Failing { result, earlier, features } = failing;

    progress("looking for a known mistake");
    passed.extend(earlier);
    // Time that a slow run has taken from shrinking must not be missing here.
    let deadline = by(1.0).max(Instant::now() + time / 2);
    let mut evidence = Evidence { submission, failed: &result, others: passed, samples, deadline };
    let reported = errors::find(&evidence)?;
    let is_settled = reported.as_ref().is_some_and(errors::is_whole_cause);
    let mut in_common = Vec::new();
    if diagnoses.is_empty() && !is_settled {
        (diagnoses, in_common) = find_cause(&mut evidence)?;
    }
    // An exception of no known kind adds nothing to a cause that has been found.
    let is_new = |it: &Diagnosis| {
        diagnoses.iter().all(|other| other.code != it.code && it.code != "exception")
    };
    diagnoses.extend(reported.filter(is_new));
    if diagnoses.is_empty() && result.verdict != Verdict::TimeLimit && !result.case.is_sample() {
        progress("looking for what the failing inputs have in common");
        let deadline = deadline.min(Instant::now() + time / 2);
        in_common = common::find(submission, &result, features, deadline)?;
    }
    Ok(Counterexample { result, is_minimal, diagnoses, in_common })
}

/// Says whether it ran out of edits. `by` gives the moment at which a share of the time is gone.
fn shrink_in_time(
    submission: &Submission<'_>,
    failing: &mut Failing,
    by: &dyn Fn(f32) -> Instant,
    progress: &dyn Fn(&str),
) -> Result<bool, Failure> {
    let is_small = |failing: &Failing| submission.problem.size(&failing.result.case.cases) <= LARGE;
    let is_heavy = submission.work(&failing.result.case) > LIGHT_WORK;
    if (is_heavy || !is_small(failing)) && failing.result.verdict != Verdict::TimeLimit {
        failing.replace_by_random(submission, by(0.15))?;
    }
    if failing.result.run.end == End::TimeLimit && is_small(failing) {
        // A loop that never ends shows as well in a tenth of the time, and the whole time confirms it.
        let (hasty, mut shrunk) =
            (Submission { time: submission.time / 10, ..*submission }, failing.clone());
        let has_no_edits = shrunk.shrink(&hasty, by(0.5), progress)?;
        let is_same = Arc::ptr_eq(&shrunk.result.case, &failing.result.case);
        if (is_same || failing.replace(submission, &shrunk.result.case.cases)?) && has_no_edits {
            return Ok(true);
        }
    }
    // The last run, too, should end in time.
    let deadline = by(0.7).checked_sub(failing.result.run.elapsed).unwrap_or(by(0.0));
    failing.shrink(submission, deadline, progress)
}

/// By the strongest evidence that there is. Some also shows what the failing inputs have in common.
fn find_cause(evidence: &mut Evidence<'_>) -> Result<(Vec<Diagnosis>, Vec<String>), Failure> {
    let mut known = known::Observations::new(evidence);
    if let Some(diagnosis) = known.one_mistake()? {
        return Ok((vec![diagnosis], Vec::new()));
    }
    let remedied = remedies::find(evidence)?;
    if !remedied.is_empty() {
        return Ok((remedied, Vec::new()));
    }
    if let Some(diagnosis) = experiments::each_case_alone(evidence)? {
        return Ok((vec![diagnosis], vec![SEVERAL_CASES.into()]));
    }
    if let Some(diagnosis) = experiments::squares_alone(evidence)? {
        return Ok((vec![diagnosis], vec![NOT_SQUARE.into()]));
    }
    if let Some(diagnosis) = searches::depth_first(evidence)? {
        return Ok((vec![diagnosis], Vec::new()));
    }
    Ok((known.two_mistakes()?, Vec::new()))
}
