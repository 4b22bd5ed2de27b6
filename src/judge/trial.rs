//! Tries a program on the designed cases and then on random ones, until one fails.

use std::time::{Duration, Instant};

use crate::judge::runner::{End, Program, Run};
use crate::report::Failure;

use super::diagnose::{Observation, diagnose};
use super::problems::{SEED_LIMIT, Statement, Wishes, designed_cases, seeded_case};
use super::shrink::shrink;

const INQUIRY_TIME: Duration = Duration::from_secs(10);
/// Even a slow program meets some random cases, the one that its seed replays among them.
const FEWEST_RANDOM_CASES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

pub(super) struct Plan<'a> {
    pub(super) seed: u64,
    /// Random cases go on until the whole trial has taken this long.
    pub(super) duration: Duration,
    /// Or there are exactly this many.
    pub(super) random_cases: Option<usize>,
    /// Is told what is going on.
    pub(super) tell: &'a dyn Fn(&str),
}

pub(super) struct Outcome {
    /// The cases that were run, the one that failed included.
    pub(super) cases: usize,
    pub(super) slowest: Duration,
    pub(super) fault: Option<Fault>,
}

pub(super) struct Fault {
    pub(super) verdict: Verdict,
    /// With this seed, the case that first failed is a designed one or the first random one.
    pub(super) seed: u64,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) run: Run,
    /// Whether shrinking ran out of edits, and not out of time.
    pub(super) is_minimal: bool,
    /// A known mistake's code and description.
    pub(super) diagnosis: Option<(&'static str, &'static str)>,
}

pub(super) fn try_program<P: Statement>(
    problem: &P,
    program: &Program,
    plan: &Plan<'_>,
) -> Result<Outcome, Failure> {
    let started = Instant::now();
    let designed = designed_cases(problem).into_iter().map(|(name, case)| (name, plan.seed, case));
    let goes_on = |&index: &usize| match plan.random_cases {
        Some(count) => index < count,
        None => index < FEWEST_RANDOM_CASES || started.elapsed() < plan.duration,
    };
    let seeds = (0..).take_while(goes_on).map(|index| (plan.seed + index as u64) % SEED_LIMIT);
    let random = seeds.map(|seed| ("random", seed, seeded_case(problem, Wishes::default(), seed)));

    let mut outcome = Outcome { cases: 0, slowest: Duration::ZERO, fault: None };
    let mut passed = Vec::new();
    for (origin, seed, case) in designed.chain(random) {
        outcome.cases += 1;
        (plan.tell)(&format!("case {}: {origin}", outcome.cases));
        let mut run = program.run(&problem.input(&case))?;
        if run.end == End::TimeLimit {
            // A busy machine or a cold cache must not convict.
            run = program.run(&problem.input(&case))?;
        }
        outcome.slowest = outcome.slowest.max(run.time);
        if verdict(problem, &case, &run) != Verdict::Accepted {
            outcome.fault = Some(inquire(problem, program, (seed, case, run), passed, plan.tell)?);
            break;
        }
        if origin != "random" {
            passed.push(Observation { case, output: run.output });
        }
    }
    Ok(outcome)
}

fn verdict<P: Statement>(problem: &P, case: &P::Case, run: &Run) -> Verdict {
    match run.end {
        End::Finished if problem.accepts(case, &run.output) => Verdict::Accepted,
        End::Finished => Verdict::WrongAnswer,
        End::Crashed(_) => Verdict::RuntimeError,
        End::TimeLimit => Verdict::TimeLimit,
        End::MemoryLimit => Verdict::MemoryLimit,
        End::OutputLimit => Verdict::OutputLimit,
    }
}

/// Names the mistake if it can, and shrinks the case while it fails in the same way.
fn inquire<P: Statement>(
    problem: &P,
    program: &Program,
    (seed, case, mut run): (u64, P::Case, Run),
    mut known: Vec<Observation<P::Case>>,
    tell: &dyn Fn(&str),
) -> Result<Fault, Failure> {
    let started = Instant::now();
    let failure = verdict(problem, &case, &run);
    let mut mistake = None;
    if failure == Verdict::WrongAnswer {
        tell("looking for a known mistake");
        known.push(Observation { case: case.clone(), output: run.output.clone() });
        mistake = diagnose(problem, program, known, started + INQUIRY_TIME / 2)?;
    }
    // The last run, too, should end in time.
    let deadline = started + INQUIRY_TIME.saturating_sub(run.time);
    let (case, is_minimal) = shrink(problem, case, deadline, |smaller| {
        tell(&format!("shrinking: trying {} cells", problem.weight(smaller).0));
        let next = program.run(&problem.input(smaller))?;
        let fails_alike = next.end == run.end && verdict(problem, smaller, &next) == failure;
        if fails_alike {
            run = next;
        }
        Ok(fails_alike)
    })?;
    let shown = Observation { case, output: run.output.clone() };
    Ok(Fault {
        verdict: failure,
        seed,
        input: problem.input(&shown.case),
        expected: problem.answer(&shown.case),
        run,
        is_minimal,
        diagnosis: mistake.filter(|it| shown.fits(it)).map(|it| (it.code, it.description)),
    })
}
