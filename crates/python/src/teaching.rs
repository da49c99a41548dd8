//! Explanations and hints.

use ninefold::internal::position_text;
use ninefold::{Explanation, Notation};
use ninefold_operations::explain::{
    Explain, ExplanationFields, Hint, TutorRequest, picture, position_after,
};
use ninefold_operations::{Operation, Subject, status_sentence};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};
use pythonize::pythonize;

use crate::error::refusal;
use crate::input::Input;
use crate::results::Line;
use crate::settings::{Any, Maybe, Settings};
use crate::waiting::here;

/// An SVG picture of each step, drawn when it is asked for.
#[pyclass(frozen, sequence)]
pub struct Pictures(Explanation, Notation);

#[pymethods]
impl Pictures {
    fn __getitem__(&self, index: usize) -> PyResult<String> {
        let step = self.0.steps().get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        Ok(picture(&position_after(&self.0, index), step, self.1))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<String>,))> {
        let all = (0..self.0.steps().len()).map(|index| self.__getitem__(index));
        Ok((py.get_type::<PyList>(), (all.collect::<PyResult<_>>()?,)))
    }
}

#[derive(IntoPyObject)]
pub struct Taught<'py> {
    /// The status, the mistakes and the steps.
    fields: Any<'py>,
    /// Why the steps do not get to the solution.
    verdict: Option<&'static str>,
    next: Line,
    pictures: Pictures,
}

#[pyfunction]
pub fn teach<'py>(
    puzzle: &Any<'py>,
    is_hint: bool,
    techniques: Option<String>,
    states: bool,
    timeout: Maybe,
) -> PyResult<Taught<'py>> {
    let (py, input) = (puzzle.py(), Input::new(puzzle)?);
    let request = TutorRequest { techniques, pictures: None, states: None };
    let explanation = here(py, Settings::timed(timeout).options()?, |options| {
        if is_hint {
            Hint::new(request)?.run(&input, options)
        } else {
            Explain::new(request)?.run(&input, options)
        }
    });
    let (explanation, notation) = (explanation?.map_err(refusal)?, input.notation());
    let next = position_text(&position_after(&explanation, usize::MAX));
    let fields = pythonize(py, &ExplanationFields::new(&explanation, notation, states))?;
    Ok(Taught {
        fields,
        verdict: status_sentence(explanation.status()),
        next: Line::new(next, input.puzzle().shape()),
        pictures: Pictures(explanation, notation),
    })
}
