use super::{Fault, Notation};
use crate::grid::{Game, Puzzle};

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) puzzle: Puzzle,
    pub(super) notation: Notation,
    pub(super) label: Option<Box<str>>,
    /// If the format holds a player's progress.
    pub(super) game: Option<Box<Game>>,
    pub(super) line: u64,
}

impl Record {
    /// The puzzle with the player's entries and eliminations, if the format holds any.
    pub fn game(&self) -> Game {
        self.game.as_deref().cloned().unwrap_or_else(|| Game::new(self.puzzle.clone()))
    }

    /// The puzzle, without a player's entries.
    #[inline]
    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without the rest.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// How the puzzle was written.
    #[inline]
    pub const fn notation(&self) -> Notation {
        self.notation
    }

    /// The other text on the puzzle's line, such as a name or a rating.
    #[inline]
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The line on which the record begins, from 1.
    #[inline]
    pub const fn line(&self) -> u64 {
        self.line
    }
}

/// A record that is not a puzzle, or an input that cannot be read any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    pub(super) line: u64,
    pub(super) cause: String,
    pub(super) fatal: bool,
}

impl ReadError {
    pub(super) fn in_record((line, cause): Fault) -> Self {
        Self { line, cause, fatal: false }
    }

    /// The line, from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Whether reading ends here: the input failed, is not text, or has a line above the limit.
    /// Otherwise this error takes the place of one record, and the next may be sound.
    pub const fn is_fatal(&self) -> bool {
        self.fatal
    }
}
