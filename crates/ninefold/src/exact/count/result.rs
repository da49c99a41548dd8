use std::fmt;

use crate::exact::why_unsolvable;
use crate::grid::Puzzle;
use crate::run::Status;

/// How many solutions a puzzle has. It prints as `12`, or as `12+` if there may be more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Count {
    solutions: u64,
    complete: bool,
    status: Status,
}

impl Count {
    pub(super) const UNKNOWN: Self =
        Self { solutions: 0, complete: false, status: Status::Unknown };

    /// The count of a search that walked the whole tree, unless it reached `limit` or was `stopped`.
    pub(in crate::exact) fn new(puzzle: &Puzzle, found: u64, limit: u64, stopped: bool) -> Self {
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
