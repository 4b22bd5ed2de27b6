//! The states in which a player can stay, in groups that need not be told apart.
//!
//! Most stands are *footholds*: places of rest between which the player can walk or climb both ways, and
//! which all touch the same things. Every other state that can last, such as a bounce on a spring, is a
//! stand by itself. So a player who does nothing comes to a stand or dies, and a player who is stuck in
//! the air is stuck there too.

use hashbrown::HashMap;

use crate::grid::{Pos, ones};
use crate::level::side::Point;

use super::frame::{Controls, Phase, Piece};
use super::press::Press;
use super::space::{Mark, Space, ThingId};
use super::things::{Thing, Things, Tracking};

/// A stand's number. They are numbered as flights come to them.
pub(crate) type Stand = u32;

/// Places of rest side by side, from this one to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ledge {
    pub(crate) first: Point,
    pub(crate) columns: u32,
}

impl Ledge {
    /// The cells that the player's feet are in.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let (first, last) = (
            self.first.cell(),
            Point { x: self.first.x + self.columns as i32 - 1, ..self.first }.cell(),
        );
        (first.x..=last.x).map(move |x| Pos::new(x, first.y))
    }
}

#[derive(Clone, Default)]
pub(super) struct Stands {
    pieces: Vec<Vec<Piece>>,
    /// By row and word, the parts of footholds there.
    footholds: HashMap<(i32, u32), Vec<(u64, Stand)>>,
    singles: HashMap<(Phase, usize), Stand>,
}

/// The ground with every door open, as far as one foothold may reach on it.
struct Ground<'a> {
    space: &'a Space,
    things: &'a Things,
    /// What each of its places has, of the marks that part footholds.
    marks: Vec<Mark>,
}

impl Stands {
    pub(super) fn count(&self) -> usize {
        self.pieces.len()
    }

    pub(super) fn pieces(&self, stand: Stand) -> &[Piece] {
        &self.pieces[stand as usize]
    }

    /// The stand of this one state.
    pub(super) fn single(&mut self, state: Piece) -> Stand {
        let key = (state.phase, state.bits.trailing_zeros() as usize);
        *self.singles.entry(key).or_insert_with(|| {
            self.pieces.push(vec![state]);
            self.pieces.len() as Stand - 1
        })
    }

    /// Shows each stand that has some of these lasting states, and which.
    #[inline]
    pub(super) fn sort(
        &mut self,
        (space, things): (&Space, &Things),
        piece: Piece,
        mut visit: impl FnMut(Stand, Piece),
    ) {
        let Phase { y, word, has_arrived, .. } = piece.phase;
        let mut singles = piece.bits;
        if piece.is_at_rest() && !has_arrived {
            // Whether the player can walk on a door depends on the door. One who has taken hold of a ladder
            // on their way up through a spring cannot, since it throws them.
            let on_doors = !space.footing(y, word, is_never_shut).restful();
            singles &= on_doors | space.zone(y, word, |mark| matches!(mark, Mark::Spring(_)));
        }
        for column in ones(singles) {
            let state = piece.with(1 << column);
            visit(self.single(state), state);
        }
        let mut left = piece.bits & !singles;
        while left != 0 {
            let known = self.footholds.get(&(y, word)).map_or(&[][..], Vec::as_slice);
            for &(bits, stand) in known {
                if bits & left != 0 {
                    visit(stand, piece.with(bits & left));
                    left &= !bits;
                }
            }
            if left != 0 {
                self.add_foothold(space, things, piece.with(left).point());
            }
        }
    }

    fn add_foothold(&mut self, space: &Space, things: &Things, first: Point) {
        let (ground, stand) = (Ground::around(space, things, first), self.count() as Stand);
        let (mut pieces, mut stack) = (Vec::new(), vec![Piece::resting_at(first)]);
        while let Some(mut piece) = stack.pop() {
            let Phase { y, word, .. } = piece.phase;
            let known = self.footholds.entry((y, word)).or_default();
            piece.bits &= !known.iter().fold(0, |all, &(bits, _)| all | bits);
            if piece.bits != 0 {
                piece.bits = fill_runs(piece.bits, ground.places(y, word));
                known.push((piece.bits, stand));
                pieces.push(piece);
                ground.neighbours(piece, |next| stack.push(next));
            }
        }
        self.pieces.push(pieces);
    }

    /// The presses that lead from one place of a foothold to another, each with the place after it.
    pub(super) fn walk(
        &self,
        (space, things): (&Space, &Things),
        stand: Stand,
        from: Point,
        to: Point,
    ) -> Vec<(Press, Point)> {
        let is_own = |at: &Point| {
            let parts = self.footholds.get(&(at.y, at.x as u32 / 64));
            parts.is_some_and(|it| {
                it.iter().any(|&(bits, of)| of == stand && bits >> (at.x % 64) & 1 == 1)
            })
        };
        let moves = |&at: &Point| {
            let mut moves = Vec::new();
            for run in [-1, 1] {
                moves.extend(
                    step((space, things), at, run)
                        .map(|next| (Press { run, ..Press::default() }, next)),
                );
            }
            for direction in [-1, 1] {
                let row = |rows: i8| Point { y: at.y + i32::from(rows), ..at };
                let is_climbed = |rows| is_own(&row(rows)) && has_grip(space, row(rows));
                if has_grip(space, at) && is_climbed(direction) {
                    for climb in [2 * direction, direction].into_iter().filter(|&it| is_climbed(it))
                    {
                        moves.push((Press { climb, ..Press::default() }, row(climb)));
                    }
                }
            }
            moves.retain(|(_, next)| is_own(next));
            moves
        };
        let next_places = |at: &Point| moves(at).into_iter().map(|(_, next)| next);
        let path =
            pathfinding::directed::bfs::bfs(&from, next_places, |&at| at == to).unwrap_or_default();
        let steps =
            path.windows(2).map(|pair| moves(&pair[0]).into_iter().find(|&(_, at)| at == pair[1]));
        steps.flatten().collect()
    }

    /// Where the player rests in it.
    pub(super) fn ledges(&self, stand: Stand, ledges: &mut Vec<Ledge>) {
        for mut piece in self.pieces(stand).iter().copied().filter(|it| it.is_at_rest()) {
            while piece.bits != 0 {
                let run = fill_runs(1 << piece.bits.trailing_zeros(), piece.bits);
                ledges.push(Ledge { first: piece.point(), columns: run.count_ones() });
                piece.bits &= !run;
            }
        }
    }
}

impl<'a> Ground<'a> {
    fn around(space: &'a Space, things: &'a Things, at: Point) -> Self {
        let here = space.spans(at.y, at.x as u32 / 64).filter(|it| it.bits >> (at.x % 64) & 1 == 1);
        let mut marks: Vec<Mark> = here.map(|span| span.mark).collect();
        marks.retain(|&mark| parts_footholds(things, mark));
        marks.dedup();
        Self { space, things, marks }
    }

    /// The places of a row where the player may rest, and which have its marks and no others.
    fn places(&self, y: i32, word: u32) -> u64 {
        let is_foreign = |mark| parts_footholds(self.things, mark) && !self.marks.contains(&mark);
        let mut places = self.space.footing(y, word, is_never_shut).restful();
        for &own in &self.marks {
            places &= self.space.zone(y, word, |mark| mark == own);
        }
        places & !self.space.zone(y, word, is_foreign)
    }

    /// Shows the places next to these that lead back to them.
    fn neighbours(&self, piece: Piece, mut visit: impl FnMut(Piece)) {
        let Phase { y, word, .. } = piece.phase;
        let ends = [(-1, piece.bits & !(piece.bits << 1)), (1, piece.bits & !(piece.bits >> 1))];
        for (run, columns) in ends {
            for at in ones(columns).map(|column| piece.with(1 << column).point()) {
                if let Some(next) = step((self.space, self.things), at, run)
                    && step((self.space, self.things), next, -run) == Some(at)
                {
                    let next = Piece::resting_at(next);
                    visit(next.with(next.bits & self.places(next.phase.y, next.phase.word)));
                }
            }
        }
        let grip = |y| self.space.footing(y, word, is_never_shut).grip;
        let gripping = piece.bits & grip(y);
        if gripping != 0 {
            for y in [y - 1, y + 1] {
                visit(Piece::resting(y, word, gripping & grip(y) & self.places(y, word)));
            }
        }
    }
}

fn is_never_shut(_: ThingId) -> bool {
    false
}

fn has_grip(space: &Space, at: Point) -> bool {
    space.footing(at.y, at.x as u32 / 64, is_never_shut).grip >> (at.x % 64) & 1 == 1
}

/// Where a player is at rest after one step, if they are whatever the doors.
fn step((space, things): (&Space, &Things), from: Point, run: i8) -> Option<Point> {
    let mut end = None;
    for moved in Piece::resting_at(from).spread(Controls::Only(Press { run, ..Press::default() })) {
        space.follow_ground(moved, is_never_shut, |piece| end = Some(piece.point()));
    }
    // Up or down a slope, a door that is shut may hold them first.
    let is_by_a_door = || {
        space.zone(from.y, from.x as u32 / 64, |it| is_near_free_door(things, it)) >> (from.x % 64)
            & 1
            == 1
    };
    end.filter(|it| it.y == from.y || !is_by_a_door())
}

fn is_near_free_door(things: &Things, mark: Mark) -> bool {
    matches!(mark, Mark::Near(door) if matches!(things.get(door), Thing::Door(it) if it.stands_free))
}

/// Whether coming to such a place may do something, or may not be possible.
fn parts_footholds(things: &Things, mark: Mark) -> bool {
    match mark {
        Mark::Touch(thing) => match things.get(thing) {
            Thing::Pickup { tracking, .. } => *tracking >= Tracking::Exact,
            _ => true,
        },
        Mark::Near(_)
        | Mark::Inside(_)
        | Mark::Hazard
        | Mark::Forced(_)
        | Mark::Usable(_)
        | Mark::Spring(_) => true,
        Mark::OnTop(_)
        | Mark::OnDropPlatform
        | Mark::Ladder
        | Mark::OnLadder
        | Mark::OnLift
        | Mark::Rim => false,
    }
}

/// The runs of ones in `within` that have a seed: `0b0100` in `0b1101` gives `0b1100`.
fn fill_runs(seeds: u64, within: u64) -> u64 {
    let upwards = |seeds: u64, within: u64| (within.wrapping_add(seeds) ^ within) & within | seeds;
    upwards(seeds, within) | upwards(seeds.reverse_bits(), within.reverse_bits()).reverse_bits()
}
