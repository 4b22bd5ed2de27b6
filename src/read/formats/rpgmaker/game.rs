//! A whole project. One map cannot be read without the rest, which set its switches and lead into it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use hashbrown::{HashMap, HashSet};
use serde::de::DeserializeOwned;

use crate::grid::{Pos, Size, Step, Torus, Wrap};
use crate::read::error::{Error, ErrorKind};
use crate::read::files::FileCache;
use crate::read::raw_map::checked_size;
use crate::read::text::json::from_json;

use super::commands::effects::{Change, Effect, EventId, Literal, Name};
use super::commands::moves::{FACINGS, Offset, Walk};
use super::commands::trace::Tracer;
use super::elsewhere::Elsewhere;
use super::events::{Event, Trigger};
use super::model;
use super::passage::{self, Ground};

pub(super) struct Map {
    pub(super) size: Size,
    pub(super) ground: Vec<Ground>,
    pub(super) wrap: Option<Wrap>,
    pub(super) events: Vec<Event>,
    /// Whether the player may be put into a wall here, since the map plays by itself.
    pub(super) is_cutscene: bool,
}

pub(super) struct Game {
    pub(super) maps: BTreeMap<u32, Map>,
    pub(super) start: (u32, Pos),
    /// By map, the cells that transfers lead to.
    pub(super) arrivals: HashMap<u32, BTreeSet<Pos>>,
    pub(super) elsewhere: Elsewhere,
    /// By name, the events that give it, and those that ask for it. Common events are on map 0.
    pub(super) givers: HashMap<Name, BTreeSet<EventId>>,
    pub(super) askers: HashMap<Name, BTreeSet<EventId>>,
    /// What loot and the effects that are not followed give.
    pub(super) given_otherwise: HashSet<Name>,
    pub(super) vehicles: usize,
    pub(super) plugins: usize,
    switches: Vec<Option<String>>,
    items: Vec<Option<model::Entry>>,
}

pub(super) struct Landing {
    pub(super) at: Pos,
    pub(super) is_certain: bool,
}

impl Map {
    /// Where an offset leads, also over an edge that loops.
    pub(super) fn after(&self, from: Pos, step: Step) -> Pos {
        match self.wrap.map(|wrap| Torus::new(Pos::new(0, 0), self.size, wrap)) {
            Some(torus) => torus.after(from, step),
            None => from.after(step),
        }
    }

    pub(super) fn moved(&self, from: Pos, (dx, dy): Offset) -> Pos {
        self.after(from, (dx as isize, dy as isize))
    }
}

/// The 7 of `Map007.json`.
pub(super) fn map_number(file: &str) -> Option<u32> {
    let digits = file.to_lowercase().strip_prefix("map")?.strip_suffix(".json")?.to_owned();
    digits
        .parse()
        .ok()
        .filter(|_| digits.len() >= 3 && digits.bytes().all(|it| it.is_ascii_digit()))
}

pub(super) fn map_name(number: u32) -> String {
    format!("Map{number:03}")
}

fn parse<T: DeserializeOwned>(text: &str, what: &str) -> Result<T, Error> {
    if !text.trim_start().starts_with(['{', '[']) {
        let message =
            "this data of RPG Maker is encrypted or packed; give the project that the editor opens";
        return Err(Error::new(ErrorKind::Unsupported, message, None));
    }
    from_json(text, what)
}

impl Game {
    /// `system` is the text of `System.json` in `folder`.
    pub(super) fn read(system: &str, files: &FileCache, folder: &Path) -> Result<Self, Error> {
        let system: model::System = parse(system, "the system of RPG Maker")?;
        let exists = |name: &str| files.files().locate(&folder.join(name)).is_ok();
        let entries = |name: &str| -> Result<Vec<Option<model::Entry>>, Error> {
            if exists(name) {
                files.parse(&folder.join(name), "database", |it| {
                    parse(it, "a database of RPG Maker")
                })
            } else {
                Ok(Vec::new())
            }
        };
        let tilesets: Vec<Option<model::Tileset>> =
            files.parse(&folder.join("Tilesets.json"), "project file", |it| {
                parse(it, "the tilesets of RPG Maker")
            })?;
        let commons: Vec<Option<model::CommonEvent>> = match "CommonEvents.json" {
            name if exists(name) => files.parse(&folder.join(name), "database", |it| {
                parse(it, "the common events of RPG Maker")
            })?,
            _ => Vec::new(),
        };
        let (mut tracer, mut maps) = (Tracer::new(&commons)?, BTreeMap::new());
        for name in files.files().list(folder)? {
            let Some(number) = name.to_str().and_then(map_number) else { continue };
            let read = |text: &str| {
                Map::new(number, parse(text, "a map of RPG Maker")?, &tilesets, &mut tracer)
            };
            maps.insert(number, files.parse(&folder.join(name), "map", read)?);
        }
        let (mut elsewhere, items) = (Elsewhere::default(), entries("Items.json")?);
        for common in commons.iter().flatten() {
            elsewhere.add_common(common, &mut tracer)?;
        }
        for (item, id) in items.iter().zip(0..) {
            if let Some(item) = item {
                elsewhere.add_item(id, item, &mut tracer)?;
            }
        }
        for entry in entries("Skills.json")?.iter().chain(&entries("Troops.json")?).flatten() {
            elsewhere.add_unfollowed(entry, &mut tracer)?;
        }
        let loot = entries("Enemies.json")?
            .into_iter()
            .flatten()
            .flat_map(|it| it.drop_items)
            .filter(|it| it.kind == 1);
        let plugins = files.parse(&folder.join("../js/plugins.js"), "list of plugins", |it| {
            Ok(it.replace(' ', "").matches("\"status\":true").count())
        });
        let mut game = Self {
            maps,
            start: (system.start_map_id, Pos::new(system.start_x, system.start_y)),
            arrivals: HashMap::new(),
            given_otherwise: loot
                .map(|it| Name::Item(it.data_id))
                .chain(elsewhere.unfollowed.iter().filter_map(Effect::gift))
                .collect(),
            elsewhere,
            givers: HashMap::new(),
            askers: HashMap::new(),
            vehicles: [system.boat, system.ship, system.airship]
                .iter()
                .flatten()
                .filter(|it| it.start_map_id > 0)
                .count(),
            plugins: plugins.unwrap_or(0),
            switches: system.switches,
            items,
        };
        game.cross_refer();
        Ok(game)
    }

    fn cross_refer(&mut self) {
        let events = || self.maps.values().flat_map(|it| &it.events);
        let of_events = events().flat_map(|event| event.effects().map(|it| (event.id, it.1)));
        let mut landings = vec![self.start];
        for (id, effect) in of_events.chain(self.elsewhere.followed.iter().map(|it| ((0, 0), it))) {
            effect
                .gift()
                .into_iter()
                .for_each(|name| _ = self.givers.entry(name).or_default().insert(id));
            if let Change::Transfer { map, at, walk } = effect.change {
                landings.push((map, self.landing(map, at, walk).at));
            }
            if effect.is_followed() {
                asked(&effect.guard)
                    .for_each(|name| _ = self.askers.entry(name).or_default().insert(id));
            }
        }
        for (map, event) in self
            .maps
            .values()
            .flat_map(|map| map.events.iter().map(move |it| (map, it)))
            .filter(|(map, it)| map.is_blocked_at_first(it))
        {
            let openings = event
                .pages
                .iter()
                .filter(|it| map.open_under(event, it) != 0)
                .flat_map(|it| asked(&it.conditions));
            openings
                .chain([Name::Gone(event.id)])
                .for_each(|name| _ = self.askers.entry(name).or_default().insert(event.id));
        }
        landings
            .into_iter()
            .for_each(|(map, at)| _ = self.arrivals.entry(map).or_default().insert(at));
    }

    /// Where a transfer leaves the player. The walk after it counts if it may take them where they could
    /// not go by themselves: out of a wall, or through one.
    pub(super) fn landing(&self, map: u32, at: Pos, walk: Walk) -> Landing {
        let is_open = |at| self.maps.get(&map).is_some_and(|it| it.open_at(at) != 0);
        if is_open(at) && !walk.passes_walls {
            return Landing { at, is_certain: true };
        }
        let mut ends = FACINGS
            .into_iter()
            .filter_map(|facing| Some(self.maps.get(&map)?.moved(at, walk.offset(facing))));
        match ends.find(|&end| is_open(end)) {
            Some(end) => Landing {
                at: end,
                is_certain: walk.passes_walls && walk.ahead == 0 && !walk.is_lost,
            },
            None => Landing { at, is_certain: !is_open(at) && !walk.is_lost },
        }
    }

    pub(super) fn words(&self, name: Name) -> String {
        let titled =
            |kind: &str, id: u32, title: Option<&String>| match title.filter(|it| !it.is_empty()) {
                Some(title) => format!("{kind} {id} ({:.40})", title.replace('@', " ")),
                None => format!("{kind} {id}"),
            };
        match name {
            Name::Switch(id) => {
                titled("switch", id, self.switches.get(id as usize).and_then(Option::as_ref))
            }
            Name::Item(id) => titled(
                "item",
                id,
                self.items.get(id as usize).and_then(Option::as_ref).map(|it| &it.name),
            ),
            Name::SelfSwitch((map, event), letter) => {
                format!("switch {letter} of event {event} in {}", map_name(map))
            }
            Name::Gone((map, event)) => {
                format!("switch that moves event {event} in {}", map_name(map))
            }
        }
    }
}

pub(super) fn asked(guard: &[Literal]) -> impl Iterator<Item = Name> {
    guard.iter().filter_map(|it| if let Literal::Has(name) = it { Some(*name) } else { None })
}

impl Map {
    fn new(
        number: u32,
        map: model::Map,
        tilesets: &[Option<model::Tileset>],
        tracer: &mut Tracer<'_>,
    ) -> Result<Self, Error> {
        let size = checked_size(map.width, map.height, usize::MAX)?;
        if map.data.len() < 4 * size.cells() {
            return Err(Error::malformed(format!(
                "a map of {}x{} has at least {} numbers in `data`, but this has {}",
                size.width,
                size.height,
                4 * size.cells(),
                map.data.len()
            )));
        }
        let tileset = tilesets.get(map.tileset_id).and_then(Option::as_ref);
        let flags = &tileset
            .ok_or_else(|| {
                Error::malformed(format!(
                    "this map uses tileset {}, which Tilesets.json lacks",
                    map.tileset_id
                ))
            })?
            .flags;
        let mut events = Vec::new();
        for (event, id) in
            map.events.into_iter().zip(0..).filter_map(|(event, id)| Some((event?, id)))
        {
            let at = Pos::new(event.x as usize, event.y as usize);
            if size.contains(at) {
                events.push(Event::new((number, id), at, event, flags, tracer)?);
            }
        }
        let ground = passage::ground(size, &map.data, flags);
        let automatic = || {
            events.iter().flat_map(Event::effects).filter(|it| it.0.trigger == Trigger::Automatic)
        };
        let is_cutscene = ground.iter().all(|it| it.open == 0)
            || automatic().any(|it| it.1.is_link() || it.1.change == Change::End);
        let mut map = Self {
            size,
            ground,
            wrap: [None, Some(Wrap::Y), Some(Wrap::X), Some(Wrap::Both)]
                [usize::from(map.scroll_type & 3)],
            is_cutscene,
            events,
        };
        for index in 0..map.events.len() {
            map.settle_facing(index);
        }
        Ok(map)
    }

    /// A player who can walk up to an event from one side only is known to face it from there.
    fn settle_facing(&mut self, event: usize) {
        let at = self.events[event].at;
        let mut facings =
            FACINGS.into_iter().filter(|&(dx, dy)| self.open_at(self.moved(at, (-dx, -dy))) != 0);
        let (Some(facing), None) = (facings.next(), facings.next()) else { return };
        for page in &mut self.events[event].pages {
            if !matches!(page.trigger, Trigger::Beside | Trigger::Underfoot { is_by_touch: true }) {
                continue;
            }
            for effect in &mut page.effects {
                if let Change::Transfer { walk, .. } = &mut effect.change {
                    (walk.by, walk.ahead) = (walk.offset(facing), 0);
                }
            }
        }
    }

    /// By its tiles alone. Off the map nothing is open.
    pub(super) fn open_at(&self, at: Pos) -> u8 {
        if self.size.contains(at) { self.ground[self.size.index(at)].open } else { 0 }
    }

    pub(super) fn open_under(&self, event: &Event, page: &super::events::Page) -> u8 {
        page.open.unwrap_or(self.open_at(event.at))
    }

    /// The open sides of the event's cell while no switch is on.
    pub(super) fn open_at_first(&self, event: &Event) -> u8 {
        let first = event.pages.iter().rfind(|it| it.conditions.is_empty());
        first.map_or(self.open_at(event.at), |page| self.open_under(event, page))
    }

    fn is_blocked_at_first(&self, event: &Event) -> bool {
        self.open_at_first(event) == 0
    }
}
