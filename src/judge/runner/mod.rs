//! Builds a user's program and runs it within limits. This is no sandbox: it guards against
//! accidents, such as a loop that never ends, and not against malice.

mod build;
mod java;
mod languages;
mod limits;
mod linking;
#[cfg(target_os = "macos")]
mod macos;
mod process;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod variants;

use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::time::Duration;

use tempfile::TempDir;

use crate::Cancel;
use crate::report::Failure;

use languages::Language;
pub(super) use limits::{Limits, MEGABYTE};
use process::unwritable;
pub(super) use process::{End, Run};
pub(super) use variants::Repair;

/// The bytes that a program may print where the answer is not known.
pub(super) const MOST_OUTPUT: usize = 64 << 20;

/// Runs share it, but for one that is to have the machine to itself.
static MACHINE: RwLock<()> = RwLock::new(());

/// What to judge.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Solution<'a> {
    /// A file of C, C++, Go, Java, JavaScript, Kotlin, Python or Rust.
    Source(&'a Path),
    /// A program and its arguments. No shell comes between.
    Command(&'a [OsString]),
}

impl Solution<'_> {
    /// Whether a file of this name is in a language that the judge builds.
    pub fn is_source(path: &Path) -> bool {
        Language::of_source(path).is_ok()
    }
}

/// The files that a program may use instead of its streams, within its own folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Files {
    pub(super) input: Option<PathBuf>,
    pub(super) output: Option<PathBuf>,
}

impl Files {
    /// With these names instead, where there are any.
    pub(super) fn replaced(&self, input: Option<&Path>, output: Option<&Path>) -> Self {
        let either =
            |new: Option<&Path>, old: &Option<PathBuf>| new.map(PathBuf::from).or(old.clone());
        Self { input: either(input, &self.input), output: either(output, &self.output) }
    }

    pub(super) fn is_allowed(name: &Path) -> bool {
        name.file_name().is_some()
            && name.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
    }
}

pub(super) struct RunOptions<'a> {
    pub(super) files: &'a Files,
    pub(super) time: Duration,
    /// It may print at least this many bytes.
    pub(super) output: usize,
    /// No other runs meanwhile, since neighbours slow a processor down.
    pub(super) is_alone: bool,
}

/// The statement's limits, and what the user has set instead.
pub(super) struct LimitSettings {
    pub(super) statement: Limits,
    pub(super) time: Option<Duration>,
    pub(super) memory: Option<u64>,
}

impl LimitSettings {
    fn limits(&self, language: Option<Language>) -> Limits {
        let usual = language.map_or(self.statement, |language| language.allow(self.statement));
        Limits {
            time: self.time.unwrap_or(usual.time),
            memory: self.memory.unwrap_or(usual.memory),
            ..usual
        }
    }
}

pub(super) struct Program {
    words: Vec<OsString>,
    pub(super) limits: Limits,
    language: Option<Language>,
    /// A program that was built here runs in its `scratch`. A command runs where the user is.
    pub(super) source: Option<SourceFile>,
    /// What the compiler wrote to standard error.
    pub(super) warnings: String,
    variables: &'static [(&'static str, &'static str)],
    sanitized: OnceLock<Option<Box<Program>>>,
    scratch: Arc<TempDir>,
    cancel: Cancel,
}

#[derive(Clone)]
pub(super) struct SourceFile {
    pub(super) path: PathBuf,
    pub(super) text: String,
}

impl Program {
    pub(super) fn prepare(
        solution: &Solution<'_>,
        settings: &LimitSettings,
        cancel: Cancel,
    ) -> Result<Self, Failure> {
        match *solution {
            Solution::Source(path) => {
                let language = Language::of_source(path)?;
                Self::built(path, language, settings.limits(Some(language)), false, cancel)
            }
            Solution::Command([]) => Err(Failure::new("the command is empty")),
            Solution::Command(words) => {
                let language = Language::of_command(words);
                Self::new(words.to_vec(), language, settings.limits(language), cancel)
            }
        }
    }

    fn new(
        words: Vec<OsString>,
        language: Option<Language>,
        limits: Limits,
        cancel: Cancel,
    ) -> Result<Self, Failure> {
        let folder = std::path::absolute(std::env::temp_dir()).map_err(unwritable)?;
        let scratch = TempDir::with_prefix_in("gridkeep-", folder).map_err(unwritable)?;
        Ok(Self {
            words,
            limits,
            language,
            source: None,
            warnings: String::new(),
            variables: &[],
            sanitized: OnceLock::new(),
            scratch: Arc::new(scratch),
            cancel,
        })
    }

    fn built(
        path: &Path,
        language: Language,
        limits: Limits,
        is_sanitized: bool,
        cancel: Cancel,
    ) -> Result<Self, Failure> {
        let mut program = Self::new(Vec::new(), Some(language), limits, cancel)?;
        let _share = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let mut build = build::Build::new(path, program.scratch.path(), &program.cancel)?;
        build.is_sanitized = is_sanitized;
        program.words = language.build(&build, limits)?;
        program.warnings = build.warnings.take();
        program.source = Some(SourceFile { path: build.path, text: build.text });
        Ok(program)
    }

    /// Whether it takes seconds for a million cells.
    pub(super) fn is_interpreted(&self) -> bool {
        self.language == Some(Language::Python)
    }

    pub(super) fn source_text(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.text)
    }

    /// Whether it has a folder of its own, for [`Files`].
    pub(super) fn has_folder(&self) -> bool {
        self.source.is_some()
    }

    pub(super) fn run(&self, input: &str, options: &RunOptions<'_>) -> Result<Run, Failure> {
        let _whole =
            options.is_alone.then(|| MACHINE.write().unwrap_or_else(PoisonError::into_inner));
        let _share =
            (!options.is_alone).then(|| MACHINE.read().unwrap_or_else(PoisonError::into_inner));
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.variables.iter().copied());
        let home = self.has_folder().then(|| self.scratch.path());
        if let Some(home) = home {
            command.current_dir(home);
        }
        let paths = [&options.files.input, &options.files.output]
            .map(|name| Some(home?.join(name.as_ref()?)));
        for (path, text) in
            paths.iter().zip([input, ""]).filter_map(|(path, text)| Some((path.as_ref()?, text)))
        {
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(path, text))
                .map_err(unwritable)?;
        }
        let limits = Limits {
            time: options.time,
            output: self.limits.output.max(options.output as u64),
            ..self.limits
        };
        let (scratch, answer_file) = (self.scratch.path(), paths[1].as_deref());
        let run = process::run(command, input, limits, scratch, answer_file, &self.cancel);
        for path in paths.iter().flatten() {
            _ = fs::remove_file(path);
        }
        run
    }
}
