//! A Moving AI scenario as levels: for each query its map, with octile moves, a start and an exit.

use std::path::Path;

use hashbrown::HashMap;

use crate::level::Start;
use crate::read::text::decode::Input;
use crate::read::{Loaded, Scenario, View};
use crate::report::source::Next;
use crate::report::{Failure, Reading};

use super::Project;

/// A scenario that goes through many maps keeps no more than so many at a time.
const MOST_MAPS: usize = 16;

impl Project {
    /// Nothing is answered after an error, so that each answer stays on the line of its query.
    pub(super) fn queries<'a, R>(
        &self,
        input: Input<'a>,
        path: Option<&Path>,
        answer: impl Fn(Reading) -> Result<R, Failure> + 'a,
    ) -> Result<Next<'a, R>, Failure> {
        if self.reader.settings.start.is_some() || self.target.is_some() || self.goal.is_some() {
            return Err(Failure::new("each query of a scenario has its own start and goal"));
        } else if self.is_team || self.stated().view == Some(View::Side) {
            return Err(Failure::new("a scenario is for one player, who is seen from above"));
        }
        let mut project = self.clone().octile(true);
        // A legend that merely lies near would change the published lengths unseen.
        project.legend.get_or_insert_default();
        let mut maps = HashMap::<String, Reading>::new();
        let mut scenario = Scenario::new(input, path)?;
        let mut next_query = move || -> Result<_, Failure> {
            let Some(query) = scenario.next_query()? else { return Ok(None) };
            if !maps.contains_key(&query.map) {
                if maps.len() == MOST_MAPS {
                    maps.clear();
                }
                let file = query.find_map(project.files())?;
                let map = project.read(&file).next().expect("a source gives at least one report");
                maps.insert(query.map.clone(), map?);
            }
            let map = &maps[&query.map];
            query.expect_size_of(map.level())?;
            let ([start, goal], mut level) = (query.ends_on(map.level())?, map.level().clone());
            level.start = Start::At(start);
            level.aim_at(goal);
            Ok(Some(Loaded { format: map.format(), is_query: true, ..Loaded::of_contest(level) }))
        };
        let mut has_failed = false;
        Ok(Box::new(move |origin| {
            if has_failed {
                return None;
            }
            let loaded = next_query().transpose()?;
            has_failed = loaded.is_err();
            Some(loaded.and_then(|loaded| {
                answer(Reading { origin, loaded, legend: Default::default(), path: None })
            }))
        }))
    }
}
