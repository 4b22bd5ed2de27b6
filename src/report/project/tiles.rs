//! From arrays to reports.

use std::fmt;
use std::sync::Arc;

use crate::check::small::SmallTiles;
use crate::check::{Goal, Verdict};
use crate::read::assemble::TileReader;
use crate::read::{Format, Legend};
use crate::report::open::Open;
use crate::report::origin::Origin;
use crate::report::{Failure, Reading};

use super::Project;

/// Makes levels from arrays, for a generator that has many. The value n stands for the character
/// number n, which means what it does in a text map, or on a Sokoban board if that is the project's
/// [format](Project::format). It can be shared among threads.
///
/// ```
/// use gridkeep::{check::Verdict, report::Project};
///
/// let tiles = Project::new().tiles(".#@>aA")?;
/// assert_eq!(tiles.verdict(5, &[2, 0, 5, 4, 3])?, Verdict::Unwinnable);
/// # Ok::<(), gridkeep::report::Failure>(())
/// ```
pub struct Tiles {
    pub(super) project: Project,
    reader: TileReader,
    legend: Arc<Legend>,
    /// Unless an option changes what a small map means.
    pub(super) small: Option<SmallTiles>,
}

impl Project {
    /// For arrays whose values stand for these characters. Only a legend that was set applies.
    ///
    /// # Errors
    /// If a character has no meaning, there are none or more than 256, or the format is not one of those two.
    pub fn tiles(&self, characters: &str) -> Result<Tiles, Failure> {
        if self.is_contest {
            return Err(Failure::new("an array can be in the format text or sokoban, not contest"));
        }
        let format = self.reader.settings.format.unwrap_or(Format::Text);
        let legend = self.legend.as_ref().map(|it| it.legend.clone()).unwrap_or_default();
        let legend = self.overridden(&legend)?;
        let reader = TileReader::new(
            characters,
            format,
            legend.clone(),
            self.reader.settings.start,
            self.reader.max_cells,
        )?;
        let is_plain = self.legend.is_none()
            && format == Format::Text
            && self.reader.settings.start.is_none()
            && !legend.is_from_side()
            && self.goal.is_none_or(|it| it == Goal::Exit);
        Ok(Tiles {
            project: self.clone(),
            reader,
            legend,
            small: if is_plain { SmallTiles::new(characters) } else { None },
        })
    }
}

impl Tiles {
    /// The level whose rows, of `width` values each, follow one another in `values`. Give it to
    /// [`check_level`](Project::check_level), [`route_level`](Project::route_level),
    /// [`keys_of`](Project::keys_of) or [`rooms_of`](Project::rooms_of).
    ///
    /// # Errors
    /// If a value has no character, the size is past a limit, or the things make no level.
    pub fn read(&self, width: usize, values: &[u8]) -> Result<Reading, Failure> {
        Ok(Reading {
            origin: Origin::new("<input>".into(), 0),
            loaded: self.reader.load(width, values)?,
            legend: self.legend.clone(),
            path: None,
        })
    }

    /// The verdict that checking that level gives, without the time that evidence and messages take.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn verdict(&self, width: usize, values: &[u8]) -> Result<Verdict, Failure> {
        let project = &self.project;
        if let Some(small) = &self.small
            && values.len() <= project.reader.max_cells
            && let Some(verdict) = small.verdict(width, values, project.spends_keys)
        {
            return Ok(verdict);
        }
        let mut reading = self.read(width, values)?;
        reading.expect_jump()?;
        let open = Open::new(&mut reading, project.stated());
        if !open.assumptions.is_empty() {
            return Ok(Verdict::Undecided);
        }
        Ok(project.verdict(&reading, reading.level(), open.goal, project.time_limit))
    }

    /// The treasure that [`keys_of`](Project::keys_of) collects, and all of it, without the time that a level takes.
    /// It is `None` unless the map is small, and has one start and no more than keys and doors.
    pub fn treasure(&self, width: usize, values: &[u8]) -> Option<(usize, usize)> {
        let fits = values.len() <= self.project.reader.max_cells && !self.project.spends_keys;
        self.small.as_ref().filter(|_| fits)?.treasure(width, values)
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tiles").finish_non_exhaustive()
    }
}
