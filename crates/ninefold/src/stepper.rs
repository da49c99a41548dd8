//! A solver's run, made a few iterations at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use crate::grid::Puzzle;
use crate::run::{Cancel, Instant, Options, Outcome, Paused, Snapshot, Status};
use crate::solver::Solver;

/// The run that [`Solver::solve`] makes. It waits between calls, and that time does not count.
pub struct Stepper {
    solver: Solver,
    puzzle: Puzzle,
    options: Options,
    /// `None` for a solver that cannot pause. Its iterations are few, so it starts afresh in each call.
    paused: Option<Paused<Outcome>>,
    window: Arc<Window>,
    time_left: Duration,
    outcome: Option<Outcome>,
}

/// The iterations that the observer is to see: those after `shown`, up to `last`.
#[derive(Default)]
struct Window {
    shown: AtomicU64,
    last: AtomicU64,
}

impl Stepper {
    /// The `observer` sees each iteration once. The run gives up when it has worked for `time`.
    pub fn new(
        solver: Solver,
        puzzle: Puzzle,
        options: Options,
        time: Duration,
        observer: impl Fn(&Snapshot) + Send + Sync + 'static,
    ) -> Self {
        let window = Arc::<Window>::default();
        let own = Arc::clone(&window);
        let options =
            options.timeout(Duration::MAX).cancel(&Cancel::new()).observer(move |snapshot| {
                let number = snapshot.work().iterations;
                if number <= own.last.load(Relaxed) && own.shown.fetch_max(number, Relaxed) < number
                {
                    observer(snapshot);
                }
            });
        let paused = solver.solve_with_pauses(&puzzle, &options);
        Self { solver, puzzle, options, paused, window, time_left: time, outcome: None }
    }

    /// Goes on up to this iteration, or to the end if that comes before.
    pub fn advance_to(&mut self, iteration: u64) {
        self.window.last.store(iteration, Relaxed);
        while self.outcome.is_none() && self.window.shown.load(Relaxed) < iteration {
            let start = Instant::now();
            let Some(paused) = &mut self.paused else { return self.replay(iteration) };
            if let Poll::Ready(outcome) =
                paused.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                self.outcome = Some(outcome);
            }
            self.time_left = self.time_left.saturating_sub(start.elapsed());
            self.options
                .cancel
                .iter()
                .filter(|_| self.time_left.is_zero())
                .for_each(Cancel::cancel);
        }
    }

    fn replay(&mut self, last: u64) {
        let (start, is_past, inner) =
            (Instant::now(), Cancel::new(), self.options.observer.clone());
        let options = self.options.clone().timeout(self.time_left).cancel(&is_past);
        let flag = is_past.clone();
        let options = options.observer(move |snapshot| match &inner {
            Some(inner) if snapshot.work().iterations <= last => (inner.show)(snapshot),
            _ => flag.cancel(),
        });
        let outcome = self.solver.solve(&self.puzzle, &options);
        if !is_past.is_cancelled() {
            self.time_left = self.time_left.saturating_sub(start.elapsed());
            self.outcome = Some(outcome);
        }
    }

    /// `None` until the run has ended.
    pub const fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether it has given up for lack of time.
    pub fn is_out_of_time(&self) -> bool {
        self.time_left.is_zero()
            && self.outcome().is_some_and(|own| own.status() == Status::Unknown)
    }
}
