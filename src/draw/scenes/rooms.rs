use crate::draw::palette::{FLOOR, TINTS};
use crate::draw::scene::{Chart, Fill, Scene, Shown, Step, Swatch, Zone};
use crate::grid::Pos;
use crate::level::Level;
use crate::rooms::{Answer, Map, Side, Wall};
use crate::text::{count, list};

use super::labels::label_zones;
use super::walls;

/// With more rooms than this, those of a colour share a zone and go unnamed.
const MOST_NAMED_ROOMS: usize = 1 << 20;

/// A castle: its rooms told apart, and the best wall.
pub(crate) struct RoomsScene<'a> {
    pub(crate) map: &'a Map,
    pub(crate) level: Option<&'a Level>,
    pub(crate) answer: &'a Answer,
}

impl Scene for RoomsScene<'_> {
    fn size(&self) -> (usize, usize) {
        (self.map.width(), self.map.height())
    }

    fn chart(&self) -> Chart {
        let mut chart = walls::chart_of(&self.map.plan);
        let (areas, labels) = (&self.answer.areas, self.map.labels());
        let colours = colour_apart(&labels, self.map.width(), areas.len());
        let is_named = areas.len() <= MOST_NAMED_ROOMS;
        if is_named {
            self.add_rooms(&mut chart, &labels, &colours);
        } else {
            chart.zones.extend(
                (0..=TINTS.len() as u8)
                    .map(|colour| zone(colour, Shown::ALWAYS, ' ', String::new())),
            );
        }

        let example = areas
            .first()
            .filter(|_| chart.has_room_for_labels())
            .map(u32::to_string)
            .unwrap_or_default();
        let meaning = if example.is_empty() {
            "a room, coloured unlike its neighbours"
        } else {
            "a room and its area"
        };
        chart.explain(Swatch::Ground(fill(0), example), "", meaning);
        chart.explain(
            None,
            "A",
            if areas.len() > 26 {
                "a room, lettered in reading order; the letters repeat"
            } else {
                "a room, lettered in reading order"
            },
        );
        let wall = walls::add_walls(&mut chart);
        chart.ground = labels;
        for label in &mut chart.ground {
            *label = label
                .checked_sub(1)
                .map_or(wall, |room| if is_named { room } else { colours[room as usize].into() });
        }
        if let Some(level) = self.level.filter(|level| !level.doors.is_empty()) {
            let door = chart.add_zone(Zone {
                fill: Fill::Hatched,
                shown: Shown::ALWAYS,
                glyph: '+',
                name: "door".into(),
            });
            level
                .doors
                .iter()
                .flat_map(|it| level.cells(&it.cells))
                .for_each(|at| chart.ground[chart.size.index(at)] = door);
            chart.explain(
                Swatch::Ground(Fill::Hatched, String::new()),
                "+",
                "door, which belongs to no room",
            );
        }
        if let Some(level) = self.level {
            walls::add_hazards(&mut chart, level);
        }
        label_zones(&mut chart, usize::MAX, |room| {
            Some(areas.get(room as usize).filter(|_| is_named)?.to_string())
        });
        if let Some(wall) = &self.answer.best_wall {
            let swatch = walls::mark_wall(&mut chart, wall.at, wall.side, Shown::since(1));
            chart.explain(
                swatch,
                if wall.side.is_some() { "#" } else { "×" },
                "the best wall to remove",
            );
        }
        chart
    }
}

impl RoomsScene<'_> {
    /// A zone for each room, and two steps: the largest room, and the two that the best wall parts.
    fn add_rooms(&self, chart: &mut Chart, labels: &[u32], colours: &[u8]) {
        let Answer { areas, largest, best_wall, .. } = self.answer;
        let plan = &self.map.plan;
        let sides = best_wall.iter().flat_map(|wall| match wall.side {
            Some(side) => {
                vec![wall.at, plan.after(wall.at, side.step())]
            }
            None => plan.around(wall.at).map(|(at, _)| at).collect(),
        });
        let mut joined: Vec<usize> = Vec::new();
        for room in
            sides.filter_map(|at: Pos| (labels[plan.size.index(at)] as usize).checked_sub(1))
        {
            joined.extend((!joined.contains(&room)).then_some(room));
        }
        for (room, (&area, &colour)) in areas.iter().zip(colours).enumerate() {
            let from = u32::from(area as usize != *largest);
            let until = 1 + u32::from(joined.contains(&room));
            let letter = char::from(b'A' + (room % 26) as u8);
            let name = format!("room {letter}, of {}", count(area as usize, "cell"));
            chart.add_zone(zone(colour, Shown { from, until, ..Shown::ALWAYS }, letter, name));
        }
        let mut step = |caption: String| chart.steps.push(Step { caption, shift: 0 });
        step(match areas.iter().filter(|&&area| area as usize == *largest).count() {
            1 => format!("The largest room has {}.", count(*largest, "cell")),
            ties => format!("The {ties} largest rooms have {} each.", count(*largest, "cell")),
        });
        if let Some(wall) = best_wall {
            let areas = list(joined.iter().map(|&room| areas[room]), 4);
            step(format!("{} The rooms that it joins have {areas}.", self.tell_wall(wall)));
        }
    }

    pub(crate) fn tell_wall(&self, &Wall { at, side, merged, .. }: &Wall) -> String {
        let place = self.level.map_or(at.to_string(), |level| level.place(at));
        format!(
            "Removing the wall {} {place} makes a room of {merged} cells; no other wall gives more.",
            Side::words(side)
        )
    }
}

fn fill(colour: u8) -> Fill {
    Fill::Plain(TINTS.get(usize::from(colour)).copied().unwrap_or(FLOOR))
}

fn zone(colour: u8, shown: Shown, glyph: char, name: String) -> Zone {
    Zone { fill: fill(colour), shown, glyph, name }
}

/// Gives each room a tint that none of its earlier neighbours has, or one past the last tint if
/// they have them all.
fn colour_apart(labels: &[u32], width: usize, rooms: usize) -> Vec<u8> {
    let mut borders: Vec<(u32, u32)> = Vec::new();
    // The nearest room to the west, and in each column to the north, across any wall.
    let (mut west, mut north) = (0, vec![0; width]);
    for (cell, &room) in labels.iter().enumerate().filter(|&(_, &room)| room != 0) {
        let earlier =
            [std::mem::replace(&mut west, room), std::mem::replace(&mut north[cell % width], room)];
        for other in earlier
            .into_iter()
            .skip(usize::from(cell % width == 0))
            .filter(|&other| other != room && other != 0)
        {
            let border = (room.max(other) - 1, room.min(other) - 1);
            if borders.last() != Some(&border) {
                borders.push(border);
            }
        }
    }
    borders.sort_unstable_by_key(|&(later, _)| later);
    let mut borders = borders.into_iter().peekable();
    let mut colours: Vec<u8> = Vec::with_capacity(rooms);
    for room in 0..rooms {
        let mut taken = 0_u32;
        while let Some((_, earlier)) = borders.next_if(|&(later, _)| later as usize == room) {
            taken |= 1 << colours[earlier as usize];
        }
        let mut choices = (0..TINTS.len()).map(|offset| (room + offset) % TINTS.len());
        colours.push(choices.find(|colour| taken >> colour & 1 == 0).unwrap_or(TINTS.len()) as u8);
    }
    colours
}
