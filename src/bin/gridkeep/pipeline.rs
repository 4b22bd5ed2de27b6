//! Runs jobs on several threads, and hands on their results in the order of the jobs.
//!
//! Unlike `parallel_map`, it streams: results go out while jobs are still being read.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;

pub type Job<'a, Out> = Box<dyn FnOnce() -> Out + Send + 'a>;

/// Takes a job, and says whether more are wanted.
pub type Submit<'s, 'a, Out> = &'s mut dyn FnMut(Job<'a, Out>) -> bool;

/// `feed` submits the jobs. `take` gets each result as soon as all before it are in, and says whether
/// it wants more. With one thread, or if no other can be started, each job runs as it is submitted.
pub fn run<'a, Out: Send>(
    threads: usize,
    feed: impl FnOnce(Submit<'_, 'a, Out>),
    take: impl FnMut(Out) -> bool + Send,
) {
    let (jobs, next_job) = mpsc::channel::<(Job<'a, Out>, mpsc::SyncSender<Out>)>();
    // The bound keeps a fast reader from running far ahead of a slow job.
    let (results, next_result) = mpsc::sync_channel::<mpsc::Receiver<Out>>(4 * threads);
    let (next_job, take, is_wanted) =
        (Mutex::new(next_job), Mutex::new(take), AtomicBool::new(true));
    let hand_on = |result| {
        let wants_more = is_wanted.load(Relaxed) && take.lock().is_ok_and(|mut take| take(result));
        is_wanted.store(wants_more, Relaxed);
    };
    let receive = || next_job.lock().ok()?.recv().ok();
    let work = || {
        while let Some((job, result)) = receive() {
            // Dropping a job that is not wanted frees whoever waits for its result.
            if is_wanted.load(Relaxed) {
                let _ = result.send(job());
            }
        }
    };
    let collect = || {
        for result in next_result {
            if let Ok(result) = result.recv() {
                hand_on(result);
            }
        }
    };
    thread::scope(|scope| {
        let mut is_parallel = false;
        if threads > 1 && thread::Builder::new().spawn_scoped(scope, collect).is_ok() {
            for _ in 0..threads {
                is_parallel |= thread::Builder::new().spawn_scoped(scope, work).is_ok();
            }
        }
        // Moved in here, the channels close when the feed ends, and that ends the threads.
        let (jobs, results) = (jobs, results);
        feed(&mut |job| {
            if is_parallel {
                let (sender, receiver) = mpsc::sync_channel(1);
                let _ = (results.send(receiver), jobs.send((job, sender)));
            } else {
                hand_on(job());
            }
            is_wanted.load(Relaxed)
        });
    });
}
