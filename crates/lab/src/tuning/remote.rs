//! A tuning's runs on a cluster. A job is a text that holds all that its run needs, and so is its result.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Result, ensure};
use crate::experiment::{Budget, Function, Identity};
use crate::running::{Runner, Task};
use crate::store::{Run, puzzle_table};
use crate::{Error, Lab};

/// Takes results, in any order.
pub type Receive<'a> = dyn Fn(&str) -> Result<()> + 'a;
/// Has [`run_jobs`] make these jobs somewhere.
pub type Remote<'a> = dyn Fn(Vec<String>, &Receive) -> Result<()> + Sync + 'a;

#[derive(Serialize, Deserialize)]
struct Job {
    number: usize,
    solver: Identity,
    /// Its boxes and its line.
    puzzle: [String; 2],
    budget: Budget,
    seed: u64,
    stream: u64,
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|cause| Error::at("a worker has another version of Ninefold", cause))
}

pub(super) fn make<'a>(
    remote: &Remote,
    jobs: impl Iterator<Item = (Identity, Task<'a>)>,
    keep: &dyn Fn(usize, Run) -> Result<()>,
) -> Result<()> {
    let text = |(number, (solver, task)): (usize, (Identity, Task))| {
        let Task { puzzle, budget, seed, stream, .. } = task;
        let puzzle = [puzzle_table::boxes(puzzle.shape()), puzzle.to_string()];
        serde_json::json!(Job { number, solver, puzzle, budget, seed, stream }).to_string()
    };
    let jobs: Vec<String> = jobs.enumerate().map(text).collect();
    let count = jobs.len();
    remote(jobs, &|result| {
        let (number, run) = read(result)?;
        ensure!(number < count, "a worker sent a run that was not asked for");
        keep(number, run)
    })
}

/// It starts the commands that the jobs name, so they must be the caller's own.
pub fn run_jobs(
    lab: &Lab,
    jobs: &[String],
    functions: &[(String, Function)],
) -> Result<Vec<String>> {
    let runner = Runner::new(lab);
    let make = |text: &String| {
        let (Job { number, solver, puzzle: [boxes, line], budget, seed, stream }, mut run) =
            (read(text)?, Run::new([0; 4]));
        let puzzle = puzzle_table::parse_box(&boxes)
            .and_then(|shape| puzzle_table::parse_puzzle(&line, shape));
        let puzzle = &puzzle.ok_or_else(|| Error::new("a job's puzzle cannot be read"))?;
        let task = Task { puzzle, budget, seed, stream, is_traced: false, keeps_grid: false };
        runner.run(&solver.engine_among(functions)?, &task, &mut run)?;
        lab.go_on()?;
        Ok(serde_json::json!((number, run)).to_string())
    };
    jobs.iter().map(make).collect()
}
