//! One run of one solver on one puzzle, whatever kind of solver it is.

use std::time::Duration;

use ninefold::{Puzzle, Solver, Status};

use super::external::Pool;
use super::task::{Task, Trace};
use super::{function, in_process};
use crate::Lab;
use crate::error::Result;
use crate::experiment::Engine;
use crate::store::{Ending, Run};

/// For the check of a claim that there is no solution. One that cannot be refuted stands.
const TIME_TO_REFUTE: Duration = Duration::from_secs(60);

/// Makes runs. Persistent programs stay running for as long as it lives.
pub(crate) struct Runner<'a> {
    lab: &'a Lab,
    pool: Pool,
}

impl<'a> Runner<'a> {
    pub fn new(lab: &'a Lab) -> Self {
        Self { lab, pool: Pool::default() }
    }

    /// Fills a row that has only its key.
    pub fn run(&self, engine: &Engine, task: &Task, row: &mut Run) -> Result<Trace> {
        let trace = match engine {
            Engine::BuiltIn(solver) | Engine::Custom(solver) => {
                in_process::solve(solver, task, self.lab, row)
            }
            Engine::Program(program) => self.pool.solve(program, task, self.lab, row)?,
            Engine::Function(own, values) => function::solve(own, values, task, self.lab, row),
        };
        let denies = row.ending == Ending::Answer(Status::Impossible);
        if denies && !matches!(engine, Engine::BuiltIn(_)) && self.has_solution(task.puzzle) {
            (row.ending, row.note) =
                (Ending::Wrong, "it answered none, but there is a solution".into());
        }
        Ok(if task.is_traced { closed(trace, row) } else { Trace::new() })
    }

    fn has_solution(&self, puzzle: &Puzzle) -> bool {
        let options = self.lab.options.clone().threads(1).first(true).timeout(TIME_TO_REFUTE);
        Solver::default().solve(puzzle, &options).solution().is_some()
    }
}

/// With one point for each count of evaluations, and a last one where the run ended.
fn closed(mut trace: Trace, row: &Run) -> Trace {
    if let (Some(&(last, best)), Some(evaluations)) = (trace.last(), row.evaluations) {
        let is_solved = row.ending.is_success() && row.ending != Ending::Answer(Status::Impossible);
        trace.push((evaluations.max(last), if is_solved { 0 } else { best }));
    }
    trace.chunk_by(|a, b| a.0 == b.0).filter_map(|equals| equals.last().copied()).collect()
}
