//! Works out what a thing's names and properties say of it, for the built-in legend.

use hashbrown::HashMap;

use crate::read::raw_map::attributes::{Attribute, Attributes, Kind, Source};

use super::words::{self, Name, is_among};

const BLOCKING: &str =
    "solid collide collidable collision block blocked blocking impassable obstacle wall unwalkable";
const PASSABLE: &str = "walk walkable pass passable traversable";
const DEADLY: &str = "kill deadly lethal fatal death hazard lava spike";
const LOCKS: &str = "lock locked unlock";
const NEEDS: &str = "need needed require required requirement";
/// On a door, these too say that something must happen first.
const CONDITIONS: &str =
    "condition trigger switch lever button by when with item password code cost price min";
/// A property with one of these in its name is about looks or sounds.
const COSMETIC: &str = "z x y index zindex depth layer order scale rotation angle opacity alpha speed width height size radius offset frame sprite texture image tile sound sfx audio music anim animation text message dialog dialogue label description camera direction facing hp health damage score weight material visible light sight";
const FALSE: &str = "false 0 none no null nothing off never";

/// Remembers each name, since thousands of things may have it.
#[derive(Clone, Default)]
pub(super) struct Names {
    things: HashMap<String, Name>,
    properties: HashMap<String, Vec<String>>,
}

impl Names {
    /// Adds `@category`, `@variety`, `@layer`, what the flags say, and `@lock` with `@why`.
    pub(super) fn derive(&mut self, thing: &mut Attributes) {
        let derived = |name: &'static str| {
            thing.0.iter().filter(move |it| it.source == Source::Derived && it.name == name)
        };
        let titles: Vec<(&str, Name)> =
            derived("@title").map(|it| (&*it.value, self.name(&it.value))).collect();
        let mut name = titles
            .iter()
            .map(|(_, name)| name)
            .find(|it| it.category.is_some())
            .cloned()
            .unwrap_or_default();
        // A door of the class `Door` may be named `red door`, and an `Item` may be of the type `RedKey`.
        let others = titles
            .iter()
            .map(|(_, name)| name.clone())
            .chain(thing.own("name").map(|it| self.name(it)));
        for other in others.collect::<Vec<_>>() {
            let is_closer = other.category == name.category && name.variety.is_empty()
                || matches!(name.category, Some("pickup" | "pickup?"))
                    && other.category == Some("key");
            name = if is_closer && name.category.is_some() {
                Name { is_locked: name.is_locked || other.is_locked, ..other }
            } else {
                name
            };
        }
        let is_titled = !titles.is_empty();
        let locked_title =
            titles.iter().find(|(_, name)| name.is_locked).map(|&(title, _)| title.to_owned());
        let layers = thing.0.iter().filter(|it| it.source == Source::Format && it.name == "layer");
        let layer = layers.filter_map(|it| self.name(&it.value).category).next();
        let blocks = self.derive_flags(thing, name.category);
        let category = if is_titled { name.category } else { name.category.or(layer) };
        let is_unlocked = thing.properties().any(|it| self.unlocks(it));
        let locks: Vec<_> =
            thing.properties().filter_map(|it| Some((self.lock(it, category)?, it))).collect();
        let by_property = locks
            .iter()
            .min_by_key(|&&(how, _)| how != "named")
            .map(|(lock, it)| (*lock, it.name.to_string()));
        let mut named =
            locks.iter().filter(|&&(how, _)| how == "named").map(|(_, lock)| &lock.value);
        let has_several = named.next().is_some_and(|first| named.any(|it| it != first))
            || !locks.is_empty()
                && thing.properties().any(|it| {
                    self.has(&it.name, "count amount")
                        && it.value.parse().is_ok_and(|count: u32| count > 1)
                });
        let looks_shut = blocks == Some("true")
            || thing.properties().any(|it| {
                it.kind == Kind::Flag
                    && self.has(&it.name, if is_true(it) { "closed shut" } else { "open opened" })
            });
        let title = match locked_title {
            None if name.is_locked => thing.own("name").map(String::from),
            title => title,
        };
        let by_name = title
            .map(|title| (if name.variety.contains("boss") { "named" } else { "plain" }, title));
        match by_property.or(by_name) {
            _ if is_unlocked => thing.derive("@lock", "none"),
            Some((lock, why)) => {
                thing.derive("@lock", lock);
                thing.derive("@why", why);
            }
            None => {}
        }
        thing.derive("@several", if has_several { "true" } else { "" });
        thing.derive("@shut", if looks_shut { "true" } else { "" });
        thing.derive("@category", name.category.unwrap_or_default());
        thing.derive(
            "@variety",
            if matches!(name.category, Some("key" | "door" | "switch")) {
                &*name.variety
            } else {
                ""
            },
        );
        thing.derive("@layer", layer.unwrap_or_default());
    }

    /// Adds `@blocks`, which it also returns, `@kills`, `@cause` and `@odd`.
    fn derive_flags(
        &mut self,
        thing: &mut Attributes,
        category: Option<&str>,
    ) -> Option<&'static str> {
        let (mut blocks, mut kills, mut odd) = (None, None, Vec::new());
        for property in thing.properties() {
            let name = property.name.to_string();
            if let Some(verdict) = self.blocks(property) {
                blocks.get_or_insert((verdict, name));
            } else if !property.value.eq_ignore_ascii_case("true") {
                continue;
            } else if self.has(&name, DEADLY) {
                kills = Some(name);
            } else if !(self.is_cosmetic(&name)
                || self.unlocks(property)
                || self.lock(property, category).is_some()
                || matches!(
                    self.name(&name).category,
                    Some("door" | "key" | "start" | "exit" | "treasure")
                ))
            {
                odd.push(name);
            }
        }
        odd.extend(thing.own("oneway").map(|_| "oneway".into()));
        for flag in odd {
            thing.derive("@odd", flag);
        }
        let (blocks, blocker) = blocks.unzip();
        thing.derive("@blocks", blocks.unwrap_or_default());
        thing.derive("@kills", if kills.is_some() { "true" } else { "" });
        thing.derive("@cause", kills.or(blocker).unwrap_or_default());
        blocks
    }

    pub(super) fn is_cosmetic(&mut self, property: &str) -> bool {
        self.has(property, COSMETIC)
    }

    pub(super) fn has(&mut self, property: &str, list: &str) -> bool {
        let words = self.properties.entry_ref(property).or_insert_with(|| words::split(property));
        words.iter().any(|word| is_among(list, word))
    }

    fn name(&mut self, name: &str) -> Name {
        self.things.entry_ref(name).or_insert_with(|| Name::new(name)).clone()
    }

    fn blocks(&mut self, property: &Attribute) -> Option<&'static str> {
        let words = self
            .properties
            .entry_ref(&*property.name)
            .or_insert_with(|| words::split(&property.name));
        let mut words =
            words.iter().filter(|it| !is_among("is can has type kind player movement", it));
        let word = words.next()?;
        if words.next().is_some() || property.kind == Kind::Reference {
            return None;
        }
        // Only a flag says that it is a wall or a block. Text there says which.
        let is_flag =
            property.kind == Kind::Flag || is_among("true false", &property.value.to_lowercase());
        let says_blocking = is_among(BLOCKING, word) && (is_flag || !is_among("wall block", word));
        (says_blocking || is_among(PASSABLE, word))
            .then(|| if says_blocking == is_true(property) { "true" } else { "no" })
    }

    fn unlocks(&mut self, property: &Attribute) -> bool {
        let name = property.name.to_lowercase().replace(['_', '-', ' '], "");
        property.kind == Kind::Flag
            && name.trim_start_matches("is")
                == if is_true(property) { "unlocked" } else { "locked" }
    }

    /// `plain` if it only says that there is a lock, and `named` if it says what opens it.
    fn lock(&mut self, property: &Attribute, category: Option<&str>) -> Option<&'static str> {
        let (name, is_way) =
            (&*property.name, matches!(category, Some("door" | "exit" | "exit?" | "portal")));
        if category == Some("key")
            || property.source == Source::Layer && !is_way
            || self.is_cosmetic(name) && !self.has(name, "score health hp weight")
        {
            return None;
        } else if property.kind == Kind::Flag && self.has(name, "unlocked") {
            return (!is_true(property)).then_some("plain");
        }
        let value = if property.kind == Kind::Text && property.value.len() < 24 {
            words::split(&property.value)
        } else {
            Vec::new()
        };
        let says = |list: &str| value.len() < 3 && value.iter().any(|word| is_among(list, word));
        let is_lock = self.has(name, LOCKS)
            || self.has(name, "unlocked")
            || says("lock locked")
            || (is_way || category == Some("treasure")) && self.has(name, NEEDS)
            || is_way
                && (self.has(name, "key") || self.has(name, CONDITIONS) || says("sealed barred"))
            || category == Some("door") && self.has(name, "type kind") && says("boss trap key");
        let is_plain = property.kind == Kind::Flag && !self.has(name, "boss")
            || !value.is_empty()
                && value.iter().all(|it| is_among("lock locked key small true yes", it));
        (is_lock && is_true(property)).then_some(if is_plain { "plain" } else { "named" })
    }
}

fn is_true(property: &Attribute) -> bool {
    !FALSE.split(' ').any(|word| word.eq_ignore_ascii_case(&property.value))
}
