//! Finds a passage that a smaller player would get through, on the way to something that is out of reach.

use hashbrown::HashSet;

use crate::check::explain::Untouched;
use crate::check::{Code, Finding, Severity};
use crate::level::side::{COLUMNS, Player, Point, ROWS};
use crate::play::Pickup;
use crate::play::side::{Course, Detail, Flights, Stand};
use crate::search::meter::{Exhausted, Meter};

use super::Solved;
use super::failing_jumps::{Targets, cells};

/// The side of the smaller player, in cells.
const SMALL: f64 = 0.25;

/// The finding, and the item that it is about. `reached` has the stands of the real player.
pub(super) fn find(
    solved: &Solved<'_>,
    reached: &[Stand],
    missed: &[Untouched],
    meter: &mut Meter<'_>,
) -> Result<Option<(Finding, usize)>, Exhausted> {
    let (level, own) = (solved.course.level, solved.player);
    let Some(side) = &level.side else { return Ok(None) };
    let size = (own.size.0.min(SMALL), own.size.1.min(SMALL));
    // A wide player stands farther out over an edge.
    let small = Player { size, jump_distance: own.jump_distance + own.size.0 - size.0, ..own };
    let course = &mut Course::new((level, side), &small, (solved.game.goal, Detail::Rough), meter)?;
    let mut flights = Flights::new(course, small);
    let stands = flights.explore(course, &[course.start], meter)?;
    let items: HashSet<Pickup> = missed.iter().map(|it| it.item as Pickup).collect();
    let touches = |&(stand, _): &(Stand, _)| {
        flights.get(stand).items(course).find(|(it, _)| items.contains(it))
    };
    let Some((mut index, (item, _))) =
        stands.iter().enumerate().find_map(|(index, it)| Some((index, touches(it)?)))
    else {
        return Ok(None);
    };
    let (mut legs, mut targets) = (Vec::new(), Targets { items: &items, stands: HashSet::new() });
    loop {
        let (stand, before) = stands[index];
        legs.extend(targets.leg(course, stand, flights.get(stand)));
        targets.stands = HashSet::from([stand]);
        let Some(before) = before else { break };
        index = before;
    }
    legs.reverse();
    let trail = flights.follow(course, &legs, meter)?;

    let mut stood = HashSet::new();
    for ledge in solved.course.ledges(reached.iter().copied()) {
        stood.extend(
            (0..ledge.columns as i32).map(|dx| Point { x: ledge.first.x + dx, ..ledge.first }),
        );
    }
    let places = Vec::from_iter(trail.states.iter().map(|state| state.point()));
    let beyond = &places[places.iter().rposition(|it| stood.contains(it)).unwrap_or(0)..];
    let Some(gap) = beyond.iter().find(|&&at| !can_be_covered(&solved.course, at, own.size, size))
    else {
        return Ok(None);
    };
    let Some(untouched) = missed.iter().find(|it| it.item == item as usize) else {
        return Ok(None);
    };
    let message = format!(
        "{} is out of reach: the player is {} by {} cells, and does not fit through the gap at {}",
        untouched.words,
        cells(own.size.0),
        cells(own.size.1),
        level.place(gap.cell())
    );
    Ok(Some((
        Finding::new(Code::GapTooNarrow, Severity::Error, gap.cell(), message),
        untouched.item,
    )))
}

/// Whether the real player has room anywhere around the smaller one.
fn can_be_covered(course: &Course<'_>, at: Point, real: (f64, f64), small: (f64, f64)) -> bool {
    let columns = ((real.0 - small.0) / 2.0 * f64::from(COLUMNS)).ceil() as i32;
    let rows = ((real.1 - small.1) * f64::from(ROWS)).ceil() as i32;
    (at.y..=at.y + rows)
        .any(|y| (at.x - columns..=at.x + columns).any(|x| course.has_room(Point { x, y })))
}
