//! The legends that a project has met, each read once, and what has become of their entries.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::read::legend::Usage;
use crate::read::{Error, Files, Legend, Warning, WarningCode};

/// By file.
#[derive(Debug, Default)]
pub(super) struct Legends(Mutex<BTreeMap<PathBuf, Arc<LegendInUse>>>);

#[derive(Debug, Default)]
pub(super) struct LegendInUse {
    pub(super) legend: Arc<Legend>,
    pub(super) path: Option<PathBuf>,
    /// `None` until a map has been read by it.
    usage: Mutex<Option<Usage>>,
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

    pub(super) fn idle_entries(&self) -> Vec<Warning> {
        locked(&self.0).values().flat_map(|it| it.idle_entries()).collect()
    }
}

impl LegendInUse {
    pub(super) fn new(legend: Arc<Legend>, path: Option<PathBuf>) -> Arc<Self> {
        Arc::new(Self { legend, path, usage: Mutex::default() })
    }

    pub(super) fn note(&self, usage: &Usage) {
        locked(&self.usage).get_or_insert_default().add(usage);
    }

    pub(super) fn idle_entries(&self) -> Vec<Warning> {
        let file = self.path.as_deref().unwrap_or(Path::new("the legend")).display();
        let entries = locked(&self.usage)
            .as_ref()
            .map(|usage| self.legend.idle_entries(usage))
            .unwrap_or_default();
        let warning = |(line, cause)| {
            Warning::new(WarningCode::IdleEntry, None, &format!("{file}:{line}: {cause}"))
        };
        entries.into_iter().map(warning).collect()
    }
}

/// What is kept under these locks is whole at every moment.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
