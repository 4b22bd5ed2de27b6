//! Finds out whether a program is written for another judge: for its dialect, or for its files.

use std::path::Path;
use std::time::Instant;

use crate::judge::problems::{DIALECTS, Definition, Rooms};
use crate::judge::runner::Files;
use crate::judge::submission::{Submission, TestResult};
use crate::report::Failure;

use super::Diagnosis;

const DIALECT_PROBES: usize = 8;
const MOST_NAMES: usize = 5;
const DATA_EXTENSIONS: [&str; 7] = ["txt", "in", "inp", "dat", "out", "ans", "input"];

pub(super) fn find(
    submission: &Submission<'_>,
    failed: &TestResult,
    deadline: Instant,
) -> Result<Option<Diagnosis>, Failure> {
    'dialects: for (dialect, name) in DIALECTS {
        if failed.case.is_sample() || submission.problem.dialect().is_none_or(|own| own == dialect)
        {
            continue;
        }
        let problem = &Rooms(dialect);
        let other = Submission { problem, files: &problem.files(), ..*submission };
        let probes = other.problem.probes_from(600).take(DIALECT_PROBES);
        for input in [failed.case.cases.clone()].into_iter().chain(probes) {
            if Instant::now() >= deadline || !other.test(&input)?.passes() {
                continue 'dialects;
            }
        }
        let description = format!(
            "The program answers as another judge sets the problem. Judge it with --dialect {name}."
        );
        return Ok(Some(Diagnosis { code: "other-dialect", description }));
    }
    Ok(uses_files(submission, failed, deadline)?.map(|it| Diagnosis::new("uses-a-file", &it)))
}

fn uses_files(
    submission: &Submission<'_>,
    failed: &TestResult,
    deadline: Instant,
) -> Result<Option<String>, Failure> {
    let files = submission.files;
    let is_alike = |it: TestResult| it.fails_like(failed) && it.run.output == failed.run.output;
    let names = file_names(&[&failed.run.errors, submission.program.source_text()]);
    let (outputs, inputs): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|it| it.to_lowercase().contains("out"));
    let can_give =
        |name: &&str| submission.program.has_folder() && Files::is_allowed(Path::new(name));
    let [input_choices, output_choices] = [&inputs, &outputs].map(|names| {
        let given = names.iter().copied().filter(can_give).map(Some);
        Vec::from_iter([None].into_iter().chain(given))
    });
    let mut reads = None;
    for output in output_choices {
        for &input in &input_choices {
            let is_new = input.is_some() && files.input.is_none()
                || output.is_some() && files.output.is_none();
            if !is_new || Instant::now() >= deadline {
                continue;
            }
            let files = &files.replaced(input.map(Path::new), output.map(Path::new));
            let result = Submission { files, ..*submission }.run(&failed.case)?;
            if result.passes() {
                return Ok(Some(advice(input, output)));
            } else if reads.is_none()
                && !is_alike(result)
                && is_alike(submission.run(&failed.case)?)
            {
                reads = Some(advice(input, output));
            }
        }
    }
    // A file that cannot be given to the program shows by its ignoring the input.
    let (None, Some(name)) = (&reads, inputs.iter().find(|name| !can_give(name))) else {
        return Ok(reads);
    };
    if !submission.problem.has_shape() {
        return Ok(None);
    }
    for other in submission.problem.probes_from(600).take(DIALECT_PROBES) {
        if Instant::now() >= deadline || !is_alike(submission.test(&other)?) {
            return Ok(None);
        }
    }
    Ok(Some(format!(
        "The program does the same on any input, and seems to read {name}. Make it read standard input, or judge its source with --input-file and a plain name."
    )))
}

fn advice(input: Option<&str>, output: Option<&str>) -> String {
    let (mut uses, mut flags) = (Vec::new(), Vec::new());
    for (verb, flag, name) in
        [("reads", "--input-file", input), ("writes", "--output-file", output)]
    {
        if let Some(name) = name {
            uses.push(format!("{verb} {name}"));
            flags.push(format!("{flag} {name}"));
        }
    }
    format!(
        "The program {}, where a judge uses standard input and output. Change that, or judge it with {}.",
        uses.join(" and "),
        flags.join(" ")
    )
}

/// What looks like the name of a data file, in quotes or in a complaint that it is missing.
fn file_names<'a>(texts: &[&'a str]) -> Vec<&'a str> {
    let is_part = |it: char| it.is_alphanumeric() || "._-/\\:".contains(it);
    let mut names = Vec::new();
    for line in texts.iter().flat_map(|text| text.lines()) {
        // Every second piece is in quotes.
        let (first, step) = if line.contains("No such file") { (0, 1) } else { (1, 2) };
        for piece in line.split(['"', '\'', '`']).skip(first).step_by(step) {
            for word in piece.split(|it| !is_part(it)).map(|it| it.trim_end_matches(':')) {
                let is_data = Path::new(word).extension().is_some_and(|it| {
                    DATA_EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known))
                });
                if (is_data || piece == "input")
                    && !names.contains(&word)
                    && names.len() < MOST_NAMES
                {
                    names.push(word);
                }
            }
        }
    }
    names
}
