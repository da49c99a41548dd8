use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::Count;
use crate::grid::Puzzle;
use crate::run::{Cancel, Options, Run};

/// The solutions of one puzzle, summed over the threads that count them.
pub(super) struct Total {
    found: AtomicU64,
    limit: u64,
    /// A part of the tree was left unsearched.
    stopped: AtomicBool,
    reached: Cancel,
    run: Run,
}

impl Total {
    pub fn new(limit: u64, options: &Options) -> Self {
        let reached = Cancel::new();
        let run = Run::start_unmetered(options).abandoned_on(&reached);
        Self { found: AtomicU64::new(0), limit, stopped: AtomicBool::new(false), reached, run }
    }

    /// A run for one thread. It is interrupted when time is up, and when the limit is reached.
    pub fn run(&self) -> Run {
        self.run.clone()
    }

    /// How many more solutions would reach the limit.
    pub fn wanted(&self) -> u64 {
        self.limit.saturating_sub(self.found.load(Ordering::Relaxed))
    }

    /// Takes over a thread's own sum when it is `last`, large or decisive. Adding every solution
    /// here would have the threads fight over one cache line.
    pub fn collect(&self, own: &mut u64, last: bool) {
        if last || *own >= self.wanted().min(1024) {
            self.found.fetch_add(std::mem::take(own), Ordering::Relaxed);
            if self.wanted() == 0 {
                self.reached.cancel();
            }
        }
    }

    pub fn note_stopped(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub fn into_count(self, puzzle: &Puzzle) -> Count {
        Count::new(puzzle, self.found.into_inner(), self.limit, self.stopped.into_inner())
    }
}
