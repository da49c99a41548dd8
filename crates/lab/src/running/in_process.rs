//! A run of a built-in solver, or of a Rust `Algorithm`.

use std::sync::{Arc, Mutex};

use ninefold::internal::lock;
use ninefold::{Options, Outcome, Solver};

use super::clock;
use super::fault::{note, survive};
use super::task::{Task, Trace, options};
use crate::Lab;
use crate::store::{Ending, Run};

pub(super) fn solve(solver: &Solver, task: &Task, lab: &Lab, row: &mut Run) -> Trace {
    let solve = |options: &Options| match solver.is_seeded() {
        true => solver.solve_indexed([(task.stream, task.puzzle)], options).swap_remove(0),
        false => solver.solve(task.puzzle, options),
    };
    let (options, trace) =
        (&options(lab, task.budget, task.seed), Arc::new(Mutex::new(Trace::new())));
    let traced = task.is_traced.then(|| {
        let trace = Arc::clone(&trace);
        options.clone().on_improvement(move |snapshot| {
            lock(&trace).push((snapshot.work().evaluations, snapshot.best_cost()));
        })
    });
    let (outcome, time) = clock::time(|| survive(|| solve(traced.as_ref().unwrap_or(options))));
    row.seconds = time.as_secs_f64();
    let outcome = outcome.and_then(|outcome| {
        (row.seconds, row.repeats) = survive(|| clock::refine(time, || solve(options)))?;
        Ok(outcome)
    });
    match outcome {
        Ok(outcome) => record(&outcome, task, row),
        Err(panic) => (row.ending, row.note) = (Ending::Crashed, panic),
    }
    std::mem::take(&mut lock(&trace))
}

fn record(outcome: &Outcome, task: &Task, row: &mut Run) {
    let work = outcome.work();
    [row.evaluations, row.iterations, row.restarts] =
        [work.evaluations, work.iterations, work.restarts].map(Some);
    row.ending = Ending::Answer(outcome.status());
    row.cost = outcome.best_grid().map(ninefold::Grid::cost);
    if let Some(best) = outcome.best_grid().filter(|_| task.keeps_grid) {
        row.note = note(&best.to_string());
    }
    // A solver that looks at the clock less often must not gain by it.
    if row.ending.is_success() && row.seconds > task.budget.timeout {
        (row.ending, row.note) = (Ending::UNKNOWN, "it finished after the timeout".into());
    }
}
