//! Arrays of any numbers as a byte for each cell. The copy is what lets a report be worked out later,
//! whatever has become of the array.

use std::fmt::Display;

use numpy::ndarray::{ArrayView2, Axis, Ix3};
use numpy::{
    Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{Outcome, invalid};

type Packed<'py> = Vec<Outcome<Bound<'py, PyBytes>>>;

trait Value: Element + Copy + Display {
    /// Its low byte, and whether that is all of it.
    fn narrowed(self) -> (u8, bool);
}

macro_rules! values {
    ($($kind:ty),*) => {
        $(impl Value for $kind {
            fn narrowed(self) -> (u8, bool) {
                (self as u8, self as u8 as Self == self)
            }
        })*

        /// The cells of a 2-D array, or of each map of a 3-D one, whose values must be below `tiles`. `None` if
        /// it must first be converted to another type.
        #[pyfunction]
        pub fn pack<'py>(array: &Bound<'py, PyUntypedArray>, tiles: usize) -> PyResult<Option<Packed<'py>>> {
            // Asking NumPy whether two types are the same is slow where they are not.
            let size = array.dtype().itemsize();
            $(if size == size_of::<$kind>() && let Ok(array) = array.cast::<PyArrayDyn<$kind>>() && array.is_aligned() {
                return pack_all(array, tiles).map(Some);
            })*
            Ok(None)
        }
    };
}
values!(i64, u8, i32, f64, f32, i8, i16, u16, u32, u64);

fn pack_all<'py, T: Value>(
    stack: &Bound<'py, PyArrayDyn<T>>,
    tiles: usize,
) -> PyResult<Packed<'py>> {
    let (py, stack) = (stack.py(), stack.try_readonly()?);
    let maps =
        if stack.ndim() == 2 { stack.as_array().insert_axis(Axis(0)) } else { stack.as_array() };
    let maps = maps.into_dimensionality::<Ix3>().map_err(invalid)?;
    let packed = maps.axis_iter(Axis(0)).enumerate().map(|(index, map)| {
        py.check_signals()?;
        let cells = PyBytes::new_with(py, map.len(), |cells| {
            if narrow(map, tiles, cells) {
                return Ok(());
            }
            let ((y, x), value) = map
                .indexed_iter()
                .find(|&(_, &value)| !is_tile(value, tiles))
                .ok_or_else(|| invalid("the array changed while it was read"))?;
            let within =
                if maps.len_of(Axis(0)) > 1 { format!(" of map {index}") } else { String::new() };
            Err(invalid(format!(
                "the value {value} at {x},{y}{within} is beyond tiles, which stand for the whole numbers 0 to {}",
                tiles.saturating_sub(1)
            )))
        });
        Ok(cells.into())
    });
    packed.collect()
}

fn is_tile(value: impl Value, tiles: usize) -> bool {
    let (byte, is_whole) = value.narrowed();
    is_whole & (byte <= tiles.saturating_sub(1).min(255) as u8)
}

/// Whether all values are tiles.
fn narrow<T: Value>(map: ArrayView2<'_, T>, tiles: usize, cells: &mut [u8]) -> bool {
    let put = |are_tiles: bool, (cell, &value): (&mut u8, &T)| {
        *cell = value.narrowed().0;
        are_tiles & is_tile(value, tiles)
    };
    match map.as_slice() {
        Some(values) => cells.iter_mut().zip(values).fold(true, put),
        None => cells.iter_mut().zip(map).fold(true, put),
    }
}
