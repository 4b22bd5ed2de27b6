//! Greedy shrinking: take every edit that leaves the input lighter and still failing.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use crate::families::Random;
use crate::judge::problems::{Definition, Input, LIGHT_WORK};
use crate::judge::shape::{Case, MapOptions, Weight};
use crate::judge::submission::{Submission, TestResult};
use crate::report::Failure;

const RANDOM_TRIES: usize = 60;

/// How a program fails an input, and what is known of the inputs that it was shrunk from.
#[derive(Clone)]
pub(super) struct Failing {
    pub(super) result: TestResult,
    /// Those that are light.
    pub(super) earlier: Vec<TestResult>,
    /// Those that all of them have.
    pub(super) features: Vec<String>,
}

impl Failing {
    pub(super) fn new(submission: &Submission<'_>, result: TestResult) -> Self {
        let features = submission.problem.features(&result.case.cases);
        Self { result, earlier: Vec::new(), features }
    }

    /// Takes `input` instead if the program fails it in the same way, and says whether it does.
    pub(super) fn replace(
        &mut self,
        submission: &Submission<'_>,
        input: &[Case],
    ) -> Result<bool, Failure> {
        let result = submission.test(input)?;
        if !result.passes() {
            let own = submission.problem.features(input);
            self.features.retain(|it| own.contains(it));
        }
        if !result.fails_like(&self.result) {
            return Ok(false);
        }
        let larger = std::mem::replace(&mut self.result, result);
        if submission.work(&larger.case) <= LIGHT_WORK {
            self.earlier.push(larger);
        }
        Ok(true)
    }

    /// Looks among small random inputs, which is quicker than shrinking a large one.
    pub(super) fn replace_by_random(
        &mut self,
        submission: &Submission<'_>,
        deadline: Instant,
    ) -> Result<(), Failure> {
        let (problem, mut random) = (submission.problem, Random::new(2));
        let small = |index| problem.random(MapOptions::default(), 6 + index / 2, &mut random);
        for input in (0..RANDOM_TRIES).filter_map(small).filter(|it| problem.work(it) <= LIGHT_WORK)
        {
            if Instant::now() >= deadline || self.replace(submission, &input)? {
                break;
            }
        }
        Ok(())
    }

    /// Says whether it ran out of edits, and not out of time.
    pub(super) fn shrink(
        &mut self,
        submission: &Submission<'_>,
        deadline: Instant,
        progress: &dyn Fn(&str),
    ) -> Result<bool, Failure> {
        let (_, is_minimal) =
            shrink(submission.problem, self.result.case.cases.clone(), deadline, |smaller| {
                progress(&format!("shrinking: trying {} cells", submission.problem.size(smaller)));
                self.replace(submission, smaller)
            })?;
        Ok(is_minimal)
    }
}

/// Returns the lightest failing input found, and whether no edit of it fails.
pub(crate) fn shrink(
    problem: &dyn Definition,
    mut input: Input,
    deadline: Instant,
    mut fails: impl FnMut(&[Case]) -> Result<bool, Failure>,
) -> Result<(Input, bool), Failure> {
    let weigh = |input: &[Case]| {
        let mut sum = Weight::default();
        for Weight { size, values } in input.iter().map(|case| problem.shape().weight(case)) {
            sum =
                Weight { size: sum.size + size.max(1), values: sum.values.saturating_add(values) };
        }
        sum
    };
    let (hasher, mut tried) = (RandomState::new(), HashSet::new());
    // After a success the edits before it have just failed, so they come last.
    let mut resume = 0;
    'shrinking: loop {
        let (edits, weight) = (problem.edits(&input), weigh(&input));
        for index in (resume..edits.len()).chain(0..resume.min(edits.len())) {
            if Instant::now() >= deadline {
                return Ok((input.clone(), false));
            }
            if let Some(next) = edits[index]()
                && weigh(&next) < weight
                && tried.insert(hasher.hash_one(problem.write(&next)))
                && fails(&next)?
            {
                // Once half is gone, the bold edits are worth another try.
                resume = if 2 * weigh(&next).size <= weight.size { 0 } else { index };
                drop(edits);
                input = next;
                continue 'shrinking;
            }
        }
        return Ok((input.clone(), true));
    }
}
