//! Calls on one puzzle.

use ninefold::{Picture, Puzzle, Random, Rater, Rating, Shape, Solver, Technique};
use ninefold_operations::{SolverFields, has_marks, the_solution};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};

use crate::input::{self, Input, Line};
use crate::refusal;
use crate::settings::{
    self, Any, Maybe, Settings, number, seed_or_drawn, whole_number, wrong_type,
};
use crate::waiting::{beside, here};

/// The solver, and its seed if it takes one.
pub fn solver_and_seed(spec: &Any, seed: Maybe) -> PyResult<(Solver, Option<u64>)> {
    let text = spec.cast::<PyString>().map_err(|_| wrong_type("solver", "a SPEC", spec))?;
    let solver = match text.to_str()? {
        "exact" => Solver::default(),
        spec => spec.parse::<Solver>().map_err(refusal)?,
    };
    let seed = (solver.is_seeded() || seed.is_some()).then(|| seed_or_drawn(seed)).transpose()?;
    let seed = seed.filter(|_| solver.is_seeded());
    Ok((solver, seed))
}

type Solved =
    (Line, &'static str, Option<Line>, Vec<Line>, Option<Line>, u64, u64, u64, Option<u64>);

#[pyfunction]
pub fn solve(
    puzzle: &Any,
    solver: &Any,
    seed: Maybe,
    first: bool,
    settings: Settings,
) -> PyResult<Solved> {
    let (py, input, spec) = (puzzle.py(), Input::new(puzzle)?, solver);
    let (puzzle, (solver, seed)) = (input.puzzle(), solver_and_seed(spec, seed)?);
    let options = settings::options(settings)?.first(first).seed(seed.unwrap_or(0));
    solver.check(puzzle).map_err(refusal)?;
    let outcome = if spec.extract::<&str>()? != "exact" {
        beside(py, None, |cancel| solver.solve(puzzle, &options.cancel(cancel)))?
    } else if puzzle.shape() == Shape::CLASSIC {
        // It ends within a millisecond or so; taking the GIL back could take longer.
        solver.solve(puzzle, &options)
    } else {
        here(py, options, |options| solver.solve(puzzle, options))?
    };
    let (line, work) = (|grid| input.line_of(grid), outcome.work());
    let both = outcome.solution().zip(outcome.other_solution());
    Ok((
        input.line(),
        outcome.status().name(),
        the_solution(&outcome).map(line),
        both.map_or(Vec::new(), |(first, second)| vec![line(first), line(second)]),
        outcome.best_grid().map(line),
        work.evaluations,
        work.iterations,
        work.restarts,
        seed,
    ))
}

#[pyfunction]
pub fn count(puzzle: &Any, limit: &Any, settings: Settings) -> PyResult<(&'static str, u64, bool)> {
    let (py, input) = (puzzle.py(), Input::new(puzzle)?);
    let (puzzle, limit) = (input.puzzle(), whole_number("limit", limit, 1, u64::MAX)?);
    let options = settings::options(settings)?;
    // On a large grid, the calling thread may wait long for another's share.
    let count = if puzzle.shape().side() <= 9 {
        here(py, options, |options| puzzle.count_with(limit, options))?
    } else {
        beside(py, None, |cancel| puzzle.count_with(limit, &options.cancel(cancel)))?
    };
    Ok((count.status().name(), count.solutions(), count.is_complete()))
}

pub fn rater(ceiling: Maybe) -> PyResult<Rater> {
    let ceiling = ceiling.map(|ceiling| number("ceiling", &ceiling)).transpose()?;
    ninefold_operations::rater(ceiling).map_err(refusal)
}

/// A person's time takes longer to work out than most ratings do, so that waits until it is asked for.
#[pyclass(frozen)]
pub struct Estimate(Rating);

#[pymethods]
impl Estimate {
    #[getter]
    fn seconds(&self) -> Option<u64> {
        self.0.human_seconds().map(|seconds| seconds as u64)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Any<'py>, Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let namespace = py.import("types")?.getattr("SimpleNamespace")?;
        Ok((namespace, PyTuple::empty(py), [("seconds", self.seconds())].into_py_dict(py)?))
    }
}

type Figure = Option<f64>;
type Rated = (
    &'static str,
    Figure,
    Figure,
    Figure,
    Option<&'static str>,
    Figure,
    Vec<&'static str>,
    Estimate,
);

#[pyfunction]
pub fn rate(puzzle: &Any, ceiling: Maybe, settings: Settings) -> PyResult<Rated> {
    let (input, rater, options) =
        (Input::new(puzzle)?, rater(ceiling)?, settings::options(settings)?);
    let rating = here(puzzle.py(), options, |options| rater.rate(input.puzzle(), options))?;
    Ok((
        rating.status().name(),
        rating.er(),
        rating.ep(),
        rating.ed(),
        rating.grade().map(|grade| grade.name()),
        rating.lower_bound(),
        rating.techniques().map(Technique::name).collect(),
        Estimate(rating),
    ))
}

fn equivalent(input: &Input, puzzle: &Puzzle) -> Line {
    input::line(input.notation().puzzle(puzzle), puzzle.shape())
}

#[pyfunction]
pub fn canonical(puzzle: &Any) -> PyResult<Line> {
    let input = Input::new(puzzle)?;
    Ok(equivalent(&input, &input.puzzle().canonical().map_err(refusal)?))
}

#[pyfunction]
pub fn shuffle(puzzle: &Any, seed: Maybe) -> PyResult<Line> {
    let (input, mut random) = (Input::new(puzzle)?, Random::new(seed_or_drawn(seed)?, 0));
    Ok(equivalent(&input, &input.puzzle().shuffled(&mut random)))
}

#[pyfunction]
pub fn line(puzzle: &Any, boxes: Maybe) -> PyResult<Line> {
    Ok(Input::with_shape(puzzle, settings::shape(boxes)?)?.line())
}

/// The puzzle as SVG, with the other digits of `filled` as entries.
#[pyfunction]
pub fn draw(puzzle: &Any, filled: Maybe) -> PyResult<String> {
    let input = Input::new(puzzle)?;
    let mut game = input.game();
    if let Some(filled) = filled.as_ref().map(Input::new).transpose()? {
        let (givens, filled) = (game.givens().clone(), filled.puzzle().givens());
        game = Puzzle::new(givens.clone()).into();
        for cell in givens.shape().cells().filter(|&cell| givens.get(cell).is_none()) {
            game.enter(cell, filled.get(cell)).map_err(refusal)?;
        }
    }
    Ok(Picture::new(&game).notation(input.notation()).candidates(has_marks(&game)).to_string())
}

/// The catalogue, as JSON.
#[pyfunction]
pub fn solvers() -> PyResult<String> {
    let all: Vec<_> = Solver::catalogue().iter().map(SolverFields::from).collect();
    serde_json::to_string(&all).map_err(refusal)
}
