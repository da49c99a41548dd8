use std::fmt;
use std::str::FromStr;

use super::Cell;
use crate::Error;

/// The geometry of a grid, given by the height and width of its boxes.
///
/// Boxes are at least 2x2 and hold at most 64 cells, so grids with boxes run from 4x4 to 64x64. A Latin
/// square or a jigsaw [has no boxes](Self::has_boxes), and any side from 3 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

impl Shape {
    /// The 9x9 grid.
    pub const CLASSIC: Self = Self { box_height: 3, box_width: 3 };

    /// Each 9x9 cell's row, column and box, numbered as in its topology, for loops that need constants.
    pub(crate) const CLASSIC_HOUSES_OF_CELLS: [[u8; 3]; 81] = {
        let (mut houses, mut cell) = ([[0; 3]; 81], 0);
        while cell < 81 {
            houses[cell as usize] = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
            cell += 1;
        }
        houses
    };

    /// The rows, columns and boxes of 9x9, each with a bit for each of its cells.
    pub(crate) const CLASSIC_HOUSES: [u128; 27] = {
        let (mut houses, mut cell) = ([0; 27], 0);
        while cell < 81 {
            let [row, column, block] = Self::CLASSIC_HOUSES_OF_CELLS[cell];
            houses[row as usize] |= 1 << cell;
            houses[column as usize] |= 1 << cell;
            houses[block as usize] |= 1 << cell;
            cell += 1;
        }
        houses
    };

    pub(crate) const MIN_SIDE: usize = 3;

    /// One bit for each digit must fit in a `u64`.
    pub(crate) const MAX_SIDE: usize = 64;

    /// The shape whose boxes have this many rows and columns.
    pub fn new(box_height: usize, box_width: usize) -> Result<Self, Error> {
        if box_height.min(box_width) < 2 || box_height.saturating_mul(box_width) > Self::MAX_SIDE {
            return Err(Error::new(format!(
                "boxes of {box_height}x{box_width} are not supported: \
                 a box is at least 2x2 and holds at most 64 cells"
            )));
        }
        Ok(Self { box_height: box_height as u8, box_width: box_width as u8 })
    }

    /// The usual shape with this many digits: boxes as near to square as can be, and wider than tall.
    pub fn with_side(side: usize) -> Result<Self, Error> {
        Self::latin(side)?;
        match (2..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)) {
            Some(height) => Self::new(height, side / height),
            None => Err(Error::new(format!(
                "a {side}x{side} grid cannot be divided into boxes; it needs the rule latin or regions"
            ))),
        }
    }

    /// The shape with this many digits and no boxes.
    pub fn latin(side: usize) -> Result<Self, Error> {
        if !(Self::MIN_SIDE..=Self::MAX_SIDE).contains(&side) {
            return Err(Error::new(format!(
                "a {side}x{side} grid is not supported: sizes run from 4x4 to 64x64, or from 3x3 \
                 without boxes"
            )));
        }
        Ok(Self { box_height: 1, box_width: side as u8 })
    }

    /// Whether the grid has boxes. If not, its rows stand in for them: the [height](Self::box_height)
    /// of a box is 1, and its [width](Self::box_width) is the side.
    #[inline]
    pub const fn has_boxes(self) -> bool {
        self.box_height > 1
    }

    /// Whether it is what [`Self::with_side`] gives, so that the size alone tells the boxes.
    #[inline]
    pub(crate) fn is_usual(self) -> bool {
        let (height, width) = (self.box_height(), self.box_width());
        let is_squarer =
            |other: usize| other * other <= self.side() && self.side().is_multiple_of(other);
        self.has_boxes() && height <= width && !(height + 1..width).any(is_squarer)
    }

    /// The rows in a box.
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// The columns in a box.
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The number of rows, which is also the number of columns and of digits.
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of cells in the grid.
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).map(move |index| self.cell_at(index))
    }

    pub(crate) const fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.side() + 1, index % self.side() + 1)
    }

    /// A cell's place in reading order, if the grid has that cell.
    pub(crate) fn index_of(self, cell: Cell) -> Result<usize, Error> {
        let lines = 1..=self.side();
        if lines.contains(&cell.row()) && lines.contains(&cell.column()) {
            Ok((cell.row() - 1) * self.side() + cell.column() - 1)
        } else {
            Err(Error::new(format!("a {self} grid has no cell {cell}")))
        }
    }

    /// The indices of a rectangle's cells, in reading order. Its corner counts from 0.
    pub(crate) fn rectangle(
        self,
        [top, left]: [usize; 2],
        [height, width]: [usize; 2],
    ) -> impl Iterator<Item = u16> + Clone {
        let side = self.side();
        (top..top + height).flat_map(move |row| {
            (left..left + width).map(move |column| (row * side + column) as u16)
        })
    }

    /// The indices of a box's cells. Boxes count from 0, and both are in reading order.
    pub(crate) fn box_cells(self, number: usize) -> impl Iterator<Item = u16> + Clone {
        let (height, width) = (self.box_height(), self.box_width());
        self.rectangle([number / height * height, number % height * width], [height, width])
    }
}

/// Prints the grid's size, as `9x9`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

/// Reads a grid's size, `12` or `12x12`, as its usual shape.
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (height, width) = text.split_once(['x', 'X']).unwrap_or((text, text));
        match height.trim().parse() {
            Ok(side) if height.trim() == width.trim() => Self::with_side(side),
            _ => Err(Error::new(format!("{text:?} is not a grid size such as 9 or 16x16"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_wide_and_near_square() {
        for (side, height, width) in [(4, 2, 2), (6, 2, 3), (8, 2, 4), (12, 3, 4), (64, 8, 8)] {
            assert_eq!(Shape::with_side(side), Shape::new(height, width));
        }
    }

    #[test]
    fn impossible_shapes_are_refused() {
        for side in [0, 3, 5, 61, 65, usize::MAX] {
            assert!(Shape::with_side(side).is_err(), "{side}");
        }
        for (height, width) in [(1, 9), (0, 0), (9, 8), (usize::MAX, 2)] {
            assert!(Shape::new(height, width).is_err(), "{height}x{width}");
        }
        assert!("9x4".parse::<Shape>().is_err());
    }

    #[test]
    fn only_the_shape_of_a_side_is_usual() {
        for shape in (2..=32).flat_map(|h| (2..=32).filter_map(move |w| Shape::new(h, w).ok())) {
            assert_eq!(shape.is_usual(), Shape::with_side(shape.side()) == Ok(shape), "{shape:?}");
        }
    }
}
