//! Why no play wins a level that is more than a lock-and-key graph. The search has proved that; this names what is in the way.
//!
//! It takes the way to a missed prize that strays least from where plays get to, and looks at the first
//! step of it that none takes. If that lacks a key, it does the same for the key.

use std::collections::VecDeque;

use crate::grid::{Lists, Pos};
use crate::level::{ConditionId, KeyId};
use crate::play::{Game, Goal, Heading, Link, Mechanic, Node, Pickup};
use crate::text::count;

use super::{needs, walled};
use crate::check::search::Extent;
use crate::check::{Code, Finding, Severity};

/// Keys behind doors are followed this far.
const MOST_HOPS: usize = 16;

/// `None` if nothing but one-way passages and spent keys is to blame.
pub(super) fn find(game: &Game<'_>, extent: &Extent) -> Option<Finding> {
    if game.goal == Goal::Plates {
        return Some(unfilled_plates(game));
    }
    let mut targets: Vec<Pickup> = (0..game.pickups as Pickup)
        .filter(|&it| game.is_prize(it) && !extent.pickups[it as usize])
        .collect();
    let obstacles = Obstacles { game, extent, missed: missed(game, extent) };
    let (mut first, mut followed): (Option<Finding>, Vec<KeyId>) = (None, Vec::new());
    while followed.len() < MOST_HOPS {
        let purpose = first.as_ref().map(|it| format!("{}; ", it.message)).unwrap_or_default();
        let Some((finding, keys)) = obstacles.before(&targets) else { break };
        let Some(&key) = keys
            .iter()
            .find(|key| !followed.contains(key) && !obstacles.missed.of(**key).is_empty())
        else {
            return Some(Finding { message: purpose + &finding.message, ..finding });
        };
        followed.push(key);
        targets = obstacles.missed.of(key).to_vec();
        first = first.or(Some(finding));
    }
    first.or_else(|| obstacles.in_general())
}

/// From a node to the next, by a link.
type Stride = (Node, Node, Link);

struct Obstacles<'a> {
    game: &'a Game<'a>,
    extent: &'a Extent,
    missed: Lists<Pickup>,
}

fn error(code: Code, at: impl Into<Option<Pos>>, message: String) -> Finding {
    Finding::new(code, Severity::Error, at, message)
}

/// By name, the things that give it and that no play comes to.
fn missed(game: &Game<'_>, extent: &Extent) -> Lists<Pickup> {
    let (level, mut missed) = (game.level, Vec::new());
    for (item, pickup) in level.items.iter().zip(0..) {
        let mut nodes = level.cells(&item.cells).filter_map(|at| game.graph.places.node_at(at));
        let is_reached = if item.kind.is_control() {
            nodes.any(|it| extent.nodes[it as usize])
        } else {
            extent.pickups[pickup as usize]
        };
        if !is_reached && let Some((key, _)) = item.kind.key_given() {
            missed.push((key, pickup));
        }
    }
    Lists::grouped(level.key_names.len(), &missed)
}

impl Obstacles<'_> {
    /// What keeps the player from the nearest of `targets`, and the names that would help.
    fn before(&self, targets: &[Pickup]) -> Option<(Finding, Vec<KeyId>)> {
        let (game, level, graph) = (self.game, self.game.level, &self.game.graph);
        let mut queue: VecDeque<(Node, Option<Stride>)> = (0..graph.nodes() as Node)
            .filter(|&it| self.extent.nodes[it as usize])
            .map(|it| (it, None))
            .collect();
        let mut is_seen = self.extent.nodes.clone();
        let (pickup, step) = loop {
            let (node, step) = queue.pop_front()?;
            if let Some(pickup) = game.pickups_in(node).find(|it| targets.binary_search(it).is_ok())
            {
                break (pickup, step);
            }
            for &(next, link) in
                graph.links.of(node).iter().filter(|it| !matches!(it.1, Link::Barred(_)))
            {
                queue.extend(
                    (!std::mem::replace(&mut is_seen[next as usize], true))
                        .then_some((next, step.or(Some((node, next, link))))),
                );
            }
        };
        let item = level.items.get(pickup as usize);
        let target = item.map_or("some of the floor".into(), |it| level.item_at(it));
        let Some((node, next, link)) = step else {
            return Some(self.unmet(&target, item?.at.pos(), item?.need?, ""));
        };
        let (at, bars) =
            (graph.cell(next).or(graph.cell(node)), format!(", and it bars the way to {target}"));
        let place = at.map(|at| level.place(at)).unwrap_or_default();
        if let Some(portal) = link.needed_portal()
            && let Some(need) = level.portals[portal as usize].need
        {
            let from = if link.is_flight() {
                level.portals[portal as usize].from.pos()
            } else {
                graph.cell(node)?
            };
            return Some(self.unmet(
                &format!("the portal at {}", level.place(from)),
                from,
                need,
                &bars,
            ));
        }
        let surface = game.terrain.surface(next).or(game.terrain.surface(node));
        let (code, cause) = match graph.door(next).map(|it| &level.doors[it as usize]) {
            _ if game.terrain.has(next, Mechanic::Pits) => {
                (Code::PitNeverFilled, format!("no play fills the pit at {place}"))
            }
            _ if game.terrain.crates.contains(&next) => {
                (Code::CrateInTheWay, format!("no play moves the crate at {place}"))
            }
            Some(door) if link.portal().is_some() && door.is_opened_by_choice() => {
                (Code::NeedNeverMet, walled::shut_far_end(level, graph.door(next)?))
            }
            Some(door) => {
                let keys: Vec<KeyId> = door.keys().collect();
                return match door.need {
                    Some(need) => {
                        Some(self.unmet(&level.door_at(door), door.at.pos(), need, &bars))
                    }
                    None if keys.iter().all(|&key| self.missed.of(key).is_empty()) => None,
                    None => Some((
                        error(
                            Code::NeedNeverMet,
                            door.at.pos(),
                            format!("no play opens {}{bars}", level.door_at(door)),
                        ),
                        keys,
                    )),
                };
            }
            _ if game.terrain.has(next, Mechanic::ForcedPortals)
                || game.terrain.has(node, Mechanic::ForcedPortals) =>
            {
                (Code::CarriedAway, format!("the portal at {place} takes whoever steps on it"))
            }
            _ if surface.is_some() => {
                let rules = surface?.rules();
                let message =
                    format!("no {} ends where the player could go on to {target}", rules.action);
                let at = item.map(|it| it.at.pos()).or(at);
                return Some((error(rules.missing_code, at, message), Vec::new()));
            }
            _ if game.terrain.has(next, Mechanic::Crates) => {
                (Code::CrateInTheWay, format!("a crate is always left at {place}"))
            }
            _ => return None,
        };
        Some((error(code, at, cause + &bars), Vec::new()))
    }

    fn unmet(
        &self,
        subject: &str,
        at: Pos,
        need: ConditionId,
        ending: &str,
    ) -> (Finding, Vec<KeyId>) {
        let (level, totals) = (self.game.level, self.game.level.key_totals());
        let condition = level.condition(need);
        let lacks = condition.lacks(&|key| totals[key as usize]);
        if let Some(finding) = lacks.iter().find_map(|&(key, _)| {
            needs::shortage(level, subject, at, need, (key, totals[key as usize]), Severity::Error)
        }) {
            return (finding, Vec::new());
        }
        let message = format!(
            "{subject} needs {}, which no play has there{ending}",
            level.need_words(condition)
        );
        (
            error(Code::NeedNeverMet, at, message),
            condition.leaves().into_iter().map(|it| it.0).collect(),
        )
    }

    /// Where each prize can be had, but not all in one play.
    fn in_general(&self) -> Option<Finding> {
        let has_other_causes =
            self.game.mechanics.has(Mechanic::OneWays) || self.game.is_spent.contains(&true);
        let message = format!(
            "no one play can {}: the way to one thing that it needs cuts off the way to another",
            self.game.goal.task()
        );
        (!has_other_causes).then(|| error(Code::NoSingleRoute, None, message))
    }
}

fn unfilled_plates(game: &Game<'_>) -> Finding {
    let (level, terrain) = (game.level, &game.terrain);
    let plates = || {
        level
            .items
            .iter()
            .filter(|it| matches!(it.kind, crate::level::ItemKind::Plate(_)))
            .zip(&terrain.plates)
    };
    let cornered = terrain
        .crates
        .iter()
        .filter(|&&it| !terrain.has(it, Mechanic::Plates))
        .filter_map(|&it| game.graph.cell(it))
        .find(|&at| is_cornered(game, at));
    let (crates, needed) = (terrain.crates.len(), level.census().plates);
    let unreached = plates().find(|(_, cells)| {
        !cells.iter().any(|&it| {
            terrain.has(it, Mechanic::Crates) || terrain.crates.binary_search(&it).is_ok()
        })
    });
    let (at, cause) = match (unreached, cornered) {
        _ if crates < needed => (
            None,
            format!("the level has {} for {}", count(crates, "crate"), count(needed, "plate")),
        ),
        (_, Some(at)) => (Some(at), format!("the crate at {} starts in a corner", level.place(at))),
        (Some((plate, _)), _) => {
            (Some(plate.at.pos()), format!("no crate can be pushed onto {}", level.item_at(plate)))
        }
        _ => (None, "every order of pushes gets stuck".into()),
    };
    error(
        Code::PlateNeverFilled,
        at.or(plates().next().map(|it| it.0.at.pos())),
        format!("no play can put a crate on every plate: {cause}"),
    )
}

/// Whether walls alone keep a crate here from ever moving.
pub(super) fn is_cornered(game: &Game<'_>, at: Pos) -> bool {
    let is_walled = |way: Heading| {
        game.graph.places.node_at(at).and_then(|node| game.graph.beside(node, way)).is_none()
    };
    [Heading::North, Heading::East]
        .into_iter()
        .all(|way| is_walled(way) || is_walled(way.opposite()))
}
