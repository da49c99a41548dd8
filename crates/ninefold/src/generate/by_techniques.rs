//! Digging for as long as a person's techniques solve the puzzle. On a large grid that is far quicker
//! than digging to the end, and gives a puzzle that somebody can play.

use super::scale::PLAYABLE;
use super::target::Target;
use super::task::Task;
use crate::exact::Exact;
use crate::grid::Puzzle;
use crate::run::Status;

/// The exact solver's evaluations for a harder puzzle; beyond them the clue stays.
const PATIENCE: u64 = 20_000;

impl Task<'_> {
    /// A proper puzzle, which may not meet the request.
    pub fn make_by_techniques(&mut self) -> Option<Puzzle> {
        let (plan, run) = (self.plan, self.run);
        let mut puzzle = Puzzle::new(self.full_grids(1).pop()?);
        let highest = plan.target.as_ref().map_or(u8::MAX, |target| target.highest);
        let playable = Target::up_to(highest.min(PLAYABLE));
        self.dig_with(&mut puzzle, |_, fewer| Some(playable.judge(fewer, run).cost == 0));

        if plan.is_minimal {
            return self.dig(vec![puzzle.givens().clone()]).pop();
        }
        let mut is_done = highest <= PLAYABLE || self.meets_request(&puzzle);
        self.dig_with(&mut puzzle, |_, fewer| {
            if is_done {
                return None;
            } else if Exact::WEIGHTED
                .solve(fewer, &run.inner_options().max_evaluations(PATIENCE))
                .status()
                != Status::Unique
            {
                return Some(false);
            }
            let verdict = plan.target.as_ref().map(|target| target.judge(fewer, run));
            is_done = verdict.as_ref().is_none_or(|verdict| verdict.cost == 0)
                && plan.clue_gap(fewer.givens().clue_count()) == 0;
            Some(verdict.is_none_or(|verdict| !verdict.is_too_hard))
        });
        Some(puzzle)
    }
}
