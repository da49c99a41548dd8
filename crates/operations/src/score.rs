//! A language model's answer, judged.

use ninefold::internal::final_answer;
use ninefold::{Error, Notation, Options, Score};
use serde::{Deserialize, Serialize};

use crate::operation::{Operation, Subject};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ScoreOptions"))]
pub struct ScoreReply {
    /// The model's text.
    pub reply: String,
}

/// This does not solve the puzzle; see [`Score::with_credit`].
pub fn judge(subject: &impl Subject, reply: &str) -> Score {
    Score::of(subject.puzzle(), final_answer(reply, subject.puzzle(), subject.notation()))
}

impl Operation for ScoreReply {
    const IS_TIMED: bool = false;

    type Request = Self;
    type Output = Score;
    type Response<'a> = ScoreFields;

    fn new(request: Self) -> Result<Self, Error> {
        Ok(request)
    }

    fn run(&self, subject: &impl Subject, _: &Options) -> Result<Score, Error> {
        Ok(judge(subject, &self.reply).with_credit(subject.puzzle()))
    }

    fn respond(&self, subject: &impl Subject, score: &Score) -> ScoreFields {
        ScoreFields::new(score, subject.notation())
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Score"))]
pub struct ScoreFields {
    is_correct: bool,
    /// The reply's final answer, if that is a grid of the puzzle's size.
    grid: Option<String>,
    /// The puzzle's blanks, and those of them that are filled rightly; null if the puzzle is not proper.
    cells_open: usize,
    cells_right: Option<usize>,
    givens_changed: usize,
    rules_broken: usize,
    /// A reward from 0 to 1. Only a correct answer gets 1.
    credit: f64,
}

impl ScoreFields {
    pub fn new(score: &Score, notation: Notation) -> Self {
        Self {
            is_correct: score.is_correct(),
            grid: score.grid().map(|grid| notation.grid(grid).to_string()),
            cells_open: score.cells_open(),
            cells_right: score.cells_right(),
            givens_changed: score.givens_changed(),
            rules_broken: score.rules_broken(),
            credit: score.credit(),
        }
    }
}
