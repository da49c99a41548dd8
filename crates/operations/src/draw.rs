//! A position as an SVG picture.

use ninefold::{Error, Grid, Options, Picture, Puzzle};
use serde::Deserialize;

use crate::operation::{Operation, Subject};
use crate::shared::position::{Played, has_marks};

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DrawOptions", optional_fields))]
pub struct Draw {
    /// Whether to show candidates; by default, if some have been struck out.
    pub candidates: Option<bool>,
}

impl Operation for Draw {
    const IS_TIMED: bool = false;

    type Request = Self;
    type Output = String;
    type Response<'a> = &'a str;

    fn new(request: Self) -> Result<Self, Error> {
        Ok(request)
    }

    fn run(&self, subject: &impl Subject, _: &Options) -> Result<String, Error> {
        let game = subject.game();
        let shows_candidates = self.candidates.unwrap_or_else(|| has_marks(&game));
        Ok(Picture::new(&game)
            .notation(subject.notation())
            .candidates(shows_candidates)
            .to_string())
    }

    fn respond<'a>(&self, _: &impl Subject, picture: &'a String) -> &'a str {
        picture
    }
}

/// The subject's givens, with the other digits of a solver's grid as entries.
pub fn filled_in(subject: &impl Subject, filled: &Grid) -> Result<Played, Error> {
    let givens = subject.puzzle().givens();
    let mut game = Puzzle::new(givens.clone()).game();
    for cell in givens.shape().cells().filter(|&cell| givens.get(cell).is_none()) {
        game.enter(cell, filled.get(cell))?;
    }
    Ok(Played { puzzle: subject.puzzle().clone(), game, notation: subject.notation() })
}
