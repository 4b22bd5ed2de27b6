use std::borrow::Cow;

use crate::draw::palette::{TINTS, VERMILLION};
use crate::draw::scene::{Chart, Fill, Form, Scene, Shown, Step, Stroke, Swatch, Zone};
use crate::grid::Pos;
use crate::keys::{Evidence, Map, Missed, Why};
use crate::level::Level;
use crate::text::{count, list};

use super::labels::label_zones;
use super::symbols::Symbols;
use super::symbols::door_name;
use super::{side, walls};

const MOST_NAMES: usize = 26;
const MOST_RINGS: usize = 25;
/// A page tells why a thing is missed, which may take as long as the route to it.
const MOST_REASONS: usize = 4096;

/// A keys map: what each round reaches, and what is missed.
pub(crate) struct KeysScene<'a> {
    pub(crate) setting: Setting<'a>,
    pub(crate) evidence: &'a Evidence,
}

/// The two kinds of map that the keys question is asked of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting<'a> {
    /// A contest's.
    Contest(&'a Map),
    /// A level.
    Level(&'a Level),
}

impl Scene for KeysScene<'_> {
    fn size(&self) -> (usize, usize) {
        match self.setting {
            Setting::Contest(map) => (map.width(), map.height()),
            Setting::Level(level) => (level.width(), level.height()),
        }
    }

    fn is_from_the_side(&self) -> bool {
        matches!(self.setting, Setting::Level(level) if level.side.is_some())
    }

    fn chart(&self) -> Chart {
        let level = match self.setting {
            Setting::Contest(map) => Cow::Owned(map.into()),
            Setting::Level(level) => Cow::Borrowed(level),
        };
        let mut chart = match &level.side {
            Some(view) => side::of_rounds(&level, view, self.evidence),
            None => self.ground(&level),
        };
        let rounds = self.evidence.rounds.len();
        chart.steps.extend((0..rounds).map(|it| Step { caption: self.tell_round(it), shift: 0 }));
        let mut things = Symbols::new(&level);
        things.shows_rounds = true;
        things.reasons.extend(
            self.evidence
                .missed
                .iter()
                .enumerate()
                .take(MOST_REASONS)
                .map(|(index, missed)| (missed.at, reason(missed, &self.evidence.needs(index)))),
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
        if level.side.is_none() {
            label_zones(&mut chart, 20, |zone| (zone < rounds as u32).then(|| zone.to_string()));
        }
        chart
    }
}

impl KeysScene<'_> {
    /// Its first zones are the rounds.
    fn ground(&self, level: &Level) -> Chart {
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
        }
        // A contest's map keeps the character that its input has for a wall.
        let glyph = if matches!(self.setting, Setting::Contest(_)) { '*' } else { '#' };
        let wall = walls::add_walls_as(&mut chart, glyph);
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
        chart
    }

    pub(crate) fn place(&self, at: Pos) -> String {
        if let Setting::Level(level) = self.setting { level.place(at) } else { at.to_string() }
    }

    pub(crate) fn tell_round(&self, number: usize) -> String {
        let round = &self.evidence.rounds[number];
        let mut clauses = Vec::new();
        if !round.doors.is_empty() {
            clauses.push(format!(
                "opens {}",
                named("door", round.doors.iter().map(|name| door_name(name)))
            ));
        }
        clauses.push(format!("reaches {}", count(round.cells, "cell")));
        if round.treasure > 0 {
            clauses.push(format!("collects {}", count(round.treasure, "treasure")));
        }
        if !round.keys.is_empty() {
            clauses.push(format!("finds {}", named("key", &round.keys)));
        }
        format!("Round {number}: {}.", clauses.join("; "))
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
pub(crate) fn named<T: ToString>(noun: &str, names: impl IntoIterator<Item = T>) -> String {
    let names: Vec<String> = names.into_iter().map(|it| it.to_string()).collect();
    let (all, ending) = (list(&names, MOST_NAMES), if names.len() == 1 { "" } else { "s" });
    // A name such as `key_a` says what it is.
    if names.iter().all(|it| it.to_lowercase().contains(noun)) {
        all
    } else {
        format!("{noun}{ending} {all}")
    }
}

pub(crate) fn reason(missed: &Missed, needs: &[String]) -> String {
    match missed.why {
        Why::WalledIn => "walled in, even with every door open".into(),
        Why::Locked if is_behind_own_door(missed, needs) => "locked behind its own door".into(),
        Why::Locked => {
            format!("locked away, on a route that needs {}", named("key", needs))
        }
    }
}

pub(crate) fn is_behind_own_door(missed: &Missed, needs: &[String]) -> bool {
    missed.why == Why::Locked && needs == missed.name.as_slice()
}
