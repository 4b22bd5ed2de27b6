//! Greedy shrinking: take every edit that leaves the input lighter and still failing.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use crate::families::Random;
use crate::judge::problems::{Definition, Input};
use crate::judge::shape::{Case, MapOptions, Weight};
use crate::judge::submission::{Submission, TestResult};
use crate::report::Failure;

const RANDOM_TRIES: usize = 60;

/// An input, and how the program fails it.
#[derive(Clone)]
pub(crate) struct Failing {
    pub(crate) input: Input,
    pub(in crate::judge) result: TestResult,
}

impl Failing {
    /// Takes `input` instead if the program fails it in the same way, and says whether it does.
    pub(super) fn replace(
        &mut self,
        submission: &Submission<'_>,
        input: &[Case],
    ) -> Result<bool, Failure> {
        let result = submission.test(input)?;
        let fails_alike = result.fails_like(&self.result);
        if fails_alike {
            *self = Self { input: input.to_vec(), result };
        }
        Ok(fails_alike)
    }

    /// Looks among small random inputs, which is quicker than shrinking a large one.
    pub(super) fn replace_by_random(
        &mut self,
        submission: &Submission<'_>,
        deadline: Instant,
    ) -> Result<(), Failure> {
        let (problem, mut random) = (submission.problem, Random::new(2));
        let small = |index| problem.random(MapOptions::default(), 6 + index / 2, &mut random);
        for input in (0..RANDOM_TRIES).filter_map(small) {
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
            shrink(submission.problem, self.input.clone(), deadline, |smaller| {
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
