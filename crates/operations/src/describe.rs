//! A position in each form, with what a board shows of it.

use ninefold::internal::position_text;
use ninefold::{Error, Game, Options, Picture, Puzzle};
use serde::Serialize;

use crate::operation::{Operation, Subject};
use crate::shared::position::{Position, candidates, clashing, indices};
use crate::shared::settings::NoOptions;

pub struct Describe;

impl Operation for Describe {
    const IS_TIMED: bool = false;

    type Request = NoOptions;
    type Output = Game;
    type Response<'a> = Description;

    fn new(_: NoOptions) -> Result<Self, Error> {
        Ok(Self)
    }

    fn run(&self, subject: &impl Subject, _: &Options) -> Result<Game, Error> {
        Ok(subject.game())
    }

    fn respond(&self, subject: &impl Subject, game: &Game) -> Description {
        let (filled, picture) = (game.filled(), Picture::new(game));
        let ((captions, margin), breaches) = (picture.captions_and_margin(), filled.breaches());
        let broken = breaches.iter().flat_map(|breach| breach.cells()).copied();
        Description {
            puzzle: subject.notation().puzzle(subject.puzzle()).to_string(),
            text: position_text(game),
            position: Position::new(subject.puzzle(), game),
            candidates: candidates(game),
            clashing: clashing(&filled),
            finished: Puzzle::new(game.givens().clone()).is_solved_by(&filled),
            broken: indices(broken, filled.shape()),
            lines: picture.overlay(),
            margin,
            captions,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Description {
    /// The puzzle alone, on one line, with its rules.
    puzzle: String,
    /// With the player's progress.
    text: String,
    position: Position,
    /// For each cell, the digits that its marks and the rules leave.
    candidates: Vec<Vec<u8>>,
    /// The indices of the cells that clash.
    clashing: Vec<usize>,
    /// Those of the cells whose digits break a variant's clue, such as a cage's sum.
    broken: Vec<usize>,
    finished: bool,
    /// The grid's lines and a variant's clues as a transparent SVG image, to lay over a board's cells.
    lines: String,
    /// How far the clues in that image reach past each side of the grid, in cells.
    margin: f32,
    /// A variant's rules in words.
    captions: Vec<String>,
}
