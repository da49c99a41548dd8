//! A Python function as one of the lab's solvers.

use std::sync::{Arc, Mutex};

use ninefold::internal::lock;
use ninefold::{Cancel, Grid, Notation, Puzzle};
use ninefold_lab::internal::{self, Answer, Call, Function, Reply, cost_of};
use ninefold_operations::{ReadAs, Subject};
use pyo3::prelude::*;

use crate::error::bad_argument;
use crate::input::Input;
use crate::results::Line;
use crate::settings::{Any, whole_number};

/// How a function's run went: a `Reply` of `_function.py`.
#[derive(FromPyObject)]
struct Ended<'py> {
    ending: String,
    value: Any<'py>,
    seconds: f64,
    evaluations: Option<u64>,
}

/// Wraps a `Caller` from `_function.py`.
pub fn function(caller: &Any) -> PyResult<Function> {
    let (parameters, caller) = (caller.getattr("parameters")?.extract()?, caller.clone().unbind());
    let call = move |call: &Call| {
        let crashed = |cause| {
            let (seconds, evaluations, progress) = Default::default();
            Reply { answer: Answer::Crashed(cause), seconds, evaluations, progress }
        };
        let reply =
            Python::try_attach(|py| ask(caller.bind(py), call).map_err(|error| error.to_string()));
        reply.unwrap_or_else(|| Err("Python is ending".to_owned())).unwrap_or_else(crashed)
    };
    Ok(Function { call: Arc::new(call), parameters })
}

pub fn functions(callers: Vec<(String, Any)>) -> PyResult<Vec<(String, Function)>> {
    callers.into_iter().map(|(name, caller)| Ok((name, function(&caller)?))).collect()
}

fn ask(caller: &Any, call: &Call) -> PyResult<Reply> {
    let (puzzle, stop) = (
        Line::of_puzzle(call.puzzle, Notation::usual(call.puzzle.shape())),
        Stop(call.cancel.clone()),
    );
    let progress = Bound::new(
        caller.py(),
        Progress { puzzle: call.puzzle.clone(), reports: Mutex::default() },
    )?;
    let arguments =
        (puzzle, call.seed, call.timeout, call.max_evaluations, &progress, call.values, stop);
    let Ended { ending, value, seconds, evaluations } = caller.call1(arguments)?.extract()?;
    let answer = match (&*ending, value.extract::<&str>()) {
        ("overdue", _) => Answer::Overdue,
        ("raised", _) => Answer::Crashed(value.to_string()),
        (_, Ok("none")) => Answer::Impossible,
        (_, Ok("unknown")) => Answer::Unknown,
        _ if value.is_none() => Answer::Unknown,
        _ => match grid(&value, call.puzzle) {
            Ok(grid) => Answer::Grid(grid),
            Err(error) => Answer::Malformed(error.value(caller.py()).to_string()),
        },
    };
    let progress = lock(&progress.get().reports).clone();
    Ok(Reply { answer, seconds, evaluations, progress })
}

fn grid(value: &Any, puzzle: &Puzzle) -> PyResult<Grid> {
    let read_as = ReadAs { shape: Some(puzzle.shape()), ..ReadAs::default() };
    Ok(Input::read_as(value, &read_as)?.game().filled())
}

/// What a function calls with its evaluations so far, and its cost or its grid.
#[pyclass(frozen)]
struct Progress {
    puzzle: Puzzle,
    reports: Mutex<internal::Progress>,
}

#[pymethods]
impl Progress {
    fn __call__(&self, evaluations: &Any, cost: &Any) -> PyResult<()> {
        let fault = |cause| bad_argument(format!("progress: {cause}"));
        let evaluations = whole_number("progress's evaluations", evaluations, 0, u64::MAX)?;
        let cost = match cost.len() {
            Ok(_) => cost_of(grid(cost, &self.puzzle)?, &self.puzzle).map_err(fault)?,
            Err(_) => {
                let whole = cost
                    .extract()
                    .ok()
                    .filter(|cost: &f64| cost.fract() == 0.0 && (0.0..4e9).contains(cost));
                whole.ok_or_else(|| {
                    fault(format!("the cost is a whole number from 0 up, or a grid, not {cost}"))
                })? as u32
            }
        };
        lock(&self.reports).report(evaluations, cost).map_err(fault)
    }
}

/// Tells a caller whether the experiment has been interrupted.
#[pyclass(frozen)]
pub struct Stop(pub Cancel);

#[pymethods]
impl Stop {
    fn __call__(&self) -> bool {
        self.0.is_cancelled()
    }
}
