//! A problem of the catalogue in words, with a worked example.

use serde::Serialize;

use crate::report::{Failure, Report, json};
use crate::text::wrap;

use super::judgement::BOLD;
use super::problem::{Listing, Problem};
use super::problems;
use super::submission::TestCase;

/// The rules of a problem, its input, its limits and a worked example.
pub struct Statement {
    problem: Problem,
    words: problems::Statement,
    example: TestCase,
    reports: Vec<Box<dyn Report>>,
}

impl Problem {
    /// The problem in gridkeep's own words.
    ///
    /// # Errors
    /// If it is not in the catalogue.
    pub fn statement(&self) -> Result<Statement, Failure> {
        let words = self.0.statement();
        let words = words
            .ok_or_else(|| Failure::new("only the problems of the catalogue have a statement"))?;
        let example = TestCase::new(&*self.0, self.0.parse(words.example.as_bytes())?)?;
        let reports = self.0.reports(&example.cases, "the example")?;
        Ok(Statement { problem: self.clone(), words, example, reports })
    }
}

impl Statement {
    /// The answer to each case of the example, with its picture.
    pub fn reports(&self) -> &[Box<dyn Report>] {
        &self.reports
    }

    /// One line of JSON, without its ending.
    pub fn json(&self) -> String {
        #[derive(Serialize)]
        struct Object<'a> {
            #[serde(flatten)]
            listing: Listing<'a>,
            rules: &'a str,
            input: &'a str,
            output: &'a str,
            example_input: &'a str,
            example_output: &'a str,
        }
        let problems::Statement { rules, input, output, example: example_input } = self.words;
        let (listing, example_output) = (self.problem.listing(), &self.example.answer);
        json::line(&Object { listing, rules, input, output, example_input, example_output })
    }

    /// All of it, for a terminal of this many columns. It has colour codes.
    pub fn explain(&self, columns: usize) -> String {
        let prose = |text: &str| -> String {
            let lines =
                text.lines().flat_map(|it| wrap(it, columns.clamp(40, 100) as f32, |_| 1.0));
            lines.map(|line| line + "\n").collect()
        };
        let Listing { number, name, seconds, megabytes, .. } = self.problem.listing();
        let limits = format!("{seconds} s and {megabytes} MB. Slower languages get more.\n");
        let pictures = self.reports.iter().map(|report| report.explain(columns));
        let sections = [
            (format!("{} {name}", number.unwrap_or_default()), prose(self.words.rules)),
            ("Input:".into(), prose(self.words.input)),
            ("Output:".into(), prose(self.words.output)),
            ("Limits:".into(), limits),
            ("Example input:".into(), self.example.input.clone()),
            ("Example output:".into(), self.example.answer.clone()),
            ("Why that is right:".into(), pictures.collect()),
        ];
        sections.map(|(title, body)| format!("{BOLD}{title}{BOLD:#}\n{body}")).join("\n")
    }
}

impl std::fmt::Debug for Statement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Statement").field(&self.problem).finish()
    }
}
