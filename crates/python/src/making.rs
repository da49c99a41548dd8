//! Making puzzles: here, or as batches that other machines make and this one assembles.

use ninefold::internal::Batch;
use ninefold::{Generator, Grid, Options, Puzzle, Shape};
use ninefold_operations::generate::GenerateRequest;
use pyo3::prelude::*;

use crate::error::{bad_argument, refusal};
use crate::rows::{Stack, Stacked};
use crate::settings::{self, Any, Maybe, Settings};
use crate::waiting::beside;

/// A [`Batch`], with its grids' digits in a row.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Packed {
    puzzles: Vec<u8>,
    canonical_forms: Vec<u8>,
    audited: u64,
    ambiguous: u64,
}

/// A request is JSON, so that it can be sent to other machines as it is.
fn read_request(json: &str) -> PyResult<(Generator, Shape)> {
    let value: serde_json::Value = serde_json::from_str(json).map_err(bad_argument)?;
    let request: GenerateRequest = serde_path_to_error::deserialize(value).map_err(bad_argument)?;
    Ok((request.generator().map_err(refusal)?, request.shape().map_err(refusal)?))
}

fn options(settings: Settings, max_evaluations: Maybe) -> PyResult<Options> {
    let budget = settings::budget(max_evaluations)?;
    Ok(budget.into_iter().fold(settings.options()?, Options::max_evaluations))
}

#[pyfunction]
pub fn check_request<'py>(
    request: &str,
    timeout: Maybe<'py>,
    threads: Maybe<'py>,
    max_evaluations: Maybe,
) -> PyResult<()> {
    options(Settings { timeout, threads }, max_evaluations).and(read_request(request)).map(drop)
}

#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    request: &str,
    count: u64,
    seed: u64,
    timeout: Maybe<'py>,
    threads: Maybe<'py>,
    max_evaluations: Maybe,
) -> PyResult<Stacked<'py>> {
    let (generator, shape) = read_request(request)?;
    let options = options(Settings { timeout, threads }, max_evaluations)?.seed(seed);
    let mut stack = Stack::of_shape(shape);
    let made = beside(py, None, |cancel| {
        generator.generate_with(count, &options.cancel(cancel), |puzzles, _| stack.extend(puzzles))
    });
    made?.map_err(refusal)?;
    stack.finish(py)
}

/// The batches from the first of these numbers up to the second.
#[pyfunction]
pub fn make_batches(
    py: Python,
    request: &str,
    count: u64,
    seed: u64,
    numbers: (u64, u64),
    max_evaluations: Maybe,
    tick: Maybe,
) -> PyResult<Vec<Packed>> {
    let generator = read_request(request)?.0;
    let options = options(Settings::threaded(None), max_evaluations)?.threads(1).seed(seed);
    let pack = |batch: Batch| {
        let puzzles = batch.puzzles.iter().flat_map(|puzzle| puzzle.givens().digits()).copied();
        let forms = batch.canonical_forms.iter().flat_map(Grid::digits).copied();
        let (audited, ambiguous) = (batch.audited, batch.ambiguous);
        Packed { puzzles: puzzles.collect(), canonical_forms: forms.collect(), audited, ambiguous }
    };
    let packed = beside(py, tick.as_ref(), |cancel| {
        let options = options.cancel(cancel);
        let batches = (numbers.0..numbers.1)
            .map_while(|number| generator.batch(number, count, &options).transpose());
        batches.map(|batch| batch.map(pack)).collect::<Result<_, _>>()
    });
    packed?.map_err(refusal)
}

#[pyfunction]
pub fn assemble<'py>(request: &str, count: u64, packed: &Any<'py>) -> PyResult<Stacked<'py>> {
    let ((generator, shape), mut failure) = (read_request(request)?, Ok(()));
    let grids = |digits: Vec<u8>| {
        let grids =
            digits.chunks(shape.cell_count()).map(|digits| Grid::from_digits(shape, digits));
        grids.collect::<Result<Vec<_>, _>>().map_err(refusal)
    };
    let unpack = |one: PyResult<Any>| {
        let Packed { puzzles, canonical_forms: forms, audited, ambiguous } = one?.extract()?;
        let puzzles = grids(puzzles)?.into_iter().map(Puzzle::new).collect();
        PyResult::Ok(Batch { puzzles, canonical_forms: grids(forms)?, audited, ambiguous })
    };
    let batches =
        packed.try_iter()?.map_while(|one| unpack(one).map_err(|error| failure = Err(error)).ok());
    let mut stack = Stack::of_shape(shape);
    let made = generator.assemble(count, batches, |puzzles, _| stack.extend(puzzles));
    failure.and(made.map_err(refusal))?;
    stack.finish(packed.py())
}
