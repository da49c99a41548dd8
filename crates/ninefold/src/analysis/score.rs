//! How good a model's answer is.

use super::only_solution;
use crate::format::{Notation, final_answer};
use crate::grid::{Grid, Puzzle};

/// The judgement of a language model's answer to a puzzle. See [`Puzzle::score`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    grid: Option<Grid>,
    is_correct: bool,
    cells_open: usize,
    cells_right: Option<usize>,
    givens_changed: usize,
    rules_broken: usize,
}

impl Puzzle {
    /// Finds the final answer in a language model's reply, and judges it. That is the last grid in the
    /// reply, in almost any layout, whether or not an earlier one was right. Any valid solution counts.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "1.3..4.22.4..3.1".parse()?;
    /// assert!(puzzle.score(r"So the answer is \boxed{1234 3412 2143 4321}.").is_correct());
    ///
    /// let score = puzzle.score("First 1234341221434321. No, it is 1234341221434311.");
    /// assert_eq!((score.is_correct(), score.cells_right(), score.cells_open()), (false, Some(7), 8));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn score(&self, reply: &str) -> Score {
        Score::of(self, final_answer(reply, self, Notation::usual(self.shape()))).with_credit(self)
    }
}

impl Score {
    /// This does not solve the puzzle, so a wrong grid's right cells are not counted yet.
    #[doc(hidden)]
    pub fn of(puzzle: &Puzzle, grid: Option<Grid>) -> Self {
        let givens = puzzle.givens();
        let (cells_open, is_correct) = (
            givens.digits().len() - givens.clue_count(),
            grid.as_ref().is_some_and(|grid| puzzle.is_solved_by(grid)),
        );
        let (mut cells_right, mut givens_changed, mut rules_broken) =
            (Some(if is_correct { cells_open } else { 0 }), 0, 0);
        if let Some(grid) = grid.as_ref().filter(|_| !is_correct) {
            let pairs = || givens.digits().iter().zip(grid.digits()).enumerate();
            let is_barred = |&(cell, (&given, &digit)): &(usize, (&u8, &u8))| {
                given == 0 && digit != 0 && !puzzle.allowed(cell).contains(digit)
            };
            let barred = if puzzle.has_marks() { pairs().filter(is_barred).count() } else { 0 };
            givens_changed =
                pairs().filter(|(_, (given, digit))| **given != 0 && given != digit).count();
            (cells_right, rules_broken) = (
                None,
                grid.clashes().len()
                    + barred
                    + if puzzle.has_rules() { grid.breaches().len() } else { 0 },
            );
        }
        Self { grid, is_correct, cells_open, cells_right, givens_changed, rules_broken }
    }

    /// Solves the puzzle, if the right cells are still to be counted.
    #[doc(hidden)]
    #[must_use]
    pub fn with_credit(self, puzzle: &Puzzle) -> Self {
        let solution = self.cells_right.is_none().then(|| only_solution(puzzle)).flatten();
        self.with_solution(puzzle, solution.as_ref())
    }

    /// The same, if the puzzle's only solution is known.
    #[doc(hidden)]
    #[must_use]
    pub fn with_solution(self, puzzle: &Puzzle, solution: Option<&Grid>) -> Self {
        let count = |(grid, solution): (&Grid, &Grid)| {
            let cells = grid.digits().iter().zip(solution.digits()).zip(puzzle.givens().digits());
            cells.filter(|&((digit, right), &given)| given == 0 && digit == right).count()
        };
        Self {
            cells_right: self.cells_right.or_else(|| self.grid.as_ref().zip(solution).map(count)),
            ..self
        }
    }

    /// Whether the answer solves the puzzle.
    pub const fn is_correct(&self) -> bool {
        self.is_correct
    }

    /// The answer, which may have blanks. `None` if the reply has none, or one of another size.
    pub const fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The number of empty cells in the puzzle.
    pub const fn cells_open(&self) -> usize {
        self.cells_open
    }

    /// The number of the puzzle's empty cells that the answer fills correctly. `None` if the answer
    /// is wrong and there is no single solution to compare it with: the puzzle has several or none,
    /// or takes seconds to solve.
    pub const fn cells_right(&self) -> Option<usize> {
        self.cells_right
    }

    /// The number of givens that the answer replaces or leaves out.
    pub const fn givens_changed(&self) -> usize {
        self.givens_changed
    }

    /// The number of faults in the answer: its [clashes](Grid::clashes), its
    /// [breaches](Grid::breaches), and its digits that the puzzle's pencil marks rule out.
    pub const fn rules_broken(&self) -> usize {
        self.rules_broken
    }

    /// A reward from 0 to 1: the number of right cells minus the number of changed givens, divided
    /// by the number of empty cells. Only a correct answer gets 1.
    pub fn credit(&self) -> f64 {
        let earned = self.cells_right.unwrap_or(0).saturating_sub(self.givens_changed);
        if self.is_correct { 1.0 } else { earned as f64 / self.cells_open.max(1) as f64 }
    }
}
