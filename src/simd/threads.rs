//! Threads that use the vector level of the one that starts them.

use std::sync::Mutex;

use super::level::{LEVEL, level};

/// Does `work` on each part, each on a thread of its own with this thread's vector level. The first
/// is done here, as is any for which no thread can be started.
pub(crate) fn in_parallel<Part: Send, Out: Send>(
    parts: impl Iterator<Item = Part>,
    work: impl Fn(Part) -> Out + Sync,
) -> Vec<Out> {
    let mut parts = parts.peekable();
    let first = match (parts.next(), parts.peek()) {
        (first, None) => return first.map(work).into_iter().collect(),
        (first, Some(_)) => first,
    };
    let parts: Vec<Mutex<(Option<Part>, Option<Out>)>> =
        first.into_iter().chain(parts).map(|part| Mutex::new((Some(part), None))).collect();
    let level = level();
    let finish = |slot: &Mutex<(Option<Part>, Option<Out>)>| {
        LEVEL.set(level);
        if let Ok(mut slot) = slot.try_lock()
            && let Some(part) = slot.0.take()
        {
            slot.1 = Some(work(part));
        }
    };
    std::thread::scope(|scope| {
        for slot in &parts[1..] {
            drop(std::thread::Builder::new().spawn_scoped(scope, || finish(slot)));
        }
        parts.iter().for_each(finish);
    });
    parts.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}
