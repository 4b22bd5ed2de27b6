//! Reads what a program's runtime says of its failure: the exception, and the line.

use crate::judge::problems::same_words;
use crate::judge::runner::{End, Program};
use crate::judge::submission::{Submission, TestCase, TestResult, Verdict};
use crate::report::Failure;

use super::{Diagnosis, Evidence, sanitizers};

/// No recursion that ends goes a thousand calls deep on an input of so little work.
const LITTLE_WORK: usize = 200;
const LONGEST_QUOTE: usize = 120;

const TOO_DEEP: [&str; 5] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size",
    "has overflowed its stack",
    "goroutine stack exceeds",
];

/// Python says this of any tuple, not only of a line that is read.
const UNPACKING: &str = "values to unpack";

/// Signs in an exception, the code, and what follows "At line N,".
#[rustfmt::skip]
const EXCEPTIONS: [(&[&str], &str, &str); 4] = [
    (&["Index -", "index -", "index: -", "out of range: -", "out of range [-"], "negative-index",
        "an index is negative. Test `0 <= x` and `0 <= y` before you use a cell."),
    (&["IndexError: list", "IndexError: string", "IndexOutOfBounds", "index out of", "std::out_of_range"], "index-out-of-range",
        "an index lies outside its array. Test the index before you use it, and see that the array has the size that you expect."),
    (&["invalid literal for int", UNPACKING, "std::invalid_argument", "EOFError", "NumberFormatException", "InputMismatchException", "Scanner.throwFor", "StringTokenizer.nextToken"], "input-misread",
        "what is read does not have the form that the program expects. Compare your reading, line by line, with the input above."),
    (&["ZeroDivisionError", "/ by zero", "divide by zero"], "division-by-zero",
        "a number is divided by zero. Handle that case before you divide."),
];

/// Whether no other cause need be looked for.
pub(super) fn is_whole_cause(diagnosis: &Diagnosis) -> bool {
    ["recursion-limit", "exit-code"].contains(&diagnosis.code)
}

pub(super) fn find(evidence: &Evidence<'_>) -> Result<Option<Diagnosis>, Failure> {
    let Evidence { submission, failed, .. } = *evidence;
    let (errors, is_crash) = (&failed.run.errors, failed.verdict == Verdict::RuntimeError);
    if is_crash && let Some(diagnosis) = too_deep(submission, failed) {
        return Ok(Some(diagnosis));
    }
    if let End::Crashed(status) = failed.run.end
        && let Some(code @ 1..256) = status.code()
        && errors.trim().is_empty()
        && !failed.case.answer.is_empty()
        && same_words(&failed.case.answer, &failed.run.output)
    {
        let words = format!(
            "The output is right, but the program ends with exit code {code}. End it with 0, as by `return 0` from `int main`."
        );
        return Ok(Some(Diagnosis::new("exit-code", &words)));
    }
    if let Some(diagnosis) = sanitizers::find(submission, failed)? {
        return Ok(Some(diagnosis));
    }
    if is_crash && let Some(quote) = exception(errors) {
        return Ok(Some(explain_exception(submission.program, errors, quote)));
    }
    if failed.verdict != Verdict::WrongAnswer
        && is_tiny(submission, &failed.case)
        && let Some(program) = &submission.program.with_small_stack()
    {
        let shallow = Submission { program, time: submission.time / 4, ..*submission };
        return Ok(too_deep(submission, &shallow.run(&failed.case)?));
    }
    Ok(None)
}

/// `quote` is the runtime's own line about it. The lines of the source that it echoes are no evidence.
pub(super) fn explain_exception(program: &Program, errors: &str, quote: &str) -> Diagnosis {
    let number = line(program, errors);
    let source = program.source_text();
    let statement = number.and_then(|it| source.lines().nth(it.checked_sub(1)?)).unwrap_or("");
    let is_reading = ["input", "read", "split"].iter().any(|it| statement.contains(it));
    let library = Vec::from_iter(errors.lines().filter(|it| is_of_java_library(it)));
    let shows = |sign: &&str| match *sign {
        UNPACKING => is_reading && quote.contains(sign),
        _ => quote.contains(sign) || library.iter().any(|frame| frame.contains(sign)),
    };
    let (code, words) = match EXCEPTIONS.iter().find(|(signs, ..)| signs.iter().any(shows)) {
        Some(&(_, code, words)) => (code, words),
        None => ("exception", "the program stops with an error that it does not handle."),
    };
    Diagnosis::new(code, &described(number, words, quote))
}

fn is_of_java_library(frame: &str) -> bool {
    frame.trim_start().starts_with("at java.")
}

fn too_deep(submission: &Submission<'_>, result: &TestResult) -> Option<Diagnosis> {
    let errors = &result.run.errors;
    TOO_DEEP.iter().any(|sign| errors.contains(sign)).then(|| recursion(submission, result))
}

/// In a problem of the user's own, any number of the input may be a depth.
fn is_tiny(submission: &Submission<'_>, case: &TestCase) -> bool {
    let mut numbers = case.cases.iter().flat_map(|it| it.numbers.iter().copied());
    let mut first_line = case.input.lines().take(1).flat_map(str::split_whitespace);
    let is_large = |number: i32| number.unsigned_abs() as usize > LITTLE_WORK;
    let may_be_deep = numbers.any(is_large) || first_line.any(|it| it.parse().is_ok_and(is_large));
    submission.work(case) <= LITTLE_WORK
        && (submission.problem.info().number.is_some() || !may_be_deep)
}

/// For a run whose stack has overflowed.
pub(super) fn recursion(submission: &Submission<'_>, result: &TestResult) -> Diagnosis {
    let errors = &result.run.errors;
    let (code, words) = if is_tiny(submission, &result.case) {
        (
            "endless-recursion",
            "the recursion does not end even on this small input. Mark a cell as visited before you go on from it, and see that each call comes nearer to one that returns.",
        )
    } else if !errors.contains("RecursionError") {
        (
            "recursion-limit",
            "the recursion goes deeper than the stack allows. Use a loop with a queue or a stack of your own.",
        )
    } else if submission.program.source_text().contains("setrecursionlimit") {
        (
            "recursion-limit",
            "the recursion goes deeper than the limit that you have set. Raise it above the number of cells, or use a loop with a queue.",
        )
    } else {
        (
            "recursion-limit",
            "the recursion goes deeper than Python's limit of 1000 calls. Call `sys.setrecursionlimit(10**6)` first, or use a loop with a queue.",
        )
    };
    Diagnosis::new(code, &described(line(submission.program, errors), words, ""))
}

/// A sentence that starts with its line if that is known, and the runtime's own words.
pub(super) fn described(line: Option<usize>, words: &str, quote: &str) -> String {
    let sentence = match line {
        Some(line) => format!("At line {line}, {words}"),
        None => words[..1].to_uppercase() + &words[1..],
    };
    match String::from_iter(quote.trim().chars().take(LONGEST_QUOTE)).as_str() {
        "" => sentence,
        quote => format!("{sentence} ({quote})"),
    }
}

/// The line of the error output that names an exception.
fn exception(errors: &str) -> Option<&str> {
    if errors.contains("Traceback (most recent call last)") {
        return errors.lines().rfind(|line| !line.trim().is_empty());
    }
    let java =
        errors.lines().find_map(|it| it.strip_prefix("Exception in thread ")?.split_once("\" "));
    let mut rust = errors.lines().skip_while(|it| !it.contains("panicked at")).skip(1);
    let others = || errors.lines().find(|it| it.starts_with("panic: ") || it.contains("Error: "));
    java.map(|(_, rest)| rest).or_else(|| rust.next()).or_else(others)
}

/// The innermost line of the user's source that the error output names.
pub(super) fn line(program: &Program, errors: &str) -> Option<usize> {
    let path = &program.source.as_ref()?.path;
    let number_after = |text: &str, sign: &str| {
        text.split_once(sign)?.1.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
    };
    let name = path.file_name()?.to_string_lossy();
    let in_traceback = |text: &str| number_after(text, &format!("{name}\", line "));
    // The other languages are built from a copy, and list the innermost call first.
    let signs = [
        &format!("{}:", path.display()),
        ".java:",
        "Main.kt:",
        "main.go:",
        "solution.cjs:",
        "solution.mjs:",
    ];
    let in_frame = |text: &str| signs.iter().find_map(|sign| number_after(text, sign));
    let mut frames = errors.lines().filter(|it| !is_of_java_library(it));
    errors.lines().rev().find_map(in_traceback).or_else(|| frames.find_map(in_frame))
}
