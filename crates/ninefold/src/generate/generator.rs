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

/// Makes puzzles with the size, difficulty and other properties that you ask for. Each has exactly
/// one solution. No two classic 9x9 puzzles from one call are equivalent.
///
/// Up to 9x9, a puzzle is *minimal* unless your settings need more clues: no clue can be removed
/// without losing the unique solution or the symmetry.
///
/// The puzzles depend only on the settings and the seed. If you ask for more with the same seed,
/// the first ones stay the same.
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
    /// A generator of minimal 9x9 puzzles of any difficulty.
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

    /// The size and boxes of the grid, up to 25x25. Above 9x9, puzzles rate at most 4.0 unless you
    /// ask for another difficulty.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self(Request { shape, ..self.0 })
    }

    /// Rules that every puzzle has, such as `diagonal`. The generator never removes them.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self(Request { rules, ..self.0 })
    }

    /// Make puzzles of this variant, by inventing clues such as a killer's cages. Call it again to
    /// combine several variants.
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

    /// Make only puzzles of this grade.
    #[must_use]
    pub fn difficulty(self, grade: Grade) -> Self {
        Self(Request { grade: Some(grade), ..self.0 })
    }

    /// Make only puzzles whose [rating](crate::Rating::er) is in this range.
    #[must_use]
    pub fn rating(self, range: RangeInclusive<f64>) -> Self {
        Self(Request { rating: Some(range), ..self.0 })
    }

    /// Make only puzzles whose explanation uses this technique. If Sudoku Explainer knows the
    /// technique, the rating uses it too. Unless you also set a grade or a rating, the puzzles need
    /// nothing harder.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self(Request { technique: Some(technique), ..self.0 })
    }

    /// Make only puzzles whose number of givens is in this range.
    #[must_use]
    pub fn clues(self, range: RangeInclusive<usize>) -> Self {
        Self(Request { clues: Some(range), ..self.0 })
    }

    /// Exactly these cells are clues.
    #[must_use]
    pub fn pattern(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(Request { pattern: Some(cells.into_iter().collect()), ..self.0 })
    }

    /// Whether every given must be needed even where that is not the default: above 9x9, with many
    /// clues, or on a pattern. That can take very long.
    #[must_use]
    pub fn minimal(self, is_minimal: bool) -> Self {
        Self(Request { is_minimal, ..self.0 })
    }

    /// Use this solver to fill the grids and to decide which clues can be removed. If it cannot
    /// decide, the clue stays. The exact solver then checks each puzzle, and
    /// [holds back](Progress::ambiguous) any with several solutions.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self(Request { solver, ..self.0 })
    }

    /// How the solver makes a puzzle.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self(Request { method, ..self.0 })
    }

    /// For a solver that cannot prove uniqueness: it accepts a puzzle if this many runs find the
    /// same solution. The default is 8.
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

    /// Returns an error with the reason if no puzzle can meet these settings. Not every impossible
    /// request is detected.
    pub fn check(&self) -> Result<(), Error> {
        Plan::new(&self.0).map(drop)
    }

    /// An empty puzzle with the shape and the fixed rules.
    #[doc(hidden)]
    pub fn blank(&self) -> Result<Puzzle, Error> {
        VariantPlan::blank(&self.0).map(Puzzle::new)
    }

    /// Makes `count` puzzles. You get fewer if the work is cancelled, or if the timeout runs out;
    /// it covers the whole call. If you chose a solver, a limit on evaluations applies to each of
    /// its runs.
    pub fn generate(&self, count: u64, options: &Options) -> Result<Vec<Puzzle>, Error> {
        let mut all = Vec::new();
        self.generate_with(count, options, |puzzles, _| all.extend_from_slice(puzzles))?;
        Ok(all)
    }

    /// Makes puzzles, and passes them to `receive` as they are ready. During a long search,
    /// `receive` is also called without puzzles, to report progress. Returns the final progress.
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
