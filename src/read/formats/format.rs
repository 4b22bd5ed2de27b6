//! The list of formats. `--from`, the search of folders and the help all follow from it.

use crate::text::display_by_name;

struct Entry {
    name: &'static str,
    /// What the help says that it is.
    about: &'static str,
    extensions: &'static [(&'static str, Claim)],
    /// Whether things have no meaning without a legend, and may lie on one another.
    is_editor: bool,
}

/// What an extension says about a file that is found in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claim {
    /// It is art, unless its format is asked for.
    Art,
    /// It may be a level, or anything else.
    Maybe,
    Level,
}

use Claim::{Art, Level, Maybe};

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident { $($entry:tt)* })*) => {
        /// The kinds of level file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $variant,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            const fn entry(self) -> &'static Entry {
                match self {
                    $(Self::$variant => &Entry { $($entry)* },)*
                }
            }
        }
    };
}

// A file is in the last format that recognises it.
formats! {
    /// A character for each cell.
    Text {
        name: "text",
        about: "A character for each cell",
        extensions: &[("txt", Maybe)],
        is_editor: false,
    }
    /// Text with walls drawn between the cells.
    Maze {
        name: "maze",
        about: "Text with walls drawn between the cells",
        extensions: &[("maze", Maybe)],
        is_editor: false,
    }
    /// A map of the Tiled editor: TMX or TMJ.
    Tiled {
        name: "tiled",
        about: "A map of the Tiled editor",
        extensions: &[("tmx", Level), ("tmj", Level), ("json", Maybe)],
        is_editor: true,
    }
    /// A project or a level of the LDtk editor.
    Ldtk {
        name: "ldtk",
        about: "A project or a level of the LDtk editor",
        extensions: &[("ldtk", Level), ("ldtkl", Level), ("json", Maybe)],
        is_editor: true,
    }
    /// A `.map` of the Moving AI benchmarks.
    MovingAi {
        name: "movingai",
        about: "A map of the Moving AI benchmarks",
        extensions: &[("map", Maybe)],
        is_editor: false,
    }
    /// PNG, PBM, PGM or PPM, or the YAML of a ROS map that names one.
    Image {
        name: "image",
        about: "A pixel for each cell",
        extensions: &[("pgm", Maybe), ("pbm", Maybe), ("ppm", Maybe), ("png", Art), ("yaml", Maybe), ("yml", Maybe)],
        is_editor: false,
    }
    /// A Sokoban collection in XSB.
    Sokoban {
        name: "sokoban",
        about: "A collection of Sokoban boards",
        extensions: &[("xsb", Level), ("sok", Level)],
        is_editor: false,
    }
    /// A text scene of Godot 3 or 4.
    Godot {
        name: "godot",
        about: "A text scene of Godot 3 or 4",
        extensions: &[("tscn", Maybe), ("scn", Maybe)],
        is_editor: true,
    }
    /// A map of an RPG Maker MV or MZ project.
    RpgMaker {
        name: "rpgmaker",
        about: "A map of RPG Maker MV or MZ",
        extensions: &[("json", Maybe)],
        is_editor: true,
    }
    /// A PICO-8 cart in text.
    Pico8 {
        name: "pico8",
        about: "The map of a PICO-8 cart",
        extensions: &[("p8", Maybe)],
        is_editor: true,
    }
    /// Tile numbers with commas between them, and -1 for none.
    Csv {
        name: "csv",
        about: "Rows of tile numbers, with -1 for none",
        extensions: &[("csv", Maybe)],
        is_editor: true,
    }
}

impl Format {
    /// The name in lower case, as legends match it.
    pub const fn name(self) -> &'static str {
        self.entry().name
    }

    /// What it is, in a few words.
    pub const fn about(self) -> &'static str {
        self.entry().about
    }

    /// The endings of its files, in lower case and without the dot.
    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        self.claims().map(|(extension, _)| extension)
    }

    pub(crate) fn claims(self) -> impl Iterator<Item = (&'static str, Claim)> {
        self.entry().extensions.iter().copied()
    }

    /// Whether it is an editor's, where nothing has a meaning without a legend.
    pub(crate) fn is_editor(self) -> bool {
        self.entry().is_editor
    }
}

display_by_name!(Format);
