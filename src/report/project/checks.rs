//! From a level to its verdict, or to what must be stated first.

use std::path::Path;
use std::time::Duration;

use web_time::Instant;

use crate::check::{self, Finding, Goal, Severity, Verdict};
use crate::level::Level;
use crate::read::legend::Statement;
use crate::report::answers::Diagnostics;
use crate::report::open::{Known, Open, Outcome, TIME_FOR_GUESSES};
use crate::report::{CheckReport, Failure, Reading};
use crate::route::Trip;

use super::Project;

impl Project {
    /// The second half of [`check`](Self::check).
    ///
    /// # Errors
    /// If the level is seen from the side, and has no jump.
    pub fn check_level(&self, mut reading: Reading) -> Result<CheckReport, Failure> {
        reading.expect_jump()?;
        let (mut open, started) = (Open::new(&mut reading, self.stated()), Instant::now());
        open.ask_about_kinds(&reading);
        let goal = open.goal;
        let mut evidence = match open.known {
            Known::Game => {
                let budget = self.budget(&reading.origin.file, self.time_limit);
                reading.level().check(goal, budget.with_memory(self.memory_limit))
            }
            _ => {
                check::Report::new(Verdict::Undecided, goal, self.findings_without_a_game(&reading))
            }
        };
        let time_left = self.time_limit.saturating_sub(started.elapsed());
        self.try_opposites(&reading, &mut open, evidence.verdict, time_left);
        let mut likely = None;
        if !open.assumptions.is_empty() && evidence.verdict != Verdict::Undecided {
            likely = Some(std::mem::replace(&mut evidence.verdict, Verdict::Undecided));
        }
        let diagnostics = self.diagnostics(&mut reading, &mut evidence.findings, open);
        Ok(CheckReport { reading, evidence, likely, diagnostics })
    }

    /// Whether [`check_level`](Self::check_level) may need a long search, so that the level should have a
    /// thread to itself.
    pub fn may_check_slowly(&self, reading: &Reading) -> bool {
        if !self.spends_keys && !reading.level().has_irreversible_steps() {
            return false;
        }
        let census = reading.level().census();
        census.doors + 3 * census.crates > 10
    }

    /// Adds spent keys and empty cells to what is open, if they matter to the verdict or to a route that is
    /// quickly found.
    pub(in crate::report) fn try_settings(
        &self,
        reading: &Reading,
        open: &mut Open,
        time: Option<Duration>,
    ) {
        let (unstated, time) = (&reading.loaded.unstated, time.unwrap_or(self.time_limit));
        if open.known == Known::Game && (unstated.may_spend || unstated.may_be_solid) {
            let likely = self.verdict(reading, reading.level(), open.goal, time);
            let (before, goal) = (open.assumptions.len(), open.goal);
            self.try_opposites(reading, open, likely, time);
            if open.assumptions.len() == before {
                let judge = |level: &Level, time| self.steps(reading, level, Trip::new(goal), time);
                let time = time.min(TIME_FOR_GUESSES / 4);
                let likely = judge(reading.level(), time);
                open.try_opposites(reading, self.stated(), (likely, time), &judge);
            }
        }
    }

    fn try_opposites(&self, reading: &Reading, open: &mut Open, likely: Verdict, time: Duration) {
        let goal = open.goal;
        let judge =
            |level: &Level, time| Outcome::Verdict(self.verdict(reading, level, goal, time));
        open.try_opposites(reading, self.stated(), (Outcome::Verdict(likely), time), &judge);
    }

    pub(super) fn verdict(
        &self,
        of: &Reading,
        level: &Level,
        goal: Goal,
        time: Duration,
    ) -> Verdict {
        level.verdict(goal, self.budget(&of.origin.file, time).with_memory(self.memory_limit))
    }

    /// No search is made, and with no verdict to decide they are all warnings.
    pub(super) fn findings_without_a_game(&self, reading: &Reading) -> Vec<Finding> {
        let budget = self.budget(&reading.origin.file, self.time_limit);
        let mut findings = check::faults(reading.level(), budget.with_memory(self.memory_limit));
        for finding in &mut findings {
            finding.severity = Severity::Warning;
        }
        findings
    }

    pub(super) fn diagnostics(
        &self,
        reading: &mut Reading,
        findings: &mut Vec<Finding>,
        open: Open,
    ) -> Diagnostics {
        let help = self.help(reading, &open);
        Diagnostics::new(reading, findings, open, help)
    }

    /// The command that settles what is open, and the flags if those can do it all.
    fn help(&self, reading: &Reading, open: &Open) -> Vec<String> {
        let statements: Vec<_> = open.assumptions.iter().filter_map(|it| it.statement(0)).collect();
        let mut help = Vec::new();
        if statements.is_empty() {
            return help;
        }
        let these = if open.assumptions.len() == 1 { "this" } else { "these" };
        let word = |path: &Path| {
            let path =
                if path.as_os_str().is_empty() { ".".into() } else { path.to_string_lossy() };
            shlex::try_quote(&path).map(String::from).unwrap_or_default()
        };
        match &reading.path {
            Some(path) => {
                let folder =
                    if reading.level().is_world { path } else { path.parent().unwrap_or(path) };
                let legend = self.legend.as_ref().and_then(|it| it.path.as_deref());
                let legend = legend.map(|it| format!(" --legend {}", word(it))).unwrap_or_default();
                help.push(format!("`gridkeep init {}{legend}` writes {these} down", word(folder)));
            }
            None => help.push(format!("a legend settles {these}; --json has the `rule` for each")),
        }
        let flag = |statement: &Statement| match statement {
            Statement::Setting { name: name @ ("view" | "goal"), value } => {
                Some(format!("--{name} {}", value.trim_matches('"')))
            }
            Statement::Table { entries, .. }
                if entries.iter().any(|it| it == "at = \"outside\"") =>
            {
                Some("--start outside".into())
            }
            _ => None,
        };
        if let Some(flags) = statements.iter().map(flag).collect::<Option<Vec<_>>>()
            && open.known == Known::Game
        {
            help.push(format!("if that is right, {} says so for one run", flags.join(" ")));
        }
        help
    }
}
