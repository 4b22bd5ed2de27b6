//! Runs a command over its files, or over standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use gridkeep::internals::printable;
use gridkeep::read::{DEFAULT_MAX_CELLS, Reader};

use crate::failure::{Failure, to_stderr};
use crate::status::Status;

#[derive(clap::Args)]
pub struct Inputs {
    /// The files to read; standard input if there are none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Refuse a map with more cells than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CELLS, display_order = 800)]
    max_cells: usize,
}

/// What a command has to say about one file. It is printed only if the whole file could be read.
#[derive(Default)]
pub struct Report {
    pub text: String,
    pub status: Status,
}

impl Inputs {
    pub fn reader(&self) -> Reader {
        Reader::new().max_cells(self.max_cells)
    }

    /// Prints the report on each file, or its failure. `answer` gets the file's name and content.
    pub fn answer_each(
        &self,
        mut answer: impl FnMut(&str, Box<dyn Read>) -> Result<Report, Failure>,
    ) -> Status {
        let standard_input = [PathBuf::from("-")];
        let files = if self.files.is_empty() { &standard_input[..] } else { &self.files };
        let mut worst = Status::Done;
        for path in files {
            let name =
                if path == Path::new("-") { "<stdin>".into() } else { path.to_string_lossy() };
            let report = match open(path).and_then(|input| answer(&name, input)) {
                Ok(report) => report,
                Err(failure) => {
                    failure.report(Some(&name));
                    worst = Status::Failed;
                    continue;
                }
            };
            worst = worst.max(report.status);
            let heading =
                if files.len() > 1 { format!("{}:\n", printable(&name)) } else { String::new() };
            match print(&(heading + &report.text)) {
                Ok(()) => {}
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                Err(error) => {
                    Failure::new(format!("cannot write the answer: {error}")).report(None);
                    return Status::Failed;
                }
            }
        }
        worst
    }
}

fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            to_stderr("Reading from the terminal. Paste the input, then press Ctrl-D.\n");
        }
        return Ok(Box::new(io::stdin().lock()));
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) => Err(Failure::new(format!("cannot be opened: {error}"))),
    }
}

fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
