//! From a level and a person's moves to how it stands.

use crate::Budget;
use crate::check::Verdict;
use crate::level::Level;
use crate::play::by_hand;
use crate::report::open::{Known, Open};
use crate::report::{Failure, PlayReport, Press, Reading};
use crate::search::meter::Meter;

use super::Project;

impl Project {
    /// Plays these from the level's start, and finds out whether a win is left. From the side it does not find
    /// that out, and takes only [`Press::Hold`].
    ///
    /// # Errors
    /// If the level has no goal but its floor, no start on free floor, or more than 2^18 cells of floor.
    pub fn play(&self, mut reading: Reading, presses: &[Press]) -> Result<PlayReport, Failure> {
        reading.expect_jump()?;
        let Open { goal, known, assumptions } = Open::new(&mut reading, self.stated());
        if let Some(lack) = assumptions.iter().find(|it| !it.has_guess() && known != Known::Game) {
            return Err(Failure::new(reading.about(lack.message())).about(&reading.origin.file));
        }
        let (level, file) = (reading.level(), &reading.origin.file);
        if let Some(view) = &level.side {
            let meter = &mut Meter::new(Budget::unlimited().with_memory(self.memory_limit));
            let played = by_hand::play_from_the_side((level, view), goal, presses, meter)
                .map_err(|it| Failure::new(it).about(file))?;
            let verdict = if played.is_won { Verdict::Safe } else { Verdict::Undecided };
            return Ok(PlayReport::new(&reading, played, goal, verdict));
        }
        let judge = |left: &Level| match left.is_start_blocked() {
            // A level cannot start in a door that may shut.
            true => Verdict::Undecided,
            false => left
                .verdict(goal, self.budget(file, self.time_limit).with_memory(self.memory_limit)),
        };
        let played = by_hand::play(level, goal, presses, |it| judge(it) == Verdict::Unwinnable)
            .map_err(|it| Failure::new(it).about(file))?;
        let verdict = if played.is_won { Verdict::Safe } else { judge(&played.level) };
        Ok(PlayReport::new(&reading, played, goal, verdict))
    }
}
