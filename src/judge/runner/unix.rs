//! A process and all that it starts, on Unix.
//!
//! They share a process group, which one signal ends. On Linux this process also adopts those that
//! left the group, and `/proc` tells how much memory they hold while they run.

#![allow(unsafe_code, reason = "the standard library has no process groups, limits or usage")]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;
use std::{fs, io};

use libc::pid_t;

/// The unit of `ru_maxrss`.
const USAGE_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// The children that this process had before it ran anything, such as a shell's `>(tee log)`.
static INHERITED: LazyLock<Vec<pid_t>> =
    LazyLock::new(|| descendants(&[]).iter().map(|member| member.id).collect());

/// Dropping it kills every member.
pub(super) struct Family {
    leader: pid_t,
    has_ended: bool,
}

impl Family {
    /// As on a judge, the stack may take all of `memory`.
    pub(super) fn start(mut command: Command, memory: u64) -> io::Result<Self> {
        LazyLock::force(&INHERITED);
        #[cfg(target_os = "linux")]
        // SAFETY: this sets a flag of this process and touches no memory.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
        }
        let set_up = move || {
            let mut stack = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: every pointer is to a live local. If a call fails, a default stays.
            unsafe {
                libc::setrlimit(libc::RLIMIT_CORE, &stack);
                libc::getrlimit(libc::RLIMIT_STACK, &mut stack);
                stack.rlim_cur = stack.rlim_max.min(memory.min(1 << 30) as libc::rlim_t);
                libc::setrlimit(libc::RLIMIT_STACK, &stack);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            }
            Ok(())
        };
        // SAFETY: between fork and exec, `set_up` only makes system calls: no locks, no allocation.
        let child = unsafe { command.process_group(0).pre_exec(set_up) }.spawn()?;
        Ok(Self { leader: child.id() as pid_t, has_ended: false })
    }

    /// Once the leader has ended: how, and the most memory that it held, or 0 if that is unknown.
    pub(super) fn exit(&mut self) -> io::Result<Option<(ExitStatus, u64)>> {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, and every pointer is to a live local.
        let (ended, usage, own_usage) = unsafe {
            let (mut usage, mut own_usage) = std::mem::zeroed::<(libc::rusage, libc::rusage)>();
            libc::getrusage(libc::RUSAGE_SELF, &mut own_usage);
            (libc::wait4(self.leader, &mut status, libc::WNOHANG, &mut usage), usage, own_usage)
        };
        if ended < 0 {
            return Err(io::Error::last_os_error());
        }
        self.has_ended = ended != 0;
        // A child's peak starts out as that of the process it was forked from.
        let peak = if usage.ru_maxrss > own_usage.ru_maxrss { usage.ru_maxrss as u64 } else { 0 };
        Ok(self.has_ended.then(|| (ExitStatus::from_raw(status), peak * USAGE_UNIT)))
    }

    /// The most memory that a member holds now, or 0 without `/proc`. A sum would count shared
    /// pages twice.
    pub(super) fn memory(&self) -> u64 {
        descendants(&INHERITED).iter().map(|member| member.resident).max().unwrap_or(0)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        kill(-self.leader);
        if !self.has_ended {
            kill(self.leader);
            reap(self.leader, 0);
        }
        while reap(-1, libc::WNOHANG) >= 0 {
            let strays = descendants(&INHERITED);
            // One that cannot be killed would be waited for in vain.
            if strays.iter().filter(|stray| kill(stray.id)).count() == 0 {
                break;
            }
            std::thread::yield_now();
        }
    }
}

fn kill(target: pid_t) -> bool {
    // SAFETY: this touches no memory, and callers name only what this process started.
    unsafe { libc::kill(target, libc::SIGKILL) == 0 }
}

/// Negative if there is no such child.
fn reap(child: pid_t, options: i32) -> pid_t {
    // SAFETY: a null status is allowed.
    unsafe { libc::waitpid(child, std::ptr::null_mut(), options) }
}

#[derive(Clone, Copy)]
struct Member {
    id: pid_t,
    parent: pid_t,
    resident: u64,
}

/// Every process below this one, but for the `spared` and theirs.
fn descendants(spared: &[pid_t]) -> Vec<Member> {
    // SAFETY: this only reads a constant of the system.
    let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64;
    let describe = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The name, in brackets, may hold anything; the fields after it are plain.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |index| after_name.split_whitespace().nth(index)?.parse::<u64>().ok();
        Some(Member { id, parent: field(1)? as pid_t, resident: field(21)? * page })
    };
    let all: Vec<Member> =
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(describe).collect();
    let children = |parent: pid_t| {
        all.iter().filter(move |it| it.parent == parent && !spared.contains(&it.id)).copied()
    };
    let mut found: Vec<Member> = children(std::process::id() as pid_t).collect();
    let mut done = 0;
    while let Some(member) = found.get(done).filter(|_| done < all.len()) {
        found.extend(children(member.id));
        done += 1;
    }
    found
}
