//! Ratings, explanations, hints, diagnoses and duplicates. The exact solver first makes sure that a puzzle is proper; the
//! steps themselves never see its solution.

mod diagnosis;
mod explanation;
mod grade;
mod human_time;
mod players;
mod rater;
mod rating;
mod register;
mod tutor;

pub use diagnosis::{Diagnosis, Suspect};
pub use explanation::{Explanation, Mistake};
pub use grade::Grade;
pub use rater::Rater;
pub use rating::Rating;
pub use register::{Fingerprint, Register};
pub use tutor::Tutor;

use crate::exact::Exact;
use crate::grid::Puzzle;
use crate::run::{Options, Outcome};

pub(crate) fn examine(puzzle: &Puzzle, options: &Options) -> Outcome {
    Exact::DEFAULT.solve(puzzle, &options.clone().first(false).max_evaluations(u64::MAX))
}
