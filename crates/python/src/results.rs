//! Instances of the package's own classes, made here with each field set by name. That is quicker
//! than handing Python the fields, and a single call takes only a microsecond or two.

use std::fmt::{Display, Write};

use ninefold::{Grid, Notation, Puzzle, Shape};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};

use crate::settings::Any;

/// The package's class of this name. It is looked up once, at its first use.
macro_rules! class {
    ($py:expr, $name:ident) => {{
        static CLASS: pyo3::sync::PyOnceLock<pyo3::Py<pyo3::types::PyType>> =
            pyo3::sync::PyOnceLock::new();
        CLASS.import($py, "ninefold", stringify!($name))?
    }};
}

/// Sets attributes of an object, and gives the object.
macro_rules! with_fields {
    ($object:expr, { $($field:ident: $value:expr),* $(,)? }) => {{
        let object = $object;
        $(object.setattr(pyo3::intern!(object.py(), stringify!($field)), $value)?;)*
        object
    }};
}

/// An instance of one of the package's data classes. Its `__init__` is not run, so name every field.
macro_rules! instance {
    ($py:expr, $name:ident $fields:tt) => {
        $crate::results::with_fields!(
            $crate::results::blank($crate::results::class!($py, $name))?,
            $fields
        )
    };
}

pub(crate) use {class, instance, with_fields};

pub fn blank<'py>(class: &Bound<'py, PyType>) -> PyResult<Any<'py>> {
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = class.py();
    let find = || py.get_type::<PyAny>().getattr("__new__").map(Bound::unbind);
    NEW.get_or_try_init(py, find)?.bind(py).call1((class,))
}

/// Text that Python gets as a `Grid`.
pub struct Line {
    text: String,
    /// The rules that the text leaves out.
    rules: Option<String>,
}

impl Line {
    /// For text that holds all of its puzzle's rules.
    pub fn new(text: impl Display, shape: Shape) -> Self {
        let mut line = String::with_capacity(shape.cell_count());
        write!(line, "{text}").expect("memory takes every write");
        Self { text: line, rules: None }
    }

    pub fn of_puzzle(puzzle: &Puzzle, notation: Notation) -> Self {
        Self::new(notation.puzzle(puzzle), puzzle.shape())
    }

    /// A grid of this puzzle, such as its solution. Its text is the digits alone.
    pub fn of_grid(grid: &Grid, puzzle: &Puzzle, notation: Notation) -> Self {
        Self { rules: rules_text(puzzle), ..Self::new(notation.grid(grid), grid.shape()) }
    }

    /// An instance of `Grid` or of a subclass. The text is sound, so it is not read again.
    pub fn into_instance<'py>(self, class: &Bound<'py, PyType>) -> PyResult<Any<'py>> {
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = class.py();
        let find = || py.get_type::<PyString>().getattr("__new__").map(Bound::unbind);
        let grid = NEW.get_or_try_init(py, find)?.bind(py).call1((class, self.text))?;
        self.rules.map_or(Ok(()), |rules| grid.setattr(intern!(py, "_rules"), rules))?;
        Ok(grid)
    }
}

impl<'py> IntoPyObject<'py> for Line {
    type Target = PyAny;
    type Output = Any<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.into_instance(class!(py, Grid))
    }
}

/// A puzzle's rules, with any unusual boxes; `None` if its digits say all.
#[inline]
pub fn rules_text(puzzle: &Puzzle) -> Option<String> {
    if puzzle.shape() == Shape::CLASSIC && !puzzle.has_rules() {
        return None;
    }
    Some(puzzle.rules()).filter(|rules| !rules.is_empty()).map(|rules| rules.to_string())
}
