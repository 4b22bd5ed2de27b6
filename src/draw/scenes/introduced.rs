use crate::draw::scene::{Chart, Story, Subject};
use crate::grid::Moves;
use crate::level::Census;
use crate::read::Loaded;
use crate::text::count;

/// A scene of a level, which opens with what was understood of its file.
pub struct Introduced<'a> {
    /// The level.
    pub loaded: &'a Loaded,
    /// Its place in the file.
    pub index: usize,
    /// What there is to say of it.
    pub scene: &'a dyn Subject,
}

impl Subject for Introduced<'_> {
    fn size(&self) -> (usize, usize) {
        self.scene.size()
    }

    fn story(&self) -> Story {
        let level = &self.loaded.level;
        let Census { walls, keys, doors, switches, treasure, exits, one_ways, portals } =
            level.census();
        let things = [
            (keys, "key"),
            (doors, "door"),
            (switches, "switch"),
            (treasure, "treasure"),
            (exits, "exit"),
            (one_ways, "one-way cell"),
            (portals, "portal link"),
        ];
        let mut line = level.name().map_or(format!("Map {}", self.index + 1), String::from);
        line += &format!(": {}, {}x{}", self.loaded.format.name(), level.width(), level.height());
        if !level.areas.is_empty() {
            line += &format!(" in {} levels", level.areas.len());
        }
        line += &format!(", with {}", count(walls, "wall"));
        things
            .into_iter()
            .filter(|&(number, _)| number > 0)
            .for_each(|(number, noun)| line += &format!(", {}", count(number, noun)));
        line += if level.moves() == Moves::Eight { "; moves are diagonal too." } else { "." };
        let mut story = self.scene.story();
        story.summary.insert(0, line);
        story
    }

    fn chart(&self) -> Chart {
        self.scene.chart()
    }
}
