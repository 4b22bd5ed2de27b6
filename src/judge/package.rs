//! How a test set is laid out for other judges.

use crate::read::Dialect;
use crate::report::{Failure, json};

use super::problem::{Listing, Problem};
use super::problems::{Definition, Statement};
use super::submission::TestCase;

/// The layout of a test set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Package {
    /// `NAME.in` and `NAME.out`, and nothing else.
    Plain,
    /// The legacy problem package format of Kattis, which DOMjudge reads too.
    Kattis,
    /// A problem's folder for DMOJ.
    Dmoj,
}

type File = (String, String);

impl Package {
    /// Every layout.
    pub const ALL: &[Self] = &[Self::Plain, Self::Kattis, Self::Dmoj];

    /// As on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Kattis => "kattis",
            Self::Dmoj => "dmoj",
        }
    }

    pub(super) fn admit(self, problem: &dyn Definition) -> Result<(), Failure> {
        if !problem.has_answers() {
            return Err(Failure::new("a custom problem has no answers without a reference")
                .with_help("name a program that is right with --reference PROGRAM"));
        }
        if self != Self::Plain && problem.dialect() == Some(Dialect::Ioi) {
            return Err(Failure::new(
                "the ioi dialect has several right answers, and a package would reject all but one",
            )
            .with_help("--dialect usaco asks for one wall"));
        }
        Ok(())
    }

    pub(super) fn case(self, stem: &str, TestCase { input, answer, .. }: TestCase) -> [File; 2] {
        let (folder, extension) =
            if self == Self::Kattis { ("data/secret/", "ans") } else { ("", "out") };
        [(format!("{folder}{stem}.in"), input), (format!("{folder}{stem}.{extension}"), answer)]
    }

    /// The files beside the cases.
    pub(super) fn description(
        self,
        problem: &Problem,
        stems: &[String],
        sample: Option<TestCase>,
    ) -> Vec<File> {
        let listing = problem.listing();
        let Listing { name, seconds, megabytes, .. } = listing;
        let mut files = Vec::new();
        match self {
            Self::Plain => {}
            Self::Dmoj => {
                let cases: String = stems
                    .iter()
                    .map(|stem| format!("  - {{in: {stem}.in, out: {stem}.out}}\n"))
                    .collect();
                let limits = format!(
                    "# The limits are set on the site: {seconds} s and {} KB.\n",
                    megabytes * 1024
                );
                files.push((
                    "init.yml".into(),
                    format!("{limits}test_cases:\n- points: 100\n  batched:\n{cases}"),
                ));
            }
            Self::Kattis => {
                files.extend([
                    (
                        "problem.yaml".into(),
                        format!("name: {name}\nlimits:\n  memory: {megabytes}\n"),
                    ),
                    (".timelimit".into(), format!("{seconds}\n")),
                    (
                        "problem_statement/problem.en.tex".into(),
                        statement(&listing, problem.0.statement()),
                    ),
                    (
                        "input_validators/validate.py".into(),
                        validator(problem.0.dialect(), &listing),
                    ),
                ]);
                if let Some(TestCase { input, answer, .. }) = sample {
                    files.push(("data/sample/1.in".into(), input));
                    files.push(("data/sample/1.ans".into(), answer));
                }
            }
        }
        files
    }
}

fn statement(
    Listing { name, summary, shape, .. }: &Listing<'_>,
    words: Option<Statement>,
) -> String {
    let escaped = |text: &str| -> String {
        let escape = |it: char| {
            if "#$%&_{}~^\\<>|".contains(it) {
                format!("\\symbol{{{}}}", u32::from(it))
            } else {
                it.into()
            }
        };
        text.chars().map(escape).collect()
    };
    if let Some(Statement { rules, input, output, .. }) = words {
        let [rules, input, output] =
            [rules, input, output].map(|it| escaped(&it.replace('`', "")).replace('\n', "\n\n"));
        return format!(
            "\\problemname{{{name}}}\n\n{rules}\n\n\\section*{{Input}}\n\n{input}\n\n\\section*{{Output}}\n\n{output}\n"
        );
    }
    let lines =
        shape.unwrap_or_default().split([';', '\n']).map(str::trim).filter(|it| !it.is_empty());
    let lines: String = lines.map(|line| format!("\n\\texttt{{{}}}\n", escaped(line))).collect();
    let input = if lines.is_empty() { lines } else { format!("\n\\section*{{Input}}\n{lines}") };
    format!("\\problemname{{{name}}}\n\n{}\n{input}", escaped(summary))
}

/// A list of strings in JSON is one in Python.
fn validator(dialect: Option<Dialect>, listing: &Listing<'_>) -> String {
    let problem = match (dialect, listing.number) {
        (Some(dialect), _) => {
            vec!["rooms".into(), format!("--dialect={dialect:?}").to_lowercase()]
        }
        (_, Some(number)) => vec![number.to_string()],
        (_, None) => {
            vec!["custom".into(), format!("--shape={}", listing.shape.unwrap_or_default())]
        }
    };
    let command = json::line(&[vec!["gridkeep".into(), "validate".into()], problem].concat());
    format!(
        "#!/usr/bin/env python3\nimport subprocess\nimport sys\n\nCOMMAND = {command}\n\nsys.exit(42 if subprocess.run(COMMAND, check=False).returncode == 0 else 43)\n"
    )
}
