//! What one run is given.

use ninefold::{Options, Puzzle, Random};

use crate::Lab;
use crate::experiment::Budget;

/// Evaluations and best costs.
pub(super) type Trace = Vec<(u64, u32)>;

/// All that a run depends on, but for its solver.
pub(crate) struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub budget: Budget,
    pub seed: u64,
    pub stream: u64,
    pub is_traced: bool,
    /// An unsolved run's best grid becomes its note.
    pub keeps_grid: bool,
}

impl Task<'_> {
    /// The seed for a solver outside the library. It is small enough for any language's integers.
    pub(super) fn small_seed(&self) -> u64 {
        Random::new(self.seed, self.stream).bits() >> 33
    }
}

/// For one run on one thread.
pub(super) fn options(lab: &Lab, budget: Budget, seed: u64) -> Options {
    let options = lab.options.clone().threads(1).seed(seed).first(!budget.prove);
    options.timeout(budget.time_limit()).max_evaluations(budget.evaluations())
}
