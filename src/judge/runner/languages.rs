//! How each language is built and started.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::Cancel;
use crate::judge::excerpt::excerpt;
use crate::report::Failure;

use super::process::{self, End, Limits, MEGABYTE, unwritable};

const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4096 * MEGABYTE };
/// Checks the syntax, and names the interpreter itself: a version manager's shim starts slowly.
const PYTHON_CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
print(sys.executable)";

#[derive(Clone, Copy)]
pub(super) enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    pub(super) fn of_source(source: &Path) -> Result<Self, Failure> {
        let extension = source.extension().unwrap_or_default().to_string_lossy();
        match extension.to_lowercase().as_str() {
            "c" => Ok(Self::C),
            "cc" | "cpp" | "cxx" | "c++" => Ok(Self::Cpp),
            "java" => Ok(Self::Java),
            "py" => Ok(Self::Python),
            "rs" => Ok(Self::Rust),
            _ => Err(Failure::new(format!(
                "{}: expected a source that ends in .c, .cpp, .java, .py or .rs",
                source.display()
            ))
            .with_help(
                "any other program is judged by its command: gridkeep judge PROBLEM -- COMMAND",
            )),
        }
    }

    /// The language of a command that starts its runtime by name.
    pub(super) fn of_command(words: &[OsString]) -> Option<Self> {
        match Path::new(words.first()?).file_stem()?.to_str()?.trim_end_matches(char::is_numeric) {
            "java" => Some(Self::Java),
            "python" | "pypy" | "py" => Some(Self::Python),
            _ => None,
        }
    }

    /// A statement's limits, widened for a slow start or an interpreter.
    pub(super) fn allow(self, Limits { time, memory }: Limits) -> Limits {
        let second = Duration::from_secs(1);
        match self {
            Self::Java => Limits { time: 2 * time + second, memory: 2 * memory },
            Self::Python => Limits { time: 3 * time + 2 * second, memory: 2 * memory },
            Self::C | Self::Cpp | Self::Rust => Limits { time, memory },
        }
    }

    /// Builds `source` in `folder`, and returns the command that runs it.
    pub(super) fn build(
        self,
        source: &Path,
        folder: &Path,
        limits: Limits,
        cancel: &Cancel,
    ) -> Result<Vec<OsString>, Failure> {
        let unreadable =
            |error| Failure::new(format!("{}: cannot be opened: {error}", source.display()));
        let text = fs::read(source).map_err(unreadable)?;
        let build = Build {
            source,
            path: std::path::absolute(source).map_err(unreadable)?,
            folder,
            cancel,
        };
        let native = ["-O2", "-DONLINE_JUDGE", "-lm"];
        match self {
            Self::C => {
                build.native(&["gcc", "clang", "cc"], &["-std=gnu11", "-std=gnu2x"], &native)
            }
            Self::Cpp => {
                build.native(&["g++", "clang++", "c++"], &["-std=gnu++17", "-std=gnu++20"], &native)
            }
            Self::Rust => {
                let editions = ["--edition=2021", "--edition=2024"];
                build.native(&["rustc"], &editions, &["-O", "--crate-name=solution"])
            }
            Self::Java => build.java(&String::from_utf8_lossy(&text), limits),
            Self::Python => {
                let python = find_program(&["python3", "python"])?;
                let real = build.step(
                    &python,
                    [OsStr::new("-c"), PYTHON_CHECK.as_ref(), build.path.as_ref()],
                )?;
                let real = Some(PathBuf::from(real.trim())).filter(|real| real.is_file());
                Ok(vec![real.unwrap_or(python).into(), "-B".into(), build.path.into()])
            }
        }
    }
}

struct Build<'a> {
    /// As the user wrote it.
    source: &'a Path,
    path: PathBuf,
    folder: &'a Path,
    cancel: &'a Cancel,
}

impl Build<'_> {
    /// Tries the usual standard of the language, and then the newer one.
    fn native(
        &self,
        compilers: &[&str],
        [usual, newer]: &[&str; 2],
        flags: &[&str],
    ) -> Result<Vec<OsString>, Failure> {
        let compiler = find_program(compilers)?;
        let program = self.folder.join(format!("solution{EXE_SUFFIX}"));
        let compile = |standard: &str| {
            let files = [self.path.as_os_str(), "-o".as_ref(), program.as_ref(), standard.as_ref()];
            self.step(&compiler, files.into_iter().chain(flags.iter().map(OsStr::new)))
        };
        compile(usual).or_else(|failure| compile(newer).map_err(|_| failure))?;
        Ok(vec![program.into()])
    }

    /// `javac` wants the file named after its public class, and without a byte-order mark.
    fn java(&self, text: &str, limits: Limits) -> Result<Vec<OsString>, Failure> {
        let (javac, java) = (find_program(&["javac"])?, find_program(&["java"])?);
        let text = text.trim_start_matches('\u{feff}');
        let stem =
            self.source.file_stem().and_then(OsStr::to_str).filter(|stem| !stem.starts_with('.'));
        let public = public_class(text).or(stem).unwrap_or("Main");
        let copy = self.folder.join(format!("{public}.java"));
        fs::write(&copy, text).map_err(unwritable)?;
        let flags = ["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d"].map(OsStr::new);
        self.step(&javac, flags.into_iter().chain([self.folder.as_ref(), copy.as_ref()]))?;

        let main = classes_with_main(self.folder, "")
            .into_iter()
            .min_by_key(|name| (!name.ends_with(public), name != "Main", name.clone()));
        let main = main.ok_or_else(|| {
            Failure::new(format!("{}: no class has a `main` method", self.source.display()))
        })?;
        let heap = format!("-Xmx{}m", (limits.memory / MEGABYTE).max(8));
        let flags = [&heap, "-Xss256m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", ".", &main];
        Ok([java.into()].into_iter().chain(flags.map(OsString::from)).collect())
    }

    /// Runs a tool and returns its output.
    fn step<'w>(
        &self,
        tool: &Path,
        words: impl IntoIterator<Item = &'w OsStr>,
    ) -> Result<String, Failure> {
        let mut command = Command::new(tool);
        command.args(words).env("TMPDIR", self.folder);
        let run = process::run(command, "", BUILD_LIMITS, self.folder, None, self.cancel)?;
        let cause = match run.end {
            End::Finished => return Ok(run.output),
            End::TimeLimit => ": the compiler took too long",
            End::MemoryLimit => ": the compiler took too much memory",
            End::Crashed(_) | End::OutputLimit => "",
        };
        let said = (run.output + &run.errors)
            .replace(&format!("{}{}", self.folder.display(), std::path::MAIN_SEPARATOR), "");
        Err(Failure::new(format!("{} does not build{cause}", self.source.display()))
            .quoting(excerpt(&said, 40)))
    }
}

fn find_program(names: &[&str]) -> Result<PathBuf, Failure> {
    let folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    names
        .iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(format!("{name}{EXE_SUFFIX}"))))
        .find(|path| path.is_file())
        .and_then(|path| std::path::absolute(path).ok())
        .ok_or_else(|| {
            Failure::new(format!("this source needs `{}`, which is not on the PATH", names[0]))
                .with_help("install it, or judge a program that is built: gridkeep judge PROBLEM -- COMMAND")
        })
}

/// The least indented class that a line declares public.
fn public_class(text: &str) -> Option<&str> {
    let declared = |line| {
        let words = str::split(line, |it: char| !it.is_alphanumeric() && !"_$/*".contains(it));
        let words: Vec<&str> = words.filter(|&word| !word.is_empty() && word != "final").collect();
        let code = words.split(|word| word.starts_with(['/', '*'])).next()?;
        let name = code.windows(3).find(|words| words[..2] == ["public", "class"])?[2];
        Some((line.len() - line.trim_start().len(), name.split('/').next()?))
    };
    text.lines().filter_map(declared).min_by_key(|&(indent, _)| indent).map(|(_, name)| name)
}

/// The classes under `folder` whose constants include the name and the type of `main`.
fn classes_with_main(folder: &Path, package: &str) -> Vec<String> {
    let mut classes = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        let signs: [&[u8]; 2] = [b"\x01\0\x04main", b"([Ljava/lang/String;)V"];
        let has_main =
            |class: Vec<u8>| signs.iter().all(|sign| memchr::memmem::find(&class, sign).is_some());
        if path.is_dir() {
            classes.extend(classes_with_main(&path, &format!("{name}.")));
        } else if fs::read(&path).is_ok_and(has_main) {
            classes.push(name);
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::public_class;

    #[test]
    fn the_public_class_is_found_among_comments_and_inner_classes() {
        let text = "// public class Old\n/*\n * public class Older\n */\nimport a.*;\npublic final class B_1{\n  public class C {}\n}";
        assert_eq!(public_class(text), Some("B_1"));
        assert_eq!(public_class("class Main {}"), None);
    }
}
