//! A function of another language as a solver. Its host calls it, times it and stops it; we judge it.

#![allow(missing_docs)]

use std::fmt;
use std::sync::Arc;

use ninefold::{Cancel, Grid, Puzzle, Status};

use super::judge::{check_grid, conclude};
use crate::experiment::Design;
use crate::store::{Ending, Run};

pub struct Call<'a> {
    pub puzzle: &'a Puzzle,
    pub seed: u64,
    /// In seconds.
    pub timeout: f64,
    pub max_evaluations: Option<u64>,
    pub cancel: &'a Cancel,
}

pub struct Reply {
    pub answer: Answer,
    pub seconds: f64,
    pub evaluations: Option<u64>,
}

pub enum Answer {
    Grid(Grid),
    Impossible,
    Unknown,
    /// Why it is no grid.
    Malformed(String),
    Crashed(String),
    Overdue,
}

#[derive(Clone)]
pub struct Function(pub Arc<dyn Fn(&Call) -> Reply + Send + Sync>);

impl Function {
    pub(super) fn solve(
        &self,
        puzzle: &Puzzle,
        seed: u64,
        design: &Design,
        cancel: &Cancel,
        row: &mut Run,
    ) {
        let Design { timeout, max_evaluations, .. } = *design;
        let reply = (self.0)(&Call { puzzle, seed, timeout, max_evaluations, cancel });
        (row.seconds, row.evaluations) = (reply.seconds, reply.evaluations);
        let (ending, cause) = match reply.answer {
            _ if reply.seconds > timeout => (Ending::Timeout, String::new()),
            Answer::Grid(grid) => match check_grid(&grid, puzzle) {
                Ok(()) => (Ending::Answer(Status::Solved), String::new()),
                Err(cause) => (Ending::Wrong, cause),
            },
            Answer::Impossible => (Ending::Answer(Status::Impossible), String::new()),
            Answer::Unknown => (Ending::UNKNOWN, String::new()),
            Answer::Malformed(cause) => (Ending::Wrong, format!("it gave no grid: {cause}")),
            Answer::Crashed(cause) => (Ending::Crashed, cause),
            Answer::Overdue => (Ending::Timeout, String::new()),
        };
        conclude(row, ending, &cause, design);
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function")
    }
}
