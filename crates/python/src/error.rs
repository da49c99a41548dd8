//! Errors as Python's exceptions.

use std::fmt::Display;

use ninefold::ErrorKind;
use ninefold_operations::Failure;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(ninefold, Error);

/// A `ninefold.Error`, which is a `ValueError` with a kind.
pub fn refusal(cause: impl Into<Failure>) -> PyErr {
    let Failure { message, kind, rule } = cause.into();
    Error::new_err((message, kind, rule))
}

pub fn bad_argument(cause: impl Display) -> PyErr {
    refusal(Failure::new(ErrorKind::Argument, cause))
}

pub fn unreadable(cause: impl Display) -> PyErr {
    refusal(Failure::new(ErrorKind::Unreadable, cause))
}

pub fn wrong_type(name: &str, wanted: &str, value: &Bound<PyAny>) -> PyErr {
    let found = value.get_type().name().map_or("that".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("{name} must be {wanted}, not {found}"))
}

/// The same kind of error, with the row of a batch in which it lies.
pub fn in_row(py: Python, error: PyErr, index: usize) -> PyErr {
    let value = error.value(py);
    let message = format!("row {index}: {value}");
    if error.is_instance_of::<Error>(py) {
        value.setattr("args", (message,)).err().unwrap_or(error)
    } else if error.is_instance_of::<PyValueError>(py) {
        unreadable(message)
    } else if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else {
        error
    }
}
