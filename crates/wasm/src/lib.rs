//! The library for the page's worker. Requests and replies are JSON, whose types are in `web/src/protocol.ts`.

mod files;

use std::time::Duration;

use gridkeep::check::Heading;
use gridkeep::read::Legend;
use gridkeep::report::{Assumption, Failure, Press, Project, Reading, Report, Source};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use files::Given;

/// A tab has less memory than a command.
const MOST_CELLS: usize = 1 << 24;
const MOST_MAPS: usize = 2000;

#[wasm_bindgen]
extern "C" {
    /// The worker's own.
    #[wasm_bindgen(js_name = tellProgress)]
    fn tell_progress(tried: f64);
}

#[derive(Deserialize)]
struct Request {
    question: String,
    path: String,
    index: usize,
    /// The folder to read as one game instead.
    world: Option<String>,
    legend: String,
    seconds: f64,
    /// For a play: a letter of `ulrd` for each step, and any other to use something.
    presses: String,
}

#[derive(Serialize)]
struct Shown {
    report: Box<RawValue>,
    summary: Vec<String>,
    notes: Vec<String>,
    warnings: Vec<String>,
    /// The TOML of each guess that can be accepted.
    guesses: Vec<String>,
    view: Option<String>,
}

#[derive(Serialize)]
struct Things {
    /// The name of each map in the file.
    maps: Vec<Option<String>>,
    inventory: Option<Box<RawValue>>,
    view: Option<String>,
}

#[derive(Serialize)]
struct Settled {
    legend: String,
}

#[derive(Serialize)]
struct Refusal {
    error: String,
    /// The same with the line that it is about.
    explained: String,
    /// A file that is needed, and was not given.
    missing: Option<String>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace(Given);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        self.0.files = std::mem::take(&mut self.0.files).with(path, bytes);
    }

    /// The files that hold levels, as `gridkeep check .` would find them.
    pub fn levels(&self) -> Vec<String> {
        let project = Project::in_files(self.0.clone()).max_cells(MOST_CELLS);
        let found = project.find_levels("").map(|it| it.files).unwrap_or_default().into_iter();
        found
            .filter(|it| project.inventory(Source::from(it).skip_non_levels(true)).next().is_some())
            .map(|it| it.to_string_lossy().into())
            .collect()
    }

    pub fn answer(&self, request: &str) -> String {
        self.reply(request, |project, request| {
            let (report, guesses) = report(project, request)?;
            let ((summary, mut notes), view) = (report.sentences(), report.viewer());
            notes.extend(view.as_ref().err().map(|it| format!("There is no picture: {it}.")));
            Ok(Shown {
                report: raw(report.json())?,
                summary,
                notes,
                warnings: report.warnings(),
                guesses,
                view: view.ok(),
            })
        })
    }

    /// The legend of the request with every guess about its level, or its world, written down.
    pub fn settle(&self, request: &str) -> String {
        self.reply(request, |project, request| {
            let drafts = project.init(&[request.world.as_ref().unwrap_or(&request.path)])?;
            // Levels in folders below a world's may have legends of their own.
            let mut draft = (drafts.into_iter())
                .min_by_key(|it| it.path().components().count())
                .ok_or_else(|| Failure::new("there is no level"))?;
            draft.accept_guesses()?;
            Ok(Settled { legend: draft.text()? })
        })
    }

    /// What is in the map. It has a picture only if the question is `things`.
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
                    if request.question == "things" {
                        things.view = inventory.viewer().ok();
                    }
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
        let result = serde_json::from_str(request)
            .map_err(Failure::new)
            .and_then(|it| work(&self.project(&it)?, &it));
        let refusal = |failure: Failure| Refusal {
            error: failure.to_string(),
            explained: anstream::adapter::strip_str(&failure.explain()).to_string(),
            missing: match self.0.last_missed() {
                Some(path) if failure.is_io() => Some(path.to_string_lossy().into()),
                _ => None,
            },
        };
        let json = match result {
            Ok(reply) => serde_json::to_string(&reply),
            Err(failure) => serde_json::to_string(&refusal(failure)),
        };
        json.expect("plain data can be written to memory")
    }

    fn project(&self, request: &Request) -> Result<Project, Failure> {
        let time = Duration::try_from_secs_f64(request.seconds).map_err(Failure::new)?;
        let project = Project::in_files(self.0.clone()).max_cells(MOST_CELLS).time_limit(time);
        let project = project.on_progress(|_, progress| tell_progress(progress.tried as f64));
        // A contest's input is told by its first lines only where no legend is set.
        if request.legend.is_empty() {
            return Ok(project);
        }
        Ok(project.legend(Legend::from_bytes(request.legend.as_bytes(), "gridkeep.toml")?))
    }
}

fn raw(json: String) -> Result<Box<RawValue>, Failure> {
    RawValue::from_string(json).map_err(Failure::new)
}

fn rules_of_guesses(open: &[Assumption]) -> Vec<String> {
    open.iter().filter(|it| it.has_guess()).map(Assumption::rule).collect()
}

/// With the guesses that it rests on.
fn report(project: &Project, request: &Request) -> Result<(Box<dyn Report>, Vec<String>), Failure> {
    fn chosen<T>(
        mut maps: impl Iterator<Item = Result<T, Failure>>,
        index: usize,
    ) -> Result<T, Failure> {
        maps.nth(index)
            .unwrap_or_else(|| Err(Failure::new(format!("this file has no map {}", index + 1))))
    }
    let (path, index) = (&*request.path, request.index);
    let level = |maps| -> Result<Reading, Failure> {
        request
            .world
            .as_ref()
            .map_or_else(|| chosen(maps, index), |folder| project.world(&[folder]))
    };
    let mut guesses = Vec::new();
    let report: Box<dyn Report> = match &*request.question {
        "route" => {
            let report = project.route_level(level(project.read_for_route(path))?)?;
            guesses = rules_of_guesses(report.assumptions());
            Box::new(report)
        }
        "keys" if request.world.is_some() => {
            Box::new(project.keys_of(level(project.read(path))?.complete()?))
        }
        "keys" => Box::new(chosen(project.keys(path), index)?),
        "rooms" if request.world.is_some() => {
            Box::new(project.rooms_of(level(project.read(path))?))
        }
        "rooms" => Box::new(chosen(project.rooms(path), index)?),
        "defend" => Box::new(project.defend(path, None)?),
        "play" => Box::new(project.play(
            level(project.read(path))?,
            &Vec::from_iter(request.presses.chars().map(press)),
        )?),
        _ => {
            let report = project.check_level(level(project.read(path))?)?;
            guesses = rules_of_guesses(report.assumptions());
            Box::new(report)
        }
    };
    Ok((report, guesses))
}

fn press(letter: char) -> Press {
    match letter {
        'u' => Press::Go(Heading::North),
        'l' => Press::Go(Heading::West),
        'r' => Press::Go(Heading::East),
        'd' => Press::Go(Heading::South),
        _ => Press::Use,
    }
}
