//! Runs a program on the designed cases and then on random ones, until one fails.

use std::sync::OnceLock;
use std::time::Duration;

use crate::report::Failure;

use super::analysis::{Counterexample, Failing, Observation, analyse};
use super::problems::{Definition, Input, seeds};
use super::runner::End;
use super::shape::MapOptions;
use super::submission::{Submission, TestCase};

/// Even a slow program meets this many random cases, the one that its seed replays among them.
pub(super) const FEWEST_RANDOM_CASES: usize = 20;
/// Wrong rules are played slowly, so passed inputs larger than this are not used to rule them out.
const MOST_REMEMBERED_CELLS: usize = 200;

/// The tests that every program meets. Each is answered once, for the first program that comes to it.
pub(super) struct TestSet {
    seed: u64,
    /// The designed ones, and then the first random ones.
    tests: Vec<Test>,
}

struct Test {
    name: &'static str,
    seed: u64,
    input: Input,
    case: OnceLock<Result<TestCase, Failure>>,
}

impl Test {
    fn random(problem: &dyn Definition, seed: u64) -> Self {
        let input =
            problem.seeded(MapOptions::default(), seed).expect("only a given size can fail");
        Self { name: "random", seed, input, case: OnceLock::new() }
    }
}

#[derive(Default)]
pub(super) struct Outcome {
    /// The cases that were run, the one that failed included.
    pub(super) cases: usize,
    pub(super) slowest: Duration,
    /// With this seed, the case that failed is a designed one or the first random one.
    pub(super) seed: u64,
    pub(super) counterexample: Option<Counterexample>,
}

impl TestSet {
    pub(super) fn new(problem: &dyn Definition, seed: u64) -> Self {
        let designed = |(name, input)| Test { name, seed, input, case: OnceLock::new() };
        let random = seeds(seed).take(FEWEST_RANDOM_CASES).map(|seed| Test::random(problem, seed));
        Self { seed, tests: problem.designed().into_iter().map(designed).chain(random).collect() }
    }

    /// `wants_more` is told how many random cases have run.
    pub(super) fn run(
        &self,
        submission: &Submission<'_>,
        wants_more: impl Fn(usize) -> bool,
        shrink_time: Duration,
        progress: &dyn Fn(&str),
    ) -> Result<Outcome, Failure> {
        let (problem, designed) = (submission.problem, self.tests.len() - FEWEST_RANDOM_CASES);
        let mut later_seeds = seeds(self.seed).skip(FEWEST_RANDOM_CASES);
        let mut outcome = Outcome { seed: self.seed, ..Outcome::default() };
        let mut passed = Vec::new();
        while outcome.cases < designed || wants_more(outcome.cases - designed) {
            let Test { name, seed, input, case } = match self.tests.get(outcome.cases) {
                Some(test) => test,
                None => &Test::random(problem, later_seeds.next().unwrap_or_default()),
            };
            outcome.cases += 1;
            progress(&format!("case {}: {name}", outcome.cases));
            let case = case.get_or_init(|| TestCase::new(problem, input));
            let case = case.as_ref().map_err(Failure::clone)?;
            let mut result = submission.run(input, case, false)?;
            if matches!(result.run.end, End::TimeLimit | End::Stalled) {
                // A cold cache or a busy neighbour must not decide the verdict.
                result = submission.run(input, case, true)?;
            }
            outcome.slowest = outcome.slowest.max(result.run.time);
            if !result.passes() {
                let failing = Failing { input: input.clone(), result };
                let found = analyse(submission, failing, passed, shrink_time, progress)?;
                return Ok(Outcome { seed: *seed, counterexample: Some(found), ..outcome });
            } else if outcome.cases <= designed && problem.size(input) <= MOST_REMEMBERED_CELLS {
                passed.push(Observation { input: input.clone(), output: result.run.output });
            }
        }
        Ok(outcome)
    }
}
