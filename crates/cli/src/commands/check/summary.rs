//! The counts and places of a data set's faults, for people and for scripts.

use std::io::{self, Write};

use ninefold::internal::printable;
use ninefold::{ErrorKind, ReadError, Record, Status};
use serde_json::{Map, Value, json};

use super::accuracy::Accuracy;
use super::inspector::{Finding, Mark};
use super::known::Place;
use crate::present::{counted, grouped};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Unreadable,
    Unsupported,
    Invalid,
    Impossible,
    Ambiguous,
    Unknown,
    WrongSolution,
    Mistake,
    Duplicate,
    SharedSolution,
    Overlap,
    SolutionOverlap,
    WrongAnswer,
}

/// Each with its key in JSON, and its name for people.
const KINDS: [(Kind, &str, &str); 13] = [
    (Kind::Unreadable, "unreadable", "unreadable"),
    (Kind::Unsupported, "unsupported", "unsupported"),
    (Kind::Invalid, "invalid", "invalid"),
    (Kind::Impossible, "impossible", "impossible"),
    (Kind::Ambiguous, "ambiguous", "ambiguous"),
    (Kind::Unknown, "unknown", "unsettled in time"),
    (Kind::WrongSolution, "wrong_solutions", "wrong solutions"),
    (Kind::Mistake, "mistakes", "games with mistakes"),
    (Kind::Duplicate, "duplicates", "duplicates"),
    (Kind::SharedSolution, "shared_solutions", "shared solutions"),
    (Kind::Overlap, "overlap", "in the other set"),
    (Kind::SolutionOverlap, "solution_overlap", "solution in other"),
    (Kind::WrongAnswer, "wrong_answers", "wrong answers"),
];

#[derive(Default)]
struct Cases {
    count: u64,
    /// The first few, each with the record that it is equivalent to, if that is the fault.
    listed: Vec<(Place, Option<Place>)>,
    /// For the listed records, if they could not be read.
    causes: Vec<String>,
}

#[derive(Default)]
pub struct Summary {
    pub records: u64,
    proper: u64,
    /// The records that came with a solution.
    labelled: u64,
    accuracy: Accuracy,
    has_leak: bool,
    /// Some puzzle has no canonical form, for its size or for its rules.
    has_large: bool,
    has_variant: bool,
    cases: [Cases; KINDS.len()],
    /// Each with its first row.
    files: Vec<(String, u64)>,
    limit: usize,
    seeks_duplicates: bool,
    seeks_overlap: bool,
}

impl Summary {
    pub fn new(limit: usize, seeks_duplicates: bool, seeks_overlap: bool) -> Self {
        Self { limit, seeks_duplicates, seeks_overlap, ..Self::default() }
    }

    pub fn enter(&mut self, file: &str) {
        if self.files.last().is_none_or(|(last, _)| last != file) {
            self.files.push((file.to_owned(), self.records + 1));
        }
    }

    pub fn add_unreadable(&mut self, place: Place, error: &ReadError) {
        self.records += 1;
        let kind = if error.kind() == ErrorKind::Unsupported {
            Kind::Unsupported
        } else {
            Kind::Unreadable
        };
        self.note(kind, place, None);
        let causes = &mut self.cases[kind as usize].causes;
        if causes.len() < self.limit {
            causes.push(error.cause().to_owned());
        }
    }

    #[inline]
    pub fn add(&mut self, place: Place, record: &Record, finding: &Finding, has_mistakes: bool) {
        self.records += 1;
        self.labelled += u64::from(finding.label.is_some());
        finding.answer.iter().for_each(|answer| self.accuracy.add(answer));
        self.has_leak |= finding.leaks;
        self.has_large |= record.puzzle().shape().side() > 9;
        self.has_variant |= record.puzzle().has_rules();
        match finding.status {
            Status::Unique => self.proper += 1,
            Status::Invalid => self.note(Kind::Invalid, place, None),
            Status::Impossible => self.note(Kind::Impossible, place, None),
            Status::Multiple => self.note(Kind::Ambiguous, place, None),
            _ => self.note(Kind::Unknown, place, None),
        }
        let ([duplicate, overlap], [relative, other_relative]) =
            (finding.equivalents(), finding.relatives());
        let others = [
            (Kind::WrongSolution, finding.has_wrong_label(), None),
            (Kind::Mistake, has_mistakes, None),
            (Kind::Duplicate, duplicate.is_some(), duplicate),
            (Kind::SharedSolution, relative.is_some(), relative),
            (Kind::Overlap, overlap.is_some(), overlap),
            (Kind::SolutionOverlap, other_relative.is_some(), other_relative),
            (
                Kind::WrongAnswer,
                finding.answer.as_ref().is_some_and(|own| own.mark() != Mark::Right),
                None,
            ),
        ];
        others
            .into_iter()
            .filter(|other| other.1)
            .for_each(|(kind, _, twin)| self.note(kind, place, twin));
    }

    fn note(&mut self, kind: Kind, place: Place, twin: Option<Place>) {
        let cases = &mut self.cases[kind as usize];
        cases.count += 1;
        if cases.listed.len() < self.limit {
            cases.listed.push((place, twin));
        }
    }

    const fn count(&self, kind: Kind) -> u64 {
        self.cases[kind as usize].count
    }

    pub fn has_fault(&self) -> bool {
        let is_fault = |kind| {
            !matches!(kind, Kind::WrongAnswer | Kind::SharedSolution | Kind::SolutionOverlap)
        };
        self.has_leak || KINDS.iter().any(|&(kind, ..)| is_fault(kind) && self.count(kind) > 0)
    }

    const fn was_sought(&self, kind: Kind) -> bool {
        match kind {
            Kind::WrongSolution => self.labelled > 0,
            Kind::Duplicate | Kind::SharedSolution => self.seeks_duplicates,
            Kind::Overlap | Kind::SolutionOverlap => self.seeks_overlap,
            Kind::WrongAnswer => !self.accuracy.is_empty(),
            _ => true,
        }
    }

    fn file_of(&self, place: Place) -> &str {
        &self.files[self.files.partition_point(|&(_, first)| first <= place.row) - 1].0
    }

    /// For standard error, as every command has it.
    pub fn first_unreadable(&self) -> impl Iterator<Item = String> {
        self.cases.iter().filter_map(|cases| {
            let (&(place, _), cause) = cases.listed.first().zip(cases.causes.first())?;
            Some(format!("{}, line {}: {cause}", self.file_of(place), place.line))
        })
    }

    /// The line; with the file if there are several, and with the row if it shares its line.
    fn spot(&self, place: Place) -> String {
        let row = if self.files.len() == 1 && place.row > place.line {
            format!(" (record {})", place.row)
        } else {
            String::new()
        };
        let file =
            if self.files.len() > 1 { printable(self.file_of(place)) + ":" } else { String::new() };
        format!("{file}{}{row}", place.line)
    }

    pub fn write_text(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let verdict = if self.has_fault() { "faults found" } else { "no fault found" };
        writeln!(
            out,
            "{}, {} proper: {verdict}",
            counted(self.records, "record"),
            grouped(self.proper)
        )?;
        let width = grouped(self.records).len();
        for (kind, _, name) in KINDS.into_iter().filter(|&(kind, ..)| self.was_sought(kind)) {
            let Cases { count, listed, causes } = &self.cases[kind as usize];
            if *count == 0
                && matches!(
                    kind,
                    Kind::Unsupported
                        | Kind::Unknown
                        | Kind::Mistake
                        | Kind::SharedSolution
                        | Kind::SolutionOverlap
                )
            {
                continue;
            }
            let spots = listed.iter().map(|&(place, twin)| match twin {
                Some(twin) if matches!(kind, Kind::Duplicate | Kind::SharedSolution) => {
                    format!("{} (as {})", self.spot(place), self.spot(twin))
                }
                Some(twin) => format!("{} (as its {})", self.spot(place), twin.line),
                None => self.spot(place),
            });
            let mut spots = spots.collect::<Vec<_>>().join(", ");
            if !spots.is_empty() {
                let more = if *count > listed.len() as u64 { ", ..." } else { "" };
                spots = format!("  line{} {spots}{more}", if *count > 1 { "s" } else { "" });
            }
            writeln!(out, "  {name:<19} {:>width$}{spots}", grouped(*count))?;
            for (&(place, _), cause) in listed.iter().zip(causes) {
                writeln!(out, "      line {}: {}", self.spot(place), printable(cause))?;
            }
        }
        if !self.accuracy.is_empty() {
            self.accuracy.write_text(out)?;
        }
        if self.has_large && (self.seeks_duplicates || self.seeks_overlap) {
            writeln!(
                out,
                "Above 9x9, puzzles count as equivalent only if they differ by the names of their digits."
            )?;
        }
        if self.has_variant && (self.seeks_duplicates || self.seeks_overlap) {
            writeln!(
                out,
                "Puzzles with rules count as equivalent only if their rules and their clues' places are the same."
            )?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let mut object = Map::new();
        let files: Vec<_> = self
            .files
            .iter()
            .map(|(name, first)| json!({"name": name, "first_row": first}))
            .collect();
        let head = [
            ("records", json!(self.records)),
            ("proper", json!(self.proper)),
            ("fault", json!(self.has_fault())),
            ("files", json!(files)),
        ];
        object.extend(head.map(|(key, value)| (key.to_owned(), value)));
        for (kind, key, _) in KINDS {
            object.insert(
                key.to_owned(),
                if self.was_sought(kind) { self.cases_as_json(kind) } else { Value::Null },
            );
        }
        object.insert(
            "score".to_owned(),
            if self.accuracy.is_empty() { Value::Null } else { self.accuracy.json() },
        );
        writeln!(out, "{}", Value::Object(object))
    }

    fn cases_as_json(&self, kind: Kind) -> Value {
        let Cases { count, listed, causes } = &self.cases[kind as usize];
        let (rows, lines): (Vec<u64>, Vec<u64>) =
            listed.iter().map(|(place, _)| (place.row, place.line)).unzip();
        let mut object = json!({"count": count, "rows": rows, "lines": lines});
        match kind {
            Kind::Unreadable | Kind::Unsupported => object["errors"] = json!(causes),
            Kind::Duplicate | Kind::SharedSolution | Kind::Overlap | Kind::SolutionOverlap => {
                object["equivalents"] = json!(listed.iter().map(|case| case.1).collect::<Vec<_>>())
            }
            _ => {}
        }
        object
    }
}
