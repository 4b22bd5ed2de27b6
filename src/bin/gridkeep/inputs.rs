//! Runs a command over its files, or over standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use gridkeep::read::DEFAULT_MAX_CELLS;

use gridkeep::report::{Failure, Project, Source};

use crate::files::Protected;
use crate::pipeline::{self, Submit};
use crate::printout::{Outputs, Printout};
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

impl Inputs {
    pub fn project(&self) -> Project {
        Project::new().max_cells(self.max_cells)
    }

    pub fn threads(&self) -> usize {
        values::threads(self.threads)
    }

    /// One printout on all the files, which goes by the name of the first.
    pub fn answer_together(
        &self,
        outputs: &Outputs,
        answer: impl Fn(&mut Printout<'_>) -> Result<(), Failure> + Sync,
    ) -> Result<Status, Failure> {
        if self.files.iter().any(|path| path == Path::new(STANDARD_INPUT)) {
            return Err(Failure::new("--world reads files and folders, and not standard input"));
        }
        answer_files(&self.files[..1], false, 1, outputs, |path, printout| {
            memory::blame(&name(path));
            answer(printout)
        })
    }

    pub fn answer_each(
        &self,
        outputs: &Outputs,
        answer: impl Fn(&Path, &mut Printout<'_>) -> Result<(), Failure> + Sync,
    ) -> Result<Status, Failure> {
        answer_files(&self.files, self.files.len() > 1, self.threads(), outputs, answer)
    }
}

/// Has `answer` fill in a printout on each file. If it fails, the failure is all that goes out.
pub fn answer_files(
    files: &[PathBuf],
    has_headings: bool,
    threads: usize,
    outputs: &Outputs,
    answer: impl Fn(&Path, &mut Printout<'_>) -> Result<(), Failure> + Sync,
) -> Result<Status, Failure> {
    let names: Vec<String> = files.iter().map(|path| name(path)).collect();
    let printout_on = |index: usize| {
        console::progress(|| {
            format!("{}working on {}", console::bar(index, files.len()), names[index])
        });
        let mut printout = Printout::new(&names[index], outputs);
        if let Err(failure) = answer(&files[index], &mut printout) {
            printout = Printout::new(&names[index], outputs);
            printout.fail(&failure);
        }
        if has_headings {
            printout.add_heading(index == 0);
        }
        printout
    };
    publish(files, threads.min(files.len()), |submit| {
        let _ = (0..files.len()).all(|index| submit(Box::new(move || printout_on(index))));
    })
}

/// Puts out the printouts that the jobs from `feed` make about `files`, in order.
pub fn publish<'a>(
    files: &[PathBuf],
    threads: usize,
    feed: impl FnOnce(Submit<'_, 'a, Printout<'a>>),
) -> Result<Status, Failure> {
    let (mut worst, mut pictures, mut failure) = (Status::Done, 0, None);
    let inputs = Protected::new(files);
    pipeline::run(threads, feed, |printout| {
        let goes_on = printout.outlives_reader;
        console::to_stderr(&printout.remarks);
        let is_read =
            console::print(printout.text.as_bytes()).map_err(|error| failure = Some(error));
        worst = worst.max(printout.status).max(printout.write_pictures(
            &inputs,
            files.len() > 1,
            &mut pictures,
        ));
        is_read.is_ok_and(|is_read| is_read || goes_on)
    });
    failure.map_or(Ok(worst), Err)
}

/// What reports call a file.
pub fn name(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) { "<stdin>".into() } else { path.display().to_string() }
}

pub fn source(path: &Path) -> Source<'static> {
    if path == Path::new(STANDARD_INPUT) {
        return Source::stream(standard_input()).named(name(path));
    }
    memory::blame(&name(path));
    path.into()
}

/// For a command that must see the bytes go by.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    let failure = |message: &str| Failure::new(message).about(&name(path));
    if path == Path::new(STANDARD_INPUT) {
        return Ok(Box::new(standard_input()));
    } else if path.is_dir() {
        return Err(failure("this is a folder, and only check, route and init take folders"));
    }
    memory::blame(&name(path));
    Ok(Box::new(File::open(path).map_err(|error| failure(&format!("cannot be opened: {error}")))?))
}

fn standard_input() -> impl Read {
    memory::blame(&name(Path::new(STANDARD_INPUT)));
    if io::stdin().is_terminal() {
        console::end_progress();
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        console::mention(&format!("Reading from the terminal. Paste the input, then press {end}."));
    }
    io::stdin().lock()
}
