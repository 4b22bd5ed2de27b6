//! Gives each thing on a sheet the meaning of the first rule that matches it.

use std::path::PathBuf;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use crate::read::error::Error;
use crate::read::legend::{Legend, Meaning, Role};
use crate::read::sheet::attributes::{Attributes, Kind, Source};

use super::key_links;
use crate::read::formats::Format;
use crate::read::sheet::footprint::{Footprint, Word};
use crate::read::sheet::{Look, Sheet, Thing};

/// The rules that hold for a thing in places, and then the one that holds everywhere else.
type Meanings = Arc<[Arc<Meaning>]>;

#[derive(Clone)]
pub(super) struct Interpreter {
    pub(super) legend: Arc<Legend>,
    pub(super) file: Option<PathBuf>,
    /// A stream of small maps would otherwise spend most of its time on matching rules.
    characters: HashMap<(Format, char, bool), Meanings>,
    depends_on_level: bool,
}

/// A thing, and its meaning unless no rule matches it.
pub(super) struct Piece {
    pub(super) thing: Thing,
    pub(super) meaning: Option<Arc<Meaning>>,
}

impl Piece {
    pub(super) fn role(&self) -> Option<Role> {
        self.meaning.as_ref().map(|meaning| meaning.role)
    }

    pub(super) fn own(&self, name: &str) -> Option<&str> {
        self.thing.look.attributes()?.own(name)
    }

    pub(super) fn references(&self) -> impl Iterator<Item = &str> {
        self.thing.look.attributes().into_iter().flat_map(|it| it.references())
    }
}

/// The pieces that have this role, with their places in `pieces` and their meanings.
pub(super) fn with_role(
    pieces: &[Piece],
    role: Role,
) -> impl Iterator<Item = (usize, &Piece, &Meaning)> {
    pieces.iter().enumerate().filter_map(move |(index, piece)| {
        Some((index, piece, piece.meaning.as_deref().filter(|it| it.role == role)?))
    })
}

impl Interpreter {
    pub(super) fn new(legend: Arc<Legend>, file: Option<PathBuf>) -> Self {
        Self {
            depends_on_level: legend.looks_at("level"),
            legend,
            file,
            characters: HashMap::new(),
        }
    }

    /// Whether some rule is about this character.
    pub(super) fn knows(&mut self, format: Format, character: char) -> bool {
        self.character(format, character, false, None).is_ok_and(|meanings| !meanings.is_empty())
            || self.legend.names_character(character)
    }

    /// Takes the things off `sheet`.
    pub(super) fn interpret(
        &mut self,
        format: Format,
        sheet: &mut Sheet,
    ) -> Result<Vec<Piece>, Error> {
        let mut things = std::mem::take(&mut sheet.things);
        let mut described: Vec<&mut Attributes> =
            things.iter_mut().filter_map(|thing| thing.look.attributes_mut()).collect();
        for attributes in &mut described {
            self.add_context(attributes, format, sheet.name.as_deref());
            attributes.derive_identity();
        }
        self.turn_references_to_doors(&mut described);
        let referred: HashSet<String> =
            described.iter().flat_map(|it| it.references()).map(String::from).collect();
        for attributes in &mut described {
            let (refers, is_referred) = (
                attributes.references().next().is_some(),
                attributes.own("id").is_some_and(|id| referred.contains(id)),
            );
            attributes.derive("refers", if refers { "true" } else { "" });
            attributes.derive("referred", if is_referred { "true" } else { "" });
        }
        if format.is_editor() {
            key_links::derive(&self.legend, &mut described);
        }
        let mut pieces = Vec::with_capacity(things.len());
        for thing in things {
            let meanings = match &thing.look {
                &Look::Character { character, is_dotted } => {
                    self.character(format, character, is_dotted, sheet.name.as_deref())
                }
                Look::Described(attributes) => self.meanings(attributes),
            };
            let meanings = meanings.map_err(|cause| {
                let place = thing
                    .footprint
                    .first(sheet.origin)
                    .map(|at| at.to_string())
                    .unwrap_or_default();
                Error::malformed(format!("the legend does not fit the thing at {place}: {cause}"))
            })?;
            match meanings.first() {
                Some(meaning) if meaning.place.is_some() => {
                    pieces.extend(split(&thing, &meanings, sheet.origin))
                }
                meaning => pieces.push(Piece { thing, meaning: meaning.cloned() }),
            }
        }
        Ok(pieces)
    }

    /// A door that refers to its lever means the same as a lever that refers to its door.
    fn turn_references_to_doors(&self, things: &mut [&mut Attributes]) {
        let is_door = |thing: &Attributes| {
            self.legend
                .meanings(thing)
                .is_ok_and(|it| it.first().is_some_and(|it| it.role == Role::Door))
        };
        let mut doors_of: HashMap<String, Vec<String>> = HashMap::new();
        for door in
            things.iter_mut().filter(|thing| thing.references().next().is_some() && is_door(thing))
        {
            let id = door.own("id").unwrap_or_default().to_owned();
            for reference in door.0.extract_if(.., |it| it.kind == Kind::Reference) {
                doors_of.entry(reference.value).or_default().push(id.clone());
            }
        }
        for thing in things {
            let doors = thing.own("id").and_then(|id| doors_of.remove(id));
            doors.into_iter().flatten().for_each(|door| {
                thing.add_property("opens", door, Kind::Reference, Source::Derived)
            });
        }
    }

    fn character(
        &mut self,
        format: Format,
        character: char,
        is_dotted: bool,
        level: Option<&str>,
    ) -> Result<Meanings, String> {
        let is_general = level.is_none() || !self.depends_on_level;
        if let Some(known) =
            self.characters.get(&(format, character, is_dotted)).filter(|_| is_general)
        {
            return Ok(known.clone());
        }
        let mut attributes = Attributes::default();
        attributes.add("character", character);
        attributes.derive("dotted", is_dotted);
        if character.is_ascii_alphabetic() {
            attributes.derive(
                if character.is_ascii_lowercase() { "small" } else { "capital" },
                character.to_ascii_lowercase(),
            );
        }
        self.add_context(&mut attributes, format, level);
        let meanings = self.meanings(&attributes)?;
        if is_general {
            self.characters.insert((format, character, is_dotted), meanings.clone());
        }
        Ok(meanings)
    }

    fn meanings(&self, attributes: &Attributes) -> Result<Meanings, String> {
        Ok(self.legend.meanings(attributes)?.into_iter().map(Arc::new).collect())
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

/// Parts a thing among rules that hold only in places.
fn split(thing: &Thing, meanings: &[Arc<Meaning>], origin: (i32, i32)) -> Vec<Piece> {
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
        cells.iter().for_each(|at| {
            Word::push_cell(&mut part[last], at.x as i32 + origin.0, at.y as i32 + origin.1)
        });
    });
    let piece = |(index, part): (usize, Vec<Vec<Word>>)| {
        let footprint =
            if is_shapes { Footprint::Shapes(part) } else { Footprint::Cells(part.concat()) };
        Piece {
            thing: Thing { look: thing.look.clone(), footprint },
            meaning: meanings.get(index).cloned(),
        }
    };
    parts.into_iter().enumerate().filter(|(_, part)| !part.is_empty()).map(piece).collect()
}
