//! The fewest frames that win a level that is seen from the side, by breadth-first search over rows of places.
//!
//! `check` says first whether any play wins. Its play stands in if the budget runs out.

use hashbrown::HashMap;

use crate::check::side::Solved;
use crate::level::side::{Point, SideView};
use crate::level::{Goal, Level};
use crate::play::side::{Controls, Next, Phase, Play, Rules, Stepper, retrace};
use crate::search::meter::{Exhausted, Meter};

use super::answer::Found;
use super::trace::{Ending, Trace};

pub(super) fn fewest(level: &Level, side: &SideView, goal: Goal, meter: &mut Meter<'_>) -> Found {
    let mut found = Found { lower_bound: Some(0.0), ..Found::default() };
    let mut solved = match Solved::for_a_win(level, side, goal, meter) {
        Ok(solved) if solved.is_unwinnable() => return Found::default(),
        Ok(solved) => solved,
        Err(finding) => return Found { obstacle: Some(finding), ..found },
    };
    let mut play = solved.winning_play(meter).unwrap_or_default();
    let mut halves = 0;
    match search(&solved, side, &mut halves, meter) {
        Ok(None) => return Found::default(),
        Ok(best) => play = best,
        Err(reason) => found.exhausted = Some(reason),
    }
    found.lower_bound = Some(usize::div_ceil(halves, 2) as f64);
    found.trace = play.map(trace);
    found
}

/// No play wins in fewer than `halves` half frames.
fn search(
    solved: &Solved<'_>,
    side: &SideView,
    halves: &mut usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Play>, Exhausted> {
    let mut rules = Rules::new(&solved.game, &solved.course, side.player);
    let mut history = vec![Next { context: 0, piece: solved.course.first_state() }];
    let (mut seen, mut next) = (HashMap::<(u32, Phase), u64>::new(), Vec::new());
    let (mut done, mut claimed, mut rules_claimed) = (0, 0, 0);
    while done < history.len() {
        *halves += 1;
        meter.tick(128 * (history.len() - done))?;
        next.clear();
        for &from in &history[done..] {
            meter.poll()?;
            meter.expect_room(size_of_val(&next[..]) + rules.bytes() - rules_claimed)?;
            rules.step(from, Controls::All, &mut next);
        }
        if let Some(&end) = next.iter().rfind(|it| rules.is_won(it.context)) {
            let presses = retrace(&mut rules, &history, end, end.piece.point().x).presses();
            return Ok(Some(rules.replay(&presses, meter)?.0));
        }
        done = history.len();
        // The play is retraced from the end, and should come upon running before jumping.
        next.sort_unstable_by_key(|it| std::cmp::Reverse((it.context, it.piece.phase)));
        for alike in next.chunk_by(|a, b| (a.context, a.piece.phase) == (b.context, b.piece.phase))
        {
            let Next { context, piece } = alike[0];
            let known = seen.entry((context, piece.phase)).or_default();
            let new = alike.iter().fold(0, |bits, it| bits | it.piece.bits) & !*known;
            *known |= new;
            if new != 0 {
                history.push(Next { context, piece: piece.with(new) });
            }
        }
        rules_claimed = rules.bytes();
        let bytes = size_of::<Next>() * (history.len() + seen.len()) + rules_claimed;
        meter.claim(bytes - std::mem::replace(&mut claimed, bytes))?;
    }
    Ok(None)
}

/// Its steps are frames, and its path the cells that the feet pass through.
fn trace(play: Play) -> Trace {
    let mut trace =
        Trace { paths: vec![vec![Point::nearest(play.start).cell()]], ..Trace::default() };
    let mut events = play.events.iter().peekable();
    for frame in &play.frames {
        let (path, at) = (&mut trace.paths[0], Point::nearest(frame.feet).cell());
        if path.last() != Some(&at) {
            path.push(at);
        }
        trace.steps += 1;
        while let Some(&(_, step)) = events.next_if(|&&(frames, _)| frames == trace.steps) {
            trace.take(0, step);
        }
    }
    if trace.segments.last().is_none_or(|it| it.steps < trace.steps) {
        trace.end_segment(0, Ending::Pause);
    }
    Trace { play: Some(play), ..trace }
}
