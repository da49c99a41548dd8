//! What is recorded. In the files, puzzles, runs and rounds count from 1.

use std::fmt::Display;

use ninefold::Status;
use serde::{Deserialize, Serialize};

use super::sheet::{Fields, index};
use crate::error::Result;
use crate::experiment::{Design, Key};

/// The start of the note on a run whose reports of progress are malformed or doubtful.
pub(crate) const BAD_PROGRESS: &str = "progress: ";

pub(crate) trait Row: Sized + Send {
    /// What gives its numbers their meaning.
    type Context;
    const FILE: &str;
    const COLUMNS: &[&str];

    fn key(&self) -> Key;

    /// None of them holds a line break.
    fn fields(&self, context: &Self::Context) -> Vec<String>;

    fn parse(fields: &mut Fields, context: &Self::Context) -> Result<Self>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub(crate) enum Ending {
    Answer(Status),
    /// An external solver that had to be stopped.
    Timeout,
    Crashed,
    Wrong,
}

impl Ending {
    pub const UNKNOWN: Self = Self::Answer(Status::Unknown);
    pub const SUCCESSES: [Self; 4] = [
        Self::Answer(Status::Unique),
        Self::Answer(Status::Solved),
        Self::Answer(Status::Multiple),
        Self::Answer(Status::Impossible),
    ];
    pub const FAILURES: [Self; 5] =
        [Self::UNKNOWN, Self::Timeout, Self::Crashed, Self::Wrong, Self::Answer(Status::Invalid)];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Answer(status) => status.name(),
            Self::Timeout => "timeout",
            Self::Crashed => "crashed",
            Self::Wrong => "wrong",
        }
    }

    fn named(name: &str) -> Option<Self> {
        Self::SUCCESSES.into_iter().chain(Self::FAILURES).find(|ending| ending.name() == name)
    }

    pub fn is_success(self) -> bool {
        Self::SUCCESSES.contains(&self)
    }
}

impl From<Ending> for &str {
    fn from(ending: Ending) -> Self {
        ending.name()
    }
}

impl TryFrom<String> for Ending {
    type Error = &'static str;

    fn try_from(name: String) -> std::result::Result<Self, Self::Error> {
        Self::named(&name).ok_or("no status")
    }
}

/// One solver's one run on one puzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub solver: u32,
    pub puzzle: u32,
    pub run: u32,
    pub ending: Ending,
    pub seconds: f64,
    pub evaluations: Option<u64>,
    pub iterations: Option<u64>,
    pub restarts: Option<u64>,
    /// That of an unsolved run's best grid.
    pub cost: Option<u32>,
    /// `seconds` is the mean of this many repetitions.
    pub repeats: u32,
    pub note: Box<str>,
}

impl Row for Run {
    type Context = Design;
    const FILE: &str = "runs.csv";
    const COLUMNS: &[&str] = &[
        "solver",
        "puzzle",
        "run",
        "status",
        "success",
        "seconds",
        "evaluations",
        "iterations",
        "restarts",
        "cost",
        "repeats",
        "note",
    ];

    fn key(&self) -> Key {
        [self.solver, self.puzzle, self.run, 0]
    }

    fn fields(&self, design: &Design) -> Vec<String> {
        self.fields_as(name(self.solver, design))
    }

    fn parse(fields: &mut Fields, design: &Design) -> Result<Self> {
        let solver = solver(fields, design)?;
        Self::parse_after_name(fields, [solver, design.puzzles, design.runs])
    }
}

impl Run {
    /// One that has not been made yet.
    pub fn new([solver, puzzle, run, _]: Key) -> Self {
        let (evaluations, iterations, restarts, cost, note, seconds) = Default::default();
        let (ending, repeats) = (Ending::UNKNOWN, 1);
        Self {
            solver,
            puzzle,
            run,
            ending,
            seconds,
            evaluations,
            iterations,
            restarts,
            cost,
            repeats,
            note,
        }
    }

    pub fn fields_as(&self, solver: String) -> Vec<String> {
        vec![
            solver,
            (self.puzzle + 1).to_string(),
            (self.run + 1).to_string(),
            self.ending.name().to_owned(),
            u8::from(self.ending.is_success()).to_string(),
            seconds(self.seconds),
            or_empty(self.evaluations),
            or_empty(self.iterations),
            or_empty(self.restarts),
            or_empty(self.cost),
            self.repeats.to_string(),
            self.note.to_string(),
        ]
    }

    /// The numbers are its solver's, and how many puzzles and runs there are.
    pub fn parse_after_name(
        fields: &mut Fields,
        [solver, puzzles, runs]: [u32; 3],
    ) -> Result<Self> {
        let (puzzle, run) = (fields.index(puzzles)?, fields.index(runs)?);
        let ending = fields.take("a status", Ending::named)?;
        let success = if ending.is_success() { "1" } else { "0" };
        fields.take(success, |text| (text == success).then_some(()))?;
        Ok(Self {
            solver,
            puzzle,
            run,
            ending,
            seconds: fields.seconds()?,
            evaluations: fields.optional()?,
            iterations: fields.optional()?,
            restarts: fields.optional()?,
            cost: fields.optional()?,
            repeats: fields.whole()?,
            note: fields.text().into(),
        })
    }
}

/// A run's best cost after some evaluations, under the names that IOHanalyzer knows.
#[derive(Clone, Debug)]
pub(crate) struct TracePoint {
    pub solver: u32,
    pub puzzle: u32,
    pub run: u32,
    pub cells: usize,
    pub evaluations: u64,
    pub cost: u32,
}

impl Row for TracePoint {
    type Context = Design;
    const FILE: &str = "traces.csv";
    const COLUMNS: &[&str] = &["neval", "fval", "fname", "algname", "dim", "run"];

    /// That of its run.
    fn key(&self) -> Key {
        [self.solver, self.puzzle, self.run, 0]
    }

    fn fields(&self, design: &Design) -> Vec<String> {
        vec![
            self.evaluations.to_string(),
            self.cost.to_string(),
            (self.puzzle + 1).to_string(),
            name(self.solver, design),
            self.cells.to_string(),
            (self.run + 1).to_string(),
        ]
    }

    fn parse(fields: &mut Fields, design: &Design) -> Result<Self> {
        Ok(Self {
            evaluations: fields.whole()?,
            cost: fields.whole()?,
            puzzle: fields.index(design.puzzles)?,
            solver: solver(fields, design)?,
            cells: fields.whole()?,
            run: fields.index(design.runs)?,
        })
    }
}

/// One solver's try at making a proper puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Made {
    pub solver: u32,
    pub run: u32,
    pub seconds: f64,
    /// The puzzles that it took as proper, but were not.
    pub ambiguous: u32,
    /// `seconds` is the mean for this many puzzles.
    pub repeats: u32,
    /// Empty if it made none.
    pub puzzle: Box<str>,
    pub note: Box<str>,
}

impl Row for Made {
    type Context = Design;
    const FILE: &str = "generation.csv";
    const COLUMNS: &[&str] =
        &["solver", "run", "seconds", "ambiguous", "repeats", "puzzle", "note"];

    fn key(&self) -> Key {
        [self.solver, self.run, 0, 0]
    }

    fn fields(&self, design: &Design) -> Vec<String> {
        vec![
            name(self.solver, design),
            (self.run + 1).to_string(),
            seconds(self.seconds),
            self.ambiguous.to_string(),
            self.repeats.to_string(),
            self.puzzle.to_string(),
            self.note.to_string(),
        ]
    }

    fn parse(fields: &mut Fields, design: &Design) -> Result<Self> {
        Ok(Self {
            solver: solver(fields, design)?,
            run: fields.index(design.generate)?,
            seconds: fields.seconds()?,
            ambiguous: fields.whole()?,
            repeats: fields.whole()?,
            puzzle: fields.text().trim().into(),
            note: fields.text().into(),
        })
    }
}

/// The same work on one thread and on several.
#[derive(Clone, Debug)]
pub(crate) struct Scaling {
    pub solver: u32,
    /// The threads share each puzzle, and do not take one each.
    pub is_within: bool,
    pub threads: u32,
    pub round: u32,
    /// 0 if the solver finished none in time.
    pub puzzles: u64,
    pub seconds_alone: f64,
    pub seconds: f64,
}

impl Scaling {
    pub const MODES: [&str; 2] = ["across", "within"];
}

impl Row for Scaling {
    type Context = Design;
    const FILE: &str = "parallel.csv";
    const COLUMNS: &[&str] =
        &["solver", "mode", "threads", "round", "puzzles", "one_thread_seconds", "seconds"];

    fn key(&self) -> Key {
        [self.solver, self.is_within.into(), self.threads, self.round]
    }

    fn fields(&self, design: &Design) -> Vec<String> {
        vec![
            name(self.solver, design),
            Self::MODES[usize::from(self.is_within)].to_owned(),
            self.threads.to_string(),
            (self.round + 1).to_string(),
            self.puzzles.to_string(),
            seconds(self.seconds_alone),
            seconds(self.seconds),
        ]
    }

    fn parse(fields: &mut Fields, design: &Design) -> Result<Self> {
        let mode = |text: &str| Self::MODES.iter().position(|&mode| mode == text);
        let threads =
            |text: &str| text.parse().ok().filter(|count| design.parallel.contains(count));
        Ok(Self {
            solver: solver(fields, design)?,
            is_within: fields.take("across or within", mode)? == 1,
            threads: fields.take("one of the experiment's", threads)?,
            round: fields.take("a round", |text| index(text, u32::MAX))?,
            puzzles: fields.whole()?,
            seconds_alone: fields.seconds()?,
            seconds: fields.seconds()?,
        })
    }
}

fn name(solver: u32, design: &Design) -> String {
    design.solvers[solver as usize].name.clone()
}

fn solver(fields: &mut Fields, design: &Design) -> Result<u32> {
    let find = |name: &str| design.solvers.iter().position(|solver| solver.name == name);
    Ok(fields.take("a solver in the manifest", find)? as u32)
}

fn seconds(seconds: f64) -> String {
    format!("{:.9}", seconds.max(1e-9))
}

fn or_empty(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
