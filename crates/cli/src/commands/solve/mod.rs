//! `ninefold solve`.

mod answer;
mod trace;
mod watch;

use std::io;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use ninefold::{Options, Outcome, Record, Solver, Status};
use ninefold_data::Cells;
use ninefold_operations::solve::Solve;
use trace::Trace;
use watch::Watch;

use crate::arguments::Common;
use crate::pipeline::{self, Chunk, Exit, Job, Page};
use crate::present::{Answer, Format};

/// Solve puzzles, and prove each solution unique
#[derive(Args)]
#[command(after_help = "\
Write a puzzle row by row, with a dot for each empty cell. A variant has its rules after its \
grid, as in GRID+diagonal+anti-knight.

Each puzzle gets its solution, or one of these words:
  multiple     it has more than one solution; --first prints one of them
  none         it has no solution
  invalid      two of its given digits clash
  unknown      the solver gave up, as after --timeout or --max-evaluations
  unreadable   the text is not a puzzle
  unsupported  the solver does not know one of its rules

Examples:
  ninefold solve 1.3..4.22.4..3.1
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve large.txt --first --timeout 60")]
pub struct Arguments {
    /// Stop at the first solution, and do not look for a second
    #[arg(long)]
    first: bool,

    /// The solver, as NAME or NAME:KEY=VALUE,KEY=VALUE; `ninefold solvers` lists them
    #[arg(long, value_name = "SPEC", default_value = "exact")]
    solver: Solver,

    /// Give up on a puzzle after this many evaluations, the solver's unit of work. Unlike a
    /// timeout, this gives the same result on every machine
    #[arg(long, value_name = "N")]
    max_evaluations: Option<u64>,

    /// Record each iteration's best grid and the solver's state, as one JSON object a line
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// In the trace, keep only every Nth iteration, and each one that comes closer to a solution
    /// than any before
    #[arg(long, value_name = "N", default_value = "1", requires = "trace")]
    trace_every: NonZeroU64,

    /// Animate the search in the terminal, slowed so that the eye can follow
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { solver, first, max_evaluations, .. } = arguments;
    let options = arguments.common.run.options(false)?;
    let seed = solver.is_seeded().then(|| arguments.common.run.seed());
    let solve = Solve { solver, seed, first, max_evaluations };
    let open = |path| Trace::open(path, arguments.trace_every, &arguments.common).map(Arc::new);
    let trace = arguments.trace.as_deref().map(open).transpose()?;
    let watches = arguments.watch && Watch::is_possible();
    // Puzzles that are observed take turns, so that their iterations come in order.
    let options = if trace.is_some() || watches { options.threads(1) } else { options };

    let job = Solving { solve, trace: trace.clone(), watches };
    let exit = pipeline::run(job, &arguments.common, options);
    if let Some(trace) = trace {
        trace.finish(exit.as_ref().ok().copied())?;
    }
    exit
}

struct Solving {
    solve: Solve,
    trace: Option<Arc<Trace>>,
    watches: bool,
}

impl Solving {
    fn solve_observed(&self, index: u64, record: &Record, options: &Options) -> Outcome {
        let recorder = self.trace.as_ref().map(|trace| trace.recorder(record.notation()));
        let watch = self.watches.then(|| Watch::new(record, &self.solve.solver));
        let options = options.clone().observer(move |snapshot| {
            recorder.iter().for_each(|record| record(snapshot));
            watch.iter().for_each(|watch| watch.show(snapshot));
        });
        self.solve.run_batch([(index, record.puzzle())], &options).swap_remove(0)
    }

    /// Says what there is to say of a puzzle that stayed unknown, or was refused.
    fn remark(&self, chunk: &Chunk, record: &Record, outcome: &Outcome, page: &mut Page) {
        if let Err(refusal) = self.solve.solver.check(record.puzzle()) {
            page.refuse(chunk, record, refusal);
        } else if let (Some(best), Format::Line) = (outcome.best_grid(), page.format()) {
            let (cost, grid) = (best.cost(), record.notation().grid(best));
            page.note(chunk, record, &format!("unsolved; the best grid has cost {cost}: {grid}"));
        }
    }
}

impl Job for Solving {
    const COLUMNS: &[&str] = Outcome::COLUMNS;
    const ANSWERED: &[Status] = &[Status::Unique, Status::Solved];

    fn draws_on_screen(&self) -> bool {
        self.watches
    }

    fn array(&self) -> Option<Cells> {
        Some(Cells::Column("solution"))
    }

    fn work(&self, chunk: &Chunk, options: &Options, page: &mut Page) -> io::Result<()> {
        let outcomes = if self.trace.is_some() || self.watches {
            let solve = |(index, record)| self.solve_observed(index, record, options);
            chunk.records().map(solve).collect()
        } else {
            self.solve.run_batch(chunk.puzzles(), options)
        };
        page.write_answers(chunk, &outcomes)?;
        for ((_, record), outcome) in chunk.records().zip(&outcomes) {
            if matches!(outcome.status(), Status::Unknown | Status::Unsupported) {
                self.remark(chunk, record, outcome, page);
            }
        }
        Ok(())
    }
}
