use std::borrow::Cow;
use std::collections::HashMap;

use crate::draw::palette::{TINTS, VERMILLION};
use crate::draw::scene::{Chart, Fill, Form, Shown, Step, Story, Stroke, Subject, Swatch, Zone};
use crate::grid::Pos;
use crate::keys::{Evidence, Map, Missed, Why};
use crate::level::{Level, Start};
use crate::text::{count, list};

use super::abridged;
use super::furniture::Furniture;
use super::furniture::door_name;
use super::labels::label_zones;
use super::walls;

const MOST_NAMES: usize = 26;
const MOST_RINGS: usize = 25;

/// A keys map: what each round reaches, and what is missed.
#[derive(Debug)]
pub struct KeysScene<'a> {
    /// The map.
    pub setting: Setting<'a>,
    /// Its evidence.
    pub evidence: &'a Evidence,
}

/// The two kinds of map that the keys question is asked of.
#[derive(Clone, Copy, Debug)]
pub enum Setting<'a> {
    /// A contest's.
    Contest(&'a Map),
    /// A level.
    Level(&'a Level),
}

impl Subject for KeysScene<'_> {
    fn size(&self) -> (usize, usize) {
        match self.setting {
            Setting::Contest(map) => (map.width(), map.height()),
            Setting::Level(level) => (level.width(), level.height()),
        }
    }

    fn story(&self) -> Story {
        let Evidence { answer, rounds, missed, .. } = self.evidence;
        let (held, start) = match self.setting {
            Setting::Contest(map) => (map.held(), Start::Outside),
            Setting::Level(level) => {
                let held =
                    level.key_names.iter().zip(&level.held).filter(|&(_, &amount)| amount > 0);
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
                    format!("at {}", self.place(at))
                } else {
                    "outside".into()
                },
                if held.is_empty() { "no key".into() } else { named("key", &held) }
            ),
        ];
        if matches!(self.setting, Setting::Level(level) if level.has_irreversible_steps()) {
            summary.push("This is an upper bound: it takes every key as reusable and merges all plays. `gridkeep check` applies the real rules.".into());
        }
        let course = (0..rounds.len()).map(|round| self.tell_round(round));
        Story {
            summary,
            course: abridged(course, 30, |rest| {
                format!("{rest} more rounds follow; --json lists them.")
            }),
            notes: tell_missed(missed, |at| self.place(at)),
        }
    }

    fn chart(&self) -> Chart {
        let level = match self.setting {
            Setting::Contest(map) => Cow::Owned(map.into()),
            Setting::Level(level) => Cow::Borrowed(level),
        };
        let mut chart = walls::chart_of(&level.plan);
        let rounds = self.evidence.rounds.len();
        for round in 0..rounds {
            let glyph = char::from_digit(round as u32, 10).unwrap_or('+');
            chart.add_zone(Zone {
                fill: tint(round),
                shown: Shown::since(round),
                glyph,
                name: format!("reached in round {round}"),
            });
            chart.steps.push(Step { caption: self.tell_round(round), shift: 0 });
        }
        let wall = walls::add_walls(&mut chart);
        let unreached = chart.add_zone(Zone {
            fill: Fill::Hatched,
            shown: Shown::since(rounds - 1),
            glyph: '.',
            name: "never reached".into(),
        });

        let zone = |at| {
            if level.is_floor(at) {
                self.evidence.round_at(at).map_or(unreached, |round| round as u32)
            } else {
                wall
            }
        };
        chart.ground = level.plan.size.positions().map(zone).collect();
        self.add_key(&mut chart);
        let mut things = Furniture::new(&level);
        things.shows_rounds = true;
        // Only a page shows them, and none has this many symbols.
        things.reasons.extend(
            self.evidence.missed.iter().take(1 << 16).map(|missed| (missed.at, reason(missed))),
        );
        things.place(&mut chart, self.evidence);
        if self.evidence.missed.len() <= MOST_RINGS {
            let ring = |missed: &Missed| Stroke {
                form: Form::Ring(missed.at),
                colour: VERMILLION,
                shown: Shown::ALWAYS,
            };
            chart.strokes.extend(self.evidence.missed.iter().map(ring));
        }
        label_zones(&mut chart, 20, |zone| (zone < wall).then(|| zone.to_string()));
        chart
    }
}

impl KeysScene<'_> {
    fn place(&self, at: Pos) -> String {
        if let Setting::Level(level) = self.setting { level.place(at) } else { at.to_string() }
    }

    fn tell_round(&self, number: usize) -> String {
        let round = &self.evidence.rounds[number];
        let mut deeds = Vec::new();
        if !round.doors.is_empty() {
            deeds.push(format!(
                "opens {}",
                named("door", round.doors.iter().map(|name| door_name(name)))
            ));
        }
        deeds.push(format!("reaches {}", count(round.cells, "cell")));
        if round.treasure > 0 {
            deeds.push(format!("collects {}", count(round.treasure, "treasure")));
        }
        if !round.keys.is_empty() {
            deeds.push(format!("finds {}", named("key", &round.keys)));
        }
        format!("Round {number}: {}.", deeds.join("; "))
    }

    fn add_key(&self, chart: &mut Chart) {
        let rounds = self.evidence.rounds.len();
        for round in 0..rounds.min(TINTS.len()) {
            let alike = (round..rounds).step_by(TINTS.len());
            let meaning = if rounds <= TINTS.len() {
                format!("reached in round {round}")
            } else {
                format!("round {}", list(alike, 5))
            };
            chart.explain(Swatch::Ground(tint(round), round.to_string()), "", meaning);
        }
        chart.explain(
            None,
            "0",
            if rounds > 10 {
                "floor, by the round that reaches it (+ after round 9)"
            } else {
                "floor, by the round that reaches it"
            },
        );
        chart.explain(Swatch::Ground(Fill::Hatched, String::new()), ".", "floor never reached");
    }
}

fn tint(round: usize) -> Fill {
    Fill::Plain(TINTS[round % TINTS.len()])
}

/// `key a`, or `keys a and b`.
fn named<T: ToString>(
    noun: &str,
    names: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
) -> String {
    let names = names.into_iter();
    format!("{noun}{} {}", if names.len() == 1 { "" } else { "s" }, list(names, MOST_NAMES))
}

fn reason(missed: &Missed) -> String {
    match missed.why {
        Why::WalledIn => "walled in, even with every door open".into(),
        Why::Locked if is_behind_own_door(missed) => "locked behind its own door".into(),
        Why::Locked => {
            format!("locked away, on a route that needs {}", named("key", &missed.needs))
        }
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

fn is_behind_own_door(missed: &Missed) -> bool {
    missed.why == Why::Locked && missed.needs == missed.name.as_slice()
}
