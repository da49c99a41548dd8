//! A model's replies, judged.

use std::borrow::Cow;
use std::sync::OnceLock;

use ninefold::Puzzle;
use ninefold_operations::Subject;
use ninefold_operations::score::judge;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyList, PyString, PyTuple};

use crate::error::{bad_argument, in_row};
use crate::input::Input;
use crate::results::{Line, instance};
use crate::settings::{self, Any, Maybe};

/// Any object has a text, so that no reply raises. Of a chat, the last message counts.
fn text<'a>(reply: &'a Any) -> Cow<'a, str> {
    if let Ok(text) = reply.cast::<PyString>() {
        return text.to_string_lossy();
    } else if let Ok(bytes) = reply.cast::<PyBytes>() {
        return String::from_utf8_lossy(bytes.as_bytes());
    }
    let last = reply.cast::<PyList>().ok().and_then(|list| list.iter().next_back());
    let message = last.as_ref().unwrap_or(reply).cast::<PyDict>().ok();
    let content =
        message.and_then(|message| message.get_item(intern!(reply.py(), "content")).ok()?);
    let spelt = content.as_ref().unwrap_or(reply).str();
    spelt.map(|text| text.to_string_lossy().into_owned()).unwrap_or_default().into()
}

/// A wrong answer's right cells need the solution, which may take longer than all the rest. So that
/// waits until they are asked for.
#[pyclass(frozen)]
pub struct Credit {
    puzzle: Puzzle,
    score: ninefold::Score,
    counted: OnceLock<ninefold::Score>,
}

impl Credit {
    fn counted(&self) -> &ninefold::Score {
        self.counted.get_or_init(|| self.score.clone().with_credit(&self.puzzle))
    }
}

#[pymethods]
impl Credit {
    #[getter]
    fn cells_right(&self) -> Option<usize> {
        self.counted().cells_right()
    }

    #[getter]
    fn credit(&self) -> f64 {
        self.counted().credit()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Any<'py>, Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let fields = [("cells_right", self.cells_right())].into_py_dict(py)?;
        fields.set_item("credit", self.credit())?;
        Ok((py.import("types")?.getattr("SimpleNamespace")?, PyTuple::empty(py), fields))
    }
}

#[pyfunction]
pub fn score<'py>(puzzle: &Any<'py>, reply: &Any, rules: Maybe) -> PyResult<Any<'py>> {
    let input = Input::read_as(puzzle, &settings::read_as(None, rules)?)?;
    let score = judge(&input, &text(reply));
    Ok(instance!(
        puzzle.py(),
        Score {
            is_correct: score.is_correct(),
            grid: score.grid().map(|grid| input.line_of(grid)),
            cells_open: score.cells_open(),
            givens_changed: score.givens_changed(),
            rules_broken: score.rules_broken(),
            _credit: Credit { puzzle: input.puzzle().clone(), score, counted: OnceLock::new() },
        }
    ))
}

/// Each reply's grid; and for each in a row: whether it is correct, its open and right cells, its changed
/// givens, its broken rules and its credit.
#[pyfunction]
pub fn score_batch(
    py: Python,
    puzzles: Vec<Any>,
    replies: Vec<Any>,
    rules: Maybe,
) -> PyResult<(Vec<Option<Line>>, Vec<f64>)> {
    if puzzles.len() != replies.len() {
        return Err(bad_argument(format!(
            "there are {} puzzles, but {} replies",
            puzzles.len(),
            replies.len()
        )));
    }
    let (read_as, mut grids, mut figures) =
        (settings::read_as(None, rules)?, Vec::new(), Vec::new());
    for (index, (puzzle, reply)) in puzzles.iter().zip(&replies).enumerate() {
        let input = Input::read_as(puzzle, &read_as).map_err(|error| in_row(py, error, index))?;
        let score = judge(&input, &text(reply)).with_credit(input.puzzle());
        grids.push(score.grid().map(|grid| input.line_of(grid)));
        let right = score.cells_right().map_or(f64::NAN, |count| count as f64);
        let [open, changed, broken] =
            [score.cells_open(), score.givens_changed(), score.rules_broken()]
                .map(|count| count as f64);
        figures.extend([score.is_correct().into(), open, right, changed, broken, score.credit()]);
        py.check_signals()?;
    }
    Ok((grids, figures))
}
