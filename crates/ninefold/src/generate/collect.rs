//! Runs the generator's tasks on threads, and collects their batches in the order of the tasks, so
//! that threads never change the puzzles.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::batch::Batch;
use super::plan::Plan;
use super::progress::Progress;
use super::strategy::make_batch;
use super::task::{Report, Task};
use crate::Error;
use crate::grid::{Grid, Puzzle};
use crate::run::schedule::{self, Job};
use crate::run::threads::lock;
use crate::run::{Cancel, InOrder, Options, Random, Run};

/// A chosen solver is given up if this many tasks pass before it makes its first puzzle.
const MOST_FAILURES: u64 = 50;
/// A run may begin with all the excluded puzzles, if it has their seed. Once so many more have been
/// excluded in a row, no other is likely to exist.
const MOST_EXCLUDED_BEYOND: u64 = 5000;

type Receiver<'a> = dyn FnMut(&[Puzzle], &Progress) + Send + 'a;

struct Collector<'a> {
    plan: &'a Plan,
    count: u64,
    /// Batches that wait for an earlier one, measured in puzzles.
    batches: InOrder<Batch>,
    accepted_batches: u64,
    excluded_in_a_row: u64,
    canonical_forms: HashSet<Grid>,
    progress: Progress,
    receive: &'a mut Receiver<'a>,
}

impl<'a> Collector<'a> {
    fn new(plan: &'a Plan, count: u64, receive: &'a mut Receiver<'a>) -> Self {
        let batches = InOrder::measuring(|batch: &Batch| batch.puzzles.len());
        let (accepted_batches, canonical_forms, progress) = Default::default();
        Self {
            plan,
            count,
            batches,
            accepted_batches,
            excluded_in_a_row: 0,
            canonical_forms,
            progress,
            receive,
        }
    }

    fn is_done(&self) -> bool {
        self.progress.made == self.count || self.has_given_up() || self.refusal().is_some()
    }

    fn refusal(&self) -> Option<Error> {
        if self.excluded_in_a_row > excluded_count(self.plan) + MOST_EXCLUDED_BEYOND {
            let made = self.progress.made;
            return Some(Error::new(format!(
                "after {made} puzzles, all that can be found are excluded"
            )));
        }
        self.plan.variant.as_ref()?.refusal()
    }

    fn has_given_up(&self) -> bool {
        self.plan.solver.is_some()
            && self.progress.audited == 0
            && self.accepted_batches >= MOST_FAILURES
    }

    /// Passes on the next batch's puzzles, but for repeats and any beyond the count.
    fn accept(&mut self, Batch { mut puzzles, canonical_forms, audited, ambiguous }: Batch) {
        self.accepted_batches += 1;
        let mut forms = canonical_forms.into_iter();
        puzzles.retain(|_| forms.next().is_none_or(|form| self.canonical_forms.insert(form)));
        if let Some(excluded) = &self.plan.excluded {
            let found = puzzles.len() as u64;
            puzzles.retain(|puzzle| !lock(excluded).holds(puzzle));
            self.excluded_in_a_row =
                if puzzles.is_empty() { self.excluded_in_a_row + found } else { 0 };
        }
        puzzles.truncate((self.count - self.progress.made).try_into().unwrap_or(usize::MAX));

        let progress = &mut self.progress;
        progress.made += puzzles.len() as u64;
        progress.audited += audited;
        progress.ambiguous += ambiguous;
        progress.nearest.take_if(|_| !puzzles.is_empty());
        (self.receive)(&puzzles, progress);
    }

    fn report(&mut self, tried: usize, nearest: Option<(u32, &Puzzle)>) {
        self.progress.tried += tried as u64;
        if let Some((cost, puzzle)) = nearest
            && self.progress.nearest.as_ref().is_none_or(|(best, _)| cost < *best)
        {
            self.progress.nearest = Some((cost, puzzle.clone()));
        }
        (self.receive)(&[], &self.progress);
    }

    fn finish(self) -> Result<Progress, Error> {
        match &self.plan.solver {
            Some(solver) if self.has_given_up() => Err(Error::new(format!(
                "{solver} came by no puzzle in {MOST_FAILURES} attempts; it may need more evaluations"
            ))),
            _ => self.refusal().map_or(Ok(self.progress), Err),
        }
    }
}

impl Job for Collector<'_> {
    type Task = u64;
    /// The task's number and its batch, unless it was interrupted.
    type Output = Option<(u64, Batch)>;

    fn next_task(&mut self) -> Option<u64> {
        let may_have_enough = self.progress.made + self.batches.waiting_size() as u64 >= self.count;
        (!may_have_enough && !self.batches.is_full()).then(|| self.batches.reserve_next())
    }

    fn hand_in(&mut self, output: Self::Output) -> ControlFlow<()> {
        let Some((number, batch)) = output else { return ControlFlow::Break(()) };
        self.batches.finish(number, batch);
        while let Some(batch) = self.batches.pop() {
            self.accept(batch);
            if self.is_done() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }
}

pub(super) fn run<'a>(
    plan: &'a Plan,
    count: u64,
    options: &Options,
    receive: &'a mut Receiver<'a>,
) -> Result<Progress, Error> {
    let (mut collector, ended) = (Collector::new(plan, count, receive), Cancel::new());
    if !collector.is_done() {
        let run = shared_run(options).abandoned_on(&ended);
        collector =
            schedule::run(collector, options.thread_count(), &ended, |number, collector| {
                let report = &|tried, nearest: Option<(u32, &Puzzle)>| {
                    lock(collector).report(tried, nearest)
                };
                Some((number, run_task(plan, number, count, options, &run, report)?))
            });
    }
    collector.finish()
}

/// Collects batches that were made elsewhere, and that come in the order of their numbers.
pub(super) fn assemble<'a>(
    plan: &'a Plan,
    count: u64,
    mut batches: impl Iterator<Item = Batch>,
    receive: &'a mut Receiver<'a>,
) -> Result<Progress, Error> {
    let mut collector = Collector::new(plan, count, receive);
    while !collector.is_done()
        && let Some(batch) = batches.next()
    {
        collector.accept(batch);
    }
    collector.finish()
}

fn excluded_count(plan: &Plan) -> u64 {
    plan.excluded.as_ref().map_or(0, |excluded| lock(excluded).count)
}

/// The run whose clock and cancellation all tasks share.
pub(super) fn shared_run(options: &Options) -> Run {
    let mut run = Run::start_unmetered(&options.clone().threads(1).first(false));
    run.options.observer = None;
    run
}

/// `None` if the task was interrupted.
pub(super) fn run_task(
    plan: &Plan,
    number: u64,
    count: u64,
    options: &Options,
    run: &Run,
    report: &Report,
) -> Option<Batch> {
    let (random, budget) = (Random::new(options.seed, number), options.max_evaluations);
    // A batch ends early once it has the count, of which some may yet be excluded.
    let count = count.saturating_add(excluded_count(plan));
    let batch = make_batch(Task { plan, random, run, budget, report }, count);
    // A search that was cut short may have given a wrong answer.
    (!run.is_interrupted()).then_some(batch)
}
