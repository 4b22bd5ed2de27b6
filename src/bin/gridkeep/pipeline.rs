//! Runs jobs on several threads, and hands on their results in the order of the jobs.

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
    let work = || {
        while let Some((job, result)) = next_job
            .lock()
            .ok()
            .and_then(|next| next.recv().ok())
            .filter(|_| is_wanted.load(Relaxed))
        {
            let _ = result.send(job());
        }
        // Dropping the jobs that are not wanted frees whoever waits for their results.
        next_job.lock().into_iter().for_each(|next| next.iter().for_each(drop));
    };
    thread::scope(|scope| {
        let collect =
            || next_result.into_iter().filter_map(|result| result.recv().ok()).for_each(hand_on);
        let is_parallel = threads > 1
            && thread::Builder::new().spawn_scoped(scope, collect).is_ok()
            && (0..threads)
                .filter(|_| thread::Builder::new().spawn_scoped(scope, work).is_ok())
                .count()
                > 0;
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
