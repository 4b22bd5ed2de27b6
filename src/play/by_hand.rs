//! A person's play, a key at a time, and the level that is left of it.

use crate::grid::Pos;
use crate::level::side::SideView;
use crate::level::{Cell, Condition, Door, ItemKind, Level, Start};
use crate::search::meter::Meter;

use super::mechanics::doors::Access;
use super::side::{self, by_hand::Keys};
use super::state::PlainState;
use super::timeline::Recorder;
use super::{Game, Goal, Heading, Link, Move, Pickup, StateView};

/// Each is a node.
const MOST_FLOOR: usize = 1 << 18;

/// What a person asks of the player. One that the rules do not allow does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Press {
    /// Steps that way, opening a door or pushing a crate if there is one.
    Go(Heading),
    /// Flips the toggle underfoot, or else takes the portal there.
    Use,
    /// Plays one frame of a level that is seen from the side.
    Hold(Keys),
}

#[derive(Clone, Debug)]
pub(crate) struct Played {
    /// As it is now, with its start where the player stands.
    pub(crate) level: Level,
    /// By door, whether it is open now.
    pub(crate) open_doors: Vec<bool>,
    /// The presses that did something.
    pub(crate) moves: usize,
    /// Whether the last was one of them.
    pub(crate) has_moved: bool,
    pub(crate) is_won: bool,
    /// Whether a forced move that never ends has the player. `level` does not show that.
    pub(crate) is_held: bool,
    /// Whether [`Press::Use`] would do something.
    pub(crate) can_use: bool,
    /// The keys in hand, in words.
    pub(crate) holding: Vec<String>,
    /// From the side. `level` is then as it was at the start.
    pub(crate) frames: Option<side::Play>,
}

const TOO_LARGE: &str = "this level is too large to be played";

/// Its last press has not moved the player if death has started the level afresh.
pub(crate) fn play_from_the_side(
    (level, view): (&Level, &SideView),
    goal: Goal,
    presses: &[Press],
    meter: &mut Meter<'_>,
) -> Result<Played, &'static str> {
    let held = |press: &Press| if let Press::Hold(keys) = *press { Some(keys) } else { None };
    let keys = Vec::from_iter(presses.iter().filter_map(held));
    let (play, is_won) =
        side::by_hand::play((level, view), goal, &keys, meter).map_err(|_| TOO_LARGE)?;
    let game = side::game_of_one_node(level, goal);
    let mut recorder = Recorder::new(&game);
    play.events.iter().for_each(|&(_, event)| recorder.apply(event));
    Ok(Played {
        level: level.clone(),
        open_doors: Vec::new(),
        moves: play.frames.len(),
        has_moved: play.frames.len() == keys.len(),
        is_won,
        is_held: false,
        can_use: true,
        holding: recorder.holding(),
        frames: Some(play),
    })
}

/// Of several ways to pay for a door, it takes the first after which the level is not known to be `lost`. An
/// error says why the level cannot be played.
pub(crate) fn play(
    level: &Level,
    goal: Goal,
    presses: &[Press],
    is_lost: impl Fn(&Level) -> bool,
) -> Result<Played, &'static str> {
    if level.start == Start::Outside || level.is_start_blocked() {
        return Err("a level can be played only from a start on free floor");
    } else if goal == Goal::Floor {
        return Err("a level can be played only if it has an exit or something to collect");
    } else if level.plan.floor.count() > MOST_FLOOR {
        return Err(TOO_LARGE);
    }
    let floor = Vec::from_iter(level.plan.floor.positions());
    let game = Meter::unlimited(|meter| Game::with_nodes_at(level, goal, &floor, meter));
    let game = &Some(game).filter(|it| !it.is_too_large).ok_or(TOO_LARGE)?;
    let (mut state, mut moves, mut has_moved) = (PlainState::new(game), 0, false);
    game.begin(&mut state, &mut None);
    // What the player has no choice about takes no press.
    let let_go = |state: &mut PlainState<'_>| {
        if !state.is_won()
            && let Some(link) = game.forced_link(state, state.node)
        {
            game.make(state, state.node, Move::Go(link), &mut None);
        }
    };
    let_go(&mut state);
    for &press in presses {
        has_moved = false;
        while !state.is_won()
            && let Some(action) = chosen(game, &state, press)
        {
            let node = state.node;
            let ways: Vec<Move> = game.variants(&state, action).collect();
            let keeps_a_win = |&way: &Move| {
                let mut after = state.clone();
                game.make(&mut after, node, way, &mut None);
                !is_lost(&what_is_left(game, &after))
            };
            let action = if ways.len() > 1 {
                ways.into_iter().find(keeps_a_win).unwrap_or(action)
            } else {
                action
            };
            game.make(&mut state, node, action, &mut None);
            let_go(&mut state);
            has_moved = true;
            if !matches!(action, Move::Open(..)) || state.node != node {
                break;
            }
        }
        moves += usize::from(has_moved);
    }
    Ok(Played {
        level: what_is_left(game, &state),
        open_doors: (level.doors.iter().zip(0..))
            .map(|(door, it)| {
                !door.is_shut() || game.access(it, &state, state.node) == Access::Open
            })
            .collect(),
        moves,
        has_moved,
        is_won: state.is_won(),
        is_held: state.is_held(),
        can_use: chosen(game, &state, Press::Use).is_some(),
        holding: level.holding_words(&level.carried_keys(), |key| state.held(key)),
        frames: None,
    })
}

fn chosen(game: &Game<'_>, state: &PlainState<'_>, press: Press) -> Option<Move> {
    let is_meant = |&link: &u32| match (game.graph.links.of(state.node)[link as usize].1, press) {
        (Link::Step(way) | Link::Barred(way), Press::Go(wanted)) => way == wanted,
        (Link::Portal(_) | Link::OneWayPortal(_), Press::Use) => true,
        _ => false,
    };
    let flip = game.flips(state.node).next();
    if press == Press::Use && flip.is_some() {
        return flip;
    }
    game.links(state.node)
        .filter(is_meant)
        .find_map(|link| game.legal_move(state, state.node, link))
}

fn what_is_left(game: &Game<'_>, state: &PlainState<'_>) -> Level {
    let (mut level, places) = (game.level.clone(), &game.graph.places);
    if let Some(at) = game.graph.cell(state.last_place) {
        level.start = Start::At(at);
    }
    level.held = (0..level.held.len() as u32).map(|key| state.held(key)).collect();
    let mut pickups = 0 as Pickup..;
    level.items.retain(|item| {
        let is_taken = pickups.next().is_some_and(|it| state.has_taken(it));
        !is_taken || item.kind.is_control() || item.kind == ItemKind::Exit
    });
    for (door, number) in level.doors.iter_mut().zip(0..).filter(|(door, _)| !door.is_controlled) {
        if state.has_opened(number) || door.switches.iter().any(|&it| state.held(it) > 0) {
            *door = Door::open(door.at, door.cells.clone());
        }
    }
    if !level.crates.is_empty() {
        let has_crate = |&at: &Pos| places.node_at(at).is_some_and(|it| state.has_crate(it));
        level.crates = game.level.plan.floor.positions().filter(has_crate).map(Cell::new).collect();
    }
    level.pits.retain(|it| places.node_at(it.pos()).is_none_or(|it| !state.is_filled(it)));
    // Whether it can also be lost is no longer asked.
    level.may_restart = true;
    for need in &mut level.conditions {
        turn_over(need, state);
    }
    level
}

/// A level's toggles start off, so a need asks the opposite of each that is on.
fn turn_over(need: &mut Condition, state: &impl StateView) {
    match need {
        &mut Condition::Count(key, 1) if state.is_on(key) => *need = Condition::Not(key),
        &mut Condition::Not(key) if state.is_on(key) => *need = Condition::Count(key, 1),
        Condition::All(parts) | Condition::Any(parts) => {
            for part in parts {
                turn_over(part, state);
            }
        }
        _ => {}
    }
}
