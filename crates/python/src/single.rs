//! Calls on one puzzle. [`call`] serves any operation; the others are quicker ways to the common ones.

use ninefold::{Options, Puzzle, Rating, Shape};
use ninefold_operations::canonical::Canonical;
use ninefold_operations::count::{CountResponse, CountSolutions};
use ninefold_operations::draw::{Draw, filled_in};
use ninefold_operations::rate::{RateResponse, human_seconds};
use ninefold_operations::shuffle::Shuffle;
use ninefold_operations::solve::{the_solution, two_solutions};
use ninefold_operations::{Operation, Subject};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use pythonize::{Depythonizer, pythonize};

use crate::error::{bad_argument, refusal};
use crate::input::{Input, own_rules};
use crate::results::{Line, instance, rules_text};
use crate::settings::{self, Any, Maybe, Settings, seed_or_drawn, whole_number};
use crate::waiting::{beside, here};

/// Runs the operation of this name. The request and the response are plain dicts.
#[pyfunction]
pub fn call<'py>(
    name: &str,
    puzzle: &Any<'py>,
    rules: Maybe,
    request: &Any<'py>,
    timeout: Maybe<'py>,
) -> PyResult<Any<'py>> {
    let input = Input::read_as(puzzle, &settings::read_as(None, rules)?)?;
    let options = Settings::timed(timeout).options()?;
    macro_rules! by_name {
        ($($(#[$doc:meta])* $name:ident: $operation:ty,)*) => {
            match name {
                $(stringify!($name) => respond::<$operation>(&input, request, options),)*
                _ => Err(bad_argument(format!("there is no operation {name}"))),
            }
        };
    }
    ninefold_operations::with_operations!(by_name)
}

fn respond<'py, O>(input: &Input, request: &Any<'py>, options: Options) -> PyResult<Any<'py>>
where
    O: Operation<Output: Send> + Sync,
{
    let py = request.py();
    let request = serde_path_to_error::deserialize(&mut Depythonizer::from_object(request));
    let operation = O::new(request.map_err(bad_argument)?).map_err(refusal)?;
    let output = beside(py, None, |cancel| operation.run(input, &options.cancel(cancel)))?;
    Ok(pythonize(py, &operation.respond(input, &output.map_err(refusal)?))?)
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the public function")]
pub fn solve<'py>(
    puzzle: &Any<'py>,
    rules: Maybe,
    solver: &Any<'py>,
    seed: Maybe<'py>,
    first: bool,
    timeout: Maybe<'py>,
    threads: Maybe<'py>,
    max_evaluations: Maybe<'py>,
) -> PyResult<Any<'py>> {
    let (py, input) = (puzzle.py(), Input::read_as(puzzle, &settings::read_as(None, rules)?)?);
    let (solve, is_exact) = settings::solve(solver, seed, first, max_evaluations)?;
    let options = Settings { timeout, threads }.options()?;
    let outcome = if !is_exact {
        beside(py, None, |cancel| solve.run(&input, &options.cancel(cancel)))?
    } else if input.puzzle().shape() == Shape::CLASSIC && !input.puzzle().has_rules() {
        // It ends within a millisecond or so; taking the GIL back could take longer.
        solve.run(&input, &options)
    } else {
        here(py, options, |options| solve.run(&input, options))?
    };
    let outcome = outcome.map_err(refusal)?;
    let (line, work) = (|grid| input.line_of(grid), outcome.work());
    Ok(instance!(
        py,
        Outcome {
            status: outcome.status().name(),
            solution: the_solution(&outcome).map(line),
            solutions: two_solutions(&outcome).map_or(Vec::new(), |both| both.map(line).into()),
            best_grid: outcome.best_grid().map(line),
            evaluations: work.evaluations,
            iterations: work.iterations,
            restarts: work.restarts,
            seed: solve.seed,
            puzzle: input.puzzle_line(),
        }
    ))
}

#[pyfunction]
pub fn count<'py>(
    puzzle: &Any<'py>,
    rules: Maybe,
    limit: &Any<'py>,
    timeout: Maybe<'py>,
    threads: Maybe<'py>,
) -> PyResult<Any<'py>> {
    let (py, input) = (puzzle.py(), Input::read_as(puzzle, &settings::read_as(None, rules)?)?);
    let counting = CountSolutions { limit: whole_number("limit", limit, 1, u64::MAX)? };
    let options = Settings { timeout, threads }.options()?;
    // On a large grid or a variant, the calling thread may wait long for another's share.
    let count = if input.puzzle().shape().side() <= 9 && !input.puzzle().has_rules() {
        here(py, options, |options| counting.run(&input, options))?
    } else {
        beside(py, None, |cancel| counting.run(&input, &options.cancel(cancel)))?
    };
    let CountResponse { status, count, complete } = count.map_err(refusal)?.into();
    Ok(instance!(py, Count { status: status, count: count, complete: complete }))
}

/// A person's time takes longer to work out than most ratings do, so that waits until it is asked for.
#[pyclass(frozen)]
pub struct Estimate(Rating);

#[pymethods]
impl Estimate {
    #[getter]
    fn seconds(&self) -> Option<u64> {
        human_seconds(&self.0)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Any<'py>, Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let namespace = py.import("types")?.getattr("SimpleNamespace")?;
        Ok((namespace, PyTuple::empty(py), [("seconds", self.seconds())].into_py_dict(py)?))
    }
}

#[pyfunction]
pub fn rate<'py>(puzzle: &Any<'py>, ceiling: Maybe, timeout: Maybe) -> PyResult<Any<'py>> {
    let (py, input, rate) = (puzzle.py(), Input::new(puzzle)?, settings::rate(ceiling)?);
    let options = Settings::timed(timeout).options()?;
    let rating = here(py, options, |options| rate.run(&input, options))?.map_err(refusal)?;
    let response = RateResponse::without_time(&rating);
    Ok(instance!(
        py,
        Rating {
            status: response.status,
            er: response.er,
            ep: response.ep,
            ed: response.ed,
            grade: response.grade,
            lower_bound: response.lower_bound,
            techniques: response.techniques,
            _estimate: Estimate(rating),
        }
    ))
}

fn equivalent(value: &Any, operation: &impl Operation<Output = Puzzle>) -> PyResult<Line> {
    let input = Input::new(value)?;
    let puzzle = operation.run(&input, &Options::new()).map_err(refusal)?;
    // A solution came without its rules in its text, and goes back so.
    let is_solution = puzzle.givens().clue_count() == puzzle.shape().cell_count()
        && !puzzle.has_marks()
        && own_rules(value)?.is_some();
    Ok(match is_solution {
        true => Line::of_grid(puzzle.givens(), &puzzle, input.notation()),
        false => Line::of_puzzle(&puzzle, input.notation()),
    })
}

#[pyfunction]
pub fn canonical(puzzle: &Any) -> PyResult<Line> {
    equivalent(puzzle, &Canonical)
}

#[pyfunction]
pub fn shuffle(puzzle: &Any, seed: Maybe) -> PyResult<Line> {
    equivalent(puzzle, &Shuffle { seed: seed_or_drawn(seed)? })
}

#[pyfunction]
pub fn grid(puzzle: &Any, boxes: Maybe, rules: Maybe) -> PyResult<Line> {
    Input::read_as(puzzle, &settings::read_as(boxes, rules)?)?.line()
}

#[pyfunction]
pub fn rules_of(puzzle: &Any) -> PyResult<String> {
    Ok(rules_text(Input::new(puzzle)?.puzzle()).unwrap_or_default())
}

/// The puzzle as SVG, with the other digits of `filled` as entries.
#[pyfunction]
pub fn draw(puzzle: &Any, filled: Maybe) -> PyResult<String> {
    let (input, draw, options) = (Input::new(puzzle)?, Draw::default(), Options::new());
    let picture = match filled.as_ref().map(Input::new).transpose()? {
        Some(filled) => filled_in(&input, filled.puzzle().givens())
            .and_then(|played| draw.run(&played, &options)),
        None => draw.run(&input, &options),
    };
    picture.map_err(refusal)
}

#[pyfunction]
pub fn solvers(py: Python) -> PyResult<Any> {
    Ok(pythonize(py, &ninefold_operations::solvers::solvers())?)
}
