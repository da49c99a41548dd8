//! The 9x9 kernels: a depth-first search that sweeps the whole board without a branch.
//!
//! [`sweep`] holds the rules and [`guess`] the choice of a cell. Two drivers run them: [`lanes`]
//! on many puzzles at once, and [`lone`] on one. The rules reach the same position in whatever
//! order they are applied, and neither driver guesses before they are done. So both walk the same
//! tree on every instruction set, and a puzzle's solution and work never depend on the path taken.

/// `for index in 0..3`, written out. A build for size, as the page's is, would keep the loop, and with it
/// the vectors in memory.
macro_rules! thrice {
    (|$index:ident| $body:block) => {
        thrice!($index, $body, 0, 1, 2)
    };
    ($index:ident, $body:block, $($value:literal),*) => {$({
        let $index: usize = $value;
        $body
    })*};
}

mod board;
mod guess;
pub(super) mod lanes;
pub(super) mod lone;
mod position;
mod staging;
mod stripes;
mod sweep;
mod vector;

pub(super) use board::Board;
pub(super) use lone::{Settled, settle};
pub(super) use vector::{Shuffles, Words};

const ALL_DIGITS: u16 = 0b1_1111_1111;

/// When a search stops short of walking its whole tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Quota {
    /// Stop on finding this many solutions.
    pub solutions: u64,
    /// Stop in place of guessing more often than this.
    pub guesses: u64,
}

/// What a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub solutions: u64,
    pub guesses: u64,
    pub backtracks: u64,
    /// The search ran out of guesses.
    pub gave_up: bool,
}
