//! The steps to the solution: all of them, or the next one as a hint.

use ninefold::internal::position_text;
use ninefold::{
    Error, ErrorKind, Explanation, Game, Notation, Options, Picture, Puzzle, Shape, Step, Tutor,
};
use serde::{Deserialize, Serialize};

use crate::operation::{Operation, Subject};
use crate::shared::position::{Position, indices};
use crate::shared::step::{Depth, MistakeFields, State, StepFields, TechniqueFields};
use crate::shared::words::status_sentence;

/// Above this, the pictures take hundreds of megabytes, and their candidates cannot be read.
const LARGEST_DRAWN_SIDE: usize = 25;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TutorOptions", optional_fields))]
pub struct TutorRequest {
    /// Only these techniques, joined with `+`.
    #[serde(rename = "use")]
    pub techniques: Option<String>,
    /// Draw each step; up to 25x25.
    pub pictures: Option<bool>,
    /// Give each step the grid and the candidates `before` it.
    pub states: Option<bool>,
}

pub type Hint = Teach<true>;
pub type Explain = Teach<false>;

pub struct Teach<const IS_HINT: bool> {
    tutor: Tutor,
    draws: bool,
    has_states: bool,
}

impl<const IS_HINT: bool> Teach<IS_HINT> {
    pub const fn with_tutor(tutor: Tutor) -> Self {
        Self { tutor, draws: false, has_states: false }
    }

    pub fn teach(&self, subject: &impl Subject, options: &Options) -> Explanation {
        let (tutor, game) = (self.tutor.clone().notation(subject.notation()), subject.game());
        if IS_HINT { tutor.hint(&game, options) } else { tutor.explain(&game, options) }
    }
}

impl<const IS_HINT: bool> Operation for Teach<IS_HINT> {
    type Request = TutorRequest;
    type Output = Explanation;
    type Response<'a> = TutorResponse<'a>;

    fn new(request: TutorRequest) -> Result<Self, Error> {
        let techniques = request.techniques.as_deref();
        let tutor = techniques.into_iter().try_fold(Tutor::new(), Tutor::techniques)?;
        Ok(Self {
            tutor,
            draws: request.pictures.unwrap_or(false),
            has_states: request.states.unwrap_or(false),
        })
    }

    fn run(&self, subject: &impl Subject, options: &Options) -> Result<Explanation, Error> {
        let shape = subject.puzzle().shape();
        if self.draws && shape.side() > LARGEST_DRAWN_SIDE {
            let cause = format!("steps are drawn up to 25x25, and this is {shape}");
            return Err(Error::of_kind(ErrorKind::Limit, cause));
        }
        Ok(self.teach(subject, options))
    }

    fn respond<'a>(&self, subject: &impl Subject, found: &'a Explanation) -> TutorResponse<'a> {
        let (notation, mut game, mut pictures) =
            (subject.notation(), found.start().clone(), Vec::new());
        for step in found.steps() {
            pictures.extend(self.draws.then(|| picture(&game, step, notation)));
            game.apply(step);
        }
        TutorResponse {
            fields: ExplanationFields::new(found, notation, self.has_states),
            text: status_sentence(found.status()),
            focus: found.steps().iter().map(|step| focus(step, game.givens().shape())).collect(),
            pictures,
            next: Position::new(subject.puzzle(), &game),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Explanation"))]
pub struct TutorResponse<'a> {
    #[serde(flatten)]
    fields: ExplanationFields<'a>,
    /// Why the steps do not get to the solution, unless the status is `unique`.
    text: Option<&'static str>,
    /// For each step, the indices of the cells in the houses or the clue that its `where` names.
    focus: Vec<Vec<usize>>,
    /// An SVG picture of each step, if they were asked for.
    pictures: Vec<String>,
    /// The position after the steps.
    next: Position,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExplanationFields<'a> {
    #[cfg_attr(test, ts(type = "Status"))]
    status: &'static str,
    /// If there are any, there is no step.
    mistakes: Vec<MistakeFields>,
    steps: Vec<StepFields<'a>>,
}

impl<'a> ExplanationFields<'a> {
    pub fn new(explanation: &'a Explanation, notation: Notation, has_states: bool) -> Self {
        let mut states =
            has_states.then(|| State::all(explanation, notation)).into_iter().flatten();
        let step = |step| {
            let mut fields = StepFields::new(step);
            fields.before = states.next();
            fields
        };
        Self {
            status: explanation.status().name(),
            mistakes: MistakeFields::all(explanation.mistakes(), notation, Depth::Move),
            steps: explanation.steps().iter().map(step).collect(),
        }
    }
}

/// A hint that gives away no more than its [`Depth`] allows.
#[derive(Serialize)]
pub struct HintFields<'a> {
    status: &'static str,
    mistakes: Vec<MistakeFields>,
    steps: Vec<HintedStep<'a>>,
    /// The position after the move, if that is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum HintedStep<'a> {
    Whole(Box<StepFields<'a>>),
    Part {
        #[serde(flatten)]
        technique: Option<TechniqueFields>,
        #[serde(rename = "where")]
        place: &'a str,
    },
}

impl<'a> HintFields<'a> {
    pub fn new(hint: &'a Explanation, notation: Notation, depth: Depth) -> Self {
        let step = |step: &'a Step| match depth {
            Depth::Move => HintedStep::Whole(StepFields::new(step).into()),
            _ => HintedStep::Part {
                technique: (depth == Depth::Technique).then(|| TechniqueFields::new(step)),
                place: step.where_to_look(),
            },
        };
        let has_moved = depth == Depth::Move && !hint.steps().is_empty();
        Self {
            status: hint.status().name(),
            mistakes: MistakeFields::all(hint.mistakes(), notation, depth),
            steps: hint.steps().iter().map(step).collect(),
            next: has_moved.then(|| next_text(&position_after(hint, usize::MAX))),
        }
    }
}

/// Most of a variant's steps only eliminate, so its text must keep the eliminations.
fn next_text(game: &Game) -> String {
    if Puzzle::new(game.givens().clone()).has_rules() {
        position_text(game)
    } else {
        game.to_string()
    }
}

/// The position after this many of the steps, or after all of them if there are fewer.
pub fn position_after(explanation: &Explanation, steps: usize) -> Game {
    let mut game = explanation.start().clone();
    explanation.steps().iter().take(steps).for_each(|step| game.apply(step));
    game
}

fn focus(step: &Step, shape: Shape) -> Vec<usize> {
    indices(step.focus_cells().iter().copied(), shape)
}

/// A step as SVG, in the position in which it is taken.
pub fn picture(game: &Game, step: &Step, notation: Notation) -> String {
    Picture::new(game).notation(notation).step(step).to_string()
}
