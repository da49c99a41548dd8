//! Files and streams of puzzles.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use ninefold::internal::lock;
use ninefold::{Error, Notation, Reader, Record};
use ninefold_operations::Failure;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::IntoPyDict;

use crate::error::refusal;
use crate::input::Input;
use crate::results::{Line, class, with_fields};
use crate::rows::{Given, Rows, Stack, Stacked, raise};
use crate::settings::{self, Any, Maybe};

/// A function of Python's that gives at most so many bytes. What it raises is kept for the caller.
struct Stream(Py<PyAny>, Arc<Mutex<Option<PyErr>>>);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len();
        let read = Python::attach(|py| {
            py.check_signals()?;
            PyResult::Ok(self.0.bind(py).call1((length,))?.extract::<PyBackedBytes>()?)
        });
        match read {
            Ok(bytes) => (&*bytes).read(buffer),
            Err(error) => {
                *lock(&self.1) = Some(error);
                Err(io::ErrorKind::Other.into())
            }
        }
    }
}

/// One input, to be read once.
#[pyclass]
pub struct Records {
    name: String,
    reader: Mutex<Reader<Stream>>,
    raised: Arc<Mutex<Option<PyErr>>>,
}

impl Records {
    /// Hands each record to `take`, up to the first fault.
    pub fn read(
        &self,
        py: Python,
        mut take: impl FnMut(Record) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let read = py.detach(|| {
            lock(&self.reader).try_for_each(|record| {
                let record = record.map_err(Failure::from)?;
                let line = record.line();
                take(record).map_err(|cause| Failure::from(cause).at(format_args!("line {line}")))
            })
        });
        lock(&self.raised).take().map_or(Ok(()), Err)?;
        read.map_err(|cause| {
            refusal(Failure { message: format!("{}, {}", self.name, cause.message), ..cause })
        })
    }
}

#[pymethods]
impl Records {
    #[new]
    fn new(
        name: String,
        read: Py<PyAny>,
        column: Option<&str>,
        boxes: Maybe,
        rules: Maybe,
    ) -> PyResult<Self> {
        let raised = Arc::default();
        let reader = settings::read_as(boxes, rules)?.reader(Stream(read, Arc::clone(&raised)));
        let reader = column.into_iter().fold(reader, Reader::column).into();
        Ok(Self { name, reader, raised })
    }

    /// All of them, as the package's `Record`s.
    fn all<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let mut all = Vec::new();
        self.read(py, |record| {
            all.push(record);
            Ok(())
        })?;
        all.into_iter().map(|record| into_instance(py, record)).collect()
    }

    fn stack<'py>(&self, py: Python<'py>) -> PyResult<Stacked<'py>> {
        let mut stack = Stack::default();
        self.read(py, |record| stack.push(record.puzzle()))?;
        stack.finish(py)
    }

    fn remarks(&self) -> Vec<String> {
        lock(&self.reader)
            .remarks()
            .iter()
            .map(|remark| format!("{}, {remark}", self.name))
            .collect()
    }
}

fn into_instance(py: Python, record: Record) -> PyResult<Any> {
    py.check_signals()?;
    let (columns, solution) = (record.columns().into_py_dict(py)?, record.solution());
    let (number, label) = (record.line(), record.label().map(String::from));
    let input = Input::Text(record);
    Ok(with_fields!(input.line()?.into_instance(class!(py, Record))?, {
        line: number,
        label: label,
        columns: columns,
        solution: solution.and_then(Result::ok).map(|grid| input.line_of(&grid)),
    }))
}

/// Each row as a `Grid`.
#[pyfunction]
pub fn lines(puzzles: Given) -> PyResult<Vec<Line>> {
    let (rows, mut all) = (Rows::new(&puzzles)?, Vec::new());
    rows.read(0..rows.count, &mut all).map_err(raise)?;
    let notation = Notation::usual(rows.model.shape());
    Ok(all.iter().map(|puzzle| Line::of_puzzle(puzzle, notation)).collect())
}
