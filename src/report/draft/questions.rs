//! The open questions of several levels together, each asked once.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;

use web_time::Instant;

use crate::check::Goal;
use crate::codes::About;
use crate::level::Start;
use crate::read::assemble::Kind;
use crate::read::legend::Statement;
use crate::report::open::{Open, TIME_FOR_GUESSES, about_goal};
use crate::report::{Assumption, Project, Reading};
use crate::text::{count, printable};

use super::Levels;

/// A question, the first level that it is open in, and the number of those.
struct Asked {
    assumption: Assumption,
    first: String,
    levels: usize,
}

/// The view comes first and the kinds next, since the other questions depend on them.
pub(super) fn all(project: &Project, levels: &Levels, kinds: Vec<Kind>) -> Vec<Assumption> {
    let (mut asked, started) = (BTreeMap::<(About, String), Asked>::new(), Instant::now());
    let has_start = |it: &&Reading| it.level().start() != Start::Outside;
    let with_starts: HashSet<_> = levels.readings.iter().filter(has_start).map(file_name).collect();
    for reading in &levels.readings {
        let mut reading = reading.clone();
        let mut open = Open::new(&mut reading, project.stated());
        let is_open_anyway = !(kinds.is_empty() && asked.is_empty() && open.assumptions.is_empty());
        if !is_open_anyway {
            project.try_settings(&reading, &mut open, None);
        } else if let Some(time) = TIME_FOR_GUESSES.checked_sub(started.elapsed()) {
            project.try_settings(&reading, &mut open, Some(time));
        }
        for mut assumption in open.assumptions {
            // A `[[start]]` would also move the player of another map in a file of that name.
            let is_start = matches!(assumption.statement(0), Some(Statement::Table { .. }));
            assumption.has_guess &= !(is_start && with_starts.contains(&file_name(&reading)));
            add(&mut asked, assumption, &reading);
        }
    }
    let mut all: Vec<Assumption> = Vec::new();
    for kind in kinds {
        let place =
            levels.of_kind(&kind).zip(kind.at).map(|(reading, at)| match levels.readings.len() {
                1 => reading.level().place(at),
                _ => format!("{at} in {}", name(reading)),
            });
        all.push(Assumption::of_kind(kind, place));
    }
    for Asked { mut assumption, first, levels: number } in asked.into_values() {
        let has_exit = |it: &&Reading| it.level().usual_goal() == Goal::Exit;
        let with_exits = levels.readings.iter().filter(has_exit).count();
        if assumption.about() == About::Goal && with_exits > number {
            let guess = format!("Taken as: reach an exit, which {with_exits} other levels have");
            assumption = about_goal(Goal::Exit, &guess);
        }
        if levels.readings.len() > 1 && assumption.about() != About::View {
            assumption.message += &match number {
                1 => format!(" This is about {first}."),
                _ => format!(" This is about {first} and {}.", count(number - 1, "other level")),
            };
        }
        all.push(assumption);
    }
    all.sort_by_key(|it| it.about() != About::View);
    all
}

/// Questions are the same if the same setting answers them. A start is for one level, unless it is only an example.
fn add(asked: &mut BTreeMap<(About, String), Asked>, assumption: Assumption, reading: &Reading) {
    let setting = match assumption.statement(0) {
        Some(Statement::Table { .. }) if assumption.has_guess() => assumption.rule(),
        Some(Statement::Setting { name, .. } | Statement::Table { name, .. }) => name.into(),
        Some(Statement::Player(_)) => "player".into(),
        Some(Statement::Accept(_)) | None => String::new(),
    };
    let first = || Asked { assumption: assumption.clone(), first: name(reading), levels: 0 };
    let same = asked.entry((assumption.about(), setting)).or_insert_with(first);
    same.levels += 1;
    // One ladder says more about a game than many levels without, and a guess more than none.
    let is_from_side = assumption.answers().first() == Some(&"side");
    if is_from_side || assumption.has_guess() && !same.assumption.has_guess() {
        (same.assumption, same.first) = (assumption, name(reading));
    }
}

fn file_name(reading: &Reading) -> Option<&OsStr> {
    reading.path.as_ref()?.file_name()
}

/// Without its folder, since the legend may be read from anywhere.
fn name(reading: &Reading) -> String {
    let file = file_name(reading).map(OsStr::to_string_lossy);
    printable(reading.level().name().or(file.as_deref()).unwrap_or("the map"))
}
