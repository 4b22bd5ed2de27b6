//! Turns verdicts into exit codes, and keeps count of them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gridkeep::check::Verdict;
use gridkeep::report::{Failure, Project, Reading, Tally};

use crate::console;
use crate::printout::Printout;
use crate::status::Status;

use super::Args;

pub(super) struct Checker<'a> {
    pub(super) args: &'a Args,
    pub(super) project: Project,
    tally: Mutex<Tally>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(args: &'a Args, project: Project) -> Self {
        Self { args, project, tally: Mutex::default() }
    }

    pub(super) fn answer(&self, reading: Result<Reading, Failure>, printout: &mut Printout<'_>) {
        let report = reading.and_then(|reading| self.project.check_level(reading));
        self.tally().add(report.as_ref().ok().map(|report| report.verdict()));
        let Ok(report) = report.map_err(|failure| printout.fail(&failure)) else { return };
        printout.add(&report);
        printout.status = printout.status.max(match report.verdict() {
            _ if self.args.deny_warnings && report.has_warnings() => Status::Finding,
            Verdict::Safe => Status::Done,
            Verdict::Undecided => Status::Undecided,
            Verdict::Softlock | Verdict::Unwinnable => Status::Finding,
        });
    }

    pub(super) fn pass_over(&self, files: usize) {
        self.tally().pass_over(files);
    }

    pub(super) fn summarise(&self, status: Status, has_folder: bool) -> Result<Status, Failure> {
        let tally = self.tally();
        match tally.maps() {
            0 if status == Status::Done => {
                return Err(Failure::new("none of the files is a level"));
            }
            0 | 1 if !has_folder => {}
            _ if self.args.outputs.json => console::mention(&tally.to_string()),
            _ => _ = console::print(format!("\n{tally}\n").as_bytes())?,
        }
        Ok(status)
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
