//! What holds for the answer of any solver that runs outside the library.

use ninefold::{Grid, Puzzle, Status};

use super::fault::note;
use super::task::{Task, Trace};
use crate::experiment::Progress;
use crate::store::{BAD_PROGRESS, Ending, Run};

pub(super) struct Verdict {
    pub ending: Ending,
    pub cause: String,
    /// That of its best grid, if it gave one.
    pub cost: Option<u32>,
}

impl Verdict {
    pub fn new(ending: Ending, cause: impl Into<String>) -> Self {
        Self { ending, cause: cause.into(), cost: None }
    }

    /// A grid that keeps the givens is an honest try, even if it is no solution.
    pub fn of_grid(grid: Grid, puzzle: &Puzzle) -> Self {
        let grid = &puzzle.adopt(grid);
        if puzzle.is_solved_by(grid) {
            return Self::new(Ending::Answer(Status::Solved), "");
        } else if !puzzle.is_kept_by(grid) {
            return Self::new(Ending::Wrong, "its grid does not keep the givens");
        }
        let cause = match grid.clashes().first() {
            Some(clash) => format!("its grid breaks a rule: {clash}"),
            None if grid.clue_count() < grid.shape().cell_count() => {
                "its grid has blanks".to_owned()
            }
            None => "its grid has a digit that the pencil marks or the rules bar".to_owned(),
        };
        match grid.cost() {
            0 => Self::new(Ending::Wrong, cause),
            cost => Self { ending: Ending::UNKNOWN, cause, cost: Some(cost) },
        }
    }
}

/// The cost of a grid that a solver reports on its way, or why it has none.
pub fn cost_of(grid: Grid, puzzle: &Puzzle) -> Result<u32, String> {
    let is_kept = puzzle.is_kept_by(&grid);
    is_kept
        .then(|| puzzle.adopt(grid).cost())
        .ok_or_else(|| "its grid does not keep the givens".to_owned())
}

/// Completes a row that has its seconds, and its evaluations if the solver gave them at its end.
pub(super) fn conclude(row: &mut Run, verdict: Verdict, progress: Progress, task: &Task) -> Trace {
    let (mut trace, most) = (progress.improvements, task.budget.evaluations());
    let claimed = trace.last().map(|&(_, cost)| cost);
    let doubt = match (claimed, verdict.cost) {
        (Some(claimed), Some(cost)) if claimed < cost => Some(format!(
            "it reported cost {claimed}, but its last grid has cost {cost}; give the best grid, and report grids if it minimises another cost"
        )),
        (Some(1..), _)
            if verdict.ending == Ending::Answer(Status::Solved) && row.evaluations.is_none() =>
        {
            Some(
                "it gave no count of evaluations for its solution, so the last one before stands"
                    .to_owned(),
            )
        }
        _ => None,
    };
    row.evaluations = row.evaluations.or(progress.evaluations);
    row.ending = verdict.ending;
    row.note = note(&doubt.map_or(verdict.cause, |doubt| format!("{BAD_PROGRESS}{doubt}")));
    let is_overspent = row.evaluations > Some(most);
    if row.ending.is_success() && is_overspent {
        (row.ending, row.note) = (Ending::UNKNOWN, "it made too many evaluations".into());
    }
    // What it found past its budget does not count.
    trace.retain(|&(evaluations, _)| evaluations <= most);
    if matches!(row.ending, Ending::UNKNOWN | Ending::Timeout) {
        let reported = trace.last().map(|&(_, cost)| cost);
        row.cost = if is_overspent { reported.or(verdict.cost) } else { verdict.cost.or(reported) };
    }
    trace
}
