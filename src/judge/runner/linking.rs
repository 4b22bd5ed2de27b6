//! The flags that differ by linker.
//!
//! Contest programs recurse deeply. On Linux a run sets the size of their stack. Windows takes it from
//! the program, and macOS lets a run have under 64 MB, so there the linker is told.

use std::ffi::OsStr;
use std::path::Path;

use super::build::Build;
use super::limits::MEGABYTE;

/// Every linker takes this much, and it fits in a program of 32 bits.
const MOST_STACK: u64 = 256 * MEGABYTE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Linker {
    Apple,
    Microsoft,
    Mingw,
    Other,
}

impl Linker {
    /// `question` is the flag that makes the compiler name its target.
    pub(super) fn of(compiler: &Path, question: &str, build: &Build<'_>) -> Self {
        let target = cfg!(any(windows, target_os = "macos"))
            .then(|| build.step(compiler, [OsStr::new(question)]).ok());
        Self::of_target(&target.flatten().unwrap_or_default())
    }

    fn of_target(target: &str) -> Self {
        let signs = [
            ("-apple-", Self::Apple),
            ("-msvc", Self::Microsoft),
            ("mingw", Self::Mingw),
            ("-windows-gnu", Self::Mingw),
        ];
        signs
            .into_iter()
            .find(|(sign, _)| target.contains(sign))
            .map_or(Self::Other, |(_, linker)| linker)
    }

    pub(super) fn c_flags(self, memory: u64) -> Vec<String> {
        let maths = (self != Self::Microsoft).then(|| "-lm".into());
        maths.into_iter().chain(self.stack(memory).map(|it| format!("-Wl,{it}"))).collect()
    }

    pub(super) fn rust_flags(self, memory: u64) -> Vec<String> {
        // Only Microsoft's is started without a C compiler between.
        let through = if self == Self::Microsoft { "" } else { "-Wl," };
        Vec::from_iter(self.stack(memory).map(|it| format!("-Clink-arg={through}{it}")))
    }

    fn stack(self, memory: u64) -> Option<String> {
        // Apple's wants whole pages.
        let bytes = memory.clamp(MEGABYTE, MOST_STACK) / MEGABYTE * MEGABYTE;
        match self {
            Self::Apple => Some(format!("-stack_size,{bytes:#x}")),
            Self::Microsoft => Some(format!("/STACK:{bytes}")),
            Self::Mingw => Some(format!("--stack,{bytes}")),
            Self::Other => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Linker, MEGABYTE};

    #[test]
    fn each_linker_is_asked_for_a_stack_in_its_own_words() {
        let c = |target| Linker::of_target(target).c_flags(512 * MEGABYTE).join(" ");
        assert_eq!(c("arm64-apple-darwin24.1.0\n"), "-lm -Wl,-stack_size,0x10000000");
        assert_eq!(c("x86_64-w64-mingw32\n"), "-lm -Wl,--stack,268435456");
        assert_eq!(c("x86_64-pc-windows-msvc\n"), "-Wl,/STACK:268435456");
        assert_eq!(c("x86_64-linux-gnu\n"), "-lm");

        let rust = |target| Linker::of_target(target).rust_flags(2 * MEGABYTE + 1).join(" ");
        assert_eq!(rust("host: x86_64-pc-windows-msvc\n"), "-Clink-arg=/STACK:2097152");
        assert_eq!(rust("host: x86_64-pc-windows-gnu\n"), "-Clink-arg=-Wl,--stack,2097152");
        assert_eq!(rust(""), "");
    }
}
