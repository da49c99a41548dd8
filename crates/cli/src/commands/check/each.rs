//! One record's diagnosis, in each format.

use std::io::{self, Write};

use ninefold::{Candidate, Cell, Diagnosis, Options, Record, Status, Suspect};
use serde::Serialize;

use super::inspector::{Finding, Inspector, Mark, Place};
use crate::pipeline::{Chunk, Ending, Job, Page, Source};
use crate::present::{
    Answer, CandidateFields, Depth, Drawing, Layout, MistakeFields, Styles, abridged, counted,
};

/// The text lists this many cells, clues or suspects; JSON has them all.
const MOST_LISTED: usize = 30;

pub struct Each(pub Inspector);

impl Job for Each {
    const COLUMNS: &[&str] = Checked::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Unique];
    const LONGEST_CHUNK: usize = 256;

    fn other_sources(&self) -> &[Source] {
        &self.0.other_sources
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        let diagnoses: Vec<_> =
            chunk.records().map(|(_, record)| record.game().diagnose(options)).collect();
        let findings = self.0.inspect(chunk, options, page)?;
        let mut all = findings
            .into_iter()
            .zip(diagnoses)
            .map(|(finding, diagnosis)| Checked { finding, diagnosis });
        page.write_each(chunk, |record, page| {
            let checked = all.next().expect("each record has a diagnosis");
            page.has_found_fault(checked.has_fault());
            page.write_answer(record, &checked)
        })
    }

    fn close(&self, _layout: Layout) -> io::Result<Ending> {
        Ok(Ending { exit: self.0.exit, ..Ending::default() })
    }
}

pub struct Checked {
    pub finding: Finding,
    pub diagnosis: Diagnosis,
}

#[derive(Serialize)]
struct Fields {
    fault: bool,
    complete: bool,
    clues: usize,
    minimal: Option<bool>,
    clashes: Vec<[CellFields; 2]>,
    mistakes: Vec<MistakeFields>,
    suspects: Vec<SuspectFields>,
    doubtful_cells: Vec<CellFields>,
    missing_clues: Vec<CandidateFields>,
    spare_clues: Vec<CandidateFields>,
    given_solution: Option<Mark>,
    model_score: Option<Mark>,
    duplicate_of: Option<Place>,
    overlaps: Option<Place>,
    text: String,
}

#[derive(Serialize)]
struct CellFields {
    row: usize,
    column: usize,
}

#[derive(Serialize)]
struct SuspectFields {
    #[serde(flatten)]
    given: CandidateFields,
    repairs: Vec<u8>,
}

impl From<Cell> for CellFields {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row(), column: cell.column() }
    }
}

fn clue(candidate: Candidate, record: &Record) -> String {
    format!("{}={}", candidate.cell(), record.notation().digit(candidate.digit()))
}

fn clues(candidates: &[Candidate], record: &Record) -> Vec<String> {
    candidates.iter().map(|&candidate| clue(candidate, record)).collect()
}

fn listed(items: &[impl std::fmt::Display]) -> String {
    abridged(items, MOST_LISTED, ", ")
}

impl Checked {
    pub fn has_fault(&self) -> bool {
        let finding = Finding { status: self.status(), ..self.finding };
        finding.has_fault()
            || !self.diagnosis.mistakes().is_empty()
            || !self.diagnosis.clashes().is_empty()
    }

    fn mistakes(&self, record: &Record) -> Vec<MistakeFields> {
        self.diagnosis
            .mistakes()
            .iter()
            .map(|&mistake| MistakeFields::new(mistake, record, Depth::Move))
            .collect()
    }

    pub fn sentences(&self, record: &Record) -> Vec<String> {
        let (diagnosis, finding) = (&self.diagnosis, &self.finding);
        let mut sentences = vec![format!(
            "{}: {}",
            self.status(),
            match self.status() {
                Status::Unique => "the puzzle has exactly one solution.",
                Status::Multiple => "the puzzle has several solutions.",
                Status::Impossible => "the puzzle has no solution, though no givens clash.",
                Status::Invalid => "givens clash.",
                _ => "time ran out before the puzzle was settled.",
            }
        )];
        if !diagnosis.clashes().is_empty() {
            sentences.push(format!("{}.", abridged(diagnosis.clashes(), MOST_LISTED, "; ")));
        }
        sentences.extend(self.mistakes(record).into_iter().map(|mistake| mistake.text));
        if record.has_progress()
            && self.status() == Status::Unique
            && diagnosis.mistakes().is_empty()
        {
            sentences.push("All entries and eliminations are right.".to_owned());
        }
        sentences.extend(self.advice(record));
        if !diagnosis.is_complete() && self.status() != Status::Unknown {
            sentences
                .push("Time ran out, so this may not be all; --timeout gives more.".to_owned());
        }
        sentences.extend(
            finding.label.map(|mark| format!("The solution that came with it is {}.", mark.name())),
        );
        sentences
            .extend(finding.answer.map(|mark| format!("The model's answer is {}.", mark.name())));
        sentences.extend(
            finding
                .duplicate_of
                .map(|first| format!("It is equivalent to the puzzle on line {}.", first.line)),
        );
        sentences.extend(finding.overlaps.map(|other| {
            format!("It is equivalent to the other set's puzzle on line {}.", other.line)
        }));
        sentences
    }

    fn advice(&self, record: &Record) -> Vec<String> {
        let (diagnosis, givens) = (&self.diagnosis, record.puzzle().givens().clue_count() as u64);
        let (doubtful, missing, spare) =
            (diagnosis.doubtful_cells(), diagnosis.missing_clues(), diagnosis.spare_clues());
        let (repairable, others): (Vec<_>, Vec<_>) =
            diagnosis.suspects().iter().partition(|suspect| !suspect.repairs().is_empty());
        let repair = |suspect: &&Suspect| {
            let digits: Vec<_> = suspect
                .repairs()
                .iter()
                .map(|&digit| record.notation().digit(digit).to_string())
                .collect();
            format!("{} (proper with {})", clue(suspect.given(), record), digits.join(" or "))
        };
        let repairs: Vec<_> = repairable.iter().map(repair).collect();
        let others: Vec<_> = others.iter().map(|suspect| clue(suspect.given(), record)).collect();
        let is_hopeless = matches!(self.status(), Status::Impossible | Status::Invalid)
            && diagnosis.is_complete()
            && diagnosis.suspects().is_empty();
        let advice = [
            (!repairs.is_empty()).then(|| format!("The typo could be {}.", listed(&repairs))),
            (!others.is_empty()).then(|| {
                format!(
                    "It has solutions without {}{}.",
                    if others.len() > 1 { "any one of " } else { "" },
                    listed(&others)
                )
            }),
            is_hopeless.then(|| "No single given is to blame.".to_owned()),
            (!doubtful.is_empty()).then(|| {
                format!(
                    "{} are in doubt: {}.",
                    counted(doubtful.len() as u64, "cell"),
                    listed(doubtful)
                )
            }),
            (!missing.is_empty())
                .then(|| format!("Adding {} makes it proper.", clues(missing, record).join(", "))),
            (diagnosis.is_minimal() == Some(true) && givens > 0)
                .then(|| format!("It is minimal: all {givens} clues are needed.")),
            (!spare.is_empty()).then(|| {
                format!(
                    "It is not minimal: of its {givens} clues, any one of these could go: {}.",
                    listed(&clues(spare, record))
                )
            }),
        ];
        advice.into_iter().flatten().collect()
    }
}

impl Answer for Checked {
    const COLUMNS: &[&str] = &[
        "fault",
        "minimal",
        "mistakes",
        "suspects",
        "doubtful_cells",
        "missing_clues",
        "given_solution",
        "model_score",
        "duplicate_of",
        "overlaps",
    ];

    fn status(&self) -> Status {
        self.diagnosis.status()
    }

    fn write_line(&self, record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        out.write_all(self.sentences(record).join(" ").as_bytes())
    }

    fn write_grid(&self, record: &Record, styles: Styles, out: &mut Vec<u8>) -> io::Result<()> {
        let filled = record.game().filled();
        write!(out, "{}", Drawing { solution: Some(&filled), ..Drawing::new(record, styles) })?;
        writeln!(out, "{}", self.sentences(record).join("\n"))
    }

    fn json_fields(&self, record: &Record) -> impl Serialize {
        let (diagnosis, finding) = (&self.diagnosis, &self.finding);
        let candidates = |candidates: &[Candidate]| {
            candidates.iter().map(|&candidate| candidate.into()).collect()
        };
        let suspect = |suspect: &Suspect| SuspectFields {
            given: suspect.given().into(),
            repairs: suspect.repairs().to_vec(),
        };
        Fields {
            fault: self.has_fault(),
            complete: diagnosis.is_complete(),
            clues: record.puzzle().givens().clue_count(),
            minimal: diagnosis.is_minimal(),
            clashes: diagnosis
                .clashes()
                .iter()
                .map(|clash| clash.cells().map(Into::into))
                .collect(),
            mistakes: self.mistakes(record),
            suspects: diagnosis.suspects().iter().map(suspect).collect(),
            doubtful_cells: diagnosis.doubtful_cells().iter().map(|&cell| cell.into()).collect(),
            missing_clues: candidates(diagnosis.missing_clues()),
            spare_clues: candidates(diagnosis.spare_clues()),
            given_solution: finding.label,
            model_score: finding.answer,
            duplicate_of: finding.duplicate_of,
            overlaps: finding.overlaps,
            text: self.sentences(record).join(" "),
        }
    }

    fn csv_fields(&self, record: &Record) -> Vec<String> {
        let (diagnosis, finding) = (&self.diagnosis, &self.finding);
        let spaced = |candidates: Vec<Candidate>| clues(&candidates, record).join(" ");
        let mut fields = vec![
            self.has_fault().to_string(),
            diagnosis.is_minimal().map(|is_minimal| is_minimal.to_string()).unwrap_or_default(),
            spaced(diagnosis.mistakes().iter().map(|mistake| mistake.candidate()).collect()),
            spaced(diagnosis.suspects().iter().map(Suspect::given).collect()),
            abridged(diagnosis.doubtful_cells(), usize::MAX, " "),
            spaced(diagnosis.missing_clues().to_vec()),
        ];
        fields.extend(
            [finding.label, finding.answer].map(|mark| mark.map_or("", Mark::name).to_owned()),
        );
        fields.extend(
            [finding.duplicate_of, finding.overlaps]
                .map(|place| place.map(|place| place.row.to_string()).unwrap_or_default()),
        );
        fields
    }
}
