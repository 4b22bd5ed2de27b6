//! The keyword arguments of a call, as a project.

use std::path::PathBuf;
use std::time::Duration;

use gridkeep::Pos;
use gridkeep::check::Goal;
use gridkeep::level::Start;
use gridkeep::read::{Dialect, Format, Legend, MemoryFiles, View};
use gridkeep::report::{Project, Tiles};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{invalid, listed, named, raised};

/// A verdict that takes longer is found together with its evidence, by a search that Ctrl-C can stop.
const QUICK: Duration = Duration::from_millis(20);
const DIALECTS: [(&str, Dialect); 4] = [
    ("boj", Dialect::Boj),
    ("usaco", Dialect::Usaco),
    ("ioi", Dialect::Ioi),
    ("poj", Dialect::Poj),
];

#[pyclass(frozen, module = "gridkeep._native")]
pub struct Options {
    pub project: Project,
    tiles: Option<Tiles>,
    pub tile_count: usize,
}

#[pymethods]
impl Options {
    /// Unless `on_disk`, a map can name no file, and no legend is looked for.
    #[new]
    fn new(on_disk: bool, given: &Bound<'_, PyDict>) -> PyResult<Self> {
        let mut project =
            if on_disk { Project::new() } else { Project::in_files(MemoryFiles::new()) };
        let (mut tiles, mut quick) = (None::<String>, QUICK);
        for (name, value) in given.iter().filter(|(_, value)| !value.is_none()) {
            let name: String = name.extract()?;
            let set = match name.as_str() {
                "tiles" => value.extract().map(|it| tiles = Some(it)).map(|()| project),
                "time_limit" => seconds(&value).map(|time| {
                    quick = quick.min(time);
                    project.time_limit(time)
                }),
                _ => with_option(project, &name, &value),
            };
            project = set.map_err(|error| about(&name, &value, error))?;
        }
        let tile_count = tiles.as_ref().map_or(0, |it| it.chars().count());
        let tiles = tiles
            .map(|it| project.clone().time_limit(quick).tiles(&it))
            .transpose()
            .map_err(raised)?;
        Ok(Self { project, tiles, tile_count })
    }
}

impl Options {
    pub fn tiles(&self) -> PyResult<&Tiles> {
        self.tiles.as_ref().ok_or_else(|| PyTypeError::new_err("an array needs tiles="))
    }
}

fn with_option(project: Project, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Project> {
    let word = || value.extract::<String>();
    Ok(match name {
        "legend" => {
            // A file comes as its name and its bytes.
            let (file, bytes) = value
                .extract::<(PathBuf, Vec<u8>)>()
                .or_else(|_| word().map(|it| ("legend".into(), it.into())))?;
            project.legend(Legend::from_bytes(&bytes, file).map_err(raised)?)
        }
        "goal" => project.goal(named(name, &word()?, Goal::ALL, Goal::name)?),
        "view" => project.view(named(name, &word()?, View::ALL, View::name)?),
        "jump" => match value.extract::<Vec<f64>>()?[..] {
            [height, distance] => project.jump(height, distance),
            _ => {
                return Err(invalid(format!("expected a jump as (height, distance), not {value}")));
            }
        },
        "format" if word()? == "contest" => project.contest(),
        "format" => project.format(named(name, &word()?, Format::ALL, Format::name)?),
        "dialect" => project.dialect(listed(name, &word()?, &DIALECTS)?),
        "start" if word().is_ok_and(|it| it == "outside") => project.start(Start::Outside),
        "start" => project.start(Start::At(cell(value)?)),
        "to" => match value.extract::<(String, usize, usize)>() {
            Ok((map, x, y)) => project.to_in(&map, Pos::new(x, y)),
            Err(_) => project.to(cell(value)?),
        },
        "spend_keys" => project.spend_keys(value.is_truthy()?),
        "octile" => project.octile(value.is_truthy()?),
        "literal" => project.literal(value.is_truthy()?),
        "team" => project.team(value.is_truthy()?),
        "archers" => project.archers(value.extract()?),
        "max_cells" => project.max_cells(value.extract()?),
        "memory_limit" => project.memory_limit(value.extract::<usize>()?.saturating_mul(1 << 20)),
        _ => return Err(PyTypeError::new_err("there is no such keyword argument")),
    })
}

fn seconds(value: &Bound<'_, PyAny>) -> PyResult<Duration> {
    match value.extract::<f64>()? {
        seconds if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        seconds => Err(invalid(format!("time_limit must be 0 seconds or more, not {seconds}"))),
    }
}

fn cell(value: &Bound<'_, PyAny>) -> PyResult<Pos> {
    match value.extract::<Vec<usize>>().as_deref() {
        Ok(&[x, y]) => Ok(Pos::new(x, y)),
        _ => Err(invalid(format!(
            "expected a cell as (x, y), counted from 0, not {}",
            value.repr()?
        ))),
    }
}

/// Python's own complaints do not say which argument they are about.
fn about(name: &str, value: &Bound<'_, PyAny>, error: PyErr) -> PyErr {
    let py = value.py();
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(format!("{name}: {}", error.value(py)))
    } else if error.is_instance_of::<pyo3::exceptions::PyOverflowError>(py) {
        invalid(format!("{name} cannot be {value}"))
    } else {
        error
    }
}
