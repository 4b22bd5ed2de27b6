//! How long a search may run, and how it tells of its progress.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The limits of a search. When they are reached it returns what it knows, marked as unproven.
///
/// ```
/// use std::time::Duration;
///
/// let budget = gridkeep::Budget::time(Duration::from_secs(5))
///     .on_progress(|progress| eprintln!("{} tried", progress.tried));
/// ```
#[derive(Default)]
pub struct Budget<'a> {
    pub(crate) time: Option<Duration>,
    memory: Option<usize>,
    cancel: Option<Cancel>,
    on_progress: Option<Box<dyn FnMut(Progress) + Send + 'a>>,
}

/// Stops searches from another thread. Its clones stop the same ones.
///
/// ```
/// let cancel = gridkeep::Cancel::new();
/// let budget = gridkeep::Budget::unlimited().with_cancel(cancel.clone());
/// std::thread::spawn(move || cancel.cancel());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// One that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the searches that have it, now or later, as if their time had run out.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether that has been done.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Cancels once the flag is set, as a signal handler may do.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The candidates tried so far.
    pub tried: u64,
    /// The best score found, in a search for the highest.
    pub best: Option<usize>,
    /// A score that is proven not to be beaten, in a search for the highest.
    pub upper_bound: Option<usize>,
}

impl<'a> Budget<'a> {
    /// Searches until the result is proven, however long that takes.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Stops once `limit` has passed since the search began.
    pub fn time(limit: Duration) -> Self {
        Self { time: Some(limit), ..Self::default() }
    }

    /// Keeps the search's own tables within about this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Also stops when `cancel` says so.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.memory.unwrap_or(usize::MAX)
    }

    /// Calls `report` about ten times a second while the search runs.
    #[must_use]
    pub fn on_progress(mut self, report: impl FnMut(Progress) + Send + 'a) -> Self {
        self.on_progress = Some(Box::new(report));
        self
    }

    pub(crate) fn start<'b>(self) -> Clock<'b>
    where
        'a: 'b,
    {
        let on_progress =
            self.on_progress.map(|report| report as Box<dyn FnMut(Progress) + Send + 'b>);
        Clock {
            budget: Budget {
                time: self.time,
                memory: self.memory,
                cancel: self.cancel,
                on_progress,
            },
            started: Instant::now(),
            next_report: REPORT_INTERVAL,
        }
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// A budget that is being spent.
pub(crate) struct Clock<'a> {
    pub(crate) budget: Budget<'a>,
    started: Instant,
    next_report: Duration,
}

impl Clock<'_> {
    /// Reports `progress` if that is due, and says whether the search may go on.
    pub(crate) fn has_time(&mut self, progress: Progress) -> bool {
        let elapsed = self.started.elapsed();
        if elapsed >= self.next_report
            && let Some(report) = &mut self.budget.on_progress
        {
            self.next_report = elapsed + REPORT_INTERVAL;
            report(progress);
        }
        self.budget.time.is_none_or(|limit| elapsed < limit) && !self.is_cancelled()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.budget.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}
