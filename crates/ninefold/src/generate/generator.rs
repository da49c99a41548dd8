use std::borrow::Borrow;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use super::plan::Plan;
use super::request::{Method, Request};
use super::variants::VariantPlan;
use super::{Batch, Progress, Variant, collect};
use crate::Error;
use crate::analysis::Excluded;
use crate::analysis::Grade;
use crate::grid::{Cell, Puzzle, Rules, Shape, Symmetry};
use crate::logic::Technique;
use crate::run::Options;
use crate::run::threads::lock;
use crate::solver::Solver;

/// Makes puzzles to order. Each has exactly one solution, and no two classic 9x9 puzzles of a run are
/// equivalent.
///
/// Up to 9x9 a puzzle is minimal under its symmetry, unless the request needs more clues. The puzzles
/// depend on the settings and the seed alone, and a short run is the start of a longer one.
///
/// ```
/// use ninefold::{Generator, Grade, Options, Symmetry};
///
/// let generator = Generator::new().difficulty(Grade::Expert).symmetry(Symmetry::Rotate180);
/// let puzzles = generator.generate(10, &Options::new().seed(1))?;
/// assert!(puzzles.iter().all(|puzzle| puzzle.rate().grade() == Some(Grade::Expert)));
///
/// assert!(Generator::new().clues(10..=16).generate(1, &Options::new()).is_err());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator(Request);

impl Generator {
    /// Any minimal 9x9 puzzle.
    pub fn new() -> Self {
        Self(Request {
            shape: Shape::CLASSIC,
            rules: Rules::default(),
            variants: Vec::new(),
            symmetry: Symmetry::None,
            grade: None,
            rating: None,
            technique: None,
            clues: None,
            pattern: None,
            is_minimal: false,
            solver: Solver::default(),
            method: Method::Dig,
            agreement: 8,
            excluded: None,
        })
    }

    /// The grid, up to 25x25. Above 9x9, puzzles rate at most 4.0 unless something else is asked for.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self(Request { shape, ..self.0 })
    }

    /// Rules that every puzzle has, such as `diagonal`. They are never taken out.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self(Request { rules, ..self.0 })
    }

    /// Invent clues of this kind too. Call it again to join several kinds.
    ///
    /// ```
    /// use ninefold::{Generator, Grade, Options, Variant};
    ///
    /// let generator = Generator::new().variant(Variant::Killer).difficulty(Grade::Medium);
    /// let killer = &generator.generate(1, &Options::new().seed(1))?[0];
    /// assert_eq!((killer.givens().clue_count(), killer.rate().grade()), (0, Some(Grade::Medium)));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    #[must_use]
    pub fn variant(mut self, variant: Variant) -> Self {
        self.0.variants.push(variant);
        self
    }

    /// The symmetry of the givens' places, or of the cages of a killer or a KenKen.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self(Request { symmetry, ..self.0 })
    }

    /// The grade.
    #[must_use]
    pub fn difficulty(self, grade: Grade) -> Self {
        Self(Request { grade: Some(grade), ..self.0 })
    }

    /// The range of [ER](crate::Rating::er).
    #[must_use]
    pub fn rating(self, range: RangeInclusive<f64>) -> Self {
        Self(Request { rating: Some(range), ..self.0 })
    }

    /// A technique that the explanation uses, and the rating too if the Explainer knows it. Without a
    /// grade or a rating, nothing harder is needed.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self(Request { technique: Some(technique), ..self.0 })
    }

    /// The number of givens.
    #[must_use]
    pub fn clues(self, range: RangeInclusive<usize>) -> Self {
        Self(Request { clues: Some(range), ..self.0 })
    }

    /// Exactly these cells are clues.
    #[must_use]
    pub fn pattern(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(Request { pattern: Some(cells.into_iter().collect()), ..self.0 })
    }

    /// Insist on minimal puzzles: above 9x9, with many clues, or on a pattern. That can take very long.
    #[must_use]
    pub fn minimal(self, is_minimal: bool) -> Self {
        Self(Request { is_minimal, ..self.0 })
    }

    /// Let this solver fill the grids and judge the clues. A clue stays if it cannot decide. The exact
    /// solver then audits each puzzle, and [holds back](Progress::ambiguous) those that are ambiguous.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self(Request { solver, ..self.0 })
    }

    /// How the solver makes a puzzle.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self(Request { method, ..self.0 })
    }

    /// A solver that cannot prove uniqueness takes a puzzle as proper if this many runs agree; by
    /// default 8.
    #[must_use]
    pub fn agreement(self, runs: usize) -> Self {
        Self(Request { agreement: runs, ..self.0 })
    }

    /// Make no puzzle that is [equivalent](crate::Register) to one of these. From 8x8 up, also make none whose
    /// solution is equivalent to one of theirs. Call it again to add more.
    #[must_use]
    pub fn exclude(mut self, puzzles: impl IntoIterator<Item = impl Borrow<Puzzle>>) -> Self {
        // A clone of this generator must keep the puzzles that it has.
        let own = |shared: Arc<Mutex<Excluded>>| {
            Arc::try_unwrap(shared).unwrap_or_else(|shared| Mutex::new(lock(&shared).clone()))
        };
        let excluded = self.0.excluded.take().map(own).unwrap_or_default();
        puzzles.into_iter().for_each(|puzzle| lock(&excluded).add(puzzle.borrow()));
        Self(Request { excluded: Some(Arc::new(excluded)), ..self.0 })
    }

    /// Says why the request is impossible, if it is known to be.
    pub fn check(&self) -> Result<(), Error> {
        Plan::new(&self.0).map(drop)
    }

    /// An empty puzzle with the shape and the fixed rules.
    #[doc(hidden)]
    pub fn blank(&self) -> Result<Puzzle, Error> {
        VariantPlan::blank(&self.0).map(Puzzle::new)
    }

    /// Makes `count` puzzles; fewer if the work is cancelled, or if the timeout, which is for all of
    /// them together, runs out. A limit on evaluations is for each run of a chosen solver.
    pub fn generate(&self, count: u64, options: &Options) -> Result<Vec<Puzzle>, Error> {
        let mut all = Vec::new();
        self.generate_with(count, options, |puzzles, _| all.extend_from_slice(puzzles))?;
        Ok(all)
    }

    /// Hands the puzzles to `receive` as they are made. During a long search it is also called with
    /// none, to tell the progress. The result is the progress at the end.
    pub fn generate_with(
        &self,
        count: u64,
        options: &Options,
        mut receive: impl FnMut(&[Puzzle], &Progress) + Send,
    ) -> Result<Progress, Error> {
        collect::run(&Plan::new(&self.0)?, count, options, &mut receive)
    }

    /// The batch with this number in a run for `count` puzzles, so that other machines can share the
    /// run. `None` if it was cut short.
    #[doc(hidden)]
    pub fn batch(
        &self,
        number: u64,
        count: u64,
        options: &Options,
    ) -> Result<Option<Batch>, Error> {
        let run = collect::shared_run(options);
        Ok(collect::run_task(&Plan::new(&self.0)?, number, count, options, &run, &|_, _| ()))
    }

    /// As [`generate_with`](Self::generate_with), from as many of its [batches](Self::batch) as that takes.
    #[doc(hidden)]
    pub fn assemble(
        &self,
        count: u64,
        batches: impl Iterator<Item = Batch>,
        mut receive: impl FnMut(&[Puzzle], &Progress) + Send,
    ) -> Result<Progress, Error> {
        collect::assemble(&Plan::new(&self.0)?, count, batches, &mut receive)
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}
