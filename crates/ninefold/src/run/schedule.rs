//! The ordered scheduler: many threads work on one job, and get the result that one thread would.
//!
//! A [`Job`] is a sequence of tasks. Threads work on later tasks ahead of time, but the job accepts
//! their results strictly in order, by passing them through an [`InOrder`](super::InOrder). Once the
//! job has its answer, tasks that are still running are stopped, and their results are dropped.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, Scope};

use super::Cancel;
use super::threads::lock;

/// Hands out tasks and takes their results. The scheduler calls it from one thread at a time.
pub(crate) trait Job: Send {
    type Task;
    type Output;

    /// The earliest task that no thread has taken. `None` makes the thread wait until another hands
    /// in its result, so some task must be running then.
    fn next_task(&mut self) -> Option<Self::Task>;

    /// Takes a task's result, in whatever order the tasks finish. `Break` ends the job.
    fn hand_in(&mut self, output: Self::Output) -> ControlFlow<()>;
}

/// Works on the job until it ends, on this thread and on as many of `threads - 1` more as the system
/// grants. `work` may lock the job, to report its progress.
///
/// `ended` is raised when the job ends or a thread panics. Tasks should watch it, and return early.
pub(crate) fn run<J: Job>(
    job: J,
    threads: usize,
    ended: &Cancel,
    work: impl Fn(J::Task, &Mutex<J>) -> J::Output + Sync,
) -> J {
    let scheduler = Scheduler { job: Mutex::new(job), handed_in: Condvar::new(), ended, work };
    thread::scope(|scope| scheduler.run_tasks(scope, threads - 1));
    scheduler.job.into_inner().unwrap_or_else(PoisonError::into_inner)
}

struct Scheduler<'a, J, W> {
    job: Mutex<J>,
    handed_in: Condvar,
    /// Raised only while `job` is locked, so that no thread starts to wait after the last wake-up.
    ended: &'a Cancel,
    work: W,
}

impl<J: Job, W: Fn(J::Task, &Mutex<J>) -> J::Output + Sync> Scheduler<'_, J, W> {
    fn run_tasks<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, mut unstarted: usize) {
        let _guard = EndOnDrop(self);
        let mut job = lock(&self.job);
        while !self.ended.is_cancelled() {
            let Some(task) = job.next_task() else {
                job = self.handed_in.wait(job).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(job);
            // Each thread starts the next, so that a short job starts few.
            if let Some(rest) = std::mem::take(&mut unstarted).checked_sub(1) {
                let _ =
                    thread::Builder::new().spawn_scoped(scope, move || self.run_tasks(scope, rest));
            }
            let output = (self.work)(task, &self.job);
            job = lock(&self.job);
            if !self.ended.is_cancelled() && job.hand_in(output).is_break() {
                self.ended.cancel();
            }
            self.handed_in.notify_all();
        }
    }
}

/// Ends the job if a thread panics, since the others would wait for its result for ever.
struct EndOnDrop<'a, J, W>(&'a Scheduler<'a, J, W>);

impl<J, W> Drop for EndOnDrop<'_, J, W> {
    fn drop(&mut self) {
        let _job = lock(&self.0.job);
        self.0.ended.cancel();
        self.0.handed_in.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::run::InOrder;

    const THREADS: usize = 4;

    /// Accepts task numbers up to `last`, and lets at most 10 wait.
    struct Numbers {
        results: InOrder<u64>,
        accepted: Vec<u64>,
        last: u64,
    }

    fn numbers_up_to(last: u64) -> Numbers {
        Numbers { results: InOrder::new(), accepted: Vec::new(), last }
    }

    impl Job for Numbers {
        type Task = u64;
        type Output = u64;

        fn next_task(&mut self) -> Option<u64> {
            (self.results.waiting() < 10).then(|| self.results.reserve_next())
        }

        fn hand_in(&mut self, number: u64) -> ControlFlow<()> {
            self.results.finish(number, number);
            while let Some(number) = self.results.pop() {
                self.accepted.push(number);
                if number == self.last {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        }
    }

    #[test]
    fn results_are_accepted_in_order_and_threads_wait_for_a_slow_task() {
        let latest = AtomicU64::new(0);
        let job = run(numbers_up_to(99), THREADS, &Cancel::new(), |number, job| {
            latest.fetch_max(number, Ordering::Relaxed);
            if number == 0 {
                while lock(job).results.waiting() < 10 {
                    thread::yield_now();
                }
                thread::sleep(std::time::Duration::from_millis(10));
                assert!(latest.load(Ordering::Relaxed) < 10 + THREADS as u64);
            }
            number
        });
        assert_eq!(job.accepted, Vec::from_iter(0..100));
    }

    #[test]
    fn the_end_of_a_job_or_a_panic_stops_the_other_tasks() {
        for panics in [false, true] {
            let (ended, started) = (Cancel::new(), AtomicU64::new(0));
            let work = |number, _: &Mutex<Numbers>| {
                started.fetch_add(1, Ordering::Relaxed);
                while started.load(Ordering::Relaxed) < THREADS as u64
                    || (number > 0 && !ended.is_cancelled())
                {
                    thread::yield_now();
                }
                assert!(!panics || number > 0);
                number
            };
            let job =
                catch_unwind(AssertUnwindSafe(|| run(numbers_up_to(0), THREADS, &ended, work)));
            assert_eq!(job.ok().map(|job| job.accepted), (!panics).then(|| vec![0]));
        }
    }
}
