//! Names a program's mistake, if a known one predicts what it prints.
//!
//! One matching output proves little, since many wrong rules give the same small number. So a
//! mistake must predict the output on several inputs where it differs from the truth, on several
//! where it does not, on one that tells it from each other mistake still in question, and on all
//! that the program has already been seen to print.

use std::time::Instant;

use crate::judge::problems::{Definition, Input, Mistake, same_words};
use crate::judge::runner::End;
use crate::judge::shape::Case;
use crate::judge::submission::Submission;
use crate::report::Failure;

use super::shrink::Failing;

const EXPOSING_PROBES: usize = 6;
const HARMLESS_PROBES: usize = 3;
/// After looking at this many probes, outputs that were had before will do.
const CHOOSY_PROBES: usize = 600;
/// Rules that agree on this many probes are as good as one.
const RIVAL_PROBES: usize = 250;

pub(crate) struct Diagnosis {
    pub(crate) code: &'static str,
    pub(crate) description: String,
}

/// What the program printed for an input.
pub(crate) struct Observation {
    pub(crate) input: Input,
    pub(crate) output: String,
}

impl Observation {
    pub(super) fn of(Failing { input, result }: &Failing) -> Self {
        Self { input: input.clone(), output: result.run.output.clone() }
    }

    /// Whether a program with this mistake might have printed this.
    fn fits(&self, mistake: &Mistake) -> bool {
        let outputs = (mistake.predict)(&self.input);
        outputs.is_empty() || outputs.iter().any(|output| same_words(output, &self.output))
    }
}

/// `known` ends with the input that failed.
pub(super) fn diagnose(
    submission: &Submission<'_>,
    mut known: Vec<Observation>,
    deadline: Instant,
) -> Result<Option<Diagnosis>, Failure> {
    let explains = |mistake: &Mistake, known: &[Observation]| {
        Instant::now() < deadline && known.iter().rev().all(|seen| seen.fits(mistake))
    };
    // Runs the program once more, and remembers what it printed.
    let predicts = |mistake: &Mistake, input: Input, known: &mut Vec<Observation>| {
        if Instant::now() >= deadline {
            return Ok(false);
        }
        let run = submission.test(&input)?.run;
        if run.end != End::Finished {
            return Ok(false);
        }
        known.push(Observation { input, output: run.output });
        Ok::<_, Failure>(known[known.len() - 1].fits(mistake))
    };
    let problem = submission.problem;
    let mut mistakes = problem.mistakes().into_iter();
    'mistakes: while let Some(mistake) = mistakes.next() {
        if !explains(&mistake, &known) {
            continue;
        }
        let Some(inputs) = telling_inputs(problem, &mistake, deadline) else { continue };
        for input in inputs {
            if !predicts(&mistake, input, &mut known)? {
                continue 'mistakes;
            }
        }
        for rival in mistakes.as_slice().iter().filter(|rival| rival.code != mistake.code) {
            if explains(rival, &known)
                && let Some(input) =
                    problem.probes().take(RIVAL_PROBES).find(|it| differ(&mistake, rival, it))
                && !predicts(&mistake, input, &mut known)?
            {
                continue 'mistakes;
            }
        }
        return Ok(Some(Diagnosis { code: mistake.code, description: mistake.description.into() }));
    }
    Ok(None)
}

fn differ(a: &Mistake, b: &Mistake, input: &[Case]) -> bool {
    let (a, b) = ((a.predict)(input), (b.predict)(input));
    !a.is_empty() && !b.is_empty() && !a.iter().any(|output| b.contains(output))
}

/// Inputs on which `mistake` makes a prediction, as varied in their outputs as can be found.
fn telling_inputs(
    problem: &dyn Definition,
    mistake: &Mistake,
    deadline: Instant,
) -> Option<Vec<Input>> {
    let (mut exposing, mut harmless, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
    // The tiniest come first, and tell the least.
    for (index, input) in problem.probes().skip(200).enumerate() {
        let is_complete = exposing.len() + harmless.len() == EXPOSING_PROBES + HARMLESS_PROBES;
        if is_complete || Instant::now() >= deadline {
            break;
        }
        let (answer, predicted) = (problem.answer(&input).ok()?, (mistake.predict)(&input));
        let (inputs, most) = match predicted.iter().any(|it| problem.accepts(&input, &answer, it)) {
            _ if predicted.is_empty() => continue,
            true => (&mut harmless, HARMLESS_PROBES),
            false => (&mut exposing, EXPOSING_PROBES),
        };
        let pair = (answer, predicted);
        if inputs.len() < most && (!outputs.contains(&pair) || index >= CHOOSY_PROBES) {
            inputs.push(input);
            outputs.push(pair);
        }
    }
    (2 * exposing.len() >= EXPOSING_PROBES).then(|| exposing.into_iter().chain(harmless).collect())
}
