//! Ratings, explanations, hints, diagnoses, scores and duplicates. The exact solver first makes sure that a puzzle is proper; the
//! steps themselves never see its solution.

mod diagnosis;
mod explanation;
mod family;
mod grade;
mod human_time;
mod invariant;
mod players;
mod rater;
mod rating;
mod register;
mod score;
mod spare;
mod tutor;

pub use diagnosis::{Diagnosis, Suspect};
pub use explanation::{Explanation, Mistake};
pub(crate) use family::Excluded;
pub use family::{LEAST_SIDE_WITH_MANY_FAMILIES, family_key};
pub use grade::Grade;
pub use rater::Rater;
pub use rating::Rating;
pub use register::{Fingerprint, Register};
pub use score::Score;
pub use tutor::Tutor;

use crate::exact::Exact;
use crate::grid::{Grid, Puzzle};
use crate::run::{Options, Outcome, Status};

/// A second or two on the hardest variants and large grids.
const PATIENCE: u64 = 300_000;

pub(crate) fn examine(puzzle: &Puzzle, options: &Options) -> Outcome {
    Exact::DEFAULT.solve(puzzle, &options.clone().first(false).max_evaluations(u64::MAX))
}

/// `None` unless the puzzle soon proves to have exactly one.
pub(crate) fn only_solution(puzzle: &Puzzle) -> Option<Grid> {
    let outcome = match puzzle.classic_9x9() {
        Some(_) => puzzle.solve(),
        None => Exact::DEFAULT.solve(puzzle, &Options::new().threads(1).max_evaluations(PATIENCE)),
    };
    (outcome.status() == Status::Unique).then_some(outcome.solution)?
}
