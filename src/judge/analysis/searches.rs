//! Mistakes of a search that show on open maps, where many ways lead to each cell.

use std::time::Instant;

use crate::judge::runner::{End, MEGABYTE};
use crate::judge::submission::{Submission, TestResult, Verdict};
use crate::report::Failure;

use super::{Diagnosis, Evidence};

/// An open square of the first side has a few thousand ways across. One of the second has more shortest
/// ways alone than any program can follow, but too few cells to slow down one that is merely wasteful.
const SMALL_SIDE: usize = 4;
const LARGE_SIDE: usize = 24;
const FEWEST_CELLS_TO_EXPLODE: usize = 18 * 18;
const FEWEST_FAILURES: usize = 5;

const MARKED_TOO_LATE: &str = "On a small open map the queue grows until time or memory runs out. That happens when a cell is marked as visited only as it leaves the queue, so that many copies of it get in. Mark it when you put it in.";
const EVERY_WAY: &str = "On a small open map the program does not come to an end, as a depth-first search does not that tries one way after another. Go breadth first, with a queue, and visit each cell once.";
const FIRST_WAY: &str = "The way that is found is right where there is only one, and otherwise often too long, as that of a depth-first search is. Go breadth first, with a queue.";

/// The program finishes a tiny open map, but not a small one.
pub(super) fn explosion(
    submission: &Submission<'_>,
    failed: &TestResult,
    deadline: Instant,
) -> Result<Option<Diagnosis>, Failure> {
    let problem = submission.problem;
    let is_crash = failed.verdict == Verdict::RuntimeError && failed.run.errors.trim().is_empty();
    let is_overrun = matches!(failed.run.end, End::TimeLimit | End::MemoryLimit);
    if !is_crash && !is_overrun && !failed.run.errors.contains("IndexOutOfBounds") {
        return Ok(None);
    }
    let within = |share: u32| Submission { time: submission.time / share, ..*submission };
    let finish = |inputs: Vec<_>| {
        for input in &inputs {
            if Instant::now() >= deadline
                || within(4).test(Vec::as_slice(input))?.run.end != End::Finished
            {
                return Ok(false);
            }
        }
        Ok::<_, Failure>(!inputs.is_empty())
    };
    if !finish(problem.open_maps(SMALL_SIDE))? {
        return Ok(None);
    }
    for input in problem.open_maps(LARGE_SIDE) {
        // A problem that takes many passes over so few cells may be slow without a mistake.
        let (size, work) = (problem.size(&input), problem.work(&input));
        if size < FEWEST_CELLS_TO_EXPLODE || work > 4 * size || Instant::now() >= deadline {
            continue;
        }
        let longer = within(4).test(&input)?;
        let grows = match longer.run.end {
            End::MemoryLimit => true,
            End::TimeLimit => {
                longer.run.memory > within(10).run(&longer.case)?.run.memory + 4 * MEGABYTE
            }
            // A queue of fixed size is overrun, though it holds out on a corridor of more cells.
            End::Crashed(_)
                if !is_overrun && finish(problem.shape().corridors(2 * LARGE_SIDE))? =>
            {
                true
            }
            _ => continue,
        };
        // A loop that never ends, for whatever reason, would not end on a corridor either.
        if !grows && (has_queue(submission) || !finish(problem.shape().corridors(LARGE_SIDE))?) {
            return Ok(None);
        }
        let (code, words) =
            if grows { ("marked-too-late", MARKED_TOO_LATE) } else { ("depth-first", EVERY_WAY) };
        return Ok(Some(Diagnosis::new(code, words)));
    }
    Ok(None)
}

fn has_queue(submission: &Submission<'_>) -> bool {
    let source = submission.program.source_text().to_lowercase();
    let signs = ["popleft", "pop(0)", "front", "head", "poll", "heap", "queue<", "shift("];
    signs.iter().any(|sign| source.contains(sign))
}

/// For a problem of the user's own, whose searches cannot be played. Its answers must be lengths of
/// ways, the program's only ever too long, and its source without a queue.
pub(super) fn depth_first(evidence: &Evidence<'_>) -> Result<Option<Diagnosis>, Failure> {
    let (submission, problem) = (evidence.submission, evidence.submission.problem);
    let number = |text: &str| text.split_whitespace().next()?.parse::<usize>().ok();
    let is_too_long = |it: &TestResult| {
        number(&it.case.answer).is_some_and(|right| number(&it.run.output) > Some(right))
    };
    if problem.info().number.is_some()
        || submission.program.source_text().is_empty()
        || has_queue(submission)
        || !is_too_long(evidence.failed)
    {
        return Ok(None);
    }
    let side = 11;
    let answers = |inputs: Vec<Vec<_>>| {
        Vec::from_iter(inputs.iter().filter_map(|it| number(&problem.answer(it).ok()?)))
    };
    let is_across = |answer: usize| (side..=2 * side).contains(&answer);
    let winds = |answer: usize| answer > 4 * side;
    if !answers(problem.open_maps(side)).into_iter().any(is_across)
        || !answers(problem.shape().corridors(side)).into_iter().any(winds)
    {
        return Ok(None);
    }
    for input in problem.shape().corridors(side) {
        if !evidence.has_time() || !submission.test(&input)?.passes() {
            return Ok(None);
        }
    }
    let mut failures = 0;
    for input in problem.probes_from(600).take_while(|_| evidence.has_time()).take(200) {
        let result = submission.test(&input[..*problem.shape().case_counts().start()])?;
        if !result.passes() && !is_too_long(&result) {
            break;
        }
        failures += usize::from(!result.passes());
        if failures == FEWEST_FAILURES {
            return Ok(Some(Diagnosis::new("depth-first", FIRST_WAY)));
        }
    }
    Ok(None)
}
