//! Cells, candidates, steps and mistakes as plain data.

use ninefold::{Candidate, Cell, Explanation, Link, Mistake, Notation, Step};
use serde::Serialize;

use super::position::candidates;

/// How much a hint gives away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Where,
    Technique,
    Move,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Cell"))]
pub struct CellFields {
    row: usize,
    column: usize,
}

impl From<Cell> for CellFields {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row(), column: cell.column() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Candidate"))]
pub struct CandidateFields {
    row: usize,
    column: usize,
    // Only the command's shallow hints leave it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "number"))]
    digit: Option<u8>,
}

impl From<Candidate> for CandidateFields {
    fn from(candidate: Candidate) -> Self {
        let cell = candidate.cell();
        Self { row: cell.row(), column: cell.column(), digit: Some(candidate.digit()) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Step"))]
pub struct StepFields<'a> {
    #[serde(flatten)]
    technique: TechniqueFields,
    /// Where to look; it gives nothing else away.
    #[serde(rename = "where")]
    place: &'a str,
    /// The reasoning and the move.
    text: &'a str,
    placements: Vec<CandidateFields>,
    eliminations: Vec<CandidateFields>,
    /// The pattern: houses such as `row 1`, its candidates, and its fins or the like.
    houses: Vec<String>,
    candidates: Vec<CandidateFields>,
    extras: Vec<CandidateFields>,
    chains: Vec<Vec<LinkFields<'a>>>,
    /// The position in which it is taken, if `states` were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub before: Option<State>,
}

/// A position, as a model is trained on it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    /// The givens, and the digits placed so far.
    pub grid: String,
    /// For each cell, in reading order: the digits that it may still hold. A filled cell has none.
    pub candidates: Vec<Vec<u8>>,
}

impl State {
    /// The one before each step.
    pub fn all(explanation: &Explanation, notation: Notation) -> impl Iterator<Item = Self> {
        explanation.steps().iter().scan(explanation.start().clone(), move |game, step| {
            let state = Self {
                grid: notation.grid(&game.filled()).to_string(),
                candidates: candidates(game),
            };
            game.apply(step);
            Some(state)
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TechniqueFields {
    technique: &'static str,
    /// The technique's name for people, and its idea.
    title: &'static str,
    summary: &'static str,
    rating: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Link"))]
struct LinkFields<'a> {
    #[serde(flatten)]
    candidate: CandidateFields,
    /// Whether it says that the cell holds the digit, or that it does not.
    holds: bool,
    /// The earlier links from which it follows, counted from 1.
    causes: Vec<usize>,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    step: Option<Box<StepFields<'a>>>,
}

impl<'a> StepFields<'a> {
    pub fn new(step: &'a Step) -> Self {
        let list = |candidates: &[Candidate]| candidates.iter().map(|&c| c.into()).collect();
        let chain = |chain: &'a Vec<Link>| chain.iter().map(LinkFields::new).collect();
        Self {
            technique: TechniqueFields::new(step),
            place: step.where_to_look(),
            text: step.text(),
            placements: list(step.placements()),
            eliminations: list(step.eliminations()),
            houses: step.houses().iter().map(ToString::to_string).collect(),
            candidates: list(step.candidates()),
            extras: list(step.extras()),
            chains: step.chains().iter().map(chain).collect(),
            before: None,
        }
    }
}

impl TechniqueFields {
    pub fn new(step: &Step) -> Self {
        let technique = step.technique();
        let (title, summary) = (technique.title(), technique.summary());
        Self { technique: technique.name(), title, summary, rating: step.rating() }
    }
}

impl<'a> LinkFields<'a> {
    fn new(link: &'a Link) -> Self {
        Self {
            candidate: link.candidate().into(),
            holds: link.holds(),
            causes: link.causes().iter().map(|cause| cause + 1).collect(),
            text: link.text(),
            step: link.inner_step().map(|step| StepFields::new(step).into()),
        }
    }
}

/// A link with the numbers of its causes, unless it follows from the one before alone.
pub fn link_text(index: usize, link: &Link) -> String {
    if link.causes().iter().all(|&cause| cause + 1 == index) {
        return link.text().to_owned();
    }
    let numbers: Vec<_> = link.causes().iter().map(|cause| (cause + 1).to_string()).collect();
    format!("{} [from {}]", link.text(), numbers.join(", "))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Mistake"))]
pub struct MistakeFields {
    #[cfg_attr(test, ts(type = r#""entry" | "elimination""#))]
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
