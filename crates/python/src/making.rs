//! Making puzzles: here, or as legs that other machines make and this one assembles.

use ninefold::internal::Batch;
use ninefold::{Generator, Grid, Puzzle, Shape};
use ninefold_operations::Order;
use pyo3::prelude::*;

use crate::refusal;
use crate::rows::{Stack, Stacked};
use crate::settings::{self, Any, Maybe, Settings};
use crate::waiting::beside;

/// A [`Batch`], with its grids' digits in a row.
type Leg = (Vec<u8>, Vec<u8>, u64, u64);

fn read_order(json: &str) -> PyResult<(Generator, Shape)> {
    let value: serde_json::Value = serde_json::from_str(json).map_err(refusal)?;
    let order: Order = serde_path_to_error::deserialize(value).map_err(refusal)?;
    Ok((order.generator().map_err(refusal)?, order.shape().map_err(refusal)?))
}

#[pyfunction]
pub fn check_order(order: &str, settings: Settings) -> PyResult<()> {
    settings::options(settings).and(read_order(order)).map(drop)
}

#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    order: &str,
    count: u64,
    seed: u64,
    settings: Settings,
) -> PyResult<Stacked<'py>> {
    let ((generator, shape), options) =
        (read_order(order)?, settings::options(settings)?.seed(seed));
    let mut stack = Stack::new(Some(shape));
    let made = beside(py, None, |cancel| {
        generator.generate_with(count, &options.cancel(cancel), |puzzles, _| stack.extend(puzzles))
    });
    made?.map_err(refusal)?;
    stack.finish(py)
}

/// The legs from the first of these numbers up to the second.
#[pyfunction]
pub fn make_legs(
    py: Python,
    order: &str,
    count: u64,
    seed: u64,
    numbers: (u64, u64),
    settings: Settings,
    tick: Maybe,
) -> PyResult<Vec<Leg>> {
    let (generator, options) = (read_order(order)?.0, settings::options(settings)?.seed(seed));
    let pack = |batch: Batch| {
        let puzzles = batch.puzzles.iter().flat_map(|puzzle| puzzle.givens().digits()).copied();
        let forms = batch.canonical_forms.iter().flat_map(Grid::digits).copied();
        (puzzles.collect(), forms.collect(), batch.audited, batch.ambiguous)
    };
    let legs = beside(py, tick.as_ref(), |cancel| {
        let options = options.cancel(cancel);
        let batches = (numbers.0..numbers.1)
            .map_while(|number| generator.batch(number, count, &options).transpose());
        batches.map(|batch| batch.map(pack)).collect::<Result<_, _>>()
    });
    legs?.map_err(refusal)
}

#[pyfunction]
pub fn assemble<'py>(order: &str, count: u64, legs: &Any<'py>) -> PyResult<Stacked<'py>> {
    let ((generator, shape), mut failure) = (read_order(order)?, Ok(()));
    let grids = |digits: Vec<u8>| {
        let grids =
            digits.chunks(shape.cell_count()).map(|digits| Grid::from_digits(shape, digits));
        grids.collect::<Result<Vec<_>, _>>().map_err(refusal)
    };
    let unpack = |leg: PyResult<Any>| {
        let (puzzles, forms, audited, ambiguous): Leg = leg?.extract()?;
        let puzzles = grids(puzzles)?.into_iter().map(Puzzle::new).collect();
        PyResult::Ok(Batch { puzzles, canonical_forms: grids(forms)?, audited, ambiguous })
    };
    let batches =
        legs.try_iter()?.map_while(|leg| unpack(leg).map_err(|error| failure = Err(error)).ok());
    let mut stack = Stack::new(Some(shape));
    let made = generator.assemble(count, batches, |puzzles, _| stack.extend(puzzles));
    failure.and(made.map_err(refusal))?;
    stack.finish(legs.py())
}
