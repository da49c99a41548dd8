//! What an operation on one puzzle is, and what it is given.

use ninefold::{Error, Game, Notation, Options, Puzzle, Record};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A checked request, ready to run on any number of puzzles.
///
/// Running and responding are two steps, so that a front end that needs only a word of the output,
/// or writes it straight into an array, does not pay for the response's text.
pub trait Operation: Sized {
    /// Whether it can take long, and so takes a timeout.
    const IS_TIMED: bool = true;
    /// Whether its request has a `seed`.
    const IS_SEEDED: bool = false;

    /// Its own options, as a caller gives them.
    type Request: DeserializeOwned;
    /// What the library finds.
    type Output;
    /// The output as plain data: JSON for the command and JavaScript, a dict for Python.
    type Response<'a>: Serialize;

    fn new(request: Self::Request) -> Result<Self, Error>;

    /// The `options` hold what every operation shares: the timeout, threads and cancellation.
    fn run(&self, subject: &impl Subject, options: &Options) -> Result<Self::Output, Error>;

    fn respond<'a>(&self, subject: &impl Subject, output: &'a Self::Output) -> Self::Response<'a>;
}

/// A puzzle as a front end received it.
pub trait Subject {
    /// The puzzle, without a player's progress.
    fn puzzle(&self) -> &Puzzle;

    /// The puzzle with the player's entries and eliminations.
    fn game(&self) -> Game;

    /// How it was written, and so how answers are written.
    fn notation(&self) -> Notation;
}

impl Subject for Record {
    #[inline]
    fn puzzle(&self) -> &Puzzle {
        self.puzzle()
    }

    fn game(&self) -> Game {
        self.game()
    }

    #[inline]
    fn notation(&self) -> Notation {
        self.notation()
    }
}

impl Subject for Puzzle {
    #[inline]
    fn puzzle(&self) -> &Puzzle {
        self
    }

    fn game(&self) -> Game {
        self.clone().into()
    }

    #[inline]
    fn notation(&self) -> Notation {
        Notation::usual(self.shape())
    }
}
