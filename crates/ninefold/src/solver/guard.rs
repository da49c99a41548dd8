//! The checks before and after a run, which all algorithms share.

use crate::grid::Puzzle;
use crate::run::{Algorithm, Options, Outcome, Run, Status};

/// The first of the puzzle's rules that the algorithm does not honour. The shape of the boxes is no
/// such rule: every algorithm reads it from the puzzle.
pub fn unknown_rule(algorithm: &dyn Algorithm, puzzle: &Puzzle) -> Option<&'static str> {
    puzzle.has_rules().then_some(())?;
    puzzle.rules().names().find(|&rule| rule != "box" && !algorithm.supports(rule))
}

/// Runs an algorithm between the checks.
pub fn attempt(
    algorithm: &dyn Algorithm,
    index: u64,
    puzzle: &Puzzle,
    options: &Options,
) -> Outcome {
    refusal(algorithm, puzzle, options).unwrap_or_else(|| {
        let mut run = Run::start(options, index).under_rules_of(puzzle);
        let outcome = algorithm.solve(puzzle, &mut run);
        verified(outcome, puzzle, run)
    })
}

/// The outcome, if the algorithm is not to get this puzzle.
pub fn refusal(algorithm: &dyn Algorithm, puzzle: &Puzzle, options: &Options) -> Option<Outcome> {
    if options.is_cancelled() {
        Some(Outcome::unknown())
    } else if unknown_rule(algorithm, puzzle).is_some() {
        Some(Outcome::bare(Status::Unsupported))
    } else if !puzzle.givens().clashes().is_empty() {
        Some(Outcome::bare(Status::Invalid))
    } else {
        algorithm.check(puzzle).err().map(|_| Outcome::unknown())
    }
}

/// The outcome with its work. It is unknown if a grid in it is no solution.
pub fn verified(mut outcome: Outcome, puzzle: &Puzzle, mut run: Run) -> Outcome {
    // A user's own algorithm builds its grids from a shape, which does not hold the rules.
    outcome.solution = outcome.solution.map(|grid| puzzle.adopt(grid));
    outcome.other = outcome.other.map(|grid| puzzle.adopt(*grid).into());
    let (first, other) = (outcome.solution(), outcome.other_solution());
    let is_sound = first.into_iter().chain(other).all(|grid| puzzle.is_solved_by(grid))
        && (other.is_none() || other != first);
    if is_sound && outcome.status() != Status::Unknown {
        return Outcome { work: run.work, ..outcome };
    }
    // A solver that ran out of ideas may hand in its best grid.
    first.filter(|grid| puzzle.is_kept_by(grid)).into_iter().for_each(|grid| run.offer(grid));
    Outcome { work: run.work, other: run.best.map(|best| best.grid.into()), ..Outcome::unknown() }
}
