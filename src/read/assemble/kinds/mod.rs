//! Sorts the things that nobody has stated into kinds, each with the rule that would state it.
//!
//! Things are of one kind if they go by one title, have the same flags and get the same guess. A kind's rule
//! matches its own things and no other kind's, so that the user can take or leave each rule by itself.

mod conditions;
mod guess;
mod rule;
mod title;

use hashbrown::HashMap;

use crate::codes::View;
use crate::grid::Pos;
use crate::read::legend::{Role, Statement, quoted};
use crate::read::raw_map::attributes::{Attributes, Source};

use super::game_object::GameObject;
use super::spec::LevelSpec;

pub(crate) use guess::Guess;
use guess::{Certainty, Surroundings};
use title::Title;

/// Each kind is compared with the others of its title. Past this many, they are not told apart.
const MOST_OF_A_TITLE: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Kind {
    /// As in `2 Gargoyle objects`, or `tile on layer Walls`.
    pub(crate) label: String,
    pub(crate) count: usize,
    pub(crate) is_tile: bool,
    pub(crate) view: View,
    /// `None` if nothing is known about it.
    pub(crate) guess: Option<Guess>,
    /// The first level that has it, its things' places in that spec, and the first of their cells.
    pub(crate) level: usize,
    pub(crate) things: Vec<usize>,
    pub(crate) at: Option<Pos>,
    /// Whether its rule matches no things of another kind.
    pub(crate) is_distinct: bool,
    /// `floor` where empty cells may be walls, and otherwise `ignore`, which raises no question about them.
    as_floor: Role,
    /// `match`, and perhaps `unless`. Those for floor take in nothing that is added to a level later.
    conditions: Vec<String>,
    floor_conditions: Vec<String>,
    /// Those that go with the role that is guessed.
    settings: Vec<String>,
}

impl Kind {
    /// A character of a text that has no meaning.
    pub(crate) fn of_character(character: &str, count: usize, view: View) -> Self {
        let label = match count {
            1 => format!("character `{character}`"),
            _ => format!("{count} characters `{character}`"),
        };
        let conditions = vec![format!("match = {{ character = {} }}", quoted(character))];
        let (things, settings) = (Vec::new(), Vec::new());
        Self {
            label,
            count,
            is_tile: true,
            view,
            guess: None,
            level: 0,
            things,
            at: None,
            is_distinct: true,
            as_floor: Role::Floor,
            floor_conditions: conditions.clone(),
            conditions,
            settings,
        }
    }

    /// The label with its count, even if that is 1.
    pub(crate) fn counted(&self) -> String {
        format!("{}{}", if self.count == 1 { "1 " } else { "" }, self.label)
    }

    /// The role that it has for now.
    pub(crate) fn role(&self) -> Role {
        self.guess.as_ref().map_or(self.as_floor, |guess| guess.role)
    }

    pub(crate) fn rule(&self, role: Role) -> Statement {
        let is_floor = matches!(role, Role::Floor | Role::Ignore);
        let mut entries = if is_floor { &self.floor_conditions } else { &self.conditions }.clone();
        entries.push(format!("role = {}", quoted(role.name())));
        if role == self.role() {
            entries.extend(self.settings.iter().cloned());
        }
        Statement::Table { name: "rule", entries }
    }
}

#[derive(Clone, Copy)]
struct Member<'a> {
    object: GameObject<'a>,
    attributes: &'a Attributes,
    level: usize,
    index: usize,
}

/// What the things of one kind have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Traits<'a> {
    title: Title<'a>,
    /// Those that are set, and that the guess does not account for.
    flags: Vec<&'a str>,
    guess: Option<Guess>,
    is_stated: bool,
    /// What its lock says, if nothing is known to open that.
    lock: Option<&'a str>,
    /// The names of keys, where no property has them.
    names: Vec<String>,
}

struct Group<'a> {
    traits: Traits<'a>,
    members: Vec<Member<'a>>,
    /// The template of its keys' names, where a property has them.
    template: Option<String>,
}

/// The kinds of all these levels together. Walls and floor come last, so that their rules hide nothing
/// that is added to a level later.
pub(crate) fn kinds(specs: &[&LevelSpec]) -> Vec<Kind> {
    let groups: Vec<Group<'_>> = groups(specs).into_iter().flat_map(by_names).collect();
    if groups.iter().all(|group| group.traits.is_stated) {
        return Vec::new();
    }
    let titled = by_title(&groups);
    let mut alike: HashMap<_, usize> = HashMap::new();
    for Traits { title, .. } in groups.iter().map(|group| &group.traits) {
        *alike.entry((title.name, &title.stem)).or_default() += 1;
    }
    let mut kinds = Vec::new();
    for (number, group) in groups.iter().enumerate().filter(|(_, it)| !it.traits.is_stated) {
        let title = &group.traits.title;
        let rivals = titled.get(&(title.name, title.stem.clone())).map_or(&[][..], Vec::as_slice);
        let rivals = rivals.iter().filter(|&&it| it != number).map(|&it| &groups[it]);
        let is_crowded = alike[&(title.name, &title.stem)] > MOST_OF_A_TITLE;
        kinds.push(group.kind((!is_crowded).then(|| rivals.collect()), specs));
    }
    kinds.sort_by_key(|kind| {
        (matches!(kind.role(), Role::Floor | Role::Ignore), kind.role() == Role::Wall)
    });
    kinds
}

fn groups<'a>(specs: &[&'a LevelSpec]) -> Vec<Group<'a>> {
    let (mut groups, mut numbers) = (Vec::<Group<'a>>::new(), HashMap::new());
    for (level, spec) in specs.iter().enumerate() {
        let objects = &spec.objects()[..spec.own_things];
        let surroundings = Surroundings::new(spec, objects);
        for (index, &object) in objects.iter().enumerate() {
            let Some(attributes) = object.thing.description.attributes() else { continue };
            let (guess, is_stated) = match surroundings.certainty(index, object) {
                Certainty::Ruled => continue,
                Certainty::Physical => (None, true),
                Certainty::Guessed(guess) => (Some(guess), false),
                Certainty::Unknown => (None, false),
            };
            let title = Title::of(object, attributes, guess.as_ref());
            let flags = attributes.values("@odd").collect();
            let why = if guess.as_ref().is_some_and(|it| it.has_unknown_lock) {
                object.derived("@why")
            } else {
                None
            };
            let lock = why.and_then(|property| attributes.values(property).next());
            let traits = Traits { title, flags, guess, is_stated, lock, names: Vec::new() };
            let number = *numbers.entry(traits.clone()).or_insert(groups.len());
            if number == groups.len() {
                groups.push(Group { traits, members: Vec::new(), template: None });
            }
            groups[number].members.push(Member { object, attributes, level, index });
        }
    }
    groups
}

/// One rule names all keys of a kind if a property has their names. Otherwise each name gets a rule.
fn by_names(group: Group<'_>) -> Vec<Group<'_>> {
    fn names<'a>(member: &Member<'a>) -> &'a [String] {
        // A key and a door that refer to each other are paired again whatever rule they get.
        let is_paired = member.object.derived("@operates").or(member.object.derived("@operated"));
        match member.object.behaviour {
            Some(behaviour) if is_paired.is_none() => &behaviour.names,
            _ => &[],
        }
    }
    let Some(named) = group.members.iter().find(|it| !names(it).is_empty()) else {
        return vec![group];
    };
    let has_names = |property: &&str| {
        let is_theirs = |member: &Member<'_>| {
            let values = member.attributes.named(property).filter(|it| it.is_name());
            values.map(|it| &it.value).eq(names(member))
        };
        !property.contains(['{', '}', '|', '*']) && group.members.iter().all(is_theirs)
    };
    let usable =
        named.attributes.0.iter().filter(|it| it.source != Source::Derived || it.name == "holds");
    if let Some(property) = usable.map(|it| &*it.name).find(has_names) {
        return vec![Group { template: Some(format!("{{{property}}}")), ..group }];
    }
    let mut parts: std::collections::BTreeMap<&[String], Vec<Member<'_>>> = Default::default();
    for member in &group.members {
        parts.entry(names(member)).or_default().push(*member);
    }
    let part = |(names, members): (&[String], _)| Group {
        traits: Traits { names: names.to_vec(), ..group.traits.clone() },
        members,
        template: None,
    };
    parts.into_iter().map(part).collect()
}

/// For each title, the groups with a thing that answers to it. A door on the layer Walls answers to that.
fn by_title<'a>(groups: &[Group<'a>]) -> HashMap<(&'a str, String), Vec<usize>> {
    let mut names: Vec<&str> = groups.iter().map(|group| group.traits.title.name).collect();
    names.sort_unstable();
    names.dedup();
    let mut titled: HashMap<_, Vec<usize>> = HashMap::new();
    for (number, group) in groups.iter().enumerate() {
        for member in &group.members {
            for &name in &names {
                for value in member.attributes.values(name) {
                    let numbers = titled.entry((name, title::stem(name, value))).or_default();
                    if numbers.last() != Some(&number) {
                        numbers.push(number);
                    }
                }
            }
        }
    }
    titled
}
