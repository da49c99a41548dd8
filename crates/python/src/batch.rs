//! Calls on the rows of an array. Each thread takes a chunk from reading to writing, while it is in its cache.

use std::sync::Mutex;

use ninefold::internal::{lock, run_on};
use ninefold::{Options, Puzzle, Status};
use ninefold_operations::Operation;
use ninefold_operations::canonical::Canonical;
use ninefold_operations::count::CountSolutions;
use ninefold_operations::shuffle::Shuffle;
use ninefold_operations::solve::the_solution;
use numpy::prelude::*;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;

use crate::results::rules_text;
use crate::rows::{Fault, Given, Rows, Stacked, check_fits, raise};
use crate::settings::{self, Any, Maybe, Settings, seed_or_drawn, whole_number};
use crate::waiting::beside;

/// Enough to keep the lanes full, and few enough for the cache.
const QUICK: usize = 4096;
/// So few quick puzzles take no longer than starting a thread.
const FEW: usize = 256;

/// A word of up to eight letters, as NumPy's `U8` holds it.
type Word = [u32; 8];
type Flat<'py, T> = Bound<'py, PyArray1<T>>;

#[inline]
fn word(text: &str) -> Word {
    let mut word = [0; _];
    word.iter_mut().zip(text.bytes()).for_each(|(letter, byte)| *letter = byte.into());
    word
}

fn words(py: Python, words: Vec<Word>) -> Flat<u32> {
    words.into_flattened().into_pyarray(py)
}

/// Clearing it first would be a pass over all of it on one thread.
fn unwritten<T: Element>(py: Python, length: usize) -> PyResult<Flat<T>> {
    Ok(py.import("numpy")?.call_method1("empty", (length, T::get_dtype(py)))?.cast_into()?)
}

struct Batch<'a> {
    rows: &'a Rows<'a>,
    options: Options,
    /// Whether the whole is over too soon for a bad row to waste anybody's time.
    is_quick: bool,
    /// The rows in a chunk.
    length: usize,
}

impl<'a> Batch<'a> {
    fn new(rows: &'a Rows<'a>, options: Options, is_quick: bool) -> Self {
        let share = rows.count.div_ceil(6 * options.thread_count());
        let length = if is_quick { share.clamp(FEW, QUICK) } else { (share / 8).clamp(1, FEW) };
        Self { rows, options, is_quick, length }
    }

    /// Calls `work` with each chunk's first index, its puzzles, and its part of the `outputs`.
    fn run<O: Send>(
        &self,
        py: Python,
        outputs: impl Iterator<Item = O> + Send,
        work: impl Fn(usize, &[Puzzle], &Options, O) -> Result<(), Fault> + Sync,
    ) -> PyResult<()> {
        let (rows, length, threads) = (self.rows, self.length, self.options.thread_count());
        let workers = threads.min(rows.count.div_ceil(length)).max(1);
        let chunk = |first| first..rows.count.min(first + length);
        let (queue, faults) =
            (Mutex::new((0..).step_by(length).zip(outputs)), Mutex::new(Vec::new()));
        let take_turns = |options: &Options, is_cancelled: &dyn Fn() -> bool| {
            let (mut puzzles, next) = (Vec::new(), || lock(&queue).next());
            while lock(&faults).is_empty()
                && !is_cancelled()
                && let Some((first, output)) = next()
            {
                let read = rows.read(chunk(first), &mut puzzles);
                let fault = read.and_then(|()| work(first, &puzzles, options, output)).err();
                lock(&faults).extend(fault);
            }
        };
        let options = self.options.clone().threads(threads / workers);
        if self.is_quick && rows.count <= FEW {
            py.detach(|| take_turns(&options, &|| false));
        } else {
            beside(py, None, |cancel| {
                let (options, mut puzzles) = (options.cancel(cancel), Vec::new());
                let unread = (0..rows.count)
                    .step_by(length)
                    .take_while(|_| !self.is_quick && !cancel.is_cancelled());
                let fault =
                    unread.map(chunk).find_map(|chunk| rows.read(chunk, &mut puzzles).err());
                lock(&faults).extend(fault);
                run_on(workers, || take_turns(&options, &|| cancel.is_cancelled()));
            })?;
        }
        lock(&faults)
            .drain(..)
            .min_by_key(|fault| fault.0)
            .map_or(Ok(()), |fault| Err(raise(fault)))
    }

    /// A puzzle for each puzzle. It is an error unless one array can hold them all.
    fn map<'py>(
        &self,
        py: Python<'py>,
        make: impl Fn(usize, &Puzzle) -> Result<Puzzle, ninefold::Error> + Sync,
    ) -> PyResult<Stacked<'py>> {
        let cells = self.rows.cell_count();
        let mut all = vec![0; self.rows.count * cells];
        // Shuffling moves rules such as `odd`, so the array's rules are those of its first new puzzle.
        let mut first_row = Vec::new();
        self.rows.read(0..self.rows.count.min(1), &mut first_row).map_err(raise)?;
        let model = first_row.first().map(|puzzle| make(0, puzzle)).transpose();
        let model = model.map_err(|cause| raise((0, cause)))?.unwrap_or(self.rows.model.clone());
        self.run(py, all.chunks_mut(self.length * cells), |first, puzzles, _, digits| {
            for ((index, puzzle), digits) in (first..).zip(puzzles).zip(digits.chunks_mut(cells)) {
                let made = make(index, puzzle).map_err(|cause| (index, cause))?;
                check_fits(&made, &model).map_err(|cause| (index, cause))?;
                digits.copy_from_slice(made.givens().digits());
            }
            Ok(())
        })?;
        Ok((all.into_pyarray(py).reshape([self.rows.count, cells])?, rules_text(&model)))
    }
}

#[derive(IntoPyObject)]
pub struct Outcomes<'py> {
    status: Flat<'py, u32>,
    solution: Flat<'py, u8>,
    evaluations: Flat<'py, i64>,
    seed: Option<u64>,
    rules: Option<String>,
}

#[pyfunction]
pub fn solve_batch<'py>(
    puzzles: Given,
    solver: &Any<'py>,
    seed: Maybe,
    first: bool,
    timeout: Maybe<'py>,
    threads: Maybe<'py>,
    max_evaluations: Maybe,
) -> PyResult<Outcomes<'py>> {
    let (py, rows) = (solver.py(), Rows::new(&puzzles)?);
    let (solve, is_exact) = settings::solve(solver, seed, first, max_evaluations)?;
    let options = Settings { timeout, threads }.options()?;
    let is_quick = is_exact && rows.are_classic_9x9();
    let (batch, cells) = (Batch::new(&rows, options, is_quick), rows.cell_count());

    let (statuses, evaluations) =
        (unwritten::<u32>(py, 8 * rows.count)?, unwritten(py, rows.count)?);
    let solutions = unwritten::<u8>(py, rows.count * cells)?;
    let mut lent = (statuses.readwrite(), evaluations.readwrite(), solutions.readwrite());
    let outputs = lent.0.as_slice_mut()?.as_chunks_mut().0.chunks_mut(batch.length);
    let outputs = outputs.zip(lent.1.as_slice_mut()?.chunks_mut(batch.length));
    let outputs = outputs.zip(lent.2.as_slice_mut()?.chunks_mut(batch.length * cells));
    batch.run(py, outputs, |first, puzzles, options, ((statuses, evaluations), solutions)| {
        for (index, puzzle) in (first..).zip(puzzles).take_while(|_| !is_quick) {
            solve.solver.check(puzzle).map_err(|cause| (index, cause))?;
        }
        let outcomes = solve.run_batch((first as u64..).zip(puzzles), options);
        let unique = word(Status::Unique.name());
        for (place, outcome) in outcomes.iter().enumerate() {
            let status = outcome.status();
            statuses[place] = if status == Status::Unique { unique } else { word(status.name()) };
            evaluations[place] = outcome.work().evaluations as i64;
            let row = &mut solutions[place * cells..][..cells];
            match the_solution(outcome) {
                Some(solution) => row.copy_from_slice(solution.digits()),
                None => row.fill(0),
            }
        }
        Ok(())
    })?;
    let (seed, rules) = (solve.seed, rows.shared_rules());
    Ok(Outcomes { status: statuses, solution: solutions, evaluations, seed, rules })
}

#[derive(IntoPyObject)]
pub struct Counts<'py> {
    status: Flat<'py, u32>,
    count: Flat<'py, i64>,
    complete: Flat<'py, bool>,
}

#[pyfunction]
pub fn count_batch<'py>(
    puzzles: Given,
    limit: &Any<'py>,
    timeout: Maybe<'py>,
    threads: Maybe<'py>,
) -> PyResult<Counts<'py>> {
    let (py, rows) = (limit.py(), Rows::new(&puzzles)?);
    let limit = whole_number("limit", limit, 1, u64::MAX)?;
    let is_quick = rows.are_classic_9x9() && limit <= 100;
    let batch = Batch::new(&rows, Settings { timeout, threads }.options()?, is_quick);
    let counting = CountSolutions { limit };
    let mut all = vec![(Word::default(), (0, false)); rows.count];
    batch.run(py, all.chunks_mut(batch.length), |_, puzzles, options, all| {
        for (own, count) in all.iter_mut().zip(counting.run_batch(puzzles, options)) {
            *own = (word(count.status().name()), (count.solutions() as i64, count.is_complete()));
        }
        Ok(())
    })?;
    let (statuses, (counts, complete)): (_, (Vec<_>, Vec<_>)) = all.into_iter().unzip();
    let (count, complete) = (counts.into_pyarray(py), complete.into_pyarray(py));
    Ok(Counts { status: words(py, statuses), count, complete })
}

#[derive(IntoPyObject)]
pub struct Ratings<'py> {
    status: Flat<'py, u32>,
    grade: Flat<'py, u32>,
    er: Flat<'py, f64>,
    ep: Flat<'py, f64>,
    ed: Flat<'py, f64>,
    lower_bound: Flat<'py, f64>,
}

#[pyfunction]
pub fn rate_batch<'py>(
    py: Python<'py>,
    puzzles: Given,
    ceiling: Maybe,
    timeout: Maybe<'py>,
    threads: Maybe<'py>,
) -> PyResult<Ratings<'py>> {
    let (rows, rate) = (Rows::new(&puzzles)?, settings::rate(ceiling)?);
    let options = Settings { timeout, threads }.options()?;
    // One rating can take as long as a hundred thousand others.
    let batch = Batch { length: 1, ..Batch::new(&rows, options, false) };
    let mut all = vec![(Word::default(), (Word::default(), [0.0; 4])); rows.count];
    batch.run(py, all.iter_mut(), |index, puzzles, options, own| {
        let rating = rate.run(&puzzles[0], options).map_err(|cause| (index, cause))?;
        let grade = word(rating.grade().map_or("", |grade| grade.name()));
        let figures = [rating.er(), rating.ep(), rating.ed(), rating.lower_bound()];
        *own = (word(rating.status().name()), (grade, figures.map(|one| one.unwrap_or(f64::NAN))));
        Ok(())
    })?;
    let (statuses, (grades, figures)): (_, (_, Vec<_>)) = all.into_iter().unzip();
    let [er, ep, ed, lower_bound] =
        [0, 1, 2, 3].map(|place| PyArray1::from_iter(py, figures.iter().map(|row| row[place])));
    Ok(Ratings { status: words(py, statuses), grade: words(py, grades), er, ep, ed, lower_bound })
}

#[pyfunction]
pub fn canonical_batch<'py>(
    py: Python<'py>,
    puzzles: Given,
    threads: Maybe,
) -> PyResult<Stacked<'py>> {
    let rows = Rows::new(&puzzles)?;
    let batch = Batch::new(&rows, Settings::threaded(threads).options()?, rows.are_plain);
    batch.map(py, |_, puzzle| Canonical.run(puzzle, &batch.options))
}

#[pyfunction]
pub fn shuffle_batch<'py>(
    py: Python<'py>,
    puzzles: Given,
    seed: Maybe,
    threads: Maybe,
) -> PyResult<Stacked<'py>> {
    let rows = Rows::new(&puzzles)?;
    let batch = Batch::new(&rows, Settings::threaded(threads).options()?, rows.are_plain);
    let shuffle = Shuffle { seed: seed_or_drawn(seed)? };
    batch.map(py, |index, puzzle| shuffle.equivalents(index as u64, puzzle)())
}
