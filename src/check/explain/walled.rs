//! Groups what is walled in by the place that it lies in.

use hashbrown::{HashMap, HashSet};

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
    /// Walled-in nodes, by the number of the place that they are part of.
    places: HashMap<Node, usize>,
    /// By place, whether it touches somewhere that the player can get to.
    touches_play: Vec<bool>,
    untold: Vec<(Option<usize>, Walled)>,
    /// Where each place is in `untold`.
    index_of_place: HashMap<usize, usize>,
    told: HashSet<usize>,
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
        let (places, touches_play, untold, index_of_place, told) = Default::default();
        Self { game, level: game.level, reach, places, touches_play, untold, index_of_place, told }
    }

    /// `None` for an item inside a wall.
    pub(super) fn place_of(&mut self, item: &Item) -> Option<usize> {
        let node =
            self.level.cells(&item.cells).find_map(|at| self.game.graph.places.node_at(at))?;
        Some(self.place(node))
    }

    pub(super) fn place(&mut self, first: Node) -> usize {
        if let Some(&place) = self.places.get(&first) {
            return place;
        }
        let (place, mut stack, mut touches_play) = (self.touches_play.len(), vec![first], false);
        while let Some(node) = stack.pop() {
            if self.reach.nodes[node as usize] != Reachability::WalledIn {
                touches_play = true;
            } else if self.places.try_insert(node, place).is_ok() {
                stack.extend(self.game.graph.links.of(node).iter().map(|&(next, _)| next));
            }
        }
        self.touches_play.push(touches_play);
        place
    }

    /// Notes a thing in `place`. Only the first there is described, and `describe` is told whether
    /// its words might be shown.
    pub(super) fn add(&mut self, place: Option<usize>, describe: impl FnOnce(bool) -> Walled) {
        if let Some(&index) = place.and_then(|place| self.index_of_place.get(&place)) {
            self.untold[index].1.others += 1;
        } else {
            self.index_of_place.extend(place.map(|place| (place, self.untold.len())));
            self.untold.push((place, describe(self.untold.len() < 2 * MOST_PLACES)));
        }
    }

    /// A finding for each place that was added, unless it has had one.
    pub(super) fn tell(&mut self, severity: Severity, meter: &mut Meter<'_>) -> Vec<Finding> {
        let mut walled = std::mem::take(&mut self.untold);
        self.index_of_place.clear();
        walled.retain(|(place, _)| place.is_none_or(|place| self.told.insert(place)));
        let left_out = walled.split_off(walled.len().min(MOST_PLACES)).len();
        let plain_code =
            if severity == Severity::Error { Code::WalledIn } else { Code::UnreachableItem };
        let goals: Vec<&[Pos]> =
            walled.iter().filter(|(_, it)| it.is_goal).map(|(_, it)| &it.cells[..]).collect();
        // The rock between the maps of a world is in no file.
        let search = (!goals.is_empty() && !self.level.is_world)
            .then(|| repair::Search::new(self.level, &goals, meter));
        let tell = |(place, it): (Option<usize>, Walled)| {
            let others =
                if it.others > 0 { format!(", with {} more,", it.others) } else { String::new() };
            let is_behind_hazards = it.is_goal
                && self.level.hazards.is_some()
                && search.as_ref().is_some_and(|search| search.is_hopeless(&it.cells));
            let far_door = self
                .reach
                .far_doors
                .iter()
                .find(|far| place.is_some() && self.places.get(&far.node) == place.as_ref());
            let (code, state) = match (place, far_door) {
                (_, Some(far)) => {
                    (plain_code, format!("is cut off: {}", shut_far_end(self.level, far.door)))
                }
                (None, _) => {
                    (plain_code, format!("lies {}", self.level.off_the_floor(it.cells[0])))
                }
                (Some(place), _) if self.touches_play[place] => {
                    (Code::WrongWay, "is cut off: the one-way passages there lead only out".into())
                }
                _ if is_behind_hazards => (plain_code, "is cut off by hazards".into()),
                _ => (plain_code, "is walled in".into()),
            };
            let repair =
                search.as_ref().filter(|_| it.is_goal).and_then(|search| search.repair(&it.cells));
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
