//! Gives each thing on a raw map the behaviour of the first rule that matches it.

mod key_links;
mod names;
mod references;
mod stated;
mod words;

use std::path::PathBuf;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::read::error::Error;
use crate::read::formats::{Format, Known};
use crate::read::legend::{Behaviour, Behaviours, Legend, Matcher, Role};
use crate::read::raw_map::attributes::Attributes;
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::{Description, RawMap, Thing};

use names::Names;

/// A thing, and its behaviour unless no rule matches it.
pub(super) type Interpreted = (Thing, Option<Arc<Behaviour>>);

/// A character, whether its map has dots, and its role by custom.
type Character = (char, bool, Option<&'static str>);

#[derive(Clone)]
pub(super) struct Interpreter {
    pub(super) legend: Arc<Legend>,
    pub(super) file: Option<PathBuf>,
    matcher: Matcher,
    names: Names,
    /// A stream of small maps would otherwise spend most of its time on describing them.
    characters: HashMap<(Format, Character), Behaviours>,
    depends_on_level: bool,
}

impl Interpreter {
    pub(super) fn new(legend: Arc<Legend>, file: Option<PathBuf>) -> Self {
        let (matcher, depends_on_level) = (Matcher::new(legend.clone()), legend.looks_at("level"));
        Self {
            legend,
            file,
            matcher,
            names: Names::default(),
            characters: HashMap::new(),
            depends_on_level,
        }
    }

    /// Keeps what it has found out about kinds of thing.
    pub(super) fn turn_to(&mut self, file: Option<PathBuf>) {
        self.file = file;
        self.characters.clear();
    }

    pub(super) fn knows(&mut self, format: Format, character: char) -> Known {
        match self.character(format, (character, false, None), None) {
            _ if self.legend.names_character(character) => Known::ByLegend,
            Ok(behaviours) if !behaviours.is_empty() => Known::BuiltIn,
            _ => Known::Not,
        }
    }

    /// The role of a thing in an editor's file, whatever else is on its map.
    pub(super) fn role_alone(&mut self, format: Format, mut thing: Attributes) -> Option<Role> {
        self.add_context(&mut thing, format, None);
        thing.derive_identity();
        self.names.derive(&mut thing);
        self.matcher.role(&thing)
    }

    /// Takes the things off `raw`.
    pub(super) fn interpret(
        &mut self,
        format: Format,
        raw: &mut RawMap,
    ) -> Result<Vec<Interpreted>, Error> {
        let mut things = std::mem::take(&mut raw.things);
        let is_stated = things.iter().any(|it| it.stated.is_some());
        let mut described: Vec<&mut Attributes> =
            things.iter_mut().filter_map(|thing| thing.description.attributes_mut()).collect();
        for attributes in &mut described {
            self.add_context(attributes, format, raw.name.as_deref());
            attributes.derive_identity();
        }
        if format.is_editor() && !is_stated {
            for attributes in described.iter_mut() {
                self.names.derive(attributes);
            }
            references::derive(&mut self.matcher, &mut self.names, &mut described);
            key_links::derive(&mut self.matcher, &mut self.names, &mut described);
        }
        let mut objects = Vec::with_capacity(things.len());
        for thing in things {
            let behaviours = match &thing.description {
                &Description::Character { character, is_dotted, custom } => {
                    self.character(format, (character, is_dotted, custom), raw.name.as_deref())
                }
                Description::Described(attributes) => self.matcher.behaviours(attributes),
            };
            let behaviours = behaviours.map_err(|cause| {
                let place =
                    thing.footprint.first(raw.origin).map(|at| at.to_string()).unwrap_or_default();
                Error::malformed(format!("the legend does not fit the thing at {place}: {cause}"))
            })?;
            let behaviours = match &thing.stated {
                Some(stated) => stated::behaviours(stated, &behaviours, self.legend.rules.len()),
                None => behaviours,
            };
            assign(thing, &behaviours, raw.origin, &mut objects);
        }
        Ok(objects)
    }

    pub(super) fn character(
        &mut self,
        format: Format,
        description: Character,
        level: Option<&str>,
    ) -> Result<Behaviours, String> {
        let is_general = level.is_none() || !self.depends_on_level;
        if is_general && let Some(known) = self.characters.get(&(format, description)) {
            return Ok(known.clone());
        }
        let ((character, is_dotted, custom), mut attributes) = (description, Attributes::default());
        attributes.add("character", character);
        attributes.derive("dotted", is_dotted);
        attributes.derive("@custom", custom.unwrap_or_default());
        if character.is_ascii_alphabetic() {
            attributes.derive(
                if character.is_ascii_lowercase() { "small" } else { "capital" },
                character.to_ascii_lowercase(),
            );
        }
        self.add_context(&mut attributes, format, level);
        let behaviours = self.matcher.behaviours(&attributes)?;
        if is_general {
            self.characters.insert((format, description), behaviours.clone());
        }
        Ok(behaviours)
    }

    fn add_context(&self, attributes: &mut Attributes, format: Format, level: Option<&str>) {
        attributes.derive("format", format.name());
        if self.legend.is_from_side() {
            attributes.derive("@side", true);
        }
        let file = self.file.as_deref();
        attributes
            .derive("file", file.and_then(|file| file.file_name()).unwrap_or_default().display());
        if attributes.own("level").is_none() {
            let stem = file.and_then(|file| file.file_stem()).unwrap_or_default().to_string_lossy();
            attributes.derive("level", level.unwrap_or(&stem));
        }
    }
}

/// Adds the thing to `objects`, with the first of the behaviours that holds where it is.
pub(super) fn assign(
    thing: Thing,
    behaviours: &[Arc<Behaviour>],
    origin: (i32, i32),
    objects: &mut Vec<Interpreted>,
) {
    match behaviours.first() {
        Some(behaviour) if behaviour.place.is_some() => {
            objects.extend(split(&thing, behaviours, origin))
        }
        behaviour => objects.push((thing, behaviour.cloned())),
    }
}

/// Parts a thing among rules that hold only in places.
fn split(thing: &Thing, behaviours: &[Arc<Behaviour>], origin: (i32, i32)) -> Vec<Interpreted> {
    let is_shapes = matches!(thing.footprint, Footprint::Shapes(_));
    let mut parts: Vec<Vec<Vec<Word>>> = vec![Vec::new(); behaviours.len() + 1];
    thing.footprint.for_each(origin, |cells| {
        let holds = |behaviour: &Arc<Behaviour>| {
            behaviour.place.as_ref().is_none_or(|place| cells.iter().any(|&at| place.contains(at)))
        };
        let part = &mut parts[behaviours.iter().position(holds).unwrap_or(behaviours.len())];
        if is_shapes || part.is_empty() {
            part.push(Vec::new());
        }
        let last = part.len() - 1;
        for at in cells.iter() {
            Word::push_cell(&mut part[last], at.x as i32 + origin.0, at.y as i32 + origin.1)
        }
    });
    let object = |(index, part): (usize, Vec<Vec<Word>>)| {
        let footprint =
            if is_shapes { Footprint::Shapes(part) } else { Footprint::Cells(part.concat()) };
        // One object keeps its body. That of tiles cannot be parted with them.
        let is_whole = is_shapes || thing.footprint.cells() == footprint.cells();
        let body = if is_whole { thing.body.clone() } else { None };
        (
            Thing {
                body,
                figure: thing.figure.clone().filter(|it| is_whole || it.is_per_cell),
                turn: thing.turn,
                stated: thing.stated.clone(),
                ..Thing::new(thing.description.clone(), footprint)
            },
            behaviours.get(index).cloned(),
        )
    };
    parts.into_iter().enumerate().filter(|(_, part)| !part.is_empty()).map(object).collect()
}
