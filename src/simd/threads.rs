//! A pool of threads that lasts for one call, and uses the vector level of the thread that calls it.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::level::{LEVEL, level};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Maps `items` on up to `threads` threads, and returns the results in the order of the items.
///
/// The calling thread is one of them, and does the share of any that cannot be started. Once it has
/// run out of items, it calls `poll` every 50 ms until the others are done.
pub fn parallel_map<Item, Out: Send>(
    items: impl Iterator<Item = Item> + Send,
    threads: usize,
    work: impl Fn(Item) -> Out + Sync,
    poll: impl Fn(),
) -> Vec<Out> {
    let (items, level) = (Mutex::new(items.enumerate()), level());
    let next = || items.lock().ok()?.next();
    let share = || {
        LEVEL.set(level);
        Vec::from_iter(std::iter::from_fn(next).map(|(index, item)| (index, work(item))))
    };
    let mut results = thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let mut running = 0;
        for sender in std::iter::repeat_n(sender, threads.saturating_sub(1)) {
            let worker = move || sender.send(share()).ok();
            running += usize::from(thread::Builder::new().spawn_scoped(scope, worker).is_ok());
        }
        let mut results = share();
        // WebAssembly has no clock to wait by, but it starts no thread either.
        while running > 0 {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(more) => {
                    results.extend(more);
                    running -= 1;
                }
                Err(mpsc::RecvTimeoutError::Timeout) => poll(),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            }
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Does `work` on each part, with a thread for each. A single part needs no pool.
pub(crate) fn in_parallel<Part: Send, Out: Send>(
    parts: impl Iterator<Item = Part>,
    work: impl Fn(Part) -> Out + Sync,
) -> Vec<Out> {
    let mut parts = parts.peekable();
    let first = parts.next();
    if parts.peek().is_none() {
        return first.map(work).into_iter().collect();
    }
    let parts: Vec<Part> = first.into_iter().chain(parts).collect();
    let threads = parts.len();
    parallel_map(parts.into_iter(), threads, work, || {})
}
