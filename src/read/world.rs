//! Finds and reads the maps of a world: those that are given, and all that their links name.

use std::path::{Path, PathBuf};

use hashbrown::HashMap;

use super::assemble::{Assembler, Loaded, Member};
use super::error::{Error, ErrorKind};
use super::files::{FileKind, has_extension, resolve};
use super::folders::{Listing, is_other_data};
use super::formats::Format;
use super::formats::tiled::world_file;
use super::levels::{Levels, Settings};
use super::text::decode;

const MOST_MAPS: usize = 1 << 16;

struct World {
    settings: Settings,
    max_cells: usize,
    cells: usize,
    assembler: Assembler,
    members: Vec<Member>,
    /// By name in lower case, the members and their areas that have it.
    areas: HashMap<String, Vec<(usize, usize)>>,
    /// By the real path of each file that has been read, its first member, or why it has none.
    files: HashMap<PathBuf, Result<usize, String>>,
}

/// `paths` are of level files, folders and Tiled's `.world` files.
pub(crate) fn read(paths: &[&Path], settings: Settings, max_cells: usize) -> Result<Loaded, Error> {
    let assembler =
        Assembler::new(settings.legend.clone().unwrap_or_default(), None, settings.start);
    let mut world = World {
        settings,
        max_cells,
        cells: 0,
        assembler,
        members: Vec::new(),
        areas: HashMap::new(),
        files: HashMap::new(),
    };
    for (number, &path) in paths.iter().enumerate() {
        world.add_given(number, path)?;
    }
    if world.members.is_empty() {
        return Err(Error::not_a_level("there is no map in this world"));
    }
    let mut done = 0;
    while let Some(member) = world.members.get(done) {
        for name in member.links() {
            let destination = world.follow(done, &name)?;
            world.members[done].destinations.insert(name, destination);
        }
        done += 1;
    }
    world.assembler.world(world.members, max_cells)
}

fn is_world_file(path: &Path) -> bool {
    has_extension(path, &["world"])
}

impl World {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.settings.files.files().locate(path).ok().map(|(_, kind)| kind)
    }

    fn add_given(&mut self, number: usize, path: &Path) -> Result<(), Error> {
        let cache = self.settings.files.clone();
        if is_world_file(path) {
            let read = || world_file::read(&decode::whole_text(cache.files().open(path)?)?);
            for map in read().map_err(|error| error.in_file(path))? {
                let member =
                    self.add_file(&resolve(path.parent().unwrap_or(path), &map.file_name))?;
                self.members[member].place = Some((number, (map.x, map.y)));
            }
        } else if self.kind(path) == Some(FileKind::Folder) {
            for found in Listing::of(cache.files(), path, self.settings.format).files {
                if let Err(error) = self.add_file(&found)
                    && !is_other_data(&found, error.kind())
                {
                    return Err(error);
                }
            }
        } else {
            self.add_file(path)?;
        }
        Ok(())
    }

    /// Gives its first member.
    fn add_file(&mut self, path: &Path) -> Result<usize, Error> {
        let real = self.settings.files.files().locate(path).map_or(path.into(), |(real, _)| real);
        match self.files.get(&real) {
            Some(Ok(first)) => return Ok(*first),
            Some(Err(cause)) => return Err(Error::malformed(cause)),
            None => {}
        }
        let members = self.members_of(path).map_err(|error| {
            let kind = error.kind();
            error.in_file(path).with_kind(kind)
        });
        self.files
            .insert(real, members.as_ref().map(|_| self.members.len()).map_err(Error::to_string));
        let first = self.members.len();
        for member in members? {
            for (area, name) in member.names().enumerate() {
                let alike = self.areas.entry(name.to_ascii_lowercase()).or_default();
                alike.push((self.members.len(), area));
            }
            self.members.push(member);
        }
        Ok(first)
    }

    fn members_of(&mut self, path: &Path) -> Result<Vec<Member>, Error> {
        let input = self.settings.files.files().open(path).map_err(|error| {
            Error::new(ErrorKind::Io, &format!("cannot be opened: {error}"), None)
        })?;
        let settings = Settings {
            path: Some(path.into()),
            wants_worlds: true,
            is_linked: true,
            ..self.settings.clone()
        };
        let (mut levels, mut members) =
            (Levels::new(input, settings, self.max_cells, true), Vec::new());
        while let Some((format, raw)) = levels.next_raw_map().transpose()? {
            self.cells += raw.size.cells();
            if self.members.len() + members.len() == MOST_MAPS || self.cells > self.max_cells {
                return Err(Error::limit(format!(
                    "this world is past the limit of {MOST_MAPS} maps or {} cells",
                    self.max_cells
                )));
            }
            members.push(self.assembler.member(path, format, raw)?);
        }
        if members.is_empty() {
            Err(Error::not_a_level("there is no map in this file"))
        } else {
            Ok(members)
        }
    }

    /// The member and area that a link from `member` means: a level of the same file, a file beside it,
    /// or any other level of that name. The outer error is for the whole world.
    fn follow(
        &mut self,
        member: usize,
        name: &str,
    ) -> Result<Result<(usize, usize), String>, Error> {
        let own = self.members[member].file.clone();
        let named = |world: &Self, is_near: &dyn Fn(&Member) -> bool| {
            let alike = world.areas.get(&name.to_ascii_lowercase())?;
            alike.iter().copied().find(|&(member, _)| is_near(&world.members[member]))
        };
        if let Some(found) = named(self, &|it| it.file == own) {
            return Ok(Ok(found));
        }
        let usual = Format::ALL.iter().flat_map(|format| format.extensions());
        let endings = own
            .extension()
            .and_then(|it| it.to_str())
            .into_iter()
            .chain(usual.map(|it| -> &str { it }))
            .map(|it| format!(".{it}"));
        let mut paths = [String::new()]
            .into_iter()
            .chain(endings)
            .map(|it| resolve(own.parent().unwrap_or(&own), &format!("{name}{it}")));
        Ok(
            match paths
                .find(|it| self.kind(it) == Some(FileKind::File))
                .map(|path| self.add_file(&path))
            {
                Some(Ok(first)) => Ok((first, 0)),
                Some(Err(error))
                    if matches!(error.kind(), ErrorKind::Limit | ErrorKind::TooManyCells) =>
                {
                    return Err(error);
                }
                Some(Err(error)) => Err(format!(
                    "{name}, which cannot be read: {}",
                    error.to_string().lines().next().unwrap_or_default()
                )),
                None => {
                    let by_file = || {
                        self.members
                            .iter()
                            .position(|it| {
                                it.file.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name))
                            })
                            .map(|it| (it, 0))
                    };
                    named(self, &|_| true).or_else(by_file).ok_or(format!(
                        "{name}, which is no map of this world and no file beside its own"
                    ))
                }
            },
        )
    }
}
