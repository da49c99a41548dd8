//! Threads that live for one call, so that the library keeps no pool and no global state.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

pub(crate) const MAX: usize = 1024;

pub(crate) fn cores() -> usize {
    // Asking the system reads several files, which takes longer than solving a puzzle.
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from).min(MAX))
}

/// Runs `work` on this thread and on `threads - 1` more, or on as many as the system grants.
pub fn run_on(threads: usize, work: impl Fn() + Sync) {
    if threads <= 1 {
        return work();
    }
    thread::scope(|scope| {
        for _ in 1..threads {
            if thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}

/// Has `work` fill in the result of each task. Threads take stretches of at least `grain` tasks,
/// which shorten towards the end so that the threads finish together.
pub(crate) fn share<T: Sync, R: Send>(
    threads: usize,
    grain: usize,
    tasks: &[T],
    results: &mut [R],
    work: impl Fn(&[T], &mut [R]) + Sync,
) {
    let threads = threads.min(tasks.len().div_ceil(grain));
    if threads <= 1 {
        return work(tasks, results);
    }
    let remaining = Mutex::new((tasks, results));
    let take = || {
        let (tasks, results) = &mut *lock(&remaining);
        let length = (tasks.len() / (2 * threads)).clamp(grain, 16 * grain).min(tasks.len());
        let stretch = (tasks.split_off(..length)?, results.split_off_mut(..length)?);
        (length > 0).then_some(stretch)
    };
    run_on(threads, || {
        while let Some((tasks, results)) = take() {
            work(tasks, results);
        }
    });
}

/// A panic on another thread is raised again when its scope ends, so poison adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
