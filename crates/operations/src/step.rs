use ninefold::{Candidate, Cell, Link, Step};
use serde::Serialize;

/// How much a hint gives away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Where,
    Technique,
    Move,
}

#[derive(Serialize)]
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
pub struct StepFields<'a> {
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
    title: &'static str,
    summary: &'static str,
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
        let technique = TechniqueFields {
            technique: step.technique().name(),
            title: step.technique().title(),
            summary: step.technique().summary(),
            rating: step.rating(),
        };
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

/// A link with the numbers of its causes, unless it follows from the one before alone.
pub fn link_text(index: usize, link: &Link) -> String {
    if link.causes().iter().all(|&cause| cause + 1 == index) {
        return link.text().to_owned();
    }
    let numbers: Vec<_> = link.causes().iter().map(|cause| (cause + 1).to_string()).collect();
    format!("{} [from {}]", link.text(), numbers.join(", "))
}
