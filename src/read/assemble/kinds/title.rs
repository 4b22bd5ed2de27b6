//! What a thing goes by in a rule: its class or name if it has one, and otherwise its layer.

use crate::read::assemble::game_object::GameObject;
use crate::read::legend::{Reason, Role};
use crate::read::raw_map::attributes::{Attributes, same_name};
use crate::read::raw_map::footprint::Footprint;

use super::Guess;

/// The most telling first.
const NAMES: [&str; 8] = ["scene", "entity", "class", "intgrid", "type", "kind", "tag", "name"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Title<'a> {
    /// The attribute.
    pub(super) name: &'a str,
    /// Its value, as [`stem`] gives it.
    pub(super) stem: String,
    /// The same as it is written.
    shown: &'a str,
    /// For tiles that are listed, the attribute that names their set, and its value.
    set: Option<(&'static str, &'a str)>,
    /// An attribute that must hold too, since a layer alone would take in whatever is put on it later.
    also: Option<&'static str>,
}

impl<'a> Title<'a> {
    pub(super) fn of(object: GameObject<'a>, thing: &'a Attributes, guess: Option<&Guess>) -> Self {
        let plain = |name: &'a str, value: &'a str| Self {
            name,
            stem: stem(name, value),
            shown: without_number(name, value),
            set: None,
            also: None,
        };
        let (role, reason) = guess.map(|it| (it.role, it.reason)).unzip();
        let is_tile = !matches!(object.thing.footprint, Footprint::Shapes(_));
        let is_floor = matches!(role, None | Some(Role::Floor));
        if let (Some(Reason::Properties), Some(name)) = (reason, thing.derived("@cause"))
            && let Some(value) = thing.values(name).next()
            && !is_floor
        {
            return plain(name, value);
        }
        let is_by_layer =
            reason == Some(Reason::Layer) || is_tile && reason == Some(Reason::Shapes);
        if !(role == Some(Role::Wall) && is_by_layer) {
            // In Godot the class is the engine's, and says little.
            let is_godots = thing.derived("format") == Some("godot");
            for name in NAMES.into_iter().filter(|&name| name != "class" || !is_godots) {
                let property = || thing.properties().find(|it| same_name(&it.name, name));
                if let Some(value) = thing.own(name).or_else(|| Some(&property()?.value)) {
                    return plain(name, value);
                }
            }
        }
        let name = ["flags", "layer", "format"]
            .into_iter()
            .filter(|&name| name != "flags" || thing.derived("format") == Some("pico8"))
            .find(|name| thing.values(name).next().is_some())
            .unwrap_or("format");
        let title = plain(name, thing.values(name).next().unwrap_or_default());
        let own = |name: &'static str| Some((name, thing.own(name)?));
        match reason {
            Some(Reason::Layer | Reason::Flags) if !is_floor => title,
            None if name == "flags" => title,
            Some(Reason::Shapes) if !is_floor => Self { also: Some("collider"), ..title },
            _ if !is_tile => Self { also: Some("shape"), ..title },
            _ if thing.own("value").is_some() => Self { set: own("value"), ..title },
            _ => Self { set: own("tileset").or(own("source")), also: Some("tile"), ..title },
        }
    }

    /// Whether it is what the things are called, and not where they are or a property of theirs.
    pub(super) fn is_name(&self) -> bool {
        NAMES.contains(&self.name)
    }

    /// The attributes that a rule for it must match.
    pub(super) fn attributes(&self) -> impl Iterator<Item = &str> {
        [Some(self.name), self.set.map(|(name, _)| name), self.also].into_iter().flatten()
    }

    /// `2 Gargoyle objects`, or for one thing `Gargoyle object`.
    pub(super) fn label(&self, count: usize, is_tile: bool) -> String {
        let noun = if is_tile { "tile" } else { "object" };
        let (number, noun) = if count == 1 {
            (String::new(), noun.into())
        } else {
            (format!("{count} "), format!("{noun}s"))
        };
        let (name, value) = (self.name, self.shown);
        let set = match self.set {
            Some(("tileset", set)) => format!(" of {set:.40}"),
            Some((name, value)) => format!(" of {name} {value:.40}"),
            None => String::new(),
        };
        match name {
            "layer" => format!("{number}{noun}{set} on layer {value:.40}"),
            "format" => format!("{number}{noun}{set}"),
            _ if self.is_name() => format!("{number}{value:.40} {noun}"),
            _ => format!("{number}{noun} with {name:.40}={value:.40}"),
        }
    }
}

/// What is left of a value when titles are compared.
pub(super) fn stem(name: &str, value: &str) -> String {
    without_number(name, value).to_ascii_lowercase()
}

/// Editors number the names of copies.
fn without_number<'a>(name: &str, value: &'a str) -> &'a str {
    match value.trim_end_matches(|it: char| it.is_ascii_digit() || "_- ".contains(it)) {
        stem if name == "name" && !stem.is_empty() => stem,
        _ => value,
    }
}
