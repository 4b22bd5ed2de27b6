use crate::draw::palette::{FLOOR, TINTS, VERMILLION};
use crate::draw::scene::{Chart, Fill, Form, Shown, Step, Story, Stroke, Subject, Swatch, Zone};
use crate::grid::{Pos, Size};
use crate::rooms::{Answer, Map, Side, Wall};
use crate::text::{count, list};

use super::labels::label_zones;

const MOST_AREAS: usize = 26;
/// With more rooms than this, those of a colour share a zone and go unnamed.
const MOST_NAMED_ROOMS: usize = 1 << 20;

/// A castle: its rooms told apart, and the best wall.
#[derive(Debug)]
pub struct RoomsScene<'a> {
    /// The map.
    pub map: &'a Map,
    /// Its answer.
    pub answer: &'a Answer,
}

impl Subject for RoomsScene<'_> {
    fn size(&self) -> (usize, usize) {
        (self.map.width(), self.map.height())
    }

    fn story(&self) -> Story {
        let Answer { areas, largest, best_wall, .. } = self.answer;
        let largest = count(*largest, "cell");
        let Some(wall) = best_wall else {
            let summary = format!("There is one room, of {largest}, so no wall is worth removing.");
            return Story { summary: vec![summary], ..Story::default() };
        };
        Story {
            summary: vec![
                format!("There are {} rooms. The largest has {largest}.", areas.len()),
                tell_wall(wall),
            ],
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

    fn chart(&self) -> Chart {
        let (width, height) = self.size();
        let mut chart = Chart::new(Size { width, height });
        chart.ground = self.map.labels();
        chart.fences = Some(chart.size.positions().filter_map(|at| self.map.walls(at)).collect());
        let areas = &self.answer.areas;
        let colours = colour_apart(&chart.ground, width, areas.len());
        if areas.len() <= MOST_NAMED_ROOMS {
            self.add_rooms(&mut chart, &colours);
            label_zones(&mut chart, usize::MAX, |room| Some(areas[room as usize].to_string()));
        } else {
            chart.ground.iter_mut().for_each(|zone| *zone = colours[*zone as usize].into());
            chart.zones.extend(
                (0..=TINTS.len() as u8)
                    .map(|colour| zone(colour, Shown::ALWAYS, ' ', String::new())),
            );
        }

        let example =
            if chart.has_room_for_labels() { areas[0].to_string() } else { String::new() };
        let meaning = if example.is_empty() {
            "a room, coloured unlike its neighbours"
        } else {
            "a room and its area"
        };
        chart.explain(Swatch::Ground(fill(colours[0]), example), "", meaning);
        chart.explain(
            None,
            "A",
            if areas.len() > 26 {
                "a room, lettered in reading order; the letters repeat"
            } else {
                "a room, lettered in reading order"
            },
        );
        chart.explain(Swatch::Fence(false), "", "wall");
        if let Some(wall) = &self.answer.best_wall {
            let stroke = |form, shown| Stroke { form, colour: VERMILLION, shown };
            chart.strokes.push(stroke(Form::Wall(wall.at, beyond(wall)), Shown::since(1)));
            chart.strokes.push(stroke(Form::Ring(wall.at), Shown::since(1)));
            chart.explain(Swatch::Fence(true), "#", "the best wall to remove");
        }
        chart
    }
}

impl RoomsScene<'_> {
    /// A zone for each room, and two steps: the largest room, and the two that the best wall parts.
    fn add_rooms(&self, chart: &mut Chart, colours: &[u8]) {
        let Answer { areas, largest, best_wall, .. } = self.answer;
        let room_at = |at: Pos| chart.ground[chart.size.index(at)] as usize;
        let joined: Vec<usize> =
            best_wall.iter().flat_map(|wall| [wall.at, beyond(wall)]).map(room_at).collect();
        for (room, (&area, &colour)) in areas.iter().zip(colours).enumerate() {
            let from = u32::from(area as usize != *largest);
            let until = 1 + u32::from(joined.contains(&room));
            let name = format!("room {room}, of {}", count(area as usize, "cell"));
            chart.add_zone(zone(
                colour,
                Shown { from, until, ..Shown::ALWAYS },
                char::from(b'A' + (room % 26) as u8),
                name,
            ));
        }
        let mut step = |caption: String| chart.steps.push(Step { caption, shift: 0 });
        step(match areas.iter().filter(|&&area| area as usize == *largest).count() {
            1 => format!("The largest room has {}.", count(*largest, "cell")),
            ties => format!("The {ties} largest rooms have {} each.", count(*largest, "cell")),
        });
        if let Some(wall) = best_wall {
            step(format!(
                "{} The two rooms have {} and {}.",
                tell_wall(wall),
                areas[joined[0]],
                areas[joined[1]]
            ));
        }
    }
}

fn fill(colour: u8) -> Fill {
    Fill::Plain(TINTS.get(usize::from(colour)).copied().unwrap_or(FLOOR))
}

fn zone(colour: u8, shown: Shown, glyph: char, name: String) -> Zone {
    Zone { fill: fill(colour), shown, glyph, name }
}

/// The cell on the wall's other side.
fn beyond(wall: &Wall) -> Pos {
    match wall.side {
        Some(Side::North) => Pos::new(wall.at.x, wall.at.y - 1),
        Some(Side::East) => Pos::new(wall.at.x + 1, wall.at.y),
        None => wall.at,
    }
}

fn tell_wall(wall: &Wall) -> String {
    let place = match wall.side {
        Some(Side::North) => "north of",
        Some(Side::East) => "east of",
        None => "at",
    };
    format!(
        "Removing the wall {place} {} makes a room of {} cells; no other wall gives more.",
        wall.at, wall.merged
    )
}

/// Gives each room a tint that none of its earlier neighbours has, or one past the last tint if
/// they have them all.
fn colour_apart(labels: &[u32], width: usize, rooms: usize) -> Vec<u8> {
    let mut borders: Vec<(u32, u32)> = Vec::new();
    for (cell, &room) in labels.iter().enumerate() {
        let earlier_cells = [(cell % width > 0).then(|| cell - 1), cell.checked_sub(width)];
        for other in earlier_cells
            .into_iter()
            .flatten()
            .map(|cell| labels[cell])
            .filter(|&other| other != room)
        {
            let border = (room.max(other), room.min(other));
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
