//! The things on a level as symbols, for every scene that shows one.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::draw::palette::{BLUE, GREEN, ORANGE, PURPLE, VERMILLION, WALL};
use crate::draw::scene::{Chart, Finish, Form, Shape, Shown, Stroke, Swatch, Symbol};
use crate::grid::Pos;
use crate::keys::Evidence;
use crate::level::{Cell, Direction, ItemKind, KeyId, Level, Start, Surface, is_letter};
use crate::play::timeline::{NEVER, Spans, Timeline};

const MOST_NAMED_KEYS: usize = 12;
const MOST_NAMED_MAPS: usize = 40;
/// The mark of a plate that opens nothing.
const TARGET: &str = "_";

/// What stands on a cell, as far as its symbol goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Item(ItemKind),
    Door(Option<KeyId>, u32),
    Start,
    OneWay(Direction),
    Portal,
    Crate,
    Pit,
    Surface(Surface),
}

pub(super) struct Symbols<'a> {
    level: &'a Level,
    /// By key, the letters that stand for it.
    letters: Vec<String>,
    /// Written after the symbol on these cells.
    pub(super) badges: HashMap<Pos, usize>,
    /// Why the item on each of these cells is missed.
    pub(super) reasons: HashMap<Pos, String>,
    /// Whether a door looks shut until the round that opens it.
    pub(super) shows_rounds: bool,
    /// The play that the steps follow.
    pub(super) timeline: Option<Timeline>,
    /// Whether the overview is of that play too, with every player and its doors as it leaves them.
    pub(super) is_one_play: bool,
    /// In a play by hand, whether each door is open. The start is then where the player stands.
    pub(super) open_now: Option<&'a [bool]>,
}

impl<'a> Symbols<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        let mut taken: HashSet<String> =
            level.key_names.iter().filter(|name| is_letter(name)).cloned().collect();
        let mut spare = (0..).map(|index| super::letters(index).to_lowercase());
        let mut is_target = vec![false; level.key_names.len()];
        for item in &level.items {
            if let ItemKind::Plate(key) = item.kind {
                is_target[key as usize] = true;
            }
        }
        is_target.iter_mut().zip(level.key_uses()).for_each(|(it, uses)| *it &= uses == 0);
        let letter = |(name, is_target): (&String, bool)| {
            // `KeyB` suggests b, and `red` suggests r.
            let hint = name
                .to_lowercase()
                .replace("key", "")
                .chars()
                .find(char::is_ascii_lowercase)
                .map(String::from);
            let mut choices = hint.into_iter().chain(&mut spare);
            if is_target {
                TARGET.into()
            } else if is_letter(name) {
                name.clone()
            } else {
                choices.find(|letter| taken.insert(letter.clone())).unwrap_or_default()
            }
        };
        let letters = level.key_names.iter().zip(is_target).map(letter).collect();
        Self {
            level,
            letters,
            badges: HashMap::new(),
            reasons: HashMap::new(),
            shows_rounds: false,
            timeline: None,
            is_one_play: false,
            open_now: None,
        }
    }

    /// Places every thing, and adds those kinds to the key that are there.
    pub(super) fn place(&self, chart: &mut Chart, evidence: &Evidence) {
        let (level, mut looks) = (self.level, HashMap::new());
        super::walls::add_hazards(chart, level);
        let mut seen: Vec<(Sort, bool, bool)> = Vec::new();
        let mut first_crate = None;
        // A thing's badge goes by its first cell, which need not be where it is shown.
        let mut place_named =
            |[at, first]: [Pos; 2], sort: Sort, name: &str, is_reached: bool, shown: Shown| {
                first_crate = first_crate
                    .or(matches!(sort, Sort::Crate | Sort::Start).then_some(chart.pieces.len()));
                let has_badge = shown.overview || !matches!(sort, Sort::Crate | Sort::Start);
                let (badge, reason) = (
                    self.badges.get(&first).filter(|_| has_badge),
                    self.reasons.get(&first).filter(|_| !is_reached),
                );
                let name = name.strip_prefix("the ").unwrap_or(name);
                chart.place(
                    at,
                    shown,
                    (&mut looks, (sort, name.to_owned(), is_reached, badge, reason)),
                    || self.symbol(sort, name, is_reached, badge, reason),
                );
                let kind = (sort.example(), is_reached, shown.overview);
                if !seen.contains(&kind) {
                    seen.push(kind);
                }
            };
        let surfaces =
            level.surfaces.iter().filter(|(_, surface)| surface.rules().heading.is_some());
        let surfaces = surfaces.map(|&(cell, surface)| (cell, Sort::Surface(surface)));
        let arrows = level.one_ways.iter().map(|&(cell, way)| (cell, Sort::OneWay(way)));
        let portals =
            level.portals.iter().flat_map(|it| [it.from, it.to]).map(|cell| (cell, Sort::Portal));
        for (cell, sort) in surfaces.chain(arrows).chain(portals) {
            place_named([cell.pos(); 2], sort, sort.noun(), true, Shown::ALWAYS);
        }
        for (door, number) in level.doors.iter().zip(0..) {
            let sort = Sort::Door(door.keys().next(), door.lock.map_or(1, |lock| lock.count));
            let first = evidence.first_door(number);
            let round = level
                .cells(&level.doors[first as usize].cells)
                .filter_map(|at| evidence.round_of_thing(at))
                .min();
            let name = if door.is_shut() { level.door_words(door) } else { sort.noun().into() };
            let looks = self.looks_of_door(number, first, round);
            for at in level.cells(&door.cells) {
                for &(is_open, shown) in &looks {
                    place_named([at; 2], sort, &name, is_open, shown);
                }
            }
        }
        for (item, number) in level.items.iter().zip(0..).filter(|(item, _)| !item.kind.is_unseen())
        {
            let is_reached =
                level.cells(&item.cells).any(|at| evidence.round_of_thing(at).is_some());
            let taken = self.timeline.as_ref().and_then(|it| it.taken.get(&number));
            let stays = item.kind == ItemKind::Exit || item.kind.is_control();
            let until = taken.filter(|_| !stays).map_or(NEVER, |&step| step);
            let shown = Shown { until: until as u32, ..Shown::ALWAYS };
            let at =
                level.cells(&item.cells).find(|&it| level.is_floor(it)).unwrap_or(item.at.pos());
            place_named(
                [at, item.at.pos()],
                Sort::Item(item.kind),
                &level.item_words(item),
                is_reached,
                shown,
            );
        }
        let starts = if let Start::At(at) = level.start { vec![Cell::new(at)] } else { Vec::new() };
        let starts = [&starts[..], if self.is_one_play { &level.teammates } else { &[] }].concat();
        let timeline = self.timeline.as_ref();
        for (sort, first, spans) in [
            (Sort::Pit, &level.pits, timeline.map(|it| &it.pits)),
            (Sort::Crate, &level.crates, timeline.map(|it| &it.crates)),
            (Sort::Start, &starts, timeline.filter(|_| level.side.is_none()).map(|it| &it.players)),
        ] {
            for (at, shown) in places_of(first, spans) {
                let is_player = sort == Sort::Start && (!shown.overview || self.open_now.is_some());
                place_named(
                    [at; 2],
                    sort,
                    if is_player { "player" } else { sort.noun() },
                    true,
                    shown,
                );
            }
        }
        let arrow = |it: &crate::level::Portal| Stroke {
            form: Form::Arrow(it.from.pos(), it.to.pos()),
            colour: PURPLE,
            shown: Shown::ALWAYS,
        };
        chart.strokes.extend(level.portals.iter().map(arrow));
        seen.sort_by_key(|&(sort, is_reached, in_overview)| {
            (sort.rank(), !is_reached, !in_overview)
        });
        seen.dedup_by_key(|&mut (sort, is_reached, _)| (sort.rank(), is_reached));
        self.add_key(chart, &seen);
        self.number_maps(chart);
        // Grouped by when they are shown, they make fewer elements on the page. Crates and players stay on top.
        let (below, above) = chart.pieces.split_at_mut(first_crate.unwrap_or(0));
        [below, above].into_iter().for_each(|pieces| pieces.sort_by_key(|piece| piece.shown));
    }

    /// Whether a door is open, and when. `first` stands for it, and `round` is the one that reaches it.
    fn looks_of_door(&self, number: u32, first: u32, round: Option<usize>) -> Vec<(bool, Shown)> {
        let door = &self.level.doors[number as usize];
        if let Some(open_now) = self.open_now {
            return vec![(open_now[number as usize], Shown::ALWAYS)];
        } else if !door.is_shut() {
            return vec![(true, Shown::ALWAYS)];
        }
        let Some(timeline) = &self.timeline else {
            return match round {
                Some(round @ 1..) if self.shows_rounds => {
                    vec![(false, Shown::during(0..round)), (true, Shown::since(round))]
                }
                _ => vec![(round.is_some(), Shown::ALWAYS)],
            };
        };
        let open = timeline.open_doors.of(first);
        let in_overview = if self.is_one_play { !open.is_empty() } else { round.is_some() };
        let (mut spans, mut done): (Vec<(bool, Range<usize>)>, _) = (Vec::new(), 0);
        for span in open {
            spans.extend([(false, done..span.start), (true, span.clone())]);
            done = span.end;
        }
        spans.push((false, done..NEVER));
        spans.retain(|(_, span)| !span.is_empty());
        let mut looks =
            Vec::from_iter(spans.into_iter().map(|(it, span)| (it, Shown::during(span))));
        match looks.iter_mut().find(|(is_open, _)| *is_open == in_overview) {
            Some((_, shown)) => shown.overview = true,
            None => looks.push((in_overview, Shown::OVERVIEW)),
        }
        looks
    }

    /// Each map of a world gets a number in its top right corner, which the key explains.
    fn number_maps(&self, chart: &mut Chart) {
        chart.maps = self.level.areas.iter().filter(|_| self.level.is_world).cloned().collect();
        let (maps, mut looks) =
            (self.level.areas.iter().filter(|_| self.level.is_world), HashMap::new());
        for (area, number) in maps.zip(1..) {
            let text = format!("{number}");
            let symbol = Symbol::new(Shape::Square, WALL, Finish::Hollow, &text)
                .named(text.clone(), area.name.clone());
            if number <= MOST_NAMED_MAPS {
                chart.explain(Swatch::Symbol(symbol.clone()), &text, format!("{:.40}", area.name));
            }
            let corner = Pos::new(area.origin.x + area.size.width - 1, area.origin.y);
            chart.place(corner, Shown::ALWAYS, (&mut looks, number), || symbol);
        }
    }

    fn add_key(&self, chart: &mut Chart, seen: &[(Sort, bool, bool)]) {
        for &(sort, is_reached, in_overview) in seen {
            if sort == Sort::Start && self.level.side.is_some() {
                continue;
            }
            let example = self.symbol(sort, "", is_reached, None, None);
            let meaning = match (sort, is_reached) {
                (Sort::Door(None, _), _) => "door that stands open".into(),
                (Sort::Door(..), true) => "opened door".into(),
                (Sort::Door(..), false) => "shut door".into(),
                _ => format!("{}{}", sort.noun(), if is_reached { "" } else { " missed" }),
            };
            if in_overview {
                chart.explain(Swatch::Symbol(example.clone()), &example.glyph, meaning)
            } else {
                chart.explain_steps(Swatch::Symbol(example), &meaning)
            }
        }
        let named = self
            .level
            .key_names
            .iter()
            .zip(&self.letters)
            .filter(|&(name, letter)| name != letter && letter != TARGET);
        for (name, letter) in named.take(MOST_NAMED_KEYS) {
            let both = format!("{letter}{}", letter.to_uppercase());
            chart.explain(
                Swatch::Symbol(Symbol::label(&both)),
                &both,
                format!("{name:.40} and its doors"),
            );
        }
    }

    fn symbol(
        &self,
        sort: Sort,
        name: &str,
        is_reached: bool,
        badge: Option<&usize>,
        reason: Option<&String>,
    ) -> Symbol {
        let letter = |key: KeyId| self.letters.get(key as usize).map_or("a", String::as_str);
        let (shape, colour, text) = match sort {
            Sort::Item(ItemKind::Key(key, _)) => (Shape::Circle, BLUE, letter(key).into()),
            Sort::Item(ItemKind::Switch(key)) => (Shape::Burst, PURPLE, letter(key).into()),
            Sort::Item(ItemKind::Toggle(key)) => (Shape::Circle, PURPLE, letter(key).into()),
            Sort::Item(ItemKind::Plate(key)) => (Shape::Square, PURPLE, letter(key).into()),
            Sort::Crate => (Shape::Square, ORANGE, "&".into()),
            Sort::Pit => (Shape::Circle, WALL, "0".into()),
            Sort::Item(ItemKind::Treasure | ItemKind::Tally(..) | ItemKind::Arrival) => {
                (Shape::Diamond, ORANGE, "$".into())
            }
            Sort::Item(ItemKind::Exit) => (Shape::Burst, GREEN, ">".into()),
            Sort::Door(key, _) => {
                (Shape::Square, BLUE, key.map_or("+".into(), |key| letter(key).to_uppercase()))
            }
            // A picture has the player's box.
            Sort::Start if self.level.side.is_some() => return Symbol::label("").named("@", name),
            Sort::Start => (Shape::Triangle, GREEN, "@".into()),
            Sort::OneWay(way) => (Shape::None, WALL, ["↑", "→", "↓", "←"][way as usize].into()),
            Sort::Surface(surface) => (Shape::None, WALL, surface.rules().glyph.into()),
            Sort::Portal => (Shape::Diamond, PURPLE, "%".into()),
        };
        let (colour, finish, state) = match (sort, is_reached) {
            (Sort::Door(..), true) => (colour, Finish::Hollow, ", open".into()),
            (Sort::Door(..), false) => (VERMILLION, Finish::Solid, ", shut".into()),
            (Sort::OneWay(_) | Sort::Surface(_), _) | (Sort::Item(ItemKind::Plate(_)), true) => {
                (colour, Finish::Hollow, String::new())
            }
            (_, true) => (colour, Finish::Solid, String::new()),
            (_, false) => (
                VERMILLION,
                Finish::Crossed,
                format!(", {}", reason.map_or("never reached", String::as_str)),
            ),
        };
        let text = format!("{text}{}", badge.map(usize::to_string).unwrap_or_default());
        Symbol::new(shape, colour, finish, &text)
            .named(format!("{text}{}", if is_reached { "" } else { "!" }), format!("{name}{state}"))
    }
}

/// The overview has things that move where they are at `first`, and the steps where they then are.
fn places_of(first: &[Cell], spans: Option<&Spans<Pos>>) -> Vec<(Pos, Shown)> {
    let shown = if spans.is_some() { Shown::OVERVIEW } else { Shown::ALWAYS };
    let mut places = Vec::from_iter(first.iter().map(|cell| (cell.pos(), shown)));
    if let Some(spans) = spans {
        for at in spans.things() {
            places.extend(spans.of(at).into_iter().map(|span| (at, Shown::during(span))));
        }
    }
    places
}

impl Sort {
    /// One that stands for all of its kind.
    fn example(self) -> Self {
        match self {
            Self::Item(ItemKind::Key(..)) => Self::Item(ItemKind::Key(KeyId::MAX, 1)),
            Self::Item(ItemKind::Switch(_)) => Self::Item(ItemKind::Switch(KeyId::MAX)),
            Self::Item(ItemKind::Toggle(_)) => Self::Item(ItemKind::Toggle(KeyId::MAX)),
            Self::Item(ItemKind::Plate(_)) => Self::Item(ItemKind::Plate(KeyId::MAX)),
            Self::Door(key, _) => Self::Door(key.map(|_| KeyId::MAX), 1),
            Self::OneWay(_) => Self::OneWay(Direction::East),
            other => other,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Item(ItemKind::Exit) => "exit",
            Self::Item(ItemKind::Treasure | ItemKind::Tally(..) | ItemKind::Arrival) => "treasure",
            Self::Item(ItemKind::Key(..)) => "key",
            Self::Item(ItemKind::Switch(_)) => "switch",
            Self::Door(..) => "door",
            Self::OneWay(_) => "one-way passage",
            Self::Portal => "portal",
            Self::Item(ItemKind::Toggle(_)) => "toggle",
            Self::Item(ItemKind::Plate(_)) => "plate",
            Self::Crate => "crate",
            Self::Pit => "pit",
            Self::Surface(surface) => surface.rules().name,
        }
    }

    fn rank(self) -> usize {
        match self {
            Self::Start => 0,
            Self::Item(ItemKind::Exit) => 1,
            Self::Item(ItemKind::Treasure | ItemKind::Tally(..) | ItemKind::Arrival) => 2,
            Self::Item(ItemKind::Key(..)) => 3,
            Self::Item(ItemKind::Switch(_)) => 4,
            Self::Door(Some(_), _) => 5,
            Self::Door(None, _) => 6,
            Self::OneWay(_) => 7,
            Self::Portal => 8,
            Self::Item(ItemKind::Toggle(_)) => 9,
            Self::Item(ItemKind::Plate(_)) => 10,
            Self::Crate => 11,
            Self::Pit => 12,
            Self::Surface(surface) => 13 + surface.rules().mechanic as usize,
        }
    }
}

/// The contest writes a door as its key's capital.
pub(super) fn door_name(key: &str) -> String {
    if is_letter(key) { key.to_ascii_uppercase() } else { key.into() }
}
