use super::digits::check_digit;
use super::{Candidate, Cell, DigitSet, Grid, Puzzle, Rules};
use crate::Error;

/// A puzzle that someone is playing. It keeps the givens apart from the player's *entries* (digits
/// written in) and *eliminations* (candidates crossed out). Those may be right or wrong.
///
/// ```
/// use ninefold::{Candidate, Cell, Game, Puzzle};
///
/// let mut game = Game::new("1.3..4.22.4..3.1".parse::<Puzzle>()?);
/// game.enter(Cell::new(1, 2), Some(2))?;
/// game.eliminate(Candidate::new(Cell::new(2, 1), 3))?;
/// assert_eq!(game.filled().to_string(), "123..4.22.4..3.1");
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// The eliminations are among its pencil marks.
    marked: Puzzle,
    entries: Grid,
}

impl Game {
    /// The game at its start. The puzzle's pencil marks count as eliminations.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { entries: puzzle.givens().blank(), marked: puzzle }
    }

    /// No cell has both a given and an entry.
    pub(crate) fn with_entries(marked: Puzzle, entries: Grid) -> Self {
        Self { entries: marked.givens().with_digits_of(entries), marked }
    }

    /// The same game with these rules too, as in [`Puzzle::with_rules`].
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Error> {
        Ok(Self::with_entries(self.marked.with_rules(rules)?, self.entries.clone()))
    }

    /// The givens.
    pub const fn givens(&self) -> &Grid {
        self.marked.givens()
    }

    /// A grid with only the player's entries, and no givens.
    pub const fn entries(&self) -> &Grid {
        &self.entries
    }

    /// Whether the player has entered or eliminated anything.
    pub fn has_progress(&self) -> bool {
        self.entries.clue_count() > 0 || self.marked.has_eliminations()
    }

    /// The givens and the entries together.
    pub fn filled(&self) -> Grid {
        let mut filled = self.givens().clone();
        filled
            .digits_mut()
            .iter_mut()
            .zip(self.entries.digits())
            .for_each(|(own, entry)| *own |= entry);
        filled
    }

    /// The candidates of the empty cells, in reading order. A digit is a candidate unless the
    /// player has eliminated it, a cell that must differ already holds it, or a rule on that cell
    /// alone, such as `odd`, forbids it.
    pub fn candidates(&self) -> Vec<Candidate> {
        let candidates = |(index, open): (usize, DigitSet)| {
            let cell = self.entries.shape().cell_at(index);
            DigitSet(open.0 & self.marked.allowed(index).0)
                .iter()
                .map(move |d| Candidate::new(cell, d))
        };
        self.filled().open_digits().into_iter().enumerate().flat_map(candidates).collect()
    }

    /// Writes a digit in a cell, or erases the entry if `digit` is `None`. A wrong digit is
    /// accepted. It is an error if the cell has a given.
    pub fn enter(&mut self, cell: Cell, digit: Option<u8>) -> Result<(), Error> {
        if self.givens().get(cell).is_some() {
            return Err(Error::new(format!("{cell} holds a given")));
        }
        self.entries.set(cell, digit)
    }

    /// Strikes a candidate out. That does nothing to a given.
    pub fn eliminate(&mut self, candidate: Candidate) -> Result<(), Error> {
        let (shape, cell) = (self.entries.shape(), candidate.cell());
        check_digit(shape, cell, candidate.digit())?;
        let is_kept = |&digit: &u8| digit != candidate.digit() || self.givens().get(cell).is_some();
        let kept: Vec<u8> = DigitSet::all(shape).iter().filter(is_kept).collect();
        self.marked.restrict(cell, kept)
    }

    /// The givens, with the eliminations as pencil marks.
    #[doc(hidden)]
    pub const fn marked(&self) -> &Puzzle {
        &self.marked
    }

    /// The game as a puzzle in which the entries are given. An entry overrides its cell's marks.
    pub(crate) fn position(&self) -> Puzzle {
        self.marked.with_givens(self.filled())
    }
}

impl From<Puzzle> for Game {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle)
    }
}
