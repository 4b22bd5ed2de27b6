//! How long a search may run, and how it tells of its progress.

use std::fmt;
use std::time::{Duration, Instant};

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
    time: Option<Duration>,
    memory: Option<usize>,
    on_progress: Option<Box<dyn FnMut(Progress) + Send + 'a>>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
            budget: Budget { time: self.time, memory: self.memory, on_progress },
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
    budget: Budget<'a>,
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
        self.budget.time.is_none_or(|limit| elapsed < limit)
    }
}
