//! Questions about an array of floor and wall, whose answers are arrays or numbers. Each gives `None` for an array
//! that must first be converted.

use std::sync::Mutex;

use gridkeep::level::Wrap;
use gridkeep::rooms::{Labeller, Map};
use gridkeep::{MapError, Moves, Number};
use numpy::ndarray::ArrayView2;
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods, ToPyArray};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::{self, Array, detached, with_cells};
use crate::errors::{invalid, listed};
use crate::workers;

const WRAPS: [(&str, Wrap); 3] = [("x", Wrap::X), ("y", Wrap::Y), ("both", Wrap::Both)];
/// Copying so few labels into a new array takes less time than borrowing it does.
const TINY: usize = 400;
/// The maps of a stack go to a thread together until they have about this many cells.
const BATCH_CELLS: usize = 1 << 16;

/// The library's labels and distances have the bits that NumPy's `int32` has.
type Numbers<'py> = Bound<'py, PyArrayDyn<i32>>;

fn labeller(neighbours: i64, by_value: bool, wrap: Option<&str>) -> PyResult<Labeller> {
    let wrap = wrap.map(|name| listed("wrap", name, &WRAPS)).transpose()?;
    Ok(Labeller { moves: arrays::moves(neighbours, false)?, wrap, by_value })
}

/// Does `work` on the map of an array's floor.
fn with_map<T: Send>(
    array: Array<'_, '_>,
    moves: Moves,
    work: impl FnOnce(Map) -> Result<T, MapError> + Send,
) -> PyResult<Option<T>> {
    let (Array { width, height, numpy }, by_rows) = (array, array.numpy.is_c_contiguous());
    let answer = with_cells!(array, cells => detached(numpy.py(), cells.len(), || {
        let map = if by_rows { Map::from_rows } else { Map::from_columns };
        work(map(width, height, cells)?.with_moves(moves))
    }));
    answer.map(Some).map_err(invalid)
}

#[pyfunction]
pub fn label<'py>(
    floor: &Bound<'py, PyAny>,
    neighbours: i64,
    by_value: bool,
    wrap: Option<&str>,
) -> PyResult<Option<(Numbers<'py>, usize)>> {
    let labeller = labeller(neighbours, by_value, wrap)?;
    let array = if by_value { Array::of_rows(floor, 2) } else { Array::of_map(floor) };
    let Some(array @ Array { width, height, .. }) = array else { return Ok(None) };
    if array.numpy.len() <= TINY {
        return label_tiny(array, labeller);
    }
    let out = array.empty_like()?;
    let mut writable = out.try_readwrite()?;
    let labels = bytemuck::cast_slice_mut(writable.as_slice_mut()?);
    let count = if array.numpy.is_c_contiguous() {
        let count = with_cells!(array, cells => {
            detached(floor.py(), cells.len(), || labeller.label_into(width, height, cells, labels))
        });
        Some(count.map_err(invalid)?)
    } else {
        with_map(array, labeller.moves, |map| {
            Ok(labeller.wrap.into_iter().fold(map, Map::with_wrap).labels_into(labels).len())
        })?
    };
    Ok(count.map(|count| (out, count)))
}

fn label_tiny<'py>(
    array: Array<'_, 'py>,
    labeller: Labeller,
) -> PyResult<Option<(Numbers<'py>, usize)>> {
    let (Array { width, height, numpy }, mut labels) = (array, [0; TINY]);
    let labels = &mut labels[..width * height];
    let count = with_cells!(array, cells => if numpy.is_c_contiguous() {
        labeller.label_into(width, height, cells, labels)
    } else {
        let mut rows = cells.to_vec();
        for (x, column) in cells.chunks_exact(height).enumerate() {
            for (y, &cell) in column.iter().enumerate() {
                rows[y * width + x] = cell;
            }
        }
        labeller.label_into(width, height, &rows, labels)
    });
    let labels =
        ArrayView2::from_shape((height, width), bytemuck::cast_slice(labels)).map_err(invalid)?;
    Ok(Some((labels.to_pyarray(numpy.py()).to_dyn().clone(), count.map_err(invalid)?)))
}

#[pyfunction]
pub fn label_many<'py>(
    stack: &Bound<'py, PyAny>,
    neighbours: i64,
    by_value: bool,
    wrap: Option<&str>,
    threads: usize,
) -> PyResult<Option<(Numbers<'py>, Bound<'py, PyArray1<i64>>)>> {
    let labeller = labeller(neighbours, by_value, wrap)?;
    let Some(array @ Array { width, height, .. }) = Array::of_rows(stack, 3) else {
        return Ok(None);
    };
    let (out, size) = (array.empty_like()?, width * height);
    let mut writable = out.try_readwrite()?;
    let labels: &mut [u32] = bytemuck::cast_slice_mut(writable.as_slice_mut()?);
    let batches = Vec::from_iter(labels.chunks_mut(batch_cells(size)).map(Mutex::new));
    let counts = with_cells!(array, cells => in_batches(stack.py(), cells, size, threads, |batch, maps| {
        let mut labels = batches[batch].lock().expect("no other thread has this batch");
        let label = |(map, labels)| Ok(labeller.label_into(width, height, map, labels)? as i64);
        maps.zip(labels.chunks_exact_mut(size)).map(label).collect()
    }))?;
    Ok(Some((out, PyArray1::from_vec(stack.py(), counts))))
}

fn batch_cells(size: usize) -> usize {
    BATCH_CELLS.div_ceil(size) * size
}

/// The answers on all maps of a stack. `work` is given the number of a batch, and its maps.
fn in_batches<T: Number, Out: Send>(
    py: Python<'_>,
    cells: &[T],
    size: usize,
    threads: usize,
    work: impl Fn(usize, std::slice::ChunksExact<'_, T>) -> Result<Vec<Out>, MapError> + Sync + Send,
) -> PyResult<Vec<Out>> {
    let batches = Vec::from_iter(cells.chunks(batch_cells(size)));
    workers::share(py, threads, |workers| {
        let mut answers = Vec::with_capacity(cells.len() / size);
        for batch in workers.map(batches.len(), |it| work(it, batches[it].chunks_exact(size))) {
            answers.extend(batch.map_err(invalid)?);
        }
        Ok(answers)
    })
}

#[pyfunction]
pub fn distances<'py>(
    floor: &Bound<'py, PyAny>,
    starts: &Bound<'py, PyAny>,
    neighbours: i64,
) -> PyResult<Option<Numbers<'py>>> {
    let (moves, starts) = (arrays::moves(neighbours, false)?, arrays::starts(starts)?);
    let Some(array) = Array::of_map(floor) else { return Ok(None) };
    let out = array.empty_like()?;
    let mut writable = out.try_readwrite()?;
    let field = bytemuck::cast_slice_mut(writable.as_slice_mut()?);
    Ok(with_map(array, moves, |map| map.distances_to_nearest(&starts, field))?.map(|()| out))
}

#[pyfunction]
pub fn spans(floor: &Bound<'_, PyAny>, neighbours: i64) -> PyResult<Option<Vec<u32>>> {
    let moves = arrays::moves(neighbours, false)?;
    Array::of_map(floor).map_or(Ok(None), |array| with_map(array, moves, |map| Ok(map.spans())))
}

#[pyfunction]
pub fn spans_many(
    stack: &Bound<'_, PyAny>,
    neighbours: i64,
    threads: usize,
) -> PyResult<Option<Vec<Vec<u32>>>> {
    let moves = arrays::moves(neighbours, false)?;
    let Some(array @ Array { width, height, .. }) = Array::of_rows(stack, 3) else {
        return Ok(None);
    };
    with_cells!(array, cells => in_batches(stack.py(), cells, width * height, threads, |_, maps| {
        maps.map(|map| Ok(Map::from_rows(width, height, map)?.with_moves(moves).spans())).collect()
    }))
    .map(Some)
}

/// A byte for each cell, which is 1 for floor, and the width; and the areas of the rooms.
type Rooms<'py> = ((Bound<'py, PyBytes>, usize), Vec<u32>);

#[pyfunction]
pub fn rooms<'py>(floor: &Bound<'py, PyAny>) -> PyResult<Option<Rooms<'py>>> {
    let Some(array) = Array::of_rows(floor, 2) else { return Ok(None) };
    let Some(areas) = with_map(array, Moves::Four, |map| Ok(map.areas()))? else { return Ok(None) };
    let bytes = with_cells!(array, cells => floor_bytes(floor.py(), cells))?;
    Ok(Some(((bytes, array.width), areas)))
}

#[pyfunction]
pub fn rooms_many<'py>(
    stack: &Bound<'py, PyAny>,
    threads: usize,
) -> PyResult<Option<Vec<Rooms<'py>>>> {
    let Some(array @ Array { width, height, .. }) = Array::of_rows(stack, 3) else {
        return Ok(None);
    };
    let (py, size) = (stack.py(), width * height);
    with_cells!(array, cells => {
        let areas = in_batches(py, cells, size, threads, |_, maps| {
            maps.map(|map| Ok(Map::from_rows(width, height, map)?.areas())).collect()
        })?;
        let rooms = |(map, areas)| Ok(((floor_bytes(py, map)?, width), areas));
        cells.chunks_exact(size).zip(areas).map(rooms).collect::<PyResult<_>>().map(Some)
    })
}

fn floor_bytes<'py, T: Number + Default>(
    py: Python<'py>,
    cells: &[T],
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, cells.len(), |bytes| {
        for (byte, &cell) in bytes.iter_mut().zip(cells) {
            *byte = u8::from(cell != T::default());
        }
        Ok(())
    })
}
