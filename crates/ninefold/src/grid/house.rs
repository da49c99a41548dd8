use std::fmt;

use super::{Cell, Shape, Topology};

/// Cells that hold each digit once. Each kind counts from 1, boxes in reading order. It prints as
/// `row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum House {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A box.
    Box(usize),
}

impl House {
    const fn parts(self) -> (usize, &'static str, usize) {
        match self {
            Self::Row(number) => (0, "row", number),
            Self::Column(number) => (1, "column", number),
            Self::Box(number) => (2, "box", number),
        }
    }

    /// Its cells in reading order; none if the grid has no such house.
    pub fn cells(self, shape: Shape) -> impl Iterator<Item = Cell> {
        let (kind, _, number) = self.parts();
        let (topology, is_number) = (Topology::of(shape), (1..=shape.side()).contains(&number));
        let house = is_number.then(|| kind * shape.side() + number - 1);
        let cells =
            house.filter(|&house| house < topology.house_count()).map(|h| topology.house(h));
        cells.unwrap_or_default().iter().map(move |&cell| shape.cell_at(cell.into()))
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, kind, number) = self.parts();
        write!(f, "{kind} {number}")
    }
}
