//! Work without the GIL, which Ctrl-C stops. Threads live only as long as a call, so a forked process
//! misses none.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use gridkeep::report::Project;
use gridkeep::{Cancel, parallel_map};
use pyo3::prelude::*;

const POLL: Duration = Duration::from_millis(50);
/// Tasks are handed out in about this many runs for each thread, to keep threads out of each other's way.
const RUNS: usize = 256;

pub struct Workers {
    caller: ThreadId,
    threads: usize,
    cancel: Cancel,
    interruption: OnceLock<PyErr>,
}

/// Gives `work` the threads, of which 0 are all cores.
pub fn share<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Arc<Workers>) -> PyResult<T> + Send,
) -> PyResult<T> {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads =
        if threads == 1 { 1 } else { cores().min(if threads == 0 { usize::MAX } else { threads }) };
    let workers = Arc::new(Workers {
        caller: thread::current().id(),
        threads,
        cancel: Cancel::new(),
        interruption: OnceLock::new(),
    });
    let result = py.detach(|| work(&workers));
    workers.interruption.get().map_or(result, |error| Err(error.clone_ref(py)))
}

/// The same with the project, whose searches an interruption ends.
pub fn run<T: Send>(
    py: Python<'_>,
    project: &Project,
    threads: usize,
    work: impl FnOnce(&Workers, &Project) -> PyResult<T> + Send,
) -> PyResult<T> {
    share(py, threads, |workers| {
        let (watcher, project) = (workers.clone(), project.clone().cancel(workers.cancel.clone()));
        work(workers, &project.on_progress(move |_, _| watcher.poll()))
    })
}

impl Workers {
    /// Python runs signal handlers only on the thread that it called from.
    fn poll(&self) {
        if thread::current().id() == self.caller
            && !self.cancel.is_cancelled()
            && let Some(Err(error)) = Python::try_attach(|py| py.check_signals())
        {
            self.interruption.get_or_init(|| error);
            self.cancel.cancel();
        }
    }

    /// The results of the tasks from 0 to `count`, in order. After an interruption some are missing.
    pub fn map<T: Send>(&self, count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let length = count.div_ceil(RUNS * self.threads).max(1);
        let polled = Mutex::new(Instant::now());
        let run = |first: usize| {
            let mut results = Vec::with_capacity(length);
            let is_caller = thread::current().id() == self.caller;
            for index in first..count.min(first + length) {
                if is_caller
                    && let Ok(mut polled) = polled.lock()
                    && polled.elapsed() > POLL
                {
                    self.poll();
                    *polled = Instant::now();
                }
                if self.cancel.is_cancelled() {
                    break;
                }
                results.push(task(index));
            }
            results
        };
        let firsts = (0..count).step_by(length);
        let runs = parallel_map(firsts, self.threads.min(count), run, || self.poll());
        runs.into_iter().flatten().collect()
    }
}
