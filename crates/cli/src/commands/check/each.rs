//! One record's diagnosis, in each format.

use std::io::{self, Write};

use ninefold::{Candidate, Diagnosis, Grade, Options, Record, Status, Suspect};
use ninefold_operations::check::{
    Check, DiagnosisFields, breach_sentence, clues, diagnosis_sentences,
};
use ninefold_operations::score::ScoreFields;
use serde::Serialize;

use super::inspector::{Answered, Finding, Inspector, Mark};
use super::known::Place;
use crate::pipeline::{Chunk, Ending, Job, Page, Source};
use crate::present::{Answer, Drawing, Layout, Styles, abridged, counted};

pub struct Each(pub Inspector);

impl Job for Each {
    const COLUMNS: &[&str] = Checked::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Unique];
    const LONGEST_CHUNK: usize = 256;
    const SEES_FIRST: bool = true;

    fn open(&mut self, first: Option<&Record>) -> String {
        self.0.open(first)
    }

    fn appended_columns(&self) -> &'static [&'static str] {
        const ALL: [&str; 9] = [
            "solution_overlaps",
            "shares_solution_with",
            "answer_grid",
            "cells_open",
            "cells_right",
            "givens_changed",
            "rules_broken",
            "credit",
            "grade",
        ];
        match (self.0.answers(), self.0.other_sources.is_empty()) {
            (Some(_), _) => &ALL,
            (None, false) => &ALL[..2],
            (None, true) => &[],
        }
    }

    fn other_sources(&self) -> &[Source] {
        &self.0.other_sources
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        let diagnoses: Vec<_> =
            chunk.records().map(|(_, record)| Check::diagnose(record, options)).collect();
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
    status: &'static str,
    fault: bool,
    #[serde(flatten)]
    diagnosis: DiagnosisFields,
    given_solution: Option<Mark>,
    model_score: Option<Mark>,
    duplicate_of: Option<Place>,
    overlaps: Option<Place>,
    shares_solution_with: Option<Place>,
    solution_overlaps: Option<Place>,
    score: Option<ScoreFields>,
    /// Only beside a score.
    grade: Option<&'static str>,
    text: String,
}

impl Checked {
    pub fn has_fault(&self) -> bool {
        let finding = Finding { status: self.status(), ..self.finding.clone() };
        finding.has_fault()
            || !self.diagnosis.mistakes().is_empty()
            || !self.diagnosis.clashes().is_empty()
    }

    pub fn sentences(&self, record: &Record) -> Vec<String> {
        let (diagnosis, finding) = (&self.diagnosis, &self.finding);
        let mut sentences = diagnosis_sentences(diagnosis, &record.game(), record.notation());
        sentences[0] = format!("{}: {}", self.status(), sentences[0].to_lowercase());
        if !diagnosis.is_complete() && self.status() != Status::Unknown {
            sentences
                .push("Time ran out, so this may not be all; --timeout gives more.".to_owned());
        }
        sentences.extend(
            finding.label.map(|mark| format!("The solution that came with it is {}.", mark.name())),
        );
        if let (Some(Mark::Wrong), Some(Ok(grid))) = (finding.label, record.solution()) {
            sentences.extend(breach_sentence(&record.puzzle().adopt(grid).breaches()));
        }
        sentences.extend(finding.answer.as_deref().map(answer_sentence));
        let ([duplicate_of, overlaps], [relative, other_relative]) =
            (finding.equivalents(), finding.relatives());
        sentences.extend(
            duplicate_of
                .map(|first| format!("It is equivalent to the puzzle on line {}.", first.line)),
        );
        sentences.extend(overlaps.map(|other| {
            format!("It is equivalent to the other set's puzzle on line {}.", other.line)
        }));
        sentences
            .extend(relative.map(|first| {
                format!("Its solution is equivalent to that on line {}.", first.line)
            }));
        sentences.extend(other_relative.map(|other| {
            format!("Its solution is equivalent to that on the other set's line {}.", other.line)
        }));
        sentences
    }
}

fn answer_sentence(answer: &Answered) -> String {
    let (score, mut text) =
        (&answer.score, format!("The model's answer is {}.", answer.mark().name()));
    if answer.mark() == Mark::Wrong {
        let right = score
            .cells_right()
            .map(|right| format!("{right} of {} cells right, ", score.cells_open()));
        let (changed, broken) =
            (counted(score.givens_changed(), "given"), counted(score.rules_broken(), "rule"));
        text +=
            &format!(" It has {}{changed} changed and {broken} broken.", right.unwrap_or_default());
    }
    text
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
        write!(out, "{}", Drawing::new(record, styles).entries(&filled))?;
        writeln!(out, "{}", self.sentences(record).join("\n"))
    }

    fn json_fields(&self, record: &Record) -> impl Serialize {
        let (finding, answer) = (&self.finding, self.finding.answer.as_deref());
        let ([duplicate_of, overlaps], [shares_solution_with, solution_overlaps]) =
            (finding.equivalents(), finding.relatives());
        Fields {
            status: self.status_name(),
            fault: self.has_fault(),
            diagnosis: DiagnosisFields::new(
                &self.diagnosis,
                record.puzzle().givens(),
                record.notation(),
            ),
            given_solution: finding.label,
            model_score: answer.map(Answered::mark),
            duplicate_of,
            overlaps,
            shares_solution_with,
            solution_overlaps,
            score: answer.map(|own| ScoreFields::new(&own.score, record.notation())),
            grade: answer.and_then(|own| own.grade).map(Grade::name),
            text: self.sentences(record).join(" "),
        }
    }

    fn csv_fields(&self, record: &Record) -> Vec<String> {
        let (diagnosis, finding) = (&self.diagnosis, &self.finding);
        let spaced = |candidates: Vec<Candidate>| clues(&candidates, record.notation()).join(" ");
        let mut fields = vec![
            self.has_fault().to_string(),
            diagnosis.is_minimal().map(|is_minimal| is_minimal.to_string()).unwrap_or_default(),
            spaced(diagnosis.mistakes().iter().map(|mistake| mistake.candidate()).collect()),
            spaced(diagnosis.suspects().iter().map(Suspect::given).collect()),
            abridged(diagnosis.doubtful_cells(), usize::MAX, " "),
            spaced(diagnosis.missing_clues().to_vec()),
        ];
        fields.extend(
            [finding.label, finding.answer.as_deref().map(Answered::mark)]
                .map(|mark| mark.map_or("", Mark::name).to_owned()),
        );
        let places = finding.equivalents().into_iter().chain(finding.relatives().into_iter().rev());
        fields.extend(
            places.map(|place| place.map(|place| place.row.to_string()).unwrap_or_default()),
        );
        if let Some(Answered { score, grade }) = finding.answer.as_deref() {
            fields.extend(
                score
                    .grid()
                    .map(|grid| record.notation().for_tables().grid(grid).to_string())
                    .or(Some(String::new())),
            );
            let counts = [
                Some(score.cells_open()),
                score.cells_right(),
                Some(score.givens_changed()),
                Some(score.rules_broken()),
            ];
            fields.extend(
                counts.map(|count| count.map(|count| count.to_string()).unwrap_or_default()),
            );
            fields.extend([score.credit().to_string(), grade.map_or("", Grade::name).to_owned()]);
        }
        fields
    }
}
