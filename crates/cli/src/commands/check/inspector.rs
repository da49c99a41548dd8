//! What is checked in every record: its solutions, its label, a model's answer, and its equivalents.

use std::ffi::OsString;
use std::io;
use std::sync::Mutex;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use ninefold::{Error, Fingerprint, Grid, Options, Outcome, Record, Register, Solver, Status};
use serde::Serialize;

use crate::arguments::InputArguments;
use crate::pipeline::{Chunk, Exit, Page, Source, lock, read_each};
use crate::present::{self, counted};

const ANSWER_NAMES: [&str; 6] =
    ["prediction", "predictions", "predicted", "model_answer", "response", "completion"];

// What is checked beside each puzzle itself.
#[derive(Args)]
pub struct Checks {
    /// Also find the puzzles that are equivalent to one in this file
    #[arg(long, value_name = "OTHER", value_hint = ValueHint::FilePath)]
    against: Vec<OsString>,

    /// Score this column of a model's answers; any valid solution counts [default: one named prediction]
    #[arg(long, value_name = "COLUMN")]
    answers: Option<String>,

    /// The column with the solutions to check [default: one named solution or answer]
    #[arg(long, value_name = "COLUMN")]
    solutions: Option<String>,

    /// Do not look for duplicates; that is quicker, and takes constant memory
    #[arg(long)]
    no_duplicates: bool,
}

/// Where a record stands. Rows count the records of all inputs from 1.
#[derive(Clone, Copy, Serialize)]
pub struct Place {
    pub row: u64,
    pub line: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Right,
    Wrong,
    /// It is no grid of the puzzle's size.
    Malformed,
}

#[derive(Clone, Copy)]
pub struct Finding {
    pub status: Status,
    pub label: Option<Mark>,
    pub answer: Option<Mark>,
    pub duplicate_of: Option<Place>,
    /// Its equivalent in the other set.
    pub overlaps: Option<Place>,
}

pub struct Inspector {
    solutions: Option<String>,
    answers: Option<String>,
    /// The first record's column with a usual name for answers.
    usual_answers: Option<&'static str>,
    own: Option<Mutex<Register>>,
    other: Option<Mutex<Register>>,
    pub other_sources: Vec<Source>,
    /// An error, if the other set could not all be read.
    pub exit: Exit,
}

impl Place {
    pub const fn of(index: u64, line: u64) -> Self {
        Self { row: index + 1, line }
    }

    /// A register holds no more rows than fit in half of it.
    fn id(self) -> u64 {
        self.row << 32 | self.line.min(u32::MAX.into())
    }

    fn from_id(id: u64) -> Self {
        Self { row: id >> 32, line: id & u64::from(u32::MAX) }
    }
}

impl Mark {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Malformed => "malformed",
        }
    }

    #[inline]
    fn of(grid: Result<Grid, Error>, record: &Record, outcome: &Outcome) -> Self {
        match grid {
            Err(_) => Self::Malformed,
            Ok(grid)
                if outcome.solution() == Some(&grid) || record.puzzle().is_solved_by(&grid) =>
            {
                Self::Right
            }
            Ok(_) => Self::Wrong,
        }
    }
}

impl Finding {
    pub fn has_wrong_label(&self) -> bool {
        self.label.is_some_and(|mark| mark != Mark::Right)
    }

    /// A model's wrong answer is no fault of the data.
    pub fn has_fault(&self) -> bool {
        self.status != Status::Unique
            || self.has_wrong_label()
            || self.duplicate_of.or(self.overlaps).is_some()
    }
}

impl Inspector {
    pub fn new(arguments: &Checks, input: &InputArguments) -> Result<Self> {
        let has_other = !arguments.against.is_empty();
        let other_sources =
            if has_other { Source::resolve(&arguments.against)? } else { Vec::new() };
        let (mut other, mut rows, mut unreadable) = (Register::new(), 0, 0);
        read_each(&other_sources, input, |place, entry| {
            match entry {
                Ok(record) => {
                    _ = other.insert(
                        &Fingerprint::of(record.puzzle()),
                        Place::of(rows, record.line()).id(),
                    )
                }
                Err(error) if error.is_fatal() => bail!("{place}: {}", error.cause()),
                Err(error) if unreadable == 0 => {
                    present::tell(format_args!("{place}: {}", error.cause()));
                    unreadable = 1;
                }
                Err(_) => unreadable += 1,
            }
            rows += 1;
            Ok(())
        })?;
        if unreadable > 0 {
            present::tell(format_args!(
                "--against leaves out {}",
                counted(unreadable, "unreadable record")
            ));
        }
        Ok(Self {
            solutions: arguments.solutions.clone(),
            answers: arguments.answers.clone(),
            usual_answers: None,
            own: (!arguments.no_duplicates).then(Mutex::default),
            other: has_other.then(|| other.into()),
            other_sources,
            exit: if unreadable > 0 { Exit::Error } else { Exit::Success },
        })
    }

    pub const fn seeks_duplicates(&self) -> bool {
        self.own.is_some()
    }

    /// One for each readable record. When this returns, it is the page's turn.
    pub fn inspect(
        &self,
        chunk: &Chunk,
        options: &Options,
        page: &mut Page,
    ) -> io::Result<Vec<Finding>> {
        let outcomes = Solver::default().solve_indexed(chunk.puzzles(), options);
        let answers = self.answers.as_deref().or(self.usual_answers);
        let mut findings = Vec::with_capacity(outcomes.len());
        for ((index, record), outcome) in chunk.records().zip(&outcomes) {
            let named = |column: Option<&str>| {
                column.map(|column| grid_in(record, column, index, chunk)).transpose()
            };
            let (label, answer) = (named(self.solutions.as_deref())?.flatten(), named(answers)?);
            // A record that lacks its answer has not solved its puzzle.
            let answer = answer.map(|answer| {
                answer.map_or(Mark::Malformed, |grid| Mark::of(grid, record, outcome))
            });
            let label = match &self.solutions {
                Some(_) => label,
                None => record.solution().filter(|_| !self.answers_are_labels(record)),
            };
            let label = label.map(|grid| Mark::of(grid, record, outcome));
            findings.push(Finding {
                status: outcome.status(),
                label,
                answer,
                duplicate_of: None,
                overlaps: None,
            });
        }
        let is_wanted = self.own.is_some() || self.other.is_some();
        let prints: Vec<_> = chunk
            .puzzles()
            .take_while(|_| is_wanted)
            .map(|(_, puzzle)| Fingerprint::of(puzzle))
            .collect();

        // Of two equivalents the earlier one is the original, so chunks take turns from here on.
        page.wait_for_turn()?;
        let [mut own, mut other] =
            [&self.own, &self.other].map(|register| register.as_ref().map(lock));
        for ((finding, print), (index, record)) in
            findings.iter_mut().zip(&prints).zip(chunk.records())
        {
            let id = Place::of(index, record.line()).id();
            finding.duplicate_of =
                own.as_mut().and_then(|own| own.insert(print, id)).map(Place::from_id);
            finding.overlaps =
                other.as_mut().and_then(|other| other.find(print)).map(Place::from_id);
        }
        Ok(findings)
    }

    pub fn open(&mut self, first: Option<&Record>) -> String {
        let names = || first.into_iter().flat_map(Record::columns).map(|(name, _)| name);
        let has = |wanted: &&str| names().any(|name| name.eq_ignore_ascii_case(wanted));
        self.usual_answers = ANSWER_NAMES.into_iter().find(has);
        String::new()
    }

    /// As with `--answers answer`, when the record has no column named as a solution.
    #[inline]
    fn answers_are_labels(&self, record: &Record) -> bool {
        self.answers.as_deref().is_some_and(|column| {
            let has_solution = |(name, _): (std::borrow::Cow<str>, _)| {
                name.to_lowercase().starts_with("solution") && !name.eq_ignore_ascii_case(column)
            };
            record.grid_in(column) == record.solution() && !record.columns().any(has_solution)
        })
    }
}

/// A column that the very first record lacks is a wrong call.
fn grid_in(
    record: &Record,
    column: &str,
    index: u64,
    chunk: &Chunk,
) -> io::Result<Option<Result<Grid, Error>>> {
    let grid = record.grid_in(column);
    if grid.is_none() && index == 0 {
        let names: Vec<_> = record.columns().map(|(name, _)| format!("{name:?}")).collect();
        let others = if names.is_empty() {
            "it needs a header".to_owned()
        } else {
            format!("it has {}", present::abridged(&names, 12, ", "))
        };
        return Err(io::Error::other(format!(
            "{} has no column {column:?}; {others}",
            chunk.source_name()
        )));
    }
    Ok(grid)
}
