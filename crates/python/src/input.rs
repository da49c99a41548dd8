//! One puzzle from Python: text, nested lists or an array.

use std::borrow::Cow;
use std::fmt::Display;

use ninefold::{Cell, Game, Grid, Notation, Puzzle, Record, Shape};
use ninefold_operations::read::progress_text;
use ninefold_operations::{ReadAs, Subject};
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyList, PyString, PyTuple};

use crate::error::{refusal, unreadable, wrong_type};
use crate::results::Line;
use crate::settings::Any;

pub enum Input {
    Text(Record),
    Digits(Puzzle),
}

impl Input {
    pub fn new(value: &Any) -> PyResult<Self> {
        Self::read_as(value, &ReadAs::default())
    }

    pub fn read_as(value: &Any, read_as: &ReadAs) -> PyResult<Self> {
        let read_as = with_own_rules(value, read_as)?;
        let Ok(text) = value.cast::<PyString>() else { return Self::of_cells(value, &read_as) };
        read_as.record(text.to_str()?).map(Self::Text).map_err(refusal)
    }

    fn of_cells(value: &Any, read_as: &ReadAs) -> PyResult<Self> {
        let puzzle = |grid| read_as.puzzle(grid).map(Self::Digits).map_err(refusal);
        let quickly = of_array::<u8>(value, read_as).or_else(|| of_array::<i64>(value, read_as));
        if let Some(grid) = quickly {
            return puzzle(grid);
        }
        let wanted = "text, nested lists or an array";
        let items = items(value)?.ok_or_else(|| wrong_type("a puzzle", wanted, value))?;
        // Up to three characters may be one cell, but no grid has only three cells.
        let shortest_row = if items.len() == 3 { 3 } else { 4 };
        let is_row_of_text = |item: &Any| {
            item.cast::<PyString>().is_ok_and(|text| text.len().is_ok_and(|n| n >= shortest_row))
        };
        if !items.is_empty() && items.iter().all(is_row_of_text) {
            let rows = items.iter().map(Any::to_string).collect::<Vec<_>>().join("\n");
            return read_as.record(&rows).map(Self::Text).map_err(refusal);
        }
        let cells = flattened(items)?;
        let shape = read_as.shape_for(cells.len()).map_err(refusal)?;
        let digits = shape.cells().zip(&cells).map(|(cell, value)| digit(value, cell, shape));
        puzzle(Grid::from_digits(shape, &digits.collect::<PyResult<Vec<_>>>()?).map_err(refusal)?)
    }

    /// Another grid of this puzzle, written as it was.
    pub fn line_of(&self, grid: &Grid) -> Line {
        Line::of_grid(grid, self.puzzle(), self.notation())
    }

    /// The puzzle alone.
    pub fn puzzle_line(&self) -> Line {
        Line::of_puzzle(self.puzzle(), self.notation())
    }

    /// All that was read, a player's progress too.
    pub fn line(&self) -> PyResult<Line> {
        match self {
            Self::Text(record) if record.has_progress() => {
                Ok(Line::new(progress_text(record).map_err(refusal)?, record.puzzle().shape()))
            }
            _ => Ok(self.puzzle_line()),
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

/// A `Grid` or a `VariantArray` may have rules that its digits do not show. A `box` argument counts
/// before boxes of its own.
#[inline]
pub fn with_own_rules<'a>(value: &Any, read_as: &'a ReadAs) -> PyResult<Cow<'a, ReadAs>> {
    let Some(own) = own_rules(value)? else { return Ok(Cow::Borrowed(read_as)) };
    let is_kept = |rule: &&str| read_as.shape.is_none() || !rule.starts_with("box:");
    let kept: Vec<_> = own.split('+').filter(is_kept).collect();
    read_as.and_rules(&kept.join("+")).map(Cow::Owned).map_err(refusal)
}

#[inline]
pub fn own_rules(value: &Any) -> PyResult<Option<String>> {
    // Looking for an attribute that is not there takes longer than solving.
    if value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyList>()
        || value.cast_exact::<PyUntypedArray>().is_ok()
    {
        return Ok(None);
    }
    let own = value.getattr_opt(intern!(value.py(), "_rules"))?;
    Ok(own.and_then(|own| own.cast::<PyString>().ok().map(ToString::to_string)))
}

pub fn no_digit(value: impl Display, cell: Cell, shape: Shape) -> String {
    format!(
        "{cell} is {value}, but a {shape} grid has digits 1 to {}, and 0 for a blank",
        shape.side()
    )
}

/// The quick way, for a sound array. The slow one names what is wrong with any other.
fn of_array<T: Element + Copy + TryInto<u8>>(value: &Any, read_as: &ReadAs) -> Option<Grid> {
    let array = value.cast_exact::<PyArrayDyn<T>>().ok()?.try_readonly().ok()?;
    let is_square = matches!(*array.shape(), [_] | [_, _] if array.shape().iter().all(|&n| n == array.shape()[0]));
    let shape =
        read_as.shape_for(array.len()).ok().filter(|_| is_square && array.is_c_contiguous())?;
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
        return Err(unreadable(format!(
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
            return Err(unreadable(format!(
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
    digit.ok_or_else(|| unreadable(no_digit(format!("{value:?}"), cell, shape)))
}
