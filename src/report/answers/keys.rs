//! The report of `keys`.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use serde::Serialize;

use crate::draw::scenes::keys::{KeysScene, Setting, is_behind_own_door, named, reason};
use crate::draw::{Caption, Scene};
use crate::grid::Pos;
use crate::keys::{Answer, Evidence, Kind, Map, Missed, Why};
use crate::level::{Level, Start};
use crate::report::Reading;
use crate::report::json::{self, Each, Place};
use crate::report::origin::Origin;
use crate::text::{abridged, count, list};

use super::report::Contents;

/// What can be collected on a level, or in one case of a contest's input.
///
/// The work is done when it is asked for, so a contest's plain answer costs no evidence.
#[derive(Clone, Debug)]
pub struct KeysReport {
    subject: Subject,
    /// On a level, this leaves out the lists of keys that missed things need.
    brief: OnceLock<Evidence>,
}

#[derive(Clone, Debug)]
enum Subject {
    Contest(Origin, Box<Map>),
    Level(Box<Reading>),
}

impl KeysReport {
    pub(in crate::report) fn of_contest(origin: Origin, map: Map) -> Self {
        Self { subject: Subject::Contest(origin, Box::new(map)), brief: OnceLock::new() }
    }

    pub(in crate::report) fn of_level(reading: Reading) -> Self {
        Self { subject: Subject::Level(Box::new(reading)), brief: OnceLock::new() }
    }

    /// The totals.
    pub fn answer(&self) -> Answer {
        match &self.subject {
            Subject::Contest(_, map) if self.brief.get().is_none() => map.solve(),
            _ => self.brief().answer.clone(),
        }
    }

    fn brief(&self) -> &Evidence {
        self.brief.get_or_init(|| match &self.subject {
            Subject::Contest(_, map) => map.explain(),
            Subject::Level(reading) => reading.level().keys_in_brief(),
        })
    }

    fn keys_scene(&self) -> KeysScene<'_> {
        let setting = match &self.subject {
            Subject::Contest(_, map) => Setting::Contest(map),
            Subject::Level(reading) => Setting::Level(reading.level()),
        };
        KeysScene { setting, evidence: self.brief() }
    }
}

impl fmt::Display for KeysReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::Contest(..) => writeln!(f, "{}", self.answer().collected),
            Subject::Level(_) => self.write_caption(f),
        }
    }
}

impl Contents for KeysReport {
    fn reading(&self) -> Option<&Reading> {
        if let Subject::Level(reading) = &self.subject { Some(reading) } else { None }
    }

    fn json(&self) -> String {
        let fields = fields(self.brief(), self.reading().map(Reading::level));
        match &self.subject {
            Subject::Contest(origin, map) => {
                json::of_map(origin, None, (map.width(), map.height()), fields)
            }
            Subject::Level(reading) => reading.json(fields),
        }
    }

    fn origin(&self) -> &Origin {
        match &self.subject {
            Subject::Contest(origin, _) => origin,
            Subject::Level(reading) => &reading.origin,
        }
    }

    fn caption(&self) -> Caption {
        let caption = caption(&self.keys_scene());
        match self.reading() {
            Some(reading) => reading.introduce(caption),
            None => caption,
        }
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(self.keys_scene())
    }
}

fn caption(scene: &KeysScene<'_>) -> Caption {
    let Evidence { answer, rounds, .. } = scene.evidence;
    let (held, start) = match scene.setting {
        Setting::Contest(map) => (map.held(), Start::Outside),
        Setting::Level(level) => {
            let held = level.key_names.iter().zip(&level.held).filter(|&(_, &amount)| amount > 0);
            (held.map(|(name, _)| name.clone()).collect(), level.start())
        }
    };
    let mut summary = vec![
        format!(
            "The player collects {} of {} and reaches {}.",
            answer.collected,
            count(answer.total, "treasure"),
            count(answer.reachable_cells, "cell"),
        ),
        format!(
            "They start {}, holding {}.",
            if let Start::At(at) = start {
                format!("at {}", scene.place(at))
            } else {
                "outside".into()
            },
            if held.is_empty() { "no key".into() } else { named("key", &held) }
        ),
    ];
    if matches!(scene.setting, Setting::Level(level) if level.side.is_some()) {
        summary.push("This is an upper bound: it takes every key as reusable and every door as open or shut at will, and merges all plays. `gridkeep check` applies the real rules.".into());
    } else if matches!(scene.setting, Setting::Level(level) if !level.mechanics().are(crate::play::Property::LockAndKey))
    {
        summary.push("This is an upper bound: it takes crates, pits, ice, belts and forced portals as floor, toggles and plates as keys, and every key as reusable. `gridkeep check` applies the real rules.".into());
    } else if matches!(scene.setting, Setting::Level(level) if level.has_irreversible_steps()) {
        summary.push("This is an upper bound: it takes every key as reusable and merges all plays. `gridkeep check` applies the real rules.".into());
    }
    if matches!(scene.setting, Setting::Level(level) if level.is_start_blocked()) {
        summary.push("The start is inside a wall or a shut door.".into());
    }
    let course = (0..rounds.len()).map(|round| scene.tell_round(round));
    Caption {
        summary,
        course: abridged(course, 30, |rest| {
            format!("{rest} more rounds follow; --json lists them.")
        }),
        notes: tell_missed(scene.evidence, |at| scene.place(at)),
    }
}

/// A sentence for each reason, with the things that are missed for it.
fn tell_missed(evidence: &Evidence, place: impl Fn(Pos) -> String) -> Vec<String> {
    const MOST_GROUPS: usize = 10;
    let (mut groups, mut by_needs): (Vec<(String, Vec<&Missed>)>, _) = (Vec::new(), HashMap::new());
    let (mut by_way, mut others) = (HashMap::new(), 0);
    for (index, thing) in evidence.missed.iter().enumerate() {
        let way = evidence.door_path_to(index).map(|way| (way, &thing.name));
        let known = way.and_then(|way| by_way.get(&way).copied());
        // Working out the needs is what takes time, so it ends with the groups that are told.
        if known.is_none() && way.is_some() && groups.len() > MOST_GROUPS + 1 {
            others += 1;
            continue;
        }
        let group = known.unwrap_or_else(|| {
            let needs = evidence.needs(index);
            let (is_own, reason) = (is_behind_own_door(thing, &needs), reason(thing, &needs));
            *by_needs.entry((needs, is_own)).or_insert_with(|| {
                groups.push((reason, Vec::new()));
                groups.len() - 1
            })
        });
        by_way.extend(way.map(|way| (way, group)));
        groups[group].1.push(thing);
    }
    let tell = |(reason, things): &(String, Vec<&Missed>)| {
        let things = things.iter().map(|thing| match &thing.name {
            Some(name) => format!("key {name} at {}", place(thing.at)),
            None => format!("treasure at {}", place(thing.at)),
        });
        format!("Missed {}: {reason}.", list(things, 4))
    };
    abridged(groups.iter().map(tell), MOST_GROUPS, |rest| {
        let things: usize = groups[groups.len() - rest..].iter().map(|group| group.1.len()).sum();
        format!("Missed {} more; --json lists them.", things + others)
    })
}

#[derive(Serialize)]
struct Fields<Rounds, Misses> {
    treasure: Treasure,
    reachable_cells: usize,
    rounds: Rounds,
    missed: Misses,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_upper_bound: Option<bool>,
}

#[derive(Serialize)]
struct Treasure {
    collected: usize,
    total: usize,
}

#[derive(Serialize)]
struct Round<'a> {
    keys: &'a [String],
    treasure: usize,
}

#[derive(Serialize)]
struct MissedFields<'a> {
    kind: &'static str,
    name: Option<&'a str>,
    #[serde(flatten)]
    place: Place<'a>,
    why: &'static str,
    needs: Cow<'a, [String]>,
}

fn fields<'a>(
    evidence @ Evidence { answer, rounds, missed, .. }: &'a Evidence,
    level: Option<&'a Level>,
) -> impl Serialize + 'a {
    Fields {
        is_upper_bound: level.map(Level::has_irreversible_steps),
        treasure: Treasure { collected: answer.collected, total: answer.total },
        reachable_cells: answer.reachable_cells,
        rounds: Each(
            rounds.iter().map(|round| Round { keys: &round.keys, treasure: round.treasure }),
        ),
        missed: Each(missed.iter().enumerate().map(move |(index, missed)| MissedFields {
            kind: if missed.kind == Kind::Key { "key" } else { "treasure" },
            name: missed.name.as_deref(),
            place: Place::new(level, Some(missed.at)),
            why: if missed.why == Why::Locked { "locked" } else { "walled-in" },
            needs: evidence.needs(index),
        })),
    }
}
