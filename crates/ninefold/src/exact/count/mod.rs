//! Counting solutions: the result, and the choice of a counter.

mod classic;
mod general;
mod total;

use std::fmt;

use super::solve::{FEWEST_FOR_LANES, grain};
use super::why_unsolvable;
use crate::grid::{Puzzle, Shape};
use crate::run::{Options, Status, threads};

/// How many solutions a puzzle has. It prints as `12`, or as `12+` if there may be more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    solutions: u64,
    complete: bool,
    status: Status,
}

impl Count {
    const UNKNOWN: Self = Self { solutions: 0, complete: false, status: Status::Unknown };

    /// The count of a search that walked the whole tree, unless it reached `limit` or was `stopped`.
    pub(super) fn new(puzzle: &Puzzle, found: u64, limit: u64, stopped: bool) -> Self {
        let solutions = found.min(limit);
        let complete = found < limit && !stopped;
        let status = match solutions {
            _ if stopped && found < limit => Status::Unknown,
            0 if complete => why_unsolvable(puzzle),
            0 => Status::Unknown,
            1 if complete => Status::Unique,
            1 => Status::Solved,
            _ => Status::Multiple,
        };
        Self { solutions, complete, status }
    }

    /// The number of solutions found, which is at most the limit.
    pub const fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Whether those are all. If not, the count reached its limit or was stopped.
    pub const fn is_complete(&self) -> bool {
        self.complete
    }

    /// What the count says of the puzzle; unknown if it was stopped short of its limit.
    pub const fn status(&self) -> Status {
        self.status
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.solutions, if self.complete { "" } else { "+" })
    }
}

impl Puzzle {
    /// Counts solutions, up to `limit`. A long count uses all cores.
    pub fn count(&self, limit: u64) -> Count {
        self.count_with(limit, &Options::new())
    }

    /// [`count`](Self::count), with a timeout, a number of threads or other options.
    pub fn count_with(&self, limit: u64, options: &Options) -> Count {
        if limit == 0 || options.is_cancelled() {
            Count::UNKNOWN
        } else if self.shape() == Shape::CLASSIC {
            classic::count(self, limit, options)
        } else {
            general::count(self, limit, options)
        }
    }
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
