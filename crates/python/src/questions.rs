//! The questions whose answers are reports.

use std::path::PathBuf;
use std::sync::Mutex;

use gridkeep::defend::{Archers, Board};
use gridkeep::report::{Draft, Failure, Project, Reading, Source};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::answer::Answer;
use crate::errors::{Outcome, invalid, listed, raised};
use crate::options::Options;
use crate::workers;

#[derive(FromPyObject)]
pub enum Input {
    Text(PyBackedBytes),
    /// The cells, and the width.
    Grid(PyBackedBytes, usize),
    World(Vec<PathBuf>),
    Path(PathBuf),
}

#[derive(Clone, Copy)]
enum Question {
    Check,
    Route,
    Keys,
    Rooms,
    Legend,
}

const QUESTIONS: [(&str, Question); 5] = [
    ("check", Question::Check),
    ("route", Question::Route),
    ("keys", Question::Keys),
    ("rooms", Question::Rooms),
    ("legend", Question::Legend),
];

/// A map on its way to an answer. The searches come second, so that one file's maps can share threads.
enum Job {
    Read(Box<Reading>),
    Done(Answer),
    Failed(PyErr),
}

impl Question {
    fn read(self, project: &Project, options: &Options, input: &Input) -> Vec<Job> {
        let one = |reading: PyResult<Reading>| {
            vec![reading.map_or_else(Job::Failed, |it| Job::Read(it.into()))]
        };
        match input {
            Input::Grid(cells, width) => {
                one(options.tiles().and_then(|it| it.read(*width, cells).map_err(raised)))
            }
            Input::World(paths) => one(project.world(paths).map_err(raised)),
            Input::Text(bytes) => self.read_source(project, bytes[..].into()),
            Input::Path(folder) if folder.is_dir() => match project.find_levels(folder) {
                Ok(listing) => listing
                    .files
                    .iter()
                    .flat_map(|it| {
                        self.read_source(project, Source::from(it).skip_non_levels(true))
                    })
                    .collect(),
                Err(failure) => one(Err(raised(failure))),
            },
            Input::Path(file) => self.read_source(project, file.into()),
        }
    }

    fn read_source(self, project: &Project, source: Source<'_>) -> Vec<Job> {
        fn jobs<T>(maps: impl Iterator<Item = Result<T, Failure>>, job: fn(T) -> Job) -> Vec<Job> {
            maps.map(|it| it.map_or_else(|it| Job::Failed(raised(it)), job)).collect()
        }
        match self {
            Self::Check => jobs(project.read(source), |it| Job::Read(it.into())),
            Self::Route => jobs(project.read_for_route(source), |it| Job::Read(it.into())),
            Self::Keys => jobs(project.keys(source), |it| Job::Done(Answer::of(it))),
            Self::Rooms => jobs(project.rooms(source), |it| Job::Done(Answer::of(it))),
            Self::Legend => {
                jobs(project.inventory(source), |it| Job::Done(Answer::of_inventory(it)))
            }
        }
    }

    fn answer(self, project: &Project, job: Job) -> PyResult<Answer> {
        match (job, self) {
            (Job::Failed(error), _) => Err(error),
            (Job::Done(answer), _) => Ok(answer),
            (Job::Read(it), Self::Check) => {
                project.check_level(*it).map(Answer::of).map_err(raised)
            }
            (Job::Read(it), Self::Route) => {
                project.route_level(*it).map(Answer::of_route).map_err(raised)
            }
            (Job::Read(it), Self::Keys) => {
                Ok(Answer::of(project.keys_of(it.complete().map_err(raised)?)))
            }
            (Job::Read(it), Self::Rooms) => Ok(Answer::of(project.rooms_of(*it))),
            (Job::Read(_), Self::Legend) => Err(invalid("only text or a file has an inventory")),
        }
    }
}

/// Of an input's maps, the one with this index, or the only one.
fn chosen(mut jobs: Vec<Job>, index: Option<usize>) -> Job {
    let count = jobs.len();
    match index {
        None if count == 1 => jobs.swap_remove(0),
        Some(index) if index < count => jobs.swap_remove(index),
        Some(index) => {
            Job::Failed(invalid(format!("there is no index {index} among {count} maps")))
        }
        None if count == 0 => Job::Failed(invalid("there is no map in this input")),
        None => Job::Failed(invalid(format!(
            "this input has {count} maps: choose one with index=, or call the function that ends in _many"
        ))),
    }
}

/// For each input, the answers on all its maps or, unless `are_all_wanted`, on one.
#[pyfunction]
pub fn answers(
    py: Python<'_>,
    question: &str,
    options: &Options,
    inputs: Vec<Input>,
    are_all_wanted: bool,
    index: Option<usize>,
    threads: usize,
) -> PyResult<Vec<Vec<Outcome<Answer>>>> {
    let question = listed("the question", question, &QUESTIONS)?;
    workers::run(py, &options.project, threads, |workers, project| {
        let jobs = workers.map(inputs.len(), |input| {
            let jobs = question.read(project, options, &inputs[input]);
            let jobs = if are_all_wanted { jobs } else { vec![chosen(jobs, index)] };
            jobs.into_iter().map(|it| Mutex::new(Some(it))).collect::<Vec<_>>()
        });
        let all: Vec<_> = jobs.iter().flatten().collect();
        let answers = workers
            .map(all.len(), |job| Some(question.answer(project, all[job].lock().ok()?.take()?)));
        let mut answers = answers.into_iter().flatten().map(Outcome::from);
        Ok(jobs.iter().map(|it| answers.by_ref().take(it.len()).collect()).collect())
    })
}

/// A legend's path, its text, and what it leaves open.
type Drafted = (PathBuf, String, Vec<String>);

/// For files and folders, or for the bytes of a level file. With `is_strict`, there must be levels, all readable.
#[pyfunction]
pub fn drafts(
    py: Python<'_>,
    options: &Options,
    input: Input,
    is_strict: bool,
) -> PyResult<Vec<Drafted>> {
    workers::run(py, &options.project, 1, |_, project| {
        let drafts = match &input {
            Input::Text(bytes) => project.init_bytes(bytes).map(|draft| vec![draft]),
            Input::Path(path) => project.init(&[path]),
            Input::World(paths) => project.init(paths),
            Input::Grid(..) => return Err(invalid("only text or a file has a legend")),
        };
        let drafted = |draft: &Draft| {
            if let (true, Some(failure)) = (is_strict, draft.failures().first()) {
                return Err(raised(failure.clone()));
            }
            if is_strict && draft.levels() == 0 && draft.open().is_empty() {
                return Err(invalid(format!("no level was found for {}", draft.path().display())));
            }
            let open = draft.open().iter().map(|it| it.message().into()).collect();
            Ok((draft.path().into(), draft.text().map_err(raised)?, open))
        };
        drafts.map_err(raised)?.iter().map(drafted).collect()
    })
}

/// A contest's input has its own `range`. The kills come with the report.
#[pyfunction]
pub fn defend(
    py: Python<'_>,
    options: &Options,
    input: Input,
    range: usize,
    count: usize,
    at: Option<Vec<usize>>,
) -> PyResult<(Answer, usize)> {
    workers::run(py, &options.project, 1, |_, project| {
        let (project, at) = (project.clone().archers(count), at.as_deref());
        let report = match &input {
            Input::Text(bytes) => project.defend(&bytes[..], at),
            Input::Path(file) => project.defend(file, at),
            Input::Grid(cells, width) => {
                let height = cells.len().checked_div(*width).unwrap_or(0);
                let board = Board::from_fn(*width, height, Archers { count, range }, |at| {
                    cells[at.y * width + at.x] != 0
                });
                project.defend_board(board.map_err(invalid)?, at)
            }
            Input::World(_) => return Err(invalid("a world is no board")),
        };
        let report = report.map_err(raised)?;
        let kills = report.answer().kills;
        Ok((Answer::of(report), kills))
    })
}
