//! Finds the level files below a folder.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use hashbrown::HashSet;

use super::error::ErrorKind;
use super::files::{FileKind, Files};
use super::formats::{self, Claim, Format};
use super::legend::Legend;

/// The files below a folder that may be levels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// In order of path. What could not be looked into is among them, and fails when it is read.
    pub files: Vec<PathBuf>,
    /// The number of pictures that were taken for art, and of texts that are not wholly maps.
    pub art: usize,
}

/// Whether the failure to read a file that nobody picked as a level says only that it is other data.
pub(crate) fn is_other_data(path: &Path, failure: ErrorKind) -> bool {
    let has_shared_extension = claim(path, None) != Some(Claim::Level);
    failure == ErrorKind::Auxiliary || failure == ErrorKind::NotALevel && has_shared_extension
}

impl Listing {
    /// Hidden files are left out. Links are followed after all else, and nothing is found twice
    /// unless another legend applies to it there.
    pub(crate) fn of(files: &dyn Files, folder: &Path, format: Option<Format>) -> Self {
        let (mut listing, mut seen) = (Self { files: Vec::new(), art: 0 }, HashSet::new());
        let mut queue = VecDeque::from([(folder.to_owned(), files.locate(folder).ok(), None)]);
        while let Some((path, located, legend)) = queue.pop_front() {
            let claim = claim(&path, format);
            match located {
                Some((ref real, kind))
                    if !seen.insert((
                        real.clone(),
                        if kind == FileKind::File { legend } else { None },
                    )) => {}
                Some((_, FileKind::File | FileKind::Folder))
                    if path != folder && formats::is_spoken_for(files, &path) => {}
                Some((real, FileKind::Folder)) => match files.list(&path) {
                    // Godot does not look into such a folder either.
                    Ok(names) if path != folder && names.iter().any(|it| it == ".gdignore") => {}
                    Ok(mut names) => {
                        names.sort_unstable();
                        let legend = Legend::find_in(files, &path);
                        for name in
                            names.iter().filter(|it| !it.as_encoded_bytes().starts_with(b"."))
                        {
                            let located = files.locate(&path.join(name)).ok();
                            let is_link = located
                                .as_ref()
                                .is_none_or(|(target, _)| *target != real.join(name));
                            let push =
                                if is_link { VecDeque::push_back } else { VecDeque::push_front };
                            push(&mut queue, (path.join(name), located, legend.clone()));
                        }
                    }
                    Err(_) => listing.files.push(path),
                },
                Some((_, FileKind::File)) => match claim {
                    Some(Claim::Art) => listing.art += 1,
                    Some(Claim::Maybe) if formats::is_prose(files, &path) => listing.art += 1,
                    Some(_) => listing.files.push(path),
                    None => {}
                },
                // A broken link may have led to a level, or to a folder of them.
                None if claim > Some(Claim::Art) || path.extension().is_none() => {
                    listing.files.push(path)
                }
                _ => {}
            }
        }
        listing.files.sort_unstable();
        listing
    }
}

/// The extensions that a folder is searched for. A format that has art is searched for alone, and
/// then its art is too.
pub(crate) fn searched(format: Option<Format>) -> impl Iterator<Item = (&'static str, Claim)> {
    let only = format.filter(|format| format.claims().any(|(_, claim)| claim == Claim::Art));
    let formats = Format::ALL.iter().filter(move |&&it| only.is_none_or(|only| only == it));
    formats.flat_map(|it| it.claims()).map(move |(extension, claim)| {
        (extension, if only.is_some() { claim.max(Claim::Maybe) } else { claim })
    })
}

fn claim(path: &Path, format: Option<Format>) -> Option<Claim> {
    let extension = path.extension()?;
    searched(format).find(|(it, _)| extension.eq_ignore_ascii_case(it)).map(|(_, claim)| claim)
}
