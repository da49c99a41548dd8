//! Instances of the package's own classes, made here with each field set by name. That is quicker
//! than handing Python the fields, and a single call takes only a microsecond or two.

use std::fmt::{Display, Write};

use ninefold::Shape;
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
    /// The box's rows and columns, if they are not the usual ones.
    boxes: Option<(usize, usize)>,
}

impl Line {
    pub fn new(text: impl Display, shape: Shape) -> Self {
        let mut line = String::with_capacity(shape.cell_count());
        write!(line, "{text}").expect("memory takes every write");
        Self { text: line, boxes: unusual_box(shape) }
    }

    /// An instance of `Grid` or of a subclass. The text is sound, so it is not read again.
    pub fn into_instance<'py>(self, class: &Bound<'py, PyType>) -> PyResult<Any<'py>> {
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = class.py();
        let find = || py.get_type::<PyString>().getattr("__new__").map(Bound::unbind);
        let grid = NEW.get_or_try_init(py, find)?.bind(py).call1((class, self.text))?;
        self.boxes.map_or(Ok(()), |boxes| grid.setattr(intern!(py, "_box"), boxes))?;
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

pub fn unusual_box(shape: Shape) -> Option<(usize, usize)> {
    let is_usual = shape == Shape::CLASSIC || Shape::with_side(shape.side()) == Ok(shape);
    (!is_usual).then_some((shape.box_height(), shape.box_width()))
}
