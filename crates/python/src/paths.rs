//! Questions about an array of costs. Each gives `None` for an array that must first be converted.

use std::sync::OnceLock;

use gridkeep::Pos;
use gridkeep::paths::{self, Costs};
use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use crate::arrays::{self, Array, detached, with_cells};
use crate::errors::{Outcome, invalid};
use crate::workers;

/// A cheapest way from one cell to another.
#[pyclass(frozen, eq, module = "gridkeep", name = "ShortestPath")]
#[derive(PartialEq)]
pub struct Path {
    /// The sum of its steps' costs. The start is not stepped onto, and so costs nothing.
    #[pyo3(get)]
    cost: f64,
    cells: Vec<(u16, u16)>,
}

impl From<paths::Path> for Path {
    fn from(path: paths::Path) -> Self {
        let mut cells = Vec::with_capacity(path.steps() + 1);
        path.cells().for_each(|at| cells.push((at.x as u16, at.y as u16)));
        Self { cost: path.cost, cells }
    }
}

#[pymethods]
impl Path {
    #[new]
    fn new(cost: f64, cells: Vec<(u16, u16)>) -> Self {
        Self { cost, cells }
    }

    /// Every cell as `(x, y)`, from the start to the goal.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        static TUPLES: PyOnceLock<CellMaker> = PyOnceLock::new();
        TUPLES.get_or_init(py, || CellMaker::new(py.get_type::<PyTuple>().unbind())).cells(py, self)
    }

    /// One less than its cells.
    #[getter]
    fn steps(&self) -> usize {
        self.cells.len().saturating_sub(1)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(f64, Vec<Bound<'py, PyAny>>)> {
        Ok((self.cost, self.cells(py)?))
    }

    fn __repr__(&self) -> String {
        format!("ShortestPath(cost={:?}, steps={})", self.cost, self.steps())
    }
}

/// Makes paths into lists of a kind of tuple. Making one takes longer than a step of a search, so those of small maps are kept.
#[pyclass(frozen, module = "gridkeep._native")]
pub struct CellMaker {
    kind: Py<PyType>,
    /// By row and column.
    kept: Vec<OnceLock<Vec<PyOnceLock<Py<PyAny>>>>>,
}

const KEPT_SIDE: usize = 256;

#[pymethods]
impl CellMaker {
    #[new]
    fn new(kind: Py<PyType>) -> Self {
        Self { kind, kept: (0..KEPT_SIDE).map(|_| OnceLock::new()).collect() }
    }

    fn cells<'py>(&self, py: Python<'py>, path: &Path) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let new = py.get_type::<PyTuple>().getattr(pyo3::intern!(py, "__new__"))?;
        let is_plain = self.kind.is(py.get_type::<PyTuple>());
        let make = |x: usize, y: usize| {
            if is_plain { (x, y).into_bound_py_any(py) } else { new.call1((&self.kind, (x, y))) }
        };
        let mut cells = Vec::with_capacity(path.cells.len());
        for (x, y) in path.cells.iter().map(|&(x, y)| (usize::from(x), usize::from(y))) {
            if x.max(y) >= KEPT_SIDE {
                cells.push(make(x, y)?);
                continue;
            }
            let row =
                self.kept[y].get_or_init(|| (0..KEPT_SIDE).map(|_| PyOnceLock::new()).collect());
            cells.push(
                row[x].get_or_try_init(py, || make(x, y).map(Bound::unbind))?.bind(py).clone(),
            );
        }
        Ok(cells)
    }
}

/// The answer comes in a tuple, since it may be `None` itself.
#[pyfunction]
pub fn path(
    costs: &Bound<'_, PyAny>,
    start: &Bound<'_, PyAny>,
    goal: &Bound<'_, PyAny>,
    neighbours: i64,
    octile: bool,
) -> PyResult<Option<(Option<Path>,)>> {
    let (moves, start, goal) =
        (arrays::moves(neighbours, octile)?, arrays::cell(start)?, arrays::cell(goal)?);
    let Some(array @ Array { width, height, .. }) = Array::of_rows(costs, 2) else {
        return Ok(None);
    };
    let found = with_cells!(array, cells => {
        detached(costs.py(), cells.len(), || Costs::new(width, height, cells, moves)?.path(start, goal))
    });
    Ok(Some((found.map_err(invalid)?.map(Path::from),)))
}

#[pyfunction]
#[pyo3(name = "paths")]
pub fn many_paths(
    costs: &Bound<'_, PyAny>,
    ends: (Bound<'_, PyAny>, Bound<'_, PyAny>),
    neighbours: i64,
    octile: bool,
    threads: usize,
) -> PyResult<Option<Vec<Outcome<Option<Path>>>>> {
    let moves = arrays::moves(neighbours, octile)?;
    let Some(array @ Array { width, height, .. }) = Array::of_rows(costs, 2) else {
        return Ok(None);
    };
    // Without the GIL, a bad cell is its message.
    let read = |given| {
        let told = |cell: PyResult<Pos>| cell.map_err(|error| error.value(costs.py()).to_string());
        Ok::<_, PyErr>(Vec::from_iter(arrays::cells(given)?.into_iter().map(told)))
    };
    let (starts, goals) = (read(&ends.0)?, read(&ends.1)?);
    if starts.len() != goals.len() {
        let (starts, goals) = (starts.len(), goals.len());
        return Err(invalid(format!(
            "each start needs a goal, but there are {starts} and {goals}"
        )));
    }
    with_cells!(array, cells => workers::share(costs.py(), threads, |workers| {
        let costs = Costs::new(width, height, cells, moves).map_err(invalid)?;
        Ok(Some(workers.map(starts.len(), |query| {
            let find = || costs.path(starts[query].clone()?, goals[query].clone()?).map_err(|it| it.to_string());
            find().map(|it| it.map(Path::from)).map_err(|error| invalid(format!("query {query}: {error}"))).into()
        })))
    }))
}

#[pyfunction]
pub fn least_costs<'py>(
    costs: &Bound<'py, PyAny>,
    starts: &Bound<'py, PyAny>,
    neighbours: i64,
    octile: bool,
) -> PyResult<Option<Bound<'py, PyArrayDyn<f64>>>> {
    let (moves, starts) = (arrays::moves(neighbours, octile)?, arrays::starts(starts)?);
    let Some(array @ Array { width, height, .. }) = Array::of_rows(costs, 2) else {
        return Ok(None);
    };
    let out = array.empty_like()?;
    let mut writable = out.try_readwrite()?;
    let field = writable.as_slice_mut()?;
    with_cells!(array, cells => detached(costs.py(), cells.len(), || {
        Costs::new(width, height, cells, moves)?.distances_into(&starts, field)
    }))
    .map_err(invalid)?;
    for cost in field {
        *cost = if cost.is_finite() { *cost } else { -1.0 };
    }
    Ok(Some(out))
}
