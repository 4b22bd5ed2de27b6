//! What a running process uses, on macOS, which has no `/proc`.

#![allow(unsafe_code, reason = "the standard library does not tell what a process uses")]

use std::ptr;
use std::time::Duration;

use super::limits::Usage;

/// Its own time, without its children's, and the memory that it holds now.
pub(super) fn usage(process: libc::pid_t) -> Usage {
    // Time comes in ticks, which on Apple's own processors are no nanoseconds.
    let (mut ticks_a_second, mut length) = (0_u64, size_of::<u64>());
    // SAFETY: `proc_taskinfo` is plain numbers, and each pointer is to a live local of the size given.
    // If a call fails, the zeros stay.
    let task = unsafe {
        let (name, value) = (c"hw.tbfrequency".as_ptr(), (&raw mut ticks_a_second).cast());
        libc::sysctlbyname(name, value, &mut length, ptr::null_mut(), 0);
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let size = size_of_val(&task) as libc::c_int;
        libc::proc_pidinfo(process, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        task
    };
    let ticks = task.pti_total_user + task.pti_total_system;
    let milliseconds = ticks.saturating_mul(1000).checked_div(ticks_a_second).unwrap_or(0);
    Usage { time: Duration::from_millis(milliseconds), memory: task.pti_resident_size }
}
