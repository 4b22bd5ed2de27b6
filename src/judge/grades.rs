//! The judge's report on many programs.

use std::path::PathBuf;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::report::json;
use crate::text::{count, printable, wrap};

use super::judgement::{BAD, BOLD, Fields, GOOD, Judgement};

/// A spreadsheet's cell holds 32,767 characters, and a reader far fewer.
const LONGEST_CELL: usize = 2000;
const CSV_HEADER: &str =
    "program,verdict,cases,seconds,seed,mistake,remark,input,expected,actual\n";

/// How each program of a class fared, in the order of the sources.
#[derive(Debug)]
pub struct Grades {
    pub(super) judgements: Vec<(PathBuf, Judgement)>,
    pub(super) seed: u64,
}

impl Grades {
    /// Whether every program was built, and passed every case.
    pub fn are_all_accepted(&self) -> bool {
        self.judgements.iter().all(|(_, judgement)| judgement.is_accepted())
    }

    /// A line of JSON for each program.
    pub fn json(&self) -> String {
        #[derive(Serialize)]
        struct Object<'a> {
            program: String,
            #[serde(flatten)]
            fields: Fields<'a>,
        }
        let line = |(source, judgement): &(PathBuf, Judgement)| {
            let program = source.display().to_string();
            json::line(&Object { program, fields: judgement.fields() }) + "\n"
        };
        self.judgements.iter().map(line).collect()
    }

    /// A header, and a line for each program. A spreadsheet takes none of its cells for a formula.
    pub fn csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::from(CSV_HEADER));
        for (source, judgement) in &self.judgements {
            let (outcome, Fields { failed, named, .. }) = (&judgement.outcome, judgement.fields());
            let failed = failed.unwrap_or_default();
            let row = [
                cell(&source.display().to_string()),
                judgement.verdict().name().into(),
                outcome.cases.to_string(),
                format!("{:.2}", outcome.slowest.as_secs_f64()),
                outcome.seed.to_string(),
                named.and_then(|it| it.mistake).unwrap_or_default().into(),
                cell(&judgement.remark()),
                cell(failed.input),
                cell(failed.expected),
                cell(failed.actual),
            ];
            writer.write_record(row).expect("rows of one length go into memory");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
    }

    /// A table for a terminal of this many columns. It has colour codes.
    pub fn explain(&self, columns: usize) -> String {
        let name = |(source, _): &(PathBuf, _)| printable(&source.display().to_string());
        let names: Vec<String> = self.judgements.iter().map(name).collect();
        let width = names.iter().map(|it| it.width()).max().unwrap_or(0).max("program".len());
        let mut text =
            format!("{BOLD}{:width$}  verdict        cases  slowest  remark{BOLD:#}\n", "program");
        let (room, mut accepted) = (columns.saturating_sub(width + 33).max(30), 0);
        for (name, (_, judgement)) in names.iter().zip(&self.judgements) {
            accepted += usize::from(judgement.is_accepted());
            let (verdict, cases) = (judgement.verdict().name(), judgement.outcome.cases);
            let seconds = judgement.outcome.slowest.as_secs_f64();
            let style = if judgement.is_accepted() { GOOD } else { BAD };
            let (gap, indent) = (" ".repeat(width - name.width()), " ".repeat(width + 33));
            let remark =
                wrap(&judgement.remark(), room as f32, |_| 1.0).join(&format!("\n{indent}"));
            let line = format!(
                "{name}{gap}  {style}{verdict:13}{style:#}  {cases:5}  {seconds:5.2} s  {remark}"
            );
            text += &format!("{}\n", line.trim_end());
        }
        let all = count(names.len(), "program");
        text += &format!("\n{accepted} of {all} accepted, with --seed {}.", self.seed);
        if accepted < names.len() {
            text += " Judge one alone with that seed to see the input that it fails.";
        }
        text + "\n"
    }
}

/// Text on one line, with a `'` wherever a spreadsheet could take what follows for a formula. Some
/// separate their cells at `;`.
fn cell(text: &str) -> String {
    let line = Vec::from_iter(text.lines()).join(" / ");
    let line = printable(&String::from_iter(line.chars().take(LONGEST_CELL)));
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        if start.starts_with(['=', '+', '-', '@']) { format!("'{part}") } else { part.into() }
    };
    line.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
