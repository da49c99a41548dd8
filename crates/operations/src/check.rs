//! What is wrong with a puzzle or a player's work, and what would mend it.

use ninefold::{
    Breach, Candidate, Diagnosis, Error, Game, Grid, Notation, Options, Status, Suspect,
};
use serde::Serialize;

use crate::operation::{Operation, Subject};
use crate::shared::settings::NoOptions;
use crate::shared::step::{CandidateFields, CellFields, Depth, MistakeFields};
use crate::shared::words::{abridged, counted};

/// A sentence lists this many cells, clues or suspects; the fields have them all.
const MOST_LISTED: usize = 30;

pub struct Check;

impl Check {
    pub fn diagnose(subject: &impl Subject, options: &Options) -> Diagnosis {
        subject.game().diagnose(options)
    }
}

impl Operation for Check {
    type Request = NoOptions;
    type Output = Diagnosis;
    type Response<'a> = CheckResponse;

    fn new(_: NoOptions) -> Result<Self, Error> {
        Ok(Self)
    }

    fn run(&self, subject: &impl Subject, options: &Options) -> Result<Diagnosis, Error> {
        Ok(Self::diagnose(subject, options))
    }

    fn respond(&self, subject: &impl Subject, diagnosis: &Diagnosis) -> CheckResponse {
        let (game, notation) = (subject.game(), subject.notation());
        CheckResponse {
            status: diagnosis.status().name(),
            sentences: diagnosis_sentences(diagnosis, &game, notation),
            fields: DiagnosisFields::new(diagnosis, game.givens(), notation),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Diagnosis"))]
pub struct CheckResponse {
    #[cfg_attr(test, ts(type = "Status"))]
    status: &'static str,
    /// All of it in words. The first sentence gives the status.
    sentences: Vec<String>,
    #[serde(flatten)]
    fields: DiagnosisFields,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiagnosisFields {
    /// False if time ran out.
    complete: bool,
    clues: usize,
    minimal: Option<bool>,
    clashes: Vec<[CellFields; 2]>,
    /// The rules that the digits break in another way than by a clash.
    breaches: Vec<BreachFields>,
    mistakes: Vec<MistakeFields>,
    /// With no solution: the givens that could be the typo.
    suspects: Vec<SuspectFields>,
    /// With no solution, and no rule broken outright: each rule without which there is one.
    suspect_rules: Vec<String>,
    /// With several: the cells in which they differ, and clues that would leave one.
    doubtful_cells: Vec<CellFields>,
    missing_clues: Vec<CandidateFields>,
    /// With one: each given that could go.
    spare_clues: Vec<CandidateFields>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Breach"))]
struct BreachFields {
    /// The rule's name, such as "cage".
    rule: &'static str,
    /// The rule as it is written.
    text: String,
    cells: Vec<CellFields>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Suspect"))]
struct SuspectFields {
    #[serde(flatten)]
    given: CandidateFields,
    /// The digits that would make the puzzle proper in its place.
    repairs: Vec<u8>,
}

impl DiagnosisFields {
    pub fn new(diagnosis: &Diagnosis, givens: &Grid, notation: Notation) -> Self {
        let candidates = |all: &[Candidate]| all.iter().map(|&one| one.into()).collect();
        let suspect = |suspect: &Suspect| SuspectFields {
            given: suspect.given().into(),
            repairs: suspect.repairs().to_vec(),
        };
        let breach = |breach: &Breach| BreachFields {
            rule: breach.rule(),
            text: breach.text().to_owned(),
            cells: breach.cells().iter().map(|&cell| cell.into()).collect(),
        };
        Self {
            complete: diagnosis.is_complete(),
            clues: givens.clue_count(),
            minimal: diagnosis.is_minimal(),
            clashes: diagnosis
                .clashes()
                .iter()
                .map(|clash| clash.cells().map(Into::into))
                .collect(),
            breaches: diagnosis.breaches().iter().map(breach).collect(),
            mistakes: MistakeFields::all(diagnosis.mistakes(), notation, Depth::Move),
            suspect_rules: diagnosis.suspect_rules().to_vec(),
            suspects: diagnosis.suspects().iter().map(suspect).collect(),
            doubtful_cells: diagnosis.doubtful_cells().iter().map(|&cell| cell.into()).collect(),
            missing_clues: candidates(diagnosis.missing_clues()),
            spare_clues: candidates(diagnosis.spare_clues()),
        }
    }
}

fn clue(candidate: Candidate, notation: Notation) -> String {
    format!("{}={}", candidate.cell(), notation.digit(candidate.digit()))
}

/// Each as `r1c2=3`.
pub fn clues(candidates: &[Candidate], notation: Notation) -> Vec<String> {
    candidates.iter().map(|&candidate| clue(candidate, notation)).collect()
}

fn listed(items: &[impl std::fmt::Display]) -> String {
    abridged(items, MOST_LISTED, ", ")
}

/// `None` if there is no breach.
pub fn breach_sentence(breaches: &[Breach]) -> Option<String> {
    let text = abridged(breaches, MOST_LISTED, "; ");
    Some(format!("T{}.", text.strip_prefix('t')?))
}

/// The first one gives the status.
pub fn diagnosis_sentences(diagnosis: &Diagnosis, game: &Game, notation: Notation) -> Vec<String> {
    let status = match diagnosis.status() {
        Status::Unique => "The puzzle has exactly one solution.",
        Status::Multiple => "The puzzle has several solutions.",
        Status::Impossible => "The puzzle has no solution, though no givens clash.",
        Status::Invalid => "Givens clash.",
        _ => "Time ran out before the puzzle was settled.",
    };
    let mut sentences = vec![status.to_owned()];
    if !diagnosis.clashes().is_empty() {
        sentences.push(format!("{}.", abridged(diagnosis.clashes(), MOST_LISTED, "; ")));
    }
    sentences.extend(breach_sentence(diagnosis.breaches()));
    let mistakes = MistakeFields::all(diagnosis.mistakes(), notation, Depth::Move);
    if game.has_progress() && diagnosis.status() == Status::Unique && mistakes.is_empty() {
        sentences.push("All entries and eliminations are right.".to_owned());
    }
    sentences.extend(mistakes.into_iter().map(|mistake| mistake.text));
    sentences.extend(advice(diagnosis, game.givens().clue_count(), notation));
    sentences
}

fn advice(diagnosis: &Diagnosis, givens: usize, notation: Notation) -> Vec<String> {
    let (doubtful, missing, spare) =
        (diagnosis.doubtful_cells(), diagnosis.missing_clues(), diagnosis.spare_clues());
    let (repairable, others): (Vec<_>, Vec<_>) =
        diagnosis.suspects().iter().partition(|suspect| !suspect.repairs().is_empty());
    let repair = |suspect: &&Suspect| {
        let digits: Vec<_> =
            suspect.repairs().iter().map(|&digit| notation.digit(digit).to_string()).collect();
        format!("{} (proper with {})", clue(suspect.given(), notation), digits.join(" or "))
    };
    let repairs: Vec<_> = repairable.iter().map(repair).collect();
    let others: Vec<_> = others.iter().map(|suspect| clue(suspect.given(), notation)).collect();
    let rules = diagnosis.suspect_rules();
    let is_hopeless = matches!(diagnosis.status(), Status::Impossible | Status::Invalid)
        && diagnosis.is_complete()
        && diagnosis.suspects().is_empty()
        && (givens > 0 || (rules.is_empty() && diagnosis.breaches().is_empty()));
    let advice = [
        (!repairs.is_empty()).then(|| format!("The typo could be {}.", listed(&repairs))),
        (!others.is_empty()).then(|| {
            format!(
                "It has solutions without {}{}.",
                if others.len() > 1 { "any one of " } else { "" },
                listed(&others)
            )
        }),
        is_hopeless.then(|| {
            format!("No single {} is to blame.", if givens > 0 { "given" } else { "rule" })
        }),
        (!rules.is_empty()).then(|| match rules.len() {
            1 => format!("It has solutions without the rule {}.", listed(rules)),
            _ => format!("It has solutions if one of these rules is removed: {}.", listed(rules)),
        }),
        (!doubtful.is_empty()).then(|| {
            format!("{} are in doubt: {}.", counted(doubtful.len(), "cell"), listed(doubtful))
        }),
        (!missing.is_empty())
            .then(|| format!("Adding {} makes it proper.", clues(missing, notation).join(", "))),
        (diagnosis.is_minimal() == Some(true) && givens > 0)
            .then(|| format!("It is minimal: all {givens} clues are needed.")),
        (!spare.is_empty()).then(|| {
            format!(
                "It is not minimal: of its {givens} clues, any one of these could go: {}.",
                listed(&clues(spare, notation))
            )
        }),
    ];
    advice.into_iter().flatten().collect()
}
