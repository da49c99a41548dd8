//! Ratings, explanations and hints. The exact solver first makes sure that a puzzle is proper; the
//! steps themselves never see its solution.

mod explanation;
mod grade;
mod human_time;
mod players;
mod rater;
mod rating;
mod tutor;

pub use explanation::{Explanation, Mistake};
pub use grade::Grade;
pub use rater::Rater;
pub use rating::Rating;
pub use tutor::Tutor;

use crate::exact::Exact;
use crate::grid::Puzzle;
use crate::run::{Options, Outcome};

pub(crate) fn examine(puzzle: &Puzzle, options: &Options) -> Outcome {
    Exact::DEFAULT.solve(puzzle, &options.clone().first(false).max_evaluations(u64::MAX))
}
