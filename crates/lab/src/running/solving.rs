//! The stage in which solvers solve the puzzles.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use ninefold::internal::lock;

use super::bench::Bench;
use super::stage::Stage;
use super::{Runner, Task};
use crate::error::Result;
use crate::experiment::Engine;
use crate::store::{Ending, Journal, Row, Run, TracePoint, align};

const WARM_UP: Duration = Duration::from_millis(2);

thread_local! {
    static IS_WARM: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn complete(bench: Bench) -> Result<()> {
    let (design, shard) = (bench.plan.design(), bench.plan.manifest.shard);
    // A crash says nothing of a solver, and its program may have been mended since. But a call that
    // adds to the folder leaves all its rows alone.
    let is_due_again = |run: &Run| {
        run.ending == Ending::Crashed
            && !bench.plan.is_growth
            && bench.plan.engines[run.solver as usize].is_some()
            && shard.is_none_or(|own| own.holds(design.stream(run.puzzle, run.run)))
    };
    let crashes = Mutex::new(BTreeMap::new());
    let stage = Stage::open_keeping(bench, "solving", |run| {
        is_due_again(run).then(|| lock(&crashes).insert(run.key(), run.clone())).is_none()
    })?;
    // A trace is written before its run, and so may have lost it.
    let traces = Mutex::new(
        Journal::resume(bench.folder.path(), design, |point: &TracePoint| stage.has(point.key()))?
            .0,
    );
    let runner = Runner::new(bench.lab);
    let keys = || design.solving(shard);
    stage.complete(keys, bench.lab.options.thread_count(), |key| {
        if !IS_WARM.replace(true) {
            warm_up(bench);
        }
        let ([solver, puzzle, run, _], mut row) = (key, Run::new(key));
        let task = Task {
            puzzle: &bench.plan.puzzles.entries[puzzle as usize].puzzle,
            budget: design.budget,
            seed: design.seed_of(solver),
            stream: design.stream(puzzle, run),
            is_traced: design.is_traced(puzzle, run),
            keeps_grid: design.keep_grids,
        };
        let trace = runner.run(bench.engine(solver), &task, &mut row)?;
        if !trace.is_empty() {
            let cells = task.puzzle.shape().cell_count();
            let point =
                |(evaluations, cost)| TracePoint { solver, puzzle, run, cells, evaluations, cost };
            lock(&traces).append(&trace.into_iter().map(point).collect::<Vec<_>>(), design)?;
        }
        // The same crash again leaves the stored row as it was.
        let is_same = |stored: &Run| (stored.ending, &stored.note) == (row.ending, &row.note);
        Ok(lock(&crashes).remove(&key).filter(is_same).unwrap_or(row))
    })?;
    // Windows cannot replace a file that is open.
    drop(traces);
    align_traces(bench)
}

fn align_traces(bench: Bench) -> Result<()> {
    let design = bench.plan.design();
    let mut points: Vec<TracePoint> = Journal::read(bench.folder.path(), design)?;
    let count = points.len();
    if !align(&mut points) {
        (bench.lab.note)(
            "so many runs are traced that traces.csv is not filled out for IOHanalyzer",
        );
    }
    if points.len() == count {
        Ok(())
    } else {
        Journal::replace(bench.folder.path(), &points, design)
    }
}

/// So that no run pays for loading a solver's code and tables, or for a new thread's memory.
fn warm_up(bench: Bench) {
    let (plan, options) = (bench.plan, bench.options().timeout(WARM_UP));
    for engine in &plan.engines {
        if let Some(Engine::BuiltIn(solver)) = engine {
            solver.solve(&plan.puzzles.entries[0].puzzle, &options);
        }
    }
}
