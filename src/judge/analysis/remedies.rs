//! Finds a mistake by making up for it: in the input, in the output, or in a Python source.
//!
//! A remedy must mend the failing input and most others that fail, and break none that passes. If it
//! leaves a known mistake instead, the program has both.

use std::time::{Duration, Instant};

use crate::judge::problems::same_words;
use crate::judge::runner::Repair;
use crate::judge::submission::{Allowance, Submission, TestResult, Verdict};
use crate::report::Failure;
use crate::text::list;

use super::known::Observations;
use super::{Diagnosis, Evidence};

/// Of the inputs that pass, and of those that fail.
const MOST_RERUNS: usize = 6;
const FURTHER_INPUTS: usize = 8;
/// A remedy that has mended the failing input is worth this long beyond the deadline.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
enum Remedy {
    Allow(Allowance),
    Python(Repair),
}

const NEGATIVE_INDEX: &str = "an index becomes negative, and Python then counts from the other end of the list. Test `0 <= x` and `0 <= y` before you use a cell.";

#[rustfmt::skip]
const REMEDIES: [(Remedy, &str, &str); 11] = [
    (Remedy::Allow(Allowance::AnySpacing), "wrong-spacing", "The characters of the output are right, but its spaces or line breaks are not. Lay it out as the expected output is."),
    (Remedy::Allow(Allowance::AnyCase), "wrong-capitals", "The output is right but for its capital letters. Spell it as the expected output does."),
    (Remedy::Allow(Allowance::Decimals), "decimal-output", "The value is right, but it is printed with a decimal point. Keep it a whole number: in Python, divide with `//`."),
    (Remedy::Allow(Allowance::ExtraOutput), "extra-output", "The program prints more than the answer, such as a prompt, a label or a line for debugging. Print the answer alone, and write all else to standard error."),
    (Remedy::Allow(Allowance::SpacedDigits), "digits-as-number", "A row of digits is read as if it had spaces, so it becomes one large number. Read the row as a string, and take its characters one by one."),
    (Remedy::Allow(Allowance::SwappedSides), "sides-swapped", "The width and the height are read in the wrong order. Swap them where you read them."),
    (Remedy::Python(Repair::CopyRepeatedRows), "shared-rows", "`[row] * n` repeats one and the same list, so a change to one row shows in all. Write `[[0] * m for _ in range(n)]`."),
    (Remedy::Python(Repair::CopyDeeply), "shared-rows", "the copy of a grid shares its rows with the original, so a change to one shows in both. Write `[row[:] for row in grid]`."),
    (Remedy::Python(Repair::SkipNegativeIndex), "negative-index", NEGATIVE_INDEX),
    (Remedy::Python(Repair::ClampNegativeIndex), "negative-index", NEGATIVE_INDEX),
    (Remedy::Python(Repair::CompareDigits), "digit-as-text", "a character such as \"1\" is compared with a number, and never equals it. Convert the cells with `int`, or compare with \"1\"."),
];

pub(super) fn find(evidence: &mut Evidence<'_>) -> Result<Vec<Diagnosis>, Failure> {
    let (original, failed) = (*evidence.submission, evidence.failed);
    // Each run of a loop that never ends would take the whole limit.
    let time =
        if failed.verdict == Verdict::TimeLimit { original.time / 10 } else { original.time };
    let mut has_further = false;
    for (remedy, code, description) in REMEDIES {
        let repaired;
        let remedied = match remedy {
            Remedy::Allow(allowance) => match original.also(allowance) {
                Some(allowed) if applies(allowance, &original, failed) => {
                    Submission { time, ..allowed }
                }
                _ => continue,
            },
            Remedy::Python(repair) => {
                repaired = original.program.repaired(repair);
                let Some(program) = &repaired else { continue };
                Submission { program, time, ..original }
            }
        };
        if !evidence.has_time() {
            break;
        }
        let result = remedied.run(&failed.case)?;
        let description = match (remedy, &Repair::lines(&result.run.errors)[..]) {
            (Remedy::Allow(_), _) => description.to_owned(),
            (Remedy::Python(_), []) => continue,
            (Remedy::Python(_), [line]) => format!("At line {line}, {description}"),
            (Remedy::Python(_), lines) => format!("At lines {}, {description}", list(lines, 4)),
        };
        if result.fails_like(failed) && same_words(&result.run.output, &failed.run.output) {
            continue;
        }
        if !has_further {
            run_further_inputs(evidence, time)?;
            has_further = true;
        }
        if matches!(remedy, Remedy::Allow(Allowance::ExtraOutput)) && is_rare_surplus(evidence) {
            continue;
        }
        let mut found = vec![Diagnosis::new(code, &description)];
        let mut left = result;
        if left.passes() {
            match try_others(evidence, &remedied)? {
                Others::Mended => return Ok(found),
                Others::Broken => continue,
                Others::StillFail(other) => left = other,
            }
        } else if matches!(remedy, Remedy::Allow(it) if it.is_for_input())
            && !mends_any(evidence, &remedied)?
        {
            // Another input makes any program print something else.
            continue;
        }
        // A remedy for a mistake that is not there brings that very mistake in.
        if let Some(second) = second_mistake(evidence, &remedied, &left)?
            && second.code != code
        {
            found.push(second);
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

fn applies(allowance: Allowance, submission: &Submission<'_>, failed: &TestResult) -> bool {
    let (shape, cases) = (submission.problem.shape(), &failed.case.cases);
    match allowance {
        Allowance::SpacedDigits => !cases.is_empty() && shape.has_rows_of_digits(),
        Allowance::SwappedSides => cases.iter().any(|case| shape.with_sides_swapped(case) != *case),
        _ => failed.verdict == Verdict::WrongAnswer,
    }
}

/// Bare numbers that are too many on some inputs alone are more likely answers than debugging.
fn is_rare_surplus(evidence: &Evidence<'_>) -> bool {
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    let further = evidence.others.iter().rev().take(FURTHER_INPUTS);
    evidence.failed.run.output.split_whitespace().all(is_number)
        && further.filter(|it| it.passes()).count() > 1
}

/// The first case to fail may have been the first of all.
fn run_further_inputs(evidence: &mut Evidence<'_>, time: Duration) -> Result<(), Failure> {
    let submission = Submission { time, ..*evidence.submission };
    let deadline = evidence.deadline;
    if evidence.failed.case.is_sample() {
        let samples = evidence.samples.iter().take(FURTHER_INPUTS);
        for case in samples.take_while(|_| Instant::now() < deadline) {
            evidence.others.push(submission.run(case)?);
        }
    } else {
        let inputs = submission.problem.probes_from(400).take(FURTHER_INPUTS);
        for input in inputs.take_while(|_| Instant::now() < deadline) {
            evidence.others.push(submission.test(&input)?);
        }
    }
    Ok(())
}

fn mends_any(evidence: &Evidence<'_>, remedied: &Submission<'_>) -> Result<bool, Failure> {
    for failed in evidence.others.iter().filter(|it| !it.passes()).take(FURTHER_INPUTS) {
        if evidence.has_time() && remedied.run(&failed.case)?.passes() {
            return Ok(true);
        }
    }
    Ok(false)
}

enum Others {
    Mended,
    /// Or there was no time to show that none is.
    Broken,
    StillFail(TestResult),
}

fn try_others(evidence: &Evidence<'_>, remedied: &Submission<'_>) -> Result<Others, Failure> {
    let latest = |passes: bool| {
        evidence.others.iter().rev().filter(move |it| it.passes() == passes).take(MOST_RERUNS)
    };
    let is_late = || Instant::now() >= evidence.deadline + GRACE;
    for passed in latest(true) {
        if is_late() || !remedied.run(&passed.case)?.passes() {
            return Ok(Others::Broken);
        }
    }
    let mut unmended = Vec::new();
    for failed in latest(false) {
        if is_late() {
            return Ok(Others::Broken);
        }
        let result = remedied.run(&failed.case)?;
        if !result.passes() {
            unmended.push(result);
        }
    }
    Ok(match unmended.pop() {
        Some(other) if 3 * (unmended.len() + 1) > latest(false).count() => Others::StillFail(other),
        _ => Others::Mended,
    })
}

/// What is wrong with a program that still fails with its remedy: a known mistake, or one more
/// in its input or output.
fn second_mistake(
    evidence: &Evidence<'_>,
    remedied: &Submission<'_>,
    left: &TestResult,
) -> Result<Option<Diagnosis>, Failure> {
    if let Some(known) = Observations::of(*remedied, left, evidence.deadline).one_mistake()? {
        return Ok(Some(known));
    }
    for (remedy, code, description) in REMEDIES {
        if let Remedy::Allow(allowance) = remedy
            && let Some(both) = remedied.also(allowance)
            && applies(allowance, remedied, left)
            && evidence.has_time()
            && both.run(&left.case)?.passes()
            && let Others::Mended = try_others(evidence, &both)?
        {
            return Ok(Some(Diagnosis::new(code, description)));
        }
    }
    Ok(None)
}
