//! Many puzzles as the rows of an array.

use std::ops::Range;

use ninefold::internal::refill;
use ninefold::{Puzzle, Shape};
use ninefold_operations::Subject;
use numpy::prelude::*;
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::input::{Input, no_digit, shape_for};
use crate::results::unusual_box;
use crate::settings::{self, Any, Maybe};

/// The two types that are read in place. The package converts any other.
#[derive(FromPyObject)]
pub enum Array<'py> {
    Bytes(PyReadonlyArray2<'py, u8>),
    Words(PyReadonlyArray2<'py, i64>),
}

#[derive(Clone, Copy)]
enum Cells<'a> {
    Bytes(&'a [u8]),
    Words(&'a [i64]),
}

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    cells: Cells<'a>,
    pub shape: Shape,
    pub count: usize,
}

/// A row's index, and what is wrong with it.
pub type Fault = (usize, String);

pub fn raise((index, cause): Fault) -> PyErr {
    refusal(format!("row {index}: {cause}"))
}

impl<'a> Rows<'a> {
    pub fn new(array: &'a Array, boxes: Maybe) -> PyResult<Self> {
        let (cells, dimensions) = match array {
            Array::Bytes(array) => (Cells::Bytes(array.as_slice()?), array.shape()),
            Array::Words(array) => (Cells::Words(array.as_slice()?), array.shape()),
        };
        Ok(Self {
            cells,
            shape: shape_for(dimensions[1], settings::shape(boxes)?)?,
            count: dimensions[0],
        })
    }

    /// Turns `puzzles`, which are none or of other rows, into those of these rows.
    pub fn read(self, rows: Range<usize>, puzzles: &mut Vec<Puzzle>) -> Result<(), Fault> {
        let width = self.shape.cell_count();
        let (cells, mut narrowed) = (rows.start * width..rows.end * width, Vec::new());
        let digits = match self.cells {
            Cells::Bytes(all) => &all[cells],
            Cells::Words(all) => narrow(&all[cells], &mut narrowed),
        };
        refill(puzzles, self.shape, digits).map_err(|place| self.fault(rows.start + place))
    }

    #[cold]
    fn fault(self, index: usize) -> Fault {
        let places = self.shape.cells().zip(index * self.shape.cell_count()..);
        let mut values = places.map(|(cell, place)| match self.cells {
            Cells::Bytes(cells) => (cell, cells[place].into()),
            Cells::Words(cells) => (cell, cells[place]),
        });
        let wrong = values.find(|(_, value)| !(0..=self.shape.side() as i64).contains(value));
        let cause = wrong.map(|(cell, value)| no_digit(value, cell, self.shape));
        (index, cause.unwrap_or_else(|| "it changed while it was read".to_owned()))
    }
}

/// A word that does not fit becomes a byte that is no digit.
fn narrow<'a>(words: &[i64], bytes: &'a mut Vec<u8>) -> &'a [u8] {
    bytes.reserve(words.len());
    for words in words.chunks(256) {
        // The first way compiles to vector instructions.
        if words.iter().fold(0, |bits, word| bits | word) >> 8 == 0 {
            bytes.extend(words.iter().map(|&word| word as u8));
        } else {
            bytes.extend(words.iter().map(|&word| word.try_into().unwrap_or(u8::MAX)));
        }
    }
    bytes
}

/// An array with a row for each puzzle, and their box if its size does not tell.
pub type Stacked<'py> = (Bound<'py, PyArray2<u8>>, Option<(usize, usize)>);

/// Collects puzzles of one shape.
pub struct Stack {
    digits: Vec<u8>,
    shape: Option<Shape>,
}

impl Stack {
    pub const fn new(shape: Option<Shape>) -> Self {
        Self { digits: Vec::new(), shape }
    }

    pub fn push(&mut self, puzzle: &Puzzle) -> Result<(), String> {
        let (own, shape) = (puzzle.shape(), *self.shape.get_or_insert(puzzle.shape()));
        if own != shape {
            return Err(format!(
                "it is {own}, but one array holds one shape, and the first is {shape}"
            ));
        } else if puzzle.has_marks() {
            return Err("an array cannot hold its pencil marks".to_owned());
        }
        self.extend(std::slice::from_ref(puzzle));
        Ok(())
    }

    /// For puzzles that are known to fit.
    pub fn extend(&mut self, puzzles: &[Puzzle]) {
        puzzles.iter().for_each(|puzzle| self.digits.extend_from_slice(puzzle.givens().digits()));
    }

    pub fn finish(self, py: Python) -> PyResult<Stacked> {
        let shape = self.shape.unwrap_or(Shape::CLASSIC);
        let dimensions = [self.digits.len() / shape.cell_count(), shape.cell_count()];
        Ok((self.digits.into_pyarray(py).reshape(dimensions)?, unusual_box(shape)))
    }
}

#[pyfunction]
pub fn stack<'py>(puzzles: &Any<'py>, boxes: Maybe) -> PyResult<Stacked<'py>> {
    let (py, shape) = (puzzles.py(), settings::shape(boxes)?);
    let mut stack = Stack::new(shape);
    for (index, puzzle) in puzzles.try_iter()?.enumerate() {
        let input = Input::with_shape(&puzzle?, shape).map_err(|error| in_row(py, error, index))?;
        stack.push(input.puzzle()).map_err(|cause| raise((index, cause)))?;
        py.check_signals()?;
    }
    stack.finish(py)
}

/// The same kind of error, with its row.
pub fn in_row(py: Python, error: PyErr, index: usize) -> PyErr {
    match error.value(py).to_string() {
        cause if error.is_instance_of::<PyValueError>(py) => raise((index, cause)),
        cause if error.is_instance_of::<PyTypeError>(py) => {
            PyTypeError::new_err(format!("row {index}: {cause}"))
        }
        _ => error,
    }
}
