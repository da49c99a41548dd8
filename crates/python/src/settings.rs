//! Arguments from Python, with errors that name their argument.

use ninefold::{Options, Rules, Shape};
use ninefold_operations::rate::{Rate, RateRequest};
use ninefold_operations::solve::{Solve, SolveRequest};
use ninefold_operations::{Operation, ReadAs, Seed, draw_seed, shape_of, time_limit};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::{bad_argument, refusal, wrong_type};

pub type Any<'py> = Bound<'py, PyAny>;
pub type Maybe<'py> = Option<Any<'py>>;

/// The arguments that most calls share.
pub struct Settings<'py> {
    pub timeout: Maybe<'py>,
    pub threads: Maybe<'py>,
}

impl<'py> Settings<'py> {
    pub const fn timed(timeout: Maybe<'py>) -> Self {
        Self { timeout, threads: None }
    }

    pub const fn threaded(threads: Maybe<'py>) -> Self {
        Self { timeout: None, threads }
    }

    pub fn options(self) -> PyResult<Options> {
        let options = Options::new().threads(thread_count(self.threads)?);
        let Some(timeout) = self.timeout else { return Ok(options) };
        Ok(options.timeout(time_limit(number("timeout", &timeout)?).map_err(refusal)?))
    }
}

#[pyfunction]
pub fn whole_number(name: &str, value: &Any, least: u64, most: u64) -> PyResult<u64> {
    match value.extract::<u64>() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(wrong_type(name, "a whole number", value))
        }
        _ => Err(bad_argument(format!("{name} must be from {least} to {most}, not {value}"))),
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

pub fn budget(max_evaluations: Maybe) -> PyResult<Option<u64>> {
    max_evaluations.map(|most| whole_number("max_evaluations", &most, 1, u64::MAX)).transpose()
}

/// The operation, and whether its solver is `exact`.
pub fn solve(
    spec: &Any,
    seed: Maybe,
    first: bool,
    max_evaluations: Maybe,
) -> PyResult<(Solve, bool)> {
    let spec = spec.cast::<PyString>().map_err(|_| wrong_type("solver", "a SPEC", spec))?;
    let spec = Some(spec.to_str()?).filter(|&spec| spec != "exact");
    let request = SolveRequest {
        solver: spec.map(String::from),
        seed: seed.map(|seed| whole_number("seed", &seed, 0, u64::MAX).map(Seed)).transpose()?,
        first: Some(first),
        max_evaluations: budget(max_evaluations)?,
    };
    Ok((Solve::new(request).map_err(refusal)?, spec.is_none()))
}

pub fn rate(ceiling: Maybe) -> PyResult<Rate> {
    let ceiling = ceiling.map(|ceiling| number("ceiling", &ceiling)).transpose()?;
    Rate::new(RateRequest { ceiling }).map_err(refusal)
}

/// The shape with a box of these rows and columns.
fn shape(boxes: Maybe) -> PyResult<Option<Shape>> {
    let wrong = |boxes| {
        bad_argument(format!("box must be its rows and columns, such as (2, 3), not {boxes:?}"))
    };
    let boxes = boxes.map(|boxes| boxes.extract::<[usize; 2]>().map_err(|_| wrong(boxes)));
    shape_of(None, boxes.transpose()?).map_err(refusal)
}

/// The arguments `box` and `rules`.
#[inline]
pub fn read_as(boxes: Maybe, rules: Maybe) -> PyResult<ReadAs> {
    let parse = |rules: Any| -> PyResult<Rules> {
        let wanted = "text such as \"diagonal+anti-knight\"";
        let text = rules.cast::<PyString>().map_err(|_| wrong_type("rules", wanted, &rules))?;
        text.to_str()?.parse().map_err(refusal)
    };
    Ok(ReadAs { shape: shape(boxes)?, rules: rules.map(parse).transpose()?.unwrap_or_default() })
}
