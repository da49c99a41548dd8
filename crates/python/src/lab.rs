//! Experiments.

use std::path::PathBuf;

use ninefold::{Cancel, ErrorKind, Shape};
use ninefold_lab::internal::{self, Column, Columns};
use ninefold_lab::{Error, Lab, Shard};
use ninefold_operations::{Failure, Subject, time_limit};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::error::{bad_argument, in_row, refusal};
use crate::function::{function, functions};
use crate::input::Input;
use crate::reading::Records;
use crate::settings::{Any, Maybe, number, thread_count, whole_number};
use crate::waiting::beside;

pub fn raise(error: Error) -> PyErr {
    if error.is_about_a_file() {
        return PyOSError::new_err(error.to_string());
    }
    let kind = error.kind().unwrap_or(ErrorKind::Argument);
    refusal(Failure { rule: error.rule(), ..Failure::new(kind, error) })
}

pub fn in_lab<T: Send>(
    py: Python,
    lab: &Lab,
    threads: Maybe,
    tick: Maybe,
    work: impl FnOnce(&Lab, &Cancel) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let lab = lab.clone().threads(thread_count(threads)?);
    beside(py, tick.as_ref(), |cancel| work(&lab.cancel(cancel), cancel))?.map_err(raise)
}

#[pyclass]
pub struct Experiment {
    pub design: ninefold_lab::Experiment,
    /// It holds the choices for the report.
    pub lab: Lab,
}

impl Experiment {
    fn change(
        &mut self,
        change: impl FnOnce(ninefold_lab::Experiment) -> ninefold_lab::Experiment,
    ) {
        self.design = change(std::mem::take(&mut self.design));
    }
}

#[pymethods]
impl Experiment {
    #[new]
    fn new(file: Option<PathBuf>) -> PyResult<Self> {
        let read = |file: PathBuf| {
            ninefold_lab::internal::read_experiment(&file, &mut crate::reading::records_in)
        };
        let experiment = file.map(read).transpose().map_err(raise)?;
        Ok(Self { design: experiment.unwrap_or_default(), lab: Lab::new() })
    }

    fn add_puzzles(&mut self, set: &str, puzzles: &Any) -> PyResult<usize> {
        let mut all = Vec::new();
        for (index, puzzle) in puzzles.try_iter()?.enumerate() {
            let input = Input::new(&puzzle?).map_err(|error| in_row(puzzles.py(), error, index))?;
            all.push(input.puzzle().clone());
        }
        let count = all.len();
        self.change(|own| own.puzzles(set, all));
        Ok(count)
    }

    fn add_records(&mut self, py: Python, set: &str, records: &Records) -> PyResult<usize> {
        let mut all = Vec::new();
        records.read(py, |record| {
            all.push(record);
            Ok(())
        })?;
        let count = all.len();
        self.change(|own| own.records(set, all));
        Ok(count)
    }

    fn add_solver(&mut self, spec: &str) {
        self.change(|own| own.solver(spec));
    }

    fn add_external(&mut self, name: &str, command: &str) {
        self.change(|own| own.external(name, command));
    }

    fn add_persistent(&mut self, name: &str, command: &str) {
        self.change(|own| own.persistent(name, command));
    }

    fn add_function(&mut self, name: &str, caller: &Any) -> PyResult<()> {
        let function = function(caller)?;
        self.change(|own| own.function(name, function));
        Ok(())
    }

    fn choose_columns(&mut self, table: &str, columns: Vec<String>) {
        self.lab = self.lab.clone().columns(table, columns);
    }

    fn sweep(&mut self, key: &str, values: Vec<String>) {
        self.change(|own| own.sweep(key, values));
    }

    fn set(&mut self, key: &str, value: &Any) -> PyResult<()> {
        let whole = |value: &Any| whole_number(key, value, 0, u64::MAX);
        let small = |value: &Any| whole_number(key, value, 0, u32::MAX.into()).map(|n| n as u32);
        let several = || value.try_iter()?.map(|one| small(&one?)).collect::<PyResult<Vec<_>>>();
        let own = std::mem::take(&mut self.design);
        self.design = match key {
            "runs" => own.runs(small(value)?),
            "first_runs" => own.first_runs(small(value)?),
            "measure" => {
                self.lab = self.lab.clone().measure(value.str()?.to_cow()?.parse().map_err(raise)?);
                own
            }
            "seed" => own.seed(whole(value)?),
            "timeout" => own.timeout(time_limit(number(key, value)?).map_err(refusal)?),
            "max_evaluations" => own.max_evaluations(whole(value)?),
            "prove" => own.prove(value.is_truthy()?),
            "sample" => own.sample(small(value)? as usize),
            "add_clues" => own.add_clues(several()?.into_iter().map(|clues| clues as usize)),
            "traces" => own.traces(whole(value)?),
            "generate" => own.generate(small(value)?),
            "size" => own.shape(Shape::with_side(small(value)? as usize).map_err(refusal)?),
            "parallel" => own.parallel(several()?),
            "title" => own.title(&value.str()?.to_cow()?),
            _ => return Err(bad_argument(format!("an experiment has no setting {key}"))),
        };
        Ok(())
    }

    fn prepare(&self, py: Python, folder: PathBuf) -> PyResult<Vec<String>> {
        in_lab(py, &self.lab, None, None, |lab, _| internal::prepare(lab, &self.design, &folder))
    }

    fn run(&self, py: Python, folder: PathBuf, threads: Maybe) -> PyResult<Written> {
        in_lab(py, &self.lab, threads, None, |lab, _| lab.run(&self.design, folder).map(written))
    }

    fn report(&self, py: Python, folder: PathBuf) -> PyResult<Written> {
        in_lab(py, &self.lab, None, None, |lab, _| {
            internal::finish(lab, &self.design, &folder).map(written)
        })
    }
}

/// A report's parts.
#[derive(IntoPyObject)]
pub struct Written {
    text: String,
    conclusion: Vec<String>,
    /// The main table, as JSON Lines.
    table: String,
}

pub fn written(report: ninefold_lab::Report) -> Written {
    let conclusion = report.conclusion().to_vec();
    Written { text: report.to_string(), conclusion, table: report.json() }
}

#[pyfunction]
pub fn run_shard(
    py: Python,
    folder: PathBuf,
    shard: (u32, u32),
    named: Vec<String>,
    callers: Vec<(String, Any)>,
    threads: Maybe,
    tick: Maybe,
) -> PyResult<()> {
    let functions = functions(callers)?;
    in_lab(py, &Lab::new(), threads, tick, |lab, _| {
        internal::run_shard(lab, &folder, Shard::new(shard.0, shard.1)?, &named, &functions)
    })
}

#[pyfunction]
pub fn merge(py: Python, shard: PathBuf, out: PathBuf) -> PyResult<()> {
    py.detach(|| internal::merge(&shard, &out)).map_err(raise)
}

/// The experiment's seed, and its runs as lists by name.
#[pyfunction]
pub fn columns(py: Python, folder: PathBuf) -> PyResult<(u64, Bound<PyDict>)> {
    let (Columns { seed, columns }, lists) =
        (py.detach(|| Columns::read(&folder)).map_err(raise)?, PyDict::new(py));
    for (name, column) in columns {
        let list = match column {
            Column::Texts(texts, places) => {
                let texts: Vec<_> = texts.iter().map(|text| PyString::new(py, text)).collect();
                PyList::new(py, places.into_iter().map(|place| &texts[place]))
            }
            Column::Wholes(values) => PyList::new(py, values),
            Column::Reals(values) => PyList::new(py, values),
            Column::Flags(values) => PyList::new(py, values),
        };
        lists.set_item(name, list?)?;
    }
    Ok((seed, lists))
}
