//! A step in JSON.

use ninefold::{Candidate, Link, Step};
use serde::Serialize;

use super::Depth;

#[derive(Serialize)]
pub struct CandidateFields {
    row: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digit: Option<u8>,
}

impl From<Candidate> for CandidateFields {
    fn from(candidate: Candidate) -> Self {
        let cell = candidate.cell();
        Self { row: cell.row(), column: cell.column(), digit: Some(candidate.digit()) }
    }
}

#[derive(Serialize)]
pub(super) struct StepFields<'a> {
    #[serde(flatten)]
    technique: Option<TechniqueFields>,
    #[serde(rename = "where")]
    place: &'a str,
    #[serde(flatten)]
    reasoning: Option<MoveFields<'a>>,
}

#[derive(Serialize)]
struct TechniqueFields {
    technique: &'static str,
    rating: f64,
}

#[derive(Serialize)]
struct MoveFields<'a> {
    text: &'a str,
    placements: Vec<CandidateFields>,
    eliminations: Vec<CandidateFields>,
    houses: Vec<String>,
    candidates: Vec<CandidateFields>,
    extras: Vec<CandidateFields>,
    chains: Vec<Vec<LinkFields<'a>>>,
}

#[derive(Serialize)]
struct LinkFields<'a> {
    #[serde(flatten)]
    candidate: CandidateFields,
    holds: bool,
    /// From 1, as in the text.
    causes: Vec<usize>,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Box<StepFields<'a>>>,
}

impl<'a> StepFields<'a> {
    pub fn new(step: &'a Step, depth: Depth) -> Self {
        let list = |candidates: &[Candidate]| candidates.iter().map(|&c| c.into()).collect();
        let chain = |chain: &'a Vec<Link>| chain.iter().map(LinkFields::new).collect();
        let technique =
            TechniqueFields { technique: step.technique().name(), rating: step.rating() };
        Self {
            technique: (depth >= Depth::Technique).then_some(technique),
            place: step.where_to_look(),
            reasoning: (depth == Depth::Move).then(|| MoveFields {
                text: step.text(),
                placements: list(step.placements()),
                eliminations: list(step.eliminations()),
                houses: step.houses().iter().map(ToString::to_string).collect(),
                candidates: list(step.candidates()),
                extras: list(step.extras()),
                chains: step.chains().iter().map(chain).collect(),
            }),
        }
    }
}

impl<'a> LinkFields<'a> {
    fn new(link: &'a Link) -> Self {
        Self {
            candidate: link.candidate().into(),
            holds: link.holds(),
            causes: link.causes().iter().map(|cause| cause + 1).collect(),
            text: link.text(),
            step: link.inner_step().map(|step| StepFields::new(step, Depth::Move).into()),
        }
    }
}
