//! Builds a user's program and runs it within limits. This is no sandbox: it guards against
//! accidents, such as a loop that never ends, and not against malice.

mod languages;
mod process;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::Cancel;
use crate::report::Failure;

use languages::Language;
use process::unwritable;
pub(super) use process::{End, Limits, MEGABYTE, Run};

/// What to judge.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Solution<'a> {
    /// A file of C, C++, Java, Python or Rust.
    Source(&'a Path),
    /// A program and its arguments. No shell comes between.
    Command(&'a [OsString]),
}

/// The statement's limits, and what the user has set instead.
pub(super) struct Allowance {
    pub(super) statement: Limits,
    pub(super) time: Option<Duration>,
    pub(super) memory: Option<u64>,
}

impl Allowance {
    fn limits(&self, language: Option<Language>) -> Limits {
        let usual = language.map_or(self.statement, |language| language.allow(self.statement));
        Limits {
            time: self.time.unwrap_or(usual.time),
            memory: self.memory.unwrap_or(usual.memory),
        }
    }
}

pub(super) struct Program {
    words: Vec<OsString>,
    pub(super) limits: Limits,
    /// Where a program that was built here runs. A command runs where the user is.
    home: Option<PathBuf>,
    /// The name of the `.in` and `.out` files that the program may use instead of its streams.
    pub(super) file_stem: Option<&'static str>,
    scratch: TempDir,
    cancel: Cancel,
}

impl Program {
    pub(super) fn prepare(
        solution: &Solution<'_>,
        allowance: &Allowance,
        cancel: Cancel,
    ) -> Result<Self, Failure> {
        let scratch = tempfile::Builder::new().prefix("gridkeep-").tempdir().map_err(unwritable)?;
        let folder = std::path::absolute(scratch.path()).map_err(unwritable)?;
        let (words, limits, home) = match *solution {
            Solution::Source(source) => {
                let language = Language::of_source(source)?;
                let limits = allowance.limits(Some(language));
                (language.build(source, &folder, limits, &cancel)?, limits, Some(folder))
            }
            Solution::Command([]) => return Err(Failure::new("the command is empty")),
            Solution::Command(words) => {
                (words.to_vec(), allowance.limits(Language::of_command(words)), None)
            }
        };
        Ok(Self { words, limits, home, file_stem: None, scratch, cancel })
    }

    pub(super) fn run(&self, input: &str) -> Result<Run, Failure> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        if let Some(home) = &self.home {
            command.current_dir(home);
        }
        let files = self.home.as_ref().zip(self.file_stem).map(|(home, stem)| home.join(stem));
        if let Some(files) = &files {
            fs::write(files.with_extension("in"), input).map_err(unwritable)?;
            fs::write(files.with_extension("out"), "").map_err(unwritable)?;
        }
        let answer_file = files.map(|files| files.with_extension("out"));
        process::run(
            command,
            input,
            self.limits,
            self.scratch.path(),
            answer_file.as_deref(),
            &self.cancel,
        )
    }
}
