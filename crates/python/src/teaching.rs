//! Explanations and hints.

use ninefold::internal::position_text;
use ninefold::{Explanation, Notation, Picture, Tutor};
use ninefold_operations::{ExplanationFields, end_of, status_sentence};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use crate::input::{Input, Line, line};
use crate::refusal;
use crate::settings::{self, Any, Settings};
use crate::waiting::here;

/// An SVG picture of each step, drawn when it is asked for.
#[pyclass(frozen, sequence)]
pub struct Pictures(Explanation, Notation);

#[pymethods]
impl Pictures {
    fn __getitem__(&self, index: usize) -> PyResult<String> {
        let step = self.0.steps().get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        Ok(Picture::new(&end_of(&self.0, index)).notation(self.1).step(step).to_string())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<String>,))> {
        let all = (0..self.0.steps().len()).map(|index| self.__getitem__(index));
        Ok((py.get_type::<PyList>(), (all.collect::<PyResult<_>>()?,)))
    }
}

type Taught = (&'static str, Option<&'static str>, String, Line, Pictures);

/// The status and its sentence, the fields as JSON, the position after the steps, and their pictures.
#[pyfunction]
pub fn teach(
    puzzle: &Any,
    is_hint: bool,
    techniques: Option<&str>,
    settings: Settings,
) -> PyResult<Taught> {
    let input = Input::new(puzzle)?;
    let (game, notation) = (input.game(), input.notation());
    let tutor = techniques.into_iter().try_fold(Tutor::new().notation(notation), Tutor::techniques);
    let (tutor, teach) =
        (tutor.map_err(refusal)?, if is_hint { Tutor::hint } else { Tutor::explain });
    let options = settings::options(settings)?;
    let explanation = here(puzzle.py(), options, |options| teach(&tutor, &game, options))?;
    let fields = serde_json::to_string(&ExplanationFields::new(&explanation, notation, None));
    let end = line(position_text(&end_of(&explanation, usize::MAX)), game.givens().shape());
    let status = explanation.status();
    Ok((
        status.name(),
        status_sentence(status),
        fields.map_err(refusal)?,
        end,
        Pictures(explanation, notation),
    ))
}
