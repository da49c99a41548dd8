use super::{Cell, DigitSet, Shape};
use crate::Error;

/// A digit or a blank in each cell: a puzzle's givens, or a solution.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    storage: Storage,
}

/// Grids up to 9x9 come by the million, so they stay off the heap.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    Inline([u8; 81]),
    Heap(Box<[u8]>),
}

impl Grid {
    /// A grid with every cell blank.
    pub fn empty(shape: Shape) -> Self {
        let storage = match shape.cell_count() {
            ..=81 => Storage::Inline([0; 81]),
            cells => Storage::Heap(vec![0; cells].into()),
        };
        Self { shape, storage }
    }

    /// A grid from its digits in reading order, with 0 for a blank.
    pub fn from_digits(shape: Shape, digits: &[u8]) -> Result<Self, Error> {
        if digits.len() != shape.cell_count() {
            let (cells, found) = (shape.cell_count(), digits.len());
            return Err(Error::new(format!("a {shape} grid has {cells} cells, not {found}")));
        }
        if let Some(index) = digits.iter().position(|&digit| usize::from(digit) > shape.side()) {
            return Err(no_such_digit(shape, shape.cell_at(index), digits[index]));
        }
        let mut grid = Self::empty(shape);
        grid.digits_mut().copy_from_slice(digits);
        Ok(grid)
    }

    /// The caller has checked that no digit is above 9.
    #[inline(always)]
    pub(crate) const fn classic(digits: [u8; 81]) -> Self {
        Self { shape: Shape::CLASSIC, storage: Storage::Inline(digits) }
    }

    /// The digits, if this is a 9x9 grid.
    #[inline(always)]
    pub(crate) fn as_classic(&self) -> Option<&[u8; 81]> {
        match &self.storage {
            Storage::Inline(digits) if self.shape == Shape::CLASSIC => Some(digits),
            _ => None,
        }
    }

    /// The grid's geometry.
    #[inline]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The digits in reading order, with 0 for a blank.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        match &self.storage {
            Storage::Inline(digits) => &digits[..self.shape.cell_count()],
            Storage::Heap(digits) => digits,
        }
    }

    /// The number of cells that are not blank.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.digits().iter().map(|&digit| u16::from(digit != 0)).sum::<u16>().into()
    }

    /// By cell: the digits that are in none of its houses; none for a filled cell.
    pub(crate) fn open_digits(&self) -> Vec<DigitSet> {
        let (cells, mut used) =
            (|| self.shape.houses_of_cells().zip(self.digits()), [0; 3 * Shape::MAX_SIDE]);
        for (houses, &digit) in cells().filter(|(_, digit)| **digit != 0) {
            houses.into_iter().for_each(|house| used[house] |= DigitSet::only(digit).0);
        }
        let open = |(houses, &digit): ([usize; 3], &u8)| {
            let all = if digit == 0 { DigitSet::all(self.shape).0 } else { 0 };
            DigitSet(houses.iter().fold(all, |open, &house| open & !used[house]))
        };
        cells().map(open).collect()
    }

    #[inline]
    pub(crate) fn digits_mut(&mut self) -> &mut [u8] {
        match &mut self.storage {
            Storage::Inline(digits) => &mut digits[..self.shape.cell_count()],
            Storage::Heap(digits) => digits,
        }
    }

    /// The digit in a cell; `None` for a blank, or a cell outside the grid.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        let index = self.shape.index_of(cell).ok()?;
        Some(self.digits()[index]).filter(|&digit| digit != 0)
    }

    /// Writes a digit in a cell, or blanks it.
    pub fn set(&mut self, cell: Cell, digit: Option<u8>) -> Result<(), Error> {
        let index = self.shape.index_of(cell)?;
        if let Some(digit) = digit {
            check_digit(self.shape, cell, digit)?;
        }
        self.digits_mut()[index] = digit.unwrap_or(0);
        Ok(())
    }

    /// The cells in which this grid and another differ, in reading order.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        self.shape.cells().filter(|&cell| self.get(cell) != other.get(cell)).collect()
    }
}

pub(super) fn check_digit(shape: Shape, cell: Cell, digit: u8) -> Result<(), Error> {
    if (1..=shape.side()).contains(&usize::from(digit)) {
        Ok(())
    } else {
        Err(no_such_digit(shape, cell, digit))
    }
}

fn no_such_digit(shape: Shape, cell: Cell, digit: u8) -> Error {
    Error::new(format!("{cell} is {digit}, but a {shape} grid has digits 1 to {}", shape.side()))
}
