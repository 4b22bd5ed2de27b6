//! A process and all that it starts, on Windows.
//!
//! They share a job, which counts their time and ends them when it is closed, even by a crash of this
//! process. The leader joins it just after its start, so a child of that very instant may escape.

#![allow(unsafe_code, reason = "the standard library has no jobs or usage")]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::limits::Usage;

/// Dropping it kills every member.
pub(super) struct ProcessTree {
    leader: Child,
    job: OwnedHandle,
    started: Instant,
    /// If the leader could not join, the clock on the wall stands in.
    is_in_job: bool,
}

impl ProcessTree {
    /// The size of a stack is settled when a program is linked.
    pub(super) fn start(mut command: Command, _memory: u64) -> io::Result<Self> {
        let job = new_job()?;
        // In a group of its own it gets no Ctrl-C, which would look like a crash.
        let leader = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open.
        let is_in_job =
            unsafe { AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) } != 0;
        Ok(Self { leader, job, started: Instant::now(), is_in_job })
    }

    /// Once the leader has ended: how, and what the tree used.
    pub(super) fn exit(&mut self) -> io::Result<Option<(ExitStatus, Usage)>> {
        Ok(self.leader.try_wait()?.map(|status| (status, self.usage())))
    }

    /// The members' time so far, and the most memory that the leader has held. A job's own peak would
    /// count the pages of an array that is never touched.
    pub(super) fn usage(&self) -> Usage {
        let mut times = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: the handles are open, and each pointer is to a live local of the size given. If a
        // call fails, the zeros stay.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut times).cast(),
                size_of_val(&times) as u32,
                ptr::null_mut(),
            );
            let size = size_of_val(&memory) as u32;
            K32GetProcessMemoryInfo(self.leader.as_raw_handle(), &mut memory, size);
        }
        let counted =
            Duration::from_nanos(100 * (times.TotalUserTime + times.TotalKernelTime) as u64);
        Usage {
            time: if self.is_in_job { counted } else { self.started.elapsed() },
            memory: memory.PeakWorkingSetSize as u64,
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and the job holds only what this process started.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.leader.kill();
        // Its files cannot be removed while it lives.
        let _ = self.leader.wait();
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: null asks for the defaults, and the result is null or a handle that nothing else owns.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // Without the second, a crash may wait for someone to close a dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the handle is open, and the pointer is to a live local of the size given.
    let is_set = unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    } != 0;
    if is_set { Ok(job) } else { Err(io::Error::last_os_error()) }
}

/// What it means to end with this status, if that is a crash.
pub(super) fn crash(status: ExitStatus) -> Option<&'static str> {
    match status.code()? as u32 {
        0xC000_0005 => Some("it used memory that is not its own (access violation)"),
        0xC000_0094 => Some("it divided by zero"),
        0xC000_00FD => Some("its stack overflowed"),
        _ => None,
    }
}
