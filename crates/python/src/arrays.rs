//! NumPy's arrays as slices, where they need no copy, and cells as people write them.

use gridkeep::read::DEFAULT_MAX_CELLS;
use gridkeep::{MAX_SIDE, Moves, Pos};
use numpy::{Element, PyArrayDescrMethods, PyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::PyTypeInfo;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::errors::invalid;

/// For so few cells, memory is not refused, and letting go of the GIL takes as long as the work.
const SMALL: usize = 1 << 12;

/// A map or a stack of maps, with at least one cell and within the limits.
#[derive(Clone, Copy)]
pub struct Array<'a, 'py> {
    pub numpy: &'a Bound<'py, PyUntypedArray>,
    pub width: usize,
    pub height: usize,
}

impl<'a, 'py> Array<'a, 'py> {
    /// `None` unless it is such an array, in one piece in the order of rows.
    pub fn of_rows(given: &'a Bound<'py, PyAny>, dimensions: usize) -> Option<Self> {
        Self::any(given, dimensions).filter(|it| it.numpy.is_c_contiguous())
    }

    /// The same for a map that may be in the order of columns.
    pub fn of_map(given: &'a Bound<'py, PyAny>) -> Option<Self> {
        Self::any(given, 2).filter(|it| it.numpy.is_contiguous())
    }

    /// The same with any strides.
    pub fn any(given: &'a Bound<'py, PyAny>, dimensions: usize) -> Option<Self> {
        // A subclass may have more to it, such as a mask.
        let numpy = given
            .cast::<PyUntypedArray>()
            .ok()
            .filter(|it| it.get_type().is(PyUntypedArray::type_object(it.py())))?;
        let &[.., height, width] = numpy.shape() else { return None };
        let fits = width.max(height) <= MAX_SIDE && width * height <= DEFAULT_MAX_CELLS;
        let is_usable = numpy.ndim() == dimensions && !numpy.is_empty() && numpy.is_aligned();
        (fits && is_usable).then_some(Self { numpy, width, height })
    }

    /// NumPy's letter for the kind of its numbers, and their bytes.
    pub fn kind(&self) -> (u8, usize) {
        let dtype = self.numpy.dtype();
        (dtype.kind(), dtype.itemsize())
    }

    /// An array of its shape, in the order of rows, that is yet to be filled.
    pub fn empty_like<T: Element>(&self) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (py, shape) = (self.numpy.py(), self.numpy.shape());
        if self.numpy.len() <= SMALL {
            return Ok(PyArrayDyn::zeros(py, shape, false));
        }
        // Only NumPy's own function reports a lack of memory as an error.
        let arguments = (PyTuple::new(py, shape)?, T::get_dtype(py));
        Ok(EMPTY.import(py, "numpy", "empty")?.call1(arguments)?.cast_into()?)
    }
}

/// Does `work` on so many cells, without the GIL unless they are few.
pub fn detached<T: Send>(py: Python<'_>, cells: usize, work: impl FnOnce() -> T + Send) -> T {
    if cells <= SMALL { work() } else { py.detach(work) }
}

/// Evaluates `$work` with `$cells` as the slice of an [`Array`]. If the library does not take its kind of number, the
/// function returns `Ok(None)`, and the package converts the array and calls again.
macro_rules! with_cells {
    ($array:expr, $cells:ident => $work:expr) => {
        with_cells!($array, $cells => $work; (b'u', 1) u8 as u8, (b'b', 1) bool as u8, (b'i', 8) i64 as i64,
            (b'i', 4) i32 as i32, (b'f', 8) f64 as f64, (b'f', 4) f32 as f32)
    };
    ($array:expr, $cells:ident => $work:expr; $($kind:tt $own:ty as $number:ty),*) => {
        match $array.kind() {
            $($kind => {
                let Ok(typed) = $array.numpy.cast::<numpy::PyArrayDyn<$own>>() else { return Ok(None) };
                let borrowed = numpy::PyArrayMethods::try_readonly(typed)?;
                let $cells: &[$number] = bytemuck::cast_slice(borrowed.as_slice()?);
                $work
            })*
            _ => return Ok(None),
        }
    };
}
pub(crate) use with_cells;

pub fn moves(neighbours: i64, is_octile: bool) -> PyResult<Moves> {
    match neighbours {
        4 if is_octile => Ok(Moves::Octile),
        8 if is_octile => {
            Err(PyTypeError::new_err("octile steps cut no corner, so neighbours=8 cannot apply"))
        }
        4 => Ok(Moves::Four),
        8 => Ok(Moves::Eight),
        _ => Err(invalid(format!("neighbours must be 4 or 8, not {neighbours}"))),
    }
}

pub fn cell(given: &Bound<'_, PyAny>) -> PyResult<Pos> {
    if let Ok(pair) = given.cast::<PyTuple>()
        && let Ok((x, y)) = pair.extract()
    {
        return Ok(Pos::new(x, y));
    }
    let expected = || Ok::<_, PyErr>(format!("expected a cell as (x, y), not {}", given.repr()?));
    let parts = given.try_iter().and_then(|parts| parts.take(3).collect::<PyResult<Vec<_>>>());
    let Ok([x, y]) = parts.as_deref() else { return Err(invalid(expected()?)) };
    let number = |name: &str, part: &Bound<'_, PyAny>| match part.extract::<usize>() {
        Ok(number) => Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(given.py()) => {
            Err(PyTypeError::new_err(expected()?))
        }
        Err(_) => Err(invalid(format!("{name} cannot be {part}"))),
    };
    Ok(Pos::new(number("x", x)?, number("y", y)?))
}

/// One cell, or any number of them.
pub fn cells(given: &Bound<'_, PyAny>) -> PyResult<Vec<PyResult<Pos>>> {
    let parts = given.try_iter()?.collect::<PyResult<Vec<_>>>()?;
    if parts.first().is_some_and(|first| first.len().is_err()) {
        return Ok(vec![cell(&PyTuple::new(given.py(), parts)?.into_any())]);
    }
    Ok(parts.iter().map(cell).collect())
}

pub fn starts(given: &Bound<'_, PyAny>) -> PyResult<Vec<Pos>> {
    cells(given)?.into_iter().collect()
}
