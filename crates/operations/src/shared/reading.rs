//! The options `box` and `rules`, which say what a puzzle's text or digits leave out.

use std::io::Read;

use ninefold::internal::{only_record, only_record_under};
use ninefold::{Error, ErrorKind, Grid, Puzzle, Reader, Record, Rules, Shape};

/// How to read a puzzle: with these boxes, and with these rules beside its own.
#[derive(Clone, Default)]
pub struct ReadAs {
    pub shape: Option<Shape>,
    pub rules: Rules,
}

impl ReadAs {
    /// The one puzzle in a text.
    #[inline]
    pub fn record(&self, text: &str) -> Result<Record, Error> {
        if self.rules.is_empty() {
            only_record(text, self.shape)
        } else {
            only_record_under(text, self.shape, &self.rules)
        }
    }

    pub fn reader<R: Read>(&self, source: R) -> Reader<R> {
        self.shape.into_iter().fold(Reader::new(source), Reader::shape).rules(self.rules.clone())
    }

    /// The shape in which to read this many digits, before the rules are added.
    pub fn shape_for(&self, cells: usize) -> Result<Shape, Error> {
        let side = cells.isqrt();
        let shape = match self.shape {
            Some(shape) if shape.cell_count() == cells => Ok(shape),
            Some(shape) => {
                Err(format!("a {shape} grid has {} cells, not {cells}", shape.cell_count()))
            }
            None if side * side != cells => {
                Err(format!("{cells} cells make no square grid; 9x9 has 81"))
            }
            None if self.rules.has_no_boxes() => Shape::latin(side).map_err(|e| e.to_string()),
            None => Shape::with_side(side).map_err(|error| error.to_string()),
        };
        shape.map_err(|cause| Error::of_kind(ErrorKind::Unreadable, cause))
    }

    /// The puzzle with these givens and the rules.
    #[inline]
    pub fn puzzle(&self, givens: Grid) -> Result<Puzzle, Error> {
        let puzzle = Puzzle::new(givens);
        if self.rules.is_empty() { Ok(puzzle) } else { puzzle.with_rules(&self.rules) }
    }

    /// The same, with further rules.
    pub fn and_rules(&self, more: &str) -> Result<Self, Error> {
        let more = more.parse::<Rules>()?;
        let rules = if more.is_empty() {
            self.rules.clone()
        } else {
            format!("{}+{more}", self.rules).parse()?
        };
        Ok(Self { shape: self.shape, rules })
    }
}
