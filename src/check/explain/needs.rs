//! Needs that ask for more than the level has.

use hashbrown::HashSet;

use crate::grid::Pos;
use crate::level::{Cell, ConditionId, KeyId, Level};

use crate::check::{Code, Finding, Severity};

/// The finding, if the level's `total` of this key is too little for the need of `subject`.
pub(super) fn shortage(
    level: &Level,
    subject: &str,
    at: Pos,
    need: ConditionId,
    (key, total): (KeyId, u64),
    severity: Severity,
) -> Option<Finding> {
    let leaves = level.condition(need).leaves();
    let wanted = leaves
        .iter()
        .filter(|it| it.0 == key)
        .map(|it| it.1)
        .min()
        .filter(|&wanted| wanted > total)?;
    let name = level.short_name(key);
    let (code, lack) = match total {
        0 => (Code::UnknownNeed, format!("needs {name}, which nothing in the level gives")),
        _ => (Code::TooFewKeys, format!("needs {wanted} {name}, but the level has only {total}")),
    };
    Some(Finding::new(code, severity, at, format!("{subject} {lack}")))
}

/// A warning for each name that some need lacks, unless it `is_told`.
pub(super) fn shortages(level: &Level, is_told: impl Fn(KeyId) -> bool) -> Vec<Finding> {
    let (totals, mut told, mut findings) = (level.key_totals(), HashSet::new(), Vec::new());
    let mut look_at = |need: Option<ConditionId>, at: Cell, subject: &dyn Fn() -> String| {
        let Some(need) = need else { return };
        for (key, wanted) in level.condition(need).leaves() {
            let total = totals[key as usize];
            if wanted > total
                && !is_told(key)
                && !told.contains(&key)
                && let Some(finding) =
                    shortage(level, &subject(), at.pos(), need, (key, total), Severity::Warning)
            {
                told.insert(key);
                findings.push(finding);
            }
        }
    };
    for door in &level.doors {
        look_at(door.need, door.at, &|| level.door_at(door));
    }
    for item in &level.items {
        look_at(item.need, item.at, &|| level.item_at(item));
    }
    for it in &level.portals {
        look_at(it.need, it.from, &|| format!("the portal at {}", level.place(it.from.pos())));
    }
    findings
}
