//! A process and all that it starts, on Unix.
//!
//! They share a process group, which one signal ends. On Linux this process also adopts those that
//! left the group, and `/proc` tells what they use while they run.

#![allow(unsafe_code, reason = "the standard library has no process groups, limits or usage")]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use libc::pid_t;

use super::limits::Usage;

/// The unit of `ru_maxrss`.
const USAGE_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// The children that this process had before it ran anything, such as a shell's `>(tee log)`.
static INHERITED: LazyLock<Vec<pid_t>> =
    LazyLock::new(|| descendants(|_| true).iter().map(|member| member.id).collect());

/// The leaders of the families that are running. It is locked while one starts, so that no new leader
/// is taken for a stray.
fn leaders() -> MutexGuard<'static, Vec<pid_t>> {
    static LEADERS: Mutex<Vec<pid_t>> = Mutex::new(Vec::new());
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it kills every member.
pub(super) struct ProcessTree {
    leader: pid_t,
    has_ended: bool,
}

impl ProcessTree {
    /// Its stack may take so many bytes.
    pub(super) fn start(mut command: Command, most_stack: u64) -> io::Result<Self> {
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
                stack.rlim_cur = stack.rlim_max.min(most_stack as libc::rlim_t);
                libc::setrlimit(libc::RLIMIT_STACK, &stack);
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            }
            Ok(())
        };
        let mut leaders = leaders();
        // SAFETY: between fork and exec, `set_up` only makes system calls: no locks, no allocation.
        let child = unsafe { command.process_group(0).pre_exec(set_up) }.spawn()?;
        leaders.push(child.id() as pid_t);
        Ok(Self { leader: child.id() as pid_t, has_ended: false })
    }

    /// Once the leader has ended: how, and what it used. Its memory is 0 if that is unknown.
    pub(super) fn exit(&mut self) -> io::Result<Option<(ExitStatus, Usage)>> {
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
        let times = [usage.ru_utime, usage.ru_stime]
            .map(|it| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000));
        let usage = Usage { time: times[0] + times[1], memory: peak * USAGE_UNIT };
        Ok(self.has_ended.then(|| (ExitStatus::from_raw(status), usage)))
    }

    /// The members' time so far, and the most memory that one holds now, since a sum would count shared
    /// pages twice. Both are 0 without `/proc`.
    #[cfg(not(target_os = "macos"))]
    pub(super) fn usage(&self) -> Usage {
        let members = self.members(&leaders());
        Usage {
            time: members.iter().map(|it| it.usage.time).sum(),
            memory: members.iter().map(|it| it.usage.memory).max().unwrap_or(0),
        }
    }

    #[cfg(target_os = "macos")]
    pub(super) fn usage(&self) -> Usage {
        super::macos::usage(self.leader)
    }

    /// An orphan in a group of its own cannot be traced to a tree, and counts as one of each.
    fn members(&self, leaders: &[pid_t]) -> Vec<Member> {
        let is_other = |id| id != self.leader && leaders.contains(&id);
        descendants(|child| {
            !INHERITED.contains(&child.id) && !is_other(child.id) && !is_other(child.group)
        })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        kill(-self.leader);
        if !self.has_ended {
            kill(self.leader);
            reap(self.leader);
        }
        let mut leaders = leaders();
        leaders.retain(|&it| it != self.leader);
        while has_strays(&leaders) {
            let mut strays = self.members(&leaders);
            // One that cannot be killed would be waited for in vain.
            strays.retain(|stray| kill(stray.id));
            if strays.is_empty() {
                break;
            }
            for stray in strays {
                reap(stray.id);
            }
        }
    }
}

fn kill(target: pid_t) -> bool {
    // SAFETY: this touches no memory, and callers name only what this process started.
    unsafe { libc::kill(target, libc::SIGKILL) == 0 }
}

/// Waits for it to end, if it is a child.
fn reap(child: pid_t) {
    // SAFETY: a null status is allowed.
    unsafe { libc::waitpid(child, std::ptr::null_mut(), 0) };
}

/// Whether this process has a child that leads no family. It is far quicker than a look at every process.
fn has_strays(leaders: &[pid_t]) -> bool {
    let has_child = |kind, id: pid_t| {
        // SAFETY: `siginfo_t` is plain data, and the pointer is to a live local. Nothing is reaped.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            libc::waitid(kind, id as libc::id_t, &mut info, flags) == 0
        }
    };
    if !has_child(libc::P_ALL, 0) {
        return false;
    }
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    ids.any(|id| !leaders.contains(&id) && has_child(libc::P_PID, id))
}

/// What it means to end with this status, if that is a crash.
pub(super) fn crash(status: ExitStatus) -> Option<&'static str> {
    match status.signal()? {
        libc::SIGSEGV | libc::SIGBUS => {
            Some("it used memory that is not its own (segmentation fault)")
        }
        libc::SIGFPE => Some("it divided by zero (SIGFPE)"),
        libc::SIGABRT => Some("a library found a fault and stopped it (SIGABRT)"),
        libc::SIGILL | libc::SIGTRAP => {
            Some("it came to code that must never be reached (SIGILL or SIGTRAP)")
        }
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Member {
    id: pid_t,
    parent: pid_t,
    group: pid_t,
    #[cfg_attr(target_os = "macos", expect(dead_code, reason = "it has no `/proc`"))]
    usage: Usage,
}

/// The children of this process that are wanted, and every process below those.
fn descendants(is_wanted: impl Fn(&Member) -> bool) -> Vec<Member> {
    // SAFETY: this only reads constants of the system.
    let [page, ticks] =
        [libc::_SC_PAGESIZE, libc::_SC_CLK_TCK].map(|it| unsafe { libc::sysconf(it) } as u64);
    let describe = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The name, in brackets, may hold anything; the fields after it are plain.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let field = |index| after_name.split_whitespace().nth(index)?.parse::<u64>().ok();
        let time = Duration::from_millis((11..15).map(field).sum::<Option<u64>>()? * 1000 / ticks);
        let usage = Usage { time, memory: field(21)? * page };
        Some(Member { id, parent: field(1)? as pid_t, group: field(2)? as pid_t, usage })
    };
    let all: Vec<Member> =
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(describe).collect();
    let children = |parent: pid_t| all.iter().filter(move |it| it.parent == parent).copied();
    let mut found: Vec<Member> = children(std::process::id() as pid_t).filter(is_wanted).collect();
    let mut done = 0;
    while done < found.len().min(all.len()) {
        found.extend(children(found[done].id));
        done += 1;
    }
    found
}
