//! A thing with its behaviour.

use crate::read::legend::{Behaviour, Role};
use crate::read::raw_map::Thing;

#[derive(Clone, Copy)]
pub(super) struct GameObject<'a> {
    pub(super) thing: &'a Thing,
    /// `None` if no rule matches it.
    pub(super) behaviour: Option<&'a Behaviour>,
}

impl<'a> GameObject<'a> {
    pub(super) fn role(self) -> Option<Role> {
        self.behaviour.map(|behaviour| behaviour.role)
    }

    pub(super) fn own(self, name: &str) -> Option<&'a str> {
        self.thing.description.attributes()?.own(name)
    }

    pub(super) fn derived(self, name: &str) -> Option<&'a str> {
        self.thing.description.attributes()?.derived(name)
    }

    pub(super) fn references(self) -> impl Iterator<Item = &'a str> {
        self.thing.description.attributes().into_iter().flat_map(|it| it.references())
    }

    /// What things like it are called, as in `Gargoyle`, `tile=Wall` or `layer Rocks`. The flag says
    /// whether that comes from the thing itself, and not from where it is.
    pub(super) fn kind(self) -> (String, bool) {
        let title = self
            .derived("@title")
            .map(|it| it.trim_end_matches(|it: char| it.is_ascii_digit() || "_- ".contains(it)));
        let properties =
            || self.thing.description.attributes().into_iter().flat_map(|it| it.properties());
        let says = self.derived("@says");
        let property = || properties().find(|it| Some(&*it.value) == says).or(properties().next());
        let layer = self
            .own("layer")
            .map_or("the unnamed layer".into(), |layer| format!("layer {layer:.40}"));
        match (title.filter(|it| !it.is_empty()), self.own("value"), property()) {
            (Some(title), ..) => (format!("{title:.40}"), true),
            (_, Some(value), _) => (format!("value {value} on {layer}"), true),
            (.., Some(it)) => (format!("{:.40}={:.40}", it.name, it.value), true),
            _ => (layer, false),
        }
    }
}

/// The objects that have this role, with their places in `objects` and their behaviours.
pub(super) fn with_role<'a>(
    objects: &[GameObject<'a>],
    role: Role,
) -> impl Iterator<Item = (usize, GameObject<'a>, &'a Behaviour)> {
    objects.iter().enumerate().filter_map(move |(index, &object)| {
        Some((index, object, object.behaviour.filter(|it| it.role == role)?))
    })
}
