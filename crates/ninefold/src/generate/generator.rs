use std::ops::RangeInclusive;
use std::str::FromStr;

use super::order::Order;
use super::{Haul, Progress, relay};
use crate::Error;
use crate::analysis::Grade;
use crate::grid::{Cell, Puzzle, Shape, Symmetry};
use crate::logic::Technique;
use crate::run::Options;
use crate::solver::Solver;

/// Makes puzzles to order. Each has exactly one solution, and no two 9x9 puzzles of a run are
/// equivalent.
///
/// Up to 9x9 a puzzle is minimal under its symmetry, unless the order needs more clues. The puzzles
/// depend on the order and the seed alone, and a short run is the start of a longer one.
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
pub struct Generator {
    pub(super) shape: Shape,
    pub(super) symmetry: Symmetry,
    pub(super) grade: Option<Grade>,
    pub(super) rating: Option<RangeInclusive<f64>>,
    pub(super) technique: Option<Technique>,
    pub(super) clues: Option<RangeInclusive<usize>>,
    pub(super) pattern: Option<Vec<Cell>>,
    pub(super) is_minimal: bool,
    pub(super) solver: Solver,
    pub(super) method: Method,
    pub(super) agreement: usize,
}

/// How a [solver](Generator::solver) comes by a puzzle. It reads as `dig` or `place`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// It fills a grid, and judges the clues as they are taken out.
    #[default]
    Dig,
    /// Clues are placed at random until it judges the puzzle proper; then spare ones are taken out.
    Place,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "dig" => Ok(Self::Dig),
            "place" => Ok(Self::Place),
            _ => Err(Error::new(format!("unknown method {name:?}; the methods: dig, place"))),
        }
    }
}

impl Generator {
    /// Any minimal 9x9 puzzle.
    pub fn new() -> Self {
        Self {
            shape: Shape::CLASSIC,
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
        }
    }

    /// The grid, up to 25x25. Above 9x9, puzzles rate at most 4.0 unless something else is asked for.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The symmetry of the clues' places.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The grade.
    #[must_use]
    pub fn difficulty(self, grade: Grade) -> Self {
        Self { grade: Some(grade), ..self }
    }

    /// The range of [ER](crate::Rating::er).
    #[must_use]
    pub fn rating(self, range: RangeInclusive<f64>) -> Self {
        Self { rating: Some(range), ..self }
    }

    /// A technique that the explanation uses, and the rating too if the Explainer knows it. Without a
    /// grade or a rating, nothing harder is needed.
    #[must_use]
    pub fn technique(self, technique: Technique) -> Self {
        Self { technique: Some(technique), ..self }
    }

    /// The number of clues.
    #[must_use]
    pub fn clues(self, range: RangeInclusive<usize>) -> Self {
        Self { clues: Some(range), ..self }
    }

    /// Exactly these cells are clues.
    #[must_use]
    pub fn pattern(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { pattern: Some(cells.into_iter().collect()), ..self }
    }

    /// Insist on minimal puzzles: above 9x9, with many clues, or on a pattern. That can take very long.
    #[must_use]
    pub fn minimal(self, is_minimal: bool) -> Self {
        Self { is_minimal, ..self }
    }

    /// Let this solver fill the grids and judge the clues. A clue stays if it cannot decide. The exact
    /// solver then audits each puzzle, and [holds back](Progress::ambiguous) those that are ambiguous.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// How the solver comes by a puzzle.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// A solver that cannot prove uniqueness takes a puzzle as proper if this many runs agree; by
    /// default 8.
    #[must_use]
    pub fn agreement(self, runs: usize) -> Self {
        Self { agreement: runs, ..self }
    }

    /// Says why the order is impossible, if it is known to be.
    pub fn check(&self) -> Result<(), Error> {
        Order::new(self).map(drop)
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
        relay::run(&Order::new(self)?, count, options, &mut receive)
    }

    /// One leg of a run for `count` puzzles, so that other machines can make it. `None` if it was cut short.
    #[doc(hidden)]
    pub fn leg(&self, number: u64, count: u64, options: &Options) -> Result<Option<Haul>, Error> {
        let run = relay::start(options);
        Ok(relay::make(&Order::new(self)?, number, count, options, &run, &|_, _| ()))
    }

    /// As [`generate_with`](Self::generate_with), from as many of its [legs](Self::leg) as that takes.
    #[doc(hidden)]
    pub fn assemble(
        &self,
        count: u64,
        legs: impl Iterator<Item = Haul>,
        mut receive: impl FnMut(&[Puzzle], &Progress) + Send,
    ) -> Result<Progress, Error> {
        relay::assemble(&Order::new(self)?, count, legs, &mut receive)
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}
