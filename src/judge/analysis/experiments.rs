//! Mistakes that show in which inputs a program passes, whatever it prints for the others.

use crate::judge::problems::{Input, LIGHT_WORK, same_words};
use crate::judge::submission::Verdict;
use crate::report::Failure;

use super::{Diagnosis, Evidence};

const MOST_CASES_ALONE: usize = 20;
/// If the form of a map did not matter, this many failures on one side alone would be a chance of 1 in 512.
const FAILURES: usize = 9;
const MOST_SQUARES: usize = 40;

/// An input fails, though each of its cases passes alone.
pub(super) fn each_case_alone(evidence: &Evidence<'_>) -> Result<Option<Diagnosis>, Failure> {
    let Evidence { submission, failed, .. } = *evidence;
    let cases = &failed.case.cases;
    let may_be_alone = submission.problem.shape().case_counts().contains(&1);
    if !may_be_alone || !(2..=MOST_CASES_ALONE).contains(&cases.len()) {
        return Ok(None);
    }
    let mut outputs = String::new();
    let mut stops_early = false;
    for case in cases {
        stops_early |= !outputs.is_empty() && same_words(&outputs, &failed.run.output);
        let alone = submission.test(std::slice::from_ref(case))?;
        if !alone.passes() || !evidence.has_time() {
            return Ok(None);
        }
        outputs += &(alone.run.output + "\n");
    }
    // Time and memory may simply add up over large cases.
    if matches!(failed.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        && submission.work(&failed.case) > LIGHT_WORK
    {
        return Ok(None);
    }
    Ok(Some(if stops_early && failed.verdict == Verdict::WrongAnswer {
        let words = "Each case is right alone, but the later ones get no answer. Go on to the next case where you now end the program or the loop over the cases.";
        Diagnosis::new("cases-not-finished", words)
    } else {
        let words = "Each case is right alone, but not after another. Most likely something is left over: at the start of each, reset every array, queue and counter, and not only the part that the new map covers. Otherwise the program reads more or less than one whole case.";
        Diagnosis::new("state-left-over", words)
    }))
}

/// Maps that are not square fail, and squares of like size never do.
pub(super) fn squares_alone(evidence: &Evidence<'_>) -> Result<Option<Diagnosis>, Failure> {
    let problem = evidence.submission.problem;
    let sizes =
        |input: &Input| Vec::from_iter(input.iter().filter_map(|it| problem.shape().sides_of(it)));
    let is_square = |input: &Input| sizes(input).iter().all(|(width, height)| width == height);
    let mut failed = evidence.others.iter().filter(|it| !it.passes()).chain([evidence.failed]);
    if failed.any(|it| is_square(&it.case.cases)) {
        return Ok(None);
    }
    // A single row has troubles of its own.
    let is_roomy =
        |input: &Input| sizes(input).iter().all(|&(width, height)| width.min(height) > 2);
    let probes = |square: bool| {
        problem.probes_from(400).filter(move |it| is_roomy(it) && is_square(it) == square)
    };
    let mut failures = 0;
    for (square, oblong) in probes(true).zip(probes(false)).take(MOST_SQUARES) {
        if !evidence.has_time() || !evidence.submission.test(&square)?.passes() {
            break;
        }
        failures += usize::from(!evidence.submission.test(&oblong)?.passes());
        if failures == FAILURES {
            let words = "The program is right on square maps and wrong on others, so it mixes up the width and the height somewhere. Look at each loop, each array's size and each test for being inside the map.";
            return Ok(Some(Diagnosis::new("sides-swapped", words)));
        }
    }
    Ok(None)
}
