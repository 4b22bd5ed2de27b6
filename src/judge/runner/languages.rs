//! How each language is built and started.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::report::Failure;

use super::build::{Build, find_program};
use super::java;
use super::limits::Limits;
use super::linking::Linker;

/// Checks the encoding and the syntax, and names the interpreter itself: a version manager's shim starts
/// slowly. Then it gives the flags, which keep a classmate's `heapq.py` from hiding the library's.
const PYTHON_CHECK: &str = "import os, sys, tokenize
sys.tracebacklimit = 0
compile(tokenize.open(sys.argv[1]).read(), sys.argv[1], 'exec')
print(sys.executable)
library = {name + '.py' for name in getattr(sys, 'stdlib_module_names', ())}
print('-IB' if library & set(os.listdir(os.path.dirname(sys.argv[1]))) else '-B')";

const SANITIZERS: &[&str] = &[
    "-Og",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-Wuninitialized",
];
/// A variable that is never set gets a value that shows. Older compilers lack this.
const GARBAGE: &str = "-ftrivial-auto-var-init=pattern";

/// By default, the installer for Windows puts only its launcher on the `PATH`.
const PYTHONS: &[&str] =
    if cfg!(windows) { &["python", "python3", "py"] } else { &["python3", "python"] };

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Language {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
}

impl Language {
    pub(super) fn of_source(source: &Path) -> Result<Self, Failure> {
        let extension = source.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            // As for the compilers, a capital C is C++.
            "c" if extension == "c" => Ok(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Ok(Self::Cpp),
            "go" => Ok(Self::Go),
            "java" => Ok(Self::Java),
            "js" | "cjs" | "mjs" => Ok(Self::JavaScript),
            "kt" => Ok(Self::Kotlin),
            "py" => Ok(Self::Python),
            "rs" => Ok(Self::Rust),
            _ => Err(Failure::new(format!(
                "{}: expected a source that ends in .c, .cpp, .go, .java, .js, .kt, .py or .rs",
                source.display()
            ))
            .with_help(
                "any other program is judged by its command: gridkeep judge PROBLEM -- COMMAND",
            )),
        }
    }

    /// The language of a command that starts its runtime by name.
    pub(super) fn of_command(words: &[OsString]) -> Option<Self> {
        let name = Path::new(words.first()?).file_stem()?.to_str()?.to_lowercase();
        match name.trim_end_matches(|it: char| it.is_numeric() || it == '.') {
            "java" | "kotlin" => Some(Self::Java),
            "node" | "nodejs" => Some(Self::JavaScript),
            "python" | "pypy" | "py" => Some(Self::Python),
            _ => None,
        }
    }

    /// A statement's limits, widened for a slow start, an interpreter or a collector of garbage.
    pub(super) fn allow(self, limits: Limits) -> Limits {
        let (times, seconds) = match self {
            Self::Go => (1, 1),
            Self::Java | Self::Kotlin => (2, 1),
            Self::JavaScript | Self::Python => (3, 2),
            Self::C | Self::Cpp | Self::Rust => return limits,
        };
        Limits {
            time: times * limits.time + Duration::from_secs(seconds),
            memory: 2 * limits.memory,
            ..limits
        }
    }

    /// Returns the command that runs what was built.
    pub(super) fn build(self, build: &Build<'_>, limits: Limits) -> Result<Vec<OsString>, Failure> {
        let program = build.folder.join(format!("solution{EXE_SUFFIX}"));
        // Tries the usual standard of the language, and then the newer one.
        let native = |compiler: &Path,
                      [usual, newer]: [&str; 2],
                      before: &[&str],
                      after: &[String]| {
            let compile = |standard: &str| {
                let files =
                    [build.path.as_os_str(), "-o".as_ref(), program.as_ref(), standard.as_ref()];
                build.step(
                    compiler,
                    before.iter().map(OsStr::new).chain(files).chain(after.iter().map(OsStr::new)),
                )
            };
            compile(usual).or_else(|failure| compile(newer).map_err(|_| failure))?;
            Ok::<_, Failure>(vec![program.clone().into()])
        };
        let like_c = |compilers: &[&str], standards, language| {
            let compiler = find_program(compilers)?;
            let linking = Linker::of(&compiler, "-dumpmachine", build).c_flags(limits.memory);
            let with = |flags: &[&str]| {
                native(
                    &compiler,
                    standards,
                    &[&[language, "-DONLINE_JUDGE"], flags].concat(),
                    &linking,
                )
            };
            if !build.is_sanitized {
                return with(&["-O2"]);
            }
            match with(&[SANITIZERS, &[GARBAGE]].concat()) {
                Err(failure) if failure.quote().contains(GARBAGE) => with(SANITIZERS),
                built => built,
            }
        };
        match self {
            Self::C => like_c(&["gcc", "clang", "cc"], ["-std=gnu11", "-std=gnu2x"], "-xc"),
            Self::Cpp => {
                like_c(&["g++", "clang++", "c++"], ["-std=gnu++17", "-std=gnu++20"], "-xc++")
            }
            Self::Rust => {
                let rustc = find_program(&["rustc"])?;
                let linking = Linker::of(&rustc, "-vV", build).rust_flags(limits.memory);
                let editions = ["--edition=2021", "--edition=2024"];
                native(&rustc, editions, &["-O", "--crate-name=solution"], &linking)
            }
            Self::Go => {
                let copy = build.copy("main.go")?;
                build.step(
                    &find_program(&["go"])?,
                    [OsStr::new("build"), "-o".as_ref(), program.as_ref(), copy.as_ref()],
                )?;
                Ok(vec![program.into()])
            }
            Self::Java => java::java(build, limits),
            Self::Kotlin => java::kotlin(build, limits),
            Self::JavaScript => {
                let node = find_program(&["node", "nodejs"])?;
                let check = |name| {
                    build.copy(name).and_then(|copy| {
                        build.step(&node, [OsStr::new("--check"), copy.as_ref()]).map(|_| copy)
                    })
                };
                let copy = check("solution.cjs")
                    .or_else(|failure| check("solution.mjs").map_err(|_| failure))?;
                // In kilobytes. Only on Unix is the process given a stack that large.
                let stack = cfg!(unix).then(|| {
                    format!("--stack-size={}", (limits.memory >> 12).clamp(900, 65_500)).into()
                });
                Ok([node.into()].into_iter().chain(stack).chain([copy.into()]).collect())
            }
            Self::Python => {
                let python = find_program(PYTHONS)?;
                let said = build.step(
                    &python,
                    [
                        OsStr::new("-Xutf8"),
                        "-c".as_ref(),
                        PYTHON_CHECK.as_ref(),
                        build.path.as_ref(),
                    ],
                )?;
                let (real, flags) = said.trim().rsplit_once('\n').unwrap_or(("", "-B"));
                let real = Some(PathBuf::from(real.trim())).filter(|real| real.is_file());
                Ok(vec![real.unwrap_or(python).into(), flags.into(), build.path.clone().into()])
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Language;

    #[test]
    fn a_runtime_is_known_by_any_spelling_of_its_name() {
        for name in ["python3", "bin/python3.12", "Python.EXE", "python3.12.exe", "py.exe"] {
            assert!(
                matches!(Language::of_command(&[name.into()]), Some(Language::Python)),
                "{name}"
            );
        }
        assert!(Language::of_command(&["solution.exe".into()]).is_none());
    }
}
