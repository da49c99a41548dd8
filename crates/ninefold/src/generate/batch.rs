//! The puzzles that one task has made.

use super::plan::Plan;
use crate::grid::{Grid, Puzzle, least_equivalent};

/// One task's puzzles, no two of them equivalent.
#[derive(Default)]
pub struct Batch {
    /// Each is proper, and meets the request.
    pub puzzles: Vec<Puzzle>,
    /// One for each puzzle, if another batch could hold an equivalent one; otherwise empty.
    pub canonical_forms: Vec<Grid>,
    /// This batch's part of [`Progress::audited`](crate::Progress::audited).
    pub audited: u64,
    /// This batch's part of [`Progress::ambiguous`](crate::Progress::ambiguous).
    pub ambiguous: u64,
}

impl Batch {
    pub(super) fn add(&mut self, puzzle: Puzzle, plan: &Plan) {
        if let Some(classic) = puzzle.classic().ok().filter(|_| plan.may_repeat) {
            let form = least_equivalent(classic);
            if self.canonical_forms.contains(&form) {
                return;
            }
            self.canonical_forms.push(form);
        }
        self.puzzles.push(puzzle);
    }
}
