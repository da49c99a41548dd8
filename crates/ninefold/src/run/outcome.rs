use std::fmt;

use crate::grid::Grid;

/// What a solver found out about a puzzle. It prints as the word that the command uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// One solution, proved.
    Unique,
    /// A solution; uniqueness was not examined.
    Solved,
    /// More than one solution.
    Multiple,
    /// No solution, though no givens clash. It prints as `none`.
    Impossible,
    /// Givens clash; [`Grid::clashes`] names them.
    Invalid,
    /// The budget ran out, or the work was cancelled.
    Unknown,
    /// The solver or operation does not know one of the puzzle's rules. For a solver,
    /// [`Solver::check`](crate::Solver::check) names it.
    Unsupported,
}

impl Status {
    /// Its name as the `ninefold` command writes it, such as `unique`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::Impossible => "none",
            Self::Invalid => "invalid",
            Self::Unknown => "unknown",
            Self::Unsupported => "unsupported",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A solver's effort on one puzzle, in units that repeat exactly from run to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Work {
    /// Positions or candidate grids examined.
    pub evaluations: u64,
    /// Turns of the solver's main loop; for the exact solver, guesses.
    pub iterations: u64,
    /// Fresh starts, whole or partial.
    pub restarts: u64,
}

/// The result of solving one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) status: Status,
    pub(crate) solution: Option<Grid>,
    /// A second solution, or the best grid of an unsolved run. Boxed, to keep the common outcome small.
    pub(crate) other: Option<Box<Grid>>,
    pub(crate) work: Work,
}

impl Outcome {
    /// The outcome when this is proved to be the only solution.
    pub fn unique(solution: Grid) -> Self {
        Self { solution: Some(solution), ..Self::bare(Status::Unique) }
    }

    /// The outcome when a solution was found, but may not be the only one.
    pub fn solved(solution: Grid) -> Self {
        Self { solution: Some(solution), ..Self::bare(Status::Solved) }
    }

    /// The outcome when two different solutions were found.
    pub fn multiple(solution: Grid, other: Grid) -> Self {
        let other = Some(Box::new(other));
        Self { solution: Some(solution), other, ..Self::bare(Status::Multiple) }
    }

    /// The outcome when it is proved that there is no solution.
    pub fn impossible() -> Self {
        Self::bare(Status::Impossible)
    }

    /// The outcome when the solver found no answer within its budget.
    #[inline]
    pub fn unknown() -> Self {
        Self::bare(Status::Unknown)
    }

    #[inline]
    pub(crate) fn bare(status: Status) -> Self {
        Self { status, solution: None, other: None, work: Work::default() }
    }

    /// What was found out.
    #[inline]
    pub const fn status(&self) -> Status {
        self.status
    }

    /// A solution, when the status is unique, solved or multiple.
    #[inline]
    pub const fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// A second solution, when the status is multiple.
    #[inline]
    pub fn other_solution(&self) -> Option<&Grid> {
        self.other.as_deref().filter(|_| self.status == Status::Multiple)
    }

    /// The grid with the lowest [cost](Grid::cost) that an unsolved run came upon. It may break
    /// rules, or have blanks. `exact` and `sat` keep none.
    pub fn best_grid(&self) -> Option<&Grid> {
        self.other.as_deref().filter(|_| self.status == Status::Unknown)
    }

    /// The effort spent.
    #[inline]
    pub const fn work(&self) -> Work {
        self.work
    }
}
