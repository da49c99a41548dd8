//! One puzzle's run, shared among tasks on several threads.
//!
//! Each task counts its work in a copy of the run, its [`Fork`]. Forks are merged back in the order
//! of the tasks, so the run ends up as if one thread had done them one after another.

use super::{Cancel, Run, Work};

/// A task's own copy of the run.
pub(crate) struct Fork {
    pub run: Run,
    work_at_start: Work,
}

/// The run, with the work of the forks that have been merged so far.
pub(crate) struct SharedRun<'a> {
    pub run: &'a mut Run,
    ended: &'a Cancel,
}

impl<'a> SharedRun<'a> {
    /// Raising `ended` interrupts every fork.
    pub fn new(run: &'a mut Run, ended: &'a Cancel) -> Self {
        Self { run, ended }
    }

    pub fn fork(&self) -> Fork {
        Fork { run: self.run.clone().abandoned_on(self.ended), work_at_start: self.run.work }
    }

    /// The run's work if this fork were merged. A task that started early did not know how much of
    /// the budget the tasks before it would use. If the total is too much, it must be done again in
    /// a new fork.
    pub fn total_with(&self, fork: &Fork) -> Work {
        let (own, after, before) = (self.run.work, fork.run.work, fork.work_at_start);
        Work {
            evaluations: own.evaluations + (after.evaluations - before.evaluations),
            iterations: own.iterations + (after.iterations - before.iterations),
            restarts: own.restarts + (after.restarts - before.restarts),
        }
    }

    pub fn merge(&mut self, fork: Fork) {
        self.run.work = self.total_with(&fork);
        self.run.shown_cost = fork.run.shown_cost;
        if let Some(best) = fork.run.best {
            self.run.keep_if_best(best.cost, || best.grid);
        }
    }
}
