//! A function of another language as a solver. Its host calls it, times it and stops it.

#![allow(missing_docs)]

use std::fmt;
use std::sync::Arc;

use ninefold::{Cancel, Grid, Puzzle};

use super::Progress;

pub struct Call<'a> {
    pub puzzle: &'a Puzzle,
    pub seed: u64,
    /// In seconds.
    pub timeout: f64,
    pub max_evaluations: Option<u64>,
    /// Those of its parameters that do not keep their defaults.
    pub values: &'a [(String, String)],
    pub cancel: &'a Cancel,
}

pub struct Reply {
    pub answer: Answer,
    pub seconds: f64,
    pub evaluations: Option<u64>,
    pub progress: Progress,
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
pub struct Function {
    pub call: Arc<dyn Fn(&Call) -> Reply + Send + Sync>,
    /// Each key, and its default if it has one.
    pub parameters: Vec<(String, Option<String>)>,
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function")
    }
}
