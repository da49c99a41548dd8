//! A function of another language as a solver. Its host calls it, times it and stops it.

#![allow(missing_docs)]

use std::fmt;
use std::sync::Arc;

use ninefold::{Cancel, Grid, Puzzle};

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

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function")
    }
}
