//! The library's failures as Python's usual exceptions.

use gridkeep::report::Failure;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

/// What came of one of a batch. An exception is given as a value, and the package decides whether to raise it.
#[derive(IntoPyObject)]
pub enum Outcome<T> {
    Done(T),
    Failed(PyErr),
}

impl<T> From<PyResult<T>> for Outcome<T> {
    fn from(result: PyResult<T>) -> Self {
        result.map_or_else(Self::Failed, Self::Done)
    }
}

pub fn invalid(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub fn raised(failure: Failure) -> PyErr {
    let message = match failure.input() {
        Some(input) if input != "<input>" => format!("{input}: {failure}"),
        _ => failure.to_string(),
    };
    if failure.is_io() { PyOSError::new_err(message) } else { invalid(message) }
}

/// The one of `all` that has this name.
pub fn named<T: Copy>(
    what: &str,
    given: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, PyErr> {
    all.iter().copied().find(|&it| name(it) == given).ok_or_else(|| {
        let names: Vec<&str> = all.iter().map(|&it| name(it)).collect();
        invalid(format!("{what} must be one of {}, not {given:?}", names.join(", ")))
    })
}

/// The same where each value is listed with its name.
pub fn listed<T: Copy>(what: &str, given: &str, all: &[(&'static str, T)]) -> Result<T, PyErr> {
    named(what, given, all, |(name, _)| name).map(|(_, value)| value)
}
