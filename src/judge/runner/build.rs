//! The steps that every language's build is made of.

use std::cell::RefCell;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Cancel;
use crate::judge::excerpt::excerpt;
use crate::report::Failure;

use super::limits::Limits;
use super::process::{self, End, unwritable};

const BUILD_LIMITS: Limits = Limits::new(120, 4096);

pub(super) struct Build<'a> {
    /// As the user wrote it.
    pub(super) source: &'a Path,
    pub(super) path: PathBuf,
    pub(super) text: String,
    is_utf8: bool,
    pub(super) folder: &'a Path,
    /// Whether C and C++ get the compiler's sanitizers.
    pub(super) is_sanitized: bool,
    /// What the last tool wrote to standard error.
    pub(super) warnings: RefCell<String>,
    cancel: &'a Cancel,
}

impl<'a> Build<'a> {
    pub(super) fn new(
        source: &'a Path,
        folder: &'a Path,
        cancel: &'a Cancel,
    ) -> Result<Self, Failure> {
        let unreadable =
            |error| Failure::new(format!("{}: cannot be opened: {error}", source.display()));
        let bytes = fs::read(source).map_err(unreadable)?;
        let (text, encoding, has_faults) = encoding_rs::UTF_8.decode(&bytes);
        let (is_utf8, path) = (
            encoding == encoding_rs::UTF_8 && !has_faults,
            std::path::absolute(source).map_err(unreadable)?,
        );
        Ok(Self {
            source,
            path,
            text: text.into(),
            is_utf8,
            folder,
            is_sanitized: false,
            warnings: RefCell::default(),
            cancel,
        })
    }

    /// A copy in UTF-8, for tools that go by a file's name or its neighbours.
    pub(super) fn copy(&self, name: &str) -> Result<PathBuf, Failure> {
        let copy = self.folder.join(name);
        fs::write(&copy, &self.text).map_err(unwritable)?;
        Ok(copy)
    }

    /// Runs a tool and returns its output.
    pub(super) fn step<'w>(
        &self,
        tool: &Path,
        words: impl IntoIterator<Item = &'w OsStr>,
    ) -> Result<String, Failure> {
        let mut command = Command::new(tool);
        command.args(words).envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder)));
        // Go is to build the one file, and to fetch nothing.
        command.env("GO111MODULE", "off").env("GOTOOLCHAIN", "local");
        let run = process::run(command, "", BUILD_LIMITS, self.folder, None, self.cancel)?;
        self.warnings.replace(run.errors.clone());
        let cause = match run.end {
            End::Finished => return Ok(run.output),
            End::TimeLimit | End::Stalled => ": the compiler took too long",
            End::MemoryLimit => ": the compiler took too much memory",
            End::Crashed(_) | End::OutputLimit => "",
        };
        let said = (run.output + &run.errors)
            .replace(&format!("{}{}", self.folder.display(), std::path::MAIN_SEPARATOR), "");
        let failure = Failure::new(format!("{} does not build{cause}", self.source.display()))
            .quoting(excerpt(&said, 40));
        Err(if self.is_utf8 {
            failure
        } else {
            failure.with_help(
                "it is not saved as UTF-8, but perhaps as CP949 or UTF-16: save it as UTF-8",
            )
        })
    }
}

pub(super) fn find_program(names: &[&str]) -> Result<PathBuf, Failure> {
    let folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    find_among(&folders, names).and_then(|path| std::path::absolute(path).ok()).ok_or_else(|| {
        Failure::new(format!("this source needs `{}`, which is not on the PATH", names[0]))
            .with_help(
                "install it, or judge a program that is built: gridkeep judge PROBLEM -- COMMAND",
            )
    })
}

fn find_among(folders: &[PathBuf], names: &[&str]) -> Option<PathBuf> {
    let suffix = |name: &str| if name.contains('.') { "" } else { EXE_SUFFIX };
    let files = names.iter().map(|name| format!("{name}{}", suffix(name)));
    let paths = files.flat_map(|file| folders.iter().map(move |folder| folder.join(&file)));
    // Windows comes with a `python3` that only points to its store, unless Python is installed from there.
    let may_be_stub = |path: &PathBuf| path.parent().is_some_and(|it| it.ends_with("WindowsApps"));
    paths.filter(|path| path.is_file()).min_by_key(may_be_stub)
}

#[cfg(test)]
mod tests {
    use super::{EXE_SUFFIX, find_among, fs};

    #[test]
    fn a_program_of_the_windows_store_is_the_last_resort() {
        let root = tempfile::tempdir().unwrap();
        let folders = ["WindowsApps", "Python"].map(|it| root.path().join(it));
        let [stub, real] =
            [(&folders[0], "python3"), (&folders[1], "python")].map(|(folder, name)| {
                let path = folder.join(format!("{name}{EXE_SUFFIX}"));
                fs::create_dir(folder).and_then(|()| fs::write(&path, "")).unwrap();
                path
            });
        assert_eq!(find_among(&folders, &["python3", "python"]), Some(real));
        assert_eq!(find_among(&folders, &["python3"]), Some(stub));
    }
}
