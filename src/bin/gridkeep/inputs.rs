//! Runs a command over its files, or over standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use gridkeep::read::{DEFAULT_MAX_CELLS, Reader};

use crate::failure::Failure;
use crate::pipeline::{self, Submit};
use crate::report::{Outputs, Report};
use crate::status::Status;
use crate::{console, memory, values};

pub const STANDARD_INPUT: &str = "-";

#[derive(clap::Args)]
pub struct Inputs {
    /// The files to read; standard input if there are none, or for `-`
    #[arg(value_name = "FILE", default_value = STANDARD_INPUT, hide_default_value = true)]
    pub files: Vec<PathBuf>,

    /// Refuse a map with more cells than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CELLS, display_order = 800)]
    max_cells: usize,

    #[arg(from_global)]
    threads: Option<usize>,
}

/// One of the files, opened.
pub struct Input<'a> {
    /// `None` for standard input.
    pub path: Option<&'a Path>,
    pub bytes: Box<dyn Read + 'a>,
}

impl Inputs {
    pub fn reader(&self) -> Reader {
        Reader::new().max_cells(self.max_cells)
    }

    pub fn threads(&self) -> usize {
        values::threads(self.threads)
    }

    pub fn answer_each(
        &self,
        outputs: &Outputs,
        answer: impl Fn(Input<'_>, &mut Report<'_>) -> Result<(), Failure> + Sync,
    ) -> Result<Status, Failure> {
        answer_files(&self.files, self.files.len() > 1, self.threads(), outputs, answer)
    }
}

/// Has `answer` fill in a report on each file. If it fails, the failure is all that goes out.
pub fn answer_files(
    files: &[PathBuf],
    has_headings: bool,
    threads: usize,
    outputs: &Outputs,
    answer: impl Fn(Input<'_>, &mut Report<'_>) -> Result<(), Failure> + Sync,
) -> Result<Status, Failure> {
    let names: Vec<String> = files.iter().map(|path| name(path)).collect();
    let report_on = |index: usize| {
        console::progress(|| {
            format!("{}working on {}", console::bar(index, files.len()), names[index])
        });
        let mut report = Report::new(&names[index], outputs);
        if let Err(failure) = open(&files[index]).and_then(|input| answer(input, &mut report)) {
            report = Report::new(&names[index], outputs);
            report.fail(&failure);
        }
        if has_headings {
            report.add_heading();
        }
        report
    };
    publish(files, threads.min(files.len()), |submit| {
        let _ = (0..files.len()).all(|index| submit(Box::new(move || report_on(index))));
    })
}

/// Puts out the reports that the jobs from `feed` make about `files`, in order.
pub fn publish<'a>(
    files: &[PathBuf],
    threads: usize,
    feed: impl FnOnce(Submit<'_, 'a, Report<'a>>),
) -> Result<Status, Failure> {
    let (mut worst, mut pictures, mut failure) = (Status::Done, 0, None);
    pipeline::run(threads, feed, |report| {
        let goes_on = report.outlives_reader;
        console::to_stderr(&report.remarks);
        let is_read = console::print(&report.text).map_err(|error| failure = Some(error));
        worst = worst.max(report.status).max(report.write_pictures(
            files,
            files.len() > 1,
            &mut pictures,
        ));
        is_read.is_ok_and(|is_read| is_read || goes_on)
    });
    failure.map_or(Ok(worst), |error| Err(error.into()))
}

/// What reports call a file.
pub fn name(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) { "<stdin>".into() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> Result<Input<'_>, Failure> {
    memory::blame(&name(path));
    if path != Path::new(STANDARD_INPUT) {
        if path.is_dir() {
            return Err(Failure::new("this is a folder, and only check takes folders"));
        }
        let file =
            File::open(path).map_err(|error| Failure::new(format!("cannot be opened: {error}")))?;
        return Ok(Input { path: Some(path), bytes: Box::new(file) });
    }
    if io::stdin().is_terminal() {
        console::end_progress();
        console::mention("Reading from the terminal. Paste the input, then press Ctrl-D.");
    }
    Ok(Input { path: None, bytes: Box::new(io::stdin().lock()) })
}
