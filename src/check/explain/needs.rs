//! Needs that ask for more than the level has.

use hashbrown::HashSet;

use crate::grid::Pos;
use crate::level::{ConditionId, KeyId, Level};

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
    let doors = level.doors.iter().filter_map(|it| Some((it.need?, it.at, level.door_at(it))));
    let exits = level.items.iter().filter_map(|it| Some((it.need?, it.at, level.item_at(it))));
    let portals = level.portals.iter().filter_map(|it| {
        Some((it.need?, it.from, format!("the portal at {}", level.place(it.from.pos()))))
    });
    let (totals, mut told, mut findings) = (level.key_totals(), HashSet::new(), Vec::new());
    for (need, at, subject) in doors.chain(exits).chain(portals) {
        for (key, _) in level.condition(need).leaves().into_iter().filter(|it| !is_told(it.0)) {
            let finding = shortage(
                level,
                &subject,
                at.pos(),
                need,
                (key, totals[key as usize]),
                Severity::Warning,
            );
            findings.extend(finding.filter(|_| told.insert(key)));
        }
    }
    findings
}
