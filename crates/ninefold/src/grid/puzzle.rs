use super::digits::check_digit;
use super::rules::is_layout;
use super::{Cell, DigitSet, Grid, RuleSet, Rules, Shape};
use crate::Error;

/// A puzzle: its givens, any further [rules](Rules), and any pencil marks that limit what a cell
/// may hold.
///
/// A puzzle may be faulty. Its givens may clash, and it may have any number of solutions.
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

    /// The puzzle with these givens, their rules, and one set of marks for each cell.
    pub(crate) fn with_marks(givens: Grid, marks: Box<[DigitSet]>) -> Self {
        debug_assert_eq!(marks.len(), givens.digits().len());
        Self { givens, marks: Some(marks) }
    }

    /// The rules other than rows, columns and the usual boxes. Pencil marks are not included.
    pub fn rules(&self) -> Rules {
        self.givens.rules()
    }

    /// A copy of the puzzle with these rules added. `latin`, `box` and `regions` each replace the
    /// usual boxes, and `regions` also turns a Latin square into a jigsaw. It is an error if a rule
    /// does not fit the grid.
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Error> {
        let givens = self.givens.under(&self.rules().texts_with(rules), None)?;
        Ok(Self { givens, marks: self.marks.clone() })
    }

    /// For each rule but those that replace the boxes: its text, and the puzzle without it.
    pub(crate) fn without_each_rule(&self) -> impl Iterator<Item = (&str, Self)> {
        let texts: Vec<&str> =
            self.givens.rule_set().into_iter().flat_map(RuleSet::iter).map(|own| own.1).collect();
        (0..texts.len()).filter_map(move |place| {
            let (text, others) = (texts[place], [&texts[..place], &texts[place + 1..]].concat());
            let givens = (!is_layout(text))
                .then(|| self.givens.under(&others, Some(self.shape())).ok())??;
            Some((text, Self { givens, marks: self.marks.clone() }))
        })
    }

    /// The texts of the `only` rules that say what its pencil marks say.
    #[doc(hidden)]
    pub fn marks_as_rules(&self) -> Vec<String> {
        self.marks().map_or_else(Vec::new, |marks| super::as_only_rules(marks, self.shape()))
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

    /// The digits that a cell's own given, its pencil marks and rules such as `odd` allow; other cells
    /// are not consulted.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = u8> + use<> {
        let index = self.shape().index_of(cell);
        index.map_or(DigitSet::default(), |index| self.allowed(index)).iter()
    }

    /// Whether a grid is full, breaks none of this puzzle's rules, and agrees with the givens and
    /// pencil marks. Only the grid's digits count, so it may have been read without those rules.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        let agrees = |(index, &digit)| digit != 0 && self.allowed(index).contains(digit);
        if grid.shape().side() != self.shape().side()
            || !grid.digits().iter().enumerate().all(agrees)
        {
            return false;
        }
        match self.givens.rule_set() {
            None if grid.shape() == self.shape() && grid.rule_set().is_none() => {
                grid.clashes().is_empty()
            }
            rules => {
                // The rules' plain checks judge, and not the topology that the solver itself read.
                let lines_and_boxes = Grid::empty(self.shape()).with_digits_of(grid.clone());
                lines_and_boxes.clashes().is_empty()
                    && rules.is_none_or(|rules| rules.holds(self.shape(), grid.digits()))
            }
        }
    }

    /// Whether a grid has this size and these givens, whatever else it holds.
    #[doc(hidden)]
    pub fn is_kept_by(&self, grid: &Grid) -> bool {
        let mut pairs = self.givens.digits().iter().zip(grid.digits());
        grid.shape().side() == self.shape().side()
            && pairs.all(|(given, digit)| *given == 0 || given == digit)
    }

    /// A grid of this size, such as a solution that was read from text, with this puzzle's boxes and
    /// rules. One of another size stays as it is.
    #[doc(hidden)]
    pub fn adopt(&self, grid: Grid) -> Grid {
        if grid.shape().side() == self.shape().side() {
            self.givens.with_digits_of(grid)
        } else {
            grid
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// Whether it has a rule other than `box`.
    #[doc(hidden)]
    #[inline]
    pub fn has_rules(&self) -> bool {
        self.givens.rule_set().is_some() || !self.shape().has_boxes()
    }

    /// Whether its marks strike out a given, or anything that the givens and the rules leave open.
    pub(crate) fn has_eliminations(&self) -> bool {
        self.marks().is_some_and(|marks| {
            let cells = self.givens.open_digits().into_iter().zip(self.givens.digits());
            let mut possible =
                cells.map(|(open, &given)| open.0 | DigitSet::held(given).0).zip(marks);
            possible.any(|(possible, marks)| possible & !marks.0 != 0)
        })
    }

    /// The same puzzle with its rules, which must all act as pencil marks, turned into marks.
    pub(crate) fn with_rules_as_marks(&self) -> Self {
        let givens = Grid::empty(self.shape()).with_digits_of(self.givens.clone());
        let mut plain = Self { givens, marks: self.marks.clone() };
        if let Some(restrictions) = self.givens.restrictions() {
            plain
                .marks_mut()
                .iter_mut()
                .zip(restrictions)
                .for_each(|(marks, own)| marks.0 &= own.0);
        }
        plain
    }

    #[inline]
    pub(crate) fn into_givens(self) -> Grid {
        self.givens
    }

    /// [`Self::candidates`], for the cell at this place in reading order.
    #[inline]
    pub(crate) fn allowed(&self, index: usize) -> DigitSet {
        let marks = self.marks.as_ref().map_or(DigitSet::all(self.shape()), |marks| marks[index]);
        let marks =
            self.givens.restrictions().map_or(marks, |own| DigitSet(marks.0 & own[index].0));
        match self.givens.digits()[index] {
            0 => marks,
            digit => DigitSet(marks.0 & DigitSet::only(digit).0),
        }
    }
}

/// Turns `puzzles`, which have this shape and no marks or rules, into those whose digits stand here in a row.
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
