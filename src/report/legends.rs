//! The legends that a project has met, each read once, and which of their rules have matched.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::read::{Error, Files, Legend, Warning, WarningCode};

/// By file.
#[derive(Debug, Default)]
pub(super) struct Legends(Mutex<BTreeMap<PathBuf, Arc<LegendInUse>>>);

#[derive(Debug, Default)]
pub(super) struct LegendInUse {
    pub(super) legend: Arc<Legend>,
    pub(super) path: Option<PathBuf>,
    /// The lines of the rules that have matched, once a level has been read by it.
    matched: Mutex<Option<BTreeSet<usize>>>,
}

impl Legends {
    pub(super) fn open(&self, files: &dyn Files, path: &Path) -> Result<Arc<LegendInUse>, Error> {
        let mut known = locked(&self.0);
        if !known.contains_key(path) {
            let legend = Arc::new(Legend::open_in(files, path)?);
            known.insert(path.into(), LegendInUse::new(legend, Some(path.into())));
        }
        Ok(known[path].clone())
    }

    /// Keeps a legend that has no file.
    pub(super) fn adopt(&self, legend: Arc<Legend>) -> Arc<LegendInUse> {
        let in_use = LegendInUse::new(legend, None);
        locked(&self.0).insert(PathBuf::new(), in_use.clone());
        in_use
    }

    pub(super) fn idle_entries(&self) -> Vec<Warning> {
        locked(&self.0).values().flat_map(|it| it.idle_entries()).collect()
    }
}

impl LegendInUse {
    fn new(legend: Arc<Legend>, path: Option<PathBuf>) -> Arc<Self> {
        Arc::new(Self { legend, path, matched: Mutex::default() })
    }

    pub(super) fn note_matches(&self, lines: impl Iterator<Item = usize>) {
        locked(&self.matched).get_or_insert_default().extend(lines);
    }

    fn idle_entries(&self) -> Vec<Warning> {
        let Some(matched) = &*locked(&self.matched) else { return Vec::new() };
        let file = self.path.as_deref().unwrap_or(Path::new("the legend")).display();
        let warning = |line| {
            let message = format!(
                "{file}:{line}: this rule matches nothing, or only what an earlier rule takes"
            );
            Warning::new(WarningCode::IdleEntry, None, &message)
        };
        self.legend
            .rule_lines()
            .into_iter()
            .filter(|line| !matched.contains(line))
            .map(warning)
            .collect()
    }
}

/// What is kept under these locks is whole at every moment.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
