//! What holds for the answer of any solver that runs outside the library.

use ninefold::{Grid, Puzzle};

use super::fault::note;
use crate::experiment::Design;
use crate::store::{Ending, Run};

/// The error says why the grid is no solution.
pub(super) fn check_grid(grid: &Grid, puzzle: &Puzzle) -> Result<(), String> {
    let grid = &puzzle.adopt(grid.clone());
    match grid.clashes().first() {
        _ if puzzle.is_solved_by(grid) => Ok(()),
        Some(clash) => Err(format!("its grid breaks a rule: {clash}")),
        None if grid.clue_count() < grid.shape().cell_count() => {
            Err("its grid has blanks".to_owned())
        }
        None if grid.shape().cells().any(|cell| {
            puzzle.givens().get(cell).is_some_and(|given| grid.get(cell) != Some(given))
        }) || grid.shape() != puzzle.shape() =>
        {
            Err("its grid does not keep the givens".to_owned())
        }
        None => Err("its grid has a digit that the pencil marks or the rules bar".to_owned()),
    }
}

pub(super) fn conclude(row: &mut Run, ending: Ending, cause: &str, design: &Design) {
    (row.ending, row.note) = (ending, note(cause));
    if ending.is_success() && row.evaluations > design.max_evaluations.or(Some(u64::MAX)) {
        (row.ending, row.note) = (Ending::UNKNOWN, "it made too many evaluations".into());
    }
}
