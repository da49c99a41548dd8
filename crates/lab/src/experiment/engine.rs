//! The kinds of solver, and a solver that is ready to run.

use ninefold::Solver;
use serde::{Deserialize, Serialize};

use super::values::Pairs;
use super::{Function, Program, Puzzles};
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    BuiltIn,
    Custom,
    External,
    Persistent,
    Function,
}

pub(crate) enum Engine {
    BuiltIn(Solver),
    Custom(Solver),
    Program(Program),
    Function(Function, Pairs),
}

impl Engine {
    pub const fn in_process(&self) -> Option<&Solver> {
        match self {
            Self::BuiltIn(solver) | Self::Custom(solver) => Some(solver),
            _ => None,
        }
    }

    /// Says which puzzle the solver cannot take, and why.
    pub fn check_fit(&self, puzzles: &Puzzles) -> Result<()> {
        let Some(solver) = self.in_process() else { return Ok(()) };
        for entry in &puzzles.entries {
            solver.check(&entry.puzzle).map_err(|error| error.at(puzzles.place(entry)))?;
        }
        Ok(())
    }
}
