//! The heart of an answer about an array of tiles, where that needs no level. The package asks for the report only
//! if more of it is wanted.

use gridkeep::Pos;
use gridkeep::check::Verdict;
use gridkeep::report::Tiles;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;

use crate::arrays::{Array, detached};
use crate::errors::{Outcome, listed};
use crate::options::Options;
use crate::paths::Path;
use crate::{tiles, workers};

#[derive(Clone, Copy)]
enum Question {
    Check,
    Keys,
    Route,
    Rooms,
}

const QUESTIONS: [(&str, Question); 4] = [
    ("check", Question::Check),
    ("keys", Question::Keys),
    ("route", Question::Route),
    ("rooms", Question::Rooms),
];

enum Quick {
    Verdict(Verdict),
    Treasure((usize, usize)),
    Walk(Path),
}

impl Question {
    /// `None` if it takes more, or the map cannot be read. The report then says why.
    fn answer(
        self,
        tiles: &Tiles,
        (cells, width): (&[u8], usize),
        [start, to]: [Option<Pos>; 2],
    ) -> Option<Quick> {
        match self {
            Self::Check => tiles.verdict(width, cells).ok().map(Quick::Verdict),
            Self::Keys => tiles.treasure(width, cells).map(Quick::Treasure),
            Self::Route => tiles.walk(width, cells, start, to).map(|it| Quick::Walk(it.into())),
            Self::Rooms => None,
        }
    }
}

fn to_python(py: Python<'_>, quick: Option<Quick>) -> PyResult<Option<Bound<'_, PyAny>>> {
    Ok(Some(match quick {
        Some(Quick::Verdict(Verdict::Safe)) => pyo3::intern!(py, "safe").clone().into_any(),
        Some(Quick::Verdict(Verdict::Softlock)) => pyo3::intern!(py, "softlock").clone().into_any(),
        Some(Quick::Verdict(Verdict::Unwinnable)) => {
            pyo3::intern!(py, "unwinnable").clone().into_any()
        }
        Some(Quick::Treasure(counts)) => counts.into_pyobject(py)?.into_any(),
        Some(Quick::Walk(path)) => path.into_pyobject(py)?.into_any(),
        _ => return Ok(None),
    }))
}

/// The cells and the width, and the answer if it is found quickly.
type Answered<'py> = ((Bound<'py, PyBytes>, usize), Option<Bound<'py, PyAny>>);

/// `None` unless the array is a usual one, all its values are tiles, and `start` and `to` are `None` or cells.
#[pyfunction]
pub fn quick<'py>(
    question: &str,
    options: &Options,
    array: &Bound<'py, PyAny>,
    start: &Bound<'py, PyAny>,
    to: &Bound<'py, PyAny>,
) -> PyResult<Option<Answered<'py>>> {
    let (py, question) = (array.py(), listed("the question", question, &QUESTIONS)?);
    let cell = |given: &Bound<'_, PyAny>| {
        given.extract().map(|it: Option<_>| it.map(|(x, y)| Pos::new(x, y)))
    };
    let (Some(array), Ok(start), Ok(to)) = (Array::any(array, 2), cell(start), cell(to)) else {
        return Ok(None);
    };
    let Some(Outcome::Done(bytes)) =
        tiles::pack(array.numpy, options.tile_count)?.and_then(|mut maps| maps.pop())
    else {
        return Ok(None);
    };
    let (tiles, grid) = (options.tiles()?, (bytes.as_bytes(), array.width));
    let answer = || question.answer(tiles, grid, [start, to]);
    // A verdict may take a search, however small the map is.
    let quick = if let Question::Check = question {
        py.detach(answer)
    } else {
        detached(py, grid.0.len(), answer)
    };
    Ok(Some(((bytes.clone(), array.width), to_python(py, quick)?)))
}

#[pyfunction]
pub fn quick_many<'py>(
    py: Python<'py>,
    question: &str,
    options: &Options,
    stack: (Vec<PyBackedBytes>, usize),
    threads: usize,
) -> PyResult<Vec<Option<Bound<'py, PyAny>>>> {
    let (question, tiles) = (listed("the question", question, &QUESTIONS)?, options.tiles()?);
    let (maps, width) = stack;
    let answer = |index: usize| question.answer(tiles, (&maps[index], width), [None; 2]);
    let answers = workers::share(py, threads, |workers| Ok(workers.map(maps.len(), answer)))?;
    answers.into_iter().map(|quick| to_python(py, quick)).collect()
}
