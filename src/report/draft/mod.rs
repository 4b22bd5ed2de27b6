//! A legend in the making. Firm guesses are written into it, and all that is still open follows as comments.

mod levels;
mod questions;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::check::Goal;
use crate::codes::View;
use crate::grid::Pos;
use crate::level::Player;
use crate::read::Legend;
use crate::read::assemble::Kind;
use crate::read::legend::extend::{self, Addition};
use crate::read::legend::{Role, Statement};

use super::answers::excerpt;
use super::open::guess_words;
use super::{Assumption, Failure, Project, Reading, Source};

pub(super) use levels::Input;
use levels::Levels;

const HEAD: &str = "\
# The rules of this game, for gridkeep. The first rule that matches a thing gives it its role:
# wall, floor, hazard, start, exit, treasure, key, door, switch, portal, crate, ignore and others.
# What is open stands in comments. Correct it if it is wrong, and remove the `#` before its lines.
version = 1
";

/// A rule may change what is guessed about other things, which then get rules too.
const MOST_ROUNDS: usize = 4;

/// The text of a legend for some levels, and what it leaves open. [`Project::init`] makes one.
///
/// ```
/// use gridkeep::report::Project;
///
/// let mut draft = Project::new().init_bytes(b"#@..#")?;
/// assert!(draft.text()?.contains("# goal = \"floor\""));
/// draft.answer(0, "floor")?;
/// assert!(draft.open().is_empty());
/// # Ok::<(), gridkeep::report::Failure>(())
/// ```
#[derive(Debug)]
pub struct Draft {
    project: Project,
    path: PathBuf,
    inputs: Vec<Input>,
    original: String,
    /// What the user wrote, and what has been stated since.
    stated: String,
    /// The statements that it has added.
    added: HashSet<String>,
    levels: Levels,
    open: Vec<Assumption>,
}

impl Draft {
    pub(super) fn new(
        project: Project,
        path: PathBuf,
        legend: &Legend,
        inputs: Vec<Input>,
    ) -> Result<Self, Failure> {
        let refuse = |message: String| Err(Failure::new(message).about(&path.to_string_lossy()));
        if legend.text.contains(char::REPLACEMENT_CHARACTER) {
            return refuse(
                "it has bytes that are not UTF-8, which would be lost; save it as UTF-8".into(),
            );
        }
        let set = project.stated();
        let spends = legend.states_spending.then_some(legend.spends_keys);
        let mut settings = Vec::new();
        for (name, set, own) in [
            ("view", set.view.map(View::name), legend.view.map(View::name)),
            ("goal", set.goal.map(Goal::name), legend.goal.map(Goal::name)),
        ] {
            match (set, own) {
                (Some(set), None) => settings.push(Statement::word(name, set)),
                (Some(set), Some(own)) if set != own => {
                    return refuse(format!(
                        "it has {name} = \"{own}\"; change that line to make it {set}"
                    ));
                }
                _ => {}
            }
        }
        project.overridden(&Default::default())?;
        match (set.jump, legend.player) {
            (Some(_), None) => settings.push(Statement::player(None, set.jump)),
            (Some(_), Some(own)) if own.jump() != set.jump => {
                return refuse("its [player] has another jump; change that line instead".into());
            }
            _ => {}
        }
        if set.spends_keys && spends.is_none() {
            settings.push(Statement::Setting { name: "spend-keys", value: "true".into() });
        }
        let stated = if legend.text.trim().is_empty() { HEAD } else { &legend.text }.into();
        let (added, levels, open) = Default::default();
        let mut draft = Self {
            project,
            path,
            inputs,
            original: legend.text.clone(),
            stated,
            added,
            levels,
            open,
        };
        draft.state(settings.into_iter().map(|it| addition(String::new(), it)).collect())?;
        draft.read()?;
        Ok(draft)
    }

    /// The file that it is for.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text of the legend that it extends. That is empty for a new one.
    pub fn original(&self) -> &str {
        &self.original
    }

    /// The whole legend. It has every line of the one that it extends.
    ///
    /// # Errors
    /// If that one writes its rules in a form that cannot be added to.
    pub fn text(&self) -> Result<String, Failure> {
        let mut additions: Vec<Addition> = Vec::new();
        for open in &self.open {
            if let Some(statement) = open.statement(0) {
                let caution =
                    if open.has_guess() { "" } else { " What follows is only an example." };
                additions.push(addition(format!("Open: {}{caution}", open.message()), statement));
            }
        }
        extend::suggest(&self.stated, &additions).map_err(|error| self.failure(error))
    }

    /// The same without comments on what is open.
    pub fn stated(&self) -> &str {
        &self.stated
    }

    /// The questions that it leaves open, in the order in which to ask them.
    pub fn open(&self) -> &[Assumption] {
        &self.open
    }

    /// The number of levels that were read. A world is one.
    pub fn levels(&self) -> usize {
        self.levels.readings.len()
    }

    /// Why other levels could not be read.
    pub fn failures(&self) -> &[Failure] {
        &self.levels.failures
    }

    /// Settles the open question with this index by one of its [answers](Assumption::answers). That may
    /// change which others are open. The answer about a [jump](Assumption::asks_for_jump) is as in `3,5`.
    ///
    /// # Errors
    /// If there is no such question or answer.
    pub fn answer(&mut self, question: usize, answer: &str) -> Result<(), Failure> {
        let chosen = self.open.get(question).and_then(|open| match open.asks_for_jump() {
            true => Some(addition(String::new(), Statement::player(None, Some(jump(answer)?)))),
            false => answered(open, open.answers().iter().position(|&it| it == answer)?),
        });
        let chosen =
            chosen.ok_or_else(|| Failure::new(format!("`{answer}` is no answer to this")))?;
        self.state(vec![chosen])?;
        self.read()
    }

    /// Settles every question that has a guess by that guess.
    ///
    /// # Errors
    /// As for [`text`](Self::text).
    pub fn accept_guesses(&mut self) -> Result<(), Failure> {
        for _ in 0..MOST_ROUNDS {
            let guessed = self.open.iter().filter(|open| open.has_guess());
            let mut additions: Vec<_> = guessed.filter_map(|open| answered(open, 0)).collect();
            self.keep_new(&mut additions);
            if additions.is_empty() {
                break;
            }
            self.state(additions)?;
            self.read()?;
        }
        Ok(())
    }

    /// The part of a level where the things are that the open question with this index is about, as text.
    /// They are marked `?`. `None` if it is about no things.
    pub fn picture(&self, question: usize) -> Option<String> {
        let (reading, cells) = self.things(question)?;
        Some(excerpt::of_region(reading.level(), &cells))
    }

    /// The cells of those things, in the first level that has any.
    pub fn cells(&self, question: usize) -> Vec<Pos> {
        self.things(question).map(|(_, cells)| cells).unwrap_or_default()
    }

    fn things(&self, question: usize) -> Option<(&Reading, Vec<Pos>)> {
        let kind = self.open.get(question)?.kind()?;
        let reading = self.levels.of_kind(kind)?;
        Some((reading, reading.loaded.spec.as_ref()?.cells(&kind.things)))
    }

    /// Reads the levels by what is stated, writes the firm guesses down, and finds what is left.
    fn read(&mut self) -> Result<(), Failure> {
        let mut round = 0;
        loop {
            let legend = Legend::parse(&self.stated).map_err(|error| self.failure(error))?;
            let view = legend.view.unwrap_or(View::Top);
            let project = self.project.clone().legend(legend);
            self.levels = Levels::read(&project, &self.inputs);
            let kinds = self.levels.kinds(view);
            let firm = self.firm_guesses(&project, &kinds);
            round += 1;
            if firm.is_empty() || round == MOST_ROUNDS {
                self.open = questions::all(&project, &self.levels, kinds);
                return Ok(());
            }
            self.state(firm)?;
        }
    }

    fn firm_guesses(&self, project: &Project, kinds: &[Kind]) -> Vec<Addition> {
        let may_be_from_side = self.levels.readings.iter().any(|it| match it.legend.view {
            Some(view) => view == View::Side,
            None => it.loaded.unstated.side_view.is_some() || it.loaded.unstated.lacks_walls,
        });
        let mut firm = Vec::new();
        for kind in kinds.iter().filter(|kind| kind.guess.as_ref().is_some_and(|it| !it.is_weak)) {
            // Seen from the side, the ground is what blocks.
            if !(may_be_from_side && kind.is_tile && kind.role() == Role::Floor) {
                let comment = format!("{}: {}.", kind.counted(), guess_words(kind));
                firm.push(addition(comment, kind.rule(kind.role())));
            }
        }
        if let Some(goal) = self.levels.common_goal()
            && self.suits_all(project, goal)
        {
            let things = if goal == Goal::Exit { "an exit" } else { "plates" };
            let comment = format!("Every level has {things}, so one that has none is caught.");
            firm.push(addition(comment, Statement::word("goal", goal.name())));
        }
        self.keep_new(&mut firm);
        firm
    }

    /// Drops the tables that it has added already, and which so have not helped.
    fn keep_new(&self, additions: &mut Vec<Addition>) {
        additions.retain(|it| !self.added.contains(&it.statement.to_string()));
    }

    /// A goal holds for every level beside or below the legend, and not only for those that were asked about.
    fn suits_all(&self, project: &Project, goal: Goal) -> bool {
        let read: HashSet<_> = self.inputs.iter().filter_map(Input::path).collect();
        let listing = self.path.parent().and_then(|folder| project.find_levels(folder).ok());
        let others = listing.into_iter().flat_map(|it| it.files);
        let is_world = self.levels.readings.iter().any(|it| it.level().is_world);
        read.is_empty()
            || is_world
            || others.filter(|it| !read.contains(&**it)).all(|it| {
                project
                    .read(Source::from(it).skip_non_levels(true))
                    .flatten()
                    .all(|it| it.level().usual_goal() == goal)
            })
    }

    fn state(&mut self, additions: Vec<Addition>) -> Result<(), Failure> {
        self.added.extend(additions.iter().map(|it| it.statement.to_string()));
        self.stated = extend::state(&self.stated, &additions).map_err(|it| self.failure(it))?;
        Ok(())
    }

    fn failure(&self, error: crate::read::Error) -> Failure {
        Failure::from(error).about(&self.path.to_string_lossy())
    }
}

fn addition(comment: String, statement: Statement) -> Addition {
    Addition { comment, statement }
}

fn answered(open: &Assumption, answer: usize) -> Option<Addition> {
    let comment = open.kind().map(|kind| format!("{}.", kind.counted())).unwrap_or_default();
    Some(addition(comment, open.statement(answer)?))
}

fn jump(answer: &str) -> Option<(f64, f64)> {
    let (height, distance) = answer.split_once(',')?;
    let (height, distance) = (height.trim().parse().ok()?, distance.trim().parse().ok()?);
    Player::new((1.0, 1.0), height, distance).validate().ok()?;
    Some((height, distance))
}
