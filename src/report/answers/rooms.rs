//! The report of `rooms`.

use std::fmt;
use std::sync::OnceLock;

use serde::Serialize;

use crate::draw::scenes::rooms::RoomsScene;
use crate::draw::{Caption, Scene};
use crate::read::Dialect;
use crate::report::Reading;
use crate::report::json::{self, At};
use crate::report::origin::Origin;
use crate::rooms::{Answer, Map, Side};
use crate::text::{count, list};

use super::report::Contents;

const MOST_AREAS: usize = 26;

/// The rooms of a level or of a contest's castle, and the best wall to remove.
///
/// The work is done when it is asked for, so a dialect that prints no wall does not look for one.
#[derive(Clone, Debug)]
pub struct RoomsReport {
    subject: Subject,
    map: Map,
    answer: OnceLock<Answer>,
}

#[derive(Clone, Debug)]
enum Subject {
    Contest(Origin, Dialect),
    Level(Box<Reading>),
}

impl RoomsReport {
    pub(in crate::report) fn of_contest(origin: Origin, map: Map, dialect: Dialect) -> Self {
        Self { subject: Subject::Contest(origin, dialect), map, answer: OnceLock::new() }
    }

    pub(in crate::report) fn of_level(reading: Reading, threads: usize) -> Self {
        let map = Map::from(reading.level()).with_threads(threads);
        Self { subject: Subject::Level(Box::new(reading)), map, answer: OnceLock::new() }
    }

    /// The areas and the best wall.
    pub fn answer(&self) -> &Answer {
        self.answer.get_or_init(|| self.map.solve())
    }

    fn rooms_scene(&self) -> RoomsScene<'_> {
        let level = self.reading().map(Reading::level);
        RoomsScene { map: &self.map, level, answer: self.answer() }
    }
}

impl fmt::Display for RoomsReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Subject::Contest(_, Dialect::Poj) => {
                let areas = self.map.areas();
                writeln!(f, "{}\n{}", areas.len(), areas.iter().max().unwrap_or(&0))
            }
            Subject::Contest(_, dialect) => f.write_str(&dialect.output(self.answer())),
            Subject::Level(_) => self.write_caption(f),
        }
    }
}

impl Contents for RoomsReport {
    fn reading(&self) -> Option<&Reading> {
        if let Subject::Level(reading) = &self.subject { Some(reading) } else { None }
    }

    fn json(&self) -> String {
        let (size, fields) = ((self.map.width(), self.map.height()), fields(self.answer()));
        match &self.subject {
            Subject::Contest(origin, _) => json::of_map(origin, None, size, fields),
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
        let caption = caption(&self.rooms_scene());
        match self.reading() {
            Some(reading) => reading.introduce(caption),
            None => caption,
        }
    }

    fn scene(&self) -> Box<dyn Scene + '_> {
        Box::new(self.rooms_scene())
    }
}

fn caption(scene: &RoomsScene<'_>) -> Caption {
    let Answer { areas, largest, best_wall, .. } = scene.answer;
    let largest = count(*largest, "cell");
    let summary = match (areas.len(), best_wall) {
        (0, _) => vec!["There is no floor, so there are no rooms.".into()],
        (1, _) => {
            vec![format!("There is one room, of {largest}, so no wall is worth removing.")]
        }
        (rooms, wall) => vec![
            format!("There are {rooms} rooms. The largest has {largest}."),
            wall.as_ref().map_or("No single wall lies between two of them.".into(), |wall| {
                scene.tell_wall(wall)
            }),
        ],
    };
    if areas.len() < 2 {
        return Caption { summary, ..Caption::default() };
    }
    Caption {
        summary,
        course: vec![format!(
            "In reading order, the rooms have {}.",
            match areas.len() {
                ..=MOST_AREAS => format!("{} cells", list(areas, MOST_AREAS)),
                _ => format!("{} cells, and so on", list(&areas[..MOST_AREAS], MOST_AREAS)),
            }
        )],
        notes: Vec::new(),
    }
}

#[derive(Serialize)]
struct Fields<'a> {
    rooms: usize,
    largest: usize,
    areas: &'a [u32],
    best_wall: Option<BestWall>,
}

#[derive(Serialize)]
struct BestWall {
    at: At,
    side: Option<char>,
    merged: usize,
}

fn fields(answer: &Answer) -> Fields<'_> {
    let best_wall = answer.best_wall.map(|wall| BestWall {
        at: wall.at.into(),
        side: wall.side.map(Side::letter),
        merged: wall.merged,
    });
    Fields { rooms: answer.areas.len(), largest: answer.largest, areas: &answer.areas, best_wall }
}
