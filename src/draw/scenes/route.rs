//! A route as a coloured line for each instruction. The page goes along it a straight stretch at a time.

use std::collections::{HashMap, HashSet};

use crate::draw::palette::{BLUE, Colour, GREEN, INK, ORANGE, VERMILLION, WOOD};
use crate::draw::scene::{Chart, Fill, Form, Scene, Shown, Step, Stroke, Swatch, Tag, Trail, Zone};
use crate::grid::Pos;
use crate::level::{Level, Start};
use crate::play::timeline::{Recorder, Timeline, game_for};
use crate::play::{Action, Goal};
use crate::route::Route;
use crate::route::trace::Ending;
use crate::route::words::{Instruction, runs};
use crate::text::decimal;

use super::check::{add_findings, ground};
use super::lanes::{Lanes, Line};
use super::side;
use super::symbols::Symbols;

/// Purple is for portals.
const COLOURS: [Colour; 4] = [BLUE, VERMILLION, GREEN, ORANGE];
const MOST_PAGE_STEPS: usize = 2000;
const MOST_TAGS: usize = 300;

pub(crate) struct RouteScene<'a> {
    pub(crate) level: &'a Level,
    pub(crate) route: &'a Route,
}

impl Scene for RouteScene<'_> {
    fn size(&self) -> (usize, usize) {
        (self.level.width(), self.level.height())
    }

    fn is_from_the_side(&self) -> bool {
        self.level.side.is_some()
    }

    fn chart(&self) -> Chart {
        let (level, evidence) = (self.level, self.level.with_starts_joined().keys_in_brief());
        if let Some(view) = &level.side {
            let plays = Vec::from_iter(self.route.play().map(|play| (play, side::ROUTE)));
            return side::of_plays(level, view, &evidence, plays, &[], &self.route.findings);
        }
        let (mut chart, mut things) = (ground(level, &evidence), Symbols::new(level));
        self.shade_costs(&mut chart);
        let instructions = self.route.trace.instructions();
        things.is_one_play = true;
        if let (Start::At(first), [_, ..]) = (level.start, &level.teammates[..]) {
            things.badges.extend(
                [first].into_iter().chain(level.teammates.iter().map(|it| it.pos())).zip(1..),
            );
        }
        if self.route.steps.is_some() {
            self.mark_ground(&mut chart, &instructions);
            things.timeline = Some(self.add_instructions(&mut chart, &instructions));
        }
        things.place(&mut chart, &evidence);
        add_findings(&mut chart, &self.route.findings);
        chart
    }
}

impl RouteScene<'_> {
    /// Dearer ground is darker. Many costs share a few shades.
    fn shade_costs(&self, chart: &mut Chart) {
        const GLYPHS: [char; 4] = [',', ':', ';', '%'];
        let Some(costs) = &self.level.costs else { return };
        let is_shaded = |cost: f64| cost != 0.0 && cost != 1.0;
        let bits = HashSet::<u64>::from_iter(
            costs.iter().filter(|&&it| is_shaded(it)).map(|it| it.to_bits()),
        );
        let mut all = Vec::from_iter(bits.into_iter().map(f64::from_bits));
        all.sort_unstable_by(f64::total_cmp);
        let (share, first) = (all.len().div_ceil(GLYPHS.len()).max(1), chart.zones.len());
        for (shade, (alike, glyph)) in all.chunks(share).zip(GLYPHS).enumerate() {
            let name = match *alike {
                [least, .., most] => {
                    format!("floor that costs {} to {}", decimal(least), decimal(most))
                }
                _ => format!("floor that costs {}", decimal(alike[0])),
            };
            let fill = Fill::Plain(
                if alike[0] < 1.0 { GREEN } else { WOOD }.paler(75 - 12 * shade as u16),
            );
            chart.explain(Swatch::Ground(fill, String::new()), &glyph.to_string(), &name);
            chart.add_zone(Zone { fill, shown: Shown::ALWAYS, glyph, name });
        }
        for (zone, &cost) in chart.ground.iter_mut().zip(costs.iter()) {
            if is_shaded(cost) && chart.zones[*zone as usize].fill != Fill::Hatched {
                *zone = (first + all.partition_point(|&it| it < cost) / share) as u32;
            }
        }
    }

    /// A terminal has no lines, so each cell's glyph says which ways it is left.
    fn mark_ground(&self, chart: &mut Chart, instructions: &[Instruction<'_>]) {
        let mut ways: HashMap<Pos, u8> = HashMap::new();
        // Only a terminal's map is small enough for that to be seen.
        for (way, run) in instructions
            .iter()
            .filter(|_| chart.has_room_for_labels())
            .flat_map(|it| runs(it.cells))
        {
            run[..run.len() - 1]
                .iter()
                .for_each(|&at| *ways.entry(at).or_default() |= 1 << way as u8);
        }
        let (mut zones, mut glyphs) = (HashMap::new(), Vec::new());
        let mut ways: Vec<_> = ways.into_iter().collect();
        ways.sort_unstable();
        for (at, ways) in ways {
            let glyph = match ways {
                _ if ways.is_power_of_two() => {
                    ['↖', '↑', '↗', '←', '→', '↙', '↓', '↘'][ways.ilog2() as usize]
                }
                0b0001_1000 => '↔',
                0b0100_0010 => '↕',
                _ => '+',
            };
            let cell = chart.size.index(at);
            let below = chart.ground[cell];
            chart.ground[cell] = *zones.entry((below, glyph)).or_insert_with(|| {
                let zone = chart.zones[below as usize].clone();
                chart.add_zone(Zone {
                    glyph,
                    name: format!(
                        "{}, on the route",
                        if zone.glyph == '.' { "floor" } else { &zone.name }
                    ),
                    ..zone
                })
            });
            glyphs.push(glyph);
        }
        for (glyph, meaning) in [
            ('→', "the route, and so on"),
            ('↔', "there and back"),
            ('↕', "there and back"),
            ('+', "left in several directions"),
        ] {
            if glyphs.contains(&glyph) || glyph == '→' && !glyphs.is_empty() {
                chart.explain(None, &glyph.to_string(), meaning);
            }
        }
    }

    fn add_instructions(&self, chart: &mut Chart, instructions: &[Instruction<'_>]) -> Timeline {
        let (level, total) = (self.level, self.route.steps.unwrap_or(0));
        let game = game_for(level, Goal::Exit, std::iter::empty());
        let mut recorder = Recorder::new(&game);
        for (mate, player) in level.teammates.iter().zip(1..) {
            recorder.put(player, mate.pos());
        }
        let all_runs: usize = instructions.iter().map(|it| runs(it.cells).count()).sum();
        let (runs_to_a_step, mut lanes) =
            (all_runs.div_ceil(MOST_PAGE_STEPS).max(1), Lanes::new(instructions));
        let mut steps = 0;
        for (index, instruction) in instructions.iter().enumerate() {
            let (colour, parts) =
                (COLOURS[index % COLOURS.len()], parts(instruction.cells, runs_to_a_step));
            let mut time = 0;
            for (number, &cells) in parts.iter().enumerate() {
                let (is_last, walked) = (number + 1 == parts.len(), cells.len().saturating_sub(1));
                (time, steps) = (
                    chart.steps.len(),
                    if is_last { instruction.segment.steps } else { steps + walked },
                );
                let is_stepped = time < 2 * MOST_PAGE_STEPS;
                for Line { points, arrows } in lanes.lay(instruction.segment.player, cells) {
                    let (width, shown) = (lanes.width(), Shown::since(time));
                    chart.trails.push(Trail { points, arrows, width, colour, shown });
                }
                cells.iter().for_each(|&at| recorder.enter(instruction.segment.player, at));
                if is_last {
                    self.end_instruction(instruction, &mut recorder);
                }
                if is_stepped {
                    let (words, end) = if is_last {
                        (instruction.tell(level, cells), instruction.end)
                    } else {
                        (instruction.tell_part(level, cells), cells.last().copied())
                    };
                    chart.steps.push(Step {
                        caption: format!(
                            "{words}. That is {steps} of {total} steps.{}",
                            recorder.tell_holding()
                        ),
                        shift: 0,
                    });
                    recorder.end_step();
                    let marks = end.into_iter().flat_map(|at| [Form::Frame(at), Form::Ring(at)]);
                    chart.strokes.extend(marks.map(|form| Stroke {
                        form,
                        colour: INK,
                        shown: Shown::during(time..time + 1),
                    }));
                }
            }
            let at = match instruction.segment.ending {
                Ending::Action(step) if step.action == Action::Open => Some(step.at),
                Ending::Jump | Ending::Entry => {
                    lanes.lift(instruction.segment.player);
                    instruction.end
                }
                Ending::Action(_) | Ending::Pause => instruction.end,
            };
            let tag = at.filter(|_| instructions.len() > 1 && index < MOST_TAGS);
            chart.tags.extend(tag.map(|at| Tag {
                at,
                number: index + 1,
                colour,
                shown: Shown::since(time),
            }));
        }
        if !chart.trails.is_empty() {
            chart.explain(Swatch::Trail(BLUE), "", "the route, which keeps to the right");
        }
        if !chart.tags.is_empty() {
            chart.explain(Swatch::Tag(BLUE), "", "where stage 1 ends, in its colour, and so on");
        }
        recorder.end_step();
        recorder.finish()
    }

    fn end_instruction(&self, instruction: &Instruction<'_>, recorder: &mut Recorder<'_>) {
        if let Ending::Action(mut step) = instruction.segment.ending {
            for _ in 0..instruction.pushes.max(1) {
                recorder.apply(step);
                step.at =
                    step.direction.map_or(step.at, |it| self.level.plan.after(step.at, it.step()));
            }
        }
        if let Some(end) = instruction.end {
            recorder.enter(instruction.segment.player, end);
        }
    }
}

/// A walk in pieces of so many straight runs. There is at least one.
fn parts(cells: &[Pos], runs_each: usize) -> Vec<&[Pos]> {
    let (lengths, mut first): (Vec<usize>, _) = (runs(cells).map(|it| it.1.len() - 1).collect(), 0);
    let part = |lengths: &[usize]| {
        let part = &cells[first..=first + lengths.iter().sum::<usize>()];
        first += part.len() - 1;
        part
    };
    if lengths.is_empty() { vec![cells] } else { lengths.chunks(runs_each).map(part).collect() }
}
