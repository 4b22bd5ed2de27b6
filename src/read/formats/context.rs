//! What the reader of a format is given, and what it yields.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::read::error::Error;
use crate::read::files::FileCache;
use crate::read::raw_map::RawMap;
use crate::read::raw_map::attributes::Attributes;

use super::format::Format;

/// The maps of one input. An error is about one map, unless it is the last item.
pub(in crate::read) type RawMaps<'a> =
    Box<dyn Iterator<Item = Result<(Format, RawMap), Error>> + 'a>;

/// What a reader may need beside its input.
pub(in crate::read) struct Context {
    pub(in crate::read) files: Arc<FileCache>,
    pub(in crate::read) path: Option<PathBuf>,
    /// The format that the user asked for.
    pub(in crate::read) format: Option<Format>,
    pub(in crate::read) max_cells: usize,
    /// The colours that the legend has rules for.
    pub(in crate::read) colours: Vec<[u8; 3]>,
    pub(in crate::read) knows: Box<dyn FnMut(Format, char) -> Known>,
    /// Whether the legend makes a thing the start.
    pub(in crate::read) is_start: Box<dyn FnMut(Format, Attributes) -> bool>,
    /// Whether the maps are seen from the side, so that things need their figures and spaces are sky.
    pub(in crate::read) is_from_side: bool,
    /// Whether an unknown character is an error.
    pub(in crate::read) is_strict: bool,
    /// Whether text is read with no guess at how it is written.
    pub(in crate::read) is_literal: bool,
    /// Whether a file that holds a part of a world stands for all of it.
    pub(in crate::read) wants_worlds: bool,
    /// Whether the maps that it links to are read too.
    pub(in crate::read) is_linked: bool,
}

/// Whether a character has a rule.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::read) enum Known {
    Not,
    BuiltIn,
    ByLegend,
}

impl Context {
    /// Only an inventory, which is not strict, has use for it.
    pub(super) fn wants_art(&self) -> bool {
        !self.is_strict
    }

    /// Where the files that the input refers to are looked for.
    pub(super) fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }
}

/// Maps that have all been read.
pub(super) fn all<'a>(format: Format, raw_maps: Vec<Result<RawMap, Error>>) -> RawMaps<'a> {
    Box::new(raw_maps.into_iter().map(move |raw| Ok((format, raw?))))
}
