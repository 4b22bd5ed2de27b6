//! A play as the line that the player's feet follow, and as the frames of the page's replay.
//!
//! It has a step only where something is taken or opened, however many frames it has.

use crate::check::Play;
use crate::draw::palette::{BLUE, Colour, VERMILLION};
use crate::draw::scene::{Chart, Frame, Point, Shown, Step, Swatch, Trail};
use crate::draw::scenes::symbols::Symbols;
use crate::level::{Goal, Level, side};
use crate::play::timeline::Recorder;
use crate::text::list;

use super::ground::{AIR, add_zone, mark};

/// In cells. The line is lifted by as much, to lie clear of the ledges.
const WIDTH: f32 = 0.09;
const MOST_SKY: usize = 8;

#[derive(Clone, Copy)]
pub(in crate::draw::scenes) struct Kind {
    pub(super) name: &'static str,
    colour: Colour,
    glyph: char,
}

pub(in crate::draw::scenes) const WINNING: Kind =
    Kind { name: "Winning play", colour: BLUE, glyph: '·' };
pub(in crate::draw::scenes) const ROUTE: Kind = Kind { name: "Route", ..WINNING };
pub(in crate::draw::scenes) const LOSING: Kind =
    Kind { name: "Losing play", colour: VERMILLION, glyph: '•' };
pub(super) const FAILING: Kind = Kind { name: "Jump that fails", ..LOSING };

/// Adds to a chart with no steps one for the start, and one for each frame that has events. Returns the things as they then are.
pub(super) fn add_steps<'a>(
    chart: &mut Chart,
    level: &'a Level,
    play: &Play,
    name: &str,
) -> Symbols<'a> {
    let game = crate::play::side::game_of_one_node(level, Goal::Exit);
    let (mut things, mut recorder) = (Symbols::new(level), Recorder::new(&game));
    chart.chapters.push((name.into(), 0));
    chart.steps.push(Step { caption: format!("{name}.{}", recorder.tell_holding()), shift: 0 });
    recorder.end_step();
    for events in play.events.chunk_by(|(a, _), (b, _)| a == b) {
        events.iter().for_each(|&(_, event)| recorder.apply(event));
        let words = list(events.iter().map(|&(_, event)| level.tell_step(event, "s")), 3);
        let (frame, holding) = (events[0].0, recorder.tell_holding());
        let caption = format!("{name}: in frame {frame} the player {words}.{holding}");
        chart.steps.push(Step { caption, shift: 0 });
        recorder.end_step();
    }
    things.timeline = Some(recorder.finish());
    things
}

/// The play's steps must be the chart's last, from `first` on.
pub(super) fn add_frames(chart: &mut Chart, play: &Play, kind: Kind, first: usize) {
    let Kind { name, colour, glyph } = kind;
    let shown = Shown { overview: true, ..Shown::during(first..chart.steps.len()) };
    let name = name.to_lowercase();
    let zone = add_zone(chart, glyph, &format!("air, on the {name}"), Shown::ALWAYS);
    let point = |(x, y): (f64, f64)| (x as f32, y as f32 - WIDTH);
    let (mut lines, mut step) = (vec![vec![(point(play.start), true)]], first);
    let mut events = play.events.chunk_by(|(a, _), (b, _)| a == b).peekable();
    chart.frames.push(Frame { feet: play.start, step, number: 0, press: "start".into() });
    for (frame, number) in play.frames.iter().zip(1..) {
        step += usize::from(events.next_if(|events| events[0].0 == number).is_some());
        chart.frames.push(Frame { feet: frame.feet, step, number, press: frame.press.to_string() });
        match lines.last_mut() {
            Some(line) if !frame.is_moved => line.push((point(frame.feet), frame.is_at_rest)),
            _ => lines.push(vec![(point(frame.feet), true)]),
        }
        chart.sky = chart.sky.max((-frame.feet.1).ceil() as usize).min(MOST_SKY);
        let at = side::Point::nearest(frame.feet).cell();
        if !frame.is_at_rest && chart.size.contains(at) && chart.ground[chart.size.index(at)] == AIR
        {
            mark(chart, at, zone);
        }
    }
    for line in lines {
        let points = smoothed(&line);
        let arrows = arrows(&points);
        chart.trails.push(Trail { points, arrows, width: WIDTH, colour, shown });
    }
    if !chart.key.iter().any(|entry| entry.meaning == name) {
        chart.explain(Swatch::Trail(colour), &glyph.to_string(), name);
    }
}

/// Evens out the steps of the lattice. A point at which the player is at rest stays.
fn smoothed(line: &[(Point, bool)]) -> Vec<Point> {
    let mut points = Vec::from_iter(line.iter().map(|&(point, _)| point));
    for (index, near) in line.windows(3).enumerate() {
        if let &[(a, _), (b, false), (c, _)] = near {
            points[index + 1] = ((a.0 + b.0 + c.0) / 3.0, (a.1 + b.1 + c.1) / 3.0);
        }
    }
    points
}

/// An arrowhead every few cells, where the line is straight enough for it.
fn arrows(line: &[Point]) -> Vec<[Point; 2]> {
    const APART: f32 = 5.0;
    let length = |from: Point, to: Point| (to.0 - from.0).hypot(to.1 - from.1);
    let (mut arrows, mut since) = (Vec::new(), APART / 2.0);
    for near in line.windows(5) {
        let [from, at, to] = [near[0], near[2], near[4]];
        let across = length(from, to);
        since += length(at, near[3]);
        if since >= APART && across > 0.97 * (length(from, at) + length(at, to)) {
            arrows.push([at, ((to.0 - from.0) / across, (to.1 - from.1) / across)]);
            since = 0.0;
        }
    }
    arrows
}
