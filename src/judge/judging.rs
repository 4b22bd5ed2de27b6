//! The judge: its settings, and its work on one program or on many.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::report::Failure;
use crate::{Cancel, parallel_map};

use super::grades::Grades;
use super::judgement::Judgement;
use super::problem::Problem;
use super::problems::SEED_LIMIT;
use super::runner::{Files, LimitSettings, Program, Solution};
use super::samples;
use super::submission::{Allowances, Submission};
use super::testing::{Effort, FEWEST_RANDOM_CASES, TestSet};

const TIME_LIMIT: Duration = Duration::from_secs(4);
const HEAVY_TIME: Duration = Duration::from_secs(4);
const SANITIZED_TIME: Duration = Duration::from_millis(700);
const SHRINK_TIME: Duration = Duration::from_secs(7);
const SHRINK_TIME_IN_CLASS: Duration = Duration::from_secs(3);
/// Keeps the deadlines within what the clock can hold.
const LONGEST_TIME: Duration = Duration::from_secs(1 << 24);

/// Runs programs on designed cases and then on random ones.
#[derive(Clone, Debug)]
pub struct Judge {
    problem: Problem,
    seed: u64,
    /// Random cases go on until this long has passed, or four seconds. The largest designed cases
    /// stop once they have taken as long, but for the one that takes most work.
    pub time_limit: Option<Duration>,
    /// All designed cases run instead, and exactly this many random ones.
    pub cases: Option<usize>,
    /// Shrinking and diagnosis stop after this long, or after seven seconds, or three in a class.
    pub shrink_time: Option<Duration>,
    /// The processor time for one run, instead of the statement's.
    pub run_time: Option<Duration>,
    /// The bytes for one run, instead of the statement's.
    pub run_memory: Option<u64>,
    /// A source may read its input from a file of this name, within the folder that it runs in.
    pub input_file: Option<PathBuf>,
    /// A source may write its output to a file of this name.
    pub output_file: Option<PathBuf>,
    /// A folder of further cases, each as `NAME.in` and `NAME.out`.
    pub samples: Option<PathBuf>,
    /// Stops the program, and makes the judge fail.
    pub cancel: Cancel,
}

impl Judge {
    /// One that makes its random cases from `seed`.
    pub fn new(problem: Problem, seed: u64) -> Self {
        Self {
            problem,
            seed: seed % SEED_LIMIT,
            time_limit: None,
            cases: None,
            shrink_time: None,
            run_time: None,
            run_memory: None,
            input_file: None,
            output_file: None,
            samples: None,
            cancel: Cancel::new(),
        }
    }

    /// Builds the solution, runs it until it fails, and shrinks that input. No file or process is left.
    /// `progress` is told in a few words what is going on. A failed build is a verdict.
    ///
    /// # Errors
    /// If the names of the files are not allowed, the samples cannot be read, the solution cannot be
    /// run, or a reference fails.
    pub fn judge(
        &self,
        solution: Solution<'_>,
        progress: impl Fn(&str),
    ) -> Result<Judgement, Failure> {
        let started = Instant::now();
        self.judge_on(&self.tests()?, solution, started, false, &progress)
    }

    /// Judges each source on the same cases: the designed ones, and 20 random ones unless
    /// [`cases`](Self::cases) says otherwise. Unless it does, Python meets only one of the largest. `progress` is told how many are done.
    ///
    /// # Errors
    /// As [`judge`](Self::judge).
    pub fn grade(
        &self,
        sources: &[PathBuf],
        threads: usize,
        progress: impl Fn(usize) + Sync,
    ) -> Result<Grades, Failure> {
        let (tests, done, has_failed) =
            (self.tests()?, AtomicUsize::new(0), AtomicBool::new(false));
        let grade = |source: &PathBuf| {
            let judgement =
                self.judge_on(&tests, Solution::Source(source), Instant::now(), true, &|_| {});
            has_failed.fetch_or(judgement.is_err(), Relaxed);
            progress(done.fetch_add(1, Relaxed) + 1);
            Ok((source.clone(), judgement?))
        };
        progress(0);
        let wanted = sources.iter().take_while(|_| !has_failed.load(Relaxed));
        let judgements = parallel_map(wanted, threads.min(sources.len()), grade, || {});
        let judgements = judgements.into_iter().collect::<Result<_, Failure>>()?;
        Ok(Grades { judgements, seed: self.seed })
    }

    fn tests(&self) -> Result<TestSet, Failure> {
        let samples = self.samples.as_deref().map(samples::read).transpose()?;
        if samples.is_none() && !self.problem.0.has_shape() {
            return Err(Failure::new("there is nothing to judge by")
                .with_help("give --samples FOLDER, or --shape and perhaps --reference"));
        }
        let (problem, samples) = (&*self.problem.0, samples.unwrap_or_default());
        for (name, sample) in samples.iter().filter(|_| problem.info().number.is_some()) {
            let Ok(cases) = problem.parse(sample.input.as_bytes()) else { continue };
            let answer = problem.answer(&cases)?;
            if !problem.accepts(&cases, &answer, &sample.answer) {
                let first = answer.lines().next().unwrap_or_default();
                let help = format!("the right one starts with `{first:.60}`");
                return Err(Failure::new("this sample's answer is wrong")
                    .about(name)
                    .with_help(&help));
            }
        }
        Ok(TestSet::new(problem, self.seed, samples))
    }

    fn judge_on(
        &self,
        tests: &TestSet,
        solution: Solution<'_>,
        started: Instant,
        is_in_class: bool,
        progress: &dyn Fn(&str),
    ) -> Result<Judgement, Failure> {
        let (problem, files) = (&*self.problem.0, self.files()?);
        if let Solution::Source(source) = solution {
            progress(&format!("building {}", source.display()));
        }
        let statement = problem.info().limits;
        let limits = LimitSettings { statement, time: self.run_time, memory: self.run_memory };
        let program = match Program::prepare(&solution, &limits, self.cancel.clone()) {
            Ok(program) => program,
            Err(failure) if self.cancel.is_cancelled() => return Err(failure),
            Err(failure) => return Ok(Judgement::unbuilt(failure, self.seed, statement)),
        };
        let time = program.limits.time;
        let submission = Submission {
            problem,
            program: &program,
            files: &files,
            time,
            allowances: Allowances::default(),
        };
        let effort = self.effort(&program, started, is_in_class);
        let outcome = std::thread::scope(|scope| {
            // A class keeps every core busy anyway. If no thread starts, it is built when it is needed.
            if !is_in_class {
                _ = std::thread::Builder::new().spawn_scoped(scope, || program.sanitized());
            }
            tests.run(&submission, effort, progress)
        })?;
        Judgement::new(outcome, program.limits, problem)
    }

    /// In a class, no clock decides which cases a program meets.
    fn effort(&self, program: &Program, started: Instant, is_in_class: bool) -> Effort {
        let heavy_time = match self.cases {
            None if is_in_class && program.is_interpreted() => Duration::ZERO,
            None if !is_in_class => self.time_limit.unwrap_or(HEAVY_TIME),
            _ => Duration::MAX,
        };
        let shrink_time = if is_in_class { SHRINK_TIME_IN_CLASS } else { SHRINK_TIME };
        Effort {
            random_cases: self.cases.or(is_in_class.then_some(FEWEST_RANDOM_CASES)),
            deadline: started + self.time_limit.unwrap_or(TIME_LIMIT).min(LONGEST_TIME),
            heavy_time,
            sanitized_time: SANITIZED_TIME,
            shrink_time: self.shrink_time.unwrap_or(shrink_time).min(LONGEST_TIME),
        }
    }

    fn files(&self) -> Result<Files, Failure> {
        let (input, output) = (self.input_file.as_deref(), self.output_file.as_deref());
        if let Some(name) = input.into_iter().chain(output).find(|name| !Files::is_allowed(name)) {
            let message =
                format!("{} is not within the folder that the program runs in", name.display());
            return Err(Failure::new(message).with_help("expected a plain name such as input.txt"));
        } else if input.is_some() && input == output {
            return Err(Failure::new("the input and the output cannot be one file"));
        }
        Ok(self.problem.0.files().replaced(input, output))
    }
}
