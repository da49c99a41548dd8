//! Solving at any size: propagation and a weighted search, with a SAT solver for when it is stuck.

mod cover;
mod formula;
mod search;

pub(super) use cover::{Choice, Cover};
pub(super) use formula::{Answer, Formula};
pub(super) use search::Search;

use crate::grid::Puzzle;
use crate::run::Run;

/// The budget ran out, or the work was cancelled.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Stopped;

pub(super) fn is_solvable(puzzle: &Puzzle, run: &mut Run) -> Result<bool, Stopped> {
    Search::new(puzzle).map_or(Ok(false), |mut search| search.advance(run))
}
