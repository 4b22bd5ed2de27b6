//! Finds what the failing inputs have in common, by experiment.
//!
//! For each feature, inputs with it and inputs of like size without it are run in pairs. One failure
//! without the feature refutes it. If the feature did not matter, each failure would as likely be on
//! either side, so [`FAILURES`] on one side and none on the other would be a chance of 1 in 128. That
//! shows only that it matters, so many more inputs without it must then pass. Those that are one cell
//! away from the failing input come first, since they are the likeliest to fail too.

use std::time::Instant;

use crate::families::Random;
use crate::judge::problems::{Input, LIGHT_WORK, SEVERAL_CASES};
use crate::judge::shape::{Case, MapOptions};
use crate::judge::submission::{Submission, TestResult};
use crate::report::Failure;

const FAILURES: usize = 7;
const MOST_PAIRS: usize = 80;
const MOST_NEIGHBOURS: usize = 40;
/// Without a feature, so many cases must pass, and so many runs are enough.
const FEWEST_CLEAN_CASES: usize = 100;
const MOST_CLEAN_RUNS: usize = 600;
const MOST_FEATURES: usize = 2;
const SAMPLES: usize = 2500;
/// How many cases may go into one input.
const BATCHES: [usize; 7] = [50, 20, 10, 5, 3, 2, 1];

struct Sample {
    case: Case,
    size: usize,
    features: Vec<String>,
}

struct Experiment<'a> {
    submission: &'a Submission<'a>,
    failed: &'a TestResult,
    samples: Vec<Sample>,
    deadline: Instant,
}

/// Those of the `features` without which the program does not fail.
pub(super) fn find(
    submission: &Submission<'_>,
    failed: &TestResult,
    mut features: Vec<String>,
    deadline: Instant,
) -> Result<Vec<String>, Failure> {
    let (mut experiment, mut found) = (Experiment::new(submission, failed, deadline), Vec::new());
    while !features.is_empty() && found.len() < MOST_FEATURES {
        let (suspect, mut failures) = (features.remove(0), 0);
        let mut fails = |input: &[Case]| -> Result<bool, Failure> {
            let fails = experiment.fails(input)?;
            if fails {
                let own = submission.problem.features(input);
                features.retain(|it| own.contains(it));
            }
            Ok(fails)
        };
        for [with, without] in experiment.pairs(&suspect) {
            if failures == FAILURES || Instant::now() >= deadline || fails(&without)? {
                break;
            }
            failures += usize::from(fails(&with)?);
        }
        if failures == FAILURES && experiment.passes_without(&suspect)? {
            // A further feature must matter among those that have this one.
            experiment.samples.retain(|it| it.features.contains(&suspect));
            found.push(suspect);
        }
    }
    Ok(found)
}

impl<'a> Experiment<'a> {
    fn new(submission: &'a Submission<'a>, failed: &'a TestResult, deadline: Instant) -> Self {
        let (problem, mut random, now) = (submission.problem, Random::new(3), Instant::now());
        let sampled_by = now + deadline.saturating_duration_since(now) / 8;
        let small = |index| problem.random(MapOptions::default(), 3 + index % 12, &mut random);
        let mut samples = Vec::new();
        for case in (0..SAMPLES).filter_map(small).flatten().take(SAMPLES) {
            if Instant::now() >= sampled_by {
                break;
            }
            let alone = std::slice::from_ref(&case);
            if problem.work(alone) > LIGHT_WORK {
                continue;
            }
            samples.push(Sample {
                size: problem.size(alone),
                features: problem.features(alone),
                case,
            });
        }
        Self { submission, failed, samples, deadline }
    }

    fn fails(&self, input: &[Case]) -> Result<bool, Failure> {
        Ok(!self.submission.test(input)?.passes())
    }

    /// One input with all of these, if the statement allows that many.
    fn join(&self, samples: &[&Sample]) -> Option<Input> {
        let is_allowed = self.submission.problem.shape().case_counts().contains(&samples.len());
        is_allowed.then(|| samples.iter().map(|it| it.case.clone()).collect())
    }

    /// The most cases, up to `most`, to put into one input.
    fn batch(&self, most: usize) -> Option<usize> {
        let allowed = self.submission.problem.shape().case_counts();
        BATCHES.into_iter().find(|batch| *batch <= most && allowed.contains(batch))
    }

    fn passes_without(&self, suspect: &String) -> Result<bool, Failure> {
        let problem = self.submission.problem;
        let neighbours = problem.shape().neighbours(&self.failed.case.cases);
        let is_valid = |input: &Input| problem.parse(problem.write(input).as_bytes()).is_ok();
        let lacks_it =
            |input: &Input| is_valid(input) && !problem.features(input).contains(suspect);
        for input in neighbours.filter(lacks_it).take(MOST_NEIGHBOURS) {
            if Instant::now() >= self.deadline || !self.submission.test(&input)?.passes() {
                return Ok(false);
            }
        }
        let others: Vec<&Sample> =
            self.samples.iter().filter(|it| !it.features.contains(suspect)).collect();
        let batch = self.batch(if suspect == SEVERAL_CASES { 1 } else { others.len() });
        for (runs, samples) in others.chunks(batch.unwrap_or(1)).take(MOST_CLEAN_RUNS).enumerate() {
            if Instant::now() >= self.deadline {
                return Ok(runs * samples.len() >= FEWEST_CLEAN_CASES);
            } else if let Some(input) = self.join(samples)
                && self.fails(&input)?
            {
                return Ok(false);
            }
        }
        Ok(others.len() >= FEWEST_CLEAN_CASES)
    }

    /// Inputs with the feature and without it.
    fn pairs(&self, suspect: &String) -> Vec<[Input; 2]> {
        let is_about_number = suspect == SEVERAL_CASES;
        let (with, mut others): (Vec<_>, Vec<_>) =
            self.samples.iter().partition(|it| is_about_number || it.features.contains(suspect));
        others.sort_by_key(|it| it.size);
        let nearest = |like: &&Sample| {
            let place = others.partition_point(|it| it.size < like.size);
            Some(others.remove(place.min(others.len().checked_sub(1)?)))
        };
        let without: Vec<_> =
            if is_about_number { with.clone() } else { with.iter().map_while(nearest).collect() };
        let most = without.len() / (2 * FAILURES);
        let Some(batch) = self.batch(if is_about_number { most.min(5) } else { most }) else {
            return Vec::new();
        };
        let batches = with.chunks_exact(batch).zip(without.chunks_exact(batch));
        let pairs = batches.filter_map(|(with, without)| {
            let without = if is_about_number { &without[..1] } else { without };
            Some([self.join(with)?, self.join(without)?])
        });
        pairs.take(MOST_PAIRS).collect()
    }
}
