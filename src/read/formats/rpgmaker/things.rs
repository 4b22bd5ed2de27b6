//! A map's tiles and events as walls, doors, keys and links.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;

use crate::grid::Pos;
use crate::level::{Direction, Goal};
use crate::read::error::Error;
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::stated::{Stated, StatedRole};
use crate::read::raw_map::{Description, RawMap, Thing, checked_size};

use super::commands::effects::{Change, Effect, EventId, Name, PLENTY};
use super::commands::moves::{Offset, Walk};
use super::conditions::{Openings, Terms, View};
use super::events::{Event, Page, Trigger};
use super::game::{Game, map_name};
use super::passage::{ALL_SIDES, SIDES};
use super::unmodelled;

/// The id of common events.
const COMMON: EventId = (0, 0);
const BY_TOUCH: Trigger = Trigger::Underfoot { is_by_touch: true };

struct Maker<'a> {
    view: View<'a>,
    /// The cells that the player is put on.
    arrivals: BTreeSet<Pos>,
    /// By name, the cells of this map from which it is given.
    sources: HashMap<Name, BTreeSet<Pos>>,
    raw: RawMap,
}

/// Alone, a map starts where the game does or else where the first transfer leads into it.
pub(super) fn raw(
    game: &Game,
    number: u32,
    is_linked: bool,
    max_cells: usize,
) -> Result<RawMap, Error> {
    let map = game
        .maps
        .get(&number)
        .ok_or_else(|| Error::malformed(format!("the project has no {}.json", map_name(number))))?;
    let size = checked_size(map.size.width as i64, map.size.height as i64, max_cells)?;
    let mut arrivals = game.arrivals.get(&number).cloned().unwrap_or_default();
    arrivals.retain(|&at| size.contains(at));
    let first =
        arrivals.iter().copied().find(|&at| map.open_at(at) != 0).or(arrivals.first().copied());
    let start = if game.start.0 == number {
        Some(game.start.1).filter(|&at| size.contains(at))
    } else {
        first.filter(|_| !is_linked)
    };
    let raw = RawMap {
        has_incidental_locks: true,
        goal: (is_linked && game.maps.len() > 1).then_some(Goal::Maps),
        ..RawMap::new(size, Vec::new())
    };
    let mut maker = Maker {
        view: View { game, number, map, is_linked },
        arrivals,
        sources: HashMap::new(),
        raw,
    };
    maker.add_ground();
    maker.raw.wrap = maker.view.map.wrap;
    start.into_iter().for_each(|at| maker.add(&titled("start"), &[at], StatedRole::Start, &[]));
    maker.add_effects();
    maker.raw.unmodelled.extend(unmodelled::of(maker.view, !is_linked || game.start.0 == number));
    Ok(maker.raw)
}

fn titled(class: &str) -> Attributes {
    let mut attributes = Attributes::default();
    attributes.add("class", class);
    attributes
}

fn described(event: &Event) -> Attributes {
    let mut attributes = titled("event");
    attributes.add("layer", "events");
    attributes.add("name", &event.name);
    attributes.add("id", event.id.1);
    attributes.add("note", &event.note);
    attributes
}

fn words(cells: &[Pos]) -> Vec<Word> {
    let mut words = Vec::new();
    cells.iter().for_each(|at| Word::push_cell(&mut words, at.x as i32, at.y as i32));
    words
}

impl Maker<'_> {
    /// It works in any of these `ways`, or always if there are none.
    fn add(&mut self, attributes: &Attributes, cells: &[Pos], part: StatedRole, ways: &[Terms]) {
        let stated = Stated {
            part,
            need: self.view.need(ways),
            is_hoped: ways.iter().any(|it| it.is_hoped),
        };
        let thing = Thing::new(
            Description::Described(attributes.clone()),
            Footprint::Shapes(vec![words(cells)]),
        );
        self.raw
            .things
            .extend((!cells.is_empty()).then(|| Thing { stated: Some(Box::new(stated)), ..thing }));
    }

    /// Adds the tiles, and each event as what stands on its cell.
    fn add_ground(&mut self) {
        let (view, map) = (self.view, self.view.map);
        let mut open: Vec<u8> = map.ground.iter().map(|it| it.open).collect();
        for event in &map.events {
            let mut under = event.pages.iter().map(|page| map.open_under(event, page));
            let (at_first, Openings { ways, spent }) =
                (map.open_at_first(event), view.openings(event));
            let may_block =
                under.clone().any(|it| it == 0) || event.pages.iter().any(|it| it.is_in_the_way);
            let hoped = [Terms { is_hoped: true, ..Terms::default() }];
            let (part, ways): (_, &[Terms]) = match at_first {
                // The player can walk off an event that they are put on.
                _ if self.arrivals.contains(&event.at) && map.open_at(event.at) != 0 => {
                    (StatedRole::Floor, &[])
                }
                // Its tile blocks already.
                0 if ways.is_empty() && map.open_at(event.at) == 0 => (StatedRole::Floor, &[]),
                0 if ways.is_empty() => (StatedRole::Wall(None), &[]),
                // It gives way to a player who has nothing.
                0 if view.need(&ways).is_none() => (StatedRole::Floor, &ways[..1]),
                0 => (StatedRole::Door { spends: spent.is_some() }, &ways),
                _ if may_block || self.may_divert(event) => (StatedRole::Floor, &hoped),
                _ => (StatedRole::Floor, &[]),
            };
            self.add(&described(event), &[event.at], part, ways);
            // An event may be a tile, such as a bridge.
            let sides = if at_first != 0 { Some(at_first) } else { under.rfind(|&it| it != 0) };
            sides.into_iter().for_each(|sides| open[map.size.index(event.at)] = sides);
        }
        let leaves_at_once = |(page, effect): (&Page, &Effect)| {
            page.trigger == Trigger::Automatic
                && effect.guard.is_empty()
                && matches!(effect.change, Change::Transfer { .. })
        };
        let is_passed_through =
            view.is_linked && map.events.iter().flat_map(Event::effects).any(leaves_at_once);
        let mut kinds: BTreeMap<(Option<u8>, i64), Vec<Pos>> = BTreeMap::new();
        for ((at, open), ground) in map.size.positions().zip(open).zip(&map.ground) {
            // The player of a cutscene stands on floor that has walls all round.
            let is_held =
                map.is_cutscene && (open == 0 || is_passed_through) && self.arrivals.contains(&at);
            kinds
                .entry((
                    if is_held { Some(0) } else { Some(open).filter(|&it| it != 0) },
                    ground.region,
                ))
                .or_default()
                .push(at);
        }
        for ((open, region), cells) in kinds {
            let shut = |open: u8| {
                SIDES
                    .into_iter()
                    .enumerate()
                    .filter(|it| open >> it.0 & 1 == 0)
                    .map(|it| it.1)
                    .collect::<Vec<Direction>>()
            };
            let mut attributes = Attributes::default();
            attributes.add("layer", "tiles");
            attributes.add(
                "region",
                Some(region).filter(|&it| it > 0).map(|it| it.to_string()).unwrap_or_default(),
            );
            attributes.add(
                "passage",
                open.map_or("shut", |it| if it == ALL_SIDES { "open" } else { "sides" }),
            );
            let part = if open == Some(ALL_SIDES) {
                StatedRole::Floor
            } else {
                StatedRole::Wall(open.map(shut))
            };
            let stated = Some(Box::new(Stated { part, need: None, is_hoped: false }));
            self.raw.things.push(Thing {
                stated,
                ..Thing::new(Description::Described(attributes), Footprint::Cells(words(&cells)))
            });
        }
    }

    /// Whether a touch may keep the player from walking on, in a way that no forced link stands for.
    fn may_divert(&self, event: &Event) -> bool {
        event.effects().filter(|it| it.0.trigger == BY_TOUCH).any(|(page, effect)| {
            let terms = self.view.terms_of(event, effect);
            let is_forced = || self.link_terms(Some(event), effect, BY_TOUCH).1;
            !(terms.is_chosen && page.can_be_declined)
                && match effect.change {
                    Change::End => true,
                    _ if event.does_once(effect) => false,
                    Change::Transfer { .. } => !is_forced(),
                    Change::Hop(Walk { by: (0, 0), ahead: 0, is_lost: false, .. }) => false,
                    Change::Hop(Walk { by, ahead: 0, passes_walls: true, .. }) => {
                        !is_forced() || self.landing(event.at, by).is_none()
                    }
                    Change::Hop(_) => true,
                    _ => false,
                }
        })
    }

    /// The cells that a page is set off from, each with the way that the player then faces.
    fn places(&self, event: &Event, trigger: Trigger) -> Vec<(Pos, (isize, isize))> {
        let (map, mut places) = (self.view.map, vec![(event.at, (0, 0))]);
        for (dx, dy) in
            SIDES.map(Direction::step).into_iter().filter(|_| trigger == Trigger::Beside)
        {
            let next = map.after(event.at, (-dx, -dy));
            let is_counter = map.size.contains(next) && map.ground[map.size.index(next)].is_counter;
            let cells = [next].into_iter().chain(is_counter.then(|| map.after(next, (-dx, -dy))));
            places.extend(
                cells
                    .filter(|&at| map.open_at(at) != 0 || self.arrivals.contains(&at))
                    .map(|at| (at, (dx, dy))),
            );
        }
        places
    }

    fn add_effects(&mut self) {
        let (view, events) = (self.view, &self.view.map.events);
        let effects = events.iter().flat_map(|event| {
            event.effects().map(move |(page, effect)| (Some(event), page.trigger, effect))
        });
        let effects = effects.chain(
            view.game.elsewhere.followed.iter().map(|effect| (None, Trigger::Automatic, effect)),
        );
        let (automatic, by_hand): (Vec<_>, Vec<_>) =
            effects.partition(|it| it.1 == Trigger::Automatic);
        for &(event, trigger, effect) in &by_hand {
            let places = event.map(|it| self.places(it, trigger)).unwrap_or_default();
            effect.gift().into_iter().for_each(|name| {
                self.sources.entry(name).or_default().extend(places.iter().map(|it| it.0))
            });
            self.add_effect(event, effect, &places, trigger);
        }
        // What runs by itself does so when the player comes in, or where its last condition is met.
        let cells = |maker: &Self, event: Option<&Event>, terms: &Terms| -> BTreeSet<Pos> {
            let on_arrival = maker.arrivals.iter().filter(|_| event.is_some() || terms.is_hoped);
            terms
                .names
                .iter()
                .filter_map(|it| maker.sources.get(it))
                .flatten()
                .chain(on_arrival)
                .copied()
                .collect()
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (event, effect, name) in
                automatic.iter().filter_map(|it| Some((it.0, it.2, it.2.gift()?)))
            {
                let cells = cells(self, event, &self.terms(event, effect));
                let known = self.sources.entry(name).or_default();
                cells.into_iter().for_each(|at| has_grown |= known.insert(at));
            }
        }
        for (event, trigger, effect) in automatic {
            let terms = self.terms(event, effect);
            let places: Vec<_> =
                cells(self, event, &terms).into_iter().map(|at| (at, (0, 0))).collect();
            self.add_effect(event, effect, &places, trigger);
        }
    }

    fn terms(&self, event: Option<&Event>, effect: &Effect) -> Terms {
        event.map_or_else(
            || self.view.terms(&effect.guard, COMMON),
            |it| self.view.terms_of(it, effect),
        )
    }

    /// What a link needs, and whether the player who steps on it must take it.
    fn link_terms(
        &self,
        event: Option<&Event>,
        effect: &Effect,
        trigger: Trigger,
    ) -> (Terms, bool) {
        let mut terms = self.terms(event, effect);
        let is_automatic = trigger == BY_TOUCH && !terms.is_chosen;
        // A level's portals can be taken again and again. They also come after the keys of their cell, and a
        // forced one would leave no turn to a second.
        let is_rival = |(_, other): (&Page, &Effect)| match other.gift() {
            Some(name) => terms.names.contains(&name),
            None => is_automatic && other.is_link() && other.change != effect.change,
        };
        let has_rival = trigger == BY_TOUCH && event.is_some_and(|it| it.effects().any(is_rival));
        terms.is_hoped |= terms.is_once || has_rival;
        let is_forced = is_automatic && !terms.is_hoped;
        (terms, is_forced)
    }

    /// Where a jump leaves the player, if that is free floor.
    fn landing(&self, from: Pos, by: Offset) -> Option<Pos> {
        let (map, at) = (self.view.map, self.view.map.moved(from, by));
        let is_taken = map.events.iter().any(|it| it.at == at && map.open_at_first(it) == 0);
        (at != from && map.open_at(at) != 0 && !is_taken).then_some(at)
    }

    fn add_effect(
        &mut self,
        event: Option<&Event>,
        effect: &Effect,
        places: &[(Pos, (isize, isize))],
        trigger: Trigger,
    ) {
        let (view, game) = (self.view, self.view.game);
        let (attributes, cells): (_, Vec<Pos>) = (
            event.map_or_else(|| titled("common event"), described),
            places.iter().map(|it| it.0).collect(),
        );
        let terms = self.terms(event, effect);
        match effect.change {
            Change::Give(name, amount) if !terms.names.contains(&name) => {
                let is_asked = game.askers.contains_key(&name)
                    && !event.is_some_and(|it| self.only_opens(it, name));
                if is_asked || matches!(name, Name::Item(_)) && amount != PLENTY {
                    let is_counted =
                        terms.is_once || terms.is_hoped || !matches!(name, Name::Item(_));
                    self.add(
                        &attributes,
                        &cells,
                        StatedRole::Key(game.words(name), if is_counted { amount } else { PLENTY }),
                        &[terms],
                    );
                }
            }
            Change::Transfer { map, at, walk } => {
                let (terms, is_forced) = self.link_terms(event, effect, trigger);
                let part = StatedRole::Link {
                    map: (map != view.number).then(|| map_name(map)),
                    at: game.landing(map, at, walk).at,
                    is_forced,
                };
                self.add(&attributes, &cells, part, &[terms]);
            }
            Change::Hop(walk) if walk.passes_walls => {
                let (terms, is_forced) = self.link_terms(event, effect, trigger);
                for &(from, (dx, dy)) in places.iter().skip(usize::from(trigger == Trigger::Beside))
                {
                    if let Some(at) = self.landing(from, walk.offset((dx as i64, dy as i64))) {
                        let part = StatedRole::Link {
                            map: None,
                            at,
                            is_forced: is_forced && walk.ahead == 0,
                        };
                        self.add(&attributes, &[from], part, std::slice::from_ref(&terms));
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether the name does nothing but open the event that gives it, which its door does already.
    fn only_opens(&self, event: &Event, name: Name) -> bool {
        let is_used = |effect: &Effect| {
            effect.is_followed() && super::game::asked(&effect.guard).any(|it| it == name)
        };
        self.view.is_private(name, event.id)
            && !event.effects().any(|it| is_used(it.1))
            && !self.view.openings(event).ways.iter().any(|it| it.names.contains(&name))
    }
}
