//! Runs a program on one case after another, until one fails.
//!
//! Nearly all wrong rules show on *light* cases, which take little work, so every program meets all of
//! them, however slowly it starts. Heavy cases show arrays that are too small and code that is too slow.
//! The heaviest shows most of that, and the others run while there is time.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::report::Failure;

use super::analysis::{self, Counterexample, Diagnosis};
use super::problems::{Definition, Input, LIGHT_WORK, seeds};
use super::runner::End;
use super::shape::MapOptions;
use super::submission::{Submission, TestCase, TestResult};

/// Even a slow program meets this many random cases, the one that its seed replays among them.
pub(super) const FEWEST_RANDOM_CASES: usize = 20;

/// How much a program is tested.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Exactly so many random cases run. Otherwise they go on until `deadline`.
    pub(super) random_cases: Option<usize>,
    pub(super) deadline: Instant,
    /// No further heavy case starts once they would take this long together.
    pub(super) heavy_time: Duration,
    pub(super) sanitized_time: Duration,
    pub(super) shrink_time: Duration,
}

/// The tests that every program meets. Each is answered once, for the first program that comes to it.
pub(super) struct TestSet {
    seed: u64,
    /// From little work to much.
    designed: Vec<Test>,
    random: Vec<Test>,
    samples: Vec<(String, Arc<TestCase>)>,
}

struct Test {
    name: &'static str,
    seed: u64,
    input: Input,
    work: usize,
    case: OnceLock<Result<Arc<TestCase>, Failure>>,
}

impl Test {
    fn new(problem: &dyn Definition, name: &'static str, seed: u64, input: Input) -> Self {
        Self { name, seed, work: problem.work(&input), input, case: OnceLock::new() }
    }

    fn random(problem: &dyn Definition, seed: u64) -> Option<Self> {
        Some(Self::new(problem, "random", seed, problem.seeded(MapOptions::default(), seed)?))
    }

    fn is_light(&self) -> bool {
        self.work <= LIGHT_WORK
    }

    fn case(&self, problem: &dyn Definition) -> Result<Arc<TestCase>, Failure> {
        self.case.get_or_init(|| TestCase::new(problem, self.input.clone()).map(Arc::new)).clone()
    }
}

#[derive(Default)]
pub(super) struct Outcome {
    /// The cases that were run, the one that failed included.
    pub(super) cases: usize,
    /// The heavy ones that there was no time for.
    pub(super) left_out: usize,
    pub(super) samples: usize,
    pub(super) slowest: Duration,
    /// With this seed, the case that failed is a designed one or the first random one.
    pub(super) seed: u64,
    /// The name of the sample that failed, if it was one.
    pub(super) sample: Option<String>,
    pub(super) counterexample: Option<Counterexample>,
    /// A mistake that changed no output, and the case that shows it.
    pub(super) harmless: Option<(Diagnosis, Arc<TestCase>)>,
}

impl TestSet {
    pub(super) fn new(
        problem: &dyn Definition,
        seed: u64,
        samples: Vec<(String, TestCase)>,
    ) -> Self {
        let designed = problem.designed().into_iter();
        let random = seeds(seed).take(FEWEST_RANDOM_CASES);
        Self {
            seed,
            designed: designed.map(|(name, input)| Test::new(problem, name, seed, input)).collect(),
            random: random.filter_map(|seed| Test::random(problem, seed)).collect(),
            samples: samples.into_iter().map(|(name, case)| (name, Arc::new(case))).collect(),
        }
    }

    pub(super) fn run(
        &self,
        submission: &Submission<'_>,
        effort: Effort,
        progress: &dyn Fn(&str),
    ) -> Result<Outcome, Failure> {
        let outcome = Outcome { seed: self.seed, ..Outcome::default() };
        let mut session =
            Session { submission, progress, outcome, passed: Vec::new(), failed: None };
        // A failure on a case that was made here can be shrunk, so samples come first only if those have no answers.
        if !submission.problem.has_answers() {
            session.run_samples(&self.samples)?;
        }
        self.run_made(&mut session, effort)?;
        if submission.problem.has_answers() {
            session.run_samples(&self.samples)?;
        }
        if session.failed.is_none() {
            progress("looking for undefined behaviour");
            let cases = self.for_sanitizers(submission.problem)?;
            session.outcome.harmless =
                analysis::harmless(submission, &cases, effort.sanitized_time)?;
        }
        self.run_further(&mut session, effort)?;

        let Session { mut outcome, passed, failed, .. } = session;
        if let Some(failed) = failed {
            let samples = Vec::from_iter(self.samples.iter().map(|(_, case)| case.clone()));
            let found = analysis::analyse(
                submission,
                failed,
                passed,
                &samples,
                effort.shrink_time,
                progress,
            )?;
            (outcome.counterexample, outcome.harmless) = (Some(found), None);
        }
        Ok(outcome)
    }

    fn run_made(&self, session: &mut Session<'_>, effort: Effort) -> Result<(), Failure> {
        let random =
            &self.random[..self.random.len().min(effort.random_cases.unwrap_or(usize::MAX))];
        let (light, mut heavy): (Vec<_>, Vec<_>) =
            self.designed.iter().chain(random).partition(|test| test.is_light());
        for test in light {
            session.run(test)?;
        }
        // Of those that are as heavy, the first was designed with most care.
        let heaviest =
            heavy.iter().rev().max_by_key(|test| (test.name != "random", test.work)).copied();
        heavy.retain(|&test| heaviest.is_none_or(|it| !std::ptr::eq(it, test)));
        heavy.sort_by_key(|test| test.work);
        let (mut spent, mut seconds_for_work) = (Duration::ZERO, 0.0_f64);
        for (index, test) in heaviest.into_iter().chain(heavy).enumerate() {
            let expected = spent.as_secs_f64() + seconds_for_work * test.work as f64;
            let is_replayed = test.name == "random" && test.seed == self.seed;
            if index > 0 && !is_replayed && expected >= effort.heavy_time.as_secs_f64() {
                session.outcome.left_out += 1;
                continue;
            }
            let time = session.run(test)?;
            spent += time;
            if index == 0 || time > Duration::from_millis(300) {
                seconds_for_work = seconds_for_work.max(time.as_secs_f64() / test.work as f64);
            }
        }
        Ok(())
    }

    fn run_further(&self, session: &mut Session<'_>, effort: Effort) -> Result<(), Failure> {
        for (done, seed) in seeds(self.seed).enumerate().skip(FEWEST_RANDOM_CASES) {
            let is_wanted = match effort.random_cases {
                Some(cases) => done < cases,
                None => Instant::now() < effort.deadline,
            };
            if !is_wanted || session.failed.is_some() {
                break;
            }
            let Some(test) = Test::random(session.submission.problem, seed) else { break };
            if test.is_light()
                || effort.random_cases.is_some()
                || !session.submission.program.is_interpreted()
            {
                session.run(&test)?;
            }
        }
        Ok(())
    }

    /// Arrays are overrun at the extremes, so those come first: the light ones from the largest down.
    fn for_sanitizers(&self, problem: &dyn Definition) -> Result<Vec<Arc<TestCase>>, Failure> {
        let is_plain = |test: &Test| ["tiny", "varied"].contains(&test.name);
        let (mut light, mut heavy): (Vec<_>, Vec<_>) =
            self.designed.iter().partition(|it| it.is_light());
        light.reverse();
        heavy.retain(|test| test.case.get().is_some());
        let (plain, extremes): (Vec<_>, Vec<_>) =
            light.into_iter().partition(|test| is_plain(test));
        let tests = extremes.into_iter().chain(plain.into_iter().step_by(8)).chain(heavy);
        let samples = self.samples.iter().map(|(_, case)| Ok(case.clone()));
        samples.chain(tests.map(|test| test.case(problem))).collect()
    }
}

/// One program's way through the tests. Once one has failed, no other runs.
struct Session<'a> {
    submission: &'a Submission<'a>,
    progress: &'a dyn Fn(&str),
    outcome: Outcome,
    /// The light ones.
    passed: Vec<TestResult>,
    failed: Option<TestResult>,
}

impl Session<'_> {
    /// Gives the time that it took.
    fn run(&mut self, test: &Test) -> Result<Duration, Failure> {
        if self.failed.is_some() {
            return Ok(Duration::ZERO);
        }
        let result = self.run_case(test.name, &test.case(self.submission.problem)?)?;
        let time = result.run.time;
        if !result.passes() {
            (self.outcome.seed, self.failed) = (test.seed, Some(result));
        } else if test.is_light() && test.name != "random" {
            self.passed.push(result);
        }
        Ok(time)
    }

    fn run_samples(&mut self, samples: &[(String, Arc<TestCase>)]) -> Result<(), Failure> {
        for (name, case) in samples {
            if self.failed.is_none() {
                self.outcome.samples += 1;
                let result = self.run_case(name, case)?;
                if !result.passes() {
                    (self.outcome.sample, self.failed) = (Some(name.clone()), Some(result));
                }
            }
        }
        Ok(())
    }

    fn run_case(&mut self, name: &str, case: &Arc<TestCase>) -> Result<TestResult, Failure> {
        self.outcome.cases += 1;
        (self.progress)(&format!("case {}: {name}", self.outcome.cases));
        let mut result = self.submission.run(case)?;
        if matches!(result.run.end, End::TimeLimit | End::Stalled) {
            // A cold cache or a busy neighbour must not decide the verdict.
            result = self.submission.run_alone(case)?;
        }
        self.outcome.slowest = self.outcome.slowest.max(result.run.time);
        Ok(result)
    }
}
