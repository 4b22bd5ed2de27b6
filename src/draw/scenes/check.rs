use std::collections::HashMap;

use crate::check::{self, Action, Finding, Report};
use crate::draw::palette::{BLUE, INK, PAPER, TINTS, VERMILLION};
use crate::draw::scene::{
    Chart, Fill, Form, Scene, Shown, Step, Stroke, Swatch, Symbol, Tag, Zone,
};
use crate::grid::Pos;
use crate::keys::Evidence;
use crate::level::{Level, Start};
use crate::play::replay;

use super::symbols::Symbols;
use super::{MOST_FINDINGS, side, walls};

const MOST_STEPS: usize = 2000;

/// A level's verdict: its faults, and the steps that win it or lose it.
pub(crate) struct CheckScene<'a> {
    pub(crate) level: &'a Level,
    pub(crate) report: &'a Report,
    /// Where things are that are taken as floor for want of a rule.
    pub(crate) unknown: &'a [Pos],
}

impl Scene for CheckScene<'_> {
    fn size(&self) -> (usize, usize) {
        (self.level.width(), self.level.height())
    }

    fn is_from_the_side(&self) -> bool {
        self.level.side.is_some()
    }

    fn chart(&self) -> Chart {
        let (level, evidence) = (self.level, self.level.keys_in_brief());
        if let Some(view) = &level.side {
            let Report { losing_play, winning_play, trap, findings, .. } = self.report;
            let plays = [(losing_play, side::LOSING), (winning_play, side::WINNING)];
            let plays = plays.into_iter().filter_map(|(play, kind)| Some((play.as_ref()?, kind)));
            let mut chart = side::of_plays(level, view, &evidence, plays.collect(), trap, findings);
            self.add_unknown(&mut chart);
            return chart;
        }
        let mut chart = ground(level, &evidence);
        let plays =
            [(&self.report.losing_order, "losing"), (&self.report.winning_order, "winning")];
        let mut plays: Vec<(&[check::Step], &str)> =
            plays.into_iter().filter_map(|it| Some((it.0.as_deref()?, it.1))).collect();
        // The overview is of the first play.
        let (first, kind) = if plays.is_empty() { (&[][..], "winning") } else { plays.remove(0) };
        self.add_play(&mut chart, &evidence, first, kind);
        for (order, kind) in plays.into_iter().filter(|it| !it.0.is_empty()) {
            let mut second = Chart::new(chart.size);
            self.add_play(&mut second, &evidence, order, kind);
            chart.append_steps(second);
            let tag = |(step, number): (&check::Step, usize)| Tag {
                at: step.at,
                number,
                colour: BLUE,
                shown: Shown::OVERVIEW,
            };
            chart.tags.extend(order.iter().zip(1..).take(MOST_FINDINGS).map(tag));
            chart.explain(Swatch::Tag(BLUE), "", "step 1 of the winning order, and so on");
        }
        self.add_unknown(&mut chart);
        add_findings(&mut chart, &self.report.findings);
        chart
    }
}

impl CheckScene<'_> {
    fn add_unknown(&self, chart: &mut Chart) {
        let (symbol, mut looks) = (Symbol::label("?").named("?", "not known"), HashMap::new());
        for &at in self.unknown.iter().filter(|&&at| self.level.is_floor(at)).take(MOST_STEPS) {
            chart.place(at, Shown::ALWAYS, (&mut looks, ()), || symbol.clone());
        }
        if !looks.is_empty() {
            chart.explain(Swatch::Symbol(symbol), "?", "not known, and taken as floor");
        }
    }

    /// The page's steps show the level at the start, after each step of the order, and at the end.
    fn add_play(&self, chart: &mut Chart, evidence: &Evidence, order: &[check::Step], kind: &str) {
        let (level, mut things) = (self.level, Symbols::new(self.level));
        things
            .badges
            .extend(order.iter().enumerate().rev().map(|(index, step)| (step.at, index + 1)));
        // A long order is not stepped through to its end, so the doors stay as the overview has them.
        if (1..=MOST_STEPS).contains(&order.len()) && level.doors.len() <= MOST_STEPS {
            things.replay = replay(level, self.report.goal, order);
            if let Some(replay) = &mut things.replay {
                replay
                    .opened
                    .values_mut()
                    .chain(replay.taken.values_mut())
                    .for_each(|time| *time += 1);
            }
            // A crate is shown where it is pushed from.
            things.pushes =
                order.iter().copied().zip(2..).filter(|it| it.0.action == Action::Push).collect();
        }
        things.place(chart, evidence);
        if order.is_empty() {
            return;
        }
        chart.chapters.push((format!("{}{} play", kind[..1].to_uppercase(), &kind[1..]), 0));
        chart.steps.push(Step { caption: format!("The {kind} play starts."), shift: 0 });
        self.add_steps(chart, &order[..order.len().min(MOST_STEPS)], kind);
        let (goal, can) =
            (self.report.goal.task(), if kind == "losing" { "can no longer" } else { "can now" });
        chart.steps.extend(
            (order.len() <= MOST_STEPS)
                .then(|| Step { caption: format!("The player {can} {goal}."), shift: 0 }),
        );
    }

    fn add_steps(&self, chart: &mut Chart, order: &[check::Step], kind: &str) {
        let mut from = if let Start::At(at) = self.level.start { Some(at) } else { None };
        chart.strokes.extend(from.map(|at| Stroke {
            form: Form::Frame(at),
            colour: INK,
            shown: Shown::during(0..1),
        }));
        for (index, &step) in order.iter().enumerate() {
            let stroke =
                |form| Stroke { form, colour: INK, shown: Shown::during(index + 1..index + 2) };
            chart.strokes.extend(
                from.replace(step.at)
                    .filter(|&from| from != step.at)
                    .map(|from| stroke(Form::Arrow(from, step.at))),
            );
            chart.strokes.push(stroke(Form::Frame(step.at)));
            if let Some(to) = step
                .direction
                .map(|way| step.at.after(way.step()))
                .filter(|&to| self.level.is_floor(to))
            {
                // An arrow between neighbours would hide under their symbols.
                let on_floor = |at: Pos, or: Pos| if self.level.is_floor(at) { at } else { or };
                let (dx, dy) =
                    (to.x as isize - step.at.x as isize, to.y as isize - step.at.y as isize);
                let (tail, tip) = match step.action {
                    Action::Push => (on_floor(step.at.after((-dx, -dy)), step.at), to),
                    _ => (step.at, on_floor(to.after((dx, dy)), to)),
                };
                // The move that loses is worth seeing in a still picture too.
                let overview = kind == "losing" && index + 1 == order.len();
                let arrow = stroke(Form::Arrow(tail, tip));
                chart.strokes.push(Stroke { shown: Shown { overview, ..arrow.shown }, ..arrow });
                from = None;
            } else if step.direction.is_some() && self.level.plan.wraps() {
                // It went over the edge, and an arrow to the next step would cross the whole map.
                from = None;
            }
            let caption = format!(
                "Step {} of the {kind} order: {}.",
                index + 1,
                self.level.tell_step(step, "")
            );
            chart.steps.push(Step { caption, shift: 0 });
        }
        let swatch = Swatch::Ground(Fill::Plain(TINTS[0]), "1".into());
        chart.explain(swatch, "1", format!("step 1 of the {kind} order, and so on"));
    }
}

/// The walls, and the floor by whether it is reached.
pub(super) fn ground(level: &Level, evidence: &Evidence) -> Chart {
    let mut chart = walls::chart_of(&level.plan);
    let wall = walls::add_walls(&mut chart);
    let mut add_floor = |fill, glyph: char, name: &str| {
        chart.explain(Swatch::Ground(fill, String::new()), &glyph.to_string(), name);
        chart.add_zone(Zone { fill, shown: Shown::ALWAYS, glyph, name: name.into() })
    };
    // The evidence walks over ice and belts as over floor.
    let name = if level.surfaces.is_empty() {
        "floor that can be reached if keys last"
    } else {
        "floor that no wall or lock keeps the player from"
    };
    let reached = add_floor(Fill::Plain(TINTS[0]), '.', name);
    let unreached = add_floor(Fill::Hatched, '~', "floor never reached");
    let mut surfaces = HashMap::new();
    for &(_, surface) in &level.surfaces {
        let rules = surface.rules();
        if rules.heading.is_none() {
            surfaces
                .entry(surface)
                .or_insert_with(|| add_floor(Fill::Plain(PAPER), rules.glyph, rules.name));
        }
    }
    let zone = |at| {
        if !level.is_floor(at) {
            wall
        } else if evidence.round_at(at).is_some() {
            level.surface_at(at).and_then(|it| surfaces.get(&it).copied()).unwrap_or(reached)
        } else {
            unreached
        }
    };
    chart.ground = level.plan.size.positions().map(zone).collect();
    chart
}

pub(super) fn add_findings(chart: &mut Chart, findings: &[Finding]) {
    let findings = &findings[..findings.len().min(MOST_FINDINGS)];
    let marks = findings
        .iter()
        .filter_map(|finding| finding.at)
        .flat_map(|at| [Form::Frame(at), Form::Ring(at)]);
    chart.strokes.extend(marks.map(|form| Stroke {
        form,
        colour: VERMILLION,
        shown: Shown::ALWAYS,
    }));
    if findings.iter().any(|finding| finding.at.is_some()) {
        chart.explain(Swatch::Frame, "", "the place of a finding");
    }
    let walls = findings.iter().flat_map(|finding| &finding.repair).take(MOST_STEPS);
    let swatches: Vec<Swatch> =
        walls.map(|wall| walls::mark_wall(chart, wall.at, wall.side, Shown::ALWAYS)).collect();
    if let Some(swatch) = swatches.into_iter().next() {
        chart.explain(swatch, if chart.fences.is_some() { "#" } else { "×" }, "a wall to remove");
    }
}
