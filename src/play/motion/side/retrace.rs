//! Finds the presses that lead to a state, from the pieces that a flood has played.

use crate::grid::ones;

use super::frame::{Controls, Piece};
use super::press::{Button, Press};

/// Some states, and the number of all else that a search knows about them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Next {
    pub(crate) context: u32,
    pub(crate) piece: Piece,
}

/// Plays half frames for a search.
pub(crate) trait Stepper {
    /// Adds what comes next to `out`.
    fn step(&mut self, from: Next, controls: Controls, out: &mut Vec<Next>);

    /// The buttons that work toggles and portals from any of these states.
    fn usable(&self, piece: Piece) -> Vec<Button>;
}

/// The states of a play from its first to its last, and the press of each half frame between them.
pub(crate) struct Trail {
    pub(crate) states: Vec<Piece>,
    /// A first half gives its button and its run, and a second its climb.
    pub(crate) halves: Vec<Press>,
}

impl Trail {
    pub(crate) fn end(&self) -> Piece {
        self.states[self.states.len() - 1]
    }

    pub(super) fn add_frame(&mut self, press: Press, end: Piece) {
        self.halves.extend([press; 2]);
        self.states.extend([end; 2]);
    }

    /// The presses of whole frames. It must begin with a frame.
    pub(crate) fn presses(&self) -> Vec<Press> {
        let climb = |pair: &[Press]| pair.get(1).map_or(0, |second| second.climb);
        self.halves.chunks(2).map(|pair| Press { climb: climb(pair), ..pair[0] }).collect()
    }
}

/// A play that ends in one of the states of `end`. `history` has each piece after one that leads to it.
/// Where there is a choice, the play keeps near the column `towards`.
pub(crate) fn retrace(
    stepper: &mut impl Stepper,
    history: &[Next],
    end: Next,
    towards: i32,
) -> Trail {
    let nearest_first = |piece: Piece| {
        let mut states: Vec<Piece> =
            ones(piece.bits).map(|column| piece.with(1 << column)).collect();
        states.sort_by_key(|state| state.point().x.abs_diff(towards));
        states
    };
    let mut wanted = Next { piece: nearest_first(end.piece)[0], ..end };
    let (mut trail, mut out) =
        (Trail { states: vec![wanted.piece], halves: Vec::new() }, Vec::new());
    for &Next { context, piece } in history.iter().rev() {
        let mut leads_there = |stepper: &mut dyn Stepper, piece, controls| {
            out.clear();
            stepper.step(Next { context, piece }, controls, &mut out);
            out.iter().any(|next| {
                (next.context, next.piece.phase) == (wanted.context, wanted.piece.phase)
                    && next.piece.bits & wanted.piece.bits != 0
            })
        };
        let piece = piece.with(piece.bits & may_precede(piece, wanted.piece));
        if piece.bits == 0 || !leads_there(stepper, piece, Controls::All) {
            continue;
        }
        let presses = presses(stepper, piece);
        'states: for state in nearest_first(piece) {
            if !leads_there(stepper, state, Controls::All) {
                continue;
            }
            for &press in &presses {
                if leads_there(stepper, state, Controls::Only(press)) {
                    // After a question the same half is played again.
                    if state.phase.half % 2 != wanted.piece.phase.half % 2 {
                        trail.halves.push(press);
                        trail.states.push(state);
                    }
                    wanted = Next { context, piece: state };
                    break 'states;
                }
            }
        }
    }
    trail.states.reverse();
    trail.halves.reverse();
    trail
}

/// The columns of a piece from which the next half frame could lead to this one state.
#[inline]
fn may_precede(piece: Piece, state: Piece) -> u64 {
    let (before, after) = (piece.phase, state.phase);
    if after.has_arrived && after.half <= 1 {
        return u64::MAX;
    } else if after.half > 1 && after.half.wrapping_sub(before.half) > 1 {
        return 0;
    }
    let around = state.spread(Controls::All);
    around.iter().find(|it| it.phase.word == before.word).map_or(0, |it| it.bits)
}

/// What may be pressed in this half, the plainest first.
fn presses(stepper: &impl Stepper, piece: Piece) -> Vec<Press> {
    if piece.phase.half % 2 == 1 {
        return [0, -2, 2, -1, 1].map(|climb| Press { climb, ..Press::default() }).into();
    }
    let buttons =
        [Button::Jump, Button::Cut, Button::Drop, Button::WallJump(-1), Button::WallJump(1)];
    let mut presses = Vec::new();
    for button in
        [None].into_iter().chain(buttons.into_iter().chain(stepper.usable(piece)).map(Some))
    {
        presses.extend([0, 1, -1].map(|run| Press { run, climb: 0, button }));
    }
    presses
}
