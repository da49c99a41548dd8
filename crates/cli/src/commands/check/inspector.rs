//! What is checked in every record: its solutions, its label, a model's answer, and its equivalents.

use std::ffi::OsString;
use std::io;
use std::sync::Mutex;

use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use ninefold::internal::LEAST_SIDE_WITH_MANY_FAMILIES;
use ninefold::{Error, Grade, Grid, Options, Outcome, Rater, Record, Score, Solver, Status};
use ninefold_operations::solve::the_solution;
use serde::Serialize;

use super::known::{Known, Place, Prints, Twin};
use crate::arguments::InputArguments;
use crate::pipeline::{Chunk, Exit, Page, Source, lock, read_each};
use crate::present::{self, counted};

const ANSWER_NAMES: [&str; 6] =
    ["prediction", "predictions", "predicted", "model_answer", "response", "completion"];

/// So many of the other set's puzzles are solved at a time.
const BATCH: usize = 16_384;

// What is checked beside each puzzle itself.
#[derive(Args)]
pub struct Checks {
    /// Also look for leaks: puzzles that are equivalent to one in this file, or that have an
    /// equivalent solution
    #[arg(long, value_name = "OTHER", value_hint = ValueHint::FilePath)]
    against: Vec<OsString>,

    /// Score a model's replies, which are in this column [default: a column with a name such as
    /// prediction or response]
    #[arg(long, value_name = "COLUMN")]
    answers: Option<String>,

    /// The column with the solutions to check [default: one named solution or answer]
    #[arg(long, value_name = "COLUMN")]
    solutions: Option<String>,

    /// Do not look for duplicates; that is quicker, and takes constant memory
    #[arg(long)]
    no_duplicates: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Right,
    Wrong,
    /// It is no grid of the puzzle's size.
    Malformed,
}

#[derive(Clone)]
pub struct Finding {
    pub status: Status,
    pub label: Option<Mark>,
    pub answer: Option<Box<Answered>>,
    /// Earlier in this set, and in the other set.
    pub twins: [Option<Twin>; 2],
    /// Its solution is one of the other set's, and at its size that could have been avoided.
    pub leaks: bool,
}

#[derive(Clone)]
pub struct Answered {
    pub score: Score,
    /// The puzzle's, if it is proper.
    pub grade: Option<Grade>,
}

impl Answered {
    pub const fn mark(&self) -> Mark {
        match self.score.grid() {
            None => Mark::Malformed,
            Some(_) if self.score.is_correct() => Mark::Right,
            Some(_) => Mark::Wrong,
        }
    }
}

pub struct Inspector {
    solutions: Option<String>,
    answers: Option<String>,
    /// The first record's column with a usual name for answers.
    usual_answers: Option<&'static str>,
    own: Option<Mutex<Known>>,
    other: Option<Mutex<Known>>,
    pub other_sources: Vec<Source>,
    /// An error, if the other set could not all be read.
    pub exit: Exit,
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
            || self.leaks
            || self.equivalents() != [None; 2]
    }

    /// An equivalent puzzle: earlier in this set, and in the other set.
    pub fn equivalents(&self) -> [Option<Place>; 2] {
        self.twins.map(|twin| twin.filter(|twin| twin.is_equivalent).map(|twin| twin.place))
    }

    /// The same for a different puzzle with an equivalent solution.
    pub fn relatives(&self) -> [Option<Place>; 2] {
        self.twins.map(|twin| twin.filter(|twin| !twin.is_equivalent).map(|twin| twin.place))
    }
}

impl Inspector {
    pub fn new(arguments: &Checks, input: &InputArguments, options: &Options) -> Result<Self> {
        let has_other = !arguments.against.is_empty();
        let other_sources =
            if has_other { Source::resolve(&arguments.against)? } else { Vec::new() };
        let (mut other, mut rows, mut unreadable) = (Known::default(), 0, 0);
        let mut waiting = Vec::new();
        read_each(&other_sources, input, |place, entry| {
            match entry {
                Ok(record) => waiting.push((Place::of(rows, record.line()), record.into_puzzle())),
                Err(error) if error.is_fatal() => bail!("{place}: {}", error.cause()),
                Err(error) if unreadable == 0 => {
                    present::tell(format_args!("{place}: {}", error.cause()));
                    unreadable = 1;
                }
                Err(_) => unreadable += 1,
            }
            if waiting.len() == BATCH {
                other.add_all(&std::mem::take(&mut waiting), options);
            }
            rows += 1;
            Ok(())
        })?;
        other.add_all(&waiting, options);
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

    pub fn answers(&self) -> Option<&str> {
        self.answers.as_deref().or(self.usual_answers)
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
        let mut findings = Vec::with_capacity(outcomes.len());
        for ((index, record), outcome) in chunk.records().zip(&outcomes) {
            let place = (record, index, chunk);
            let label =
                self.solutions.as_deref().map(|name| required(record.grid_in(name), name, place));
            let label = label.transpose()?.flatten();
            let answer = self.answers().map(|name| required(record.answer_in(name), name, place));
            // A record that lacks its answer has not solved its puzzle.
            let answer = answer.transpose()?.map(|grid| {
                let (puzzle, solution) = (record.puzzle(), the_solution(outcome));
                let grade =
                    solution.and_then(|_| Rater::for_grades().rate(puzzle, options).grade());
                Box::new(Answered {
                    score: Score::of(puzzle, grid.flatten()).with_solution(puzzle, solution),
                    grade,
                })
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
                twins: [None; 2],
                leaks: false,
            });
        }
        let is_wanted = self.own.is_some() || self.other.is_some();
        let prints: Vec<_> = chunk
            .puzzles()
            .zip(&outcomes)
            .take_while(|_| is_wanted)
            .map(|((_, puzzle), outcome)| Prints::of(puzzle, outcome))
            .collect();

        // Of two equivalents the earlier one is the original, so chunks take turns from here on.
        page.wait_for_turn()?;
        let [mut own, mut other] =
            [&self.own, &self.other].map(|register| register.as_ref().map(lock));
        own.iter().chain(&other).for_each(|known| known.prepare_for(&prints));
        for ((finding, print), (index, record)) in
            findings.iter_mut().zip(&prints).zip(chunk.records())
        {
            let earlier =
                own.as_mut().and_then(|own| own.add(print, Place::of(index, record.line())));
            finding.twins = [earlier, other.as_mut().and_then(|other| other.find(print))];
            finding.leaks = finding.twins[1].is_some()
                && record.puzzle().shape().side() >= LEAST_SIDE_WITH_MANY_FAMILIES;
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
fn required<T>(
    value: Option<T>,
    column: &str,
    (record, index, chunk): (&Record, u64, &Chunk),
) -> io::Result<Option<T>> {
    if value.is_none() && index == 0 {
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
    Ok(value)
}
