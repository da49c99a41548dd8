//! `ninefold solve`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use ninefold::{Options, Outcome, Record, Solver, Status};
use serde::Serialize;

use crate::arguments::Common;
use crate::pipeline::{self, Chunk, Exit, Job, Page};
use crate::present::{Answer, Drawing, Styles, cell_list};

/// Solve puzzles, and prove each solution unique
#[derive(Args)]
#[command(after_help = "\
Each puzzle gets its solution, or one of these words:
  multiple    it has more than one solution
  none        it has no solution
  invalid     its givens clash
  unknown     the budget ran out
  unreadable  the line is not a puzzle")]
pub struct Arguments {
    /// Stop at the first solution, without examining uniqueness
    #[arg(long)]
    first: bool,

    /// The solver, as NAME or NAME:KEY=VALUE,KEY=VALUE; `ninefold solvers` lists them
    #[arg(long, value_name = "SPEC", default_value = "exact")]
    solver: Solver,

    /// Give up on a puzzle that needs more evaluations; unlike a timeout, this repeats exactly
    #[arg(long, value_name = "N")]
    max_evaluations: Option<u64>,

    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let options = arguments.common.run.options(arguments.solver.is_seeded())?;
    let budget = arguments.max_evaluations.unwrap_or(u64::MAX);
    let options = options.first(arguments.first).max_evaluations(budget);
    pipeline::run(Solve { solver: arguments.solver }, &arguments.common, options)
}

struct Solve {
    solver: Solver,
}

impl Job for Solve {
    const COLUMNS: &[&str] = Outcome::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Unique, Status::Solved];

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        page.write_answers(chunk, &self.solver.solve_indexed(chunk.puzzles(), options))
    }
}

#[derive(Serialize)]
struct Fields {
    solution: Option<String>,
    /// Two of them, when there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<[String; 2]>,
    work: Work,
}

#[derive(Serialize)]
struct Work {
    evaluations: u64,
    iterations: u64,
    restarts: u64,
}

/// The solution, unless it is known to be one of several.
fn answer(outcome: &Outcome) -> Option<&ninefold::Grid> {
    outcome.solution().filter(|_| outcome.status() != Status::Multiple)
}

impl Answer for Outcome {
    const COLUMNS: &[&str] = &["solution", "evaluations", "iterations", "restarts"];

    fn status(&self) -> Status {
        self.status()
    }

    #[inline]
    fn write_line(&self, record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        match answer(self) {
            Some(solution) => write!(out, "{}", record.notation().grid(solution)),
            None => out.write_all(self.status().name().as_bytes()),
        }
    }

    fn write_grid(&self, record: &Record, styles: Styles, out: &mut Vec<u8>) -> io::Result<()> {
        let (solution, other) = (self.solution(), self.other_solution());
        write!(out, "{}", Drawing { record, solution, other, styles })?;
        match (solution, other) {
            (Some(solution), Some(other)) => {
                let cells = cell_list(&solution.differences(other));
                writeln!(out, "multiple: two of the solutions differ in {cells}")
            }
            (Some(_), None) => Ok(()),
            (None, _) => writeln!(out, "{}", self.status()),
        }
    }

    fn json_fields(&self, record: &Record) -> impl Serialize {
        let text = |grid| record.notation().grid(grid).to_string();
        let ninefold::Work { evaluations, iterations, restarts, .. } = self.work();
        Fields {
            solution: answer(self).map(text),
            solutions: self.solution().zip(self.other_solution()).map(|(a, b)| [a, b].map(text)),
            work: Work { evaluations, iterations, restarts },
        }
    }

    fn csv_fields(&self, record: &Record) -> Vec<String> {
        let solution = answer(self).map(|grid| record.notation().grid(grid).to_string());
        let work = [self.work().evaluations, self.work().iterations, self.work().restarts];
        [solution.unwrap_or_default()].into_iter().chain(work.map(|n| n.to_string())).collect()
    }
}
