//! Files and streams of puzzles.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use ninefold::internal::lock;
use ninefold::{Notation, Reader, Record};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::input::{Input, Line, line};
use crate::refusal;
use crate::rows::{Array, Rows, Stack, Stacked, raise};
use crate::settings::{self, Maybe};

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

type Fields = (Line, u64, Option<String>, Vec<(String, String)>, Option<Line>);

impl Records {
    /// Hands each record to `take`, up to the first fault.
    pub fn read(
        &self,
        py: Python,
        mut take: impl FnMut(Record) -> Result<(), String> + Send,
    ) -> PyResult<()> {
        let read = py.detach(|| {
            lock(&self.reader).try_for_each(|record| {
                let record = record.map_err(|error| error.to_string())?;
                let line = record.line();
                take(record).map_err(|cause| format!("line {line}: {cause}"))
            })
        });
        lock(&self.raised).take().map_or(Ok(()), Err)?;
        read.map_err(|cause| refusal(format!("{}, {cause}", self.name)))
    }
}

#[pymethods]
impl Records {
    #[new]
    fn new(name: String, read: Py<PyAny>, column: Option<&str>, boxes: Maybe) -> PyResult<Self> {
        let raised = Arc::default();
        let reader =
            column.into_iter().fold(Reader::new(Stream(read, Arc::clone(&raised))), Reader::column);
        let reader = settings::shape(boxes)?.into_iter().fold(reader, Reader::shape).into();
        Ok(Self { name, reader, raised })
    }

    fn fields(&self, py: Python) -> PyResult<Vec<Fields>> {
        let mut all = Vec::new();
        self.read(py, |record| {
            let columns =
                record.columns().map(|(name, value)| (name.into(), value.into())).collect();
            let (number, label) = (record.line(), record.label().map(String::from));
            let (solution, input) = (record.solution().and_then(Result::ok), Input::Text(record));
            all.push((
                input.line(),
                number,
                label,
                columns,
                solution.map(|grid| input.line_of(&grid)),
            ));
            Ok(())
        })?;
        Ok(all)
    }

    fn stack<'py>(&self, py: Python<'py>) -> PyResult<Stacked<'py>> {
        let mut stack = Stack::new(None);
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

/// Each row as text.
#[pyfunction]
pub fn lines(puzzles: Array, boxes: Maybe) -> PyResult<Vec<Line>> {
    let (rows, mut all) = (Rows::new(&puzzles, boxes)?, Vec::new());
    rows.read(0..rows.count, &mut all).map_err(raise)?;
    Ok(all
        .iter()
        .map(|puzzle| line(Notation::usual(rows.shape).puzzle(puzzle), rows.shape))
        .collect())
}
