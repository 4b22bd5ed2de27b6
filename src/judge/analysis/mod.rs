//! What can be found out once a program has failed: a small input that shows it, and why.

mod common;
mod diagnose;
mod mismatch;
mod shrink;

use std::time::{Duration, Instant};

use crate::report::Failure;

use super::runner::End;
use super::submission::{Submission, TestCase, TestResult, Verdict};

pub(super) use diagnose::{Diagnosis, Observation};
pub(super) use shrink::Failing;
#[cfg(test)]
pub(super) use shrink::shrink;

/// An input with more cells than this is slow to shrink, and no run of a smaller one should be slow.
const LARGE: usize = 4000;
/// Keeps the deadlines within what the clock can hold.
const LONGEST_TIME: Duration = Duration::from_secs(1 << 24);

pub(super) struct Counterexample {
    pub(super) case: TestCase,
    pub(super) result: TestResult,
    /// Whether shrinking ran out of edits, and not out of time.
    pub(super) is_minimal: bool,
    pub(super) diagnosis: Option<Diagnosis>,
    /// What all the failing inputs have, in words that follow "only".
    pub(super) in_common: Vec<String>,
}

/// `known` is what the program printed for inputs that it passed.
pub(super) fn analyse(
    submission: &Submission<'_>,
    mut failing: Failing,
    mut known: Vec<Observation>,
    time: Duration,
    progress: &dyn Fn(&str),
) -> Result<Counterexample, Failure> {
    let (problem, time, started) = (submission.problem, time.min(LONGEST_TIME), Instant::now());
    let by = |share: f32| started + time.mul_f32(share);
    let is_small = |failing: &Failing| problem.size(&failing.input) <= LARGE;
    let is_slow = failing.result.verdict == Verdict::TimeLimit;
    let is_wrong = failing.result.verdict == Verdict::WrongAnswer;
    progress("looking for a known mistake");
    let mut diagnosis = mismatch::find(submission, &failing, by(0.5))?;
    if !is_small(&failing) && !is_slow {
        failing.replace_by_random(submission, by(0.15))?;
    }
    let first_features = problem.features(&failing.input);
    progress("shrinking");
    let mut is_minimal = false;
    if failing.result.run.end == End::TimeLimit && is_small(&failing) {
        // A loop that never ends shows as well in a tenth of the time, and the whole time confirms it.
        let (hasty, mut shrunk) =
            (Submission { time: submission.time / 10, ..*submission }, failing.clone());
        let has_no_edits = shrunk.shrink(&hasty, by(0.55), progress)?;
        is_minimal = failing.replace(submission, &shrunk.input)? && has_no_edits;
    }
    if !is_minimal {
        if is_wrong && is_small(&failing) {
            known.push(Observation::of(&failing));
        }
        // The last run, too, should end in time.
        let deadline = started + time.mul_f32(0.8).saturating_sub(failing.result.run.elapsed);
        is_minimal = failing.shrink(submission, deadline, progress)?;
    }
    if diagnosis.is_none() && is_wrong && is_small(&failing) {
        progress("looking for a known mistake");
        known.push(Observation::of(&failing));
        diagnosis = diagnose::diagnose(submission, known, by(1.0))?;
    }
    let mut in_common = Vec::new();
    if diagnosis.is_none() && !is_slow {
        progress("looking for what the failing inputs have in common");
        let mut features = problem.features(&failing.input);
        features.retain(|it| first_features.contains(it));
        let deadline = by(1.0).min(Instant::now() + time / 2);
        in_common = common::find(submission, &failing.result, features, deadline)?;
    }
    let case = TestCase::new(problem, &failing.input)?;
    Ok(Counterexample { case, result: failing.result, is_minimal, diagnosis, in_common })
}
