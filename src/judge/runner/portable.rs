//! A process, where there are no process groups. Its memory is not measured.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// Dropping it kills the process, and on Windows its children too if it is still running.
pub(super) struct Family(Child);

impl Family {
    pub(super) fn start(mut command: Command, _memory: u64) -> io::Result<Self> {
        command.spawn().map(Self)
    }

    pub(super) fn exit(&mut self) -> io::Result<Option<(ExitStatus, u64)>> {
        Ok(self.0.try_wait()?.map(|status| (status, 0)))
    }

    pub(super) fn memory(&self) -> u64 {
        0
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            let id = self.0.id().to_string();
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output();
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}
