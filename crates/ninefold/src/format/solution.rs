//! The other grids that came with a puzzle. They are read only when asked for.

use super::cells::{Hints, words};
use super::reader::read_field;
use super::record::{Record, columns};
use super::reply::final_answer;
use crate::Error;
use crate::grid::Grid;

impl Record {
    /// The solution that came with the puzzle, right or wrong: in a column such as `solution` or
    /// `answer`, on its line, or as the next grid.
    #[inline]
    pub fn solution(&self) -> Option<Result<Grid, Error>> {
        let text = match &self.header {
            Some(header) => self.value(header.solution?).filter(|text| !text.is_empty())?,
            None => self.solution_in_label()?,
        };
        Some(self.read_grid(text))
    }

    /// The grid in another column, named in any letter case; `None` if there is no such column.
    pub fn grid_in(&self, column: &str) -> Option<Result<Grid, Error>> {
        let place = columns::find(&self.header.as_ref()?.names, column)?;
        Some(self.read_grid(self.value(place).unwrap_or("")))
    }

    /// The final answer in a column of a model's replies; `None` if there is no such column.
    #[doc(hidden)]
    pub fn answer_in(&self, column: &str) -> Option<Option<Grid>> {
        let reply = self.value(columns::find(&self.header.as_ref()?.names, column)?).unwrap_or("");
        // A link or a packed form is one word, which only the reader knows.
        let packed =
            || self.read_grid(Some(reply).filter(|own| !own.contains(char::is_whitespace))?).ok();
        Some(final_answer(reply, &self.puzzle, self.notation).or_else(packed))
    }

    /// The record with another text in place of its [solution](Self::solution).
    #[doc(hidden)]
    #[must_use]
    pub fn with_solution(&self, new: &str) -> Self {
        let Some(header) = &self.header else {
            let label = self.text.as_deref().zip(self.solution_in_label());
            let text = label.map(|(label, old)| label.replacen(old, new, 1).into());
            return Self { text: text.or_else(|| self.text.clone()), ..self.clone() };
        };
        let values = self
            .values()
            .enumerate()
            .map(|(place, old)| if Some(place) == header.solution { new } else { old });
        Self { text: Some(columns::joined(values)), separator: columns::SEPARATOR, ..self.clone() }
    }

    fn solution_in_label(&self) -> Option<&str> {
        let (label, cells) = (self.text.as_deref()?, self.puzzle.shape().cell_count());
        if label.len() == cells && label.bytes().all(|byte| byte.is_ascii_digit()) {
            return Some(label);
        }
        // A hash is no solution, but one with a digit too few or too many is meant as one.
        let is_grid = |field: &&str| {
            field.len().abs_diff(cells) <= cells / 16 && words::looks_like_a_grid(field)
        };
        words::fields(label).find(is_grid)
    }

    #[inline]
    fn read_grid(&self, text: &str) -> Result<Grid, Error> {
        let shape = self.puzzle.shape();
        // A full grid of one symbol a cell is in its puzzle's alphabet.
        let alphabet = Some(self.notation.alphabet)
            .filter(|_| shape.side() > 9 && text.len() == shape.cell_count());
        let hints = Hints {
            shape: Some(shape),
            alphabet: alphabet.filter(|own| !own.symbols().is_empty()),
            allows_no_boxes: true,
            depth: 0,
        };
        read_field(text, self.line, hints)
            .map(|record| self.puzzle.adopt(record.puzzle.into_givens()))
    }
}
