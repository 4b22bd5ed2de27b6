//! A command's files, or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use gridkeep::read::DEFAULT_MAX_CELLS;
use gridkeep::report::{Failure, Project, Source};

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
