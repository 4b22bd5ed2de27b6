//! Ends the process with an error and exit code 2 when the system refuses memory, instead of
//! aborting. Stable Rust has no hook for that but the allocator itself.

#![allow(unsafe_code, reason = "process control: only an allocator sees that memory was refused")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridkeep::report::printable;

use crate::status::Status;

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

thread_local! {
    /// The start of an error about the file that this thread works on.
    static SUBJECT: Cell<String> = const { Cell::new(String::new()) };
}

/// For the threads that a solver starts.
static LATEST_SUBJECT: Mutex<String> = Mutex::new(String::new());

/// Names the file that is to blame if this thread runs out of memory.
pub fn blame(file: &str) {
    let subject = printable(file) + ": ";
    SUBJECT.set(subject.clone());
    if let Ok(mut latest) = LATEST_SUBJECT.lock() {
        *latest = subject;
    }
}

struct Watchful;

// SAFETY: each call goes unchanged to the system's allocator, and its result comes back unchanged.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        give_up();
    }
    block
}

/// Allocates nothing. If it should be entered again all the same, it goes straight to the exit.
#[cold]
fn give_up() -> ! {
    static IS_TOLD: AtomicBool = AtomicBool::new(false);
    let mut stderr = io::stderr().lock();
    if !IS_TOLD.swap(true, Relaxed) {
        let own = SUBJECT.try_with(Cell::take).ok().filter(|subject| !subject.is_empty());
        let latest = || LATEST_SUBJECT.try_lock().ok().map(|mut it| std::mem::take(&mut *it));
        let subject = own.or_else(latest).unwrap_or_default();
        let _ = write!(stderr, "error: {subject}this needs more memory than ");
        let _ = match limit() {
            Some(bytes) => writeln!(stderr, "the limit of {} MB that is set for it", bytes >> 20),
            None => writeln!(stderr, "the system's limit allows"),
        };
    }
    std::process::exit(Status::Failed.code().into())
}

#[cfg(unix)]
fn limit() -> Option<libc::rlim_t> {
    let read = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: the call only fills in `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur
    };
    Some(read(libc::RLIMIT_AS).min(read(libc::RLIMIT_DATA))).filter(|&it| it != libc::RLIM_INFINITY)
}

#[cfg(not(unix))]
fn limit() -> Option<u64> {
    None
}
