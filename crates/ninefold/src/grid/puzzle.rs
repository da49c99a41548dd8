use super::digits::check_digit;
use super::{Cell, DigitSet, Grid, Shape};
use crate::Error;

/// Givens, and perhaps pencil marks that limit what a cell may hold.
///
/// A puzzle need not be proper: its givens may clash, and it may have any number of solutions.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    marks: Option<Box<[DigitSet]>>,
}

impl Puzzle {
    /// The puzzle with these givens and no pencil marks.
    #[inline]
    pub const fn new(givens: Grid) -> Self {
        Self { givens, marks: None }
    }

    /// The puzzle with no givens and one set of marks for each cell.
    pub(crate) fn from_marks(shape: Shape, marks: Box<[DigitSet]>) -> Self {
        debug_assert_eq!(marks.len(), shape.cell_count());
        Self { givens: Grid::empty(shape), marks: Some(marks) }
    }

    /// The same marks with more givens, whose own cells lose their marks.
    pub(crate) fn with_givens(&self, givens: Grid) -> Self {
        let mut marks = self.marks.clone();
        let is_new = givens.digits().iter().zip(self.givens.digits()).map(|(new, old)| new != old);
        for (marks, _) in marks.iter_mut().flatten().zip(is_new).filter(|(_, is_new)| *is_new) {
            *marks = DigitSet::all(self.shape());
        }
        Self { givens, marks }
    }

    /// The puzzle's geometry.
    #[inline]
    pub const fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The givens.
    #[inline]
    pub const fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Limits a cell to those of its [`candidates`](Self::candidates) that are among `digits`.
    ///
    /// ```
    /// use ninefold::{Cell, Puzzle};
    ///
    /// let mut puzzle: Puzzle = "....3412....4321".parse()?;
    /// assert_eq!(puzzle.count(100).solutions(), 4);
    /// puzzle.restrict(Cell::new(1, 1), [2, 3])?;
    /// assert_eq!(puzzle.count(100).solutions(), 2);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn restrict(
        &mut self,
        cell: Cell,
        digits: impl IntoIterator<Item = u8>,
    ) -> Result<(), Error> {
        let shape = self.shape();
        let index = shape.index_of(cell)?;
        let mut kept = 0;
        for digit in digits {
            check_digit(shape, cell, digit)?;
            kept |= DigitSet::only(digit).0;
        }
        self.marks_mut()[index].0 &= kept;
        Ok(())
    }

    #[inline]
    pub(crate) const fn givens_mut(&mut self) -> &mut Grid {
        &mut self.givens
    }

    pub(crate) fn marks(&self) -> Option<&[DigitSet]> {
        self.marks.as_deref()
    }

    pub(crate) fn marks_mut(&mut self) -> &mut [DigitSet] {
        let shape = self.shape();
        self.marks.get_or_insert_with(|| vec![DigitSet::all(shape); shape.cell_count()].into())
    }

    /// The digits that a cell's own given and pencil marks allow; other cells are not consulted.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = u8> + use<> {
        let index = self.shape().index_of(cell);
        index.map_or(DigitSet::default(), |index| self.allowed(index)).iter()
    }

    /// Whether a grid is full, breaks no rule, and agrees with the givens and pencil marks.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        let agrees = |(index, &digit)| digit != 0 && self.allowed(index).contains(digit);
        grid.shape() == self.shape()
            && grid.digits().iter().enumerate().all(agrees)
            && grid.clashes().is_empty()
    }

    #[doc(hidden)]
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// Whether its marks strike out anything that the givens leave open.
    pub(crate) fn has_eliminations(&self) -> bool {
        let is_narrower = |(index, open): (usize, DigitSet)| open.0 & !self.allowed(index).0 != 0;
        self.has_marks() && self.givens.open_digits().into_iter().enumerate().any(is_narrower)
    }

    #[inline]
    pub(crate) fn into_givens(self) -> Grid {
        self.givens
    }

    /// [`Self::candidates`], for the cell at this place in reading order.
    pub(crate) fn allowed(&self, index: usize) -> DigitSet {
        let marks = self.marks.as_ref().map_or(DigitSet::all(self.shape()), |marks| marks[index]);
        match self.givens.digits()[index] {
            0 => marks,
            digit => DigitSet(marks.0 & DigitSet::only(digit).0),
        }
    }
}

/// Turns `puzzles`, which have this shape and no marks, into those whose digits stand here in a row.
/// Writing over them is several times as quick as making new ones. The error is the first bad one's index.
pub fn refill(puzzles: &mut Vec<Puzzle>, shape: Shape, digits: &[u8]) -> Result<(), usize> {
    let (cells, side) = (shape.cell_count(), shape.side() as u8);
    if digits.iter().fold(0, |highest, &digit| highest.max(digit)) > side {
        return Err(digits.iter().take_while(|&&digit| digit <= side).count() / cells);
    }
    puzzles.resize(digits.len() / cells, Grid::empty(shape).into());
    for (puzzle, digits) in puzzles.iter_mut().zip(digits.chunks_exact(cells)) {
        puzzle.givens.digits_mut().copy_from_slice(digits);
    }
    Ok(())
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self::new(givens)
    }
}
