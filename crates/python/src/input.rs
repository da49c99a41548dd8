//! One puzzle from Python: text, nested lists or an array.

use std::fmt::Display;

use ninefold::internal::{only_record, position_text};
use ninefold::{Cell, FileFormat, Game, Grid, Notation, Puzzle, Record, Shape, Writer};
use ninefold_operations::Subject;
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyList, PyString, PyTuple};

use crate::error::{refusal, wrong_type};
use crate::results::Line;
use crate::settings::{self, Any};

pub enum Input {
    Text(Record),
    Digits(Puzzle),
}

impl Input {
    pub fn new(value: &Any) -> PyResult<Self> {
        Self::with_shape(value, None)
    }

    pub fn with_shape(value: &Any, mut shape: Option<Shape>) -> PyResult<Self> {
        let Ok(text) = value.cast::<PyString>() else { return Self::of_cells(value, shape) };
        if shape.is_none() && !value.is_exact_instance_of::<PyString>() {
            let boxes = value.getattr_opt(intern!(value.py(), "_box"))?;
            shape = settings::shape(boxes.filter(|boxes| !boxes.is_none()))?;
        }
        only_record(text.to_str()?, shape).map(Self::Text).map_err(refusal)
    }

    fn of_cells(value: &Any, shape: Option<Shape>) -> PyResult<Self> {
        if let Some(grid) = of_array::<u8>(value, shape).or_else(|| of_array::<i64>(value, shape)) {
            return Ok(Self::Digits(grid.into()));
        }
        let wanted = "text, nested lists or an array";
        let items = items(value)?.ok_or_else(|| wrong_type("a puzzle", wanted, value))?;
        let is_row_of_text =
            |item: &Any| item.cast::<PyString>().is_ok_and(|s| s.len().is_ok_and(|n| n > 3));
        if !items.is_empty() && items.iter().all(is_row_of_text) {
            let rows = items.iter().map(Any::to_string).collect::<Vec<_>>().join("\n");
            return only_record(&rows, shape).map(Self::Text).map_err(refusal);
        }
        let cells = flattened(items)?;
        let shape = shape_for(cells.len(), shape)?;
        let digits = shape.cells().zip(&cells).map(|(cell, value)| digit(value, cell, shape));
        let grid = Grid::from_digits(shape, &digits.collect::<PyResult<Vec<_>>>()?);
        Ok(Self::Digits(grid.map_err(refusal)?.into()))
    }

    /// Another grid, written as this one was.
    pub fn line_of(&self, grid: &Grid) -> Line {
        Line::new(self.notation().grid(grid), grid.shape())
    }

    /// All that was read, a player's progress too.
    pub fn line(&self) -> Line {
        let (puzzle, shape) = (self.puzzle(), self.puzzle().shape());
        match self {
            Self::Text(record) if record.has_progress() => {
                // In a HoDoKu line, marks that limit the puzzle would become the player's.
                let rows =
                    puzzle.has_marks().then(|| Writer::new(FileFormat::Sdx, None).write(record));
                Line::new(
                    rows.and_then(Result::ok).unwrap_or_else(|| position_text(&record.game())),
                    shape,
                )
            }
            _ => Line::new(self.notation().puzzle(puzzle), shape),
        }
    }
}

impl Subject for Input {
    #[inline]
    fn puzzle(&self) -> &Puzzle {
        match self {
            Self::Text(record) => record.puzzle(),
            Self::Digits(puzzle) => puzzle,
        }
    }

    fn game(&self) -> Game {
        match self {
            Self::Text(record) => record.game(),
            Self::Digits(puzzle) => puzzle.clone().into(),
        }
    }

    #[inline]
    fn notation(&self) -> Notation {
        match self {
            Self::Text(record) => record.notation(),
            Self::Digits(puzzle) => Notation::usual(puzzle.shape()),
        }
    }
}

/// The shape of a grid with this many cells.
pub fn shape_for(cells: usize, asked: Option<Shape>) -> PyResult<Shape> {
    match asked {
        Some(shape) if shape.cell_count() == cells => Ok(shape),
        Some(shape) => {
            Err(refusal(format!("a {shape} grid has {} cells, not {cells}", shape.cell_count())))
        }
        None if cells.isqrt().pow(2) == cells => Shape::with_side(cells.isqrt()).map_err(refusal),
        None => Err(refusal(format!("{cells} cells make no square grid; 9x9 has 81"))),
    }
}

pub fn no_digit(value: impl Display, cell: Cell, shape: Shape) -> String {
    format!(
        "{cell} is {value}, but a {shape} grid has digits 1 to {}, and 0 for a blank",
        shape.side()
    )
}

/// The quick way, for a sound array. The slow one names what is wrong with any other.
fn of_array<T: Element + Copy + TryInto<u8>>(value: &Any, shape: Option<Shape>) -> Option<Grid> {
    let array = value.cast_exact::<PyArrayDyn<T>>().ok()?.try_readonly().ok()?;
    let is_square = matches!(*array.shape(), [_] | [_, _] if array.shape().iter().all(|&n| n == array.shape()[0]));
    let shape =
        shape_for(array.len(), shape).ok().filter(|_| is_square && array.is_c_contiguous())?;
    let digits = array.as_slice().ok()?.iter().map(|&cell| cell.try_into().unwrap_or(u8::MAX));
    Grid::from_digits(shape, &digits.collect::<Vec<_>>()).ok()
}

/// Those of a list, a tuple or any library's array.
fn items<'py>(value: &Any<'py>) -> PyResult<Option<Vec<Any<'py>>>> {
    if let Ok(list) = value.cast::<PyList>() {
        return Ok(Some(list.iter().collect()));
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        return Ok(Some(tuple.iter().collect()));
    } else if !value.hasattr(intern!(value.py(), "__array__"))? {
        return Ok(None);
    }
    let array = value.py().import("numpy")?.call_method1("asanyarray", (value,))?;
    if array.getattr("ndim")?.extract::<usize>()? > 2
        || array.getattr("size")?.extract::<usize>()? > 64 * 64
    {
        let shape = array.getattr("shape")?;
        return Err(refusal(format!(
            "an array of shape {shape} is not one puzzle; the batch calls take many"
        )));
    }
    Ok(array.call_method0("tolist")?.cast::<PyList>().ok().map(|list| list.iter().collect()))
}

fn flattened(rows: Vec<Any>) -> PyResult<Vec<Any>> {
    if rows.first().map(items).transpose()?.flatten().is_none() {
        return Ok(rows);
    }
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(&rows) {
        let row = items(row)?.ok_or_else(|| wrong_type(&format!("row {number}"), "a list", row))?;
        if row.len() != rows.len() {
            let (length, rows) = (row.len(), rows.len());
            return Err(refusal(format!(
                "row {number} has {length} cells, but the grid has {rows} rows"
            )));
        }
        cells.extend(row);
    }
    Ok(cells)
}

fn digit(value: &Any, cell: Cell, shape: Shape) -> PyResult<u8> {
    let wrong = || wrong_type(&cell.to_string(), "a digit, or 0 or None for a blank", value);
    let number = if value.is_instance_of::<PyBool>() {
        return Err(wrong());
    } else if value.is_none() {
        Some(0)
    } else if let Ok(text) = value.cast::<PyString>() {
        match text.to_str()?.trim() {
            "" | "." => Some(0),
            text => text.parse().ok(),
        }
    } else if let Ok(real) = value.cast::<PyFloat>() {
        Some(real.value() as u8).filter(|&whole| f64::from(whole) == real.value())
    } else {
        match value.extract() {
            Ok(number) => Some(number),
            Err(_) if value.hasattr("__index__")? => None,
            Err(_) => return Err(wrong()),
        }
    };
    let digit = number.filter(|&digit| usize::from(digit) <= shape.side());
    digit.ok_or_else(|| refusal(no_digit(format!("{value:?}"), cell, shape)))
}
