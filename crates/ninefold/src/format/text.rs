//! Grids and puzzles to and from strings.

use std::fmt;
use std::str::FromStr;

use super::{Notation, Reader};
use crate::Error;
use crate::grid::{Grid, Puzzle};

/// Reads a text that holds one puzzle, in any form that a [`Reader`] knows.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some((puzzle, _)) =
            text.as_bytes().try_into().ok().and_then(super::symbols::parse_classic)
        {
            return Ok(puzzle);
        }
        let mut records = Reader::new(text.as_bytes());
        match (records.next(), records.next()) {
            (None, _) => Err(Error::new("the text holds no puzzle")),
            (Some(Ok(record)), None) => Ok(record.into_puzzle()),
            (Some(Err(error)), None) => Err(Error::new(error.cause)),
            (Some(Err(error)), _) | (_, Some(Err(error))) => Err(Error::new(error.to_string())),
            (_, Some(Ok(second))) => {
                Err(Error::new(format!("line {}: the text holds a second puzzle", second.line())))
            }
        }
    }
}

/// Reads as a [`Puzzle`] does, but refuses pencil marks.
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let puzzle: Puzzle = text.parse()?;
        if puzzle.has_marks() {
            return Err(Error::new("a grid cannot hold pencil marks; read this text as a puzzle"));
        }
        Ok(puzzle.givens().clone())
    }
}

/// Prints one line, in the [usual notation](Notation::usual).
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Notation::usual(self.shape()).grid(self).fmt(f)
    }
}

/// Prints one line, as [`Notation::puzzle`] does in the [usual notation](Notation::usual).
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Notation::usual(self.shape()).puzzle(self).fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}
