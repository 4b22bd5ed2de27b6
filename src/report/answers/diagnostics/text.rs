//! A report as a compiler would print it: a headline, and then one idea to a line.

use crate::check::{Code, Finding};
use crate::read::Format;
use crate::report::Reading;
use crate::text::{printable, wrapped};

use super::{Diagnostics, excerpt};

/// Of findings with one code, so many follow the first.
const MOST_ALIKE: usize = 5;

pub(in crate::report::answers) struct Text<'a> {
    reading: &'a Reading,
    columns: usize,
    text: String,
}

impl<'a> Text<'a> {
    /// Opens with the answer, what it means and what was read.
    pub(in crate::report::answers) fn new(
        reading: &'a Reading,
        columns: usize,
        headline: &str,
        explanation: Option<&str>,
    ) -> Self {
        let mut text = Self { reading, columns, text: String::new() };
        text.line("", &format!("{}: {headline}", reading.title()));
        if let Some((first, rest)) = explanation.and_then(|it| it.split_at_checked(1)) {
            text.line("  ", &format!("{}{rest}.", first.to_ascii_uppercase()));
        }
        text.line("  ", &format!("Read as {}", reading.contents()));
        text
    }

    /// Those with one code and severity are told together.
    pub(in crate::report::answers) fn findings(&mut self, findings: &[Finding]) {
        let mut groups: Vec<Vec<&Finding>> = Vec::new();
        for finding in findings {
            let is_alike =
                |it: &Finding| (it.code, it.severity) == (finding.code, finding.severity);
            match groups.iter_mut().find(|group| is_alike(group[0])) {
                Some(group) => group.push(finding),
                None => groups.push(vec![finding]),
            }
        }
        for group in groups {
            self.text.push('\n');
            self.line("", &title(group[0]));
            self.place(group[0]);
            for finding in group.iter().skip(1).take(MOST_ALIKE) {
                self.line("  ", &format!("also: {}", finding.message));
            }
            if let rest @ 1.. = (group.len() - 1).saturating_sub(MOST_ALIKE) {
                self.line("  ", &format!("also: {rest} more; --json lists them"));
            }
        }
    }

    /// A paragraph of these lines, unless there are none.
    pub(in crate::report::answers) fn list(&mut self, heading: &str, lines: &[String]) {
        if !lines.is_empty() {
            self.text.push('\n');
            self.line("", heading);
            for line in lines.iter() {
                self.line("  ", line);
            }
        }
    }

    /// Ends with what is open.
    pub(in crate::report::answers) fn finish(mut self, diagnostics: &Diagnostics) -> String {
        if diagnostics.is_open() {
            self.text.push('\n');
            for line in &diagnostics.open_lines() {
                self.line("", line);
            }
            for help in &diagnostics.help {
                self.line("", &format!("help: {help}"));
            }
        }
        self.text
    }

    fn place(&mut self, finding: &Finding) {
        let level = self.reading.level();
        let Some(at) = finding.at.filter(|&at| level.plan.size.contains(at)) else { return };
        let cell = match level.locate(at) {
            Some((_, within)) if level.is_world => within,
            _ => at,
        };
        let mut lines = vec![format!("  --> {}, cell {cell}", self.reading.file_at(Some(at)))];
        // A drawn maze's walls lie between its cells, so a row of them would show nothing.
        if self.reading.format() != Format::Maze {
            let words = match finding.code {
                Code::JumpTooFar | Code::JumpTooHigh | Code::CloseJump => ["from here", "to here"],
                _ if level.side.is_some() => ["here", "from here"],
                _ => ["here"; 2],
            };
            lines.extend(excerpt::of_cells(level, at, finding.related, words));
        }
        for line in lines {
            self.text.extend([&printable(&line), "\n"]);
        }
    }

    fn line(&mut self, indent: &str, line: &str) {
        self.text += &wrapped(&format!("{indent}{line}"), self.columns);
    }
}

pub(super) fn title(finding: &Finding) -> String {
    format!("{}[{}]: {}", finding.severity, finding.code, finding.message)
}
