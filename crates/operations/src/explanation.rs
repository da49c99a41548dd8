use ninefold::{Explanation, Game, Mistake, Notation, Status};
use serde::Serialize;

use crate::{CandidateFields, Depth, StepFields};

#[derive(Serialize)]
pub struct ExplanationFields<'a> {
    mistakes: Vec<MistakeFields>,
    steps: Vec<StepFields<'a>>,
    /// The position after a hint's move.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
}

impl<'a> ExplanationFields<'a> {
    /// `hint` is the depth of a hint, and `None` for a whole explanation.
    pub fn new(explanation: &'a Explanation, notation: Notation, hint: Option<Depth>) -> Self {
        let (steps, depth) = (explanation.steps(), hint.unwrap_or(Depth::Move));
        let has_moved = hint == Some(Depth::Move) && !steps.is_empty();
        Self {
            mistakes: MistakeFields::all(explanation.mistakes(), notation, depth),
            steps: steps.iter().map(|step| StepFields::new(step, depth)).collect(),
            next: has_moved.then(|| end_of(explanation, steps.len()).to_string()),
        }
    }
}

/// The position after this many of the steps.
pub fn end_of(explanation: &Explanation, steps: usize) -> Game {
    let mut game = explanation.start().clone();
    explanation.steps().iter().take(steps).for_each(|step| game.apply(step));
    game
}

/// Whether candidates have been struck out, so that a picture must show the rest.
pub fn has_marks(game: &Game) -> bool {
    game.candidates() != Game::new(game.filled().into()).candidates()
}

/// Why an explanation with this status does not get to the solution.
pub const fn status_sentence(status: Status) -> Option<&'static str> {
    match status {
        Status::Multiple => Some("This puzzle has more than one solution."),
        Status::Impossible => Some("This puzzle has no solution."),
        Status::Invalid => Some("This puzzle's givens clash."),
        Status::Unknown => Some("The techniques stalled, or the time ran out."),
        _ => None,
    }
}

#[derive(Serialize)]
pub struct MistakeFields {
    kind: &'static str,
    #[serde(flatten)]
    place: CandidateFields,
    pub text: String,
}

impl MistakeFields {
    pub fn all(mistakes: &[Mistake], notation: Notation, depth: Depth) -> Vec<Self> {
        mistakes.iter().map(|&mistake| Self::new(mistake, notation, depth)).collect()
    }

    /// A struck-out candidate is the cell's answer, so only the deepest hint names it.
    fn new(mistake: Mistake, notation: Notation, depth: Depth) -> Self {
        let candidate = mistake.candidate();
        let (cell, digit) = (candidate.cell(), notation.digit(candidate.digit()));
        let mut place = CandidateFields::from(candidate);
        let (kind, text) = match mistake {
            Mistake::Entry(_) => ("entry", format!("The {digit} entered in {cell} is wrong.")),
            _ if depth == Depth::Move => {
                ("elimination", format!("{digit} was wrongly eliminated from {cell}."))
            }
            _ => {
                place.digit = None;
                ("elimination", format!("A candidate was wrongly eliminated from {cell}."))
            }
        };
        Self { kind, place, text }
    }
}
