//! Names a program's mistake, if a known one predicts what it prints.
//!
//! One matching output proves little, since many wrong rules give the same small number. So a
//! mistake must predict the output on several inputs where it differs from the truth, on several
//! where it does not, on one that tells it from each other mistake still in question, and on all
//! that the program has already been seen to print.

use std::time::Instant;

use crate::judge::runner::{End, Program};
use crate::report::Failure;

use super::problems::{Mistake, Statement, probes, same_words};

const EXPOSING_PROBES: usize = 6;
const HARMLESS_PROBES: usize = 3;
/// After looking at this many probes, outputs that were had before will do.
const CHOOSY_PROBES: usize = 600;
/// Rules that agree on this many probes are as good as one.
const RIVAL_PROBES: usize = 250;
/// Wrong rules are played slowly, so earlier cases larger than this are not held against them.
const MOST_CELLS: usize = 200;

pub(super) struct Observation<Case> {
    pub(super) case: Case,
    pub(super) output: String,
}

impl<Case> Observation<Case> {
    /// Whether a program with this mistake might have printed this.
    pub(super) fn fits(&self, mistake: &Mistake<Case>) -> bool {
        let outputs = (mistake.predict)(&self.case);
        outputs.is_empty() || outputs.iter().any(|output| same_words(output, &self.output))
    }
}

/// `known` ends with the case that failed.
pub(super) fn diagnose<P: Statement>(
    problem: &P,
    program: &Program,
    mut known: Vec<Observation<P::Case>>,
    deadline: Instant,
) -> Result<Option<Mistake<P::Case>>, Failure> {
    let failed = known.pop();
    known.retain(|seen| problem.weight(&seen.case).0 <= MOST_CELLS);
    known.extend(failed);
    let mut mistakes = problem.mistakes().into_iter();
    let mut witness = Witness { problem, program, known, deadline };
    'mistakes: while let Some(mistake) = mistakes.next() {
        if !witness.has_agreed_with(&mistake) {
            continue;
        }
        let Some(cases) = cross_examination(problem, &mistake) else { continue };
        for case in cases {
            if !witness.agrees_on(case, &mistake)? {
                continue 'mistakes;
            }
        }
        for rival in mistakes.as_slice().iter().filter(|rival| rival.code != mistake.code) {
            if witness.has_agreed_with(rival)
                && let Some(case) =
                    probes(problem).take(RIVAL_PROBES).find(|case| differ(&mistake, rival, case))
                && !witness.agrees_on(case, &mistake)?
            {
                continue 'mistakes;
            }
        }
        return Ok(Some(mistake));
    }
    Ok(None)
}

/// The program, and all that it has printed so far.
struct Witness<'a, P: Statement> {
    problem: &'a P,
    program: &'a Program,
    known: Vec<Observation<P::Case>>,
    deadline: Instant,
}

impl<P: Statement> Witness<'_, P> {
    fn has_agreed_with(&self, mistake: &Mistake<P::Case>) -> bool {
        Instant::now() < self.deadline && self.known.iter().rev().all(|seen| seen.fits(mistake))
    }

    fn agrees_on(&mut self, case: P::Case, mistake: &Mistake<P::Case>) -> Result<bool, Failure> {
        if Instant::now() >= self.deadline {
            return Ok(false);
        }
        let run = self.program.run(&self.problem.input(&case))?;
        let seen = Observation { case, output: run.output };
        let fits = run.end == End::Finished && seen.fits(mistake);
        self.known.extend((run.end == End::Finished).then_some(seen));
        Ok(fits)
    }
}

fn differ<Case>(a: &Mistake<Case>, b: &Mistake<Case>, case: &Case) -> bool {
    let (a, b) = ((a.predict)(case), (b.predict)(case));
    !a.is_empty() && !b.is_empty() && !a.iter().any(|output| b.contains(output))
}

/// Cases on which `mistake` makes a prediction, as varied in their outputs as can be found.
fn cross_examination<P: Statement>(
    problem: &P,
    mistake: &Mistake<P::Case>,
) -> Option<Vec<P::Case>> {
    let (mut exposing, mut harmless, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
    // The tiniest come first, and tell the least.
    for (index, case) in probes(problem).skip(200).enumerate() {
        let predicted = (mistake.predict)(&case);
        let (cases, most) = if !predicted.iter().any(|output| problem.accepts(&case, output)) {
            (&mut exposing, EXPOSING_PROBES)
        } else {
            (&mut harmless, HARMLESS_PROBES)
        };
        let pair = (problem.answer(&case), predicted);
        let is_welcome = !outputs.contains(&pair) || index >= CHOOSY_PROBES;
        if cases.len() < most && !pair.1.is_empty() && is_welcome {
            cases.push(case);
            outputs.push(pair);
        }
        if exposing.len() + harmless.len() == EXPOSING_PROBES + HARMLESS_PROBES {
            break;
        }
    }
    (2 * exposing.len() >= EXPOSING_PROBES).then(|| exposing.into_iter().chain(harmless).collect())
}
