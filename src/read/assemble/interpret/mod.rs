//! Gives each thing on a sheet the meaning of the first rule that matches it.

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
use crate::read::legend::{Legend, Matcher, Meaning, Meanings, Role};
use crate::read::sheet::attributes::Attributes;
use crate::read::sheet::footprint::{Footprint, Word};
use crate::read::sheet::{Look, Sheet, Thing};

use names::Names;

/// A thing, and its meaning unless no rule matches it.
pub(super) type Interpreted = (Thing, Option<Arc<Meaning>>);

/// A character, whether its map has dots, and its role by custom.
type Character = (char, bool, Option<&'static str>);

#[derive(Clone)]
pub(super) struct Interpreter {
    pub(super) legend: Arc<Legend>,
    pub(super) file: Option<PathBuf>,
    matcher: Matcher,
    names: Names,
    /// A stream of small maps would otherwise spend most of its time on describing them.
    characters: HashMap<(Format, Character), Meanings>,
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
            Ok(meanings) if !meanings.is_empty() => Known::BuiltIn,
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

    /// Takes the things off `sheet`.
    pub(super) fn interpret(
        &mut self,
        format: Format,
        sheet: &mut Sheet,
    ) -> Result<Vec<Interpreted>, Error> {
        let mut things = std::mem::take(&mut sheet.things);
        let is_stated = things.iter().any(|it| it.stated.is_some());
        let mut described: Vec<&mut Attributes> =
            things.iter_mut().filter_map(|thing| thing.look.attributes_mut()).collect();
        for attributes in &mut described {
            self.add_context(attributes, format, sheet.name.as_deref());
            attributes.derive_identity();
        }
        if format.is_editor() && !is_stated {
            for attributes in described.iter_mut() {
                self.names.derive(attributes);
            }
            references::derive(&mut self.matcher, &mut self.names, &mut described);
            key_links::derive(&mut self.matcher, &mut self.names, &mut described);
        }
        let mut pieces = Vec::with_capacity(things.len());
        for thing in things {
            let meanings = match &thing.look {
                &Look::Character { character, is_dotted, custom } => {
                    self.character(format, (character, is_dotted, custom), sheet.name.as_deref())
                }
                Look::Described(attributes) => self.matcher.meanings(attributes),
            };
            let meanings = meanings.map_err(|cause| {
                let place = thing
                    .footprint
                    .first(sheet.origin)
                    .map(|at| at.to_string())
                    .unwrap_or_default();
                Error::malformed(format!("the legend does not fit the thing at {place}: {cause}"))
            })?;
            let meanings = match &thing.stated {
                Some(stated) => stated::meanings(stated, &meanings, self.legend.rules.len()),
                None => meanings,
            };
            assign(thing, &meanings, sheet.origin, &mut pieces);
        }
        Ok(pieces)
    }

    pub(super) fn character(
        &mut self,
        format: Format,
        look: Character,
        level: Option<&str>,
    ) -> Result<Meanings, String> {
        let is_general = level.is_none() || !self.depends_on_level;
        if is_general && let Some(known) = self.characters.get(&(format, look)) {
            return Ok(known.clone());
        }
        let ((character, is_dotted, custom), mut attributes) = (look, Attributes::default());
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
        let meanings = self.matcher.meanings(&attributes)?;
        if is_general {
            self.characters.insert((format, look), meanings.clone());
        }
        Ok(meanings)
    }

    fn add_context(&self, attributes: &mut Attributes, format: Format, level: Option<&str>) {
        attributes.derive("format", format.name());
        let file = self.file.as_deref();
        attributes
            .derive("file", file.and_then(|file| file.file_name()).unwrap_or_default().display());
        if attributes.own("level").is_none() {
            let stem = file.and_then(|file| file.file_stem()).unwrap_or_default().to_string_lossy();
            attributes.derive("level", level.unwrap_or(&stem));
        }
    }
}

/// Adds the thing to `pieces`, with the first of the meanings that holds where it is.
pub(super) fn assign(
    thing: Thing,
    meanings: &[Arc<Meaning>],
    origin: (i32, i32),
    pieces: &mut Vec<Interpreted>,
) {
    match meanings.first() {
        Some(meaning) if meaning.place.is_some() => pieces.extend(split(&thing, meanings, origin)),
        meaning => pieces.push((thing, meaning.cloned())),
    }
}

/// Parts a thing among rules that hold only in places.
fn split(thing: &Thing, meanings: &[Arc<Meaning>], origin: (i32, i32)) -> Vec<Interpreted> {
    let is_shapes = matches!(thing.footprint, Footprint::Shapes(_));
    let mut parts: Vec<Vec<Vec<Word>>> = vec![Vec::new(); meanings.len() + 1];
    thing.footprint.for_each(origin, |cells| {
        let holds = |meaning: &Arc<Meaning>| {
            meaning.place.as_ref().is_none_or(|place| cells.iter().any(|&at| place.contains(at)))
        };
        let part = &mut parts[meanings.iter().position(holds).unwrap_or(meanings.len())];
        if is_shapes || part.is_empty() {
            part.push(Vec::new());
        }
        let last = part.len() - 1;
        for at in cells.iter() {
            Word::push_cell(&mut part[last], at.x as i32 + origin.0, at.y as i32 + origin.1)
        }
    });
    let piece = |(index, part): (usize, Vec<Vec<Word>>)| {
        let footprint =
            if is_shapes { Footprint::Shapes(part) } else { Footprint::Cells(part.concat()) };
        // One object keeps its body. That of tiles cannot be parted with them.
        let body = if is_shapes || thing.footprint.cells() == footprint.cells() {
            thing.body.clone()
        } else {
            None
        };
        (
            Thing {
                body,
                turn: thing.turn,
                stated: thing.stated.clone(),
                ..Thing::new(thing.look.clone(), footprint)
            },
            meanings.get(index).cloned(),
        )
    };
    parts.into_iter().enumerate().filter(|(_, part)| !part.is_empty()).map(piece).collect()
}
