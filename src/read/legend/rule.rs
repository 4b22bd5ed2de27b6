//! One rule, and the behaviour that it gives a thing that it matches.

use crate::codes::View;
use crate::grid::{Pos, parse_position};
use crate::level::{Direction, Ground, Need, UNNAMED_KEY};
use crate::read::raw_map::attributes::Attributes;

use super::conditions::{Conditions, Place, Test};
use super::needs::{Template, parse_count};
use super::pattern::{Captures, Pattern};
use super::role::Role;

#[derive(Clone, Debug)]
pub(in crate::read) struct Rule {
    /// Its line in the legend's file.
    pub(in crate::read) line: usize,
    pub(super) wanted: Conditions,
    pub(super) unless: Vec<Conditions>,
    pub(in crate::read) role: Role,
    /// `gives`, `pair`, `called`, or the one key that a door `needs`.
    pub(super) names: Vec<Pattern>,
    /// Stands in where none of those is set.
    pub(super) default_name: Option<Pattern>,
    /// `opens` or `to`.
    pub(super) targets: Vec<Pattern>,
    pub(super) count: Option<Pattern>,
    pub(super) direction: Option<Pattern>,
    pub(super) spends: Option<bool>,
    /// Only a built-in rule has these two.
    pub(super) is_guess: bool,
    pub(super) yields: bool,
    pub(super) joins: bool,
    pub(super) is_one_way: bool,
    pub(super) need: Option<Template>,
    pub(super) map: Option<Pattern>,
    pub(super) at: Option<Pattern>,
    /// `sides` or `open`.
    pub(super) sides: Option<Vec<Pattern>>,
    pub(super) lists_open_sides: bool,
    pub(super) is_toggle: bool,
    pub(super) is_forced: bool,
    pub(super) is_on_plate: bool,
    pub(super) ground: Option<Ground>,
    pub(super) cost: Option<f64>,
}

/// What a rule makes of a thing.
#[derive(Clone, Debug)]
pub(in crate::read) struct Behaviour {
    /// The rule's place among the user's rules and then the built-in ones.
    pub(in crate::read) rule: usize,
    pub(in crate::read) role: Role,
    /// The keys given, the key needed, or the portal's pair.
    pub(in crate::read) names: Vec<String>,
    /// The names of the doors opened, or the pair that a portal leads to.
    pub(in crate::read) targets: Vec<String>,
    pub(in crate::read) count: u32,
    pub(in crate::read) direction: Option<Direction>,
    /// `None` if the rule does not say.
    pub(in crate::read) spends: Option<bool>,
    /// Whether the rule says which key it is, if only that it is none.
    pub(in crate::read) is_named: bool,
    /// Whether the role is an assumption.
    pub(in crate::read) is_guess: bool,
    /// Whether it gives way where other rules find a start or a goal.
    pub(in crate::read) yields: bool,
    pub(in crate::read) joins: bool,
    pub(in crate::read) is_one_way: bool,
    pub(in crate::read) need: Option<Need>,
    /// The map that a portal leads to, and the cell.
    pub(in crate::read) map: Option<String>,
    pub(in crate::read) at: Option<Pos>,
    /// The sides that a wall blocks, if not its cell.
    pub(in crate::read) sides: Option<Vec<Direction>>,
    pub(in crate::read) is_toggle: bool,
    pub(in crate::read) is_forced: bool,
    /// Whether a plate lies under it.
    pub(in crate::read) is_on_plate: bool,
    /// That of a platform, a ladder, a spring or a lift.
    pub(in crate::read) ground: Option<Ground>,
    /// That of a step onto floor.
    pub(in crate::read) cost: Option<f64>,
    /// Where the rule holds, if not everywhere.
    pub(in crate::read) place: Option<Place>,
}

impl Behaviour {
    /// Its role, or that of the plate under it, if that has no rule in this view.
    pub(in crate::read) fn misfit(&self, view: View) -> Option<Role> {
        let role = if self.is_on_plate { Role::Plate } else { self.role };
        (!role.suits(view)).then_some(role)
    }

    /// A role with no settings, which no rule gave.
    pub(in crate::read) fn plain(role: Role) -> Self {
        Self {
            rule: usize::MAX,
            role,
            names: Vec::new(),
            targets: Vec::new(),
            count: 1,
            direction: None,
            spends: None,
            is_named: false,
            is_guess: false,
            yields: false,
            joins: false,
            is_one_way: false,
            need: None,
            map: None,
            at: None,
            sides: None,
            is_toggle: false,
            is_forced: false,
            is_on_plate: false,
            ground: None,
            cost: None,
            place: None,
        }
    }
}

impl Rule {
    /// What this rule, which has this `number`, makes of a thing that it matches.
    ///
    /// # Errors
    /// If the thing's properties give a setting a value that it cannot have.
    pub(super) fn apply(
        &self,
        number: usize,
        thing: &Attributes,
    ) -> Option<Result<Behaviour, String>> {
        let mut captures = Captures::new();
        if !self.wanted.hold_for(thing, &mut captures) {
            return None;
        }
        let except: Vec<Conditions> =
            self.unless.iter().filter(|it| it.hold_for(thing, &mut Vec::new())).cloned().collect();
        if !except.iter().all(Conditions::are_local) {
            return None;
        }
        let place = (self.wanted.are_local() || !except.is_empty())
            .then(|| Place { within: self.wanted.clone(), except });
        Some(self.behaviour(number, place, |template| template.expand(&captures, thing)))
    }

    fn behaviour(
        &self,
        rule: usize,
        place: Option<Place>,
        expand: impl Fn(&Pattern) -> Vec<String>,
    ) -> Result<Behaviour, String> {
        let mut names: Vec<String> = self
            .names
            .iter()
            .chain(&self.default_name)
            .flat_map(&expand)
            .filter(|name| !name.is_empty())
            .collect();
        names
            .iter_mut()
            .filter(|name| name.eq_ignore_ascii_case(UNNAMED_KEY))
            .for_each(|name| *name = UNNAMED_KEY.into());
        if self.role == Role::Door && names.iter().any(|name| *name != names[0]) {
            return Err(format!(
                "it needs {}, but a door can need only one kind of key, unless its rule says `all` or `any`",
                crate::text::list(&names, 4)
            ));
        }
        let one = |template: &Option<Pattern>| {
            template.as_ref().and_then(|it| expand(it).into_iter().next())
        };
        let count = one(&self.count).map_or(Ok(Some(1)), |text| parse_count(&text))?;
        let direction = match one(&self.direction) {
            Some(text) => {
                Some(direction(&text).ok_or(format!("its direction is `{text}`; {DIRECTIONS}"))?)
            }
            None if self.role.has_direction() => {
                return Err(format!("it has no direction; {DIRECTIONS}"));
            }
            None => None,
        };
        let mut need = self.need.as_ref().map_or(Ok(None), |it| it.expand(&expand))?;
        if count.is_none() && self.role == Role::Door {
            need = Some(Need::Every(names.drain(..).next().unwrap_or(UNNAMED_KEY.into())));
        }
        let count = count
            .or((self.role == Role::Door).then_some(1))
            .ok_or("its count is `all`, which is no whole number")?;
        let at = one(&self.at)
            .map(|text| {
                far_cell(&text).ok_or(format!(
                    "its far cell is `{text}`; expected a column and a row, such as 3,4"
                ))
            })
            .transpose()?;
        let listed = self
            .sides
            .as_ref()
            .map(|it| sides(&it.iter().flat_map(&expand).collect::<Vec<_>>().join(",")))
            .transpose()?;
        let all = [Direction::North, Direction::East, Direction::South, Direction::West];
        let sides = match listed {
            Some(open) if self.lists_open_sides => (!open.is_empty())
                .then(|| all.into_iter().filter(|it| !open.contains(it)).collect()),
            listed => listed,
        };
        if count == 0 {
            names.clear();
        }
        let Self {
            role, spends, joins, is_one_way, is_guess, yields, is_toggle, is_forced, ..
        } = *self;
        let targets = self.targets.iter().flat_map(&expand).collect();
        Ok(Behaviour {
            rule,
            role,
            names,
            targets,
            count,
            direction,
            spends,
            is_named: !self.names.is_empty() || self.need.is_some(),
            need,
            map: one(&self.map).filter(|it| !it.is_empty()),
            at,
            sides,
            is_toggle,
            is_forced,
            is_on_plate: self.is_on_plate,
            ground: self.ground.clone(),
            cost: self.cost,
            is_guess,
            yields,
            joins,
            is_one_way,
            place,
        })
    }

    /// Whether a thing that it matches can give this name. A template with no text of its own, such
    /// as `{colour}`, does not count: it would fit every misspelling too.
    pub(in crate::read) fn gives(&self, name: &str) -> bool {
        if !matches!(self.role, Role::Key | Role::Treasure | Role::Switch | Role::Plate) {
            return false;
        }
        if self.names.is_empty() {
            return self.role == Role::Key && name == UNNAMED_KEY;
        }
        self.names.iter().any(|pattern| match pattern.literal() {
            Some(text) if name == UNNAMED_KEY => text.eq_ignore_ascii_case(name),
            Some(text) => text == name,
            None => {
                let mut captures = Captures::new();
                pattern.matches(name, &mut captures)
                    && captures.iter().map(|(_, text)| text.len()).sum::<usize>() < name.len()
            }
        })
    }

    /// The properties that its settings name, and that are none of its captures.
    pub(in crate::read) fn properties_read(&self) -> impl Iterator<Item = &str> {
        let templates =
            self.names.iter().chain(&self.targets).chain(&self.count).chain(&self.direction);
        templates
            .chain(self.need.iter().flat_map(Template::patterns))
            .chain(&self.map)
            .chain(&self.at)
            .chain(self.sides.iter().flatten())
            .flat_map(Pattern::names)
            .filter(|&name| !self.captures().any(|captured| captured == name))
    }

    pub(super) fn captures(&self) -> impl Iterator<Item = &str> {
        self.patterns().flat_map(|(_, pattern)| pattern.names())
    }

    pub(super) fn names_character(&self, character: char) -> bool {
        let mut tests = self.wanted.attributes.iter().flat_map(|(_, tests)| tests);
        tests.any(
            |test| matches!(test, Test::Characters(characters) if characters.contains(character)),
        )
    }

    /// The patterns that it matches, each with its attribute.
    pub(super) fn patterns(&self) -> impl Iterator<Item = (&str, &Pattern)> {
        self.wanted.attributes.iter().flat_map(|(name, tests)| {
            tests.iter().filter_map(|test| {
                if let Test::Pattern(pattern) = test {
                    Some((name.as_str(), pattern))
                } else {
                    None
                }
            })
        })
    }

    /// The attributes that it looks at.
    pub(in crate::read) fn attributes(&self) -> impl Iterator<Item = &str> {
        let conditions = self.unless.iter().chain([&self.wanted]);
        conditions
            .flat_map(|it| &it.attributes)
            .map(|(name, _)| name.as_str())
            .chain(self.properties_read())
            .chain(self.default_name.iter().flat_map(Pattern::names))
    }

    /// The attributes that its `unless` looks at.
    pub(super) fn exceptions(&self) -> impl Iterator<Item = &str> {
        self.unless.iter().flat_map(|it| &it.attributes).map(|(name, _)| name.as_str())
    }
}

pub(super) const DIRECTIONS: &str =
    "expected north, east, south or west, or up, right, down or left";

pub(super) fn direction(word: &str) -> Option<Direction> {
    match word.to_lowercase().as_str() {
        "north" | "up" | "n" => Some(Direction::North),
        "east" | "right" | "e" => Some(Direction::East),
        "south" | "down" | "s" => Some(Direction::South),
        "west" | "left" | "w" => Some(Direction::West),
        _ => None,
    }
}

/// Directions with commas or spaces between them.
pub(super) fn sides(words: &str) -> Result<Vec<Direction>, String> {
    let words = words.split([',', ' ']).filter(|word| !word.is_empty());
    words
        .map(|word| direction(word).ok_or(format!("it has the side `{word}`; {DIRECTIONS}")))
        .collect()
}

/// A cell before the first is as far off the map as one past the last.
fn far_cell(text: &str) -> Option<Pos> {
    parse_position(text).or_else(|| {
        parse_position(&text.replace('-', "")).map(|_| Pos::new(usize::MAX, usize::MAX))
    })
}
