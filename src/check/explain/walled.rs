//! Groups what is walled in by the place that it lies in.

use crate::grid::Pos;
use crate::level::{Item, Level};
use crate::play::{Game, Node, Reach, Reachability};

use super::repair;
use crate::check::search::Meter;
use crate::check::{Code, Finding, Severity};

/// Beyond this many walled-in places, the rest are only counted.
const MOST_PLACES: usize = 50;

pub(super) struct WalledPlaces<'a> {
    game: &'a Game<'a>,
    level: &'a Level,
    reach: &'a Reach,
    /// By walled-in node, the number of the place that it is part of. It is empty until one is asked for.
    place_of_node: Vec<Option<u32>>,
    places: Vec<Place>,
    untold: Vec<(Option<usize>, Walled)>,
    left_out: usize,
}

struct Place {
    /// Whether it touches somewhere that the player can get to.
    touches_play: bool,
    is_noted: bool,
}

/// Something that is walled in, and how to speak of it.
pub(super) struct Walled {
    words: String,
    cells: Vec<Pos>,
    is_goal: bool,
    others: usize,
}

impl<'a> WalledPlaces<'a> {
    pub(super) fn new(game: &'a Game<'a>, reach: &'a Reach) -> Self {
        let (place_of_node, places, untold, left_out) = Default::default();
        Self { game, level: game.level, reach, place_of_node, places, untold, left_out }
    }

    /// `None` for an item inside a wall.
    pub(super) fn place_of(&mut self, item: &Item) -> Option<usize> {
        let node =
            self.level.cells(&item.cells).find_map(|at| self.game.graph.places.node_at(at))?;
        Some(self.place(node))
    }

    pub(super) fn place(&mut self, first: Node) -> usize {
        self.place_of_node.resize(self.reach.nodes.len(), None);
        if let Some(place) = self.place_of_node[first as usize] {
            return place as usize;
        }
        let (place, mut stack, mut touches_play) = (self.places.len(), vec![first], false);
        while let Some(node) = stack.pop() {
            if self.reach.nodes[node as usize] != Reachability::WalledIn {
                touches_play = true;
            } else if self.place_of_node[node as usize].is_none() {
                self.place_of_node[node as usize] = Some(place as u32);
                stack.extend(self.game.graph.links.of(node).iter().map(|&(next, _)| next));
            }
        }
        self.places.push(Place { touches_play, is_noted: false });
        place
    }

    /// Notes a thing in `place`. Only the first there is described.
    pub(super) fn add(&mut self, place: Option<usize>, describe: impl FnOnce() -> Walled) {
        if place.is_some_and(|it| std::mem::replace(&mut self.places[it].is_noted, true)) {
            if let Some((_, first)) = self.untold.iter_mut().find(|(it, _)| *it == place) {
                first.others += 1;
            }
        } else if self.untold.len() < MOST_PLACES {
            self.untold.push((place, describe()));
        } else {
            self.left_out += 1;
        }
    }

    /// A finding for each place that was added, unless it has had one.
    pub(super) fn tell(&mut self, severity: Severity, meter: &mut Meter<'_>) -> Vec<Finding> {
        let (walled, left_out) =
            (std::mem::take(&mut self.untold), std::mem::take(&mut self.left_out));
        let plain_code =
            if severity == Severity::Error { Code::WalledIn } else { Code::UnreachableItem };
        let goals: Vec<&[Pos]> =
            walled.iter().filter(|(_, it)| it.is_goal).map(|(_, it)| &it.cells[..]).collect();
        // The rock between the maps of a world is in no file.
        let mut search = (!goals.is_empty() && !self.level.is_world)
            .then(|| repair::Search::new(self.level, &goals, meter));
        let tell = |(place, it): (Option<usize>, Walled)| {
            let others =
                if it.others > 0 { format!(", with {} more,", it.others) } else { String::new() };
            let is_behind_hazards = it.is_goal
                && self.level.hazards.is_some()
                && search.as_ref().is_some_and(|search| search.is_hopeless(&it.cells));
            let far_door = self.reach.far_doors.iter().find(|far| {
                place.is_some()
                    && self.place_of_node[far.node as usize] == place.map(|it| it as u32)
            });
            let (code, state) = match (place, far_door) {
                (_, Some(far)) => {
                    (plain_code, format!("is cut off: {}", shut_far_end(self.level, far.door)))
                }
                (None, _) => {
                    (plain_code, format!("lies {}", self.level.off_the_floor(it.cells[0])))
                }
                (Some(place), _) if self.places[place].touches_play => {
                    (Code::WrongWay, "is cut off: the one-way passages there lead only out".into())
                }
                _ if is_behind_hazards => (plain_code, "is cut off by hazards".into()),
                _ => (plain_code, "is walled in".into()),
            };
            let repair = match &mut search {
                Some(search) if it.is_goal => search.repair(&it.cells),
                _ => None,
            };
            let advice =
                repair.as_ref().map(|repair| repair.advice(self.level)).unwrap_or_default();
            let message = format!("{}{others} {state}{advice}", it.words).replace(",,", ",");
            Finding {
                repair: repair.map(|repair| repair.walls).unwrap_or_default(),
                ..Finding::new(code, severity, it.cells[0], message)
            }
        };
        let more = (left_out > 0).then(|| {
            Finding::new(
                plain_code,
                severity,
                None,
                format!("{left_out} more places are walled in"),
            )
        });
        walled.into_iter().map(tell).chain(more).collect()
    }
}

/// Why a portal that ends on this door does not work.
pub(super) fn shut_far_end(level: &Level, door: u32) -> String {
    let door = level.door_at(&level.doors[door as usize]);
    format!("a portal ends on {door}, which is shut and opens only from the next cell")
}

impl Walled {
    pub(super) fn floor(words: String, at: Pos, is_goal: bool) -> Self {
        Self { words, cells: vec![at], is_goal, others: 0 }
    }

    pub(super) fn item(level: &Level, item: &Item, purpose: &str, is_goal: bool) -> Self {
        let cells = [item.at.pos()].into_iter().chain(level.cells(&item.cells)).collect();
        Self { words: level.item_at(item) + purpose, cells, is_goal, others: 0 }
    }
}
