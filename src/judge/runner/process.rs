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
use crate::text::printable;

use super::limits::{Limits, MEGABYTE, Usage};
use super::system::{ProcessTree, crash};

/// Tracing on standard error is no fault until it threatens the disk.
const MOST_ERRORS: u64 = 64 * MEGABYTE;
const ERRORS_KEPT: u64 = 64 << 10;
const LONGEST_SLEEP: Duration = Duration::from_millis(4);
const USAGE_INTERVAL: Duration = Duration::from_millis(20);
/// How runtimes say that they were refused memory.
const OUT_OF_MEMORY: [&str; 5] = [
    "java.lang.OutOfMemoryError",
    "MemoryError",
    "std::bad_alloc",
    "memory allocation of",
    "heap out of memory",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Finished,
    Crashed(ExitStatus),
    TimeLimit,
    /// Past its [wall time](Limits::wall_time).
    Stalled,
    MemoryLimit,
    OutputLimit,
}

impl End {
    /// What a program did, to follow its name.
    pub(crate) fn words(self, limits: Limits) -> String {
        match self {
            Self::Finished => "printed another output than the expected one".into(),
            Self::Crashed(status) => match (status.code(), crash(status)) {
                (_, Some(meaning)) => format!("crashed: {meaning}"),
                (Some(code), None) => format!("ended with exit code {code}"),
                (None, None) => format!("ended with {}", printable(&status.to_string())),
            },
            Self::TimeLimit => {
                format!("still ran after {} s of processor time", limits.time.as_secs_f64())
            }
            Self::Stalled => format!("still waited after {} s", limits.wall_time().as_secs_f64()),
            Self::MemoryLimit => {
                format!("wanted more than {} MB of memory", limits.memory / MEGABYTE)
            }
            Self::OutputLimit => "printed far more than any answer".into(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) end: End,
    pub(crate) output: String,
    /// The end of standard error.
    pub(crate) errors: String,
    /// Of the processor, and by the clock on the wall.
    pub(crate) time: Duration,
    pub(crate) elapsed: Duration,
    /// At its end, in bytes. It may be 0 for a program that used little.
    pub(crate) memory: u64,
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
        || length(output()).max(length(&stdout)) > limits.output || length(&stderr) > MOST_ERRORS;

    let name = command.get_program().display().to_string();
    let cannot_run = |error: io::Error| Failure::new(format!("cannot run `{name}`: {error}"));
    let tree = ProcessTree::start(command, limits.memory.min(limits.stack)).map_err(cannot_run)?;
    let started = Instant::now();
    let (end, Usage { time, memory }) =
        watch(tree, started, limits, floods, cancel).map_err(cannot_run)?;

    // On a full disk the program could not print its answer, which is no fault of its own.
    tempfile::tempfile_in(scratch).and_then(|mut file| file.write_all(b" ")).map_err(unwritable)?;

    let errors = read(&stderr, length(&stderr).saturating_sub(ERRORS_KEPT), ERRORS_KEPT);
    let was_refused_memory =
        matches!(end, End::Crashed(_)) && OUT_OF_MEMORY.iter().any(|sign| errors.contains(sign));
    let end = if was_refused_memory { End::MemoryLimit } else { end };
    Ok(Run {
        end,
        output: read(output(), 0, limits.output),
        errors,
        time,
        memory,
        elapsed: started.elapsed(),
    })
}

fn watch(
    mut tree: ProcessTree,
    started: Instant,
    limits: Limits,
    floods: impl Fn() -> bool,
    cancel: &Cancel,
) -> io::Result<(End, Usage)> {
    let (mut usage, mut next_look) = (Usage::default(), USAGE_INTERVAL);
    loop {
        let (exit, elapsed) = (tree.exit()?, started.elapsed());
        if let Some((_, total)) = exit {
            usage = total;
        } else if elapsed >= next_look {
            (usage, next_look) = (tree.usage(), elapsed + USAGE_INTERVAL);
        }
        let end = match exit {
            _ if cancel.is_cancelled() => return Err(io::ErrorKind::Interrupted.into()),
            _ if floods() => End::OutputLimit,
            _ if usage.memory > limits.memory => End::MemoryLimit,
            _ if usage.time > limits.time => End::TimeLimit,
            Some((status, _)) if status.success() => End::Finished,
            Some((status, _)) => End::Crashed(status),
            None if elapsed > limits.wall_time() => End::Stalled,
            None => {
                std::thread::sleep((elapsed / 8).clamp(LONGEST_SLEEP / 32, LONGEST_SLEEP));
                continue;
            }
        };
        return Ok((end, usage));
    }
}

fn length(file: &Path) -> u64 {
    fs::metadata(file).map_or(0, |file| file.len())
}

/// A file that the program has removed counts as empty.
fn read(file: &Path, from: u64, most: u64) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|mut file| {
        file.seek(SeekFrom::Start(from))?;
        file.take(most).read_to_end(&mut bytes)
    });
    let text = String::from_utf8_lossy(&bytes);
    // There a runtime adds the carriage returns, which must not get into the answers of a test set.
    if cfg!(windows) { text.replace("\r\n", "\n") } else { text.into() }
}

pub(super) fn unwritable(error: io::Error) -> Failure {
    Failure::new(format!("cannot write to a temporary folder: {error}"))
}
