//! Other forms of a program, whose runs show what is wrong with it.

use std::ffi::OsString;
use std::sync::OnceLock;

use super::languages::Language;
use super::{Limits, MEGABYTE, Program, java};

/// A leak is no fault in a contest, and a failed assertion of the library is to show its line.
const SANITIZER_OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

/// A change that `repair.py` makes to a Python source as it runs it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Repair {
    CopyRepeatedRows,
    CopyDeeply,
    ClampNegativeIndex,
    SkipNegativeIndex,
    CompareDigits,
    KeepRecursionLimit,
}

impl Repair {
    /// The lines of the source at which a repair had something to do, from a run's standard error.
    pub(crate) fn lines(errors: &str) -> Vec<usize> {
        errors.lines().filter_map(|it| it.strip_prefix("repaired line ")?.parse().ok()).collect()
    }
}

impl Program {
    /// The same C or C++ under the compiler's sanitizers, where it has them. The first call builds it.
    pub(crate) fn sanitized(&self) -> Option<&Self> {
        let build = || {
            let language = self.language.filter(|it| matches!(it, Language::C | Language::Cpp))?;
            // The sanitizers take memory of their own.
            let memory = self.limits.memory.saturating_mul(4).saturating_add(512 * MEGABYTE);
            let stack = self.limits.memory.min(self.limits.stack);
            let limits = Limits { memory, stack, ..self.limits };
            let path = &self.source.as_ref()?.path;
            let program = Self::built(path, language, limits, true, self.cancel.clone()).ok()?;
            Some(Box::new(Self { variables: &SANITIZER_OPTIONS, ..program }))
        };
        self.sanitized.get_or_init(build).as_deref()
    }

    /// The same Python source with a repair.
    pub(crate) fn repaired(&self, repair: Repair) -> Option<Self> {
        let path = &self.source.as_ref().filter(|_| self.is_interpreted())?.path;
        let script = ["-c", include_str!("repair.py"), &format!("{repair:?}")].map(OsString::from);
        let (_, interpreter) = self.words.split_last()?;
        Some(self.started_by([interpreter, &script, &[path.into()]].concat()))
    }

    /// The same Java or Python source, such that deep recursion ends in an exception and not at the
    /// limit of memory.
    pub(crate) fn with_small_stack(&self) -> Option<Self> {
        let Some(flag) = self.words.iter().position(|word| word == java::STACK) else {
            return self.repaired(Repair::KeepRecursionLimit);
        };
        let mut words = self.words.clone();
        words[flag] = "-Xss4m".into();
        Some(self.started_by(words))
    }

    /// It shares this one's folder, so the two must not run at the same time.
    fn started_by(&self, words: Vec<OsString>) -> Self {
        Self {
            words,
            source: self.source.clone(),
            warnings: String::new(),
            sanitized: OnceLock::new(),
            scratch: self.scratch.clone(),
            cancel: self.cancel.clone(),
            ..*self
        }
    }
}
