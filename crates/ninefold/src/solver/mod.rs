//! A SPEC becomes a solver, and a solver runs on puzzles.

mod catalogue;
mod guard;

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use catalogue::Engine;
pub use catalogue::SolverInfo;
use guard::{attempt, unknown_rule};

use crate::Error;
use crate::exact::Exact;
use crate::grid::Puzzle;
use crate::run::{Algorithm, Options, Outcome, Paused, Run, threads};

/// An algorithm with its parameters, read from a SPEC: `name` or `name:key=value,key=value`.
///
/// [`Solver::catalogue`] lists the names and keys. The default is `exact`.
///
/// ```
/// use ninefold::{Options, Solver, Status};
///
/// let solver: Solver = "sat:triads=false".parse()?;
/// let outcome = solver.solve(&"1....2....3....4".parse()?, &Options::new().first(true));
/// assert_eq!(outcome.status(), Status::Solved);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    spec: Cow<'static, str>,
    engine: Engine,
    seeded: bool,
}

impl Solver {
    /// The built-in solvers.
    pub fn catalogue() -> &'static [SolverInfo] {
        catalogue::SOLVERS
    }

    /// A solver of your own. A grid of its making that does not solve the puzzle is never passed
    /// on as a solution: the outcome is unknown instead, with that as its [best grid](Outcome::best_grid).
    pub fn custom(name: &str, algorithm: impl Algorithm + 'static) -> Self {
        let engine = Engine::OneByOne(Arc::new(algorithm));
        Self { spec: name.to_owned().into(), engine, seeded: true }
    }

    pub(crate) const fn is_exact(&self) -> bool {
        matches!(self.engine, Engine::Exact(_))
    }

    /// The same solver for seeded work; see [`Exact::WEIGHTED`].
    pub(crate) fn without_portfolio(&self) -> Self {
        let Engine::Exact(exact) = self.engine else { return self.clone() };
        Self { engine: Engine::Exact(exact.without_portfolio()), ..self.clone() }
    }

    /// Whether the seed can change this solver's results.
    pub const fn is_seeded(&self) -> bool {
        self.seeded
    }

    /// Returns an error with the reason if this solver cannot take the puzzle.
    ///
    /// Solving such a puzzle gives only a status. That is unsupported if the solver does not know
    /// one of the rules. It is unknown if the solver's parameters do not fit, as when they name a
    /// box that the puzzle does not have.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        match &self.engine {
            Engine::Exact(_) => Ok(()),
            Engine::OneByOne(algorithm) => match unknown_rule(algorithm.as_ref(), puzzle) {
                Some(rule) => Err(Error::unsupported(format_args!("the solver {self}"), rule)),
                None => algorithm.check(puzzle),
            },
        }
    }

    /// Solves one puzzle. It gets the same random numbers as the first puzzle of a batch.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Outcome {
        match &self.engine {
            Engine::Exact(exact) => exact.solve(puzzle, options),
            Engine::OneByOne(algorithm) => attempt(algorithm.as_ref(), 0, puzzle, options),
        }
    }

    /// The same run, with a pause after each iteration; `None` if this solver cannot pause.
    pub(crate) fn solve_with_pauses(
        &self,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Option<Paused<Outcome>> {
        let Engine::OneByOne(algorithm) = &self.engine else { return None };
        guard::refusal(algorithm.as_ref(), puzzle, options).is_none().then_some(())?;
        let (run, puzzle) = (Run::start(options, 0).under_rules_of(puzzle), puzzle.clone());
        let paused = Arc::clone(algorithm).solve_with_pauses(puzzle.clone(), run)?;
        Some(Box::pin(async move {
            let (outcome, run) = paused.await;
            guard::verified(outcome, &puzzle, run)
        }))
    }

    /// Solves many puzzles, faster than a loop would. The outcomes are in the same order as the
    /// puzzles.
    pub fn solve_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        options: &Options,
    ) -> Vec<Outcome> {
        self.solve_indexed((0..).zip(puzzles), options)
    }

    /// [`solve_batch`](Self::solve_batch) for a part of a larger set. Give each puzzle its index in
    /// the whole set. The index selects the puzzle's random numbers, so the outcomes do not depend
    /// on how the set is split.
    pub fn solve_indexed<'a>(
        &self,
        puzzles: impl IntoIterator<Item = (u64, &'a Puzzle)>,
        options: &Options,
    ) -> Vec<Outcome> {
        let puzzles = puzzles.into_iter();
        let algorithm = match &self.engine {
            Engine::Exact(exact) => {
                let puzzles: Vec<&Puzzle> = puzzles.map(|(_, puzzle)| puzzle).collect();
                return exact.solve_batch(&puzzles, options);
            }
            Engine::OneByOne(algorithm) => algorithm.as_ref(),
        };
        let tasks: Vec<(u64, &Puzzle)> = puzzles.collect();
        let mut outcomes = vec![Outcome::unknown(); tasks.len()];
        // Threads that get no puzzle of their own help with the others'.
        let threads = options.thread_count();
        let options = &options.clone().threads((threads / tasks.len().max(1)).max(1));
        threads::share(threads, 1, &tasks, &mut outcomes, |tasks, outcomes| {
            for (&(index, puzzle), outcome) in tasks.iter().zip(outcomes) {
                *outcome = attempt(algorithm, index, puzzle, options);
            }
        });
        outcomes
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self { spec: "exact".into(), engine: Engine::Exact(Exact::DEFAULT), seeded: false }
    }
}

impl FromStr for Solver {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self, Error> {
        let (engine, seeded) = catalogue::build(spec.trim())?;
        Ok(Self { spec: spec.trim().to_owned().into(), engine, seeded })
    }
}

/// Prints the SPEC, or a custom solver's name.
impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.spec)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(&self.spec).finish()
    }
}

impl Puzzle {
    /// Solves with the exact solver, and proves whether the solution is unique.
    pub fn solve(&self) -> Outcome {
        Exact::DEFAULT.solve(self, &Options::new())
    }
}
