//! Making puzzles: here, or as batches that other machines make and this one assembles.

use ninefold::internal::Batch;
use ninefold::{Generator, Grid, Notation, Options, Puzzle, Shape};
use ninefold_operations::Subject;
use ninefold_operations::generate::GenerateRequest;
use pyo3::prelude::*;

use crate::error::{bad_argument, in_row, refusal};
use crate::input::Input;
use crate::results::Line;
use crate::rows::{Stack, Stacked};
use crate::settings::{self, Any, Maybe, Settings};
use crate::waiting::beside;

/// A [`Batch`], with its grids' digits in a row. Puzzles with invented clues are text instead.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Packed {
    puzzles: Vec<u8>,
    lines: Vec<String>,
    canonical_forms: Vec<u8>,
    audited: u64,
    ambiguous: u64,
}

/// The puzzles so far. Those that share their rules fit in an array.
enum Made {
    Alike(Stack),
    Invented(Vec<Puzzle>),
}

#[derive(IntoPyObject)]
pub enum Finished<'py> {
    Alike(Stacked<'py>),
    Invented(Vec<Line>),
}

impl Made {
    fn new(model: Option<Puzzle>) -> Self {
        model.map_or(Self::Invented(Vec::new()), |model| Self::Alike(Stack::like(model)))
    }

    fn extend(&mut self, puzzles: &[Puzzle]) {
        match self {
            Self::Alike(stack) => stack.extend(puzzles),
            Self::Invented(all) => all.extend_from_slice(puzzles),
        }
    }

    fn finish(self, py: Python) -> PyResult<Finished> {
        let line = |puzzle: &Puzzle| Line::of_puzzle(puzzle, Notation::usual(puzzle.shape()));
        match self {
            Self::Alike(stack) => stack.finish(py).map(Finished::Alike),
            Self::Invented(all) => Ok(Finished::Invented(all.iter().map(line).collect())),
        }
    }
}

/// A request is JSON, so that it can be sent to other machines as it is. Unless clues are invented, the
/// result has an empty puzzle with the rules that all share.
fn read_request(json: &str) -> PyResult<(Generator, Option<Puzzle>)> {
    let value: serde_json::Value = serde_json::from_str(json).map_err(bad_argument)?;
    let request: GenerateRequest = serde_path_to_error::deserialize(value).map_err(bad_argument)?;
    let generator = request.generator().map_err(refusal)?;
    let model = request.variant.is_none().then(|| generator.blank()).transpose();
    Ok((generator, model.map_err(refusal)?))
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

fn excluding(mut generator: Generator, puzzles: &[Any]) -> PyResult<Generator> {
    for (index, puzzle) in puzzles.iter().enumerate() {
        let input = Input::new(puzzle).map_err(|error| in_row(puzzle.py(), error, index))?;
        generator = generator.exclude([input.puzzle()]);
        puzzle.py().check_signals()?;
    }
    Ok(generator)
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the public function")]
pub fn generate<'py>(
    py: Python<'py>,
    request: &str,
    count: u64,
    seed: u64,
    timeout: Maybe<'py>,
    threads: Maybe<'py>,
    max_evaluations: Maybe,
    excluded: Vec<Any<'py>>,
) -> PyResult<Finished<'py>> {
    let (generator, model) = read_request(request)?;
    let generator = excluding(generator, &excluded)?;
    let options = options(Settings { timeout, threads }, max_evaluations)?.seed(seed);
    let mut stack = Made::new(model);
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
    let (generator, model) = read_request(request)?;
    let options = options(Settings::threaded(None), max_evaluations)?.threads(1).seed(seed);
    let pack = |batch: Batch| {
        let (alike, invented) =
            batch.puzzles.split_at(if model.is_some() { batch.puzzles.len() } else { 0 });
        let puzzles = alike.iter().flat_map(|puzzle| puzzle.givens().digits()).copied();
        let lines = invented.iter().map(Puzzle::to_string).collect();
        let forms = batch.canonical_forms.iter().flat_map(Grid::digits).copied();
        let (audited, ambiguous) = (batch.audited, batch.ambiguous);
        Packed {
            puzzles: puzzles.collect(),
            lines,
            canonical_forms: forms.collect(),
            audited,
            ambiguous,
        }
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
pub fn assemble<'py>(
    request: &str,
    count: u64,
    packed: &Any<'py>,
    excluded: Vec<Any>,
) -> PyResult<Finished<'py>> {
    let ((generator, model), mut failure) = (read_request(request)?, Ok(()));
    let generator = excluding(generator, &excluded)?;
    let shape = model.as_ref().map_or(Shape::CLASSIC, Puzzle::shape);
    let grids = |digits: Vec<u8>| {
        let grids =
            digits.chunks(shape.cell_count()).map(|digits| Grid::from_digits(shape, digits));
        grids.collect::<Result<Vec<_>, _>>().map_err(refusal)
    };
    let unpack = |one: PyResult<Any>| {
        let Packed { puzzles, lines, canonical_forms: forms, audited, ambiguous } =
            one?.extract()?;
        let alike = grids(puzzles)?.into_iter().map(|grid| Ok(Puzzle::new(grid)));
        let puzzles = alike
            .chain(lines.iter().map(|line| line.parse().map_err(refusal)))
            .collect::<PyResult<_>>()?;
        PyResult::Ok(Batch { puzzles, canonical_forms: grids(forms)?, audited, ambiguous })
    };
    let batches =
        packed.try_iter()?.map_while(|one| unpack(one).map_err(|error| failure = Err(error)).ok());
    let mut stack = Made::new(model);
    let made = generator.assemble(count, batches, |puzzles, _| stack.extend(puzzles));
    failure.and(made.map_err(refusal))?;
    stack.finish(packed.py())
}
