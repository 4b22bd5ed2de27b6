//! Finds the level files in folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::failure::Failure;

const LEVELS: [&str; 10] =
    ["tmx", "tmj", "ldtk", "json", "txt", "maze", "map", "pgm", "pbm", "ppm"];

#[derive(Default)]
pub struct Listing {
    pub files: Vec<PathBuf>,
    pub has_folder: bool,
    /// The files that were found and not named, and whose extension is used for other things too.
    pub doubtful: HashSet<PathBuf>,
    /// In a game's folder these are art, unless images were asked for.
    pub skipped_images: usize,
}

/// Replaces each folder with the level files below it, in order of name. Hidden ones are left out.
pub fn expand(paths: &[PathBuf], wants_images: bool) -> Result<Listing, Failure> {
    let mut listing = Listing::default();
    for path in paths {
        if !path.is_dir() {
            listing.files.push(path.clone());
            continue;
        }
        let before = listing.files.len();
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
            // What cannot be listed stays in, and is reported when it cannot be opened.
            let file = match entry {
                Ok(entry) if entry.path().is_file() && is_level(entry.path(), wants_images) => {
                    entry.into_path()
                }
                Ok(entry) => {
                    listing.skipped_images += usize::from(is_level(entry.path(), true));
                    continue;
                }
                Err(error) => error.path().unwrap_or(path).into(),
            };
            listing.has_folder = true;
            if !file.extension().is_some_and(|it| {
                LEVELS[..3].iter().any(|editors| it.eq_ignore_ascii_case(editors))
            }) {
                listing.doubtful.insert(file.clone());
            }
            listing.files.push(file);
        }
        if listing.files.len() == before {
            return Err(Failure::new(format!("{}: this folder has no level files", path.display()))
                .with_help("a folder is searched for .tmx, .tmj, .ldtk, .json, .txt, .maze, .map, .pgm, .pbm and .ppm, and with --from image for .png"));
        }
    }
    Ok(listing)
}

fn is_level(path: &Path, wants_images: bool) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if wants_images {
        ["png", "pgm", "pbm", "ppm"].contains(&&*extension)
    } else {
        LEVELS.contains(&&*extension)
    }
}
