//! One puzzle on many threads, with the result that one thread would get.
//!
//! The work is a sequence of legs. Threads run later legs ahead of time, each with a copy of the
//! run, and the race accepts them strictly in order. What comes after the deciding leg is dropped.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, Scope};

use super::threads::lock;
use super::{Cancel, Run, Work};

/// How many finished legs may wait for an earlier one.
pub(crate) const MOST_AHEAD: usize = 4096;

pub(crate) trait Race: Send {
    type Leg;

    /// The earliest leg that nobody has taken, or `None` to wait for a running one.
    fn next_leg(&mut self) -> Option<Self::Leg>;

    /// Takes a leg back, and says whether the race is decided.
    fn hand_in(&mut self, leg: Self::Leg) -> bool;
}

/// A leg's own copy of the run.
pub(crate) struct Lease {
    pub run: Run,
    work_before: Work,
}

/// The run as far as legs have been accepted.
pub(crate) struct Ledger<'a> {
    pub run: &'a mut Run,
    decided: Cancel,
}

impl<'a> Ledger<'a> {
    pub fn new(run: &'a mut Run) -> Self {
        Self { run, decided: Cancel::new() }
    }

    pub fn lease(&self) -> Lease {
        Lease { run: self.run.clone().abandoned_on(&self.decided), work_before: self.run.work }
    }

    /// The run's work if this leg were accepted. A leg that was leased early did not know how much
    /// of the budget was left; if this is too much, it must be run again with a new lease.
    pub fn total_with(&self, lease: &Lease) -> Work {
        let (own, after, before) = (self.run.work, lease.run.work, lease.work_before);
        Work {
            evaluations: own.evaluations + (after.evaluations - before.evaluations),
            iterations: own.iterations + (after.iterations - before.iterations),
            restarts: own.restarts + (after.restarts - before.restarts),
        }
    }

    pub fn accept(&mut self, lease: Lease) {
        self.run.work = self.total_with(&lease);
        self.run.shown_cost = lease.run.shown_cost;
        if let Some(best) = lease.run.best {
            self.run.keep_if_best(best.cost, || best.grid);
        }
    }

    /// Stops the legs that are still running.
    pub fn decide(&self) -> bool {
        self.decided.cancel();
        true
    }
}

struct Track<R, W> {
    /// The race, and whether it is decided.
    state: Mutex<(R, bool)>,
    changed: Condvar,
    work: W,
}

pub(crate) fn run<R: Race>(race: R, threads: usize, work: impl Fn(&mut R::Leg) + Sync) -> R {
    let track = Track { state: Mutex::new((race, false)), changed: Condvar::new(), work };
    thread::scope(|scope| track.run_legs(scope, threads));
    track.state.into_inner().unwrap_or_else(PoisonError::into_inner).0
}

impl<R: Race, W: Fn(&mut R::Leg) + Sync> Track<R, W> {
    fn run_legs<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut threads: usize) {
        let _release = Release(self);
        let mut state = lock(&self.state);
        while !state.1 {
            let Some(mut leg) = state.0.next_leg() else {
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(state);
            // Each thread starts the next, so that a short race starts few.
            if let others @ 1.. = std::mem::replace(&mut threads, 1) - 1 {
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, move || self.run_legs(scope, others));
            }
            (self.work)(&mut leg);
            state = lock(&self.state);
            state.1 = state.1 || state.0.hand_in(leg);
            self.changed.notify_all();
        }
    }
}

/// Frees the waiting threads even if this one panics.
struct Release<'a, R, W>(&'a Track<R, W>);

impl<R, W> Drop for Release<'_, R, W> {
    fn drop(&mut self) {
        lock(&self.0.state).1 = true;
        self.0.changed.notify_all();
    }
}
