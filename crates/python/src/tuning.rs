//! The search for a solver's best parameters.

use std::path::PathBuf;
use std::sync::Mutex;

use ninefold::internal::lock;
use ninefold_lab::Tuning;
use ninefold_lab::internal::{self, Receive, Remote};
use pyo3::prelude::*;

use crate::function::{Stop, functions};
use crate::lab::{Experiment, Written, in_lab, raise, written};
use crate::settings::{Any, Maybe, number, whole_number};

/// The best SPEC, each key with its best value, and the report.
type Found = (String, Vec<(String, String)>, Written);

/// `cluster` takes a list of jobs and a [`Stop`], and yields their results.
#[pyfunction]
pub fn tune(
    experiment: &Experiment,
    folder: PathBuf,
    budget: &Any,
    ranges: Vec<(String, String)>,
    unseen: Maybe,
    threads: Maybe,
    cluster: Option<Py<PyAny>>,
) -> PyResult<Found> {
    let (py, budget) = (budget.py(), whole_number("budget", budget, 0, u32::MAX.into())? as u32);
    let tuning = Tuning::new(experiment.design.clone(), budget);
    let tuning = ranges.iter().fold(tuning, |all, (key, values)| all.range(key, values));
    let unseen = unseen.map(|share| number("unseen", &share)).transpose()?;
    let (tuning, raised) = (unseen.into_iter().fold(tuning, Tuning::unseen), Mutex::new(None));
    let tuned = in_lab(py, &experiment.lab, threads, None, |lab, cancel| {
        let remote = |jobs: Vec<String>, receive: &Receive| {
            let collect = |py: Python, cluster: &Py<PyAny>| {
                let mut results =
                    cluster.bind(py).call1((&jobs, Stop(cancel.clone())))?.try_iter()?;
                results.try_for_each(|result| receive(result?.extract()?).map_err(raise))
            };
            // The lab then finds that runs are missing, and stops.
            *lock(&raised) =
                Python::try_attach(|py| collect(py, cluster.as_ref()?).err()).flatten();
            Ok(())
        };
        internal::tune(lab, &tuning, &folder, cluster.as_ref().map(|_| &remote as &Remote))
    });
    let is_interrupt = |error: &PyErr| !error.is_instance_of::<pyo3::exceptions::PyException>(py);
    let tuned = tuned
        .map_err(|error| lock(&raised).take().filter(|_| !is_interrupt(&error)).unwrap_or(error))?;
    Ok((tuned.best().to_owned(), tuned.values().to_vec(), written(tuned.into_report())))
}

#[pyfunction]
pub fn run_jobs(
    py: Python,
    jobs: Vec<String>,
    callers: Vec<(String, Any)>,
    tick: Maybe,
) -> PyResult<Vec<String>> {
    let functions = functions(callers)?;
    in_lab(py, &ninefold_lab::Lab::new(), None, tick, |lab, _| {
        internal::run_jobs(lab, &jobs, &functions)
    })
}
