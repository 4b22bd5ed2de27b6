//! One run of a process, watched until it ends or passes a limit.
//!
//! Its three streams are files. So a program that never reads cannot block the judge, and nor can a
//! child that it leaves behind with a stream open.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::Cancel;
use crate::report::Failure;

use super::system::Family;

pub(in crate::judge) const MEGABYTE: u64 = 1 << 20;
const MOST_OUTPUT: u64 = MEGABYTE;
/// Tracing on standard error is no fault until it threatens the disk.
const MOST_ERRORS: u64 = 64 * MEGABYTE;
const ERRORS_KEPT: u64 = 64 << 10;
const LONGEST_NAP: Duration = Duration::from_millis(4);
const MEMORY_INTERVAL: Duration = Duration::from_millis(20);
/// How runtimes say that they were refused memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["java.lang.OutOfMemoryError", "MemoryError", "std::bad_alloc", "memory allocation of"];

#[derive(Clone, Copy)]
pub(in crate::judge) struct Limits {
    /// By the clock on the wall.
    pub(in crate::judge) time: Duration,
    /// Resident bytes.
    pub(in crate::judge) memory: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::judge) enum End {
    Finished,
    Crashed(ExitStatus),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

#[derive(Clone)]
pub(in crate::judge) struct Run {
    pub(in crate::judge) end: End,
    pub(in crate::judge) output: String,
    /// The end of standard error.
    pub(in crate::judge) errors: String,
    pub(in crate::judge) time: Duration,
}

/// Runs `command` with its streams in the folder `scratch`. What it started is stopped, as far as
/// the platform allows. If it writes to `answer_file`, that counts as its output.
pub(super) fn run(
    mut command: Command,
    input: &str,
    limits: Limits,
    scratch: &Path,
    answer_file: Option<&Path>,
    cancel: &Cancel,
) -> Result<Run, Failure> {
    let [stdin, stdout, stderr] = [".stdin", ".stdout", ".stderr"].map(|name| scratch.join(name));
    fs::write(&stdin, input).map_err(unwritable)?;
    command.stdin(File::open(&stdin).map_err(unwritable)?);
    command.stdout(File::create(&stdout).map_err(unwritable)?);
    command.stderr(File::create(&stderr).map_err(unwritable)?);
    let output = || answer_file.filter(|file| length(file) > 0).unwrap_or(&stdout);
    let floods =
        || length(output()).max(length(&stdout)) > MOST_OUTPUT || length(&stderr) > MOST_ERRORS;

    let name = command.get_program().display().to_string();
    let cannot_run = |error: io::Error| Failure::new(format!("cannot run `{name}`: {error}"));
    let family = Family::start(command, limits.memory).map_err(cannot_run)?;
    let started = Instant::now();
    let (end, time) = watch(family, started, limits, floods, cancel).map_err(cannot_run)?;

    // On a full disk the program could not print its answer, which is no fault of its own.
    tempfile::tempfile_in(scratch).and_then(|mut file| file.write_all(b" ")).map_err(unwritable)?;

    let errors = read(&stderr, length(&stderr).saturating_sub(ERRORS_KEPT));
    let was_refused_memory =
        matches!(end, End::Crashed(_)) && OUT_OF_MEMORY.iter().any(|sign| errors.contains(sign));
    let end = if was_refused_memory { End::MemoryLimit } else { end };
    Ok(Run { end, output: read(output(), 0), errors, time })
}

fn watch(
    mut family: Family,
    started: Instant,
    limits: Limits,
    floods: impl Fn() -> bool,
    cancel: &Cancel,
) -> io::Result<(End, Duration)> {
    let (mut memory, mut next_weighing) = (0, MEMORY_INTERVAL);
    loop {
        let (exit, time) = (family.exit()?, started.elapsed());
        if let Some((_, peak)) = exit {
            memory = peak;
        } else if time >= next_weighing {
            (memory, next_weighing) = (family.memory(), time + MEMORY_INTERVAL);
        }
        let end = match exit {
            _ if cancel.is_cancelled() => return Err(io::ErrorKind::Interrupted.into()),
            _ if floods() => End::OutputLimit,
            _ if memory > limits.memory => End::MemoryLimit,
            Some((status, _)) if status.success() => End::Finished,
            Some((status, _)) => End::Crashed(status),
            None if time > limits.time => End::TimeLimit,
            None => {
                std::thread::sleep((time / 8).clamp(LONGEST_NAP / 32, LONGEST_NAP));
                continue;
            }
        };
        return Ok((end, time));
    }
}

fn length(file: &Path) -> u64 {
    fs::metadata(file).map_or(0, |file| file.len())
}

/// A file that the program has removed counts as empty.
fn read(file: &Path, from: u64) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|mut file| {
        file.seek(SeekFrom::Start(from))?;
        file.take(MOST_OUTPUT).read_to_end(&mut bytes)
    });
    String::from_utf8_lossy(&bytes).into()
}

pub(super) fn unwritable(error: io::Error) -> Failure {
    Failure::new(format!("cannot write to a temporary folder: {error}"))
}
