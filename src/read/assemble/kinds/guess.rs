//! Whether a thing is stated, and if not, what is guessed about it and how firmly.

use hashbrown::HashMap;

use crate::read::assemble::build::Lock;
use crate::read::assemble::piece::{Piece, with_role};
use crate::read::assemble::recipe::{Recipe, lock_property};
use crate::read::legend::{Meaning, Reason, Role};
use crate::read::sheet::attributes::{Attribute, Kind, Source};
use crate::read::sheet::footprint::Footprint;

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

pub(super) enum Standing {
    /// By a rule of the user's, or by a format that has only one meaning.
    Ruled,
    /// By Godot's physics. A new rule would come before that, so it must leave these alone.
    Physical,
    Guessed(Guess),
    Unknown,
}

/// What else a level has, which may cast doubt on a guess.
pub(super) struct Surroundings<'a> {
    recipe: &'a Recipe,
    locks: HashMap<usize, Lock>,
    has_keys: bool,
    has_unnamed_keys: bool,
    /// A lever that is wired to nothing may be meant for a door that seems to stand open.
    has_loose_switch: bool,
    /// The things that are, or might have been, the start.
    starts: usize,
}

impl<'a> Surroundings<'a> {
    pub(super) fn new(recipe: &'a Recipe, pieces: &[Piece<'_>]) -> Self {
        let may_be_start = |it: &&Piece<'_>| {
            it.thing.map == recipe.sheet.first_map
                && (it.role() == Some(Role::Start) || it.derived("@sort") == Some("start"))
        };
        let is_loose =
            |it: &Piece<'_>| it.meaning.is_none() && it.derived("@sort") == Some("switch");
        Self {
            recipe,
            locks: recipe.doors.iter().copied().collect(),
            has_keys: with_role(pieces, Role::Key).next().is_some(),
            has_unnamed_keys: with_role(pieces, Role::Key).any(|(_, _, key)| key.names.is_empty()),
            has_loose_switch: pieces.iter().any(is_loose),
            starts: pieces.iter().filter(may_be_start).map(|it| it.thing.footprint.count()).sum(),
        }
    }

    /// `index` is the thing's place in the recipe.
    pub(super) fn standing(&self, index: usize, piece: Piece<'_>) -> Standing {
        let is_of_editor = !matches!(piece.derived("format"), None | Some("image" | "movingai"));
        let is_ruled = piece.meaning.is_some_and(|it| !self.recipe.is_built_in(it));
        if is_ruled || !is_of_editor || piece.thing.stated.is_some() {
            return Standing::Ruled;
        }
        let is_ground = |role| matches!(role, Role::Wall | Role::Floor);
        if piece.derived("@plain").is_some()
            && piece.derived("@mask").is_some()
            && matches!(piece.derived("@physics"), Some("blocks" | "open"))
            && piece.meaning.is_none_or(|it| is_ground(it.role) && !it.is_guess)
        {
            return Standing::Physical;
        }
        match piece.meaning {
            Some(meaning) => {
                Standing::Guessed(self.guess(piece, meaning, self.locks.get(&index).copied()))
            }
            None => Standing::Unknown,
        }
    }

    fn guess(&self, piece: Piece<'_>, meaning: &Meaning, lock: Option<Lock>) -> Guess {
        let (role, reason) = (meaning.role, self.recipe.legend.reason_for(meaning));
        let is_locked = lock == Some(Lock::Unknown)
            || !matches!(role, Role::Door | Role::Wall) && piece.derived("@why").is_some();
        let key = piece.thing.look.attributes().and_then(lock_property);
        let takes_needs = matches!(role, Role::Door | Role::Exit | Role::Portal);
        let mut settings = Vec::new();
        if is_locked && takes_needs {
            // Where the key is not known, the rule must not pass for that of an open door.
            let name = key.map_or("key".into(), |it| format!("{{{}}}", it.name));
            settings.push(format!("needs = \"{name}\""));
        }
        if meaning.is_one_way {
            settings.push("one-way = true".into());
        }
        // A door of the user's would need the unnamed key, which one such as `WoodenDoor` is not taken to.
        let is_doorway = lock == Some(Lock::None) && meaning.is_guess && self.has_unnamed_keys;
        // Walls are often on a hidden layer. Other things there are often left over.
        let is_hidden = role != Role::Wall && piece.own("visibility").is_some();
        Guess {
            role: if is_doorway { Role::Floor } else { role },
            reason,
            is_weak: is_locked
                || is_hidden
                || piece.derived("@odd").is_some()
                || self.is_doubtful(piece, meaning, reason, lock),
            has_unknown_lock: is_locked && !(takes_needs && key.is_some()),
            settings,
        }
    }

    fn is_doubtful(
        &self,
        piece: Piece<'_>,
        meaning: &Meaning,
        reason: Reason,
        lock: Option<Lock>,
    ) -> bool {
        let has = |name| piece.derived(name).is_some();
        let says = |text: &str, word| text.to_ascii_lowercase().contains(word);
        let is_tile = !matches!(piece.thing.footprint, Footprint::Shapes(_));
        let has_property = || own_properties(piece).next().is_some();
        match meaning.role {
            Role::Door if lock == Some(Lock::None) => {
                meaning.is_guess || (self.has_loose_switch || has("@shut")) && !has("@lock")
            }
            // Once its key or its switch is found, it is a door whatever else its name says.
            Role::Door => {
                has("@several") || lock == Some(Lock::Key) && !self.has_keys && !has("@why")
            }
            _ if meaning.is_guess => true,
            Role::Wall => {
                has("@tall")
                    || piece.derived("@physics") == Some("unknown")
                    || reason == Reason::Layer && is_tile && (has("@title") || has_property())
            }
            Role::Floor => reason != Reason::Properties && has_property(),
            Role::Start => self.starts > 1,
            Role::Exit => {
                self.has_keys && piece.derived("@title").is_some_and(|it| says(it, "door"))
            }
            // A solid chest is opened from beside it, and may be no way through.
            Role::Treasure | Role::Key | Role::Switch if has("@solid") => true,
            Role::Treasure => {
                reason == Reason::Layer && has("@title")
                    || own_properties(piece).any(|it| says(&it.value, "key"))
            }
            Role::Portal => meaning.names.is_empty() && !has("refers"),
            _ => false,
        }
    }
}

/// What the designer has set on the thing itself, such as `damage = 5`.
fn own_properties(piece: Piece<'_>) -> impl Iterator<Item = &Attribute> {
    let properties = piece.thing.look.attributes().into_iter().flat_map(|it| it.properties());
    properties.filter(|it| {
        let is_unset = it.kind != Kind::Text && matches!(&*it.value, "false" | "0");
        it.source != Source::Layer && !is_unset
    })
}
