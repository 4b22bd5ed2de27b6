//! Whether a thing is stated, and if not, what is guessed about it and how firmly.

use hashbrown::HashMap;

use crate::level::Ground;
use crate::read::assemble::build::Lock;
use crate::read::assemble::game_object::{GameObject, with_role};
use crate::read::assemble::spec::{LevelSpec, lock_property};
use crate::read::legend::{Behaviour, Reason, Role};
use crate::read::raw_map::attributes::{Attribute, Kind, Source};
use crate::read::raw_map::footprint::Footprint;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Guess {
    pub(crate) role: Role,
    pub(crate) reason: Reason,
    /// A weak guess is not written down unless the user agrees.
    pub(crate) is_weak: bool,
    /// It looks locked, and its rule cannot say by what.
    pub(crate) has_unknown_lock: bool,
    /// The settings of its rule, but for the names of its keys.
    pub(super) settings: Vec<String>,
}

pub(super) enum Certainty {
    /// By a rule of the user's, or by a format that has only one meaning.
    Ruled,
    /// By Godot's physics. A new rule would come before that, so it must leave these alone.
    Physical,
    Guessed(Guess),
    Unknown,
}

/// What else a level has, which may cast doubt on a guess.
pub(super) struct Surroundings<'a> {
    spec: &'a LevelSpec,
    locks: HashMap<usize, Lock>,
    has_keys: bool,
    has_unnamed_keys: bool,
    /// A lever that is wired to nothing may be meant for a door that seems to stand open.
    has_loose_switch: bool,
    /// The things that are, or might have been, the start.
    starts: usize,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(spec: &'a LevelSpec, objects: &[GameObject<'_>]) -> Self {
        let may_be_start = |it: &&GameObject<'_>| {
            it.thing.map == spec.raw.first_map
                && (it.role() == Some(Role::Start) || it.derived("@category") == Some("start"))
        };
        let is_loose = |it: &GameObject<'_>| {
            it.behaviour.is_none() && it.derived("@category") == Some("switch")
        };
        Self {
            spec,
            locks: spec.doors.iter().copied().collect(),
            has_keys: with_role(objects, Role::Key).next().is_some(),
            has_unnamed_keys: with_role(objects, Role::Key).any(|(_, _, key)| key.names.is_empty()),
            has_loose_switch: objects.iter().any(is_loose),
            starts: objects.iter().filter(may_be_start).map(|it| it.thing.footprint.count()).sum(),
        }
    }

    /// `index` is the thing's place in the spec.
    pub(super) fn certainty(&self, index: usize, object: GameObject<'_>) -> Certainty {
        let is_of_editor = !matches!(object.derived("format"), None | Some("image" | "movingai"));
        let is_ruled = object.behaviour.is_some_and(|it| !self.spec.is_built_in(it));
        if is_ruled || !is_of_editor || object.thing.stated.is_some() {
            return Certainty::Ruled;
        }
        let is_ground = |role| matches!(role, Role::Wall | Role::Floor | Role::Platform);
        if object.derived("@plain").is_some()
            && object.derived("@mask").is_some()
            && (matches!(object.derived("@physics"), Some("blocks" | "open"))
                || object.role() == Some(Role::Platform))
            && object.behaviour.is_none_or(|it| is_ground(it.role) && !it.is_guess)
        {
            return Certainty::Physical;
        }
        match object.behaviour {
            Some(behaviour) => {
                Certainty::Guessed(self.guess(object, behaviour, self.locks.get(&index).copied()))
            }
            None => Certainty::Unknown,
        }
    }

    fn guess(&self, object: GameObject<'_>, behaviour: &Behaviour, lock: Option<Lock>) -> Guess {
        let (role, reason) = (behaviour.role, self.spec.legend.reason_for(behaviour));
        let is_locked = lock == Some(Lock::Unknown)
            || !matches!(role, Role::Door | Role::Wall) && object.derived("@why").is_some();
        let key = object.thing.description.attributes().and_then(lock_property);
        let takes_needs = matches!(role, Role::Door | Role::Exit | Role::Portal);
        let mut settings = Vec::new();
        if is_locked && takes_needs {
            // Where the key is not known, the rule must not pass for that of an open door.
            let name = key.map_or("key".into(), |it| format!("{{{}}}", it.name));
            settings.push(format!("needs = \"{name}\""));
        }
        if let Some(Ground::Spring(height)) = behaviour.ground {
            settings.push(format!("height = {height}"));
        }
        if behaviour.is_one_way {
            settings.push("one-way = true".into());
        }
        // A door of the user's would need the unnamed key, which one such as `WoodenDoor` is not taken to.
        let is_doorway = lock == Some(Lock::None) && behaviour.is_guess && self.has_unnamed_keys;
        // Walls are often on a hidden layer. Other things there are often left over.
        let is_hidden = role != Role::Wall && object.own("visibility").is_some();
        Guess {
            role: if is_doorway { Role::Floor } else { role },
            reason,
            is_weak: is_locked
                || is_hidden
                || object.derived("@odd").is_some()
                || self.is_doubtful(object, behaviour, reason, lock),
            has_unknown_lock: is_locked && !(takes_needs && key.is_some()),
            settings,
        }
    }

    fn is_doubtful(
        &self,
        object: GameObject<'_>,
        behaviour: &Behaviour,
        reason: Reason,
        lock: Option<Lock>,
    ) -> bool {
        let has = |name| object.derived(name).is_some();
        let says = |text: &str, word| text.to_ascii_lowercase().contains(word);
        let is_tile = !matches!(object.thing.footprint, Footprint::Shapes(_));
        let has_property = || own_properties(object).next().is_some();
        match behaviour.role {
            Role::Door if lock == Some(Lock::None) => {
                behaviour.is_guess || (self.has_loose_switch || has("@shut")) && !has("@lock")
            }
            // Once its key or its switch is found, it is a door whatever else its name says.
            Role::Door => {
                has("@several") || lock == Some(Lock::Key) && !self.has_keys && !has("@why")
            }
            _ if behaviour.is_guess => true,
            Role::Wall => {
                has("@tall")
                    || object.derived("@physics") == Some("unknown")
                    || reason == Reason::Layer && is_tile && (has("@title") || has_property())
            }
            Role::Floor => reason != Reason::Properties && has_property(),
            Role::Start => self.starts > 1,
            Role::Exit => {
                self.has_keys && object.derived("@title").is_some_and(|it| says(it, "door"))
            }
            // A solid chest is opened from beside it, and may be no way through.
            Role::Treasure | Role::Key | Role::Switch if has("@solid") => true,
            Role::Treasure => {
                reason == Reason::Layer && has("@title")
                    || own_properties(object).any(|it| says(&it.value, "key"))
            }
            Role::Portal => behaviour.names.is_empty() && !has("refers"),
            _ => false,
        }
    }
}

/// What the designer has set on the thing itself, such as `damage = 5`.
fn own_properties(object: GameObject<'_>) -> impl Iterator<Item = &Attribute> {
    let properties =
        object.thing.description.attributes().into_iter().flat_map(|it| it.properties());
    properties.filter(|it| {
        let is_unset = it.kind != Kind::Text && matches!(&*it.value, "false" | "0");
        it.source != Source::Layer && !is_unset
    })
}
