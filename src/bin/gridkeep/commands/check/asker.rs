//! Asks the question, turns the answers into exit codes, and keeps count of them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gridkeep::check::Verdict;
use gridkeep::report::{Failure, Project, Reading, Reports, Source, Tally, wrapped};

use crate::console;
use crate::printout::{Outputs, Printout};
use crate::status::Status;

use super::Args;

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Check,
    Route,
}

pub(super) struct Asker<'a> {
    pub(super) args: &'a Args,
    pub(super) outputs: Outputs,
    pub(super) project: Project,
    pub(super) question: Question,
    tally: Mutex<Tally>,
}

impl<'a> Asker<'a> {
    pub(super) fn new(args: &'a Args, project: Project, question: Question) -> Self {
        Self { args, outputs: args.outputs(), project, question, tally: Mutex::default() }
    }

    pub(super) fn read<'s>(&self, source: Source<'s>) -> Reports<'s, Reading> {
        match self.question {
            Question::Check => self.project.read(source),
            Question::Route => self.project.read_for_route(source),
        }
    }

    pub(super) fn answer(&self, reading: Result<Reading, Failure>, printout: &mut Printout<'_>) {
        let answered = match self.question {
            Question::Check => self.check(reading, printout),
            Question::Route => self.route(reading, printout),
        };
        match answered {
            Ok((_, true)) if self.args.deny_warnings => {
                printout.status = printout.status.max(Status::Finding)
            }
            Ok((status, _)) => printout.status = printout.status.max(status),
            Err(failure) => printout.fail(&failure),
        }
    }

    /// Also says whether there are warnings about a game that is stated, as `route` does.
    fn check(
        &self,
        reading: Result<Reading, Failure>,
        printout: &mut Printout<'_>,
    ) -> Result<(Status, bool), Failure> {
        let report = reading.and_then(|reading| self.project.check_level(reading));
        self.tally().add(report.as_ref().ok().map(|report| report.verdict()));
        let report = report?;
        printout.add(&report);
        let status = match report.verdict() {
            Verdict::Safe => Status::Done,
            Verdict::Undecided => Status::Undecided,
            Verdict::Softlock | Verdict::Unwinnable => Status::Finding,
        };
        Ok((status, report.has_warnings() && report.assumptions().is_empty()))
    }

    fn route(
        &self,
        reading: Result<Reading, Failure>,
        printout: &mut Printout<'_>,
    ) -> Result<(Status, bool), Failure> {
        let report = reading.and_then(|reading| self.project.route_level(reading));
        self.tally().add_route(report.as_ref().ok().map(|report| report.route()));
        let report = report?;
        printout.add(&report);
        let status = match report.route().lower_bound {
            None if !report.is_contest() => Status::Finding,
            Some(_) if !report.route().optimal => Status::Undecided,
            _ => Status::Done,
        };
        Ok((status, report.has_warnings() && report.assumptions().is_empty()))
    }

    pub(super) fn pass_over(&self, files: usize) {
        self.tally().pass_over(files);
    }

    pub(super) fn summarise(&self, status: Status, has_folder: bool) -> Result<Status, Failure> {
        let tally = self.tally();
        match tally.maps() {
            0 if status == Status::Done && !self.args.skip_non_levels => {
                return Err(Failure::new("none of the files is a level"));
            }
            0 | 1 if !has_folder => {}
            _ if self.outputs.json || self.outputs.github => console::mention(&tally.to_string()),
            _ => {
                _ = console::print(
                    format!("\n{}", wrapped(&tally.to_string(), usize::MAX)).as_bytes(),
                )?
            }
        }
        Ok(status)
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
