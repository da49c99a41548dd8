use std::fmt;

/// A place in a grid. Rows and columns count from 1, and a cell prints as `r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell at this row and column; the top left one is `Cell::new(1, 1)`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 1 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 1 at the left.
    pub const fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}
