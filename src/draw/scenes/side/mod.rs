//! A level that is seen from the side: its ground, where the player can stand, and their plays.
//!
//! A picture has figures and trails for these. A terminal and the page's pointer go by cells, so each
//! cell gets the zone of the last thing that is marked on it.

mod ground;
mod ledges;
mod plays;

use std::collections::{BTreeMap, HashMap};

use crate::check::{Code, Finding, Play, Severity};
use crate::draw::palette::{BLUE, Colour, GREEN, ORANGE, PURPLE, SKY, VERMILLION};
use crate::draw::scene::{Chart, Form, Frame, Shown, Stroke, Swatch, Symbol, Tag};
use crate::keys::Evidence;
use crate::level::side::SideView;
use crate::level::{Level, Start};
use crate::play::side::Ledge;
use crate::text::list;

use super::MOST_FINDINGS;
use super::symbols::Symbols;
use ground::{add_zone, mark};
use plays::Kind;
pub(super) use plays::{LOSING, ROUTE, WINNING};

const ROUNDS: [Colour; 5] = [GREEN, ORANGE, BLUE, PURPLE, SKY];

/// The chart of `check` or `route`.
pub(super) fn of_plays(
    level: &Level,
    view: &SideView,
    evidence: &Evidence,
    plays: Vec<(&Play, Kind)>,
    trap: &[Ledge],
    findings: &[Finding],
) -> Chart {
    let mut chart = ground::walls(level, view);
    let ledges = Vec::from_iter(evidence.ledges().iter().map(|&(_, ledge)| ledge));
    let mut lines = Vec::new();
    for (ledges, colour, glyph, name) in [
        (&ledges[..], GREEN, '_', "where the player can stand"),
        (trap, VERMILLION, '×', "where they are stuck"),
    ] {
        if !ledges.is_empty() {
            let zone = add_zone(&mut chart, glyph, name, Shown::ALWAYS);
            let added = ledges::add(&mut chart, ledges, colour, zone);
            lines.push(added.line);
            chart.explain(ledges::swatch(colour), &glyph.to_string(), name);
            if added.hangs && colour == GREEN {
                ledges::explain_hanging(&mut chart, colour);
            }
        }
    }
    ground::add_shapes(&mut chart, level, view);
    chart.figures.extend(lines);
    ground::add_player(&mut chart, level, view, Shown::OVERVIEW);

    let findings = &findings[..findings.len().min(MOST_FINDINGS)];
    let attempts = findings.iter().zip(1..).filter_map(|(finding, number)| {
        Some((finding.attempt.as_deref()?, plays::FAILING, format!("Jump {number}")))
    });
    let plays = plays.into_iter().map(|(play, kind)| (play, kind, kind.name.to_owned()));
    for (play, kind, name) in plays.chain(attempts) {
        // Each play has the things in its own steps.
        let (mut later, first) = (Chart::new(chart.size), chart.steps.len());
        let own = if first == 0 { &mut chart } else { &mut later };
        plays::add_steps(own, level, play, &name).place(own, evidence);
        if first > 0 {
            chart.append_steps(later);
        }
        plays::add_frames(&mut chart, play, kind, first);
    }
    if chart.steps.is_empty() {
        Symbols::new(level).place(&mut chart, evidence);
    }
    // The losing play comes first, and lies on top.
    chart.trails.reverse();
    add_findings(&mut chart, findings);
    let mut errors = findings.iter().filter(|it| it.severity == Severity::Error);
    chart.opening = errors.find_map(|it| it.at).or(chart.opening);
    chart
}

/// The chart of a play by hand. Its only frame has the player and the things as the play leaves them.
pub(super) fn of_play_by_hand(level: &Level, view: &SideView, play: &Play) -> Chart {
    let mut chart = ground::walls(level, view);
    ground::add_shapes(&mut chart, level, view);
    plays::add_steps(&mut chart, level, play, "Play").place(&mut chart, &level.keys_in_brief());
    let feet = play.frames.last().map_or(play.start, |frame| frame.feet);
    let (step, number) = (chart.steps.len() - 1, play.frames.len());
    chart.frames.push(Frame { feet, step, number, press: "wait".into() });
    chart
}

/// The chart of `keys`, without its steps and things.
pub(super) fn of_rounds(level: &Level, view: &SideView, evidence: &Evidence) -> Chart {
    let (mut chart, rounds) = (ground::walls(level, view), evidence.rounds.len());
    let mut ledges = vec![Vec::new(); rounds];
    for &(round, ledge) in evidence.ledges() {
        ledges[round as usize].push(ledge);
    }
    let (mut lines, mut labels) = (Vec::new(), BTreeMap::new());
    // The first round to reach a place lies on top.
    for (round, ledges) in ledges.iter().enumerate().rev() {
        let name = format!("reached in round {round}");
        let zone = add_zone(&mut chart, digit(round), &name, Shown::since(round));
        let added = ledges::add(&mut chart, ledges, ROUNDS[round % ROUNDS.len()], zone);
        lines.push(added.line);
        labels.extend(added.middles.into_iter().map(|at| (at, round)));
    }
    for (round, &colour) in ROUNDS.iter().enumerate().take(rounds) {
        let alike = list((round..rounds).step_by(ROUNDS.len()), 5);
        chart.explain(ledges::swatch(colour), "", format!("reached in round {alike}"));
    }
    chart.explain(None, "0", "where the player can stand, by the round that reaches it");
    ground::add_shapes(&mut chart, level, view);
    chart.figures.extend(lines);
    ground::add_player(&mut chart, level, view, Shown::ALWAYS);
    if chart.has_room_for_labels() {
        for at in level.items.iter().map(|it| it.at).chain(level.doors.iter().map(|it| it.at)) {
            labels.remove(&at.pos());
        }
        let mut looks = HashMap::new();
        for (at, round) in labels {
            if level.start != Start::At(at) && chart.zone_at(at).glyph == digit(round) {
                let label = || Symbol::label(&round.to_string());
                chart.place(at, Shown::since(round), (&mut looks, round), label);
            }
        }
    }
    chart
}

fn digit(number: usize) -> char {
    char::from_digit(number as u32, 10).unwrap_or('+')
}

/// Each has its number on its place. That of a jump is the launch.
fn add_findings(chart: &mut Chart, findings: &[Finding]) {
    let (colour, shown) = (VERMILLION, Shown::ALWAYS);
    let mut has_target = false;
    for (finding, number) in findings.iter().zip(1..) {
        let Some(at) = finding.at else { continue };
        let is_jump = finding.attempt.is_some() || finding.code == Code::CloseJump;
        if let (true, Some(target)) = (is_jump, finding.related) {
            chart.strokes.push(Stroke { form: Form::Frame(target), colour, shown });
            let zone = add_zone(chart, '○', &format!("the target of jump {number}"), shown);
            mark(chart, target, zone);
            has_target = true;
        }
        if chart.span() > 100 {
            chart.strokes.push(Stroke { form: Form::Ring(at), colour, shown });
        }
        chart.tags.push(Tag { at, number, colour, shown });
        let zone = add_zone(chart, digit(number), &format!("the place of finding {number}"), shown);
        mark(chart, at, zone);
    }
    if !chart.tags.is_empty() {
        chart.explain(Swatch::Tag(colour), "1", "finding 1, and so on");
    }
    if has_target {
        chart.explain(Swatch::Frame, "○", "the target of its jump");
    }
}
