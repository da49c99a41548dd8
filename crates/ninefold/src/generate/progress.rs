//! The counts that a generator reports as it works.

use crate::grid::Puzzle;

/// How far a [`Generator`](super::Generator) has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(super) made: u64,
    pub(super) tried: u64,
    pub(super) audited: u64,
    pub(super) ambiguous: u64,
    pub(super) nearest: Option<(u32, Puzzle)>,
}

impl Progress {
    /// The puzzles handed over.
    pub const fn made(&self) -> u64 {
        self.made
    }

    /// The puzzles looked at. This depends on the threads.
    pub const fn tried(&self) -> u64 {
        self.tried
    }

    /// The puzzles that a chosen solver took as proper.
    pub const fn audited(&self) -> u64 {
        self.audited
    }

    /// Those of them that have several solutions, and were held back.
    pub const fn ambiguous(&self) -> u64 {
        self.ambiguous
    }

    /// The search's best try at the next puzzle. On a pattern it may have several solutions.
    pub fn nearest(&self) -> Option<&Puzzle> {
        self.nearest.as_ref().map(|(_, puzzle)| puzzle)
    }
}
