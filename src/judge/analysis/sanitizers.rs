//! Runs C and C++ under the compiler's sanitizers, and puts their report into plain words.

use std::sync::Arc;
use std::time::Duration;

use crate::judge::problems::same_words;
use crate::judge::runner::End;
use crate::judge::submission::{Submission, TestCase, TestResult, Verdict};
use crate::report::Failure;

use super::Diagnosis;
use super::errors::{described, explain_exception, line, recursion};

const CODE: &str = "undefined-behaviour";
/// What comes before the gist of a report. An assertion of the library is followed by a report of its abort.
const OPENINGS: [&str; 3] = ["runtime error: ", "Assertion ", "ERROR: AddressSanitizer: "];
/// An exception, or the program's own `assert` or `abort`, ends it in a way that the language defines.
const DEFINED_ENDS: [&str; 3] = ["terminate called ", "Assertion `", "AddressSanitizer: ABRT"];

/// Signs in that gist, and what follows "At line N,".
#[rustfmt::skip]
const MEANINGS: [(&[&str], &str); 8] = [
    (&["index -", "underflow"], "an index is negative. If it is a cell's, test that the cell is inside the map first. If it comes from `%`, that keeps a minus sign, so write `(d + 3) % 4` for `(d - 1) % 4`."),
    (&["out of bounds", "buffer-overflow", "insufficient space", "size()"], "an index lies outside its array. Make the array large enough for the statement's limits, with one more for the end of a string, and test an index before you use it."),
    (&["empty()"], "an element is taken from a queue or a vector that is empty. Test `empty()` first."),
    (&["value-returning function"], "a function ends without `return`, and the compiler may then do anything. Return a value on every path, or make the function `void`."),
    (&["integer overflow"], "a number grows too large for its type. Use `long long`, or a smaller value for infinity, and give each variable a first value."),
    (&["division by zero", "FPE"], "a number is divided by zero. Handle that case before you divide."),
    (&["use-after"], "memory is used that has been given back, as by a reference to the front of a queue after `pop`. Copy the value first."),
    (&["SEGV", "null pointer"], "memory is used that is not the program's own. Look for an index far outside its array, or a missing `&` in `scanf`."),
];

/// The undefined behaviour on a case that has failed.
pub(super) fn find(
    submission: &Submission<'_>,
    failed: &TestResult,
) -> Result<Option<Diagnosis>, Failure> {
    let Some(program) = submission.program.sanitized() else { return Ok(None) };
    // A crash must be reached though the sanitizers are slow, but a loop need not be waited for.
    let time = if failed.verdict == Verdict::TimeLimit {
        submission.time / 4
    } else {
        4 * submission.time
    };
    let sanitized = Submission { program, time, ..*submission };
    let result = sanitized.run(&failed.case)?;
    if result.run.errors.contains("AddressSanitizer: stack-overflow") {
        // The sanitizers' frames are larger, so it counts only if the program could have run out too.
        let is_recursive = result.run.errors.contains("#100 ");
        let is_cause = is_recursive && failed.verdict != Verdict::WrongAnswer;
        return Ok(is_cause.then(|| recursion(submission, &result)));
    }
    let differs =
        failed.run.end == End::Finished && !same_words(&failed.run.output, &result.run.output);
    diagnose(submission, &sanitized, &result, differs)
}

/// The undefined behaviour on one of these cases, which have passed. They run for about this much
/// processor time in all.
pub(in crate::judge) fn harmless(
    submission: &Submission<'_>,
    cases: &[Arc<TestCase>],
    mut time: Duration,
) -> Result<Option<(Diagnosis, Arc<TestCase>)>, Failure> {
    let Some(program) = submission.program.sanitized() else { return Ok(None) };
    for case in cases {
        let sanitized = Submission { program, time, ..*submission };
        let result = sanitized.run(case)?;
        let differs = result.verdict == Verdict::WrongAnswer;
        if let Some(mut diagnosis) = diagnose(submission, &sanitized, &result, differs)? {
            diagnosis.description += match case.is_sample() || submission.problem.has_answers() {
                true => " The output was right here by luck, and may be wrong on another machine.",
                false => " It did not crash here, but may on another machine.",
            };
            return Ok(Some((diagnosis, case.clone())));
        }
        time = time.saturating_sub(result.run.time);
        if time.is_zero() {
            break;
        }
    }
    Ok(None)
}

/// `differs` says whether the usual build has printed another output.
fn diagnose(
    submission: &Submission<'_>,
    sanitized: &Submission<'_>,
    result: &TestResult,
    differs: bool,
) -> Result<Option<Diagnosis>, Failure> {
    let errors = &result.run.errors;
    let is_library_assertion = errors.contains("Assertion '");
    let mut ends = DEFINED_ENDS.iter().filter_map(|sign| errors.find(sign));
    if let Some(start) = ends.next().filter(|_| !is_library_assertion) {
        let end = errors[start..].lines().next().unwrap_or_default();
        let quote = if end.contains("0x") { "" } else { end };
        return Ok(Some(explain_exception(submission.program, errors, quote)));
    }
    let report = OPENINGS.iter().find_map(|opening| Some(errors.split_once(opening)?.1));
    // Without a line of the source, the fault may be the sanitizers' own.
    if let (Some(report), Some(line)) = (report, line(submission.program, errors))
        && result.run.end != End::Finished
        && !report.starts_with("stack-overflow")
    {
        let gist = report.lines().next().unwrap_or_default();
        let meaning =
            MEANINGS.iter().find(|(signs, _)| signs.iter().any(|sign| gist.contains(sign)));
        let words = meaning.map_or("the program does what the language does not allow.", |it| it.1);
        // Addresses change from run to run, and say nothing to a beginner.
        let quote = gist.split(" on ").next().filter(|it| !it.contains("0x")).unwrap_or_default();
        return Ok(Some(Diagnosis::new(CODE, &described(Some(line), words, quote))));
    }
    // Only the sanitized build fills new variables with garbage. Its output must not vary by itself.
    if !differs
        || result.run.end != End::Finished
        || sanitized.run(&result.case)?.run.output != result.run.output
    {
        return Ok(None);
    }
    let warning = sanitized.program.warnings.lines().find(|it| it.contains("uninitialized]"));
    let words = "a variable or an array seems to be used before it gets a value, since the output depends on how the program is built. Give each a first value, as in `int count = 0` or `int seen[50][50] = {}`.";
    let line = warning.and_then(|it| line(submission.program, it));
    Ok(Some(Diagnosis::new(CODE, &described(line, words, ""))))
}
