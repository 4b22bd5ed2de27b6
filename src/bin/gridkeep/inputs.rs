//! Runs a command over its files, or over standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use gridkeep::internals::printable;
use gridkeep::read::{DEFAULT_MAX_CELLS, Reader};

use crate::console;
use crate::failure::Failure;
use crate::json::{self, ErrorObject};
use crate::report::{Outputs, Report};
use crate::status::Status;

pub const STANDARD_INPUT: &str = "-";

#[derive(clap::Args)]
pub struct Inputs {
    /// The files to read; standard input if there are none, or for `-`
    #[arg(value_name = "FILE", default_value = STANDARD_INPUT, hide_default_value = true)]
    files: Vec<PathBuf>,

    /// Refuse a map with more cells than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CELLS, display_order = 800)]
    max_cells: usize,
}

impl Inputs {
    pub fn reader(&self) -> Reader {
        Reader::new().max_cells(self.max_cells)
    }

    /// Has `answer` fill in a report on each file, and puts out that report or the failure.
    pub fn answer_each(
        &self,
        outputs: &Outputs,
        mut answer: impl FnMut(Box<dyn Read>, &mut Report<'_>) -> Result<(), Failure>,
    ) -> Result<Status, Failure> {
        let (mut worst, mut pictures) = (Status::Done, 0);
        for path in &self.files {
            let name = name(path);
            let mut report = Report::new(&name, outputs);
            match open(path).and_then(|input| answer(input, &mut report)) {
                Ok(()) if self.files.len() > 1 && !outputs.json => {
                    report.text.splice(..0, format!("{}:\n", printable(&name)).into_bytes());
                }
                Ok(()) => {}
                Err(failure) => {
                    failure.report(Some(&name));
                    report = Report::new(&name, outputs);
                    report.status = Status::Failed;
                    if outputs.json {
                        json::push_line(
                            &mut report.text,
                            &ErrorObject { file: &name, error: failure.to_string() },
                        );
                    }
                }
            }
            let is_read = console::print(&report.text)?;
            worst = worst.max(report.status).max(report.write_pictures(&self.files, &mut pictures));
            if !is_read {
                break;
            }
        }
        Ok(worst)
    }
}

/// What reports call a file.
pub fn name(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) { "<stdin>".into() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    let is_standard_input = path == Path::new(STANDARD_INPUT);
    if is_standard_input && io::stdin().is_terminal() {
        console::mention("Reading from the terminal. Paste the input, then press Ctrl-D.");
    } else {
        console::progress(|| format!("working on {}", name(path)));
    }
    if is_standard_input {
        return Ok(Box::new(io::stdin().lock()));
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) => Err(Failure::new(format!("cannot be opened: {error}"))),
    }
}
