use std::fmt;

use super::Cell;

/// A digit in a cell. It prints as `r1c2=3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Candidate {
    cell: Cell,
    digit: u8,
}

impl Candidate {
    /// The digit counts from 1.
    pub const fn new(cell: Cell, digit: u8) -> Self {
        Self { cell, digit }
    }

    /// The cell.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// The digit, from 1.
    pub const fn digit(self) -> u8 {
        self.digit
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.digit)
    }
}
