//! Numbers from Python, with errors that name their argument.

use ninefold::{Options, Shape};
use ninefold_operations::{draw_seed, shape_of, time_limit};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;

use crate::refusal;

pub type Any<'py> = Bound<'py, PyAny>;
pub type Maybe<'py> = Option<Any<'py>>;

/// The timeout, the threads and the most evaluations.
pub type Settings<'py> = (Maybe<'py>, Maybe<'py>, Maybe<'py>);

pub fn wrong_type(name: &str, wanted: &str, value: &Any) -> PyErr {
    let found = value.get_type().name().map_or("that".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("{name} must be {wanted}, not {found}"))
}

#[pyfunction]
pub fn whole_number(name: &str, value: &Any, least: u64, most: u64) -> PyResult<u64> {
    match value.extract::<u64>() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(wrong_type(name, "a whole number", value))
        }
        _ => Err(refusal(format!("{name} must be from {least} to {most}, not {value}"))),
    }
}

pub fn number(name: &str, value: &Any) -> PyResult<f64> {
    value.extract().map_err(|_| wrong_type(name, "a number", value))
}

#[pyfunction]
pub fn seed_or_drawn(seed: Maybe) -> PyResult<u64> {
    seed.map_or_else(|| Ok(draw_seed()), |seed| whole_number("seed", &seed, 0, u64::MAX))
}

pub fn thread_count(threads: Maybe) -> PyResult<usize> {
    threads.map_or(Ok(0), |threads| Ok(whole_number("threads", &threads, 1, 1024)? as usize))
}

pub fn options((timeout, threads, max_evaluations): Settings) -> PyResult<Options> {
    let mut options = Options::new().threads(thread_count(threads)?);
    if let Some(timeout) = timeout {
        options = options.timeout(time_limit(number("timeout", &timeout)?).map_err(refusal)?);
    }
    if let Some(most) = max_evaluations {
        options = options.max_evaluations(whole_number("max_evaluations", &most, 1, u64::MAX)?);
    }
    Ok(options)
}

/// The shape with a box of these rows and columns.
pub fn shape(boxes: Maybe) -> PyResult<Option<Shape>> {
    let wrong =
        |boxes| refusal(format!("box must be its rows and columns, such as (2, 3), not {boxes:?}"));
    let boxes = boxes.map(|boxes| boxes.extract::<[usize; 2]>().map_err(|_| wrong(boxes)));
    shape_of(None, boxes.transpose()?).map_err(refusal)
}
