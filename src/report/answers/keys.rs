//! The report of `keys`.

use std::collections::HashMap;
use std::fmt;
use std::sync::OnceLock;

use serde::Serialize;

use crate::draw::scenes::keys::{KeysScene, Setting, is_behind_own_door, named, reason};
use crate::draw::{Scene, Story};
use crate::grid::Pos;
use crate::keys::{Answer, Evidence, Kind, Map, Missed, Why};
use crate::level::{Level, Start};
use crate::report::json::{self, Each, Place};
use crate::report::parts::{Origin, Parts};
use crate::report::{Reading, Report, tell};
use crate::text::{abridged, count, list};

/// What can be collected on a level, or in one case of a contest's input.
///
/// The work is done when it is asked for, so a contest's plain answer costs no evidence.
#[derive(Clone, Debug)]
pub struct KeysReport {
    subject: Subject,
    evidence: OnceLock<Evidence>,
}

#[derive(Clone, Debug)]
enum Subject {
    Contest(Origin, Box<Map>),
    Level(Box<Reading>),
}

impl KeysReport {
    pub(in crate::report) fn of_contest(origin: Origin, map: Map) -> Self {
        Self { subject: Subject::Contest(origin, Box::new(map)), evidence: OnceLock::new() }
    }

    pub(in crate::report) fn of_level(reading: Reading) -> Self {
        Self { subject: Subject::Level(Box::new(reading)), evidence: OnceLock::new() }
    }

    /// The totals.
    pub fn answer(&self) -> Answer {
        match &self.subject {
            Subject::Contest(_, map) if self.evidence.get().is_none() => map.solve(),
            _ => self.evidence().answer.clone(),
        }
    }

    /// The rounds, and what is missed.
    pub fn evidence(&self) -> &Evidence {
        self.evidence.get_or_init(|| match &self.subject {
            Subject::Contest(_, map) => map.explain(),
            Subject::Level(reading) => reading.level().keys(),
        })
    }

    fn keys_scene(&self) -> KeysScene<'_> {
        let setting = match &self.subject {
            Subject::Contest(_, map) => Setting::Contest(map),
            Subject::Level(reading) => Setting::Level(reading.level()),
        };
        KeysScene { setting, evidence: self.evidence() }
    }
}

impl Report for KeysReport {
    fn reading(&self) -> Option<&Reading> {
        if let Subject::Level(reading) = &self.subject { Some(reading) } else { None }
    }

    fn json(&self) -> String {
        let fields = fields(self.evidence(), self.reading().map(Reading::level));
        match &self.subject {
            Subject::Contest(origin, map) => {
                json::of_map(origin, None, (map.width(), map.height()), fields)
            }
            Subject::Level(reading) => reading.json(fields),
        }
    }
}

impl fmt::Display for KeysReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::Contest(..) => writeln!(f, "{}", self.answer().collected),
            Subject::Level(_) => tell(self, f),
        }
    }
}

impl Parts for KeysReport {
    fn origin(&self) -> &Origin {
        match &self.subject {
            Subject::Contest(origin, _) => origin,
            Subject::Level(reading) => &reading.origin,
        }
    }

    fn story(&self) -> Story {
        self.reading().into_iter().fold(story(&self.keys_scene()), |story, it| it.introduce(story))
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(self.keys_scene())
    }
}

fn story(scene: &KeysScene<'_>) -> Story {
    let Evidence { answer, rounds, missed, .. } = scene.evidence;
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
    if matches!(scene.setting, Setting::Level(level) if level.has_irreversible_steps()) {
        summary.push("This is an upper bound: it takes every key as reusable and merges all plays. `gridkeep check` applies the real rules.".into());
    }
    let course = (0..rounds.len()).map(|round| scene.tell_round(round));
    Story {
        summary,
        course: abridged(course, 30, |rest| {
            format!("{rest} more rounds follow; --json lists them.")
        }),
        notes: tell_missed(missed, |at| scene.place(at)),
    }
}

/// A sentence for each reason, with the things that are missed for it.
fn tell_missed(missed: &[Missed], place: impl Fn(Pos) -> String) -> Vec<String> {
    let (mut groups, mut by_needs): (Vec<Vec<&Missed>>, _) = (Vec::new(), HashMap::new());
    for thing in missed {
        let group =
            *by_needs.entry((&thing.needs, is_behind_own_door(thing))).or_insert_with(|| {
                groups.push(Vec::new());
                groups.len() - 1
            });
        groups[group].push(thing);
    }
    let tell = |group: &Vec<&Missed>| {
        let things = group.iter().map(|thing| match &thing.name {
            Some(name) => format!("key {name} at {}", place(thing.at)),
            None => format!("treasure at {}", place(thing.at)),
        });
        format!("Missed {}: {}.", list(things, 4), reason(group[0]))
    };
    abridged(groups.iter().map(tell), 10, |rest| {
        let things: usize = groups[groups.len() - rest..].iter().map(Vec::len).sum();
        format!("Missed {things} more; --json lists them.")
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
    needs: &'a [String],
}

fn fields<'a>(
    Evidence { answer, rounds, missed, .. }: &'a Evidence,
    level: Option<&'a Level>,
) -> impl Serialize + 'a {
    Fields {
        is_upper_bound: level.map(Level::has_irreversible_steps),
        treasure: Treasure { collected: answer.collected, total: answer.total },
        reachable_cells: answer.reachable_cells,
        rounds: Each(
            rounds.iter().map(|round| Round { keys: &round.keys, treasure: round.treasure }),
        ),
        missed: Each(missed.iter().map(move |missed| MissedFields {
            kind: if missed.kind == Kind::Key { "key" } else { "treasure" },
            name: missed.name.as_deref(),
            place: Place::new(level, Some(missed.at)),
            why: if missed.why == Why::Locked { "locked" } else { "walled-in" },
            needs: &missed.needs,
        })),
    }
}
