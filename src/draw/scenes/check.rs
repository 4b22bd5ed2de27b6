use std::collections::{HashMap, HashSet};

use crate::check::{self, Action, Finding, Report};
use crate::draw::palette::{BLUE, INK, PAPER, TINTS, VERMILLION};
use crate::draw::scene::{
    Chart, Fill, Form, Scene, Shown, Step, Stroke, Swatch, Symbol, Tag, Zone,
};
use crate::grid::Pos;
use crate::keys::Evidence;
use crate::level::Level;
use crate::play::replay;
use crate::play::timeline::{Recorder, Timeline, game_for};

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
        let mut things = Symbols::new(self.level);
        things
            .badges
            .extend(order.iter().enumerate().rev().map(|(index, step)| (step.at, index + 1)));
        if !order.is_empty() {
            things.timeline = Some(self.add_steps(chart, order, kind));
        }
        things.place(chart, evidence);
        if !order.is_empty() {
            let swatch = Swatch::Ground(Fill::Plain(TINTS[0]), "1".into());
            chart.explain(swatch, "1", format!("step 1 of the {kind} order, and so on"));
        }
    }

    fn add_steps(&self, chart: &mut Chart, whole: &[check::Step], kind: &str) -> Timeline {
        let (level, order) = (self.level, &whole[..whole.len().min(MOST_STEPS)]);
        let game = game_for(level, self.report.goal, order.iter().copied());
        let (mut recorder, unlisted) = (Recorder::new(&game), self.unlisted(order));
        let catch_up = |recorder: &mut Recorder<'_>, time: usize| {
            unlisted[time].items.iter().for_each(|&item| recorder.take(item));
            unlisted[time].doors.iter().for_each(|&door| recorder.open(door, 0));
        };
        let end_step = |chart: &mut Chart, recorder: &mut Recorder<'_>, words: String| {
            let (form, now) = (recorder.place().map(Form::Ring), chart.steps.len());
            let shown = Shown::during(now..now + 1);
            chart.strokes.extend(form.map(|form| Stroke { form, colour: INK, shown }));
            chart.steps.push(Step { caption: words + &recorder.tell_holding(), shift: 0 });
            recorder.end_step();
        };
        chart.chapters.push((format!("{}{} play", kind[..1].to_uppercase(), &kind[1..]), 0));
        end_step(chart, &mut recorder, format!("The {kind} play starts."));
        for (index, &step) in order.iter().enumerate() {
            // The move that loses is worth seeing in a still picture too.
            let is_fatal = kind == "losing" && index + 1 == whole.len();
            self.add_arrows(chart, recorder.place(), step, is_fatal);
            catch_up(&mut recorder, index);
            recorder.follow(step);
            let words = level.tell_step(step, "");
            end_step(
                chart,
                &mut recorder,
                format!("Step {} of the {kind} order: {words}.", index + 1),
            );
        }
        if order.len() == whole.len() {
            let can = if kind == "losing" { "can no longer" } else { "can now" };
            end_step(
                chart,
                &mut recorder,
                format!("The player {can} {}.", self.report.goal.task()),
            );
        }
        recorder.finish()
    }

    /// By step, what a play takes and opens on its way there that the order leaves out.
    fn unlisted(&self, order: &[check::Step]) -> Vec<Unlisted> {
        let (level, mut unlisted) = (self.level, vec![Unlisted::default(); order.len() + 1]);
        let replay =
            (level.doors.len() <= MOST_STEPS).then(|| replay(level, self.report.goal, order));
        let Some(Some(replay)) = replay else { return unlisted };
        let listed = HashSet::<_>::from_iter(order.iter().map(|step| (step.at, step.action)));
        for (item, time) in replay.taken {
            let at = level.items.get(item as usize).map(|it| it.at.pos());
            if at.is_some_and(|at| !listed.contains(&(at, Action::Take))) {
                unlisted[time].items.push(item);
            }
        }
        for (door, time) in replay.opened {
            if !listed.contains(&(level.doors[door as usize].at.pos(), Action::Open)) {
                unlisted[time].doors.push(door);
            }
        }
        unlisted
    }

    /// For the step that comes next: the way to it `from` where the player is, and the way that it goes.
    fn add_arrows(&self, chart: &mut Chart, from: Option<Pos>, step: check::Step, overview: bool) {
        let (level, shown) = (self.level, Shown::during(chart.steps.len()..chart.steps.len() + 1));
        if let Some(from) = from.filter(|&from| from != step.at) {
            chart.strokes.push(Stroke { form: Form::Arrow(from, step.at), colour: INK, shown });
        }
        let Some((dx, dy)) = step.direction.map(|way| way.step()) else { return };
        let to = step.at.after((dx, dy));
        if level.is_floor(to) {
            // An arrow between neighbours would hide under their symbols.
            let on_floor = |at: Pos, or: Pos| if level.is_floor(at) { at } else { or };
            let form = match step.action {
                Action::Push => Form::Arrow(on_floor(step.at.after((-dx, -dy)), step.at), to),
                _ => Form::Arrow(step.at, on_floor(to.after((dx, dy)), to)),
            };
            chart.strokes.push(Stroke { form, colour: INK, shown: Shown { overview, ..shown } });
        }
    }
}

#[derive(Clone, Default)]
struct Unlisted {
    items: Vec<u32>,
    doors: Vec<u32>,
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
