//! The formats that levels come in.

use crate::text::display_by_name;

/// The kinds of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell.
    Text,
    /// Text with walls drawn between the cells.
    Maze,
    /// A map of the Tiled editor: TMX or TMJ.
    Tiled,
    /// A project or a level of the LDtk editor.
    Ldtk,
    /// A `.map` of the Moving AI benchmarks.
    MovingAi,
    /// PNG, PBM, PGM or PPM.
    Image,
}

impl Format {
    /// The name in lower case, as legends match it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Maze => "maze",
            Self::Tiled => "tiled",
            Self::Ldtk => "ldtk",
            Self::MovingAi => "movingai",
            Self::Image => "image",
        }
    }

    /// Whether it is an editor's, where nothing has a meaning without a legend.
    pub(super) fn is_editor(self) -> bool {
        matches!(self, Self::Tiled | Self::Ldtk)
    }
}

display_by_name!(Format);
