//! The steps that `check` and `route` share: find the levels, answer each, and sum up.

mod args;
mod stream;
mod tally;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use gridkeep::report::{Failure, Project, Reading, Reports, Source, wrapped};

use crate::inputs::{self, STANDARD_INPUT};
use crate::printout::{Outputs, Printout};
use crate::status::Status;
use crate::{console, levels, memory, publish};

pub use args::SolveArgs;
use tally::Tally;

/// What `check` and `route` do differently.
pub struct Question {
    /// The first word of the summary.
    pub verb: &'static str,
    /// The names of the outcomes, in the order of the summary.
    pub outcomes: [&'static str; 4],
    /// Whether files are answered to their end even if nobody reads on, so that the exit code speaks for them.
    pub must_finish: bool,
    pub read: for<'a> fn(&Project, Source<'a>) -> Reports<'a, Reading>,
    pub may_be_slow: fn(&Project, &Reading) -> bool,
    /// Adds the report on one level to the printout.
    pub answer: fn(&Project, Reading, &mut Printout<'_>) -> Result<Outcome, Failure>,
}

/// What came of one level.
pub struct Outcome {
    pub name: &'static str,
    pub status: Status,
    /// Warnings count only where the game is stated.
    pub has_warnings: bool,
    /// Whether its answer is a line of a list, among which a summary would be out of place.
    pub is_one_line: bool,
}

struct Run<'a> {
    args: &'a SolveArgs,
    project: &'a Project,
    question: &'a Question,
    outputs: Outputs,
    tally: Tally,
    has_list: AtomicBool,
}

/// The files to read, with each folder replaced by its own.
#[derive(Default)]
struct Files {
    paths: Vec<PathBuf>,
    /// Those that are passed over if they are no levels.
    skippable: HashSet<PathBuf>,
    has_folder: bool,
}

/// Answers the question about every level that the arguments name.
pub fn run(args: &SolveArgs, project: &Project, question: &Question) -> Result<Status, Failure> {
    let tally = Tally::new(question.verb, question.outcomes);
    let run =
        Run { args, project, question, outputs: args.outputs(), tally, has_list: false.into() };
    if args.world {
        let status = run.answer_world();
        levels::warn_of_idle_entries(project);
        return status;
    }
    let files = run.find_files()?;
    let status = match &files.paths[..] {
        [only] if files.skippable.is_empty() && run.outputs.draw.is_none() => {
            run.answer_stream(only)?
        }
        _ => run.answer_files(&files)?,
    };
    levels::warn_of_idle_entries(project);
    run.sum_up(status, files.has_folder)?;
    Ok(status)
}

impl Run<'_> {
    fn answer_world(&self) -> Result<Status, Failure> {
        let files = &self.args.inputs.files;
        publish::world(files, &self.outputs, |printout| {
            printout.outlives_reader = true;
            self.answer(self.project.world(files), printout);
            Ok(())
        })
    }

    fn find_files(&self) -> Result<Files, Failure> {
        let mut files = Files::default();
        for path in &self.args.inputs.files {
            if path.is_dir() {
                let listing = self.project.find_levels(path)?;
                self.tally.pass_over(listing.art);
                files.skippable.extend(listing.files.iter().cloned());
                files.paths.extend(listing.files);
                files.has_folder = true;
            } else {
                if self.args.skip_non_levels && path != STANDARD_INPUT {
                    files.skippable.insert(path.clone());
                }
                files.paths.push(path.clone());
            }
        }
        Ok(files)
    }

    /// The threads share the maps of one input.
    fn answer_stream(&self, path: &Path) -> Result<Status, Failure> {
        let name = &inputs::name(path);
        let has_end = if path == STANDARD_INPUT { Path::new("/dev/stdin") } else { path }.is_file();
        let printout_on = |batch: stream::Batch| {
            memory::blame(name);
            let mut printout = Printout::new(name, &self.outputs);
            printout.outlives_reader = has_end && self.question.must_finish;
            for reading in batch {
                self.answer(reading, &mut printout);
            }
            printout
        };
        publish::in_order(&[], self.args.inputs.threads(), |submit| {
            stream::read_in_batches(
                path,
                |source| (self.question.read)(self.project, source),
                |reading| (self.question.may_be_slow)(self.project, reading),
                |batch| submit(Box::new(move || printout_on(batch))),
            );
        })
    }

    /// The threads share the files.
    fn answer_files(&self, files: &Files) -> Result<Status, Failure> {
        let has_headings = files.paths.len() > 1 || files.has_folder;
        let threads = self.args.inputs.threads();
        publish::each_file(&files.paths, has_headings, threads, &self.outputs, |path, printout| {
            printout.outlives_reader |= self.question.must_finish;
            let source = inputs::source(path).skip_non_levels(files.skippable.contains(path));
            let mut readings = (self.question.read)(self.project, source).peekable();
            if readings.peek().is_none() {
                self.tally.pass_over(1);
            }
            for reading in readings {
                self.answer(reading, printout);
            }
            Ok(())
        })
    }

    fn answer(&self, reading: Result<Reading, Failure>, printout: &mut Printout<'_>) {
        match reading.and_then(|reading| (self.question.answer)(self.project, reading, printout)) {
            Ok(Outcome { name, status, has_warnings, is_one_line }) => {
                self.has_list.fetch_or(is_one_line, Ordering::Relaxed);
                self.tally.add(name);
                let is_denied = has_warnings && self.args.deny_warnings;
                let status = if is_denied { Status::Finding } else { status };
                printout.status = printout.status.max(status);
            }
            Err(failure) => {
                self.tally.add(tally::UNREADABLE);
                printout.fail(&failure);
            }
        }
    }

    fn sum_up(&self, status: Status, has_folder: bool) -> Result<(), Failure> {
        let maps = self.tally.maps();
        if maps == 0 && status == Status::Done && !self.args.skip_non_levels {
            return Err(Failure::new("none of the files is a level"));
        }
        if maps < 2 && !has_folder {
            return Ok(());
        }
        let summary = self.tally.to_string();
        if self.outputs.json || self.outputs.github || self.has_list.load(Ordering::Relaxed) {
            console::mention(&summary);
        } else {
            console::print(format!("\n{}", wrapped(&summary, usize::MAX)).as_bytes())?;
        }
        Ok(())
    }
}
