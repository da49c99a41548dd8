//! Counting solutions: the choice of a counter.

mod classic;
mod general;
mod result;
mod templates;
mod total;

pub use result::Count;
use total::Total;

use super::classic::lanes::Start;
use super::portfolio;
use super::small::{self, SmallSearch};
use super::solve::{Exact, FEWEST_FOR_LANES, grain};
use super::tree::{self, Goal};
use crate::grid::Puzzle;
use crate::run::{Options, Run, Status, threads};

impl Puzzle {
    /// Counts solutions, up to `limit`. A long count uses all cores.
    pub fn count(&self, limit: u64) -> Count {
        self.count_with(limit, &Options::new())
    }

    /// [`count`](Self::count), with a timeout, a number of threads or other options.
    pub fn count_with(&self, limit: u64, options: &Options) -> Count {
        if limit == 0 || options.is_cancelled() {
            Count::UNKNOWN
        } else if let Some(classic) = self.classic_9x9() {
            classic::count(self, Start::Puzzle(classic), limit, options)
        } else if limit > templates::FEWEST_SOLUTIONS && templates::suits(self) {
            // Its clock starts before the first search.
            let total = Total::new(limit, options);
            match self.count_with(templates::FEWEST_SOLUTIONS, options) {
                few if few.solutions() < templates::FEWEST_SOLUTIONS => few,
                _ => templates::count(self, limit, total, options),
            }
        } else if small::suits(self) {
            let (goal, run) = (Goal { limit, kept: 0 }, &mut Run::start_unmetered(options));
            let found = tree::explore(&mut SmallSearch::new(self), goal, run);
            Count::new(self, found.count, limit, found.is_stopped)
        } else if limit <= 2 && portfolio::suits(self) {
            count_by_solving(self, limit, options)
        } else {
            general::count(self, limit, options)
        }
    }
}

/// On a large grid the solver is far quicker than a counter, but it stops at two solutions.
fn count_by_solving(puzzle: &Puzzle, limit: u64, options: &Options) -> Count {
    let outcome = Exact::DEFAULT.solve(puzzle, &options.clone().first(limit == 1));
    let found = outcome.solution().into_iter().chain(outcome.other_solution()).count();
    Count::new(puzzle, found as u64, limit, outcome.status() == Status::Unknown)
}

/// Counts each puzzle's solutions, up to `limit`. The counts are in the puzzles' order.
pub fn count_batch<'a>(
    puzzles: impl IntoIterator<Item = &'a Puzzle>,
    limit: u64,
    options: &Options,
) -> Vec<Count> {
    let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
    let (threads, grain) = (options.thread_count(), grain(&puzzles));
    // Either the threads share out the puzzles, or they share each puzzle in turn.
    let (across, within) =
        if puzzles.len() >= threads * grain { (threads, 1) } else { (1, threads) };
    let options = &options.clone().threads(within);

    let mut counts = vec![Count::UNKNOWN; puzzles.len()];
    threads::share(across, grain, &puzzles, &mut counts, |puzzles, counts| {
        if puzzles.len() < FEWEST_FOR_LANES || limit == 0 {
            for (puzzle, count) in puzzles.iter().zip(counts) {
                *count = puzzle.count_with(limit, options);
            }
        } else {
            classic::count_in_lanes(puzzles, counts, limit, options);
        }
    });
    counts
}
