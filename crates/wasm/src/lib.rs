//! The library for the site. Requests and replies are JSON.

mod files;
mod legend;
mod protocol;

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use gridkeep::report::{Draft, Failure, Project, Reading, Report, Source};
use serde::Serialize;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use files::Given;
use protocol::{Card, Refusal, Request, Shown, Standing, Things};

/// A tab has less memory than a command.
const MOST_CELLS: usize = 1 << 24;
const MOST_MAPS: usize = 2000;
const MOST_CARDS: usize = 100;
const MOST_LIT_CELLS: usize = 20_000;

// The worker's own.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(tried: f64);
    #[wasm_bindgen(js_name = tellStanding)]
    fn tell_standing(json: &str);
}

/// A file, a map in it, and a world.
type Place = (String, usize, Option<String>);

#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace {
    files: Given,
    /// A play asks about one level many times a second.
    played: RefCell<Option<(Place, Reading)>>,
}

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        self.files.add(path, bytes);
        self.played.take();
    }

    /// The files that hold levels, as `gridkeep check .` would find them.
    pub fn levels(&self, request: &str) -> String {
        self.reply(request, |project, _| {
            let mut files = project.find_levels("").map(|it| it.files).unwrap_or_default();
            files.retain(|it| {
                project.inventory(Source::from(it).skip_non_levels(true)).next().is_some()
            });
            Ok(files)
        })
    }

    pub fn answer(&self, request: &str) -> String {
        self.reply(request, |project, request| {
            let report = self.report(project, request)?;
            let (summary, mut notes) = report.sentences();
            let view = request.wants_picture.then(|| report.viewer()).transpose();
            notes.extend(view.as_ref().err().map(|it| format!("There is no picture: {it}.")));
            Ok(Shown {
                report: raw(report.json())?,
                summary,
                notes,
                warnings: report.warnings(),
                view: view.ok().flatten(),
                files: self.files.take_uses().found,
            })
        })
    }

    /// Tells the verdict of each map as soon as it has one, and then whether that was all.
    pub fn survey(&self, request: &str) -> String {
        self.reply(request, |project, request| {
            let tell = |index: usize, reading: Result<Reading, Failure>| {
                let name = reading.as_ref().ok().and_then(|it| it.level().name().map(String::from));
                let report = reading.and_then(|it| project.check_level(it)).ok();
                let standing = Standing {
                    index,
                    name,
                    verdict: report.as_ref().map(|it| it.verdict().to_string()),
                    likely: report.as_ref().and_then(|it| Some(it.likely()?.to_string())),
                    open: report.map_or(0, |it| it.assumptions().len()),
                };
                tell_standing(&json(&standing));
            };
            if request.is_alone || request.world.is_some() {
                tell(request.index, level(project, request));
                return Ok(true);
            }
            let mut maps = project.read(&*request.path);
            maps.by_ref().take(MOST_MAPS).enumerate().for_each(|(index, it)| tell(index, it));
            Ok(maps.next().is_none())
        })
    }

    /// What `init` would ask about the level, or its world.
    pub fn cards(&self, request: &str) -> String {
        self.reply(request, |project, request| {
            let draft = draft(project, request)?;
            let cards = draft.open().iter().take(MOST_CARDS).enumerate().map(|(index, open)| {
                let cells = draft.cells(index).into_iter().take(MOST_LIT_CELLS).chain(open.at());
                Card {
                    message: open.message().into(),
                    answers: open.answers(),
                    has_guess: open.has_guess(),
                    asks_for_jump: open.asks_for_jump(),
                    cells: cells.map(|at| [at.x, at.y]).collect(),
                }
            });
            Ok(Vec::from_iter(cards))
        })
    }

    /// Each legend that changes, with one question answered or else all guesses accepted.
    pub fn settle(&self, request: &str) -> String {
        self.reply(request, |project, request| {
            let written = |draft: &Draft| (PathBuf::from(draft.path()), draft.stated().to_owned());
            let Some((question, answer)) = &request.answer else {
                let mut drafts = project.init(&request.paths)?;
                drafts.iter_mut().try_for_each(Draft::accept_guesses)?;
                return Ok(Vec::from_iter(drafts.iter().map(written)));
            };
            let mut draft = draft(project, request)?;
            // What another answer would lead to follows a question only where there was time to try it.
            let gist = |message: &str| message.split('?').next().unwrap_or_default().to_owned();
            let exact = draft.open().iter().position(|it| it.message() == question);
            let index =
                exact.or(draft.open().iter().position(|it| gist(it.message()) == gist(question)));
            if let Some(index) = index {
                draft.answer(index, answer)?;
            }
            Ok(vec![written(&draft)])
        })
    }

    /// What is in the map.
    pub fn things(&self, request: &str) -> String {
        self.reply(request, |project, request| {
            let mut things = Things { maps: Vec::new(), inventory: None, view: None };
            for (index, inventory) in project.inventory(&*request.path).take(MOST_MAPS).enumerate()
            {
                things
                    .maps
                    .push(inventory.as_ref().ok().and_then(|it| it.name().map(String::from)));
                if let Ok(inventory) = inventory
                    && index == request.index
                {
                    things.inventory = Some(raw(inventory.kinds_json())?);
                    things.view = request.wants_picture.then(|| inventory.viewer().ok()).flatten();
                }
            }
            Ok(things)
        })
    }
}

impl Workspace {
    fn reply<T: Serialize>(
        &self,
        request: &str,
        work: impl FnOnce(&Project, &Request) -> Result<T, Failure>,
    ) -> String {
        self.files.take_uses();
        let request = serde_json::from_str(request).map_err(Failure::new);
        match request.and_then(|it| work(&self.project(&it)?, &it)) {
            Ok(reply) => json(&reply),
            Err(failure) => json(&Refusal {
                error: failure.to_string(),
                explained: anstream::adapter::strip_str(&failure.explain()).to_string(),
                missing: self.files.take_uses().last_missed.filter(|_| failure.is_io()),
            }),
        }
    }

    fn project(&self, request: &Request) -> Result<Project, Failure> {
        let time = Duration::try_from_secs_f64(request.seconds).map_err(Failure::new)?;
        let project = Project::in_files(self.files.clone()).max_cells(MOST_CELLS).time_limit(time);
        Ok(project.on_progress(|_, progress| tell_progress(progress.tried as f64)))
    }

    fn report(&self, project: &Project, request: &Request) -> Result<Box<dyn Report>, Failure> {
        let (path, index, is_world) = (&*request.path, request.index, request.world.is_some());
        Ok(match &*request.question {
            "route" if is_world => Box::new(project.route_level(level(project, request)?)?),
            "route" => Box::new(project.route_level(chosen(project.read_for_route(path), index)?)?),
            "keys" if is_world => Box::new(project.keys_of(level(project, request)?.complete()?)),
            "keys" => Box::new(chosen(project.keys(path), index)?),
            "rooms" if is_world => Box::new(project.rooms_of(level(project, request)?)),
            "rooms" => Box::new(chosen(project.rooms(path), index)?),
            "defend" => Box::new(project.defend(path, None)?),
            "play" => {
                let place = (request.path.clone(), index, request.world.clone());
                let reading = match self.played.take() {
                    Some((last, reading)) if last == place => reading,
                    _ => level(project, request)?,
                };
                self.played.replace(Some((place, reading.clone())));
                Box::new(project.play(reading, &request.presses())?)
            }
            _ => Box::new(project.check_level(level(project, request)?)?),
        })
    }
}

fn json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("plain data can be written to memory")
}

fn raw(json: String) -> Result<Box<RawValue>, Failure> {
    RawValue::from_string(json).map_err(Failure::new)
}

fn chosen<T>(
    mut maps: impl Iterator<Item = Result<T, Failure>>,
    index: usize,
) -> Result<T, Failure> {
    maps.nth(index)
        .unwrap_or_else(|| Err(Failure::new(format!("this file has no map {}", index + 1))))
}

fn level(project: &Project, request: &Request) -> Result<Reading, Failure> {
    match &request.world {
        Some(folder) => project.world(&[folder]),
        None => chosen(project.read(&*request.path), request.index),
    }
}

fn draft(project: &Project, request: &Request) -> Result<Draft, Failure> {
    let drafts = project.init(&[request.world.as_ref().unwrap_or(&request.path)])?;
    // Levels in folders below a world's may have legends of their own.
    let outermost = drafts.into_iter().min_by_key(|it| it.path().components().count());
    outermost.ok_or_else(|| Failure::new("there is no level"))
}
