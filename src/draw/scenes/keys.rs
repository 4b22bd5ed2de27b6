use std::collections::HashMap;

use crate::draw::palette::{BLUE, ORANGE, TINTS, VERMILLION, WALL};
use crate::draw::scene::{
    Chart, Fill, Finish, Form, Piece, Shape, Shown, Step, Story, Stroke, Subject, Swatch, Symbol,
    Zone,
};
use crate::grid::Size;
use crate::keys::{Cell, Evidence, Map, Missed, Why};
use crate::text::{count, list};

use super::abridged;
use super::labels::label_zones;

const MOST_NAMES: usize = 26;
const MOST_RINGS: usize = 25;

/// A keys map: what each round reaches, and what is missed.
#[derive(Debug)]
pub struct KeysScene<'a> {
    /// The map.
    pub map: &'a Map,
    /// Its evidence.
    pub evidence: &'a Evidence,
}

impl Subject for KeysScene<'_> {
    fn size(&self) -> (usize, usize) {
        (self.map.width(), self.map.height())
    }

    fn story(&self) -> Story {
        let Evidence { answer, rounds, missed, .. } = self.evidence;
        let held = self.map.held();
        let summary = vec![
            format!(
                "The player collects {} of {} and reaches {}.",
                answer.collected,
                count(answer.total, "treasure"),
                count(answer.reachable_cells, "cell"),
            ),
            format!(
                "They start outside, holding {}.",
                if held.is_empty() { "no key".into() } else { named("key", &held) }
            ),
        ];
        let course = (0..rounds.len()).map(|round| self.tell_round(round));
        Story {
            summary,
            course: abridged(course, 30, |rest| {
                format!("{rest} more rounds follow; --json lists them.")
            }),
            notes: tell_missed(missed),
        }
    }

    fn chart(&self) -> Chart {
        let (width, height) = self.size();
        let mut chart = Chart::new(Size { width, height });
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
        let wall = chart.add_zone(Zone {
            fill: Fill::Plain(WALL),
            shown: Shown::ALWAYS,
            glyph: '#',
            name: "wall".into(),
        });
        let unreached = chart.add_zone(Zone {
            fill: Fill::Hatched,
            shown: Shown::since(rounds - 1),
            glyph: '.',
            name: "never reached".into(),
        });

        let mut looks = HashMap::new();
        let mut missed = self.evidence.missed.iter().peekable();
        for at in chart.size.positions() {
            let cell = self.map.cell(at).unwrap_or(Cell::Wall);
            let round = if cell == Cell::Wall { None } else { self.evidence.round_at(at) };
            chart.ground.push(
                round.map_or(if cell == Cell::Wall { wall } else { unreached }, |round| {
                    round as u32
                }),
            );
            if matches!(cell, Cell::Wall | Cell::Floor) {
                continue;
            }
            let missed = missed.next_if(|missed| missed.at == at);
            let mut place = |is_reached: bool, shown: Shown| {
                let look = (cell, is_reached, missed.map(|missed| &missed.needs));
                chart.place(at, shown, (&mut looks, look), || symbol(cell, is_reached, missed));
            };
            match (cell, round) {
                (Cell::Door(_), Some(round)) if round > 0 => {
                    place(false, Shown::during(0..round));
                    place(true, Shown::since(round));
                }
                _ => place(round.is_some(), Shown::ALWAYS),
            }
        }
        // Grouped by when they are shown, they make fewer elements on the page.
        chart.pieces.sort_by_key(|piece| piece.shown);
        if self.evidence.missed.len() <= MOST_RINGS {
            let ring = |missed: &Missed| Stroke {
                form: Form::Ring(missed.at),
                colour: VERMILLION,
                shown: Shown::ALWAYS,
            };
            chart.strokes.extend(self.evidence.missed.iter().map(ring));
        }
        label_zones(&mut chart, 20, |zone| (zone < wall).then(|| zone.to_string()));
        self.add_key(&mut chart);
        chart
    }
}

impl KeysScene<'_> {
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
        chart.explain(Swatch::Ground(Fill::Plain(WALL), String::new()), "#", "wall");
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
        for (cell, is_reached, meaning) in [
            (Cell::Treasure, true, "treasure"),
            (Cell::Treasure, false, "treasure missed"),
            (Cell::Key("a"), true, "key"),
            (Cell::Key("a"), false, "key missed"),
            (Cell::Door("a"), true, "opened door"),
            (Cell::Door("a"), false, "shut door"),
        ] {
            let example = symbol(cell, is_reached, None);
            let is_alike = |piece: &&Piece| {
                let symbol = &chart.symbols[piece.symbol as usize];
                (symbol.shape, symbol.finish) == (example.shape, example.finish)
            };
            let glyph = example.glyph.clone();
            match chart.pieces.iter().filter(is_alike).map(|piece| piece.shown.overview).max() {
                Some(true) => chart.explain(Swatch::Symbol(example), &glyph, meaning),
                Some(false) => chart.explain_steps(Swatch::Symbol(example), meaning),
                None => {}
            }
        }
    }
}

fn tint(round: usize) -> Fill {
    Fill::Plain(TINTS[round % TINTS.len()])
}

/// The contest writes a door as its key's capital.
fn door_name(key: &str) -> String {
    if key.len() == 1 { key.to_ascii_uppercase() } else { key.into() }
}

/// `key a`, or `keys a and b`.
fn named<T: ToString>(
    noun: &str,
    names: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
) -> String {
    let names = names.into_iter();
    format!("{noun}{} {}", if names.len() == 1 { "" } else { "s" }, list(names, MOST_NAMES))
}

fn symbol(cell: Cell<'_>, is_reached: bool, missed: Option<&Missed>) -> Symbol {
    let (shape, colour, text, name) = match cell {
        Cell::Key(name) => (Shape::Circle, BLUE, name.into(), format!("key {name}")),
        Cell::Door(name) => {
            (Shape::Square, BLUE, door_name(name), format!("door {}", door_name(name)))
        }
        _ => (Shape::Diamond, ORANGE, "$".into(), "treasure".into()),
    };
    let (colour, finish, state) = match (cell, is_reached) {
        (Cell::Door(_), true) => (colour, Finish::Hollow, "open".into()),
        (Cell::Door(_), false) => (VERMILLION, Finish::Solid, "shut".into()),
        (_, true) => (colour, Finish::Solid, "collected".into()),
        (_, false) => (VERMILLION, Finish::Crossed, missed.map(reason).unwrap_or_default()),
    };
    let glyph = format!("{text}{}", if is_reached { "" } else { "!" });
    Symbol::new(shape, colour, finish, &text).named(glyph, format!("{name}, {state}"))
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
fn tell_missed(missed: &[Missed]) -> Vec<String> {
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
            Some(name) => format!("key {name} at {}", thing.at),
            None => format!("treasure at {}", thing.at),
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
